//! Finds a file's blocks and attributes. It accepts what either Terraform 0.11 or a current version reads.

use std::sync::{Arc, OnceLock};

use bstr::ByteSlice;

use super::lexer::{self, Bracket, Kind, Lexer, Token};
use super::{Attribute, Block, Body, Item, Label};
use crate::text::{Problem, SourceFile, Span};

pub fn outline(file: &Arc<SourceFile>) -> Result<Body, Problem> {
    lexer::check_line_ends(file)?;
    check_blanks(file)?;
    let body = Parser::new(file, file.whole()).body()?.0;
    check_encoding(file)?;
    Ok(body)
}

/// Reads the `{ ... }` of `name = { ... }` as if it were a block.
pub fn outline_object(attribute: &Attribute) -> Option<Block> {
    let (file, braces) = (&attribute.file, attribute.value);
    let mut parser = Parser::new(file, braces);
    parser.next().ok()?.filter(|token| token.kind == Kind::Open(Bracket::Brace))?;
    let (body, end) = parser.body().ok()?;
    (end == braces.end).then(|| Block { file: file.clone(), key: attribute.key, labels: Vec::new(), braces, body })
}

/// Code that is pasted from a web page often has no-break spaces, which look like blanks and are not.
fn check_blanks(file: &SourceFile) -> Result<(), Problem> {
    let tokens = (!file.bytes.is_ascii()).then(|| lexer::tokens(file, file.whole()));
    for (word, _) in tokens.into_iter().flatten().filter(|(token, _)| token.kind == Kind::Word) {
        let is_false_blank = |c: &char| !c.is_ascii() && c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}');
        if let Some(blank) = file.slice(word.span).chars().find(is_false_blank) {
            let message = format!(
                "this line has U+{:04X}, which Terraform does not take for a space; retype it",
                u32::from(blank)
            );
            return Err(Problem::at(file, word.span.start, message));
        }
    }
    Ok(())
}

/// Terraform lets only comments hold bytes that are not UTF-8.
fn check_encoding(file: &SourceFile) -> Result<(), Problem> {
    if file.bytes.is_utf8() {
        return Ok(());
    }
    let mut start = 0;
    for comment in lexer::comments(file, file.whole()).chain([Span::at(file.bytes.len())]) {
        if let Err(error) = file.bytes[start..comment.start].to_str() {
            let message = "this line is not UTF-8, the only encoding that Terraform reads; save the file as UTF-8";
            return Err(Problem::at(file, start + error.valid_up_to(), message));
        }
        start = comment.end;
    }
    Ok(())
}

struct Parser<'a> {
    file: &'a Arc<SourceFile>,
    lexer: Lexer<'a>,
    /// Tokens that were read too early; the last one comes first.
    unread: Vec<Token>,
}

impl<'a> Parser<'a> {
    fn new(file: &'a Arc<SourceFile>, span: Span) -> Self {
        Self { file, lexer: Lexer::new(file, span), unread: Vec::new() }
    }

    /// The next token that is not a comment.
    fn next(&mut self) -> Result<Option<Token>, Problem> {
        if let Some(token) = self.unread.pop() {
            return Ok(Some(token));
        }
        loop {
            match self.lexer.next_token()? {
                Some(token) if token.kind == Kind::Comment => {}
                other => return Ok(other),
            }
        }
    }

    /// The next token, with a whole bracketed group or string given as one `Word`. A brace is given as itself.
    fn next_term(&mut self) -> Result<Option<Token>, Problem> {
        match self.next()? {
            Some(token @ Token { kind: Kind::Open(bracket), .. }) if bracket != Bracket::Brace => {
                self.group(token).map(Some)
            }
            other => Ok(other),
        }
    }

    fn group(&mut self, opener: Token) -> Result<Token, Problem> {
        let end = self.lexer.skip_group()?;
        Ok(Token { kind: Kind::Word, span: Span::new(opener.span.start, end) })
    }

    /// The items up to the closing brace or the end of the file, and the offset after them.
    fn body(&mut self) -> Result<(Body, usize), Problem> {
        let mut items = Vec::new();
        loop {
            let end = match self.next_term()? {
                None => self.file.bytes.len(),
                Some(Token { kind: Kind::Close(_), span }) => span.end,
                Some(Token { kind: Kind::Newline | Kind::Comma, .. }) => continue,
                Some(token) => {
                    let key = self.label(token)?;
                    items.push(self.item(key)?);
                    continue;
                }
            };
            return Ok((Body { items }, end));
        }
    }

    fn label(&self, token: Token) -> Result<Label, Problem> {
        let first = self.file.bytes[token.span.start];
        if token.kind == Kind::Word && (first.is_ascii_alphanumeric() || matches!(first, b'"' | b'_' | 128..)) {
            return Ok(Label { span: token.span });
        }
        let message = format!("expected the name of an argument or block, found `{}`", char::from(first));
        Err(Problem::at(self.file, token.span.start, message))
    }

    fn item(&mut self, key: Label) -> Result<Item, Problem> {
        let mut labels = Vec::new();
        let mut line_ended = false;
        loop {
            match self.next_term()? {
                Some(Token { kind: Kind::Equals, span }) if labels.is_empty() => {
                    let value = self.value(span)?;
                    return Ok(Item::Attribute(Attribute {
                        file: self.file.clone(),
                        key,
                        value,
                        parsed: OnceLock::new(),
                    }));
                }
                Some(Token { kind: Kind::Open(_), span }) => {
                    let (body, end) = self.body()?;
                    let braces = Span::new(span.start, end);
                    return Ok(Item::Block(Block { file: self.file.clone(), key, labels, braces, body }));
                }
                // 0.11 lets the brace stand on the next line.
                Some(Token { kind: Kind::Newline, .. }) => line_ended = true,
                Some(token @ Token { kind: Kind::Word, .. }) if !line_ended => labels.push(self.label(token)?),
                _ => {
                    return Err(Problem::at(
                        self.file,
                        key.span.start,
                        "expected `=` or `{` after the name on this line",
                    ));
                }
            }
        }
    }

    fn is_stuck_to_string(&self, word: Token) -> bool {
        matches!(self.file.bytes[word.span.start - 1..], [b'"', next, ..] if next == b'"' || next.is_ascii_alphanumeric())
    }

    fn value(&mut self, equals: Span) -> Result<Span, Problem> {
        // The value so far, and the term after it, which in 0.11 may be the name of the next attribute.
        let (mut value, mut last): (Option<Span>, Option<Token>) = (None, None);
        let joined = |value: Option<Span>, term: Token| value.map_or(term.span, |start| start.to(term.span));
        loop {
            let term = match (self.next_term()?, last) {
                (Some(Token { kind: Kind::Newline, .. }), None) => continue,
                (Some(token @ Token { kind: Kind::Open(_), .. }), _) => self.group(token)?,
                (Some(token @ Token { kind: Kind::Word, .. }), Some(_)) if self.is_stuck_to_string(token) => {
                    return Err(Problem::at(
                        self.file,
                        token.span.start,
                        "text follows a string; write a quote inside one as `\\\"`",
                    ));
                }
                (Some(token @ Token { kind: Kind::Word, .. }), _) => token,
                (Some(token @ Token { kind: Kind::Equals, .. }), Some(name)) => {
                    self.unread.extend([token, name]);
                    break;
                }
                (end, _) => {
                    self.unread.extend(end);
                    value = last.map(|term| joined(value, term));
                    break;
                }
            };
            value = last.replace(term).map(|previous| joined(value, previous));
        }
        value.ok_or_else(|| Problem::at(self.file, equals.start, "expected a value after `=`"))
    }
}
