//! Makes sure that a resource ignores an entry, whatever its `lifecycle` looks like.

use super::advice::{how_to_bound, listed};
use super::defect::Defect;
use super::facts::ModuleFacts;
use super::resolve::resolve;
use super::review::Review;
use crate::finding::{Finding, Fix, Remedy, Safety};
use crate::model::{AttrPath, Context, Module, Resource, Step};
use crate::rewrite::ignore_changes::{Entry, IgnoreChanges, marker_for};
use crate::syntax::Item;

pub struct Adder<'a> {
    facts: ModuleFacts<'a>,
}

impl<'a> Adder<'a> {
    pub fn new(module: &'a Module, context: Context<'a>) -> Self {
        Self { facts: ModuleFacts::new(module, context) }
    }

    /// Whether all that `entry` means is ignored. It may leave out indexes, and name a key with a dot.
    pub fn is_ignored(&self, resource: &Resource, entry: &Entry) -> bool {
        let ignored = IgnoreChanges::of(resource);
        let Some(written) = entry.path() else { return ignored.is_all() };
        if written.len() == 1 || ignored.lists.is_empty() {
            return ignored.covers(&written);
        }
        let meant = resolve(&self.facts, resource, entry).map_or(written, |resolved| resolved.path);
        let is_each_covered = |pattern: &AttrPath| {
            let expansion = self.facts.expander.expand(resource, pattern);
            expansion.is_ok_and(|expansion| expansion.paths.iter().all(|path| ignored.covers(path)))
        };
        ignored.covers(&meant) || is_each_covered(&with_block_wildcards(resource, &meant))
    }

    /// The finding that adds `entry`, or `None` if it is already ignored.
    pub fn ensure(&self, resource: &Resource, entry: &Entry) -> Option<Finding> {
        let finding = |remedy| {
            Finding::new(
                resource.address(),
                resource.block.header(),
                format!("`{}` is not ignored", entry.text),
                remedy,
            )
        };
        let ignored = IgnoreChanges::of(resource);
        if ignored.is_all() {
            return None;
        }
        let resolved = match resolve(&self.facts, resource, entry) {
            Ok(resolved) if resolved.defects.contains(&Defect::ReadOnly) => {
                return Some(finding(Remedy::Manual(
                    "only the provider sets it, so there is nothing to ignore".to_owned(),
                )));
            }
            Ok(resolved) => resolved,
            Err(stuck) => return Some(finding(Remedy::Manual(format!("it {}; {}", stuck.problem, stuck.advice)))),
        };
        if ignored.covers(&resolved.path) {
            return None;
        }
        let expansion = match self.facts.expander.expand(resource, &resolved.path) {
            Ok(expansion) => expansion,
            Err(open) => return Some(finding(Remedy::Manual(how_to_bound(resource, &open)))),
        };
        let entries: Vec<_> =
            expansion.paths.iter().filter(|path| !ignored.covers(path)).map(AttrPath::to_string).collect();
        if entries.is_empty() {
            return None;
        }
        let is_wildcard = resolved.path.has_wildcard();
        let new_marker = || match ignored.effective() {
            Some(list) => Review::new(&self.facts, resource, &ignored, list).new_marker(&resolved.path),
            None => Some(marker_for(&resolved.path)),
        };
        let Some(edits) = ignored.add(is_wildcard.then(new_marker).flatten().as_deref(), &entries) else {
            let advice = "its `lifecycle` is not valid; repair it with `tfmod apply` first";
            return Some(finding(Remedy::Manual(advice.to_owned())));
        };
        let fix = Fix::new(
            format!("add {}", listed(&entries)),
            edits,
            resolved.costs.iter().fold(Safety::Safe, Safety::and_cost),
        );
        let fix = Fix { claims: vec![resource.address().into()], ..fix };
        Some(Finding {
            evidence: is_wildcard.then_some(expansion.evidence),
            notes: resolved.notes,
            ..finding(Remedy::Fix(fix))
        })
    }
}

/// `path` with a wildcard wherever it goes into blocks without an index. With no schema, one block may be a list.
fn with_block_wildcards(resource: &Resource, path: &AttrPath) -> AttrPath {
    let (mut pattern, mut items) = (AttrPath::default(), Vec::new());
    for step in path.iter() {
        if let Step::Name(name) = step {
            let blocks: Vec<_> = items.iter().filter_map(|item: &&Item| item.as_block()?.content()).collect();
            if !blocks.is_empty() && matches!(pattern.last(), Some(Step::Name(_))) {
                pattern.push(Step::Every);
            }
            let nested = || blocks.iter().flat_map(|block| block.body.named(name)).collect();
            items = if pattern.is_empty() { resource.items(name) } else { nested() };
        }
        pattern.push(step.clone());
    }
    pattern
}
