//! The steps that stand in a codemod by themselves, because they are about a whole module and not one definition.

use super::subject::Pass;
use crate::finding::Finding;

pub trait ModuleStep: Send + Sync {
    /// What it does, as an instruction.
    fn action(&self) -> String;

    /// A module with none of these words in it has no findings.
    fn words(&self) -> Vec<String>;

    fn find(&self, pass: &Pass) -> Vec<Finding>;

    /// What it was told to look for and has not met, and what to do about that. This is asked once, after a run.
    fn unmatched(&self) -> Option<Unmatched>;
}

pub enum Unmatched {
    /// The caller knows which addresses there are, and can suggest one.
    Address(String),
    Other(String),
}
