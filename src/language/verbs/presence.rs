//! Whether what an `extract` moves sets anything, as a condition for the new resource's `count` or `for_each`.

use std::collections::HashSet;

use crate::language::code::{ANYWHERE, CONDITION, OPERAND, Snippet, Term};
use crate::language::subject::{Pass, Subject};
use crate::syntax::{Expr, ExprKind, Item};

/// The condition under which the items set anything, if they may not. Terraform must be able to tell it when planning.
pub fn presence(subject: &Subject, items: &[&Item]) -> Result<Option<Snippet>, String> {
    let condition = |item: &&Item| match (item, Term::of(&[item])) {
        (_, Term::Code(value)) => is_set(subject.pass, &value),
        (Item::Block(block), _) if block.is_dynamic() => {
            let for_each = block.body.attribute("for_each")?;
            let collection = Snippet::copied(&for_each.file, for_each.value);
            let switch = collection.as_switch().map(|(condition, _)| condition.at(CONDITION));
            Some(switch.unwrap_or_else(|| format!("length({}) > 0", collection.at(ANYWHERE))))
        }
        _ => None,
    };
    let Some(conditions) = items.iter().map(condition).collect::<Option<Vec<_>>>() else { return Ok(None) };
    let condition = Snippet::new(conditions.join(" || "));
    match condition.expr.as_ref().is_some_and(|expr| is_plannable(subject.pass, expr)) {
        true => Ok(Some(condition)),
        false => Err("whether it is set may not be known when Terraform plans".to_owned()),
    }
}

/// `None` if nothing says that the value may be unset. Providers take `""` as unset too.
fn is_set(pass: &Pass, value: &Snippet) -> Option<String> {
    let is_blank = |expr: &Expr| matches!(expr.kind, ExprKind::Null) || expr.as_str() == Some("");
    if let Some(ExprKind::Conditional(parts)) = value.kind()
        && is_blank(&parts[2])
    {
        let (condition, chosen) = (value.part(&parts[0]), value.part(&parts[1]));
        return Some(match is_set(pass, &chosen) {
            Some(inner) => format!("{} && {inner}", condition.at(OPERAND)),
            None => condition.at(CONDITION),
        });
    }
    let variable = pass.definition(&value.at(ANYWHERE));
    let default = variable.and_then(|variable| variable.attribute("default")?.string());
    let unset = match default.as_deref() {
        Some("") => "\"\"",
        _ if pass.may_be_null(value) => "null",
        _ if value.expr.as_ref().is_some_and(is_blank) => return Some("false".to_owned()),
        _ => return None,
    };
    Some(format!("{} != {unset}", value.at(OPERAND)))
}

/// Whether `condition` reads only inputs, directly or through locals. Every resource type has an underscore.
fn is_plannable(pass: &Pass, condition: &Expr) -> bool {
    let (mut pending, mut followed, mut is_known) = (vec![condition], HashSet::new(), true);
    while let Some(expr) = pending.pop() {
        let (mut bound, mut locals) = (Vec::new(), Vec::new());
        expr.walk(&mut |part| match (&part.kind, part.as_reference()) {
            (ExprKind::For(each), _) => bound.extend(each.key_name.iter().chain([&each.value_name]).cloned()),
            (ExprKind::Name(root), _) if !bound.contains(root) => {
                is_known &= !["count", "module", "data"].contains(&root.as_str()) && !root.contains('_')
            }
            (_, Some(("local", [name, ..]))) => locals.extend(name.name().map(str::to_owned)),
            _ => {}
        });
        for name in locals.into_iter().filter(|name| followed.insert(name.clone())) {
            let definitions = pass.locals().get(name.as_str()).into_iter().flatten();
            pending.extend(definitions.filter_map(|local| local.expr().ok()));
        }
    }
    is_known
}
