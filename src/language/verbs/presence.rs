//! Whether what an `extract` moves sets anything, as a condition for the new resource's `count` or `for_each`.

use super::plannable::reads_only_inputs;
use crate::language::subject::{Pass, Subject};
use crate::references::{Home, Source, Trail};
use crate::rewrite::code::Code;
use crate::syntax::{BinaryOperator, Expr, ExprKind, Item};

/// The condition under which the items set anything, if they may not. Terraform must be able to tell it when planning.
pub fn presence(subject: &Subject, items: &[&Item]) -> Result<Option<Code>, String> {
    let condition = |item: &&Item| match item {
        Item::Attribute(attribute) => is_set(subject.pass, Code::value_of(attribute)),
        Item::Block(block) => {
            let collection = Code::value_of(block.body.attribute("for_each").filter(|_| block.is_dynamic())?);
            Some(match collection.as_switch() {
                Some((condition, _)) => condition,
                None => Code::call("length", [collection]).binary(BinaryOperator::Greater, Code::number(0)),
            })
        }
    };
    let conditions = items.iter().map(condition).collect::<Option<Vec<_>>>().unwrap_or_default();
    match conditions.into_iter().reduce(|any, next| any.binary(BinaryOperator::Or, next)) {
        Some(condition) if !condition.expr().is_some_and(|expr| reads_only_inputs(subject.pass.module, expr)) => {
            Err("whether it is set may not be known when Terraform plans".to_owned())
        }
        condition => Ok(condition),
    }
}

/// `None` if nothing says that the value may be unset. Providers take `""` as unset too.
pub fn is_set(pass: &Pass, value: Code) -> Option<Code> {
    let is_blank = |expr: &Expr| matches!(expr.kind, ExprKind::Null) || expr.as_str() == Some("");
    if let Some(ExprKind::Conditional(parts)) = value.kind()
        && parts[1..].iter().any(is_blank)
    {
        let condition = value.part(&parts[0]);
        let (condition, set) =
            if is_blank(&parts[2]) { (condition, &parts[1]) } else { (condition.negated(), &parts[2]) };
        return Some(match is_set(pass, value.part(set)) {
            Some(inner) => condition.binary(BinaryOperator::And, inner),
            None => condition,
        });
    }
    if value.expr().is_some_and(is_blank) {
        return Some(Code::bool(false));
    }
    let not_null = pass.may_be_null(&value).then(|| value.clone().not_null());
    let not_empty = value.expr().is_some_and(|expr| may_be_empty(&pass.home(), expr, &Trail::default()));
    let not_empty = not_empty.then(|| value.binary(BinaryOperator::NotEq, Code::string("")));
    not_null.into_iter().chain(not_empty).reduce(|both, next| both.binary(BinaryOperator::And, next))
}

/// Whether the module gives a sign that `expr` may be `""`.
fn may_be_empty(home: &Home, expr: &Expr, trail: &Trail<()>) -> bool {
    let expr = expr.unwrapped();
    let any = |parts: &[Expr]| parts.iter().any(|part| may_be_empty(home, part, trail));
    let holds_one = |source: Source| source.attribute.value_text().contains("\"\"");
    match (&expr.kind, expr.as_reference()) {
        (ExprKind::Conditional(parts), _) => any(&parts[1..]),
        (ExprKind::Call { name, args, .. }, _) => matches!(name.as_str(), "try" | "lookup") && any(args),
        (_, Some(("var", [name, ..]))) => {
            let name = name.name().unwrap_or_default();
            home.declared(name, "type").contains("\"\"") || home.inputs(name).any(holds_one)
        }
        (_, Some(("local", [name, rest @ ..]))) => {
            let follow = |expr| trail.follow(expr, (), || may_be_empty(home, expr, trail)).unwrap_or(true);
            let mut locals = home.local(name.name().unwrap_or_default()).into_iter();
            locals.any(|local| if rest.is_empty() { local.expr().is_some_and(follow) } else { holds_one(local) })
        }
        _ => expr.as_str() == Some(""),
    }
}
