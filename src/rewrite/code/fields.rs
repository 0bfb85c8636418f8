//! Takes code out of the scope of a name such as `each`, `count` or a `dynamic` block's iterator.

use super::{Code, Place, spliced};
use crate::syntax::Expr;
use crate::text::Span;

impl Code {
    /// This code with `value(FIELD)` for each `root.FIELD`; see [`fields_replaced`].
    pub fn with_fields(&self, root: &str, value: impl Fn(&str) -> Self) -> Option<Self> {
        let (file, parts) = (&self.parsed().file, fields_replaced(self.expr()?, root, value)?);
        Some(Self { has_placeholder: self.has_placeholder, ..Self::written(spliced(file, file.whole(), parts)) })
    }
}

/// Each `root.FIELD` in `expr`, in order, with the text of `value(FIELD)` for that place. `None` if `root` is used in
/// another way, or if a `for` there would hide a name that the value reads.
pub fn fields_replaced(expr: &Expr, root: &str, value: impl Fn(&str) -> Code) -> Option<Vec<(Span, String)>> {
    let mut parts: Vec<(Span, Option<String>)> = Vec::new();
    expr.walk_scoped(&mut |part, bound| {
        let Some((_, steps)) = part.as_reference().filter(|(name, _)| *name == root && !bound.contains(name)) else {
            return;
        };
        if parts.last().is_some_and(|(last, _)| last.start == part.span.start) {
            return;
        }
        let span = steps.first().map_or(part.span, |field| Span::new(part.span.start, field.span.end));
        let value = steps.first().and_then(|field| field.name()).map(&value);
        let value = value.filter(|value| !bound.iter().any(|name| value.reads(name)));
        parts.push((span, value.map(|value| value.at(if span == expr.span { Place::Argument } else { Place::Base }))));
    });
    parts.sort();
    parts.into_iter().map(|(span, text)| Some((span, text?))).collect()
}
