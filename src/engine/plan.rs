//! The plan that the dry run, the real run, the prompt and the bot all work from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::finding::Finding;
use crate::model::Snapshot;
use crate::text::{Location, Problem, SourceFile, Span};

#[derive(Default)]
pub struct Plan {
    /// One for each module, or group of modules, with findings, in order of their directories.
    pub change_sets: Vec<ChangeSet>,
    /// Each one left a module or a repository untouched.
    pub problems: Vec<Problem>,
    /// What could not be checked, and what to do about it: one line each.
    pub unchecked: Vec<String>,
    /// The root of every repository that was scanned.
    pub repositories: Vec<PathBuf>,
    pub files_scanned: usize,
}

/// What is done for one module, in whichever modules that takes.
pub struct ChangeSet {
    /// The module, or the first of several that have to change together.
    pub dir: PathBuf,
    /// Those other modules.
    pub joined: Vec<PathBuf>,
    pub repository: PathBuf,
    /// These land together or not at all.
    pub changes: Vec<FileChange>,
    pub findings: Vec<Reported>,
}

#[derive(Clone)]
pub struct FileChange {
    /// The file to write. For a symlink, this is its target.
    pub path: PathBuf,
    /// [Absent](SourceFile::is_absent) if the file is created.
    pub before: Arc<SourceFile>,
    /// Absent if the file is deleted.
    pub after: Arc<SourceFile>,
}

#[derive(Clone, Debug)]
pub struct Reported {
    /// Its location is in the file as it was read. So are its fix's edits, which are empty if the fix builds on others.
    pub finding: Finding,
    /// For a finding that the plan does not fix: where it is once the plan is written.
    pub left_at: Option<Location>,
}

impl ChangeSet {
    /// The directories of the modules that it was planned for.
    pub fn modules(&self) -> impl Iterator<Item = &Path> {
        [&self.dir].into_iter().chain(&self.joined).map(PathBuf::as_path)
    }
}

impl Reported {
    pub fn is_fixed(&self) -> bool {
        self.left_at.is_none()
    }

    pub(super) fn place(&self) -> (&Path, Span) {
        (&self.finding.location.file.path, self.finding.location.span)
    }
}

impl FileChange {
    /// The files that differ between a snapshot and one that was made from it.
    pub(crate) fn between(before: &Snapshot, after: &Snapshot) -> Vec<Self> {
        after.changes_since(before).map(|[before, after]| Self { path: before.path.clone(), before, after }).collect()
    }

    pub fn reversed(&self) -> Self {
        Self { path: self.path.clone(), before: self.after.clone(), after: self.before.clone() }
    }
}

impl Plan {
    pub fn changes(&self) -> impl Iterator<Item = &FileChange> {
        self.change_sets.iter().flat_map(|module| &module.changes)
    }

    pub fn findings(&self) -> impl Iterator<Item = &Reported> {
        self.change_sets.iter().flat_map(|module| &module.findings)
    }
}
