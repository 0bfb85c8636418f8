//! Whether `--state` and `--snapshot` fit the scanned code. No single module can tell.

use std::sync::Arc;

use super::options::Options;
use crate::codemod::Codemod;
use crate::codemod::pin_snapshot::{self, Coverage};
use crate::engine::Job;
use crate::model::Snapshot;
use crate::model::state::State;
use crate::text::Problem;

pub fn problems(jobs: &[Job], snapshot: &Snapshot, options: &Options) -> Vec<Problem> {
    let inputs = &options.inputs;
    let pins = |codemods: &[Arc<dyn Codemod>]| codemods.iter().any(|codemod| codemod.name() == pin_snapshot::NAME);
    let is_pinning = pins(&options.codemods) || jobs.iter().any(|job| pins(job.codemods));
    if let Some(snapshot) = inputs.snapshots.first().filter(|_| !is_pinning) {
        let message = format!("only {0} uses this; add `-c {0}`", pin_snapshot::NAME);
        return vec![Problem::new(snapshot.to_string(), message)];
    }
    let mut unmatched: Vec<&State> = inputs.states.iter().map(|state| &**state).collect();
    let mut coverage = is_pinning.then(|| Coverage::new(inputs));
    let mut unreadable = Vec::new();
    for job in jobs {
        if unmatched.is_empty() && coverage.is_none() {
            break;
        }
        unreadable.extend(match_module(job, snapshot, &mut unmatched, coverage.as_mut()).err());
    }
    let mut problems: Vec<_> = unmatched.into_iter().map(matches_nothing).collect();
    if problems.is_empty() {
        problems.extend(coverage.into_iter().flat_map(Coverage::problems));
    }
    // A module that cannot be read may be the one that was meant.
    if problems.is_empty() { problems } else { [unreadable, problems].concat() }
}

/// Takes the states that hold a resource of the job's module out of `unmatched`.
fn match_module(
    job: &Job,
    snapshot: &Snapshot,
    unmatched: &mut Vec<&State>,
    coverage: Option<&mut Coverage>,
) -> Result<(), Problem> {
    let module = snapshot.module(job.dir).map_err(Problem::clone)?;
    if !unmatched.is_empty() {
        let addresses: Vec<_> = module.definitions("resource").iter().map(|resource| resource.address()).collect();
        unmatched.retain(|state| addresses.iter().all(|address| state.instances(address).is_empty()));
    }
    if let Some(coverage) = coverage {
        coverage.add(module, job.context(snapshot));
    }
    module.files.iter().find_map(|file| file.problem_so_far()).map_or(Ok(()), Err)
}

fn matches_nothing(state: &State) -> Problem {
    let cause = match state.addresses().next() {
        Some(example) => format!("no resource of this state, such as {example}, is in the scanned modules"),
        None => "this state holds no resources".to_owned(),
    };
    let advice =
        "give the output of `terraform state pull`, run in the root module and workspace that the code belongs to";
    Problem::new(&state.path, format!("{cause}; {advice}"))
}
