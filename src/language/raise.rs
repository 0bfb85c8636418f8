//! Raising the constraints that a codemod's result needs.

use super::subject::Pass;
use crate::finding::{Finding, Fix, Impact, Safety};
use crate::model::{Crossing, Module, Version};
use crate::rewrite::moved;
use crate::rewrite::requirement::{self, TERRAFORM};
use crate::syntax::Block;
use crate::text::Edit;

/// What the upgrade does to a module's constraints when it has nothing else to change there.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Need {
    None,
    Floor,
    /// The module decides which release is installed, so it must not stay open to versions that nothing has covered.
    Range,
}

/// The last upgrade of the run for the provider is the one that raises a module.
fn goal(pass: &Pass, own: Crossing) -> Crossing {
    Crossing::furthest(pass.context.crossings.iter().copied().chain([own]), own.provider).unwrap_or(own)
}

fn need(pass: &Pass, goal: Crossing) -> Need {
    let (start, dir) = (pass.context.start, &pass.module.dir);
    let Some(module) = start.module(dir).ok().filter(|_| goal.is_ahead_of(pass.versions_in_use())) else {
        return Need::None;
    };
    let requirements = module.requirements();
    // Every module that has the file must make the same edit, and a root is likely to be among them.
    let is_linked = requirements
        .written_for(goal.provider)
        .iter()
        .any(|place| start.source().real_path(&place.file.path).is_ok_and(|real| real != place.file.path));
    if module.has_own_state() || pass.is_root() || is_linked {
        Need::Range
    } else if start.tops_of(dir).contains(dir) || !requirements.demand(goal.provider).allows(goal.floor) {
        Need::Floor
    } else {
        Need::None
    }
}

/// The edits to the constraints that `module` has on the provider of `crossing`. A root that has only a lock gains one.
fn edits(module: &Module, crossing: Crossing, need: Need) -> Vec<Edit> {
    let requirements = module.requirements();
    let is_stated = |name: &&String| {
        let provider = requirements.provider(name);
        !provider.written.is_empty() || need == Need::Range && provider.locked.is_some_and(|it| it < crossing.floor)
    };
    let end = if need == Need::Range { crossing.end() } else { Version::MAX };
    let names = requirements.names_of(crossing.provider);
    let ranges: Vec<_> = names.iter().filter(is_stated).map(|name| (name.as_str(), crossing.floor..end)).collect();
    let mut editable = module.files.iter().filter(|file| !file.is_json() && !file.is_override()).chain(&module.files);
    let first = (!ranges.is_empty()).then(|| editable.find_map(|file| file.body().blocks().next())).flatten();
    first.map(|first| requirement::confine(module, &ranges, first)).unwrap_or_default()
}

/// The finding that takes a module's constraints across, where that does not wait for another change.
pub fn finding(pass: &Pass, own: Crossing) -> Option<Finding> {
    let need = Some(own).filter(|own| goal(pass, *own) == *own).map(|goal| need(pass, goal))?;
    let edits = Some(need).filter(|need| *need != Need::None).map(|need| edits(pass.module, own, need))?;
    let (first, (name, terms)) = edits.iter().find_map(|edit| Some((edit, edit.constraints.first()?)))?;
    let finding = requirement::finding(first, name, terms, Fix::new("", edits.clone(), Safety::Safe));
    Some(Finding { impact: Some(Impact::Blocking), ..finding })
}

/// The edits that go with a change to `user`, after which the module demands what `requires` lists.
pub fn along(pass: &Pass, own: Option<Crossing>, requires: &[(String, Version)], user: &Block) -> Vec<Edit> {
    let (module, requirements) = (pass.module, pass.module.requirements());
    let local_name = |name: &str| {
        let mut names = requirements.names_of(name).into_iter();
        names.find(|local| requirements.official(local) == Some(name)).unwrap_or_else(|| name.to_owned())
    };
    let others = requires.iter().filter(|(name, _)| own.is_none_or(|own| own.provider != name));
    let floors: Vec<_> = others
        .map(|(name, floor)| if name == TERRAFORM { (name.clone(), *floor) } else { (local_name(name), *floor) })
        .collect();
    let floors: Vec<_> = floors.iter().map(|(name, floor)| (name.as_str(), *floor)).collect();
    let own = own.filter(|own| !module.requirements().written_for(own.provider).is_empty());
    let upgraded =
        own.filter(|own| need(pass, goal(pass, *own)) == Need::None).map(|own| edits(module, own, Need::Floor));
    [upgraded.unwrap_or_default(), requirement::raise_all(module, &floors, user)].concat()
}

/// The lowest `required_version` for code that needs `terraform` of Terraform. OpenTofu reads the same setting, and
/// came later to moves between types.
pub fn tool_floor(pass: &Pass, terraform: Version) -> Version {
    let is_across_types = terraform == moved::ACROSS_TYPES_SINCE;
    match is_across_types && pass.context.snapshot.is_run_by_opentofu(&pass.module.dir) {
        true => moved::ACROSS_TYPES_SINCE_IN_OPENTOFU,
        false => terraform,
    }
}
