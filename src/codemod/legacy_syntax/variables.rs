//! A variable's quoted type.

use super::notes::{Notes, REMOVED, Rule};
use crate::syntax::{Attribute, Block, Expr, ExprKind};
use crate::text::Edit;

static TYPE: Rule = Rule {
    message: "a variable's type is quoted",
    today: REMOVED,
    instruction: "write `string`, `list(any)` or `map(any)`, or `any` for mixed values",
};

/// `list(any)` and `map(any)` need one type for all their elements, and 0.11 did not.
pub fn quoted_type(attribute: &Attribute, variable: &Block, notes: &mut Notes) {
    let collection = match attribute.file.slice(attribute.value) {
        b"\"string\"" => None,
        b"\"list\"" => Some("list(any)"),
        b"\"map\"" => Some("map(any)"),
        [b'"', ..] => return notes.manual(attribute.location(), TYPE.message, "write the type with no quotes"),
        _ => return,
    };
    let written = match (collection, variable.body.attribute("default").map(Attribute::expr)) {
        (None, _) => "string",
        // A default in old syntax is rewritten first.
        (_, Some(Err(_))) => return,
        (_, None) if variable.body.block("default").is_some() => return,
        (_, Some(Ok(default))) if !have_one_type(&elements(default)) => "any",
        (Some(collection), _) => collection,
    };
    notes.fix(&TYPE, attribute.location(), vec![Edit::replace(&attribute.file, attribute.value, written)]);
}

fn elements(literal: &Expr) -> Vec<&Expr> {
    match &literal.kind {
        ExprKind::Object(fields) => fields.iter().map(|(_, value)| value).collect(),
        _ => literal.children(),
    }
}

/// Whether Terraform finds a type that all the literals convert to.
fn have_one_type(values: &[&Expr]) -> bool {
    let all = |test: fn(&ExprKind) -> bool| values.iter().all(|value| test(&value.kind));
    let inner = || have_one_type(&values.iter().flat_map(|value| elements(value)).collect::<Vec<_>>());
    match values.first().map(|first| &first.kind) {
        None => true,
        Some(ExprKind::Tuple(_)) => all(|kind| matches!(kind, ExprKind::Tuple(_))) && inner(),
        Some(ExprKind::Object(fields)) => {
            // Objects with the same keys are matched key by key, and others become maps.
            let column = |key: &Expr| values.iter().map(|it| it.field(key.as_str()?)).collect::<Option<Vec<_>>>();
            let columns: Option<Vec<_>> = fields.iter().map(|(key, _)| column(key)).collect();
            let columns = columns.filter(|_| values.iter().all(|value| elements(value).len() == fields.len()));
            all(|kind| matches!(kind, ExprKind::Object(_)))
                && columns.map_or_else(inner, |columns| columns.iter().all(|column| have_one_type(column)))
        }
        Some(_) => {
            all(|kind| !matches!(kind, ExprKind::Tuple(_) | ExprKind::Object(_)))
                && (all(|kind| !matches!(kind, ExprKind::Bool(_)))
                    || all(|kind| !matches!(kind, ExprKind::Number(_)))
                    || !all(|kind| !matches!(kind, ExprKind::String(_))))
        }
    }
}
