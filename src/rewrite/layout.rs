//! Indentation, and the lines that an item occupies.

use bstr::ByteSlice;

use crate::syntax::Block;
use crate::syntax::lexer::{self, Bracket, Kind};
use crate::text::{Edit, SourceFile, Span};

/// One level of indentation, as the file writes it.
pub fn indent_unit(file: &SourceFile) -> &str {
    // Tokens, because the text of a heredoc or a comment is indented by rules of its own.
    let mut is_in_block = false;
    for (token, depth) in lexer::tokens(file, file.whole()) {
        let start = token.span.start;
        match (token.kind, depth) {
            (Kind::Open(bracket), 0) => is_in_block = bracket == Bracket::Brace && file.indent_at(start).is_empty(),
            (Kind::Word | Kind::Open(Bracket::Quote), 1)
                if is_in_block && file.starts_line(start) && !file.indent_at(start).is_empty() =>
            {
                return file.indent_at(start);
            }
            _ => {}
        }
    }
    "  "
}

/// The indentation of the items in `block`, or what it will be once the block has a line for each.
pub fn inner_indent(block: &Block) -> String {
    let file = &block.file;
    match block.body.items.iter().map(|item| item.span().start).find(|&start| file.starts_line(start)) {
        Some(start) => file.indent_at(start).to_owned(),
        None => format!("{}{}", file.indent_at(block.key.span.start), indent_unit(file)),
    }
}

/// `code` with `old` at the start of every line but the first changed to `new`. Heredocs keep their text, which is
/// part of their value.
pub fn reindent(code: &str, old: &str, new: &str) -> String {
    with_line_starts(code, |line| (if line.starts_with(old) { old.len() } else { 0 }, new.to_owned()))
}

/// `code`, which has no indentation before its first line, with `unit` for each level of its own.
pub fn with_unit(code: &str, unit: &str) -> String {
    let file = SourceFile::new("", code);
    let own = indent_unit(&file);
    with_line_starts(code, |line| {
        let indent = line.len() - line.trim_start_matches(own).len();
        (indent, unit.repeat(indent / own.len()))
    })
}

/// `change` gets the rest of `code` from each later line that is not blank or in a heredoc. It says how many bytes go
/// there, and what comes in their place.
fn with_line_starts(code: &str, change: impl Fn(&str) -> (usize, String)) -> String {
    let file = SourceFile::new("", code);
    let mut result = String::with_capacity(code.len());
    let (mut copied, mut heredocs) = (0, 0);
    for (token, _) in lexer::tokens(&file, file.whole()) {
        match token.kind {
            Kind::Open(Bracket::Heredoc) => heredocs += 1,
            Kind::Close(Bracket::Heredoc) => heredocs -= 1,
            Kind::Newline
                if heredocs == 0
                    && !code[token.span.end..].starts_with(['\r', '\n'])
                    && token.span.end < code.len() =>
            {
                let (old, new) = change(&code[token.span.end..]);
                result += &code[copied..token.span.end];
                result += &new;
                copied = token.span.end + old;
            }
            _ => {}
        }
    }
    result + &code[copied..]
}

/// The source of `span`, as it would be written with no indentation before its first line.
pub fn lift(file: &SourceFile, span: Span) -> String {
    reindent(&file.text(span), file.indent_at(span.start), "")
}

/// The source of `span` after `edits`, which are inside it, with no indentation before its first line.
pub(crate) fn edited(file: &SourceFile, span: Span, edits: Vec<Edit>) -> String {
    let shifted =
        |edit: Edit| Edit { span: Span::new(edit.span.start - span.start, edit.span.end - span.start), ..edit };
    let mut edits: Vec<_> = edits.into_iter().map(shifted).collect();
    edits.sort_by_key(|edit| edit.span);
    edits.dedup_by(|one, other| one.span == other.span && one.text == other.text);
    let (draft, _) = SourceFile::new("", file.slice(span)).splice(&edits);
    reindent(&draft.text(draft.whole()), file.indent_at(span.start), "").replace("\r\n", "\n")
}

/// `header { ... }` around items that are written with no indentation.
pub fn block(header: &str, items: &str, unit: &str) -> String {
    if items.is_empty() {
        format!("{header} {{}}")
    } else {
        format!("{header} {{\n{unit}{}\n}}", reindent(items, "", unit))
    }
}

/// `name = value` lines, with their signs lined up as `terraform fmt` does.
pub(crate) fn arguments(all: &[(impl AsRef<str>, String)]) -> String {
    let lines = all.chunk_by(|one, next| !one.1.contains('\n') && !next.1.contains('\n')).flat_map(|aligned| {
        let width = aligned.iter().map(|(name, _)| name.as_ref().chars().count()).max().unwrap_or_default();
        aligned.iter().map(move |(name, value)| format!("{:width$} = {value}", name.as_ref()))
    });
    Vec::from_iter(lines).join("\n")
}

/// The offset after any blanks at `offset`.
pub fn skip_blanks(file: &SourceFile, offset: usize) -> usize {
    offset + file.bytes[offset..].iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()
}

/// The offset before any blanks that end at `offset`.
pub fn skip_blanks_back(file: &SourceFile, offset: usize) -> usize {
    offset - file.bytes[..offset].iter().rev().take_while(|byte| matches!(byte, b' ' | b'\t')).count()
}

/// The offset after a comma that follows `offset` on its line, or `offset`.
pub fn skip_comma(file: &SourceFile, offset: usize) -> usize {
    let next = skip_blanks(file, offset);
    if file.bytes.get(next) == Some(&b',') { next + 1 } else { offset }
}

/// The end of the line, if only a comma and comments follow `offset` on it.
pub fn trailing_end(file: &SourceFile, offset: usize) -> Option<usize> {
    let rest = Span::new(skip_comma(file, offset), file.line(offset).end.max(offset));
    let mut lexer = lexer::Lexer::new(file, rest);
    loop {
        match lexer.next_token().ok()? {
            None => return Some(rest.end),
            Some(token) if token.kind == Kind::Comment => {}
            Some(_) => return None,
        }
    }
}

/// Where the comment lines directly above the line of `offset` start, or where that line starts.
pub fn leading_start(file: &SourceFile, offset: usize) -> usize {
    let mut start = file.line_start(offset);
    while start > 0 && file.line_number(start) > 1 {
        let above = file.line(start - 1);
        let text = file.slice(above).trim_ascii();
        // A line that ends in `*/` may be the tail of a longer comment.
        if !(text.starts_with(b"#") || text.starts_with(b"//")) || text.contains_str("*/") {
            break;
        }
        start = above.start;
    }
    start
}

pub fn ends_in_heredoc(file: &SourceFile, span: Span) -> bool {
    let last = || lexer::tokens(file, span).last();
    file.slice(span).contains(&b'\n') && last().is_some_and(|(token, _)| token.kind == Kind::Close(Bracket::Heredoc))
}

pub fn is_blank_line(file: &SourceFile, offset: usize) -> bool {
    offset < file.bytes.len() && file.slice(file.line(offset)).trim_ascii().is_empty()
}

/// The comments in `span`, each followed by a line end and `indent`.
pub fn comment_lines(file: &SourceFile, span: Span, indent: &str) -> String {
    lexer::comments(file, span).map(|comment| format!("{}\n{indent}", file.text(comment))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_code_shows_how_a_file_is_indented() {
        let cases = [
            ("a { # note\n  b = <<EOT\n{\n    text\n}\nEOT\n}\n", "  "),
            ("/*\na {\n        b = 1\n}\n*/\na {\n\n\tb = 1\n}\n", "\t"),
            ("a {\n      # note\n    b = 1\n}\n", "    "),
            ("a = <<EOT\n{\n      ${b}\n}\nEOT\n", "  "),
            ("a {}\nb {\r\n   c = 1\r\n}\r\n", "   "),
        ];
        for (code, unit) in cases {
            assert_eq!(indent_unit(&SourceFile::new("", code)), unit, "{code}");
        }
    }

    #[test]
    fn reindenting_leaves_heredocs_and_blank_lines_alone() {
        let code = "a {\n    b = <<EOT\n  text\n  EOT\n\n    c = 1\n  }";
        assert_eq!(reindent(code, "  ", ""), "a {\n  b = <<EOT\n  text\n  EOT\n\n  c = 1\n}");
    }
}
