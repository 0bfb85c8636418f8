//! A piece of HCL code that is put together from others.

use std::sync::Arc;

use crate::eval::{self, Value};
use crate::rewrite::layout;
use crate::syntax::{BinaryOperator, Expr, ExprKind, UnaryOperator, parse_expression, quote};
use crate::text::{SourceFile, Span};

/// An expression, written with no indentation.
#[derive(Clone)]
pub struct Snippet {
    file: Arc<SourceFile>,
    /// `None` if it cannot be parsed, which leaves it fit to be copied.
    pub expr: Option<Expr>,
}

/// How tightly the place where a snippet goes binds. Binary operators have the levels between.
pub const ANYWHERE: u8 = 0;
pub const CONDITION: u8 = 1;
pub const OPERAND: u8 = 100;
pub const BASE: u8 = 101;

impl Snippet {
    pub fn new(text: impl Into<String>) -> Self {
        let file = SourceFile::new("", text.into());
        Self { expr: parse_expression(&file, file.whole()).ok(), file }
    }

    pub fn copied(file: &SourceFile, span: Span) -> Self {
        Self::new(layout::lift(file, span).replace("\r\n", "\n"))
    }

    pub fn text(&self) -> String {
        self.file.text(self.file.whole()).into_owned()
    }

    /// A part of this snippet.
    pub fn part(&self, part: &Expr) -> Self {
        Self::copied(&self.file, part.span)
    }

    pub fn kind(&self) -> Option<&ExprKind> {
        self.expr.as_ref().map(|expr| &expr.unwrapped().kind)
    }

    pub fn constant(&self) -> Option<Value> {
        eval::exact(&self.file, self.expr.as_ref()?)
    }

    pub fn is_null(&self) -> bool {
        matches!(self.kind(), Some(ExprKind::Null))
    }

    pub fn is_quoted(&self) -> bool {
        matches!(self.expr.as_ref().map(|expr| &expr.kind), Some(ExprKind::String(_) | ExprKind::Template(_)))
            && self.file.bytes.starts_with(b"\"")
    }

    /// The text for a place that binds as tightly as `level`, in parentheses only where they are needed.
    pub fn at(&self, level: u8) -> String {
        let own = match self.expr.as_ref().map(|expr| &expr.kind) {
            Some(ExprKind::Wrapped(inner)) if self.file.on_one_line(self.file.whole()) => {
                return self.part(inner).at(level);
            }
            Some(ExprKind::Conditional(_)) | None => ANYWHERE,
            Some(ExprKind::Binary(operator, _)) => CONDITION + operator.precedence(),
            Some(ExprKind::Unary(..)) => OPERAND,
            Some(_) => BASE,
        };
        // A heredoc's last line must end before anything follows it.
        match (self.file.bytes.starts_with(b"<<"), own < level) {
            (true, _) => format!("({}\n)", self.text()),
            (_, true) => format!("({})", self.text()),
            _ => self.text(),
        }
    }

    /// The text for after the `in` of a `for`, where `terraform fmt` would join a parenthesis to the keyword.
    pub fn after_in(&self) -> String {
        let bare = self.expr.as_ref().map_or_else(|| self.clone(), |expr| self.part(expr.unwrapped()));
        bare.at(ANYWHERE)
    }

    /// The condition and the element of `condition ? [element] : []`, or of the same the other way round.
    pub fn as_switch(&self) -> Option<(Self, Self)> {
        let ExprKind::Conditional(parts) = self.kind()? else { return None };
        match (&parts[1].kind, &parts[2].kind) {
            (ExprKind::Tuple(one), ExprKind::Tuple(none)) if one.len() == 1 && none.is_empty() => {
                Some((self.part(&parts[0]), self.part(&one[0])))
            }
            (ExprKind::Tuple(none), ExprKind::Tuple(one)) if one.len() == 1 && none.is_empty() => {
                Some((self.part(&parts[0]).negated(), self.part(&one[0])))
            }
            _ => None,
        }
    }

    fn negated(&self) -> Self {
        let compare = |sides: &[Expr; 2], sign| {
            let [left, right] = sides.each_ref().map(|side| self.part(side).text());
            Self::new(format!("{left} {sign} {right}"))
        };
        match self.kind() {
            Some(ExprKind::Unary(UnaryOperator::Not, inner)) => self.part(inner),
            Some(ExprKind::Binary(BinaryOperator::Eq, sides)) => compare(sides, "!="),
            Some(ExprKind::Binary(BinaryOperator::NotEq, sides)) => compare(sides, "=="),
            _ => Self::new(format!("!{}", self.at(OPERAND))),
        }
    }

    /// The same value as a literal, if it is a constant scalar or a list of them.
    pub fn folded(self) -> Self {
        fn literal(value: &Value) -> Option<String> {
            match value {
                Value::Null => Some("null".to_owned()),
                Value::String(text) => Some(quote(text)),
                Value::List(elements) => {
                    Some(format!("[{}]", elements.iter().map(literal).collect::<Option<Vec<_>>>()?.join(", ")))
                }
                other => other.as_text().map(|text| text.to_string()),
            }
        }
        self.constant().as_ref().and_then(literal).map_or(self, Self::new)
    }

    /// The text with some of its parts replaced. They are in order.
    pub fn with_parts(&self, parts: impl IntoIterator<Item = (Span, String)>) -> String {
        spliced(&self.file, self.file.whole(), parts)
    }
}

/// The text of `whole` with `parts` of it, which are in order, replaced.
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
