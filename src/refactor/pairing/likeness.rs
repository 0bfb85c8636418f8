//! How much an old block or instance is like a new one, as a rank and in words that show no value.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use super::addresses::{are_of_one_kind, is_unknown};
use super::object::{DECORATION, Object};
use super::readers::Testimony;
use super::round::Round;
use crate::meaning::{Head, Meaning, Meanings};
use crate::model::state::{InstanceAddress, Key};
use crate::prose::short_series;

/// Unrelated objects often agree on these, so that speaks for nothing.
const COMMONPLACE: [&str; 3] = ["provider", "source", "version"];

pub struct Likeness<'o> {
    same: BTreeSet<&'o str>,
    differing: BTreeSet<&'o str>,
    /// For certain, and not only in how they are worked out.
    names_differ: bool,
    readers: Testimony,
    ends: [&'o Object; 2],
}

impl<'o> Likeness<'o> {
    /// Of one instance on each side, or of the instances of two blocks that have keys in common.
    pub fn of(round: &Round, olds: &[&'o Rc<Object>], news: &[&'o Rc<Object>], is_whole: bool) -> Option<Self> {
        let ends @ [old, new] = [&**olds[0], &**news[0]];
        let keys = ends.map(|it| it.address.key.as_ref());
        let couples: Vec<_> = match is_whole {
            true if !are_of_one_kind(keys[0], keys[1]) => return None,
            true if !keys.into_iter().any(is_unknown) => {
                let by_key: HashMap<_, _> = news.iter().map(|it| (&it.address.key, &***it)).collect();
                olds.iter().filter_map(|it| Some([&***it, *by_key.get(&it.address.key)?])).collect()
            }
            _ => vec![ends],
        };
        let (mut same, mut differing, mut names_differ) = (BTreeSet::new(), BTreeSet::new(), false);
        for [old, new] in &couples {
            for name in old.arguments.keys().chain(new.arguments.keys()).map(String::as_str) {
                match [old, new].map(|it| it.arguments.get(name)) {
                    [was, is] if was == is => _ = same.insert(name),
                    [was, is] => {
                        let is_other = |(was, is): (&_, &_)| surely_differ(&round.meanings, *was, *is);
                        names_differ |= old.is_named_by(name) && was.zip(is).is_some_and(is_other);
                        differing.insert(name);
                    }
                }
            }
        }
        if let (Some(was), Some(is), true) = (old.repetition, new.repetition, is_whole) {
            let name = if matches!(keys[0], Some(Key::Index(_))) { "count" } else { "for_each" };
            if was == is { &mut same } else { &mut differing }.insert(name);
        }
        same.retain(|name| !differing.contains(name) && !COMMONPLACE.contains(name));
        let [from, to] = ends.map(|it| it.address.blocks());
        let readers = if from == to { Testimony::default() } else { round.readers.on(&from, &to) };
        (!couples.is_empty()).then_some(Self { same, differing, names_differ, readers, ends })
    }

    /// Whether nothing differs but tags and the like.
    pub fn is_close(&self) -> bool {
        self.differing.iter().all(|name| DECORATION.contains(name))
    }

    /// Whether a person should be asked about it.
    pub fn is_likely(&self) -> bool {
        let [old, new] = self.ends.map(|it| &it.address);
        let telling = |names: &BTreeSet<&str>| names.iter().filter(|name| !DECORATION.contains(name)).count();
        let (same, differing) = (telling(&self.same), telling(&self.differing));
        if old.blocks() == new.blocks() {
            let is_reshaped = old.parts().zip(new.parts()).any(|((_, was), (_, is))| !are_of_one_kind(was, is));
            // One entry that leaves a map while another joins it is everyday work.
            return self.differing.is_empty() || self.is_close() && same > 0 || is_reshaped && !self.names_differ;
        }
        let is_mostly_same = same >= differing.max(1) && (!self.differing.contains("source") || same > 2 * differing);
        let shares_name =
            self.same.iter().any(|name| self.ends[0].is_named_by(name)) && !self.differing.contains("source");
        let shares_label = same > 0 && words(old.resource.name()) == words(new.resource.name());
        self.differing.is_empty()
            || !self.readers.following.is_empty() && self.readers.staying.is_empty() && (same > 0 || !self.names_differ)
            || !self.names_differ && (is_mostly_same || shares_name || shares_label)
    }

    /// The greater, the likelier.
    pub fn rank(&self) -> [usize; 5] {
        let share = |part: usize, rest: usize| 1000 * part / (part + rest).max(1);
        let [old, new] = self.ends.map(|it| labels(&it.address));
        [
            usize::from(self.is_close()),
            share(self.readers.following.len(), self.readers.staying.len()),
            share(self.same.len() + 1, self.differing.len()),
            share(old.intersection(&new).count(), old.symmetric_difference(&new).count()),
            usize::from(self.ends[0].address.key == self.ends[1].address.key),
        ]
    }

    pub fn evidence(&self) -> String {
        let quoted = |names: &BTreeSet<&str>| names.iter().map(|name| format!("`{name}`")).collect();
        let parts: [(&str, Vec<String>); 4] = [
            ("the same", quoted(&self.same)),
            ("different", quoted(&self.differing)),
            ("read in its place by", self.readers.following.clone()),
            ("not read in its place by", self.readers.staying.clone()),
        ];
        let parts = parts.into_iter().filter(|(_, names)| !names.is_empty());
        let said = parts.map(|(label, names)| format!("{label}: {}", short_series(names)));
        let none = self.differing.is_empty().then(|| "no argument differs".to_owned());
        Vec::from_iter(none.into_iter().chain(said)).join("; ")
    }
}

/// Whether two texts are put together from the same values, with other words between.
fn surely_differ(meanings: &Meanings, one: Meaning, other: Meaning) -> bool {
    let values = |meaning| {
        let term = meanings.term(meaning);
        let mut parts = if term.head == Head::Template { term.parts.clone() } else { vec![meaning] };
        parts.retain(|part| !matches!(meanings.term(*part).head, Head::Text(_)));
        parts
    };
    values(one) == values(other)
}

fn words(label: &str) -> BTreeSet<String> {
    label.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// The words in the names and keys of `address`.
fn labels(address: &InstanceAddress) -> BTreeSet<String> {
    let keys = address.parts().filter_map(|(_, key)| key.filter(|key| matches!(key, Key::Name(_))));
    address
        .parts()
        .flat_map(|(block, _)| words(block.name()))
        .chain(keys.flat_map(|key| words(&key.to_string())))
        .collect()
}
