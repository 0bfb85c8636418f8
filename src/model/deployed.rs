//! What the local backend's states say is deployed from a module. Other backends' states are out of sight.

use std::path::{Path, PathBuf};

use super::state::{Instance, InstanceAddress, Key, State};
use super::{Address, Kind, Module, Reach, Snapshot};

impl Snapshot {
    /// Each state of each root above `dir`, with that root.
    fn states_above(&self, dir: &Path) -> Vec<(PathBuf, &State)> {
        let roots = self.roots_of(dir, Reach::Repository).into_iter();
        roots.flat_map(|root| self.local_states(&root).iter().map(move |state| (root.clone(), state))).collect()
    }

    /// A state file in `dir` that is not empty, and is not among its [local states](Self::local_states).
    pub(crate) fn unread_local_state(&self, dir: &Path) -> Option<PathBuf> {
        let is_read = |path: &PathBuf| self.local_states(dir).iter().any(|state| state.path == *path);
        let holds_something = |path: &PathBuf| match self.source().read(path) {
            Ok(file) => !file.bytes.is_empty(),
            Err(error) => error.kind() != std::io::ErrorKind::NotFound,
        };
        self.local_state_paths(dir).into_iter().find(|path| !is_read(path) && holds_something(path))
    }

    /// Whether the tree of `top` has the block of `object`, as far as its local modules show.
    pub(crate) fn may_declare(&self, top: &Module, object: &InstanceAddress) -> bool {
        let mut module = Some(top);
        object.parts().all(|(block, _)| {
            let Some(here) = module else { return true };
            module = self.certain_call(&here.dir, block).and_then(|call| self.module(&call.callee).ok());
            !here.declarations(block).is_empty()
        })
    }

    /// The directory of the local module that `calls` lead to from the one in `dir`.
    pub(crate) fn dir_behind(&self, dir: &Path, calls: &[(Address, Option<Key>)]) -> Option<PathBuf> {
        calls.iter().try_fold(dir.to_owned(), |caller, (call, _)| Some(self.certain_call(&caller, call)?.callee))
    }

    /// The instances of a resource of the module in `dir`, or for a call, those of every resource inside it.
    pub(crate) fn deployed(&self, dir: &Path, address: &Address) -> Vec<(&Instance, InstanceAddress)> {
        self.deployed_at(dir, &address.clone().into())
    }

    /// The same for a block that may be inside the module's calls. Keys are not heeded.
    pub(crate) fn deployed_at(&self, dir: &Path, end: &InstanceAddress) -> Vec<(&Instance, InstanceAddress)> {
        let (wanted, mut found) = (end.blocks(), Vec::new());
        for (root, state) in self.states_above(dir) {
            let resources: Vec<_> = match end.resource.kind() {
                Kind::Module => state.addresses().collect(),
                _ => vec![end.resource.clone()],
            };
            let is_wanted = |address: &InstanceAddress| {
                let (own, calls) = (address.blocks(), &address.modules);
                (0..=calls.len()).any(|depth| {
                    own[depth..].starts_with(&wanted) && self.dir_behind(&root, &calls[..depth]).as_deref() == Some(dir)
                })
            };
            let instances = resources.iter().flat_map(|resource| state.instances(resource));
            found
                .extend(instances.filter_map(|it| Some((it, it.address()?))).filter(|(_, address)| is_wanted(address)));
        }
        found
    }
}
