//! A path into a resource, as `ignore_changes` writes it, with wildcards.

use std::fmt::Write;

use crate::syntax::quote;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Name(String),
    Index(usize),
    Key(String),
    /// Each element of a list.
    Every,
}

/// `rules[0].tags["Name"]`
pub fn written(path: &[Step]) -> String {
    path.iter().fold(String::new(), |mut text, step| {
        _ = match step {
            Step::Name(name) if text.is_empty() => write!(text, "{name}"),
            Step::Name(name) => write!(text, ".{name}"),
            Step::Index(index) => write!(text, "[{index}]"),
            Step::Key(key) => write!(text, "[{}]", quote(key)),
            Step::Every => write!(text, "[*]"),
        };
        text
    })
}

/// The names alone: `rules`, `tags`.
pub fn names(path: &[Step]) -> Vec<&str> {
    path.iter().filter_map(|step| if let Step::Name(name) = step { Some(name.as_str()) } else { None }).collect()
}
