//! Lets a value that moves into a conditional `dynamic` block bring that block about.

use super::iterator::out_of_dynamic;
use crate::language::emit::Bindings;
use crate::rewrite::code::{Code, Place};
use crate::rewrite::layout;
use crate::syntax::{Attribute, BinaryOperator, Block, ExprKind};
use crate::text::Edit;

pub struct Widened<'a> {
    pub for_each: Edit,
    /// The arguments that need another value, so that they stay unset wherever there was no block.
    pub values: Vec<(&'a Attribute, Code)>,
}

/// `None` unless `block` is over `condition ? [element] : []`. `is_set` is when the value sets anything, unless it always does.
pub fn widen<'a>(bindings: &Bindings, block: &'a Block, is_set: Option<&Code>) -> Option<Widened<'a>> {
    let (for_each, content) = (block.body.attribute("for_each")?, block.content()?);
    let (condition, _) = Code::value_of(for_each).as_switch()?;
    let (was_unmarked, condition) =
        (condition.text() != condition.before_unmarking().text(), condition.before_unmarking());
    let (reasons, iterator) = (alternatives(&condition), block.iterator());
    let stays = |attribute: &Attribute| {
        let value = Code::value_of(attribute);
        let is_empty_without = bindings.has_elements(&value).is_some_and(|has_any| reasons.contains(&bare(&has_any)));
        !value.reads(&iterator) && (is_empty_without || is_null_without(&value, &reasons))
    };
    // A nested block would be there even with no value in it, unless it was made for those values.
    let mut nested: Vec<_> = content.body.blocks().collect();
    while let Some(inner) = nested.pop() {
        (inner.body.attributes().all(stays) && !inner.body.items.is_empty()).then_some(())?;
        nested.extend(inner.body.blocks());
    }
    let outside =
        |attribute| Some((attribute, out_of_dynamic(&Code::value_of(attribute), &iterator, Code::value_of(for_each))?));
    let values = content.body.attributes().filter(|attribute| !stays(attribute)).map(outside).collect::<Option<_>>()?;
    let widened = match is_set {
        None => Code::tuple([Code::number(1)]),
        Some(is_set) if reasons.contains(&bare(is_set)) => Code::value_of(for_each),
        Some(is_set) => {
            let either = condition.binary(BinaryOperator::Or, is_set.clone());
            Code::switch(if was_unmarked { either.unmarked() } else { bindings.guard(either, "") }, Code::number(1))
        }
    };
    let text = layout::reindent(&widened.text(), "", block.file.indent_at(for_each.value.start));
    Some(Widened { for_each: Edit::replace(&block.file, for_each.value, text), values })
}

/// `a` and `b` of `a || b`.
fn alternatives(condition: &Code) -> Vec<String> {
    match condition.kind() {
        Some(ExprKind::Binary(BinaryOperator::Or, sides)) => {
            sides.iter().flat_map(|side| alternatives(&condition.part(side))).collect()
        }
        _ => vec![bare(condition)],
    }
}

/// Whether `value` is null where none of the conditions `reasons` holds.
fn is_null_without(value: &Code, reasons: &[String]) -> bool {
    let is_reason = |condition: &Code| alternatives(condition).iter().all(|one| reasons.contains(one));
    match value.kind() {
        Some(ExprKind::Null) => true,
        Some(ExprKind::Conditional(parts)) if is_reason(&value.part(&parts[0])) => {
            is_null_without(&value.part(&parts[2]), reasons)
        }
        _ => is_reason(&value.clone().not_null()),
    }
}

/// The text with no parentheses around it, to compare by.
fn bare(code: &Code) -> String {
    code.at(Place::Collection)
}
