//! What the local backend's states say is deployed from a module. Other backends' states are out of sight.

use std::path::{Path, PathBuf};

use super::state::{Instance, InstanceAddress, Key, State};
use super::{Address, Kind, Reach, Snapshot};

impl Snapshot {
    /// Each state of each root above `dir`, with that root.
    fn states_above(&self, dir: &Path) -> Vec<(PathBuf, &State)> {
        let roots = self.roots_of(dir, Reach::Repository).into_iter();
        roots.flat_map(|root| self.local_states(&root).iter().map(move |state| (root.clone(), state))).collect()
    }

    /// Whether `calls` lead from the module in `root` to the one in `dir`.
    fn leads_to(&self, root: &Path, calls: &[(Address, Option<Key>)], dir: &Path) -> bool {
        let end =
            calls.iter().try_fold(root.to_owned(), |caller, (call, _)| Some(self.certain_call(&caller, call)?.callee));
        end.is_some_and(|end| end == dir)
    }

    /// The instances of a resource of the module in `dir`, or for a call, those of every resource inside it.
    pub(crate) fn deployed(&self, dir: &Path, address: &Address) -> Vec<(&Instance, InstanceAddress)> {
        let mut found = Vec::new();
        for (root, state) in self.states_above(dir) {
            let resources: Vec<_> =
                if address.kind() == Kind::Module { state.addresses().collect() } else { vec![address.clone()] };
            let instances = resources.iter().flat_map(|resource| state.instances(resource));
            found.extend(instances.filter_map(|instance| Some((instance, instance.address()?))).filter(
                |(_, InstanceAddress { modules, .. })| {
                    match address.kind() {
                        Kind::Module => (0..modules.len())
                            .any(|depth| modules[depth].0 == *address && self.leads_to(&root, &modules[..depth], dir)),
                        _ => self.leads_to(&root, modules, dir),
                    }
                },
            ));
        }
        found
    }
}
