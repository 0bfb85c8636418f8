//! New top-level blocks: which file of a module they go in, and how they are put at its end.

use std::cmp::Reverse;
use std::sync::{Arc, LazyLock};

use regex::bytes::Regex;

use super::layout;
use crate::model::{Module, Snapshot};
use crate::syntax::lexer::{self, Kind};
use crate::syntax::{Block, File};
use crate::text::{Edit, SourceFile};

/// What people call the file for each kind of block, the most usual name first.
const USUAL_NAMES: [(&str, &[&str]); 9] = [
    ("variable", &["variables", "vars", "inputs"]),
    ("output", &["outputs", "output"]),
    ("terraform", &["versions", "terraform"]),
    ("provider", &["providers", "provider"]),
    ("data", &["data"]),
    ("locals", &["locals"]),
    ("import", &["imports"]),
    ("moved", &["moved"]),
    ("check", &["checks"]),
];
pub const MAIN: &str = "main";
/// The one obstacle that leaves the code working.
pub const GENERATED: &str = "is generated";

pub fn usual_name(kind: &str) -> &'static str {
    USUAL_NAMES.iter().find(|(own, _)| *own == kind).map_or(MAIN, |(_, names)| names[0])
}

/// The file where a person would put a block of `kind` whose first label is `label`. It may be one to create.
pub fn file_for(snapshot: &Snapshot, module: &Module, kind: &str, label: &str) -> Arc<SourceFile> {
    let files: Vec<_> = open_files(snapshot, module).collect();
    let is_named = |file: &File, name: &str| file.source.path.file_stem().is_some_and(|stem| stem == name);
    let named = |name: &&str| files.iter().find(|file| is_named(file, name));
    let with_most = |is_alike: &dyn Fn(&Block) -> bool| {
        let count = |file: &File| file.body().blocks().filter(|block| block.kind() == kind && is_alike(block)).count();
        files.iter().filter(|file| count(file) > 0).min_by_key(|file| (Reverse(count(file)), !is_named(file, MAIN)))
    };
    let usual = USUAL_NAMES.iter().find(|(own, _)| *own == kind).map_or(&[][..], |(_, names)| names);
    let chosen = (usual.iter().find_map(named))
        .or_else(|| with_most(&|block| block.label(0) == label))
        // Resources and calls are filed by their subject, which says nothing of where another belongs.
        .or_else(|| with_most(&|_| !usual.is_empty()))
        .or_else(|| named(&MAIN))
        .or(files.first().filter(|_| module.files.len() == 1));
    chosen.map_or_else(|| new_file(module, usual_name(kind)), |file| file.source.clone())
}

/// The block that a new one of `kind` follows, where `file` has those together and something else after them.
pub fn last_of_group<'f>(file: &'f File, kind: &str) -> Option<&'f Block> {
    let blocks: Vec<_> = file.body().blocks().collect();
    let last = blocks.iter().rposition(|block| block.kind() == kind)?;
    let is_grouped = blocks[..last].iter().skip_while(|block| block.kind() != kind).all(|block| block.kind() == kind);
    (is_grouped && last + 1 < blocks.len() && USUAL_NAMES.iter().any(|(own, _)| *own == kind)).then(|| blocks[last])
}

/// The files that new code may go in. Where only some are selected, it is those.
pub fn open_files<'m>(snapshot: &'m Snapshot, module: &'m Module) -> impl Iterator<Item = &'m File> {
    let has_selected = module.files.iter().any(|file| file.selected);
    let files = module.files.iter().map(|file| &**file);
    files.filter(move |file| (file.selected || !has_selected) && obstacle(snapshot, module, file).is_none())
}

/// Why new code may not go in `file`, as what follows its name.
pub fn obstacle(snapshot: &Snapshot, module: &Module, file: &File) -> Option<&'static str> {
    let path = &file.source.path;
    let is_read_by_all = || is_for_opentofu(module) || module.tools().iter().all(|tool| module.is_read_by(*tool, path));
    Some(match () {
        () if file.is_override() => "is an override file",
        () if file.is_json() => "is JSON",
        () if !is_read_by_all() => "is read by only one of Terraform and OpenTofu",
        () if snapshot.source().real_path(path).is_ok_and(|real| real != *path) => "is a symlink",
        () if is_generated(&file.source) => GENERATED,
        () => return None,
    })
}

/// Puts `code` at the end of `file`, which is in `module` or will be, with the indentation that is in use there.
pub fn append(module: &Module, file: &Arc<SourceFile>, code: &str) -> Edit {
    let neighbour = module.files.iter().find(|other| !other.is_json()).map_or(file, |other| &other.source);
    let model = if file.mentions("\n ") || file.mentions("\n\t") { file } else { neighbour };
    let code = layout::with_unit(code, layout::indent_unit(model)) + "\n";
    if file.is_absent() {
        return Edit::create(file, &code, neighbour);
    }
    let text = file.text(file.whole());
    let last_lines = &text[text.trim_end().len()..];
    let is_empty = text.trim_start_matches('\u{feff}').trim().is_empty();
    let missing = if is_empty { 0 } else { 2_usize.saturating_sub(last_lines.matches('\n').count()) };
    Edit::insert(file, file.bytes.len(), "\n".repeat(missing) + &code)
}

fn is_for_opentofu(module: &Module) -> bool {
    module.files.iter().all(|file| file.source.name().contains(".tofu"))
}

pub fn new_file(module: &Module, hint: &str) -> Arc<SourceFile> {
    let path = |name: &str, extension| module.dir.join(format!("{name}.{extension}"));
    let is_taken = |name: &str| ["tf", "tofu"].iter().any(|extension| module.file(&path(name, extension)).is_some());
    let extension = if is_for_opentofu(module) { &"tofu" } else { &"tf" };
    SourceFile::absent(path(&super::code::unused_name(hint, is_taken), extension))
}

/// Whether its name or the comments at its top say that a program writes it, which would undo a change.
fn is_generated(file: &SourceFile) -> bool {
    static NAME: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?-u)(^|[._-])gen(erated)?[._-]").unwrap());
    static NOTICE: LazyLock<Regex> = LazyLock::new(|| {
        let notices =
            "generated (by|from|automatically)|(auto-?|@|automatically |file (is|was) )generated|do not (edit|modify)";
        Regex::new(&format!("(?i-u){notices}|only edit this file")).unwrap()
    });
    let tokens = lexer::tokens(file, file.whole()).map(|(token, _)| token);
    let mut header = tokens.take_while(|token| matches!(token.kind, Kind::Comment | Kind::Newline));
    NAME.is_match(file.name().as_bytes()) || header.any(|token| NOTICE.is_match(file.slice(token.span)))
}
