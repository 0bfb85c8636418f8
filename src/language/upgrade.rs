//! What an upgrade derives from the two versions' schemas: a report for whatever no step dealt with.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::mem::discriminant;
use std::sync::{Arc, LazyLock, RwLock};

use memchr::memmem::Finder;

use super::readers;
use super::step::Upgrade;
use super::subject::{Remark, Subject};
use crate::finding::Impact;
use crate::model::Version;
use crate::model::schema::{Field, Object, Shape};
use crate::references::{Form, Read};
use crate::rewrite::ignore_changes::IgnoreChanges;
use crate::syntax::{Block, Item};
use crate::text::Location;

struct Comparison<'a> {
    upgrade: &'a Upgrade,
    /// The names that lead to the objects being compared.
    path: Vec<&'a str>,
    remarks: Vec<(Remark, Impact)>,
}

/// Every type and path that the subject uses and that the new version lacks or deprecates.
pub fn leftovers(subject: &Subject) -> Vec<(Remark, Impact)> {
    let Some(upgrade) = subject.pass.upgrade.filter(|upgrade| upgrade.covers(subject.pass.module, subject.resource))
    else {
        return Vec::new();
    };
    let key = subject.type_key();
    let changed = changed_names(upgrade, &key);
    let (is_written, is_read) = match changed.as_deref() {
        Some(names) => {
            (names.iter().any(|name| subject.mentions(name)), names.iter().any(|name| subject.may_be_read(name)))
        }
        None => (true, false),
    };
    if !is_written && !is_read {
        return Vec::new();
    }
    let (old, new) = versions(upgrade, &key);
    let listed: Vec<_> = IgnoreChanges::of(subject.resource).lists.iter().flat_map(readers::listed).collect();
    let mut comparison = Comparison { upgrade, path: Vec::new(), remarks: Vec::new() };
    match (old, new) {
        (Some(_), None) => comparison.remark(subject.resource.block.header(), subject.resource.type_name(), true),
        (old, Some(new)) => {
            subject.resource.layers().for_each(|block| comparison.written(block, old.as_deref(), &new));
            let entries = listed.iter().map(|listed| &listed.read);
            let reads = if is_read { &subject.uses().reads[..] } else { &[] };
            reads.iter().chain(entries).for_each(|read| comparison.read(read, old.as_deref(), &new));
        }
        (None, None) => {}
    }
    comparison.remarks
}

/// The type before and after. With no schema of the new version, the old one is compared with itself, which shows what
/// it deprecates.
fn versions(upgrade: &Upgrade, key: &str) -> (Option<Arc<Object>>, Option<Arc<Object>>) {
    (upgrade.from.load(key), upgrade.to.schema.unwrap_or(upgrade.from).load(key))
}

/// The names, at any depth, that a comparison could remark on, or `None` if the type itself is gone. Most definitions
/// mention none of them, and need no comparing.
fn changed_names(upgrade: &Upgrade, key: &str) -> Option<Arc<[Finder<'static>]>> {
    type Cache = HashMap<(&'static str, Version, Version, String), Option<Arc<[Finder<'static>]>>>;
    static KNOWN: LazyLock<RwLock<Cache>> = LazyLock::new(RwLock::default);
    let entry = (upgrade.to.provider, upgrade.from.version, upgrade.to.version, key.to_owned());
    if let Some(known) = KNOWN.read().ok().and_then(|known| known.get(&entry).cloned()) {
        return known;
    }
    let names = match versions(upgrade, key) {
        (Some(_), None) => None,
        (old, new) => Some(
            new.iter()
                .flat_map(|new| differences(old.as_deref(), new))
                .map(|name| Finder::new(&name).into_owned())
                .collect(),
        ),
    };
    KNOWN.write().ok()?.insert(entry, names.clone());
    names
}

fn differences(old: Option<&Object>, new: &Object) -> BTreeSet<String> {
    let (mut names, mut compared) = (BTreeSet::new(), HashSet::new());
    let mut pending = vec![(old, new)];
    while let Some((old, new)) = pending.pop() {
        // A block that is repeated throughout a type is one object in memory.
        if !compared.insert((old.map(std::ptr::from_ref), std::ptr::from_ref(new))) {
            continue;
        }
        names
            .extend(old.iter().flat_map(|old| old.names()).filter(|name| new.field(name).is_none()).map(str::to_owned));
        for field in &new.fields {
            let before = old.and_then(|old| old.field(&field.name));
            let differs = |before: &Field| {
                before.read_only != field.read_only || discriminant(&before.shape) != discriminant(&field.shape)
            };
            names.extend((field.deprecated || before.is_some_and(differs)).then(|| field.name.clone()));
            pending.extend(
                field
                    .shape
                    .object()
                    .map(|inner| (before.and_then(|before| before.shape.object()).map(|old| &**old), &**inner)),
            );
        }
    }
    names
}

impl<'a> Comparison<'a> {
    fn remark(&mut self, at: Location, name: &str, is_removed: bool) {
        let Upgrade { from, to, .. } = self.upgrade;
        let (path, major) = ([&self.path[..], &[name]].concat().join("."), to.version.0);
        let guide = format!("the provider's guide to version {major} says");
        let (message, advice, impact) = match (is_removed, to.schema) {
            (true, _) => (
                format!("`{path}` is not in {to}"),
                format!("change it by hand; {guide} what replaces it"),
                Impact::Blocking,
            ),
            (false, Some(_)) => (
                format!("`{path}` is deprecated"),
                format!("change it by hand; `terraform validate` on version {major} says what replaces it"),
                Impact::Deprecated,
            ),
            (false, None) => (
                format!("`{path}` is deprecated in {from}"),
                format!("{guide} whether it is gone; tfmod has no schema of that version"),
                Impact::Info,
            ),
        };
        self.remarks.push((Remark { at, message, advice }, impact));
    }

    /// Reports `name` if it is gone or deprecated, and otherwise gives what is inside it in each version.
    fn enter<'s>(
        &mut self,
        name: &str,
        at: impl Fn() -> Location,
        old: Option<&'s Object>,
        new: &'s Object,
    ) -> Option<(Option<&'s Shape>, &'s Shape)> {
        match (old.and_then(|old| old.field(name)), new.field(name)) {
            (Some(_), None) => self.remark(at(), name, true),
            (_, Some(field)) if field.deprecated => self.remark(at(), name, false),
            (old, Some(new)) => return Some((old.map(|old| &old.shape), &new.shape)),
            (None, None) => {}
        }
        None
    }

    fn written(&mut self, block: &'a Block, old: Option<&Object>, new: &Object) {
        for item in &block.body.items {
            let is_read_only = |object: &Object| object.field(item.name()).map(|field| field.read_only);
            if (old.and_then(is_read_only), is_read_only(new)) == (Some(false), Some(true)) {
                let (path, version) = ([&self.path[..], &[item.name()]].concat().join("."), self.upgrade.to.version.0);
                let message = format!("`{path}` is read-only in {}", self.upgrade.to);
                let advice = format!("remove it; the provider's guide to version {version} says where it is set now");
                self.remarks.push((Remark { at: item.name_location(), message, advice }, Impact::Blocking));
                continue;
            }
            let Some((old, new)) = self.enter(item.name(), || item.name_location(), old, new) else { continue };
            let (old, Some(new)) = (old.and_then(Shape::object), new.object()) else { continue };
            self.path.push(item.name());
            match item {
                Item::Block(nested) => {
                    nested.content().into_iter().for_each(|content| self.written(content, old.map(|old| &**old), new))
                }
                Item::Attribute(list) => {
                    let gone = old.iter().flat_map(|old| old.names()).filter(|name| new.field(name).is_none());
                    gone.filter(|name| list.expr().is_ok_and(|expr| super::objects::sets_field(expr, name)))
                        .take(1)
                        .for_each(|name| self.remark(item.name_location(), name, true));
                }
            }
            self.path.pop();
        }
    }

    fn read(&mut self, read: &'a Read, old: Option<&Object>, new: &Object) {
        let (mut old, mut new) = (old, Some(new));
        for (index, hop) in read.hops.iter().enumerate() {
            let (Some(name), Some(object)) = (&hop.name, new) else { continue };
            let Some((before, after)) = self.enter(name, || hop.name_location(), old, object) else { break };
            let is_indexed =
                read.hops.get(index + 1).is_some_and(|next| matches!(next.form, Form::First | Form::Index));
            self.path.push(name);
            if is_indexed && matches!(before, Some(Shape::List(_))) && matches!(after, Shape::Set(_) | Shape::Object(_))
            {
                let (kind, advice) = if after.element().is_some() {
                    ("a set", "choose the element with `for` or `one()`")
                } else {
                    ("one object", "drop the index")
                };
                let message = format!("`{}` is {kind} in {}, so it has no index", self.path.join("."), self.upgrade.to);
                self.remarks
                    .push((Remark { at: hop.name_location(), message, advice: advice.to_owned() }, Impact::Blocking));
            }
            let is_map = matches!(after, Shape::Map(_));
            (old, new) = (
                before.and_then(Shape::object).map(|old| &**old),
                after.object().filter(|_| !is_map).map(|new| &**new),
            );
        }
        self.path.clear();
    }
}
