//! Old syntax inside a value. Tokens show whether there is any, so most values are never parsed.

use bstr::ByteSlice;

use super::nesting::{MAP_AS_BLOCK, add_equals};
use super::notes::{Notes, REJECTED, Rule};
use super::{calls, interpolation, punctuation};
use crate::syntax::lexer::{self, Bracket, Kind, Token};
use crate::syntax::{Attribute, Block, Item, is_identifier, outline_object, quote};
use crate::text::{Edit, Location, Span};

static LINE_BREAK: Rule =
    Rule { message: "a quoted string holds a line break", today: REJECTED, instruction: "write it as `\\n`" };
static HEXADECIMAL: Rule =
    Rule { message: "a number is hexadecimal", today: REJECTED, instruction: "write it in decimal" };
static DOTTED_KEY: Rule = Rule { message: "a map key has a dot", today: REJECTED, instruction: "quote the key" };
static NO_COMMA: Rule =
    Rule { message: "map entries share a line with no comma", today: REJECTED, instruction: "add a comma" };

pub fn check(attribute: &Attribute, notes: &mut Notes) {
    let (file, code) = (&attribute.file, attribute.file.slice(attribute.value));
    if let Some(number) =
        code.strip_prefix(b"0x").and_then(|digits| u64::from_str_radix(digits.to_str().ok()?, 16).ok())
    {
        let edit = Edit::replace(file, attribute.value, number.to_string());
        return notes.fix(&HEXADECIMAL, attribute.location(), vec![edit]);
    }
    if code.starts_with(b"{") && outline_object(attribute).is_some_and(|object| entries(&object, notes)) {
        return;
    }
    if !may_be_old(code) {
        return;
    }
    let signs = Signs::of(attribute);
    if !signs.line_breaks.is_empty() {
        let edits = signs.line_breaks.iter().map(|&line_end| Edit::replace(file, line_end, "\\n")).collect();
        return notes.fix(&LINE_BREAK, attribute.location(), edits);
    }
    match signs.needs_parsing.then(|| attribute.expr()) {
        None => {}
        Some(Ok(value)) => {
            calls::check(file, value, notes);
            interpolation::check(file, value, notes);
        }
        Some(Err(problem)) => notes.manual(
            attribute.location(),
            format!("`{}` may hold old syntax, and cannot be parsed ({})", attribute.name(), problem.message),
            "rewrite it by hand; in text, write `%{` as `%${\"{\"}`",
        ),
    }
}

fn may_be_old(code: &[u8]) -> bool {
    memchr::memchr2_iter(b'{', b'(', code).any(|at| match &code[..=at] {
        [.., b'$' | b'%', b'{'] => true,
        before => before.ends_with(b"list(") || before.ends_with(b"map("),
    })
}

#[derive(Default)]
struct Signs {
    /// It has a lone interpolation, a `list` or `map` call, or a `%{` that starts no directive.
    needs_parsing: bool,
    /// The line ends inside quoted strings.
    line_breaks: Vec<Span>,
}

impl Signs {
    fn of(attribute: &Attribute) -> Self {
        let file = &attribute.file;
        let mut signs = Self::default();
        let mut open: Vec<Token> = Vec::new();
        let mut previous = Span::at(attribute.value.start);
        for (token, _) in lexer::tokens(file, attribute.value) {
            if open.last().is_some_and(|opener| opener.kind == Kind::Open(Bracket::Quote)) {
                let breaks = memchr::memchr_iter(b'\n', &file.bytes[previous.end..token.span.start]);
                let line_end = |at: usize| Span::new(at - usize::from(file.bytes[at - 1] == b'\r'), at + 1);
                signs.line_breaks.extend(breaks.map(|at| line_end(previous.end + at)));
            }
            match token.kind {
                Kind::Open(bracket) => {
                    signs.needs_parsing |= match bracket {
                        Bracket::Round => is_old_function(file.slice(previous)),
                        Bracket::Interpolation => is_stray_percent(&file.bytes[token.span.start..]),
                        _ => false,
                    };
                    open.push(token);
                }
                Kind::Close(bracket) => {
                    let opener = open.pop().map_or(0, |opener| opener.span.start);
                    signs.needs_parsing |= bracket == Bracket::Interpolation
                        && file.bytes[token.span.end..].starts_with(b"\"")
                        && open.last().is_some_and(|it| it.kind == Kind::Open(Bracket::Quote) && it.span.end == opener);
                }
                _ => {}
            }
            previous = token.span;
        }
        signs
    }
}

fn is_old_function(word: &[u8]) -> bool {
    let name = word.rsplit(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_').next();
    matches!(name, Some(b"list" | b"map"))
}

fn is_stray_percent(code: &[u8]) -> bool {
    let Some(inside) = code.strip_prefix(b"%{") else { return false };
    let inside = inside.strip_prefix(b"~").unwrap_or(inside).trim_ascii_start();
    !["if", "else", "end", "for"].iter().any(|word| inside.starts_with_str(word))
}

/// Whether the object's entries are written as only 0.11 read them.
fn entries(object: &Block, notes: &mut Notes) -> bool {
    let file = &object.file;
    let mut is_old = false;
    let mut fix = |rule, span, edit, notes: &mut Notes| {
        notes.fix(rule, Location::new(file, span), vec![edit]);
        is_old = true;
    };
    let is_key = |item: &Item| {
        let has_labels = item.as_block().is_some_and(|block| !block.labels.is_empty());
        !has_labels && (file.bytes[item.span().start] == b'"' || is_identifier(item.name()) || is_dotted(item.name()))
    };
    // A `for` expression or a `key: value` entry can be outlined too, but not rightly.
    if !object.body.items.iter().all(is_key) {
        return false;
    }
    let mut nested = Vec::new();
    for (item, gap) in object.body.items.iter().zip(punctuation::gaps(&object.body, object.braces).skip(1)) {
        let key = item.name_location().span;
        if key.start == item.span().start && is_dotted(item.name()) {
            fix(&DOTTED_KEY, key, Edit::replace(file, key, quote(item.name())), notes);
        }
        if gap.end < object.braces.end && file.slice(gap).find_byteset(",\n").is_none() {
            fix(&NO_COMMA, item.span(), Edit::insert(file, gap.start, ","), notes);
        }
        match item {
            Item::Block(block) => fix(&MAP_AS_BLOCK, key, add_equals(block), notes),
            Item::Attribute(entry) if file.bytes[entry.value.start] == b'{' => nested.extend(outline_object(entry)),
            Item::Attribute(_) => {}
        }
    }
    nested.iter().fold(is_old, |is_old, inner| entries(inner, notes) || is_old)
}

/// A key such as `guestinfo.data`. One that starts as a reference does may be a slip for `(var.x)`, so it is left.
fn is_dotted(key: &str) -> bool {
    key.split_once('.').is_some_and(|(root, _)| {
        is_identifier(root)
            && !["var", "local", "each", "module", "data"].contains(&root)
            && key.chars().all(|c| c.is_alphanumeric() || "._-".contains(c))
    })
}
