//! Checks the names and functions in a codemod's expressions.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::eval::{self, Value};
use crate::language::formula::{Formula, QUESTIONS};
use crate::prose::{did_you_mean, series};
use crate::syntax::{Attribute, Expr, ExprKind};
use crate::text::{Problem, SourceFile};

/// Names of the module being changed, which code that is emitted may use.
const MODULE_NAMES: [&str; 8] = ["var", "local", "module", "data", "count", "each", "path", "terraform"];

/// What the steps of one codemod can refer to.
pub struct Known {
    /// Each input's value as code.
    pub params: Arc<BTreeMap<String, String>>,
    pub is_upgrade: bool,
}

impl Known {
    /// `names` are those that the step binds, besides `param`.
    pub(super) fn code(&self, attribute: &Attribute, names: &[&str]) -> Result<Formula, Problem> {
        let expr = attribute.expr().map_err(Problem::clone)?;
        self.expression(&attribute.file, expr, names, attribute.name() == "when")
    }

    pub(super) fn expression(
        &self,
        file: &Arc<SourceFile>,
        expr: &Expr,
        names: &[&str],
        is_condition: bool,
    ) -> Result<Formula, Problem> {
        let mut mistake = None;
        expr.walk_scoped(&mut |part, variables| {
            let bound = [names, &["param"], variables].concat();
            let found = || {
                self.mistake(file, part, &bound, is_condition)
                    .map(|message| Problem::at(file, part.span.start, message))
            };
            mistake = mistake.take().or_else(found);
        });
        let (file, expr, params) = (file.clone(), expr.clone(), self.params.clone());
        mistake.map_or(Ok(Formula { file, expr, params, is_verbatim: false }), Err)
    }

    fn mistake(&self, file: &SourceFile, expr: &Expr, bound: &[&str], is_condition: bool) -> Option<String> {
        match &expr.kind {
            ExprKind::Traversal(_, steps) if expr.as_reference().is_some_and(|(root, _)| root == "param") => {
                let name = steps[0].name().filter(|name| !self.params.contains_key(*name))?;
                Some(format!(
                    "there is no `param \"{name}\"`{}",
                    did_you_mean(name, self.params.keys().map(String::as_str))
                ))
            }
            // A resource's type, such as `aws_instance`, always has an underscore.
            ExprKind::Name(name)
                if !bound.contains(&name.as_str()) && !MODULE_NAMES.contains(&name.as_str()) && !name.contains('_') =>
            {
                let hint = Some(did_you_mean(name, bound.iter().copied())).filter(|hint| !hint.is_empty());
                Some(format!(
                    "`{name}` means nothing here{}",
                    hint.unwrap_or_else(|| format!("; this step has {}, and a string needs quotes", series(bound)))
                ))
            }
            ExprKind::Call { name, args, .. }
                if let Some((_, count)) = QUESTIONS.iter().find(|(question, _)| question == name) =>
            {
                (args.len() != *count).then(|| format!("`{name}` takes {}", crate::prose::count(*count, "argument")))
            }
            ExprKind::Call { name, .. } if is_condition && is_never_evaluated(name) => Some(format!(
                "`when` cannot call `{name}`{}",
                did_you_mean(name, QUESTIONS.iter().map(|(question, _)| *question))
            )),
            ExprKind::Template(parts) => {
                let is_plain = parts.iter().all(|part| matches!(part.kind, ExprKind::String(_) | ExprKind::Wrapped(_)));
                (!is_plain || !file.slice(expr.span).starts_with(b"\""))
                    .then(|| "write a template in quotes, with no `%{ }`".to_owned())
            }
            _ => None,
        }
    }
}

/// A function that is evaluated fails when it is given nothing, or gives a result; any other is unknown.
fn is_never_evaluated(function: &str) -> bool {
    let kind = ExprKind::Call { name: function.to_owned(), args: Vec::new(), expand_last: false };
    matches!(eval::constant(&Expr { span: Default::default(), kind }), Value::Unknown(..))
}
