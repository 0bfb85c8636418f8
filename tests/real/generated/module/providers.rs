//! Aliases of the null provider, and the ways in which they reach a resource.

use super::{Builder, Module};
use crate::generated::code::{Argument, Block};
use crate::generated::dice::Feature;

impl Builder<'_> {
    pub(super) fn aliases(&mut self) {
        // A test may run any module as the root, where nothing would pass it an alias.
        let percent = if self.depth == 0 { 100 } else { 50 * usize::from(!self.dice.has(Feature::Tests)) };
        if !self.dice.uses(Feature::Aliases, percent) {
            return;
        }
        let alias = self.dice.pick(&["east", "app", "main"]);
        if self.depth == 0 {
            self.add(Block::new("provider", &["null"]));
            self.add(Block::new("provider", &["null"]).literal("alias", alias));
        }
        self.module.aliases.push(format!("null.{alias}"));
    }

    pub(super) fn requirements(&mut self) {
        let mut fields = vec![("source".to_owned(), Argument::Literal("hashicorp/null".into()))];
        if self.depth > 0 && !self.module.aliases.is_empty() {
            fields.push(("configuration_aliases".to_owned(), Argument::BareList(self.module.aliases.clone())));
        }
        if self.dice.has(Feature::Aliases) || self.dice.chance(30) {
            let providers = Block::new("required_providers", &[]).argument("null", Argument::Object(fields));
            self.add(Block::new("terraform", &[]).literal("required_version", ">= 1.9").holding(providers));
        }
    }

    pub(super) fn with_provider(&self, block: Block) -> Block {
        match self.module.aliases.first() {
            Some(alias) if self.dice.chance(50) => block.bare("provider", alias),
            _ => block,
        }
    }

    pub(super) fn with_providers(&self, call: Block, child: &Module) -> Block {
        // A module can pass on only what it was passed by name.
        let passes_on = child.blocks.iter().flat_map(|block| &block.arguments).any(|(name, _)| name == "providers");
        if child.aliases.is_empty() && !passes_on && !self.dice.uses(Feature::Aliases, 40) {
            return call;
        }
        let default = ["null".to_owned()];
        let own = [&default[..], &self.module.aliases].concat();
        let passed =
            default.iter().chain(&child.aliases).map(|name| (name.clone(), Argument::Bare(self.dice.pick(&own))));
        call.argument("providers", Argument::Object(passed.collect()))
    }
}
