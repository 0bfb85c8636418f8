//! The copy of what `init` installed for one root module: `.terraform`, or the folder in `TF_DATA_DIR`.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use bstr::ByteSlice;
use serde_json::Value;
use walkdir::WalkDir;

use super::copy::{PrivateCopy, resolved};
use crate::syntax::LOCK_FILE;
use crate::workspace::program::data_dir_name;

/// Under `providers`: host, namespace, type, version and platform.
const PROVIDER_DEPTH: usize = 5;

/// It is removed when it is dropped, as providers are large.
pub struct DataDir {
    path: PathBuf,
    /// The value for `TF_DATA_DIR`.
    setting: PathBuf,
}

impl DataDir {
    /// Even providers are copied, as Terraform would install over a link to them.
    pub fn copy(root: &Path, copy: &PrivateCopy) -> io::Result<Self> {
        let named = data_dir_name();
        let (original, root_copy) = (resolved(&root.join(&named)), copy.path_of(root));
        // An installed module's `path.module` starts with this, so it keeps its name where it can.
        let keeps_name = matches!(named.components().collect::<Vec<_>>()[..], [Component::Normal(_)]);
        let setting = if keeps_name { named } else { copy.top().join("data") };
        let data_dir = Self { path: root_copy.join(&setting), setting };
        data_dir.remove();
        if !original.is_dir() {
            return Ok(data_dir);
        }
        fs::create_dir_all(&data_dir.path)?;
        for entry in original.read_dir()? {
            let name = entry?.file_name();
            let (from, to) = (resolved(&original.join(&name)), data_dir.path.join(&name));
            if name == "providers" {
                copy_providers(&from, &to, root, copy)?;
            } else if from.exists() {
                copy.add(&from, &to, Some(&from))?;
            }
        }
        data_dir.redirect_modules(root, &original, copy)?;
        Ok(data_dir)
    }

    pub fn setting(&self) -> &Path {
        &self.setting
    }

    pub fn has_providers(&self) -> bool {
        self.path.join("providers").is_dir()
    }

    /// The `-plugin-dir` folders that `init` was last run with.
    pub fn plugin_dirs(&self) -> Vec<PathBuf> {
        read_json(&self.path.join("plugin_path")).and_then(|dirs| serde_json::from_value(dirs).ok()).unwrap_or_default()
    }

    /// `init` records an absolute folder for a module that it reached by a link, and that would lead out of the copy.
    fn redirect_modules(&self, root: &Path, original: &Path, copy: &PrivateCopy) -> io::Result<()> {
        let file = self.path.join("modules/modules.json");
        let Some(mut manifest) = read_json(&file) else { return Ok(()) };
        for record in manifest.get_mut("Modules").and_then(Value::as_array_mut).into_iter().flatten() {
            let Some(dir) = record["Dir"].as_str() else { continue };
            let real = resolved(&root.join(dir));
            let wanted = real.strip_prefix(original).ok().map(|rest| self.path.join(rest));
            let found = resolved(&copy.path_of(root).join(dir));
            if let Some(wanted) = wanted.or_else(|| copy.counterpart(&real)).filter(|it| resolved(it) != found) {
                record["Dir"] = wanted.to_string_lossy().into();
            }
        }
        fs::remove_file(&file)?;
        fs::write(file, manifest.to_string())
    }

    fn remove(&self) {
        // What cannot go now goes with the rest of the copy.
        _ = fs::remove_dir_all(&self.path);
    }
}

impl Drop for DataDir {
    fn drop(&mut self) {
        self.remove();
    }
}

/// Whether `init` set up HCP Terraform or the `remote` backend. Terraform plans only with what `init` set up.
pub fn has_remote_runs(root: &Path) -> bool {
    let saved = read_json(&root.join(data_dir_name()).join("terraform.tfstate")).unwrap_or_default();
    matches!(saved["backend"]["type"].as_str(), Some("cloud" | "remote"))
}

/// `init` keeps every version that it ever installed. Only the locked ones are run.
fn copy_providers(from: &Path, to: &Path, root: &Path, copy: &PrivateCopy) -> io::Result<()> {
    let lock = fs::read(root.join(LOCK_FILE)).unwrap_or_default();
    let packages = WalkDir::new(from).follow_links(true).min_depth(PROVIDER_DEPTH).max_depth(PROVIDER_DEPTH);
    for package in packages.into_iter().flatten() {
        let Some(versioned) = package.path().parent().and_then(|dir| dir.strip_prefix(from).ok()) else { continue };
        if lock.contains_str(format!("\"{}\"", versioned.file_name().unwrap_or_default().display())) {
            fs::create_dir_all(to.join(versioned))?;
            copy.add(package.path(), &to.join(versioned).join(package.file_name()), Some(package.path()))?;
        }
    }
    Ok(())
}

fn read_json(path: &Path) -> Option<Value> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}
