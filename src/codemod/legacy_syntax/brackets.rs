//! `["${var.list}"]`: 0.11 flattened a list inside a list, and current versions do not.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::notes::{Notes, REJECTED, Rule};
use crate::finding::Safety;
use crate::model::{Module, Resource};
use crate::syntax::{AccessKind, Attribute, Expr, ExprKind};
use crate::text::{Edit, Span};

static NESTED: Rule = Rule {
    message: "a list is inside a list of single values",
    today: REJECTED,
    instruction: "remove the outer brackets, or flatten them",
};

const LIST_FUNCTIONS: [&str; 15] = [
    "coalescelist",
    "compact",
    "concat",
    "distinct",
    "flatten",
    "formatlist",
    "keys",
    "list",
    "matchkeys",
    "slice",
    "sort",
    "split",
    "tolist",
    "toset",
    "values",
];

/// How many locals are followed, one after the other, to find a list.
const LOCALS_FOLLOWED: usize = 8;

/// Knows which of a module's values are certain to be lists.
pub struct Lists<'m> {
    module: &'m Module,
    variables: OnceCell<HashMap<&'m str, Resource<'m>>>,
    locals: OnceCell<HashMap<&'m str, Vec<&'m Attribute>>>,
}

impl<'m> Lists<'m> {
    pub fn new(module: &'m Module) -> Self {
        Self { module, variables: OnceCell::new(), locals: OnceCell::new() }
    }

    /// `takes_scalars` says whether the argument is sure to take a flat list.
    pub fn check(&self, attribute: &Attribute, takes_scalars: impl Fn() -> Option<Safety>, notes: &mut Notes) {
        let (file, value) = (&attribute.file, attribute.value);
        let code = file.slice(value);
        let may_hold_a_list = || {
            code.iter().any(|byte| b"*(".contains(byte))
                || ["var.", "local."].iter().any(|root| memchr::memmem::find(code, root.as_bytes()).is_some())
        };
        let Some(safety) = (code.starts_with(b"[") && may_hold_a_list()).then(takes_scalars).flatten() else { return };
        let Ok(Expr { kind: ExprKind::Tuple(elements), .. }) = attribute.expr() else { return };
        if !elements.iter().any(|element| self.is_list(element, LOCALS_FOLLOWED)) {
            return;
        }
        let ends = match &elements[..] {
            [only] if file.on_one_line(value) && !code.windows(2).any(|pair| pair == b"/*") => {
                [(Span::new(value.start, only.span.start), ""), (Span::new(only.span.end, value.end), "")]
            }
            _ => [(Span::new(value.start, value.start + 1), "flatten(["), (Span::new(value.end - 1, value.end), "])")],
        };
        let edits = ends.map(|(span, text)| Edit::replace(file, span, text)).into();
        notes.fix_if(safety, &NESTED, attribute.location(), edits);
    }

    fn is_list(&self, expr: &Expr, locals_left: usize) -> bool {
        let expr = expr.unwrapped();
        match (&expr.kind, expr.as_reference()) {
            (_, Some(("var", [name]))) => name.name().is_some_and(|name| self.is_list_variable(name)),
            (_, Some(("local", [name]))) if locals_left > 0 => {
                let definitions =
                    name.name().and_then(|name| self.locals.get_or_init(|| self.module.locals()).get(name));
                matches!(definitions.map(Vec::as_slice), Some([only]) if only.expr().is_ok_and(|it| self.is_list(it, locals_left - 1)))
            }
            (ExprKind::Traversal(_, steps), _) => {
                let last = steps.iter().rev().find(|step| !matches!(step.kind, AccessKind::Attribute(_)));
                last.is_some_and(|step| matches!(step.kind, AccessKind::Splat | AccessKind::LegacySplat))
            }
            (ExprKind::Call { name, .. }, _) => LIST_FUNCTIONS.contains(&name.as_str()),
            (kind, _) => matches!(kind, ExprKind::Tuple(_)),
        }
    }

    /// With no type, 0.11 took it from the default.
    fn is_list_variable(&self, name: &str) -> bool {
        let by_name = || self.module.definitions("variable").into_iter().map(|it| (it.name(), it)).collect();
        let Some(variable) = self.variables.get_or_init(by_name).get(name) else { return false };
        match (variable.attribute("type"), variable.attribute("default")) {
            (Some(written), _) => {
                ["list", "\"list", "set("].iter().any(|start| written.value_text().starts_with(start))
            }
            (None, default) => default.is_some_and(|default| default.value_text().starts_with('[')),
        }
    }
}
