//! A step into a list.

use super::{Defect, INERT, Next, Place, REJECTED, Resolver, SegmentKind, Stuck, ignores_all_of};
use crate::model::Step;
use crate::model::schema::{Object, Shape};
use crate::prose::nearest;
use crate::syntax::Block;

impl<'a> Resolver<'a, '_> {
    pub(super) fn list(&mut self, element: Place<'a>) -> Next<'a> {
        let every = if self.field.is_some_and(|field| field.at_most_one) { Step::Index(0) } else { Step::Every };
        let object = match element {
            Place::Known(Shape::Object(object)) => Some(&**object),
            _ => None,
        };
        let is_blocks = self.field.is_none_or(|field| field.is_block);
        match &self.rest[0].kind {
            SegmentKind::Index(index) => self.index(*index),
            SegmentKind::Dotted(index) => {
                self.out.defects.extend(self.entry.is_quoted.then_some(Defect::Flatmap));
                self.index(*index);
            }
            SegmentKind::Splat => {
                self.out.defects.push(Defect::Wildcard);
                self.step(every);
            }
            SegmentKind::Count if self.rest.len() == 1 => self.count(),
            SegmentKind::Key(key) if ["*", "#", "%"].contains(&key.as_str()) => {
                self.string_key();
                self.out.fits_schema &= is_blocks;
                // At the end it ignores the whole list, which is also what it says.
                if self.out.hides_all_of.is_none() && self.rest.len() > 1 { self.step(every) } else { self.rest = &[] }
            }
            SegmentKind::Key(key) if let Ok(index) = key.parse() => {
                self.string_key();
                self.index(index);
            }
            SegmentKind::Key(key)
                if object.is_none_or(|object| object.field(key).is_none())
                    && let Some(index) = self.block_named(key) =>
            {
                self.string_key();
                self.out.costs.push(format!(
                    "it selects the block named {key:?} by its position, which changes if blocks are reordered"
                ));
                self.index(index);
            }
            SegmentKind::Name(_) | SegmentKind::Key(_) if matches!(element, Place::Known(shape) if shape.is_scalar()) =>
            {
                return Err(Stuck::new(
                    "names a part of a list of plain values",
                    REJECTED,
                    format!("give an index, or write `{}`", self.so_far()),
                ));
            }
            SegmentKind::Key(name) => return self.argument_as_key(object, name, every, is_blocks),
            SegmentKind::Name(_) | SegmentKind::Count => {
                self.reject(Defect::MissingIndex);
                self.out.path.push(every);
            }
        }
        Ok(element)
    }

    /// `rules["subnets"]`. Terraform takes the key for an index, so it checks what follows against the block itself.
    fn argument_as_key(&mut self, object: Option<&'a Object>, name: &str, every: Step, is_blocks: bool) -> Next<'a> {
        let follows_index = self.rest.get(1).is_none_or(
            |next| matches!(&next.kind, SegmentKind::Name(name) if object.is_none_or(|object| object.field(name).is_some())),
        );
        self.string_key();
        self.out.fits_schema &= is_blocks && follows_index;
        let list = self.so_far();
        self.out.path.push(every);
        let entered = self.enter(object, name).and_then(|place| {
            let inner = self.field.and_then(|field| field.shape.object());
            match (inner, self.rest.first().map(|next| &next.kind)) {
                // The next name is the block's own, so the key was meant to choose a block after all.
                (Some(inner), Some(SegmentKind::Name(next))) if follows_index && inner.field(next).is_none() => {
                    Err(self.unknown_name(Some(inner), next))
                }
                _ => Ok(place),
            }
        });
        entered.map_err(|stuck| {
            let today = match &self.out.hides_all_of {
                _ if !self.out.fits_schema || !self.entry.is_well_formed() => REJECTED.to_owned(),
                Some(whole) => ignores_all_of(whole),
                None => INERT.to_owned(),
            };
            let advice = match object.and_then(|object| nearest(name, object.names())).filter(|near| *near != name) {
                Some(_) => stuck.advice,
                None => format!("`{list}` is a list, so a block is chosen by its position, as in `{list}[0]`"),
            };
            Stuck { today, advice, ..stuck }
        })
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
}
