//! Running the codemods in a clone.

use anyhow::Result;
use bstr::ByteSlice;

use super::Campaign;
use super::checkout::Checkout;
use super::description::Description;
use super::forge::Repository;
use crate::engine::up_to;
use crate::report::{Mode, Report, Tally, patch};
use crate::text::Problem;
use crate::workspace::{Options, Workspace, write};

/// What the codemods make of a repository's default branch.
pub struct Survey {
    /// None if nothing would change.
    pub proposal: Option<Proposal>,
    pub tally: Tally,
    /// Each one left a module, or the whole repository, unread.
    pub errors: Vec<String>,
}

pub struct Proposal {
    pub tree: String,
    pub description: String,
    pub patch: String,
}

impl Survey {
    pub fn of(checkout: &Checkout, repository: &Repository, campaign: &Campaign) -> Result<Self> {
        let options = Options { paths: vec![checkout.root.clone()], confined: true, ..campaign.options.clone() };
        let mut plan = Workspace::open(&options).plan(&up_to(campaign.level), &|| {});
        write::write_plan(&mut plan);
        let report = Report { plan: &plan, mode: Mode::Written, base: &checkout.root };
        let files_url = format!("{}/blob/{}", repository.html_url, checkout.base.id);
        let proposal = match plan.changes().next() {
            None => None,
            Some(_) => Some(Proposal {
                tree: checkout.write_tree(plan.changes().map(|change| change.path.as_path()))?,
                description: Description { report, files_url }.render(),
                patch: patch::patch(report).to_str_lossy().into_owned(),
            }),
        };
        let error = |problem: &Problem| Problem { path: report.relative(&problem.path), ..problem.clone() }.to_string();
        Ok(Self { proposal, tally: plan.findings().collect(), errors: plan.problems.iter().map(error).collect() })
    }
}
