//! What counts on where the elements of a list are, or on the order of a map's keys.

use super::carriers::{self, Carrier, Use, first_use};
use super::holding::{call_of, shape_of};
use super::subject::Subject;
use crate::model::schema::Shape;
use crate::references::{Home, address_of};
use crate::syntax::{Access, AccessKind, BinaryOperator, Expr, ExprKind};

/// The functions after which an element that was added last may stand before others.
const REORDERING: [&str; 7] = ["flatten", "reverse", "setproduct", "setunion", "sort", "tolist", "toset"];

/// The cost of taking an element out of the list at `path`.
pub fn of_removing(subject: &Subject, path: &[String]) -> Option<String> {
    by_position(subject, carriers::of(subject, path))
}

/// The cost of adding the key at `path` to its map, or of taking it out. A list that is made of a map is sorted by key.
pub fn of_key(subject: &Subject, path: &[String]) -> Option<String> {
    (!matches!(subject.resource.block.kind(), "resource" | "data")).then_some(())?;
    let carriers = carriers::of(subject, &path[..path.len() - 1]).into_iter();
    by_position(subject, carriers.map(|carrier| carrier.awaiting(listed)))
}

/// The cost of adding to the end of `list`, which is at `path` or holds it.
pub fn of_appending(subject: &Subject, path: &[String], list: &Expr) -> Option<String> {
    let (carriers, mut is_reordered) = (carriers::of(subject, path), false);
    list.walk(&mut |part| is_reordered |= call_of(part, &REORDERING).is_some());
    let moved = carriers.iter().cloned().map(|it| if is_reordered { it } else { it.awaiting(reordered) });
    by_position(subject, moved).or_else(|| {
        let (_, at) = first_use(subject.pass.context.snapshot, carriers, counts_on_length)?;
        Some(format!("{} may work out a position from its length", subject.place(&at)))
    })
}

fn listed(part: &Expr) -> Vec<&Expr> {
    match &part.kind {
        ExprKind::For(each) if each.key.is_none() => vec![&each.collection],
        _ => call_of(part, &["keys", "values"]).into_iter().flat_map(|(_, args)| args).collect(),
    }
}

fn reordered(part: &Expr) -> Vec<&Expr> {
    match (&part.kind, call_of(part, &["concat"])) {
        (ExprKind::For(each), _) if each.key.is_some() => vec![&each.collection],
        (_, Some((_, [before @ .., _]))) => before.iter().collect(),
        _ => call_of(part, &REORDERING).into_iter().flat_map(|(_, args)| args).collect(),
    }
}

/// As in `i % length(list)`, and in `element`, which wraps around unless the list itself gives the `count`.
fn counts_on_length(it: &Use) -> bool {
    use BinaryOperator::{Div, Minus, Mod, Mul, Plus};
    let is_length = |side: &Expr| call_of(side, &["length"]).is_some() && it.carries(side);
    match (&it.part.kind, call_of(it.part, &["element"])) {
        (ExprKind::Binary(Div | Minus | Mod | Mul | Plus, sides), _) => sides.iter().any(is_length),
        (_, Some((_, [list, index]))) => {
            let count = it.holder.block.body.attribute("count").and_then(|count| count.expr().ok());
            it.carries(list)
                && !matches!(index.kind, ExprKind::Number(_))
                && !(index.reads("count") && count.is_some_and(|count| it.carries(count)))
        }
        _ => false,
    }
}

fn by_position<'a>(subject: &Subject<'a, '_>, carriers: impl IntoIterator<Item = Carrier<'a>>) -> Option<String> {
    let context = subject.pass.context;
    let (_, at) = first_use(context.snapshot, carriers, |it| reads_position(&Home::new(context, it.module()), it))?;
    Some(format!("{} may read it by position, and the later elements would move", subject.place(&at)))
}

fn reads_position(home: &Home, it: &Use) -> bool {
    match &it.part.kind {
        ExprKind::Traversal(base, steps) => steps.iter().enumerate().any(|(index, step): (_, &Access)| {
            let list = || match index {
                0 => (**base).clone(),
                _ => Expr { span: it.part.span, kind: ExprKind::Traversal(base.clone(), steps[..index].to_vec()) },
            };
            let is_position = match &step.kind {
                AccessKind::Index(key) if matches!(key.kind, ExprKind::Number(_)) || key.reads("count") => true,
                AccessKind::Index(_) => matches!(shape_of(home, &list()), Some(Shape::List(_))),
                kind => matches!(kind, AccessKind::LegacyIndex(_)),
            };
            is_position && it.carries(it.part)
        }),
        ExprKind::For(each) => {
            let mut inside = each.key.iter().chain([&each.value]).chain(&each.condition);
            each.key_name.as_ref().is_some_and(|index| inside.any(|part| part.reads(index)))
                && it.carries(&each.collection)
                && !has_keys(home, &each.collection)
        }
        _ => match call_of(it.part, &["element", "slice", "index", "chunklist", "zipmap"]) {
            Some(("zipmap", [keys, values])) => it.carries(keys) != it.carries(values),
            call => call.is_some_and(|(_, args)| it.carries(&args[0])),
        },
    }
}

/// Whether a loop over `collection` gets keys, and no positions.
fn has_keys(home: &Home, collection: &Expr) -> bool {
    let name = collection.as_reference().and_then(|(root, steps)| {
        address_of(root, steps.iter().map(Access::name)).filter(|(_, used)| *used == steps.len())
    });
    name.and_then(|(address, _)| home.module.definition(&address)?.attribute("for_each")).is_some()
        || matches!(shape_of(home, collection), Some(Shape::Map(_) | Shape::Object(_) | Shape::Set(_)))
}
