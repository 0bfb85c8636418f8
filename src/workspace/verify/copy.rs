//! The private copy that Terraform runs in.
//!
//! It repeats the whole path of what it copies: `/src/infra` becomes `TEMP/src/infra`. Everything else along that path
//! is a link to the original, so a relative path that leaves the repository still finds its file. The repository is
//! copied and not linked because a plan can write, as `archive_file` does.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use rayon::prelude::*;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::engine::FileChange;
use crate::syntax::FileKind;
use crate::text::{Problem, SourceFile};
use crate::workspace::links::{link, link_as};

/// They can hold gigabytes. The root module that is tried gets its own `.terraform` for as long as that takes.
const LEFT_OUT: [&str; 2] = [".terraform", ".terragrunt-cache"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// For a command that writes nothing. Folders with none of Terraform's files in or under them are only linked.
    Code,
    Everything,
    /// Everything, with no links to what lies around it. An upload follows such links past `.terraformignore`.
    Upload,
}

pub struct PrivateCopy {
    /// Removes the copy when it is dropped.
    _guard: TempDir,
    top: PathBuf,
    extent: Extent,
    /// The folders and files that were asked for.
    requested: BTreeSet<PathBuf>,
    /// The same, with links resolved.
    places: HashSet<PathBuf>,
    /// The places and all their ancestors.
    ways_in: HashSet<PathBuf>,
}

impl PrivateCopy {
    pub fn new(requested: BTreeSet<PathBuf>, extent: Extent) -> Result<Self, Problem> {
        let subject = requested.first().cloned().unwrap_or_default();
        Self::make(requested, extent).map_err(|error| Self::failure(&subject, &error))
    }

    pub fn failure(path: &Path, error: &io::Error) -> Problem {
        let folder = std::env::temp_dir();
        let advice = "set TMPDIR to a folder with room for the repository";
        Problem::new(path, format!("cannot be copied to {} for verifying: {error}; {advice}", folder.display()))
    }

    fn make(requested: BTreeSet<PathBuf>, extent: Extent) -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        // State, variable files and plans hold secrets.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let guard = builder.prefix("tfmod-verify-").tempdir()?;
        let places: HashSet<_> = requested.iter().map(|path| resolved(path)).collect();
        let ways_in = places.iter().flat_map(|place| place.ancestors()).map(Path::to_owned).collect();
        let copy = Self { top: dunce::canonicalize(guard.path())?, _guard: guard, extent, requested, places, ways_in };
        for start in copy.ways_in.iter().filter(|path| path.parent().is_none()) {
            copy.add_way_in(start)?;
        }
        Ok(copy)
    }

    pub fn is_of(&self, requested: &BTreeSet<PathBuf>, extent: Extent) -> bool {
        self.requested == *requested && self.extent == extent
    }

    /// The folder that only its owner can enter, and that holds everything.
    pub fn top(&self) -> &Path {
        &self.top
    }

    /// Where the absolute path `original` is in the copy.
    pub fn path_of(&self, original: &Path) -> PathBuf {
        let part = |component| match component {
            Component::RootDir => None,
            Component::Prefix(drive) => Some(drive.as_os_str().to_string_lossy().replace([':', '\\', '?'], "").into()),
            other => Some(other.as_os_str().to_owned()),
        };
        let mut path = self.top.join("tree");
        path.extend(original.components().filter_map(part));
        path
    }

    /// The copy's own version of `original`, if it has one.
    pub fn counterpart(&self, original: &Path) -> Option<PathBuf> {
        let real = resolved(original);
        let mut way_up = real.ancestors().take_while(|path| !is_left_out(path) && !path.ends_with(".git"));
        let is_copied = self.ways_in.contains(&real) || way_up.any(|path| self.places.contains(path));
        is_copied.then(|| self.path_of(&real))
    }

    /// Runs `work` while the copy holds `changes`. Each is to an original, or to a path in the copy.
    pub fn with_changes<T>(&self, changes: &[FileChange], work: impl FnOnce() -> T) -> io::Result<T> {
        let in_copy = |change: &FileChange| match change.path.starts_with(&self.top) {
            true => change.clone(),
            false => FileChange { path: self.path_of(&resolved(&change.path)), ..change.clone() },
        };
        let changes: Vec<_> = changes.iter().map(in_copy).collect();
        changes.iter().try_for_each(|change| self.put(&change.path, &change.after))?;
        let result = work();
        changes.iter().rev().try_for_each(|change| self.put(&change.path, &change.before))?;
        Ok(result)
    }

    fn put(&self, path: &Path, file: &SourceFile) -> io::Result<()> {
        let folder = path.parent().unwrap_or(path);
        if !resolved(folder).starts_with(&self.top) {
            return Err(io::Error::other(format!("{} leads out of the copy", folder.display())));
        }
        fs::create_dir_all(folder)?;
        // It may be read-only, or a link to the original.
        match fs::remove_file(path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ if file.is_absent() => Ok(()),
            _ => fs::write(path, &file.bytes),
        }
    }

    /// Adds a place, or a folder above one with links to what else it holds.
    fn add_way_in(&self, original: &Path) -> io::Result<()> {
        let copy = self.path_of(original);
        if !original.exists() {
            return Ok(());
        }
        if self.places.contains(original) {
            return self.add(original, &copy, None);
        }
        fs::create_dir_all(&copy)?;
        // A folder may let us through and not let us list it, and Windows may refuse links. Terraform then says what
        // it misses.
        for entry in original.read_dir().into_iter().flatten().flatten() {
            let (path, link_path) = (entry.path(), copy.join(entry.file_name()));
            if self.extent != Extent::Upload && !self.ways_in.contains(&path) {
                let target = entry.file_type().is_ok_and(|kind| kind.is_symlink()).then(|| self.counterpart(&path));
                _ = link(&target.flatten().unwrap_or(path), &link_path);
            }
        }
        self.ways_in.iter().filter(|path| path.parent() == Some(original)).try_for_each(|path| self.add_way_in(path))
    }

    /// Copies the file or folder `original` to `copy`. Links that stay inside `whole` are kept as they are.
    pub fn add(&self, original: &Path, copy: &Path, whole: Option<&Path>) -> io::Result<()> {
        let kind = fs::symlink_metadata(original)?.file_type();
        let copied = match kind {
            _ if kind.is_symlink() => self.add_link(original, copy, whole),
            _ if kind.is_dir() => self.add_folder(original, copy, whole),
            _ if kind.is_file() => fs::copy(original, copy).map(drop),
            _ => link(original, copy),
        };
        match copied {
            // Through a link it is just as unreadable, which matters only if Terraform needs it.
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied && !copy.exists() => link(original, copy),
            other => other,
        }
    }

    fn add_folder(&self, original: &Path, copy: &Path, whole: Option<&Path>) -> io::Result<()> {
        if original.ends_with(".git") {
            // A data source may run git. Unlike a link, this file leads no upload to HCP Terraform into the folder.
            return fs::write(copy, [b"gitdir: ", original.as_os_str().as_encoded_bytes(), b"\n"].concat());
        }
        let is_needed = self.extent != Extent::Code || whole.is_some() || self.ways_in.contains(original);
        if !is_needed && !holds_code(original) && link(original, copy).is_ok() {
            return Ok(());
        }
        let entries: Vec<_> = original.read_dir()?.collect::<Result<_, _>>()?;
        fs::create_dir_all(copy)?;
        let wanted = entries.par_iter().filter(|entry| !is_left_out(&entry.path()) && entry.path() != self.top);
        wanted.try_for_each(|entry| match self.add(&entry.path(), &copy.join(entry.file_name()), whole) {
            // An editor or a build has removed it since.
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            other => other,
        })
    }

    /// A link must lead to the copy of its target, or Terraform would see the file without its changes.
    fn add_link(&self, original: &Path, copy: &Path, whole: Option<&Path>) -> io::Result<()> {
        let (folder, written) = (original.parent().unwrap_or(original), fs::read_link(original)?);
        let target = resolved(&folder.join(&written));
        if written.is_relative() && whole.is_some_and(|whole| target.starts_with(whole)) {
            return link(&written, copy);
        }
        match self.counterpart(&target) {
            // Relative, so that it still holds when it is uploaded.
            Some(counterpart) => {
                let relative = copy.parent().and_then(|from| pathdiff::diff_paths(&counterpart, from));
                let relative = relative.filter(|path| path != OsStr::new(""));
                link_as(relative.as_deref().unwrap_or(".".as_ref()), copy, target.is_dir())
            }
            None if target.is_file() => fs::copy(&target, copy).map(drop),
            None => link(&target, copy),
        }
    }
}

fn is_left_out(path: &Path) -> bool {
    LEFT_OUT.iter().any(|name| path.ends_with(name))
}

fn holds_code(folder: &Path) -> bool {
    WalkDir::new(folder).into_iter().flatten().any(|entry| FileKind::of_name(entry.file_name()).is_some())
}

/// `path` with its links resolved, as far as it exists.
pub fn resolved(path: &Path) -> PathBuf {
    let through = |ancestor: &Path| {
        let mut real = dunce::canonicalize(ancestor).ok()?;
        real.extend(path.strip_prefix(ancestor).ok()?);
        Some(crate::model::normalise(&real))
    };
    path.ancestors().find_map(through).unwrap_or_else(|| path.to_owned())
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    /// A folder with `repo` and what lies beside it. Each file holds its own name.
    fn originals(files: &[&str]) -> (TempDir, PathBuf) {
        let guard = tempfile::tempdir().unwrap();
        let top = dunce::canonicalize(guard.path()).unwrap();
        for name in files {
            fs::create_dir_all(top.join(name).parent().unwrap()).unwrap();
            fs::write(top.join(name), name).unwrap();
        }
        (guard, top)
    }

    fn change(path: PathBuf, after: Option<&str>) -> FileChange {
        let file = |bytes: Option<Vec<u8>>| bytes.map_or(SourceFile::absent(&path), |it| SourceFile::new(&path, it));
        FileChange { before: file(fs::read(&path).ok()), after: file(after.map(Into::into)), path }
    }

    #[test]
    fn changes_show_by_every_route_and_only_in_the_copy() {
        let (_guard, top) = originals(&["repo/a/main.tf", "repo/a/old.tf", "repo/b/x.tf", "shared/v.tf", "beside/n"]);
        symlink(top.join("repo/a/main.tf"), top.join("repo/b/absolute.tf")).unwrap();
        symlink("../../shared/v.tf", top.join("repo/b/outside.tf")).unwrap();
        symlink("a", top.join("repo/alias")).unwrap();
        symlink("repo", top.join("current")).unwrap();
        let changes = [
            change(top.join("repo/a/main.tf"), Some("edited")),
            change(top.join("repo/a/old.tf"), None),
            change(top.join("repo/new/folder/new.tf"), Some("created")),
            change(top.join("shared/v.tf"), Some("edited outside")),
        ];
        let routes = [
            ("repo/a/main.tf", "repo/a/main.tf", "edited"),
            ("repo/b/absolute.tf", "repo/a/main.tf", "edited"),
            ("repo/alias/main.tf", "repo/a/main.tf", "edited"),
            ("current/a/main.tf", "repo/a/main.tf", "edited"),
            ("repo/b/outside.tf", "shared/v.tf", "edited outside"),
            ("repo/a/old.tf", "repo/a/old.tf", "absent"),
            ("repo/new/folder/new.tf", "absent", "created"),
            ("repo/a/../../beside/n", "beside/n", "beside/n"),
        ];
        let read = |dir: &Path| routes.map(|it| fs::read_to_string(dir.join(it.0)).unwrap_or("absent".into()));
        for extent in [Extent::Code, Extent::Everything] {
            let places = changes.iter().map(|change| change.path.clone()).chain([top.join("repo")]);
            let copy = PrivateCopy::new(places.collect(), extent).unwrap();
            let seen = copy.with_changes(&changes, || [read(&top), read(&copy.path_of(&top))]).unwrap();
            assert_eq!(seen, [routes.map(|it| it.1), routes.map(|it| it.2)]);
            assert_eq!(read(&copy.path_of(&top)), routes.map(|it| it.1));
        }
        assert_eq!(read(&top), routes.map(|it| it.1));
    }

    #[test]
    fn the_copy_is_private_and_leaves_out_what_is_big_and_unneeded() {
        let (_guard, top) = originals(&["repo/main.tf", "repo/web/app.js", "repo/.git/HEAD", "repo/.terraform/x"]);
        for (extent, is_linked) in [(Extent::Code, true), (Extent::Everything, false)] {
            let copy = PrivateCopy::new([top.join("repo")].into(), extent).unwrap();
            let (repo, private) = (copy.path_of(&top.join("repo")), copy.top().to_owned());
            assert_eq!(fs::metadata(&private).unwrap().permissions().mode() & 0o777, 0o700);
            assert_eq!(repo.join("web").is_symlink(), is_linked);
            assert!(repo.join("web/app.js").is_file() && repo.join(".git").is_file());
            assert!(!repo.join(".terraform").exists());
            drop(copy);
            assert!(!private.exists() && top.join("repo/web/app.js").exists());
        }
    }
}
