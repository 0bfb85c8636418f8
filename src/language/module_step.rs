//! The steps that stand in a codemod by themselves, because they are about a whole module and not one definition.

use super::subject::Pass;
use crate::finding::Finding;
use crate::model::{Module, Snapshot};

pub trait ModuleStep: Send + Sync {
    /// What it does, as an instruction.
    fn action(&self) -> String;

    /// A module with none of these words in it has no findings.
    fn words(&self) -> Vec<String>;

    /// Whether those count in any case.
    fn ignores_case(&self) -> bool {
        false
    }

    fn find(&self, pass: &Pass) -> Vec<Finding>;

    /// What it was told to look for and has not met, and what to do about that. This is asked once, after a run.
    fn unmatched(&self) -> Option<Unmatched>;

    /// As [`Codemod::ambiguity`](crate::codemod::Codemod::ambiguity).
    fn ambiguity(&self) -> Option<String> {
        None
    }

    fn searches_terragrunt(&self) -> bool {
        false
    }
}

pub enum Unmatched {
    /// The caller knows which addresses there are, and can suggest one.
    Address(String),
    /// The caller can suggest one of the names that `names_in` gives for its modules.
    Name {
        message: String,
        name: String,
        names_in: fn(&Snapshot, &Module) -> Vec<String>,
    },
    Other(String),
}
