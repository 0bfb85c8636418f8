//! Leads from each file's latest text back to the text that was read, which is what reports speak of.

use std::collections::HashMap;
use std::path::PathBuf;

use super::plan::Reported;
use crate::finding::{Finding, FindingId, Fix, Remedy};
use crate::model::Snapshot;
use crate::text::{Location, Shifts, SourceFile, Span};

pub struct History<'a> {
    original: &'a Snapshot,
    shifts: HashMap<PathBuf, Vec<Shifts>>,
    /// The fixes that had to wait while their edits were still to the original text.
    first_fixes: HashMap<(FindingId, Span), Fix>,
}

impl<'a> History<'a> {
    pub fn new(original: &'a Snapshot) -> Self {
        Self { original, shifts: HashMap::new(), first_fixes: HashMap::new() }
    }

    pub fn shifts_of(&mut self, file: &SourceFile) -> &mut Vec<Shifts> {
        self.shifts.entry(file.path.clone()).or_default()
    }

    pub fn remember(&mut self, finding: Finding) {
        if finding.fix().is_some_and(|fix| fix.edits.iter().all(|edit| !self.shifts.contains_key(&edit.file.path))) {
            let key = (finding.id(), finding.location.span);
            if let Remedy::Fix(fix) = finding.remedy {
                self.first_fixes.insert(key, fix);
            }
        }
    }

    pub fn report(&mut self, mut finding: Finding, applied: bool) -> Reported {
        let latest = finding.location.clone();
        if let Some(shifts) = self.shifts.get(&latest.file.path)
            && let Ok(file) = self.original.file(&latest.file.path)
        {
            let span = shifts.iter().rev().fold(latest.span, |span, step| step.before(span));
            finding.location = Location::new(&file.source, span);
        }
        let first = self.first_fixes.get(&(finding.id(), finding.location.span));
        if let Remedy::Fix(fix) = &mut finding.remedy
            && fix.edits.iter().any(|edit| self.shifts.contains_key(&edit.file.path))
        {
            // A fix that landed after waiting overlaps one that landed before it, so it has no edits of its own.
            let same = first.filter(|first| !applied && first.summary == fix.summary);
            fix.edits = same.map(|first| first.edits.clone()).unwrap_or_default();
        }
        Reported { finding, left_at: (!applied).then_some(latest) }
    }
}
