//! Whether the code that Terragrunt adds to a module refers to one of the module's names.

use std::collections::BTreeSet;
use std::path::Path;

use crate::model::{Address, Reach, Snapshot};
use crate::text::Location;

#[derive(Default)]
pub struct AddedCode {
    pub uses: Vec<Location>,
    /// For the code that cannot be worked out: where it is, and what to do.
    pub doubts: BTreeSet<String>,
}

impl AddedCode {
    /// What is added to the module in `dir`, and may refer to `address`.
    pub fn of(snapshot: &Snapshot, dir: &Path, address: &Address) -> Self {
        let mut found = Self::default();
        for unit in snapshot.units_of(dir, Reach::Repository) {
            let (seen, unseen): (Vec<_>, Vec<_>) = unit.added_code().into_iter().partition(|code| code.text.is_some());
            found.uses.extend(seen.into_iter().filter(|code| code.may_hold(address)).map(|code| code.at));
            // Unseen code of a unit whose module is not known either is no reason to doubt every module.
            if unit.names(dir) {
                let unseen =
                    unseen.into_iter().map(|code| code.at).chain(unit.unfollowed()).map(|at| at.seen_from(dir));
                found.doubts.extend(unseen.map(|at| {
                    format!("what {at} adds to the module cannot be worked out, so check it for `{address}`")
                }));
            }
        }
        found
    }
}
