//! What the engine is asked to do.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::codemod::Codemod;
use crate::finding::{Finding, Level};
use crate::model::{Context, Inputs, Snapshot, Unchecked};

/// Some codemods on one module. Their fixes may reach into others.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub dir: &'a Path,
    pub codemods: &'a [Arc<dyn Codemod>],
    pub inputs: &'a Inputs,
    pub repository: &'a Path,
    pub unchecked: &'a Unchecked,
    pub waiting: Option<&'a Waiting>,
}

/// The upgrades that are held, by module.
#[derive(Default)]
pub struct Waiting {
    /// Modules, each with the name of a codemod that is not to change it.
    pub held: HashSet<(PathBuf, String)>,
    /// Those of them in which the codemod finds work for a module that is not held.
    pub still_read: HashSet<(PathBuf, String)>,
}

impl Waiting {
    pub fn holds(&self, dir: &Path, codemod: &str) -> bool {
        self.held.contains(&(dir.to_owned(), codemod.to_owned()))
    }

    /// Whether `codemod` need not look at the module in `dir` at all.
    pub fn spares(&self, dir: &Path, codemod: &str) -> bool {
        self.holds(dir, codemod) && !self.still_read.contains(&(dir.to_owned(), codemod.to_owned()))
    }
}

impl<'a> Job<'a> {
    pub fn context(&self, snapshot: &'a Snapshot) -> Context<'a> {
        let Self { inputs, repository, unchecked, .. } = *self;
        Context { inputs, snapshot, start: snapshot, crossings: &[], repository, unchecked }
    }
}

/// Says which fixes to apply.
pub type Policy<'a> = &'a (dyn Fn(&Finding) -> bool + Sync);

/// The policy that applies every fix of at most `level`.
pub fn up_to(level: Level) -> impl Fn(&Finding) -> bool + Sync {
    move |finding| finding.level() <= level
}
