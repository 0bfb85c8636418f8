//! Trying the changes on one root module.

use std::io;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use super::comparison::{Comparison, Updates};
use super::copy::PrivateCopy;
use super::data_dir::DataDir;
use super::moves::Moves;
use super::roots::Root;
use super::terraform::{Answer, Depth, Terraform};
use super::validation;
use super::verdict::Verdict;
use crate::engine::{ChangeSet, FileChange};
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
        changed: &[&ChangeSet],
        copy: &PrivateCopy,
    ) -> Result<Verification, Problem> {
        let failure = |error| PrivateCopy::failure(&root.dir, &error);
        let changes: Vec<_> = changed.iter().flat_map(|set| set.changes.iter().cloned()).collect();
        let data_dir = DataDir::copy(&root.dir, copy).map_err(failure)?;
        let terraform = Terraform::new(self.program, root, copy, &data_dir, self.stop);
        let command = terraform.title(self.depth);

        let unread: Vec<_> = changes.iter().filter(|change| !terraform.reads(change, self.depth)).collect();
        let names = series(unread.iter().map(|change| relative(&change.path, &root.dir).display().to_string()));
        let mut verdict = match self.depth {
            _ if unread.len() == changes.len() => Verdict::cannot_tell(&format!("`{command}` reads no changed file")),
            Depth::Validate => validation::judge(&terraform, &changes, copy).map_err(failure)?,
            Depth::Plan => self.compare_plans(&terraform, &changes, copy).map_err(failure)?,
        };
        if !unread.is_empty() {
            verdict.note(format!("not checked, as `{command}` does not read it: {names}"));
        }
        if terraform.was_refused_variable_files() {
            verdict.note("the remote backend takes no variable files, so the workspace's variables were used".into());
        }
        Ok(Verification { root: root.dir.clone(), command, notes: verdict.notes, objections: verdict.objections })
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
