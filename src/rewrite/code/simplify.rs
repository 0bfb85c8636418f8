//! Shorter code with exactly the same value.

use super::{Code, Piece};
use crate::eval::{self, Value};
use crate::syntax::{BinaryOperator, Expr, ExprKind, UnaryOperator};

impl Code {
    /// Its value, if that is exact from literals alone.
    pub fn constant(&self) -> Option<Value> {
        eval::exact(&self.parsed().file, self.expr()?)
    }

    /// Whether it is a constant, though perhaps one with more digits than [`constant`](Self::constant) can give.
    pub fn is_literal(&self) -> bool {
        fn is_literal(expr: &Expr) -> bool {
            !matches!(expr.kind, ExprKind::Name(_) | ExprKind::Call { .. })
                && expr.children().into_iter().all(is_literal)
        }
        self.expr().is_some_and(is_literal) || self.constant().is_some()
    }

    /// The same value as a literal, if it is a constant scalar or a list of them.
    pub fn folded(self) -> Self {
        fn literal(value: &Value) -> Option<Code> {
            Some(match value {
                Value::Null => Code::null(),
                Value::String(text) => Code::string(text),
                Value::List(elements) => Code::tuple(elements.iter().map(literal).collect::<Option<Vec<_>>>()?),
                other => Code::written(&*other.as_text()?),
            })
        }
        self.constant().filter(|_| !self.has_placeholder).as_ref().and_then(literal).unwrap_or(self)
    }

    /// Shorter, after constants were put into it. A conditional that they decide loses the type of its other arm, so
    /// this is not for one whose arms are collections of different kinds.
    pub fn simplified(self) -> Self {
        let part = |part| self.part(part).simplified();
        let truth = |code: &Self| code.constant().and_then(|value| value.boolean().ok());
        let shorter = match self.kind() {
            Some(ExprKind::Conditional(parts)) => match truth(&part(&parts[0])) {
                Some(holds) => Some(part(&parts[if holds { 1 } else { 2 }]))
                    .filter(|arm| !matches!(arm.kind(), Some(ExprKind::Tuple(elements)) if !elements.is_empty())),
                None => None,
            },
            Some(ExprKind::Binary(operator @ (BinaryOperator::And | BinaryOperator::Or), sides)) => {
                let [left, right] = sides.each_ref().map(part);
                let decides = *operator == BinaryOperator::Or;
                match (truth(&left), truth(&right)) {
                    (Some(known), _) | (_, Some(known)) if known == decides => Some(Self::bool(known)),
                    (Some(_), _) => Some(right),
                    (_, Some(_)) => Some(left),
                    _ => None,
                }
            }
            Some(ExprKind::For(each)) => {
                let is_empty = part(&each.collection).is_empty_collection()
                    || each.condition.as_ref().is_some_and(|condition| truth(&part(condition)) == Some(false));
                is_empty.then(|| Self::written(if each.key.is_some() { "{}" } else { "[]" }))
            }
            Some(ExprKind::Template(_)) => {
                let simplified = |piece| match piece {
                    Piece::Value(value) if value.text() != self.text() => Piece::Value(value.simplified()),
                    other => other,
                };
                let pieces: Vec<_> = self.clone().pieces().into_iter().map(simplified).collect();
                (pieces.len() > 1).then(|| Self::template(pieces))
            }
            _ => None,
        };
        shorter.unwrap_or(self).folded()
    }

    pub fn is_empty_collection(&self) -> bool {
        ["{}", "[]", "toset([])"].contains(&&*self.text())
    }

    /// `condition ? 1 : 0`
    pub fn one_or_none(condition: Self) -> Self {
        Self::conditional(condition, Self::number(1), Self::number(0))
    }

    pub fn negated(&self) -> Self {
        let compare = |[left, right]: &[Expr; 2], operator| self.part(left).binary(operator, self.part(right));
        match self.kind() {
            Some(ExprKind::Unary(UnaryOperator::Not, inner)) => self.part(inner.unwrapped()),
            Some(ExprKind::Binary(BinaryOperator::Eq, sides)) => compare(sides, BinaryOperator::NotEq),
            Some(ExprKind::Binary(BinaryOperator::NotEq, sides)) => compare(sides, BinaryOperator::Eq),
            _ => Self::unary(UnaryOperator::Not, self.clone()),
        }
    }

    /// The same value with no sensitive mark. Before Terraform 1.7, `nonsensitive` fails on a value that has none.
    pub fn unmarked(self) -> Self {
        Self::call("nonsensitive", [Self::call("sensitive", [self])])
    }

    /// What [`unmarked`](Self::unmarked) was given, or else this code.
    pub fn before_unmarking(&self) -> Self {
        fn argument<'a>(call: &'a Expr, function: &str) -> Option<&'a Expr> {
            let ExprKind::Call { name, args, .. } = &call.kind else { return None };
            args.first().filter(|_| name == function)
        }
        let inner = self.expr().and_then(|expr| argument(argument(expr, "nonsensitive")?, "sensitive"));
        inner.map_or_else(|| self.clone(), |inner| self.part(inner))
    }

    /// `condition ? [element] : []`, which switches a `dynamic` block on and off.
    pub fn switch(condition: Self, element: Self) -> Self {
        Self::conditional(condition, Self::tuple([element]), Self::tuple([]))
    }

    /// The condition and the element of a [`switch`](Self::switch), or of one that is written the other way round.
    pub fn as_switch(&self) -> Option<(Self, Self)> {
        let ExprKind::Conditional(parts) = self.kind()? else { return None };
        let (ExprKind::Tuple(then), ExprKind::Tuple(otherwise)) = (&parts[1].kind, &parts[2].kind) else { return None };
        match (&then[..], &otherwise[..]) {
            ([element], []) => Some((self.part(&parts[0]), self.part(element))),
            ([], [element]) => Some((self.part(&parts[0]).negated(), self.part(element))),
            _ => None,
        }
    }

    /// The pieces that it adds to a template.
    fn pieces(self) -> Vec<Piece> {
        let piece = |part: &Expr| match &part.kind {
            ExprKind::String(text) => Some(Piece::Text(text.clone())),
            ExprKind::Wrapped(inner) => Some(Piece::Value(self.part(inner))),
            _ => None,
        };
        let opened = match (self.constant().and_then(|value| value.as_text()), self.kind()) {
            _ if self.has_placeholder => None,
            (Some(text), _) => Some(vec![Piece::Text(text.to_string())]),
            (_, Some(ExprKind::Template(parts))) if self.parsed().is_one_line() => parts.iter().map(piece).collect(),
            _ => None,
        };
        opened.unwrap_or_else(|| vec![Piece::Value(self)])
    }
}

/// The same string, with no empty text and no two texts side by side.
pub(super) fn merged(pieces: impl IntoIterator<Item = Piece>) -> Vec<Piece> {
    let opened = pieces.into_iter().flat_map(|piece| match piece {
        Piece::Value(value) => value.pieces(),
        text => vec![text],
    });
    let mut merged = Vec::new();
    for piece in opened {
        match (merged.last_mut(), piece) {
            (_, Piece::Text(text)) if text.is_empty() => {}
            (Some(Piece::Text(before)), Piece::Text(text)) => *before += &text,
            (_, piece) => merged.push(piece),
        }
    }
    merged
}
