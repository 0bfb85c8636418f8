//! Code that is no module by itself, and that a script may render or copy into one: templates of Terraform files,
//! Terramate's files, and Terraform files that read what their own folder does not declare.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use bstr::ByteSlice;
use regex::bytes::Regex;

use super::snapshot::{Fragments, Snapshot};
use crate::syntax::{FileKind, is_configuration};

impl Snapshot {
    /// Those in the checkout of `dir` that hold `address`.
    pub(crate) fn fragments_with(&self, dir: &Path, address: &str) -> &[PathBuf] {
        let top = self.source().checkout_of(dir).unwrap_or_else(|| dir.to_owned());
        self.fragments(&top, |saved| under(saved, &top)).get(address).map_or(&[], Vec::as_slice)
    }
}

fn under(snapshot: &Snapshot, top: &Path) -> Fragments {
    static READ: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u)(?:local|data\.[\w-]+)\.[\w-]+").expect("the pattern is valid"));
    let mut fragments = Fragments::new();
    for path in snapshot.source().files_under(top, &|_| true) {
        let is_in_module = is_configuration(&path);
        let Some(file) = (is_in_module || is_template(&path)).then(|| snapshot.file(&path).ok()).flatten() else {
            continue;
        };
        let module = path.parent().filter(|_| is_in_module).and_then(|dir| snapshot.module(dir).ok());
        for address in READ.find_iter(&file.source.bytes).map(|read| read.as_bytes().to_str_lossy()) {
            if module.is_none_or(|module| module.declarations(&address).is_empty()) {
                let files = fragments.entry(address.into_owned()).or_default();
                files.extend((files.last() != Some(&path)).then(|| path.clone()));
            }
        }
    }
    fragments
}

/// As in `main.tf.j2`, `main.tftpl` and `stack.tm.hcl`.
fn is_template(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_copy = [".bak", ".orig", ".swp"].iter().any(|end| name.ends_with(end));
    let has_suffix = [".tm.hcl", ".tm", ".tftpl"].iter().any(|end| name.ends_with(end));
    has_suffix || FileKind::of(path).is_none() && !is_copy && (name.contains(".tf.") || name.contains(".tofu."))
}
