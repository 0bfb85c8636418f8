use std::path::PathBuf;
use std::sync::Arc;

use crate::codemod::Codemod;
use crate::language::Params;
use crate::model::Inputs;

/// What to run, and on what. Each part that is set wins over a repository's `tfmod.hcl`.
#[derive(Clone, Default)]
pub struct Options {
    /// Files, and directories to search.
    pub paths: Vec<PathBuf>,
    /// Patterns as in `.gitignore`, relative to each repository's root.
    pub excludes: Vec<String>,
    /// Empty means what `tfmod.hcl` names, or else the default codemods.
    pub codemods: Vec<Arc<dyn Codemod>>,
    pub params: Params,
    pub inputs: Inputs,
    /// For untrusted code: each path is a repository's root, and no symlink is followed out of it.
    pub confined: bool,
}
