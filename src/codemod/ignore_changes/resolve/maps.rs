//! A step into a map.

use super::{Defect, INERT, Next, Place, REJECTED, Resolver, Segment, SegmentKind, Stuck};
use crate::model::Step;
use crate::syntax::quote;

impl<'a> Resolver<'a, '_> {
    pub(super) fn map(&mut self, element: Place<'a>) -> Next<'a> {
        let holds_scalars = !matches!(element, Place::Known(shape) if !shape.is_scalar());
        let is_dotted = |segment: &Segment| !matches!(segment.kind, SegmentKind::Index(_) | SegmentKind::Key(_));
        let key = match &self.rest[0].kind {
            // In `tags.*["k"]` the splat stood for the resource's instances.
            SegmentKind::Splat if holds_scalars => {
                while self.rest.first().is_some_and(|segment| segment.kind == SegmentKind::Splat) {
                    self.take(Defect::Wildcard);
                }
                return if self.rest.is_empty() { Ok(element) } else { self.map(element) };
            }
            kind if self.rest.len() == 1 && (*kind == SegmentKind::Count || *kind == SegmentKind::Key("%".into())) => {
                self.out.is_map_count = true;
                self.out.is_inert = true;
                self.count();
                return Ok(element);
            }
            SegmentKind::Key(key) => key.clone(),
            SegmentKind::Name(_) | SegmentKind::Dotted(_)
                if holds_scalars && self.rest.iter().all(is_dotted) && self.is_dotted_key() =>
            {
                let key = self.entry.text[self.rest[0].start..].to_owned();
                self.out.defects.push(Defect::DottedKey);
                self.out.fits_schema &= self.rest.len() == 1;
                self.out.is_inert = true;
                self.rest = &self.rest[self.rest.len() - 1..];
                if self.entry.is_quoted {
                    self.check_prefix(&key);
                }
                key
            }
            SegmentKind::Name(key) => {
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
        matches!(self.rest[0].kind, SegmentKind::Name(_)) || self.rest.len() == 1 && self.entry.is_quoted
    }

    fn inert_or_rejected(&self) -> &'static str {
        if self.entry.is_well_formed() && self.out.fits_schema && self.rest.len() == 1 { INERT } else { REJECTED }
    }

    fn key(&mut self, key: String) -> Result<(), Stuck> {
        let quoted = quote(&key);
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
            let advice = match self.has_ignore_tags() {
                true => "list each key, or set `ignore_tags { key_prefixes = [...] }` on the provider".to_owned(),
                false => format!("list each key, or write `{}` to ignore them all", self.so_far()),
            };
            return Err(Stuck::new("is a pattern, but keys are matched exactly", self.inert_or_rejected(), advice));
        } else {
            self.step(Step::Key(key));
        }
        Ok(())
    }
}
