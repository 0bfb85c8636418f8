//! Which of two keys a block has.

use std::collections::BTreeSet;
use std::rc::Rc;

use crate::eval::{Evaluator, Value};
use crate::model::state::Key;
use crate::model::{Address, Module};

/// Over every value that the repository gives the block's `count` or `for_each`.
#[derive(PartialEq, Eq)]
pub enum Standing {
    /// One has the old key, and none has both.
    Old,
    /// One has the new key, and none has the old.
    New,
    Both,
    Absent,
    /// With the reason.
    Unknown(Rc<str>),
}

impl Standing {
    pub fn of(evaluator: &Evaluator, module: &Module, block: &Address, keys: &[Key; 2]) -> Self {
        let Some(repetition) = module.definition(block).and_then(|it| it.repetition()) else { return Self::Absent };
        let value =
            repetition.expr().map_or_else(|_| Value::unknown("it cannot be parsed"), |it| evaluator.eval_next(it));
        let each: Vec<_> = value.alternatives().iter().map(|it| keys.each_ref().map(|key| has(it, key))).collect();
        match () {
            _ if each.contains(&[Some(true); 2]) => Self::Both,
            _ if each.iter().any(|[old, _]| *old == Some(true)) => Self::Old,
            _ if each.iter().flatten().any(Option::is_none) => Self::Unknown(value.why()),
            _ if each.contains(&[Some(false), Some(true)]) => Self::New,
            _ => Self::Absent,
        }
    }
}

fn has(repetition: &Value, key: &Key) -> Option<bool> {
    let is_key = |value: &Value| Some(*key == Key::Name(value.as_text()?.to_string()));
    match (repetition, key) {
        (Value::Map(fields), Key::Name(name)) => Some(fields.contains_key(name.as_str())),
        (Value::Set(elements), _) => Some(elements.iter().any(|element| is_key(element) == Some(true))),
        (Value::AtMost(_, pairs), _) => pairs.iter().all(|(key, _)| is_key(key) == Some(false)).then_some(false),
        (Value::Number(count), Key::Index(index)) => Some((*index as f64) < *count),
        (Value::Map(_) | Value::Number(_), _) => Some(false),
        _ => None,
    }
}

/// The blocks of `module` that have `count` or `for_each`.
pub fn repeated(module: &Module) -> BTreeSet<Address> {
    let definitions = ["resource", "data", "module"].into_iter().flat_map(|kind| module.definitions(kind));
    definitions.filter(|it| it.repetition().is_some()).map(|it| it.address()).collect()
}
