//! The findings for entries that are not paths.

use super::advice::TWO_RESOURCES;
use super::defect::REJECTED;
use super::review::Review;
use crate::eval::{Scope, Value};
use crate::finding::{Finding, Remedy, Safety};
use crate::prose::excerpt;
use crate::rewrite::ignore_changes::Entry;
use crate::rewrite::{body, layout};
use crate::syntax::{self, Access, AccessKind, Expr, ExprKind};

impl Review<'_, '_> {
    /// `"*"`, `"all"` and `""`.
    pub fn everything(&self, index: usize) -> Finding {
        let entry = self.entries[index].0;
        let safety = match entry.text.as_str() {
            "*" => Safety::Safe,
            "" => Safety::Safe
                .and_cost("it hides every change, which an empty string did in Terraform 0.11, perhaps by accident"),
            _ if entry.is_quoted => Safety::Safe
                .and_cost("it hides every change, where Terraform 0.11 took \"all\" for a name and hid nothing"),
            _ => Safety::Safe.and_cost("it hides every change"),
        };
        let edits = body::replace_value(self.list.parent, self.list.attribute, "all");
        let keyword = if self.is_json() { r#""ignore_changes": "all""# } else { "ignore_changes = all" };
        let remedy = self.fix(format!("write `{keyword}`"), edits, safety, &[]);
        self.finding(self.list.entries[index], "is not how everything is ignored", REJECTED, remedy)
    }

    /// An entry that is not a path.
    pub fn expression(&self, index: usize) -> Finding {
        let (file, span) = (self.list.file(), self.list.entries[index]);
        let expr = syntax::parse_expression(file, span).ok();
        let inner = expr.as_ref().map(|expr| expr.unwrapped());
        if let Some(list) = inner.filter(|inner| matches!(inner.kind, ExprKind::Tuple(_)) && !self.list.has_brackets) {
            let edits = body::replace_value(self.list.parent, self.list.attribute, &layout::lift(file, list.span));
            return self.finding(
                span,
                "is wrapped",
                REJECTED,
                self.fix("write the list by itself".to_owned(), edits, Safety::Safe, &[]),
            );
        }
        let is_local = inner.and_then(Expr::as_reference).is_some_and(|(root, _)| root == "local");
        let Some(names) = inner.and_then(|inner| self.constant_entries(inner)) else {
            return self.finding(span, "is not a fixed list of paths", REJECTED, Remedy::Manual(advice(inner)));
        };
        let is_traversal = !is_local && inner.and_then(Expr::as_reference).is_some();
        // A name that needs more than its quotes dropped keeps them, and gets a finding of its own.
        let spelled = |name: &String| match self.resolve(&Entry::parse(name)) {
            Some(Ok(resolved)) if resolved.defects.is_empty() => resolved.path.to_string(),
            _ if is_traversal => name.clone(),
            _ => syntax::quote(name),
        };
        let entries: Vec<_> = names.iter().map(spelled).collect();
        let shown = excerpt(&entries.iter().map(|entry| self.as_typed(entry)).collect::<Vec<_>>().join(", "));
        let (problem, summary) = match is_local {
            true => ("is a local", format!("write its entries: `{shown}`")),
            false => ("is computed", format!("write `{shown}`")),
        };
        let refusal = entries.is_empty().then(|| self.refusal_to_remove(&[index])).flatten();
        let fix = || self.fix(summary, self.list.replace(index, None, &entries), Safety::Safe, &entries);
        self.finding(span, problem, REJECTED, refusal.unwrap_or_else(fix))
    }

    /// The entries that `expr` stands for, if they are the same for every input.
    fn constant_entries(&self, expr: &Expr) -> Option<Vec<String>> {
        let value = |expr: &Expr| self.facts.constants.eval(expr, &Scope::default());
        let step = |access: &Access| match &access.kind {
            AccessKind::Index(key) => match value(key) {
                Value::String(key) => Some(format!("[{}]", syntax::quote(&key))),
                Value::Number(index) if index >= 0.0 && index.fract() == 0.0 => Some(format!("[{index}]")),
                _ => None,
            },
            _ => Some(self.list.file().text(access.span).into_owned()),
        };
        let one = match (&expr.kind, expr.as_reference()) {
            (_, Some(("local", _))) if let Some(entries) = value(expr).as_strings() => return Some(entries),
            (ExprKind::Template(_), _) | (_, Some(("local", _))) => value(expr).as_text()?.to_string(),
            (_, Some((root, steps))) if !["var", "each"].contains(&root) => {
                root.to_owned() + &steps.iter().map(step).collect::<Option<String>>()?
            }
            _ => return None,
        };
        let entry = Entry::parse(&one);
        (!entry.segments.is_empty() && self.resolve(&entry).is_some()).then_some(vec![one])
    }
}

fn advice(expr: Option<&Expr>) -> String {
    match expr.map(|expr| (&expr.kind, expr.as_reference())) {
        Some((ExprKind::Null, _)) => "write `[]` to ignore nothing".to_owned(),
        Some((ExprKind::Tuple(_), _)) => "write its entries in the outer list".to_owned(),
        Some((_, Some((root, _)))) if !["var", "local", "each"].contains(&root) => {
            "an index or key must be written out; for a list, `[*]` stands for every index, and tfmod expands it"
                .to_owned()
        }
        _ => format!("write the entries out; where they depend on an input, {TWO_RESOURCES}"),
    }
}
