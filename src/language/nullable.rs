//! Whether code may be null. An argument accepts null, but `!null`, `[null]` and a block made for it do not.

use super::subject::Pass;
use crate::references::{Home, Source, Trail};
use crate::rewrite::code::Code;
use crate::syntax::{Access, AccessKind, BinaryOperator, Expr, ExprKind};
use crate::text::SourceFile;

pub const LIST_FUNCTIONS: [&str; 8] = ["compact", "concat", "distinct", "flatten", "keys", "sort", "split", "values"];

impl Pass<'_> {
    /// Whether `code` is sure to be no set, as it builds a list or is a variable of such a type.
    pub fn is_list(&self, code: &Code) -> bool {
        let Some(expr) = code.expr().map(Expr::unwrapped) else { return false };
        match (&expr.kind, expr.as_reference()) {
            (ExprKind::Null | ExprKind::Tuple(_) | ExprKind::For(_), _) => true,
            (ExprKind::Call { name, .. }, _) => name == "tolist" || LIST_FUNCTIONS.contains(&name.as_str()),
            (_, Some(("var", [name]))) => {
                self.home().declared(name.name().unwrap_or_default(), "type").starts_with("list")
            }
            _ => false,
        }
    }

    pub fn may_be_null(&self, code: &Code) -> bool {
        may_be_null(&self.home(), code)
    }

    /// Whether `code` builds its value, or is a variable that takes no null.
    pub fn is_never_null(&self, code: &Code) -> bool {
        let Some(expr) = code.expr().map(Expr::unwrapped) else { return false };
        match (&expr.kind, expr.as_reference()) {
            (ExprKind::Object(_) | ExprKind::Tuple(_) | ExprKind::For(_), _) => true,
            (ExprKind::Call { name, .. }, _) => {
                matches!(name.as_str(), "merge" | "zipmap" | "map") || LIST_FUNCTIONS.contains(&name.as_str())
            }
            (_, Some(("var", [name]))) => self.home().declared(name.name().unwrap_or_default(), "nullable") == "false",
            _ => false,
        }
    }
}

/// It says so only where the repository gives a sign of it, since a guard around every variable would be noise.
pub fn may_be_null(home: &Home, code: &Code) -> bool {
    let scope = Scope { home, file: code.file(), variables: Vec::new() };
    code.expr().is_some_and(|expr| Search::default().expression(&scope, expr, &[]))
}

/// A step into a value: a name, or `None` for any element.
type Key<'a> = Option<&'a str>;

#[derive(Default)]
struct Search {
    trail: Trail<Vec<Option<String>>>,
}

#[derive(Clone)]
struct Scope<'a> {
    home: &'a Home<'a>,
    file: &'a SourceFile,
    /// The `for` variables that hold elements, outermost first, each with its collection.
    variables: Vec<(&'a str, &'a Expr)>,
}

impl Search {
    fn sources<'m>(&self, sources: impl IntoIterator<Item = Source<'m>>, keys: &[Key]) -> bool {
        sources.into_iter().any(|source| {
            let scope = Scope { home: &source.home, file: &source.attribute.file, variables: Vec::new() };
            source.expr().is_some_and(|expr| self.follow(&scope, expr, keys))
        })
    }

    /// Past the limits, anything may be null.
    fn follow(&self, scope: &Scope, expr: &Expr, keys: &[Key]) -> bool {
        let question = keys.iter().map(|key| key.map(str::to_owned)).collect();
        self.trail.follow(expr, question, || self.expression(scope, expr, keys)).unwrap_or(true)
    }

    /// Whether what is at `keys` in `expr` may be null.
    fn expression(&self, scope: &Scope, expr: &Expr, keys: &[Key]) -> bool {
        let expr = expr.unwrapped();
        match (&expr.kind, keys) {
            (ExprKind::Null, []) => true,
            (ExprKind::Conditional(parts), _) => {
                let tested = tested_arm(scope.file, parts).filter(|_| keys.is_empty());
                [1, 2].into_iter().any(|arm| Some(arm) != tested && self.expression(scope, &parts[arm], keys))
            }
            (ExprKind::Tuple(elements), [None, rest @ ..]) => self.any(scope, elements, rest),
            (ExprKind::Object(members), [key, rest @ ..]) => members.iter().any(|(name, member)| {
                name.as_str().zip(*key).is_none_or(|(name, key)| name == key) && self.expression(scope, member, rest)
            }),
            (ExprKind::For(each), [_, rest @ ..]) => {
                let mut inner = scope.clone();
                inner.variables.push((&each.value_name, &each.collection));
                let Some(rest) = rest.get(usize::from(each.grouped)..) else { return false };
                let kept = each.condition.as_ref().and_then(null_test).filter(|(_, is_null)| !is_null);
                let is_filtered = kept.is_some_and(|(tested, _)| is_same(scope.file, tested, &each.value));
                !(is_filtered && rest.is_empty()) && self.expression(&inner, &each.value, rest)
            }
            (ExprKind::Call { name, args, expand_last: true }, [_, ..]) if name == "merge" || name == "concat" => {
                args.split_last().is_some_and(|(last, others)| {
                    self.any(scope, others, keys) || self.expression(scope, last, &[&[None], keys].concat())
                })
            }
            (ExprKind::Call { name, args, .. }, _) => self.call(scope, name, args, keys),
            (ExprKind::Name(root), _) => self.reference(scope, expr, root, keys),
            (ExprKind::Traversal(base, steps), _) => through(steps, keys).is_some_and(|keys| match &base.kind {
                ExprKind::Name(root) => self.reference(scope, expr, root, &keys),
                _ => self.expression(scope, base, &keys),
            }),
            _ => false,
        }
    }

    fn any(&self, scope: &Scope, parts: &[Expr], keys: &[Key]) -> bool {
        parts.iter().any(|part| self.expression(scope, part, keys))
    }

    fn call(&self, scope: &Scope, name: &str, args: &[Expr], keys: &[Key]) -> bool {
        match (name, args, keys) {
            ("one", _, []) => true,
            ("one" | "element", [list, ..], _) => self.expression(scope, list, &[&[None], keys].concat()),
            // The default is only for a key that is absent.
            ("lookup", [map, key, default @ ..], _) => {
                self.any(scope, default, keys) || self.expression(scope, map, &[&[key.as_str()], keys].concat())
            }
            ("values", [all], [_, rest @ ..]) | ("zipmap", [_, all], [_, rest @ ..]) => {
                self.expression(scope, all, &[&[None], rest].concat())
            }
            ("flatten", [lists], [_, ..]) => {
                (0..3).any(|depth| self.expression(scope, lists, &[&[None; 2][..depth], keys].concat()))
            }
            ("coalesce" | "coalescelist" | "concat" | "merge" | "distinct" | "reverse" | "slice", _, [_, ..])
            | ("try" | "sensitive" | "nonsensitive", ..) => self.any(scope, args, keys),
            _ => name.starts_with("to") && self.any(scope, args, keys),
        }
    }

    /// `keys` go on from `root`, which starts the reference `whole`.
    fn reference(&self, scope: &Scope, whole: &Expr, root: &str, keys: &[Key]) -> bool {
        if let Some(depth) = scope.variables.iter().rposition(|(name, _)| *name == root) {
            let outer = Scope { variables: scope.variables[..depth].to_vec(), ..*scope };
            return self.follow(&outer, scope.variables[depth].1, &[&[None], keys].concat());
        }
        let [Some(name), rest @ ..] = keys else { return false };
        // Only the code that was asked about is a copy.
        let (home, is_copy) = (scope.home, scope.file.path.as_os_str().is_empty());
        let has_optional_fields = || home.module.files_mentioning("optional(").next().is_some();
        match (root, *name) {
            ("var", _) if home.variable(name).is_some() => {
                let holds = |key, word| home.declared(name, key).contains(word);
                match rest {
                    [] if holds("nullable", "false") => false,
                    // A default with a null in it shows that callers out of sight may leave a part unset.
                    [_, ..] if holds("type", "optional(") || is_copy && holds("default", "null") => true,
                    _ => self.sources(home.inputs(name), rest),
                }
            }
            ("local", _) => self.sources(home.local(name), rest),
            ("module", _) => home.callee(name).is_some_and(|callee| {
                let Some([output, rest @ ..]) = rest.get(usize::from(callee.is_repeated)..) else { return false };
                self.sources(callee.outputs(*output), rest)
            }),
            // Code that a step has rewritten may not be in the module yet, and then its `for_each` is not found.
            (_, "value") if is_copy && !rest.is_empty() && has_optional_fields() => true,
            (_, "value") => self.sources(home.collections(scope.file, whole), &[&[None], rest].concat()),
            _ => false,
        }
    }
}

/// The keys into what `steps` start from that lead to `keys` in their result. `None` for the list that a splat makes.
fn through<'a>(steps: &'a [Access], keys: &[Key<'a>]) -> Option<Vec<Key<'a>>> {
    let is_splat = |step: &Access| matches!(step.kind, AccessKind::Splat | AccessKind::LegacySplat);
    let lists = steps.iter().filter(|step| is_splat(step)).count();
    Some(steps.iter().map(Access::name).chain(keys.get(lists..)?.iter().copied()).collect())
}

/// What `condition` compares with null, and whether it holds for null.
fn null_test(condition: &Expr) -> Option<(&Expr, bool)> {
    match &condition.unwrapped().kind {
        ExprKind::Binary(operator @ (BinaryOperator::Eq | BinaryOperator::NotEq), sides) => {
            matches!(sides[1].kind, ExprKind::Null).then(|| (&sides[0], *operator == BinaryOperator::Eq))
        }
        _ => None,
    }
}

/// The position of the arm that a conditional takes only where that arm is not null.
fn tested_arm(file: &SourceFile, parts: &[Expr; 3]) -> Option<usize> {
    let (tested, is_null) = null_test(&parts[0])?;
    Some(if is_null { 2 } else { 1 }).filter(|&arm| is_same(file, tested, &parts[arm]))
}

/// Whether both are the same code, however it is indented.
fn is_same(file: &SourceFile, one: &Expr, other: &Expr) -> bool {
    let [one, other] = [one, other].map(|expr| file.text(expr.unwrapped().span));
    one.lines().map(str::trim).eq(other.lines().map(str::trim))
}
