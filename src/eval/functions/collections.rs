//! Functions on lists.

use std::collections::HashSet;

use unicode_segmentation::UnicodeSegmentation;

use super::{Evaluated, Plain, exactly, list, only, sequence};
use crate::eval::budget::check_size;
use crate::eval::operators;
use crate::eval::reading::Entries;
use crate::eval::types::Type;
use crate::eval::value::{self, Kind, Nature, Value};

/// Terraform refuses a longer `range`.
const LONGEST_RANGE: usize = 1024;

pub fn function(name: &str) -> Option<Plain> {
    Some(match name {
        "chunklist" => chunklist,
        "cidrsubnets" => |args| {
            let subnet = Value::Unknown(Nature::Scalar, "tfmod does not evaluate `cidrsubnets()`".into());
            Ok(Value::list(args.iter().skip(1).map(|_| subnet.clone())))
        },
        "compact" => compact,
        "concat" => concat,
        "distinct" => |args| {
            let entries = sequence(&Type::list_of_any().convert(only(args)?))?;
            Ok(Value::sequence(Kind::List, args[0].is_known(), value::distinct(entries.values().collect())))
        },
        "element" => element,
        "flatten" => |args| {
            let mut elements = Vec::new();
            sequence(only(args)?)?;
            let is_exact = flatten(&args[0], &mut elements)?;
            Ok(Value::sequence(Kind::List, is_exact, elements))
        },
        "list" => |args| Ok(Value::list(args.to_vec())),
        "matchkeys" => matchkeys,
        "one" => one,
        "range" => range,
        "reverse" => |args| {
            sequence(only(args)?).map(|entries| {
                Value::sequence(Kind::List, entries.is_exact, entries.pairs.into_iter().rev().map(|(_, value)| value))
            })
        },
        "slice" => slice,
        "sort" => sort,
        _ => return None,
    })
}

pub fn scalar_function(name: &str) -> Option<Plain> {
    Some(match name {
        "alltrue" => |args| Ok(Value::Bool(!booleans(args)?.contains(&false))),
        "anytrue" => |args| Ok(Value::Bool(booleans(args)?.contains(&true))),
        "contains" => |args| match exactly(args)? {
            // A null with no type is an error, and values here do not keep a null's type.
            [_, Value::Null] => {
                Ok(Value::either([Value::Bool(position(args)?.is_some()), Value::Error("a value is null")]))
            }
            _ => Ok(Value::Bool(position(args)?.is_some())),
        },
        "index" => |args| {
            list(&exactly::<2>(args)?[0])?;
            position(args)?.map(Value::from).ok_or(Value::Error("the item is not in the list"))
        },
        "length" => |args| match only(args)? {
            Value::String(text) => Ok(text.graphemes(true).count().into()),
            Value::AtMost(_, pairs) => Ok(Value::either((0..=pairs.len()).map(Value::from))),
            other => other.most_elements().map(Value::from),
        },
        _ => return None,
    })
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

fn chunklist(args: &[Value]) -> Evaluated {
    let [list, size] = exactly(args)?;
    let size = Some(size.whole_number()?).filter(|&size| size > 0).unwrap_or(usize::MAX);
    let entries = sequence(&Type::list_of_any().convert(list))?;
    let (is_exact, elements) = (entries.is_exact, entries.values().collect::<Vec<_>>());
    // Where elements may be missing, any of them can move up into an earlier chunk.
    let any = if is_exact { Value::Null } else { Value::either(elements.clone()) };
    let chunk = |chunk: &[Value]| match is_exact {
        true => Value::list(chunk.to_vec()),
        false => Value::sequence(Kind::List, false, vec![any.clone(); chunk.len()]),
    };
    Ok(Value::sequence(Kind::List, is_exact, elements.chunks(size).map(chunk)))
}

fn matchkeys(args: &[Value]) -> Evaluated {
    let [values, keys, wanted] = exactly(args)?;
    if !args.iter().all(Value::is_known) {
        return Ok(Value::sequence(Kind::List, false, sequence(values)?.values()));
    }
    let (values, keys) = (values.elements()?, keys.elements()?);
    if values.len() != keys.len() {
        return Err(Value::Error("keys and values differ in number"));
    }
    let wanted: HashSet<_> = wanted
        .elements()?
        .iter()
        .map(Value::text)
        .collect::<Result<_, _>>()
        .map_err(|_| Value::unknown("tfmod evaluates `matchkeys()` only on strings"))?;
    let kept = values.iter().zip(keys).filter(|(_, key)| key.as_text().is_some_and(|key| wanted.contains(&key)));
    Ok(Value::list(kept.map(|(value, _)| value.clone())))
}

fn compact(args: &[Value]) -> Evaluated {
    let kept = sequence(only(args)?)?.values().filter(|element| *element != Value::Null && *element != "".into());
    let as_string =
        |element: Value| element.text().map_or_else(|failure| failure.as_unknown(Nature::Scalar), Value::String);
    Ok(Value::sequence(Kind::List, args[0].is_known(), kept.map(as_string)))
}

fn concat(args: &[Value]) -> Evaluated {
    let all: Vec<_> = args.iter().map(list).collect::<Result<_, _>>()?;
    all.first().ok_or(Value::Error("an argument is missing"))?;
    Ok(Value::sequence(
        Kind::List,
        all.iter().all(|entries| entries.is_exact),
        all.into_iter().flat_map(Entries::values),
    ))
}

fn element(args: &[Value]) -> Evaluated {
    let [collection, index] = exactly(args)?;
    match (collection, index.integer()) {
        (_, Err(error @ Value::Error(_))) => Err(error),
        (Value::List(elements), Ok(index)) if !elements.is_empty() => {
            Ok(elements[index.rem_euclid(elements.len() as i64) as usize].clone())
        }
        _ => Ok(Value::either(list(collection)?.values().chain([Value::Error("there is no such element")]))),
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

fn one(args: &[Value]) -> Evaluated {
    const TOO_MANY: Value = Value::Error("the list has more than one element");
    let entries = sequence(only(args)?)?;
    match (entries.is_exact, entries.pairs.len()) {
        (true, 2..) => Err(TOO_MANY),
        (true, 1) => Ok(Value::either(entries.values())),
        (_, 0 | 1) => Ok(Value::either(entries.values().chain([Value::Null]))),
        _ => Ok(Value::either(entries.values().chain([Value::Null, TOO_MANY]))),
    }
}

fn range(args: &[Value]) -> Evaluated {
    let (start, end, step) = match args.iter().map(Value::number).collect::<Result<Vec<_>, _>>()?[..] {
        [end] => (0.0, end, 1.0_f64.copysign(end)),
        [start, end] => (start, end, 1.0_f64.copysign(end - start)),
        [start, end, step] if step != 0.0 && (end - start) * step >= 0.0 => (start, end, step),
        _ => return Err(Value::Error("a range never ends")),
    };
    match ((end - start) / step).ceil() as usize {
        // Terraform adds with more digits, so the last step may fall on the other side of the end.
        _ if [start, step].iter().any(|number| (number * 1024.0).fract() != 0.0) => {
            Err(Value::unknown("a `range()` has a step that tfmod cannot add exactly"))
        }
        length @ 0..=LONGEST_RANGE => {
            Ok(Value::list((0..length).map(|index| Value::Number(start + index as f64 * step))))
        }
        _ => Err(Value::unknown(format!("a `range()` is past Terraform's limit of {LONGEST_RANGE} elements"))),
    }
}

fn slice(args: &[Value]) -> Evaluated {
    let [list, start, end] = exactly(args)?;
    match (list, start.whole_number(), end.whole_number()) {
        (Value::List(elements), Ok(start), Ok(end)) => elements
            .get(start..end)
            .map(|part| Value::list(part.to_vec()))
            .ok_or(Value::Error("a slice is out of range")),
        (Value::Unknown(..), Ok(start), Ok(end)) => check_size(end.saturating_sub(start))
            .map(|()| Value::list(vec![list.as_unknown(Nature::Any); end.saturating_sub(start)])),
        _ => Ok(Value::sequence(Kind::List, false, sequence(list)?.values())),
    }
}

fn sort(args: &[Value]) -> Evaluated {
    let entries = sequence(only(args)?)?;
    if !args[0].is_known() {
        return Ok(Value::sequence(
            Kind::List,
            entries.is_exact,
            vec![args[0].as_unknown(Nature::Scalar); entries.pairs.len()],
        ));
    }
    let mut texts: Vec<_> = entries.values().map(|element| element.text()).collect::<Result<_, _>>()?;
    texts.sort();
    Ok(Value::list(texts.into_iter().map(Value::String)))
}
