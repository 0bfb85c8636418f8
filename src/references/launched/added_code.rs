//! Whether the code that Terragrunt puts together with a module's own has a part in one of the module's names.

use std::collections::BTreeSet;
use std::path::Path;

use crate::model::terragrunt::Unit;
use crate::model::{Address, Kind, Reach, Snapshot};
use crate::syntax::is_configuration;
use crate::text::Location;

#[derive(Default)]
pub struct AddedCode {
    pub uses: Vec<Location>,
    /// For the code that cannot be worked out: where it is, and what to do.
    pub doubts: BTreeSet<String>,
}

impl AddedCode {
    /// What is put together with the module in `dir`, or calls it, and may declare, override or refer to `address`.
    pub fn of(snapshot: &Snapshot, dir: &Path, address: &Address) -> Self {
        let mut found = Self::default();
        for unit in snapshot.units_of(dir, Reach::Repository) {
            let (seen, unseen): (Vec<_>, Vec<_>) = unit.added_code().iter().partition(|code| code.text.is_some());
            let seen = seen.into_iter().filter(|code| !is_in_module(&code.at, dir));
            found.uses.extend(seen.filter(|code| code.may_name(address)).map(|code| code.at.clone()));
            // Unseen code of a unit whose module is not known either is no reason to doubt every module.
            if unit.names(dir) {
                let unseen =
                    unseen.into_iter().map(|code| code.at.clone()).chain(unit.unfollowed()).map(|at| at.seen_from(dir));
                found.doubts.extend(unseen.map(|at| {
                    format!("what {at} adds to the module cannot be worked out, so check it for `{address}`")
                }));
            }
        }
        if let Some(unit) = snapshot.unit_in(dir).filter(|unit| !unit.names(dir)) {
            found.add_host(unit, dir, address);
        }
        if matches!(address.kind(), Kind::Variable | Kind::Output | Kind::Other) {
            found.add_calls(snapshot, dir, address.name());
        }
        found
    }

    /// The files in `dir` are beside `unit`, which copies them into the module that it runs.
    fn add_host(&mut self, unit: Unit, dir: &Path, address: &Address) {
        let host = unit.module_code();
        self.doubts.extend(host.is_none().then(|| {
            format!("Terragrunt copies this into a module that cannot be seen, so check that for `{address}`")
        }));
        let code = host.iter().flatten().chain(unit.added_code());
        let others = code.filter(|code| code.text.is_some() && !is_in_module(&code.at, dir));
        self.uses.extend(others.filter(|code| code.may_name(address)).map(|code| code.at.clone()));
    }

    /// Added code may call the module in `dir`, or read or override a call that the unit's own module makes.
    fn add_calls(&mut self, snapshot: &Snapshot, dir: &Path, name: &str) {
        let (calls, folder) = (snapshot.calls_to(dir, Reach::Repository), dir.file_name().unwrap_or_default());
        let folder = folder.to_string_lossy();
        let hosts: BTreeSet<_> = calls.iter().map(|call| &*call.caller.dir).chain(dir.ancestors().skip(1)).collect();
        let running = hosts.into_iter().flat_map(|host| snapshot.units_of(host, Reach::Repository));
        for unit in running.chain(snapshot.units_mentioning(dir, &["generate", &format!("/{folder}")])) {
            let own = || calls.iter().filter(|call| unit.may_run(&call.caller.dir));
            for code in unit.added_code().iter().filter(|code| code.text.is_some() && code.may_hold(name)) {
                let is_followed = calls.iter().any(|call| is_in_module(&code.at, &call.caller.dir));
                let calls_it = code.may_call(&folder) && !is_followed;
                if calls_it || own().any(|call| code.may_name(&call.block.address())) {
                    self.uses.push(code.at.clone());
                }
            }
        }
    }
}

fn is_in_module(at: &Location, dir: &Path) -> bool {
    is_configuration(&at.file.path) && at.file.path.parent() == Some(dir)
}
