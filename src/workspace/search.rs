//! The search of a whole repository for files that can call a module. Ignored and symlinked folders count: what is in
//! them breaks just the same.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::discover::{SKIPPED, marked_root};
use crate::syntax::{FileKind, is_configuration};
use crate::text::Problem;

#[derive(Default)]
pub struct Search {
    pub files: Vec<PathBuf>,
    /// The files of any kind that are symlinks, or that a module reaches through a linked folder of tests or variables.
    pub links: Vec<PathBuf>,
    pub problems: Vec<Problem>,
}

impl Search {
    /// A module's tests and variable files are its own even if their folder is a link.
    fn add_companions(&mut self, folder: &Path) {
        for path in folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()) {
            let kind = FileKind::of(&path);
            self.files.extend((kind == Some(FileKind::Test)).then(|| path.clone()));
            self.links.extend(matches!(kind, Some(FileKind::Test | FileKind::Variables)).then_some(path));
        }
    }
}

pub fn holds_module(dir: &Path) -> bool {
    dir.read_dir().into_iter().flatten().flatten().any(|entry| is_configuration(&entry.path()))
}

/// The directory whose modules may call those under `root`. A submodule, or a folder with a `tfmod.hcl` of its own, is
/// a root inside a larger project: the git repository around it, or the one that tfmod is run in.
pub fn extent(root: &Path) -> PathBuf {
    let working_dir = dunce::canonicalize(".").unwrap_or_default();
    let project = marked_root(&working_dir).or(holds_module(&working_dir).then_some(&working_dir));
    let checkout = root.ancestors().find(|dir| dir.join(".git").exists());
    let around = [project, checkout].into_iter().flatten().filter(|dir| root.starts_with(dir));
    around.min_by_key(|dir| dir.as_os_str().len()).unwrap_or(root).to_owned()
}

/// With `follows_links`, it goes on into the folders outside `extent` that symlinks in it lead to.
pub fn search(extent: &Path, follows_links: bool) -> Search {
    let mut search = Search::default();
    let (mut pending, mut seen) = (vec![extent.to_owned()], HashSet::new());
    while let Some(top) = pending.pop() {
        let walk = WalkDir::new(&top).same_file_system(top.parent().is_none()).into_iter();
        for entry in
            walk.filter_entry(|entry| entry.depth() == 0 || SKIPPED.iter().all(|name| entry.file_name() != *name))
        {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let path = error.path().unwrap_or(&top).to_owned();
                    search.problems.extend(
                        error
                            .into_io_error()
                            .filter(|error| error.kind() != io::ErrorKind::NotFound)
                            .map(Problem::unreadable(&path)),
                    );
                    continue;
                }
            };
            let (path, kind) = (entry.path(), entry.file_type());
            if let Some(file) = FileKind::of_name(entry.file_name()).filter(|_| kind.is_file() || path.is_file()) {
                search.links.extend(kind.is_symlink().then(|| path.to_owned()));
                search.files.extend(file.can_call().then(|| entry.into_path()));
            } else if follows_links && kind.is_symlink() && path.is_dir() {
                if path.parent().is_some_and(holds_module) && !holds_module(path) {
                    search.add_companions(path);
                }
                // A link to a folder above leads to other projects, and back here.
                let is_elsewhere = |real: &PathBuf| {
                    ![extent, &top].iter().any(|walked| real.starts_with(walked) || walked.starts_with(real))
                };
                pending.extend(
                    dunce::canonicalize(path).ok().filter(|real| is_elsewhere(real) && seen.insert(real.clone())),
                );
            }
        }
    }
    search
}
