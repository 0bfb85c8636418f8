//! The search of a whole repository for files that can call a module. Ignored and symlinked folders count: what is in
//! them breaks just the same.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::discover::marked_root;
use super::listings::{Entry, Listings, SKIPPED};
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
pub fn search(listings: &Listings, extent: &Path, follows_links: bool) -> Search {
    let mut search = Search::default();
    let (mut pending, mut seen) = (vec![extent.to_owned()], HashSet::new());
    while let Some(top) = pending.pop() {
        let problems = listings.walk(&top, &mut |dir, Entry { name, kind }| {
            let path = || dir.join(name);
            if let Some(file) = FileKind::of_name(name).filter(|_| kind.is_file() || path().is_file()) {
                search.links.extend(kind.is_symlink().then(path));
                search.files.extend(file.can_call().then(path));
            } else if follows_links && kind.is_symlink() && SKIPPED.iter().all(|it| name != it) && path().is_dir() {
                if holds_module(dir) && !holds_module(&path()) {
                    search.add_companions(&path());
                }
                // A link to a folder above leads to other projects, and back here.
                let is_elsewhere = |real: &PathBuf| {
                    ![extent, &top].iter().any(|walked| real.starts_with(walked) || walked.starts_with(real))
                };
                pending.extend(
                    dunce::canonicalize(path()).ok().filter(|real| is_elsewhere(real) && seen.insert(real.clone())),
                );
            }
        });
        search.problems.extend(problems);
    }
    search
}
