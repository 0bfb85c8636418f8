//! What the engine is asked to do.

use std::path::Path;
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
