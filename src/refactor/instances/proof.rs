//! Compares the module before and after, in each environment. Fixes that share their variables are compared at once.

use std::collections::{BTreeMap, BTreeSet};

use super::environments::Environments;
use super::layout::Instances;
use super::{Group, outermost};
use crate::meaning::{Comparison, Difference, Manner, Moves};
use crate::model::Address;
use crate::rewrite::splice::applied;

/// For each of `groups`, what it would change, in words that follow "it would".
pub fn differences(environments: &Environments, groups: &[Group]) -> Vec<Option<String>> {
    let mut batches: BTreeMap<BTreeSet<_>, Vec<_>> = BTreeMap::new();
    for (position, group) in groups.iter().enumerate().filter(|(_, it)| it.outcome.obstacles.is_empty()) {
        batches.entry(group.changes.iter().flat_map(|it| it.variables.clone()).collect()).or_default().push(position);
    }
    let mut found = vec![None; groups.len()];
    for (variables, batch) in &batches {
        let mut pending = vec![&batch[..]];
        while let Some(part) = pending.pop() {
            match (difference(environments, variables, &Vec::from_iter(part.iter().map(|&it| &groups[it]))), part) {
                (None, _) => {}
                (difference, [only]) => found[*only] = difference,
                _ => pending.extend(part.chunks(part.len().div_ceil(2))),
            }
        }
    }
    found
}

fn difference(environments: &Environments, variables: &BTreeSet<Address>, groups: &[&Group]) -> Option<String> {
    let Environments { module, context, .. } = *environments;
    let edits = outermost(groups.iter().flat_map(|group| &group.outcome.edits));
    let Ok(after) = applied(context.snapshot, &edits) else { return Some("edit the same text twice".to_owned()) };
    let changes = || groups.iter().flat_map(|group| &group.changes);
    // Where a block has no instance, there is nothing of it to compare.
    let any = changes().any(|change| change.layout.is_dormant).then(|| environments.any());
    environments.over(variables).iter().chain(&any).find_map(|environment| {
        let (mut assumed, mut moves) = (environment.assumed.clone(), Moves::default());
        for change in changes() {
            let known = change.keys().and_then(|keys| Instances::of(environment, change, keys).ok()?);
            let instances = known.as_ref().or(change.layout.from_states.as_ref());
            assumed.extend(instances.iter().flat_map(|it| it.assumed.clone()));
            change
                .moves(instances.map_or(&change.layout.names, |it| &it.names))
                .into_iter()
                .for_each(|it| moves.add(it));
        }
        let manner = Manner { assumed: &assumed, ..Manner::default() };
        Comparison { context, top: &module.dir, moves: &moves, manner }.with(&after).first().map(without_keys)
    })
}

/// A key may be a secret.
fn without_keys(difference: &Difference) -> String {
    let words = difference.to_string();
    words.split_once("[\"").map_or(words.clone(), |(start, _)| start.to_owned())
}
