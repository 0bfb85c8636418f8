//! Compares a pattern with code by what they mean, whatever their layout and spelling.

use std::mem::discriminant;

use super::parse::{Item, Pattern, is_anonymous};
use super::spots::Prefix;
use crate::references::address_of;
use crate::rewrite::code::is_same_node;
use crate::syntax::{Access, AccessKind, Expr, ExprKind, For, is_identifier};
use crate::text::{SourceFile, Span};

#[derive(Clone)]
pub enum Capture<'e> {
    Value(Prefix<'e>),
    /// The name of an attribute, or a bare key.
    Name(&'e str),
    /// Runs of neighbours. `is_expanded` is for a last argument with `...`.
    Items {
        runs: Vec<Vec<Item<'e>>>,
        is_expanded: bool,
    },
}

impl<'e> Capture<'e> {
    pub fn as_str(&self) -> Option<&'e str> {
        match self {
            Self::Value(value) => value.base.unwrapped().as_str().filter(|_| value.steps.is_empty()),
            Self::Name(name) => Some(name),
            Self::Items { .. } => None,
        }
    }

    /// The code in it, keys included.
    pub fn values(&self) -> Vec<Prefix<'e>> {
        match self {
            Self::Value(value) => vec![*value],
            Self::Name(_) => Vec::new(),
            Self::Items { runs, .. } => runs
                .iter()
                .flatten()
                .flat_map(|item| item.key.into_iter().chain([item.value]))
                .map(Prefix::of)
                .collect(),
        }
    }
}

/// A `for` variable of the pattern, and the code's name for it.
pub type Variable<'e> = (&'e str, &'e str);

#[derive(Clone)]
pub struct Filling<'e> {
    pub hole: &'e str,
    pub capture: Capture<'e>,
    /// Those in scope at the hole.
    pub variables: Vec<Variable<'e>>,
}

#[derive(Clone, Default)]
pub struct Match<'e> {
    pub fillings: Vec<Filling<'e>>,
    pub variables: Vec<Variable<'e>>,
    /// A hole ends inside a splat, as `$X` in `$X.id` does on `a[*].id`, so it holds no value of its own.
    pub cuts_splat: bool,
}

impl<'e> Match<'e> {
    /// `is_variable` says whether a name is a `for` variable or an iterator where `code` stands.
    pub fn of(
        pattern: &'e Pattern,
        file: &'e SourceFile,
        code: Prefix<'e>,
        is_variable: &dyn Fn(&str) -> bool,
    ) -> Option<Self> {
        let wanted = bare(Prefix::of(&pattern.expr), false);
        // What is inside parentheses or `"${ }"` gets its own turn.
        if wanted.kind().map(discriminant) != code.kind().map(discriminant) {
            return None;
        }
        let mut matcher =
            Matcher { pattern: Some(pattern), file, is_variable, scope: Vec::new(), found: Self::default() };
        matcher.value(wanted, code).then_some(matcher.found)
    }

    pub fn filling(&self, hole: &str) -> Option<&Filling<'e>> {
        self.fillings.iter().find(|filling| filling.hole == hole)
    }

    pub fn has_in_hole(&self, span: Span) -> bool {
        self.fillings.iter().flat_map(|filling| filling.capture.values()).any(|value| value.span().contains(span))
    }
}

/// `value` without parentheses, and with `unwraps` also without `"${ }"`.
fn bare(value: Prefix, unwraps: bool) -> Prefix {
    match value.kind() {
        Some(ExprKind::Parenthesised(inner)) => bare(Prefix::of(inner), unwraps),
        Some(ExprKind::Wrapped(inner)) if unwraps => bare(Prefix::of(inner), unwraps),
        _ => value,
    }
}

struct Matcher<'e, 'v> {
    /// `None` where two parts of the code are compared.
    pattern: Option<&'e Pattern>,
    file: &'e SourceFile,
    is_variable: &'v dyn Fn(&str) -> bool,
    scope: Vec<Variable<'e>>,
    found: Match<'e>,
}

impl<'e> Matcher<'e, '_> {
    fn expr(&mut self, wanted: &'e Expr, code: &'e Expr) -> bool {
        self.value(Prefix::of(wanted), Prefix::of(code))
    }

    fn each(&mut self, wanted: Vec<&'e Expr>, code: Vec<&'e Expr>) -> bool {
        wanted.len() == code.len() && wanted.into_iter().zip(code).all(|(wanted, code)| self.expr(wanted, code))
    }

    /// Runs `attempt`, and forgets what it captured if it fails.
    fn tentatively(&mut self, attempt: impl FnOnce(&mut Self) -> bool) -> bool {
        let before = self.found.clone();
        let succeeds = attempt(self);
        if !succeeds {
            self.found = before;
        }
        succeeds
    }

    fn value(&mut self, wanted: Prefix<'e>, written: Prefix<'e>) -> bool {
        let wanted = bare(wanted, self.pattern.is_none());
        let code = bare(written, !matches!(wanted.kind(), Some(ExprKind::Wrapped(_))));
        let Some(kind) = wanted.kind() else { return self.traversal(wanted, code) };
        if let ExprKind::Name(name) = kind
            && self.scope.iter().all(|(variable, _)| variable != name)
            && let Some(hole) = self.pattern.and_then(|pattern| pattern.hole(wanted.base))
        {
            return self.is_whole(code) && self.fill(hole, Capture::Value(written));
        }
        let Some(other) = code.kind() else { return false };
        let (wanted, code) = (wanted.base, code.base);
        match (kind, other) {
            (ExprKind::Name(one), ExprKind::Name(other)) => {
                let binder = self.scope.iter().rposition(|(variable, _)| variable == one);
                binder == self.scope.iter().rposition(|(_, variable)| variable == other)
                    && (binder.is_some() || one == other)
            }
            (ExprKind::Template(parts), ExprKind::Template(others)) => {
                parts.iter().zip(others).all(|(one, other)| discriminant(&one.kind) == discriminant(&other.kind))
                    && self.each(wanted.children(), code.children())
            }
            (
                ExprKind::Call { name, expand_last, .. },
                ExprKind::Call { name: other, expand_last: is_expanded, .. },
            ) => {
                name == other
                    && (*is_expanded || !expand_last)
                    && self.elements(&Item::all_in(wanted), &Item::all_in(code), *is_expanded && !expand_last)
            }
            (ExprKind::Tuple(_), ExprKind::Tuple(_)) => {
                self.elements(&Item::all_in(wanted), &Item::all_in(code), false)
            }
            (ExprKind::Object(_), ExprKind::Object(_)) => {
                self.fields(&Item::all_in(wanted), &Item::all_in(code), &[], None)
            }
            (ExprKind::For(one), ExprKind::For(other)) => self.comprehension(one, other),
            _ => {
                let files = [self.pattern.map_or(self.file, |pattern| &pattern.file), self.file];
                is_same_node(files, [wanted, code]) && self.each(wanted.children(), code.children())
            }
        }
    }

    /// Whether `code` is a value, and not only the start of an address as `var` and `data.aws_ami` are.
    fn is_whole(&self, code: Prefix) -> bool {
        let ExprKind::Name(root) = &code.base.kind else { return true };
        root == "self"
            || self.scope.iter().any(|(_, variable)| variable == root)
            || (self.is_variable)(root)
            || address_of(root, code.steps.iter().map(Access::name)).is_some()
    }

    /// Compares from the last step, since a hole at the start takes as many as are left.
    fn traversal(&mut self, wanted: Prefix<'e>, code: Prefix<'e>) -> bool {
        let (Some(one), Some(other)) = (wanted.steps.last(), code.steps.last()) else { return false };
        let (wanted, code) = (wanted.first(wanted.steps.len() - 1), code.first(code.steps.len() - 1));
        let splats = [wanted.splats_over(one), code.splats_over(other)];
        let starts_with_hole = self.pattern.is_some_and(|pattern| pattern.hole(wanted.base).is_some());
        self.found.cuts_splat |= splats[0] != splats[1];
        (splats[0] == splats[1] || splats[0] < splats[1] && starts_with_hole)
            && self.step(one, other)
            && self.value(wanted, code)
    }

    fn step(&mut self, wanted: &'e Access, code: &'e Access) -> bool {
        if let Some(hole) = self.pattern.and_then(|pattern| Some(pattern.text(pattern.name_hole(wanted)?))) {
            return code.name().is_some_and(|name| is_identifier(name) && self.fill(hole, Capture::Name(name)));
        }
        match (&wanted.kind, &code.kind) {
            (AccessKind::Index(one), AccessKind::Index(other)) => self.expr(one, other),
            (AccessKind::Splat | AccessKind::LegacySplat, AccessKind::Splat | AccessKind::LegacySplat) => true,
            (AccessKind::LegacyIndex(one), AccessKind::LegacyIndex(other)) => one == other,
            (AccessKind::LegacyIndex(index), AccessKind::Index(key))
            | (AccessKind::Index(key), AccessKind::LegacyIndex(index)) => {
                matches!(key.kind, ExprKind::Number(number) if number == *index as f64)
            }
            _ => wanted.name().is_some_and(|name| code.name() == Some(name)),
        }
    }

    /// With `is_expanded`, the last of `code` is any number of arguments, which only a `$$$` hole can take.
    fn elements(&mut self, wanted: &[Item<'e>], code: &[Item<'e>], is_expanded: bool) -> bool {
        let Some((first, wanted)) = wanted.split_first() else { return code.is_empty() };
        let Some(hole) = self.pattern.and_then(|pattern| pattern.rest(*first)) else {
            return code.len() > usize::from(is_expanded)
                && self.expr(first.value, code[0].value)
                && self.elements(wanted, &code[1..], is_expanded);
        };
        (if wanted.is_empty() { code.len() } else { 0 }..=code.len()).any(|length| {
            let (taken, left) = code.split_at(length);
            let runs = Vec::from_iter((length > 0).then(|| taken.to_vec()));
            let capture = Capture::Items { runs, is_expanded: is_expanded && length > 0 && left.is_empty() };
            self.tentatively(|matcher| matcher.fill(hole, capture) && matcher.elements(wanted, left, is_expanded))
        })
    }

    /// Fields match in any order. `taken` are the places in `code` of those that have, and `rest` gets the others.
    fn fields(&mut self, wanted: &[Item<'e>], code: &[Item<'e>], taken: &[usize], rest: Option<&'e str>) -> bool {
        let free: Vec<_> = (0..code.len()).filter(|index| !taken.contains(index)).collect();
        let Some((first, wanted)) = wanted.split_first() else {
            let runs = free.chunk_by(|one, next| one + 1 == *next).map(|run| code[run[0]..][..run.len()].to_vec());
            let capture = Capture::Items { runs: runs.collect(), is_expanded: false };
            return rest.map_or(free.is_empty(), |hole| self.fill(hole, capture));
        };
        if let Some(hole) = self.pattern.and_then(|pattern| pattern.rest(*first)) {
            return rest.is_none() && self.fields(wanted, code, taken, Some(hole));
        }
        free.into_iter().any(|index| {
            self.tentatively(|matcher| {
                first.key.zip(code[index].key).is_some_and(|(one, other)| matcher.key(one, other))
                    && matcher.expr(first.value, code[index].value)
                    && matcher.fields(wanted, code, &[taken, &[index]].concat(), rest)
            })
        })
    }

    fn key(&mut self, wanted: &'e Expr, code: &'e Expr) -> bool {
        let bare_name = code.as_str().filter(|name| name.as_bytes() == self.file.slice(code.span));
        let capture = bare_name.map_or(Capture::Value(Prefix::of(code)), Capture::Name);
        match self.pattern.and_then(|pattern| pattern.hole(wanted)) {
            Some(hole) => self.fill(hole, capture),
            // A bare key is text, and would be a reference anywhere else.
            None if bare_name.is_some() => wanted.unwrapped().as_str() == bare_name,
            None => self.expr(wanted, code),
        }
    }

    /// The variables may have other names.
    fn comprehension(&mut self, wanted: &'e For, code: &'e For) -> bool {
        let shape = |each: &For| [each.key_name.is_some(), each.key.is_some(), each.grouped, each.condition.is_some()];
        if shape(wanted) != shape(code) || !self.expr(&wanted.collection, &code.collection) {
            return false;
        }
        let names = |each: &'e For| each.key_name.iter().chain([&each.value_name]).map(String::as_str);
        let inside = |each: &'e For| each.key.iter().chain([&each.value]).chain(&each.condition).collect();
        let outer = self.scope.len();
        self.scope.extend(names(wanted).zip(names(code)));
        self.found.variables.extend(&self.scope[outer..]);
        let matches = self.each(inside(wanted), inside(code));
        self.scope.truncate(outer);
        matches
    }

    fn fill(&mut self, hole: &'e str, capture: Capture<'e>) -> bool {
        let filling = Filling { hole, capture, variables: self.scope.clone() };
        let agrees = is_anonymous(hole) || self.found.filling(hole).is_none_or(|first| self.are_equal(first, &filling));
        self.found.fillings.push(filling);
        agrees
    }

    fn are_equal(&self, one: &Filling<'e>, other: &Filling<'e>) -> bool {
        if one.capture.as_str().is_some() || other.capture.as_str().is_some() {
            return one.capture.as_str() == other.capture.as_str();
        }
        let (values, others) = (one.capture.values(), other.capture.values());
        let binder = |filling: &Filling<'e>, root| filling.variables.iter().rfind(|(_, name)| *name == root).copied();
        let mut plain = Matcher { pattern: None, scope: Vec::new(), found: Match::default(), ..*self };
        values.len() == others.len()
            && values.iter().flat_map(|value| value.roots()).all(|root| binder(one, root) == binder(other, root))
            && values.into_iter().zip(others).all(|(one, other)| plain.value(one, other))
    }
}
