//! The type of a resource, as far as codemods need it.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// A value's type. `Inner` is how it refers to other types: by pointer in memory, by number in a bundle.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ShapeOf<Inner, Fields> {
    String,
    Number,
    Bool,
    /// Any type; the configuration decides.
    Dynamic,
    List(Inner),
    Set(Inner),
    Map(Inner),
    Object(Fields),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Nested(pub Arc<Shape>);

pub type Shape = ShapeOf<Nested, Arc<Object>>;

#[derive(Debug, Default, PartialEq)]
pub struct Object {
    /// Sorted by name.
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Field<Type = Shape> {
    pub name: String,
    pub shape: Type,
    /// Written as blocks, not with `=`.
    pub is_block: bool,
    /// A list or set of at most one.
    pub at_most_one: bool,
    /// Computed and not optional: only the provider sets it.
    pub read_only: bool,
    /// The provider gives it a value where none is written. A schema does not say this of blocks.
    pub computed: bool,
    pub required: bool,
    pub deprecated: bool,
    pub sensitive: bool,
}

impl<Type> Field<Type> {
    pub(super) fn with_shape<Other>(&self, shape: Other) -> Field<Other> {
        let Self { is_block, at_most_one, read_only, computed, required, deprecated, sensitive, .. } = *self;
        let name = self.name.clone();
        Field { name, shape, is_block, at_most_one, read_only, computed, required, deprecated, sensitive }
    }
}

impl<Inner, Fields> ShapeOf<Inner, Fields> {
    pub fn is_scalar(&self) -> bool {
        matches!(self, Self::String | Self::Number | Self::Bool)
    }

    pub(super) fn convert<I, F>(
        &self,
        inner: impl FnOnce(&Inner) -> I,
        fields: impl FnOnce(&Fields) -> F,
    ) -> ShapeOf<I, F> {
        match self {
            Self::String => ShapeOf::String,
            Self::Number => ShapeOf::Number,
            Self::Bool => ShapeOf::Bool,
            Self::Dynamic => ShapeOf::Dynamic,
            Self::List(element) => ShapeOf::List(inner(element)),
            Self::Set(element) => ShapeOf::Set(inner(element)),
            Self::Map(element) => ShapeOf::Map(inner(element)),
            Self::Object(object) => ShapeOf::Object(fields(object)),
        }
    }
}

impl Shape {
    pub fn element(&self) -> Option<&Shape> {
        match self {
            Self::List(element) | Self::Set(element) | Self::Map(element) => Some(&element.0),
            _ => None,
        }
    }

    /// The object that this is, or is a collection of.
    pub fn object(&self) -> Option<&Arc<Object>> {
        match self {
            Self::Object(object) => Some(object),
            other => other.element()?.object(),
        }
    }
}

impl Object {
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.binary_search_by(|field| field.name.as_str().cmp(name)).ok().map(|index| &self.fields[index])
    }

    /// The field at a path of names, with no indexes.
    pub fn field_at<S: AsRef<str>>(&self, path: &[S]) -> Option<&Field> {
        let (first, rest) = path.split_first()?;
        let field = self.field(first.as_ref())?;
        if rest.is_empty() { Some(field) } else { field.shape.object()?.field_at(rest) }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().map(|field| field.name.as_str())
    }
}

/// Such as `a set of strings`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let noun = |shape: &Self| match shape {
            Self::String => "string",
            Self::Number => "number",
            Self::Bool => "bool",
            Self::Dynamic => "value",
            Self::List(_) => "list",
            Self::Set(_) => "set",
            Self::Map(_) => "map",
            Self::Object(_) => "object",
        };
        write!(f, "{} {}", if matches!(self, Self::Object(_)) { "an" } else { "a" }, noun(self))?;
        self.element().map_or(Ok(()), |element| write!(f, " of {}s", noun(element)))
    }
}
