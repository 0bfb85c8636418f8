//! The arguments that say which files to work on.

use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bstr::ByteSlice;
use encoding_rs::Encoding;

use super::codemod_args::ProgramArgs;
use crate::syntax::FileKind;
use crate::workspace::{Options, Workspace, read_input};

#[derive(clap::Args)]
pub struct ScanArgs {
    /// Files, or directories to search [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Read more paths from this file, one a line or separated by NUL; `-` reads standard input
    #[arg(long, value_name = "FILE")]
    files_from: Option<PathBuf>,

    /// Leave out what this pattern matches; written as in .gitignore, from each repository's root
    #[arg(long = "exclude", value_name = "PATTERN")]
    excludes: Vec<String>,

    /// `paths` has them all, even if it is empty.
    #[arg(skip)]
    is_listed: bool,
}

impl ScanArgs {
    pub fn paths(&self, with_terragrunt: bool) -> Result<Vec<PathBuf>> {
        let mut paths = self.paths.clone();
        match &self.files_from {
            // An empty list means that there is nothing to do, not that everything is to be done.
            Some(list) => paths.extend(listed_paths(list, with_terragrunt)?),
            None if paths.is_empty() && !self.is_listed => paths.push(".".into()),
            None => {}
        }
        Ok(paths)
    }

    /// The same with `--files-from` read, for a command that asks for the paths twice.
    pub fn listed(self) -> Result<Self> {
        Ok(Self { paths: self.paths(false)?, files_from: None, is_listed: true, ..self })
    }

    /// The process ends with the command, and is quicker to free a large workspace than its destructors are.
    pub fn open(self, options: Options, program: &ProgramArgs) -> Result<ManuallyDrop<Workspace>> {
        Ok(ManuallyDrop::new(Workspace::open(&Options {
            paths: self.paths(options.codemods.iter().any(|codemod| codemod.searches_terragrunt()))?,
            excludes: self.excludes,
            terraform: program.terraform.clone(),
            ..options
        })))
    }
}

/// Files that are not Terraform's are passed over, so that a list can come straight from git.
fn listed_paths(list: &Path, with_terragrunt: bool) -> Result<Vec<PathBuf>> {
    let mut bytes = read_input(list)?;
    if let Some((encoding, _)) = Encoding::for_bom(&bytes) {
        bytes = encoding.decode(&bytes).0.into_owned().into_bytes();
    }
    let entries: Vec<_> = if bytes.contains(&0) { bytes.split_str("\0").collect() } else { bytes.lines().collect() };
    let mut paths = Vec::new();
    for entry in entries.into_iter().filter(|entry| !entry.trim().is_empty()) {
        let path = entry.to_path().with_context(|| format!("{}: a path is not valid UTF-8", list.display()))?;
        let is_wanted = |kind: FileKind| kind.is_configuration() || with_terragrunt && kind == FileKind::Terragrunt;
        paths.extend((FileKind::of(path).is_some_and(is_wanted) || !path.is_file()).then(|| path.to_owned()));
    }
    Ok(paths)
}
