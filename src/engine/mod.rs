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
mod plan;
mod screen;
pub mod suppression;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

pub use plan::{FileChange, ModulePlan, Plan, Reported};

use crate::codemod::Codemod;
use crate::finding::{Finding, Level, Remedy};
use crate::limits;
use crate::model::{Context, Module};
use crate::rewrite::align;
use crate::text::{Location, Problem, Shifts};
use batch::Batch;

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
            let named = |finding| Finding { codemod: codemod.name().to_owned(), ..finding };
            findings.extend(codemod.find(module, self.context).into_iter().map(named));
        }
        // A module with findings must be readable all through: what could not be read may have changed them.
        let problem = |file: &Arc<crate::syntax::File>| match findings.is_empty() {
            true => file.problem_so_far(),
            false => file.problem().cloned(),
        };
        match module.files.iter().find_map(problem) {
            Some(problem) => Err(problem),
            None => Ok(screen::screen(module, findings)),
        }
    }

    /// Applies the fixes that `accept` wants until there are none left.
    pub fn run(&self, original: &Module, accept: Policy) -> Result<Outcome, Problem> {
        let mut history = History { original, shifts: HashMap::new() };
        let mut module = original.clone();
        let mut reported = Vec::new();
        for _ in 0..limits::PASSES {
            let mut batch = Batch::default();
            let (landing, waiting): (Vec<_>, Vec<_>) = (self.findings(&module)?.into_iter())
                .partition(|finding| finding.fix().is_some_and(|fix| accept(finding) && batch.admit(fix)));
            if landing.is_empty() {
                reported.extend(waiting.into_iter().map(|finding| history.report(finding, false)));
                reported.sort_by(|a, b| a.place().cmp(&b.place()));
                return Ok(Outcome { module, findings: reported });
            }
            reported.extend(landing.into_iter().map(|finding| history.report(finding, true)));

            let mut sources = Vec::new();
            for edits in batch.into_files() {
                let before = &edits[0].file;
                let shifts = history.shifts.entry(before.path.clone()).or_default();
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

/// Leads from each file's latest text back to the text that was read.
struct History<'a> {
    original: &'a Module,
    shifts: HashMap<PathBuf, Vec<Shifts>>,
}

impl History<'_> {
    fn report(&self, mut finding: Finding, applied: bool) -> Reported {
        let latest = finding.location.clone();
        if let (Some(shifts), Some(file)) = (self.shifts.get(&latest.file.path), self.original.file(&latest.file.path))
        {
            finding.location =
                Location::new(&file.source, shifts.iter().rev().fold(latest.span, |span, step| step.before(span)));
        }
        if let Remedy::Fix(fix) = &mut finding.remedy
            && fix.edits.iter().any(|edit| self.shifts.contains_key(&edit.file.path))
        {
            fix.edits = Vec::new();
        }
        Reported { finding, left_at: (!applied).then_some(latest) }
    }
}
