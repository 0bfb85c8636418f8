//! Edits that follow their surroundings: commas, indentation, comments and alignment.

pub(crate) mod align;
pub mod body;
pub(crate) mod code;
pub(crate) mod collected;
pub(crate) mod comments;
pub(crate) mod cursor;
pub(crate) mod deletion;
pub(crate) mod ignore_changes;
pub(crate) mod layout;
mod list;
pub(crate) mod moved;
pub(crate) mod placement;
pub(crate) mod repetition;
pub(crate) mod requirement;
pub(crate) mod spacing;
pub(crate) mod splice;
pub(crate) mod suppression;
pub(crate) mod top_level;

pub use list::List;
