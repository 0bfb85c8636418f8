//! The root modules that a plan's changes reach.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::catalogue;
use crate::engine::{ChangeSet, Plan};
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
    // A caller is affected whether or not it was among the paths to edit, and an excluded one still shows that
    // what it calls is no root.
    let (paths, excludes) = (plan.repositories.clone(), vec!["!*".to_owned()]);
    let whole = Workspace::open(&Options { paths, excludes, codemods: catalogue::defaults(), ..Options::default() });
    let repositories: HashMap<&Path, &Repository> =
        workspace.repositories.iter().map(|repository| (repository.root.as_path(), repository)).collect();
    let repository_of = |dir: &Path| dir.ancestors().find_map(|dir| repositories.get(dir));
    let is_excluded = |file: &Path| repository_of(file).is_some_and(|repository| repository.excludes(file));
    let modules = whole.modules.iter().map(|slot| &slot.found);
    let excluded = modules.filter(|module| module.files.iter().all(|file| is_excluded(&file.path)));
    let graph = Graph::new(&whole, excluded.map(|module| module.dir.as_path()).collect());

    let mut roots: BTreeMap<&Path, BTreeSet<usize>> = BTreeMap::new();
    for (index, module) in plan.change_sets.iter().enumerate().filter(|(_, module)| !module.changes.is_empty()) {
        graph.roots_of(module).into_iter().for_each(|dir| _ = roots.entry(dir).or_default().insert(index));
    }
    let root = |(dir, changed): (&Path, _)| {
        let files = repository_of(dir).into_iter().flat_map(|repository| &repository.inputs.var_files);
        let var_files = files.filter_map(|file| std::path::absolute(&file.source.path).ok()).collect();
        Root { dir: dir.to_owned(), changed, var_files }
    };
    roots.into_iter().map(root).collect()
}

struct Graph<'a> {
    workspace: &'a Workspace,
    excluded: HashSet<&'a Path>,
    /// The modules that use each directory by calling it, and each file through a symlink.
    users: HashMap<PathBuf, Vec<&'a Path>>,
}

impl<'a> Graph<'a> {
    fn new(workspace: &'a Workspace, excluded: HashSet<&'a Path>) -> Self {
        let mut users: HashMap<PathBuf, Vec<&Path>> = HashMap::new();
        for found in workspace.modules.iter().map(|slot| &slot.found) {
            let module = workspace.load(&found.dir).ok();
            let calls = module.iter().flat_map(Module::local_calls).map(|(_, dir)| dir);
            let links = found.files.iter().filter(|file| file.is_symlink).map(|file| file.path.clone());
            for used in calls.chain(links).filter_map(|path| dunce::canonicalize(path).ok()) {
                users.entry(used).or_default().push(&found.dir);
            }
        }
        Self { workspace, excluded, users }
    }

    fn users_of(&self, path: &Path) -> impl Iterator<Item = &'a Path> {
        self.users.get(path).into_iter().flatten().copied()
    }

    /// There is always at least one, so that no change goes unverified.
    fn roots_of(&self, module: &'a ChangeSet) -> Vec<&'a Path> {
        let mut waiting = vec![module.dir.as_path()];
        for change in &module.changes {
            // Changes that must land together are under one module, wherever their files are.
            waiting.extend(change.path.parent().filter(|dir| self.workspace.slot(dir).is_ok()));
            waiting.extend(self.users_of(&change.path));
        }
        let mut reached = HashSet::new();
        while let Some(dir) = waiting.pop() {
            if reached.insert(dir) {
                waiting.extend(self.users_of(dir));
            }
        }
        let those = |wanted: &dyn Fn(&Path) -> bool| {
            let found: Vec<_> = reached.difference(&self.excluded).copied().filter(|dir| wanted(dir)).collect();
            (!found.is_empty()).then_some(found)
        };
        those(&|dir| self.users_of(dir).next().is_none() || has_own_state(self.workspace, dir))
            // As in a published module whose examples are excluded.
            .or_else(|| those(&|dir| self.users_of(dir).all(|user| self.excluded.contains(user))))
            .unwrap_or_else(|| vec![&module.dir])
    }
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
