//! What a resource ignores once its overrides are merged in, and the edits that add to that or take from it.

mod entry;
mod ignore_list;

pub use entry::{Entry, Segment, SegmentKind};
pub use ignore_list::{IgnoreList, MARKER, Member, marker_for};

use super::{body, layout};
use crate::model::{Resource, Step};
use crate::syntax::Block;
use crate::text::Edit;

pub const ATTRIBUTE: &str = "ignore_changes";

pub struct IgnoreChanges<'m> {
    base: &'m Block,
    /// That of the base block, then those of its overrides. Terraform parses them all, and obeys one.
    pub lists: Vec<IgnoreList<'m>>,
}

impl<'m> IgnoreChanges<'m> {
    pub fn of(resource: &Resource<'m>) -> Self {
        let lifecycles =
            resource.layers().flat_map(|layer| layer.body.blocks()).filter(|block| block.kind() == "lifecycle");
        let list = |lifecycle: &'m Block| Some(IgnoreList::new(lifecycle, lifecycle.body.attribute(ATTRIBUTE)?));
        Self { base: resource.block, lists: lifecycles.filter_map(list).collect() }
    }

    /// The list that Terraform obeys: `all` wherever it is, or else the last that has entries.
    pub fn effective(&self) -> Option<&IgnoreList<'m>> {
        let last_filled = || self.lists.iter().rfind(|list| !list.entries.is_empty());
        self.lists.iter().find(|list| list.is_all()).or_else(last_filled).or(self.lists.first())
    }

    pub fn is_all(&self) -> bool {
        self.lists.iter().any(IgnoreList::is_all)
    }

    /// Whether every change at `path` is ignored. One ignored key does not cover its map.
    pub fn covers(&self, path: &[Step]) -> bool {
        self.effective().is_some_and(|list| list.covers(path))
    }

    /// Whether the top-level argument `name`, or any part of it, is meant to be ignored, in whatever spelling.
    pub fn reaches_into(&self, name: &str) -> bool {
        let starts_there = |entry: &Entry| entry.names().first() == Some(&name);
        self.effective().is_some_and(|list| {
            list.is_all()
                || list.parsed.iter().any(starts_there)
                || list.markers().any(|(_, pattern)| starts_there(&Entry::parse(&pattern)))
        })
    }

    /// Adds `entries` to the effective list, below `comment` if there is one. None if `lifecycle` is not valid.
    pub fn add(&self, comment: Option<&str>, entries: &[String]) -> Option<Vec<Edit>> {
        if let Some(list) = self.effective() {
            return list.has_brackets.then(|| list.append(comment, entries));
        }
        let unit = layout::indent_unit(&self.base.file);
        let attribute = match comment {
            Some(comment) => {
                format!("{ATTRIBUTE} = [\n{unit}{comment}\n{unit}{},\n]", entries.join(&format!(",\n{unit}")))
            }
            None => format!("{ATTRIBUTE} = [{}]", entries.join(", ")),
        };
        let Some(lifecycle) = self.base.body.named("lifecycle").next() else {
            return Some(body::add_block(self.base, &layout::block("lifecycle", &attribute, unit)));
        };
        Some(body::add_attribute(lifecycle.as_block().filter(|block| !block.is_dynamic())?, &attribute))
    }

    /// Removes what `going` picks from each list, or says why that would bring another list into force.
    pub fn remove(&self, going: impl Fn(&IgnoreList<'m>) -> Vec<Member>) -> Result<Vec<Edit>, String> {
        let removals: Vec<_> = self.lists.iter().map(|list| (list, going(list))).collect();
        let keeps_entries = |(list, members): &&(&IgnoreList, Vec<Member>)| {
            members.iter().filter(|member| matches!(member, Member::Entry(_))).count() < list.entries.len()
        };
        if let (Some(before), Some((after, _))) = (self.effective(), removals.iter().rfind(keeps_entries))
            && !before.is_all()
            && !before.is(after)
        {
            return Err(format!(
                "emptying the override's `{ATTRIBUTE}` at {} brings back the list at {}",
                before.attribute.location(),
                after.attribute.location()
            ));
        }
        Ok(removals.iter().flat_map(|(list, members)| list.remove_members(members)).collect())
    }

    /// Like [`remove`](Self::remove), for some entries of one list.
    pub fn remove_entries(&self, from: &IgnoreList, indexes: &[usize]) -> Result<Vec<Edit>, String> {
        self.remove(|list| indexes.iter().filter(|_| list.is(from)).copied().map(Member::Entry).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::outline;
    use crate::text::SourceFile;

    /// Asks about a resource with one layer for each of `lists`.
    fn ask<T>(lists: &[&str], question: impl FnOnce(&IgnoreChanges) -> T) -> T {
        let layer = |list: &&str| format!("resource \"a\" \"b\" {{\nlifecycle {{ ignore_changes = {list} }}\n}}\n");
        let body = outline(&SourceFile::new("main.tf", lists.iter().map(layer).collect::<String>())).unwrap();
        let blocks: Vec<_> = body.blocks().collect();
        question(&IgnoreChanges::of(&Resource { block: blocks[0], overrides: blocks[1..].to_vec() }))
    }

    #[test]
    fn a_path_is_covered_by_an_entry_of_the_effective_list_at_it_or_above_it() {
        let cases: [(&[&str], &str, bool); 11] = [
            (&["[tags]"], r#"tags["a"]"#, true),
            (&[r#"["tags"]"#], "tags", true),
            (&[r#"[tags["a/b"]]"#], "tags", false),
            (&["[tags.a]"], r#"tags["a"]"#, false),
            (&["[rules.0.port]"], "rules[0].port", true),
            (&["[rules[0]]"], "rules", false),
            (&["[rules[*].port]"], "rules[0].port", false),
            (&["tags"], "tags", false),
            (&["[tags]", "[size]"], "tags", false),
            (&["[tags]", "[]"], "tags", true),
            (&["all", "[size]"], "tags", true),
        ];
        for (lists, path, is_covered) in cases {
            let path = Entry::parse(path).path().unwrap();
            assert_eq!(ask(lists, |ignored| ignored.covers(&path)), is_covered, "{path} by {lists:?}");
        }
    }

    #[test]
    fn a_removal_never_brings_a_replaced_list_back() {
        let cases: [(&[&str], bool); 6] = [
            (&["[size]", "[gone]"], false),
            (&["[size, gone]", "[]", "[gone, gone]"], false),
            (&["[gone]", "[gone]"], true),
            (&["[size]", "[gone, tags]"], true),
            (&["[size]", "[gone]", "[tags]"], true),
            (&["all", "[gone]"], true),
        ];
        let gone = |list: &IgnoreList| {
            (0..list.parsed.len()).filter(|&index| list.parsed[index].text == "gone").map(Member::Entry).collect()
        };
        for (lists, is_allowed) in cases {
            assert_eq!(ask(lists, |ignored| ignored.remove(gone).is_ok()), is_allowed, "{lists:?}");
        }
    }
}
