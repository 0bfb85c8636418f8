//! The root modules that a plan's changes reach.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::engine::Plan;
use crate::model::Module;
use crate::workspace::repository::Repository;
use crate::workspace::{Options, Workspace};

pub struct Root {
    pub dir: PathBuf,
    /// The changed modules that it is or calls, by their place in the plan.
    pub changed: BTreeSet<usize>,
    pub var_files: Vec<PathBuf>,
}

pub fn affected(workspace: &Workspace, plan: &Plan) -> Vec<Root> {
    // A caller is affected whether or not it was among the paths to edit.
    let options =
        Options { paths: plan.repositories.clone(), codemods: crate::codemod::defaults(), ..Options::default() };
    let whole = Workspace::open(&options);
    let repositories: HashMap<&Path, &Repository> =
        workspace.repositories.iter().map(|repository| (repository.root.as_path(), repository)).collect();
    let repository_of = |dir: &Path| dir.ancestors().find_map(|dir| repositories.get(dir));
    let is_wanted = |file: &Path| repository_of(file).is_some_and(|repository| !repository.excludes(file));

    // Who uses each directory by calling it, and each file through a symlink.
    let mut users: HashMap<PathBuf, Vec<&Path>> = HashMap::new();
    for slot in whole.modules.iter().filter(|slot| slot.found.files.iter().any(|file| is_wanted(&file.path))) {
        let module = whole.load(&slot.found.dir).ok();
        let calls = module.iter().flat_map(Module::local_calls).map(|(_, dir)| dir);
        let links = slot.found.files.iter().filter(|file| file.is_symlink).map(|file| file.path.clone());
        for used in calls.chain(links).filter_map(|path| dunce::canonicalize(path).ok()) {
            users.entry(used).or_default().push(&slot.found.dir);
        }
    }
    let users_of = |path: &Path| users.get(path).into_iter().flatten().copied();

    let mut roots: BTreeMap<PathBuf, BTreeSet<usize>> = BTreeMap::new();
    for (index, module) in plan.modules.iter().enumerate().filter(|(_, module)| !module.changes.is_empty()) {
        let mut waiting = vec![module.dir.as_path()];
        waiting.extend(module.changes.iter().flat_map(|change| users_of(&change.path)));
        let (mut seen, mut found) = (HashSet::new(), Vec::new());
        while let Some(dir) = waiting.pop() {
            if seen.insert(dir) {
                waiting.extend(users_of(dir));
                found.extend((users_of(dir).next().is_none() || has_own_state(&whole, dir)).then_some(dir));
            }
        }
        // Modules that call each other in a circle have no top.
        for dir in if found.is_empty() { vec![module.dir.as_path()] } else { found } {
            roots.entry(dir.to_owned()).or_default().insert(index);
        }
    }
    let root = |(dir, changed): (PathBuf, _)| {
        let files = repository_of(&dir).into_iter().flat_map(|repository| &repository.inputs.var_files);
        let var_files = files.filter_map(|file| std::path::absolute(&file.source.path).ok()).collect();
        Root { dir, changed, var_files }
    };
    roots.into_iter().map(root).collect()
}

/// A module that others call can still be applied by itself.
fn has_own_state(workspace: &Workspace, dir: &Path) -> bool {
    let has_backend = |module: Module| {
        let mut settings = module.blocks("terraform").flat_map(|block| block.body.blocks());
        settings.any(|setting| matches!(setting.kind(), "backend" | "cloud"))
    };
    ["terraform.tfstate", "terraform.tfstate.d"].iter().any(|state| dir.join(state).exists())
        || workspace.load(dir).is_ok_and(has_backend)
}
