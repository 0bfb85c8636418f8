//! Where a snapshot's files come from. It is the only way for code below `workspace` to reach the disk.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::leads::{self, Leads};
use crate::text::SourceFile;

/// How far to look for a module's callers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Among the modules that the run was given. This costs nothing more than the run's own search.
    Scanned,
    /// Anywhere in the repository, in ignored and symlinked folders too.
    Repository,
}

/// Whether a fix may change a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Selected,
    /// It is ignored, excluded or not among the paths. Only a refactoring changes it, as it would break otherwise.
    Unselected,
    /// It belongs to no repository of this run.
    Outside,
}

pub trait FileSource: Send + Sync {
    fn read(&self, path: &Path) -> io::Result<Arc<SourceFile>>;

    /// The file as git's last commit has it.
    fn last_committed(&self, _path: &Path) -> Option<Arc<SourceFile>> {
        None
    }

    /// The top of the git checkout that holds `dir`, or of what stands for one.
    fn checkout_of(&self, _dir: &Path) -> Option<PathBuf> {
        None
    }

    /// The files directly in `dir`.
    fn files_in(&self, dir: &Path) -> io::Result<Vec<PathBuf>>;

    /// Every file under `dir`, in order, from the folders that `enter` allows.
    fn files_under(&self, dir: &Path, enter: &dyn Fn(&Path) -> bool) -> Vec<PathBuf>;

    /// `path` with no symlink in it.
    fn real_path(&self, path: &Path) -> io::Result<PathBuf>;

    /// The other names that symlinks give the file at `path`.
    fn other_names(&self, _path: &Path) -> Vec<PathBuf> {
        Vec::new()
    }

    fn access(&self, path: &Path) -> Access;

    /// Leads to the callers of the module in `dir`, and of any other in its repository.
    fn leads(&self, dir: &Path, reach: Reach) -> &Leads;
}

/// Files that are only in memory, all of them selected.
#[derive(Default)]
pub struct InMemory {
    files: BTreeMap<PathBuf, Arc<SourceFile>>,
    leads: OnceLock<Leads>,
}

impl FromIterator<Arc<SourceFile>> for InMemory {
    fn from_iter<I: IntoIterator<Item = Arc<SourceFile>>>(files: I) -> Self {
        Self { files: files.into_iter().map(|file| (file.path.clone(), file)).collect(), leads: OnceLock::new() }
    }
}

impl FileSource for InMemory {
    fn read(&self, path: &Path) -> io::Result<Arc<SourceFile>> {
        self.files.get(path).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn files_in(&self, dir: &Path) -> io::Result<Vec<PathBuf>> {
        Ok(self.files_under(dir, &|_| false))
    }

    fn files_under(&self, dir: &Path, enter: &dyn Fn(&Path) -> bool) -> Vec<PathBuf> {
        let is_reached = |path: &&PathBuf| path.ancestors().skip(1).take_while(|folder| *folder != dir).all(enter);
        self.files.keys().filter(|path| path.starts_with(dir)).filter(is_reached).cloned().collect()
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(path.to_owned())
    }

    fn access(&self, _: &Path) -> Access {
        Access::Selected
    }

    fn leads(&self, _: &Path, _: Reach) -> &Leads {
        let files = self.files.values().map(|file| (file.path.as_path(), leads::in_file(file)));
        self.leads.get_or_init(|| Leads::new(files.collect(), Path::to_owned))
    }
}
