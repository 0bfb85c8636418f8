//! The fixes of one pass. A fix that overlaps one already here waits for the next pass.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use crate::finding::Fix;
use crate::text::{Edit, Span};

#[derive(Default)]
pub struct Batch {
    edits: BTreeMap<PathBuf, BTreeMap<Span, Edit>>,
    claims: HashSet<String>,
    retired: HashSet<String>,
    /// Each `TYPE.NAME` in the text that the edits write.
    written: HashSet<String>,
}

impl Batch {
    pub fn is_empty(&self) -> bool {
        self.edits.is_empty()
    }

    /// Adds all of `fix`, or none of it.
    pub fn admit(&mut self, fix: &Fix) -> bool {
        let written: Vec<_> = fix.edits.iter().flat_map(|edit| addresses_in(&edit.text)).collect();
        let is_free = !fix.claims.iter().any(|claim| self.claims.contains(claim))
            && !fix.edits.iter().any(|edit| self.touches(edit))
            && !written.iter().any(|address| self.retired.contains(address))
            && !fix.retires.as_ref().is_some_and(|address| self.written.contains(address));
        if is_free {
            self.written.extend(written);
            self.retired.extend(fix.retires.clone());
        }
        // A fix that waits keeps its claims, so that a later one cannot overtake it.
        self.claims.extend(fix.claims.iter().cloned());
        for edit in fix.edits.iter().filter(|_| is_free) {
            let edits = self.edits.entry(edit.file.path.clone()).or_default();
            // Insertions of one fix at one place land in the order given, and an edit that it repeats lands once.
            let again = |earlier: &mut Edit| earlier.text += if earlier.text == edit.text { "" } else { &edit.text };
            edits.entry(edit.span).and_modify(again).or_insert_with(|| edit.clone());
        }
        is_free
    }

    /// An insertion at the edge of another edit counts too, since it may rely on the text that goes.
    fn touches(&self, edit: &Edit) -> bool {
        let Some(edits) = self.edits.get(&edit.file.path) else { return false };
        let new = edit.span;
        let mut near = edits
            .range(..=Span::new(new.end, usize::MAX))
            .rev()
            .map(|(old, _)| *old)
            .take_while(|old| old.end >= new.start);
        near.any(|old| old.is_empty() || new.is_empty() || old.start < new.end && new.start < old.end)
    }

    /// Each file's edits, in order.
    pub fn into_files(self) -> impl Iterator<Item = Vec<Edit>> {
        self.edits.into_values().map(|edits| edits.into_values().collect())
    }
}

/// Each two names in `text` that a dot joins.
fn addresses_in(text: &str) -> impl Iterator<Item = String> {
    let paths = text.split(|c: char| !c.is_alphanumeric() && !"_-.".contains(c));
    paths.flat_map(|path| path.split('.').zip(path.split('.').skip(1)).map(|(kind, name)| format!("{kind}.{name}")))
}
