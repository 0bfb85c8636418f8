//! Proving a rewrite with the user's own Terraform.
//!
//! For each root module that a plan affects, Terraform looks at a private copy of the repository, with the changes and
//! without them. What passes stays in the plan, to be written. The user's files are only read.

mod comparison;
mod copy;
mod data_dir;
mod diagnostic;
mod extra_arguments;
mod moves;
mod planned;
mod printed_plan;
mod providers;
mod roots;
mod terraform;
mod trial;
mod validation;
mod verdict;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

pub use comparison::Updates;
pub(super) use diagnostic::cause_of;
pub use terraform::Depth;
pub use trial::Verifier;

use super::Workspace;
use crate::engine::{ChangeSet, Plan};
use crate::report::Verification;
use crate::text::Problem;
use copy::{Extent, PrivateCopy};
use roots::Root;

/// A root module's latest verdict.
struct Tried {
    /// The change sets that it was reached with.
    change_sets: BTreeSet<usize>,
    verification: Verification,
}

impl Verifier<'_> {
    /// Takes out of `plan` the change sets that do not pass, and adds a problem for each reason. It gives nothing if
    /// it was stopped, and an error if the copy could not be made.
    pub fn keep_verified(&self, workspace: &Workspace, plan: &mut Plan) -> Result<Option<Vec<Verification>>, Problem> {
        let roots = roots::affected(workspace, plan);
        let mut tried: Vec<Option<Tried>> = roots.iter().map(|_| None).collect();
        let (mut refused, mut last_copy) = (BTreeSet::new(), None);
        // A pass holds only for the changes that it was tried with. If another root refuses a shared module, try again.
        while let Some((index, change_sets)) = next_trial(&roots, &tried, &refused) {
            let root = &roots[index];
            (self.progress)(&root.dir);
            let changed: Vec<_> = change_sets.iter().map(|&index| &plan.change_sets[index]).collect();
            let extent = match self.depth {
                Depth::Validate => Extent::Code,
                Depth::Plan if data_dir::has_remote_runs(&root.dir) => Extent::Upload,
                Depth::Plan => Extent::Everything,
            };
            let places = places_to_copy(root, &changed, plan, extent);
            // The roots of a repository share one copy, and only one is on disk at a time.
            let copy = match last_copy.take().filter(|copy: &PrivateCopy| copy.is_of(&places, extent)) {
                Some(copy) => copy,
                None => PrivateCopy::new(places, extent)?,
            };
            let changes: Vec<_> = changed.iter().flat_map(|set| set.changes.iter().cloned()).collect();
            let outgrown = providers::outgrown(root, &changes, workspace.snapshot());
            let verification = self.try_root(root, &changes, &outgrown, &copy)?;
            if self.stop.load(Ordering::Relaxed) {
                return Ok(None);
            }
            refused.extend(change_sets.iter().filter(|_| !verification.objections.is_empty()));
            (tried[index], last_copy) = (Some(Tried { change_sets, verification }), Some(copy));
        }

        let mut kept = (0..).map(|index| !refused.contains(&index));
        plan.change_sets.retain(|_| kept.next() == Some(true));
        let stands = |it: &Tried| !it.verification.objections.is_empty() || it.change_sets.is_disjoint(&refused);
        let verifications: Vec<_> = tried.into_iter().flatten().filter(stands).map(|it| it.verification).collect();
        for Verification { root, objections, .. } in &verifications {
            let problem = |objection| Problem::new(root, format!("{objection}; the original files are in place"));
            plan.problems.extend(objections.iter().map(problem));
        }
        Ok(Some(verifications))
    }
}

/// A root that has not objected, and has not been tried with just those of its change sets that are left.
fn next_trial(roots: &[Root], tried: &[Option<Tried>], refused: &BTreeSet<usize>) -> Option<(usize, BTreeSet<usize>)> {
    roots.iter().zip(tried).enumerate().find_map(|(index, (root, tried))| {
        let change_sets: BTreeSet<_> = root.changed.difference(refused).copied().collect();
        let is_due = tried.as_ref().is_none_or(|tried| tried.change_sets != change_sets);
        (is_due && !change_sets.is_empty()).then_some((index, change_sets))
    })
}

/// The repositories of `root` and of what changed, and every file that the plan changes for those repositories.
fn places_to_copy(root: &Root, changed: &[&ChangeSet], plan: &Plan, extent: Extent) -> BTreeSet<PathBuf> {
    let around_root = plan.repositories.iter().filter(|repository| root.dir.starts_with(repository)).max();
    let repositories: BTreeSet<&Path> =
        changed.iter().map(|set| &*set.repository).chain([&**around_root.unwrap_or(&root.dir)]).collect();
    let change_sets = plan.change_sets.iter().filter(|set| repositories.contains(&*set.repository));
    let files = change_sets.flat_map(|set| &set.changes).map(|change| &*change.path);
    // A workspace's working directory starts at git's root, which may be above a `tfmod.hcl`.
    let upload = root.dir.ancestors().find(|dir| extent == Extent::Upload && dir.join(".git").exists());
    files.chain(repositories.iter().copied()).chain(upload).map(Path::to_owned).collect()
}
