//! The remote modules of a tree, as `terraform init` has installed them. They are read, and never edited.

use std::collections::{HashMap, HashSet, VecDeque};
use std::io;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::source::Source;
use super::{Dialect, Module, Resource, Snapshot, Terms, Version, json, normalise};
use crate::text::{Location, Problem, seen_from};

const MANIFEST: &str = ".terraform/modules/modules.json";

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Manifest {
    modules: Vec<Record>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Record {
    /// The names of the calls that lead to it, with dots between.
    key: String,
    source: String,
    version: Option<String>,
    dir: PathBuf,
}

/// A call in the user's own code to a module that is not.
pub struct RemoteCall {
    /// From the top of the tree, such as `module.app.module.vpc`.
    pub address: String,
    pub header: Location,
    /// The value of its `source`.
    pub source: Option<Location>,
    /// The argument that chooses the release: `version`, or else `source`.
    pub pin: Option<Location>,
    /// The call in the top module that leads to it.
    pub entry: Location,
    pub version: Option<String>,
    /// The installed module, and every one that it loads.
    pub dirs: Vec<PathBuf>,
    /// False if one of those is not installed as the code asks for it.
    pub is_whole: bool,
    /// It names a directory, which holds no module.
    pub is_local: bool,
}

impl RemoteCall {
    pub fn modules<'s>(&self, snapshot: &'s Snapshot) -> Vec<&'s Module> {
        self.dirs.iter().filter_map(|dir| snapshot.module(dir).ok()).collect()
    }
}

/// A call that the walk has reached.
struct Visit<'s> {
    call: Resource<'s>,
    /// The local directories that it names.
    dirs: Vec<PathBuf>,
    /// As in a [`Record`].
    key: String,
    address: String,
    entry: Location,
    /// The remote call that it came with.
    owner: Option<usize>,
}

impl Record {
    /// Whether it is what `call` asks for now. Terraform records a source in full, with the host and the scheme.
    fn serves(&self, call: &Resource) -> bool {
        let text = |name| call.attribute(name).and_then(|argument| argument.string());
        let words = |source: &str| -> HashSet<String> {
            source.split(['/', ':', '@', '?', '&']).map(|word| word.trim_end_matches(".git").to_lowercase()).collect()
        };
        let allows = |terms: String| {
            let (terms, installed) = (Terms::parse(&terms, Dialect::Terraform), self.version.as_deref());
            terms.zip(installed.and_then(Version::parse)).is_some_and(|(terms, it)| terms.constraint().allows(it))
        };
        text("source").is_none_or(|source| words(&source).is_subset(&words(&self.source)))
            && text("version").is_none_or(allows)
    }
}

impl Snapshot {
    fn manifest(&self, top: &Path) -> Result<HashMap<String, Record>, Problem> {
        let path = top.join(MANIFEST);
        let file = match self.source().read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(HashMap::new()),
            other => other.map_err(Problem::unreadable(&path))?,
        };
        let manifest: Manifest = serde_json::from_str(&json::decode(&file.bytes)).map_err(|error| {
            Problem::in_json(&path, &error, "the list of installed modules; delete it and run `terraform get`")
        })?;
        Ok(manifest.modules.into_iter().map(|record| (record.key.clone(), record)).collect())
    }

    /// The calls of the module in `dir`, which `parent` loads. With none, it is the top.
    fn visits<'s>(&'s self, dir: &Path, parent: Option<&Visit>) -> Vec<Visit<'s>> {
        let Ok(module) = self.module(dir) else { return Vec::new() };
        let visit = |call: Resource<'s>| {
            let source = Source::of(call.attribute("source")?, dir, Some(module), |path| self.real_dir(path));
            let address = call.address();
            Some(Visit {
                dirs: source.dirs,
                key: parent.map_or(call.name().to_owned(), |parent| format!("{}.{}", parent.key, call.name())),
                address: parent.map_or(address.to_string(), |parent| format!("{}.{address}", parent.address)),
                entry: parent.map_or_else(|| call.block.header(), |parent| parent.entry.clone()),
                owner: parent.and_then(|parent| parent.owner),
                call,
            })
        };
        module.definitions("module").into_iter().filter_map(visit).collect()
    }

    /// The runs in the tests of `top` that name a module.
    fn test_visits(&self, top: &Path) -> Vec<Visit<'_>> {
        let mut visits = Vec::new();
        for test in self.test_files_of(top) {
            let file = seen_from(top, &test.file.source.path.with_extension("").with_extension("")).replace('/', ".");
            visits.extend(test.runs.into_iter().filter_map(|(run, dir)| {
                Some(Visit {
                    call: Resource::new(run.body.block("module")?),
                    dirs: Vec::from_iter(dir),
                    key: format!("test.{file}.{}", run.label(0)),
                    address: format!("run.{}", run.label(0)),
                    entry: run.header(),
                    owner: None,
                })
            }));
        }
        visits
    }

    /// The calls under `top` that name no local module that can be read.
    pub(crate) fn remote_calls(&self, top: &Path) -> Result<&[RemoteCall], &Problem> {
        let known = &self.trees.remote_calls;
        known.get(top).unwrap_or_else(|| known.insert(top.to_owned(), Box::new(self.walk_calls(top)))).as_deref()
    }

    /// The remote modules that `terraform init` has installed in `top`. Where it has not run, no call is looked at.
    pub(crate) fn installed_in(&self, top: &Path) -> impl Iterator<Item = &Module> {
        let calls = self.source().real_path(&top.join(MANIFEST)).ok().and_then(|_| self.remote_calls(top).ok());
        calls.into_iter().flatten().flat_map(|call| call.modules(self))
    }

    /// A module that is called twice is walked once.
    fn walk_calls(&self, top: &Path) -> Result<Vec<RemoteCall>, Problem> {
        let (manifest, mut remote) = (self.manifest(top)?, Vec::<RemoteCall>::new());
        let mut seen = HashSet::from([(top.to_owned(), None)]);
        let mut pending: VecDeque<_> = self.visits(top, None).into_iter().chain(self.test_visits(top)).collect();
        let load = |dir: &PathBuf| self.module(dir).ok().filter(|module| !module.files.is_empty());
        while let Some(mut visit) = pending.pop_front() {
            let mut modules: Vec<_> = visit.dirs.iter().filter_map(load).collect();
            if modules.is_empty() {
                let record = manifest.get(&visit.key).filter(|record| record.serves(&visit.call));
                modules.extend(record.and_then(|record| load(&self.real_dir(&normalise(&top.join(&record.dir))))));
                let owner = *visit.owner.get_or_insert(remote.len());
                remote.extend((owner == remote.len()).then(|| RemoteCall {
                    address: visit.address.clone(),
                    header: visit.call.block.header(),
                    source: visit.call.attribute("source").map(|it| Location::new(&it.file, it.value)),
                    pin: visit.call.attribute("version").or(visit.call.attribute("source")).map(|it| it.location()),
                    entry: visit.entry.clone(),
                    version: record.and_then(|record| record.version.clone()),
                    dirs: Vec::new(),
                    is_whole: true,
                    is_local: !visit.dirs.is_empty(),
                }));
                remote[owner].is_whole &= !modules.is_empty();
            }
            for module in modules.into_iter().filter(|module| seen.insert((module.dir.clone(), visit.owner))) {
                if let Some(owner) = visit.owner {
                    remote[owner].dirs.push(module.dir.clone());
                }
                pending.extend(self.visits(&module.dir, Some(&visit)));
            }
        }
        Ok(remote)
    }
}
