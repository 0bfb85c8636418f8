//! The plan that the dry run, the real run, the prompt and the bot all work from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::finding::{Finding, Level};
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
    /// Each module tree that has a provider to upgrade, in order.
    pub upgrades: Vec<RootUpgrade>,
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

/// The upgrade of one provider in one module tree.
#[derive(Clone, Debug)]
pub struct RootUpgrade {
    /// The module at the top of the tree.
    pub root: PathBuf,
    pub provider: &'static str,
    /// The major version that it goes to.
    pub to: u32,
    pub codemods: Vec<String>,
    /// The local modules of the tree.
    pub modules: Vec<PathBuf>,
    pub readiness: Readiness,
}

#[derive(Clone, Debug)]
pub enum Readiness {
    /// Its changes are in the plan. This is the real path of a file that they are in: a failed write or
    /// verification takes them out again.
    Ready(Option<PathBuf>),
    /// By findings of its own, the hardest first.
    Held(Vec<Hold>),
    /// By a file that cannot be read.
    Broken(PathBuf),
    /// Another tree is held, and the two share a module or a file that has to change.
    Tied { root: PathBuf, shared: PathBuf },
    /// At the prompt.
    Declined,
}

/// A finding that keeps a tree on its old version.
#[derive(Clone, Debug)]
pub struct Hold {
    pub location: Location,
    pub subject: String,
    pub message: String,
    pub level: Level,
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

    pub(crate) fn place(&self) -> (&Path, Span) {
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
