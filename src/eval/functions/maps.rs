//! Functions on maps.

use std::collections::BTreeMap;

use super::{Evaluated, Plain, exactly, map, only, sequence};
use crate::eval::operators;
use crate::eval::value::{Kind, Value};

pub fn function(name: &str) -> Option<Plain> {
    Some(match name {
        "keys" => |args| {
            let entries = map(only(args)?)?;
            Ok(Value::sequence(Kind::List, entries.is_exact, entries.pairs.into_iter().map(|(key, _)| key)))
        },
        "lookup" => lookup,
        "merge" => merge,
        "transpose" => transpose,
        "values" => {
            |args| map(only(args)?).map(|entries| Value::sequence(Kind::List, entries.is_exact, entries.values()))
        }
        "zipmap" => zipmap,
        _ => return None,
    })
}

fn lookup(args: &[Value]) -> Evaluated {
    let [collection, key, default @ ..] = args else { return exactly::<3>(args).map(|_| Value::Null) };
    if collection.kind() != Some(Kind::Map) {
        return Err(collection.mismatch("a map is needed"));
    }
    let bad_key = match key.text() {
        Err(error @ Value::Error(_)) => return Err(error),
        key => key.is_err().then_some(Value::Error("a key is null")),
    };
    let found = operators::index(collection, key).unwrap_or_else(|failure| failure);
    Ok(Value::either(
        found
            .alternatives()
            .iter()
            .map(|found| default.first().filter(|_| found.is_error()).unwrap_or(found).clone())
            .chain(bad_key),
    ))
}

fn merge(args: &[Value]) -> Evaluated {
    let all: Vec<_> = args.iter().filter(|arg| **arg != Value::Null).map(map).collect::<Result<_, _>>()?;
    Ok(Value::map(
        all.iter().all(|entries| entries.is_exact),
        all.into_iter().flat_map(|entries| entries.pairs).collect(),
    ))
}

fn transpose(args: &[Value]) -> Evaluated {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (key, list) in map(only(args)?)?.pairs {
        for element in sequence(&list)?.values() {
            groups.entry(element.text()?).or_default().push(key.clone());
        }
    }
    let is_exact = args[0].is_known();
    let group = |(key, group)| (Value::String(key), Value::sequence(Kind::List, is_exact, group));
    Ok(Value::map(is_exact, groups.into_iter().map(group).collect()))
}

fn zipmap(args: &[Value]) -> Evaluated {
    let [keys, values] = exactly(args)?;
    let keys = sequence(keys)?;
    match values {
        Value::List(values) if keys.is_exact && values.len() != keys.pairs.len() => {
            Err(Value::Error("keys and values differ in number"))
        }
        Value::List(values) if keys.is_exact => Ok(Value::map(true, keys.values().zip(values.to_vec()).collect())),
        _ => {
            let any = sequence(values).map_or_else(|failure| failure, |values| Value::either(values.values()));
            Ok(Value::map(keys.is_exact, keys.values().map(|key| (key, any.clone())).collect()))
        }
    }
}
