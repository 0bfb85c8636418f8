//! Compares what a repository should have with the branch and pull requests that it has. Nothing is written here.

use anyhow::Result;

use super::campaign::{Campaign, is_behind};
use super::checkout::Checkout;
use super::forge::{Forge, PullRequest, Repository};
use super::marker;
use super::outcome::Status;
use super::survey::{Proposal, Survey};

/// One repository, cloned and surveyed.
pub struct Visit<'a> {
    pub forge: &'a Forge,
    pub campaign: &'a Campaign,
    pub repository: Repository,
    pub checkout: Checkout<'a>,
    pub survey: Survey,
}

pub enum Step<'a> {
    /// There is nothing to write.
    Rest {
        status: Status,
        reason: String,
        pull_request: Option<PullRequest>,
    },
    /// These two come with the pull requests for earlier versions, which they take the place of.
    Open(&'a Proposal, Vec<PullRequest>),
    Update(&'a Proposal, PullRequest, Vec<PullRequest>),
    Close(PullRequest),
}

fn rest<'a>(status: Status, reason: impl Into<String>, pull_request: Option<PullRequest>) -> Step<'a> {
    Step::Rest { status, reason: reason.into(), pull_request }
}

impl Visit<'_> {
    pub fn next_step(&self) -> Result<Step<'_>> {
        let (proposal, tip) = (self.survey.proposal.as_ref(), self.checkout.branch.as_ref());
        // No pull request is open without its branch, so a clean repository needs no call.
        if proposal.is_none() && tip.is_none() {
            return self.without_own_pull_request();
        }
        let (open, closed): (Vec<_>, Vec<_>) = self
            .pull_requests(&self.campaign.branch.name, proposal.is_none())?
            .into_iter()
            .partition(PullRequest::is_open);
        // If several are open, one of them is a person's.
        let open = open.into_iter().max_by_key(|open| self.taken_over(open).is_some());
        let is_declined = |closed: &PullRequest| !closed.is_merged() && !marker::has(closed.body(), marker::WITHDRAWN);
        let declined = closed.into_iter().find(is_declined);
        let foreign_commit = tip.filter(|tip| !tip.is_the_bots()).map(|_| "the branch has someone else's commit");
        let owners_reason = foreign_commit.or_else(|| self.taken_over(open.as_ref()?));

        Ok(match (proposal, open, owners_reason) {
            (None, None, _) => self.without_own_pull_request()?,
            (_, None, _) if declined.is_some() => rest(Status::Declined, "", declined),
            (_, open, Some(reason)) => rest(Status::LeftToOwner, reason, open),
            (Some(proposal), None, None) => match self.other_versions()? {
                (_, Some(later)) => rest(Status::Skipped, "a later version has a pull request", Some(later)),
                (earlier, None) => Step::Open(proposal, earlier),
            },
            (Some(proposal), Some(open), None) => {
                let (earlier, _) = self.other_versions()?;
                match self.needs_push(proposal) || self.new_body(proposal, &open).is_some() || !earlier.is_empty() {
                    true => Step::Update(proposal, open, earlier),
                    false => rest(Status::Unchanged, "", Some(open)),
                }
            }
            // What could not be read may still need the fix.
            (None, open, None) if !self.survey.errors.is_empty() => self.without_changes(open),
            (None, Some(open), None) => Step::Close(open),
        })
    }

    /// The open pull requests for other versions of a bump: those that this one makes needless, and one for a later
    /// version. One that a person has worked on stays, and so do all while a part of this bump is held back or unread.
    fn other_versions(&self) -> Result<(Vec<PullRequest>, Option<PullRequest>)> {
        let (mut earlier, mut later) = (Vec::new(), None);
        let is_whole = self.survey.tally.held_back == 0 && self.survey.errors.is_empty();
        for (branch, tip) in &self.checkout.siblings {
            for open in self.pull_requests(branch, true)? {
                if is_behind(&self.campaign.branch.name, branch) {
                    later = Some(open);
                } else if is_whole && tip.is_the_bots() && self.taken_over(&open).is_none() {
                    earlier.push(open);
                }
            }
        }
        Ok((earlier, later))
    }

    /// Where the default branch is on this version already, one for an earlier version is no longer needed.
    fn without_own_pull_request(&self) -> Result<Step<'_>> {
        let is_there = self.survey.missed.is_none() && self.survey.tally.manual == 0;
        let others = if is_there { self.other_versions()?.0 } else { Vec::new() };
        let earlier = others.into_iter().find(|open| is_behind(&open.head.branch, &self.campaign.branch.name));
        Ok(earlier.map_or_else(|| self.without_changes(None), Step::Close))
    }

    pub fn needs_push(&self, proposal: &Proposal) -> bool {
        self.checkout.branch.as_ref().is_none_or(|tip| tip.tree() != proposal.tree)
    }

    /// None if the pull request's body is as it should be.
    pub fn new_body(&self, proposal: &Proposal, pull_request: &PullRequest) -> Option<String> {
        let body = marker::replace_section(pull_request.body(), &self.campaign.branch.name, &proposal.description);
        Some(body).filter(|body| !marker::is_same(body, pull_request.body()))
    }

    /// The pull requests from `branch`. Anyone can copy a marker, but only into one from a fork.
    pub fn pull_requests(&self, branch: &str, only_open: bool) -> Result<Vec<PullRequest>> {
        let mut found = self.forge.pull_requests(&self.repository, branch, only_open)?;
        for one in &mut found {
            // Gitea forgets the name of a deleted branch.
            if one.head.branch.starts_with("refs/pull/") && marker::has(one.body(), &marker::start(branch)) {
                branch.clone_into(&mut one.head.branch);
            }
        }
        found.retain(|one| {
            one.head.repo.as_ref().is_some_and(|head| head.id == self.repository.id) && one.head.branch == branch
        });
        Ok(found)
    }

    pub fn is_marked(&self, pull_request: &PullRequest) -> bool {
        marker::has(pull_request.body(), &marker::start(&pull_request.head.branch))
    }

    fn taken_over(&self, open: &PullRequest) -> Option<&'static str> {
        if !self.is_marked(open) {
            return Some("someone else wrote the pull request's description");
        }
        (open.base.branch != self.repository.default_branch).then_some("the pull request is against another branch")
    }

    fn without_changes(&self, open: Option<PullRequest>) -> Step<'_> {
        let Survey { tally, errors, unchecked, .. } = &self.survey;
        match errors.first() {
            Some(error) => rest(Status::Failed, error, open),
            None if tally.held_back + tally.manual > 0 => rest(Status::FindingsOnly, "", open),
            None if !unchecked.is_empty() => rest(Status::PartlyChecked, &unchecked[0], open),
            None => rest(Status::Clean, "", open),
        }
    }
}
