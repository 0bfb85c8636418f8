//! The writes. They are ordered so that a run that is killed between any two is finished by the next run.

use anyhow::Result;
use serde_json::json;

use super::forge::{PullRequest, may_exist};
use super::marker;
use super::reconcile::Visit;
use super::retry::Retries;
use super::survey::Proposal;

impl Visit<'_> {
    /// Takes one from `allowance` once the push is through: from then on a pull request may exist, whatever fails.
    pub fn open(&self, proposal: &Proposal, allowance: &mut usize) -> Result<PullRequest> {
        self.push(proposal)?;
        *allowance -= 1;
        let pull_request = self.create(proposal)?;
        self.describe(proposal, &pull_request)?;
        Ok(pull_request)
    }

    pub fn update(&self, proposal: &Proposal, pull_request: &PullRequest) -> Result<()> {
        self.push(proposal)?;
        self.describe(proposal, pull_request)
    }

    /// One request closes and marks it, so it can never be taken for declined.
    pub fn close(&self, pull_request: &PullRequest, reason: &str) -> Result<()> {
        let (text, branch) =
            (format!("{}\n\ntfmod closed this: {reason}.", marker::WITHDRAWN), &pull_request.head.branch);
        let fields = json!({ "state": "closed", "body": marker::replace_section(pull_request.body(), branch, &text) });
        self.forge.edit_pull_request(&self.repository, pull_request.number, &fields)?;
        self.checkout.delete_branch(branch)
    }

    pub fn supersede(&self, earlier: &[PullRequest], by: &PullRequest) -> Result<()> {
        earlier.iter().try_for_each(|one| self.close(one, &format!("#{} supersedes it", by.number)))
    }

    fn push(&self, proposal: &Proposal) -> Result<()> {
        if self.needs_push(proposal) { self.checkout.push(self.campaign, &proposal.tree) } else { Ok(()) }
    }

    fn create(&self, proposal: &Proposal) -> Result<PullRequest> {
        let campaign = self.campaign;
        let text = match campaign.labels.is_empty() {
            true => proposal.description.clone(),
            false => format!("{}\n\n{}", marker::LABELS_PENDING, proposal.description),
        };
        let fields = json!({
            "title": campaign.title,
            "head": campaign.branch.name,
            "base": self.repository.default_branch,
            "body": marker::section(&campaign.branch.name, &text),
            "draft": campaign.draft,
        });
        let mut retries = Retries::default();
        loop {
            let error = match self.forge.create_pull_request(&self.repository, &fields) {
                Err(error) if may_exist(&error) && retries.wait() => error,
                result => return result,
            };
            match self.pull_requests(&campaign.branch.name, true)?.pop() {
                Some(open) if self.is_marked(&open) => return Ok(open),
                Some(_) => return Err(error),
                None => {}
            }
        }
    }

    fn describe(&self, proposal: &Proposal, pull_request: &PullRequest) -> Result<()> {
        if marker::has(pull_request.body(), marker::LABELS_PENDING) && !self.campaign.labels.is_empty() {
            self.forge.add_labels(&self.repository, pull_request.number, &self.campaign.labels)?;
        }
        match self.new_body(proposal, pull_request) {
            Some(body) => self.forge.edit_pull_request(&self.repository, pull_request.number, &json!({ "body": body })),
            None => Ok(()),
        }
    }
}
