//! Runs codemods on one module in memory, pass after pass, and holds every one of them to the guarantees:
//!
//! 1. Bytes outside a change stay as they were.
//! 2. New text follows its surroundings, and only an edited group is realigned.
//! 3. Every comment survives, except inside something that the change removes.
//! 4. The result is read again. If it does not parse or does not settle, the module is left alone.
//! 5. A second run changes nothing.
//! 6. Whatever a codemod saw and could not fix is reported.

mod batch;
mod guarantees;
mod history;
mod plan;
mod screen;
pub mod suppression;

use std::collections::HashSet;
use std::sync::Arc;

pub use plan::{ChangeSet, FileChange, Plan, Reported};

use crate::codemod::Codemod;
use crate::finding::{Finding, Level, Stage};
use crate::limits;
use crate::model::{Context, Module};
use crate::rewrite::align;
use crate::syntax::File;
use crate::text::Problem;
use batch::Batch;
use history::History;

#[derive(Clone, Copy)]
pub struct Engine<'a> {
    pub codemods: &'a [Arc<dyn Codemod>],
    pub context: Context<'a>,
}

/// Says which fixes to apply.
pub type Policy<'a> = &'a (dyn Fn(&Finding) -> bool + Sync);

/// The policy that applies every fix of at most `level`.
pub fn up_to(level: Level) -> impl Fn(&Finding) -> bool + Sync {
    move |finding| finding.level() <= level
}

/// A module after its fixes, and everything that was found on the way.
pub struct Outcome {
    pub module: Module,
    pub findings: Vec<Reported>,
}

impl Engine<'_> {
    /// What the codemods see in `module` as it is, less what is suppressed.
    pub fn findings(&self, module: &Module) -> Result<Vec<Finding>, Problem> {
        let mut findings = Vec::new();
        for codemod in self.codemods {
            findings.extend(screen::screen(module, &**codemod, codemod.find(module, self.context)));
        }
        screen::combine(&mut findings);
        // A module with findings must be readable all through: what could not be read may have changed them.
        let problem = |file: &Arc<File>| match findings.is_empty() {
            true => file.problem_so_far(),
            false => file.problem().cloned(),
        };
        match module.files.iter().find_map(problem) {
            Some(problem) => Err(problem),
            None => Ok(findings),
        }
    }

    /// Applies the fixes that `accept` wants until there are none left.
    pub fn run(&self, original: &Module, accept: Policy) -> Result<Outcome, Problem> {
        let mut history = History::new(original);
        let mut module = original.clone();
        let mut reported = Vec::new();
        let mut silenced: Vec<Reported> = Vec::new();
        for _ in 0..limits::PASSES {
            let mut batch = Batch::default();
            let mut admit = |finding: &Finding, fix| {
                (finding.stage != Stage::Raise || batch.is_empty()) && accept(finding) && batch.admit(fix)
            };
            let findings = self.findings(&module)?;
            let lands: Vec<_> =
                findings.iter().map(|finding| finding.fix().is_some_and(|fix| admit(finding, fix))).collect();
            let is_raising =
                findings.iter().zip(&lands).any(|(finding, lands)| *lands && finding.stage == Stage::Raise);
            let is_settled = batch.is_empty();
            for (finding, lands) in findings.into_iter().zip(lands) {
                if lands || is_settled {
                    reported.push(history.report(finding, lands));
                } else if is_raising && finding.stage == Stage::BeforeRaise {
                    silenced.push(history.report(finding, false));
                } else {
                    history.remember(finding);
                }
            }
            if is_settled {
                let mut known: HashSet<_> = reported.iter().map(|reported| reported.finding.id()).collect();
                reported.extend(silenced.into_iter().filter(|reported| known.insert(reported.finding.id())));
                reported.sort_by(|a, b| a.place().cmp(&b.place()));
                return Ok(Outcome { module, findings: reported });
            }

            let mut sources = Vec::new();
            for edits in batch.into_files() {
                let before = &edits[0].file;
                guarantees::check_disjoint(&edits)?;
                let shifts = history.shifts_of(before);
                let (after, step) = before.splice(&edits);
                shifts.push(step);
                let after = align::realign(before, after, shifts);
                guarantees::check(before, &edits, &after)?;
                sources.push(after);
            }
            let paths: Vec<_> = sources.iter().map(|source| source.path.clone()).collect();
            module = module.with_sources(sources);
            paths.iter().filter_map(|path| module.file(path)).try_for_each(guarantees::check_readable)?;
        }
        let last = reported.last().map(|last| &last.finding);
        Err(last.map_or_else(|| Problem::new(&original.dir, "no pass was run"), guarantees::unsettled))
    }
}
