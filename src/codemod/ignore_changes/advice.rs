//! Wording that several kinds of finding share.

use crate::eval::NoBound;
use crate::model::Resource;
use crate::prose::count;

pub const TWO_RESOURCES: &str = "make two resources and choose between them with `count`; each switch then destroys and \
    recreates the object, unless a `moved` block goes with it";

/// Entries for a message: the first and the last stand for many.
pub fn listed(entries: &[String]) -> String {
    match entries {
        [first, _, _, .., last] => format!("`{first}` to `{last}` ({})", count(entries.len(), "entry")),
        few => format!("`{}`", few.join(", ")),
    }
}

pub fn how_to_bound(resource: &Resource, NoBound { list, why }: &NoBound) -> String {
    format!(
        "the length of `{list}` is not known, because {why}; supply the input with `--var-file FILE` or `--state FILE`, or give the length with `--count {}:{list}=N`",
        resource.address()
    )
}
