//! Planning over every module that was found.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::disk::{Disk, Scanned};
use super::grouping::connected;
use super::options::Options;
use super::own_schemas;
use super::planned::Planned;
use super::repository::Repository;
use super::upgrading::Upgrading;
use super::workers::on_workers;
use super::{discover, offers, repository, search, shared_files, states};
use crate::catalogue;
use crate::codemod::Codemod;
use crate::engine::{self, Job, Outcome, Plan, Policy, Reported, Waiting, up_to};
use crate::finding::Level;
use crate::model::{Address, FileSource, Module, Snapshot, Unchecked};
use crate::syntax::{File, FileKind, is_configuration};
use crate::text::Problem;

/// Past this much, what the search read is read again when its module is planned, so that memory stays small.
const HELD_BYTES: usize = 32 << 20;

const NO_MODULE: &str = "there is no Terraform module here";

/// The modules under some paths. Every path in it, and in its plans, is absolute.
pub struct Workspace {
    pub(super) disk: Arc<Disk>,
    snapshot: Snapshot,
    problems: Vec<Problem>,
    unchecked: Unchecked,
}

/// What became of the files that the search read.
enum Read {
    /// They go once their module is planned.
    Held(Vec<Arc<File>>),
    /// They are in the snapshot, where the plans of other modules are likely to look for them.
    Kept,
}

impl Workspace {
    pub fn open(options: &Options) -> Self {
        let workspace = Self::with_given_schemas(options);
        if !options.asks_providers || options.confined {
            return workspace;
        }
        // Only the module graph says whose providers serve a module, and a repository's inputs are fixed before it.
        let mut options = options.clone();
        let (program, schemas) = (options.terraform.as_deref(), Arc::make_mut(&mut options.inputs.schemas));
        let unasked = on_workers(|| own_schemas::ask(&workspace.disk, &workspace.snapshot, program, schemas));
        Self { unchecked: unasked.into_iter().collect(), ..Self::with_given_schemas(&options) }
    }

    fn with_given_schemas(options: &Options) -> Self {
        let found = discover::discover(options);
        let (repositories, modules, mut problems) = repository::assign(found.modules, &found.roots, options);
        problems.extend(found.problems);
        let mut disk = Disk::new(repositories, modules, options.confined);
        (disk.units, disk.listings) = (found.units, found.listings);
        let workspace = Self::over(disk, problems);
        // The wrong state can mislead any fix, so with one nothing is planned.
        let jobs: Vec<_> = workspace.disk.modules.iter().map(|module| workspace.job(module)).collect();
        let misfits = on_workers(|| states::problems(&jobs, &workspace.snapshot, options));
        if misfits.is_empty() {
            workspace
        } else {
            Self::over(Disk::new(Vec::new(), Vec::new(), true), [workspace.problems, misfits].concat())
        }
    }

    /// Just the module in `dir`, with its ignored and excluded files.
    pub(crate) fn open_module(dir: &Path, options: Options) -> Result<Self, Problem> {
        let entries = dir.read_dir().map_err(|error| match dir.is_file() {
            true => Problem::new(dir, "this is a file; give the directory of its module"),
            false => Problem::unreadable(dir)(error),
        })?;
        let paths: Vec<_> = entries
            .flatten()
            .map(|entry| entry.path())
            .filter(|path| is_configuration(path) && !path.is_dir())
            .collect();
        if paths.is_empty() {
            return Err(Problem::new(dir, NO_MODULE));
        }
        Ok(Self::open(&Options { paths, excludes: vec!["!*".to_owned()], ..options }))
    }

    fn over(disk: Disk, problems: Vec<Problem>) -> Self {
        let disk = Arc::new(disk);
        Self {
            snapshot: Snapshot::new(disk.clone() as Arc<dyn FileSource>),
            disk,
            problems,
            unchecked: Unchecked::default(),
        }
    }

    pub fn module_count(&self) -> usize {
        self.disk.modules.len()
    }

    /// Everything that the scanned modules declare. This reads them all.
    pub(crate) fn addresses(&self) -> BTreeSet<Address> {
        self.names(|_, module| module.all_declarations().map(|it| it.address).collect())
    }

    /// What `names_in` gives for each scanned module.
    pub(crate) fn names<T: Ord + Send>(&self, names_in: fn(&Snapshot, &Module) -> Vec<T>) -> BTreeSet<T> {
        let modules = self.disk.modules.par_iter().filter_map(|module| self.snapshot.module(&module.found.dir).ok());
        on_workers(|| modules.flat_map_iter(|module| names_in(&self.snapshot, module)).collect())
    }

    /// The code as it is on disk.
    pub(crate) fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    fn job<'w>(&'w self, module: &'w Scanned) -> Job<'w> {
        let repository = &self.disk.repositories[module.repository];
        let (codemods, inputs) = (&repository.selection.codemods, &repository.inputs);
        let (dir, unchecked) = (&module.found.dir, &self.unchecked);
        Job { dir, codemods, inputs, repository: &repository.root, unchecked, waiting: None }
    }

    /// The job for the scanned module in `dir`.
    pub(super) fn job_in(&self, dir: &Path) -> Option<Job<'_>> {
        self.disk.scanned(dir).map(|module| self.job(module))
    }

    /// Gives `look` what a codemod would see of the scanned module in `dir`.
    #[cfg(feature = "internals")]
    #[doc(hidden)]
    pub fn inspect<T: Send>(
        &self,
        dir: &Path,
        look: impl FnOnce(&Module, crate::model::Context) -> T + Send,
    ) -> Result<T, Problem> {
        let job = self.job(self.disk.scanned(dir).ok_or_else(|| Problem::new(dir, NO_MODULE))?);
        let module = self.snapshot.module(dir).map_err(Problem::clone)?;
        Ok(on_workers(|| look(module, job.context(&self.snapshot))))
    }

    /// Whether the module in `dir` is being refactored.
    pub(crate) fn is_refactoring(&self, dir: &Path) -> bool {
        self.disk
            .scanned(dir)
            .is_some_and(|module| self.job(module).codemods.iter().any(|codemod| codemod.is_refactoring()))
    }

    /// Runs the engine on the scanned modules in `dirs`, starting from `snapshot`.
    pub(crate) fn run(
        &self,
        dirs: &BTreeSet<PathBuf>,
        snapshot: &Snapshot,
        accept: Policy,
    ) -> Result<Outcome, Problem> {
        let jobs: Vec<_> = dirs.iter().filter_map(|dir| self.job_in(dir)).collect();
        on_workers(|| engine::run(&jobs, snapshot, accept))
    }

    /// Plans every module, in parallel, and writes nothing. `progress` is called once for each module.
    pub fn plan(&self, accept: Policy, progress: &(dyn Fn() + Sync)) -> Plan {
        let modules = &self.disk.modules;
        let mut plan = Plan {
            problems: self.problems.clone(),
            repositories: self.disk.repositories.iter().map(|repository| repository.root.clone()).collect(),
            files_scanned: modules.iter().map(|module| module.found.files.len()).sum(),
            ..Plan::default()
        };
        on_workers(|| {
            let held = AtomicUsize::new(0);
            // Every module is read before any is planned, since that is how its calls become known.
            let search = || modules.par_iter().with_max_len(8).map(|module| self.search(module, &held)).collect();
            let (searched, ()): (Vec<_>, _) = rayon::join(search, || self.disk.search_ahead());
            let chosen = self.codemods().flat_map(|codemod| codemod.chosen_modules(&self.snapshot));
            let chosen: BTreeSet<_> = chosen.collect();
            let plan_one = |(files, module): (Result<Option<_>, Problem>, &Scanned)| {
                let planned = files
                    .map(|files| files.or_else(|| chosen.contains(&module.found.dir).then_some(Read::Kept)))
                    .and_then(|files| Option::map(files, |files| self.plan_alone(module, files, accept)).transpose());
                progress();
                let failed = |problem| Planned { problem: Some(problem), ..Planned::nothing(&[self.job(module)]) };
                planned.unwrap_or_else(|problem| Some(failed(problem)))
            };
            let alone: Vec<_> = searched.into_par_iter().zip(modules).with_max_len(8).filter_map(plan_one).collect();
            let mut codemods = self.disk.repositories.iter().flat_map(|repository| &repository.selection.codemods);
            // A tree has unsafe findings that none of its modules has.
            let may_offer = codemods.any(|codemod| codemod.crossing().is_some())
                || alone.iter().any(|planned| planned.has_offers(accept));
            let spare = may_offer.then(|| alone.clone());
            self.join(alone, accept, &mut plan);
            plan.unchecked.extend(self.unchecked());
            self.drop_ambiguous(&mut plan);
            if let Some(alone) = spare.filter(|_| plan.findings().any(|reported| offers::is_offer(reported, accept))) {
                offers::correct(&mut plan, &self.with_every_fix(alone, accept), accept);
            }
        });
        self.settle(&mut plan);
        plan
    }

    /// Fills `plan` from modules that were planned one by one.
    fn join(&self, alone: Vec<Planned>, accept: Policy, plan: &mut Plan) {
        Upgrading::new(self, self.regrouped(alone, &Waiting::default(), accept), accept).finish(plan);
    }

    /// The plan that `--unsafe` makes. What `accept` made of a module with no unsafe fix serves for that too.
    fn with_every_fix(&self, alone: Vec<Planned>, accept: Policy) -> Plan {
        let (every, mut plan) = (up_to(Level::Unsafe), Plan::default());
        let again = |planned: Planned| match planned.has_offers(accept) {
            true => self.plan_together(planned.dirs().collect(), &Waiting::default(), &every),
            false => planned,
        };
        self.join(alone.into_par_iter().map(again).collect(), &every, &mut plan);
        plan
    }

    /// What became of the module's selected files, if one holds a trigger word. `held` counts the bytes that are kept so far.
    fn search(&self, module: &Scanned, held: &AtomicUsize) -> Result<Option<Read>, Problem> {
        let (mut files, selection) =
            (self.disk.read_selected(module)?, &self.disk.repositories[module.repository].selection);
        let is_triggered = files.iter().any(|file| selection.is_triggered_by(&file.source));
        // Terragrunt's files are no part of the module, and may be some other program's.
        files.retain(|file| file.kind() != Some(FileKind::Terragrunt));
        if !is_triggered {
            return files.iter().try_for_each(|file| file.check_balance()).map(|()| None);
        }
        let bytes = files.iter().map(|file| file.source.bytes.len()).sum();
        Ok(Some(match held.fetch_add(bytes, Ordering::Relaxed) < HELD_BYTES {
            false => Read::Held(Vec::new()),
            true if selection.only_repairs => Read::Held(files),
            true => self.snapshot.keep(&module.found.dir, files).map(|()| Read::Kept)?,
        }))
    }

    fn plan_alone(&self, module: &Scanned, read: Read, accept: Policy) -> Result<Planned, Problem> {
        let job = self.job(module);
        let snapshot = match read {
            Read::Held(files) => self.snapshot.holding(job.dir, files)?,
            Read::Kept => self.snapshot.clone(),
        };
        let loaded = snapshot.module(job.dir).map_err(Problem::clone)?;
        job.codemods.iter().try_for_each(|codemod| codemod.check_start(loaded, job.context(&snapshot)))?;
        let planned = Planned::of(&[job], &snapshot, accept);
        // Files that the codemods outlined have been checked already.
        loaded.files.iter().filter(|_| planned.problem.is_none()).try_for_each(|file| file.check_balance())?;
        Ok(planned)
    }

    pub(super) fn plan_together(&self, dirs: BTreeSet<&Path>, waiting: &Waiting, accept: Policy) -> Planned {
        let jobs: Vec<_> = dirs.iter().filter_map(|dir| self.job_in(dir)).collect();
        let running = |job: &Job| -> Vec<_> {
            job.codemods.iter().filter(|codemod| !waiting.spares(job.dir, codemod.name())).cloned().collect()
        };
        let codemods: Vec<_> = jobs.iter().map(running).collect();
        let jobs: Vec<_> = jobs
            .iter()
            .zip(&codemods)
            .map(|(job, codemods)| Job { codemods, waiting: Some(waiting), ..*job })
            .collect();
        Planned::of(&jobs, &self.snapshot, accept)
    }

    /// Plans again, together, the modules whose changes reach into one another or wait for one another.
    pub(super) fn regrouped(&self, mut results: Vec<Planned>, waiting: &Waiting, accept: Policy) -> Vec<Planned> {
        loop {
            let (count, groups) = (results.len(), connected(results, Planned::concerns));
            let joined = |mut group: Vec<Planned>| match group.len() {
                1 => group.remove(0),
                _ => self.plan_together(group.iter().flat_map(Planned::dirs).collect(), waiting, accept),
            };
            if groups.len() == count {
                return groups.into_iter().flatten().collect();
            }
            results = groups.into_par_iter().map(joined).collect();
        }
    }

    /// Leaves alone each repository whose codemods turned out to have more than one meaning.
    fn drop_ambiguous(&self, plan: &mut Plan) {
        for Repository { root, selection, .. } in &self.disk.repositories {
            if let Some(reason) = selection.codemods.iter().find_map(|codemod| codemod.ambiguity()) {
                plan.change_sets.retain(|set| set.repository != *root);
                plan.problems.push(Problem::new(root, reason));
            }
        }
    }

    /// Those of every repository, each once.
    fn codemods(&self) -> impl Iterator<Item = &Arc<dyn Codemod>> {
        let codemods = self.disk.repositories.iter().flat_map(|repository| &repository.selection.codemods);
        let mut seen = BTreeSet::new();
        codemods.filter(move |codemod| seen.insert(Arc::as_ptr(codemod).cast::<()>()))
    }

    fn unchecked(&self) -> Vec<String> {
        let unmatched = self.codemods().flat_map(|codemod| codemod.unmatched());
        unmatched.chain(self.unchecked.lines()).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Makes a plan fit to write: a symlinked file gets one change, to its target.
    pub(crate) fn settle(&self, plan: &mut Plan) {
        let scanned = self
            .disk
            .modules
            .iter()
            .flat_map(|module| &module.found.files)
            .map(|file| (file.path.as_path(), file.is_symlink));
        let is_repair = |reported: &Reported| !reported.is_fixed() || catalogue::is_repair(&reported.finding.codemod);
        let mut links: Vec<_> = plan
            .change_sets
            .iter()
            .filter(|set| !set.findings.iter().all(is_repair))
            .map(|set| self.disk.links_around(&set.dir))
            .collect();
        links.dedup_by_key(|links| links.as_ptr());
        let is_in_module = |target: &Path| {
            let mut folders = target.ancestors().skip(1).take(if is_configuration(target) { 1 } else { 2 });
            self.disk.repository(target).is_some() && folders.any(search::holds_module)
        };
        let changed: BTreeSet<_> = plan
            .changes()
            .filter(|_| links.iter().any(|links| !links.is_empty()))
            .filter_map(|change| dunce::canonicalize(&change.path).ok())
            .collect();
        let unscanned =
            links.into_iter().flatten().filter(|(_, target)| changed.contains(target)).flat_map(|(link, target)| {
                [Some((link.as_path(), true)), is_in_module(target).then_some((target.as_path(), false))]
            });
        let unscanned: Vec<_> = unscanned.flatten().collect();
        shared_files::settle(plan, scanned.chain(unscanned), |path| self.disk.is_symlink(path));
        plan.problems.sort();
        plan.problems.dedup();
    }
}
