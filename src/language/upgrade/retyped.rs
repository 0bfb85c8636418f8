//! A read of an attribute whose type changes. It is let be only where its use gives the same for either type.

use std::mem::discriminant;

use super::comparison::Comparison;
use super::user::User;
use crate::eval::{Scope, Value};
use crate::finding::{Impact, Safety};
use crate::language::subject::{Change, Observation};
use crate::model::schema::{Field, Shape};
use crate::references::{Form, Hop, Read, Within};
use crate::rewrite::ignore_changes::Entry;
use crate::syntax::{BinaryOperator, ExprKind};
use crate::text::{Edit, Location};

/// They take a list, and refuse a set.
const LIST_FUNCTIONS: [&str; 5] = ["coalescelist", "concat", "element", "index", "slice"];
/// They refuse a collection, and turn a number or a bool into a string.
const STRING_FUNCTIONS: [&str; 10] =
    ["lower", "regex", "regexall", "replace", "split", "substr", "tostring", "trim", "trimspace", "upper"];
/// They give the same for a list and a set, in any order.
const UNORDERED_FUNCTIONS: [&str; 9] =
    ["can", "contains", "length", "one", "setintersection", "setsubtract", "setunion", "sort", "toset"];
/// They give the same for a list and a set whose elements are in the same order.
const ORDERED_FUNCTIONS: [&str; 7] = ["compact", "distinct", "flatten", "formatlist", "join", "jsonencode", "tolist"];

/// A function that gives a value its old type, and what may still differ then.
struct Conversion {
    function: &'static str,
    cost: Option<&'static str>,
}

impl Comparison<'_, '_> {
    /// The hop at `index` names the attribute, which was `before`.
    pub fn read_retyped(&mut self, read: &Read, index: usize, before: &Field, new: &Shape) {
        let (old, hop) = (&before.shape, &read.hops[index]);
        if discriminant(old) == discriminant(new) {
            return;
        }
        let user = User::of(self.subject.pass.context, hop);
        let is_kept = self.keeps_order(&before.name);
        let (impact, message, advice) = match self.refusal(read, index, &user, old, new) {
            Some((message, advice)) => (Impact::Blocking, message, advice),
            None if self.subject.pass.is_before_upgrade()
                && hop.within != Within::ReferenceList
                && !is_indifferent(read, index, &user, [old, new], is_kept)
                && !(matches!((old, new), (Shape::List(_), Shape::Set(_))) && self.loses_order(read, index)) =>
            {
                let advice = match (old, new) {
                    (Shape::List(_), Shape::Set(_)) => {
                        "see that what uses it needs no index and no order, and say so with `toset`".to_owned()
                    }
                    (_, Shape::List(_) | Shape::Set(_)) if old.is_scalar() => {
                        format!("convert it back, or say that {new} is meant, as with `toset`")
                    }
                    _ => format!("convert it back, or see that what uses it takes {new}"),
                };
                (Impact::Changed, self.retyped(&before.name, old, new), advice)
            }
            None => return,
        };
        let conversion = conversion(before, new, is_kept).filter(|_| hop.can_be_wrapped() && !read.is_shared);
        match conversion {
            Some(conversion) => self.convert(hop, &conversion, message, impact),
            None => self.say(hop.name_location(), impact, message, advice),
        }
    }

    /// The message and the advice, if the new type is an error for this use.
    fn refusal(&self, read: &Read, index: usize, user: &User, old: &Shape, new: &Shape) -> Option<(String, String)> {
        let (hop, is_whole) = (&read.hops[index], read.takes_whole(index));
        // On the way to a step that is written elsewhere, a function, a `for` or a variable's type may convert it.
        let is_direct = |next: &&Hop| {
            let file = &next.location.file;
            !is_whole
                || user.kind().is_none()
                    && file.path.parent() == hop.location.file.path.parent()
                    && !file.bytes[..next.location.span.start].ends_with(b")")
        };
        let next = read.hops.get(index + 1).filter(is_direct);
        let is_indexed = next.is_some_and(|next| matches!(next.form, Form::First | Form::Index));
        let name = hop.name.as_deref()?;
        let (path, to, retyped) = (self.dotted(name), self.upgrade.to, self.retyped(name, old, new));
        Some(match (old, new) {
            (Shape::List(_), Shape::Set(_)) if is_indexed => (
                format!("`{path}` is a set in {to}, so it has no index"),
                "choose the element with `for` or `one()`".to_owned(),
            ),
            (Shape::List(_), Shape::Object(_)) if is_indexed => {
                (format!("`{path}` is one object in {to}, so it has no index"), "drop the index".to_owned())
            }
            (Shape::List(_), Shape::Set(_)) if user.is_call_of(&LIST_FUNCTIONS) => {
                (retyped, "this function takes no set; choose the elements with `for` or `one()`".to_owned())
            }
            (Shape::Set(_), Shape::List(_)) if matches!(user, User::Repetition) => {
                (retyped, "`for_each` takes no list; put `toset` around it".to_owned())
            }
            (Shape::Object(_), Shape::List(_)) if !is_whole && next.is_some_and(|next| next.name.is_some()) => {
                (retyped, "put `[0]` after it".to_owned())
            }
            _ if old.is_scalar()
                && !new.is_scalar()
                && (user.is_call_of(&STRING_FUNCTIONS) || matches!(user.kind(), Some(ExprKind::Template(_)))) =>
            {
                (retyped, format!("it is used as a string here; use it as {new}"))
            }
            _ => return None,
        })
    }

    fn convert(&mut self, hop: &Hop, Conversion { function, cost }: &Conversion, message: String, impact: Impact) {
        let file = &hop.location.file;
        let edits = vec![
            Edit::insert(file, hop.expression_start, format!("{function}(")),
            Edit::insert(file, hop.location.span.end, ")"),
        ];
        let change = Change::new(hop.name_location(), message, format!("put `{function}` around it"), edits);
        let other_cost = self.subject.pass.cost_on_new_version().filter(|_| impact != Impact::Blocking);
        let safety = cost.iter().copied().chain(other_cost).fold(Safety::Safe, Safety::and_cost);
        self.seen.push((Observation::Change(Change { safety, ..change }), impact));
    }

    /// Whether the elements at `index` end in a set or a count, by way of a splat, a `for` or `flatten`.
    fn loses_order(&self, read: &Read, index: usize) -> bool {
        let (context, hop) = (self.subject.pass.context, &read.hops[index]);
        let Some(last) = (index..read.hops.len()).find(|&last| read.takes_whole(last)) else { return false };
        let (mut user, mut is_flat) = (User::of(context, &read.hops[last]), hop.within == Within::Expression);
        while let User::Expression(around, 0) = user {
            match &around.kind {
                ExprKind::For(each) if each.key_name.is_none() && each.key.is_none() => {}
                _ if user.is_call_of(&["flatten"]) => is_flat = true,
                _ if user.is_call_of(&["compact", "distinct", "tolist"]) => {}
                _ => break,
            }
            user = User::at(context, &Location::new(&hop.location.file, around.span));
        }
        let is_set = matches!(user, User::Argument(Field { shape: Shape::Set(_), .. }));
        is_flat && (is_set || user.is_call_of(&UNORDERED_FUNCTIONS))
    }

    /// Whether what the subject writes for `name` has one order as a list and as a set.
    fn keeps_order(&self, name: &str) -> bool {
        let (pass, resource) = (self.subject.pass, self.subject.resource);
        let old = self.subject.old_schema();
        if old.is_some_and(|old| old.field_at(&[&self.path[..], &[name]].concat()).is_some_and(|it| it.at_most_one)) {
            return true;
        }
        // What is ignored may have been changed elsewhere.
        let is_ignored = pass.adder.is_ignored(resource, &Entry::parse(name));
        let is_as_written = self.path.is_empty() && resource.block.kind() == "resource" && !is_ignored;
        let written = resource.attribute(name).filter(|_| is_as_written);
        let is_sorted = |pair: &[Value]| matches!(pair, [Value::String(one), Value::String(next)] if one < next);
        written.is_some_and(|written| match pass.evaluator.attribute(written, &Scope::default()) {
            Value::List(elements) => elements.windows(2).all(is_sorted),
            _ => false,
        })
    }
}

/// `is_kept` says that a collection's order stays.
fn conversion(before: &Field, new: &Shape, is_kept: bool) -> Option<Conversion> {
    let unset = Some("where the provider has no value, it may give another than before, such as \"\"");
    let (function, cost) = match (&before.shape, new) {
        (Shape::Set(_), Shape::List(_)) => ("toset", None),
        (Shape::List(_), Shape::Set(_)) if is_kept => ("tolist", None),
        // `sort` refuses null.
        (Shape::List(element), Shape::Set(_)) if *element.0 == Shape::String && before.required => {
            ("sort", Some("the elements are no longer in the order that is written, unless that is sorted"))
        }
        (Shape::Bool, Shape::String) => ("tobool", unset),
        (Shape::Number, Shape::String) => ("tonumber", unset),
        (Shape::String, Shape::Bool | Shape::Number) => ("tostring", unset),
        _ => return None,
    };
    Some(Conversion { function, cost })
}

/// Whether the use gives the same for the old type and the new, or shows that it is written for the new.
fn is_indifferent(read: &Read, index: usize, user: &User, [old, new]: [&Shape; 2], is_kept: bool) -> bool {
    let is_sequence = |shape: &Shape| matches!(shape, Shape::List(_) | Shape::Set(_));
    let argument = if let User::Argument(field) = user { Some(&field.shape) } else { None };
    let is_compared = matches!(user.kind(), Some(ExprKind::Binary(BinaryOperator::Eq | BinaryOperator::NotEq, _)));
    if matches!(user.kind(), Some(ExprKind::Binary(_, sides)) if sides.iter().any(|side| matches!(side.kind, ExprKind::Null)))
    {
        return true;
    }
    if old.is_scalar() && new.is_scalar() {
        // Terraform converts what it is given to the type that an operator, a template or an argument takes.
        return match user {
            User::Expression(_, position) => match user.kind() {
                Some(ExprKind::Binary(..)) => !is_compared,
                Some(ExprKind::Conditional(_)) => *position == 0,
                Some(ExprKind::Unary(..) | ExprKind::Template(_)) => true,
                _ => user.is_call_of(&STRING_FUNCTIONS) || user.is_call_of(&["tobool", "tonumber"]),
            },
            _ => argument.is_some_and(Shape::is_scalar),
        };
    }
    if !is_sequence(new) || !(is_sequence(old) || old.is_scalar()) {
        // Between an object and a list of one, a step into it shows which is meant.
        return !read.takes_whole(index) || user.is_call_of(&["one"]);
    }
    let is_kept = is_kept || old.is_scalar();
    if !read.takes_whole(index) {
        return is_kept || read.is_indexed_after(index);
    }
    match (user.kind(), argument) {
        (Some(ExprKind::For(each)), _) if matches!(user, User::Expression(_, 0)) => {
            each.key_name.is_none() && (is_kept || each.key.is_some() && !each.grouped)
        }
        (_, Some(Shape::Set(_))) => true,
        (_, Some(Shape::List(_))) => is_kept,
        // `length` counts the characters of a string.
        _ if old.is_scalar() && user.is_call_of(&["length", "jsonencode"]) => false,
        _ => user.is_call_of(&UNORDERED_FUNCTIONS) || is_kept && user.is_call_of(&ORDERED_FUNCTIONS),
    }
}
