//! Puts a literal in place of an expression, and works out what that settles.

use super::spot::Spot;
use crate::rewrite::code::Code;
use crate::syntax::{Access, Expr, ExprKind};
use crate::text::{Edit, Span};

/// The edits that write `code` for the expression that is `levels` above the reference.
pub fn replace(spot: &Spot, levels: usize, code: &Code) -> Vec<Edit> {
    let (levels, value) = settled(spot, levels, code);
    let shorter = chosen_arm(spot, levels, &value).or_else(|| Some(vec![as_text(spot, levels, &value)?]));
    shorter.unwrap_or_else(|| vec![spot.replace(levels, &value)])
}

/// The outermost sum or comparison that is constant with `code` in it, and its value.
fn settled(spot: &Spot, mut levels: usize, code: &Code) -> (usize, Code) {
    let mut value = code.clone();
    while let Some((inner, outer)) = spot.above(levels).zip(spot.above(levels + 1))
        && matches!(outer.kind, ExprKind::Binary(..) | ExprKind::Parenthesised(_))
        && value.is_literal()
    {
        let (before, after) =
            (Span::new(outer.span.start, inner.span.start), Span::new(inner.span.end, outer.span.end));
        let filled = Code::written(format!("{}{}{}", spot.text(before), value.text(), spot.text(after)));
        if filled.constant().is_none() {
            break;
        }
        (levels, value) = (levels + 1, filled.folded());
    }
    (levels, value)
}

/// Leaves one arm of the conditional that `value` decides, unless the other has a say in its type.
fn chosen_arm(spot: &Spot, levels: usize, value: &Code) -> Option<Vec<Edit>> {
    let (condition, outer) = spot.above(levels).zip(spot.above(levels + 1))?;
    let ExprKind::Conditional(parts) = &outer.kind else { return None };
    // A directive has a say in the blanks around its arms.
    (!spot.text(outer.span).starts_with("%{")).then_some(())?;
    let holds = value.constant().filter(|_| parts[0].span == condition.span)?.boolean().ok()?;
    let (kept, other) = if holds { (&parts[1], &parts[2]) } else { (&parts[2], &parts[1]) };
    let is_same_type = match (&kept.kind, &other.kind) {
        (_, ExprKind::Null) | (ExprKind::Number(_), ExprKind::Number(_)) | (ExprKind::Bool(_), ExprKind::Bool(_)) => {
            true
        }
        _ => is_string(kept) && is_string(other),
    };
    let around = [Span::new(outer.span.start, kept.span.start), Span::new(kept.span.end, outer.span.end)];
    is_same_type.then(|| around.iter().filter(|it| !it.is_empty()).map(|it| spot.edit(*it, "").discarding()).collect())
}

fn is_string(expr: &Expr) -> bool {
    let steps = expr
        .as_reference()
        .filter(|(root, steps)| !["var", "local", "each"].contains(root) && !steps.iter().any(Access::is_splat));
    matches!(expr.kind, ExprKind::String(_) | ExprKind::Template(_))
        || steps.and_then(|(_, steps)| steps.last()?.name()).is_some_and(|name| ["id", "arn", "name"].contains(&name))
}

/// `value` as plain text, in place of its `${ }` in a template.
fn as_text(spot: &Spot, levels: usize, value: &Code) -> Option<Edit> {
    let (span, text) = (spot.above(levels)?.span, value.constant().filter(|_| value.is_literal())?.as_text()?);
    let marked = Span::new(span.start.saturating_sub(2), span.end + 1);
    let is_plain = !text.is_empty() && text.chars().all(|it| it.is_alphanumeric() || "-_.".contains(it));
    let is_in_text = spot.above(levels + 2).is_some_and(|outer| matches!(outer.kind, ExprKind::Template(_)))
        && spot.text(marked) == format!("${{{}}}", spot.text(span));
    (is_plain && is_in_text).then(|| spot.edit(marked, &*text))
}
