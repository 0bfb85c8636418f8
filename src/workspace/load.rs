//! Reading files and modules.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bstr::ByteSlice;

use super::surroundings::variable_files;
use super::{Slot, Workspace};
use crate::limits;
use crate::model::Module;
use crate::syntax::File;
use crate::text::{Problem, SourceFile};

const LOCK_FILE: &str = ".terraform.lock.hcl";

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

fn unreadable(path: &Path) -> impl Fn(io::Error) -> Problem {
    move |error| Problem::new(path, format!("cannot be read: {error}"))
}

pub fn read_source(path: &Path) -> Result<Arc<SourceFile>, Problem> {
    read_limited(path).map_err(unreadable(path))
}

/// A file of any size that the user named, or standard input for `-`.
pub fn read_input(path: &Path) -> Result<Vec<u8>, Problem> {
    let mut piped = Vec::new();
    let bytes = if path == "-" { io::stdin().read_to_end(&mut piped).map(|_| piped) } else { fs::read(path) };
    bytes.map_err(unreadable(path))
}

pub fn read_variable_file(path: &Path) -> Result<Arc<File>, Problem> {
    let file = File::new(read_source(path)?, false);
    file.problem().cloned().map_or(Ok(file), Err)
}

/// The real path of `path`, if that is under `root` and outside git's own files.
pub(super) fn inside(root: &Path, path: &Path) -> io::Result<PathBuf> {
    let real = dunce::canonicalize(path)?;
    match real.strip_prefix(root) {
        Ok(relative) if relative.iter().all(|part| !part.eq_ignore_ascii_case(".git")) => Ok(real),
        _ => Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is outside the repository")),
    }
}

/// The quoted strings in `files` that start as a local module source does.
pub(super) fn local_paths(files: &[Arc<File>]) -> Vec<String> {
    let finder = memchr::memmem::Finder::new("\".");
    let rests =
        files.iter().flat_map(|file| finder.find_iter(&file.source.bytes).map(|at| &file.source.bytes[at + 1..]));
    let paths = rests
        .filter(|rest| matches!(rest, [_, b'.' | b'/', ..]))
        .filter_map(|rest| rest[..rest.find_byte(b'"')?].to_str().ok());
    paths.map(str::to_owned).collect()
}

impl Workspace {
    fn read_file(&self, slot: &Slot, path: &Path, is_symlink: bool, selected: bool) -> Result<Arc<File>, Problem> {
        if is_symlink && self.confined {
            inside(&self.repositories[slot.repository].root, path).map_err(unreadable(path))?;
        }
        Ok(File::new(read_source(path)?, selected))
    }

    pub(super) fn read_selected(&self, slot: &Slot) -> Result<Vec<Arc<File>>, Problem> {
        slot.found.files.iter().map(|file| self.read_file(slot, &file.path, file.is_symlink, true)).collect()
    }

    /// Adds what Terraform reads whether or not it was selected: ignored files such as `override.tf`, and the lock file.
    pub(super) fn with_context(&self, slot: &Slot, mut files: Vec<Arc<File>>) -> Result<Module, Problem> {
        let (dir, repository) = (&slot.found.dir, &self.repositories[slot.repository]);
        let mut lock_file = None;
        for entry in fs::read_dir(dir).map_err(unreadable(dir))? {
            let entry = entry.map_err(unreadable(dir))?;
            let name = entry.file_name();
            if name != LOCK_FILE && !crate::syntax::is_configuration(name.as_ref()) {
                continue;
            }
            let path = entry.path();
            if slot.found.files.binary_search_by(|file| file.path.as_os_str().cmp(path.as_os_str())).is_ok()
                || !path.is_file()
            {
                continue;
            }
            let file = self.read_file(slot, &path, path.is_symlink(), false)?;
            if name == LOCK_FILE { lock_file = Some(file.check_balance().map(|()| file)?) } else { files.push(file) }
        }
        if repository.selection.codemods.iter().any(|codemod| codemod.edits_variable_files()) {
            for path in variable_files(dir) {
                files.push(self.read_file(slot, &path, path.is_symlink(), !repository.excludes(&path))?);
            }
        }
        Ok(Module::new(dir, files, lock_file))
    }
}
