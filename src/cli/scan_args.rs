//! The arguments that say which files to work on.

use std::path::PathBuf;

use anyhow::Result;

use crate::workspace::{Options, Workspace};

#[derive(clap::Args)]
pub struct ScanArgs {
    /// Files, or directories to search [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Leave out what this pattern matches; written as in .gitignore, from each repository's root
    #[arg(long = "exclude", value_name = "PATTERN")]
    excludes: Vec<String>,
}

impl ScanArgs {
    pub fn open(self, options: Options) -> Result<Workspace> {
        let paths = if self.paths.is_empty() { vec![".".into()] } else { self.paths };
        Ok(Workspace::open(&Options { paths, excludes: self.excludes, ..options }))
    }
}
