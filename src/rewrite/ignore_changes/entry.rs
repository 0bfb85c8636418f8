//! Parses one `ignore_changes` entry, in any spelling that people write, valid or not.

use crate::model::{AttrPath, Step};
use crate::syntax::{is_identifier, unquote};

#[derive(Debug)]
pub struct Entry {
    /// Without its quotes and parentheses.
    pub text: String,
    pub is_quoted: bool,
    pub is_parenthesised: bool,
    /// Empty if the entry is not a path: a wildcard, or an expression.
    pub segments: Vec<Segment>,
}

#[derive(Debug)]
pub struct Segment {
    pub kind: SegmentKind,
    /// Where its text starts in the entry's, after any dot.
    pub start: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SegmentKind {
    /// Whatever stands between dots, so it need not be an identifier.
    Name(String),
    /// `.0`
    Dotted(usize),
    /// `[0]`
    Index(usize),
    Key(String),
    /// `.*`, `[*]`, or a dot at the end.
    Splat,
    /// `.%` or `.#`, which held the length in 0.11's flat state.
    Count,
}

impl Entry {
    pub fn parse(written: &str) -> Self {
        let mut text = written.trim();
        while let Some(inner) = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
            text = inner.trim();
        }
        let (unquoted, is_parenthesised) = (unquote(text), text.len() < written.trim().len());
        let is_quoted = unquoted.is_some();
        let text = unquoted.as_deref().unwrap_or(text).trim().to_owned();
        Self { segments: segments(&text, is_quoted).unwrap_or_default(), text, is_quoted, is_parenthesised }
    }

    /// The names in the path, with keys that could be names: `rules["subnets"]` and `"rules.0.subnets"` both give
    /// `rules` and `subnets`.
    pub fn names(&self) -> Vec<&str> {
        let names = self.segments.iter().filter_map(|segment| match &segment.kind {
            SegmentKind::Name(name) | SegmentKind::Key(name) => Some(name.as_str()),
            _ => None,
        });
        names.filter(|name| is_identifier(name)).collect()
    }

    /// The path as it is written, which a schema may show to be wrong. None if it is no path, or names a length.
    pub fn path(&self) -> Option<AttrPath> {
        let step = |segment: &Segment| match &segment.kind {
            SegmentKind::Name(name) => Some(Step::Name(name.clone())),
            SegmentKind::Dotted(index) | SegmentKind::Index(index) => Some(Step::Index(*index)),
            SegmentKind::Key(key) => Some(Step::Key(key.clone())),
            SegmentKind::Splat => Some(Step::Every),
            SegmentKind::Count => None,
        };
        self.segments.iter().map(step).collect::<Option<AttrPath>>().filter(|path| !path.is_empty())
    }

    /// Whether Terraform gets as far as checking the path against the schema.
    pub fn is_well_formed(&self) -> bool {
        let is_dotted = |segment: &Segment| matches!(segment.kind, SegmentKind::Dotted(_));
        let is_allowed = |segment: &Segment| match &segment.kind {
            SegmentKind::Name(name) => is_identifier(name),
            SegmentKind::Dotted(_) => !self.is_quoted,
            SegmentKind::Index(_) | SegmentKind::Key(_) => true,
            SegmentKind::Splat | SegmentKind::Count => false,
        };
        // `.0.1` is read as the number 0.1.
        !self.is_parenthesised
            && self.segments.iter().all(is_allowed)
            && !self.segments.windows(2).any(|pair| pair.iter().all(is_dotted))
    }
}

fn segments(text: &str, is_quoted: bool) -> Option<Vec<Segment>> {
    let mut segments = Vec::new();
    let mut at = 0;
    while at < text.len() {
        let rest = &text[at..];
        let (kind, start, length) = match rest.strip_prefix('[') {
            Some(inner) if at > 0 => bracketed(inner).map(|(kind, length)| (kind, at, length + 1))?,
            _ => {
                let dot = if at == 0 { 0 } else { rest.strip_prefix('.').map(|_| 1)? };
                let word = &rest[dot..dot + rest[dot..].find(['.', '[']).unwrap_or(rest.len() - dot)];
                (
                    dotted(if is_quoted { word } else { word.trim() }, is_quoted, dot + at == text.len())?,
                    at + dot,
                    dot + word.len(),
                )
            }
        };
        segments.push(Segment { kind, start });
        at = text.len() - text[at + length..].trim_start().len();
    }
    matches!(segments.first()?.kind, SegmentKind::Name(_)).then_some(segments)
}

fn dotted(word: &str, is_quoted: bool, is_last: bool) -> Option<SegmentKind> {
    Some(match word {
        "" if is_last => SegmentKind::Splat,
        "" => return None,
        "*" => SegmentKind::Splat,
        "%" | "#" => SegmentKind::Count,
        _ if word.bytes().all(|byte| byte.is_ascii_digit())
            && let Ok(index) = word.parse() =>
        {
            SegmentKind::Dotted(index)
        }
        _ if !is_quoted && word.contains(|c: char| c.is_whitespace() || "\"(){}]?".contains(c)) => return None,
        _ => SegmentKind::Name(word.to_owned()),
    })
}

/// What follows a `[`, and its length up to and including the `]`.
fn bracketed(text: &str) -> Option<(SegmentKind, usize)> {
    let mut search_from = 0;
    if let Some(quoted) = text.trim_start().strip_prefix('"') {
        let closing = closing_quote(quoted)?;
        search_from = text.len() - quoted.len() + closing;
    }
    let end = search_from + text[search_from..].find(']')?;
    let kind = match text[..end].trim() {
        "*" => SegmentKind::Splat,
        key if key.starts_with('"') => SegmentKind::Key(unquote(key)?),
        index => SegmentKind::Index(index.parse().ok()?),
    };
    Some((kind, end + 1))
}

/// The offset of the first quote in `text` that no backslash escapes.
fn closing_quote(text: &str) -> Option<usize> {
    let mut characters = text.char_indices();
    loop {
        match characters.next()? {
            (offset, '"') => return Some(offset),
            (_, '\\') => _ = characters.next(),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Entry, SegmentKind::*};

    fn kinds(text: &str) -> Vec<super::SegmentKind> {
        Entry::parse(text).segments.into_iter().map(|segment| segment.kind).collect()
    }

    #[test]
    fn paths_are_split_at_dots_and_brackets_but_not_inside_keys() {
        assert_eq!(
            kinds(r#"a.0.b["x.]\"y"][*]"#),
            [Name("a".into()), Dotted(0), Name("b".into()), Key("x.]\"y".into()), Splat]
        );
        assert_eq!(kinds(r#"("tags.%")"#), [Name("tags".into()), Count]);
        assert_eq!(kinds(r#""tags.""#), [Name("tags".into()), Splat]);
    }

    #[test]
    fn expressions_are_not_paths() {
        for text in ["tags[var.k]", "var.b ? a : b", "concat([a])", "\"${var.x}\"", "[a]", "a[-1]", "*", "\"\""] {
            assert_eq!(kinds(text), [], "{text}");
        }
    }
}
