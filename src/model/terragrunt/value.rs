//! What a Terragrunt expression stands for, as far as paths and the keys of objects go.

use std::path::Path;
use std::sync::Arc;

use crate::syntax::{Attribute, Block, Body, Expr, File, Item, Label};
use crate::text::{Location, SourceFile};

/// A file as it is read for one unit. Its functions give other paths in another unit.
#[derive(Clone, Copy)]
pub struct Frame<'s> {
    pub file: &'s File,
    /// As it was named. `file` is what a symlink leads to.
    pub(super) path: &'s Path,
    /// The file that includes this one, or else `path`.
    pub(super) config: &'s Path,
    pub(super) unit: &'s Path,
}

impl<'s> Frame<'s> {
    pub(super) fn is_included(self) -> bool {
        self.path != self.config
    }

    /// Where relative paths start.
    pub(super) fn dir(self) -> &'s Path {
        folder(self.config)
    }

    pub fn blocks(self, kind: &'s str) -> impl Iterator<Item = &'s Block> {
        self.file.body().blocks().filter(move |block| block.kind() == kind)
    }

    pub(super) fn is(self, other: Self) -> bool {
        (self.path, self.config) == (other.path, other.config)
    }
}

pub(super) fn folder(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// One of the things that an expression may give.
#[derive(Clone)]
pub enum Value<'s> {
    /// It holds [`UNKNOWN`](crate::model::source::UNKNOWN) for each piece that is not known.
    Text(String),
    /// Of two parts that give one key, the later wins.
    Object(Vec<Part<'s>>),
    Tuple(Frame<'s>, &'s Arc<SourceFile>, &'s [Expr]),
    /// What `read_terragrunt_config` or an exposed `include` gives.
    Config(Frame<'s>),
    Includes(Frame<'s>),
    Dependencies(Frame<'s>),
    /// With the file of the unit that it names, if that is known.
    Dependency(Option<&'s Path>),
    Outputs(Option<&'s Path>),
    /// The text of a file, or something decoded from it.
    Data(&'s File),
    Null,
    /// Terragrunt fails here, unless `try` is around it.
    Error,
    /// It may come from any Terragrunt file.
    Lost,
    Unknown,
}

#[derive(Clone)]
pub enum Part<'s> {
    Field(Field<'s>),
    /// Keys that are not written out, with what gives them.
    Open(Location, Value<'s>),
}

/// A key and its value, in an object literal or a block.
#[derive(Clone)]
pub struct Field<'s> {
    pub name: &'s str,
    /// Without its quotes.
    pub key: Location,
    /// The text that `value` is in, which for JSON is not the frame's.
    pub(super) file: &'s Arc<SourceFile>,
    /// `None` if it cannot be parsed.
    pub value: Option<&'s Expr>,
    pub frame: Frame<'s>,
    /// False if it is in one arm of a condition.
    pub is_certain: bool,
}

impl<'s> Part<'s> {
    pub(super) fn in_block(frame: Frame<'s>, block: &'s Block) -> impl Iterator<Item = Self> {
        block.body.items.iter().map(move |item: &Item| {
            let value = item.as_attribute().and_then(|attribute| attribute.expr().ok());
            let (name, key, file) = (item.name(), item.name_location(), &block.file);
            Self::Field(Field { name, key, file, value, frame, is_certain: true })
        })
    }

    pub(super) fn in_object(frame: Frame<'s>, file: &'s Arc<SourceFile>, fields: &'s [(Expr, Expr)]) -> Vec<Self> {
        let part = |(key, value): &'s (Expr, Expr)| {
            let key = key.unwrapped();
            let Some(name) = key.as_str() else { return Self::Open(Location::new(file, key.span), Value::Unknown) };
            let key = Location::new(file, Label { span: key.span }.inner(file));
            Self::Field(Field { name, key, file, value: Some(value), frame, is_certain: true })
        };
        fields.iter().map(part).collect()
    }

    /// The parts of whichever of `values` the code `at` gives.
    pub(super) fn of(values: Vec<Value<'s>>, at: &Location) -> Vec<Self> {
        let is_certain = values.len() == 1;
        let mut all = Vec::new();
        for value in values {
            match value {
                Value::Object(parts) => all.extend(parts.into_iter().map(|part| match part {
                    Self::Field(field) => Self::Field(Field { is_certain: is_certain && field.is_certain, ..field }),
                    open => open,
                })),
                Value::Null => {}
                other => all.push(Self::Open(at.clone(), other)),
            }
        }
        all
    }

    pub fn as_field(&self) -> Option<&Field<'s>> {
        if let Self::Field(field) = self { Some(field) } else { None }
    }
}

/// The fields among `parts` that are called `name`.
pub fn named<'p, 's>(parts: &'p [Part<'s>], name: &'p str) -> impl Iterator<Item = &'p Field<'s>> {
    parts.iter().filter_map(Part::as_field).filter(move |field| field.name == name)
}

/// The parts from the last one that is certain to give `name`. Those before it are overridden.
pub fn deciding<'p, 's>(parts: &'p [Part<'s>], name: &str) -> (&'p [Part<'s>], bool) {
    let last = parts.iter().rposition(|part| part.as_field().is_some_and(|it| it.name == name && it.is_certain));
    (&parts[last.unwrap_or(0)..], last.is_some())
}

/// The attributes in `body`, and in its blocks.
pub fn attributes_in(body: &Body) -> Vec<&Attribute> {
    body.attributes().chain(body.blocks().flat_map(|block| attributes_in(&block.body))).collect()
}
