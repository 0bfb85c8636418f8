//! Guarantee 8, that the Terraform which a module allows can load what was written, and guarantee 10, that a module
//! tree whose constraints could be met still can be.

use std::path::Path;

use super::difference::Difference;
use crate::engine::landed::Breach;
use crate::model::{Address, Constraint, Crossing, Declaration, Kind, Module, Reach, Snapshot, Version};
use crate::rewrite::moved;
use crate::text::seen_from;

/// The first Terraform that reads each kind of block, or type of resource.
const FEATURES: [(&str, Version); 6] = [
    ("moved", moved::SINCE),
    ("terraform_data", Version(1, 4, 0)),
    ("import", Version(1, 5, 0)),
    ("check", Version(1, 5, 0)),
    ("removed", Version(1, 7, 0)),
    ("ephemeral", Version(1, 10, 0)),
];

pub fn check(difference: &Difference) -> Vec<Breach> {
    [features, trees].iter().flat_map(|check| check(difference)).collect()
}

fn features(difference: &Difference) -> Vec<Breach> {
    let Difference { old, new, .. } = difference;
    let mut breaches = Vec::new();
    for (feature, since) in FEATURES {
        let uses =
            |declaration: &Declaration| [declaration.block.kind(), declaration.address.type_name()].contains(&feature);
        if let Some(first) = new.declarations.iter().find(|declaration| uses(declaration))
            && !new.module.requirements().terraform.allows_at_least(since)
            && !old.module.all_declarations().any(|declaration| uses(&declaration))
        {
            let reason =
                format!("write `{feature}`, which needs Terraform {since}, where `required_version` rules that out");
            breaches.push(difference.breach(&[&first.address], feature, reason));
        }
    }
    breaches
}

/// What `module` demands of a provider, by its source, or with none, of Terraform.
fn demand(module: &Module, provider: Option<&str>) -> Constraint {
    let requirements = module.requirements();
    let Some(source) = provider else { return requirements.terraform.clone() };
    let named = requirements.providers().filter(|provider| provider.source == source);
    Constraint::all(named.map(|provider| provider.constraint))
}

/// The upgrades of the provider that the run makes.
fn crossings<'d>(difference: &'d Difference, source: &'d str) -> impl Iterator<Item = Crossing> + 'd {
    let all = difference.landed.iter().flat_map(|fix| fix.job.codemods).filter_map(|codemod| codemod.crossing());
    let provider = source.strip_prefix("hashicorp/").map(|kind| kind.trim_end_matches("-beta"));
    all.filter(move |crossing| Some(crossing.provider) == provider)
}

fn trees<'d>(difference: &Difference<'d>) -> Vec<Breach> {
    let Difference { old, new, .. } = difference;
    if !new.declarations.iter().any(|declaration| matches!(declaration.block.kind(), "terraform" | "provider")) {
        return Vec::new();
    }
    let providers = difference.changes_providers().then(|| new.module.requirements().providers());
    let sources: Vec<_> = providers.into_iter().flatten().map(|provider| provider.source).collect();
    let mut breaches = Vec::new();
    for provider in sources.iter().map(|source| Some(source.as_str())).chain([None]) {
        let own = demand(new.module, provider);
        let crossings = || provider.into_iter().flat_map(|source| crossings(difference, source));
        // A tree that crosses a major version is judged as a whole, once all of its modules are planned.
        if own == demand(old.module, provider) || crossings().any(|it| old.snapshot.is_before(difference.dir(), &it)) {
            continue;
        }
        // That judgement also names the call of an installed module that is in the way, in any tree.
        let counts_installed = crossings().next().is_none();
        let tree = |snapshot: &'d Snapshot, root: &Path| {
            let installed = counts_installed.then(|| snapshot.installed_in(root));
            Vec::from_iter(snapshot.tree_of(root).into_iter().chain(installed.into_iter().flatten()))
        };
        let can_be_met = |snapshot, root: &Path| {
            Constraint::all(tree(snapshot, root).iter().map(|it| demand(it, provider))).can_be_met()
        };
        let mut roots = new.snapshot.roots_of(difference.dir(), Reach::Repository);
        roots.retain(|root| !can_be_met(new.snapshot, root) && can_be_met(old.snapshot, root));
        let partners: Vec<_> = roots
            .iter()
            .flat_map(|root| tree(new.snapshot, root))
            .filter(|module| !demand(module, provider).overlaps(own.clone()))
            .map(|module| module.dir.clone())
            .collect();
        let Some(rival) = partners.first() else { continue };
        let name = provider.unwrap_or("Terraform");
        let reason = match seen_from(difference.dir(), rival) {
            here if here.is_empty() => format!(
                "leave no version of {name} that this module allows, as another of its constraints stays as it is"
            ),
            other => format!(
                "leave no version of {name} that both this module and the one in `{other}` allow, and they load together"
            ),
        };
        let short_name = provider.and_then(|source| source.rsplit('/').next()).unwrap_or_default();
        let holders = [Address::new(Kind::Other, "", "terraform"), Address::new(Kind::Other, "provider", short_name)];
        let version = format!("{}.{}", own.lowest.0, own.lowest.1);
        let mut breach = difference.breach(&[&holders[0], &holders[1]], &version, reason);
        breach.partners = partners;
        breaches.push(breach);
    }
    breaches
}
