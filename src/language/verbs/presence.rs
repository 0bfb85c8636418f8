//! Whether what an `extract` moves sets anything, as a condition for the new resource's `count` or `for_each`.

use crate::language::subject::{Pass, Subject};
use crate::references::with_locals;
use crate::rewrite::code::{Code, Place};
use crate::syntax::{BinaryOperator, Expr, ExprKind, Item};

/// The condition under which the items set anything, if they may not. Terraform must be able to tell it when planning.
pub fn presence(subject: &Subject, items: &[&Item]) -> Result<Option<Code>, String> {
    let condition = |item: &&Item| match item {
        Item::Attribute(attribute) => is_set(subject.pass, Code::value_of(attribute)),
        Item::Block(block) => {
            let collection = Code::value_of(block.body.attribute("for_each").filter(|_| block.is_dynamic())?);
            Some(match collection.as_switch() {
                Some((condition, _)) => condition,
                None => Code::call("length", [collection]).binary(BinaryOperator::Greater, Code::number(0)),
            })
        }
    };
    let conditions = items.iter().map(condition).collect::<Option<Vec<_>>>().unwrap_or_default();
    match conditions.into_iter().reduce(|any, next| any.binary(BinaryOperator::Or, next)) {
        Some(condition) if !condition.expr().is_some_and(|expr| is_plannable(subject.pass, expr)) => {
            Err("whether it is set may not be known when Terraform plans".to_owned())
        }
        condition => Ok(condition),
    }
}

/// `None` if nothing says that the value may be unset. Providers take `""` as unset too.
fn is_set(pass: &Pass, value: Code) -> Option<Code> {
    let is_blank = |expr: &Expr| matches!(expr.kind, ExprKind::Null) || expr.as_str() == Some("");
    if let Some(ExprKind::Conditional(parts)) = value.kind()
        && is_blank(&parts[2])
    {
        let condition = value.part(&parts[0]);
        return Some(match is_set(pass, value.part(&parts[1])) {
            Some(inner) => condition.binary(BinaryOperator::And, inner),
            None => condition,
        });
    }
    let variable = pass.definition(&value.at(Place::Element));
    match variable.and_then(|variable| variable.attribute("default")?.string()).as_deref() {
        Some("") => Some(value.binary(BinaryOperator::NotEq, Code::string(""))),
        _ if pass.may_be_null(&value) => Some(value.not_null()),
        _ => value.expr().is_some_and(is_blank).then(|| Code::bool(false)),
    }
}

/// Whether `condition` reads only inputs, directly or through locals. Every resource type has an underscore.
fn is_plannable(pass: &Pass, condition: &Expr) -> bool {
    let references = with_locals(pass.module, condition).into_iter().flat_map(Expr::free_references);
    references
        .filter_map(Expr::as_reference)
        .all(|(root, _)| !["count", "module", "data"].contains(&root) && !root.contains('_'))
}
