//! Trying the changes on one root module.

use std::io;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use super::comparison::{Comparison, Updates};
use super::copy::PrivateCopy;
use super::data_dir::DataDir;
use super::moves::Moves;
use super::providers::{self, Outgrown, Upgraded};
use super::roots::Root;
use super::terraform::{Answer, Depth, Terraform};
use super::validation;
use super::verdict::Verdict;
use crate::engine::FileChange;
use crate::prose::series;
use crate::report::{Verification, relative};
use crate::text::Problem;

pub struct Verifier<'a> {
    pub depth: Depth,
    pub updates: Updates,
    /// With none, each root module gets the program that it was initialised with.
    pub program: Option<&'a Path>,
    /// Set from elsewhere, as on Ctrl-C, to give up.
    pub stop: &'a AtomicBool,
    /// Called with each root module before Terraform is run for it.
    pub progress: &'a dyn Fn(&Path),
}

impl Verifier<'_> {
    pub(super) fn try_root(
        &self,
        root: &Root,
        changes: &[FileChange],
        outgrown: &[Outgrown],
        copy: &PrivateCopy,
    ) -> Result<Verification, Problem> {
        let failure = |error| PrivateCopy::failure(&root.dir, &error);
        let data_dir = DataDir::copy(&root.dir, copy).map_err(failure)?;
        let terraform = Terraform::new(self.program, root, copy, &data_dir, self.stop, changes);
        let command = terraform.title(self.depth);

        let unread: Vec<_> = changes.iter().filter(|change| !terraform.reads(change, self.depth)).collect();
        let names = series(unread.iter().map(|change| relative(&change.path, &root.dir).display().to_string()));
        let mut verdict = match unread.len() == changes.len() {
            true => Verdict::cannot_tell(&format!("`{command}` reads no changed file")),
            false => self.judge(&terraform, changes, outgrown, copy).map_err(failure)?,
        };
        if !unread.is_empty() {
            verdict.note(format!("not checked, as `{command}` does not read it: {names}"));
        }
        if terraform.was_refused_variable_files() {
            verdict.note("the remote backend takes no variable files, so the workspace's variables were used".into());
        }
        Ok(Verification { root: root.dir.clone(), command, notes: verdict.notes, objections: verdict.objections })
    }

    fn judge(
        &self,
        terraform: &Terraform,
        changes: &[FileChange],
        outgrown: &[Outgrown],
        copy: &PrivateCopy,
    ) -> io::Result<Verdict> {
        let judge = |changes: &[FileChange]| match self.depth {
            Depth::Validate => validation::judge(terraform, changes, copy),
            Depth::Plan => self.compare_plans(terraform, changes, copy),
        };
        if outgrown.is_empty() {
            return judge(changes);
        }
        Ok(match providers::upgrade(outgrown, terraform, changes, copy)? {
            Ok(Upgraded { lock, summary }) => {
                let mut verdict = judge(&[changes, &[lock]].concat())?;
                verdict.notes.insert(0, format!("the changes were tried on {summary}"));
                verdict
            }
            Err(obstacle) => Verdict::cannot_tell(&obstacle),
        })
    }

    fn compare_plans(&self, terraform: &Terraform, changes: &[FileChange], copy: &PrivateCopy) -> io::Result<Verdict> {
        let before = match terraform.plan() {
            Ok(answer) => answer,
            Err(obstacle) => return Ok(Verdict::cannot_tell(&obstacle)),
        };
        let after = match copy.with_changes(changes, || terraform.plan())? {
            Ok(answer) => answer,
            Err(obstacle) => return Ok(Verdict::cannot_tell(&format!("with the changes, {obstacle}"))),
        };
        let comparison = Comparison { updates: self.updates, moves: Moves::written_in(changes), copy: copy.top() };
        let (command, mut verdict) = (terraform.title(Depth::Plan), Verdict::default());
        match (before, after) {
            (Answer::Plan(old), Answer::Plan(new)) => verdict = comparison.of(&old, &new),
            (Answer::Errors(_), Answer::Plan(new)) => verdict = comparison.alone(&new),
            (Answer::Plan(_), Answer::Errors(errors)) => {
                for error in errors {
                    verdict.object(format!("`{command}` fails with the changes: {}", error.headline()));
                }
            }
            (Answer::Errors(_), Answer::Errors(errors)) => {
                for error in errors {
                    verdict.doubt(&format!("`{command}` fails with or without the changes: {}", error.headline()));
                }
            }
        }
        Ok(verdict)
    }
}
