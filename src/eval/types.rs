//! Variable types, and converting a value to one.

use super::uncertain::for_all;
use super::value::{Kind, Nature, Value};
use crate::syntax::{Expr, ExprKind};

pub enum Type {
    Any,
    String,
    Number,
    Bool,
    Collection(Kind, Box<Type>),
    Tuple(Vec<Type>),
    Object(Vec<Field>),
}

pub struct Field {
    name: String,
    wanted: Type,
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

    pub fn convert(&self, value: &Value) -> Value {
        for_all(std::slice::from_ref(value), &mut |args| self.convert_one(&args[0]))
    }

    fn convert_one(&self, value: &Value) -> Result<Value, Value> {
        Ok(match (self, value) {
            (Self::Any, _) | (_, Value::Null) => value.clone(),
            (Self::String | Self::Number | Self::Bool, Value::Unknown(..)) => value.blurred(Nature::Scalar),
            (Self::String, _) => Value::String(value.text()?),
            (Self::Number, _) => Value::Number(value.number()?),
            (Self::Bool, _) => Value::Bool(value.boolean()?),
            (Self::Object(fields), Value::Unknown(..)) => {
                let open = value.blurred(Nature::Any);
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
                // A collection has one element type, so numbers among strings become strings.
                let has_string = entries.pairs.iter().any(|(_, value)| matches!(value, Value::String(_)));
                let element = if has_string && matches!(**element, Self::Any) { &Self::String } else { &**element };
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
