//! Codemods: pure functions from a module to findings.

pub mod ecs_force_new_deployment;
pub mod ignore;
pub mod ignore_changes;
pub mod legacy_syntax;
pub mod pin_snapshot;

use crate::finding::Finding;
use crate::model::{Context, Module};

pub trait Codemod: Send + Sync {
    fn name(&self) -> &str;

    /// One line, for `tfmod list`.
    fn summary(&self) -> &str;

    /// The text of `tfmod explain`.
    fn explanation(&self) -> String;

    /// A module with none of these words in it has no findings, so it is never outlined.
    fn triggers(&self) -> Vec<String>;

    /// Whether the module should come with its variable files, so that they can be edited.
    fn edits_variable_files(&self) -> bool {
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
