//! Following an entry with no schema. The configuration still tells blocks from maps, and an entry that Terraform
//! rejects may be rewritten on that evidence. One that may work is never changed on a guess.

use super::{Form, Next, Place, Resolver, Segment, SegmentKind, Stuck, Unchecked};
use crate::model::Step;
use crate::syntax::{Item, is_identifier};

/// In flat state a list's indexes are small, and a set's are hashes.
const SMALLEST_HASH: usize = 10_000;

impl<'a> Resolver<'a, '_> {
    pub(super) fn guess(&mut self) -> Next<'a> {
        self.out.unchecked = Some(Unchecked::NoSchema);
        let is_after_name = matches!(self.out.path.last(), Some(Step::Name(_)));
        let blocks = self
            .items
            .iter()
            .filter_map(|item| item.as_block())
            .filter(|block| block.is_dynamic() || block.labels.is_empty())
            .count();
        let is_map_literal =
            |item: &&Item| item.as_attribute().is_some_and(|attribute| attribute.value_text().starts_with('{'));
        let is_map = self.items.iter().any(is_map_literal);
        let is_odd = |segment: &Segment| matches!(&segment.kind, SegmentKind::Name(name) if !is_identifier(name));

        // Every provider's `timeouts` is one object.
        if !is_after_name || self.so_far() == "timeouts" {
            return match self.rest[0].kind {
                SegmentKind::Name(_) => self.object(None),
                _ => self.as_written().map(|()| Place::Unknown),
            };
        }
        if self.facts.values.form(self.origin()) == Some(Form::String) {
            return Err(self.inside("a string", "Terraform rejects this, or cannot ignore just that part"));
        }
        match &self.rest[0].kind {
            SegmentKind::Count if self.entry.text.ends_with('%') => self.map(Place::Unknown),
            SegmentKind::Count => self.list(Place::Unknown),
            SegmentKind::Splat | SegmentKind::Dotted(_) if is_map && !self.entry.is_well_formed() => {
                self.assuming("a map", Self::map)
            }
            SegmentKind::Dotted(hash) if *hash >= SMALLEST_HASH => self.assuming("a set", Self::set),
            SegmentKind::Splat => self.assuming("a list and not a set", Self::list),
            SegmentKind::Dotted(_) if self.entry.is_quoted => self.assuming("a list", Self::list),
            SegmentKind::Index(_) | SegmentKind::Dotted(_) => self.list(Place::Unknown),
            SegmentKind::Key(_) if blocks > 0 => self.assuming("a list and not a set", Self::list),
            SegmentKind::Name(_) if blocks > self.parents.len().max(1) => {
                self.assuming("a list and not a set", Self::list)
            }
            SegmentKind::Name(_)
                if is_odd(&self.rest[0]) || blocks == 0 && !self.items.is_empty() && self.rest.iter().any(is_odd) =>
            {
                self.assuming("a map", Self::map)
            }
            SegmentKind::Name(name) if self.entry.is_quoted && !self.resource.block.file.is_json() => {
                let advice = format!(
                    "run again with `--schema`, or write `{0}[\"{name}\"]` if `{0}` is a map, `{0}[0].{name}` if it is a list, and `{0}.{name}` if it is an object",
                    self.so_far()
                );
                Err(Stuck::new(
                    "is quoted, and no schema says what it should be",
                    "Terraform warns about the quotes, and this may ignore nothing",
                    advice,
                ))
            }
            SegmentKind::Name(_) => self.object(None),
            SegmentKind::Key(_) => self.as_written().map(|()| Place::Unknown),
        }
    }

    fn assuming(&mut self, shape: &str, follow: fn(&mut Self, Place<'a>) -> Next<'a>) -> Next<'a> {
        self.out.notes.push(format!("no schema confirmed that `{}` is {shape}; `--schema` gives one", self.so_far()));
        follow(self, Place::Unknown)
    }
}
