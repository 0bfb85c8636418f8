//! `rename "ADDRESS" { to = "NAME" }`: the refactoring, in every module that declares the address.

use std::sync::atomic::{AtomicBool, Ordering};

use super::module_step::{ModuleStep, Unmatched};
use super::subject::Pass;
use crate::codemod::Codemod;
use crate::finding::{Finding, Remedy};
use crate::refactor::rename::Rename;
use crate::text::seen_from;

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
        vec![self.rename.addresses()[0].name().to_owned()]
    }

    fn find(&self, pass: &Pass) -> Vec<Finding> {
        let [old, new] = self.rename.addresses();
        // The pass may see only one of two twins, and a rename is for both.
        let Ok(module) = pass.context.snapshot.module(&pass.module.dir) else { return Vec::new() };
        let is_selected = |path| module.file(path).is_some_and(|file| file.selected);
        let Some(declared) = module.declarations(old).into_iter().find(|it| is_selected(&it.block.file.path)) else {
            return Vec::new();
        };
        self.has_matched.store(true, Ordering::Relaxed);
        // Each finding stands at the declaration, since one in a file that is not selected would be dropped.
        let at = declared.name_location();
        let refusal = |advice| Finding::new(old, at.clone(), format!("becomes `{new}`"), Remedy::Manual(advice));
        if let Err(problem) = self.rename.check_start(module, pass.context) {
            let line = problem.line.map(|line| format!(":{line}")).unwrap_or_default();
            return vec![refusal(format!("at {}{line}, {}", seen_from(&module.dir, &problem.path), problem.message))];
        }
        let (mut findings, mut obstacles) = (Vec::new(), Vec::new());
        for mut finding in self.rename.find(module, pass.context) {
            match &mut finding.remedy {
                Remedy::Manual(advice) => {
                    obstacles.push(format!("at {}, {advice}", finding.location.seen_from(&module.dir)))
                }
                Remedy::Fix(fix) => {
                    fix.edits.iter_mut().for_each(|edit| edit.follows = true);
                    (fix.retires, fix.suits_legacy_syntax) = (Some(old.into()), true);
                    findings.push(Finding { location: at.clone(), ..finding });
                }
            }
        }
        findings.extend(
            obstacles.split_first().map(|(first, rest)| Finding { notes: rest.to_vec(), ..refusal(first.clone()) }),
        );
        findings
    }

    fn unmatched(&self) -> Option<Unmatched> {
        (!self.has_matched.load(Ordering::Relaxed)).then(|| Unmatched::Address(self.rename.addresses()[0].into()))
    }
}
