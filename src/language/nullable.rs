//! Whether code may be null. An argument accepts null, but `!null`, `[null]` and a block made for it do not.

use std::collections::HashSet;

use bstr::ByteSlice;

use super::subject::Pass;
use crate::model::{Context, Module, Reach};
use crate::rewrite::code::Code;
use crate::syntax::{Access, AccessKind, Attribute, BinaryOperator, Block, Expr, ExprKind, is_configuration};
use crate::text::SourceFile;

/// Values that are followed for one question. Past that, anything may be null.
const MOST_VALUES: usize = 200;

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

    /// It says so only where the repository gives a sign of it, since a guard around every variable would be noise.
    pub fn may_be_null(&self, code: &Code) -> bool {
        let scope = Scope { module: self.module, file: code.file(), variables: Vec::new() };
        let mut search = Search { context: self.context, seen: HashSet::new() };
        code.expr().is_some_and(|expr| search.expression(&scope, expr, &[]))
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
        let own = context.variable_files(&module.dir).into_iter();
        let settings =
            own.chain(&context.inputs.var_files).filter_map(|file| Some((*module, file.body().attribute(name)?)));
        let calls = context.snapshot.calls_to(&module.dir, Reach::Scanned).into_iter();
        settings.chain(calls.filter_map(|call| Some((call.caller, call.block.attribute(name)?)))).collect()
    }
}

/// A step into a value: a name, or `None` for any element.
type Key<'a> = Option<&'a str>;

struct Search<'m> {
    context: Context<'m>,
    seen: HashSet<(*const Attribute, Vec<Option<String>>)>,
}

#[derive(Clone)]
struct Scope<'a, 'm> {
    module: &'m Module,
    file: &'a SourceFile,
    /// The `for` variables that hold elements, outermost first, each with its collection.
    variables: Vec<(&'a str, &'a Expr)>,
}

impl<'m> Search<'m> {
    fn attribute(&mut self, module: &'m Module, attribute: &Attribute, keys: &[Key]) -> bool {
        // A variable file leads nowhere else, and a module may have hundreds.
        let is_new = !is_configuration(&attribute.file.path)
            || self.seen.insert((attribute, keys.iter().map(|key| key.map(str::to_owned)).collect()));
        let scope = Scope { module, file: &attribute.file, variables: Vec::new() };
        self.seen.len() > MOST_VALUES
            || is_new && attribute.expr().is_ok_and(|expr| self.expression(&scope, expr, keys))
    }

    /// Whether what is at `keys` in `expr` may be null.
    fn expression(&mut self, scope: &Scope<'_, 'm>, expr: &Expr, keys: &[Key]) -> bool {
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

    fn any(&mut self, scope: &Scope<'_, 'm>, parts: &[Expr], keys: &[Key]) -> bool {
        parts.iter().any(|part| self.expression(scope, part, keys))
    }

    fn call(&mut self, scope: &Scope<'_, 'm>, name: &str, args: &[Expr], keys: &[Key]) -> bool {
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
    fn reference(&mut self, scope: &Scope<'_, 'm>, whole: &Expr, root: &str, keys: &[Key]) -> bool {
        let module = scope.module;
        if let Some(depth) = scope.variables.iter().rposition(|(name, _)| *name == root) {
            let outer = Scope { variables: scope.variables[..depth].to_vec(), ..*scope };
            return self.expression(&outer, scope.variables[depth].1, &[&[None], keys].concat());
        }
        let [Some(name), rest @ ..] = keys else { return false };
        let is_copy = scope.file.path.as_os_str().is_empty();
        let has_optional_fields = || module.files_mentioning("optional(").next().is_some();
        match (root, *name) {
            ("var", _) => self.variable(module, name, rest),
            ("local", _) => {
                let declarations = module.declarations(&format!("local.{name}"));
                declarations.iter().filter_map(|it| it.local).any(|local| self.attribute(module, local, rest))
            }
            ("module", _) => self.output(module, name, rest),
            // Code that a step has rewritten may not be in the module yet, and then its `for_each` is not found.
            (_, "value") if is_copy && !rest.is_empty() && has_optional_fields() => true,
            (_, "value") => {
                let text = scope.file.slice(whole.span);
                // The code that was asked about is a copy, which is found again by its text.
                let holds = |block: &Block| match is_copy {
                    true => has_reference(block.file.slice(block.braces), text),
                    false => std::ptr::eq(&*block.file, scope.file) && block.braces.contains(whole.span),
                };
                let files = module.files.iter().filter(|file| match is_copy {
                    true => file.source.bytes.contains_str(text),
                    false => std::ptr::eq(&*file.source, scope.file),
                });
                let blocks = files.flat_map(|file| file.body().blocks());
                let mut collections = blocks.flat_map(|block| collections_around(block, root, &holds));
                collections.any(|collection| self.attribute(module, collection, &[&[None], rest].concat()))
            }
            _ => false,
        }
    }

    fn variable(&mut self, module: &'m Module, name: &str, keys: &[Key]) -> bool {
        let Some(variable) = module.definition(&format!("var.{name}")) else { return false };
        let holds = |key, word| variable.attribute(key).is_some_and(|it| it.value_text().contains(word));
        match keys {
            [] if holds("nullable", "false") => false,
            // A default with a null in it shows that callers out of sight may leave a part unset.
            [_, ..] if holds("type", "optional(") || self.seen.is_empty() && holds("default", "null") => true,
            _ => {
                let default = variable.attribute("default").map(|default| (module, default));
                let given = Pass::new(module, self.context, &[], None).given(name);
                default.into_iter().chain(given).any(|(giver, value)| self.attribute(giver, value, keys))
            }
        }
    }

    fn output(&mut self, module: &'m Module, call: &str, keys: &[Key]) -> bool {
        let snapshot = self.context.snapshot;
        let Some(call) = snapshot.certain_call(&module.dir, &format!("module.{call}")) else { return false };
        let past_key = keys.get(usize::from(call.block.repetition().is_some())..);
        let (Ok(callee), Some([name, rest @ ..])) = (snapshot.module(&call.callee), past_key) else { return false };
        let outputs = callee.definitions("output");
        let read = outputs.iter().filter(|output| name.is_none_or(|name| name == output.name()));
        read.filter_map(|output| output.attribute("value")).any(|value| self.attribute(callee, value, rest))
    }
}

/// The keys into what `steps` start from that lead to `keys` in their result. `None` for the list that a splat makes.
fn through<'a>(steps: &'a [Access], keys: &[Key<'a>]) -> Option<Vec<Key<'a>>> {
    let is_splat = |step: &Access| matches!(step.kind, AccessKind::Splat | AccessKind::LegacySplat);
    let lists = steps.iter().filter(|step| is_splat(step)).count();
    Some(steps.iter().map(Access::name).chain(keys.get(lists..)?.iter().copied()).collect())
}

/// The `for_each` of each block, from `block` inwards, that names its element `iterator` and `holds` a reference.
fn collections_around<'m>(block: &'m Block, iterator: &str, holds: &dyn Fn(&Block) -> bool) -> Vec<&'m Attribute> {
    if !holds(block) {
        return Vec::new();
    }
    let is_named = if block.is_dynamic() { block.iterator() == iterator } else { iterator == "each" };
    let inner = block.body.blocks().flat_map(|inner| collections_around(inner, iterator, holds));
    inner.chain(block.body.attribute("for_each").filter(|_| is_named)).collect()
}

/// Whether `code` has `reference`, other than as the start of a longer one.
fn has_reference(code: &[u8], reference: &[u8]) -> bool {
    let goes_on = |next: &u8| next.is_ascii_alphanumeric() || b"_.[".contains(next);
    code.find_iter(reference).any(|at| !code.get(at + reference.len()).is_some_and(goes_on))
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
