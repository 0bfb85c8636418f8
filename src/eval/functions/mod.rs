//! Terraform's functions. One that is not here gives an unknown value.

mod collections;
mod files;
mod numbers;
mod strings;

use super::types::Type;
use super::uncertain::for_all;
use super::value::{Kind, Nature, Value};
use super::{Evaluator, Scope};
use crate::syntax::Expr;

/// `Err` holds an unknown value or an error, so that `?` passes either on.
type Outcome = Result<Value, Value>;

/// A function that takes values with no alternatives and no errors.
type Plain = fn(&[Value]) -> Outcome;

/// Functions that are not worked out, but whose result is known to be one string.
const OPAQUE_STRINGS: &str = "abspath base64decode base64encode base64gzip base64sha256 base64sha512 cidrhost cidrnetmask \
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
                    Ok(apply(evaluator, name, &values.iter().cloned().chain(optional).collect::<Vec<_>>()))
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
    let plain = |function: &dyn Fn(&[Value]) -> Outcome, nature| {
        for_all(args, &mut |args| {
            let result = function(args).map_err(|failure| failure.blurred(nature))?;
            evaluator
                .budget
                .spend(if nature == Nature::Any { result.most_elements().unwrap_or(0) } else { result.measure().size })
                .map(|()| result)
        })
    };
    match name {
        _ if let Some(error) = args.iter().find(|arg| arg.is_error()) => error.clone(),
        "coalesce" => {
            first_usable(args.iter().cloned(), |value| *value == Value::Null || *value == "".into(), is_unknown)
        }
        "coalescelist" => {
            let is_empty = |value: &Value| *value == Value::Null || value.most_elements() == Ok(0);
            first_usable(args.iter().cloned(), is_empty, |value| {
                is_unknown(value) || matches!(value, Value::AtMost(..))
            })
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
        "file" | "fileexists" | "fileset" => plain(
            &|args| files::read(evaluator, name, args),
            if name == "fileset" { Nature::Any } else { Nature::Scalar },
        ),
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
    let scalar = collections::scalar_function(name)
        .or_else(|| strings::scalar_function(name))
        .or_else(|| numbers::function(name));
    let other = || collections::function(name).or_else(|| strings::function(name)).or_else(|| files::decoder(name));
    scalar.map(|function| (function, Nature::Scalar)).or_else(|| other().map(|function| (function, Nature::Any)))
}

fn exactly<const N: usize>(args: &[Value]) -> Result<&[Value; N], Value> {
    args.try_into().map_err(|_| Value::Error("a function has the wrong number of arguments"))
}

fn only(args: &[Value]) -> Result<&Value, Value> {
    exactly(args).map(|[only]| only)
}
