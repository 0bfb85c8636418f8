//! Whether a refactoring leaves every resource, data source and output of a module tree as it was.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt;
use std::path::Path;

use super::moves::Moves;
use super::reading::{Manner, Reading, Side};
use super::term::{Meaning, Meanings};
use crate::model::state::InstanceAddress;
use crate::model::{Address, Context, Snapshot};

pub struct Comparison<'a> {
    /// It has the code before the change.
    pub context: Context<'a>,
    /// The module at the head of what is compared. Its outputs are all that others see of it.
    pub top: &'a Path,
    pub moves: &'a Moves,
    pub manner: Manner<'a>,
}

/// It is shown in words that follow "it would".
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difference {
    Argument(InstanceAddress, String),
    Lost(InstanceAddress),
    Added(InstanceAddress),
    Output(Address),
    Unreadable,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Argument(address, name) => write!(f, "change `{name}` of {address}"),
            Self::Lost(address) => write!(f, "lose {address}"),
            Self::Added(address) => write!(f, "add {address}"),
            Self::Output(address) => write!(f, "change {address}"),
            Self::Unreadable => f.write_str("leave the module unreadable"),
        }
    }
}

impl Difference {
    fn block(&self) -> Vec<Address> {
        match self {
            Self::Argument(address, _) | Self::Lost(address) | Self::Added(address) => address.blocks(),
            Self::Output(address) => vec![address.clone()],
            Self::Unreadable => Vec::new(),
        }
    }
}

impl Comparison<'_> {
    /// How the tree differs in `after`.
    pub fn with(&self, after: &Snapshot) -> Vec<Difference> {
        // Code that is the same as a whole still differs if it goes over instances whose keys have changed.
        if self.manner.unrolls {
            return self.differences(after, true, |_| true);
        }
        // Code that differs as a whole may still be the same for each instance.
        let blocks: BTreeSet<_> = self.differences(after, false, |_| true).iter().map(Difference::block).collect();
        if blocks.is_empty() { Vec::new() } else { self.differences(after, true, |it| blocks.contains(it)) }
    }

    fn differences(&self, after: &Snapshot, unrolls: bool, counts: impl Fn(&[Address]) -> bool) -> Vec<Difference> {
        let (meanings, manner) = (Meanings::default(), Manner { unrolls, ..self.manner });
        let read = |snapshot, side| {
            let (context, top) = (Context { snapshot, ..self.context }, Snapshot::module(snapshot, self.top).ok()?);
            Some(Reading::new(&meanings, (context, top), (self.moves, side), manner))
        };
        let (Some(old), Some(new)) = (read(self.context.snapshot, Side::Before), read(after, Side::After)) else {
            return vec![Difference::Unreadable];
        };
        let [was, is] = [&old, &new].map(|reading| reading.members().into_iter().filter(|it| !it.is_local_call));
        let (mut unpaired, mut found): (HashMap<_, _>, _) = (is.map(|it| (it.identity, it)).collect(), Vec::new());
        for member in was {
            match unpaired.remove(&member.identity) {
                None => found.push(Difference::Lost(member.address)),
                Some(other) if counts(&member.address.blocks()) => {
                    let names = differing(old.arguments(&member), new.arguments(&other));
                    found.extend(names.map(|name| Difference::Argument(member.address.clone(), name)));
                }
                Some(_) => {}
            }
        }
        found.extend(unpaired.into_values().map(|member| Difference::Added(member.address)));
        found.extend(differing(old.outputs(), new.outputs()).map(Difference::Output));
        found.retain(|difference| counts(&difference.block()));
        found.sort();
        found
    }
}

fn differing<Name: Ord>(old: BTreeMap<Name, Meaning>, mut new: BTreeMap<Name, Meaning>) -> impl Iterator<Item = Name> {
    let changed = Vec::from_iter(old.into_iter().filter(|(name, was)| new.remove(name) != Some(*was)));
    changed.into_iter().map(|(name, _)| name).chain(new.into_keys())
}
