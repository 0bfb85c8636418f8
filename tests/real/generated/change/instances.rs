//! Changes to `count`, `for_each` and keys that leave as many instances as there were.

use std::sync::LazyLock;

use regex::Regex;

use super::{Change, Chooser, OBJECTS};
use crate::generated::module::SWITCH;
use crate::generated::survey::Declared;

impl Chooser<'_> {
    pub(super) fn set_count(&self) -> Option<Change> {
        let first = self.one(|it| self.is_single(it))?;
        let has_switch = self.one(|it| it.dir == first.dir && it.address == format!("var.{SWITCH}")).is_some();
        let count = if has_switch && self.dice.chance(75) { format!("var.{SWITCH} ? 1 : 0") } else { "1".to_owned() };
        let blocks = self.perhaps_with_others(first, |it| self.is_single(it));
        Some(of_blocks("set count", &blocks, format!("set {blocks} count '{count}' {}", first.dir)))
    }

    pub(super) fn unset_count(&self) -> Option<Change> {
        let is_wanted = |it: &Declared| {
            self.is_alone(it) && it.argument("count").is_some_and(|count| count == "1" || count.ends_with("? 1 : 0"))
        };
        let first = self.one(is_wanted)?;
        let blocks = self.perhaps_with_others(first, is_wanted);
        Some(of_blocks("unset count", &blocks, format!("unset {blocks} count {}", first.dir)))
    }

    pub(super) fn set_first_for_each(&self) -> Option<Change> {
        let Declared { dir, address, .. } = self.one(|it| self.is_single(it))?;
        let collection = self.dice.pick(&[r#"toset(["only"])"#, r#"{ only = "value" }"#]);
        Some(Change::new("set for_each", format!("set {address} for_each '{collection}' {dir}")))
    }

    /// The keys are not in the order of the indexes.
    pub(super) fn count_to_for_each(&self) -> Option<Change> {
        let collection = |it: &Declared| match it.argument("count").filter(|_| self.is_alone(it))? {
            "1" => Some(r#"toset(["z"])"#.to_owned()),
            "2" => Some(r#"toset(["z", "a"])"#.to_owned()),
            count => Some(format!("toset(local.{})", count.strip_prefix("length(local.")?.strip_suffix(')')?)),
        };
        let target @ Declared { dir, address, .. } = self.one(|it| collection(it).is_some())?;
        Some(Change::new("count to for_each", format!("set {address} for_each '{}' {dir}", collection(target)?)))
    }

    pub(super) fn rename_key(&self) -> Option<Change> {
        static KEY: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"^toset\(\["(.+?)"|([\w-]+) = "#).unwrap());
        let keys = |it: &Declared| -> Vec<_> {
            let found = KEY.captures_iter(it.argument("for_each").unwrap_or_default());
            found.map(|key| key.extract::<1>().1[0].to_owned()).collect()
        };
        let target @ Declared { dir, address, .. } = self.one(|it| !keys(it).is_empty())?;
        let old = self.dice.pick(&keys(target));
        // The next name in order, so that `values()` stays as it is.
        let new = if self.dice.chance(70) { format!("{old}-2") } else { self.new_name() };
        Some(Change::new("rename key", format!("rename '{address}[\"{old}\"]' {new} {dir}")))
    }

    fn is_single(&self, it: &Declared) -> bool {
        it.is_any(OBJECTS) && !it.is_repeated() && self.is_alone(it)
    }
}

/// Each block that a pattern matches has its own fix, so some may be made and others held back.
fn of_blocks(kind: &'static str, blocks: &str, arguments: String) -> Change {
    Change { is_all_or_nothing: !blocks.contains('{'), ..Change::new(kind, arguments) }
}
