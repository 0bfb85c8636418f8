//! Follows an entry through the resource's schema to the path that its author meant.

mod guess;
mod lists;
mod maps;
mod objects;
mod resolution;
mod sets;

pub use resolution::{Resolution, Resolved, Stuck};

use super::defect::{Defect, INERT, REJECTED, ignores_all_of};
use crate::model::schema::{Field, Shape, TypeSchema};
use crate::model::{Context, Module, Resource, Step};
use crate::rewrite::ignore_changes::{Entry, Segment, SegmentKind};
use crate::syntax::{Block, Item, is_identifier};

pub fn resolve(module: &Module, context: Context, resource: &Resource, entry: &Entry) -> Resolution {
    let attempt = |schema: Option<&TypeSchema>| Resolver::new(resource, entry, schema).run();
    let mut attempts = context.inputs.schemas.candidates(module, resource).map(|schema| attempt(Some(&schema)));
    let is_known = |resolution: &Resolution| !resolution.as_ref().is_err_and(|stuck| stuck.is_unknown_name);
    match attempts.next() {
        Some(first) if is_known(&first) => first,
        Some(first) => attempts.find(is_known).unwrap_or(first),
        None => attempt(None),
    }
}

/// What the path so far leads to.
#[derive(Clone, Copy)]
enum Place<'s> {
    Known(&'s Shape),
    /// No schema says, so the configuration and the entry itself are the only evidence.
    Unknown,
}

struct Resolver<'a> {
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

impl<'a> Resolver<'a> {
    fn new(resource: &'a Resource<'a>, entry: &'a Entry, schema: Option<&'a TypeSchema>) -> Self {
        let out = Resolved { fits_schema: true, ..Resolved::default() };
        Self {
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
                Place::Known(dynamic @ Shape::Dynamic) => self.as_written().map(|_| Place::Known(dynamic))?,
                Place::Known(_) => return Err(self.inside_scalar()),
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

    /// A string key where Terraform wants a name or an index. Only on an attribute's object or a list does it load.
    fn string_key(&mut self, loads: bool) {
        self.out.defects.push(Defect::StringKey);
        self.out.fits_schema &= loads;
        match self.rest.len() {
            1 if !self.out.is_inert => self.out.hides_all_of = Some(self.so_far()),
            _ => self.out.is_inert = true,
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

    fn inside_scalar(&self) -> Stuck {
        let advice = format!(
            "Terraform sees `{0}` as one value, even if it holds JSON; write `{0}` to ignore all of it",
            self.so_far()
        );
        Stuck::new("reaches inside a single value", REJECTED, advice)
    }
}
