//! The search of a whole repository for files that can call a module. Ignored and symlinked folders count: what is in
//! them breaks just the same.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::discover::{SKIPPED, marked_root};
use crate::syntax::FileKind;
use crate::text::Problem;

#[derive(Default)]
pub struct Search {
    pub files: Vec<PathBuf>,
    /// Those of `files` that are symlinks.
    pub links: Vec<PathBuf>,
    pub problems: Vec<Problem>,
}

/// The directory whose modules may call those under `root`. A submodule, or a folder with a `tfmod.hcl` of its own, is
/// a root inside a larger project: the git repository around it, or the one that tfmod is run in.
pub fn extent(root: &Path) -> PathBuf {
    let working_dir = dunce::canonicalize(".").unwrap_or_default();
    let holds_module = |dir: &Path| {
        dir.read_dir().into_iter().flatten().flatten().any(|entry| crate::syntax::is_configuration(&entry.path()))
    };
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
            if FileKind::of_name(entry.file_name()).is_some_and(FileKind::can_call)
                && (kind.is_file() || path.is_file())
            {
                search.links.extend(kind.is_symlink().then(|| path.to_owned()));
                search.files.push(entry.into_path());
            } else if follows_links && kind.is_symlink() && path.is_dir() {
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
