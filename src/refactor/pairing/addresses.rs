//! Addresses in which a key may be unknown. Such a key has a stand-in, which only a move of the whole block carries.

use std::mem::discriminant;

use crate::model::state::{InstanceAddress, Key};
use crate::model::{Address, Move};

/// The calls that lead to a block, and the block.
pub type Blocks = Vec<Address>;

const ANY_INDEX: usize = usize::MAX;
const ANY_NAME: &str = "\0";

/// What stands for any key of a block with `count` or `for_each`.
pub fn any_key(repetition: &str) -> Key {
    if repetition == "count" { Key::Index(ANY_INDEX) } else { Key::Name(ANY_NAME.to_owned()) }
}

pub fn is_unknown(key: Option<&Key>) -> bool {
    key.is_some_and(|key| match key {
        Key::Index(index) => *index == ANY_INDEX,
        Key::Name(name) => name == ANY_NAME,
    })
}

pub fn has_unknown_key(address: &InstanceAddress) -> bool {
    address.parts().any(|(_, key)| is_unknown(key))
}

/// Whether both are from `count`, both from `for_each`, or both absent.
pub fn are_of_one_kind(one: Option<&Key>, other: Option<&Key>) -> bool {
    one.map(discriminant) == other.map(discriminant)
}

/// Whether two addresses of one block may name the same instance.
pub fn may_be_same(one: &InstanceAddress, other: &InstanceAddress) -> bool {
    let agree = |a, b| a == b || (is_unknown(a) || is_unknown(b)) && are_of_one_kind(a, b);
    one.parts().zip(other.parts()).all(|((_, a), (_, b))| agree(a, b))
}

/// The calls that `address` is inside, from the outermost.
pub fn calls_around(address: &InstanceAddress) -> impl Iterator<Item = InstanceAddress> {
    (1..=address.modules.len()).filter_map(|length| InstanceAddress::of(address.modules[..length].iter().cloned()))
}

pub fn without_unknown_keys(address: &InstanceAddress) -> InstanceAddress {
    let known = |key: &Option<Key>| key.clone().filter(|key| !is_unknown(Some(key)));
    let modules = address.modules.iter().map(|(call, key)| (call.clone(), known(key))).collect();
    InstanceAddress { modules, resource: address.resource.clone(), key: known(&address.key) }
}

pub fn shown(address: &InstanceAddress) -> String {
    format!("`{}`", without_unknown_keys(address))
}

/// What a `moved` block would say, unless that takes a key which is not known. A lone object is a count's first.
pub fn written_move(from: &InstanceAddress, to: &InstanceAddress) -> Option<Move> {
    let end = |own: &InstanceAddress, other: &InstanceAddress| match (&own.key, &other.key) {
        (Some(Key::Index(ANY_INDEX)), None) => own.with_key(Some(Key::Index(0))),
        _ => own.clone(),
    };
    Some(Move { from: end(from, to), to: end(to, from) })
        .filter(|it| !has_unknown_key(&it.from) && !has_unknown_key(&it.to))
}
