//! Terraform's errors, and which of them a rewrite is to blame for.

use std::path::PathBuf;

use bstr::ByteSlice;
use serde::Deserialize;

use super::Verdict;
use super::roots::Root;
use crate::engine::ChangeSet;
use crate::model::normalise;
use crate::prose::{count, excerpt};
use crate::syntax::File;
use crate::text::Span;

#[derive(Deserialize)]
pub struct Diagnostic {
    severity: String,
    summary: String,
    #[serde(default)]
    detail: String,
    range: Option<Range>,
    snippet: Option<Snippet>,
}

#[derive(Deserialize)]
struct Range {
    filename: PathBuf,
    start: Position,
}

#[derive(Deserialize)]
struct Position {
    line: usize,
    byte: usize,
}

#[derive(Deserialize)]
struct Snippet {
    code: String,
    highlight_start_offset: usize,
    highlight_end_offset: usize,
}

/// The words that start a message. A provider may go on to quote a value, which may be a secret.
pub fn headline(message: &str) -> String {
    let is_wording = |c: char| c.is_alphabetic() || matches!(c, ' ' | '_' | '-');
    message.split(|c| !is_wording(c)).next().unwrap_or_default().trim().to_owned()
}

impl Diagnostic {
    pub fn is_error(&self) -> bool {
        self.severity == "error"
    }

    pub fn asks_for_init(&self) -> bool {
        let texts = [&self.summary, &self.detail];
        texts.iter().any(|text| text.contains("terraform init") || text.contains("tofu init"))
    }

    /// The error and its place, with nothing that a plan's values could be in.
    pub fn headline(&self) -> String {
        headline(&self.summary) + &self.place()
    }

    fn place(&self) -> String {
        let place = |range: &Range| format!(" at {}:{}", range.filename.display(), range.start.line);
        self.range.as_ref().map(place).unwrap_or_default()
    }

    fn code(&self) -> Option<&str> {
        let snippet = self.snippet.as_ref()?;
        snippet.code.get(snippet.highlight_start_offset..snippet.highlight_end_offset)
    }

    /// All of it. That is safe for `validate`, which reads neither state nor variable values.
    fn in_full(&self) -> String {
        let code = self.code().map(|code| format!(", in `{}`", excerpt(code))).unwrap_or_default();
        let detail = self.detail.split_whitespace().collect::<Vec<_>>().join(" ");
        format!("{}{}{code}: {detail}", self.summary, self.place()).trim_end_matches(['.', ':', ' ']).to_owned()
    }

    /// What stays the same when lines move. The detail may name other lines.
    fn identity(&self) -> impl Eq {
        let detail = self.detail.replace(|c: char| c.is_ascii_digit(), "");
        (self.range.as_ref().map(|range| &range.filename), &self.summary, detail, self.code())
    }

    /// Whether it is about an argument or block that the rewrite left as it was, or about a finding that is left.
    fn is_in_old_code(&self, root: &Root, changed: &[&ChangeSet]) -> bool {
        let Some(range) = &self.range else { return false };
        let path = normalise(&root.dir.join(&range.filename));
        let path = dunce::canonicalize(&path).unwrap_or(path);
        let mut changes = changed.iter().flat_map(|module| &module.changes);
        let Some(change) = changes.find(|change| change.path == path) else { return true };
        let at = range.start.byte;
        let mut left = changed.iter().flat_map(|module| &module.findings).filter_map(|found| found.left_at.as_ref());
        let file = File::new(change.after.clone(), false);
        let item = file.body().enclosing(at).last().map(|item| change.after.slice(item.span()));
        let words = |code: &[u8]| bstr::join(" ", code.fields());
        left.any(|place| place.file.path == change.after.path && place.span.contains(Span::at(at)))
            || item.is_some_and(|item| words(&change.before.bytes).contains_str(words(item)))
    }
}

/// Terraform checks in stages, and stops after the first that fails. So clearing an error can bring others to light,
/// and those are not the rewrite's doing unless they are in code that it wrote.
pub fn judge(before: &[Diagnostic], after: &[Diagnostic], root: &Root, changed: &[&ChangeSet]) -> Verdict {
    let mut cleared: Vec<_> = before.iter().map(Diagnostic::identity).collect();
    let mut new = Vec::new();
    for error in after {
        let identity = error.identity();
        match cleared.iter().position(|old| *old == identity) {
            Some(index) => _ = cleared.swap_remove(index),
            None => new.push(error),
        }
    }
    let (uncovered, gained): (Vec<_>, Vec<_>) =
        new.into_iter().partition(|error| !cleared.is_empty() && error.is_in_old_code(root, changed));

    let mut verdict =
        Verdict::objecting(gained.iter().map(|error| format!("the changes add an error: {}", error.in_full())));
    verdict.notes.push(match (before.len(), after.len()) {
        (0, 0) => "valid before and after".to_owned(),
        (before, after) => format!("{} before, {after} after", count(before, "error")),
    });
    verdict.notes.extend(uncovered.iter().map(|error| format!("an earlier error hid this one: {}", error.in_full())));
    if after.len() > uncovered.len() + gained.len() {
        verdict.notes.push("the errors that were there before may hide others".to_owned());
    }
    verdict
}
