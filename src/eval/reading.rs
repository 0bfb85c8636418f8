//! Reading a value as text, a number, a condition or a collection, with Terraform's conversions.

use std::rc::Rc;

use serde_json::Value as Json;

use super::value::{Kind, Nature, Value};

const NOT_WHOLE: Value = Value::Error("a whole number is needed");

/// A collection taken apart. A set's keys are its elements.
pub struct Entries {
    pub kind: Kind,
    /// False if some of the pairs may be missing.
    pub is_exact: bool,
    pub pairs: Vec<(Value, Value)>,
}

impl Entries {
    pub fn values(self) -> impl Iterator<Item = Value> {
        self.pairs.into_iter().map(|(_, value)| value)
    }
}

impl Value {
    /// A scalar, converted to a string as Terraform does.
    pub fn as_text(&self) -> Option<Rc<str>> {
        match self {
            Self::String(text) => Some(text.clone()),
            Self::Number(number) => Some((number + 0.0).to_string().into()),
            Self::Bool(value) => Some(value.to_string().into()),
            _ => None,
        }
    }

    /// A list or set of strings.
    pub fn as_strings(&self) -> Option<Vec<String>> {
        let (Self::List(elements) | Self::Set(elements)) = self else { return None };
        elements
            .iter()
            .map(|element| if let Self::String(text) = element { Some(text.to_string()) } else { None })
            .collect()
    }

    /// The value as JSON, if all of it is known.
    pub fn to_json(&self) -> Option<Json> {
        Some(match self {
            Self::Null => Json::Null,
            Self::Bool(value) => (*value).into(),
            Self::Number(_) => serde_json::from_str(&self.as_text()?).ok()?,
            Self::String(text) => (**text).into(),
            Self::List(elements) | Self::Set(elements) => elements.iter().map(Self::to_json).collect::<Option<_>>()?,
            Self::Map(fields) => Json::Object(
                fields.iter().map(|(key, value)| Some((key.to_string(), value.to_json()?))).collect::<Option<_>>()?,
            ),
            _ => return None,
        })
    }

    /// The result of using this value where something else is needed: unknown if it may yet be that, else an error.
    pub(super) fn mismatch(&self, needed: &'static str) -> Value {
        match self {
            Self::Error(_) => self.clone(),
            Self::Unknown(..) | Self::Either(_) => self.as_unknown(Nature::Any),
            _ => Self::Error(needed),
        }
    }

    pub(super) fn text(&self) -> Result<Rc<str>, Value> {
        self.as_text().ok_or_else(|| self.mismatch("a string is needed"))
    }

    pub fn number(&self) -> Result<f64, Value> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::String(text) if let Some(number) = text.parse().ok().filter(|number: &f64| number.is_finite()) => {
                Ok(number)
            }
            other => Err(other.mismatch("a number is needed")),
        }
    }

    pub(super) fn integer(&self) -> Result<i64, Value> {
        let number = self.number()?;
        if number.fract() == 0.0 { Ok(number as i64) } else { Err(NOT_WHOLE) }
    }

    pub(super) fn whole_number(&self) -> Result<usize, Value> {
        self.integer()?.try_into().map_err(|_| NOT_WHOLE)
    }

    pub fn boolean(&self) -> Result<bool, Value> {
        match self {
            Self::Bool(value) => Ok(*value),
            Self::String(text) if matches!(&**text, "true" | "1" | "false" | "0") => {
                Ok(matches!(&**text, "true" | "1"))
            }
            other => Err(other.mismatch("a boolean is needed")),
        }
    }

    pub(crate) fn entries(&self) -> Result<Entries, Value> {
        let (kind, pairs) = match self {
            Self::List(elements) => {
                (Kind::List, elements.iter().enumerate().map(|(index, value)| (index.into(), value.clone())).collect())
            }
            Self::Set(elements) => (Kind::Set, elements.iter().map(|value| (value.clone(), value.clone())).collect()),
            Self::Map(fields) => {
                (Kind::Map, fields.iter().map(|(key, value)| (Self::String(key.clone()), value.clone())).collect())
            }
            Self::AtMost(kind, pairs) => (*kind, pairs.to_vec()),
            other => return Err(other.mismatch("a collection is needed")),
        };
        Ok(Entries { kind, is_exact: !matches!(self, Self::AtMost(..)), pairs })
    }

    /// The elements of a list or set whose length is known.
    pub(super) fn elements(&self) -> Result<&[Value], Value> {
        match self {
            Self::List(elements) | Self::Set(elements) => Ok(elements),
            Self::AtMost(..) => Err(self.as_unknown(Nature::Any)),
            other => Err(other.mismatch("a list is needed")),
        }
    }
}
