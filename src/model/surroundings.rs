//! The only way that code below the I/O line learns about anything outside its module.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Module;
use crate::text::SourceFile;

/// Read-only access to the repository around a module. Paths outside it are errors.
pub trait Surroundings {
    fn read(&self, path: &Path) -> io::Result<Arc<SourceFile>>;

    /// Every file under `directory`, sorted.
    fn files_under(&self, directory: &Path) -> io::Result<Vec<PathBuf>>;

    /// The module's own variable files, in it and in folders below it that declare no variable.
    fn variable_files(&self, module: &Path) -> Vec<PathBuf>;

    /// The scanned modules that call `module` by a local path.
    fn callers(&self, module: &Path) -> Vec<&Module>;
}

/// For a module that is only in memory.
pub struct NoSurroundings;

impl Surroundings for NoSurroundings {
    fn read(&self, _: &Path) -> io::Result<Arc<SourceFile>> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn files_under(&self, _: &Path) -> io::Result<Vec<PathBuf>> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn variable_files(&self, _: &Path) -> Vec<PathBuf> {
        Vec::new()
    }

    fn callers(&self, _: &Path) -> Vec<&Module> {
        Vec::new()
    }
}
