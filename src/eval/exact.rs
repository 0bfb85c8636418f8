//! The values that may be written into a file: those that follow from literals alone, with nothing rounded or assumed.

use super::{Value, constant};
use crate::syntax::{BinaryOperator, Expr, ExprKind};
use crate::text::SourceFile;

/// Terraform's numbers have about 150 digits. Up to this size, one here has the same value.
const LARGEST: f64 = 1e15;

/// Pure functions whose result, on ASCII text, is the same here as in Terraform.
const FUNCTIONS: &str = "can coalesce compact concat contains endswith join length lower split startswith strcontains \
    tobool tonumber tostring trimprefix trimspace trimsuffix try upper";

/// The value that Terraform is certain to give `expr`, wherever and whenever it runs.
pub fn exact(file: &SourceFile, expr: &Expr) -> Option<Value> {
    exact_or_failure(file, expr).filter(Value::is_known)
}

/// A failure counts too, since `try` and `can` make a value of it.
fn exact_or_failure(file: &SourceFile, expr: &Expr) -> Option<Value> {
    let inputs: Vec<_> = expr.children().into_iter().map(|part| exact_or_failure(file, part)).collect::<Option<_>>()?;
    let is_whole = |value: &Value| value.as_text().is_some_and(|text| text.parse::<i32>().is_ok());
    let is_exact = match &expr.kind {
        ExprKind::Name(_) | ExprKind::For(_) => false,
        ExprKind::Number(number) => number.to_string() == file.text(expr.span),
        // The arms of a conditional are converted to one type.
        ExprKind::Conditional(_) => inputs[1..].iter().all(|arm| arm.as_text().is_some()),
        ExprKind::Binary(BinaryOperator::Eq | BinaryOperator::NotEq, _) => inputs.iter().all(is_ascii),
        ExprKind::Binary(BinaryOperator::And | BinaryOperator::Or, _) => true,
        ExprKind::Binary(..) | ExprKind::Unary(..) => {
            inputs.iter().all(|input| is_whole(input) || input.boolean().is_ok())
        }
        ExprKind::Call { name, .. } if name == "tonumber" => inputs.iter().all(is_whole),
        ExprKind::Call { name, .. } => FUNCTIONS.split(' ').any(|known| known == name) && inputs.iter().all(is_ascii),
        _ => true,
    };
    is_exact.then(|| constant(expr)).filter(|value| match (value, &expr.kind) {
        // `tostring(null)` is a null string, which a bare `null` is not.
        (Value::Null, ExprKind::Call { name, .. }) => name == "try",
        _ => value.is_known() || value.is_error(),
    })
}

/// Terraform normalises other text, counts it in graphemes and has its own rules for its case.
fn is_ascii(value: &Value) -> bool {
    value.to_json().is_none_or(|json| json.to_string().is_ascii())
}

/// `value`, which an expression of this `kind` gave, or an unknown one if it may have been rounded.
pub(super) fn unless_rounded(value: Value, kind: &ExprKind) -> Value {
    let is_arithmetic = matches!(kind, ExprKind::Binary(..));
    let is_rounded = |value: &Value| match value {
        Value::Number(number) => number.abs() >= LARGEST || is_arithmetic && number.fract() != 0.0,
        _ => false,
    };
    if value.alternatives().iter().any(is_rounded) { Value::unknown("the number would be rounded") } else { value }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::parse_expression;

    fn value_of(code: &str) -> Option<String> {
        let file = SourceFile::new("", code);
        Some(exact(&file, &parse_expression(&file, file.whole()).unwrap())?.to_json()?.to_string())
    }

    #[test]
    fn literals_and_pure_functions_of_them_are_exact() {
        let cases = [
            (r#""${3 * 24}h""#, r#""72h""#),
            (r#""3" * 24"#, "72"),
            ("tostring(0.5)", r#""0.5""#),
            ("tostring(-2)", r#""-2""#),
            (r#"!"true""#, "false"),
            (r#"compact(split(",", "a,,b"))"#, r#"["a","b"]"#),
            ("try([][0], null)", "null"),
            (r#""é""#, r#""é""#),
        ];
        for (code, value) in cases {
            assert_eq!(value_of(code).as_deref(), Some(value), "{code}");
        }
    }

    #[test]
    fn nothing_that_depends_on_the_run_or_on_rounding_is_exact() {
        let cases = r#"path.module; basename(path.cwd); "${path.root}/x"; terraform.workspace; abspath("."); file("a")
            try(file("a"), "b"); can(var.x); timestamp(); uuid(); sensitive("a"); 12345678901234567890; 1.50; 1 / 3
            1.00000000000000000001; 999999999 * 999999999; 0.1 + 0.2; 0.1 * 10; "1.00000000000000000001" * 1
            tonumber("12345678901234567890"); upper("ß"); tostring(null); true ? [1] : ["a"]; 1 + []"#;
        for code in cases.split([';', '\n']).map(str::trim) {
            assert_eq!(value_of(code), None, "{code}");
        }
    }
}
