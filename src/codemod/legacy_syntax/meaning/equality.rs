//! `==` and `!=`. 0.11 converted the right side to the left side's type, and now two types are never equal.

use super::flags;
use super::operand::{self, Operand};
use super::site::Site;
use crate::codemod::legacy_syntax::notes::Rule;
use crate::codemod::legacy_syntax::types::Type;
use crate::syntax::{Expr, ExprKind};

static EQUALITY: Rule = Rule {
    message: "0.11 converted the sides of a comparison to one type",
    today: "values of two types are never equal",
    instruction: "convert them",
};

pub fn check(site: &mut Site, comparison: &Expr, left: &Expr, right: &Expr) {
    if !site.dialect.is_old() || [left, right].iter().any(|side| matches!(side.kind, ExprKind::Null)) {
        return;
    }
    let (sides, common) = ([left, right].map(|expr| Operand::new(site, expr)), type_in_0_11(site, left));
    for (expr, own, other) in [(left, &sides[0], &sides[1]), (right, &sides[1], &sides[0])] {
        if own.is_flag() {
            return with_flag(site, comparison, expr, other, common);
        }
    }
    if common == Type::Text && operand::is_ambiguous(sides.each_ref()) {
        return operand::report_ambiguous(site, comparison);
    }
    let first = sides[0].beside(&sides[1]);
    let second = sides[1].beside(&first);
    if first.clashes_with(&second) {
        let edits = [first.as_type(site, left, common), second.as_type(site, right, common)].concat();
        let doubt = operand::may_hold_flag([&first, &second]).then_some(operand::MAY_BE_FLAG);
        site.restore(&EQUALITY, comparison.span, edits, doubt);
    }
}

fn with_flag(site: &mut Site, comparison: &Expr, flag: &Expr, other: &Operand, common: Type) {
    let today = site.types.of(flag);
    let is_text = today == Type::Flag { is_text: true };
    match (other.literal.as_deref(), other.today) {
        _ if today == other.today || common == Type::Bool && !is_text => {}
        (Some("0" | "1"), Type::Text) => flags::compared(site, comparison, flag, "\"1\" : \"0\""),
        (Some("0" | "1"), _) => flags::compared(site, comparison, flag, "1 : 0"),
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

/// Whatever was stored, or taken out of a map, was a string.
fn type_in_0_11(site: &Site, expr: &Expr) -> Type {
    let is_stored = expr.unwrapped().as_reference().is_some_and(|(root, _)| root != "count");
    match site.types.of(expr) {
        today @ (Type::Number | Type::Bool) if !is_stored => today,
        _ => Type::Text,
    }
}
