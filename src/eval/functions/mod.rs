//! Terraform's functions. One that is not here gives an unknown value.

mod collections;
mod files;
mod format;
mod maps;
mod numbers;
mod patterns;
mod sets;
mod strings;

use super::reading::Entries;
use super::types::Type;
use super::uncertain::for_all;
use super::value::{Kind, Nature, Value};
use super::{Evaluator, Scope};
use crate::syntax::Expr;

/// `Err` holds an unknown value or an error, so that `?` passes either on.
type Evaluated = Result<Value, Value>;

/// A function that takes values with no alternatives and no errors.
type Plain = fn(&[Value]) -> Evaluated;

/// Functions that are not worked out, but whose result is known to be one string.
const OPAQUE_STRINGS: &str = "base64decode base64encode base64gzip base64sha256 base64sha512 cidrhost cidrnetmask \
    cidrsubnet filebase64 filebase64sha256 filemd5 filesha1 filesha256 formatdate indent jsonencode md5 sha1 sha256 sha512 \
    timeadd timestamp title urlencode uuid uuidv5 yamlencode";

pub fn call(evaluator: &Evaluator, name: &str, args: &[Expr], expand_last: bool, scope: &Scope) -> Value {
    let name = name.trim_start_matches("core::");
    let values = args.iter().map(|arg| evaluator.eval(arg, scope));
    match name {
        "try" => first_usable(values, Value::is_error, |value| !value.is_known()),
        "can" => Value::either(values.flat_map(|value| value.alternatives().to_vec()).map(|value| match value {
            Value::Error(_) => Value::Bool(false),
            known if known.is_known() => Value::Bool(true),
            _ => Value::any_boolean(),
        })),
        _ if expand_last => {
            let mut values: Vec<_> = values.collect();
            let last = values.pop().unwrap_or(Value::Null);
            for_all(&[last], &mut |last| match (&last[0], name) {
                (Value::AtMost(_, pairs), "merge" | "concat" | "setunion") => {
                    let nothing = if name == "merge" { Value::map(true, Vec::new()) } else { Value::list([]) };
                    let optional = pairs.iter().map(|(_, value)| Value::either([value.clone(), nothing.clone()]));
                    let result = apply(evaluator, name, &values.iter().cloned().chain(optional).collect::<Vec<_>>());
                    Ok(Value::either([result, Value::Error("an argument is missing")]))
                }
                (list, _) => Ok(apply(evaluator, name, &[&values[..], list.elements()?].concat())),
            })
        }
        _ => apply(evaluator, name, &values.collect::<Vec<_>>()),
    }
}

/// The first value that is not `unusable`, and after one that `may_be` so, the following ones too.
fn first_usable(
    values: impl Iterator<Item = Value>,
    unusable: impl Fn(&Value) -> bool,
    may_be: impl Fn(&Value) -> bool,
) -> Value {
    let mut possible = Vec::new();
    for value in values {
        possible.extend(value.alternatives().iter().filter(|value| !unusable(value)).cloned());
        if !value.alternatives().iter().any(|value| unusable(value) || may_be(value)) {
            return Value::either(possible);
        }
    }
    Value::either(possible.into_iter().chain([Value::Error("no argument can be used")]))
}

fn apply(evaluator: &Evaluator, name: &str, args: &[Value]) -> Value {
    let is_unknown = |value: &Value| matches!(value, Value::Unknown(..));
    let convert =
        |wanted: Type| args.first().map_or(Value::Error("an argument is missing"), |value| wanted.convert(value));
    let collection = |kind| convert(Type::Collection(kind, Box::new(Type::Any)));
    let cost = if matches!(name, "lookup" | "length" | "element") && args.iter().all(Value::is_known) {
        0
    } else {
        args.iter().map(|arg| arg.measure().size / 4).sum()
    };
    if let Err(spent) = evaluator.budget.spend(cost) {
        return spent;
    }
    let plain = |function: &dyn Fn(&[Value]) -> Evaluated, nature| {
        for_all(args, &mut |args| {
            let result = function(args).map_err(|failure| failure.as_unknown(nature))?;
            evaluator
                .budget
                .spend(if nature == Nature::Any { result.most_elements().unwrap_or(0) } else { result.measure().size })
                .map(|()| result)
        })
    };
    match name {
        _ if let Some(error) = args.iter().find(|arg| arg.is_error()) => error.clone(),
        "coalesce" => {
            let common = Type::common(args);
            let args: Vec<_> = args.iter().map(|arg| common.convert(arg)).collect();
            first_usable(args.into_iter(), |value| *value == Value::Null || *value == "".into(), is_unknown)
        }
        "coalescelist" => {
            let as_list =
                |arg: &Value| for_all(std::slice::from_ref(arg), &mut |arg| list(&arg[0]).map(|_| arg[0].clone()));
            let may_be_empty = |value: &Value| is_unknown(value) || matches!(value, Value::AtMost(..));
            first_usable(args.iter().map(as_list), |value| value.most_elements() == Ok(0), may_be_empty)
        }
        "sensitive" | "nonsensitive" => {
            evaluator.budget.saw_sensitive.set(true);
            convert(Type::Any)
        }
        "tostring" => convert(Type::String),
        "tonumber" => convert(Type::Number),
        "tobool" => convert(Type::Bool),
        "tolist" => collection(Kind::List),
        "toset" => collection(Kind::Set),
        "tomap" => collection(Kind::Map),
        "abspath" | "file" | "fileexists" | "templatefile" => {
            plain(&|args| files::call(evaluator, name, args), Nature::Scalar)
        }
        "fileset" => plain(&|args| files::call(evaluator, name, args), Nature::Any),
        _ if let Some((function, nature)) = lookup(name) => plain(&function, nature),
        _ => {
            let nature =
                if OPAQUE_STRINGS.split(' ').any(|opaque| opaque == name) { Nature::Scalar } else { Nature::Any };
            Value::Unknown(nature, format!("tfmod does not evaluate `{name}()`").into())
        }
    }
}

/// A function, and the nature of its result.
fn lookup(name: &str) -> Option<(Plain, Nature)> {
    let scalar = [collections::scalar_function, strings::function, patterns::scalar_function, numbers::function];
    let other = [collections::function, maps::function, sets::function, patterns::function, files::decoder];
    let among = |tables: &[fn(&str) -> Option<Plain>]| tables.iter().find_map(|table| table(name));
    match name {
        "format" => Some((format::format, Nature::Scalar)),
        "formatlist" => Some((format::formatlist, Nature::Any)),
        _ => among(&scalar)
            .map(|function| (function, Nature::Scalar))
            .or(among(&other).map(|function| (function, Nature::Any))),
    }
}

fn exactly<const N: usize>(args: &[Value]) -> Result<&[Value; N], Value> {
    args.try_into().map_err(|_| Value::Error("a function has the wrong number of arguments"))
}

fn only(args: &[Value]) -> Result<&Value, Value> {
    exactly(args).map(|[only]| only)
}

fn entries_of(kinds: &[Kind], needed: &'static str, value: &Value) -> Result<Entries, Value> {
    value
        .entries()
        .and_then(|entries| if kinds.contains(&entries.kind) { Ok(entries) } else { Err(Value::Error(needed)) })
}

/// A list or a set.
fn sequence(value: &Value) -> Result<Entries, Value> {
    entries_of(&[Kind::List, Kind::Set], "a list is needed", value)
}

/// A list or tuple, for the functions that refuse a set.
fn list(value: &Value) -> Result<Entries, Value> {
    entries_of(&[Kind::List], "a list is needed", value)
}

fn map(value: &Value) -> Result<Entries, Value> {
    entries_of(&[Kind::Map], "a map is needed", value)
}
