//! Brackets that 0.11 saw through, where Terraform accepts them or their content's type is not plain.

use super::site::Site;
use crate::codemod::legacy_syntax::brackets::{self, NESTED};
use crate::codemod::legacy_syntax::nesting::{self, Place};
use crate::codemod::legacy_syntax::notes::{REJECTED, Rule};
use crate::codemod::legacy_syntax::types::Type;
use crate::model::schema::Shape;
use crate::syntax::{Attribute, Block, Expr, ExprKind};

static FLATTENED: Rule = Rule {
    message: "0.11 flattened a list inside a list",
    today: "it is a list of lists",
    instruction: "remove the outer brackets, or flatten them",
};
static PERHAPS_NESTED: Rule = Rule {
    message: "a value in a list may be a list, which 0.11 flattened",
    today: "if it is one, this is a list of lists",
    instruction: "flatten the list",
};
static MAP_IN_LIST: Rule =
    Rule { message: "a map is inside brackets", today: REJECTED, instruction: "remove the brackets" };

pub fn check(site: &mut Site, list: &Expr, elements: &[Expr]) {
    // A variable's default was taken as it was written.
    if site.block.kind() == "variable" || elements.is_empty() || !site.dialect.is_old() {
        return;
    }
    let (file, shape) = (site.file, site.schema.shape(&site.path));
    if let Some(Shape::Map(_)) = shape {
        return match brackets::remove(file, list) {
            Some(edits) => site.fix(&MAP_IN_LIST, list.span, edits, None),
            None => site.manual(list.span, MAP_IN_LIST.message, "write one map, with `merge()` if there are several"),
        };
    }
    let may_be_old = |element: &&Expr| matches!(element.kind, ExprKind::Wrapped(_) | ExprKind::Tuple(_));
    let types: Vec<_> = elements.iter().filter(may_be_old).map(|element| site.types.of(element)).collect();
    let is_nested = types.contains(&Type::List);
    if !is_nested && !types.contains(&Type::Unknown) || shape.as_ref().is_some_and(|shape| shape.object().is_some()) {
        return;
    }
    let is_flat = shape
        .as_ref()
        .and_then(Shape::element)
        .is_some_and(|element| !matches!(element, Shape::List(_) | Shape::Set(_) | Shape::Dynamic));
    let removal = brackets::remove(file, list).filter(|_| is_nested);
    // 0.11 took off one level, and `flatten` takes off all.
    let is_exact = removal.is_some() || elements.iter().all(|element| holds_no_list(site, element));
    let doubt = (!is_exact).then_some("a list that lies deeper inside is flattened too");
    let edits = removal.unwrap_or_else(|| brackets::flatten(file, list));
    match (is_flat, is_nested) {
        (true, true) => site.fix(&NESTED, list.span, edits, None),
        (true, false) => site.fix(&PERHAPS_NESTED, list.span, edits, None),
        (false, true) => site.restore(&FLATTENED, list.span, edits, doubt),
        (false, false) => site.restore(&PERHAPS_NESTED, list.span, edits, doubt),
    }
}

/// A list of objects such as a security group's `ingress` may be blocks or a value, and as a value needs every key.
pub fn objects(site: &mut Site, attribute: &Attribute, value: &Expr, parent: &Block) {
    let could_be_blocks = matches!(value.kind, ExprKind::Tuple(_) | ExprKind::Object(_) | ExprKind::Wrapped(_));
    let Some(Shape::List(each) | Shape::Set(each)) =
        (could_be_blocks && site.dialect.is_old()).then(|| site.schema.shape(&site.path)).flatten()
    else {
        return;
    };
    let Shape::Object(object) = &*each.0 else { return };
    let is_complete = |element: &Expr| object.names().all(|name| element.field(name).is_some());
    let is_valid = match &value.kind {
        ExprKind::Tuple(elements) => elements.iter().all(is_complete),
        // Another resource's attribute has every key.
        _ => site.types.target(value.unwrapped()).is_some(),
    };
    if !is_valid
        && !site.schema.is_block(&site.path)
        && let Some(safety) = site.schema.is_sure(&site.path, |_| true)
    {
        let place = Place { top: site.block.kind(), parent, path: &site.path };
        nesting::write_as_blocks(attribute, &place, safety, site.schema, site.types, site.notes);
    }
}

/// Whether `element` is certain not to be a list of lists.
fn holds_no_list(site: &Site, element: &Expr) -> bool {
    let is_single = |expr: &Expr| !matches!(site.types.of(expr), Type::List | Type::Unknown);
    match &element.unwrapped().kind {
        _ if is_single(element) => true,
        ExprKind::Tuple(inner) => inner.iter().all(is_single),
        ExprKind::Call { name, .. } => {
            ["compact", "flatten", "formatlist", "keys", "sort", "split"].contains(&name.as_str())
        }
        ExprKind::Traversal(_, steps) => {
            site.types.target(element.unwrapped()).is_some() && steps.last().and_then(|last| last.name()) == Some("id")
        }
        _ => false,
    }
}
