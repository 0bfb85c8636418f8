//! Whether Terraform knows a value when it plans, even before anything exists, as `count` and `for_each` demand.

use crate::language::subject::{Pass, Subject};
use crate::model::{Context, Module, Reach, Resource};
use crate::references::with_locals;
use crate::syntax::{Attribute, BinaryOperator, Expr, ExprKind};

/// Locals and callers are followed this far.
const DEEPEST: usize = 8;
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
#[derive(Clone, Copy)]
pub enum Need<'a> {
    /// Only whether it is null, and how long it is.
    Shape,
    /// These attributes of each element. A caller that is out of sight is taken to know them, since they are names.
    Fields(&'a [&'a str]),
    Everything,
}

/// The place where an expression is written.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    pub context: Context<'a>,
    pub module: &'a Module,
    pub holder: &'a Resource<'a>,
}

impl<'a> Origin<'a> {
    pub fn of(subject: &Subject<'a, '_>) -> Self {
        Self { context: subject.pass.context, module: subject.pass.module, holder: subject.resource }
    }

    pub fn knows(self, expr: &Expr, need: Need) -> bool {
        self.knows_within(expr, need, DEEPEST)
    }

    fn knows_within(self, expr: &Expr, need: Need, depth: usize) -> bool {
        let (expr, Some(depth)) = (expr.unwrapped(), depth.checked_sub(1)) else { return false };
        let whole = |part| self.knows_within(part, Need::Everything, depth + 1);
        let alike = |part| self.knows_within(part, need, depth + 1);
        let fields = match need {
            Need::Shape => &[],
            Need::Fields(fields) => fields,
            Need::Everything => return self.knows_all_of(expr, depth),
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
            (_, Some(("var" | "local", [_]))) => self.follow(expr, need, depth),
            _ => whole(expr),
        }
    }

    fn knows_all_of(self, expr: &Expr, depth: usize) -> bool {
        let parts = |need| expr.children().into_iter().all(|part| self.knows_within(part, need, depth + 1));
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
            _ => expr.free_references().into_iter().all(|reference| self.follow(reference, Need::Everything, depth)),
        }
    }

    /// Whether the variable's type makes a set, whose keys and length depend on all that is in it.
    fn is_a_set(self, variable: &str) -> bool {
        let declared = self.module.definition(&format!("var.{variable}"));
        declared.is_some_and(|it| it.attribute("type").is_some_and(|type_| type_.value_text().starts_with("set")))
    }

    fn follow(self, reference: &Expr, need: Need, depth: usize) -> bool {
        let Some((root, steps)) = reference.as_reference() else { return false };
        let name = steps.first().and_then(|step| step.name()).unwrap_or_default();
        let need = match need {
            Need::Shape | Need::Fields([]) if root == "var" && self.is_a_set(name) => Need::Everything,
            need => need,
        };
        let knows = |origin: Origin, value: Option<&Attribute>| {
            value.is_none_or(|value| value.expr().is_ok_and(|expr| origin.knows_within(expr, need, depth)))
        };
        match (root, name) {
            ("path" | "terraform" | "count", _) | ("each", "key") => true,
            ("each", _) => knows(self, self.holder.attribute("for_each")),
            ("local", _) => self.module.declarations(&format!("local.{name}")).iter().all(|it| knows(self, it.local)),
            ("var", _) => match &self.context.snapshot.calls_to(&self.module.dir, Reach::Repository)[..] {
                [] => matches!(need, Need::Fields(_)) || Pass::new(self.module, self.context, &[], None).is_root(),
                calls => calls.iter().all(|call| {
                    knows(
                        Origin { context: self.context, module: call.caller, holder: &call.block },
                        call.block.attribute(name),
                    )
                }),
            },
            _ => false,
        }
    }
}
