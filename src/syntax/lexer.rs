//! Splits HCL, 0.11's included, into structural tokens, and checks that brackets, strings and heredocs close.
//!
//! Operators, numbers and dots are left inside words: hcl-edit reads those when an expression is needed.

use bstr::ByteSlice;

use crate::limits;
use crate::text::{BOM, Problem, SourceFile, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A run of code with no blank or structural character in it.
    Word,
    Equals,
    Comma,
    Newline,
    /// Without its line end.
    Comment,
    Open(Bracket),
    /// Closes the innermost open bracket.
    Close(Bracket),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bracket {
    Brace,
    Square,
    Round,
    /// Literal text yields no token: only interpolations come between a quote's or heredoc's two ends.
    Quote,
    /// Opens with `<<MARKER` and its line end; closes with the last line, without its line end.
    Heredoc,
    /// `${` or `%{`.
    Interpolation,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
}

const fn byte_set(members: &[u8]) -> [bool; 256] {
    let mut set = [false; 256];
    let mut index = 0;
    while index < members.len() {
        set[members[index] as usize] = true;
        index += 1;
    }
    set
}

const ENDS_WORD: [bool; 256] = byte_set(b" \t\r\n,={}[]()\"#/<\\\0");
const AFFECTS_BALANCE: [bool; 256] = byte_set(b"{}[]()\"#/<>\\\0");
const ENDS_TEXT: [bool; 256] = byte_set(b"\"\\\n{");

pub(super) const NOT_UTF8: &str =
    "the file holds NUL bytes, as UTF-16 does; Terraform reads only UTF-8, so save it as that";

const CONFLICT: &str = "this line marks a merge conflict; resolve it first";

pub struct Lexer<'a> {
    file: &'a SourceFile,
    /// The file up to the end of the span being read.
    bytes: &'a [u8],
    at: usize,
    open: Vec<(Bracket, Span)>,
}

impl<'a> Lexer<'a> {
    pub fn new(file: &'a SourceFile, span: Span) -> Self {
        let at = if span.start == 0 && file.slice(span).starts_with(BOM) { BOM.len() } else { span.start };
        Self { file, bytes: &file.bytes[..span.end], at, open: Vec::new() }
    }

    /// How many brackets are open.
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    pub fn next_token(&mut self) -> Result<Option<Token>, Problem> {
        self.scan::<false>()
    }

    /// Moves past the end of the bracket that was opened last, and gives that offset.
    pub fn skip_group(&mut self) -> Result<usize, Problem> {
        let depth = self.open.len();
        while self.open.len() >= depth && self.scan::<true>()?.is_some() {}
        Ok(self.at)
    }

    /// With `BALANCE_ONLY`, tokens that cannot open or close anything are passed over, which is several times faster.
    #[inline(always)]
    fn scan<const BALANCE_ONLY: bool>(&mut self) -> Result<Option<Token>, Problem> {
        match self.open.last() {
            Some((Bracket::Quote, _)) => return self.quoted_text().map(Some),
            Some(&(Bracket::Heredoc, opener)) => return self.heredoc_text(opener).map(Some),
            _ => {}
        }
        match BALANCE_ONLY {
            true => self.skip_to(|byte| AFFECTS_BALANCE[usize::from(byte)]),
            false => self.skip_to(|byte| !matches!(byte, b' ' | b'\t' | b'\r')),
        }
        let start = self.at;
        let token = match &self.bytes[start..] {
            [] if self.open.is_empty() => return Ok(None),
            [] => return Err(self.unclosed()),
            [b'\n', ..] => self.take(Kind::Newline, 1),
            [b',', ..] => self.take(Kind::Comma, 1),
            [b'{', ..] => self.open(Bracket::Brace, 1)?,
            [b'[', ..] => self.open(Bracket::Square, 1)?,
            [b'(', ..] => self.open(Bracket::Round, 1)?,
            [b'"', ..] => self.open(Bracket::Quote, 1)?,
            [closer @ (b'}' | b']' | b')'), ..] => self.close_bracket(*closer)?,
            rest @ ([b'#', ..] | [b'/', b'/', ..]) => {
                let line = &rest[..rest.find_byte(b'\n').unwrap_or(rest.len())];
                self.take(Kind::Comment, line.strip_suffix(b"\r").unwrap_or(line).len())
            }
            [b'/', b'*', rest @ ..] => match rest.find("*/") {
                Some(length) => self.take(Kind::Comment, length + 4),
                None => return Err(Problem::at(self.file, start, "this `/*` comment is never closed")),
            },
            rest @ ([b'<', b'<', b'<', ..] | [b'>', b'>', b'>', ..])
                if is_conflict_marker(rest) && self.file.starts_line(start) =>
            {
                return Err(Problem::at(self.file, start, CONFLICT));
            }
            rest @ [b'<', b'<', ..] if let Some(length) = heredoc_opener(rest) => {
                self.open(Bracket::Heredoc, length)?
            }
            [0, ..] => return Err(Problem::at(self.file, start, NOT_UTF8)),
            [b'=', b'=' | b'>', ..] | [b'<' | b'>' | b'!', b'=', ..] | [b'\\', _, ..] => self.take(Kind::Word, 2),
            [b'=', ..] => self.take(Kind::Equals, 1),
            _ => self.word(),
        };
        Ok(Some(token))
    }

    #[inline(always)]
    fn skip_to(&mut self, stop: impl Fn(u8) -> bool) {
        let rest = &self.bytes[self.at..];
        self.at += rest.iter().position(|&byte| stop(byte)).unwrap_or(rest.len());
    }

    #[inline(always)]
    fn take(&mut self, kind: Kind, length: usize) -> Token {
        self.at += length;
        Token { kind, span: Span::new(self.at - length, self.at) }
    }

    fn word(&mut self) -> Token {
        let start = self.at;
        self.at += 1;
        self.skip_to(|byte| ENDS_WORD[usize::from(byte)]);
        if matches!(self.bytes[self.at - 1..], [b'!' | b'>', b'=', ..]) {
            self.at += 1;
        }
        Token { kind: Kind::Word, span: Span::new(start, self.at) }
    }

    #[inline(always)]
    fn open(&mut self, bracket: Bracket, length: usize) -> Result<Token, Problem> {
        if self.open.len() == limits::NESTING {
            return Err(Problem::at(
                self.file,
                self.at,
                format!("nested past the limit of {} levels", limits::NESTING),
            ));
        }
        let token = self.take(Kind::Open(bracket), length);
        self.open.push((bracket, token.span));
        Ok(token)
    }

    #[inline(always)]
    fn close_bracket(&mut self, closer: u8) -> Result<Token, Problem> {
        let message = match (self.open.pop(), closer) {
            (Some((bracket @ (Bracket::Brace | Bracket::Interpolation), _)), b'}')
            | (Some((bracket @ Bracket::Square, _)), b']')
            | (Some((bracket @ Bracket::Round, _)), b')') => return Ok(self.take(Kind::Close(bracket), 1)),
            (Some((_, opener)), _) => {
                format!(
                    "does not match the `{}` on line {}",
                    self.file.text(opener),
                    self.file.line_number(opener.start)
                )
            }
            (None, _) => "closes nothing".to_owned(),
        };
        Err(Problem::at(self.file, self.at, format!("this `{}` {message}", char::from(closer))))
    }

    #[cold]
    fn unclosed(&self) -> Problem {
        let opener = self.open.last().map_or(Span::at(self.at), |(_, opener)| *opener);
        let hint =
            if self.file.slice(opener).starts_with(b"<<") { "; its marker must stand alone on a line" } else { "" };
        Problem::at(self.file, opener.start, format!("this `{}` is never closed{hint}", self.file.text(opener).trim()))
    }

    /// Whether the `{` at the cursor is the second byte of an unescaped `${` or `%{`.
    fn at_interpolation(&self) -> bool {
        matches!(self.bytes[..self.at], [.., before, sign @ (b'$' | b'%')] if before != sign)
    }

    fn open_interpolation(&mut self) -> Result<Token, Problem> {
        self.at -= 1;
        self.open(Bracket::Interpolation, 2)
    }

    #[inline(always)]
    fn quoted_text(&mut self) -> Result<Token, Problem> {
        loop {
            self.skip_to(|byte| ENDS_TEXT[usize::from(byte)]);
            match &self.bytes[self.at..] {
                [b'"', ..] => {
                    self.open.pop();
                    return Ok(self.take(Kind::Close(Bracket::Quote), 1));
                }
                [b'{', ..] if self.at_interpolation() => return self.open_interpolation(),
                [b'{', ..] => self.at += 1,
                [b'\\', _, ..] => self.at += 2,
                // 0.11 allows a line break in a string that is itself inside an interpolation.
                [b'\n', ..] if self.open.iter().any(|(bracket, _)| *bracket == Bracket::Interpolation) => self.at += 1,
                _ => return Err(self.unclosed()),
            }
        }
    }

    fn heredoc_text(&mut self, opener: Span) -> Result<Token, Problem> {
        let marker = self.file.slice(opener).trim_start_with(|c| c == '<' || c == '-').trim_ascii();
        loop {
            let rest = &self.bytes[self.at..];
            if self.bytes[self.at - 1] == b'\n' {
                let line = &rest[..rest.find_byte(b'\n').unwrap_or(rest.len())];
                if line.trim_ascii() == marker {
                    self.open.pop();
                    return Ok(self.take(Kind::Close(Bracket::Heredoc), line.trim_ascii_end().len()));
                }
            }
            self.at += memchr::memchr2(b'\n', b'{', rest).ok_or_else(|| self.unclosed())?;
            if self.bytes[self.at] == b'{' && self.at_interpolation() {
                return self.open_interpolation();
            }
            self.at += 1;
        }
    }
}

/// Whether a name may hold `byte`. Each byte of a character outside ASCII counts.
pub fn is_name_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | 128..)
}

/// The length of `<<MARKER` or `<<-MARKER` with its line end.
fn heredoc_opener(text: &[u8]) -> Option<usize> {
    let marker = text[2..].iter().take_while(|byte| is_name_byte(byte));
    match marker.count() + 2 {
        2 => None,
        end => [&b"\n"[..], b"\r\n"].iter().find(|eol| text[end..].starts_with(eol)).map(|eol| end + eol.len()),
    }
}

fn is_conflict_marker(text: &[u8]) -> bool {
    text.starts_with(b"<<<<<<<") || text.starts_with(b">>>>>>>")
}

/// `problem`, or the merge conflict that is its likely cause. One that starts inside a heredoc shows only further on.
pub(super) fn blame_conflict(file: &SourceFile, problem: Problem) -> Problem {
    let mut line_starts = [0].into_iter().chain(memchr::memchr_iter(b'\n', &file.bytes).map(|end| end + 1));
    let marker = line_starts.find(|&start| is_conflict_marker(&file.bytes[start..]));
    marker.map_or(problem, |start| Problem::at(file, start, CONFLICT))
}

pub(super) fn check_line_ends(file: &SourceFile) -> Result<(), Problem> {
    match memchr::memchr(b'\n', &file.bytes).is_none() && file.bytes.trim_ascii_end().contains(&b'\r') {
        true => Err(Problem::at(
            file,
            0,
            "its lines end in a bare CR, which Terraform does not read; save it with LF or CRLF",
        )),
        false => Ok(()),
    }
}

/// Checks that everything that `file` opens is closed.
pub fn check_balance(file: &SourceFile) -> Result<(), Problem> {
    check_line_ends(file)?;
    let mut lexer = Lexer::new(file, file.whole());
    while lexer.scan::<true>()?.is_some() {}
    Ok(())
}

/// The tokens of a span that is known to be balanced, each with the number of brackets around it.
pub fn tokens(file: &SourceFile, span: Span) -> impl Iterator<Item = (Token, usize)> + '_ {
    let mut lexer = Lexer::new(file, span);
    std::iter::from_fn(move || {
        let token = lexer.next_token().ok()??;
        Some((token, lexer.depth() - usize::from(matches!(token.kind, Kind::Open(_)))))
    })
}

/// The comments in a span that is known to be balanced.
pub fn comments(file: &SourceFile, span: Span) -> impl Iterator<Item = Span> + '_ {
    let mut lexer = Lexer::new(file, span);
    let tokens = std::iter::from_fn(move || lexer.scan::<true>().ok()?);
    tokens.filter(|token| token.kind == Kind::Comment).map(|token| token.span)
}

/// What follows `directive` in a comment such as `# tfmod:expand rules[*].subnets`.
pub fn directive<'a>(comment: &'a str, directive: &str) -> Option<&'a str> {
    let text = comment.strip_prefix("/*").map_or(comment, |inner| inner.trim_end_matches("*/"));
    let rest = text.trim_start_matches(['#', '/']).trim().strip_prefix(directive)?;
    (rest.is_empty() || rest.starts_with(char::is_whitespace)).then(|| rest.trim())
}
