//! What is wrong with a value for `count` or `for_each`, whether or not the block has that argument yet.

use std::collections::BTreeSet;

use super::conditions::local_value;
use super::environments::{Environment, Environments};
use super::keys::unswitched;
use crate::eval::Value;
use crate::limits;
use crate::model::state::Key;
use crate::model::{Context, Module, Move, Resource};
use crate::prose::{count, excerpt};
use crate::references::{Sensitivity, address_of, sensitivity_of, with_locals};
use crate::rewrite::code::{Code, For, Place};
use crate::syntax::{Access, Expr, ExprKind};

/// What to do about `value`, if Terraform would not take it as the argument `name` of `definition`.
pub fn unsuitable(
    module: &Module,
    context: Context,
    definition: &Resource,
    name: &str,
    value: &Code,
) -> Option<String> {
    let (environments, text, address) =
        (Environments::new(module, context), excerpt(&value.text()), definition.address());
    let references = with_locals(module, value.expr()?).into_iter().flat_map(Expr::free_references);
    for (root, steps) in references.filter_map(Expr::as_reference) {
        if matches!(root, "count" | "each" | "self") {
            return Some(format!("`{root}` has no value yet where `{name}` is worked out"));
        }
        if address_of(root, steps.iter().map(Access::name)).is_some_and(|(read, _)| read == address) {
            return Some(format!("`{text}` reads `{address}` itself, which makes a cycle"));
        }
    }
    let advice = |one: &Value| match (name, one) {
        ("count", Value::Bool(_)) => {
            Some(format!("`{text}` is no number; write `{} ? 1 : 0`", excerpt(&value.at(Place::Choice))))
        }
        ("count", Value::List(_) | Value::Set(_) | Value::Map(_)) => {
            Some(format!("`{text}` is no number; write `length({text})`, or set `for_each`"))
        }
        ("count", Value::Number(number)) if value.is_literal() && (*number < 0.0 || number.fract() != 0.0) => {
            Some("`count` takes a whole number, from 0 up".to_owned())
        }
        ("count", Value::String(_)) if one.number().is_err() => Some(format!("`{text}` is no number")),
        (_, Value::Null) if value.is_literal() => {
            Some(format!("`{name}` cannot be null; to take it away, use `unset`"))
        }
        ("for_each", Value::List(_) | Value::String(_) | Value::Number(_) | Value::Bool(_)) => {
            Some(format!("`{text}` is neither a map nor a set; for a list of strings, write `toset({text})`"))
        }
        _ => None,
    };
    let values = environments.deployed(value);
    // The evaluator gives each arm of a conditional as it is written, and Terraform converts them to one type.
    let each: Option<Vec<_>> = values.alternatives().iter().map(advice).collect();
    let lacking = || lacking_field(&environments, definition, value).filter(|_| name == "for_each");
    let lacking = || Some(format!("the block reads `each.value.{}`, which no value of `{text}` has", lacking()?));
    each.and_then(|each| each.into_iter().next()).or_else(lacking).or_else(|| {
        (name == "for_each" && has_secret_keys(&environments, value)).then(|| {
            format!("the keys of `{text}` may be sensitive, and keys show in addresses; take them from a plain value")
        })
    })
}

/// An attribute that `definition` reads from `each.value` whatever that is, and that no value of `collection` has.
fn lacking_field(environments: &Environments, definition: &Resource, collection: &Code) -> Option<String> {
    let arguments = definition.block.body.attributes().filter_map(|it| it.expr().ok());
    let plain =
        arguments.flat_map(|it| if matches!(it.kind, ExprKind::Template(_)) { it.children() } else { vec![it] });
    let mut fields = plain.filter_map(|it| match it.unwrapped().as_reference()? {
        ("each", [value, field, ..]) if value.name() == Some("value") => field.name(),
        _ => None,
    });
    let lacks = |field: &&str| {
        let has = Code::call("can", [Code::written("it").index(Code::string(field))]);
        let each = Code::call("distinct", [Code::for_each(For::new("it", collection.clone(), has))]);
        environments.deployed(&each) == Value::list([Value::Bool(false)])
    };
    fields.find(lacks).map(str::to_owned)
}

/// The values of a map may be sensitive.
fn has_secret_keys(environments: &Environments, collection: &Code) -> bool {
    let is_secret = |expr: &Expr| sensitivity_of(&environments.home(), expr) == Sensitivity::Sensitive;
    let (switch, collection) = unswitched(collection);
    let collection = local_value(environments.module, &collection).unwrap_or(collection);
    switch.iter().filter_map(Code::expr).any(is_secret)
        || match collection.kind() {
            Some(ExprKind::Object(fields)) => fields.iter().any(|(key, _)| is_secret(key)),
            Some(ExprKind::For(each)) => {
                [&each.collection].into_iter().chain(&each.key).chain(&each.condition).any(is_secret)
            }
            _ => collection.expr().is_some_and(is_secret),
        }
}

/// The cost of `new` as the value of the `count` or `for_each` that `definition` has, if an instance that is known then goes.
pub fn lost_instances(module: &Module, context: Context, definition: &Resource, new: &Code) -> Option<String> {
    let (repetition, address) = (definition.repetition()?, definition.address());
    let old = Code::value_of(repetition);
    address.kind().is_in_state().then_some(())?;
    let environments = Environments::new(module, context);
    let moves =
        module.blocks("moved").filter_map(Move::in_block).filter(|it| it.from.with_key(None) == address.clone().into());
    let moved: BTreeSet<_> = moves.filter_map(|it| it.from.key).collect();
    let keys = |value: Value| match value {
        Value::Number(count) => Some(BTreeSet::from_iter((0..(count as usize).min(limits::EXPANSION)).map(Key::Index))),
        Value::Map(fields) => Some(fields.keys().map(|key| Key::Name(key.to_string())).collect()),
        other => Some(other.as_strings()?.into_iter().map(|key| Key::Name(key.to_string())).collect()),
    };
    let lost = |environment: &Environment| {
        let (old, new) = (keys(environment.value(&old))?, keys(environment.value(new))?);
        Some(old.difference(&new).filter(|key| !moved.contains(key)).count())
    };
    let most = environments
        .over(&environments.variables_of([&old, new]))
        .iter()
        .filter_map(lost)
        .max()
        .filter(|&it| it > 0)?;
    let lost = count(most, "instance");
    Some(match repetition.name() {
        "count" => format!("it destroys {lost} with the inputs in the repository"),
        _ => format!(
            "it destroys {lost} whose key goes; to keep one under a new key, run `tfmod rename '{address}[\"x\"]' '{address}[\"y\"]'`"
        ),
    })
}
