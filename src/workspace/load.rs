//! Reading files.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::limits;
use crate::model::within;
use crate::syntax::File;
use crate::text::{Problem, SourceFile};

pub(super) fn read_limited(path: &Path) -> io::Result<Arc<SourceFile>> {
    let file = fs::File::open(path)?;
    let length = file.metadata()?.len();
    if length > limits::FILE_BYTES as u64 {
        return Err(io::Error::other(format!("it is past the limit of {} MiB", limits::FILE_BYTES >> 20)));
    }
    let mut bytes = Vec::with_capacity(length as usize);
    // Stopping at the known length spares a read for each file. A pipe has none, and is read to its end.
    file.take(if length == 0 { limits::FILE_BYTES as u64 } else { length }).read_to_end(&mut bytes)?;
    Ok(SourceFile::new(path, bytes))
}

pub fn read_source(path: &Path) -> Result<Arc<SourceFile>, Problem> {
    read_limited(path).map_err(Problem::unreadable(path))
}

/// A file of any size that the user named, or standard input for `-`.
pub fn read_input(path: &Path) -> Result<Vec<u8>, Problem> {
    let mut piped = Vec::new();
    let bytes = if path == "-" { io::stdin().read_to_end(&mut piped).map(|_| piped) } else { fs::read(path) };
    bytes.map_err(Problem::unreadable(path))
}

pub fn read_variable_file(path: &Path) -> Result<Arc<File>, Problem> {
    let file = File::new(read_source(path)?, false);
    file.problem().cloned().map_or(Ok(file), Err)
}

/// The real path of a file or directory that a repository's own files name. A pipe would never end, so it is refused.
pub(super) fn inside(root: &Path, path: &Path) -> io::Result<PathBuf> {
    let real = within(root, dunce::canonicalize(path)?)?;
    if real.is_file() || real.is_dir() { Ok(real) } else { Err(io::Error::other("it is not a regular file")) }
}
