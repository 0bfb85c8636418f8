//! The pairs that a person has to confirm, and the candidates that only a person can choose among.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use super::Pair;
use super::addresses::{calls_around, written_move};
use super::likeness::Likeness;
use super::object::Object;
use super::round::Round;
use crate::limits;
use crate::model::state::InstanceAddress;

/// A whole block, or one instance.
type Unit<'o> = (InstanceAddress, Vec<&'o Rc<Object>>);

struct Candidate<'o> {
    ends: [InstanceAddress; 2],
    old: &'o Rc<Object>,
    likeness: Likeness<'o>,
    rank: [usize; 5],
}

/// Something that may have moved, though no block can be written for it.
pub struct Doubt {
    pub old: Rc<Object>,
    /// Where it may be, the likeliest first. There is nothing here if there were too many to compare.
    pub places: Vec<InstanceAddress>,
    pub cause: Cause,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// Nothing settles which of the places is its own.
    Unsettled,
    /// Another object has its old address now, or had its new one.
    Displaced,
    /// A `moved` block takes it to where another object still is.
    Blocked,
}

pub struct Candidates<'o> {
    /// Among whole blocks, and among instances.
    levels: [Vec<Candidate<'o>>; 2],
    uncompared: Vec<&'o Rc<Object>>,
}

impl<'o> Candidates<'o> {
    pub fn of(round: &'o Round) -> Self {
        let free = round.free();
        let wholes = round.wholes(&free).map(Vec::from_iter);
        let instances = free.map(|all| Vec::from_iter(all.into_iter().map(|it| (it.address.clone(), vec![it]))));
        let mut uncompared = Vec::new();
        let levels =
            [compare(round, &wholes, true, &mut Vec::new()), compare(round, &instances, false, &mut uncompared)];
        Self { levels, uncompared }
    }

    /// The surest kind that there is, as those may make the others surer.
    pub fn pairs(&self, is_allowed: &dyn Fn(&Pair) -> bool) -> Vec<Pair> {
        let mut found = Vec::new();
        for (level, candidates) in self.levels.iter().enumerate() {
            for Candidate { ends: [from, to], old, likeness, .. } in best_for_both(candidates) {
                let pair = written_move(from, to).map(|moved| Pair::likely(moved, old, likeness.evidence()));
                found.extend(pair.filter(is_allowed).map(|it| ((!likeness.is_close(), !old.is_call(), level), it)));
            }
        }
        let surest = found.iter().map(|(kind, _)| *kind).min();
        found.into_iter().filter(|(kind, _)| Some(*kind) == surest).map(|(_, pair)| pair).collect()
    }

    pub fn doubts(&self) -> Vec<Doubt> {
        let mut by_old: BTreeMap<_, Vec<_>> = BTreeMap::new();
        self.levels[1].iter().for_each(|it| by_old.entry(&it.ends[0]).or_default().push(it));
        let doubt = |mut all: Vec<&Candidate>| {
            all.sort_by_key(|it| std::cmp::Reverse(it.rank));
            Doubt {
                old: all[0].old.clone(),
                places: all.iter().map(|it| it.ends[1].clone()).collect(),
                cause: Cause::Unsettled,
            }
        };
        let uncompared = self.uncompared.iter().map(|old| Doubt {
            old: Rc::clone(old),
            places: Vec::new(),
            cause: Cause::Unsettled,
        });
        by_old.into_values().map(doubt).chain(uncompared).collect()
    }
}

fn compare<'o>(
    round: &Round,
    units: &[Vec<Unit<'o>>; 2],
    is_whole: bool,
    uncompared: &mut Vec<&'o Rc<Object>>,
) -> Vec<Candidate<'o>> {
    let mut by_type: BTreeMap<_, [Vec<_>; 2]> = BTreeMap::new();
    for (side, unit) in units.iter().enumerate().flat_map(|(side, all)| all.iter().map(move |unit| (side, unit))) {
        by_type.entry(unit.1[0].type_name()).or_default()[side].push(unit);
    }
    // A call that things have left or entered one by one has not moved as a whole.
    let moved = round.old.iter().filter(|it| it.address != it.declared_at);
    let opened: HashSet<_> =
        moved.flat_map(|it| calls_around(&it.declared_at).chain(calls_around(&it.address))).collect();
    let is_taken_apart =
        |ends: [&Object; 2]| ends[0].callee != ends[1].callee && ends.iter().any(|it| opened.contains(&it.address));
    let mut candidates = Vec::new();
    for [vanished, appeared] in by_type.into_values() {
        if vanished.len() * appeared.len() > limits::COMPARISONS {
            uncompared.extend(vanished.iter().map(|(_, olds)| olds[0]));
            continue;
        }
        for ((from, olds), (to, news)) in vanished.iter().flat_map(|old| appeared.iter().map(move |new| (old, new))) {
            let likeness = Likeness::of(round, olds, news, is_whole);
            if let Some(likeness) = likeness.filter(|it| it.is_likely() && !is_taken_apart([olds[0], news[0]])) {
                candidates.push(Candidate {
                    ends: [from.clone(), to.clone()],
                    old: olds[0],
                    rank: likeness.rank(),
                    likeness,
                });
            }
        }
    }
    candidates
}

/// Those that outrank every other with the same old end, and every other with the same new end.
fn best_for_both<'c, 'o>(all: &'c [Candidate<'o>]) -> impl Iterator<Item = &'c Candidate<'o>> {
    let mut best: HashMap<_, ([usize; 5], usize)> = HashMap::new();
    for (candidate, end) in all.iter().flat_map(|it| it.ends.iter().enumerate().map(move |end| (it, end))) {
        let (rank, holders) = best.entry(end).or_default();
        if candidate.rank > *rank {
            (*rank, *holders) = (candidate.rank, 0);
        }
        *holders += usize::from(candidate.rank == *rank);
    }
    all.iter().filter(move |it| it.ends.iter().enumerate().all(|end| best[&end] == (it.rank, 1)))
}
