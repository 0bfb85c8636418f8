//! `rename "ADDRESS" { to = "NAME" }`: the refactoring, in every module that declares the address.

use std::sync::atomic::{AtomicBool, Ordering};

use super::module_step::{ModuleStep, Unmatched};
use super::subject::Pass;
use crate::finding::Finding;
use crate::refactor::rename::Rename;

pub struct RenameEverywhere {
    rename: Rename,
    has_matched: AtomicBool,
}

impl From<Rename> for RenameEverywhere {
    fn from(rename: Rename) -> Self {
        Self { rename, has_matched: false.into() }
    }
}

impl ModuleStep for RenameEverywhere {
    fn action(&self) -> String {
        let [old, new] = self.rename.addresses();
        format!("rename `{old}` to `{new}`, with everything that refers to it")
    }

    fn words(&self) -> Vec<String> {
        vec![self.rename.word().to_owned()]
    }

    fn find(&self, pass: &Pass) -> Vec<Finding> {
        let finding = self.rename.among_others(&pass.module.dir, pass.context);
        self.has_matched.fetch_or(finding.is_some(), Ordering::Relaxed);
        Vec::from_iter(finding)
    }

    fn unmatched(&self) -> Option<Unmatched> {
        (!self.has_matched.load(Ordering::Relaxed)).then(|| Unmatched::Address(self.rename.addresses()[0].clone()))
    }
}
