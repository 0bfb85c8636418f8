//! `--schema auto`: asking the providers that `init` installed for their schemas.
//!
//! Terraform is run in an empty module with the root's lock file and providers. In the root itself it would read the
//! state, and refuse the very code that tfmod is there to mend.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use serde_json::{Map, json};

use super::disk::Disk;
use super::links::link;
use super::program::{Program, data_dir_name};
use super::verify::cause_of;
use crate::model::schema::{Installed, Schemas, read_provider_json};
use crate::model::{Locked, Snapshot};
use crate::prose::some_of;
use crate::syntax::{File, LOCK_FILE};
use crate::text::SourceFile;

/// Gives `schemas` those of each tree that holds a scanned module, and says for which trees it could not.
pub fn ask(disk: &Disk, snapshot: &Snapshot, program: Option<&Path>, schemas: &mut Schemas) -> Vec<String> {
    let roots: BTreeSet<_> = disk.modules.iter().flat_map(|module| snapshot.tops_of(&module.found.dir)).collect();
    let mut by_lock: BTreeMap<Vec<_>, Vec<_>> = BTreeMap::new();
    let mut failures: BTreeMap<String, Vec<&PathBuf>> = BTreeMap::new();
    let uninitialised = || "it is not initialised; run `init` there".to_owned();
    for (dir, root) in roots.iter().filter_map(|dir| Some((dir, snapshot.module(dir).ok()?))) {
        match root.lock_file.as_deref() {
            Some(lock) => {
                let locked = Locked::all_in(lock).map(|locked| (locked.address(), locked.version));
                by_lock.entry(locked.collect()).or_default().push((dir, lock));
            }
            // `init` writes no lock file where there is no provider.
            None if dir.join(data_dir_name()).is_dir() => {}
            None => failures.entry(uninitialised()).or_default().push(dir),
        }
    }
    for roots in by_lock.into_values() {
        let mut answer = Err(uninitialised());
        for (dir, lock) in roots.iter().filter(|(dir, _)| providers_of(dir).is_dir()) {
            answer = answer.or_else(|_| installed_in(dir, lock, &Program::for_root(program, dir)));
        }
        for (dir, _) in roots {
            match &answer {
                Ok(providers) => snapshot.tree_of(dir).iter().for_each(|it| schemas.add_installed(&it.dir, providers)),
                Err(reason) => failures.entry(reason.clone()).or_default().push(dir),
            }
        }
    }
    let name = |dir: &PathBuf| {
        let top = disk.repository(dir).and_then(|repository| repository.root.parent());
        format!("`{}`", top.and_then(|top| dir.strip_prefix(top).ok()).unwrap_or(dir).display())
    };
    let line = |(reason, dirs): (String, Vec<_>)| {
        format!("`--schema auto` got no schemas for {}: {reason}", some_of(dirs.into_iter().map(name)))
    };
    failures.into_iter().map(line).collect()
}

fn providers_of(root: &Path) -> PathBuf {
    root.join(data_dir_name()).join("providers")
}

fn installed_in(root: &Path, lock: &File, program: &Program) -> Result<Vec<Arc<Installed>>, String> {
    let module = empty_module(root, lock).map_err(|error| format!("no temporary module could be made: {error}"))?;
    let arguments = ["providers", "schema", "-json"].map(OsString::from);
    let output = program.run(module.path(), "data".as_ref(), &arguments)?;
    let answer = output.status.success().then(|| read_provider_json(&SourceFile::new(root, output.stdout.clone())));
    let mut providers = answer.and_then(Result::ok).ok_or_else(|| {
        let name = program.name();
        format!("`{name} providers schema` gave none ({}); run `{name} init` there", cause_of(&output))
    })?;
    let installed = |locked: Locked| {
        let source = locked.source();
        Some(Arc::new(Installed { types: providers.remove(&source)?, source, version: locked.version }))
    };
    Ok(Locked::all_in(lock).filter_map(installed).collect())
}

fn empty_module(root: &Path, lock: &File) -> io::Result<tempfile::TempDir> {
    let module = tempfile::Builder::new().prefix("tfmod-schemas-").tempdir()?;
    let required: Map<_, _> = (Locked::all_in(lock).enumerate())
        .map(|(index, locked)| (format!("p{index}"), json!({ "source": locked.address() })))
        .collect();
    let settings = json!({ "terraform": { "required_providers": required } });
    fs::write(module.path().join("main.tf.json"), settings.to_string())?;
    fs::write(module.path().join(LOCK_FILE), &lock.source.bytes)?;
    fs::create_dir(module.path().join("data"))?;
    link(&providers_of(root), &module.path().join("data/providers"))?;
    Ok(module)
}
