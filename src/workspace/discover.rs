//! Finds the modules under the given paths, and the roots of the repositories that hold them.

use std::collections::{BTreeMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use super::config;
use super::ignored::Ignored;
use super::listings::{self, Entry, Listings};
use super::options::Options;
use super::workers::on_workers;
use crate::syntax::{FileKind, is_terragrunt_unit};
use crate::text::Problem;

pub const NOT_CONFIGURATION: &str = "this is not a `.tf`, `.tofu` or `.tf.json` file, nor a directory";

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
    pub listings: Listings,
    pub problems: Vec<Problem>,
}

/// A directory that the walk has been through.
struct Listed {
    dir: PathBuf,
    entries: Vec<Entry>,
    /// Those of them that may be searched, and that git does not ignore.
    files: Vec<FoundFile>,
}

fn marks_root(name: &OsStr) -> bool {
    name == ".git" || name == config::FILE_NAME
}

/// The nearest directory, from `dir` up, that holds `.git` or `tfmod.hcl`.
pub fn marked_root(dir: &Path) -> Option<&Path> {
    dir.ancestors().find(|dir| dir.join(".git").exists() || dir.join(config::FILE_NAME).is_file())
}

pub fn discover(options: &Options) -> Found {
    let (mut found, mut tops) = (Found::default(), Vec::new());
    let mut modules: BTreeMap<OsString, Vec<FoundFile>> = BTreeMap::new();
    let working_dir = dunce::canonicalize(".").unwrap_or_default();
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
            Some(file) => modules.entry(dir.into()).or_default().push(file),
            None => tops.push(dir),
        }
    }
    for listed in walk(tops, options.confined) {
        match listed {
            Ok(Listed { dir, entries, files }) => {
                let is_root = !options.confined && entries.iter().any(|entry| marks_root(&entry.name));
                found.roots.extend(is_root.then(|| dir.clone()));
                let units = files.iter().filter(|file| file.is_terragrunt && is_terragrunt_unit(&file.path));
                found.units.extend(units.map(|file| file.path.clone()));
                if !files.is_empty() {
                    modules.entry(dir.clone().into()).or_default().extend(files);
                }
                found.listings.add(dir, entries);
            }
            Err(problem) => found.problems.push(problem),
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

fn walk(tops: Vec<PathBuf>, confined: bool) -> mpsc::Receiver<Result<Listed, Problem>> {
    let (sender, listed) = mpsc::channel();
    on_workers(|| {
        rayon::scope(|scope| {
            for top in tops {
                // In a fresh clone everything is tracked, and a `.gitignore` could be a symlink to anywhere.
                let ignored = (!confined).then(|| Ignored::above(&top));
                visit(scope, top, ignored, &sender);
            }
        })
    });
    listed
}

fn visit<'s>(
    scope: &rayon::Scope<'s>,
    dir: PathBuf,
    ignored: Option<Ignored>,
    sender: &'s mpsc::Sender<Result<Listed, Problem>>,
) {
    scope.spawn(move |scope| {
        let listed = listings::list(&dir).map_err(|error| Problem::new(&dir, format!("cannot be searched: {error}")));
        _ = sender.send(listed.map(|entries| {
            let holds = |name: &str| entries.iter().any(|entry| entry.name == name);
            let ignored = ignored.map(|outer| outer.inside(&dir, holds).unwrap_or(outer));
            let is_kept = |path: &Path, is_dir| !ignored.as_ref().is_some_and(|rules| rules.covers(path, is_dir));
            let below = entries.iter().filter(|entry| entry.is_entered()).map(|entry| dir.join(&entry.name));
            below.filter(|inner| is_kept(inner, true)).for_each(|inner| visit(scope, inner, ignored.clone(), sender));
            let files = entries.iter().filter_map(|entry| searchable(&dir, entry));
            Listed { files: files.filter(|file| is_kept(&file.path, false)).collect(), dir, entries }
        }));
    });
}

fn searchable(dir: &Path, Entry { name, kind }: &Entry) -> Option<FoundFile> {
    let is_terragrunt = FoundFile::is_terragrunt(name).filter(|_| kind.is_file() || kind.is_symlink())?;
    let (path, is_symlink) = (dir.join(name), kind.is_symlink());
    // A broken link to configuration is an error, as it is for Terraform. Any other is passed over.
    let is_wanted = !is_symlink || if is_terragrunt { path.is_file() } else { !path.is_dir() };
    is_wanted.then_some(FoundFile { path, is_symlink, is_terragrunt, is_named: false })
}
