//! Source files as bytes, positions in them, and edits as splices.

mod citation;
mod edit;
mod problem;

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use bstr::ByteSlice;

use citation::Origin;
pub(crate) use citation::{counterparts, recited};
pub use edit::Edit;
pub(crate) use edit::Shifts;
pub use problem::Problem;

/// A range of bytes in one file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// The empty span at `offset`.
    pub fn at(offset: usize) -> Self {
        Self::new(offset, offset)
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Self {
        Self::new(self.start, last.end)
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    pub fn len(self) -> usize {
        self.end - self.start
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub fn contains(self, inner: Span) -> bool {
        self.start <= inner.start && inner.end <= self.end
    }
}

pub(crate) const BOM: &[u8] = b"\xef\xbb\xbf";

/// FNV-1a. The standard library's hashes may differ between builds, which would move the bot's branches and shards.
pub(crate) fn stable_hash(text: impl AsRef<[u8]>) -> u32 {
    text.as_ref().iter().fold(0x811c_9dc5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// A file exactly as it was saved. It is kept as bytes because Terraform accepts any byte in a comment.
#[derive(Debug)]
pub struct SourceFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    is_absent: bool,
    origin: Option<Origin>,
    line_starts: OnceLock<Vec<usize>>,
    /// The parts that a report may show. It asks for them with each finding and each edit.
    pub(crate) quotable: OnceLock<Vec<Span>>,
}

impl SourceFile {
    pub fn new(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Arc<Self> {
        Arc::new(Self::of(path.into(), bytes.into(), None))
    }

    fn of(path: PathBuf, bytes: Vec<u8>, origin: Option<Origin>) -> Self {
        Self { path, bytes, is_absent: false, origin, line_starts: OnceLock::new(), quotable: OnceLock::new() }
    }

    /// Stands for a file before it is created, or after it is deleted.
    pub fn absent(path: impl Into<PathBuf>) -> Arc<Self> {
        Arc::new(Self { is_absent: true, ..Self::of(path.into(), Vec::new(), None) })
    }

    /// Text that is made from the one at `from`, and is cited by its lines.
    pub(crate) fn draft(from: Location, bytes: impl Into<Vec<u8>>) -> Arc<Self> {
        Arc::new(Self::of(from.file.path.clone(), bytes.into(), Some(Origin::Edited(from, OnceLock::new()))))
    }

    /// The next version of this text.
    pub(crate) fn edited(self: &Arc<Self>, bytes: impl Into<Vec<u8>>) -> Arc<Self> {
        match &self.origin {
            Some(Origin::Edited(from, _)) => Self::draft(from.clone(), bytes),
            _ => Self::draft(Location::new(self, self.whole()), bytes),
        }
    }

    /// This file in another syntax. `origins` are offsets in `text`, in order, each with what is restated there.
    pub(crate) fn restated(&self, text: String, origins: &[(usize, Span)]) -> Arc<Self> {
        let lines = origins.iter().map(|(offset, span)| (*offset, self.cited_line(span.start))).collect();
        Arc::new(Self::of(self.path.clone(), text.into(), Some(Origin::Restated(lines))))
    }

    pub(crate) fn is_json(&self) -> bool {
        self.path.as_os_str().as_encoded_bytes().ends_with(b".json")
    }

    pub fn is_absent(&self) -> bool {
        self.is_absent
    }

    /// The file's name without its directory.
    pub fn name(&self) -> Cow<'_, str> {
        self.path.file_name().unwrap_or_default().to_string_lossy()
    }

    pub fn whole(&self) -> Span {
        Span::new(0, self.bytes.len())
    }

    pub fn slice(&self, span: Span) -> &[u8] {
        &self.bytes[span.range()]
    }

    pub fn text(&self, span: Span) -> Cow<'_, str> {
        self.slice(span).to_str_lossy()
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.bytes.contains_str(word)
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let first = if self.bytes.starts_with(BOM) { BOM.len() } else { 0 };
            [first].into_iter().chain(memchr::memchr_iter(b'\n', &self.bytes).map(|at| at + 1)).collect()
        })
    }

    /// The 1-based line that holds `offset`.
    pub fn line_number(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset).max(1)
    }

    pub fn line_start(&self, offset: usize) -> usize {
        self.line_starts()[self.line_number(offset) - 1].min(offset)
    }

    /// Where the line after the one that holds `offset` starts, or the end of the file.
    pub fn next_line_start(&self, offset: usize) -> usize {
        self.line_starts().get(self.line_number(offset)).copied().unwrap_or(self.bytes.len())
    }

    /// The line that holds `offset`, without its line end.
    pub fn line(&self, offset: usize) -> Span {
        let line = Span::new(self.line_starts()[self.line_number(offset) - 1], self.next_line_start(offset));
        let bytes = self.slice(line);
        let bytes = bytes.strip_suffix(b"\n").map_or(bytes, |rest| rest.strip_suffix(b"\r").unwrap_or(rest));
        Span::new(line.start, line.start + bytes.len())
    }

    /// The 1-based column of `offset`, in characters.
    pub fn column(&self, offset: usize) -> usize {
        self.bytes[self.line_start(offset)..offset].chars().count() + 1
    }

    pub fn on_one_line(&self, span: Span) -> bool {
        self.line_number(span.start) == self.line_number(span.end)
    }

    /// The blanks that begin the line that holds `offset`.
    pub fn indent_at(&self, offset: usize) -> &str {
        let rest = &self.bytes[self.line_start(offset)..];
        rest[..rest.find_not_byteset(" \t").unwrap_or(rest.len())].to_str().unwrap_or_default()
    }

    /// Whether only blanks come before `offset` on its line.
    pub fn starts_line(&self, offset: usize) -> bool {
        let before = &self.bytes[..offset];
        let before = &before[..before.rfind_not_byteset(" \t").map_or(0, |last| last + 1)];
        before.is_empty() || before.ends_with(b"\n") || BOM.starts_with(before) && self.bytes.starts_with(BOM)
    }
}

/// `path` relative to `dir`, written the same way on every system.
pub(crate) fn seen_from(dir: &Path, path: &Path) -> String {
    pathdiff::diff_paths(path, dir).as_deref().unwrap_or(path).to_string_lossy().replace('\\', "/")
}

/// A span and the file that it is in.
#[derive(Clone, Debug)]
pub struct Location {
    pub file: Arc<SourceFile>,
    pub span: Span,
}

impl Location {
    pub fn new(file: &Arc<SourceFile>, span: Span) -> Self {
        Self { file: file.clone(), span }
    }

    pub fn line(&self) -> usize {
        self.file.line_number(self.span.start)
    }

    pub fn text(&self) -> Cow<'_, str> {
        self.file.text(self.span)
    }

    /// `../app/main.tf:12`, for messages about a place that may be in another module than the one in `dir`.
    pub(crate) fn seen_from(&self, dir: &Path) -> String {
        format!("{}:{}", seen_from(dir, &self.file.path), self.file.cited_line(self.span.start))
    }

    pub fn problem(&self, message: impl Into<String>) -> Problem {
        Problem::at(&self.file, self.span.start, message)
    }
}

/// `main.tf:12`, for messages about another place in the same module.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file.name(), self.file.cited_line(self.span.start))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn new_text_takes_the_line_ends_around_it() {
        let file = SourceFile::new("a.tf", "a\r\nb");
        let (after, _) = file.splice(&[Edit::insert(&file, 4, "\nc")]);
        assert_eq!(after.bytes, b"a\r\nb\r\nc");
    }

    #[test]
    fn spans_map_back_through_a_splice() {
        let file = SourceFile::new("a.tf", "one two three");
        let (after, shifts) = file.splice(&[Edit::replace(&file, Span::new(4, 7), "2")]);
        assert_eq!(after.bytes, b"one 2 three");
        assert_eq!(shifts.before(Span::new(6, 11)), Span::new(8, 13));
        assert_eq!(shifts.before(Span::new(4, 5)), Span::new(4, 7));
    }

    #[test]
    fn a_bom_is_not_part_of_the_first_line() {
        let file = SourceFile::new("a.tf", "\u{feff}é = 1\r\n");
        assert_eq!((file.column(3), file.column(5)), (1, 2));
        assert_eq!(file.text(file.line(4)), "é = 1");
    }
}
