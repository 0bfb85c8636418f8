//! Which versions of a provider a module tree runs on, and the move of such a tree to a later major version.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use super::{Constraint, Launcher, Module, Reach, Snapshot, Version, editions};

/// Each provider and major version that a shipped pack, named `PROVIDER-MAJOR`, upgrades to from the one before.
pub(crate) const PACKED_UPGRADES: [(&str, u32); 10] = [
    ("aws", 5),
    ("aws", 6),
    ("azuread", 3),
    ("azurerm", 4),
    ("azurerm", 5),
    ("google", 6),
    ("google", 7),
    ("google", 8),
    ("helm", 3),
    ("kubernetes", 3),
];

/// A move of one of HashiCorp's providers from one major version to a later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crossing {
    pub provider: &'static str,
    pub from: u32,
    pub to: u32,
    /// The first release that the result works with.
    pub floor: Version,
}

impl Crossing {
    /// The versions before the new major one.
    pub(crate) fn older(&self) -> Constraint {
        Constraint::below(Version(self.to, 0, 0))
    }

    /// The first version that it does not cover.
    pub(crate) fn end(&self) -> Version {
        Version(self.to + 1, 0, 0)
    }

    /// Of several for one provider, the one that goes furthest.
    pub(crate) fn furthest(all: impl IntoIterator<Item = Self>, provider: &str) -> Option<Self> {
        all.into_iter()
            .filter(|crossing| crossing.provider == provider)
            .max_by_key(|crossing| (crossing.to, crossing.floor))
    }
}

impl Snapshot {
    /// Whether Terraform is run in `module`. One that none in its repository calls may be published for others to call,
    /// so it must also show a sign of being run: a provider, a backend or a lock file, or no inputs at all.
    pub(crate) fn is_root(&self, module: &Module) -> bool {
        let is_run = module.has_own_state()
            || module.lock_file.is_some()
            || module.blocks("provider").next().is_some()
            || module.blocks("variable").next().is_none();
        is_run && self.calls_to(&module.dir, Reach::Repository).is_empty()
    }

    /// Whether Terragrunt runs the module in `dir`, and leaves the choice of versions to it.
    pub(crate) fn decides_for_units(&self, dir: &Path) -> bool {
        let launchers = self.launchers_of(dir);
        !launchers.is_empty() && !launchers.into_iter().any(Launcher::may_choose_versions)
    }

    /// Each version of one edition of a provider that the module in `dir` is run with, or none for a run with no lock.
    pub(crate) fn locks(&self, dir: &Path, kind: &str) -> BTreeSet<Option<Version>> {
        let own = self.module(dir).ok().and_then(|module| module.requirements().locked(kind));
        let units = self.units_of(dir, Reach::Repository).into_iter().filter(|unit| unit.names(dir));
        let mut locks: BTreeSet<_> = units.map(|unit| unit.locked(kind).or(own)).collect();
        locks.extend((own.is_some() || locks.is_empty()).then_some(own));
        locks
    }

    /// The top of each tree that holds the module in `dir`: what nothing calls, and what has a state of its own or a unit's.
    pub(crate) fn tops_of(&self, dir: &Path) -> Vec<PathBuf> {
        let ancestry = self.ancestry(dir, Reach::Repository);
        let mut tops = super::graph::uncalled(&ancestry, dir);
        let has_unit = |dir: &Path| self.units_of(dir, Reach::Repository).iter().any(|unit| unit.names(dir));
        let with_state =
            ancestry.into_keys().filter(|dir| self.module(dir).is_ok_and(Module::has_own_state) || has_unit(dir));
        tops.extend(with_state);
        tops.sort();
        tops.dedup();
        tops
    }

    /// The tree, its top first, and the modules that its tests run. `terraform init` finds one version for all of them.
    pub(crate) fn tree_with_tests(&self, top: &Path) -> Vec<&Module> {
        let runs = self.test_files_of(top).into_iter().flat_map(|test| test.runs);
        let tested: BTreeSet<_> = runs.filter_map(|(_, dir)| dir).filter(|dir| dir != top).collect();
        let (mut modules, mut seen) = (self.tree_of(top), HashSet::new());
        modules.extend(tested.iter().flat_map(|dir| self.tree_of(dir)));
        modules.retain(|module| seen.insert(&module.dir));
        modules
    }

    /// The modules whose constraints `terraform init` has to meet in `top`, installed ones too.
    pub(crate) fn initialised_in(&self, top: &Path) -> Vec<&Module> {
        self.tree_with_tests(top).into_iter().chain(self.installed_in(top)).collect()
    }

    /// The versions of `provider` that the code under `top` may have been written for.
    pub(crate) fn versions_of_tree(&self, top: &Path, provider: &'static str) -> &Constraint {
        let key = (top.to_owned(), provider);
        self.trees.versions.get(&key).unwrap_or_else(|| {
            let modules = self.initialised_in(top);
            let each = editions(provider).map(|kind| {
                let each = self.locks(top, &kind).into_iter().map(|locked| versions(&modules, &kind, locked));
                each.reduce(|all, next| all.or(&next)).unwrap_or_default()
            });
            let stated = each.into_iter().filter(|versions| *versions != Constraint::default());
            self.trees.versions.insert(key, Box::new(stated.reduce(|all, next| all.or(&next)).unwrap_or_default()))
        })
    }

    /// The same for a module that is in each of the trees under `tops`.
    pub(crate) fn versions_of_trees(&self, tops: &[PathBuf], provider: &'static str) -> Constraint {
        let each = tops.iter().map(|top| self.versions_of_tree(top, provider).clone());
        each.reduce(|all, next| all.or(&next)).unwrap_or_default()
    }

    /// Whether the tree under `top` has yet to make `crossing`. A root with no constraint and no lock has not, as
    /// `terraform init` takes the newest version; unless others run it, or it calls a module that cannot be seen.
    pub(crate) fn is_tree_before(&self, top: &Path, crossing: &Crossing) -> bool {
        let versions = self.versions_of_tree(top, crossing.provider);
        let decides = || {
            self.module(top).is_ok_and(|top| self.is_root(top))
                && self.launchers_of(top).is_empty()
                && self.remote_calls(top).is_ok_and(|calls| calls.iter().all(|call| call.is_whole))
        };
        versions.overlaps(crossing.older()) && (*versions != Constraint::default() || !decides())
    }

    /// Whether any tree that holds the module in `dir` has yet to make `crossing`.
    pub(crate) fn is_before(&self, dir: &Path, crossing: &Crossing) -> bool {
        self.tops_of(dir).iter().any(|top| self.is_tree_before(top, crossing))
    }

    /// Whether OpenTofu runs the module in `dir`, by its files or by the lock file of a tree that holds it.
    pub(crate) fn is_run_by_opentofu(&self, dir: &Path) -> bool {
        let shows_it = |module: &Module| {
            let mut locks = module.lock_file.iter().flat_map(|file| file.body().blocks());
            module.tools().len() > 1 || locks.any(|lock| lock.label(0).contains("opentofu"))
        };
        self.ancestry(dir, Reach::Repository).keys().any(|dir| self.module(dir).is_ok_and(shows_it))
    }
}

/// What `modules` together demand of one edition of a provider.
pub(crate) fn joint_demand(modules: &[&Module], kind: &str) -> Constraint {
    Constraint::all(modules.iter().map(|module| module.requirements().demand(kind)))
}

/// The versions of one edition of a provider that `modules` may have been written for.
fn versions(modules: &[&Module], kind: &str, locked: Option<Version>) -> Constraint {
    let all = joint_demand(modules, kind);
    match locked {
        Some(locked) if all.allows(locked) => Constraint::exactly(locked),
        // Someone has upgraded a part of the tree.
        _ if !all.can_be_met() => {
            let demands = modules.iter().map(|module| module.requirements().demand(kind));
            let bounded = demands.filter(|demand| demand.end != Version::MAX);
            bounded.fold(Constraint::exactly(all.lowest), |all, next| all.or(&next))
        }
        // The constraint has been raised, and perhaps nothing else yet.
        Some(locked) if locked.0 < all.lowest.0 => Constraint::exactly(locked).or(&all),
        _ => all,
    }
}
