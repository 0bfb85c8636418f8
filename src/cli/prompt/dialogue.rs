//! A review of many modules: what each answer does to their drafts, and how it is undone.

use std::sync::Arc;

use super::draft::{Draft, Hunk};
use crate::engine::Plan;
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
    drafts: Vec<Draft<'a>>,
    /// For each answer, the drafts that it replaced, by index.
    history: Vec<Vec<(usize, Draft<'a>)>>,
    problems: Vec<Problem>,
}

impl<'a> Dialogue<'a> {
    /// Takes the modules out of `plan`, and starts each again with nothing accepted.
    pub fn start(workspace: &'a Workspace, plan: &mut Plan) -> Self {
        let mut dialogue = Self { workspace, drafts: Vec::new(), history: Vec::new(), problems: Vec::new() };
        for module in plan.change_sets.drain(..) {
            match Draft::open(workspace, &module.dir, module.repository) {
                Ok(draft) => dialogue.drafts.push(draft),
                Err(problem) => dialogue.problems.push(problem),
            }
        }
        dialogue
    }

    /// A fix that breaks one of the engine's guarantees is not offered, and ends up among the errors.
    pub fn next_hunk(&mut self) -> Option<Hunk<'a>> {
        loop {
            let (index, lead) =
                self.drafts.iter().enumerate().find_map(|(at, draft)| Some((at, draft.lead()?.clone())))?;
            match self.drafts[index].hunk(index, &lead) {
                Ok(hunk) => return Some(hunk),
                Err(problem) => {
                    self.problems.push(problem);
                    self.drafts[index] = self.drafts[index].skipping(|finding| finding.id() == lead.id());
                }
            }
        }
    }

    /// The number of the next hunk, and how many there are. An accepted fix can bring up more, or settle others.
    pub fn progress(&self) -> (usize, usize) {
        let answered: usize = self.drafts.iter().map(|draft| draft.answered).sum();
        (answered + 1, answered + self.drafts.iter().map(|draft| draft.unanswered).sum::<usize>())
    }

    /// After an error, nothing has changed.
    pub fn answer(&mut self, hunk: &Hunk<'a>, answer: Answer) -> Result<(), Problem> {
        let draft = &self.drafts[hunk.index];
        let in_file = |finding: &Finding| finding.location.file.path == hunk.lead.location.file.path;
        let mut replaced = match answer {
            Answer::AcceptSafe => {
                let open = self.drafts.iter().enumerate().filter(|(_, draft)| draft.unanswered > 0);
                let safe = |finding: &Finding| finding.level() == Level::Safe;
                open.map(|(index, draft)| Ok((index, draft.accepting(safe)?))).collect::<Result<_, Problem>>()?
            }
            Answer::Accept => vec![(hunk.index, hunk.result.clone())],
            Answer::AcceptFile(level) => {
                vec![(hunk.index, hunk.result.accepting(|finding| in_file(finding) && finding.level() <= level)?)]
            }
            Answer::Skip => vec![(hunk.index, draft.skipping(|finding| hunk.holds(finding)))],
            Answer::SkipFile => vec![(hunk.index, draft.skipping(in_file))],
            Answer::Ignore => vec![(hunk.index, draft.ignoring(hunk)?)],
            Answer::Edit(texts) => vec![(hunk.index, draft.edited(hunk, texts)?)],
        };
        self.swap(&mut replaced);
        self.history.push(replaced);
        Ok(())
    }

    /// Whether there was an answer to undo.
    pub fn undo(&mut self) -> bool {
        self.history.pop().map(|mut earlier| self.swap(&mut earlier)).is_some()
    }

    fn swap(&mut self, others: &mut [(usize, Draft<'a>)]) {
        others.iter_mut().for_each(|(index, draft)| std::mem::swap(&mut self.drafts[*index], draft));
    }

    pub fn finish(self, plan: &mut Plan) {
        plan.change_sets.extend(self.drafts.into_iter().map(Draft::into_plan));
        plan.problems.extend(self.problems);
        self.workspace.settle(plan);
    }
}
