//! Takes code out of the scope of a name such as `each`, `count` or a `dynamic` block's iterator.

use super::print::interpolated;
use super::{Code, Place, spliced};
use crate::syntax::Expr;
use crate::text::Span;

impl Code {
    /// This code with `value(FIELD)` for each `root.FIELD`; see [`fields_replaced`].
    pub fn with_fields(&self, root: &str, value: impl Fn(&str) -> Self) -> Option<Self> {
        let (file, parts) = (&self.parsed().file, fields_replaced(self.expr()?, root, value)?);
        Some(Self { has_placeholder: self.has_placeholder, ..Self::written(spliced(file, file.whole(), parts)) })
    }

    /// This code with `parts`, which are in order and each the start of a reference, replaced. `None` if a `for` there
    /// would hide a name that the new part reads.
    pub fn with_references(&self, parts: Vec<(Span, Self)>) -> Option<Self> {
        let (file, expr) = (&self.parsed().file, self.expr()?);
        let mut texts = Vec::new();
        expr.walk_scoped(&mut |part, bound| {
            let found = parts.iter().find(|(span, _)| span.start == part.span.start && span.end <= part.span.end);
            if let Some((span, value)) = found.filter(|_| part.as_reference().is_some()) {
                let place = if *span == expr.span { Place::Argument } else { Place::Base };
                let text = value.at(place);
                let text = if file.bytes[..span.start].ends_with(b"${") { interpolated(text) } else { text };
                texts.push((!bound.iter().any(|name| value.reads(name))).then_some((*span, text)));
            }
        });
        let mut texts: Vec<_> = texts.into_iter().collect::<Option<_>>()?;
        texts.sort();
        Some(Self::written(spliced(file, file.whole(), texts)))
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
