//! `list()` and `map()`, which Terraform 0.15 removed. The arguments stay where they are, with their comments.

use std::sync::Arc;

use bstr::ByteSlice;

use super::interpolation::breaks_a_line;
use super::notes::{Notes, REMOVED, Rule};
use crate::rewrite::layout::skip_blanks;
use crate::syntax::lexer::{self, Kind};
use crate::syntax::{Expr, ExprKind};
use crate::text::{Edit, Location, SourceFile, Span};

static CALL: Rule = Rule {
    message: "`list()` and `map()` were removed",
    today: REMOVED,
    instruction: "write `tolist([...])` or `tomap({...})`",
};

pub fn check(file: &Arc<SourceFile>, value: &Expr, notes: &mut Notes) {
    let mut types: Vec<Span> = Vec::new();
    value.walk(&mut |call| {
        let ExprKind::Call { name, args, expand_last } = &call.kind else { return };
        // In the second argument of `convert`, `list(string)` is a type.
        types.extend(args.get(1).filter(|_| name == "convert").map(|written| written.span));
        if types.iter().any(|written| written.contains(call.span)) {
            return;
        }
        let edits = match (name.as_str(), expand_last) {
            ("list", false) => Some(enclose(file, call.span, "tolist([", "])")),
            ("map", false) => as_object(file, call.span, args),
            ("list" | "map", true) => None,
            _ => return,
        };
        let location = Location::new(file, call.span);
        match edits {
            Some(edits) => notes.fix(&CALL, location, edits),
            None => notes.manual(location, CALL.message, format!("{} by hand", CALL.instruction)),
        }
    });
}

/// Replaces the call's name and brackets.
fn enclose(file: &Arc<SourceFile>, call: Span, opener: &str, closer: &str) -> Vec<Edit> {
    let inside = call.start + file.slice(call).find_byte(b'(').unwrap_or_default() + 1;
    vec![
        Edit::replace(file, Span::new(call.start, inside), opener),
        Edit::replace(file, Span::new(call.end - 1, call.end), closer),
    ]
}

fn as_object(file: &Arc<SourceFile>, call: Span, args: &[Expr]) -> Option<Vec<Edit>> {
    let (pairs, []) = args.as_chunks::<2>() else { return None };
    let mut edits = enclose(file, call, "tomap({", "})");
    if let [first, .., last] = args {
        let (opener, closer) = (edits[0].span, edits[1].span);
        let is_padded = |gap: Span| file.slice(gap).first().is_some_and(u8::is_ascii_whitespace);
        edits[0].text += if is_padded(Span::new(opener.end, first.span.start)) { "" } else { " " };
        if !file.bytes[closer.start - 1].is_ascii_whitespace() || last.span.end == closer.start {
            edits[1].text.insert(0, ' ');
        }
    }
    let mut parenthesised = Vec::new();
    for (index, [key, value]) in pairs.iter().enumerate() {
        let gap = Span::new(key.span.end, value.span.start);
        if file.slice(gap).trim_ascii() != b"," {
            return None;
        }
        edits.push(Edit::replace(file, gap, " = "));
        let is_literal = file.bytes[key.span.start] == b'"'
            && matches!(key.kind, ExprKind::String(_) | ExprKind::Template(_) | ExprKind::Wrapped(_));
        parenthesised.extend((!is_literal && !matches!(key.kind, ExprKind::Parenthesised(_))).then_some(key.span));
        parenthesised.extend(breaks_a_line(file, value.span).then_some(value.span));

        // In an object a line break ends the entry, so a comma after one is one too many.
        let next = pairs.get(index + 1).map_or(call.end - 1, |[key, _]| key.span.start);
        let after = lexer::tokens(file, Span::new(value.span.end, next)).map(|(token, _)| token);
        let late = after.skip_while(|token| token.kind != Kind::Newline).filter(|token| token.kind == Kind::Comma);
        edits.extend(
            late.map(|comma| Edit::replace(file, Span::new(comma.span.start, skip_blanks(file, comma.span.end)), "")),
        );
    }
    for span in parenthesised {
        edits.extend([Edit::insert(file, span.start, "("), Edit::insert(file, span.end, ")")]);
    }
    Some(edits)
}
