//! Running the codemods in a clone.

use std::sync::Arc;

use anyhow::Result;
use bstr::ByteSlice;

use super::campaign::Campaign;
use super::checkout::Checkout;
use super::description::Description;
use super::forge::Repository;
use super::tree;
use crate::codemod::Codemod;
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
    /// What the campaign's command looks for, if it is not here.
    pub missed: Option<String>,
}

pub struct Proposal {
    pub tree: String,
    pub description: String,
    pub patch: String,
}

impl Survey {
    pub fn of(checkout: &Checkout, repository: &Repository, campaign: &Campaign) -> Result<Self> {
        let mut options = Options { paths: vec![checkout.root.clone()], confined: true, ..campaign.options.clone() };
        let edit =
            campaign.edit.as_ref().map(|edit| (edit.load)().map(|codemod| (edit, Arc::new(codemod)))).transpose()?;
        if let Some((_, codemod)) = &edit {
            options.codemods = vec![codemod.clone()];
        }
        let workspace = Workspace::open(&options);
        let mut plan = workspace.plan(&up_to(campaign.level), &|| {});
        // Most of a fleet has nothing to do with any one edit.
        let missed = edit.and_then(|(edit, codemod)| {
            let unmatched = codemod.unmatched();
            plan.unchecked.retain(|line| !unmatched.contains(line));
            Some((edit.no_match)(codemod.missed().into_iter().next()?, &workspace))
        });
        let tree = tree::write(&checkout.root, &mut plan)?;
        let report = Report::new(&plan, Mode::Written, &checkout.root);
        let files_url = format!("{}/blob/{}", repository.html_url, checkout.base.id);
        let proposal = tree.map(|tree| Proposal {
            tree,
            description: Description { report, files_url, command: campaign.edit.as_ref().map(|edit| &*edit.words) }
                .render(),
            patch: patch::for_reading(report).to_str_lossy().into_owned(),
        });
        let error = |problem: &Problem| Problem { path: report.relative(&problem.path), ..problem.clone() }.to_string();
        let errors = plan.problems.iter().map(error).collect();
        Ok(Self { proposal, tally: plan.findings().collect(), errors, unchecked: plan.unchecked, missed })
    }
}
