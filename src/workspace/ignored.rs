//! The rules by which git ignores files, as they stand in one directory.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

/// Each list has its innermost file last.
#[derive(Clone, Default)]
pub struct Ignored {
    gitignores: Vec<Arc<Gitignore>>,
    excludes: Vec<Arc<Gitignore>>,
    is_in_git: bool,
}

impl Ignored {
    /// Inside a repository, ignore files count up to its root, as for git. Outside one, none above `dir` does.
    pub fn above(dir: &Path) -> Self {
        let Some(depth) = dir.ancestors().position(|dir| dir.join(".git").exists()) else { return Self::default() };
        let above: Vec<_> = dir.ancestors().skip(1).take(depth).collect();
        let enter = |outer: Self, dir: &&Path| outer.inside(dir, |name| dir.join(name).exists()).unwrap_or(outer);
        above.iter().rev().fold(Self { is_in_git: true, ..Self::default() }, enter)
    }

    /// The rules in `dir`, if it adds to these. `holds` says whether a name is in it.
    pub fn inside(&self, dir: &Path, holds: impl Fn(&str) -> bool) -> Option<Self> {
        let (is_checkout, has_own) = (holds(".git"), holds(".gitignore"));
        let mut rules = match is_checkout && self.is_in_git {
            true => Self { is_in_git: true, ..Self::default() },
            false => (is_checkout || has_own).then(|| self.clone())?,
        };
        rules.excludes.extend(is_checkout.then(|| read(dir, &git_dir(dir).join("info/exclude"))).flatten());
        rules.gitignores.extend(has_own.then(|| read(dir, &dir.join(".gitignore"))).flatten());
        Some(rules)
    }

    pub fn covers(&self, path: &Path, is_dir: bool) -> bool {
        let mut verdicts = self.excludes.iter().chain(&self.gitignores).rev().map(|rules| rules.matched(path, is_dir));
        verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    }
}

/// Like git, it passes over a file that cannot be read and a line that is no pattern.
fn read(dir: &Path, file: &Path) -> Option<Arc<Gitignore>> {
    let mut builder = GitignoreBuilder::new(dir);
    file.is_file().then(|| builder.add(file))?;
    builder.build().ok().filter(|rules| !rules.is_empty()).map(Arc::new)
}

/// A linked work tree names its own, and that names the one which all share.
fn git_dir(checkout: &Path) -> PathBuf {
    let named = |file: PathBuf, base: &Path| {
        file.is_file().then(|| Some(base.join(fs::read_to_string(file).ok()?.trim_start_matches("gitdir:").trim())))?
    };
    let own = named(checkout.join(".git"), checkout).unwrap_or_else(|| checkout.join(".git"));
    named(own.join("commondir"), &own).unwrap_or(own)
}
