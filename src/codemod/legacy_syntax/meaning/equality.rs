//! `==` and `!=`. 0.11 converted the right side to the left side's type, and now two types are never equal.

use super::flags;
use super::site::Site;
use crate::codemod::legacy_syntax::notes::Rule;
use crate::codemod::legacy_syntax::types::Type;
use crate::syntax::{Expr, ExprKind};
use crate::text::Edit;

static EQUALITY: Rule = Rule {
    message: "0.11 converted the sides of a comparison to one type",
    today: "values of two types are never equal",
    instruction: "convert them",
};

struct Side<'e> {
    expr: &'e Expr,
    today: Type,
    /// A literal's value as 0.11 turned it into a string.
    literal: Option<String>,
}

pub fn check(site: &mut Site, comparison: &Expr, left: &Expr, right: &Expr) {
    if !site.dialect.is_old() || [left, right].iter().any(|side| matches!(side.kind, ExprKind::Null)) {
        return;
    }
    let mut sides = [left, right].map(|expr| Side::new(site, expr));
    let common = sides[0].type_in_0_11();
    for (own, other) in [(0, 1), (1, 0)] {
        if let Type::Flag { is_text } = sides[own].today {
            return with_flag(site, comparison, &sides[own], &sides[other], is_text, common);
        }
    }
    let is_digit = |side: &Side| matches!(side.literal.as_deref(), Some("0" | "1"));
    if common == Type::Text && sides.iter().any(is_digit) && sides.iter().any(Side::is_open) {
        let advice = "in 0.11 it held for a number, a string and a bare boolean alike; \
                      compare with a value of the type that is given here";
        return site.manual(comparison.span, "a comparison with 0 or 1 may give another result", advice);
    }
    // Callers gave a number with quotes as often as without, whatever the default has.
    for (own, other) in [(0, 1), (1, 0)] {
        if matches!(sides[own].today, Type::Text | Type::Number)
            && sides[other].is_numeric()
            && site.types.is_untyped(sides[own].expr)
        {
            sides[own].today = Type::Single;
        }
    }
    let [left, right] = &sides;
    if left.today != right.today && left.may_differ_from(right) && right.may_differ_from(left) {
        let edits = sides.iter().filter(|side| side.today != common).flat_map(|side| side.as_type(site, common));
        let may_be_flag = sides.iter().any(Side::is_open) && !sides.iter().any(|it| it.is_numeric() && !is_digit(it));
        let doubt = may_be_flag.then_some("a bare `true` given here was \"1\" in 0.11, and becomes \"true\"");
        site.restore(&EQUALITY, comparison.span, edits.collect(), doubt);
    }
}

fn with_flag(site: &mut Site, comparison: &Expr, flag: &Side, other: &Side, is_text: bool, common: Type) {
    match (other.literal.as_deref(), other.today) {
        _ if flag.today == other.today || common == Type::Bool && !is_text => {}
        (Some("0" | "1"), Type::Text) => flags::compared(site, comparison, flag.expr, "\"1\" : \"0\""),
        (Some("0" | "1"), _) => flags::compared(site, comparison, flag.expr, "1 : 0"),
        // They were unequal, and still are.
        (Some(_), Type::Text) if !is_text => {}
        _ => site.manual(
            comparison.span,
            "a comparison with a boolean may give another result",
            "0.11 read a bare `true` as \"1\", and a quoted one as \"true\"; \
             test the value itself, and check which branch the state has",
        ),
    }
}

impl<'e> Side<'e> {
    fn new(site: &Site, expr: &'e Expr) -> Self {
        let literal = match &expr.unwrapped().kind {
            ExprKind::String(text) => Some(text.clone()),
            ExprKind::Number(number) => Some(number.to_string()),
            ExprKind::Bool(flag) => Some(flag.to_string()),
            _ => None,
        };
        Self { expr, today: site.types.of(expr), literal }
    }

    /// Whatever was stored, or taken out of a map, was a string.
    fn type_in_0_11(&self) -> Type {
        let is_stored = self.expr.unwrapped().as_reference().is_some_and(|(root, _)| root != "count");
        if !is_stored && matches!(self.today, Type::Number | Type::Bool) { self.today } else { Type::Text }
    }

    fn is_open(&self) -> bool {
        matches!(self.today, Type::Single | Type::Unknown)
    }

    fn is_numeric(&self) -> bool {
        let is_number = |text: &String| text.parse::<f64>().is_ok_and(f64::is_finite);
        self.today == Type::Number || self.literal.as_ref().is_some_and(is_number)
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

    fn as_type(&self, site: &Site, common: Type) -> Vec<Edit> {
        match (common, &self.literal) {
            (Type::Text, Some(text)) => site.replace(self.expr.unwrapped().span, format!("\"{text}\"")),
            (Type::Text, None) => site.enclose(self.expr.span, "tostring(", ")"),
            (Type::Number, _) => site.enclose(self.expr.span, "tonumber(", ")"),
            _ => site.enclose(self.expr.span, "tobool(", ")"),
        }
    }
}
