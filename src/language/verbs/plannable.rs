//! Whether Terraform knows a value when it plans, even before anything exists, as `count` and `for_each` demand.

use crate::language::carriers::{Carrier, first_use};
use crate::language::subject::Pass;
use crate::model::{Address, Declaration, Kind, Module};
use crate::prose::excerpt;
use crate::references::{Home, Source, Trail, address_of, with_locals};
use crate::rewrite::code::Code;
use crate::syntax::{Access, Attribute, BinaryOperator, Expr, ExprKind};
use crate::text::Span;

/// Functions that have no result until Terraform applies.
const IMPURE: [&str; 3] = ["timestamp", "uuid", "bcrypt"];

fn is_impure(expr: &Expr) -> bool {
    let mut is_impure = false;
    expr.walk(&mut |part| {
        is_impure |= matches!(&part.kind, ExprKind::Call { name, .. } if IMPURE.contains(&name.as_str()));
    });
    is_impure
}

/// Whether `expr` reads only inputs, directly or through locals. Every resource type has an underscore.
pub fn reads_only_inputs(module: &Module, expr: &Expr) -> bool {
    let references = with_locals(module, expr).into_iter().flat_map(Expr::free_references);
    references
        .filter_map(Expr::as_reference)
        .all(|(root, _)| !["count", "module", "data"].contains(&root) && !root.contains('_'))
}

/// How much of a collection must be known, besides its keys.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Need<'a> {
    /// Only whether it is null, and how long it is.
    Shape,
    /// These attributes of each element. A caller that is out of sight is taken to know them, since they are names.
    Fields(&'a [&'a str]),
    Everything,
}

pub fn is_known(home: &Home, expr: &Expr, need: Need) -> bool {
    Search { home, trail: &Trail::default() }.knows(expr, need)
}

#[derive(Clone, Copy)]
struct Search<'a, 'n> {
    home: &'a Home<'a>,
    trail: &'a Trail<Need<'n>>,
}

impl<'n> Search<'_, 'n> {
    fn knows(self, expr: &Expr, need: Need<'n>) -> bool {
        let expr = expr.unwrapped();
        let whole = |part| self.knows(part, Need::Everything);
        let alike = |part| self.knows(part, need);
        let fields = match need {
            Need::Shape => &[],
            Need::Fields(fields) => fields,
            Need::Everything => return self.knows_all_of(expr),
        };
        let element = |element| fields.iter().all(|name| whole(Expr::field(element, name).unwrap_or(element)));
        match (&expr.kind, expr.as_reference()) {
            (ExprKind::Tuple(elements), _) => elements.iter().all(element),
            (ExprKind::Object(entries), _) => entries.iter().all(|(key, value)| whole(key) && element(value)),
            (ExprKind::Conditional(parts), _) => whole(&parts[0]) && parts[1..].iter().all(alike),
            (ExprKind::Call { name, args, expand_last: false }, _)
                if ["merge", "concat", "tomap", "tolist"].contains(&name.as_str()) =>
            {
                args.iter().all(alike)
            }
            (_, Some(("var" | "local", [_]))) => self.follow(expr, need),
            _ => whole(expr),
        }
    }

    fn knows_all_of(self, expr: &Expr) -> bool {
        let parts = |need| expr.children().into_iter().all(|part| self.knows(part, need));
        match &expr.kind {
            _ if is_impure(expr) => false,
            ExprKind::Call { name, expand_last: false, .. } if name == "length" || name == "keys" => parts(Need::Shape),
            ExprKind::Binary(BinaryOperator::Eq | BinaryOperator::NotEq, sides)
                if sides.iter().any(|side| matches!(side.kind, ExprKind::Null)) =>
            {
                parts(Need::Shape)
            }
            ExprKind::Binary(..) | ExprKind::Unary(..) | ExprKind::Conditional(_) | ExprKind::Call { .. } => {
                parts(Need::Everything)
            }
            _ => expr.free_references().into_iter().all(|reference| self.follow(reference, Need::Everything)),
        }
    }

    fn knows_each<'m>(self, sources: impl IntoIterator<Item = Source<'m>>, need: Need<'n>) -> bool {
        sources.into_iter().all(|source| {
            let search = Search { home: &source.home, trail: self.trail };
            let is_unknown = source.expr().and_then(|expr| self.trail.follow(expr, need, || !search.knows(expr, need)));
            is_unknown == Some(false)
        })
    }

    fn follow(self, reference: &Expr, need: Need<'n>) -> bool {
        let Some((root, steps)) = reference.as_reference() else { return false };
        let (home, name) = (self.home, steps.first().and_then(|step| step.name()).unwrap_or_default());
        let need = match need {
            // The keys and the length of a set depend on all that is in it.
            Need::Shape | Need::Fields([]) if root == "var" && home.declared(name, "type").starts_with("set") => {
                Need::Everything
            }
            need => need,
        };
        match (root, name) {
            ("path" | "terraform" | "count", _) | ("each", "key") => true,
            ("each", _) => self.knows_each(home.argument("for_each"), need),
            ("local", _) => self.knows_each(home.local(name), need),
            ("var", _) => match &home.calls()[..] {
                [] => matches!(need, Need::Fields(_)) || home.context.snapshot.is_root(home.module),
                calls => self.knows_each(calls.iter().filter_map(|call| call.argument(name)), need),
            },
            _ => false,
        }
    }
}

/// The cost of `new` in place of `old`, in `argument` of `holder`, if that makes a `count` or `for_each` read a resource.
pub fn made_unknown(pass: &Pass, holder: &Declaration, argument: &Attribute, old: Span, new: &Code) -> Option<String> {
    let is_own = is_repeater(holder, argument);
    let may_count = is_own || matches!(holder.address.kind(), Kind::Local | Kind::Module | Kind::Output);
    (may_count
        && waits_for_apply(pass.module, new)
        && !waits_for_apply(pass.module, &Code::copied(&argument.file, old)))
    .then_some(())?;
    // The values of a map need not be known.
    let mut is_in_field = false;
    argument.expr().ok()?.walk(&mut |part| match &part.kind {
        ExprKind::Object(fields) => is_in_field |= fields.iter().any(|(_, value)| value.span.contains(old)),
        ExprKind::For(each) if each.key.is_some() => is_in_field |= each.value.span.contains(old),
        _ => {}
    });
    (!is_in_field).then_some(())?;
    if is_own { Some(cost(&holder.address, new)) } else { made_unknown_by(pass, &holder.address, argument.name(), new) }
}

/// The same where `new` goes into the local, the output or the call's argument `name` at `holder`.
pub fn made_unknown_by(pass: &Pass, holder: &Address, name: &str, new: &Code) -> Option<String> {
    let path = match holder.kind() {
        Kind::Local => Vec::new(),
        Kind::Module | Kind::Output => vec![name.to_owned()],
        _ => return None,
    };
    waits_for_apply(pass.module, new).then_some(())?;
    let carriers = Carrier::all_of(pass.context.snapshot, pass.module, holder, &path);
    let (repeated, _) = first_use(pass.context.snapshot, carriers, |it| is_repeater(it.holder, it.attribute))?;
    Some(cost(&repeated, new))
}

/// The same where `new` is the first `count` or `for_each` of the block at `holder`.
pub fn made_repeated(module: &Module, holder: &Address, new: &Code) -> Option<String> {
    waits_for_apply(module, new).then(|| cost(holder, new))
}

fn cost(repeated: &Address, new: &Code) -> String {
    format!("the instances of {repeated} would depend on `{}`, which a first plan may not know", excerpt(&new.text()))
}

fn is_repeater(holder: &Declaration, argument: &Attribute) -> bool {
    holder.local.is_none()
        && matches!(argument.name(), "count" | "for_each")
        && holder.block.body.attributes().any(|it| std::ptr::eq(it, argument))
}

fn waits_for_apply(module: &Module, code: &Code) -> bool {
    let references = code.expr().into_iter().flat_map(|it| with_locals(module, it)).flat_map(Expr::free_references);
    let mut addresses = references
        .filter_map(Expr::as_reference)
        .filter_map(|(root, steps)| address_of(root, steps.iter().map(Access::name)));
    code.expr().is_some_and(is_impure)
        || addresses
            .any(|(it, _)| matches!(it.kind(), Kind::Resource | Kind::Module) && !module.declarations(&it).is_empty())
}
