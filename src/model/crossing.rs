//! Which versions of a provider a module tree runs on, and the move of such a tree to a later major version.

use std::path::{Path, PathBuf};

use super::{Constraint, Module, Reach, Snapshot, Version};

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

    /// The top of each tree that holds the module in `dir`: what nothing calls, and what has a state of its own.
    pub(crate) fn tops_of(&self, dir: &Path) -> Vec<PathBuf> {
        let ancestry = self.ancestry(dir, Reach::Repository);
        let mut tops = super::graph::uncalled(&ancestry, dir);
        let with_state = ancestry.into_keys().filter(|dir| self.module(dir).is_ok_and(Module::has_own_state));
        tops.extend(with_state);
        tops.sort();
        tops.dedup();
        tops
    }

    /// What all the local modules under `top` demand of `provider` together.
    pub(crate) fn demand_of_tree(&self, top: &Path, provider: &str) -> Constraint {
        Constraint::all(self.tree_of(top).into_iter().map(|module| module.requirements().demand(provider)))
    }

    /// The versions of `provider` that the tree under `top` may be running on.
    pub(crate) fn versions_of_tree(&self, top: &Path, provider: &'static str) -> &Constraint {
        let key = (top.to_owned(), provider);
        self.tree_versions.get(&key).unwrap_or_else(|| {
            let demand = self.demand_of_tree(top, provider);
            let locked = self.module(top).ok().and_then(|top| top.requirements().locked(provider));
            let versions = match locked {
                // A lock that the constraints have left behind is replaced by the next `init -upgrade`.
                Some(locked) if demand.allows(locked) => Constraint::exactly(locked),
                _ if demand.can_be_met() => demand,
                // Someone has upgraded a part of it.
                _ => {
                    let each = self.tree_of(top).into_iter().map(|module| module.requirements().demand(provider));
                    let bounded = each.filter(|demand| demand.end != Version::MAX);
                    bounded.reduce(|all, next| all.or(&next)).unwrap_or(demand)
                }
            };
            self.tree_versions.insert(key, Box::new(versions))
        })
    }

    /// The versions of `provider` that the module in `dir` may be running on, in any of its trees.
    pub(crate) fn versions_in_use(&self, dir: &Path, provider: &'static str) -> Constraint {
        let own = self.module(dir).map(|module| module.requirements().demand(provider)).unwrap_or_default();
        let each = self.tops_of(dir).into_iter().map(|top| self.versions_of_tree(&top, provider).clone());
        let together = each.reduce(|all, next| all.or(&next)).unwrap_or_default().and(own.clone());
        if together.can_be_met() { together } else { own }
    }

    /// Whether the tree under `top` has yet to make `crossing`. A root with no constraint and no lock has not, as
    /// `terraform init` takes the newest version; but others decide the version for a module that they run.
    pub(crate) fn is_tree_before(&self, top: &Path, crossing: &Crossing) -> bool {
        let versions = self.versions_of_tree(top, crossing.provider);
        let decides = || self.module(top).is_ok_and(|top| self.is_root(top)) && self.launchers_of(top).is_empty();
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
