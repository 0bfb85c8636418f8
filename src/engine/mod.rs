//! Runs codemods in memory, pass after pass, and holds every one of them to the guarantees.

mod attempt;
mod batch;
mod combine;
mod constraints;
mod guarantees;
mod history;
mod job;
mod landed;
mod plan;
mod screen;
pub(crate) mod upgrade;

use std::collections::BTreeSet;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;

pub(crate) use guarantees::check_syntax;
pub(crate) use job::{Job, Waiting};
pub use job::{Policy, up_to};
pub use plan::{ChangeSet, FileChange, Hold, Plan, Readiness, Reported, RootUpgrade};

use crate::limits;
use crate::model::Snapshot;
use crate::text::Problem;
use attempt::Attempt;
use landed::Refusals;

/// The code after the fixes, and everything that was found on the way.
pub(crate) struct Outcome {
    pub snapshot: Snapshot,
    /// For each job, in order.
    pub findings: Vec<Vec<Reported>>,
    /// Modules whose constraints or reads held a fix back. With their own fixes in the same run, it may land.
    pub partners: BTreeSet<PathBuf>,
}

/// Applies the fixes that `accept` wants until there are none left. After an error, nothing may be written for any job.
pub(crate) fn run(jobs: &[Job], before: &Snapshot, accept: Policy) -> Result<Outcome, Problem> {
    let (mut refusals, mut partners) = (Refusals::default(), BTreeSet::new());
    let failure =
        |message: String| Problem::new(jobs.first().map(|job| job.dir.to_owned()).unwrap_or_default(), message);
    // Later fixes may have built on one that is refused, so each refusal starts the work again.
    for _ in 0..limits::ATTEMPTS {
        let mut attempt = Attempt::new(jobs, before, accept, &refusals);
        let breaches = panic::catch_unwind(AssertUnwindSafe(|| attempt.run())).map_err(|_| {
            failure("a codemod crashed on this module, which is left alone; please report it".to_owned())
        })??;
        let Attempt { snapshot, findings, landed, .. } = attempt;
        let mut must_retry = false;
        for breach in breaches {
            must_retry |= refusals.blame(&breach, &landed)?;
            partners.extend(breach.partners);
        }
        if !must_retry {
            partners.extend(findings.iter().flatten().flat_map(|reported| reported.finding.partners.iter().cloned()));
            return Ok(Outcome { snapshot, findings, partners });
        }
    }
    Err(failure(format!("fixes still break this module after {} rounds of leaving some out", limits::ATTEMPTS)))
}
