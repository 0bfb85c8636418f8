//! One module's findings partway through a review.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::engine::Reported;
use crate::finding::{Finding, FindingId, Level, Remedy, Stage};
use crate::model::Snapshot;
use crate::report::patch::same_place;
use crate::text::SourceFile;

#[derive(Clone, Default)]
pub struct Draft {
    pub repository: PathBuf,
    pub fixed: Vec<Arc<Finding>>,
    /// What is found in the code as it is now, in order.
    pub left: Vec<Arc<Finding>>,
    pub skipped: HashSet<FindingId>,
    /// The codemods whose fixes are not asked about, as the module's tree is not upgraded.
    pub waiting: Vec<String>,
    /// What the engine said in place of each fix that it would not apply.
    pub refused: HashMap<FindingId, Remedy>,
    /// The directories that its answers have changed files in.
    pub reached: BTreeSet<PathBuf>,
    /// Counts of hunks.
    pub answered: usize,
    pub unanswered: usize,
}

/// Findings with the same decision are asked about together.
#[derive(PartialEq, Eq, Hash)]
pub enum Decision<'f> {
    SafeGroup(&'f Path, &'f str),
    Alone(FindingId, Level),
}

pub fn decision(finding: &Finding) -> Decision<'_> {
    match finding.fix().and_then(|fix| fix.group.as_deref()) {
        Some(group) if finding.level() == Level::Safe => Decision::SafeGroup(&finding.location.file.path, group),
        _ => Decision::Alone(finding.id(), finding.level()),
    }
}

impl Draft {
    /// Those that are still to be asked about, in order.
    pub fn open_findings(&self) -> impl Iterator<Item = &Arc<Finding>> {
        let is_open = |finding: &Finding| self.may_accept(finding) && !self.refused.contains_key(&finding.id());
        self.left.iter().filter(move |finding| finding.fix().is_some() && is_open(finding))
    }

    pub fn may_accept(&self, finding: &Finding) -> bool {
        !self.waiting.contains(&finding.codemod) && !self.skipped.contains(&finding.id())
    }

    /// Takes in the result of a run, and gives what that run fixed.
    pub fn update(&mut self, findings: Vec<Reported>) -> &[Arc<Finding>] {
        let known = self.fixed.len();
        self.left.clear();
        for Reported { finding, left_at } in findings {
            match left_at {
                Some(location) => self.left.push(Arc::new(Finding { location, ..finding })),
                None => self.fixed.push(Arc::new(finding)),
            }
        }
        self.answered += count_hunks(&self.fixed[known..]);
        self.count_open();
        &self.fixed[known..]
    }

    pub fn skip(&mut self, unwanted: impl Fn(&Finding) -> bool) {
        let ids: Vec<_> =
            self.open_findings().filter(|finding| unwanted(finding)).map(|finding| finding.id()).collect();
        let before = self.unanswered;
        self.skipped.extend(ids);
        self.count_open();
        self.answered += before - self.unanswered;
    }

    pub fn count_open(&mut self) {
        self.unanswered = count_hunks(self.open_findings());
    }

    /// Its findings as a plan has them: placed in the `original` files.
    pub fn reported(&self, original: &Snapshot) -> Vec<Reported> {
        let report = |finding: &Arc<Finding>, is_left: bool| {
            let (mut finding, now) = (Finding::clone(finding), finding.location.clone());
            if let Some(refusal) = self.refused.get(&finding.id()).filter(|_| is_left) {
                (finding.remedy, finding.is_refused) = (refusal.clone(), true);
            }
            finding.waits = is_left && finding.level() == Level::Safe && self.waiting.contains(&finding.codemod);
            let is_original =
                |text: &Arc<SourceFile>| text.is_absent() || Arc::ptr_eq(&original.text(&text.path), text);
            let edits_hold = finding.fix().is_none_or(|fix| fix.edits.iter().all(|edit| is_original(&edit.file)));
            let mut finding = if edits_hold { finding } else { without_edits(finding) };
            if let Some(file) = original.file(&now.file.path).ok().filter(|_| !is_original(&now.file)) {
                finding.location = same_place(&now, &file.source);
            }
            Reported { finding, left_at: is_left.then_some(now) }
        };
        let fixed = self.fixed.iter().map(|finding| report(finding, false));
        fixed.chain(self.left.iter().map(|finding| report(finding, true))).collect()
    }
}

fn count_hunks<'f>(findings: impl IntoIterator<Item = &'f Arc<Finding>>) -> usize {
    // A constraint that a fix writes is no question of its own.
    let asked = findings.into_iter().filter(|finding| finding.stage != Stage::Constraint);
    asked.map(|finding| decision(finding)).collect::<HashSet<_>>().len()
}

pub fn without_edits(mut finding: Finding) -> Finding {
    if let Remedy::Fix(fix) = &mut finding.remedy {
        fix.edits.clear();
    }
    finding
}
