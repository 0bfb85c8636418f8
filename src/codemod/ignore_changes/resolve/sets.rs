//! A path into a set is cut at the set, which hides more than was written.

use std::collections::BTreeSet;

use super::{Defect, Next, Place, Resolver, SegmentKind, Stuck};
use crate::model::schema::Object;
use crate::prose::series;
use crate::rewrite::ignore_changes::ATTRIBUTE;
use crate::syntax::is_identifier;

impl<'a> Resolver<'a, '_> {
    pub(super) fn set(&mut self, element: Place<'a>) -> Next<'a> {
        self.out.fits_schema = false;
        match &self.rest[0].kind {
            SegmentKind::Count if self.rest.len() == 1 => self.count(),
            SegmentKind::Key(key) if key == "*" && self.rest.len() == 1 => self.take(Defect::TrailingWildcard),
            _ => {
                self.cut(if let Place::Known(shape) = element { shape.object().map(|object| &**object) } else { None })?
            }
        }
        Ok(element)
    }

    fn cut(&mut self, object: Option<&Object>) -> Result<(), Stuck> {
        let is_field = |name: &str| object.is_some_and(|object| object.field(name).is_some());
        let names = self.rest.iter().filter_map(|segment| match &segment.kind {
            SegmentKind::Name(name) if is_identifier(name) => Some(name.as_str()),
            SegmentKind::Key(key) if is_field(key) => Some(key.as_str()),
            _ => None,
        });
        let names: Vec<_> = names.collect();
        let blocks = self.items.iter().filter_map(|item| item.as_block()?.content());
        let mut written: BTreeSet<_> = blocks.flat_map(|block| &block.body.items).map(|item| item.name()).collect();
        written.retain(|name| !["lifecycle", ATTRIBUTE].contains(name));
        let named = names.first().copied();
        let is_set = matches!(names[..], [only] if written.contains(only));
        let may_lag = self.schema.is_some_and(|schema| schema.may_lag);
        if let Some(name) =
            named.filter(|name| object.is_some() && !may_lag && !is_field(name) && !written.contains(name))
        {
            return Err(self.unknown_name(object, name));
        }
        if written.is_empty() {
            written.extend(
                object
                    .iter()
                    .flat_map(|object| &object.fields)
                    .filter(|field| !field.read_only)
                    .map(|field| field.name.as_str()),
            );
        }
        let others: Vec<_> = written.into_iter().filter(|other| names != [*other]).collect();
        let elements = format!("adding or removing elements of `{}`", self.so_far());
        self.out.costs.push(match others.is_empty() {
            true => format!("also hides {elements}"),
            false => format!("also hides {}, as well as {elements}", series(others)),
        });
        let is_read_only =
            !is_set && object.and_then(|object| object.field_at(&names)).is_some_and(|field| field.read_only);
        self.out.defects.push(if is_read_only { Defect::ReadOnly } else { Defect::IntoSet });
        match (self.resource.type_name(), &self.out.path.names()[..], named) {
            ("aws_instance", ["ebs_block_device"], Some("snapshot_id")) => {
                self.out.alternative =
                    Some("to keep a restored volume, run `tfmod apply -c pin-snapshot-id --state FILE`");
            }
            ("aws_ecs_service", ["load_balancer"], Some("target_group_arn")) => {
                let note = "reading the ARN from `data.aws_ecs_service` ignores just the target group, but fails until the service exists";
                self.out.notes.push(note.to_owned());
            }
            _ => {}
        }
        self.rest = &[];
        Ok(())
    }
}
