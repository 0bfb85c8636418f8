//! The disk as a snapshot's file source: the modules that were found, and the repositories around them.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, OnceLock};

use elsa::sync::FrozenMap;
use rayon::prelude::*;
use walkdir::WalkDir;

use super::discover::FoundModule;
use super::listings::{Listings, SKIPPED};
use super::load::{inside, read_limited};
use super::repository::Repository;
use super::search::{self, Search};
use crate::model::leads::{self, Lead, Leads};
use crate::model::{Access, FileSource, Reach};
use crate::syntax::{File, FileKind, is_configuration};
use crate::text::{Problem, SourceFile};

pub struct Disk {
    pub repositories: Vec<Repository>,
    /// In order of their directories.
    pub modules: Vec<Scanned>,
    /// The files of the Terragrunt units under the paths that the run was given.
    pub units: Vec<PathBuf>,
    pub listings: Listings,
    positions: HashMap<OsString, usize>,
    confined: bool,
    scanned_leads: OnceLock<Leads>,
    /// For each repository.
    extents: Vec<OnceLock<PathBuf>>,
    /// For each extent.
    surveys: FrozenMap<PathBuf, Box<OnceLock<Survey>>>,
}

/// A module under the paths that the run was given.
pub struct Scanned {
    pub found: FoundModule,
    pub repository: usize,
    /// For each file, kept from the run's own reading of it.
    leads: OnceLock<Vec<Vec<Lead>>>,
}

struct Survey {
    search: Search,
    leads: OnceLock<Leads>,
    /// Each file that is a symlink, with its target.
    links: Vec<(PathBuf, PathBuf)>,
}

impl Disk {
    pub fn new(repositories: Vec<Repository>, modules: Vec<(FoundModule, usize)>, confined: bool) -> Self {
        let positions =
            modules.iter().enumerate().map(|(index, (found, _))| (found.dir.clone().into(), index)).collect();
        let modules = modules
            .into_iter()
            .map(|(found, repository)| Scanned { found, repository, leads: OnceLock::new() })
            .collect();
        let extents = repositories.iter().map(|_| OnceLock::new()).collect();
        Self {
            repositories,
            modules,
            units: Vec::new(),
            listings: Listings::default(),
            positions,
            confined,
            scanned_leads: OnceLock::new(),
            extents,
            surveys: FrozenMap::new(),
        }
    }

    pub fn scanned(&self, dir: &Path) -> Option<&Scanned> {
        self.positions.get(dir.as_os_str()).map(|&index| &self.modules[index])
    }

    /// The files of `module` that the run was given.
    pub fn read_selected(&self, module: &Scanned) -> Result<Vec<Arc<File>>, Problem> {
        let read = |path: &Path, is_symlink| {
            if is_symlink { self.read(path) } else { read_limited(path) }.map_err(Problem::unreadable(path))
        };
        let files = module.found.files.iter().map(|file| Ok(File::new(read(&file.path, file.is_symlink)?, true)));
        let files: Vec<_> = files.collect::<Result<_, Problem>>()?;
        module.leads.get_or_init(|| files.iter().map(|file| leads::in_file(&file.source)).collect());
        Ok(files)
    }

    /// The innermost repository that holds `path`, or else one whose extent does.
    fn repository_of(&self, path: &Path) -> Option<usize> {
        let holding =
            || self.repositories.iter().enumerate().filter(|(_, repository)| path.starts_with(&repository.root));
        let innermost =
            || holding().max_by_key(|(_, repository)| repository.root.as_os_str().len()).map(|(index, _)| index);
        let around = || (0..self.repositories.len()).find(|&index| path.starts_with(self.extent(index)));
        self.scanned(path).map(|module| module.repository).or_else(innermost).or_else(around)
    }

    pub fn repository(&self, path: &Path) -> Option<&Repository> {
        self.repository_of(path).map(|index| &self.repositories[index])
    }

    fn extent(&self, repository: usize) -> &Path {
        let root = &self.repositories[repository].root;
        self.extents[repository].get_or_init(|| if self.confined { root.clone() } else { search::extent(root) })
    }

    fn survey(&self, repository: usize) -> &Survey {
        let extent = self.extent(repository);
        let slot = self.surveys.get(extent).unwrap_or_else(|| self.surveys.insert(extent.to_owned(), Box::default()));
        slot.get_or_init(|| {
            let search = search::search(&self.listings, extent, !self.confined);
            let links = search.links.iter().filter_map(|link| Some((link.clone(), dunce::canonicalize(link).ok()?)));
            Survey { links: links.collect(), search, leads: OnceLock::new() }
        })
    }

    /// Starts on the searches that nearly every plan asks for, so that no thread has to wait for one later.
    pub fn search_ahead(&self) {
        let wanted = self.repositories.par_iter().enumerate().filter(|(_, it)| !it.selection.only_repairs);
        // Beside a small run, it would be most of the work, and perhaps for nothing.
        wanted.filter(|_| self.modules.len() >= 100).for_each(|(index, _)| _ = self.survey(index));
    }

    /// The files in the repository of `dir` that are symlinks, each with its target.
    pub fn links_around(&self, dir: &Path) -> &[(PathBuf, PathBuf)] {
        self.repository_of(dir).map_or(&[], |repository| &self.survey(repository).links)
    }

    fn index<'p>(&self, files: impl Iterator<Item = &'p Path>) -> Leads {
        let (mut found, mut unreadable) = (Vec::new(), Vec::new());
        for path in files {
            let known = self.selected(path).and_then(|(module, index)| Some(&module.leads.get()?[index][..]));
            match known
                .map_or_else(|| self.read(path).map(|file| leads::in_file(&file).into()), |known| Ok(Cow::from(known)))
            {
                Ok(leads) => found.push((path, leads)),
                Err(error) => unreadable.push(Problem::unreadable(path)(error)),
            }
        }
        let mut leads = Leads::new(found, |dir| self.real_path(dir).unwrap_or_else(|_| dir.to_owned()));
        leads.unreadable = unreadable;
        leads
    }

    fn selected(&self, path: &Path) -> Option<(&Scanned, usize)> {
        let module = self.scanned(path.parent()?)?;
        Some((module, module.found.files.binary_search_by(|file| file.path.as_os_str().cmp(path.as_os_str())).ok()?))
    }

    pub fn is_symlink(&self, path: &Path) -> bool {
        self.selected(path).map_or_else(|| path.is_symlink(), |(module, index)| module.found.files[index].is_symlink)
    }

    /// Untrusted code may not lead tfmod out of its repository.
    fn check_confined(&self, path: &Path) -> io::Result<()> {
        match self.confined.then(|| self.repository(path)) {
            None => Ok(()),
            Some(Some(repository)) => inside(&repository.root, path).map(drop),
            Some(None) => Err(io::ErrorKind::PermissionDenied.into()),
        }
    }
}

impl FileSource for Disk {
    fn read(&self, path: &Path) -> io::Result<Arc<SourceFile>> {
        self.check_confined(path)?;
        // Opening a pipe would wait for a writer.
        if path.metadata()?.is_file() {
            read_limited(path)
        } else {
            Err(io::Error::new(io::ErrorKind::InvalidInput, "it is not a regular file"))
        }
    }

    fn last_committed(&self, path: &Path) -> Option<Arc<SourceFile>> {
        let dir = path.parent().filter(|dir| !self.confined && dir.ancestors().any(|dir| dir.join(".git").exists()))?;
        let mut name = OsString::from("HEAD:./");
        name.push(path.file_name()?);
        let mut git = Command::new("git");
        git.args(["cat-file", "blob"]).arg(name).current_dir(dir).env("GIT_NO_LAZY_FETCH", "1").stdin(Stdio::null());
        git.output().ok().filter(|output| output.status.success()).map(|output| SourceFile::new(path, output.stdout))
    }

    fn checkout_of(&self, dir: &Path) -> Option<PathBuf> {
        let extent = self.extent(self.repository_of(dir)?);
        let mut inside = dir.ancestors().take_while(|dir| dir.starts_with(extent));
        Some(inside.find(|dir| dir.join(".git").exists()).unwrap_or(extent).to_owned())
    }

    fn files_in(&self, dir: &Path) -> io::Result<Vec<PathBuf>> {
        self.check_confined(dir)?;
        let entries = self.listings.of(dir)?;
        let paths = entries.iter().map(|entry| (entry.kind, dir.join(&entry.name)));
        Ok(paths.filter(|(kind, path)| kind.is_file() || kind.is_symlink() && path.is_file()).map(|it| it.1).collect())
    }

    fn files_under(&self, dir: &Path, enter: &dyn Fn(&Path) -> bool) -> Vec<PathBuf> {
        let is_wanted = |entry: &walkdir::DirEntry| {
            !entry.file_type().is_dir() || SKIPPED.iter().all(|name| entry.file_name() != *name) && enter(entry.path())
        };
        let entries = WalkDir::new(dir).min_depth(1).sort_by_file_name().into_iter().filter_entry(is_wanted).flatten();
        let files =
            entries.filter(|entry| entry.file_type().is_file() || entry.path_is_symlink() && entry.path().is_file());
        files.map(walkdir::DirEntry::into_path).collect()
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        match self.scanned(path) {
            Some(_) => Ok(path.to_owned()),
            // Many that are asked for do not exist, and resolving takes a system call for each part of a path.
            None => path.metadata().and_then(|_| dunce::canonicalize(path)),
        }
    }

    fn other_names(&self, path: &Path) -> Vec<PathBuf> {
        let (Ok(real), Some(dir)) = (self.real_path(path), path.parent()) else { return Vec::new() };
        let links = self.links_around(dir).iter().filter(|(_, target)| *target == real).map(|(link, _)| link);
        links.chain([&real]).filter(|name| *name != path).cloned().collect()
    }

    fn access(&self, path: &Path) -> Access {
        if self.selected(path).is_some() {
            return Access::Selected;
        }
        let Some(repository) = path.parent().and_then(|dir| self.repository(dir)) else { return Access::Outside };
        // A scanned module brings its tests and variable files with it, and any file that a fix creates.
        let is_searched = is_configuration(path)
            || repository.selection.searches_terragrunt && FileKind::of(path) == Some(FileKind::Terragrunt);
        let comes_along = path.ancestors().any(|dir| self.scanned(dir).is_some()) && !(is_searched && path.exists());
        if comes_along && !repository.excludes(path) { Access::Selected } else { Access::Unselected }
    }

    fn leads(&self, dir: &Path, reach: Reach) -> &Leads {
        let files = || self.modules.iter().flat_map(|module| &module.found.files).map(|file| file.path.as_path());
        match Some(dir).filter(|_| reach == Reach::Repository).and_then(|dir| self.repository_of(dir)) {
            Some(repository) => {
                let Survey { search, leads, .. } = self.survey(repository);
                leads.get_or_init(|| {
                    let mut leads = self.index(search.files.iter().map(PathBuf::as_path));
                    leads.unreadable.extend(search.problems.iter().cloned());
                    leads
                })
            }
            None => {
                self.scanned_leads.get_or_init(|| self.index(files().chain(self.units.iter().map(PathBuf::as_path))))
            }
        }
    }
}
