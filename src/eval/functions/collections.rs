use unicode_segmentation::UnicodeSegmentation;

use super::{Outcome, Plain, exactly, only};
use crate::eval::budget::check_size;
use crate::eval::operators;
use crate::eval::value::{self, Entries, Kind, Nature, Value};

/// Terraform refuses a longer `range`.
const LONGEST_RANGE: usize = 1024;

pub fn function(name: &str) -> Option<Plain> {
    Some(match name {
        "chunklist" => chunklist,
        "compact" => compact,
        "concat" => |args| joined(Kind::List, args),
        "distinct" => |args| {
            let entries = sequence(only(args)?)?;
            Ok(Value::sequence(Kind::List, args[0].is_known(), value::distinct(entries.values().collect())))
        },
        "element" => element,
        "flatten" => |args| {
            let mut elements = Vec::new();
            sequence(only(args)?)?;
            let is_exact = flatten(&args[0], &mut elements)?;
            Ok(Value::sequence(Kind::List, is_exact, elements))
        },
        "keys" => |args| {
            map(only(args)?).map(|entries| {
                Value::sequence(Kind::List, entries.is_exact, entries.pairs.into_iter().map(|(key, _)| key))
            })
        },
        "list" => |args| Ok(Value::list(args.to_vec())),
        "lookup" => lookup,
        "merge" => merge,
        "one" => one,
        "range" => range,
        "reverse" => |args| {
            sequence(only(args)?).map(|entries| {
                Value::sequence(Kind::List, entries.is_exact, entries.pairs.into_iter().rev().map(|(_, value)| value))
            })
        },
        "setintersection" => |args| filtered_set(args, true),
        "setproduct" => setproduct,
        "setsubtract" => |args| filtered_set(args, false),
        "setunion" => |args| joined(Kind::Set, args),
        "slice" => slice,
        "sort" => sort,
        "values" => {
            |args| map(only(args)?).map(|entries| Value::sequence(Kind::List, entries.is_exact, entries.values()))
        }
        "zipmap" => zipmap,
        _ => return None,
    })
}

pub fn scalar_function(name: &str) -> Option<Plain> {
    Some(match name {
        "alltrue" => |args| Ok(Value::Bool(!booleans(args)?.contains(&false))),
        "anytrue" => |args| Ok(Value::Bool(booleans(args)?.contains(&true))),
        "contains" => |args| position(args).map(|found| Value::Bool(found.is_some())),
        "index" => |args| position(args)?.map(Value::from).ok_or(Value::Error("the item is not in the list")),
        "length" => |args| match only(args)? {
            Value::String(text) => Ok(text.graphemes(true).count().into()),
            Value::AtMost(_, pairs) => Ok(Value::either((0..=pairs.len()).map(Value::from))),
            other => other.most_elements().map(Value::from),
        },
        _ => return None,
    })
}

fn sequence(value: &Value) -> Result<Entries, Value> {
    value
        .entries()
        .and_then(|entries| if entries.kind == Kind::Map { Err(Value::Error("a list is needed")) } else { Ok(entries) })
}

fn map(value: &Value) -> Result<Entries, Value> {
    value
        .entries()
        .and_then(|entries| if entries.kind == Kind::Map { Ok(entries) } else { Err(Value::Error("a map is needed")) })
}

fn booleans(args: &[Value]) -> Result<Vec<bool>, Value> {
    only(args)?
        .elements()?
        .iter()
        .map(|element| if *element == Value::Null { Ok(false) } else { element.boolean() })
        .collect()
}

fn position(args: &[Value]) -> Result<Option<usize>, Value> {
    let [list, wanted] = exactly(args)?;
    for (index, element) in list.elements()?.iter().enumerate() {
        if operators::equal(element, wanted)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

fn chunklist(args: &[Value]) -> Outcome {
    let [list, size] = exactly(args)?;
    let size = Some(size.whole_number()?).filter(|&size| size > 0).unwrap_or(usize::MAX);
    Ok(Value::list(list.elements()?.chunks(size).map(|chunk| Value::list(chunk.to_vec()))))
}

fn compact(args: &[Value]) -> Outcome {
    let kept = sequence(only(args)?)?.values().filter(|element| *element != Value::Null && *element != "".into());
    let as_string =
        |element: Value| element.text().map_or_else(|failure| failure.blurred(Nature::Scalar), Value::String);
    Ok(Value::sequence(Kind::List, args[0].is_known(), kept.map(as_string)))
}

fn joined(kind: Kind, args: &[Value]) -> Outcome {
    let all: Vec<_> = args.iter().map(sequence).collect::<Result<_, _>>()?;
    Ok(Value::sequence(kind, all.iter().all(|entries| entries.is_exact), all.into_iter().flat_map(Entries::values)))
}

fn element(args: &[Value]) -> Outcome {
    match exactly(args)? {
        [Value::List(elements), Value::Number(index)] if !elements.is_empty() && index.fract() == 0.0 => {
            Ok(elements[index.rem_euclid(elements.len() as f64) as usize].clone())
        }
        [list, _] => Ok(Value::either(sequence(list)?.values())),
    }
}

/// Adds what `value` flattens to, and says whether that is exact.
fn flatten(value: &Value, into: &mut Vec<Value>) -> Result<bool, Value> {
    let is_sequence = |value: &Value| matches!(value.kind(), Some(Kind::List | Kind::Set));
    match value {
        Value::Unknown(Nature::Any, _) => Err(value.clone()),
        Value::Either(alternatives) if alternatives.iter().any(is_sequence) => {
            let flattened = alternatives.iter().filter(|value| !value.is_error()).map(|alternative| {
                let mut elements = Vec::new();
                flatten(alternative, &mut elements).map(|is_exact| Value::sequence(Kind::List, is_exact, elements))
            });
            let entries = Value::either(flattened.collect::<Result<Vec<_>, _>>()?).widened().entries()?;
            let is_exact = entries.is_exact;
            into.extend(entries.values());
            Ok(is_exact)
        }
        _ if is_sequence(value) => {
            let entries = value.entries()?;
            entries
                .pairs
                .iter()
                .try_fold(entries.is_exact, |is_exact, (_, element)| Ok(flatten(element, into)? && is_exact))
        }
        _ => {
            into.push(value.clone());
            Ok(true)
        }
    }
}

fn lookup(args: &[Value]) -> Outcome {
    let [collection, key, default @ ..] = args else { return exactly::<3>(args).map(|_| Value::Null) };
    collection.kind().ok_or_else(|| collection.mismatch("a map is needed"))?;
    let found = operators::index(collection, key).unwrap_or_else(|failure| failure);
    Ok(Value::either(
        found.alternatives().iter().map(|found| default.first().filter(|_| found.is_error()).unwrap_or(found).clone()),
    ))
}

fn merge(args: &[Value]) -> Outcome {
    let all: Vec<_> = args.iter().filter(|arg| **arg != Value::Null).map(map).collect::<Result<_, _>>()?;
    Ok(Value::map(
        all.iter().all(|entries| entries.is_exact),
        all.into_iter().flat_map(|entries| entries.pairs).collect(),
    ))
}

fn one(args: &[Value]) -> Outcome {
    let entries = sequence(only(args)?)?;
    match (entries.is_exact, entries.pairs.len()) {
        (true, 2..) => Err(Value::Error("the list has more than one element")),
        (true, 1) => Ok(Value::either(entries.values())),
        _ => Ok(Value::either(entries.values().chain([Value::Null]))),
    }
}

fn range(args: &[Value]) -> Outcome {
    let (start, end, step) = match args.iter().map(Value::number).collect::<Result<Vec<_>, _>>()?[..] {
        [end] => (0.0, end, 1.0_f64.copysign(end)),
        [start, end] => (start, end, 1.0_f64.copysign(end - start)),
        [start, end, step] if step != 0.0 && (end - start) * step >= 0.0 => (start, end, step),
        _ => return Err(Value::Error("a range never ends")),
    };
    match ((end - start) / step).ceil() as usize {
        length @ 0..=LONGEST_RANGE => {
            Ok(Value::list((0..length).map(|index| Value::Number(start + index as f64 * step))))
        }
        _ => Err(Value::unknown(format!("a `range()` is past Terraform's limit of {LONGEST_RANGE} elements"))),
    }
}

/// The elements of the first set that are in all the others, or in none.
fn filtered_set(args: &[Value], in_all: bool) -> Outcome {
    let [first, others @ ..] = args else { return only(args).cloned() };
    let is_exact = args.iter().all(Value::is_known);
    // Elements are converted to one type first, so 1 and "1" are the same.
    let identity = |element: &Value| element.as_text().map(|text| (*text).into()).or_else(|| element.to_json());
    let others = others.iter().filter(|_| is_exact).map(|other| Ok(other.elements()?.iter().map(identity).collect()));
    let others: Vec<std::collections::HashSet<_>> = others.collect::<Result<_, Value>>()?;
    let kept = sequence(first)?
        .values()
        .filter(|element| others.iter().all(|other| other.contains(&identity(element)) == in_all));
    Ok(Value::sequence(Kind::Set, is_exact, kept))
}

fn setproduct(args: &[Value]) -> Outcome {
    let all: Vec<_> = args.iter().map(sequence).collect::<Result<_, _>>()?;
    check_size(all.iter().fold(all.len(), |size, entries| size.saturating_mul(entries.pairs.len().max(1))))?;
    let mut rows = vec![Vec::new()];
    for entries in &all {
        rows = rows
            .iter()
            .flat_map(|row| entries.pairs.iter().map(|(_, value)| [&row[..], std::slice::from_ref(value)].concat()))
            .collect();
    }
    let kind = if all.iter().any(|entries| entries.kind == Kind::Set) { Kind::Set } else { Kind::List };
    Ok(Value::sequence(kind, all.iter().all(|entries| entries.is_exact), rows.into_iter().map(Value::list)))
}

fn slice(args: &[Value]) -> Outcome {
    let [list, start, end] = exactly(args)?;
    match (list, start.whole_number(), end.whole_number()) {
        (Value::List(elements), Ok(start), Ok(end)) => elements
            .get(start..end)
            .map(|part| Value::list(part.to_vec()))
            .ok_or(Value::Error("a slice is out of range")),
        (Value::Unknown(..), Ok(start), Ok(end)) => check_size(end.saturating_sub(start))
            .map(|()| Value::list(vec![list.blurred(Nature::Any); end.saturating_sub(start)])),
        _ => Ok(Value::sequence(Kind::List, false, sequence(list)?.values())),
    }
}

fn sort(args: &[Value]) -> Outcome {
    let entries = sequence(only(args)?)?;
    if !args[0].is_known() {
        return Ok(Value::sequence(
            Kind::List,
            entries.is_exact,
            vec![args[0].blurred(Nature::Scalar); entries.pairs.len()],
        ));
    }
    let mut texts: Vec<_> = entries.values().map(|element| element.text()).collect::<Result<_, _>>()?;
    texts.sort();
    Ok(Value::list(texts.into_iter().map(Value::String)))
}

fn zipmap(args: &[Value]) -> Outcome {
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
