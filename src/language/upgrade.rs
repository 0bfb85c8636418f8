//! What an upgrade derives from the two versions' schemas: a finding for whatever no step dealt with.

mod changes;
mod comparison;
mod read;
mod retyped;
mod secrets;
mod user;
mod written;

use std::collections::HashSet;

use super::readers;
use super::selector::Selector;
use super::step::Step;
use super::subject::{Observation, Subject};
use crate::finding::Impact;
use crate::rewrite::ignore_changes::IgnoreChanges;
use crate::text::Location;
use changes::Changes;
use comparison::Comparison;

/// What the new version lacks, deprecates or changes of the subject, beyond what the steps of `selectors` have `said`.
pub fn leftovers(
    subject: &Subject,
    selectors: &[&Selector],
    said: &[(Observation, Impact)],
) -> Vec<(Observation, Impact)> {
    let Some(upgrade) = subject.pass.upgrade.filter(|upgrade| upgrade.covers(subject.pass.module, subject.resource))
    else {
        return Vec::new();
    };
    let changes = Changes::of(upgrade, &subject.type_key());
    let (definition, old) = (subject.resource, changes.old.as_deref());
    let mut comparison = Comparison {
        subject,
        upgrade,
        new: changes.new.as_deref(),
        selectors,
        said,
        path: Vec::new(),
        seen: Vec::new(),
    };
    let is_read = changes.names.iter().any(|name| subject.may_be_read(name));
    let is_written = changes.concerns_all || changes.names.iter().any(|name| subject.mentions(name));
    let listed: Vec<_>;
    match changes.new.as_deref() {
        None if old.is_some() => comparison.gone(definition.block.header(), definition.type_name()),
        Some(new) if is_written || is_read => {
            comparison.written(definition, old, new);
            listed = IgnoreChanges::of(definition).lists.iter().flat_map(readers::listed).collect();
            let entries = listed.iter().map(|listed| &listed.read);
            let reads = if is_read { &subject.uses().reads[..] } else { &[] };
            reads.iter().chain(entries).for_each(|read| comparison.read(read, old, new));
        }
        _ => {}
    }
    let mut seen = comparison.seen;
    seen.extend(secrets::exposed(subject, upgrade, &changes));
    if seen.is_empty() {
        return seen;
    }

    // Each gives way to what a step says of the same name, and to a graver one. A block's header is no name: what is
    // said there was sorted out by its words.
    let place = |seen: &Observation| (seen.location().file.path.clone(), seen.location().span.start);
    let is_at_header = |seen: &Observation| seen.location().span == definition.block.header().span;
    let at_names = said.iter().filter(|(said, _)| changes.new.is_none() || !is_at_header(said));
    let mut spoken_for: HashSet<_> = at_names.map(|(said, _)| place(said)).collect();
    let is_retired = selectors.iter().flat_map(|selector| &selector.steps).any(Step::retires_type);
    seen.retain(|(_, impact)| !is_retired || *impact == Impact::Blocking && changes.new.is_some());
    seen.sort_by_key(|(_, impact)| std::cmp::Reverse(*impact));
    seen.retain(|(seen, impact)| !is_edited(seen.location(), *impact, said) && spoken_for.insert(place(seen)));
    seen
}

/// A fix speaks for the places that it edits, unless their `own` impact holds the upgrade and its does not.
fn is_edited(Location { file, span }: &Location, own: Impact, said: &[(Observation, Impact)]) -> bool {
    let changes = said.iter().filter_map(|(said, impact)| match said {
        Observation::Change(change) if impact.holds() || !own.holds() => Some(change),
        _ => None,
    });
    let mut edits = changes.flat_map(|change| &change.edits);
    edits.any(|edit| edit.file.path == file.path && (edit.span.start..=edit.span.end).contains(&span.end))
}
