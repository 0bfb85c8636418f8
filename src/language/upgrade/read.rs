//! What is read from a definition, held against both schemas.

use super::changes::inside;
use super::comparison::Comparison;
use crate::finding::Impact;
use crate::model::Declaration;
use crate::model::schema::{Object, Shape};
use crate::references::{Form, Hop, Read};
use crate::syntax::{Expr, ExprKind, Item};

/// They take a list, and refuse a set.
const LIST_FUNCTIONS: [&str; 5] = ["coalescelist", "concat", "element", "index", "slice"];
/// They refuse a collection.
const STRING_FUNCTIONS: [&str; 10] =
    ["lower", "regex", "regexall", "replace", "split", "substr", "tostring", "trim", "trimspace", "upper"];

impl<'a> Comparison<'a, '_> {
    pub fn read(&mut self, read: &'a Read, old: Option<&Object>, new: &Object) {
        let (mut old, mut new) = (old, Some(new));
        for (index, hop) in read.hops.iter().enumerate() {
            let (Some(name), Some(object)) = (&hop.name, new) else { continue };
            let Some((before, after)) = self.enter(name, || hop.name_location(), old, object) else { break };
            if let Some(before) = before {
                self.read_retyped(read, index, name, &before.shape, &after.shape);
            }
            self.path.push(name);
            (old, new) = (before.and_then(inside), inside(after).filter(|_| !matches!(after.shape, Shape::Map(_))));
        }
        self.path.clear();
    }

    /// It blocks only where the use shows that the code expects the old type, so that mending the use answers it.
    fn read_retyped(&mut self, read: &Read, index: usize, name: &str, old: &Shape, new: &Shape) {
        if std::mem::discriminant(old) == std::mem::discriminant(new) {
            return;
        }
        let (hop, is_whole) = (&read.hops[index], read.takes_whole(index));
        let user = is_whole.then(|| self.user_of(hop)).flatten().map(|user| &user.kind);
        let is_given_to = |functions: &[&str]| matches!(user, Some(ExprKind::Call { name, .. }) if functions.contains(&name.as_str()));
        // On the way to a step that is written elsewhere, a function, a `for` or a variable's type may convert it.
        let is_direct = |next: &&Hop| {
            let file = &next.location.file;
            !is_whole
                || user.is_none()
                    && file.path.parent() == hop.location.file.path.parent()
                    && !file.bytes[..next.location.span.start].ends_with(b")")
        };
        let next = read.hops.get(index + 1).filter(is_direct);
        let is_indexed = next.is_some_and(|next| matches!(next.form, Form::First | Form::Index));
        let (path, to) = (self.dotted(name), self.upgrade.to);
        let retyped = self.retyped(name, old, new);
        let (message, advice) = match (old, new) {
            (Shape::List(_), Shape::Set(_)) if is_indexed => (
                format!("`{path}` is a set in {to}, so it has no index"),
                "choose the element with `for` or `one()`".to_owned(),
            ),
            (Shape::List(_), Shape::Object(_)) if is_indexed => {
                (format!("`{path}` is one object in {to}, so it has no index"), "drop the index".to_owned())
            }
            (Shape::List(_), Shape::Set(_)) if is_given_to(&LIST_FUNCTIONS) => (
                retyped,
                "this function takes no set; `tolist` makes a list of it, perhaps in another order".to_owned(),
            ),
            (Shape::Object(_), Shape::List(_)) if !is_whole && next.is_some_and(|next| next.name.is_some()) => {
                (retyped, "put `[0]` after it".to_owned())
            }
            _ if old.is_scalar()
                && !new.is_scalar()
                && (is_given_to(&STRING_FUNCTIONS) || matches!(user, Some(ExprKind::Template(_)))) =>
            {
                (retyped, format!("it is used as a string here; use it as {new}"))
            }
            _ if old.is_scalar() && !new.is_scalar() && is_whole && user.is_none() && self.is_in_output(hop) => {
                let advice = format!(
                    "the output would change its type; convert it back, or say that {new} is meant, as with `toset`"
                );
                return self.say(hop.name_location(), Impact::Changed, retyped, advice);
            }
            _ => {
                let is_reordered = old.element().is_some() && new.element().is_some();
                let is_last = is_whole && index + 1 == read.hops.len();
                if is_last && !is_reordered && self.is_worth_knowing(name) {
                    self.say(hop.name_location(), Impact::Info, retyped, format!("see that what uses it takes {new}"));
                }
                return;
            }
        };
        self.say(hop.name_location(), Impact::Blocking, message, advice);
    }

    fn is_in_output(&self, hop: &Hop) -> bool {
        let file = self.subject.pass.context.snapshot.file(&hop.location.file.path).ok();
        let holder = file.and_then(|file| Declaration::at(file, hop.expression_start));
        self.subject.pass.is_before_upgrade() && holder.is_some_and(|holder| holder.block.kind() == "output")
    }

    /// The expression directly around the one that ends with `hop`.
    fn user_of(&self, hop: &Hop) -> Option<&'a Expr> {
        let (file, end) =
            (self.subject.pass.context.snapshot.file(&hop.location.file.path).ok()?, hop.location.span.end);
        let attribute = file.body().enclosing(hop.expression_start).find_map(Item::as_attribute)?;
        let mut user = None;
        attribute.expr().ok()?.walk(&mut |part| {
            let is_it = |child: &&Expr| {
                let span = child.unwrapped().span;
                (span.start, span.end) == (hop.expression_start, end)
            };
            if user.is_none() && std::ptr::eq(part, part.unwrapped()) && part.children().iter().any(is_it) {
                user = Some(part);
            }
        });
        user
    }
}
