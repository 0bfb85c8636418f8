//! The parts of an expression that are values, and how other code is put in the place of one.

use crate::rewrite::code::{Code, Place, interpolated};
use crate::syntax::{Access, AccessKind, Expr, ExprKind};
use crate::text::{SourceFile, Span};

/// An expression, or a traversal up to one of its steps.
#[derive(Clone, Copy)]
pub struct Prefix<'e> {
    pub base: &'e Expr,
    pub steps: &'e [Access],
}

impl<'e> Prefix<'e> {
    pub fn of(expr: &'e Expr) -> Self {
        match &expr.kind {
            ExprKind::Traversal(base, steps) => Self { base, steps },
            _ => Self { base: expr, steps: &[] },
        }
    }

    /// `expr`, and then each shorter start of it that has a step.
    pub fn all_of(expr: &'e Expr) -> impl Iterator<Item = Self> {
        let whole = Self::of(expr);
        (whole.steps.len().min(1)..=whole.steps.len()).rev().map(move |length| whole.first(length))
    }

    pub fn first(self, length: usize) -> Self {
        Self { steps: &self.steps[..length], ..self }
    }

    pub fn span(self) -> Span {
        self.steps.last().map_or(self.base.span, |last| self.base.span.to(last.span))
    }

    /// What it is, unless it has steps.
    pub fn kind(self) -> Option<&'e ExprKind> {
        self.steps.is_empty().then_some(&self.base.kind)
    }

    /// The names that come into it from outside.
    pub fn roots(self) -> Vec<&'e str> {
        let keys = self.steps.iter().filter_map(|step| match &step.kind {
            AccessKind::Index(key) => Some(key),
            _ => None,
        });
        let references = [self.base].into_iter().chain(keys).flat_map(Expr::free_references);
        references.filter_map(|reference| Some(reference.as_reference()?.0)).collect()
    }

    /// How many splats would make `next` apply to each element, if it came after this.
    pub fn splats_over(self, next: &Access) -> usize {
        let undotted = self.steps.iter().rfind(|step| !step.is_dotted());
        let is_in_legacy = next.is_dotted() && undotted.is_some_and(|it| matches!(it.kind, AccessKind::LegacySplat));
        self.steps.iter().filter(|step| matches!(step.kind, AccessKind::Splat)).count() + usize::from(is_in_legacy)
    }
}

/// A value, and where it stands.
#[derive(Clone, Copy)]
pub struct Spot<'e> {
    pub expr: &'e Expr,
    pub place: Place,
    /// The `${ }` or `"${ }"` that it fills, if text could stand there as well.
    interpolation: Option<Span>,
}

impl<'e> Spot<'e> {
    pub fn new(expr: &'e Expr, place: Place) -> Self {
        Self { expr, place, interpolation: None }
    }

    /// Calls `visit` on this value and each inside it, outermost first and in order, with the `for` variables in scope.
    /// Literal keys and the text of templates are no values.
    pub fn walk(self, file: &SourceFile, bound: &[&'e str], visit: &mut impl FnMut(Self, &[&'e str])) {
        let expr = self.expr;
        visit(self, bound);
        let takes_text = || file.bytes[expr.span.start] == b'"' && !file.slice(expr.span).contains(&b'~');
        match &expr.kind {
            ExprKind::Template(_) | ExprKind::Wrapped(_) => Self::walk_template(expr, takes_text(), file, bound, visit),
            _ => {
                for child in expr.children() {
                    let place = Place::of_child(expr, child);
                    let is_literal = child.children().is_empty();
                    if place != Place::Key || !is_literal {
                        Self::new(child, place).walk(file, &in_scope(expr, child, bound), visit);
                    }
                }
            }
        }
    }

    /// A directive looks like a conditional or a call, and is neither.
    fn walk_template(
        part: &'e Expr,
        takes_text: bool,
        file: &SourceFile,
        bound: &[&'e str],
        visit: &mut impl FnMut(Self, &[&'e str]),
    ) {
        for (index, child) in part.children().into_iter().enumerate() {
            let value = Self::new(child, Place::Element);
            match part.kind {
                ExprKind::Wrapped(_) => {
                    Self { interpolation: takes_text.then_some(part.span), ..value }.walk(file, bound, visit)
                }
                ExprKind::Conditional(_) | ExprKind::For(_) if index == 0 => value.walk(file, bound, visit),
                _ => Self::walk_template(child, takes_text, file, &in_scope(part, child, bound), visit),
            }
        }
    }

    /// The splice that puts `code` in place of `old`, which is this value or a start of it.
    pub fn filled(self, file: &SourceFile, old: Span, code: &Code) -> (Span, String) {
        let text = code.at(if old == self.expr.span { self.place } else { Place::Base });
        let (before, after) = (&file.bytes[..old.start], &file.bytes[old.end..]);
        let text = if before.ends_with(b"${") { interpolated(text) } else { text };
        // `f(a)-1` must not become the name `b-1`, nor `in[a]` the name `inb`.
        let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
        let gap = |is_needed| if is_needed { " " } else { "" };
        let joins_before = before.last().is_some_and(is_in_name) && !text.starts_with(['(', '[', '{', '"', '!']);
        let joins_after = after.first().is_some_and(|next| is_in_name(next) || *next == b'-')
            && !text.ends_with([')', ']', '}', '"']);
        (old, format!("{}{text}{}", gap(joins_before), gap(joins_after)))
    }

    /// The splice that makes a quoted string part of the template that this value fills: `"a-b"`, not `"${"a"}-b"`.
    pub fn merged(self, file: &SourceFile, code: &Code) -> Option<(Span, String)> {
        let (span, text) = (self.interpolation?, code.text());
        let is_string = matches!(code.expr()?.kind, ExprKind::String(_) | ExprKind::Template(_));
        let inner = text.strip_prefix('"')?.strip_suffix('"').filter(|_| is_string)?;
        if file.bytes[span.start] == b'"' {
            return Some((span, text));
        }
        // Signs that meet could start or escape an interpolation, and with no text left `"${x}"` is no string.
        let is_plain = !inner.is_empty() && !inner.ends_with(['$', '%']) && !inner.contains('~');
        (is_plain && !b"$%".contains(&file.bytes[span.start - 1])).then(|| (span, inner.to_owned()))
    }
}

/// `bound`, with the variables that `parent` gives to `child`.
fn in_scope<'e>(parent: &'e Expr, child: &Expr, bound: &[&'e str]) -> Vec<&'e str> {
    let mut names = bound.to_vec();
    if let ExprKind::For(each) = &parent.kind
        && !std::ptr::eq(child, &each.collection)
    {
        names.extend(each.key_name.iter().chain([&each.value_name]).map(String::as_str));
    }
    names
}
