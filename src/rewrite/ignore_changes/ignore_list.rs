//! One written `ignore_changes`: its entries, its markers, and what it covers.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::ops::Deref;

use super::Entry;
use crate::model::{AttrPath, Step};
use crate::rewrite::{List, body};
use crate::syntax::{Attribute, Block, lexer};
use crate::text::{Edit, Span};

/// What starts the comment that keeps an expansion current: `# tfmod:expand rules[*].subnets`.
pub const MARKER: &str = "tfmod:expand";

pub fn marker_for(pattern: &AttrPath) -> String {
    format!("# {MARKER} {pattern}")
}

/// It dereferences to the list's layout.
pub struct IgnoreList<'m> {
    list: List<'m>,
    /// One for each of the list's entries.
    pub parsed: Vec<Entry>,
    loading_paths: OnceCell<HashSet<AttrPath>>,
}

/// Something in a list that names a path.
#[derive(Clone, Copy, PartialEq)]
pub enum Member {
    /// By its index.
    Entry(usize),
    /// By its comment.
    Marker(Span),
}

impl<'m> IgnoreList<'m> {
    pub fn new(parent: &'m Block, attribute: &'m Attribute) -> Self {
        let list = List::new(parent, attribute);
        let parsed = list.entries.iter().map(|&span| Entry::parse(&list.file().text(span))).collect();
        Self { list, parsed, loading_paths: OnceCell::new() }
    }

    /// Whether both are the same place in the code.
    pub fn is(&self, other: &IgnoreList) -> bool {
        std::ptr::eq(self.attribute, other.attribute)
    }

    /// Whether it is the keyword `all`.
    pub fn is_all(&self) -> bool {
        self.attribute.value_text() == "all"
    }

    /// Whether an entry that Terraform loads names `path`, or something that holds it.
    pub fn covers(&self, path: &[Step]) -> bool {
        let loading = || self.parsed.iter().filter(|entry| self.has_brackets && entry.is_well_formed());
        let paths = self.loading_paths.get_or_init(|| loading().filter_map(Entry::path).collect());
        self.is_all() || (1..=path.len()).any(|length| paths.contains(&path[..length]))
    }

    /// Each marker's comment, with its pattern.
    pub fn markers(&self) -> impl Iterator<Item = (Span, String)> {
        let pattern = |comment| Some(lexer::directive(&self.file().text(comment), MARKER)?.to_owned());
        self.comments.iter().filter_map(move |&comment| Some((comment, pattern(comment)?)))
    }

    /// For members that leave another behind. Otherwise [`IgnoreChanges::remove`](super::IgnoreChanges::remove) is needed.
    pub fn remove_members(&self, members: &[Member]) -> Vec<Edit> {
        let file = self.file();
        if !members.is_empty() && members.len() == self.entries.len() + self.comments.len() {
            return vec![Edit::replace(file, self.attribute.value, "[]").discarding()];
        }
        let removal = |member: &Member| match *member {
            Member::Entry(index) => self.list.remove(index),
            Member::Marker(comment) => {
                vec![Edit::replace(file, body::own_lines(file, comment).unwrap_or(comment), "").discarding()]
            }
        };
        let mut edits: Vec<_> = members.iter().flat_map(removal).collect();
        edits.sort_by_key(|edit| edit.span);
        // Neighbours on one line both claim the comma between them.
        edits.dedup_by(|later, earlier| {
            let overlaps = later.span.start < earlier.span.end;
            if overlaps {
                earlier.span.end = earlier.span.end.max(later.span.end);
            }
            overlaps
        });
        edits
    }
}

impl<'m> Deref for IgnoreList<'m> {
    type Target = List<'m>;

    fn deref(&self) -> &List<'m> {
        &self.list
    }
}
