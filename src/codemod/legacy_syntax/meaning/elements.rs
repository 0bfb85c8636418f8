//! Functions that search, sort or join a list. In 0.11 its elements were strings, and so was the value searched for.

use super::flags;
use super::operand::{self, Operand};
use super::site::Site;
use crate::codemod::legacy_syntax::notes::Rule;
use crate::codemod::legacy_syntax::types::{DEFINITIONS_FOLLOWED, Type};
use crate::syntax::{Expr, ExprKind};

static SEARCH: Rule = Rule {
    message: "0.11 searched a list by comparing strings",
    today: "values of two types are never equal",
    instruction: "convert the value and the elements to strings",
};

pub fn check(site: &mut Site, call: &Expr) {
    let ExprKind::Call { name, args, .. } = &call.kind else { return };
    // Today these convert numbers as 0.11 did, so only booleans differ.
    let lists = match (name.as_str(), &args[..]) {
        _ if !site.dialect.is_old() => return,
        ("contains" | "index", [list, value]) => return search(site, call, list, value),
        ("compact" | "distinct" | "sort" | "zipmap", [list, ..]) => std::slice::from_ref(list),
        ("formatlist" | "join" | "matchkeys", [_, lists @ ..]) => lists,
        _ => return,
    };
    if lists.iter().flat_map(|list| elements(site, list, DEFINITIONS_FOLLOWED)).any(|it| it.is_flag()) {
        report_flags(site, call);
    }
}

fn search(site: &mut Site, call: &Expr, list: &Expr, value: &Expr) {
    let (wanted, elements) = (Operand::new(site, value), elements(site, list, DEFINITIONS_FOLLOWED));
    if elements.iter().any(Operand::is_flag) || wanted.is_flag() && elements.iter().any(Operand::is_open) {
        if !elements.iter().all(|element| element.today == wanted.today) {
            report_flags(site, call);
        }
        return;
    }
    if wanted.is_flag() {
        // The next pass compares the digit with the elements.
        return flags::string(site, value);
    }
    if elements.iter().any(|element| operand::is_ambiguous([element, &wanted])) {
        return operand::report_ambiguous(site, call);
    }
    let pairs = elements.iter().map(|element| [element.beside(&wanted), wanted.beside(element)]);
    // Two inputs of one type may each be given another.
    let are_loose = |[one, other]: &[Operand; 2]| one.is_untyped && one.is_numeric() && other.is_open();
    let clashes: Vec<_> = pairs.filter(|pair| pair[0].clashes_with(&pair[1]) || are_loose(pair)).collect();
    let Some([_, first]) = clashes.first() else { return };
    let mut edits = first.as_type(site, value, Type::Text);
    if clashes.iter().any(|[element, _]| element.today != Type::Text || element.is_untyped) {
        edits.extend(site.enclose(list.span, "formatlist(\"%s\", ", ")"));
    }
    let may_be_flag = wanted.today == Type::Bool && elements.iter().any(|it| it.is_open() || it.is_untyped)
        || elements.iter().any(|element| element.clashes_with(&wanted) && operand::may_hold_flag([element, &wanted]));
    site.restore(&SEARCH, call.span, edits, may_be_flag.then_some(operand::MAY_BE_FLAG));
}

fn report_flags(site: &mut Site, call: &Expr) {
    site.manual(
        call.span,
        "booleans in a list may give another result",
        "0.11 read a bare `true` as \"1\" and `false` as \"0\"; write those strings to keep the result",
    );
}

/// What `list` may hold, as far as the module shows it. `left` more definitions are followed.
fn elements(site: &Site, list: &Expr, left: usize) -> Vec<Operand> {
    let list = list.unwrapped();
    let element = |expr: &Expr| match (&expr.kind, site.types.of(expr)) {
        (ExprKind::Bool(_), _) => vec![Operand::of_type(Type::Flag { is_text: false })],
        (_, Type::List) => elements(site, expr, left),
        _ => vec![Operand::new(site, expr)],
    };
    let of_all = |lists: &[Expr]| lists.iter().flat_map(|list| elements(site, list, left)).collect();
    let unknown = || vec![Operand::of_type(Type::Unknown)];
    match &list.kind {
        ExprKind::Tuple(written) => written.iter().flat_map(element).collect(),
        ExprKind::Object(fields) => fields.iter().flat_map(|(_, value)| element(value)).collect(),
        ExprKind::Call { name, args, .. } => match (name.as_str(), &args[..]) {
            ("list", _) => args.iter().flat_map(element).collect(),
            ("coalescelist" | "concat" | "flatten" | "tolist" | "try", _) => of_all(args),
            ("distinct" | "matchkeys" | "slice" | "values", [_, ..]) => of_all(&args[..1]),
            ("split", [separator, text]) if let Some((separator, text)) = separator.as_str().zip(text.as_str()) => {
                let piece = |it: &str| Operand { literal: Some(it.to_owned()), ..Operand::of_type(Type::Text) };
                text.split(separator).map(piece).collect()
            }
            ("compact" | "formatlist" | "keys" | "sort" | "split", _) => vec![Operand::of_type(Type::Text)],
            _ => unknown(),
        },
        _ => {
            let Some(definition) = site.types.definition(list).filter(|_| left > 0) else { return unknown() };
            let held = elements(site, definition, left - 1);
            match list.as_reference() {
                Some(("var", _)) if held.is_empty() => unknown(),
                Some(("var", _)) => held.into_iter().map(|it| Operand { is_untyped: true, ..it }).collect(),
                _ => held,
            }
        }
    }
}
