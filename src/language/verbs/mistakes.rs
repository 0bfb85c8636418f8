//! What is wrong with a value that someone typed, in the place where it is to go.

use crate::language::site::Site;
use crate::language::subject::Subject;
use crate::model::schema::Shape;
use crate::model::{Kind, Module};
use crate::prose::{did_you_mean, excerpt};
use crate::references::{address_of, role_of};
use crate::rewrite::code::Code;
use crate::syntax::{Access, BinaryOperator, Expr, ExprKind, quote};

/// What to do about `value`, if it cannot be meant as it stands for `path`, which takes `shape`.
pub fn mistake(subject: &Subject, site: &Site, path: &[String], shape: &Shape, value: &Code) -> Option<String> {
    let (expr, text) = (value.expr()?, excerpt(&value.text()));
    let as_string = || format!("to write a string, give it quotes that the shell keeps: '{}'", quote(&text));
    if let Some(misread) = misread(value, expr, shape) {
        return Some(format!("`{text}` {misread}; {}", as_string()));
    }
    let (top, is_whole) = (subject.resource.block.kind(), expr.as_reference().is_some());
    // In a few arguments, names are keywords, providers or the resource's own paths.
    let has_references = match path {
        [first, second, ..] => role_of("", top, first).and(role_of(top, first, second)),
        _ => role_of("", top, &path[0]),
    };
    let is_iterator = |root: &str| site.chain.iter().any(|block| block.is_dynamic() && block.iterator() == root);
    let references = expr.free_references().into_iter().filter(|_| has_references.is_some() && top != "moved");
    let mut references = references.filter_map(Expr::as_reference).filter(|(root, _)| !is_iterator(root));
    let undeclared = references.find_map(|(root, steps)| undeclared(subject.pass.module, root, steps));
    match undeclared {
        Some((name, hint)) if !hint.is_empty() => Some(format!("`{name}` is not declared in this module{hint}")),
        Some((name, _)) if is_whole && !name.starts_with("var.") && !name.starts_with("local.") => {
            Some(format!("`{name}` is not declared in this module; {}", as_string()))
        }
        Some((name, _)) => Some(format!("`{name}` is not declared in this module; declare it, and run again")),
        None => (!takes(shape, expr)).then(|| {
            let is_element = shape.is_sequence() && shape.element().is_some_and(|element| takes(element, expr));
            let advice = if is_element { "; write it in `[ ]`, or add it with `--append`" } else { "" };
            format!("it takes {shape}, and `{text}` is none{advice}")
        }),
    }
}

/// What HCL makes of a version, a date or an id that lost its quotes.
fn misread(value: &Code, expr: &Expr, shape: &Shape) -> Option<String> {
    let text = value.text();
    match &expr.kind {
        ExprKind::Traversal(base, _) if matches!(base.kind, ExprKind::Number(_)) => Some("is no number".to_owned()),
        ExprKind::Binary(BinaryOperator::Minus, _) if text.bytes().all(|it| it.is_ascii_digit() || it == b'-') => {
            Some("is a subtraction".to_owned())
        }
        ExprKind::Number(number) if *shape == Shape::String && text.len() < 16 && number.to_string() != text => {
            Some(format!("is a number, and would become \"{number}\""))
        }
        _ => None,
    }
}

/// The name that `module` does not declare, with a hint of what was meant.
fn undeclared(module: &Module, root: &str, steps: &[Access]) -> Option<(String, String)> {
    let name = match address_of(root, steps.iter().map(Access::name)) {
        Some((address, _)) if address.kind() == Kind::Other || !module.declarations(&address).is_empty() => {
            return None;
        }
        Some((address, _)) => address.to_string(),
        None if root == "self" => return None,
        None => root.to_owned(),
    };
    let known: Vec<_> = module.all_declarations().map(|declaration| declaration.address).collect();
    let readable = known.iter().filter(|address| !matches!(address.kind(), Kind::Other | Kind::Output));
    let hint = did_you_mean(&name, readable.map(|address| &**address));
    Some((name, hint))
}

/// False only for a literal that Terraform cannot convert to `shape`.
fn takes(shape: &Shape, value: &Expr) -> bool {
    match (&value.unwrapped().kind, shape) {
        (_, Shape::Dynamic) => true,
        (ExprKind::Tuple(_), _) => shape.is_sequence(),
        (ExprKind::Object(_), _) => matches!(shape, Shape::Map(_) | Shape::Object(_)),
        (ExprKind::String(text), Shape::Bool) => ["true", "false", "1", "0"].contains(&text.as_str()),
        (ExprKind::String(text), Shape::Number) => text.parse::<f64>().is_ok(),
        (ExprKind::Bool(_), Shape::Number) | (ExprKind::Number(_), Shape::Bool) => false,
        (ExprKind::Bool(_) | ExprKind::Number(_) | ExprKind::String(_) | ExprKind::Template(_), _) => shape.is_scalar(),
        _ => true,
    }
}
