//! A codemod's inputs, in code that is otherwise copied as it is written.

use std::collections::BTreeMap;

use super::spots::{Prefix, Spot};
use crate::prose::did_you_mean;
use crate::rewrite::code::{Code, Place};
use crate::syntax::Expr;
use crate::text::{Problem, SourceFile, Span};

/// The splices, in order, that put its value in place of each `param.NAME` in `expr`.
pub fn params_filled(
    file: &SourceFile,
    expr: &Expr,
    params: &BTreeMap<String, String>,
) -> Result<Vec<(Span, String)>, Problem> {
    let mut parts = Vec::new();
    Spot::new(expr, Place::Argument).walk(file, &[], &mut |spot, bound| {
        let Some(("param", [step, rest @ ..])) = spot.expr.as_reference().filter(|_| !bound.contains(&"param")) else {
            return;
        };
        let (name, span) = (step.name().unwrap_or_default(), Prefix::of(spot.expr).first(1).span());
        let missing = || {
            let hint = did_you_mean(name, params.keys().map(String::as_str));
            Problem::at(file, span.start, format!("there is no `param \"{name}\"`{hint}"))
        };
        parts.push(params.get(name).map(Code::written).ok_or_else(missing).map(|value| {
            spot.merged(file, &value).filter(|_| rest.is_empty()).unwrap_or_else(|| spot.filled(file, span, &value))
        }));
    });
    parts.into_iter().collect()
}
