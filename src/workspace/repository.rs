//! A repository: the modules that share one `tfmod.hcl`, with that file and the options merged.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::config::Config;
use super::discover::{FoundModule, NOT_CONFIGURATION};
use super::load::{inside, read_variable_file};
use super::options::Options;
use super::selection::{self, Selection};
use crate::catalogue;
use crate::codemod::Codemod;
use crate::model::Inputs;
use crate::text::Problem;

pub struct Repository {
    pub root: PathBuf,
    pub selection: Arc<Selection>,
    pub inputs: Inputs,
    /// Matches paths relative to the root.
    excludes: Arc<Gitignore>,
    /// False if its `tfmod.hcl` has a mistake. Nothing is then done there.
    usable: bool,
}

/// Settings that many repositories repeat. Compiling their patterns takes longer than scanning a small repository.
#[derive(Default)]
struct Compiled {
    selections: HashMap<Vec<String>, Arc<Selection>>,
    excludes: HashMap<Vec<String>, Arc<Gitignore>>,
}

impl Compiled {
    fn selection(&mut self, names: Vec<String>, codemods: Vec<Arc<dyn Codemod>>) -> Arc<Selection> {
        let compile = || Arc::new(Selection::new(codemods));
        // The name of a codemod file means another file in each repository.
        let is_shipped = |name: &String| name == catalogue::DEFAULT || catalogue::shipped(name).is_some();
        if names.iter().all(is_shipped) {
            self.selections.entry(names).or_insert_with(compile).clone()
        } else {
            compile()
        }
    }

    fn excludes(&mut self, patterns: Vec<String>) -> Result<Arc<Gitignore>, ignore::Error> {
        if let Some(known) = self.excludes.get(&patterns) {
            return Ok(known.clone());
        }
        let mut builder = GitignoreBuilder::new(".");
        for pattern in &patterns {
            // As in a shell, `./` names the one at the top and no other.
            builder.add_line(None, &pattern.strip_prefix("./").map_or(pattern.clone(), |rest| format!("/{rest}")))?;
        }
        Ok(self.excludes.entry(patterns).or_insert(Arc::new(builder.build()?)).clone())
    }
}

impl Repository {
    fn configured(
        root: &Path,
        options: &Options,
        common: &Arc<Selection>,
        compiled: &mut Compiled,
    ) -> Result<Self, Problem> {
        let config = Config::read(root)?;
        let mut repository = Self::plain(root, options, common);
        if let Some((names, location)) = config.codemods.filter(|_| options.codemods.is_empty()) {
            let params = config.params.into_iter().chain(options.params.clone()).collect();
            let codemods = selection::resolve(&names, &params, Some(root));
            let in_config =
                |problem: Problem| if problem.line.is_some() { problem } else { location.problem(problem.message) };
            repository.selection = compiled.selection(names, codemods.map_err(in_config)?);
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
        let own = config.exclude.as_ref().map_or(&[][..], |(patterns, _)| patterns);
        let bad_pattern = |error| format!("bad pattern to exclude: {error}");
        if let Some((_, location)) = &config.exclude {
            compiled.excludes(own.to_vec()).map_err(|error| location.problem(bad_pattern(error)))?;
        }
        let excludes = compiled.excludes([own, &options.excludes].concat());
        repository.excludes = excludes.map_err(|error| Problem::new(root, bad_pattern(error)))?;
        Ok(repository)
    }

    fn plain(root: &Path, options: &Options, common: &Arc<Selection>) -> Self {
        Self {
            root: root.to_owned(),
            selection: common.clone(),
            inputs: options.inputs.clone(),
            excludes: Arc::new(Gitignore::empty()),
            usable: true,
        }
    }

    pub fn excludes(&self, file: &Path) -> bool {
        let matches = |relative| self.excludes.matched_path_or_any_parents(relative, false).is_ignore();
        !self.excludes.is_empty() && file.strip_prefix(&self.root).is_ok_and(matches)
    }
}

/// Gives each module the index of its repository, and drops what is excluded.
pub fn assign(
    modules: Vec<FoundModule>,
    roots: &HashSet<PathBuf>,
    options: &Options,
) -> (Vec<Repository>, Vec<(FoundModule, usize)>, Vec<Problem>) {
    let codemods = if options.codemods.is_empty() { catalogue::defaults() } else { options.codemods.clone() };
    let common = Arc::new(Selection::new(codemods));
    let roots: HashSet<_> = roots.iter().map(|root| root.as_os_str()).collect();
    let (mut repositories, mut assigned, mut problems) = (Vec::new(), Vec::new(), Vec::new());
    let (mut known, mut compiled) = (HashMap::new(), Compiled::default());
    for mut module in modules {
        let Some(&root) = module.dir.ancestors().find_map(|dir| roots.get(dir.as_os_str())) else { continue };
        let index = *known.entry(root).or_insert_with(|| {
            let root = Path::new(root);
            repositories.push(Repository::configured(root, options, &common, &mut compiled).unwrap_or_else(
                |problem| {
                    problems.push(problem);
                    Repository { usable: false, ..Repository::plain(root, options, &common) }
                },
            ));
            repositories.len() - 1
        });
        if !repositories[index].selection.searches_terragrunt {
            let unwanted = module.files.extract_if(.., |file| file.is_terragrunt);
            problems
                .extend(unwanted.filter(|file| file.is_named).map(|file| Problem::new(file.path, NOT_CONFIGURATION)));
        }
        module.files.retain(|file| !repositories[index].excludes(&file.path));
        if repositories[index].usable && !module.files.is_empty() {
            assigned.push((module, index));
        }
    }
    (repositories, assigned, problems)
}
