//! A review of many modules: what each answer does, and how it is undone.

use std::sync::Arc;

use super::offer::Upgrades;
use super::review::{Hunk, Review};
use crate::engine::{ChangeSet, Plan};
use crate::finding::{Finding, Level};
use crate::text::{Problem, SourceFile};
use crate::workspace::Workspace;

pub enum Answer {
    Accept,
    Skip,
    /// This hunk, and its file's other fixes up to this level.
    AcceptFile(Level),
    SkipFile,
    /// Every safe fix that has not been skipped, in every module.
    AcceptSafe,
    Ignore,
    /// These texts, in place of the hunk's own.
    Edit(Vec<Arc<SourceFile>>),
}

pub struct Dialogue<'a> {
    workspace: &'a Workspace,
    review: Review<'a>,
    /// For each answer, the review before it.
    history: Vec<Review<'a>>,
    problems: Vec<Problem>,
    /// What holds whole trees.
    obstacles: Vec<ChangeSet>,
}

impl<'a> Dialogue<'a> {
    /// Takes the modules out of `plan`, and starts each again with nothing accepted.
    pub fn start(workspace: &'a Workspace, plan: &mut Plan) -> Self {
        let Upgrades { roots, offers, obstacles } =
            if plan.upgrades.is_empty() { Upgrades::default() } else { Upgrades::of(workspace) };
        let (mut review, mut problems) = (Review::new(workspace, roots, offers), Vec::new());
        for set in plan.change_sets.drain(..) {
            problems.extend(set.modules().filter_map(|dir| review.open(dir, &set.repository).err()));
        }
        Self { workspace, review, history: Vec::new(), problems, obstacles }
    }

    /// A fix that breaks one of the engine's guarantees is not offered, and is reported with the reason.
    pub fn next_hunk(&mut self) -> Option<Hunk<'a>> {
        while let Some(offer) = self.review.offers.first().cloned() {
            match self.review.upgrade_hunk(&offer) {
                Ok(hunk) => return Some(hunk),
                Err(problem) => self.problems.push(problem),
            }
            self.review.close_offer(&offer);
        }
        loop {
            let mut open = self.review.drafts.iter().filter(|(_, draft)| draft.unanswered > 0);
            let (dir, lead) =
                open.find_map(|(dir, draft)| Some((dir.clone(), draft.open_findings().next()?.clone())))?;
            match self.review.hunk(&dir, &lead) {
                Ok(hunk) if !hunk.findings.is_empty() => return Some(hunk),
                Ok(hunk) => {
                    let refusal = hunk.result.drafts[&dir].left.iter().find(|finding| finding.id() == lead.id());
                    let draft = self.review.draft_mut(&dir);
                    draft.refused.insert(lead.id(), refusal.unwrap_or(&lead).remedy.clone());
                    draft.count_open();
                }
                Err(problem) => {
                    self.problems.push(problem);
                    self.review.draft_mut(&dir).skip(|finding| finding.id() == lead.id());
                }
            }
        }
    }

    /// The number of the next hunk, and how many there are. An accepted fix can bring up more, or settle others.
    pub fn progress(&self) -> (usize, usize) {
        let drafts = || self.review.drafts.values();
        let answered = self.review.offers_answered + drafts().map(|draft| draft.answered).sum::<usize>();
        (answered + 1, answered + self.review.offers.len() + drafts().map(|draft| draft.unanswered).sum::<usize>())
    }

    /// After an error, nothing has changed.
    pub fn answer(&mut self, hunk: &Hunk<'a>, answer: Answer) -> Result<(), Problem> {
        let in_file = |finding: &Finding| finding.location.file.path == hunk.lead.location.file.path;
        let mut next =
            if matches!(answer, Answer::Accept | Answer::AcceptFile(_)) { &hunk.result } else { &self.review }.clone();
        match answer {
            Answer::Accept => {}
            Answer::AcceptFile(_) if hunk.is_upgrade => {}
            Answer::Skip | Answer::SkipFile if hunk.is_upgrade => next.close_offer(&self.review.offers[0]),
            Answer::AcceptFile(level) => {
                _ = next.accept(&hunk.dir, |finding| in_file(finding) && finding.level() <= level)?
            }
            Answer::AcceptSafe => {
                for offer in self.review.offers.iter().filter(|offer| offer.lead.level() == Level::Safe) {
                    next.accept_offer(offer)?;
                }
                next.accepts_safe = true;
            }
            Answer::Skip => next.draft_mut(&hunk.dir).skip(|finding| hunk.holds(finding)),
            Answer::SkipFile => next.draft_mut(&hunk.dir).skip(in_file),
            Answer::Ignore => next.ignore(hunk)?,
            Answer::Edit(texts) => next.edit(hunk, texts)?,
        }
        if next.accepts_safe && next.offers.is_empty() {
            next.accepts_safe = false;
            let open = next.drafts.iter().filter(|(_, draft)| draft.unanswered > 0);
            for dir in open.map(|(dir, _)| dir.clone()).collect::<Vec<_>>() {
                next.accept(&dir, |finding| finding.level() == Level::Safe)?;
            }
        }
        self.history.push(std::mem::replace(&mut self.review, next));
        Ok(())
    }

    /// Whether there was an answer to undo.
    pub fn undo(&mut self) -> bool {
        self.history.pop().map(|earlier| self.review = earlier).is_some()
    }

    pub fn finish(self, plan: &mut Plan) {
        plan.change_sets.extend(self.review.change_sets().into_iter().chain(self.obstacles));
        plan.upgrades = self.review.upgrades.to_vec();
        plan.problems.extend(self.problems);
        self.workspace.settle(plan);
    }
}
