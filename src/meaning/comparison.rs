//! Whether a refactoring leaves every resource, data source and output of a module tree as it was.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

use super::members::Member;
use super::moves::Moves;
use super::reading::{Manner, Reading, Side};
use super::term::{Meaning, Meanings};
use crate::eval::Value;
use crate::model::{Address, Context, Snapshot};
use crate::text::{Edit, SourceFile};

pub struct Comparison<'a> {
    pub context: Context<'a>,
    /// The module at the head of what is compared. Its outputs are all that others see of it.
    pub top: &'a Path,
    pub moves: &'a Moves,
    /// Values for variables of `top`, on which the keys in `moves` depend.
    pub assumed: &'a [(String, Value)],
}

/// A block, by the calls that lead to it and its own address.
type Block = Vec<Address>;

fn block_of(member: &Member) -> Block {
    member.address.modules.iter().map(|(call, _)| call).chain([&member.address.resource]).cloned().collect()
}

impl Comparison<'_> {
    /// What `edits` would change, in words that follow "it would".
    pub fn changes(&self, edits: &[Edit]) -> Vec<String> {
        let after = edited(self.context.snapshot, edits);
        let coarse = self.differences(&after, false, |_| true);
        // Code that differs as a whole may still be the same for each instance.
        let blocks: BTreeSet<_> = coarse.iter().map(|(block, _)| block).collect();
        let fine =
            if blocks.is_empty() { Vec::new() } else { self.differences(&after, true, |it| blocks.contains(it)) };
        fine.into_iter().map(|(_, change)| change).collect()
    }

    fn differences(&self, after: &Snapshot, unrolls: bool, counts: impl Fn(&Block) -> bool) -> Vec<(Block, String)> {
        let (meanings, manner) = (Meanings::default(), Manner { unrolls, ignores_types: false, assumed: self.assumed });
        let read = |snapshot, side| {
            let (context, top) = (Context { snapshot, ..self.context }, Snapshot::module(snapshot, self.top).ok()?);
            Some(Reading::new(&meanings, (context, top), (self.moves, side), manner))
        };
        let (Some(old), Some(new)) = (read(self.context.snapshot, Side::Before), read(after, Side::After)) else {
            return vec![(Vec::new(), "leave the module unreadable".to_owned())];
        };
        let [was, is] = [&old, &new].map(|reading| reading.members().into_iter().filter(|it| !it.is_local_call));
        let (mut unpaired, mut found): (HashMap<_, _>, _) = (is.map(|it| (it.identity, it)).collect(), Vec::new());
        for member in was {
            let (block, address) = (block_of(&member), &member.address);
            match unpaired.remove(&member.identity) {
                None => found.push((block, format!("lose {address}"))),
                Some(other) if counts(&block) => {
                    let names = differing(old.arguments(&member), new.arguments(&other));
                    found.extend(names.map(|name| (block.clone(), format!("change `{name}` of {address}"))));
                }
                Some(_) => {}
            }
        }
        found.extend(unpaired.values().map(|member| (block_of(member), format!("add {}", member.address))));
        found.extend(differing(old.outputs(), new.outputs()).map(|it| (vec![it.clone()], format!("change {it}"))));
        found.retain(|(block, _)| counts(block));
        found.sort();
        found
    }
}

fn differing<Name: Ord>(old: BTreeMap<Name, Meaning>, mut new: BTreeMap<Name, Meaning>) -> impl Iterator<Item = Name> {
    let changed = Vec::from_iter(old.into_iter().filter(|(name, was)| new.remove(name) != Some(*was)));
    changed.into_iter().map(|(name, _)| name).chain(new.into_keys())
}

fn edited(snapshot: &Snapshot, edits: &[Edit]) -> Snapshot {
    let mut sorted: Vec<_> = edits.iter().collect();
    sorted.sort_by_key(|edit| (&edit.file.path, edit.span));
    sorted.dedup_by(|one, other| one.is_same_as(other) && Arc::ptr_eq(&one.file, &other.file));
    snapshot.with(sorted.chunk_by(|one, other| one.file.path == other.file.path).map(|edits| {
        match edits.iter().any(|edit| edit.deletes_file) {
            true => SourceFile::absent(&edits[0].file.path),
            false => edits[0].file.splice(edits.iter().copied()).0,
        }
    }))
}
