//! What one expression shows of whether its text is base64.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::syntax::{Expr, ExprKind};

/// It may be base64, of anything.
pub const BASE64: &str = "base64";

/// It is base64 of UTF-8 text, which `base64decode` takes.
const BASE64_TEXT: &str = "base64_text";

pub enum Text<'e> {
    Origin(&'static str),
    /// It may be base64 if these are.
    Parts(Vec<&'e Expr>),
}

/// `None` where the expression does nothing to text.
pub fn of(expr: &Expr) -> Option<Text<'_>> {
    let (name, args) = match &expr.kind {
        ExprKind::String(text) => return Some(literal(text)),
        ExprKind::Template(parts) => return Some(joined(parts)),
        ExprKind::Call { name, args, .. } => (name.as_str(), &args[..]),
        _ => return None,
    };
    Some(match (name, args) {
        ("chomp" | "trimspace" | "trim" | "trimprefix" | "trimsuffix" | "replace" | "substr", [text, ..]) => {
            Text::Parts(vec![text])
        }
        ("join", [separator, list]) if separator.as_str().is_some_and(fits_base64) => match &list.kind {
            ExprKind::Tuple(parts) => joined(parts),
            _ => Text::Parts(vec![list]),
        },
        ("format", [pattern, values @ ..]) if fits_base64(&pattern.as_str()?.replace("%s", "").replace("%v", "")) => {
            joined(values)
        }
        ("textencodebase64", [_, encoding]) => {
            let is_utf8 = encoding.as_str().is_some_and(|name| name.eq_ignore_ascii_case("UTF-8"));
            Text::Origin(if is_utf8 { BASE64_TEXT } else { BASE64 })
        }
        ("file", [path]) if path.children().last().unwrap_or(&path).as_str().is_some_and(suggests_base64) => {
            Text::Origin(BASE64)
        }
        _ => return None,
    })
}

/// For the name of a file or an input, whose content is out of sight.
pub fn suggests_base64(name: &str) -> bool {
    name.split(['_', '-', '.', '/']).any(|word| matches!(word, "base64" | "b64"))
}

/// Go's decoder passes over line ends.
fn literal(text: &str) -> Text<'static> {
    Text::Origin(match BASE64_STANDARD.decode(text.replace(['\r', '\n'], "")) {
        Ok(bytes) if !bytes.is_empty() => str::from_utf8(&bytes).map_or(BASE64, |_| BASE64_TEXT),
        _ => "literal",
    })
}

/// One character from outside the alphabet makes the whole plain, as in a script that embeds an encoded file.
fn joined(parts: &[Expr]) -> Text<'_> {
    let written: String = parts.iter().filter_map(Expr::as_str).collect();
    let computed: Vec<_> = parts.iter().filter(|part| part.as_str().is_none()).collect();
    if computed.is_empty() || !fits_base64(&written) { literal(&written) } else { Text::Parts(computed) }
}

fn fits_base64(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_alphanumeric() || "+/=\r\n".contains(c))
}
