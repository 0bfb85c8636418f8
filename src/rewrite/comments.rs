//! Guarantee 2, before a fix lands: a comment that it would take out and may not is kept, on a line of its own.

use bstr::ByteSlice;

use super::layout;
use crate::syntax::File;
use crate::syntax::lexer::{self, Kind};
use crate::text::{Edit, SourceFile, Span};

/// A comment with no blanks, since one of several lines may be reindented.
pub fn words(text: &[u8]) -> Vec<u8> {
    text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect()
}

/// Whether `comment` speaks to tfmod of the code that it stands by, and so goes or changes with that code.
pub fn is_directive(file: &SourceFile, comment: Span) -> bool {
    file.slice(comment).trim_start_with(|c| "#/* \t".contains(c)).starts_with(b"tfmod:")
}

/// Whether `edit` may take out a comment, or what one is about. This spares most edits a search of their file.
pub fn may_hold_one(edit: &Edit) -> bool {
    if edit.relocates {
        return false;
    }
    let above =
        if is_removal(edit) { edit.file.line_start(edit.span.start.saturating_sub(1)) } else { edit.span.start };
    let gone = edit.file.slice(Span::new(above, edit.span.end));
    gone.contains(&b'#') || gone.contains_str("//") || gone.contains_str("/*") || gone.contains_str("*/")
}

fn is_removal(edit: &Edit) -> bool {
    edit.discards && edit.text.is_empty() && !edit.deletes_file
}

/// The edits that keep what `edits` would lose of `comments`, which are those of `file`. With `may_discard`, those
/// inside a discarding edit go.
pub fn kept(edits: &[Edit], may_discard: bool, file: &File, comments: &[Span]) -> Vec<Edit> {
    let source = &file.source;
    let own: Vec<_> = edits.iter().filter(|edit| edit.file.path == source.path && edit.deletes.is_none()).collect();
    let mut written: Vec<u8> = edits.iter().flat_map(|edit| words(edit.text.as_bytes())).collect();
    let mut rescues: Vec<Edit> = Vec::new();
    for edit in own.iter().filter(|edit| !may_discard || !edit.discards) {
        let inside = comments[comments.partition_point(|comment| comment.start < edit.span.start)..].iter();
        let mut lost = Vec::new();
        for &comment in inside.take_while(|comment| comment.end <= edit.span.end) {
            let wanted = words(source.slice(comment));
            match written.find(&wanted) {
                Some(at) => _ = written.drain(at..at + wanted.len()),
                None => lost.extend((!is_directive(source, comment)).then_some(comment)),
            }
        }
        if lost.is_empty() || edit.deletes_file {
            continue;
        }
        let mut start = line_above(file, edit.span.start);
        while let Some(other) = own.iter().find(|other| other.span.start < start && start < other.span.end) {
            start = line_above(file, other.span.start);
        }
        let indent = source.indent_at(start + source.bytes[start..].find_not_byteset(" \t\r\n").unwrap_or(0));
        let line = |comment: Span| {
            format!(
                "{indent}{}\n",
                layout::reindent(source.text(comment).trim_end(), source.indent_at(comment.start), indent)
            )
        };
        // By itself, a remark on a line that goes would seem to be about the next one.
        let gone = source.text(edit.span);
        let is_remark =
            edit.discards && edit.text.is_empty() && !gone.trim().contains('\n') && !source.starts_line(lost[0].start);
        let text: String =
            if is_remark { format!("{indent}# {}\n", gone.trim()) } else { lost.into_iter().map(line).collect() };
        match rescues.iter_mut().find(|earlier| earlier.span.start == start) {
            Some(earlier) => earlier.text += &text,
            None => rescues.push(Edit::insert(source, start, text)),
        }
    }
    // A comment right above an item is taken to be about it, and would move with it.
    for edit in own.iter().filter(|edit| brings_up_an_item(edit, file, comments)) {
        let start = edit.span.start;
        match rescues.iter_mut().find(|rescue| rescue.span.start == start) {
            Some(rescue) => rescue.text += "\n",
            None if layout::leading_start(source, layout::skip_blanks(source, start)) < start => {
                rescues.push(Edit::insert(source, start, "\n"))
            }
            None => {}
        }
    }
    rescues
}

/// Whether `edit` removes whole lines, so that the next item, with its own comments, comes to stand where they stood.
fn brings_up_an_item(edit: &Edit, file: &File, comments: &[Span]) -> bool {
    let source = &file.source;
    if !is_removal(edit) || [edit.span.start, edit.span.end].iter().any(|&end| source.line_start(end) != end) {
        return false;
    }
    let starts_item = |at| file.body().enclosing(at).last().is_some_and(|item| item.span().start == at);
    let [first, next] = [edit.span.start, edit.span.end].map(|line| layout::skip_blanks(source, line));
    starts_item(first) && (starts_item(next) || comments.binary_search_by_key(&next, |comment| comment.start).is_ok())
}

/// Where a line of comment can go above `offset`: before its line, or before its attribute if that line is inside a
/// string or heredoc.
pub fn line_above(file: &File, offset: usize) -> usize {
    let (source, line) = (&file.source, file.source.line_start(offset));
    let item = file.body().enclosing(offset).last().map_or(Span::at(offset), |item| item.span());
    let ends_previous_line = |(token, _): (lexer::Token, usize)| token.kind == Kind::Newline && token.span.end == line;
    if item.start >= line || lexer::tokens(source, item).any(ends_previous_line) {
        line
    } else {
        source.line_start(item.start)
    }
}
