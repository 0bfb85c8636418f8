//! Questions about how code is written, whatever its layout.

use std::mem::discriminant;

use super::Code;
use crate::syntax::{Access, AccessKind, Expr, ExprKind, UnaryOperator};
use crate::text::SourceFile;

impl Code {
    /// Whether it is `other` apart from blanks, comments, parentheses, `"${ }"` and the quotes of keys.
    pub fn is_written_as(&self, file: &SourceFile, other: &Expr) -> bool {
        self.expr().is_some_and(|own| is_alike([self.file(), file], [own, other]))
    }

    /// The same of two pieces of code.
    pub fn is_like(&self, other: &Self) -> bool {
        other.expr().is_some_and(|expr| self.is_written_as(other.file(), expr))
    }

    /// Whether Terraform 0.11 loads it.
    pub fn suits_legacy_syntax(&self) -> bool {
        self.expr().is_some_and(is_legacy_value)
    }
}

fn is_alike(files: [&SourceFile; 2], both: [&Expr; 2]) -> bool {
    let both = both.map(Expr::unwrapped);
    let [ones, others] = both.map(Expr::children);
    is_same_node(files, both)
        && ones.len() == others.len()
        && ones.into_iter().zip(others).all(|(a, b)| is_alike(files, [a, b]))
}

/// Whether two expressions, each in its file, are the same apart from their children.
pub fn is_same_node(files: [&SourceFile; 2], [one, other]: [&Expr; 2]) -> bool {
    use ExprKind::*;
    let is_same_step = |(one, other): (&Access, &Access)| match (&one.kind, &other.kind) {
        (AccessKind::Attribute(one), AccessKind::Attribute(other)) => one == other,
        (AccessKind::LegacyIndex(one), AccessKind::LegacyIndex(other)) => one == other,
        (one, other) => discriminant(one) == discriminant(other),
    };
    match (&one.kind, &other.kind) {
        (Bool(a), Bool(b)) => a == b,
        // Numbers of many digits, such as ids, may differ by less than a float can tell.
        (Number(a), Number(b)) => {
            let is_short = one.span.len().max(other.span.len()) <= 15;
            a == b && (is_short || files[0].slice(one.span) == files[1].slice(other.span))
        }
        (String(a), String(b)) | (Name(a), Name(b)) => a == b,
        (Call { name: a, expand_last: x, .. }, Call { name: b, expand_last: y, .. }) => (a, x) == (b, y),
        (Traversal(_, a), Traversal(_, b)) => a.len() == b.len() && a.iter().zip(b).all(is_same_step),
        (Unary(a, _), Unary(b, _)) => a == b,
        (Binary(a, _), Binary(b, _)) => a == b,
        (For(a), For(b)) => {
            (&a.key_name, &a.value_name, a.grouped, a.key.is_some())
                == (&b.key_name, &b.value_name, b.grouped, b.key.is_some())
        }
        (a, b) => discriminant(a) == discriminant(b),
    }
}

/// Outside `${ }`, 0.11 has only literals.
fn is_legacy_value(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Bool(_) | ExprKind::Number(_) | ExprKind::String(_) => true,
        ExprKind::Unary(UnaryOperator::Neg, operand) => matches!(operand.kind, ExprKind::Number(_)),
        ExprKind::Tuple(_) | ExprKind::Object(_) => expr.children().into_iter().all(is_legacy_value),
        ExprKind::Wrapped(inner) => is_legacy_interpolation(inner),
        // Any other part is a `%{ }`.
        ExprKind::Template(parts) => parts
            .iter()
            .all(|part| matches!(part.kind, ExprKind::String(_) | ExprKind::Wrapped(_)) && is_legacy_value(part)),
        _ => false,
    }
}

fn is_legacy_interpolation(expr: &Expr) -> bool {
    let is_known = match &expr.kind {
        ExprKind::Null | ExprKind::Tuple(_) | ExprKind::Object(_) | ExprKind::For(_) => false,
        ExprKind::Call { name, expand_last, .. } => {
            !expand_last && !name.starts_with("to") && !["try", "can", "one", "templatefile"].contains(&name.as_str())
        }
        // An index can only come last.
        ExprKind::Traversal(_, steps) => steps.iter().enumerate().all(|(position, step)| match step.kind {
            AccessKind::Splat => false,
            AccessKind::Index(_) => position + 1 == steps.len(),
            _ => true,
        }),
        _ => true,
    };
    is_known && expr.children().into_iter().all(is_legacy_interpolation)
}

#[cfg(test)]
mod tests {
    use super::Code;

    #[test]
    fn only_layout_is_overlooked() {
        let cases = [
            ("{a=1,b=[x+1]}", "{\n  \"a\" = 1 # c\n  b : [\n(x + 1),\n]\n}", true),
            ("\"${var.a}\"", "var.a", true),
            ("\"a b\"", "\"a  b\"", false),
            ("{ a = 1 }", "{ (a) = 1 }", false),
            ("f(a...)", "f(a)", false),
            ("a.b", "a.c", false),
            ("1.0", "1", true),
            ("0.12345678901234567890", "0.12345678901234567891", false),
            ("12345678901234567890", "12345678901234567891", false),
        ];
        for (one, other, is_alike) in cases {
            let other = Code::written(other);
            assert_eq!(Code::written(one).is_written_as(other.file(), other.expr().unwrap()), is_alike, "{one}");
        }
    }

    #[test]
    fn code_for_0_11_is_literals_and_plain_interpolations() {
        for code in ["-1", "[\"a\", true]", "{ a = \"${var.b[0]}-c\" }", "\"${merge(a.b, map(\"c\", 1))}\""] {
            assert!(Code::written(code).suits_legacy_syntax(), "{code}");
        }
        for code in ["var.a", "null", "[f()]", "\"${[1]}\"", "\"${a[0].b}\"", "\"%{if a}b%{endif}\""] {
            assert!(!Code::written(code).suits_legacy_syntax(), "{code}");
        }
    }
}
