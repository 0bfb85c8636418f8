//! Raising the constraints that a codemod's result needs.

use super::step::Upgrade;
use crate::finding::{Finding, Fix, Remedy, Safety, Stage};
use crate::model::{Dialect, Module, Version};
use crate::rewrite::requirement;
use crate::text::{Edit, Location};

/// The new floor, and the edits to the constraints that the module has. With none, `terraform init` takes the newest
/// version already.
pub fn raised(module: &Module, upgrade: &Upgrade, requires: &[(String, Version)]) -> (Version, Vec<Edit>) {
    let name = upgrade.provider();
    let floor = requires
        .iter()
        .find(|(required, _)| required == name)
        .map_or(Version(upgrade.to.version.0, 0, 0), |(_, floor)| *floor);
    let providers = [name.to_owned(), format!("{name}-beta")].map(|name| module.requirements().provider(&name));
    (
        floor,
        providers
            .iter()
            .flat_map(|provider| requirement::rewritten(&provider.written, floor, Dialect::Provider))
            .collect(),
    )
}

pub fn raise(module: &Module, upgrade: &Upgrade, requires: &[(String, Version)]) -> Option<Finding> {
    let (name, (floor, edits)) = (upgrade.provider(), raised(module, upgrade, requires));
    let first = edits.first()?;
    let (at, summary) = (Location::new(&first.file, first.span), format!("write {}", first.text));
    let remedy =
        Remedy::Fix(Fix { claims: vec![format!("provider {name}")], ..Fix::new(summary, edits, Safety::Safe) });
    let finding = Finding::new(format!("provider.{name}"), at, format!("versions before {floor} are allowed"), remedy);
    Some(Finding { stage: Stage::Raise, ..finding.with_note("run `terraform init -upgrade` to update the lock file") })
}
