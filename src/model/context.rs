//! Everything that a codemod may know besides its module.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use super::files::InMemory;
use super::schema::Schemas;
use super::source::normalise;
use super::state::{Restore, State};
use super::{Crossing, Snapshot};
use crate::syntax::{File, is_identifier};

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub inputs: &'a Inputs,
    /// The code as it is now, which holds the module.
    pub snapshot: &'a Snapshot,
    /// The code before the run's first fix. It says which version of a provider the code was written for.
    pub(crate) start: &'a Snapshot,
    /// The upgrades that run on the module.
    pub(crate) crossings: &'a [Crossing],
    /// The root of the module's repository. Code cannot make tfmod read a file outside it.
    pub(crate) repository: &'a Path,
    pub(crate) unchecked: &'a Unchecked,
}

impl<'a> Context<'a> {
    /// For an expression that stands alone: there are no files and no inputs.
    pub(crate) fn empty() -> Context<'static> {
        static NOTHING: LazyLock<(Inputs, Snapshot, Unchecked)> =
            LazyLock::new(|| (Inputs::default(), Snapshot::new(Arc::new(InMemory::default())), Unchecked::default()));
        let (inputs, snapshot, unchecked) = &*NOTHING;
        Context { inputs, snapshot, start: snapshot, crossings: &[], repository: Path::new(""), unchecked }
    }

    /// Says what could not be checked and what to do about it. Each line is shown once in a run.
    pub fn leave_unchecked(&self, line: impl Into<String>) {
        self.unchecked.0.lock().unwrap_or_else(PoisonError::into_inner).insert(line.into());
    }

    /// A file in the repository that the code names.
    pub fn read(&self, path: &Path) -> io::Result<&'a Arc<File>> {
        self.snapshot.file(&self.resolve(path)?)
    }

    /// The variable files of the module in `dir` that can be [read](Self::read).
    pub(crate) fn variable_files(&self, dir: &Path) -> Vec<&'a Arc<File>> {
        let paths = self.snapshot.real_variable_files(dir, |path| self.resolve(path).ok());
        paths.iter().filter_map(|path| self.snapshot.file(path).ok()).collect()
    }

    /// Every file under a directory that the code names, in order.
    pub fn files_under(&self, dir: &Path) -> io::Result<Vec<PathBuf>> {
        let real = self.resolve(dir)?;
        let files = self.snapshot.source().files_under(&real, &|_| true);
        Ok(files.iter().filter_map(|file| Some(dir.join(file.strip_prefix(&real).ok()?))).collect())
    }

    /// A path that leaves the repository is refused before the disk is asked, so not even its existence shows.
    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        let path = within(self.repository, normalise(path))?;
        within(self.repository, self.snapshot.source().real_path(&path)?)
    }
}

/// `path`, if it is under `root` and outside git's own files.
pub(crate) fn within(root: &Path, path: PathBuf) -> io::Result<PathBuf> {
    match path.strip_prefix(root) {
        Ok(relative) if relative.iter().all(|part| !part.eq_ignore_ascii_case(".git")) => Ok(path),
        _ => Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is outside the repository")),
    }
}

/// The lines that codemods gave to [`Context::leave_unchecked`].
#[derive(Default)]
pub struct Unchecked(Mutex<BTreeSet<String>>);

impl FromIterator<String> for Unchecked {
    fn from_iter<Lines: IntoIterator<Item = String>>(lines: Lines) -> Self {
        Self(Mutex::new(lines.into_iter().collect()))
    }
}

impl Unchecked {
    pub fn lines(&self) -> Vec<String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }
}

/// What the user supplied. It is cheap to clone.
#[derive(Clone, Default)]
pub struct Inputs {
    pub schemas: Arc<Schemas>,
    pub states: Vec<Arc<State>>,
    /// These win over what a state says of the same volume.
    pub snapshots: Vec<Restore>,
    pub var_files: Vec<Arc<File>>,
    /// Of two that match equally well, the later one wins.
    pub counts: Vec<Count>,
}

impl Inputs {
    /// The length given for the list at `path`, such as `spec.container`, in the resource at `address`.
    pub(crate) fn count(&self, address: &str, path: &str) -> Option<&Count> {
        let full = format!(".{address}.{path}");
        let matching =
            self.counts.iter().filter(|count| full.ends_with(&format!(".{}", count.block.replace(':', "."))));
        matching.max_by_key(|count| count.block.len())
    }
}

/// `--count rules=8`, or `--count ibm_is_network_acl.edge:rules=8`.
#[derive(Clone, Debug)]
pub struct Count {
    pub block: String,
    pub length: usize,
}

impl FromStr for Count {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text.split_once('=').map(|(block, length)| (block.trim(), length.trim().parse()));
        match parts {
            Some((block, Ok(length @ 1..=crate::limits::EXPANSION))) if block.split(['.', ':']).all(is_identifier) => {
                Ok(Self { block: block.to_owned(), length })
            }
            _ => Err(format!("expected BLOCK=N or TYPE.NAME:BLOCK=N, with N from 1 to {}", crate::limits::EXPANSION)),
        }
    }
}
