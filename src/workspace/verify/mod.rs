//! Proving a rewrite with the user's own Terraform.
//!
//! For each root module that a plan affects, Terraform looks at the original files, and then at the changed ones.
//! The originals are put back straight after, whatever the verdict. What passes stays in the plan, to be written.

mod errors;
mod plans;
mod roots;
mod terraform;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use super::Workspace;
use super::write::write_changes;
use crate::engine::{ChangeSet, FileChange, Plan};
use crate::report::Verification;
use crate::text::Problem;
use roots::Root;
use terraform::{Observation, Terraform};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// No module may gain an error.
    Validate,
    /// No plan may gain a create, a destroy or a replace.
    Plan,
}

pub struct Verifier<'a> {
    pub depth: Depth,
    /// With none, each root module gets the program that it was initialised with.
    pub program: Option<&'a Path>,
    /// Set from elsewhere, as on Ctrl-C, to give up.
    pub stop: &'a AtomicBool,
    /// Called with each root module before Terraform is run there.
    pub progress: &'a dyn Fn(&Path),
}

#[derive(Default)]
struct Verdict {
    notes: Vec<String>,
    objections: Vec<String>,
}

impl Verdict {
    fn objecting(objections: impl IntoIterator<Item = String>) -> Self {
        Self { notes: Vec::new(), objections: objections.into_iter().collect() }
    }
}

/// A root module's latest verdict.
struct Trial {
    /// The changed modules that it was reached with.
    modules: BTreeSet<usize>,
    verification: Verification,
}

impl Verifier<'_> {
    /// Takes out of `plan` the modules that fail, and adds a problem for each reason. The files are left as they
    /// were. It gives nothing if it was stopped, and an error if a file could not be put back.
    pub fn sift(&self, workspace: &Workspace, plan: &mut Plan) -> Result<Option<Vec<Verification>>, Problem> {
        let roots = roots::affected(workspace, plan);
        let mut trials: Vec<Option<Trial>> = roots.iter().map(|_| None).collect();
        let mut refused = BTreeSet::new();
        // A pass holds only for the changes that it was tried with. If another root refuses a shared module, try again.
        while let Some((index, modules)) = next_trial(&roots, &trials, &refused) {
            let changed: Vec<_> = modules.iter().map(|&module| &plan.change_sets[module]).collect();
            let verification = self.try_root(&roots[index], &changed)?;
            if self.is_stopped() {
                return Ok(None);
            }
            refused.extend(modules.iter().filter(|_| !verification.objections.is_empty()));
            trials[index] = Some(Trial { modules, verification });
        }

        let mut kept = (0..).map(|index| !refused.contains(&index));
        plan.change_sets.retain(|_| kept.next() == Some(true));
        let stands = |trial: &Trial| !trial.verification.objections.is_empty() || trial.modules.is_disjoint(&refused);
        let verifications: Vec<_> =
            trials.into_iter().flatten().filter(stands).map(|trial| trial.verification).collect();
        for Verification { root, objections, .. } in &verifications {
            let problem = |objection| Problem::new(root, format!("{objection}; the original files are in place"));
            plan.problems.extend(objections.iter().map(problem));
        }
        Ok(Some(verifications))
    }

    fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    fn try_root(&self, root: &Root, changed: &[&ChangeSet]) -> Result<Verification, Problem> {
        (self.progress)(&root.dir);
        let terraform = Terraform::new(self.program, root, self.depth);
        let verdict = match terraform.observe() {
            Err(obstacle) => Verdict::objecting([obstacle]),
            Ok(_) if self.is_stopped() => Verdict::default(),
            Ok(before) => match self.observe_changed(&terraform, changed)? {
                Err(obstacle) => Verdict::objecting([format!("with the changes, {obstacle}")]),
                Ok(after) if self.depth == Depth::Validate => {
                    errors::judge(&before.errors, &after.errors, root, changed)
                }
                Ok(after) => plans::judge(&before, &after, &terraform.title()),
            },
        };
        let Verdict { notes, objections } = verdict;
        Ok(Verification { root: root.dir.clone(), command: terraform.title(), notes, objections })
    }

    fn observe_changed(
        &self,
        terraform: &Terraform,
        changed: &[&ChangeSet],
    ) -> Result<Result<Observation, String>, Problem> {
        let changes: Vec<_> = changed.iter().flat_map(|module| module.changes.iter().cloned()).collect();
        if let Err(problem) = write_changes(&changes) {
            return Ok(Err(problem.to_string()));
        }
        thread::scope(|scope| {
            let run = scope.spawn(|| terraform.observe());
            // A signal may not have reached Terraform, and a kill may follow it, so the files do not wait for the end.
            while !run.is_finished() && !self.is_stopped() {
                thread::sleep(Duration::from_millis(10));
            }
            restore(&changes)?;
            Ok(run.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }
}

/// A root that has not objected, and has not been tried with just those of its changed modules that are left.
fn next_trial(roots: &[Root], trials: &[Option<Trial>], refused: &BTreeSet<usize>) -> Option<(usize, BTreeSet<usize>)> {
    roots.iter().zip(trials).enumerate().find_map(|(index, (root, trial))| {
        let modules: BTreeSet<_> = root.changed.difference(refused).copied().collect();
        let is_due = trial.as_ref().is_none_or(|trial| trial.modules != modules);
        (is_due && !modules.is_empty()).then_some((index, modules))
    })
}

/// Each file goes back on its own, so one that was edited meanwhile holds back no other.
fn restore(changes: &[FileChange]) -> Result<(), Problem> {
    let failures: Vec<_> = changes.iter().filter_map(|change| write_changes(&[change.reversed()]).err()).collect();
    let Some(first) = failures.first() else { return Ok(()) };
    let others: String = failures[1..].iter().map(|problem| format!("; so may {}", problem.path.display())).collect();
    let message = format!("could not be put back ({}), and may hold unverified changes{others}", first.message);
    Err(Problem::new(&first.path, message))
}
