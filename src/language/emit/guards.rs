//! Conditions that ask whether a value is set.

use super::Bindings;
use crate::language::sensitivity::{Sensitivity, is_secret, sensitivity};
use crate::rewrite::code::Code;
use crate::syntax::{BinaryOperator, Expr, ExprKind};

impl Bindings<'_, '_> {
    /// `is_set` with no sensitive mark. What it guards would get the mark, and a new mark is an update in the plan.
    /// A value from out of sight counts as sensitive if it, or the text `about` it, is named like a secret.
    pub fn guard(&self, is_set: Code, about: &str) -> Code {
        match sensitivity(self.subject, &is_set) {
            Sensitivity::Sensitive => is_set.unmarked(),
            Sensitivity::Unknown if is_secret(about) || is_secret(&is_set.text()) => is_set.unmarked(),
            _ => is_set,
        }
    }

    /// How many elements `collection` has, or 0 for null.
    fn length(&self, collection: Code) -> Code {
        let is_never_null = self.subject.pass.is_never_null(&collection);
        let length = Code::call("length", [collection]);
        if is_never_null { length } else { Code::call("try", [length, Code::number(0)]) }
    }

    /// The condition under which `collection` has an element, unless it always has.
    pub fn has_elements(&self, collection: &Code) -> Option<Code> {
        match collection.kind() {
            Some(ExprKind::Tuple(elements)) => elements.is_empty().then(|| Code::bool(false)),
            Some(ExprKind::Object(fields)) => fields.is_empty().then(|| Code::bool(false)),
            Some(ExprKind::Null) => Some(Code::bool(false)),
            _ => Some(self.length(collection.clone()).binary(BinaryOperator::Greater, Code::number(0))),
        }
    }
}

/// `value != null`, spelled more plainly for what `null_if` gives.
pub fn is_not_null(value: &Code) -> Code {
    if let Some(ExprKind::Conditional(parts)) = value.kind()
        && let (ExprKind::Binary(BinaryOperator::Eq, sides), ExprKind::Null) = (&parts[0].kind, &parts[1].kind)
        && matches!(sides[1].kind, ExprKind::String(_) | ExprKind::Number(..))
    {
        return value.part(&parts[2]).not_null().binary(BinaryOperator::And, value.part(&parts[0]).negated());
    }
    value.clone().not_null()
}

/// The values that `condition` compares with null or `""`, or whose length it compares with 0, if it does nothing else.
/// Such a condition gives away nothing of a secret.
pub fn tested(condition: &Code) -> Option<Vec<Code>> {
    fn counted(count: &Expr) -> Option<&Expr> {
        match &count.kind {
            ExprKind::Call { name, args, .. } if name == "try" => counted(args.first()?),
            ExprKind::Call { name, args, .. } if name == "length" => args.first(),
            _ => None,
        }
    }
    let ExprKind::Binary(operator, sides) = condition.kind()? else { return None };
    let [left, right] = sides.each_ref().map(|side| condition.part(side));
    match (operator, right.text().as_str()) {
        (BinaryOperator::Or | BinaryOperator::And, _) => Some([tested(&left)?, tested(&right)?].concat()),
        (BinaryOperator::Eq | BinaryOperator::NotEq, "null" | "\"\"") => Some(vec![left]),
        (BinaryOperator::Eq | BinaryOperator::NotEq | BinaryOperator::Greater, "0") => {
            Some(vec![condition.part(counted(&sides[0])?)])
        }
        _ => None,
    }
}
