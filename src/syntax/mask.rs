//! Prepares an expression for hcl-edit, without moving a byte, by blanking what it misreads.
//!
//! hcl-edit rejects some comments and line breaks that Terraform allows, lets an empty heredoc swallow what follows,
//! and takes exponential time on heredocs in interpolations. So each heredoc becomes a blank string, and is parsed by itself.
//! It also rejects an object that repeats a key, so the repeat is respelled; keys are read from the file.

use std::collections::{HashMap, HashSet};

use super::lexer::{Bracket, Kind, Lexer};
use crate::limits;
use crate::text::{Problem, SourceFile, Span};

pub struct Masked {
    /// The expression with every heredoc still in place.
    bytes: Vec<u8>,
    start: usize,
    /// By where they start.
    pub heredocs: HashMap<usize, Heredoc>,
    /// Every heredoc's span, in order of their starts.
    spans: Vec<Span>,
}

#[derive(Clone, Copy)]
pub struct Heredoc {
    pub span: Span,
    pub content: Span,
    pub indented: bool,
}

struct Open<'a> {
    span: Span,
    line_breaks_matter: bool,
    keys: usize,
    names: HashSet<&'a [u8]>,
}

impl Open<'_> {
    /// A spelling of `name`, as long as it is, that no key of this object is likely to have.
    fn stand_in(&self, name: &[u8]) -> Vec<u8> {
        let letters =
            (0..name.len() as u32).map(|place| self.keys.checked_div(26_usize.saturating_pow(place)).unwrap_or(0));
        letters.map(|letter| b'Z' - (letter % 26) as u8).collect()
    }
}

impl Masked {
    pub fn new(file: &SourceFile, span: Span) -> Result<Self, Problem> {
        let mut bytes = file.slice(span).to_vec();
        let mut blank = |part: Span| bytes[part.start - span.start..part.end - span.start].fill(b' ');
        let mut heredocs = HashMap::new();
        let mut open: Vec<Open> = Vec::new();
        let mut after_opener = false;
        // The last word, or the text of the last string.
        let mut term = Span::default();
        let mut repeated_keys = Vec::new();
        let mut lexer = Lexer::new(file, span);
        while let Some(token) = lexer.next_token()? {
            match (token.kind, open.last_mut()) {
                (Kind::Comment, _) => blank(token.span),
                (Kind::Newline, inside) => {
                    if file.bytes[..token.span.start].ends_with(b"\r") && token.span.start > span.start {
                        blank(Span::new(token.span.start - 1, token.span.start));
                    }
                    if !inside.is_some_and(|inside| inside.line_breaks_matter) {
                        blank(token.span);
                    }
                }
                (Kind::Open(bracket), _) => {
                    open.push(Open {
                        span: token.span,
                        line_breaks_matter: bracket == Bracket::Brace,
                        keys: 0,
                        names: HashSet::new(),
                    });
                }
                (Kind::Close(bracket), _) => {
                    let opener = open.pop().map_or(token.span, |closed| closed.span);
                    term = if bracket == Bracket::Quote {
                        Span::new(opener.end, token.span.start)
                    } else {
                        Span::default()
                    };
                    if bracket == Bracket::Heredoc {
                        let content = Span::new(opener.end, token.span.start);
                        let indented = file.slice(opener).starts_with(b"<<-");
                        heredocs.insert(opener.start, Heredoc { span: opener.to(token.span), content, indented });
                    }
                }
                (Kind::Word, Some(inside)) if after_opener && file.slice(token.span) == b"for" => {
                    inside.line_breaks_matter = false
                }
                (kind, Some(inside)) if inside.line_breaks_matter => {
                    inside.keys += usize::from(kind == Kind::Equals || file.slice(token.span).contains(&b':'));
                    let name = file.slice(term);
                    if kind == Kind::Equals && !name.is_empty() && !name.contains(&b'{') && !inside.names.insert(name) {
                        repeated_keys.push((term, inside.stand_in(name)));
                    }
                    term = token.span;
                    if inside.keys > limits::OBJECT_KEYS {
                        let message = format!("this object is past the limit of {} keys", limits::OBJECT_KEYS);
                        return Err(Problem::at(file, inside.span.start, message));
                    }
                }
                _ => {}
            }
            if !matches!(token.kind, Kind::Comment | Kind::Newline) {
                after_opener = matches!(token.kind, Kind::Open(_));
            }
        }
        for (key, stand_in) in repeated_keys {
            bytes[key.start - span.start..key.end - span.start].copy_from_slice(&stand_in);
        }
        let mut spans: Vec<Span> = heredocs.values().map(|heredoc| heredoc.span).collect();
        spans.sort();
        Ok(Self { bytes, start: span.start, heredocs, spans })
    }

    /// The text of `span`, with each heredoc inside it as a blank string.
    pub fn text(&self, span: Span) -> String {
        let mut bytes = self.bytes[span.start - self.start..span.end - self.start].to_vec();
        let from = self.spans.partition_point(|heredoc| heredoc.start < span.start);
        let mut done = span.start;
        for heredoc in self.spans[from..].iter().take_while(|heredoc| heredoc.start < span.end) {
            if heredoc.start >= done {
                let hidden = &mut bytes[heredoc.start - span.start..heredoc.end - span.start];
                hidden.fill(b' ');
                hidden[0] = b'"';
                hidden[hidden.len() - 1] = b'"';
                done = heredoc.end;
            }
        }
        String::from_utf8_lossy(&bytes).into_owned()
    }
}
