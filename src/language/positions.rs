//! What counts on where the elements of a list are, or on the order of a map's keys.

use super::carriers::{self, Use, first_use};
use super::holding::{call_of, shape_of};
use super::spots::{REORDERING, Shift};
use super::subject::Subject;
use crate::model::schema::Shape;
use crate::references::Home;
use crate::syntax::{AccessKind, BinaryOperator, Expr, ExprKind};

/// The cost of taking an element out of the list at `path`.
pub fn of_removing(subject: &Subject, path: &[String]) -> Option<String> {
    by_position(subject, path, Shift::Order)
}

/// The cost of adding the key at `path` to its map, or of taking it out. A list that is made of a map is sorted by key.
pub fn of_key(subject: &Subject, path: &[String]) -> Option<String> {
    (!matches!(subject.resource.block.kind(), "resource" | "data")).then_some(())?;
    by_position(subject, &path[..path.len() - 1], Shift::Keys)
}

/// The cost of adding to the end of `list`, which is at `path` or holds it.
pub fn of_appending(subject: &Subject, path: &[String], list: &Expr) -> Option<String> {
    let mut is_reordered = false;
    list.walk(&mut |part| is_reordered |= call_of(part, &REORDERING).is_some());
    by_position(subject, path, if is_reordered { Shift::Order } else { Shift::End }).or_else(|| {
        let (_, at) = first_use(subject.pass.context.snapshot, carriers::of(subject, path), counts_on_length)?;
        Some(format!("{} may work out a position from its length", subject.place(&at)))
    })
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

fn by_position(subject: &Subject, path: &[String], shift: Shift) -> Option<String> {
    let context = subject.pass.context;
    let carriers = carriers::of(subject, path).into_iter().map(|carrier| carrier.with_shift(shift));
    let (_, at) = first_use(context.snapshot, carriers, |it| reads_position(&Home::new(context, it.module()), it))?;
    Some(format!("{} may read it by position, and the later elements would move", subject.place(&at)))
}

fn reads_position(home: &Home, it: &Use) -> bool {
    let moves = |list: &Expr| it.moves(list, &[]);
    match &it.part.kind {
        ExprKind::Traversal(base, steps) => steps.iter().enumerate().any(|(index, step)| {
            let is_position = match &step.kind {
                AccessKind::Index(key) => key.as_str().is_none(),
                kind => matches!(kind, AccessKind::LegacyIndex(_)),
            };
            is_position && it.moves(base, &steps[..index])
        }),
        ExprKind::For(each) => {
            let mut inside = each.key.iter().chain([&each.value]).chain(&each.condition);
            // A loop over a set counts nothing.
            each.key_name.as_ref().is_some_and(|index| inside.any(|part| part.reads(index)))
                && moves(&each.collection)
                && !matches!(shape_of(home, &each.collection), Some(Shape::Map(_) | Shape::Object(_) | Shape::Set(_)))
        }
        _ => match call_of(it.part, &["element", "slice", "index", "chunklist", "zipmap"]) {
            Some(("zipmap", [keys, values])) => moves(keys) != moves(values),
            call => call.is_some_and(|(_, args)| moves(&args[0])),
        },
    }
}
