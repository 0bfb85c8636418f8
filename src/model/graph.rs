//! The module graph: who calls whom, from `module` blocks, Stacks components, Terragrunt units and test runs.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use super::calls::Site;
use super::files::Reach;
use super::source::{Source, local_dir};
use super::terragrunt::Unit;
use super::{Module, Resource, Snapshot};
use crate::syntax::{Block, File, FileKind, is_configuration};
use crate::text::Problem;

/// A `module` block and the local module that it names.
#[derive(Clone)]
pub struct Call<'s> {
    pub caller: &'s Module,
    pub block: Resource<'s>,
    pub callee: PathBuf,
    /// False if other inputs could make it name another module.
    pub is_certain: bool,
}

/// A Stacks component or a Terragrunt unit, which runs a module from outside any other.
#[derive(Clone, Copy)]
pub enum Launcher<'s> {
    Component {
        block: &'s Block,
        /// False if other inputs could make it name another module.
        is_certain: bool,
    },
    Unit(Unit<'s>),
}

impl<'s> Launcher<'s> {
    pub fn path(self) -> &'s Path {
        match self {
            Self::Component { block, .. } => &block.file.path,
            Self::Unit(unit) => unit.path(),
        }
    }

    /// Whether it may have a say in the versions of providers that tfmod can neither see nor change.
    pub fn may_choose_versions(self) -> bool {
        match self {
            Self::Component { .. } => true,
            Self::Unit(unit) => unit.may_choose_versions(),
        }
    }

    pub fn is_certain(self) -> bool {
        match self {
            Self::Component { is_certain, .. } => is_certain,
            Self::Unit(unit) => unit.module().is_some(),
        }
    }
}

/// A file of `terraform test`, as it is loaded in the module in `owner`.
pub struct Test<'s> {
    pub file: &'s File,
    /// Each `run` block with the directory of its module, or none for a remote one.
    pub runs: Vec<(&'s Block, Option<PathBuf>)>,
    pub owner: &'s Path,
    /// The other module in which it may be loaded.
    pub rival: Option<&'s Path>,
}

impl Test<'_> {
    /// The blocks that are in force in every run.
    pub fn shared(&self) -> impl Iterator<Item = &Block> {
        self.file.body().blocks().filter(|block| block.kind() != "run")
    }

    pub fn mocks(&self) -> impl Iterator<Item = &Block> {
        self.shared().filter(|block| block.kind() == "mock_provider")
    }

    /// Each module that the shared blocks serve, or none for a remote one.
    pub fn modules(&self) -> BTreeSet<Option<&Path>> {
        let named = self.runs.iter().map(|(_, dir)| dir.as_deref());
        named.chain(self.runs.is_empty().then_some(Some(self.owner))).collect()
    }
}

impl Snapshot {
    /// The local calls in the module in `dir`.
    pub(crate) fn calls_from(&self, dir: &Path) -> Vec<Call<'_>> {
        let Some((caller, calls)) = self.calls(dir) else { return Vec::new() };
        let each = calls.all.iter().flat_map(|call| call.source.dirs.iter().map(move |callee| (call, callee)));
        each.filter_map(|(call, callee)| Call::new(caller, call, callee)).collect()
    }

    /// The call at `address` in the module in `dir`, if it names one local module whatever the inputs.
    pub(crate) fn certain_call(&self, dir: &Path, address: &str) -> Option<Call<'_>> {
        let (caller, calls) = self.calls(dir)?;
        let call = calls.at(address).filter(|call| call.source.is_certain)?;
        Call::new(caller, call, call.source.dirs.first()?)
    }

    /// The calls that name the module in `dir`.
    pub(crate) fn calls_to(&self, dir: &Path, reach: Reach) -> Vec<Call<'_>> {
        let callers = self.possible_callers(dir, reach).into_iter().filter_map(|caller| self.calls(caller));
        callers.flat_map(|(caller, calls)| calls.to(dir).filter_map(move |call| Call::new(caller, call, dir))).collect()
    }

    /// [`calls_to`](Self::calls_to) in the whole repository, with those whose source is unknown and could be `dir`.
    pub(crate) fn possible_calls_to(&self, dir: &Path) -> Vec<Call<'_>> {
        let callers = self.possible_callers(dir, Reach::Repository).into_iter().filter_map(|caller| self.calls(caller));
        let open = callers.filter(|(caller, _)| caller.dir != dir).flat_map(|(caller, calls)| {
            let possible = calls
                .open()
                .filter(|Site { source, .. }| source.may_name(dir) && source.dirs.iter().all(|known| known != dir));
            possible.filter_map(move |call| Call::new(caller, call, dir))
        });
        self.calls_to(dir, Reach::Repository).into_iter().chain(open).collect()
    }

    fn possible_callers(&self, dir: &Path, reach: Reach) -> BTreeSet<&Path> {
        let files = self.source().leads(dir, reach).to(dir).filter(|file| is_configuration(file));
        files.filter_map(|file| file.parent()).chain(self.changed_callers()).collect()
    }

    /// Why a file that seems to call the module in `dir` cannot be read.
    pub(crate) fn unreadable_callers(&self, dir: &Path, reach: Reach) -> Vec<Problem> {
        let problem = |path: &PathBuf| match (
            path.parent().filter(|_| is_configuration(path)).map(|dir| self.module(dir)),
            self.file(path),
        ) {
            (Some(Err(problem)), _) => Some(problem.clone()),
            (_, Err(error)) => Some(Problem::unreadable(path)(error)),
            (_, Ok(file)) => file.problem().cloned(),
        };
        self.source().leads(dir, reach).to(dir).filter_map(problem).collect()
    }

    /// What could not be searched in the repository of `dir`.
    pub(crate) fn unsearched(&self, dir: &Path) -> &[Problem] {
        &self.source().leads(dir, Reach::Repository).unreadable
    }

    /// `dir`, and every module that leads to it through calls, each with those of its calls that do.
    pub(crate) fn ancestry(&self, dir: &Path, reach: Reach) -> BTreeMap<PathBuf, Vec<Call<'_>>> {
        let (mut ancestry, mut pending) = (BTreeMap::from([(dir.to_owned(), Vec::new())]), vec![dir.to_owned()]);
        while let Some(callee) = pending.pop() {
            for call in self.calls_to(&callee, reach) {
                let caller = &call.caller.dir;
                pending.extend((!ancestry.contains_key(caller)).then(|| caller.clone()));
                ancestry.entry(caller.clone()).or_default().push(call);
            }
        }
        ancestry
    }

    /// The modules that lead to `dir` and that nothing calls. Where modules only call one another, that is `dir`.
    pub(crate) fn roots_of(&self, dir: &Path, reach: Reach) -> Vec<PathBuf> {
        uncalled(&self.ancestry(dir, reach), dir)
    }

    /// The module in `root`, and every local module that it loads.
    pub(crate) fn tree_of(&self, root: &Path) -> Vec<&Module> {
        let Some((top, _)) = self.calls(root) else { return Vec::new() };
        let (mut tree, mut seen, mut pending) = (Vec::new(), HashSet::from([top.dir.as_os_str()]), vec![&*top.dir]);
        while let Some(dir) = pending.pop() {
            let Some((module, calls)) = self.calls(dir) else { continue };
            tree.push(module);
            pending.extend(
                calls
                    .all
                    .iter()
                    .flat_map(|call| &call.source.dirs)
                    .map(PathBuf::as_path)
                    .filter(|dir| seen.insert(dir.as_os_str())),
            );
        }
        tree
    }

    fn leading_files(&self, dir: &Path, kind: FileKind) -> Vec<&File> {
        let paths = self.source().leads(dir, Reach::Repository).to(dir).filter(|path| FileKind::of(path) == Some(kind));
        paths.collect::<BTreeSet<_>>().into_iter().filter_map(|path| Some(&**self.file(path).ok()?)).collect()
    }

    /// The Stacks components and Terragrunt units that may run the module in `dir`.
    pub(crate) fn launchers_of(&self, dir: &Path) -> Vec<Launcher<'_>> {
        let blocks = self.leading_files(dir, FileKind::Stack).into_iter().flat_map(|file| file.body().blocks());
        let components = blocks.filter(|block| block.kind() == "component").filter_map(|block| {
            let (argument, home) = (block.body.attribute("source")?, block.file.path.parent()?);
            let source = Source::of(argument, home, None, |path| self.real_dir(path));
            source.may_name(dir).then_some(Launcher::Component { block, is_certain: source.is_certain })
        });
        components.chain(self.units_of(dir, Reach::Repository).into_iter().map(Launcher::Unit)).collect()
    }

    /// The test files that run the module in `dir`.
    pub(crate) fn tests_of(&self, dir: &Path) -> Vec<Test<'_>> {
        self.tests_leading_to(dir).into_iter().filter(|test| test.modules().contains(&Some(dir))).collect()
    }

    /// The test files that are loaded in the module in `dir`, whatever they run.
    pub(crate) fn test_files_of(&self, dir: &Path) -> Vec<Test<'_>> {
        self.tests_leading_to(dir).into_iter().filter(|test| test.owner == dir).collect()
    }

    fn tests_leading_to(&self, dir: &Path) -> Vec<Test<'_>> {
        let leads = self.source().leads(dir, Reach::Repository);
        let mut tests = Vec::new();
        for file in self.leading_files(dir, FileKind::Test) {
            let owners = leads.owners_of(&file.source.path);
            for owner in owners {
                let tested = |run: &Block| match run.body.block("module") {
                    Some(module) => {
                        Some(self.real_dir(&local_dir(owner, &module.body.attribute("source")?.string()?)?))
                    }
                    None => Some(owner.clone()),
                };
                let runs =
                    file.body().blocks().filter(|block| block.kind() == "run").map(|run| (run, tested(run))).collect();
                let rival = owners.iter().find(|other| *other != owner).map(PathBuf::as_path);
                tests.push(Test { file, runs, owner, rival });
            }
        }
        tests
    }
}

/// The modules in the [ancestry](Snapshot::ancestry) of `dir` that nothing calls, or else `dir`.
pub(super) fn uncalled(ancestry: &BTreeMap<PathBuf, Vec<Call>>, dir: &Path) -> Vec<PathBuf> {
    let called: BTreeSet<_> = ancestry.values().flatten().map(|call| &call.callee).collect();
    let roots: Vec<_> = ancestry.keys().filter(|dir| !called.contains(dir)).cloned().collect();
    if roots.is_empty() { vec![dir.to_owned()] } else { roots }
}

impl<'s> Call<'s> {
    fn new(caller: &'s Module, site: &Site, callee: &Path) -> Option<Self> {
        Some(Self {
            caller,
            block: site.definition(caller)?,
            callee: callee.to_owned(),
            is_certain: site.source.is_certain,
        })
    }

    pub fn has_same_caller(&self, other: &Self) -> bool {
        std::ptr::eq(self.caller, other.caller)
    }
}
