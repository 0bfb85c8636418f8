//! The places in one directory that name a module: `module` blocks, and Terragrunt's sources.

use regex::bytes::Regex;

use crate::finding::{Finding, Remedy};
use crate::language::bump::source::{Chooser, Remote};
use crate::model::{Module, Snapshot, UNKNOWN, source_forms};
use crate::syntax::{Attribute, Block, File, FileKind};
use crate::text::{Edit, Location, SourceFile, Span};

/// A Terragrunt file with this in it may get its source from another file.
pub const OTHER_FILES_LOCALS: &str = ".locals.";

/// One block of a call. An override is one of its own.
pub struct Call<'m> {
    pub subject: String,
    pub block: &'m Block,
    /// In an override that only sets the version, this is another block's.
    pub source: &'m Attribute,
    /// Each text that the source may have.
    pub forms: Vec<String>,
    pub version: Option<&'m Attribute>,
    /// No block of the call has a `version`, and this is the one to get it.
    pub lacks_version: bool,
}

/// The calls beside which `word` may stand, or all, and a finding for each Terragrunt file that hides some.
pub fn all_in<'m>(snapshot: &'m Snapshot, module: &'m Module, word: Option<&Regex>) -> (Vec<Call<'m>>, Vec<Finding>) {
    let (mut calls, mut unreadable) = (Vec::new(), Vec::new());
    // A source may be made of locals, which any file can hold.
    let is_computed = |file: &File| file.source.mentions("locals") || file.source.mentions("variable");
    let has_word = |file: &SourceFile| word.is_none_or(|word| word.is_match(&file.bytes));
    let files: Vec<_> = module.files.iter().filter(|file| has_word(&file.source)).collect();
    let takes_all = files.iter().any(|file| file.is_override() || is_computed(file));
    let mut definitions = if files.is_empty() { Vec::new() } else { module.definitions("module") };
    definitions.retain(|it| takes_all || files.iter().any(|file| file.source.path == it.block.file.path));
    for definition in definitions {
        let Some(in_force) = definition.attribute("source") else { continue };
        for &block in [&definition.block].into_iter().chain(&definition.overrides) {
            let (own, version) = (block.body.attribute("source"), block.body.attribute("version"));
            // The version in force is that of the source in force, whatever stands beside it.
            let decides = version.zip(definition.attribute("version")).is_some_and(|(a, b)| std::ptr::eq(a, b));
            let source = own.filter(|_| !decides).unwrap_or(in_force);
            calls.extend((own.is_some() || version.is_some()).then(|| Call {
                subject: definition.address().into(),
                block,
                source,
                forms: source_forms(source, Some(module)),
                version,
                lacks_version: definition.attribute("version").is_none() && std::ptr::eq(source, in_force),
            }));
        }
    }
    for file in snapshot.files_in(&module.dir, FileKind::Terragrunt) {
        if !file.selected
            || !file.source.mentions("source")
            || !(has_word(&file.source) || file.source.mentions(OTHER_FILES_LOCALS))
        {
            continue;
        }
        if let Some(problem) = file.problem() {
            let message = format!("the file cannot be read: {}", problem.message);
            let advice = Remedy::Manual("mend it, or bump what it calls by hand".to_owned());
            unreadable.push(Finding::new("terraform", Location::new(&file.source, Span::at(0)), message, advice));
        }
        for block in file.body().blocks().filter(|block| matches!(block.kind(), "terraform" | "unit" | "stack")) {
            calls.extend(block.body.attribute("source").map(|source| Call {
                subject: [block.kind(), block.label(0)].join(".").trim_end_matches('.').to_owned(),
                block,
                source,
                forms: snapshot.terragrunt_texts(&file.source.path, source),
                version: block.body.attribute("version"),
                lacks_version: false,
            }));
        }
    }
    (calls, unreadable)
}

impl<'m> Call<'m> {
    /// Whether `other` is this call in another snapshot.
    pub fn is_same_as(&self, other: &Call) -> bool {
        self.subject == other.subject && self.block.file.path == other.block.file.path
    }

    pub fn chooser(&self, remote: &Remote) -> Chooser {
        match remote.chooser() {
            Chooser::Query if self.version.is_some() => Chooser::Argument,
            // Terragrunt takes such a source for a folder.
            Chooser::Argument if self.block.kind() != "module" => Chooser::Nothing,
            chooser => chooser,
        }
    }

    /// The argument that holds the version or the ref, and that version or ref.
    pub fn pin(&self, remote: &Remote) -> (Option<&'m Attribute>, Option<String>) {
        match self.chooser(remote) {
            Chooser::Argument => (self.version, self.version.map(|it| it.string().unwrap_or(UNKNOWN.to_string()))),
            Chooser::Nothing => (None, None),
            chooser => (Some(self.source), remote.decoded(chooser.parameter())),
        }
    }

    /// Gives a query parameter this value. There is no edit unless the source itself is the one place that says it.
    pub fn query_edit(&self, remote: &Remote, name: &str, value: &str) -> Option<Edit> {
        let Attribute { file, value: span, .. } = self.source;
        let code =
            str::from_utf8(file.slice(*span)).ok().filter(|code| code.starts_with('"') && code.ends_with('"'))?;
        let [form] = &self.forms[..] else { return None };
        let Some(old) = remote.parameter(name) else {
            let sign = if remote.has_query() { '&' } else { '?' };
            return (!form.contains(UNKNOWN))
                .then(|| Edit::insert(file, span.end - 1, format!("{sign}{name}={value}")));
        };
        let places = ['?', '&'].map(|sign| format!("{sign}{name}={old}"));
        let mut found = places.iter().flat_map(|place| code.match_indices(place)).map(|(at, text)| at + text.len());
        let (Some(end), None) = (found.next(), found.next()) else { return None };
        let is_whole = code[end..].starts_with(['"', '&']) || code[end..].starts_with("//");
        is_whole.then(|| Edit::replace(file, Span::new(span.start + end - old.len(), span.start + end), value))
    }
}
