//! The entries that belong in the resource's own `lifecycle`, for a list that is written inside one of its blocks.

use std::collections::BTreeSet;

use super::facts::ModuleFacts;
use super::resolve::{Resolved, resolve};
use crate::model::Resource;
use crate::prose::series;
use crate::rewrite::ignore_changes::{ATTRIBUTE, Entry, IgnoreList};
use crate::syntax::{self, Block, Item};

/// `misplaced` is an `ignore_changes` or a `lifecycle` in the last block of `chain`.
pub fn advice(facts: &ModuleFacts, resource: &Resource, chain: &[&Block], misplaced: &Item) -> String {
    let Some(resolved) = narrowest(facts, resource, chain, misplaced).filter(|all| !all.is_empty()) else {
        return format!(
            "move the entries to the resource's own `lifecycle`, each as a path that starts at `{}`",
            chain[0].name()
        );
    };
    // A wildcard that stands for several indexes is left for `tfmod apply` to expand.
    let shown = |one: &Resolved| match facts.expander.expand(resource, &one.path) {
        Ok(expansion) if expansion.paths.len() == 1 => format!("`{}`", expansion.paths[0]),
        _ => format!("`{}`", one.path),
    };
    let entries: BTreeSet<_> = resolved.iter().map(shown).collect();
    let costs: BTreeSet<_> = resolved.iter().flat_map(|one| &one.costs).map(|cost| format!("; that {cost}")).collect();
    format!("remove it, and list {} in the resource's own `lifecycle`{}", series(entries), String::from_iter(costs))
}

/// None unless every entry has a path.
fn narrowest(facts: &ModuleFacts, resource: &Resource, chain: &[&Block], misplaced: &Item) -> Option<Vec<Resolved>> {
    let (holder, object) = (chain[chain.len() - 1], misplaced.as_attribute().and_then(syntax::outline_object));
    let list = match (misplaced, &object) {
        (Item::Attribute(attribute), None) => IgnoreList::new(holder, attribute),
        (Item::Block(lifecycle), _) | (_, Some(lifecycle)) => {
            IgnoreList::new(lifecycle, lifecycle.content()?.body.attribute(ATTRIBUTE)?)
        }
    };
    // A block's name may be one that no path can hold.
    let path = |text: String| Some(Entry::parse(&text)).filter(|entry| !entry.segments.is_empty());
    let resolved = |text: String| resolve(facts, resource, &path(text)?).ok();
    if list.is_all() {
        return Some(vec![resolved(path_to(resource, chain))?]);
    }
    let mut all = Vec::new();
    for entry in &list.parsed {
        let mut chains = setting(chain, entry.names().first()?);
        if chains.is_empty() {
            chains.push(chain.to_vec());
        }
        for chain in chains {
            all.push(resolved(format!("{}.{}", path_to(resource, &chain), entry.text))?);
        }
    }
    Some(all)
}

/// The chains to the outermost blocks that set `name`, from the end of `chain` down.
fn setting<'m>(chain: &[&'m Block], name: &str) -> Vec<Vec<&'m Block>> {
    let Some(content) = chain[chain.len() - 1].content() else { return Vec::new() };
    if content.body.named(name).next().is_some() {
        return vec![chain.to_vec()];
    }
    content.body.blocks().flat_map(|inner| setting(&[chain, &[inner]].concat(), name)).collect()
}

/// Each block with its index, or with a wildcard where a `dynamic` block decides that.
fn path_to(resource: &Resource, chain: &[&Block]) -> String {
    let step = |(depth, block): (usize, &&Block)| {
        let siblings = match depth.checked_sub(1).and_then(|above| chain[above].content()) {
            Some(parent) => parent.body.named(block.name()).collect(),
            None => resource.items(block.name()),
        };
        let mut fixed = siblings.iter().map_while(|item| item.as_block().filter(|sibling| !sibling.is_dynamic()));
        match fixed.position(|sibling| std::ptr::eq(sibling, *block)) {
            _ if block.name() == "timeouts" => block.name().to_owned(),
            Some(index) => format!("{}[{index}]", block.name()),
            None => format!("{}[*]", block.name()),
        }
    };
    chain.iter().enumerate().map(step).collect::<Vec<_>>().join(".")
}
