//! Which files may call which module, from a text search. The module graph then reads only those files.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use bstr::ByteSlice;
use memchr::memmem::Finder;

use super::source::local_dir;
use crate::syntax::{FileKind, is_configuration, is_terragrunt_unit, outline};
use crate::text::{Problem, SourceFile};

/// What a file's `source` arguments say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lead {
    Literal(String),
    /// One has to be worked out, so it could name any module.
    Computed,
}

/// The local paths among the `source` arguments in `file`, and whether one of those arguments is computed.
fn sources(file: &SourceFile) -> (Vec<Lead>, bool) {
    static SOURCE: LazyLock<Finder> = LazyLock::new(|| Finder::new("source"));
    let (mut leads, mut is_computed) = (Vec::new(), false);
    let text = &file.bytes;
    for at in
        SOURCE.find_iter(text).filter(|&at| at == 0 || !(text[at - 1].is_ascii_alphanumeric() || text[at - 1] == b'_'))
    {
        let rest = &text[at + "source".len()..];
        let [b'=' | b':', value @ ..] = rest.strip_prefix(b"\"").unwrap_or(rest).trim_ascii_start() else {
            is_computed |= rest.trim_ascii_start().starts_with(b"/*");
            continue;
        };
        let quoted = value.trim_ascii_start().strip_prefix(b"\"");
        match quoted.and_then(|inner| inner[..inner.find_byteset("\"{\\")? + 1].strip_suffix(b"\"")) {
            Some(source @ [b'.' | b'/', ..]) => leads.push(Lead::Literal(source.to_str_lossy().into_owned())),
            Some(_) => {}
            None => is_computed = true,
        }
    }
    (leads, is_computed)
}

/// False if `file` certainly calls no local module.
pub(super) fn may_call(file: &SourceFile) -> bool {
    let (leads, is_computed) = sources(file);
    is_computed || !leads.is_empty()
}

pub fn in_file(file: &Arc<SourceFile>) -> Vec<Lead> {
    let (mut leads, is_computed) = sources(file);
    // A path in a file that Terragrunt units include starts at each of those units.
    if FileKind::of(&file.path) == Some(FileKind::Terragrunt) && !is_terragrunt_unit(&file.path) {
        return Vec::from_iter(
            ((is_computed || !leads.is_empty()) && file.mentions("terraform {")).then_some(Lead::Computed),
        );
    }
    leads.extend((is_computed && may_compute_a_call(file)).then_some(Lead::Computed));
    leads
}

/// Most computed `source` arguments belong to resources and provisioners.
fn may_compute_a_call(file: &Arc<SourceFile>) -> bool {
    if !is_configuration(&file.path) || file.is_json() {
        return true;
    }
    let opens_block = |at: usize| {
        file.bytes[..at].trim_end_with(|c| " \t\u{feff}".contains(c)).last().is_none_or(|last| b"\n/".contains(last))
    };
    memchr::memmem::find_iter(&file.bytes, "module").any(opens_block)
        && outline(file).ok().is_none_or(|body| {
            let mut sources =
                body.blocks().filter(|block| block.kind() == "module").flat_map(|call| call.body.attribute("source"));
            sources.any(|source| source.string().is_none() || source.location().text().contains(['\\', '*']))
        })
}

#[derive(Default)]
pub struct Leads {
    /// The files that name each directory, or that stand for the module in it.
    by_module: HashMap<PathBuf, Vec<PathBuf>>,
    computed: Vec<PathBuf>,
    /// The Terragrunt units, and the files with a `source` that they may include.
    terragrunt: Vec<PathBuf>,
    /// The modules that each test file may belong to.
    owners: HashMap<PathBuf, Vec<PathBuf>>,
    /// What could not be searched, and so may hide a caller.
    pub unreadable: Vec<Problem>,
}

impl Leads {
    /// `files` are all that can call a module, with what [`in_file`] gives for each. `real` resolves symlinks.
    pub fn new<L: AsRef<[Lead]>>(files: Vec<(&Path, L)>, real: impl Fn(&Path) -> PathBuf) -> Self {
        let mut index = Self::default();
        let mut modules: Option<HashSet<&OsStr>> = None;
        for (path, leads) in &files {
            let kind = FileKind::of(path);
            let may_lead = !leads.as_ref().is_empty() || !kind.is_some_and(FileKind::is_configuration);
            let Some(dir) = may_lead.then(|| path.parent()).flatten() else { continue };
            let homes = if kind == Some(FileKind::Test) {
                let all = || {
                    files
                        .iter()
                        .filter(|(path, _)| is_configuration(path))
                        .flat_map(|(path, _)| path.parent().map(Path::as_os_str))
                        .collect()
                };
                let owners = owners(dir, modules.get_or_insert_with(all));
                index.owners.insert(path.to_path_buf(), owners.iter().map(|owner| owner.to_path_buf()).collect());
                owners
            } else {
                vec![dir]
            };
            if kind == Some(FileKind::Terragrunt) && (is_terragrunt_unit(path) || !leads.as_ref().is_empty()) {
                index.terragrunt.push(path.to_path_buf());
            }
            let mut named = Vec::new();
            if kind == Some(FileKind::Test) || is_terragrunt_unit(path) {
                named.extend(homes.iter().map(|home| home.to_path_buf()));
            }
            for lead in leads.as_ref() {
                match lead {
                    Lead::Literal(source) => {
                        named.extend(homes.iter().filter_map(|home| Some(real(&local_dir(home, source)?))))
                    }
                    Lead::Computed => index.computed.push(path.to_path_buf()),
                }
            }
            for module in named {
                let known = index.by_module.entry(module).or_default();
                known.extend(known.last().is_none_or(|last| last != path).then(|| path.to_path_buf()));
            }
        }
        index
    }

    /// The files that may call the module in `dir`.
    pub fn to(&self, dir: &Path) -> impl Iterator<Item = &PathBuf> {
        self.by_module.get(dir).into_iter().flatten().chain(&self.computed)
    }

    pub fn terragrunt_files(&self) -> &[PathBuf] {
        &self.terragrunt
    }

    /// The modules in which `terraform test` may load `test`.
    pub fn owners_of(&self, test: &Path) -> &[PathBuf] {
        self.owners.get(test).map_or(&[], Vec::as_slice)
    }
}

/// The nearest module, and also the one above a `tests` folder that holds a module of its own.
fn owners<'p>(dir: &'p Path, modules: &HashSet<&OsStr>) -> Vec<&'p Path> {
    let nearest = dir.ancestors().find(|dir| modules.contains(dir.as_os_str()));
    let above = dir
        .parent()
        .filter(|parent| dir.ends_with("tests") && nearest == Some(dir) && modules.contains(parent.as_os_str()));
    nearest.into_iter().chain(above).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_source_argument_is_a_lead() {
        let leads = |text: &str| in_file(&SourceFile::new("main.tf", text));
        assert_eq!(leads("module \"a\" { source = \"../a\" }"), [Lead::Literal("../a".into())]);
        assert_eq!(leads("module \"a\" { source = \"acme/a/aws\" }\ndata \"x\" \"y\" { source_dir = \"../a\" }"), []);
        assert_eq!(leads("module \"a\" { source = \"x/y/z\" }\nresource \"x\" \"y\" { source = var.file }"), []);
        for source in ["= local.a", "= \"${var.a}/b\"", "= \".\\\\a\"", "/* here */ = \"./a\"", "= (\"./a\")"] {
            assert_eq!(leads(&format!("\u{feff}module \"a\" {{\n  source {source}\n}}")), [Lead::Computed], "{source}");
        }
    }
}
