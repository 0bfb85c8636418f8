//! Values, known and not, and how they are built.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashSet};
use std::ops::Deref;
use std::path::Path;
use std::rc::Rc;

use serde_json::Value as Json;

/// The size up to which values are compared without charging the budget.
const QUICK_TO_COMPARE: usize = 256;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    Bool(bool),
    Number(f64),
    String(Rc<str>),
    /// A list or tuple. Its length is known even where its elements are not.
    List(Shared<Vec<Value>>),
    /// Known elements, in Terraform's order if they are scalars.
    Set(Shared<Vec<Value>>),
    /// A map or object.
    Map(Shared<BTreeMap<Rc<str>, Value>>),
    /// A collection with some of these keys and values, and no others.
    AtMost(Kind, Shared<Vec<(Value, Value)>>),
    /// One of these, none of which is itself an `Either`.
    Either(Shared<Vec<Value>>),
    /// The text says why, and never holds a value.
    Unknown(Nature, Rc<str>),
    /// Terraform would fail here, which `try` and `can` depend on.
    Error(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    List,
    Set,
    Map,
}

/// What is known of an unknown value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nature {
    Any,
    /// A string, number, boolean or null.
    Scalar,
    /// One instance of a resource or module.
    Instance,
}

/// Worked out once for each collection, since one that is shared can be far larger than the memory it takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measure {
    pub size: usize,
    pub depth: usize,
    /// Nothing inside is unknown or uncertain.
    pub is_known: bool,
}

#[derive(Debug, PartialEq)]
pub struct Measured<T> {
    measure: Measure,
    content: T,
}

pub type Shared<T> = Rc<Measured<T>>;

impl<T> Deref for Measured<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.content
    }
}

impl Measure {
    fn of<'a>(elements: impl Iterator<Item = &'a Value>) -> Self {
        elements.map(Value::measure).fold(Self { size: 1, depth: 1, is_known: true }, |all, one| Self {
            size: all.size.saturating_add(one.size),
            depth: all.depth.max(one.depth + 1),
            is_known: all.is_known && one.is_known,
        })
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::String(text.into())
    }
}

impl From<&Path> for Value {
    fn from(path: &Path) -> Self {
        path.to_string_lossy().as_ref().into()
    }
}

impl From<usize> for Value {
    fn from(number: usize) -> Self {
        Self::Number(number as f64)
    }
}

impl From<&Json> for Value {
    fn from(json: &Json) -> Self {
        match json {
            Json::Null => Self::Null,
            Json::Bool(value) => Self::Bool(*value),
            Json::Number(number) => Self::Number(number.as_f64().unwrap_or(f64::NAN)),
            Json::String(text) => text.as_str().into(),
            Json::Array(elements) => Self::list(elements.iter().map(Self::from)),
            Json::Object(fields) => Self::object(fields.iter().map(|(key, value)| (key.as_str(), value.into()))),
        }
    }
}

impl Value {
    pub fn unknown(why: impl Into<Rc<str>>) -> Self {
        Self::Unknown(Nature::Any, why.into())
    }

    pub fn list(elements: impl IntoIterator<Item = Value>) -> Self {
        let content: Vec<_> = elements.into_iter().collect();
        let error = content.iter().find(|element| element.is_error()).cloned();
        error.unwrap_or_else(|| Self::List(Rc::new(Measured { measure: Measure::of(content.iter()), content })))
    }

    pub fn object<Key: Into<Rc<str>>>(fields: impl IntoIterator<Item = (Key, Value)>) -> Self {
        let content: BTreeMap<_, _> = fields.into_iter().map(|(key, value)| (key.into(), value)).collect();
        let error = content.values().find(|value| value.is_error()).cloned();
        error.unwrap_or_else(|| Self::Map(Rc::new(Measured { measure: Measure::of(content.values()), content })))
    }

    /// A list or set of `elements`, or of some of them if it is not exact.
    pub(super) fn sequence(kind: Kind, is_exact: bool, elements: impl IntoIterator<Item = Value>) -> Self {
        let mut elements: Vec<_> = elements.into_iter().collect();
        if kind == Kind::Set {
            elements = distinct(elements);
            if elements.iter().all(|element| element.measure().is_known) {
                elements.sort_by(Self::set_order);
            }
        }
        match (kind, Measure::of(elements.iter())) {
            _ if is_exact && elements.iter().any(Self::is_error) => Self::list(elements),
            (Kind::Set, measure) if is_exact && measure.is_known => {
                Self::Set(Rc::new(Measured { measure, content: elements }))
            }
            (Kind::Set, _) => Self::at_most(kind, elements.into_iter().map(|element| (element.clone(), element))),
            _ if is_exact => Self::list(elements),
            _ => {
                let position =
                    Self::Unknown(Nature::Scalar, "an element's position depends on what comes before it".into());
                Self::at_most(kind, elements.into_iter().map(|element| (position.clone(), element)))
            }
        }
    }

    /// A map of `pairs`, or of some of them if it is not exact. Of two with one key, the later wins.
    pub(super) fn map(is_exact: bool, pairs: Vec<(Value, Value)>) -> Self {
        let keys: Option<Vec<_>> = pairs.iter().map(|(key, _)| key.as_text()).collect();
        match keys {
            Some(keys) if is_exact => Self::object(keys.into_iter().zip(pairs.into_iter().map(|(_, value)| value))),
            None if is_exact
                && pairs.iter().any(|(key, _)| key.is_error() || key.measure().is_known && key.as_text().is_none()) =>
            {
                Self::Error("a key is not a string")
            }
            Some(keys) => {
                let mut by_key: BTreeMap<_, Vec<_>> = BTreeMap::new();
                keys.into_iter().zip(pairs).for_each(|(key, (_, value))| by_key.entry(key).or_default().push(value));
                Self::at_most(
                    Kind::Map,
                    by_key.into_iter().map(|(key, values)| (Self::String(key), Self::either(values))),
                )
            }
            None => Self::at_most(Kind::Map, pairs),
        }
    }

    pub(super) fn at_most(kind: Kind, pairs: impl IntoIterator<Item = (Value, Value)>) -> Self {
        let content: Vec<_> = pairs.into_iter().filter(|(key, value)| !key.is_error() && !value.is_error()).collect();
        let measure = Measure { is_known: false, ..Measure::of(content.iter().map(|(_, value)| value)) };
        Self::AtMost(kind, Rc::new(Measured { measure, content }))
    }

    /// For [`Value::either`], which decides what goes in.
    pub(super) fn alternatives_of(content: Vec<Value>) -> Self {
        Self::Either(Rc::new(Measured { measure: Measure { is_known: false, ..Measure::of(content.iter()) }, content }))
    }

    pub(super) fn measure(&self) -> Measure {
        match self {
            Self::List(elements) | Self::Set(elements) | Self::Either(elements) => elements.measure,
            Self::Map(fields) => fields.measure,
            Self::AtMost(_, pairs) => pairs.measure,
            Self::String(text) => Measure { size: 1 + text.len() / 16, depth: 0, is_known: true },
            Self::Null | Self::Bool(_) | Self::Number(_) => Measure { size: 1, depth: 0, is_known: true },
            Self::Unknown(..) | Self::Error(_) => Measure { size: 1, depth: 0, is_known: false },
        }
    }

    pub fn is_known(&self) -> bool {
        self.measure().is_known
    }

    pub fn is_error(&self) -> bool {
        matches!(self, Self::Error(_))
    }

    /// Whether the two are equal, where that is quick to tell.
    pub(super) fn is_plainly(&self, other: &Self) -> bool {
        match (self, other) {
            _ if self.measure().size <= QUICK_TO_COMPARE => self == other,
            (Self::List(a), Self::List(b)) | (Self::Set(a), Self::Set(b)) => Rc::ptr_eq(a, b),
            (Self::Map(a), Self::Map(b)) => Rc::ptr_eq(a, b),
            (Self::String(a), Self::String(b)) => Rc::ptr_eq(a, b),
            _ => false,
        }
    }

    pub(super) fn kind(&self) -> Option<Kind> {
        match self {
            Self::List(_) => Some(Kind::List),
            Self::Set(_) => Some(Kind::Set),
            Self::Map(_) => Some(Kind::Map),
            Self::AtMost(kind, _) => Some(*kind),
            _ => None,
        }
    }

    fn set_order(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => a.total_cmp(b),
            (Self::Number(_), _) => Ordering::Less,
            (_, Self::Number(_)) => Ordering::Greater,
            _ => (self.as_text().is_none(), self.as_text()).cmp(&(other.as_text().is_none(), other.as_text())),
        }
    }
}

/// Drops each known element that an earlier one equals.
pub(super) fn distinct(mut elements: Vec<Value>) -> Vec<Value> {
    let mut seen = HashSet::new();
    elements.retain(|element| !element.is_known() || element.to_json().is_none_or(|json| seen.insert(json)));
    elements
}
