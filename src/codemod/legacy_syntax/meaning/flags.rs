//! A bare `true` or `false` in a default, a local or a map, which 0.11 held as `"1"` or `"0"`.

use super::site::Site;
use crate::codemod::legacy_syntax::nesting::is_known_map;
use crate::codemod::legacy_syntax::notes::{REJECTED, Rule};
use crate::codemod::legacy_syntax::types::Type;
use crate::model::schema::Shape;
use crate::syntax::{Expr, ExprKind};
use crate::text::Edit;

static FLAG_AS_NUMBER: Rule =
    Rule { message: "a boolean is used as a number", today: REJECTED, instruction: "add `? 1 : 0`" };
static FLAG_AS_TEXT: Rule = Rule {
    message: "0.11 read this boolean as 1 or 0",
    today: "it is `true` or `false`",
    instruction: "write it as 1 or 0",
};

const QUOTED: &str = "\"true\" in quotes, given in place of the default, becomes 1 too";

pub fn count(site: &mut Site, value: &Expr) {
    if !matches!(value.kind, ExprKind::Bool(_)) {
        number(site, value, true);
    }
}

/// `value` is the one at the site's path, which may be a key in a map of strings.
pub fn map_entry(site: &mut Site, value: &Expr) {
    let Some((_, map)) = site.path.split_last() else { return };
    let is_flag =
        matches!(value.kind, ExprKind::Bool(_)) || matches!(value.kind, ExprKind::Wrapped(_)) && is_flag(site, value);
    let holds_strings = || match (site.schema.shape(map), map) {
        (Some(Shape::Map(each)), _) => *each.0 == Shape::String,
        (_, [name]) => *name == "vars" && is_known_map(site.block.label(0), name),
        _ => false,
    };
    match value.kind {
        _ if !(is_flag && holds_strings()) => {}
        ExprKind::Bool(flag) => {
            site.restore(&FLAG_AS_TEXT, value.span, site.replace(value.span, format!("\"{}\"", u8::from(flag))), None)
        }
        _ => text(site, value),
    }
}

fn is_flag(site: &Site, expr: &Expr) -> bool {
    matches!(site.types.of(expr), Type::Flag { .. })
}

/// Whether `expr` ends in a variable, to which a caller may give a value of another type than its default's.
fn is_input(site: &Site, expr: &Expr) -> bool {
    let is_local = matches!(expr.unwrapped().as_reference(), Some(("local", [_])));
    !(is_local
        && site
            .types
            .definition(expr)
            .is_some_and(|value| matches!(value.kind, ExprKind::Bool(_) | ExprKind::Number(_) | ExprKind::String(_))))
}

/// `is_alone` says that no operator is next to `flag`.
fn as_digit(site: &Site, flag: &Expr, is_alone: bool, digits: &str) -> Vec<Edit> {
    let inner = flag.unwrapped();
    let (before, after) = match matches!(inner.kind, ExprKind::Conditional(_)) {
        true => ("(", ")"),
        false => ("", ""),
    };
    match is_alone || inner.span != flag.span {
        true => site.enclose(inner.span, before, &format!("{after} ? {digits}")),
        false => site.enclose(inner.span, &format!("({before}"), &format!("{after} ? {digits})")),
    }
}

pub fn number(site: &mut Site, expr: &Expr, is_alone: bool) {
    if is_flag(site, expr) {
        let doubt = is_input(site, expr).then_some("a number given in place of the default is rejected");
        site.fix(&FLAG_AS_NUMBER, expr.span, as_digit(site, expr, is_alone, "1 : 0"), doubt);
    }
}

pub fn text(site: &mut Site, expr: &Expr) {
    if is_flag(site, expr) {
        let doubt = is_input(site, expr).then_some(QUOTED);
        site.restore(&FLAG_AS_TEXT, expr.span, as_digit(site, expr, true, "1 : 0"), doubt);
    }
}

/// For an argument or a key that has to stay a string.
pub fn string(site: &mut Site, expr: &Expr) {
    if is_flag(site, expr) {
        let doubt = is_input(site, expr).then_some(QUOTED);
        site.restore(&FLAG_AS_TEXT, expr.span, as_digit(site, expr, true, "\"1\" : \"0\""), doubt);
    }
}

/// `digits` are the arms that stand for `flag` in `comparison`.
pub fn compared(site: &mut Site, comparison: &Expr, flag: &Expr, digits: &str) {
    let doubt = is_input(site, flag).then_some(QUOTED);
    site.restore(&FLAG_AS_TEXT, comparison.span, as_digit(site, flag, false, digits), doubt);
}
