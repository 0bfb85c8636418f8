//! What a Terragrunt unit gives a variable. An input may be a secret, so no reason quotes one.

use std::collections::BTreeMap;

use super::{Evaluator, Scope, Value};
use crate::model::terragrunt::{self, Field, Part, Reader, Unit, deciding, named};
use crate::syntax::{Access, Expr};
use crate::text::Location;

/// What reading one unit's inputs is charged, in steps.
const UNIT_COST: usize = 100;

impl Evaluator<'_> {
    /// Each value that `unit` may give the variable `name`, and whether it is certain to give one.
    pub(super) fn inputs_of(&self, unit: Unit, name: &str) -> (Vec<Value>, bool) {
        if let Err(spent) = self.budget.spend(UNIT_COST) {
            return (vec![spent], false);
        }
        let unknown = |how: &str, at: &Location| {
            let at = at.seen_from(&self.module.dir);
            Value::unknown(format!("var.{name} {how} at {at}, in a way that cannot be worked out"))
        };
        let (reader, all) = (unit.reader(), unit.inputs());
        let (mut parts, is_given) = deciding(&all, name);
        let is_joined = unit.merges_deeply();
        if is_joined {
            parts = &all;
        }
        let mut values = Vec::new();
        for part in parts {
            match part {
                Part::Field(field) if field.name == name => {
                    let unknown = unknown("is set", &field.key);
                    let value = self.field(&reader, field, &unknown);
                    // Terraform parses a string that it is given for a list or a map.
                    let is_code = |text: &str| text.trim_start().starts_with(['[', '{']);
                    let is_hidden = matches!(&value, Value::String(text) if is_code(text)) || value.is_error();
                    values.push(if is_hidden || matches!(value, Value::Unknown(..)) { unknown } else { value });
                    self.budget.saw_sensitive.set(true);
                }
                Part::Open(at, value) if unit.may_give(value, name) => values.push(unknown("may be set", at)),
                _ => {}
            }
        }
        if let Some(last) = named(parts, name).last().filter(|_| is_joined && values.len() > 1) {
            values = vec![joined(&values).unwrap_or_else(|| unknown("is merged deeply", &last.key))];
        }
        let others = unit.other_settings().into_iter().filter(|setting| setting.may_hold(name));
        values.extend(others.map(|setting| unknown("may be set", &setting.at)));
        (values, is_given)
    }

    /// The value of `field`, with `unknown` for each name in it that does not lead to one other field.
    fn field<'s>(&self, reader: &Reader<'s>, field: &Field<'s>, unknown: &Value) -> Value {
        let evaluate = |expr: &Expr| {
            let mut reads = Vec::new();
            for (root, steps) in expr.free_references().into_iter().flat_map(|it| it.as_reference()) {
                let names: Vec<_> = steps.iter().map_while(Access::name).collect();
                let (used, value) = self.read(reader, field, root, &names, unknown);
                reads.push(([&[root], &names[..used]].concat(), value));
            }
            let roots = nested(reads.iter().map(|(path, value)| (&path[..], value)).collect());
            let scope = roots.into_iter().fold(Scope::default(), |scope, (root, value)| scope.with(root, value));
            super::in_scope(expr, &scope)
        };
        field.value.and_then(|expr| reader.within_limits(|| evaluate(expr))).unwrap_or_else(|| unknown.clone())
    }

    /// The last field that `root` and `names` lead to: how many of the names that takes, and its value.
    fn read<'s>(
        &self,
        reader: &Reader<'s>,
        from: &Field<'s>,
        root: &str,
        names: &[&str],
        unknown: &Value,
    ) -> (usize, Value) {
        let (mut values, mut last) = (vec![reader.root(from.frame, root)], None);
        for (index, name) in names.iter().enumerate() {
            if let [terragrunt::Value::Object(parts)] = &values[..]
                && let (parts, true) = deciding(parts, name)
                && parts.iter().all(|part| part.as_field().is_some())
                && let [only] = named(parts, name).collect::<Vec<_>>()[..]
            {
                last = Some((index + 1, only.clone()));
            }
            values = reader.step(&values, Some(name));
        }
        last.map_or((names.len(), unknown.clone()), |(used, field)| (used, self.field(reader, &field, unknown)))
    }
}

/// Objects in which each of `reads` finds its value.
fn nested<'n>(reads: Vec<(&[&'n str], &Value)>) -> BTreeMap<&'n str, Value> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    reads.into_iter().for_each(|(path, value)| groups.entry(path[0]).or_default().push((&path[1..], value)));
    let value = |group: Vec<(&[&'n str], &Value)>| match group.iter().find(|(rest, _)| rest.is_empty()) {
        Some((_, whole)) => (*whole).clone(),
        None => Value::object(nested(group)),
    };
    groups.into_iter().map(|(name, group)| (name, value(group))).collect()
}

/// What a deep merge makes of `values`, if they are all lists or all scalars.
fn joined(values: &[Value]) -> Option<Value> {
    let elements = |value: &Value| if let Value::List(list) = value { Some(list.to_vec()) } else { None };
    let is_scalar = |value: &Value| matches!(value, Value::String(_) | Value::Number(_) | Value::Bool(_));
    match values.iter().map(elements).collect::<Option<Vec<_>>>() {
        Some(lists) => Some(Value::list(lists.concat())),
        None => values.iter().all(is_scalar).then(|| Value::either(values.to_vec())),
    }
}
