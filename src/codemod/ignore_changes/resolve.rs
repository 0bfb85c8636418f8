//! Follows an entry through the resource's schema to the path that its author meant.

use super::defect::{Defect, INERT, REJECTED};
use super::entry::{Entry, Kind, Segment};
use crate::model::path::{self, Step};
use crate::model::schema::{Field, Object, Shape, TypeSchema};
use crate::model::{Context, Module, Resource};
use crate::prose::nearest;
use crate::syntax::{Block, Item, is_identifier};

#[derive(Default)]
pub struct Resolved {
    /// It may hold wildcards.
    pub path: Vec<Step>,
    pub defects: Vec<Defect>,
    /// The schema check passes, if Terraform gets that far.
    pub fits_schema: bool,
    /// A step cannot be applied to the value, so the entry does nothing.
    pub is_inert: bool,
    /// Terraform drops a string key at the end of a path, and if what is left is not a map, ignores all of it.
    pub hides_all_of: Option<String>,
    /// What the rewrite hides that the author did not write.
    pub costs: Vec<String>,
    pub notes: Vec<String>,
    /// What to consider before the rewrite.
    pub alternative: Option<&'static str>,
    /// The entry is the length of the map at `path`.
    pub is_map_count: bool,
}

/// No rewrite can be derived.
pub struct Stuck {
    /// Follows the entry's text.
    pub problem: String,
    pub today: String,
    pub advice: String,
    /// Another version of the provider may have the name.
    is_unknown_name: bool,
}

impl Stuck {
    pub fn new(problem: impl Into<String>, today: impl Into<String>, advice: impl Into<String>) -> Self {
        Self { problem: problem.into(), today: today.into(), advice: advice.into(), is_unknown_name: false }
    }
}

pub type Resolution = Result<Resolved, Stuck>;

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
pub(super) enum Place<'s> {
    Known(&'s Shape),
    /// No schema says, so the configuration and the entry itself are the only evidence.
    Unknown,
}

pub(super) struct Resolver<'a> {
    pub resource: &'a Resource<'a>,
    pub entry: &'a Entry,
    schema: Option<&'a TypeSchema>,
    /// The segments that are not yet followed.
    pub rest: &'a [Segment],
    /// The last name's field, and what sets that name in the configuration.
    pub field: Option<&'a Field>,
    pub items: Vec<&'a Item>,
    /// The blocks that `items` are in; none at the top level.
    pub parents: Vec<&'a Block>,
    pub out: Resolved,
}

pub(super) type Next<'a> = Result<Place<'a>, Stuck>;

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
            if matches!(self.rest, [Segment { kind: Kind::Splat, .. }]) {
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
        if self.field.is_some_and(|field| field.read_only) && matches!(self.out.path.last(), Some(Step::Name(_))) {
            self.out.defects.push(Defect::ReadOnly);
        }
        Ok(self.out)
    }

    pub fn so_far(&self) -> String {
        path::written(&self.out.path)
    }

    /// Passes over the next segment, which has `defect`.
    pub fn take(&mut self, defect: Defect) {
        self.out.defects.push(defect);
        self.rest = &self.rest[1..];
    }

    pub fn step(&mut self, step: Step) {
        self.out.path.push(step);
        self.rest = &self.rest[1..];
    }

    pub fn reject(&mut self, defect: Defect) {
        self.out.defects.push(defect);
        self.out.fits_schema = false;
    }

    fn skip_own_address(&mut self) {
        let name = |index: usize| match self.rest.get(index).map(|segment| &segment.kind) {
            Some(Kind::Name(name)) => name.as_str(),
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

    pub fn object(&mut self, object: Option<&'a Object>) -> Next<'a> {
        let is_block = self.field.is_none_or(|field| field.is_block);
        if self.rest.len() > 1
            && matches!(self.rest[0].kind, Kind::Index(0) | Kind::Dotted(0) | Kind::Splat)
            && self.field.is_some_and(|field| field.shape.element().is_none())
        {
            self.out.fits_schema = false;
            self.take(Defect::SpareIndex);
        }
        let name = match &self.rest[0].kind {
            Kind::Name(name) => name,
            Kind::Key(name) => {
                self.string_key(!is_block);
                name
            }
            _ => {
                return Err(Stuck::new(
                    "indexes an object",
                    REJECTED,
                    format!("`{}` is one object; name one of its arguments", self.so_far()),
                ));
            }
        };
        self.enter(object, name)
    }

    /// Goes to the field that the next segment names.
    fn enter(&mut self, object: Option<&'a Object>, name: &str) -> Next<'a> {
        if self.out.path.is_empty() {
            self.items = self.resource.items(name);
        } else {
            self.parents = self.items.iter().filter_map(|item| item.as_block()?.content()).collect();
            self.items = self.parents.iter().flat_map(|block| block.body.named(name)).collect();
        }
        self.field = object.and_then(|object| object.field(name));
        let is_meta = self.out.path.is_empty()
            && ["count", "for_each", "depends_on", "provider", "lifecycle", "provisioner", "dynamic"].contains(&name);
        let may_exist = object.is_none() || !self.items.is_empty() || self.schema.is_some_and(|schema| schema.may_lag);
        if self.field.is_none() && (is_meta || !may_exist || !is_identifier(name)) {
            return Err(self.unknown_name(object, name));
        }
        self.step(Step::Name(name.to_owned()));
        Ok(self.field.map_or(Place::Unknown, |field| Place::Known(&field.shape)))
    }

    pub fn unknown_name(&self, object: Option<&Object>, name: &str) -> Stuck {
        let known: Vec<_> = object.iter().flat_map(|object| object.names()).collect();
        let prefixed: Vec<_> = known
            .iter()
            .filter(|known| self.entry.is_quoted && known.starts_with(name))
            .map(|known| format!("`{known}`"))
            .collect();
        let advice = match nearest(name, known.iter().copied()) {
            _ if matches!(prefixed.len(), 1..=6) => format!(
                "Terraform 0.11 matched by prefix, so this hid {}; name what you mean in full",
                crate::prose::series(prefixed)
            ),
            Some(near) => format!("did you mean `{near}`?"),
            None => "remove the entry, or name an argument of the resource".to_owned(),
        };
        let holder = if self.out.path.is_empty() { self.resource.type_name().to_owned() } else { self.so_far() };
        let origin = self.schema.map(|schema| format!(" in {}", schema.origin)).unwrap_or_default();
        let today = match &self.out.hides_all_of {
            Some(whole) if self.out.fits_schema && self.entry.is_well_formed() => {
                format!("Terraform accepts this, and ignores all of `{whole}`")
            }
            _ => REJECTED.to_owned(),
        };
        Stuck {
            is_unknown_name: true,
            ..Stuck::new(format!("names `{name}`, which `{holder}` does not have{origin}"), today, advice)
        }
    }

    pub fn list(&mut self, element: Place<'a>) -> Next<'a> {
        let every = if self.field.is_some_and(|field| field.at_most_one) { Step::Index(0) } else { Step::Every };
        let object = match element {
            Place::Known(Shape::Object(object)) => Some(&**object),
            _ => None,
        };
        let is_blocks = self.field.is_none_or(|field| field.is_block);
        match &self.rest[0].kind {
            Kind::Index(index) => self.index(*index),
            Kind::Dotted(index) => {
                self.out.defects.extend(self.entry.is_quoted.then_some(Defect::Flatmap));
                self.index(*index);
            }
            Kind::Splat => {
                self.out.defects.push(Defect::Wildcard);
                self.step(every);
            }
            Kind::Count if self.rest.len() == 1 => self.count(),
            Kind::Key(key) if ["*", "#", "%"].contains(&key.as_str()) => {
                self.string_key(is_blocks);
                // At the end it ignores the whole list, which is also what it says.
                if self.out.hides_all_of.is_none() && self.rest.len() > 1 { self.step(every) } else { self.rest = &[] }
            }
            Kind::Key(key) if let Ok(index) = key.parse() => {
                self.string_key(true);
                self.index(index);
            }
            Kind::Key(key)
                if object.is_none_or(|object| object.field(key).is_none())
                    && let Some(index) = self.block_named(key) =>
            {
                self.string_key(true);
                self.out.costs.push(format!(
                    "it selects the block named {key:?} by its position, which changes if blocks are reordered"
                ));
                self.index(index);
            }
            Kind::Name(_) | Kind::Key(_) if matches!(element, Place::Known(shape) if shape.is_scalar()) => {
                return Err(Stuck::new(
                    "names a part of a list of plain values",
                    REJECTED,
                    format!("give an index, or write `{}`", self.so_far()),
                ));
            }
            Kind::Key(name) => {
                self.string_key(is_blocks);
                self.out.path.push(every);
                return self.enter(object, name);
            }
            Kind::Name(_) | Kind::Count => {
                self.reject(Defect::MissingIndex);
                self.out.path.push(every);
            }
        }
        Ok(element)
    }

    fn index(&mut self, index: usize) {
        if self.parents.len() <= 1
            && self.items.iter().all(|item| item.as_block().is_some_and(|block| !block.is_dynamic()))
        {
            self.items = self.items.get(index).map_or_else(|| self.items.clone(), |item| vec![*item]);
        }
        self.step(Step::Index(index));
    }

    /// The index of the one block whose `name` is `key`, if no `dynamic` block comes before it.
    fn block_named(&self, key: &str) -> Option<usize> {
        let blocks = self.items.iter().map_while(|item| item.as_block().filter(|block| !block.is_dynamic()));
        let is_named =
            |block: &Block| block.body.attribute("name").and_then(|name| name.string()).is_some_and(|name| name == key);
        match blocks.enumerate().filter(|(_, block)| is_named(block)).collect::<Vec<_>>()[..] {
            [(index, _)] if self.parents.len() <= 1 => Some(index),
            _ => None,
        }
    }

    pub fn count(&mut self) {
        self.out
            .costs
            .push(format!("Terraform 0.11 hid only the length; this hides every change to `{}`", self.so_far()));
        self.take(Defect::Count);
    }

    pub fn map(&mut self, element: Place<'a>) -> Next<'a> {
        let holds_scalars = !matches!(element, Place::Known(shape) if !shape.is_scalar());
        let is_dotted = |segment: &Segment| !matches!(segment.kind, Kind::Index(_) | Kind::Key(_));
        let key = match &self.rest[0].kind {
            // In `tags.*["k"]` the splat stood for the resource's instances.
            Kind::Splat if holds_scalars => {
                self.take(Defect::Wildcard);
                return self.map(element);
            }
            kind if self.rest.len() == 1 && (*kind == Kind::Count || *kind == Kind::Key("%".into())) => {
                (self.out.is_map_count, self.out.is_inert) = (true, true);
                self.count();
                return Ok(element);
            }
            Kind::Key(key) => key.clone(),
            Kind::Name(_) | Kind::Dotted(_)
                if holds_scalars && self.rest.iter().all(is_dotted) && self.is_dotted_key() =>
            {
                let key = self.entry.text[self.rest[0].start..].to_owned();
                self.out.defects.push(Defect::DottedKey);
                self.out.fits_schema &= self.rest.len() == 1;
                self.out.is_inert = true;
                self.rest = &self.rest[self.rest.len() - 1..];
                key
            }
            Kind::Name(key) => {
                self.out.defects.push(Defect::DottedKey);
                self.out.is_inert = true;
                key.clone()
            }
            _ => {
                let advice =
                    format!("`{0}` is a map; write `{0}[\"KEY\"]` for each key, or `{0}` for all", self.so_far());
                return Err(Stuck::new("does not name a key of the map", self.inert_or_rejected(), advice));
            }
        };
        self.key(key).map(|()| element)
    }

    /// `"tags.0"` and `"tags.1st"` name keys, but `"tags.0.Name"` takes the map for a list.
    fn is_dotted_key(&self) -> bool {
        matches!(self.rest[0].kind, Kind::Name(_)) || self.rest.len() == 1 && self.entry.is_quoted
    }

    fn inert_or_rejected(&self) -> &'static str {
        if self.entry.is_well_formed() && self.out.fits_schema && self.rest.len() == 1 { INERT } else { REJECTED }
    }

    fn key(&mut self, key: String) -> Result<(), Stuck> {
        let quoted = crate::syntax::quote(&key);
        let is_real = self.items.iter().any(|item| item.file().text(item.span()).contains(&quoted));
        // `*.example.com` is a usual key in a map of domains.
        let is_pattern =
            key.contains('*') && !key.starts_with("*.") || self.out.is_inert && key.ends_with(['/', ':', '.']);
        if key == "*" && !is_real && self.rest.len() == 1 {
            self.out
                .costs
                .push(format!("the entry does nothing today, and this hides every key of `{}`", self.so_far()));
            self.out.is_inert = true;
            self.take(Defect::StarKey);
        } else if is_pattern && !is_real {
            let advice = match self.resource.provider_name() == "aws" && self.so_far().starts_with("tags") {
                true => "list each key, or set `ignore_tags { key_prefixes = [...] }` on the provider".to_owned(),
                false => format!("list each key, or write `{}` to ignore them all", self.so_far()),
            };
            return Err(Stuck::new("is a pattern, but keys are matched exactly", self.inert_or_rejected(), advice));
        } else {
            self.step(Step::Key(key));
        }
        Ok(())
    }

    /// Copies one segment where nothing says what it should be.
    pub fn as_written(&mut self) -> Result<(), Stuck> {
        let step = match &self.rest[0].kind {
            Kind::Name(name) if is_identifier(name) => Step::Name(name.clone()),
            Kind::Index(index) | Kind::Dotted(index) => Step::Index(*index),
            Kind::Key(key) => Step::Key(key.clone()),
            _ => {
                let advice = format!(
                    "the type of `{0}` is not known; write out each index and key, or write `{0}`",
                    self.so_far()
                );
                return Err(Stuck::new("is not a plain path", REJECTED, advice));
            }
        };
        self.out
            .defects
            .extend((self.entry.is_quoted && matches!(self.rest[0].kind, Kind::Dotted(_))).then_some(Defect::Flatmap));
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
