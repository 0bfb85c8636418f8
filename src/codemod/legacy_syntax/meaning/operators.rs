//! 0.11 divided whole numbers, and converted each operand to the type that its operator takes.

use super::equality;
use super::flags::{number, string, text};
use super::site::Site;
use crate::codemod::legacy_syntax::notes::{REJECTED, Rule};
use crate::codemod::legacy_syntax::types::Type;
use crate::syntax::{BinaryOperator, Expr, ExprKind, UnaryOperator};

static DIVISION: Rule =
    Rule { message: "0.11 divided whole numbers", today: "the fraction is kept", instruction: "add `floor()`" };
static NUMBER_AS_FLAG: Rule = Rule {
    message: "a number is used as a condition",
    today: REJECTED,
    instruction: "add `tostring()`, as \"1\" and \"0\" are conditions",
};

pub fn check(site: &mut Site, expr: &Expr, calls: &[&str]) {
    use BinaryOperator::{And, Div, Eq, NotEq, Or};
    match &expr.kind {
        ExprKind::Binary(Eq | NotEq, sides) => equality::check(site, expr, &sides[0], &sides[1]),
        ExprKind::Binary(And | Or, sides) => sides.iter().for_each(|side| condition(site, side)),
        ExprKind::Binary(operator, sides) => {
            sides.iter().for_each(|side| number(site, side, false));
            if *operator == Div && calls.last() != Some(&"floor") && !has_fraction(site, expr) {
                let doubt = (!is_natural(site, expr, true)).then_some("0.11 rounded a negative result up");
                site.restore(&DIVISION, expr.span, site.enclose(expr.span, "floor(", ")"), doubt);
            }
        }
        ExprKind::Unary(UnaryOperator::Not, operand) => condition(site, operand),
        ExprKind::Unary(UnaryOperator::Neg, operand) => number(site, operand, false),
        ExprKind::Conditional(parts) => {
            condition(site, &parts[0]);
            for (arm, other) in [(&parts[1], &parts[2]), (&parts[2], &parts[1])] {
                if site.types.of(other) == Type::Number {
                    number(site, arm, false);
                }
            }
        }
        ExprKind::Call { name, args, .. } if ["signum", "min", "max"].contains(&name.as_str()) => {
            args.iter().for_each(|argument| number(site, argument, true))
        }
        ExprKind::Call { name, args, .. } if name == "format" => args.iter().for_each(|argument| text(site, argument)),
        ExprKind::Call { name, args, .. } => match name.as_str() {
            "lookup" => args.iter().skip(1).take(1).for_each(|key| string(site, key)),
            "map" => args.iter().step_by(2).for_each(|key| string(site, key)),
            "jsonencode" | "tostring" | "try" => {}
            _ if name == "coalesce" || name == "split" || site.types.of(expr) == Type::Text => {
                args.iter().for_each(|argument| string(site, argument))
            }
            _ => {}
        },
        ExprKind::Traversal(..) => expr.children().into_iter().skip(1).for_each(|key| string(site, key)),
        ExprKind::Object(fields) => fields.iter().for_each(|(key, _)| string(site, key)),
        ExprKind::Template(parts) => parts.iter().for_each(|part| text(site, part)),
        _ => {}
    }
}

fn condition(site: &mut Site, expr: &Expr) {
    if site.types.of(expr) == Type::Number && expr.unwrapped().as_reference().is_some() {
        site.fix(&NUMBER_AS_FLAG, expr.span, site.enclose(expr.span, "tostring(", ")"), None);
    }
}

/// Whether 0.11 did this arithmetic with fractions. It read every reference as a whole number.
fn has_fraction(site: &Site, expr: &Expr) -> bool {
    let expr = expr.unwrapped();
    match &expr.kind {
        ExprKind::Number(_) => site.file.slice(expr.span).contains(&b'.'),
        ExprKind::Call { name, .. } => ["abs", "log", "max", "min", "pow"].contains(&name.as_str()),
        ExprKind::Conditional(parts) => parts[1..].iter().any(|arm| has_fraction(site, arm)),
        ExprKind::Unary(..) | ExprKind::Binary(..) => expr.children().into_iter().any(|side| has_fraction(site, side)),
        _ => false,
    }
}

/// Whether `expr` is certain not to be negative. With `follows`, so may be a local that it names.
fn is_natural(site: &Site, expr: &Expr, follows: bool) -> bool {
    let expr = expr.unwrapped();
    let all = |parts: &[Expr]| parts.iter().all(|part| is_natural(site, part, follows));
    match (&expr.kind, expr.as_reference()) {
        (_, Some(("count", _))) => true,
        (_, Some(("local", _))) => follows && site.types.definition(expr).is_some_and(|it| is_natural(site, it, false)),
        (ExprKind::Number(number), _) => *number >= 0.0,
        (ExprKind::Call { name, args, .. }, _) => {
            ["length", "index"].contains(&name.as_str()) || name == "floor" && all(args)
        }
        (ExprKind::Binary(operator, sides), _) => *operator != BinaryOperator::Minus && all(&sides[..]),
        (ExprKind::Conditional(parts), _) => all(&parts[1..]),
        _ => false,
    }
}
