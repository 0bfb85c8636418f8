//! Codemods: pure functions from a module to findings.

pub(crate) mod ecs_force_new_deployment;
pub(crate) mod ignore;
pub(crate) mod ignore_changes;
pub(crate) mod legacy_syntax;
pub(crate) mod pin_snapshot;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use crate::catalogue::shipped;

use crate::finding::Finding;
use crate::model::schema::Target;
use crate::model::{Context, Crossing, Module, Snapshot};
use crate::text::Problem;

pub trait Codemod: Send + Sync {
    fn name(&self) -> &str;

    /// One line, for `tfmod list`.
    fn summary(&self) -> &str;

    /// The text of `tfmod explain`.
    fn explanation(&self) -> String;

    /// A module with none of these words in it has no findings, so it is never outlined.
    fn triggers(&self) -> Vec<String>;

    /// Whether those count in any case.
    fn triggers_ignore_case(&self) -> bool {
        false
    }

    /// Whether it has no trigger words, and runs on its [`chosen_modules`](Self::chosen_modules).
    #[doc(hidden)]
    fn chooses_modules(&self) -> bool {
        false
    }

    /// The directories of those. This is asked once the search has read every module.
    #[doc(hidden)]
    fn chosen_modules(&self, _snapshot: &Snapshot) -> BTreeSet<PathBuf> {
        BTreeSet::new()
    }

    /// The file that it was loaded from, for messages about its faults.
    fn origin(&self) -> Option<&Path> {
        None
    }

    /// The version that it upgrades to. What it writes may follow that one's schemas in place of those in force.
    #[doc(hidden)]
    fn upgrades_to(&self) -> Option<Target> {
        None
    }

    /// The major versions that it takes a provider across. Its fixes then land for a whole module tree, or not at all.
    #[doc(hidden)]
    fn crossing(&self) -> Option<Crossing> {
        None
    }

    /// Whether it is one change that the user asked for by name, and that has to reach every file that it concerns.
    /// It may then edit files that are not selected, and a fix that cannot land is an error.
    fn is_refactoring(&self) -> bool {
        false
    }

    /// Why it cannot start on `module`. This is asked once, before any fix.
    fn check_start(&self, _module: &Module, _context: Context) -> Result<(), Problem> {
        Ok(())
    }

    /// A line for each thing that it was told to look for and has not met. This is asked once, after a run.
    fn unmatched(&self) -> Vec<String> {
        Vec::new()
    }

    /// Why nothing that it planned may land, which only a look at all modules could show. This is asked after a run.
    fn ambiguity(&self) -> Option<String> {
        None
    }

    /// Whether Terragrunt's files are searched for it too, also in directories that hold no module.
    fn searches_terragrunt(&self) -> bool {
        false
    }

    /// Whether its fixes load in Terraform 0.11 too, in a module that requires that version.
    fn suits_legacy_syntax(&self) -> bool {
        false
    }

    /// Everything that the codemod sees now. The engine applies fixes and asks again until none is left, so fixes
    /// may overlap, and a fix must stop being found once it is applied.
    fn find(&self, module: &Module, context: Context) -> Vec<Finding>;
}

/// The major versions that `codemods` take providers across.
pub(crate) fn crossings(codemods: &[Arc<dyn Codemod>]) -> Vec<Crossing> {
    codemods.iter().filter_map(|codemod| codemod.crossing()).collect()
}
