//! Functions on sets.

use std::collections::HashSet;

use super::{Evaluated, Plain, only, sequence};
use crate::eval::budget::check_size;
use crate::eval::reading::Entries;
use crate::eval::types::Type;
use crate::eval::value::{Kind, Value};

pub fn function(name: &str) -> Option<Plain> {
    Some(match name {
        "setintersection" => |args| filtered(args, true),
        "setproduct" => setproduct,
        "setsubtract" => |args| filtered(args, false),
        "setunion" => |args| {
            let all = of_one_type(args)?;
            let is_exact = all.iter().all(|entries| entries.is_exact);
            Ok(Value::sequence(Kind::Set, is_exact, all.into_iter().flat_map(Entries::values)))
        },
        _ => return None,
    })
}

/// The sets with their elements converted to one type, so that 1 and "1" are the same.
fn of_one_type(sets: &[Value]) -> Result<Vec<Entries>, Value> {
    let all: Vec<_> = sets.iter().map(sequence).collect::<Result<_, _>>()?;
    let element = Type::common(all.iter().flat_map(|entries| &entries.pairs).map(|(_, value)| value));
    let wanted = Type::Collection(Kind::List, Box::new(element));
    sets.iter().map(|set| sequence(&wanted.convert(set))).collect()
}

/// The elements of the first set that are in all the others, or in none.
fn filtered(args: &[Value], in_all: bool) -> Evaluated {
    let mut sets = of_one_type(args)?.into_iter();
    let Some(first) = sets.next() else { return only(args).cloned() };
    let is_exact = args.iter().all(Value::is_known);
    let others: Vec<HashSet<_>> =
        sets.filter(|_| is_exact).map(|other| other.values().map(|element| element.to_json()).collect()).collect();
    let kept = first.values().filter(|element| others.iter().all(|other| other.contains(&element.to_json()) == in_all));
    Ok(Value::sequence(Kind::Set, is_exact, kept))
}

fn setproduct(args: &[Value]) -> Evaluated {
    let all: Vec<_> = args.iter().map(|arg| sequence(&Type::list_of_any().convert(arg))).collect::<Result<_, _>>()?;
    check_size(all.iter().fold(all.len(), |size, entries| size.saturating_mul(entries.pairs.len().max(1))))?;
    let mut rows = vec![Vec::new()];
    for entries in &all {
        rows = rows
            .iter()
            .flat_map(|row| entries.pairs.iter().map(|(_, value)| [&row[..], std::slice::from_ref(value)].concat()))
            .collect();
    }
    let kind = if args.iter().any(|arg| arg.kind() == Some(Kind::Set)) { Kind::Set } else { Kind::List };
    Ok(Value::sequence(kind, all.iter().all(|entries| entries.is_exact), rows.into_iter().map(Value::list)))
}
