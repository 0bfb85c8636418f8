//! Code that is no module by itself, and that a script may render or copy into one: templates of Terraform files,
//! Terramate's files, and Terraform files that read what their own folder does not declare.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use bstr::ByteSlice;
use regex::bytes::Regex;

use super::files::FileSource;
use super::snapshot::{Holders, Snapshot};
use crate::syntax::{FileKind, is_configuration};

impl Snapshot {
    /// Those in the checkout of `dir` that hold `address`, as they are saved.
    pub(crate) fn fragments_with(&self, dir: &Path, address: &str) -> impl Iterator<Item = &PathBuf> {
        let top = self.source().checkout_of(dir).unwrap_or_else(|| dir.to_owned());
        let holders = self.holders_of_reads(&top, || reads_under(self.source(), &top)).get(address);
        holders.into_iter().flatten().filter(move |path| {
            let module = path.parent().filter(|_| is_configuration(path)).and_then(|dir| self.saved_module(dir));
            module.is_none_or(|module| module.declarations(address).is_empty())
        })
    }
}

fn reads_under(source: &dyn FileSource, top: &Path) -> Holders {
    static READ: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u)(?:local|data\.[\w-]+)\.[\w-]+").expect("the pattern is valid"));
    let mut holders = Holders::new();
    let paths = source.files_under(top, &|_| true).into_iter().filter(|it| is_configuration(it) || is_template(it));
    for file in paths.filter_map(|path| source.read(&path).ok()) {
        for address in READ.find_iter(&file.bytes).map(|read| read.as_bytes().to_str_lossy()) {
            let files = holders.entry(address.into_owned()).or_default();
            files.extend(
                files.last().is_none_or(|last| last.as_os_str() != file.path.as_os_str()).then(|| file.path.clone()),
            );
        }
    }
    holders
}

/// As in `main.tf.j2`, `main.tftpl` and `stack.tm.hcl`.
fn is_template(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_copy = [".bak", ".orig", ".swp"].iter().any(|end| name.ends_with(end));
    let has_suffix = [".tm.hcl", ".tm", ".tftpl"].iter().any(|end| name.ends_with(end));
    has_suffix || FileKind::of(path).is_none() && !is_copy && (name.contains(".tf.") || name.contains(".tofu."))
}
