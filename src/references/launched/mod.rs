//! What the Stacks components and Terragrunt units that run a module do with its names.

mod inputs;
mod keys;
mod outputs;

use std::collections::BTreeSet;
use std::path::Path;

pub use inputs::LaunchedInputs;
pub use keys::NamedRead;
pub use outputs::LaunchedOutput;

use crate::model::{Address, Reach, Snapshot};

/// Why the code that Terragrunt adds to the module in `dir` may refer to `address`. Each makes a change unsafe.
pub fn added_code_doubts(snapshot: &Snapshot, dir: &Path, address: &Address) -> BTreeSet<String> {
    let mut doubts = BTreeSet::new();
    for unit in snapshot.units_of(dir, Reach::Repository) {
        // Unseen code of a unit whose module is not known either is no reason to doubt every module.
        let is_certain = unit.module().is_some();
        for code in unit.added_code().into_iter().filter(|it| it.may_hold(address) && (is_certain || it.text.is_some()))
        {
            let at = code.at.seen_from(dir);
            doubts.insert(match code.text {
                Some(_) => format!("Terragrunt adds what is in {at} to the module, so change `{address}` there too"),
                None => format!("what {at} adds to the module cannot be worked out, so check it for `{address}`"),
            });
        }
        let unfollowed = unit.unfollowed().filter(|_| is_certain).map(|at| at.seen_from(dir));
        doubts.extend(unfollowed.map(|at| format!("{at} cannot be followed, and may add code that uses `{address}`")));
    }
    doubts
}
