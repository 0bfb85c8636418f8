//! Deleting items outright. A fix names only their lines. What goes along depends on the neighbours that other fixes of
//! the pass delete, so it is added for the whole pass: their comments, blank lines, and blocks and files left empty.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::path::PathBuf;

use bstr::ByteSlice;

use super::comments::is_directive;
use super::{body, layout};
use crate::model::{Module, Snapshot, Tool};
use crate::prose::words_in;
use crate::syntax::{Attribute, File, FileKind, Item, lexer};
use crate::text::{BOM, Edit, Location, SourceFile, Span};

/// Deletes the block or argument at `item`, for the sake of `address`.
pub fn of(item: &Location, address: &str) -> Edit {
    let Location { file, span } = item;
    let inline = Span::new(layout::skip_blanks_back(file, span.start), layout::skip_comma(file, span.end));
    for_address(Edit::replace(file, body::own_lines(file, *span).unwrap_or(inline), ""), address)
}

/// Marks `edit` as a part of the deletion of `address`.
pub fn for_address(edit: Edit, address: &str) -> Edit {
    Edit { deletes: Some(address.to_owned()), ..edit.discarding() }
}

/// Each file's edits, which are in order, with what goes along with the deletions among them.
pub fn tidied(files: impl Iterator<Item = Vec<Edit>>, snapshot: &Snapshot) -> Vec<Vec<Edit>> {
    let mut gone = HashSet::new();
    let tidy = |edits: Vec<Edit>| {
        let has_deletions = edits.iter().any(|edit| edit.deletes.is_some());
        let Some(file) = has_deletions.then(|| snapshot.file(&edits[0].file.path).ok()).flatten() else { return edits };
        let source = &file.source;
        let layout = Layout::of(file);
        let (cuts, others): (Vec<_>, Vec<_>) = edits.iter().cloned().partition(|edit| edit.deletes.is_some());
        let cuts = layout.with_comments(cuts).into_iter().map(|cut| layout.with_emptied_block(cut)).collect();
        let mut all = [layout.with_comments(cuts), others].concat();
        if let [cut @ Edit { deletes: Some(address), .. }] = &all[..]
            && layout.is_emptied_by(cut)
            && source.path.parent().and_then(|dir| snapshot.module(dir).ok()).is_some_and(|it| may_go(it, file, &gone))
        {
            gone.insert(source.path.clone());
            return vec![for_address(Edit::delete(source), address)];
        }
        all.sort_by_key(|edit| edit.span);
        let plain = all.clone();
        all.iter_mut().filter(|edit| edit.deletes.is_some()).for_each(|cut| layout.close_gap(cut));
        // Another fix may have work in a comment or at a blank line.
        let fits = |edits: &Vec<Edit>| edits.windows(2).all(|pair| pair[0].span.end <= pair[1].span.start);
        [all, plain].into_iter().find(fits).unwrap_or(edits)
    };
    files.map(tidy).collect()
}

/// One deletion for each run of `items` that `goes`, with the comments that belong to it. That is a ruled heading too, if
/// nothing else is under that.
pub fn with_own_comments(file: &File, items: &[Item], goes: impl Fn(&Item) -> bool) -> Vec<Edit> {
    let (layout, source, mut cuts, mut position) = (LazyCell::new(|| Layout::of(file)), &file.source, Vec::new(), 0);
    for run in items.chunk_by(|one, next| goes(one) == goes(next)) {
        let (above, below) = (items[..position].last(), items.get(position + run.len()));
        position += run.len();
        if !goes(&run[0]) {
            continue;
        }
        let name = run[0].as_block().and_then(|block| block.labels.last()).map_or(run[0].name(), |it| it.text(source));
        let mut cut = layout
            .with_comments(vec![of(&Location::new(source, run[0].span().to(run[run.len() - 1].span())), name)])
            .remove(0);
        let start = above.map(Item::span).or(licence(file)).map_or(0, |it| source.next_line_start(it.end));
        let heading =
            layout.first_heading(Span::new(start, cut.span.start.max(start))).filter(|_| run[0].as_block().is_some());
        let is_last =
            below.is_none_or(|next| layout.first_heading(Span::new(cut.span.end, next.span().start)).is_some());
        cut.span.start = heading.filter(|_| is_last).map_or(cut.span.start, |it| source.line_start(it.start));
        cuts.push(cut);
    }
    cuts
}

/// The lines of `argument` and the comments right above, even those that may also be about the lines below.
pub fn with_every_comment_above(file: &File, argument: &Attribute) -> Span {
    let lines = of(&Location::new(&file.source, argument.span()), argument.name()).span;
    let top = Layout::of(file).comments_above(lines.start).pop();
    Span::new(top.map_or(lines.start, |comment| file.source.line_start(comment.start)), lines.end)
}

/// The comments at the top of `file`, if they are its licence.
pub fn licence(file: &File) -> Option<Span> {
    let layout = Layout::of(file);
    let adjacent = layout
        .comments
        .chunk_by(|one, next| file.source.next_line_start(one.end - 1) == file.source.line_start(next.start));
    adjacent.take(1).find(|header| layout.is_licence(header)).map(|header| header[0].to(header[header.len() - 1]))
}

/// A module needs a file, and OpenTofu would start to read the file that a twin stands in for. `gone` are deleted already.
fn may_go(module: &Module, file: &File, gone: &HashSet<PathBuf>) -> bool {
    let path = &file.source.path;
    let stays = |other: &SourceFile| other.path != *path && !other.is_absent() && !gone.contains(&other.path);
    let others = module.files.iter().filter(|other| stays(&other.source));
    let serves = |other: &File| {
        other.kind() == Some(FileKind::Configuration)
            && (module.is_read_by(Tool::Terraform, &other.source.path) || !module.is_read_by(Tool::Terraform, path))
    };
    module.file(path).is_some()
        && others.clone().any(|other| serves(other))
        && others.clone().all(|other| other.source.path != path.with_extension("tf"))
}

struct Layout<'f> {
    file: &'f File,
    comments: Vec<Span>,
}

impl<'f> Layout<'f> {
    fn of(file: &'f File) -> Self {
        Self { file, comments: lexer::comments(&file.source, file.source.whole()).collect() }
    }

    fn is_heading(&self, comment: Span) -> bool {
        ["###", "----", "====", "****", "////"].iter().any(|rule| self.source().slice(comment).contains_str(rule))
    }

    fn first_heading(&self, within: Span) -> Option<Span> {
        let later = self.comments[self.comments.partition_point(|comment| comment.start < within.start)..].iter();
        later.copied().take_while(|comment| comment.end <= within.end).find(|&comment| self.is_heading(comment))
    }

    fn source(&self) -> &SourceFile {
        &self.file.source
    }

    fn is_blank(&self, start: usize, end: usize) -> bool {
        let text = &self.source().bytes[start..end.max(start)];
        text.strip_prefix(BOM).unwrap_or(text).iter().all(u8::is_ascii_whitespace)
    }

    fn takes_whole_lines(&self, cut: &Edit) -> bool {
        let (source, Span { start, end }) = (self.source(), cut.span);
        source.line_start(start) == start && (source.line_start(end) == end || end == source.bytes.len())
    }

    /// The comments on the lines right above the one that starts at `line`, from the nearest.
    fn comments_above(&self, mut line: usize) -> Vec<Span> {
        let source = self.source();
        let before = self.comments[..self.comments.partition_point(|comment| comment.end <= line)].iter().rev();
        let is_attached = |comment: &Span| {
            let is_attached = source.starts_line(comment.start)
                && source.next_line_start(comment.end - 1) == line
                && self.is_blank(comment.end, line);
            line = source.line_start(comment.start);
            is_attached
        };
        before.copied().take_while(is_attached).collect()
    }

    /// Whether `comments`, in any order, are the licence at the top of the file.
    fn is_licence(&self, comments: &[Span]) -> bool {
        let says_so = |comment: &Span| {
            let text = self.source().slice(*comment).to_ascii_lowercase();
            ["copyright", "licensed under", "spdx-"].iter().any(|word| text.contains_str(word))
        };
        comments.first().is_some_and(|_| comments.iter().any(|it| self.is_blank(0, it.start)))
            && comments.iter().any(says_so)
    }

    /// `cuts` with the comments above them, and joined where only blanks lie between. A licence and a ruled heading stay.
    /// So does a comment over several items, some of which stay, unless it is plainly about the first.
    fn with_comments(&self, cuts: Vec<Edit>) -> Vec<Edit> {
        let (source, mut joined, mut heads_others) = (self.source(), Vec::<Edit>::new(), false);
        for mut cut in cuts.into_iter().rev() {
            if joined.last().is_none_or(|next| next.span.start != cut.span.end) {
                let next = layout::skip_blanks(source, cut.span.end);
                heads_others = source.bytes.get(next).is_some_and(|byte| !b"\r\n}#/".contains(byte));
            }
            let mut above = if self.takes_whole_lines(&cut) { self.comments_above(cut.span.start) } else { Vec::new() };
            above.truncate(if self.is_licence(&above) {
                0
            } else {
                above.iter().take_while(|it| !self.is_heading(**it)).count()
            });
            let name = cut.deletes.as_deref().and_then(|address| address.rsplit('.').next()).unwrap_or_default();
            let is_about_it = |comment: &Span| {
                let text = source.text(*comment);
                let mut words = words_in(&text);
                // Linters' directives are for the next line.
                is_directive(source, *comment) || words.any(|word| word.eq_ignore_ascii_case(name) || word == "ignore")
            };
            if let Some(top) = above.last().filter(|_| !heads_others || above.iter().any(is_about_it)) {
                cut.span.start = source.line_start(top.start);
            }
            match joined.last_mut() {
                Some(next)
                    if cut.text.is_empty() && next.text.is_empty() && self.is_blank(cut.span.end, next.span.start) =>
                {
                    next.span.start = cut.span.start
                }
                _ => joined.push(cut),
            }
        }
        joined.reverse();
        joined
    }

    /// `cut`, or the deletion of the block that it leaves with nothing, if that block only gathers or overrides.
    fn with_emptied_block(&self, cut: Edit) -> Edit {
        let is_emptied = |item: &&Item| {
            item.as_block().is_some_and(|block| {
                (matches!(block.kind(), "locals" | "variables") || self.file.is_override())
                    && block.braces.contains(cut.span)
                    && self.is_blank(block.braces.start + 1, cut.span.start)
                    && self.is_blank(cut.span.end, block.braces.end - 1)
            })
        };
        match self.file.body().enclosing(cut.span.start).find(is_emptied).zip(cut.deletes.as_ref()) {
            Some((block, address)) => of(&Location::new(&cut.file, block.span()), address),
            None => cut,
        }
    }

    /// Whether `cut` leaves nothing of the file, or only its licence.
    fn is_emptied_by(&self, cut: &Edit) -> bool {
        let before = self.comments[..self.comments.partition_point(|comment| comment.end <= cut.span.start)].last();
        let header = before.map(|last| self.comments_above(self.source().next_line_start(last.end - 1)));
        let start = before.filter(|_| header.is_some_and(|header| self.is_licence(&header))).map_or(0, |last| last.end);
        cut.text.is_empty()
            && self.is_blank(start, cut.span.start)
            && self.is_blank(cut.span.end, self.source().bytes.len())
    }

    /// Leaves one blank line where `cut` has a paragraph on each side, and none at the ends of a block or of the file.
    fn close_gap(&self, cut: &mut Edit) {
        if !cut.text.is_empty() || !self.takes_whole_lines(cut) {
            return;
        }
        let source = self.source();
        let (before, after) = (source.bytes[..cut.span.start].trim_ascii_end(), &source.bytes[cut.span.end..]);
        let next = source.bytes.len() - after.trim_ascii_start().len();
        let is_at_top = before.is_empty() || before == BOM;
        let start = if is_at_top { source.line_start(before.len()) } else { source.next_line_start(before.len() - 1) };
        let end = if next == source.bytes.len() { next } else { source.line_start(next) };
        if is_at_top || before.ends_with(b"{") || source.bytes.get(next).is_none_or(|byte| *byte == b'}') {
            cut.span = Span::new(start, end);
        } else if start < cut.span.start {
            cut.span.end = end;
        } else if end == cut.span.end {
            let has_blank_line = source.slice(cut.span).lines().any(|line| line.trim_ascii().is_empty());
            let is_one_item = self
                .file
                .body()
                .enclosing(layout::skip_blanks(source, start))
                .last()
                .is_some_and(|item| source.next_line_start(item.span().end) == end);
            // A comment that stays would seem to be about the next item.
            if has_blank_line && !is_one_item || !self.comments_above(start).is_empty() {
                cut.text = "\n".to_owned();
            }
        }
    }
}
