//! Functions that took more in 0.11, or gave something else.

use super::site::Site;
use crate::codemod::legacy_syntax::notes::Rule;
use crate::codemod::legacy_syntax::types::Type;
use crate::syntax::{Expr, ExprKind};
use crate::text::Span;

static BYTES: Rule = Rule {
    message: "`file()` now reads only text",
    today: "it fails on a file that is not UTF-8",
    instruction: "use the function that reads the file itself, such as `filesha256()`",
};
static ALL_EMPTY: Rule = Rule {
    message: "0.11 gave an empty value when all the choices were empty",
    today: "the call fails then",
    instruction: "add `try()`, with the empty value",
};

pub fn check(site: &mut Site, call: &Expr, calls: &[&str]) {
    let ExprKind::Call { name, args, .. } = &call.kind else { return };
    match (name.as_str(), &args[..]) {
        _ if !site.dialect.is_old() => {}
        ("base64encode", [inner]) => read_bytes(site, call, inner, "filebase64"),
        ("base64sha256" | "base64sha512" | "md5" | "sha1" | "sha256" | "sha512", [inner]) => {
            read_bytes(site, call, inner, &format!("file{name}"))
        }
        // `element` failed on an empty list in 0.11 too.
        ("coalesce" | "coalescelist", _)
            if !matches!((name.as_str(), calls.last()), (_, Some(&"try")) | ("coalescelist", Some(&"element")))
                && !args.iter().any(|choice| is_filled(site, choice, true)) =>
        {
            let edits = site.enclose(call.span, "try(", if name == "coalesce" { ", \"\")" } else { ", [])" });
            site.fix(&ALL_EMPTY, call.span, edits, Some("`try()` hides other errors in the call too"));
        }
        ("jsonencode", [value]) if holds_no_text(site, value, true) => site.manual(
            call.span,
            "0.11 encoded these numbers and booleans as strings",
            "quote them to keep the JSON as it was, with \"1\" for `true`, or accept the change",
        ),
        _ => {}
    }
}

fn read_bytes(site: &mut Site, outer: &Expr, inner: &Expr, function: &str) {
    let (head, tail) = (Span::new(outer.span.start, inner.span.start), Span::new(inner.span.end, outer.span.end));
    let is_plain = site.file.slice(tail).trim_ascii() == b")" && site.file.slice(head).trim_ascii().ends_with(b"(");
    if is_plain && matches!(&inner.kind, ExprKind::Call { name, .. } if name == "file") {
        let names = Span::new(head.start, head.end + "file".len());
        site.fix(&BYTES, outer.span, [site.replace(names, function), site.replace(tail, "")].concat(), None);
    }
}

/// Whether `choice` is not empty as the module is written. With `follows`, a default or a local counts.
fn is_filled(site: &Site, choice: &Expr, follows: bool) -> bool {
    let choice = choice.unwrapped();
    match &choice.kind {
        ExprKind::String(text) => !text.is_empty(),
        ExprKind::Number(_) | ExprKind::Bool(_) => true,
        ExprKind::Tuple(elements) => !elements.is_empty(),
        ExprKind::Call { name, args, .. } if name == "list" => !args.is_empty(),
        // `split` gives one empty string for an empty one.
        ExprKind::Call { name, .. } if name == "split" => true,
        ExprKind::Call { name, args, .. } if ["concat", "tolist"].contains(&name.as_str()) => {
            args.iter().any(|part| is_filled(site, part, follows))
        }
        ExprKind::Template(parts) => parts.iter().any(|part| is_filled(site, part, follows)),
        _ => follows && site.types.definition(choice).is_some_and(|value| is_filled(site, value, false)),
    }
}

/// Whether `value` is or holds a number or a boolean that the module writes.
fn holds_no_text(site: &Site, value: &Expr, follows: bool) -> bool {
    let value = value.unwrapped();
    let is_container = match &value.kind {
        ExprKind::Call { name, .. } => ["concat", "list", "map", "merge", "tolist", "tomap"].contains(&name.as_str()),
        kind => matches!(kind, ExprKind::Tuple(_) | ExprKind::Object(_)),
    };
    match site.types.of(value) {
        Type::Number | Type::Bool | Type::Flag { .. } => true,
        _ if is_container => value.children().into_iter().any(|part| holds_no_text(site, part, follows)),
        Type::List | Type::Map => {
            follows && site.types.definition(value).is_some_and(|it| holds_no_text(site, it, false))
        }
        _ => false,
    }
}
