//! Whether each restored volume belongs to exactly one scanned module. Only the whole run can tell.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::machines::Machine;
use super::matching::Matching;
use super::{NAME, instance_resources, remote_calls};
use crate::eval::{Evaluator, Variables};
use crate::model::state::{InstanceAddress, Restore, Route};
use crate::model::{Context, Inputs, Module, Reach};
use crate::prose::series;
use crate::text::Problem;

const FROM_A_PLAN: &str = "run `terraform plan -out=PLAN`, and give the output of `terraform show -json PLAN`";

pub struct Coverage<'a> {
    inputs: &'a Inputs,
    scanned: BTreeSet<PathBuf>,
    /// The modules that have code for each instance.
    homes: BTreeMap<InstanceAddress, BTreeSet<PathBuf>>,
    /// The calls that lead to each called module, with its directory if it is local.
    called: BTreeSet<(Vec<String>, Option<PathBuf>)>,
    problems: Vec<Problem>,
}

impl<'a> Coverage<'a> {
    pub fn new(inputs: &'a Inputs) -> Self {
        let (scanned, homes, called, problems) = Default::default();
        Self { inputs, scanned, homes, called, problems }
    }

    pub fn add(&mut self, module: &Module, context: Context) {
        self.scanned.insert(module.dir.clone());
        let routes = Route::all_to(module, context.snapshot, Reach::Scanned);
        let local = context.snapshot.calls_from(&module.dir).into_iter().map(|call| (call.block, Some(call.callee)));
        for (call, dir) in local.chain(remote_calls(module, context).into_iter().map(|call| (call, None))) {
            let way = |route: &Route| route.calls.iter().copied().chain([call.name()]).map(str::to_owned).collect();
            self.called.extend(routes.iter().map(|route| (way(route), dir.clone())));
        }
        let evaluator = Evaluator::new(module, context, Variables::Supplied);
        for resource in instance_resources(module) {
            let machines = Machine::on_routes(self.inputs, &resource.address(), &routes);
            for machine in &machines {
                self.homes.entry(machine.address.clone()).or_default().insert(module.dir.clone());
            }
            for stray in Matching::new(&evaluator, &resource, &machines).strays {
                let flag = stray.machine.volumes[stray.device].flag;
                let message = format!("this volume {}; {}", stray.problem, stray.advice);
                self.problems.extend(flag.map(|flag| Problem::new(flag.to_string(), message)));
            }
        }
    }

    /// Why nothing should be written.
    pub fn problems(self) -> Vec<Problem> {
        if self.inputs.states.is_empty() && self.inputs.snapshots.is_empty() {
            let message = format!("no snapshots are given; {FROM_A_PLAN} to `--state`, or use `--snapshot`");
            return vec![Problem::new(NAME, message)];
        }
        let machines = Machine::all_restored(self.inputs, |_| true);
        if machines.is_empty() {
            let message = format!(
                "no volume in this state comes from a snapshot, and state shows a restore only once it is refreshed; {FROM_A_PLAN}"
            );
            return self.inputs.states.iter().map(|state| Problem::new(&state.path, &message)).collect();
        }
        let is_any_placed =
            machines.iter().any(|machine| self.homes.contains_key(&machine.address) || self.is_remote(machine));
        let misplaced = machines.iter().filter_map(|machine| self.misplaced(machine, is_any_placed));
        let problems: Vec<_> =
            misplaced.chain(machines.iter().filter_map(malformed)).chain(self.contradictions()).collect();
        // A volume that was looked for in the wrong module says nothing more.
        if problems.is_empty() { self.problems } else { problems }
    }

    /// The module calls that `machine` is under: the directory of each, or None for one that is not local.
    fn calls_above(&self, machine: &Machine) -> Vec<Option<&PathBuf>> {
        let calls: Vec<_> = machine.address.calls().into_iter().map(str::to_owned).collect();
        self.called.iter().filter(|(way, _)| calls.starts_with(way)).map(|(_, dir)| dir.as_ref()).collect()
    }

    fn is_remote(&self, machine: &Machine) -> bool {
        self.calls_above(machine).contains(&None)
    }

    fn misplaced(&self, machine: &Machine, is_any_placed: bool) -> Option<Problem> {
        let address = &machine.address;
        let flag = machine.volumes.values().find_map(|volume| volume.flag);
        let message = match self.homes.get(address) {
            Some(homes) if homes.len() == 1 => return None,
            Some(homes) => format!(
                "{address} is in more than one module ({}), and a pin in the wrong one replaces its instance; give only the right one as PATH, or use `--exclude`",
                series(homes.iter().map(|dir| last_names(dir)))
            ),
            None => match self.calls_above(machine).into_iter().flatten().find(|dir| !self.scanned.contains(*dir)) {
                Some(dir) => format!(
                    "{address} is in {}, which was not scanned; add it as a PATH, beside the root module",
                    last_names(dir)
                ),
                // State can hold an instance whose code has been removed.
                None if self.is_remote(machine) || is_any_placed && flag.is_none() => return None,
                None => format!(
                    "{address} is not in the scanned modules; `terraform state list` prints the addresses, which start at the root module, so scan that too and `--exclude` any example that calls it"
                ),
            },
        };
        let origin = flag.map(|flag| flag.to_string().into()).or_else(|| Some(machine.state?.path.clone()))?;
        Some(Problem::new(origin, message))
    }

    fn contradictions(&self) -> impl Iterator<Item = Problem> {
        let flags = &self.inputs.snapshots;
        let first_id = |flag: &Restore| {
            let first = flags.iter().find(|first| first.instance == flag.instance && first.device == flag.device);
            first.map(|first| &first.id)
        };
        let contradicting = flags.iter().filter(move |flag| first_id(flag) != Some(&flag.id));
        contradicting.map(|flag| Problem::new(flag.to_string(), "this volume is given two snapshots"))
    }
}

/// The value is not shown, since whatever is not a snapshot id may be a secret.
fn malformed(machine: &Machine) -> Option<Problem> {
    let is_id = |rest: &str| !rest.is_empty() && rest.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let (device, _) = machine.restored().find(|(_, id)| !id.strip_prefix("snap-").is_some_and(is_id))?;
    let message =
        format!("`{device}` of {} has a `snapshot_id` that is not a snapshot's id; {FROM_A_PLAN}", machine.address);
    Some(Problem::new(&machine.state?.path, message))
}

/// Enough of a directory to know it by.
fn last_names(dir: &Path) -> String {
    dir.ancestors().nth(2).and_then(|above| dir.strip_prefix(above).ok()).unwrap_or(dir).display().to_string()
}
