//! `["${var.list}"]`: 0.11 flattened a list inside a list, and current versions do not.

use std::sync::Arc;

use super::notes::{Notes, REJECTED, Rule};
use super::types::{Type, Types};
use crate::finding::Safety;
use crate::syntax::{Attribute, Expr, ExprKind, lexer};
use crate::text::{Edit, SourceFile, Span};

pub static NESTED: Rule = Rule {
    message: "a list is inside a list of single values",
    today: REJECTED,
    instruction: "remove the outer brackets, or flatten them",
};

/// `takes_scalars` says whether the argument is sure to take a flat list.
pub fn check(attribute: &Attribute, types: &Types, takes_scalars: impl Fn() -> Option<Safety>, notes: &mut Notes) {
    let (file, code) = (&attribute.file, attribute.file.slice(attribute.value));
    let may_hold_a_list = || {
        code.iter().any(|byte| b"*(".contains(byte))
            || ["var.", "local."].iter().any(|root| memchr::memmem::find(code, root.as_bytes()).is_some())
    };
    let Some(safety) = (code.starts_with(b"[") && may_hold_a_list()).then(takes_scalars).flatten() else { return };
    let Ok(list @ Expr { kind: ExprKind::Tuple(elements), .. }) = attribute.expr() else { return };
    if elements.iter().any(|element| types.of(element) == Type::List) {
        let edits = remove(file, list).unwrap_or_else(|| flatten(file, list));
        notes.fix_if(safety, &NESTED, attribute.location(), edits);
    }
}

/// Leaves the one element of `list`. None if it has several, or comments that would have no place.
pub fn remove(file: &Arc<SourceFile>, list: &Expr) -> Option<Vec<Edit>> {
    let [only] = list.children()[..] else { return None };
    let ends = [Span::new(list.span.start, only.span.start), Span::new(only.span.end, list.span.end)];
    let is_plain = lexer::comments(file, list.span).next().is_none()
        && (file.on_one_line(list.span) || file.on_one_line(only.span));
    is_plain.then(|| ends.map(|span| Edit::replace(file, span, "")).into())
}

pub fn flatten(file: &Arc<SourceFile>, list: &Expr) -> Vec<Edit> {
    let Span { start, end } = list.span;
    vec![
        Edit::replace(file, Span::new(start, start + 1), "flatten(["),
        Edit::replace(file, Span::new(end - 1, end), "])"),
    ]
}
