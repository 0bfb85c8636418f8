//! One try at bringing some jobs to rest, without the fixes that earlier tries refused.

use std::collections::HashSet;

use bstr::ByteSlice;

use super::batch::Batch;
use super::history::History;
use super::job::{Job, Policy};
use super::landed::{Breach, Culprit, Landed, NEVER_SETTLES, Refusals, fed_back};
use super::{Reported, constraints, guarantees, screen};
use crate::finding::{Finding, Stage};
use crate::limits;
use crate::model::{Context, Snapshot};
use crate::refactor::unused;
use crate::rewrite::{deletion, splice};
use crate::text::Problem;

pub struct Attempt<'a, 'r> {
    jobs: &'a [Job<'a>],
    before: &'a Snapshot,
    accept: Policy<'a>,
    refusals: &'r Refusals,
    history: History<'a>,
    /// For each job, what a raise has hidden from later passes.
    silenced: Vec<Vec<Reported>>,
    pub snapshot: Snapshot,
    /// For each job.
    pub findings: Vec<Vec<Reported>>,
    pub landed: Vec<Landed<'a>>,
}

enum Pass {
    /// No fix was left to apply.
    Settled,
    Changed,
    Broke(Vec<Breach>),
}

impl<'a, 'r> Attempt<'a, 'r> {
    pub fn new(jobs: &'a [Job<'a>], before: &'a Snapshot, accept: Policy<'a>, refusals: &'r Refusals) -> Self {
        let (history, snapshot, none) = (History::new(before), before.clone(), vec![Vec::new(); jobs.len()]);
        Self {
            jobs,
            before,
            accept,
            refusals,
            history,
            silenced: none.clone(),
            snapshot,
            findings: none,
            landed: Vec::new(),
        }
    }

    /// Gives the guarantees that the result breaks.
    pub fn run(&mut self) -> Result<Vec<Breach>, Problem> {
        // One job's fixes can give another work, so the end is when each has found none since the last change.
        let (mut index, mut settled) = (0, 0);
        let mut passes = vec![0; self.jobs.len()];
        while settled < self.jobs.len() {
            let known = self.landed.len();
            match self.pass(index)? {
                Pass::Settled => (index, settled) = ((index + 1) % self.jobs.len(), settled + 1),
                Pass::Broke(breaches) => return Ok(breaches),
                Pass::Changed if passes[index] == limits::PASSES => {
                    return Ok((known..self.landed.len())
                        .map(|fix| Breach::of(Culprit::Fix(fix), NEVER_SETTLES))
                        .collect());
                }
                Pass::Changed => (passes[index], settled) = (passes[index] + 1, 0),
            }
        }
        (0..self.jobs.len()).for_each(|index| self.note_orphans(index));
        for (reported, silenced) in self.findings.iter_mut().zip(std::mem::take(&mut self.silenced)) {
            if !silenced.is_empty() {
                let mut known: HashSet<_> = reported.iter().map(|reported| reported.finding.id()).collect();
                reported.extend(silenced.into_iter().filter(|reported| known.insert(reported.finding.id())));
            }
            reported.sort_by(|a, b| a.place().cmp(&b.place()));
        }
        let breaches = fed_back(&self.landed);
        Ok(if breaches.is_empty() {
            guarantees::check_meaning(self.before, &self.snapshot, &self.landed)
        } else {
            breaches
        })
    }

    /// Notes the variables that an upgrade has left unread. Only an edit that discards can take a read away.
    fn note_orphans(&mut self, index: usize) {
        let job = &self.jobs[index];
        let drops_a_read = |fix: &&Landed| {
            let mut edits = fix.edits.iter().map(|(edit, _)| edit).filter(|edit| edit.discards);
            edits.any(|edit| {
                ["var.", "local.", "data."].iter().any(|root| edit.file.slice(edit.span).contains_str(root))
            })
        };
        let mut upgrades = self.landed.iter().filter(|fix| fix.job.dir == job.dir && fix.codemod.crossing().is_some());
        let is_reported_anyway = job.codemods.iter().any(|codemod| codemod.name() == unused::NAME);
        let Some(cause) = upgrades.find(drops_a_read).filter(|_| !is_reported_anyway) else { return };
        for note in unused::orphans(job.dir, Context { start: self.before, ..job.context(&self.snapshot) }) {
            let note = Finding { codemod: cause.codemod.name().to_owned(), ..note };
            self.findings[index].push(self.history.report(note, false));
        }
    }

    fn pass(&mut self, index: usize) -> Result<Pass, Problem> {
        let job = &self.jobs[index];
        let findings = screen::findings(job, [self.before, &self.snapshot], self.refusals)?;
        let (mut batch, known) = (Batch::default(), self.landed.len());
        let mut lands = Vec::new();
        for (finding, codemod) in &findings {
            let is_due = (finding.stage != Stage::Raise || batch.is_empty()) && (self.accept)(finding);
            let fix = finding.fix().filter(|fix| is_due && batch.admit(fix));
            self.landed.extend(fix.map(|fix| Landed::new(job, *codemod, finding, fix, &self.snapshot)));
            lands.push(fix.is_some());
        }
        let is_raising =
            findings.iter().zip(&lands).any(|((finding, _), lands)| *lands && finding.stage == Stage::Raise);
        let is_settled = batch.is_empty();
        self.findings[index].retain(Reported::is_fixed);
        for ((finding, _), lands) in findings.into_iter().zip(lands) {
            if lands || is_settled {
                let along = if lands { constraints::findings(&finding) } else { Vec::new() };
                self.findings[index].extend(along.into_iter().map(|part| self.history.report(part, true)));
                self.findings[index].push(self.history.report(finding, lands));
            } else if is_raising && finding.stage == Stage::BeforeRaise {
                self.silenced[index].push(self.history.report(finding, false));
            } else {
                self.history.remember(finding);
            }
        }
        if is_settled {
            return Ok(Pass::Settled);
        }

        let files = deletion::tidied(batch.into_files(), &self.snapshot);
        let texts: Vec<_> =
            files.iter().map(|edits| splice::spliced(edits, self.history.shifts_of(&edits[0].file))).collect();
        let next = self.snapshot.with(texts);
        for edits in &files {
            if let Err(reason) = guarantees::check_text(edits, next.file(&edits[0].file.path).ok().map(|file| &**file))
            {
                return Ok(Pass::Broke(guarantees::blame_text(&edits[0].file, &self.landed, known, reason)));
            }
        }
        self.snapshot = next;
        Ok(Pass::Changed)
    }
}
