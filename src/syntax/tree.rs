//! The outline of a file: its blocks and attributes, with their spans.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use super::{Expr, parse_expression};
use crate::text::{Location, Problem, SourceFile, Span};

#[derive(Debug, Default)]
pub struct Body {
    pub items: Vec<Item>,
}

#[derive(Debug)]
pub enum Item {
    Attribute(Attribute),
    Block(Block),
}

/// A name or a block label, with its quotes if it has any.
#[derive(Clone, Copy, Debug)]
pub struct Label {
    pub span: Span,
}

impl Label {
    /// The span without quotes.
    pub fn inner(self, file: &SourceFile) -> Span {
        match file.slice(self.span) {
            [b'"', .., b'"'] => Span::new(self.span.start + 1, self.span.end - 1),
            _ => self.span,
        }
    }

    /// Whether it is `name`. This is quicker than comparing [`text`](Self::text).
    pub fn is(self, file: &SourceFile, name: &str) -> bool {
        file.slice(self.inner(file)) == name.as_bytes()
    }

    pub fn text(self, file: &SourceFile) -> &str {
        str::from_utf8(file.slice(self.inner(file))).unwrap_or_default()
    }
}

#[derive(Debug)]
pub struct Attribute {
    pub file: Arc<SourceFile>,
    pub key: Label,
    pub value: Span,
    pub(super) parsed: OnceLock<Box<Result<Expr, Problem>>>,
}

#[derive(Debug)]
pub struct Block {
    pub file: Arc<SourceFile>,
    pub key: Label,
    pub labels: Vec<Label>,
    /// From `{` to `}`, both included.
    pub braces: Span,
    pub body: Body,
}

impl Attribute {
    pub fn name(&self) -> &str {
        self.key.text(&self.file)
    }

    pub fn span(&self) -> Span {
        self.key.span.to(self.value)
    }

    pub fn location(&self) -> Location {
        Location::new(&self.file, self.span())
    }

    pub fn value_text(&self) -> Cow<'_, str> {
        self.file.text(self.value)
    }

    pub fn expr(&self) -> Result<&Expr, &Problem> {
        self.parsed.get_or_init(|| Box::new(parse_expression(&self.file, self.value))).as_ref().as_ref()
    }

    /// The value, if it is a string with no interpolation.
    pub fn string(&self) -> Option<String> {
        super::unquote(&self.value_text())
    }
}

impl Block {
    /// The block's first word: `resource`, `lifecycle`, `dynamic`.
    pub fn kind(&self) -> &str {
        self.key.text(&self.file)
    }

    /// The label at `index`, or nothing.
    pub fn label(&self, index: usize) -> &str {
        self.labels.get(index).map_or("", |label| label.text(&self.file))
    }

    pub fn span(&self) -> Span {
        self.key.span.to(self.braces)
    }

    /// The kind and the labels.
    pub fn header(&self) -> Location {
        Location::new(&self.file, self.key.span.to(self.labels.last().unwrap_or(&self.key).span))
    }

    /// For a provisioner.
    pub(crate) fn runs_on_destroy(&self) -> bool {
        self.body.attribute("when").is_some_and(|when| when.value_text().trim_matches('"') == "destroy")
    }

    pub fn is_dynamic(&self) -> bool {
        !self.labels.is_empty() && self.key.is(&self.file, "dynamic")
    }

    /// The name of the nested blocks that this stands for, written out or `dynamic`.
    pub fn name(&self) -> &str {
        if self.is_dynamic() { self.label(0) } else { self.kind() }
    }

    /// The block that holds the arguments: `content` for a `dynamic` block, else this one.
    pub fn content(&self) -> Option<&Block> {
        if self.is_dynamic() { self.body.block("content") } else { Some(self) }
    }

    /// The name under which a `dynamic` block's content sees the current element.
    pub fn iterator(&self) -> Cow<'_, str> {
        match self.body.attribute("iterator") {
            Some(iterator) => iterator.string().map_or_else(|| iterator.value_text(), Cow::Owned),
            None => self.label(0).into(),
        }
    }
}

impl Item {
    pub fn name(&self) -> &str {
        self.name_label().text(self.file())
    }

    pub fn span(&self) -> Span {
        match self {
            Self::Attribute(attribute) => attribute.span(),
            Self::Block(block) => block.span(),
        }
    }

    pub fn file(&self) -> &Arc<SourceFile> {
        match self {
            Self::Attribute(attribute) => &attribute.file,
            Self::Block(block) => &block.file,
        }
    }

    fn name_label(&self) -> Label {
        match self {
            Self::Attribute(attribute) => attribute.key,
            Self::Block(block) if block.is_dynamic() => block.labels[0],
            Self::Block(block) => block.key,
        }
    }

    /// Where the item's name is written, without quotes.
    pub fn name_location(&self) -> Location {
        Location::new(self.file(), self.name_label().inner(self.file()))
    }

    pub fn as_attribute(&self) -> Option<&Attribute> {
        match self {
            Self::Attribute(attribute) => Some(attribute),
            Self::Block(_) => None,
        }
    }

    pub fn as_block(&self) -> Option<&Block> {
        match self {
            Self::Attribute(_) => None,
            Self::Block(block) => Some(block),
        }
    }
}

impl Body {
    pub fn attributes(&self) -> impl Iterator<Item = &Attribute> {
        self.items.iter().filter_map(Item::as_attribute)
    }

    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.items.iter().filter_map(Item::as_block)
    }

    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes().find(|attribute| attribute.key.is(&attribute.file, name))
    }

    pub fn block(&self, kind: &str) -> Option<&Block> {
        self.blocks().find(|block| block.key.is(&block.file, kind))
    }

    /// The attributes and blocks, `dynamic` ones included, that set `name`.
    pub fn named<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Item> {
        self.items.iter().filter(move |item| item.name_label().is(item.file(), name))
    }

    /// The items that hold `offset`, outermost first.
    pub fn enclosing(&self, offset: usize) -> impl Iterator<Item = &Item> {
        fn holder(body: &Body, offset: usize) -> Option<&Item> {
            let item = body.items.get(body.items.partition_point(|item| item.span().end <= offset))?;
            (item.span().start <= offset).then_some(item)
        }
        std::iter::successors(holder(self, offset), move |item| holder(&item.as_block()?.body, offset))
    }
}
