//! A reference to a block that goes from `count` to `for_each`, or back. Lists keep their order, and maps their keys.

use super::keys::Keys;
use super::readers::Reader;
use crate::model::state::Key;
use crate::references::Role;
use crate::rewrite::code::{Code, Place, unused_name};
use crate::rewrite::repetition::Repetition;
use crate::syntax::{Access, AccessKind, Expr, ExprKind};
use crate::text::{Edit, Span};

const NEEDS_LITERAL: &str =
    "Terraform takes no key there that has to be worked out; write a literal one, then run this again";
const NEEDS_IMPORTED: &str =
    "an `import` cannot look its new key up; apply it everywhere and delete it, then run this again";

/// `Err` says why it cannot follow, and what to do.
type Followed = Result<Vec<Edit>, &'static str>;

impl Reader<'_, '_> {
    /// Whether `key` is the reader's own, and the reader changes in the same way, with the same keys.
    fn is_own_key(&self, key: &Code, keys: &Keys) -> bool {
        self.survey.change_around(self.spot).is_some_and(|(_, reader)| {
            reader.old.name() == self.change.old.name()
                && reader.new.name() == self.change.new.name()
                && reader.old.key().is_some_and(|own| own.is_like(key))
                && reader.keys().is_some_and(|own| own.are_alike(keys))
        })
    }

    /// Puts `opening` and `closing` around the key in `step`.
    fn around_key(&self, step: &Access, key: &Code, opening: &str, closing: &str) -> Followed {
        let spot = self.spot;
        match (spot.role(), spot.attribute.name()) {
            (Role::Value, _) => {}
            (_, "to") => return Err(NEEDS_IMPORTED),
            _ => return Err(NEEDS_LITERAL),
        }
        Ok(match &step.kind {
            AccessKind::Index(inner) => {
                let (before, after) =
                    (Span::new(step.span.start, inner.span.start), Span::new(inner.span.end, step.span.end));
                let (opening, closing) =
                    (format!("{}{opening}", spot.text(before)), format!("{closing}{}", spot.text(after)));
                vec![spot.edit(before, opening), spot.edit(after, closing)]
            }
            _ => vec![spot.edit(step.span, format!("[{opening}{}{closing}]", key.text()))],
        })
    }

    /// How many of the layout's keys may stand as literals here.
    fn literal_names(&self) -> &[String] {
        let layout = &self.change.layout;
        if self.spot.role() == Role::Value { &layout.names[..layout.shared] } else { &layout.names }
    }

    /// The expression in the brackets of `step`.
    fn inside(step: &Access) -> Option<&Expr> {
        let AccessKind::Index(inner) = &step.kind else { return None };
        Some(inner)
    }

    /// Leaves only `kept` in the brackets of `step`.
    fn only(&self, step: &Access, kept: Span) -> Vec<Edit> {
        let (before, after) = (Span::new(step.span.start, kept.start), Span::new(kept.end, step.span.end));
        vec![self.spot.edit(before, "[").discarding(), self.spot.edit(after, "]").discarding()]
    }

    pub fn naming(&self, keys: &Keys) -> Followed {
        let spot = self.spot;
        let Some((step, key)) = self.key() else { return Ok(self.naming_all(keys)) };
        let literal = key.constant().and_then(|key| self.literal_names().get(key.as_text()?.parse::<usize>().ok()?));
        match (literal, Self::inside(step).map(|it| &it.kind)) {
            (Some(name), _) => Ok(vec![spot.edit(step.span, format!("[{}]", Key::Name(name.clone())))]),
            _ if self.is_own_key(&key, keys) => Ok(vec![spot.edit(step.span, "[each.key]")]),
            (_, Some(ExprKind::Call { name, args, .. }))
                if name == "index"
                    && let [list, key] = &args[..]
                    && keys.are(&spot.code(list.span)) =>
            {
                Ok(self.only(step, key.span))
            }
            _ => self.around_key(step, &key, &format!("{}[", spot.fitted(&keys.all, Place::Base)), "]"),
        }
    }

    /// For a reference to the list of all instances.
    fn naming_all(&self, keys: &Keys) -> Vec<Edit> {
        let (spot, address) = (self.spot, self.address());
        let instance = |index: &Expr| Some(format!("{address}[{}]", self.key_for(&spot.code(index.span), keys)?));
        let Some(splat) = spot.rest().first() else {
            return match self.is_only_argument("length") {
                true => Vec::new(),
                false if keys.are_sorted() => vec![spot.edit(spot.head(), format!("values({address})"))],
                false => vec![spot.edit(spot.head(), self.loop_over(keys) + "]")],
            };
        };
        let past = spot.rest().iter().find(|step| step.span.start >= self.reach().end);
        if let Some((call, [_, index])) = self.call_on_splat().zip(spot.arguments_of("element", 1))
            && let Some(instance) = instance(index)
        {
            self.picked(call, instance)
        } else if let Some(step) = past
            && let Some(instance) = Self::inside(step).and_then(instance)
        {
            vec![spot.edit(spot.head().to(splat.span), instance), spot.edit(step.span, "").discarding()]
        } else if keys.are_sorted() {
            vec![spot.edit(spot.head(), format!("values({address})"))]
        } else {
            self.wrapped(spot.head().to(splat.span), self.loop_over(keys), self.reach(), "]")
        }
    }

    /// The key at `index`, if that is the reader's own index, and so within the list.
    fn key_for(&self, index: &Code, keys: &Keys) -> Option<String> {
        let has_as_many = || {
            let reader = Repetition::of(&self.spot.definition(self.survey.lineage.home));
            let is_same = reader.value().zip(self.change.old.value()).is_some_and(|(own, other)| own.is_like(other));
            is_same && index.text() == "count.index" && self.survey.change_around(self.spot).is_none()
        };
        match self.is_own_key(index, keys) {
            true => Some("each.key".to_owned()),
            false => has_as_many().then(|| format!("{}[count.index]", self.spot.fitted(&keys.list, Place::Base))),
        }
    }

    /// The start of a `for` that gives each instance in the order of `keys`.
    fn loop_over(&self, keys: &Keys) -> String {
        let (spot, address) = (self.spot, self.address());
        let (names, collection, key) = match keys.all.kind() {
            Some(ExprKind::For(each))
                if each.condition.is_none() && each.key_name.is_none() && !spot.reference().reads(&each.value_name) =>
            {
                (each.value_name.clone(), keys.all.part(&each.collection), keys.all.part(&each.value))
            }
            _ => {
                let name = unused_name("key", |name| spot.reference().reads(name));
                (name.clone(), keys.all.clone(), Code::written(name))
            }
        };
        let [collection, key] =
            [(collection, Place::Collection), (key, Place::Element)].map(|(it, at)| spot.fitted(&it, at));
        format!("[for {names} in {collection} : {address}[{key}]")
    }

    pub fn numbering(&self, keys: &Keys) -> Followed {
        let spot = self.spot;
        let Some((step, key)) = self.key() else { return Ok(self.numbering_all(keys)) };
        let position = |key: &str| self.literal_names().iter().position(|name| name == key);
        match (key.constant().and_then(|key| position(&key.as_text()?)), Self::inside(step)) {
            (Some(index), _) => Ok(vec![spot.edit(step.span, format!("[{index}]"))]),
            _ if self.is_own_key(&key, keys) => Ok(vec![spot.edit(step.span, "[count.index]")]),
            _ if let Some(edits) = self.as_splat(&key, keys) => Ok(edits),
            (_, Some(Expr { span, kind: ExprKind::Traversal(_, steps) }))
                if let Some(last) = steps.last()
                    && let Some(index) = Self::inside(last)
                    && keys.are(&spot.code(Span::new(span.start, last.span.start))) =>
            {
                Ok(self.only(step, index.span))
            }
            _ => self.around_key(step, &key, &format!("index({}, ", spot.fitted(&keys.all, Place::Element)), ")"),
        }
    }

    /// `a[*].id` for `[for key in KEYS : a[key].id]`.
    fn as_splat(&self, key: &Code, keys: &Keys) -> Option<Vec<Edit>> {
        let (spot, outer) = (self.spot, self.spot.above(1)?);
        let ExprKind::For(each) = &outer.kind else { return None };
        let (reference, steps) = (spot.reference().span, &spot.rest()[1..]);
        let is_plain = each.key.is_none() && each.condition.is_none() && each.value.span == reference;
        let is_all = key.text() == each.value_name && keys.all.is_like(&spot.code(each.collection.span));
        (is_plain && is_all && steps.iter().all(|step| step.name().is_some())).then(|| {
            let rest = spot.text(Span::new(spot.rest()[0].span.end, reference.end));
            let all = if rest.is_empty() { self.address() } else { format!("{}[*]{rest}", self.address()) };
            vec![spot.replace(1, &Code::written(all))]
        })
    }

    /// For a reference to the map of all instances.
    fn numbering_all(&self, keys: &Keys) -> Vec<Edit> {
        let (spot, address) = (self.spot, self.address());
        let is_given_to = |function| spot.rest().is_empty() && self.is_only_argument(function);
        if is_given_to("length") {
            return Vec::new();
        }
        if is_given_to("values") && keys.are_sorted() {
            return vec![spot.replace(1, &Code::written(address))];
        }
        let list = spot.fitted(&keys.all, Place::Collection);
        vec![spot.edit(spot.head(), format!("{{ for position, key in {list} : key => {address}[position] }}"))]
    }
}
