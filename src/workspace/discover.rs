//! Finds the modules under the given paths, and the roots of the repositories that hold them.

use std::collections::{BTreeMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use ignore::{DirEntry, WalkBuilder, WalkState};

use super::config;
use super::options::Options;
use crate::syntax::FileKind;
use crate::text::Problem;

pub const NOT_CONFIGURATION: &str = "this is not a `.tf`, `.tofu` or `.tf.json` file, nor a directory";

/// Folders that hold copies of other people's modules.
pub const SKIPPED: [&str; 3] = [".git", ".terraform", ".terragrunt-cache"];

pub struct FoundModule {
    pub dir: PathBuf,
    pub files: Vec<FoundFile>,
}

pub struct FoundFile {
    pub path: PathBuf,
    pub is_symlink: bool,
    /// It is dropped unless its repository has a codemod that searches such files.
    pub is_terragrunt: bool,
    /// It is itself one of the paths.
    pub is_named: bool,
}

impl FoundFile {
    /// Whether a file of this name may be searched, and if so, whether it is Terragrunt's.
    fn is_terragrunt(name: &OsStr) -> Option<bool> {
        let kind = FileKind::of_name(name)?;
        (kind.is_configuration() || kind == FileKind::Terragrunt).then_some(kind == FileKind::Terragrunt)
    }
}

#[derive(Default)]
pub struct Found {
    /// In order of their directories.
    pub modules: Vec<FoundModule>,
    /// Every module is at or under one of these.
    pub roots: HashSet<PathBuf>,
    /// The files of the Terragrunt units, which may run the modules.
    pub units: Vec<PathBuf>,
    pub problems: Vec<Problem>,
}

enum Sighting {
    File(FoundFile),
    Root(PathBuf),
    Unit(PathBuf),
    Problem(Problem),
}

fn marks_root(name: &OsStr) -> bool {
    name == ".git" || name == config::FILE_NAME
}

/// The nearest directory, from `dir` up, that holds `.git` or `tfmod.hcl`.
pub fn marked_root(dir: &Path) -> Option<&Path> {
    dir.ancestors().find(|dir| dir.join(".git").exists() || dir.join(config::FILE_NAME).is_file())
}

pub fn discover(options: &Options) -> Found {
    let (sender, sightings) = mpsc::channel();
    let mut found = Found::default();
    let working_dir = dunce::canonicalize(".").unwrap_or_default();
    let (mut in_git, mut outside_git) = (Vec::new(), Vec::new());
    for path in &options.paths {
        let (dir, file) = match locate(path) {
            Ok(located) => located,
            Err(problem) => {
                found.problems.push(problem);
                continue;
            }
        };
        // A module with no repository around it may still read files next to the working directory's other modules.
        let unmarked = if dir.starts_with(&working_dir) { &working_dir } else { &dir };
        found.roots.insert(if options.confined { &dir } else { marked_root(&dir).unwrap_or(unmarked) }.to_owned());
        match file {
            Some(file) => _ = sender.send(Sighting::File(file)),
            None if dir.ancestors().any(|dir| dir.join(".git").exists()) => in_git.push(dir),
            None => outside_git.push(dir),
        }
    }
    walk(&in_git, true, options.confined, &sender);
    walk(&outside_git, false, options.confined, &sender);
    drop(sender);

    let mut modules: BTreeMap<OsString, Vec<FoundFile>> = BTreeMap::new();
    for sighting in sightings {
        match sighting {
            Sighting::File(file) => {
                let dir = file.path.parent().unwrap_or(&file.path).as_os_str();
                match modules.get_mut(dir) {
                    Some(files) => files.push(file),
                    None => _ = modules.insert(dir.to_owned(), vec![file]),
                }
            }
            Sighting::Root(root) => found.roots.extend((!options.confined).then_some(root)),
            Sighting::Unit(path) => found.units.push(path),
            Sighting::Problem(problem) => found.problems.push(problem),
        }
    }
    for (dir, mut files) in modules {
        files.sort_unstable_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
        files.dedup_by(|a, b| a.path.as_os_str() == b.path.as_os_str());
        found.modules.push(FoundModule { dir: dir.into(), files });
    }
    found
}

/// The real directory that `path` is or is in, and the file if it names one.
fn locate(path: &Path) -> Result<(PathBuf, Option<FoundFile>), Problem> {
    let failure = &Problem::unreadable(path);
    let kind = path.metadata().map_err(failure)?;
    if kind.is_dir() {
        return Ok((dunce::canonicalize(path).map_err(failure)?, None));
    }
    let named =
        path.file_name().filter(|_| kind.is_file()).and_then(|name| Some((name, FoundFile::is_terragrunt(name)?)));
    let (name, is_terragrunt) = named.ok_or_else(|| Problem::new(path, NOT_CONFIGURATION))?;
    let dir = dunce::canonicalize(Path::new(".").join(path).parent().unwrap_or(path)).map_err(failure)?;
    Ok((
        dir.clone(),
        Some(FoundFile { path: dir.join(name), is_symlink: path.is_symlink(), is_terragrunt, is_named: true }),
    ))
}

/// Inside a repository, ignore files count up to its root, as for git. Outside one, only those under `dirs` do.
fn walk(dirs: &[PathBuf], in_git: bool, confined: bool, sightings: &mpsc::Sender<Sighting>) {
    let [first, others @ ..] = dirs else { return };
    let mut builder = WalkBuilder::new(first);
    others.iter().for_each(|dir| _ = builder.add(dir));
    // In a fresh clone everything is tracked, and a `.gitignore` could be a symlink to anywhere.
    builder.standard_filters(false).git_ignore(!confined).git_exclude(!confined).parents(in_git).require_git(in_git);
    builder.build_parallel().run(|| {
        Box::new(|entry| {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    _ = sightings.send(Sighting::Problem(unwalkable(&error, first)));
                    return WalkState::Continue;
                }
            };
            let is_skipped = entry.depth() > 0 && SKIPPED.iter().any(|name| entry.file_name() == *name);
            if crate::syntax::is_terragrunt_unit(entry.path()) {
                _ = sightings.send(Sighting::Unit(entry.path().to_owned()));
            }
            if let Some(sighting) = sight(entry) {
                _ = sightings.send(sighting);
            }
            if is_skipped { WalkState::Skip } else { WalkState::Continue }
        })
    });
}

fn sight(entry: DirEntry) -> Option<Sighting> {
    if marks_root(entry.file_name()) {
        return Some(Sighting::Root(entry.path().parent()?.to_owned()));
    }
    let kind = entry.file_type().filter(|kind| kind.is_file() || kind.is_symlink())?;
    let (is_terragrunt, is_symlink) = (FoundFile::is_terragrunt(entry.file_name())?, kind.is_symlink());
    // A broken link to configuration is an error, as it is for Terraform. Any other is passed over.
    let is_wanted = !is_symlink || if is_terragrunt { entry.path().is_file() } else { !entry.path().is_dir() };
    is_wanted.then(|| Sighting::File(FoundFile { path: entry.into_path(), is_symlink, is_terragrunt, is_named: false }))
}

fn unwalkable(error: &ignore::Error, fallback: &Path) -> Problem {
    match error {
        ignore::Error::WithPath { path, err } => unwalkable(err, path),
        ignore::Error::WithDepth { err, .. } => unwalkable(err, fallback),
        other => Problem::new(fallback, format!("cannot be searched: {other}")),
    }
}
