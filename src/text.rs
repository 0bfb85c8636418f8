//! Source files as bytes, positions in them, and edits as splices.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use bstr::ByteSlice;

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

pub const BOM: &[u8] = b"\xef\xbb\xbf";

/// A file exactly as it was saved. It is kept as bytes because Terraform accepts any byte in a comment.
#[derive(Debug)]
pub struct SourceFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    line_starts: OnceLock<Vec<usize>>,
}

impl SourceFile {
    pub fn new(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Arc<Self> {
        Arc::new(Self { path: path.into(), bytes: bytes.into(), line_starts: OnceLock::new() })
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
        self.line_start(offset) + self.indent_at(offset).len() >= offset
    }

    /// The line end in use around `offset`.
    fn line_end_at(&self, offset: usize) -> &'static str {
        let ends = [self.next_line_start(offset), self.line_start(offset)];
        let ended = ends.iter().map(|&end| &self.bytes[..end]).find(|before| before.ends_with(b"\n"));
        if ended.is_some_and(|before| before.ends_with(b"\r\n")) { "\r\n" } else { "\n" }
    }

    /// This file with `edits`, which must not overlap, spliced in. New text takes the line ends around it.
    pub fn splice<'e>(&self, edits: impl IntoIterator<Item = &'e Edit>) -> (Arc<Self>, Shifts) {
        let mut edits: Vec<_> = edits.into_iter().collect();
        edits.sort_by_key(|edit| edit.span);
        let mut bytes = Vec::with_capacity(self.bytes.len());
        let mut shifts = Vec::with_capacity(edits.len());
        let mut copied = 0;
        for edit in edits {
            bytes.extend(&self.bytes[copied..edit.span.start]);
            let start = bytes.len();
            bytes.extend(edit.saved_text().bytes());
            shifts.push((edit.span, Span::new(start, bytes.len())));
            copied = edit.span.end;
        }
        bytes.extend(&self.bytes[copied..]);
        (Self::new(&self.path, bytes), Shifts(shifts))
    }
}

/// Where each edit of one splice was before it, and where its text is after it.
#[derive(Debug, Default)]
pub struct Shifts(Vec<(Span, Span)>);

impl Shifts {
    /// Where the byte at `offset` came from: `Ok` with its old offset, or `Err` with the span that new text replaced.
    pub fn origin(&self, offset: usize) -> Result<usize, Span> {
        match self.0[..self.0.partition_point(|(_, new)| new.start <= offset)].last() {
            None => Ok(offset),
            Some((old, new)) if offset < new.end => Err(*old),
            Some((old, new)) => Ok(old.end + offset - new.end),
        }
    }

    /// Where text was taken out and nothing put in, in order.
    pub fn cuts(&self) -> impl Iterator<Item = usize> {
        self.0.iter().filter(|(old, new)| new.is_empty() && !old.is_empty()).map(|(_, new)| new.start)
    }

    /// The span of the old text that became `span`.
    pub fn before(&self, span: Span) -> Span {
        let start = self.origin(span.start).unwrap_or_else(|replaced| replaced.start);
        if span.is_empty() {
            return Span::at(start);
        }
        Span::new(start, self.origin(span.end - 1).map_or_else(|replaced| replaced.end, |last| last + 1))
    }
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

    pub fn problem(&self, message: impl Into<String>) -> Problem {
        Problem::at(&self.file, self.span.start, message)
    }
}

/// `main.tf:12`, for messages about another place in the same module.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file.name(), self.line())
    }
}

/// One splice. Its text is written with `\n`.
#[derive(Clone, Debug)]
pub struct Edit {
    pub file: Arc<SourceFile>,
    pub span: Span,
    pub text: String,
    /// The span is something that the change removes, so comments inside it may go with it.
    pub discards: bool,
}

impl Edit {
    pub fn replace(file: &Arc<SourceFile>, span: Span, text: impl Into<String>) -> Self {
        Self { file: file.clone(), span, text: text.into(), discards: false }
    }

    pub fn insert(file: &Arc<SourceFile>, offset: usize, text: impl Into<String>) -> Self {
        Self::replace(file, Span::at(offset), text)
    }

    /// The text with the line ends that are in use where it goes.
    pub fn saved_text(&self) -> String {
        self.text.replace("\r\n", "\n").replace('\n', self.file.line_end_at(self.span.start))
    }

    pub fn discarding(self) -> Self {
        Self { discards: true, ..self }
    }
}

/// Bad input: the file, the line where there is one, and the cause.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    pub path: PathBuf,
    pub line: Option<usize>,
    pub message: String,
}

impl Problem {
    pub fn new(path: impl Into<PathBuf>, message: impl ToString) -> Self {
        Self { path: path.into(), line: None, message: message.to_string() }
    }

    pub fn at(file: &SourceFile, offset: usize, message: impl Into<String>) -> Self {
        Self { path: file.path.clone(), line: Some(file.line_number(offset)), message: message.into() }
    }

    /// A JSON error. serde quotes the value that has the wrong type, which may be a secret, so that text is not used.
    pub fn in_json(path: &Path, error: &serde_json::Error, expected: &str) -> Self {
        let cause = match error.is_data() {
            true => format!("a value is missing or has the wrong type near column {}", error.column()),
            false => error.to_string(),
        };
        Self { path: path.into(), line: Some(error.line().max(1)), message: format!("{cause}; expected {expected}") }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        write!(f, ": {}", self.message)
    }
}

impl std::error::Error for Problem {}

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
