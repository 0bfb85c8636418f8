//! Reading HCL without losing a byte: a scanner outlines each file, and hcl-edit parses expressions on demand.

mod expr;
mod file;
mod json;
mod kind;
pub(crate) mod lexer;
pub(crate) mod lower;
mod mask;
mod names;
pub(crate) mod outline;
mod scope;
mod tree;

use hcl_primitives::ident::{is_id_continue, is_id_start};

pub use expr::{Access, AccessKind, Expr, ExprKind, For};
pub use file::File;
pub use hcl_edit::expr::{BinaryOperator, UnaryOperator};
pub(crate) use kind::{FileKind, LOCK_FILE, UNIT_FILES, is_configuration, is_terragrunt_unit};
pub(crate) use lower::{parse_expression, parse_masked, parse_typed};
pub(crate) use names::ReferredNames;
pub(crate) use outline::{outline, outline_object};
pub use tree::{Attribute, Block, Body, Item, Label};

/// Whether `name` can be written without quotes.
pub(crate) fn is_identifier(name: &str) -> bool {
    name.starts_with(is_id_start) && name.chars().all(is_id_continue)
}

/// `text` as an HCL string literal that means exactly `text`.
pub fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' => quoted.push_str("\\\""),
            '\\' => quoted.push_str("\\\\"),
            '\n' => quoted.push_str("\\n"),
            '\r' => quoted.push_str("\\r"),
            '\t' => quoted.push_str("\\t"),
            '{' if quoted.ends_with('$') => quoted.push_str("${"),
            '{' if quoted.ends_with('%') => quoted.push_str("%{"),
            control if control.is_control() => quoted.push_str(&format!("\\u{:04x}", u32::from(control))),
            plain => quoted.push(plain),
        }
    }
    quoted + "\""
}

/// The value of a quoted string with no interpolation.
pub(crate) fn unquote(literal: &str) -> Option<String> {
    let inner = literal.strip_prefix('"')?.strip_suffix('"')?;
    if !inner.contains(['\\', '{', '"']) {
        return Some(inner.to_owned());
    }
    let file = crate::text::SourceFile::new("", literal);
    parse_expression(&file, file.whole()).ok()?.as_str().map(str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_text_stays_text() {
        for text in ["plain", "a\"b\\c", "${var.x}", "%{ if x }", "$${x}", "line\r\nbreak", "\u{1b}[0m", "é$"] {
            assert_eq!(unquote(&quote(text)).as_deref(), Some(text));
        }
        assert_eq!(unquote("\"${x}\""), None);
    }
}
