//! Edits that follow their surroundings: commas, indentation, comments and alignment.

pub mod align;
pub mod body;
pub mod code;
pub mod cursor;
pub mod ignore_changes;
pub mod layout;
mod list;
pub mod moved;
pub mod requirement;

pub use list::List;
