//! The parts of a module that have an address.

use super::{Address, Kind};
use crate::syntax::{Attribute, Block, File, Item};
use crate::text::{Location, Span};

/// A top-level block, a data source inside a `check`, or one local.
#[derive(Clone, Debug)]
pub struct Declaration<'m> {
    pub address: Address,
    pub block: &'m Block,
    /// For a local, its own part of `block`.
    pub local: Option<&'m Attribute>,
}

impl<'m> Declaration<'m> {
    /// What a top-level block declares.
    pub fn all_in(block: &'m Block) -> impl Iterator<Item = Self> {
        let items = if matches!(block.kind(), "locals" | "check") { &block.body.items[..] } else { &[] };
        let own = (block.kind() != "locals").then(|| Self::of(block));
        own.into_iter().chain(items.iter().filter_map(move |item| Self::inside(block, item)))
    }

    /// The innermost one that holds `offset`.
    pub fn at(file: &'m File, offset: usize) -> Option<Self> {
        let mut items = file.body().enclosing(offset);
        let block = items.next()?.as_block()?;
        Some(items.next().and_then(|item| Self::inside(block, item)).unwrap_or_else(|| Self::of(block)))
    }

    fn of(block: &'m Block) -> Self {
        Self { address: Address::of(block), block, local: None }
    }

    fn inside(block: &'m Block, item: &'m Item) -> Option<Self> {
        match (block.kind(), item) {
            ("locals", Item::Attribute(local)) => {
                Some(Self { address: Address::new(Kind::Local, "", local.name()), block, local: Some(local) })
            }
            ("check", Item::Block(data)) if data.kind() == "data" => Some(Self::of(data)),
            _ => None,
        }
    }

    pub fn span(&self) -> Span {
        self.local.map_or(self.block.span(), Attribute::span)
    }

    /// Where its name is written, without quotes.
    pub fn name_location(&self) -> Location {
        let Block { file, key, labels, .. } = self.block;
        let label = self
            .local
            .map_or(labels.get(usize::from(self.address.kind().is_typed())).unwrap_or(key), |local| &local.key);
        Location::new(file, label.inner(file))
    }
}
