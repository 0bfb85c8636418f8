//! Running the codemods in a clone.

use anyhow::Result;
use bstr::ByteSlice;

use super::campaign::Campaign;
use super::checkout::Checkout;
use super::description::Description;
use super::forge::Repository;
use super::tree;
use crate::engine::up_to;
use crate::report::{Mode, Report, Tally, patch};
use crate::text::Problem;
use crate::workspace::{Options, Workspace};

/// What the codemods make of a repository's default branch.
pub struct Survey {
    /// None if nothing would change.
    pub proposal: Option<Proposal>,
    pub tally: Tally,
    /// Each one left a module, or the whole repository, unread.
    pub errors: Vec<String>,
    pub unchecked: Vec<String>,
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
        let tree = tree::write(&checkout.root, &mut plan)?;
        let report = Report::new(&plan, Mode::Written, &checkout.root);
        let files_url = format!("{}/blob/{}", repository.html_url, checkout.base.id);
        let proposal = tree.map(|tree| Proposal {
            tree,
            description: Description { report, files_url }.render(),
            patch: patch::for_reading(report).to_str_lossy().into_owned(),
        });
        let error = |problem: &Problem| Problem { path: report.relative(&problem.path), ..problem.clone() }.to_string();
        let errors = plan.problems.iter().map(error).collect();
        Ok(Self { proposal, tally: plan.findings().collect(), errors, unchecked: plan.unchecked })
    }
}
