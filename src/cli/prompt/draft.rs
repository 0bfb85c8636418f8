//! One module's findings partway through a review.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bstr::ByteSlice;
use similar::{DiffOp, DiffTag};

use crate::engine::Reported;
use crate::finding::{Finding, FindingId, Level, Remedy};
use crate::model::Snapshot;
use crate::report::patch::line_operations;
use crate::text::{Location, SourceFile, Span};

#[derive(Clone, Default)]
pub struct Draft {
    pub repository: PathBuf,
    pub fixed: Vec<Arc<Finding>>,
    /// What is found in the code as it is now, in order.
    pub left: Vec<Arc<Finding>>,
    pub skipped: HashSet<FindingId>,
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
        let is_settled = |id: FindingId| self.skipped.contains(&id) || self.refused.contains_key(&id);
        self.left.iter().filter(move |finding| finding.fix().is_some() && !is_settled(finding.id()))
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
            let is_original =
                |text: &Arc<SourceFile>| text.is_absent() || Arc::ptr_eq(&original.text(&text.path), text);
            let edits_hold = finding.fix().is_none_or(|fix| fix.edits.iter().all(|edit| is_original(&edit.file)));
            let mut finding = if edits_hold { finding } else { without_edits(finding) };
            if let Some(file) = original.file(&now.file.path).ok().filter(|_| !is_original(&now.file)) {
                finding.location = traced_back(&now, &file.source);
            }
            Reported { finding, left_at: is_left.then_some(now) }
        };
        let fixed = self.fixed.iter().map(|finding| report(finding, false));
        fixed.chain(self.left.iter().map(|finding| report(finding, true))).collect()
    }
}

fn count_hunks<'f>(findings: impl IntoIterator<Item = &'f Arc<Finding>>) -> usize {
    findings.into_iter().map(|finding| decision(finding)).collect::<HashSet<_>>().len()
}

pub fn without_edits(mut finding: Finding) -> Finding {
    if let Remedy::Fix(fix) = &mut finding.remedy {
        fix.edits.clear();
    }
    finding
}

/// Where `location` was in `original`, found through the lines that the two texts share.
fn traced_back(location: &Location, original: &Arc<SourceFile>) -> Location {
    let [old, new] = [original, &location.file].map(|file| file.bytes.lines_with_terminator().collect::<Vec<_>>());
    let offset = |lines: &[&[u8]], index: usize| lines[..index].iter().map(|line| line.len()).sum::<usize>();
    let operations = line_operations(&old, &new);
    let holder =
        operations.iter().map(DiffOp::as_tag_tuple).find(|(_, _, lines)| lines.contains(&(location.line() - 1)));
    let span = holder.map_or(Span::at(original.bytes.len()), |(tag, old_lines, new_lines)| {
        let was = Span::new(offset(&old, old_lines.start), offset(&old, old_lines.end));
        let within = match tag {
            DiffTag::Equal => Some(location.span.start - offset(&new, new_lines.start)),
            _ => original.slice(was).find(location.file.slice(location.span)),
        };
        within.map_or(was, |at| Span::new(was.start + at, (was.start + at + location.span.len()).min(was.end)))
    });
    Location::new(original, span)
}
