//! Which codemods run: from names and paths to loaded codemods.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use regex::bytes::Regex;
use walkdir::WalkDir;

use super::config;
use super::load::{inside, read_source};
pub use crate::language::Params;
use crate::language::{self, CodemodFile, Declarative};

use crate::catalogue;
use crate::codemod::Codemod;
use crate::model::normalise;
use crate::prose::did_you_mean;
use crate::text::{Problem, SourceFile};

pub struct Selection {
    pub codemods: Vec<Arc<dyn Codemod>>,
    /// Each of them [is a repair](catalogue::is_repair).
    pub only_repairs: bool,
    pub searches_terragrunt: bool,
    /// None if the words are too many to search for at once; every module is then outlined.
    triggers: Option<Regex>,
}

impl Selection {
    pub fn new(codemods: Vec<Arc<dyn Codemod>>) -> Self {
        let patterns = |codemod: &Arc<dyn Codemod>| {
            let flags = if codemod.triggers_ignore_case() { "i-u" } else { "" };
            codemod.triggers().into_iter().map(move |word| format!("(?{flags}:{})", regex::escape(&word)))
        };
        let mut words: Vec<_> = codemods.iter().flat_map(patterns).collect();
        words.sort();
        words.dedup();
        let only_repairs = codemods.iter().all(|codemod| catalogue::is_repair(codemod.name()));
        let searches_terragrunt = codemods.iter().any(|codemod| codemod.searches_terragrunt());
        Self { codemods, only_repairs, searches_terragrunt, triggers: Regex::new(&words.join("|")).ok() }
    }

    pub fn is_triggered_by(&self, file: &SourceFile) -> bool {
        !self.codemods.iter().all(|codemod| codemod.chooses_modules())
            && self.triggers.as_ref().is_none_or(|triggers| triggers.is_match(&file.bytes))
    }
}

/// Loads each codemod that `names` give, ready to run. With a `root`, paths are relative to it and must stay inside it.
pub fn resolve(names: &[String], params: &Params, root: Option<&Path>) -> Result<Vec<Arc<dyn Codemod>>, Problem> {
    let (mut codemods, mut declared) = (Vec::<Arc<dyn Codemod>>::new(), Vec::new());
    for (index, name) in names.iter().enumerate().filter(|(index, name)| !names[..*index].contains(name)) {
        let found = load(name, params, root, &mut |codemod| {
            declared.extend(codemod.params().map(str::to_owned));
            let missing =
                codemod.missing_param().map(|param| format!("`{}` needs `--param {param}=VALUE`", codemod.name()));
            missing.map_or(Ok(()), |message| Err(Problem::new(&names[index], message)))
        })?;
        for codemod in found {
            match codemods.iter().any(|earlier| earlier.name() == codemod.name()) {
                false => codemods.push(codemod),
                true if name == catalogue::DEFAULT || name == codemod.name() => {}
                true => {
                    return Err(Problem::new(
                        name,
                        format!("two codemods are named `{}`; rename the one in {name}", codemod.name()),
                    ));
                }
            }
        }
    }
    // Of two fixes to one entry the earlier lands, and a pin is better than ignoring every volume.
    codemods.sort_by_key(|codemod| codemod.name() != crate::codemod::pin_snapshot::NAME);
    // A repository's configuration shares the command line's inputs with other repositories, which may want others.
    match params.keys().find(|param| !declared.contains(param)).filter(|_| root.is_none() && !names.is_empty()) {
        Some(param) => Err(Problem::new(
            param,
            format!("no codemod has a `param \"{param}\"`{}", did_you_mean(param, declared.iter().map(String::as_str))),
        )),
        None => Ok(codemods),
    }
}

/// Loads the codemods that `name` gives, to be read about: their inputs need no values.
pub fn describe(name: &str) -> Result<Vec<Arc<dyn Codemod>>, Problem> {
    load(name, &Params::new(), None, &mut |_| Ok(()))
}

/// `vet` sees each codemod that comes from a file.
fn load(
    name: &str,
    params: &Params,
    root: Option<&Path>,
    vet: &mut dyn FnMut(&Declarative) -> Result<(), Problem>,
) -> Result<Vec<Arc<dyn Codemod>>, Problem> {
    if name == catalogue::DEFAULT {
        return Ok(catalogue::defaults());
    }
    if let Some(shipped) = catalogue::shipped(name) {
        return Ok(vec![shipped]);
    }
    let path = locate(name.as_ref(), root).map_err(|_| {
        let known = catalogue::shipped_names();
        let hint = did_you_mean(name, known.iter().map(String::as_str));
        let scope = if root.is_some() { " in the repository" } else { "" };
        Problem::new(
            name,
            format!("there is no codemod, and no file or directory{scope}, named `{name}` (see `tfmod list`){hint}"),
        )
    })?;
    let files = if path.is_dir() { codemod_files(&path) } else { vec![path] };
    if files.is_empty() {
        return Err(Problem::new(name, format!("there is no codemod file (.hcl) in `{name}`")));
    }
    let mut codemods: Vec<Arc<dyn Codemod>> = Vec::new();
    for file in files {
        let source = read(&file, root).map_err(|error| Problem::new(name, format!("{}: {error}", file.display())))?;
        for codemod in language::load(&source, params, &|from, target| included(from, target, root))? {
            vet(&codemod)?;
            codemods.push(Arc::new(codemod));
        }
    }
    Ok(codemods)
}

fn locate(path: &Path, root: Option<&Path>) -> io::Result<PathBuf> {
    root.map_or_else(|| path.metadata().map(|_| path.to_owned()), |root| inside(root, &root.join(path)))
}

fn read(path: &Path, root: Option<&Path>) -> Result<CodemodFile, String> {
    let path = locate(path, root).map_err(|error| error.to_string())?;
    let source = read_source(&path).map_err(|problem| problem.message)?;
    // A pipe has no real path.
    Ok(CodemodFile { source, real_path: dunce::canonicalize(&path).unwrap_or(path), is_shipped: false })
}

fn included(from: &CodemodFile, target: &str, root: Option<&Path>) -> Result<CodemodFile, String> {
    if from.is_shipped || !target.ends_with(".hcl") {
        return catalogue::included(from, target);
    }
    read(&normalise(&from.real_path.with_file_name(target)), root).map_err(|error| {
        let scope = if root.is_some() { " that stays in the repository" } else { "" };
        format!("`{target}` cannot be included: {error}; give a path from this file's directory{scope}")
    })
}

/// The codemod files directly in `dir`, in order.
pub fn codemod_files(dir: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(dir).min_depth(1).max_depth(1).sort_by_file_name().into_iter().flatten();
    let is_codemod = |name: &str| name.ends_with(".hcl") && !name.starts_with('.') && name != config::FILE_NAME;
    entries.filter(|entry| is_codemod(&entry.file_name().to_string_lossy())).map(walkdir::DirEntry::into_path).collect()
}
