//! Code as text, with its parse.

use std::sync::Arc;

use crate::rewrite::layout;
use crate::syntax::lexer::{self, Kind};
use crate::syntax::{Expr, parse_expression};
use crate::text::{SourceFile, Span};

pub struct Written {
    pub file: Arc<SourceFile>,
    pub expr: Option<Expr>,
    pub is_verbatim: bool,
}

impl Written {
    pub fn new(text: String) -> Self {
        let file = SourceFile::new("", text);
        Self { expr: parse_expression(&file, file.whole()).ok(), file, is_verbatim: false }
    }

    pub fn text(&self) -> String {
        self.file.text(self.file.whole()).into_owned()
    }

    pub fn is_one_line(&self) -> bool {
        !self.file.bytes.contains(&b'\n')
    }

    /// Whether it has a line break outside all brackets, as code that was taken out of parentheses may.
    pub fn has_bare_line_break(&self) -> bool {
        !self.is_one_line()
            && lexer::tokens(&self.file, self.file.whole())
                .any(|(token, depth)| token.kind == Kind::Newline && depth == 0)
    }

    pub fn ends_in_heredoc(&self) -> bool {
        layout::ends_in_heredoc(&self.file, self.file.whole())
    }
}

/// The text of `whole` with `parts` of it, which are in order, replaced. It has no indentation before its first line.
pub fn spliced(file: &SourceFile, whole: Span, parts: impl IntoIterator<Item = (Span, String)>) -> String {
    let (mut text, mut copied) = (String::new(), whole.start);
    for (span, replacement) in parts {
        text += &file.text(Span::new(copied, span.start));
        text += &layout::reindent(&replacement, "", file.indent_at(span.start));
        copied = span.end;
    }
    layout::reindent(&(text + &file.text(Span::new(copied, whole.end))), file.indent_at(whole.start), "")
        .replace("\r\n", "\n")
}
