//! Editing the entries of a list such as `ignore_changes`, in the layout that it has.

use std::sync::Arc;

use super::{body, layout};
use crate::syntax::lexer::{self, Bracket, Kind};
use crate::syntax::{Attribute, Block};
use crate::text::{Edit, SourceFile, Span};

/// An attribute's value as a list. It is split on tokens, so an entry need not be a valid expression.
pub struct List<'a> {
    pub parent: &'a Block,
    pub attribute: &'a Attribute,
    /// The list itself, which may be only a part of the value.
    span: Span,
    /// False when the value is a single entry with no `[ ]`. Every edit then adds them.
    pub has_brackets: bool,
    pub entries: Vec<Span>,
    /// The comments between entries.
    pub comments: Vec<Span>,
}

/// One line of a list that is being laid out anew.
struct Line {
    code: Option<String>,
    comment: Option<String>,
}

impl<'a> List<'a> {
    pub fn new(parent: &'a Block, attribute: &'a Attribute) -> Self {
        let tokens: Vec<_> = lexer::tokens(&attribute.file, attribute.value).collect();
        let outer: Vec<_> = tokens.iter().filter(|(_, depth)| *depth == 0).map(|(token, _)| token.kind).collect();
        let is_for = tokens.iter().skip(1).find(|(token, _)| !matches!(token.kind, Kind::Newline | Kind::Comment));
        let is_for = is_for.is_some_and(|(token, _)| attribute.file.slice(token.span) == b"for");
        let has_brackets = outer == [Kind::Open(Bracket::Square), Kind::Close(Bracket::Square)] && !is_for;
        let span = attribute.value;
        if !has_brackets {
            return Self {
                parent,
                attribute,
                span,
                has_brackets,
                entries: vec![attribute.value],
                comments: Vec::new(),
            };
        }
        let (mut entries, mut comments, mut entry) = (Vec::new(), Vec::new(), None::<Span>);
        for (token, depth) in tokens {
            match (token.kind, depth) {
                (Kind::Comma, 1) | (_, 0) => entries.extend(entry.take()),
                (Kind::Comment, 1) => comments.push(token.span),
                (Kind::Newline, _) => {}
                _ => entry = Some(entry.unwrap_or(token.span).to(token.span)),
            }
        }
        comments.retain(|comment| {
            !entries[..entries.partition_point(|entry| entry.start < comment.start)]
                .last()
                .is_some_and(|entry| entry.contains(*comment))
        });
        Self { parent, attribute, span, has_brackets, entries, comments }
    }

    /// The elements of a tuple, or the arguments of a call, at `span` in the value. It takes only
    /// [`insert`](Self::insert) and [`take_out`](Self::take_out), and a call must keep an argument.
    pub fn inside(parent: &'a Block, attribute: &'a Attribute, span: Span, entries: Vec<Span>) -> Self {
        let is_between = |comment: &Span| !entries.iter().any(|entry| entry.contains(*comment));
        let comments = lexer::comments(&attribute.file, span).filter(is_between).collect();
        Self { parent, attribute, span, has_brackets: true, entries, comments }
    }

    /// Adds `entry` so that it comes to be at `index`, and rewrites no other.
    pub fn insert(&self, index: usize, entry: &str) -> Vec<Edit> {
        let file = self.file();
        let line = |indent: &str, comma| format!("{indent}{}{comma}\n", layout::reindent(entry, "", indent));
        let inline = |offset| layout::reindent(entry, "", file.indent_at(offset));
        if let Some(next) = self.entries.get(index).map(|next| next.start) {
            return vec![match file.starts_line(next) {
                true => Edit::insert(file, layout::leading_start(file, next), line(file.indent_at(next), ",")),
                false => Edit::insert(file, next, format!("{}, ", inline(next))),
            }];
        }
        let Some(&last) = self.entries.last() else {
            let close = self.span.end - 1;
            let indent = format!("{}{}", file.indent_at(close), layout::indent_unit(file));
            return vec![match file.starts_line(close) {
                true => Edit::insert(file, file.line_start(close), line(&indent, ",")),
                false => Edit::insert(file, close, inline(close)),
            }];
        };
        let indent = file.indent_at(last.start);
        match (body::own_lines(file, last), self.comma_after(index - 1)) {
            // Nothing may follow a heredoc on its last line.
            _ if file.slice(last).starts_with(b"<<") => {
                vec![Edit::insert(file, last.end, format!("\n{indent}, {}", inline(last.start)))]
            }
            (Some(lines), Some(comma)) if comma.end <= lines.end => {
                vec![Edit::insert(file, lines.end, line(indent, ","))]
            }
            (Some(lines), None) => {
                vec![Edit::insert(file, last.end, ","), Edit::insert(file, lines.end, line(indent, ""))]
            }
            _ => vec![Edit::insert(file, last.end, format!(", {}", inline(last.end)))],
        }
    }

    pub fn file(&self) -> &'a Arc<SourceFile> {
        &self.attribute.file
    }

    /// Puts `entries` in place of the one at `index`, below `comment` if there is one.
    pub fn replace(&self, index: usize, comment: Option<&str>, entries: &[String]) -> Vec<Edit> {
        let (file, span) = (self.file(), self.entries[index]);
        if entries.is_empty() && comment.is_none() {
            return self.remove(index);
        }
        let starts_line = self.has_brackets && file.starts_line(span.start);
        if starts_line && !entries.is_empty() {
            let indent = file.indent_at(span.start);
            let above = layout::comment_lines(file, span, indent)
                + &comment.map(|text| format!("{text}\n{indent}")).unwrap_or_default();
            return vec![Edit::replace(file, span, above + &entries.join(&format!(",\n{indent}")))];
        }
        if comment.is_some() || lexer::comments(file, span).next().is_some() {
            return self.lay_out(Some(index), comment, entries);
        }
        let text = entries.join(", ");
        vec![Edit::replace(file, span, if self.has_brackets { text } else { format!("[{text}]") })]
    }

    /// Adds `entries` after the one at `index`.
    pub fn insert_after(&self, index: usize, entries: &[String]) -> Vec<Edit> {
        let (file, span) = (self.file(), self.entries[index]);
        let Some(lines) = body::own_lines(file, span).filter(|_| self.has_brackets) else {
            return self.replace(index, None, &[&[file.text(span).into_owned()], entries].concat());
        };
        let indent = file.indent_at(span.start);
        if layout::skip_comma(file, span.end) > span.end {
            return vec![Edit::insert(
                file,
                lines.end,
                entries.iter().map(|entry| format!("{indent}{entry},\n")).collect::<String>(),
            )];
        }
        let added = format!("{indent}{}\n", entries.join(&format!(",\n{indent}")));
        vec![Edit::insert(file, span.end, ","), Edit::insert(file, lines.end, added)]
    }

    /// Adds `entries` on the lines below one of the list's comments.
    pub fn insert_below(&self, comment: Span, entries: &[String]) -> Vec<Edit> {
        let file = self.file();
        let last_before = self.entries.iter().rposition(|entry| entry.start < comment.start);
        let lacks_comma = last_before.filter(|&index| self.comma_after(index).is_none());
        let Some(lines) = body::own_lines(file, comment) else { return self.append(None, entries) };
        let added: String =
            entries.iter().map(|entry| format!("{}{entry},\n", file.indent_at(comment.start))).collect();
        let comma = lacks_comma.map(|index| Edit::insert(file, self.entries[index].end, ","));
        comma.into_iter().chain([Edit::insert(file, lines.end, added)]).collect()
    }

    /// Adds `entries` at the end, below `comment` if there is one.
    pub fn append(&self, comment: Option<&str>, entries: &[String]) -> Vec<Edit> {
        match self.entries.len().checked_sub(1) {
            Some(last) if comment.is_none() => self.insert_after(last, entries),
            None if comment.is_none() && self.comments.is_empty() => {
                vec![Edit::replace(self.file(), self.attribute.value, format!("[{}]", entries.join(", ")))]
            }
            _ => self.lay_out(None, comment, entries),
        }
    }

    /// The comma after the entry at `index`, wherever it is.
    fn comma_after(&self, index: usize) -> Option<Span> {
        let gap = Span::new(
            self.entries[index].end,
            self.entries.get(index + 1).map_or(self.span.end - 1, |next| next.start),
        );
        lexer::tokens(self.file(), gap)
            .map(|(token, _)| token)
            .find(|token| token.kind == Kind::Comma)
            .map(|token| token.span)
    }

    /// Removes an entry. A comment beside it stays, as it may speak of the others too.
    pub fn remove(&self, index: usize) -> Vec<Edit> {
        let (file, entry) = (self.file(), self.entries[index]);
        let cut = |start, end| Edit::replace(file, Span::new(start, end), "").discarding();
        if self.entries.len() == 1 && self.comments.is_empty() {
            return vec![Edit::replace(file, self.span, "[]").discarding()];
        }
        let end = layout::skip_comma(file, entry.end);
        // A comma on a later line takes the blanks after it along, so that what follows keeps its indentation.
        let far_comma = self.comma_after(index).filter(|comma| comma.start >= end);
        let far_comma = far_comma.map(|comma| cut(comma.start, layout::skip_blanks(file, comma.end)));
        let is_blank = |start: usize, end: usize| file.bytes[start..end].trim_ascii().is_empty();
        let (next, previous) = (layout::skip_blanks(file, end), layout::skip_blanks_back(file, entry.start));
        let ends_line = next >= file.line(end).end;
        let removal = match index.checked_sub(1).and_then(|before| self.comma_after(before)) {
            _ if file.starts_line(entry.start) && ends_line => cut(previous, file.next_line_start(end)),
            Some(comma) if end == entry.end && far_comma.is_none() && is_blank(comma.end, entry.start) => {
                cut(comma.start, end)
            }
            _ if ends_line => cut(previous, end),
            _ => cut(entry.start, next),
        };
        [removal].into_iter().chain(far_comma).collect()
    }

    /// Like [`remove`](Self::remove), but a list with no comma after its last entry stays without one.
    pub fn take_out(&self, index: usize) -> Vec<Edit> {
        let mut edits = self.remove(index);
        let is_bare_end = index > 0 && self.comma_after(index).is_none();
        let comma = is_bare_end.then(|| self.comma_after(index - 1)).flatten();
        let left = comma.filter(|comma| edits.iter().all(|edit| !edit.span.contains(*comma)));
        edits.extend(left.map(|comma| Edit::replace(self.file(), comma, "")));
        edits
    }

    /// Rewrites the list with one entry on each line. `entries` replace the one at `replaced`, or go at the end.
    fn lay_out(&self, replaced: Option<usize>, comment: Option<&str>, entries: &[String]) -> Vec<Edit> {
        let file = self.file();
        let alone = |text: String| Line { code: None, comment: Some(text) };
        let added = || {
            let entries = entries.iter().map(|entry| Line { code: Some(entry.clone()), comment: None });
            comment.map(|text| alone(text.to_owned())).into_iter().chain(entries)
        };
        let mut pieces: Vec<_> = self.entries.iter().enumerate().map(|(index, span)| (*span, Some(index))).collect();
        pieces.extend(self.comments.iter().map(|span| (*span, None)));
        pieces.sort();
        let mut lines: Vec<Line> = Vec::new();
        for (span, index) in pieces {
            let text = layout::lift(file, span);
            match (index, lines.last_mut()) {
                (Some(_), _) if index == replaced => {
                    lines.extend(
                        lexer::comments(file, span).map(|inner| alone(file.text(inner).into_owned())).chain(added()),
                    );
                }
                (Some(_), _) => lines.push(Line { code: Some(text), comment: None }),
                (None, Some(Line { comment: beside @ None, .. })) if !file.starts_line(span.start) => {
                    *beside = Some(text)
                }
                (None, _) => lines.push(alone(text)),
            }
        }
        if replaced.is_none() {
            lines.extend(added());
        }
        let unit = layout::indent_unit(file);
        let line = |Line { code, comment }| {
            code.map(|code| code + ",").into_iter().chain(comment).collect::<Vec<_>>().join(" ")
        };
        let inner = lines.into_iter().map(line).collect::<Vec<_>>().join("\n");
        body::replace_value(self.parent, self.attribute, &format!("[\n{unit}{}\n]", layout::reindent(&inner, "", unit)))
    }
}
