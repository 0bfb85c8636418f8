//! A top-level definition as Terraform sees it once override files are merged in.

use super::{Address, ProviderConfig};
use crate::syntax::{Attribute, Block, Item};

/// A `resource`, or any other labelled top-level block, with the blocks that override it.
#[derive(Clone, Debug)]
pub struct Resource<'m> {
    pub block: &'m Block,
    /// In the order that Terraform applies them.
    pub overrides: Vec<&'m Block>,
}

impl<'m> Resource<'m> {
    pub fn new(block: &'m Block) -> Self {
        Self { block, overrides: Vec::new() }
    }

    /// The base block, then its overrides.
    pub fn layers(&self) -> impl DoubleEndedIterator<Item = &'m Block> + '_ {
        [self.block].into_iter().chain(self.overrides.iter().copied())
    }

    pub fn type_name(&self) -> &'m str {
        self.block.label(0)
    }

    pub fn name(&self) -> &'m str {
        self.block.label(self.block.labels.len().saturating_sub(1))
    }

    pub fn address(&self) -> Address {
        Address::of(self.block)
    }

    pub fn attribute(&self, name: &str) -> Option<&'m Attribute> {
        self.layers().rev().find_map(|layer| layer.body.attribute(name))
    }

    /// Whether an argument such as `sensitive` is set, and not plainly to `false`.
    pub fn is_flagged(&self, flag: &str) -> bool {
        self.attribute(flag).is_some_and(|it| it.value_text() != "false")
    }

    /// `count` or `for_each`, if it has one.
    pub fn repetition(&self) -> Option<&'m Attribute> {
        self.attribute("count").or_else(|| self.attribute("for_each"))
    }

    /// What sets `name`. An override's blocks replace all earlier blocks of that name.
    pub fn items(&self, name: &str) -> Vec<&'m Item> {
        let per_layer = self.layers().rev().map(|layer| layer.body.named(name).collect::<Vec<_>>());
        per_layer.into_iter().find(|items| !items.is_empty()).unwrap_or_default()
    }

    /// The provider configuration that it chooses, declares, or gets by its type.
    pub(crate) fn provider(&self) -> ProviderConfig {
        let chosen = self.attribute("provider").map(|chosen| ProviderConfig::parse(&chosen.value_text()));
        let implied = || ProviderConfig::parse(self.type_name().split('_').next().unwrap_or_default());
        chosen.or_else(|| ProviderConfig::of(self.block)).unwrap_or_else(implied)
    }

    /// The module's own name for the resource's provider.
    pub fn provider_name(&self) -> String {
        self.provider().name
    }
}
