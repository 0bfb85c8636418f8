//! Which blocks read which, before and after. Code that reads a new block in place of an old one speaks for a move.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use super::addresses::Blocks;
use crate::meaning::{Head, Meaning, Meanings, Side};

#[derive(Default)]
pub struct Readers {
    /// On each side, by the block that they read, or a call around it.
    of: [HashMap<Blocks, BTreeSet<Rc<Blocks>>>; 2],
    /// The blocks and outputs of the new code.
    current: HashSet<Rc<Blocks>>,
    /// The instances that each term mentions.
    mentioned: HashMap<Meaning, Rc<BTreeSet<Meaning>>>,
}

/// What became of the readers of an old block, if it is taken for a new one.
#[derive(Default)]
pub struct Testimony {
    /// They read the new one.
    pub following: Vec<String>,
    /// They are still there, and do not.
    pub staying: Vec<String>,
    pub gone: usize,
    /// Whether anything reads the new one.
    pub is_new_one_read: bool,
}

impl Testimony {
    /// Whether one of the two is read, and by nothing that reads the other.
    pub fn are_all_others(&self) -> bool {
        self.following.is_empty() && (self.gone > 0 || self.is_new_one_read && self.staying.is_empty())
    }
}

impl Readers {
    /// Notes that `reader` has `terms`. An old reader goes by the address that it has moved to.
    pub fn add(&mut self, meanings: &Meanings, side: Side, reader: Blocks, terms: Vec<Meaning>) {
        let reader = Rc::new(reader);
        for term in terms {
            for instance in self.mentions(meanings, term).iter() {
                let read = blocks_of(meanings, *instance);
                for outer in (1..=read.len()).map(|length| &read[..length]).filter(|it| !reader.starts_with(it)) {
                    self.of[side as usize].entry(outer.to_vec()).or_default().insert(reader.clone());
                }
            }
        }
        self.current.extend((side == Side::After).then_some(reader));
    }

    fn mentions(&mut self, meanings: &Meanings, meaning: Meaning) -> Rc<BTreeSet<Meaning>> {
        if let Some(known) = self.mentioned.get(&meaning) {
            return known.clone();
        }
        let term = meanings.term(meaning);
        let found = match term.head {
            Head::All(_) | Head::Instance(_) => Rc::new(BTreeSet::from([meaning])),
            _ => {
                let mut parts: Vec<_> = term.parts.iter().map(|part| self.mentions(meanings, *part)).collect();
                parts.retain(|part| !part.is_empty());
                match &parts[..] {
                    [only] => only.clone(),
                    _ => Rc::new(parts.iter().flat_map(|part| part.iter().copied()).collect()),
                }
            }
        };
        self.mentioned.insert(meaning, found.clone());
        found
    }

    pub fn on(&self, old: &Blocks, new: &Blocks) -> Testimony {
        let is_new_one_read = self.of[Side::After as usize].contains_key(new);
        let mut testimony = Testimony { is_new_one_read, ..Testimony::default() };
        for reader in self.of[Side::Before as usize].get(old).into_iter().flatten() {
            let name = || format!("`{}`", reader.join("."));
            match self.of[Side::After as usize].get(new).is_some_and(|readers| readers.contains(reader)) {
                true => testimony.following.push(name()),
                false if self.current.contains(reader) => testimony.staying.push(name()),
                false => testimony.gone += 1,
            }
        }
        testimony
    }
}

fn blocks_of(meanings: &Meanings, instance: Meaning) -> Blocks {
    let term = meanings.term(instance);
    match &term.head {
        Head::All(block) | Head::Instance(block) => [blocks_of(meanings, term.parts[0]), vec![block.clone()]].concat(),
        _ => Vec::new(),
    }
}
