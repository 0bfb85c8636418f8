//! Whether a call's argument reads the same in the caller as in the module, where the variable's type has converted it.

use crate::eval::{Kind as Collection, Type};
use crate::model::{Kind, Module};
use crate::references::address_of;
use crate::syntax::{Access, Expr, ExprKind};

/// Locals are followed this far, which also ends a circle of them.
const DEEPEST: usize = 8;

/// Whether what `steps` read from `value`, which is code in `caller`, is left as it is by a conversion to `wanted`.
///
/// A conversion drops the attributes that an object type lacks, numbers a set's elements, and changes scalars. A scalar
/// is taken to be of its type unless the code shows another.
pub fn keeps(caller: &Module, wanted: &Type, value: &Expr, steps: &[Access]) -> bool {
    Conversion { caller, depth: 0 }.keeps(wanted, Some(value), steps)
}

#[derive(Clone, Copy)]
struct Conversion<'a> {
    caller: &'a Module,
    depth: usize,
}

impl Conversion<'_> {
    /// `value` is `None` for a part of something that is not written out.
    fn keeps(self, wanted: &Type, value: Option<&Expr>, steps: &[Access]) -> bool {
        let value = value.map(Expr::unwrapped);
        if let Some(known) = value.and_then(|value| self.by_declaration(wanted, value, steps)) {
            return known;
        }
        let (name, rest) = (steps.first().and_then(Access::name), steps.get(1..).unwrap_or_default());
        let all = |wanted, parts: &[Expr], steps| parts.iter().all(|part| self.keeps(wanted, Some(part), steps));
        match (wanted, value.map(|value| &value.kind)) {
            (Type::Any, _) | (_, Some(ExprKind::Null)) => true,
            (_, Some(ExprKind::Conditional(parts))) => all(wanted, &parts[1..], steps),
            (
                Type::String,
                Some(ExprKind::Number(_) | ExprKind::Bool(_) | ExprKind::Unary(..) | ExprKind::Binary(..)),
            )
            | (Type::Number | Type::Bool, Some(ExprKind::String(_) | ExprKind::Template(_))) => false,
            (Type::String | Type::Number | Type::Bool, _) => true,
            (Type::Object(fields), written) => {
                let keeps_field = |name: &str, member, steps| {
                    fields.iter().any(|field| field.name == name && self.keeps(&field.wanted, member, steps))
                };
                match (name, written) {
                    (Some(name), _) => keeps_field(name, value.and_then(|value| value.field(name)), rest),
                    (None, Some(ExprKind::Object(members))) => members
                        .iter()
                        .all(|(key, member)| key.as_str().is_some_and(|key| keeps_field(key, Some(member), &[]))),
                    (None, _) => false,
                }
            }
            (Type::Collection(_, element), Some(ExprKind::Tuple(elements))) => {
                all(element, elements, rest) && !is_mixed(element, elements.iter())
            }
            (Type::Collection(_, element), Some(ExprKind::Object(members))) => {
                let members = members.iter().map(|(_, member)| member);
                members.clone().all(|member| self.keeps(element, Some(member), rest)) && !is_mixed(element, members)
            }
            (Type::Collection(_, element), Some(ExprKind::For(each))) if !each.grouped => {
                self.keeps(element, Some(&each.value), rest)
            }
            (Type::Collection(..), Some(ExprKind::Call { name, args, expand_last: false }))
                if ["merge", "concat"].contains(&name.as_str()) =>
            {
                all(wanted, args, steps)
            }
            (Type::Collection(Collection::Map, element), _) => self.keeps(element, None, rest),
            _ => false,
        }
    }

    /// For a local, or a variable of the caller whose own type settles it.
    fn by_declaration(self, wanted: &Type, value: &Expr, steps: &[Access]) -> Option<bool> {
        let (root, written) = value.as_reference()?;
        let (address, _) = address_of(root, written.iter().map(Access::name)).filter(|_| written.len() == 1)?;
        match address.kind() {
            Kind::Local => {
                let local = self.caller.declarations(&address).first()?.local?.expr().ok()?;
                Some(self.depth < DEEPEST && Self { depth: self.depth + 1, ..self }.keeps(wanted, Some(local), steps))
            }
            Kind::Variable => {
                let variable = self.caller.definition(&address)?;
                let own = Type::of(variable.attribute("type")?.expr().ok()?);
                let is_scalar = matches!(own, Type::String | Type::Number | Type::Bool);
                (own == *wanted || is_scalar).then(|| own == *wanted || *wanted == Type::Any)
            }
            _ => (&*address == "count.index").then_some(matches!(wanted, Type::Number | Type::Any)),
        }
    }
}

/// Whether elements of any type have to be made one, as a number beside a string becomes a string.
fn is_mixed<'e>(wanted: &Type, elements: impl Iterator<Item = &'e Expr> + Clone) -> bool {
    let is_not_text = |element: &Expr| matches!(element.kind, ExprKind::Number(_) | ExprKind::Bool(_));
    *wanted == Type::Any && elements.clone().any(is_not_text) && !elements.clone().all(is_not_text)
}
