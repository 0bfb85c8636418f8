//! `"${x}"`, which means just `x`, at any depth.

use std::sync::Arc;

use super::notes::{Notes, Rule};
use crate::model;
use crate::references::{Form, Target, hops_of};
use crate::syntax::lexer::{self, Bracket, Kind};
use crate::syntax::{AccessKind, Expr, ExprKind};
use crate::text::{Edit, Location, SourceFile, Span};

pub static WRAPPED: Rule = Rule {
    message: "a string holds only an interpolation",
    today: "it means the expression inside",
    instruction: "write the expression by itself",
};

/// What surrounds an expression, as far as it decides on parentheses.
#[derive(Clone, Copy, PartialEq)]
enum Position {
    /// In brackets, where line breaks mean nothing.
    Enclosed,
    /// The value of an argument or a key, which a line break ends.
    Value,
    Key,
    Operand,
    /// Before `.name` or `[index]`.
    Base,
    /// An interpolation that is one part of a longer string.
    TemplatePart,
}

pub fn check(file: &Arc<SourceFile>, value: &Expr, notes: &mut Notes) {
    let mut edits = Vec::new();
    visit(file, value, Position::Value, &mut edits);
    let first = edits.first().map_or(value.span, |opener: &Edit| Span::new(opener.span.start, value.span.end));
    notes.fix(&WRAPPED, Location::new(file, first), edits);
}

fn visit(file: &Arc<SourceFile>, expr: &Expr, position: Position, edits: &mut Vec<Edit>) {
    if let ExprKind::Wrapped(inner) = &expr.kind
        && position != Position::TemplatePart
        && let Some((unwrapping, is_bare)) = unwrap(file, expr.span, inner, position)
    {
        edits.extend(unwrapping);
        return visit(file, inner, if is_bare { position } else { Position::Enclosed }, edits);
    }
    for (index, child) in expr.children().into_iter().enumerate() {
        let position = match &expr.kind {
            ExprKind::Template(_) => Position::TemplatePart,
            ExprKind::Object(_) => [Position::Key, Position::Value][index % 2],
            // The call may become an object in this same pass.
            ExprKind::Call { name, .. } if name == "map" => [Position::Key, Position::Value][index % 2],
            ExprKind::Unary(..) | ExprKind::Binary(..) | ExprKind::Conditional(_) => Position::Operand,
            ExprKind::Traversal(..) if index == 0 => Position::Base,
            _ => Position::Enclosed,
        };
        visit(file, child, position, edits);
    }
}

/// The edits, and whether they leave `inner` with no parentheses. None where the string holds more than blanks and
/// `inner`, or a heredoc, whose end needs its own line.
fn unwrap(file: &Arc<SourceFile>, string: Span, inner: &Expr, position: Position) -> Option<([Edit; 2], bool)> {
    let (opener, closer) = (Span::new(string.start, string.start + 3), Span::new(string.end - 2, string.end));
    let padding = [Span::new(opener.end, inner.span.start), Span::new(inner.span.end, closer.start)];
    let has_heredoc = || lexer::tokens(file, inner.span).any(|(token, _)| token.kind == Kind::Open(Bracket::Heredoc));
    let is_tall = !file.on_one_line(inner.span);
    if padding.iter().any(|gap| file.slice(*gap).contains(&b'~')) || is_tall && has_heredoc() {
        return None;
    }
    // Parentheses in the quotes' places keep comments, and keep the lines between them rightly indented.
    let must_stay = |gap: &Span| !file.slice(*gap).trim_ascii().is_empty() || is_tall && !file.on_one_line(*gap);
    if padding.iter().any(must_stay) {
        return Some(([Edit::replace(file, opener, "("), Edit::replace(file, closer, ")")], false));
    }
    let joins = |byte: Option<&u8>| byte.is_some_and(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(byte));
    let is_bare = !needs_parentheses(file, inner, position)
        && !joins(file.bytes[..string.start].last())
        && !joins(file.bytes.get(string.end));
    let (before, after) = if is_bare { ("", "") } else { ("(", ")") };
    let edits = [Edit::replace(file, opener.to(padding[0]), before), Edit::replace(file, padding[1].to(closer), after)];
    Some((edits, is_bare))
}

fn needs_parentheses(file: &Arc<SourceFile>, inner: &Expr, position: Position) -> bool {
    let is_splat = |kind: &AccessKind| matches!(kind, AccessKind::Splat | AccessKind::LegacySplat);
    match (position, &inner.kind) {
        (Position::Enclosed, _) | (_, ExprKind::Parenthesised(_) | ExprKind::String(_) | ExprKind::Template(_)) => {
            false
        }
        (Position::Key, _) => true,
        (Position::Operand | Position::Base, ExprKind::Unary(..) | ExprKind::Binary(..) | ExprKind::Conditional(_)) => {
            true
        }
        (Position::Base, ExprKind::Number(_)) => true,
        (Position::Base, _) if hops_of(file, inner).as_deref().and_then(Target::of).is_some_and(ends_with_address) => {
            true
        }
        (Position::Base, ExprKind::Traversal(_, steps)) if steps.iter().any(|step| is_splat(&step.kind)) => true,
        _ => breaks_a_line(file, inner.span),
    }
}

/// Whether a step straight after it would be read as a part of the address: as an instance's key, or a call's output.
fn ends_with_address(target: Target) -> bool {
    match target.address.kind() {
        model::Kind::Module => target.rest.len() < 2 && target.rest.iter().all(|hop| hop.form != Form::Dot),
        kind => kind.is_typed() && target.rest.is_empty(),
    }
}

/// Whether the code breaks a line outside all brackets, which would end it early as a value.
pub fn breaks_a_line(file: &SourceFile, code: Span) -> bool {
    !file.on_one_line(code) && lexer::tokens(file, code).any(|(token, depth)| token.kind == Kind::Newline && depth == 0)
}
