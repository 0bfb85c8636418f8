//! The blanks between the tokens of typed code, as `terraform fmt` has them.

use std::sync::LazyLock;

use regex::Regex;

use crate::syntax::lexer::{Bracket, Kind, Lexer};
use crate::text::{SourceFile, Span};

/// `code` with the blanks inside its lines set right. Strings, comments and indentation stay. It may hold a pattern's
/// holes, and is given back as it is if its brackets do not balance.
pub fn spaced(code: &str) -> String {
    let Some(spans) = tokens(code) else { return code.to_owned() };
    let text = |index: Option<usize>| index.map_or("\n", |index| &code[spans[index].start..spans[index].end]);
    let mut result = String::new();
    for (index, span) in spans.iter().enumerate() {
        let [earlier, last, next] = [index.checked_sub(2), index.checked_sub(1), Some(index)].map(text);
        result += match index.checked_sub(1) {
            Some(before) if last.ends_with('\n') => &code[spans[before].end..span.start],
            Some(_) if has_blank(earlier, last, next) => " ",
            _ => "",
        };
        result += next;
    }
    result
}

/// A string or a heredoc is one token.
fn tokens(code: &str) -> Option<Vec<Span>> {
    static PART: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\d+(\.\d+)?([eE][+-]?\d+)?|[\w$][\w$-]*|\.\.\.|::|&&|\|\||=>|[=!<>]=|\S").unwrap()
    });
    let file = SourceFile::new("", code);
    let (mut lexer, mut spans) = (Lexer::new(&file, file.whole()), Vec::new());
    while let Some(token) = lexer.next_token().ok()? {
        let start = token.span.start;
        match token.kind {
            Kind::Open(Bracket::Quote | Bracket::Heredoc) => spans.push(Span::new(start, lexer.skip_group().ok()?)),
            Kind::Word => {
                let parts = PART.find_iter(code.get(start..token.span.end)?);
                spans.extend(parts.map(|part| Span::new(start + part.start(), start + part.end())));
            }
            _ => spans.push(token.span),
        }
    }
    Some(spans)
}

/// Whether a blank goes between `last` and `next`. `earlier` comes before both.
fn has_blank(earlier: &str, last: &str, next: &str) -> bool {
    let is_name = |token: &str| token.starts_with(|first: char| first.is_alphanumeric() || "_$".contains(first));
    let ends_value = |token: &str| is_name(token) || token.ends_with([')', ']', '}', '"']);
    match (last, next) {
        (_, "\n" | "," | "." | "..." | "::") | ("." | "::" | "!", _) | ("{", "}") => false,
        (_, "(") if is_name(last) => false,
        ("in", _) if is_name(earlier) => true,
        (_, "[") if is_name(last) || last.ends_with([')', ']', '}']) => false,
        ("-", _) => ends_value(earlier),
        ("{", _) | (_, "}") | (",", _) => true,
        ("(" | "[", _) | (_, ")" | "]") => false,
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::spaced;

    /// The right sides are what Terraform 1.15.5 makes of the left, but for the holes.
    #[test]
    fn blanks_are_those_of_terraform_fmt() {
        let cases = [
            (r#"{a="b  c",d={},"e":[ 1,-2 ]}"#, r#"{ a = "b  c", d = {}, "e" : [1, -2] }"#),
            ("x.a-b>=1e-3&&! y?f ( z [ * ].id,l... ):1- 2", "x.a-b >= 1e-3 && !y ? f(z[*].id, l...) : 1 - 2"),
            ("{for k,v in[1]:k=>v.0.a if(v!=1)}", "{ for k, v in [1] : k => v.0.a if(v != 1) }"),
            ("provider::a::b(\"${c}\",d.*.e)", "provider::a::b(\"${c}\", d.*.e)"),
            ("[\n  1+1,  # a  b\n  <<A\n x=y\nA\n]", "[\n  1 + 1, # a  b\n  <<A\n x=y\nA\n]"),
            ("f($A [$B],$$$REST)", "f($A[$B], $$$REST)"),
            ("f(1,", "f(1,"),
        ];
        for (typed, formatted) in cases {
            assert_eq!(spaced(typed), formatted);
        }
    }
}
