//! Follows an entry through the resource's schema to the path that its author meant.

mod any_type;
mod guess;
mod lists;
mod maps;
mod objects;
mod prefixes;
mod resolution;
mod sets;

pub use resolution::{Resolution, Resolved, Stuck};

use resolution::Unchecked;

use super::defect::{Defect, INERT, REJECTED, ignores_all_of};
use super::facts::ModuleFacts;
use super::values::{Form, Origin};
use crate::model::schema::{Field, Shape, TypeSchema};
use crate::model::{Resource, Step};
use crate::rewrite::ignore_changes::{Entry, Segment, SegmentKind};
use crate::syntax::{Block, Item, is_identifier};

pub fn resolve(facts: &ModuleFacts, resource: &Resource, entry: &Entry) -> Resolution {
    let attempt = |schema: Option<&TypeSchema>| Resolver::new(facts, resource, entry, schema).run();
    let mut attempts =
        facts.context.inputs.schemas.candidates(facts.module, resource).map(|schema| attempt(Some(&schema)));
    let is_known = |resolution: &Resolution| !resolution.as_ref().is_err_and(|stuck| stuck.is_unknown_name);
    let resolved = match attempts.next() {
        Some(first) if is_known(&first) => first,
        Some(first) => attempts.find(is_known).unwrap_or(first),
        None => attempt(None),
    }?;
    match resolved.unchecked {
        Some(Unchecked::NoSchema) => facts.leave_without_schema(resource),
        Some(Unchecked::UnknownType) => facts.context.leave_unchecked(format!(
            "`{}` of {} goes into a value whose type the code does not show; a dot works only on an object and a key \
             only on a map, so check it with a plan",
            resolved.path,
            resource.address()
        )),
        None => {}
    }
    Ok(resolved)
}

/// What the path so far leads to.
#[derive(Clone, Copy)]
enum Place<'s> {
    Known(&'s Shape),
    /// Inside an argument of any type, where the value's own type decides.
    AnyType(Origin<'s>),
    /// No schema says, so the configuration and the entry itself are the only evidence.
    Unknown,
}

struct Resolver<'a, 'm> {
    facts: &'a ModuleFacts<'m>,
    resource: &'a Resource<'a>,
    entry: &'a Entry,
    schema: Option<&'a TypeSchema>,
    /// The segments that are not yet followed.
    rest: &'a [Segment],
    /// The last name's field, and what sets that name in the configuration.
    field: Option<&'a Field>,
    items: Vec<&'a Item>,
    /// The blocks that `items` are in; none at the top level.
    parents: Vec<&'a Block>,
    out: Resolved,
}

type Next<'a> = Result<Place<'a>, Stuck>;

impl<'a, 'm> Resolver<'a, 'm> {
    fn new(
        facts: &'a ModuleFacts<'m>,
        resource: &'a Resource<'a>,
        entry: &'a Entry,
        schema: Option<&'a TypeSchema>,
    ) -> Self {
        let out = Resolved { fits_schema: true, ..Resolved::default() };
        Self {
            facts,
            resource,
            entry,
            schema,
            rest: &entry.segments,
            field: None,
            items: Vec::new(),
            parents: Vec::new(),
            out,
        }
    }

    fn run(mut self) -> Resolution {
        self.skip_own_address();
        let mut place = self.object(self.schema.map(|schema| &*schema.root))?;
        while !self.rest.is_empty() {
            if matches!(self.rest, [Segment { kind: SegmentKind::Splat, .. }]) {
                self.take(Defect::TrailingWildcard);
                break;
            }
            place = match place {
                Place::Unknown => self.guess()?,
                Place::Known(Shape::Object(object)) => self.object(Some(object))?,
                Place::Known(Shape::List(element)) => self.list(Place::Known(&element.0))?,
                Place::Known(Shape::Set(element)) => self.set(Place::Known(&element.0))?,
                Place::Known(Shape::Map(element)) => self.map(Place::Known(&element.0))?,
                Place::Known(Shape::Dynamic) => self.any_type(self.origin())?,
                Place::AnyType(origin) => self.any_type(origin)?,
                Place::Known(_) => return Err(self.inside("a single value", REJECTED)),
            };
        }
        // Terraform judges the last name, whatever index or key follows it.
        let last = self.field.filter(|field| self.out.path.names().last() == Some(&field.name.as_str()));
        // A resource that sets the name is written for a version of the provider where that is allowed.
        if last.is_some_and(|field| field.read_only) && self.items.is_empty() {
            self.out.defects.push(Defect::ReadOnly);
        }
        Ok(self.out)
    }

    fn so_far(&self) -> String {
        self.out.path.to_string()
    }

    /// Passes over the next segment, which has `defect`.
    fn take(&mut self, defect: Defect) {
        self.out.defects.push(defect);
        self.rest = &self.rest[1..];
    }

    fn step(&mut self, step: Step) {
        self.out.path.push(step);
        self.rest = &self.rest[1..];
    }

    fn reject(&mut self, defect: Defect) {
        self.out.defects.push(defect);
        self.out.fits_schema = false;
    }

    fn skip_own_address(&mut self) {
        let name = |index: usize| match self.rest.get(index).map(|segment| &segment.kind) {
            Some(SegmentKind::Name(name)) => name.as_str(),
            _ => "",
        };
        let prefix = match (name(0), name(1)) {
            ("self", _) => 1,
            address if address == (self.resource.type_name(), self.resource.name()) => {
                2 + usize::from(name(2).is_empty())
            }
            _ => return,
        };
        if !name(prefix).is_empty() {
            self.rest = &self.rest[prefix..];
            self.reject(Defect::OwnAddress);
        }
    }

    /// A string key where Terraform wants a name or an index. It loads only on an argument's object or on a list.
    fn string_key(&mut self) {
        self.out.defects.push(Defect::StringKey);
        match self.rest.len() {
            1 if !self.out.is_inert => self.out.hides_all_of = Some(self.so_far()),
            _ => self.out.is_inert = true,
        }
    }

    /// What decides the type of the last name's value. Of several blocks that set it, only strings are known to agree.
    fn origin(&self) -> Origin<'a> {
        let values = &self.facts.values;
        let origin =
            |item: &&'a Item| item.as_attribute().map_or(Origin::Unknown, |attribute| values.origin(attribute));
        match self.items.iter().map(origin).collect::<Vec<_>>()[..] {
            [only] => only,
            ref all @ [first, ..] if all.iter().all(|one| values.form(*one) == Some(Form::String)) => first,
            _ => Origin::Unknown,
        }
    }

    fn count(&mut self) {
        self.out
            .costs
            .push(format!("Terraform 0.11 hid only the length; this hides every change to `{}`", self.so_far()));
        self.take(Defect::Count);
    }

    /// Copies one segment where nothing says what it should be.
    fn as_written(&mut self) -> Result<(), Stuck> {
        let step = match &self.rest[0].kind {
            SegmentKind::Name(name) if is_identifier(name) => Step::Name(name.clone()),
            SegmentKind::Index(index) | SegmentKind::Dotted(index) => Step::Index(*index),
            SegmentKind::Key(key) => Step::Key(key.clone()),
            _ => {
                let advice = format!(
                    "the type of `{0}` is not known; write out each index and key, or write `{0}`",
                    self.so_far()
                );
                return Err(Stuck::new("is not a plain path", REJECTED, advice));
            }
        };
        self.out.defects.extend(
            (self.entry.is_quoted && matches!(self.rest[0].kind, SegmentKind::Dotted(_))).then_some(Defect::Flatmap),
        );
        self.step(step);
        Ok(())
    }

    fn inside(&self, what: &str, today: &str) -> Stuck {
        let advice = format!(
            "Terraform sees `{0}` as one value, even if it holds JSON; write `{0}` to ignore all of it",
            self.so_far()
        );
        Stuck::new(format!("reaches inside {what}"), today, advice)
    }
}
