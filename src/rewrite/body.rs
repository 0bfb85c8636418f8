//! Adding, replacing and removing the items of a block. New items are written with no indentation.

use super::layout::{self, inner_indent, is_blank_line, reindent};
use crate::syntax::{Attribute, Block, Item};
use crate::text::{Edit, SourceFile, Span};

/// Gives the braces of a one-line block lines of their own, which a second item or a comment needs.
pub(crate) fn open_up(block: &Block) -> Vec<Edit> {
    let (file, inner) = (&block.file, inner_indent(block));
    let mut edits = Vec::new();
    for item in block.body.items.iter().map(Item::span).filter(|item| !file.starts_line(item.start)) {
        edits.push(Edit::replace(
            file,
            Span::new(layout::skip_blanks_back(file, item.start), item.start),
            format!("\n{inner}"),
        ));
    }
    let close = block.braces.end - 1;
    if !file.starts_line(close) {
        let gap = Span::new(layout::skip_blanks_back(file, close), close);
        edits.push(Edit::replace(file, gap, format!("\n{}", file.indent_at(block.key.span.start))));
    }
    edits
}

/// The end of the last line of `item`, or of the item itself where code follows it.
fn end_of(file: &SourceFile, item: Span) -> usize {
    layout::trailing_end(file, item.end).unwrap_or(item.end)
}

/// Which sides of a new item get a blank line.
#[derive(Clone, Copy)]
pub(super) struct BlankLines {
    pub before: bool,
    pub after: bool,
}

/// Puts `code` at `offset`, which is at the end of an item or of the opening line.
fn insert_at(block: &Block, offset: usize, code: &str, BlankLines { before, after }: BlankLines) -> Vec<Edit> {
    let inner = inner_indent(block);
    let blank = |wanted| if wanted { "\n" } else { "" };
    let text = format!("{}\n{inner}{}{}", blank(before), reindent(code, "", &inner), blank(after));
    let mut edits = open_up(block);
    match edits.iter_mut().find(|gap| gap.span.start == offset) {
        Some(gap) => gap.text.insert_str(0, &text),
        None => edits.push(Edit::insert(&block.file, offset, text)),
    }
    edits
}

/// Adds `code` after `item`, or before all other items. A blank line after it is added only where one is missing.
pub(super) fn insert(block: &Block, item: Option<&Item>, code: &str, blank: BlankLines) -> Vec<Edit> {
    let file = &block.file;
    let end = end_of(file, item.map_or(Span::at(block.braces.start + 1), Item::span));
    let is_followed = block.body.items.last().is_some_and(|last| item.is_none_or(|item| last.span() != item.span()));
    let is_set_off = end == file.line(end).end && is_blank_line(file, file.next_line_start(end));
    let after = blank.after && is_followed && !is_set_off;
    insert_at(block, end, code, BlankLines { before: blank.before && item.is_some(), after })
}

/// Adds `code` before all other items.
fn insert_first(block: &Block, code: &str) -> Vec<Edit> {
    insert(block, None, code, BlankLines { before: false, after: true })
}

/// What is written in a block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ItemKind {
    Argument,
    Block,
}

/// Adds `code` after `item`. A block, on either side, is set off by a blank line.
fn insert_after(block: &Block, item: &Item, code: &str, kind: ItemKind) -> Vec<Edit> {
    let is_block = kind == ItemKind::Block;
    insert(block, Some(item), code, BlankLines { before: is_block || item.as_block().is_some(), after: is_block })
}

/// Adds `name = value` after the last attribute that comes before any nested block.
pub fn add_attribute(block: &Block, code: &str) -> Vec<Edit> {
    let is_plain = |item: &&Item| item.as_attribute().is_some_and(|attribute| attribute.name() != "depends_on");
    let leading: Vec<_> = block.body.items.iter().take_while(is_plain).collect();
    let one_line = leading.iter().rev().find(|item| block.file.on_one_line(item.span()));
    match one_line.or(leading.last()) {
        Some(item) => insert_after(block, item, code, ItemKind::Argument),
        None => insert_first(block, code),
    }
}

/// Adds a nested block at the end, but before a closing `lifecycle`.
pub fn add_block(block: &Block, code: &str) -> Vec<Edit> {
    match block.body.items.iter().rev().find(|item| item.name() != "lifecycle") {
        Some(item) => insert_after(block, item, code, ItemKind::Block),
        None => insert_first(block, code),
    }
}

/// Adds top-level `code` after a top-level block.
pub fn add_top_level(after: &Block, code: &str) -> Edit {
    Edit::insert(&after.file, end_of(&after.file, after.span()), format!("\n\n{code}"))
}

/// Puts `code` in place of the item at `span`, which is in `parent`. Comments inside the item move above it.
pub fn replace(parent: &Block, span: Span, code: &str) -> Vec<Edit> {
    let file = &parent.file;
    let lost = crate::syntax::lexer::comments(file, span).map(|comment| file.text(comment));
    let lost = lost.filter(|comment| !code.contains(comment.lines().next().unwrap_or_default().trim_end()));
    let code: String = lost.map(|comment| comment.into_owned() + "\n").chain([code.to_owned()]).collect();
    if file.starts_line(span.start) || !code.contains('\n') {
        return vec![Edit::replace(file, span, reindent(&code, "", file.indent_at(span.start)))];
    }
    [open_up(parent), vec![Edit::replace(file, span, reindent(&code, "", &inner_indent(parent)))]].concat()
}

/// Gives `attribute`, which is in `parent`, another value.
pub fn replace_value(parent: &Block, attribute: &Attribute, value: &str) -> Vec<Edit> {
    let start = attribute.file.text(Span::new(attribute.key.span.start, attribute.value.start));
    replace(parent, attribute.span(), &format!("{start}{value}"))
}

/// The lines of the item at `span` with their trailing comment, if nothing else is on them.
pub(crate) fn own_lines(file: &SourceFile, span: Span) -> Option<Span> {
    let end = layout::trailing_end(file, span.end).filter(|_| file.starts_line(span.start))?;
    Some(Span::new(file.line_start(span.start), file.next_line_start(end)))
}

/// The item at `span` with the comments above and beside it, for writing somewhere else with no indentation.
pub(crate) fn carried_span(file: &SourceFile, span: Span) -> Span {
    match own_lines(file, span) {
        Some(_) => Span::new(layout::skip_blanks(file, layout::leading_start(file, span.start)), end_of(file, span)),
        None => span,
    }
}

/// Removes the items at `spans`, which are in `parent` and in order, with the blank lines that only set them off.
/// Comments beside or inside them must be written elsewhere, unless the edits are made discarding.
pub fn remove(parent: &Block, spans: impl IntoIterator<Item = Span>) -> Vec<Edit> {
    let file = &parent.file;
    let mut gaps: Vec<Span> = Vec::new();
    for span in spans {
        let inline = Span::new(layout::skip_blanks_back(file, span.start), layout::skip_comma(file, span.end));
        let gap = own_lines(file, span).unwrap_or(inline);
        match gaps.last_mut() {
            Some(last) if file.bytes[last.end..gap.start.max(last.end)].trim_ascii().is_empty() => last.end = gap.end,
            _ => gaps.push(gap),
        }
    }
    let inside = Span::new(parent.braces.start + 1, parent.braces.end - 1);
    let only_blanks = |start: usize, end: usize| file.bytes[start..end.max(start)].trim_ascii().is_empty();
    for gap in &mut gaps {
        let (is_first, is_last) = (only_blanks(inside.start, gap.start), only_blanks(gap.end, inside.end));
        let is_whole_lines = file.line_start(gap.start) == gap.start;
        let blank_above = is_whole_lines && is_blank_line(file, gap.start - 1);
        if is_first && is_last {
            *gap = inside;
        } else if is_whole_lines && (is_first || blank_above) && is_blank_line(file, gap.end) {
            gap.end = file.next_line_start(gap.end);
        } else if blank_above && is_last {
            gap.start = file.line_start(gap.start - 1);
        }
    }
    gaps.into_iter().map(|gap| Edit::replace(file, gap, "")).collect()
}

/// Takes the items at `spans` out of `source`, and writes `code` in `target`, which is that block or one near it.
pub(crate) fn transfer(source: &Block, spans: &[Span], target: &Block, code: &str, kind: ItemKind) -> Vec<Edit> {
    let (file, is_block) = (&source.file, kind == ItemKind::Block);
    let is_moved = |item: &Item| spans.iter().any(|span| span.contains(item.span()));
    let items = &source.body.items;
    let Some(first) = items.iter().position(is_moved).filter(|_| std::ptr::eq(source, target)) else {
        return [
            remove(source, spans.iter().copied()),
            if is_block { add_block(target, code) } else { add_attribute(target, code) },
        ]
        .concat();
    };
    // A block that becomes an argument joins the other arguments, and an argument that becomes a block goes below them.
    if !is_block
        && items[first].as_block().is_some()
        && items[0].as_attribute().is_some_and(|first| first.name() != "depends_on")
    {
        return [remove(source, spans.iter().copied()), add_attribute(target, code)].concat();
    }
    let following = items[first..].iter().take_while(|item| item.as_attribute().is_some());
    let last_argument = following.filter(|item| item.name() != "depends_on").last();
    if let Some(last) = last_argument.filter(|last| is_block && !is_moved(last)) {
        return [remove(source, spans.iter().copied()), insert_after(target, last, code, kind)].concat();
    }
    let mut edits = [replace(source, spans[0], code), remove(source, spans[1..].iter().copied())].concat();
    if let Some(lines) = own_lines(file, spans[0]).filter(|_| is_block) {
        let is_followed = spans.len() == 1 && first + 1 < items.len() && !is_blank_line(file, lines.end);
        edits.extend(
            (first > 0 && !is_blank_line(file, lines.start - 1)).then(|| Edit::insert(file, lines.start, "\n")),
        );
        edits.extend(is_followed.then(|| Edit::insert(file, lines.end, "\n")));
    }
    edits
}
