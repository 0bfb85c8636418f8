//! `include`: which file a block names, and whether it may be read here.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use crate::limits;
use crate::syntax::Block;
use crate::text::{Location, Problem, SourceFile};

#[derive(Clone)]
pub struct CodemodFile {
    pub source: Arc<SourceFile>,
    /// The same however the file was reached. What it includes is relative to this.
    pub real_path: PathBuf,
    /// It is built into tfmod, and not on the disk.
    pub is_shipped: bool,
}

/// Gives the file that an `include` in another names, or says why there is none.
pub type Library<'a> = &'a dyn Fn(&CodemodFile, &str) -> Result<CodemodFile, String>;

/// The files that one codemod has included so far.
pub struct Includes<'a> {
    library: Library<'a>,
    /// Those being loaded, each included by the one before.
    open: Vec<CodemodFile>,
    /// The `include` that led to each of those but the first.
    entries: Vec<Location>,
    seen: HashSet<PathBuf>,
}

impl<'a> Includes<'a> {
    pub fn new(library: Library<'a>, top: &CodemodFile) -> Self {
        Self { library, open: vec![top.clone()], entries: Vec::new(), seen: HashSet::new() }
    }

    pub fn current(&self) -> &CodemodFile {
        self.open.last().expect("the first file is never left")
    }

    pub fn entered_at(&self) -> Option<&Location> {
        self.entries.last()
    }

    /// Makes the file that `block` names the current one. False if it was included before, and so adds nothing.
    pub fn enter(&mut self, block: &Block) -> Result<bool, Problem> {
        let problem = |message: String| block.header().problem(message);
        if block.labels.len() != 1 || !block.body.items.is_empty() {
            return Err(problem("write `include \"PACK\" {}` or `include \"./FILE.hcl\" {}`".to_owned()));
        }
        let file = (self.library)(self.current(), block.label(0)).map_err(problem)?;
        if let Some(start) = self.open.iter().position(|open| open.real_path == file.real_path) {
            let circle = self.open[start..].iter().chain([&file]);
            let names: Vec<_> =
                circle.map(|file| file.real_path.file_name().unwrap_or_default().to_string_lossy()).collect();
            return Err(problem(format!("the includes form a circle ({}); take one out", names.join(" includes "))));
        }
        if self.open.len() > limits::INCLUDE_DEPTH {
            return Err(problem(format!("includes are nested past the limit of {}", limits::INCLUDE_DEPTH)));
        }
        let is_new = self.seen.insert(file.real_path.clone());
        self.open.extend(is_new.then_some(file));
        self.entries.extend(is_new.then(|| block.header()));
        Ok(is_new)
    }

    pub fn leave(&mut self) {
        self.open.pop();
        self.entries.pop();
    }
}
