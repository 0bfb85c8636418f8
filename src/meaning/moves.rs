//! The addresses that differ between two readings.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::term::{Meaning, Meanings};
use crate::model::state::{InstanceAddress, Key};
use crate::model::{Address, Move, ProviderConfig};

/// The calls that lead to a block, and then the block, each with its key or `null`.
pub(super) type Way = Vec<(Address, Meaning)>;

/// They are as the top module would write them, but an end may be a data source, and one with no key is every instance.
#[derive(Default)]
pub struct Moves {
    /// By the block that each starts from, and by the one that it ends at.
    by_end: [HashMap<Address, Vec<Move>>; 2],
    /// The old and the new name of provider configurations, each with its module's directory.
    aliases: Vec<(PathBuf, [ProviderConfig; 2])>,
}

impl FromIterator<Move> for Moves {
    fn from_iter<All: IntoIterator<Item = Move>>(all: All) -> Self {
        let mut moves = Self::default();
        all.into_iter().for_each(|one| moves.add(one));
        moves
    }
}

/// Whether `way` starts with the blocks of `address`, and has each key that it gives.
fn starts_with(meanings: &Meanings, way: &[(Address, Meaning)], address: &InstanceAddress) -> bool {
    let agrees = |((block, key), (own, own_key)): ((&Address, Option<&Key>), &(Address, Meaning))| {
        block == own && key.is_none_or(|key| meanings.key(key) == *own_key)
    };
    address.modules.len() < way.len() && address.parts().zip(way).all(agrees)
}

impl Moves {
    pub fn add(&mut self, one: Move) {
        self.by_end[0].entry(one.from.resource.clone()).or_default().push(one.clone());
        self.by_end[1].entry(one.to.resource.clone()).or_default().push(one);
    }

    pub fn add_alias(&mut self, dir: &Path, names: [ProviderConfig; 2]) {
        self.aliases.push((dir.to_owned(), names));
    }

    /// What the module in `dir` calls `config` after the moves.
    pub(super) fn renamed<'c>(&'c self, dir: &Path, config: &'c ProviderConfig) -> &'c ProviderConfig {
        self.aliases.iter().find(|(own, [old, _])| own == dir && old == config).map_or(config, |(_, [_, new])| new)
    }

    /// Where `way` leads after the moves. Each move is followed once.
    pub(super) fn follow(&self, meanings: &Meanings, mut way: Way) -> Way {
        let mut followed: Vec<&Move> = Vec::new();
        loop {
            let candidates = way.iter().rev().filter_map(|(block, _)| self.by_end[0].get(block)).flatten();
            let mut candidates = candidates.filter(|one| !followed.iter().any(|done| std::ptr::eq(*done, *one)));
            let Some(one) = candidates.find(|one| starts_with(meanings, &way, &one.from)) else { return way };
            let (last, length) = (one.from.modules.len(), one.to.modules.len() + 1);
            // A key that the move does not name goes along.
            let carried = |position: usize, block: &Address| match position + 1 == length {
                true => one.from.key.is_none().then(|| way[last].1),
                false => (position < last && way[position].0 == *block).then(|| way[position].1),
            };
            let moved = one.to.parts().enumerate().map(|(position, (block, key))| {
                let key = key.map(|key| meanings.key(key)).or_else(|| carried(position, block));
                (block.clone(), key.unwrap_or_default())
            });
            way = moved.chain(way[last + 1..].iter().cloned()).collect();
            followed.push(one);
        }
    }

    /// The keys that `block` has at one `end` of the moves, if they change how it is repeated.
    pub(super) fn keys(&self, meanings: &Meanings, end: usize, calls: &Way, block: &Address) -> BTreeSet<Key> {
        let kind = |address: &InstanceAddress| address.key.as_ref().map(std::mem::discriminant);
        let reshaping =
            self.by_end[end].get(block).into_iter().flatten().filter(|one| kind(&one.from) != kind(&one.to));
        let is_here = |address: &&InstanceAddress| {
            let way =
                [&calls[..], &[(block.clone(), address.key.as_ref().map(|it| meanings.key(it)).unwrap_or_default())]];
            address.modules.len() == calls.len() && starts_with(meanings, &way.concat(), address)
        };
        reshaping.map(|one| [&one.from, &one.to][end]).filter(is_here).filter_map(|it| it.key.clone()).collect()
    }
}
