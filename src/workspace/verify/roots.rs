//! The root modules that a plan's changes reach.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::engine::{ChangeSet, Plan};
use crate::model::{Module, Reach};
use crate::syntax::is_configuration;
use crate::workspace::Workspace;

pub struct Root {
    pub dir: PathBuf,
    /// The changed modules that it is or calls, by their place in the plan.
    pub changed: BTreeSet<usize>,
    pub var_files: Vec<PathBuf>,
}

pub fn affected(workspace: &Workspace, plan: &Plan) -> Vec<Root> {
    let mut roots: BTreeMap<PathBuf, BTreeSet<usize>> = BTreeMap::new();
    for (index, set) in plan.change_sets.iter().enumerate().filter(|(_, set)| !set.changes.is_empty()) {
        for dir in changed_modules(workspace, set) {
            roots_of(workspace, dir).into_iter().for_each(|root| _ = roots.entry(root).or_default().insert(index));
        }
    }
    let root = |(dir, changed): (PathBuf, _)| {
        let files = workspace.disk.repository(&dir).into_iter().flat_map(|repository| &repository.inputs.var_files);
        let var_files = files.filter_map(|file| std::path::absolute(&file.source.path).ok()).collect();
        Root { dir, changed, var_files }
    };
    roots.into_iter().map(root).collect()
}

/// The modules that load a changed file, under its own name or through a symlink. There is always at least one.
fn changed_modules<'a>(workspace: &'a Workspace, set: &'a ChangeSet) -> BTreeSet<&'a Path> {
    let changed: BTreeSet<_> = set.changes.iter().map(|change| &change.path).collect();
    let links = workspace.disk.links_around(&set.dir).iter().filter(|(_, target)| changed.contains(target));
    let files = links.map(|(link, _)| link).chain(changed.iter().copied()).filter(|path| is_configuration(path));
    // A module that the changes make is verified through the call that they make too.
    let exists = |dir: &&Path| workspace.snapshot().module(dir).is_ok_and(|module| !module.files.is_empty());
    files.filter_map(|file| file.parent()).filter(exists).chain([set.dir.as_path()]).collect()
}

/// A caller is affected whether or not it was among the paths to edit. An excluded one is not run, but it still shows
/// that what it calls is no root.
fn roots_of(workspace: &Workspace, dir: &Path) -> Vec<PathBuf> {
    let snapshot = workspace.snapshot();
    let is_excluded = |module: &Module| {
        let repository = workspace.disk.repository(&module.dir);
        repository.is_none_or(|repository| module.files.iter().all(|file| repository.excludes(&file.source.path)))
    };
    let ancestry = snapshot.ancestry(dir, Reach::Repository);
    let modules: Vec<_> =
        ancestry.keys().filter_map(|dir| snapshot.module(dir).ok()).filter(|module| !is_excluded(module)).collect();
    let callers = |module: &Module| snapshot.calls_to(&module.dir, Reach::Repository);
    let those = |wanted: &dyn Fn(&Module) -> bool| {
        let found: Vec<_> = modules.iter().filter(|module| wanted(module)).map(|module| module.dir.clone()).collect();
        (!found.is_empty()).then_some(found)
    };
    // A module that others call can still be applied by itself.
    let is_applied = |module: &Module| {
        module.has_own_state()
            || ["terraform.tfstate", "terraform.tfstate.d"].iter().any(|state| module.dir.join(state).exists())
    };
    those(&|module| callers(module).is_empty() || is_applied(module))
        // As in a published module whose examples are excluded.
        .or_else(|| those(&|module| callers(module).iter().all(|call| is_excluded(call.caller))))
        .unwrap_or_else(|| vec![dir.to_owned()])
}
