//! A step into the resource itself, or into one of its blocks or objects.

use super::{Defect, Next, Place, REJECTED, Resolver, SegmentKind, Stuck, Unchecked, ignores_all_of};
use crate::model::Step;
use crate::model::schema::{Object, is_meta_argument};
use crate::prose::{nearest, series};
use crate::syntax::is_identifier;

impl<'a> Resolver<'a, '_> {
    pub(super) fn object(&mut self, object: Option<&'a Object>) -> Next<'a> {
        let is_block = self.field.is_none_or(|field| field.is_block);
        if self.rest.len() > 1
            && matches!(self.rest[0].kind, SegmentKind::Index(0) | SegmentKind::Dotted(0) | SegmentKind::Splat)
            && self.field.is_some_and(|field| field.shape.element().is_none())
        {
            self.out.fits_schema = false;
            self.take(Defect::SpareIndex);
        }
        let name = match &self.rest[0].kind {
            SegmentKind::Name(name) => name,
            SegmentKind::Key(name) => {
                self.string_key();
                self.out.fits_schema &= !is_block;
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
    pub(super) fn enter(&mut self, object: Option<&'a Object>, name: &str) -> Next<'a> {
        if self.out.path.is_empty() {
            self.items = self.resource.items(name);
        } else {
            self.parents = self.items.iter().filter_map(|item| item.as_block()?.content()).collect();
            self.items = self.parents.iter().flat_map(|block| block.body.named(name)).collect();
        }
        self.field = object.and_then(|object| object.field(name));
        let is_meta = self.out.path.is_empty() && (is_meta_argument("resource", name) || name == "dynamic");
        let may_exist = object.is_none() || !self.items.is_empty() || self.schema.is_some_and(|schema| schema.may_lag);
        if self.field.is_none() && (is_meta || !may_exist || !is_identifier(name)) {
            return Err(self.unknown_name(object, name));
        }
        if self.field.is_none() && self.items.is_empty() {
            self.out.unchecked = Some(Unchecked::NoSchema);
        }
        self.step(Step::Name(name.to_owned()));
        Ok(self.field.map_or(Place::Unknown, |field| Place::Known(&field.shape)))
    }

    pub(super) fn unknown_name(&self, object: Option<&Object>, name: &str) -> Stuck {
        let known: Vec<_> = object.iter().flat_map(|object| object.names()).collect();
        let prefixed: Vec<_> = known
            .iter()
            .filter(|known| self.entry.is_quoted && known.starts_with(name))
            .map(|known| format!("`{known}`"))
            .collect();
        let advice = match nearest(name, known.iter().copied()) {
            _ if matches!(prefixed.len(), 1..=6) => format!(
                "Terraform 0.11 matched by prefix, so this hid {}; name what you mean in full",
                series(prefixed)
            ),
            _ if name.contains(',') => "write each name as an entry of its own".to_owned(),
            Some(near) => format!("did you mean `{near}`?"),
            None => "remove the entry, or name an argument of the resource".to_owned(),
        };
        let holder = if self.out.path.is_empty() { self.resource.type_name().to_owned() } else { self.so_far() };
        let origin = self.schema.map(|schema| format!(" in {}", schema.origin)).unwrap_or_default();
        let today = match &self.out.hides_all_of {
            Some(whole) if self.out.fits_schema && self.entry.is_well_formed() => ignores_all_of(whole),
            _ => REJECTED.to_owned(),
        };
        let problem = match self.entry.text == name {
            true => format!("is not an argument of `{holder}`{origin}"),
            false => format!("names `{name}`, which `{holder}` does not have{origin}"),
        };
        Stuck { is_unknown_name: true, ..Stuck::new(problem, today, advice) }
    }
}
