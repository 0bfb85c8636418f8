//! What is wrong with a value that someone typed, in the place where it is to go.

use super::is_repetition;
use super::suitability::{is_constant, takes_only_constants, undeclared};
use crate::language::site::Site;
use crate::language::subject::Subject;
use crate::model::schema::Shape;
use crate::prose::excerpt;
use crate::refactor::instances::unsuitable;
use crate::references::{Role, address_of, role_of};
use crate::rewrite::code::Code;
use crate::syntax::{Access, BinaryOperator, Expr, ExprKind, quote};

/// What to do about `value`, if it cannot be meant as it stands for `path`, which takes `shape`.
pub fn mistake(subject: &Subject, site: &Site, path: &[String], shape: &Shape, value: &Code) -> Option<String> {
    let (expr, text) = (value.expr()?, excerpt(&value.text()));
    let as_string = |typed: &Expr| match typed.kind {
        ExprKind::Tuple(_) | ExprKind::Object(_) | ExprKind::Call { .. } => {
            "a string needs quotes, and the shell keeps those only inside '...'".to_owned()
        }
        _ => format!("to write a string, give it quotes that the shell keeps: '{}'", quote(&text)),
    };
    if let Some(misread) = misread(value, expr, shape) {
        return Some(format!("`{text}` {misread}; {}", as_string(expr)));
    }
    if let Some(advice) = misfit_default(subject, path, expr) {
        return Some(advice);
    }
    let is_iterator = |root: &str| site.chain.iter().any(|block| block.is_dynamic() && block.iterator() == root);
    let references = expr.free_references().into_iter().filter(|_| has_references(subject, path));
    let mut references = references.filter_map(Expr::as_reference).filter(|(root, _)| !is_iterator(root));
    let unknown = references.find_map(|(root, steps)| match address_of(root, steps.iter().map(Access::name)) {
        Some((address, _)) => undeclared(subject.pass.module, &address, &as_string(expr)),
        None => (root != "self").then(|| format!("`{root}` means nothing in this module; {}", as_string(expr))),
    });
    unknown
        .or_else(|| {
            let is_element = shape.is_sequence() && shape.element().is_some_and(|element| takes(element, expr));
            let advice = if is_element { "; write it in `[ ]`, or add it with `--append`" } else { "" };
            (!takes(shape, expr)).then(|| format!("it takes {shape}, and `{text}` is none{advice}"))
        })
        .or_else(|| {
            is_repetition(subject, path)
                .then(|| unsuitable(subject.pass.module, subject.pass.context, subject.resource, &path[0], value))?
        })
}

/// What to do if `value` is a variable's `type` or `default`, and does not suit the other.
fn misfit_default(subject: &Subject, path: &[String], value: &Expr) -> Option<String> {
    let written = |name| subject.resource.attribute(name)?.expr().ok();
    let (declared, default) = match (subject.resource.block.kind(), path) {
        ("variable", [name]) if name == "type" => (value, written("default")?),
        ("variable", [name]) if name == "default" => (written("type")?, value),
        _ => return None,
    };
    let shape = Shape::declared(declared);
    (!takes(&shape, default))
        .then(|| format!("its `type` would be {shape}, and its `default` none; change both by hand"))
}

/// Whether `value` is worked out, where Terraform reads `path` before it can work anything out.
pub fn is_too_late(subject: &Subject, path: &[String], value: &Code) -> bool {
    let top = subject.resource.block.kind();
    let (block, name) = match path {
        [block, name, ..] if ["lifecycle", "validation", "precondition"].contains(&block.as_str()) => (&**block, name),
        _ => (top, &path[0]),
    };
    has_references(subject, path) && takes_only_constants(top, block, name) && !value.expr().is_some_and(is_constant)
}

/// In a few arguments, names are keywords, providers, types or the resource's own paths.
fn has_references(subject: &Subject, path: &[String]) -> bool {
    let top = subject.resource.block.kind();
    matches!(role_of("", top, &path[0]), Some(Role::Value | Role::Dependency))
        && path.get(1).is_none_or(|second| role_of(top, &path[0], second).is_some())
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
