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

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use anyhow::{Result, ensure};

pub use campaign::Campaign;

use checkout::Checkout;
use fleet::{Fleet, Target};
use forge::{Forge, PullRequest};
use outcome::{Outcome, Preview, Status};
use reconcile::{Step, Visit};
use survey::{Proposal, Survey};

pub const TOKEN_VARIABLE: &str = "GITHUB_TOKEN";
pub const APP_KEY_VARIABLE: &str = "TFMOD_APP_KEY";

/// Tells the operator why the run is waiting.
pub type Notify = fn(&str);

pub struct Bot {
    pub forge: Forge,
    pub fleet: Fleet,
    pub campaign: Campaign,
    pub dry_run: bool,
    pub max_new_pull_requests: usize,
    pub jobs: usize,
}

enum Inspected<'a> {
    Done(Outcome),
    NeedsWrites(Visit<'a>),
}

impl Bot {
    /// Gives an outcome for each repository, and shows each to `progress` as it is known.
    pub fn run(&self, mut progress: impl FnMut(&Outcome)) -> Result<Vec<Outcome>> {
        let targets = self.fleet.targets(&self.forge)?;
        let (next, (sender, receiver)) = (AtomicUsize::new(0), mpsc::channel());
        let mut outcomes = Vec::new();
        thread::scope(|scope| {
            for sender in vec![sender; self.jobs] {
                let (next, targets) = (&next, &targets);
                scope.spawn(move || {
                    let indexes = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                    for (index, target) in indexes.map_while(|index| Some((index, targets.get(index)?))) {
                        let failed = |error| Inspected::Done(Outcome::failed(&target.name, &error));
                        _ = sender.send((index, self.inspect(target).unwrap_or_else(failed)));
                    }
                });
            }
            // The order makes a capped run open the same pull requests as its dry run showed.
            let (mut waiting, mut allowance) = (BTreeMap::new(), self.max_new_pull_requests);
            for (index, inspected) in receiver {
                waiting.insert(index, inspected);
                while let Some(inspected) = waiting.remove(&outcomes.len()) {
                    let outcome = match inspected {
                        Inspected::Done(outcome) => outcome,
                        Inspected::NeedsWrites(visit) => self
                            .write(&visit, &mut allowance)
                            .unwrap_or_else(|error| outcome(&visit, Status::Failed, &format!("{error:#}"), None)),
                    };
                    progress(&outcome);
                    outcomes.push(outcome);
                }
            }
        });
        Ok(outcomes)
    }

    fn inspect(&self, target: &Target) -> Result<Inspected<'_>> {
        let Self { forge, campaign, .. } = self;
        let skipped = |reason| Ok(Inspected::Done(Outcome::new(&target.name, Status::Skipped, reason)));
        let repository = target.repository.clone().map_or_else(|| forge.repository(&target.name), Ok)?;
        if let Some(reason) = self.fleet.reason_to_skip(&repository) {
            return skipped(reason);
        }
        ensure!(repository.default_branch != campaign.branch, "`--branch` names its default branch");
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
            Step::Open(_) if *allowance == 0 => outcome(visit, Status::Deferred, "over `--max-prs`", None),
            Step::Open(proposal) if self.dry_run => {
                *allowance -= 1;
                preview(visit, Status::Opened, proposal, None)
            }
            Step::Open(proposal) => outcome(visit, Status::Opened, "", Some(visit.open(proposal, allowance)?)),
            Step::Update(proposal, open) if self.dry_run => preview(visit, Status::Updated, proposal, Some(open)),
            Step::Update(proposal, open) => {
                visit.update(proposal, &open)?;
                outcome(visit, Status::Updated, "", Some(open))
            }
            Step::Close(open) => {
                if !self.dry_run {
                    visit.close(&open)?;
                }
                outcome(visit, Status::Closed, "no longer needed", Some(open))
            }
        })
    }
}

fn outcome(visit: &Visit, status: Status, reason: &str, pull_request: Option<PullRequest>) -> Outcome {
    let Survey { tally, errors, .. } = &visit.survey;
    Outcome {
        pull_request: pull_request.map(|pull_request| pull_request.html_url),
        fixes: tally.fixed,
        left: tally.held_back + tally.manual,
        errors: errors.clone(),
        ..Outcome::new(&visit.repository.full_name, status, reason)
    }
}

fn preview(visit: &Visit, status: Status, proposal: &Proposal, open: Option<PullRequest>) -> Outcome {
    let Campaign { branch, title, .. } = visit.campaign;
    let body = marker::replace_section(open.as_ref().map_or("", PullRequest::body), branch, &proposal.description);
    let preview = Preview { branch: branch.clone(), title: title.clone(), body, patch: proposal.patch.clone() };
    Outcome { preview: Some(preview), ..outcome(visit, status, "", open) }
}
