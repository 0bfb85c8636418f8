//! Whether the run's codemods cover every major version that a tree would cross.

use super::tree::Upgrade;
use crate::catalogue;
use crate::codemod::crossings;
use crate::finding::Finding;
use crate::model::{Constraint, Crossing, Dialect, Module, Snapshot, Terms, Version};
use crate::prose::series;
use crate::text::Location;

/// `modules` are those of one tree, its top first.
pub fn findings(upgrade: &Upgrade, modules: &[&Module], snapshot: &Snapshot) -> Vec<Finding> {
    let (Crossing { provider, to, .. }, Some(top)) = (upgrade.goal, modules.first()) else { return Vec::new() };
    let (in_use, subject) = (snapshot.versions_of_tree(&top.dir, provider), format!("provider.{provider}"));
    let written: Vec<_> = modules.iter().flat_map(|module| module.requirements().written_for(provider)).collect();
    let unreadable = written.iter().filter(|place| Terms::at(place, Dialect::Provider).is_none()).map(|place| {
        let advice = format!("write it as a plain string, such as \"~> {}.0\", and run again", upgrade.goal.from);
        upgrade.obstacle(&subject, saved(snapshot, place), "this version constraint cannot be read".to_owned(), advice)
    });
    let mut findings: Vec<_> = unreadable.collect();
    let Some(at) = place(upgrade, modules, snapshot) else { return findings };

    let (crossings, shipped) = (crossings(&upgrade.codemods), catalogue::shipped_names());
    let pack = |major: u32| Some(format!("{provider}-{major}")).filter(|name| shipped.contains(name));
    let flags = |majors: &[u32]| series(majors.iter().filter_map(|&major| Some(format!("`-c {}`", pack(major)?))));
    let is_covered = |major: &u32| crossings.iter().any(|crossing| (crossing.from + 1..=crossing.to).contains(major));
    let skipped: Vec<_> = (in_use.lowest.0 + 1..to).filter(|major| !is_covered(major)).collect();
    let must_cross: Vec<_> =
        skipped.iter().copied().filter(|&major| !in_use.allows_at_least(Version(major, 0, 0))).collect();
    if let Some(&first) = must_cross.first() {
        let message = format!("the tree is on {provider} {}, so version {first} would be skipped", first - 1);
        let advice = match must_cross.iter().rfind(|&&major| pack(major).is_none()) {
            Some(major) => {
                format!("no pack covers {provider} {major}; go there by the provider's guide, and run again")
            }
            None => format!("add {}", flags(&skipped)),
        };
        findings.push(upgrade.obstacle(&subject, at, message, advice));
        return findings;
    }
    if let Some(first) = skipped.iter().find(|&&major| pack(major).is_some()) {
        let message = format!("the tree may still be on {provider} {}, so version {first} may be skipped", first - 1);
        let advice = format!("add {}, or run `terraform init` so that a lock file says which it is", flags(&skipped));
        let cost = format!("what version {first} changes is not looked for, now or in a later run");
        findings.push(upgrade.risk(&subject, at.clone(), message, [advice, cost]));
    }
    if pack(to + 1).is_some()
        && in_use.overlaps(Constraint::major(to + 1))
        && (snapshot.is_root(top) || snapshot.decides_for_units(&top.dir))
    {
        let message = format!("the constraint is open, so the tree may be on {provider} {} already", to + 1);
        let advice = format!("add {}, or run `terraform init` so that a lock file says which it is", flags(&[to + 1]));
        let cost =
            format!("the constraint then ends before version {}, and a state written by that may not load", to + 1);
        findings.push(upgrade.risk(&subject, at, message, [advice, cost]));
    }
    findings
}

/// Where to say something of the version of `modules`: at their first constraint, or else at their first block.
pub fn place(upgrade: &Upgrade, modules: &[&Module], snapshot: &Snapshot) -> Option<Location> {
    let mut written = modules.iter().flat_map(|module| module.requirements().written_for(upgrade.goal.provider));
    let mut blocks = modules.iter().flat_map(|module| &module.files).flat_map(|file| file.body().blocks());
    written.next().cloned().or_else(|| Some(blocks.next()?.header())).map(|place| saved(snapshot, &place))
}

pub fn saved(snapshot: &Snapshot, place: &Location) -> Location {
    snapshot.file(&place.file.path).map_or(place.clone(), |file| file.saved_location(place))
}
