//! A repository: the modules that share one `tfmod.hcl`, with that file and the options merged.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::Options;
use super::config::Config;
use super::discover::FoundModule;
use super::load::{inside, read_variable_file};
use super::selection::{self, Selection};
use crate::model::Inputs;
use crate::text::Problem;

pub struct Repository {
    pub root: PathBuf,
    pub selection: Arc<Selection>,
    pub inputs: Inputs,
    excludes: Gitignore,
    /// False if its `tfmod.hcl` has a mistake. Nothing is then done there.
    usable: bool,
}

impl Repository {
    fn configured(root: &Path, options: &Options, common: &Arc<Selection>) -> Result<Self, Problem> {
        let config = Config::read(root)?;
        let mut repository = Self::plain(root, options, common);
        if let Some((names, location)) = config.codemods.filter(|_| options.codemods.is_empty()) {
            let params = config.params.into_iter().chain(options.params.clone()).collect();
            let codemods = selection::resolve(&names, &params, Some(root));
            let in_config =
                |problem: Problem| if problem.line.is_some() { problem } else { location.problem(problem.message) };
            repository.selection = Arc::new(Selection::new(codemods.map_err(in_config)?));
        }
        let inputs = &mut repository.inputs;
        let overruled = |block: &str| options.inputs.counts.iter().any(|flag| block.ends_with(&flag.block));
        inputs.counts.splice(0..0, config.counts.into_iter().filter(|count| !overruled(&count.block)));
        if let Some((paths, location)) = config.var_files.filter(|_| inputs.var_files.is_empty()) {
            for path in paths {
                let real = inside(root, &root.join(&path))
                    .map_err(|error| location.problem(format!("`{path}` cannot be read: {error}")))?;
                inputs.var_files.push(read_variable_file(&real)?);
            }
        }
        let mut excludes = GitignoreBuilder::new(root);
        let bad_pattern = |error| Problem::new(root, format!("bad pattern to exclude: {error}"));
        let mut add = |patterns: &[String]| {
            // As in a shell, `./` names the one at the top and no other.
            let anchored =
                |pattern: &String| pattern.strip_prefix("./").map_or(pattern.clone(), |rest| format!("/{rest}"));
            patterns
                .iter()
                .try_for_each(|pattern| excludes.add_line(None, &anchored(pattern)).map(drop))
                .map_err(bad_pattern)
        };
        if let Some((patterns, location)) = config.exclude {
            add(&patterns).map_err(|problem| location.problem(problem.message))?;
        }
        add(&options.excludes)?;
        repository.excludes = excludes.build().map_err(bad_pattern)?;
        Ok(repository)
    }

    fn plain(root: &Path, options: &Options, common: &Arc<Selection>) -> Self {
        Self {
            root: root.to_owned(),
            selection: common.clone(),
            inputs: options.inputs.clone(),
            excludes: Gitignore::empty(),
            usable: true,
        }
    }

    pub fn excludes(&self, file: &Path) -> bool {
        !self.excludes.is_empty() && self.excludes.matched_path_or_any_parents(file, false).is_ignore()
    }
}

/// Gives each module the index of its repository, and drops what is excluded.
pub fn assign(
    modules: Vec<FoundModule>,
    roots: &HashSet<PathBuf>,
    options: &Options,
) -> (Vec<Repository>, Vec<(FoundModule, usize)>, Vec<Problem>) {
    let codemods = if options.codemods.is_empty() { crate::codemod::defaults() } else { options.codemods.clone() };
    let common = Arc::new(Selection::new(codemods));
    let roots: HashSet<_> = roots.iter().map(|root| root.as_os_str()).collect();
    let (mut repositories, mut assigned, mut problems) = (Vec::new(), Vec::new(), Vec::new());
    let mut known = HashMap::new();
    for mut module in modules {
        let Some(&root) = module.dir.ancestors().find_map(|dir| roots.get(dir.as_os_str())) else { continue };
        let index = *known.entry(root).or_insert_with(|| {
            let root = Path::new(root);
            repositories.push(Repository::configured(root, options, &common).unwrap_or_else(|problem| {
                problems.push(problem);
                Repository { usable: false, ..Repository::plain(root, options, &common) }
            }));
            repositories.len() - 1
        });
        module.files.retain(|file| !repositories[index].excludes(&file.path));
        if repositories[index].usable && !module.files.is_empty() {
            assigned.push((module, index));
        }
    }
    (repositories, assigned, problems)
}
