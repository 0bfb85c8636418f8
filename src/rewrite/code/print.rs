//! The one printer. It knows how tightly each kind of code binds, and what each place needs.

use super::{Code, For, Node, Piece, Step};
use crate::syntax::{AccessKind, BinaryOperator, Expr, ExprKind, quote};

/// Where code goes, from the place that takes anything to the one that takes least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    /// An argument's whole value.
    Argument,
    /// After the `in` of a `for`, where line breaks mean nothing.
    Collection,
    /// An element, a field's value or a function's argument.
    Element,
    /// Any part of a conditional. Another conditional there is easier to read in parentheses.
    Choice,
    /// Beside a binary operator of this precedence.
    Operand(u8),
    /// After `!` or `-`.
    Negated,
    /// Before `.name` or `[index]`.
    Base,
    /// An object's key, where a bare name would be taken as text.
    Key,
}

impl Place {
    /// Where `child` stands in `parent`.
    pub fn of_child(parent: &Expr, child: &Expr) -> Self {
        let is = |part: &Expr| part.span == child.span;
        match &parent.kind {
            ExprKind::Object(fields) if fields.iter().any(|(key, _)| is(key)) => Self::Key,
            ExprKind::Traversal(base, _) if is(base) => Self::Base,
            ExprKind::Unary(..) => Self::Negated,
            ExprKind::Binary(operator, sides) => Self::Operand(operator.precedence() + u8::from(is(&sides[1]))),
            ExprKind::Conditional(_) => Self::Choice,
            ExprKind::For(each) if is(&each.collection) => Self::Collection,
            // Line breaks mean nothing here either.
            ExprKind::Parenthesised(_) => Self::Collection,
            _ => Self::Element,
        }
    }
}

impl Code {
    /// The text for `place`, in parentheses only if it needs them there.
    pub fn at(&self, place: Place) -> String {
        let written = self.parsed();
        match written.expr.as_ref().map(|expr| &expr.kind) {
            Some(ExprKind::Wrapped(inner))
                if place != Place::Argument && written.is_one_line() && !written.is_verbatim =>
            {
                self.part(inner).at(place)
            }
            // `terraform fmt` would join a parenthesis to the `in`.
            Some(ExprKind::Parenthesised(inner)) if place == Place::Collection => self.part(inner).at(place),
            // A heredoc's last line must end before anything follows it.
            _ if place != Place::Argument && written.ends_in_heredoc() => format!("({}\n)", written.text()),
            _ if self.tightest_place() < place || place != Place::Collection && written.has_bare_line_break() => {
                format!("({})", written.text())
            }
            _ => written.text(),
        }
    }

    /// The last place where it can stand bare.
    fn tightest_place(&self) -> Place {
        let is_splat = |kind: &AccessKind| matches!(kind, AccessKind::Splat | AccessKind::LegacySplat);
        match self.expr().map(|expr| &expr.kind) {
            Some(ExprKind::Conditional(_)) | None => Place::Element,
            Some(ExprKind::Binary(operator, _)) => Place::Operand(operator.precedence()),
            Some(ExprKind::Unary(..)) => Place::Negated,
            // A step after a splat would apply to each element.
            Some(ExprKind::Traversal(_, steps)) if steps.iter().any(|step| is_splat(&step.kind)) => Place::Negated,
            Some(ExprKind::String(_) | ExprKind::Template(_) | ExprKind::Parenthesised(_)) => Place::Key,
            Some(_) => Place::Base,
        }
    }
}

pub(super) fn print(node: &Node) -> String {
    let list = |parts: &[Code]| parts.iter().map(|part| part.at(Place::Element)).collect::<Vec<_>>().join(", ");
    match node {
        Node::Written(written) => written.text(),
        Node::Unary(operator, operand) => format!("{operator}{}", operand.at(Place::Negated)),
        Node::Binary(operator, [left, right]) => {
            let tighter = Place::Operand(operator.precedence() + 1);
            // `a == b != null` is valid, and hard to read.
            let is_equality = matches!(operator, BinaryOperator::Eq | BinaryOperator::NotEq);
            let left = left.at(if is_equality { tighter } else { Place::Operand(operator.precedence()) });
            format!("{left} {operator} {}", right.at(tighter))
        }
        Node::Conditional(parts) => {
            let [condition, then, otherwise] = parts.each_ref().map(|part| part.at(Place::Choice));
            format!("{condition} ? {then} : {otherwise}")
        }
        Node::Call(function, args) => format!("{function}({})", list(args)),
        Node::Tuple(elements) => format!("[{}]", list(elements)),
        Node::Traversal(base, steps) => base.at(Place::Base) + &steps.iter().map(step).collect::<String>(),
        Node::Template(pieces) => template(pieces),
        Node::For(each) => comprehension(each),
    }
}

fn step(step: &Step) -> String {
    match step {
        Step::Attribute(name) => format!(".{name}"),
        Step::Index(key) => format!("[{}]", key.at(Place::Element)),
        Step::LegacyIndex(index) => format!(".{index}"),
        Step::Splat => "[*]".to_owned(),
        Step::LegacySplat => ".*".to_owned(),
    }
}

/// `code` as `terraform fmt` writes it after `${`.
pub fn interpolated(code: String) -> String {
    if code.starts_with('{') { format!(" {code}") } else { code }
}

/// No two texts are neighbours, so each is escaped whole.
fn template(pieces: &[Piece]) -> String {
    let mut printed = String::from('"');
    for (index, piece) in pieces.iter().enumerate() {
        match piece {
            Piece::Value(value) => printed += &format!("${{{}}}", interpolated(value.at(Place::Element))),
            Piece::Text(text) => {
                // A `$` just before `${` would escape it.
                let plain = if index + 1 < pieces.len() { text.trim_end_matches('$') } else { text };
                let quoted = quote(plain);
                printed += &quoted[1..quoted.len() - 1];
                if plain.len() < text.len() {
                    printed += &format!("${{\"{}\"}}", &text[plain.len()..]);
                }
            }
        }
    }
    printed + "\""
}

fn comprehension(each: &For) -> String {
    let key_name = each.key_name.as_ref().map(|name| format!("{name}, ")).unwrap_or_default();
    let head = format!("for {key_name}{} in {}", each.value_name, each.collection.at(Place::Collection));
    let filter = each.condition.as_ref().map(|condition| format!(" if {}", condition.at(Place::Element)));
    let (value, filter) = (each.value.at(Place::Element), filter.unwrap_or_default());
    match &each.key {
        None => format!("[{head} : {value}{filter}]"),
        Some(key) => {
            let grouping = if each.grouped { "..." } else { "" };
            format!("{{ {head} : {} => {value}{grouping}{filter} }}", key.at(Place::Element))
        }
    }
}
