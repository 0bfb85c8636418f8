//! The `ignore_changes` entries that people write in place of a pin.

use super::names::{ARGUMENT, BLOCK};
use crate::model::{AttrPath, Resource};
use crate::rewrite::ignore_changes::IgnoreChanges;
use crate::rewrite::{List, body};
use crate::syntax::lexer;
use crate::text::{Edit, Location};

/// Whether an entry names the whole set.
pub fn lists_devices(resource: &Resource) -> bool {
    hides_devices(resource) && !IgnoreChanges::of(resource).is_all()
}

/// Whether no difference in the volumes shows in a plan.
pub fn hides_devices(resource: &Resource) -> bool {
    IgnoreChanges::of(resource).covers(&AttrPath::of_names([BLOCK]))
}

/// The first entry that reaches for `snapshot_id`, which Terraform rejects, and the edits that remove it.
pub fn removal(resource: &Resource) -> Option<(Location, Vec<Edit>)> {
    let ignored = IgnoreChanges::of(resource);
    ignored.lists.iter().find_map(|list| {
        let index = list.parsed.iter().position(|entry| entry.names() == [BLOCK, ARGUMENT])?;
        let of_entry = ignored.remove_entries(list, &[index]).ok()?;
        let of_list = if list.entries.len() == 1 { remove_list(resource, list) } else { None };
        Some((Location::new(list.file(), list.entries[index]), of_list.unwrap_or(of_entry)))
    })
}

/// Removes the list, and its `lifecycle` block if that holds nothing else, unless a comment would go with them.
fn remove_list(resource: &Resource, list: &List) -> Option<Vec<Edit>> {
    let lifecycle = list.parent;
    let (parent, span) = match lifecycle.body.items.len() {
        1 => (
            resource.layers().find(|layer| layer.body.blocks().any(|block| std::ptr::eq(block, lifecycle)))?,
            lifecycle.span(),
        ),
        _ => (lifecycle, list.attribute.span()),
    };
    lexer::comments(list.file(), body::carried_span(list.file(), span))
        .next()
        .is_none()
        .then(|| body::remove(parent, [span]))
}
