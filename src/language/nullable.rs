//! Whether code may be null. An argument accepts null, but `!null`, `[null]` and a block made for it do not.

use super::subject::Pass;
use crate::model::{Module, Reach};
use crate::rewrite::code::Code;
use crate::syntax::{Attribute, Expr, ExprKind};

/// Locals and callers are followed this far; past it, anything may be null.
const DEEPEST: usize = 6;

const LIST_FUNCTIONS: [&str; 8] = ["compact", "concat", "distinct", "flatten", "keys", "sort", "split", "values"];

impl<'m> Pass<'m> {
    /// Whether `code` is sure to be no set, as it builds a list or is a variable of such a type.
    pub fn is_list(&self, code: &Code) -> bool {
        let Some(expr) = code.expr().map(Expr::unwrapped) else { return false };
        match (&expr.kind, expr.as_reference()) {
            (ExprKind::Null | ExprKind::Tuple(_) | ExprKind::For(_), _) => true,
            (ExprKind::Call { name, .. }, _) => name == "tolist" || LIST_FUNCTIONS.contains(&name.as_str()),
            (_, Some(("var", [name]))) => {
                let variable = self.definition(&format!("var.{}", name.name().unwrap_or_default()));
                variable.and_then(|it| it.attribute("type")).is_some_and(|kind| kind.value_text().starts_with("list"))
            }
            _ => false,
        }
    }

    /// It says so only where the module gives a sign of it, since a guard around every variable would be noise.
    pub fn may_be_null(&self, code: &Code) -> bool {
        match code.kind() {
            Some(ExprKind::Conditional(parts))
                if code.part(&parts[0]).text() == format!("{} == null", code.part(&parts[2]).text()) =>
            {
                self.is_nullable(&parts[1], 0)
            }
            _ => code.expr().is_some_and(|expr| self.is_nullable(expr, 0)),
        }
    }

    /// Whether `code` builds its value, or is a variable that takes no null.
    pub fn is_never_null(&self, code: &Code) -> bool {
        let Some(expr) = code.expr().map(Expr::unwrapped) else { return false };
        match (&expr.kind, expr.as_reference()) {
            (ExprKind::Object(_) | ExprKind::Tuple(_) | ExprKind::For(_), _) => true,
            (ExprKind::Call { name, .. }, _) => {
                matches!(name.as_str(), "merge" | "zipmap" | "map") || LIST_FUNCTIONS.contains(&name.as_str())
            }
            (_, Some(("var", [name]))) => {
                let variable = self.definition(&format!("var.{}", name.name().unwrap_or_default()));
                variable
                    .and_then(|variable| variable.attribute("nullable"))
                    .is_some_and(|flag| flag.value_text() == "false")
            }
            _ => false,
        }
    }

    /// What variable files and scanned callers give the variable `name`, each with the module that it is written for.
    pub fn given(&self, name: &str) -> Vec<(&'m Module, &'m Attribute)> {
        let Self { context, module, .. } = self;
        let own = context.snapshot.variable_files(&module.dir).iter().filter_map(|path| context.read(path).ok());
        let settings =
            own.chain(&context.inputs.var_files).filter_map(|file| Some((*module, file.body().attribute(name)?)));
        let calls = context.snapshot.calls_to(&module.dir, Reach::Scanned).into_iter();
        settings.chain(calls.filter_map(|call| Some((call.caller, call.block.attribute(name)?)))).collect()
    }

    fn is_passed_null(&self, name: &str, depth: usize) -> bool {
        let mut values = self.given(name).into_iter().filter_map(|(module, value)| Some((module, value.expr().ok()?)));
        values.any(|(module, value)| {
            depth == DEEPEST || Pass::new(module, self.context, &[], None).is_nullable(value, depth + 1)
        })
    }

    fn is_nullable(&self, expr: &Expr, depth: usize) -> bool {
        let expr = expr.unwrapped();
        let any = |parts: &[Expr]| parts.iter().any(|part| self.is_nullable(part, depth));
        let has_optional_fields = || self.module.files_mentioning("optional(").next().is_some();
        match (&expr.kind, expr.as_reference()) {
            (ExprKind::Null, _) => true,
            (ExprKind::Conditional(parts), _) => any(&parts[1..]),
            (ExprKind::Call { name, args, .. }, _) => {
                let passes_null_on =
                    name.starts_with("to") || matches!(name.as_str(), "try" | "lookup" | "sensitive" | "nonsensitive");
                name == "one" || passes_null_on && any(args)
            }
            (_, Some(("var", [name, rest @ ..]))) => {
                let name = name.name().unwrap_or_default();
                self.definition(&format!("var.{name}")).is_some_and(|variable| {
                    let holds = |key, word| {
                        variable.attribute(key).is_some_and(|attribute| attribute.value_text().contains(word))
                    };
                    let is_null = variable.attribute("default").is_some_and(|default| default.value_text() == "null");
                    match rest {
                        [] => is_null || !holds("nullable", "false") && self.is_passed_null(name, depth),
                        _ => holds("type", "optional(") || holds("default", "null"),
                    }
                })
            }
            (_, Some(("local", [name]))) => {
                let declarations = self.module.declarations(&format!("local.{}", name.name().unwrap_or_default()));
                declarations
                    .iter()
                    .filter_map(|declaration| declaration.local)
                    .any(|local| depth == DEEPEST || local.expr().is_ok_and(|expr| self.is_nullable(expr, depth + 1)))
            }
            (_, Some((_, [first, _, ..]))) => first.name() == Some("value") && has_optional_fields(),
            _ => false,
        }
    }
}
