//! The code at one moment. A change gives a new snapshot, which shares every file that it leaves alone.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use elsa::sync::FrozenMap;

use super::calls::Calls;
use super::files::{Access, FileSource};
use super::state::State;
use super::terragrunt::{Extra, Summary};
use super::{Constraint, Module, RemoteCall, leads};
use crate::syntax::{File, FileKind, is_configuration};
use crate::text::{Problem, SourceFile};

/// Files are read when they are first asked for. It is cheap to clone.
#[derive(Clone)]
pub struct Snapshot {
    base: Arc<Base>,
    /// The files that differ from the source's. A deleted one is [absent](SourceFile::is_absent).
    overlay: BTreeMap<PathBuf, Arc<File>>,
    /// The modules that those files are in, and any that [`holding`](Self::holding) added.
    modules: BTreeMap<PathBuf, Arc<Loaded>>,
    /// The modules whose changes may hold calls that no lead shows.
    changed_callers: BTreeSet<PathBuf>,
    pub(super) trees: Arc<Trees>,
    /// The Terragrunt units, by the first file of their search and whether that is of the scanned paths.
    pub(super) units: Arc<Units>,
}

/// What has been worked out for whole trees, by their tops. Any change makes it void.
#[derive(Default)]
pub(super) struct Trees {
    /// For each provider.
    pub versions: FrozenMap<(PathBuf, &'static str), Box<Constraint>>,
    /// By the unit's file.
    pub added_code: FrozenMap<PathBuf, Vec<Extra>>,
    pub remote_calls: FrozenMap<PathBuf, Box<Result<Vec<RemoteCall>, Problem>>>,
}

struct Base {
    source: Arc<dyn FileSource>,
    modules: FrozenMap<PathBuf, Box<OnceLock<Result<Loaded, Problem>>>>,
    /// Files of any kind but configuration.
    #[expect(
        clippy::redundant_allocation,
        reason = "the map lends what its values point to, and callers need the `Arc`"
    )]
    files: FrozenMap<PathBuf, Box<Arc<File>>>,
    listings: FrozenMap<PathBuf, Vec<PathBuf>>,
    variable_files: FrozenMap<PathBuf, Vec<PathBuf>>,
    /// The same with links resolved, less those that lead out of the repository.
    real_variable_files: FrozenMap<PathBuf, Vec<PathBuf>>,
    local_states: FrozenMap<PathBuf, Vec<State>>,
    committed: FrozenMap<PathBuf, Box<Option<Arc<File>>>>,
    named_paths: NamedPaths,
    /// For each checkout.
    holders: FrozenMap<PathBuf, Box<OnceLock<Holders>>>,
    summaries: Mutex<HashMap<OsString, Summaries>>,
}

/// Of one unit: as it is saved, and as it was last changed.
type Summaries = [Option<Arc<Summary>>; 2];
type Units = FrozenMap<(PathBuf, bool), Vec<Arc<Summary>>>;

/// Each path that Terragrunt code names, with itself and its real path if it exists.
type NamedPaths = FrozenMap<PathBuf, Box<Option<[PathBuf; 2]>>>;

/// For each local and data source, the files that hold its address.
pub(super) type Holders = HashMap<String, Vec<PathBuf>>;

struct Loaded {
    module: Module,
    calls: OnceLock<Calls>,
}

impl From<Module> for Loaded {
    fn from(module: Module) -> Self {
        Self { module, calls: OnceLock::new() }
    }
}

impl Snapshot {
    pub(crate) fn new(source: Arc<dyn FileSource>) -> Self {
        let (modules, files, listings, variable_files, real_variable_files, local_states, committed) =
            Default::default();
        Self {
            base: Arc::new(Base {
                source,
                modules,
                files,
                listings,
                variable_files,
                real_variable_files,
                local_states,
                committed,
                named_paths: FrozenMap::new(),
                holders: FrozenMap::new(),
                summaries: Mutex::default(),
            }),
            overlay: BTreeMap::new(),
            modules: BTreeMap::new(),
            changed_callers: BTreeSet::new(),
            trees: Arc::default(),
            units: Arc::default(),
        }
    }

    pub(crate) fn source(&self) -> &dyn FileSource {
        &*self.base.source
    }

    /// The summaries of the Terragrunt units at `paths`. Snapshots in which a unit's files are the same share one.
    pub(super) fn unit_summaries(
        &self,
        paths: &[PathBuf],
        work_out: impl Fn(&Path) -> Option<Summary>,
    ) -> Vec<Arc<Summary>> {
        let changed: HashMap<_, _> = self.overlay.iter().map(|(path, file)| (path.as_os_str(), &file.source)).collect();
        let is_changed = |file: &Arc<SourceFile>| changed.contains_key(file.path.as_os_str());
        let is_current = |file: &Arc<SourceFile>| match changed.get(file.path.as_os_str()) {
            Some(text) => Arc::ptr_eq(text, file),
            None => self.base.files.get(&file.path).is_some_and(|saved| Arc::ptr_eq(&saved.source, file)),
        };
        let known = || self.base.summaries.lock().unwrap_or_else(PoisonError::into_inner);
        let summary = |path: &PathBuf| {
            let [saved, latest] = known().get(path.as_os_str()).cloned().unwrap_or_default();
            let saved = saved.filter(|it| !it.files.iter().any(is_changed));
            saved.or_else(|| latest.filter(|it| it.files.iter().all(is_current))).or_else(|| {
                let summary = Arc::new(work_out(path)?);
                let slot = usize::from(summary.files.iter().any(is_changed));
                known().entry(path.into()).or_default()[slot] = Some(summary.clone());
                Some(summary)
            })
        };
        paths.iter().filter_map(summary).collect()
    }

    pub(super) fn named_paths(&self) -> &NamedPaths {
        &self.base.named_paths
    }

    /// This snapshot with the module in `dir` made from files that were read already. That module goes when the result
    /// does, so that a run holds only the modules that it is working on, and their callers.
    pub(crate) fn holding(&self, dir: &Path, files: Vec<Arc<File>>) -> Result<Self, Problem> {
        let mut next = self.clone();
        next.modules.insert(dir.to_owned(), Arc::new(self.load(dir, files)?.into()));
        Ok(next)
    }

    /// Makes the module in `dir` from files that were read already, and keeps it for the whole run.
    pub(crate) fn keep(&self, dir: &Path, files: Vec<Arc<File>>) -> Result<(), Problem> {
        self.loaded_from(dir, files).map(drop).map_err(Problem::clone)
    }

    /// Adds to `files` whatever else Terraform reads in `dir`, selected or not.
    fn load(&self, dir: &Path, mut files: Vec<Arc<File>>) -> Result<Module, Problem> {
        let (known, mut lock_file) = (files.len(), None);
        for path in self.source().files_in(dir).map_err(Problem::unreadable(dir))? {
            let read = || self.read(&path).map_err(Problem::unreadable(&path));
            let is_known =
                || files[..known].binary_search_by(|file| file.source.path.as_os_str().cmp(path.as_os_str())).is_ok();
            match FileKind::of(&path) {
                Some(FileKind::Lock) => lock_file = Some(read().and_then(|file| file.check_balance().map(|()| file))?),
                Some(kind) if kind.is_configuration() && !is_known() => files.push(read()?),
                _ => {}
            }
        }
        Ok(Module::new(dir, files, lock_file))
    }

    fn read(&self, path: &Path) -> io::Result<Arc<File>> {
        Ok(self.wrap(self.source().read(path)?))
    }

    fn wrap(&self, source: Arc<SourceFile>) -> Arc<File> {
        let is_selected = self.source().access(&source.path) == Access::Selected;
        File::new(source, is_selected)
    }

    fn loaded(&self, dir: &Path) -> Result<&Loaded, &Problem> {
        self.modules.get(dir).map_or_else(|| self.loaded_from(dir, Vec::new()), |loaded| Ok(loaded))
    }

    fn loaded_from(&self, dir: &Path, files: Vec<Arc<File>>) -> Result<&Loaded, &Problem> {
        let modules = &self.base.modules;
        let slot = modules.get(dir).unwrap_or_else(|| modules.insert(dir.to_owned(), Box::default()));
        slot.get_or_init(|| self.load(dir, files).map(Loaded::from)).as_ref()
    }

    /// The module in `dir`, which is a real path.
    pub fn module(&self, dir: &Path) -> Result<&Module, &Problem> {
        self.loaded(dir).map(|loaded| &loaded.module)
    }

    pub(super) fn calls(&self, dir: &Path) -> Option<(&Module, &Calls)> {
        let Loaded { module, calls } = self.loaded(dir).ok()?;
        Some((module, calls.get_or_init(|| Calls::of(module, |path| self.real_dir(path)))))
    }

    /// `dir` with no symlink in it, or as it is if it does not exist.
    pub(super) fn real_dir(&self, dir: &Path) -> PathBuf {
        self.source().real_path(dir).unwrap_or_else(|_| dir.to_owned())
    }

    /// A file of any kind.
    pub fn file(&self, path: &Path) -> io::Result<&Arc<File>> {
        if let Some(file) = self.overlay.get(path) {
            return if file.source.is_absent() { Err(io::ErrorKind::NotFound.into()) } else { Ok(file) };
        }
        let module = path.parent().filter(|_| is_configuration(path)).and_then(|dir| self.module(dir).ok());
        match module
            .and_then(|module| Some(&module.files[module.position(path)?]))
            .or_else(|| self.base.files.get(path))
        {
            Some(file) => Ok(file),
            None => Ok(self.base.files.insert(path.to_owned(), Box::new(self.read(path)?))),
        }
    }

    /// The [`variable_files`](Self::variable_files) of `dir` that `resolve` gives a path for. It is asked once for each.
    pub(super) fn real_variable_files(&self, dir: &Path, resolve: impl Fn(&Path) -> Option<PathBuf>) -> &[PathBuf] {
        self.base.real_variable_files.get(dir).unwrap_or_else(|| {
            let paths = self.variable_files(dir).iter().filter_map(|path| resolve(path)).collect();
            self.base.real_variable_files.insert(dir.to_owned(), paths)
        })
    }

    /// What `find` gives for the files under `top`. It is asked once.
    pub(super) fn holders_of_reads(&self, top: &Path, find: impl FnOnce() -> Holders) -> &Holders {
        let all = &self.base.holders;
        all.get(top).unwrap_or_else(|| all.insert(top.to_owned(), Box::default())).get_or_init(find)
    }

    /// The module in `dir` before any fix.
    pub(super) fn saved_module(&self, dir: &Path) -> Option<&Module> {
        self.loaded_from(dir, Vec::new()).ok().map(|loaded| &loaded.module)
    }

    /// The text at `path`, which is absent if there is no such file.
    pub fn text(&self, path: &Path) -> Arc<SourceFile> {
        self.file(path).map_or_else(|_| SourceFile::absent(path), |file| file.source.clone())
    }

    /// The files of one kind that are directly in `dir`.
    pub(crate) fn files_in(&self, dir: &Path, kind: FileKind) -> Vec<&File> {
        let paths = self.base.listings.get(dir).unwrap_or_else(|| {
            let mut paths = self.source().files_in(dir).unwrap_or_default();
            paths.sort_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
            self.base.listings.insert(dir.to_owned(), paths)
        });
        paths
            .iter()
            .filter(|path| FileKind::of(path) == Some(kind))
            .filter_map(|path| Some(&**self.file(path).ok()?))
            .collect()
    }

    /// The variable files of the module in `dir`: in it, and in the folders below it that declare no variable.
    pub(crate) fn variable_files(&self, dir: &Path) -> &[PathBuf] {
        let source = self.source();
        let declares_variables = |path: &PathBuf| {
            is_configuration(path) && source.read(path).ok().is_none_or(|file| file.mentions("variable"))
        };
        self.base.variable_files.get(dir).unwrap_or_else(|| {
            let mut paths =
                source.files_under(dir, &|folder| !source.files_in(folder).iter().flatten().any(declares_variables));
            paths.retain(|path| FileKind::of(path) == Some(FileKind::Variables));
            self.base.variable_files.insert(dir.to_owned(), paths)
        })
    }

    pub(super) fn local_state_paths(&self, dir: &Path) -> Vec<PathBuf> {
        let mut paths = self.source().files_under(&dir.join("terraform.tfstate.d"), &|_| true);
        paths.retain(|path| path.ends_with("terraform.tfstate"));
        paths.push(dir.join("terraform.tfstate"));
        paths
    }

    /// The states that the local backend keeps in `dir`, one for each workspace.
    pub(crate) fn local_states(&self, dir: &Path) -> &[State] {
        self.base.local_states.get(dir).unwrap_or_else(|| {
            let paths = self.local_state_paths(dir);
            let state = |path: &PathBuf| State::parse(path, self.source().read(path).ok()?.bytes.clone()).ok();
            self.base.local_states.insert(dir.to_owned(), paths.iter().filter_map(state).collect())
        })
    }

    /// The file as git's last commit has it.
    pub(crate) fn last_committed(&self, path: &Path) -> Option<&File> {
        let read = || Box::new(self.source().last_committed(path).map(|text| File::new(text, false)));
        self.base.committed.get(path).unwrap_or_else(|| self.base.committed.insert(path.to_owned(), read())).as_deref()
    }

    /// This snapshot with `texts` at their paths. An absent one deletes its file.
    pub(crate) fn with(&self, texts: impl IntoIterator<Item = Arc<SourceFile>>) -> Self {
        let mut next = Self { trees: Arc::default(), ..self.clone() };
        let mut by_module: BTreeMap<PathBuf, Vec<Arc<File>>> = BTreeMap::new();
        for text in texts {
            let is_selected = self.file(&text.path).map(|old| old.selected);
            let file = match is_selected {
                Ok(is_selected) => File::new(text, is_selected),
                Err(_) => self.wrap(text),
            };
            if let Some(dir) = file.source.path.parent().filter(|_| file.kind().is_some_and(FileKind::is_configuration))
            {
                by_module.entry(dir.to_owned()).or_default().push(file.clone());
            }
            if file.kind() == Some(FileKind::Terragrunt) {
                next.units = Arc::default();
            }
            next.overlay.insert(file.source.path.clone(), file);
        }
        for (dir, files) in by_module {
            next.changed_callers.extend(files.iter().any(|file| leads::may_call(&file.source)).then(|| dir.clone()));
            let module = match self.module(&dir) {
                Ok(module) => module.with_files(files),
                Err(_) => Module::new(&dir, files, None),
            };
            next.modules.insert(dir, Arc::new(module.into()));
        }
        next
    }

    /// Each text that differs from `earlier`'s, after that earlier text. This snapshot was made from `earlier`.
    pub(crate) fn changes_since<'s>(&'s self, earlier: &'s Self) -> impl Iterator<Item = [Arc<SourceFile>; 2]> + 's {
        let pairs = self.overlay.iter().map(|(path, file)| [earlier.text(path), file.source.clone()]);
        pairs.filter(|[old, new]| {
            !Arc::ptr_eq(old, new) && (old.bytes != new.bytes || old.is_absent() != new.is_absent())
        })
    }

    pub(super) fn changed_callers(&self) -> impl Iterator<Item = &Path> {
        self.changed_callers.iter().map(PathBuf::as_path)
    }
}
