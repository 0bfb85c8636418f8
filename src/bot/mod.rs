//! Pull requests across many repositories.
//!
//! A run keeps no state. For each repository it works out the branch and pull request that there should be, and
//! writes only the difference from what is there. Repositories are cloned and planned several at a time; the writes
//! are made one at a time, in order of name.

pub mod campaign;
mod checkout;
mod commit;
mod description;
pub mod fleet;
pub mod forge;
mod git;
mod marker;
pub mod outcome;
mod publish;
mod reconcile;
mod retry;
mod survey;
mod tree;
pub mod variables;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, mpsc};
use std::{iter, thread};

use anyhow::{Result, anyhow, ensure};

pub use campaign::Campaign;

use crate::prose::series;
use checkout::Checkout;
use fleet::{Fleet, Target};
use forge::{Forge, PullRequest};
use outcome::{Outcome, Preview, Status};
use reconcile::{Step, Visit};
use survey::{Proposal, Survey};

/// How far cloning may run ahead of the writes, which bounds the clones on disk.
const LEAD_PER_JOB: usize = 8;

pub struct Bot {
    pub forge: Forge,
    pub fleet: Fleet,
    pub campaign: Campaign,
    pub dry_run: bool,
    pub max_new_pull_requests: usize,
    pub jobs: usize,
}

#[expect(clippy::large_enum_variant, reason = "each is moved once, after a clone")]
enum Inspected<'a> {
    Done(Outcome),
    NeedsWrites(Visit<'a>),
}

impl Bot {
    /// Gives an outcome for each repository, and shows each to `progress` as it is known.
    pub fn run(&self, progress: impl FnMut(&Outcome)) -> Result<Vec<Outcome>> {
        let targets = self.fleet.targets(&self.forge)?;
        let (turns, in_order) = mpsc::sync_channel(self.jobs * LEAD_PER_JOB);
        let queue = Arc::new(Mutex::new((targets.iter(), turns)));
        Ok(thread::scope(|scope| {
            for queue in vec![queue; self.jobs] {
                // Taking a target books its turn, so a capped run opens the pull requests that its dry run showed.
                let take = move || {
                    let ((targets, turns), (result, turn)) = (&mut *queue.lock().unwrap(), mpsc::channel());
                    targets.next().filter(|_| turns.send(turn).is_ok()).map(|target| (target, result))
                };
                scope.spawn(|| iter::from_fn(take).for_each(|(target, result)| _ = result.send(self.attempt(target))));
            }
            let mut allowance = self.max_new_pull_requests;
            let finish = |inspected| match inspected {
                Inspected::Done(outcome) => outcome,
                Inspected::NeedsWrites(visit) => self
                    .write(&visit, &mut allowance)
                    .unwrap_or_else(|error| outcome(&visit, Status::Failed, &format!("{error:#}"), None)),
            };
            in_order.into_iter().flatten().map(finish).inspect(progress).collect()
        }))
    }

    /// Even a bug that one repository sets off stops no other.
    fn attempt(&self, target: &Target) -> Inspected<'_> {
        let result = catch_unwind(AssertUnwindSafe(|| self.inspect(target)));
        let result = result.unwrap_or_else(|_| Err(anyhow!("tfmod crashed on it; please report this")));
        result
            .unwrap_or_else(|error| Inspected::Done(Outcome::new(&target.name, Status::Failed, &format!("{error:#}"))))
    }

    fn inspect(&self, target: &Target) -> Result<Inspected<'_>> {
        let Self { forge, campaign, .. } = self;
        let skipped = |reason| Ok(Inspected::Done(Outcome::new(&target.name, Status::Skipped, reason)));
        let repository = target.repository.clone().map_or_else(|| forge.repository(&target.name), Ok)?;
        if let Some(reason) = self.fleet.reason_to_skip(&repository) {
            return skipped(reason);
        }
        ensure!(repository.default_branch != campaign.branch.name, "`--branch` names its default branch");
        let Some(checkout) = Checkout::fetch(forge, &repository, &campaign.branch)? else { return skipped("empty") };
        let survey = Survey::of(&checkout, &repository, campaign)?;
        let visit = Visit { forge, campaign, repository, checkout, survey };
        Ok(match visit.next_step()? {
            Step::Rest { status, reason, pull_request } => {
                Inspected::Done(outcome(&visit, status, &reason, pull_request))
            }
            _ => Inspected::NeedsWrites(visit),
        })
    }

    /// Decides again first: a person may have acted while the repository waited for its turn.
    fn write(&self, visit: &Visit, allowance: &mut usize) -> Result<Outcome> {
        Ok(match visit.next_step()? {
            Step::Rest { status, reason, pull_request } => outcome(visit, status, &reason, pull_request),
            Step::Open(..) if *allowance == 0 => outcome(visit, Status::Deferred, "over `--max-prs`", None),
            Step::Open(proposal, earlier) if self.dry_run => {
                *allowance -= 1;
                preview(visit, Status::Opened, &superseding(&earlier), proposal, None)
            }
            Step::Open(proposal, earlier) => {
                let open = visit.open(proposal, allowance)?;
                visit.supersede(&earlier, &open)?;
                outcome(visit, Status::Opened, &superseding(&earlier), Some(open))
            }
            Step::Update(proposal, open, earlier) if self.dry_run => {
                preview(visit, Status::Updated, &superseding(&earlier), proposal, Some(open))
            }
            Step::Update(proposal, open, earlier) => {
                visit.update(proposal, &open)?;
                visit.supersede(&earlier, &open)?;
                outcome(visit, Status::Updated, &superseding(&earlier), Some(open))
            }
            Step::Close(open) => {
                if !self.dry_run {
                    visit.close(&open, "the default branch no longer needs it")?;
                }
                outcome(visit, Status::Closed, "no longer needed", Some(open))
            }
        })
    }
}

fn superseding(earlier: &[PullRequest]) -> String {
    let numbers = series(earlier.iter().map(|one| format!("#{}", one.number)));
    if earlier.is_empty() { numbers } else { format!("supersedes {numbers}") }
}

fn outcome(visit: &Visit, status: Status, reason: &str, pull_request: Option<PullRequest>) -> Outcome {
    let Survey { tally, errors, unchecked, missed, .. } = &visit.survey;
    Outcome {
        pull_request: pull_request.map(|pull_request| pull_request.html_url),
        fixes: tally.fixed,
        left: tally.held_back + tally.manual,
        errors: errors.clone(),
        unchecked: unchecked.clone(),
        missed: missed.clone(),
        ..Outcome::new(&visit.repository.full_name, status, reason)
    }
}

fn preview(visit: &Visit, status: Status, reason: &str, proposal: &Proposal, open: Option<PullRequest>) -> Outcome {
    let (branch, title) = (&visit.campaign.branch.name, &visit.campaign.title);
    let body = marker::replace_section(open.as_ref().map_or("", PullRequest::body), branch, &proposal.description);
    let preview = Preview { branch: branch.clone(), title: title.clone(), body, patch: proposal.patch.clone() };
    Outcome { preview: Some(preview), ..outcome(visit, status, reason, open) }
}
