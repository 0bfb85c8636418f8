//! The disk: finding modules, reading them, planning over all of them, and writing the result.

mod config;
mod discover;
mod load;
mod repository;
pub mod selection;
mod shared_files;
mod states;
mod surroundings;
pub mod verify;
pub mod write;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

pub use discover::marked_root;
pub use load::{read_input, read_source, read_variable_file};

use crate::codemod::Codemod;
use crate::engine::{ChangeSet, Engine, FileChange, Plan, Policy};
use crate::model::{Context, Inputs, Module, normalise};
use crate::text::Problem;
use discover::FoundModule;
use repository::Repository;
use selection::Params;
use surroundings::Disk;

/// What to run, and on what. Each part that is set wins over a repository's `tfmod.hcl`.
#[derive(Clone, Default)]
pub struct Options {
    /// Files, and directories to search.
    pub paths: Vec<PathBuf>,
    /// Patterns as in `.gitignore`, relative to each repository's root.
    pub excludes: Vec<String>,
    /// Empty means what `tfmod.hcl` names, or else the default codemods.
    pub codemods: Vec<Arc<dyn Codemod>>,
    pub params: Params,
    pub inputs: Inputs,
    /// For untrusted code: each path is a repository's root, and no symlink is followed out of it.
    pub confined: bool,
}

/// The modules under some paths. Every path in it, and in its plans, is absolute.
pub struct Workspace {
    repositories: Vec<Repository>,
    modules: Vec<Slot>,
    problems: Vec<Problem>,
    confined: bool,
    /// For each directory, the modules that may call it. It is known once every module has been read.
    callers: OnceLock<HashMap<PathBuf, Vec<usize>>>,
}

struct Slot {
    found: FoundModule,
    repository: usize,
    /// Strings in the module that look like a local module source.
    local_paths: OnceLock<Vec<String>>,
    /// Loaded only if a module that it calls asks.
    as_caller: OnceLock<Option<Module>>,
}

/// Evaluation and hcl-edit recurse, within stated limits that need more than a thread's usual stack.
const STACK_BYTES: usize = 64 << 20;

/// Runs `work` on the threads that planning needs.
pub fn on_workers<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    static POOL: OnceLock<rayon::ThreadPool> = OnceLock::new();
    let build =
        || rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build().expect("the system can start threads");
    POOL.get_or_init(build).install(work)
}

impl Workspace {
    pub fn open(options: &Options) -> Self {
        let found = discover::discover(options);
        let (repositories, modules, mut problems) = repository::assign(found.modules, &found.roots, options);
        problems.extend(found.problems);
        let slot =
            |(found, repository)| Slot { found, repository, local_paths: OnceLock::new(), as_caller: OnceLock::new() };
        let modules = modules.into_iter().map(slot).collect();
        let mut workspace =
            Self { repositories, modules, problems, confined: options.confined, callers: OnceLock::new() };
        // The wrong state can mislead any fix, so with one nothing is planned.
        let misfits = on_workers(|| workspace.state_problems(options));
        if !misfits.is_empty() {
            workspace.problems.extend(misfits);
            (workspace.modules, workspace.callers) = Default::default();
        }
        workspace
    }

    pub fn module_count(&self) -> usize {
        self.modules.len()
    }

    /// Plans every module, in parallel, and writes nothing. `progress` is called once for each module.
    pub fn plan(&self, accept: Policy, progress: &(dyn Fn() + Sync)) -> Plan {
        let results = on_workers(|| {
            let first_try = |slot| (self.plan_module(slot, accept), progress()).0;
            let first_tries: Vec<_> = self.modules.par_iter().with_max_len(8).map(first_try).collect();
            // Few modules need their callers, and those are known only now that every module has been read.
            if first_tries.iter().any(|(_, missed_callers)| *missed_callers) {
                self.index_callers();
            }
            let settled = |((result, missed_callers), slot)| {
                if missed_callers { self.plan_module(slot, accept).0 } else { result }
            };
            first_tries.into_par_iter().zip(&self.modules).map(settled).collect::<Vec<_>>()
        });
        let mut plan = Plan {
            change_sets: Vec::new(),
            unchecked: Vec::new(),
            problems: self.problems.clone(),
            repositories: self.repositories.iter().map(|repository| repository.root.clone()).collect(),
            files_scanned: self.modules.iter().map(|slot| slot.found.files.len()).sum(),
        };
        for result in results {
            match result {
                Ok(module) => plan.change_sets.extend(module),
                Err(problem) => plan.problems.push(problem),
            }
        }
        self.settle(&mut plan);
        plan
    }

    /// Makes a plan whose modules were planned one by one fit to write: a symlinked file gets one change, to its target.
    pub fn settle(&self, plan: &mut Plan) {
        shared_files::settle(plan, self.modules.iter().map(|slot| &slot.found));
        plan.problems.sort();
        plan.problems.dedup();
    }

    /// Reads the module in `dir`, which must be one that was found, with all of its context.
    pub fn load(&self, dir: &Path) -> Result<Module, Problem> {
        let slot = self.slot(dir)?;
        self.with_context(slot, self.read_selected(slot)?)
    }

    /// Gives `work` the engine that plans the module in `dir`.
    pub fn with_engine<T: Send>(&self, dir: &Path, work: impl FnOnce(Engine) -> T + Send) -> Result<T, Problem> {
        let slot = self.slot(dir)?;
        self.index_callers();
        Ok(on_workers(|| self.engine_for(slot, work).0))
    }

    fn slot(&self, dir: &Path) -> Result<&Slot, Problem> {
        let index = self.modules.binary_search_by(|slot| slot.found.dir.as_os_str().cmp(dir.as_os_str()));
        index.map(|index| &self.modules[index]).map_err(|_| Problem::new(dir, "there is no Terraform module here"))
    }

    /// The result of `work`, and whether it asked for callers before they were known.
    fn engine_for<T>(&self, slot: &Slot, work: impl FnOnce(Engine) -> T) -> (T, bool) {
        let repository = &self.repositories[slot.repository];
        let disk = Disk::new(self, &repository.root);
        let context = Context { inputs: &repository.inputs, surroundings: &disk };
        (work(Engine { codemods: &repository.selection.codemods, context }), disk.missed_callers())
    }

    fn plan_module(&self, slot: &Slot, accept: Policy) -> (Result<Option<ChangeSet>, Problem>, bool) {
        let repository = &self.repositories[slot.repository];
        self.engine_for(slot, |engine| {
            let files = self.read_selected(slot)?;
            slot.local_paths.get_or_init(|| load::local_paths(&files));
            if !files.iter().any(|file| repository.selection.is_triggered_by(&file.source)) {
                return files.iter().try_for_each(|file| file.check_balance()).map(|()| None);
            }
            let module = self.with_context(slot, files)?;
            let outcome = engine.run(&module, accept)?;
            // Files that the codemods outlined have been checked already.
            module.files.iter().try_for_each(|file| file.check_balance())?;
            Ok((!outcome.findings.is_empty()).then(|| ChangeSet {
                changes: FileChange::between(&module, &outcome.module),
                dir: module.dir,
                repository: repository.root.clone(),
                findings: outcome.findings,
            }))
        })
    }

    fn index_callers(&self) {
        self.callers.get_or_init(|| {
            let mut callers: HashMap<_, Vec<_>> = HashMap::new();
            for (index, slot) in self.modules.iter().enumerate() {
                let paths =
                    slot.local_paths.get_or_init(|| load::local_paths(&self.read_selected(slot).unwrap_or_default()));
                for path in paths {
                    let known = callers.entry(normalise(&slot.found.dir.join(path))).or_default();
                    known.extend(Some(index).filter(|index| known.last() != Some(index)));
                }
            }
            callers
        });
    }
}
