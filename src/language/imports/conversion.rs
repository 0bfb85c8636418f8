//! Whether a call's argument reads the same in the caller as in the module, where the variable's type has converted it.

use super::given::Given;
use crate::eval::{Kind as Collection, Type};
use crate::syntax::Access;

/// Whether what `steps` read from a value is sure to be left as it is by a conversion to `wanted`.
///
/// A conversion drops the attributes that an object type lacks, numbers a set's elements, and changes scalars.
pub fn keeps(wanted: &Type, given: &Given, steps: &[Access]) -> bool {
    let (name, rest) = (steps.first().and_then(Access::name), steps.get(1..).unwrap_or_default());
    match (wanted, given) {
        (Type::Any, _) | (_, Given::Null) => true,
        (_, Given::Either(all)) => all.iter().all(|one| keeps(wanted, one, steps)),
        (_, Given::Scalar(own)) => own == wanted,
        (Type::Object(fields), _) => {
            let keeps_field = |name: &str, member: &Given, steps| {
                fields.iter().any(|field| field.name == name && keeps(&field.wanted, member, steps))
            };
            match (name, given) {
                (Some(name), _) => keeps_field(name, &given.member(Some(name)), rest),
                (None, Given::Object(members)) => members.iter().all(|(name, member)| keeps_field(name, member, &[])),
                (None, _) => false,
            }
        }
        (Type::Collection(Collection::Map, element), Given::Object(_)) => keeps_elements(element, given, rest),
        (Type::Collection(kind, element), Given::Collection(own, _)) => {
            kind == own && keeps_elements(element, given, rest)
        }
        _ => false,
    }
}

/// The same for the elements of `collection`. Where `wanted` leaves their type open they are given one, so a number
/// beside a string becomes a string.
pub fn keeps_elements(wanted: &Type, collection: &Given, steps: &[Access]) -> bool {
    let element = collection.member(None);
    keeps(wanted, &element, steps) && (!is_open(wanted) || element.is_one_type())
}

fn is_open(wanted: &Type) -> bool {
    match wanted {
        Type::Any => true,
        Type::String | Type::Number | Type::Bool => false,
        Type::Collection(_, element) => is_open(element),
        Type::Tuple(elements) => elements.iter().any(is_open),
        Type::Object(fields) => fields.iter().any(|field| is_open(&field.wanted)),
    }
}
