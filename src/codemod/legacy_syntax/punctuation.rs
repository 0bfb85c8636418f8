//! The quotes, commas, line breaks and repeats that 0.11 allowed among the items of a block.

use std::sync::Arc;

use super::notes::{Notes, REJECTED, Rule};
use crate::rewrite::body;
use crate::syntax::lexer::{self, Kind};
use crate::syntax::{Attribute, Block, Body, Item, Label, is_identifier};
use crate::text::{Edit, Location, SourceFile, Span};

static CROWDED: Rule =
    Rule { message: "items share a line", today: REJECTED, instruction: "give each item and the closing brace a line" };
static LATE_BRACE: Rule =
    Rule { message: "a block opens on the next line", today: REJECTED, instruction: "move the brace up" };
static COMMA: Rule = Rule { message: "a comma follows an item", today: REJECTED, instruction: "remove the comma" };
static QUOTED_NAME: Rule = Rule { message: "a name is quoted", today: REJECTED, instruction: "remove the quotes" };
static REPEAT: Rule =
    Rule { message: "an argument is set twice to one value", today: REJECTED, instruction: "remove the repeat" };

/// What lies before, between and after the items of a body that spans `whole`.
pub fn gaps(body: &Body, whole: Span) -> impl Iterator<Item = Span> + '_ {
    let starts = [whole.start].into_iter().chain(body.items.iter().map(|item| item.span().end));
    let ends = body.items.iter().map(|item| item.span().start).chain([whole.end]);
    starts.zip(ends).map(|(start, end)| Span::new(start, end))
}

/// Whether the block's items need lines of their own. Only a lone argument may share a line with both braces.
pub fn lines(block: &Block, notes: &mut Notes) -> bool {
    let unbroken = gaps(&block.body, block.braces).filter(|gap| !block.file.slice(*gap).contains(&b'\n')).count();
    let is_crowded = !matches!((&block.body.items[..], unbroken), (_, 0) | ([], _) | ([Item::Attribute(_)], 2));
    if is_crowded {
        notes.fix(&CROWDED, block.header(), body::open_up(block));
    }
    is_crowded
}

pub fn header(block: &Block, notes: &mut Notes) {
    unquote(&block.file, block.key, notes);
    let gap = Span::new(block.labels.last().unwrap_or(&block.key).span.end, block.braces.start);
    let text = block.file.slice(gap);
    if text.contains(&b'\n') {
        let edits = match text.trim_ascii().is_empty() {
            true => vec![Edit::replace(&block.file, gap, " ")],
            false => {
                let brace = Span::new(gap.start + text.trim_ascii_end().len(), gap.end + 1);
                vec![Edit::insert(&block.file, gap.start, " {"), Edit::replace(&block.file, brace, "")]
            }
        };
        notes.fix(&LATE_BRACE, block.header(), edits);
    }
}

pub fn commas(file: &Arc<SourceFile>, body: &Body, whole: Span, notes: &mut Notes) {
    for gap in gaps(body, whole).skip(1).filter(|gap| file.slice(*gap).contains(&b',')) {
        for (comma, _) in lexer::tokens(file, gap).filter(|(token, _)| token.kind == Kind::Comma) {
            notes.fix(&COMMA, Location::new(file, comma.span), vec![Edit::replace(file, comma.span, "")]);
        }
    }
}

fn unquote(file: &Arc<SourceFile>, name: Label, notes: &mut Notes) {
    if file.bytes[name.span.start] == b'"' && is_identifier(name.text(file)) {
        notes.fix(&QUOTED_NAME, Location::new(file, name.span), vec![Edit::replace(file, name.span, name.text(file))]);
    }
}

/// Checks the names of `arguments`, which are in `block`.
pub fn arguments(block: &Block, mut arguments: Vec<(&str, &Attribute)>, notes: &mut Notes) {
    // This only has to put equal names side by side, and lengths are the quickest to compare.
    arguments.sort_by_key(|(name, _)| (name.len(), *name));
    let (mut previous, mut repeats) = (None, Vec::new());
    for (name, attribute) in arguments {
        let file = &attribute.file;
        let location = || Location::new(file, attribute.key.span);
        match previous.replace((name, attribute)).filter(|(earlier, _)| *earlier == name) {
            None if is_identifier(name) => unquote(file, attribute.key, notes),
            None => notes.manual(location(), format!("`{name}` is not a valid argument name"), "rename it"),
            Some((_, earlier)) if is_plain_repeat(earlier, attribute) => repeats.push(attribute),
            Some(_) => notes.manual(
                location(),
                format!("`{name}` is set twice"),
                "keep one value, or drop each `=` if these are nested blocks",
            ),
        }
    }
    repeats.sort_by_key(|repeat| repeat.value);
    if let Some(first) = repeats.first() {
        notes.fix(&REPEAT, first.location(), body::remove(block, repeats.iter().map(|repeat| repeat.span())));
    }
}

/// 0.11 joined repeated lists and objects, so only a repeated scalar says nothing new.
fn is_plain_repeat(earlier: &Attribute, later: &Attribute) -> bool {
    let (file, value) = (&later.file, later.file.slice(later.value));
    let lines = body::own_lines(file, later.span());
    file.slice(earlier.value) == value
        && !matches!(value, [b'[' | b'{', ..])
        && lines.is_some_and(|lines| lexer::comments(file, lines).next().is_none())
}
