//! Edits as byte splices, and the way back through them.

use std::sync::Arc;

use bstr::ByteSlice;
use similar::{Algorithm, DiffTag};

use super::{Location, SourceFile, Span};

/// One splice. Its text is written with `\n`.
#[derive(Clone, Debug)]
pub struct Edit {
    pub file: Arc<SourceFile>,
    pub span: Span,
    pub text: String,
    /// The span is something that the change removes, so what it reads is no longer read. If the fix is unsafe,
    /// comments inside it go too.
    pub discards: bool,
    /// The file itself goes.
    pub deletes_file: bool,
    /// The span is inside a comment, which the user asked to have changed.
    pub(crate) rewords_comment: bool,
    /// The address that the span goes for, if that is to be deleted outright: with its comments, and whatever state has of it.
    pub(crate) deletes: Option<String>,
    /// It is a part of a move, which takes code, comments and objects to another place and compares the result itself.
    pub(crate) relocates: bool,
    /// Its file would break without it, so it is made even if that file is not selected.
    pub(crate) follows: bool,
    /// The version constraints that it writes, each after the name of its provider, or `terraform`.
    pub(crate) constraints: Vec<(String, String)>,
}

impl Edit {
    pub fn replace(file: &Arc<SourceFile>, span: Span, text: impl Into<String>) -> Self {
        Self {
            file: file.clone(),
            span,
            text: text.into(),
            discards: false,
            deletes_file: false,
            rewords_comment: false,
            deletes: None,
            relocates: false,
            follows: false,
            constraints: Vec::new(),
        }
    }

    pub fn delete(file: &Arc<SourceFile>) -> Self {
        Self { deletes_file: true, ..Self::replace(file, file.whole(), "").discarding() }
    }

    /// Inserting into an [absent](SourceFile::absent) file creates it.
    pub fn insert(file: &Arc<SourceFile>, offset: usize, text: impl Into<String>) -> Self {
        Self::replace(file, Span::at(offset), text)
    }

    /// Creates the absent `file`, with the line ends of `neighbour`.
    pub fn create(file: &Arc<SourceFile>, text: &str, neighbour: &SourceFile) -> Self {
        Self::insert(file, 0, text.replace('\n', neighbour.line_end_at(0)))
    }

    /// The edits that turn `original` into `draft`. They touch only the lines that differ.
    pub(crate) fn between<'a>(original: &'a Location, draft: &'a SourceFile) -> impl Iterator<Item = Self> + 'a {
        let [old, new] = [original.file.slice(original.span), &draft.bytes]
            .map(|bytes| bytes.lines_with_terminator().collect::<Vec<_>>());
        let mut offset = original.span.start;
        similar::capture_diff_slices(Algorithm::Patience, &old, &new).into_iter().filter_map(move |operation| {
            let (tag, removed, added) = operation.as_tag_tuple();
            let start = offset;
            offset += old[removed].iter().map(|line| line.len()).sum::<usize>();
            (tag != DiffTag::Equal)
                .then(|| Self::replace(&original.file, Span::new(start, offset), new[added].concat().to_str_lossy()))
        })
    }

    /// The text with the line ends that are in use where it goes.
    pub(crate) fn saved_text(&self) -> String {
        if self.file.is_absent() {
            return self.text.clone();
        }
        self.text.replace("\r\n", "\n").replace('\n', self.file.line_end_at(self.span.start))
    }

    /// Whether the two make the same splice.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        (&self.file.path, self.span, &self.text) == (&other.file.path, other.span, &other.text)
    }

    pub fn discarding(self) -> Self {
        Self { discards: true, ..self }
    }
}

impl SourceFile {
    /// The line end in use around `offset`.
    pub(crate) fn line_end_at(&self, offset: usize) -> &'static str {
        let ends = [self.next_line_start(offset), self.line_start(offset)];
        let ended = ends.iter().map(|&end| &self.bytes[..end]).find(|before| before.ends_with(b"\n"));
        if ended.is_some_and(|before| before.ends_with(b"\r\n")) { "\r\n" } else { "\n" }
    }

    /// This file with `edits`, which must not overlap, spliced in. New text takes the line ends around it.
    pub(crate) fn splice<'e>(self: &Arc<Self>, edits: impl IntoIterator<Item = &'e Edit>) -> (Arc<Self>, Shifts) {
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
        (self.edited(bytes), Shifts(shifts))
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
