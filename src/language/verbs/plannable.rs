//! Whether Terraform knows a value when it plans, even before anything exists, as `count` and `for_each` demand.

use crate::model::Module;
use crate::references::{Home, Source, Trail, with_locals};
use crate::syntax::{BinaryOperator, Expr, ExprKind};

/// Functions that have no result until Terraform applies.
const IMPURE: [&str; 3] = ["timestamp", "uuid", "bcrypt"];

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
        let mut is_impure = false;
        expr.walk(&mut |part| {
            is_impure |= matches!(&part.kind, ExprKind::Call { name, .. } if IMPURE.contains(&name.as_str()));
        });
        match &expr.kind {
            _ if is_impure => false,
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
