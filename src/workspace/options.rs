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
    /// Run the providers that each root module has installed, for their schemas.
    pub asks_providers: bool,
    /// The program for that. With none, each root module gets the one that it was initialised with.
    pub terraform: Option<PathBuf>,
    /// For untrusted code: each path is a repository's root, no symlink is followed out of it, and nothing is run.
    pub confined: bool,
}
