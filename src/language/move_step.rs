//! `move "ADDRESS" { to = "DESTINATION" }`: the refactoring, in every module that has the address.

use std::sync::atomic::{AtomicBool, Ordering};

use super::module_step::{ModuleStep, Unmatched};
use super::subject::Pass;
use crate::finding::Finding;
use crate::refactor::relocation::Relocation;

pub struct MoveStep {
    relocation: Relocation,
    has_matched: AtomicBool,
}

impl From<Relocation> for MoveStep {
    fn from(relocation: Relocation) -> Self {
        Self { relocation, has_matched: false.into() }
    }
}

impl ModuleStep for MoveStep {
    fn action(&self) -> String {
        self.relocation.action()
    }

    fn words(&self) -> Vec<String> {
        vec![String::new()]
    }

    fn find(&self, pass: &Pass) -> Vec<Finding> {
        let finding = self.relocation.finding(pass.module, pass.context);
        self.has_matched.fetch_or(finding.is_some(), Ordering::Relaxed);
        Vec::from_iter(finding)
    }

    fn unmatched(&self) -> Option<Unmatched> {
        (!self.has_matched.load(Ordering::Relaxed)).then(|| Unmatched::Address(self.relocation.address().to_owned()))
    }
}
