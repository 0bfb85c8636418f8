//! Raising the constraints that a codemod's result needs.

use std::cell::OnceCell;
use std::path::PathBuf;

use super::subject::Pass;
use crate::finding::{Finding, Fix, Impact, Remedy, Safety};
use crate::model::{Constraint, Crossing, Launcher, Module, Version, editions};
use crate::rewrite::moved;
use crate::rewrite::requirement::{self, TERRAFORM};
use crate::syntax::{Block, File};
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
    let is_bounded = *pass.versions_in_use() != Constraint::default();
    let is_before = |_: &&Module| is_bounded && pass.versions_in_use().overlaps(goal.older());
    let Some(module) = start.module(dir).ok().filter(is_before) else { return Need::None };
    let requirements = module.requirements();
    // Every module that has the file must make the same edit, and a root is likely to be among them.
    let is_linked = requirements
        .written_for(goal.provider)
        .iter()
        .any(|place| start.source().real_path(&place.file.path).is_ok_and(|real| real != place.file.path));
    if module.has_own_state() || pass.is_root() || is_linked || start.decides_for_units(dir) {
        Need::Range
    } else if pass.tops().contains(dir)
        || editions(goal.provider).iter().any(|kind| !requirements.demand(kind).allows(goal.floor))
    {
        Need::Floor
    } else {
        Need::None
    }
}

/// The edits to the constraints that `module` has on the provider of `crossing`. A root that has only a lock gains one.
fn edits(pass: &Pass, crossing: Crossing, need: Need) -> Vec<Edit> {
    let (module, start) = (pass.module, pass.context.start);
    let requirements = module.requirements();
    let is_locked_by_units = |name: &str| {
        let mut locks = requirements.official(name).into_iter().flat_map(|kind| start.locks(&module.dir, kind));
        locks.any(|lock| lock.is_some_and(|it| it < crossing.floor)) && start.decides_for_units(&module.dir)
    };
    let is_stated = |name: &&String| {
        let provider = requirements.provider(name);
        !provider.written.is_empty()
            || need == Need::Range
                && (provider.locked.is_some_and(|it| it < crossing.floor) || is_locked_by_units(name))
    };
    let end = if need == Need::Range { crossing.end() } else { Version::MAX };
    let names = editions(crossing.provider).map(|kind| requirements.names_of(&kind)).concat();
    let ranges: Vec<_> = names.iter().filter(is_stated).map(|name| (name.as_str(), crossing.floor..end)).collect();
    let mut editable = module.files.iter().filter(|file| !file.is_json() && !file.is_override()).chain(&module.files);
    let first = (!ranges.is_empty()).then(|| editable.find_map(|file| file.body().blocks().next())).flatten();
    first.map(|first| requirement::confine(module, &ranges, first)).unwrap_or_default()
}

/// What one codemod does to the constraints of one module.
pub struct Raise<'a, 'm> {
    pass: &'a Pass<'m>,
    /// The codemod's crossing, if it is an upgrade.
    own: Option<Crossing>,
    need: OnceCell<Need>,
}

impl<'a, 'm> Raise<'a, 'm> {
    pub fn new(pass: &'a Pass<'m>, own: Option<Crossing>) -> Self {
        Self { pass, own, need: OnceCell::new() }
    }

    fn need(&self) -> Need {
        *self.need.get_or_init(|| self.own.map_or(Need::None, |own| need(self.pass, goal(self.pass, own))))
    }

    /// The finding that takes a module's constraints across, where that does not wait for another change.
    pub fn finding(&self) -> Option<Finding> {
        let pass = self.pass;
        let own = self.own.filter(|&own| goal(pass, own) == own)?;
        let need = Some(self.need()).filter(|&need| need != Need::None)?;
        let edits = edits(pass, own, need);
        let (first, (name, terms)) = edits.iter().find_map(|edit| Some((edit, edit.constraints.first()?)))?;
        let safety = pass.upgrade.iter().flat_map(|upgrade| &upgrade.cost).fold(Safety::Safe, Safety::and_cost);
        let finding = requirement::finding(first, name, terms, Fix::new("", edits.clone(), safety));
        let is_by_hand = pass.module.file(&first.file.path).is_some_and(File::is_json);
        let first_step =
            "run `terraform init` first: once this is raised, only the lock file shows that the code is still old";
        let finding = if is_by_hand { finding.with_note(first_step) } else { finding };
        Some(Finding { impact: Some(Impact::Blocking), ..finding })
    }

    /// The edits that go with a change to `user`, after which the module demands what `requires` lists.
    pub fn along(&self, requires: &[(String, Version)], user: &Block) -> Vec<Edit> {
        let Self { pass, own, .. } = *self;
        let (module, requirements) = (pass.module, pass.module.requirements());
        let local_name = |name: &str| requirements.names_of(name).into_iter().next().unwrap_or_else(|| name.to_owned());
        let is_stated = |own: &Crossing| !requirements.written_for(own.provider).is_empty();
        let others = requires.iter().filter(|(name, _)| own.is_none_or(|own| own.provider != name));
        let unstated = own.filter(|own| !is_stated(own) && must_state(pass, own));
        let floors =
            others.map(|(name, floor)| (name.as_str(), *floor)).chain(unstated.map(|own| (own.provider, own.floor)));
        let floors: Vec<_> = floors
            .map(|(name, floor)| (if name == TERRAFORM { name.to_owned() } else { local_name(name) }, floor))
            .collect();
        let floors: Vec<_> = floors.iter().map(|(name, floor)| (name.as_str(), *floor)).collect();
        let stated = own.filter(|own| is_stated(own) && self.need() == Need::None);
        let raised = stated.map(|own| edits(pass, own, Need::Floor)).unwrap_or_default();
        [raised, requirement::raise_all(module, &floors, user)].concat()
    }

    /// `finding`, which is about the whole module, with the edits that go [`along`](Self::along) with its fix. A fix that
    /// writes requirements itself is left to them.
    pub fn with(&self, requires: &[(String, Version)], mut finding: Finding) -> Finding {
        let file = self.pass.module.file(&finding.location.file.path).filter(|_| !requires.is_empty());
        if let (Remedy::Fix(fix), Some(user)) = (&mut finding.remedy, file.and_then(|file| file.body().blocks().next()))
            && !fix.edits.iter().any(|edit| edit.text.contains("required_") || !edit.constraints.is_empty())
        {
            fix.edits.extend(self.along(requires, user));
        }
        finding
    }
}

/// Whether a changed module has to say what it now needs, as its callers are elsewhere and nothing else in its tree
/// does. Terragrunt may generate a `required_providers` block, and a second one would be an error.
fn must_state(pass: &Pass, crossing: &Crossing) -> bool {
    let (start, dir) = (pass.context.start, &pass.module.dir);
    let is_for_others = |top: &PathBuf| start.module(top).is_ok_and(|top| !start.is_root(top));
    let is_silent = |top: &PathBuf| *start.versions_of_tree(top, crossing.provider) == Constraint::default();
    pass.tops().iter().any(|top| is_silent(top) && is_for_others(top))
        && !start.launchers_of(dir).into_iter().any(Launcher::may_choose_versions)
}

/// The edits after which each root that a change to `user` writes in demands its Terraform.
pub fn in_roots(pass: &Pass, roots: &[(PathBuf, Version)], user: &Block) -> Vec<Edit> {
    let roots = roots.iter().filter_map(|(dir, floor)| Some((pass.context.snapshot.module(dir).ok()?, *floor)));
    roots.flat_map(|(root, floor)| requirement::raise_all(root, &[(TERRAFORM, floor)], user)).collect()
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
