//! One of two values that are compared, and whether its type can decide the result.

use super::site::Site;
use crate::codemod::legacy_syntax::types::Type;
use crate::syntax::{Expr, ExprKind};
use crate::text::Edit;

pub const MAY_BE_FLAG: &str = "a bare `true` given here was \"1\" in 0.11, and becomes \"true\"";

#[derive(Clone)]
pub struct Operand {
    pub today: Type,
    /// A literal's value as 0.11 turned it into a string.
    pub literal: Option<String>,
    /// It keeps the type of whatever a caller gives.
    pub is_untyped: bool,
}

impl Operand {
    pub fn new(site: &Site, expr: &Expr) -> Self {
        let literal = match &expr.unwrapped().kind {
            ExprKind::String(text) => Some(text.clone()),
            ExprKind::Number(number) => Some(number.to_string()),
            ExprKind::Bool(flag) => Some(flag.to_string()),
            _ => None,
        };
        Self { today: site.types.of(expr), literal, is_untyped: site.types.is_untyped(expr) }
    }

    pub fn of_type(today: Type) -> Self {
        Self { today, literal: None, is_untyped: false }
    }

    /// Callers gave a number with quotes as often as without, whatever the default has.
    pub fn beside(&self, other: &Self) -> Self {
        let is_loose = matches!(self.today, Type::Text | Type::Number) && self.is_untyped && other.is_numeric();
        Self { today: if is_loose { Type::Single } else { self.today }, ..self.clone() }
    }

    pub fn is_flag(&self) -> bool {
        matches!(self.today, Type::Flag { .. })
    }

    pub fn is_open(&self) -> bool {
        matches!(self.today, Type::Single | Type::Unknown)
    }

    pub fn is_digit(&self) -> bool {
        matches!(self.literal.as_deref(), Some("0" | "1"))
    }

    pub fn is_numeric(&self) -> bool {
        let is_number = |text: &String| text.parse::<f64>().is_ok_and(f64::is_finite);
        self.today == Type::Number || self.literal.as_ref().is_some_and(is_number)
    }

    /// Whether the two may have been equal in 0.11, and have two types now.
    pub fn clashes_with(&self, other: &Self) -> bool {
        self.today != other.today && self.may_differ_from(other) && other.may_differ_from(self)
    }

    /// Other text than a number's or a boolean's is equal only to text, in both versions.
    fn may_differ_from(&self, other: &Self) -> bool {
        let is_convertible = |side: &Self| {
            side.is_numeric() || side.today == Type::Bool || matches!(side.literal.as_deref(), Some("true" | "false"))
        };
        match self.today {
            Type::List | Type::Map => false,
            _ if self.is_open() => is_convertible(other),
            _ => self.literal.is_none() || is_convertible(self),
        }
    }

    /// Converts `expr`, which is where this is written.
    pub fn as_type(&self, site: &Site, expr: &Expr, common: Type) -> Vec<Edit> {
        match (common, &self.literal) {
            _ if self.today == common => Vec::new(),
            (Type::Text, Some(text)) => site.replace(expr.unwrapped().span, format!("\"{text}\"")),
            (Type::Text, None) => site.enclose(expr.span, "tostring(", ")"),
            (Type::Number, _) => site.enclose(expr.span, "tonumber(", ")"),
            _ => site.enclose(expr.span, "tobool(", ")"),
        }
    }
}

/// Whether one of the values may be a boolean that stood for the other.
pub fn may_hold_flag(pair: [&Operand; 2]) -> bool {
    pair.iter().any(|it| it.is_open()) && !pair.iter().any(|it| it.is_numeric() && !it.is_digit())
}

/// Whether no conversion is right for a number, a string and a boolean alike.
pub fn is_ambiguous(pair: [&Operand; 2]) -> bool {
    pair.iter().any(|it| it.is_digit()) && pair.iter().any(|it| it.is_open())
}

pub fn report_ambiguous(site: &mut Site, comparison: &Expr) {
    let advice = "in 0.11 it held for a number, a string and a bare boolean alike; \
                  compare with a value of the type that is given here";
    site.manual(comparison.span, "a comparison with 0 or 1 may give another result", advice);
}
