//! What a codemod may read from the disk: files inside its repository, and the modules that call its own.

use std::cell::Cell;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::Workspace;
use super::discover::SKIPPED;
use super::load::{inside, read_limited};
use crate::model::{Module, Surroundings, normalise};
use crate::text::SourceFile;

pub struct Disk<'a> {
    workspace: &'a Workspace,
    root: &'a Path,
    missed_callers: Cell<bool>,
}

impl<'a> Disk<'a> {
    pub fn new(workspace: &'a Workspace, root: &'a Path) -> Self {
        Self { workspace, root, missed_callers: Cell::new(false) }
    }

    /// Whether callers were asked for before they were known, so that the work has to be done again.
    pub fn missed_callers(&self) -> bool {
        self.missed_callers.get()
    }

    /// A path that leaves the repository is refused before the disk is asked, so not even its existence shows.
    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        let path = normalise(path);
        if path.starts_with(self.root) { inside(self.root, &path) } else { Err(io::ErrorKind::PermissionDenied.into()) }
    }
}

impl Surroundings for Disk<'_> {
    fn read(&self, path: &Path) -> io::Result<Arc<SourceFile>> {
        let real = self.resolve(path)?;
        if real.is_file() { read_limited(&real) } else { Err(io::ErrorKind::InvalidInput.into()) }
    }

    fn files_under(&self, directory: &Path) -> io::Result<Vec<PathBuf>> {
        let real = self.resolve(directory)?;
        let files = entries(&real, |_| true).filter(|entry| entry.path().is_file());
        Ok(files.filter_map(|entry| Some(directory.join(entry.path().strip_prefix(&real).ok()?))).collect())
    }

    fn variable_files(&self, module: &Path) -> Vec<PathBuf> {
        variable_files(module)
    }

    fn callers(&self, module: &Path) -> Vec<&Module> {
        let workspace = self.workspace;
        let Some(callers) = workspace.callers.get() else {
            self.missed_callers.set(true);
            return Vec::new();
        };
        let slots = callers.get(module).into_iter().flatten().map(|&index| &workspace.modules[index]);
        slots.filter_map(|slot| slot.as_caller.get_or_init(|| workspace.load(&slot.found.dir).ok()).as_ref()).collect()
    }
}

/// Everything under `dir` in order, going only into the directories that `enter` allows.
fn entries(dir: &Path, enter: impl Fn(&Path) -> bool) -> impl Iterator<Item = walkdir::DirEntry> {
    let is_wanted = move |entry: &walkdir::DirEntry| {
        !entry.file_type().is_dir() || SKIPPED.iter().all(|name| entry.file_name() != *name) && enter(entry.path())
    };
    WalkDir::new(dir).min_depth(1).sort_by_file_name().into_iter().filter_entry(is_wanted).flatten()
}

pub(super) fn variable_files(module: &Path) -> Vec<PathBuf> {
    // A folder that declares no variable cannot be what its variable files are for.
    let declares_variables = |path: PathBuf| {
        crate::syntax::is_configuration(&path)
            && (path.is_symlink() || read_limited(&path).is_ok_and(|file| file.mentions("variable")))
    };
    let holds_no_module =
        |dir: &Path| !dir.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).any(declares_variables);
    let holds_variables = |path: &PathBuf| {
        let name = path.as_os_str().as_encoded_bytes();
        (name.ends_with(b".tfvars") || name.ends_with(b".tfvars.json")) && path.is_file()
    };
    entries(module, holds_no_module).map(walkdir::DirEntry::into_path).filter(holds_variables).collect()
}
