//! The remote modules of a tree, as `terraform init` has installed them. They are read, and never edited.

use std::collections::{HashMap, HashSet, VecDeque};
use std::io;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{Dialect, Module, Resource, Snapshot, Terms, Version, json, normalise};
use crate::text::{Location, Problem};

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
pub struct RemoteCall<'s> {
    /// From the top of the tree, such as `module.app.module.vpc`.
    pub address: String,
    pub call: Resource<'s>,
    /// The call in the top module that leads to it.
    pub entry: Location,
    pub version: Option<String>,
    /// The installed module, and every one that it loads.
    pub modules: Vec<&'s Module>,
    /// False if one of those is not installed as the code asks for it, or cannot be read.
    pub is_whole: bool,
}

/// A module that the walk has reached.
struct Visit {
    dir: PathBuf,
    names: Vec<String>,
    entry: Option<Location>,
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

    /// The calls under `top` that name no local module that can be read. A module that is called twice is walked once.
    pub(crate) fn remote_calls(&self, top: &Path) -> Result<Vec<RemoteCall<'_>>, Problem> {
        let (manifest, mut remote, mut seen) = (self.manifest(top)?, Vec::<RemoteCall>::new(), HashSet::new());
        let mut pending = VecDeque::from([Visit { dir: top.to_owned(), names: Vec::new(), entry: None, owner: None }]);
        while let Some(Visit { dir, names, entry, owner }) = pending.pop_front() {
            let Some((module, calls)) = self.calls(&dir).filter(|_| seen.insert((dir.clone(), owner))) else {
                continue;
            };
            if let Some(owner) = owner {
                remote[owner].modules.push(module);
                remote[owner].is_whole &= module.files.iter().all(|file| file.problem().is_none());
            }
            for (address, source) in &calls.all {
                let Some(call) = module.definition(address) else { continue };
                let names = [&names[..], &[call.name().to_owned()]].concat();
                let entry = entry.clone().unwrap_or_else(|| call.block.header());
                let is_there = |dir: &PathBuf| self.module(dir).is_ok_and(|module| !module.files.is_empty());
                let mut dirs: Vec<_> = source.dirs.iter().filter(|dir| is_there(dir)).cloned().collect();
                let mut owner = owner;
                if dirs.is_empty() {
                    let record = manifest.get(&names.join(".")).filter(|record| record.serves(&call));
                    dirs.extend(
                        record.map(|record| self.real_dir(&normalise(&top.join(&record.dir)))).filter(is_there),
                    );
                    let index = *owner.get_or_insert_with(|| {
                        remote.push(RemoteCall {
                            address: format!("module.{}", names.join(".module.")),
                            call,
                            entry: entry.clone(),
                            version: record.and_then(|record| record.version.clone()),
                            modules: Vec::new(),
                            is_whole: true,
                        });
                        remote.len() - 1
                    });
                    remote[index].is_whole &= !dirs.is_empty();
                }
                pending.extend(dirs.into_iter().map(|dir| Visit {
                    dir,
                    names: names.clone(),
                    entry: Some(entry.clone()),
                    owner,
                }));
            }
        }
        Ok(remote)
    }
}
