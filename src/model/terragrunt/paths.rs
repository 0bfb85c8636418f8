//! The files that Terragrunt code names. Many units name the same few, so the disk is asked once for each.

use std::path::{Path, PathBuf};

use crate::model::{Access, Snapshot};
use crate::syntax::File;

impl Snapshot {
    /// `path`, and the same with no symlink in it, if it exists in a repository of this run.
    pub(super) fn named_path(&self, path: &Path) -> Option<&[PathBuf; 2]> {
        let is_inside = |path: &Path| {
            self.source().access(path) != Access::Outside && path.iter().all(|part| !part.eq_ignore_ascii_case(".git"))
        };
        let look = || {
            let real = is_inside(path).then(|| self.source().real_path(path).ok())??;
            is_inside(&real).then(|| [path.to_owned(), real])
        };
        let known = self.named_paths();
        known.get(path).unwrap_or_else(|| known.insert(path.to_owned(), Box::new(look()))).as_ref()
    }

    /// The file of a unit as a search finds it: in its real directory, though it may itself be a symlink.
    pub(super) fn unit_path(&self, path: &Path) -> Option<PathBuf> {
        Some(self.named_path(path.parent()?)?[1].join(path.file_name()?))
    }

    pub(super) fn named_file(&self, path: &Path) -> Option<(&Path, &File)> {
        let [named, real] = self.named_path(path)?;
        Some((named, self.file(real).ok()?))
    }
}
