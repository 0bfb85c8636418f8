//! Variable types, and converting a value to one.

use super::uncertain::for_all;
use super::value::{Kind, Nature, Value};
use crate::syntax::{Expr, ExprKind};

#[derive(Clone, PartialEq)]
pub enum Type {
    Any,
    String,
    Number,
    Bool,
    Collection(Kind, Box<Type>),
    Tuple(Vec<Type>),
    Object(Vec<Field>),
}

#[derive(Clone, PartialEq)]
pub struct Field {
    pub name: String,
    pub wanted: Type,
    /// Present for an `optional` attribute.
    default: Option<Value>,
}

impl Type {
    pub fn of(expr: &Expr) -> Self {
        let (name, args) = match &expr.kind {
            ExprKind::Name(name) | ExprKind::String(name) => (name, &[][..]),
            ExprKind::Call { name, args, .. } => (name, &args[..]),
            _ => return Self::Any,
        };
        let collection = |kind| Self::Collection(kind, Box::new(args.first().map_or(Self::Any, Self::of)));
        match (name.as_str(), args.first().map(|arg| &arg.kind)) {
            ("string", _) => Self::String,
            ("number", _) => Self::Number,
            ("bool", _) => Self::Bool,
            ("list", _) => collection(Kind::List),
            ("set", _) => collection(Kind::Set),
            ("map", _) => collection(Kind::Map),
            ("optional", Some(_)) => Self::of(&args[0]),
            ("tuple", Some(ExprKind::Tuple(elements))) => Self::Tuple(elements.iter().map(Self::of).collect()),
            ("object", Some(ExprKind::Object(fields))) => Self::Object(fields.iter().map(Field::of).collect()),
            _ => Self::Any,
        }
    }

    /// Whether Terraform takes `expr` as a type constraint.
    pub fn is_valid(expr: &Expr) -> bool {
        matches!(&expr.kind, ExprKind::Name(name) if name == "list" || name == "map") || is_complete(expr)
    }

    /// The type that Terraform gives values that must share one: beside a string, other scalars become strings.
    pub fn common<'v>(values: impl IntoIterator<Item = &'v Value>) -> Self {
        if values.into_iter().any(|value| matches!(value, Value::String(_))) { Self::String } else { Self::Any }
    }

    pub fn list_of_any() -> Self {
        Self::Collection(Kind::List, Box::new(Self::Any))
    }

    /// `default` with `open` in place of each empty part, since that says nothing of what users of the module pass.
    pub fn with_open_parts(&self, default: &Value, open: &Value) -> Value {
        match (self, self.convert(default)) {
            (Self::Object(fields), object @ Value::Map(_)) => Value::object(
                fields
                    .iter()
                    .map(|field| (&*field.name, field.wanted.with_open_parts(&field.take_from(&object), open))),
            ),
            _ if is_placeholder(default) => self.convert(open),
            (_, converted) => converted,
        }
    }

    /// The required attributes that `value` is known to lack, at any depth.
    pub fn missing_from(&self, value: &Value) -> Vec<String> {
        match (self, value) {
            (Self::Object(fields), Value::Map(given)) => {
                let missing = |field: &Field| match given.get(field.name.as_str()) {
                    Some(value) => field.wanted.missing_from(value),
                    None => Vec::from_iter(field.default.is_none().then(|| field.name.clone())),
                };
                fields.iter().flat_map(missing).collect()
            }
            (Self::Collection(_, wanted), Value::Map(given)) => {
                given.values().flat_map(|it| wanted.missing_from(it)).collect()
            }
            (Self::Collection(_, wanted), Value::List(given) | Value::Set(given)) => {
                given.iter().flat_map(|it| wanted.missing_from(it)).collect()
            }
            (Self::Tuple(wanted), Value::List(given)) => {
                wanted.iter().zip(given.iter()).flat_map(|(wanted, it)| wanted.missing_from(it)).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn convert(&self, value: &Value) -> Value {
        for_all(std::slice::from_ref(value), &mut |args| self.convert_one(&args[0]))
    }

    fn convert_one(&self, value: &Value) -> Result<Value, Value> {
        Ok(match (self, value) {
            (Self::Any, _) | (_, Value::Null) => value.clone(),
            (Self::String | Self::Number | Self::Bool, Value::Unknown(..)) => value.as_unknown(Nature::Scalar),
            (Self::String, _) => Value::String(value.text()?),
            (Self::Number, _) => Value::Number(value.number()?),
            (Self::Bool, _) => Value::Bool(value.boolean()?),
            (Self::Object(fields), Value::Unknown(..)) => {
                let open = value.as_unknown(Nature::Any);
                Value::either([
                    Value::Null,
                    Value::object(fields.iter().map(|field| (field.name.as_str(), field.wanted.convert(&open)))),
                ])
            }
            (Self::Object(fields), _) => {
                Value::object(fields.iter().map(|field| (field.name.as_str(), field.take_from(value))))
            }
            (Self::Tuple(wanted), _) => {
                Value::list(wanted.iter().zip(value.elements()?).map(|(wanted, element)| wanted.convert(element)))
            }
            (Self::Collection(kind, element), _) => {
                let entries = value.entries()?;
                if (*kind == Kind::Map) != (entries.kind == Kind::Map) {
                    return Err(Value::Error("a value does not fit its type"));
                }
                let common = Self::common(entries.pairs.iter().map(|(_, value)| value));
                let element = if matches!(**element, Self::Any) { &common } else { &**element };
                let pairs = entries.pairs.into_iter().map(|(key, value)| (key, element.convert(&value)));
                match kind {
                    Kind::Map => Value::map(entries.is_exact, pairs.collect()),
                    _ => Value::sequence(*kind, entries.is_exact, pairs.map(|(_, value)| value)),
                }
            }
        })
    }
}

impl Field {
    fn of((name, written): &(Expr, Expr)) -> Self {
        let default = match &written.kind {
            ExprKind::Call { name, args, .. } if name == "optional" => {
                Some(args.get(1).map_or(Value::Null, super::constant))
            }
            _ => None,
        };
        Self { name: name.as_str().unwrap_or_default().to_owned(), wanted: Type::of(written), default }
    }

    fn take_from(&self, object: &Value) -> Value {
        let given = super::operators::index(object, &self.name.as_str().into()).unwrap_or_else(|failure| failure);
        Value::either(given.alternatives().iter().map(|given| match (given, &self.default) {
            (Value::Null | Value::Error(_), Some(default)) => self.wanted.convert(default),
            _ => self.wanted.convert(given),
        }))
    }
}

fn is_complete(written: &Expr) -> bool {
    let is_field = |field: &Expr| match &field.kind {
        ExprKind::Call { name, args, .. } if name == "optional" => matches!(args.len(), 1 | 2) && is_complete(&args[0]),
        _ => is_complete(field),
    };
    match &written.kind {
        ExprKind::Name(name) => ["any", "string", "number", "bool"].contains(&name.as_str()),
        ExprKind::Call { name, args, .. } if args.len() == 1 => match (name.as_str(), &args[0].kind) {
            ("list" | "set" | "map", _) => is_complete(&args[0]),
            ("tuple", ExprKind::Tuple(elements)) => elements.iter().all(is_complete),
            ("object", ExprKind::Object(fields)) => fields.iter().all(|(_, field)| is_field(field)),
            _ => false,
        },
        _ => false,
    }
}

/// Whether a default is empty, or a switch.
fn is_placeholder(default: &Value) -> bool {
    match default {
        Value::Null | Value::Bool(_) => true,
        Value::Number(number) => *number == 0.0,
        Value::String(text) => text.is_empty(),
        Value::List(elements) | Value::Set(elements) => elements.is_empty(),
        Value::Map(fields) => {
            fields.values().all(|field| is_placeholder(field) && !matches!(field, Value::Bool(_) | Value::Number(_)))
        }
        _ => false,
    }
}
