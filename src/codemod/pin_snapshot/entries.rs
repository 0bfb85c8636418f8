//! The `ignore_changes` entries that people write in place of a pin.

use super::{ARGUMENT, BLOCK};
use crate::codemod::ignore_changes::{Entry, is_all, lists};
use crate::model::Resource;
use crate::rewrite::{List, body};
use crate::syntax::lexer;
use crate::text::{Edit, Location};

fn position(list: &List, names: &[&str]) -> Option<usize> {
    list.entries.iter().position(|&span| Entry::parse(&list.file().text(span)).names() == names)
}

/// Whether an entry names the whole set.
pub fn lists_devices(resource: &Resource) -> bool {
    lists(resource).iter().any(|list| position(list, &[BLOCK]).is_some())
}

/// Whether no difference in the volumes shows in a plan.
pub fn hides_devices(resource: &Resource) -> bool {
    lists_devices(resource) || lists(resource).iter().any(is_all)
}

/// The first entry that reaches for `snapshot_id`, which Terraform rejects, and the edits that remove it.
pub fn removal(resource: &Resource) -> Option<(Location, Vec<Edit>)> {
    let lists = lists(resource);
    lists.iter().enumerate().find_map(|(layer, list)| {
        let index = position(list, &[BLOCK, ARGUMENT])?;
        let is_alone = list.entries.len() == 1;
        // Emptying an override's list would bring back the list that it overrides.
        if is_alone && lists[..layer].iter().any(|earlier| !earlier.entries.is_empty()) {
            return None;
        }
        let edits = if is_alone { remove_list(resource, list) } else { None };
        Some((Location::new(list.file(), list.entries[index]), edits.unwrap_or_else(|| list.remove(index))))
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
