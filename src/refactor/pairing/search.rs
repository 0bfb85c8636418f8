//! Pairing for one module, round after round, once the modules that it calls have paired their own.

use std::cell::Cell;
use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::addresses::{calls_around, has_unknown_key};
use super::inputs::Inputs;
use super::likely::{Candidates, Doubt};
use super::object::Object;
use super::round::{Round, Tree};
use super::trail::{LIKELY_FILE, Trail};
use super::{Pair, Past, displaced, module_in, safe};
use crate::eval::Value;
use crate::model::{Address, Context, Move, Reach, Snapshot};
use crate::refactor::removal::is_sample;
use crate::rewrite::{moved, splice};
use crate::text::SourceFile;

/// Both files sort last, so that a move back to an earlier address is followed after the one that led away.
const SAFE_FILE: &str = "~safe.tf";

#[derive(Default)]
pub struct Outcome {
    pub pairs: Vec<Pair>,
    pub doubts: Vec<Doubt>,
    /// With the calls around them that are gone too.
    pub lost: Vec<Rc<Object>>,
    pub unsure: Vec<(Rc<Object>, &'static str)>,
    pub is_past_limits: bool,
}

pub struct Search<'a> {
    /// Before and after.
    contexts: [Context<'a>; 2],
    past: &'a Past,
    visited: HashSet<PathBuf>,
    /// The new code, with a block for each pair of the modules that are done.
    draft: Snapshot,
    /// The old blocks that those modules have asked about, each with its file.
    doubted: HashSet<(PathBuf, Address)>,
    /// Each stage of a module's search starts with the round that the one before ended with.
    last_round: Cell<Option<(Premises, Rc<Round>)>>,
}

/// What tells the rounds of one module apart.
#[derive(PartialEq)]
struct Premises {
    values: [Vec<(String, Value)>; 2],
    pairs: Vec<(Move, bool)>,
    moves: Vec<Move>,
}

impl<'a> Search<'a> {
    pub fn new(contexts: [Context<'a>; 2], past: &'a Past) -> Self {
        let draft = contexts[1].snapshot.clone();
        Self { contexts, past, visited: HashSet::new(), draft, doubted: HashSet::new(), last_round: Cell::default() }
    }

    pub fn run(&mut self, dir: &Path) -> Outcome {
        self.visited.insert(dir.to_owned());
        let snapshot = self.contexts[1].snapshot;
        for call in snapshot.calls_from(dir) {
            // One that is not among the paths gets no blocks, so its callers have to hold them.
            let is_selected =
                || snapshot.module(&call.callee).is_ok_and(|it| it.files.iter().any(|file| file.selected));
            if self.past.affected.contains(&call.callee) && !self.visited.contains(&call.callee) && is_selected() {
                let inner = self.run(&call.callee);
                self.draft = self.with(&call.callee, &inner.pairs);
                self.doubted.extend(inner.doubts.iter().map(|it| block_of(&it.old)));
            }
        }
        let [Some(old), Some(new)] = self.contexts.map(|context| module_in(context.snapshot, dir)) else {
            return Outcome::default();
        };
        let (tops, relocated) = ([old, new], &self.past.relocated);
        let inputs = Inputs::of([0, 1].map(|side| (self.contexts[side], tops[side])));
        let tree = |side: usize| Tree {
            context: self.contexts[side],
            top: tops[side],
            values: &inputs.changed[side],
            relocated,
        };
        self.last_round.take();
        let mut outcome = self.pair([0, 1].map(tree), &inputs);
        // Its callers may know the keys, and ask for themselves if they do not.
        let callers = snapshot.calls_to(dir, Reach::Scanned);
        if !new.has_own_state() && callers.iter().any(|call| !is_sample(&call.caller.dir, dir)) {
            outcome.doubts.retain(|it| !it.places.iter().take(1).chain([&it.old.address]).any(has_unknown_key));
        }
        outcome
    }

    fn pair(&self, plain: [Tree; 2], inputs: &Inputs) -> Outcome {
        let first = self.round(plain, &[], false);
        if first.is_past_limits
            || first.vanished.is_empty()
                && first.old.iter().all(|it| it.repetition.is_none())
                && first.unsure.is_empty()
        {
            return self.outcome(Vec::new(), &[first]);
        }
        let Tree { context: Context { snapshot, .. }, top, .. } = plain[1];
        let is_root = top.has_own_state() || snapshot.calls_to(&top.dir, Reach::Repository).is_empty();
        let deployed = [0, 1].map(|side| Tree { values: &inputs.deployed[side], ..plain[side] });
        let knows_more = is_root && deployed.iter().any(Tree::assumes_values);
        let views = &[plain, deployed][..if knows_more { 2 } else { 1 }];
        // A module that nothing here calls may be a library, whose users give it other values than its defaults.
        let is_run_here = top.has_own_state()
            || !snapshot.variable_files(&top.dir).is_empty()
            || !snapshot.local_states(&top.dir).is_empty();

        let mut pairs = self.safe_pairs(if is_run_here { views } else { &views[..1] });
        let mut rounds = Vec::new();
        for &trees in views {
            rounds.push(self.exhaust(trees, &mut pairs, true, &HashSet::new()));
        }
        if views.len() > 1 && !rounds[0].vanished.is_empty() {
            rounds[0] = self.round(plain, &pairs, true);
        }
        self.outcome(pairs, &rounds)
    }

    /// Readers can only be compared once they are paired too, so a pair that they contradict means a fresh start.
    fn safe_pairs(&self, views: &[[Tree; 2]]) -> Vec<Pair> {
        let mut barred = HashSet::new();
        loop {
            let (mut pairs, known) = (Vec::new(), barred.len());
            for &trees in views {
                let made = pairs.len();
                let round = self.exhaust(trees, &mut pairs, false, &barred);
                barred.extend(
                    pairs[made..].iter().filter(|it| safe::is_contradicted(&round, it)).map(|it| block_of(&it.old)),
                );
            }
            if barred.len() == known {
                return pairs;
            }
        }
    }

    /// Adds to `pairs` until nothing more pairs, and gives the last round.
    fn exhaust(
        &self,
        trees: [Tree; 2],
        pairs: &mut Vec<Pair>,
        guesses: bool,
        barred: &HashSet<(PathBuf, Address)>,
    ) -> Rc<Round> {
        loop {
            let round = self.round(trees, pairs, guesses);
            let left: BTreeSet<_> = pairs.iter().map(|it| it.moved.from.clone()).collect();
            let is_allowed = |pair: &Pair| !left.contains(&pair.moved.from) && !barred.contains(&block_of(&pair.old));
            let mut found = safe::pairs(&round, &is_allowed);
            if guesses {
                found = found.into_iter().map(|pair| safe::as_likely(&round, pair)).collect();
                found = if found.is_empty() { Candidates::of(&round).pairs(&is_allowed) } else { found };
                found = if found.is_empty() {
                    displaced::other_indexes(&round).filter(is_allowed).collect()
                } else {
                    found
                };
            }
            if found.is_empty() || round.is_past_limits {
                return round;
            }
            let assumes_values = trees.iter().any(Tree::assumes_values);
            pairs.extend(found.into_iter().map(|pair| Pair { assumes_values, ..pair }));
        }
    }

    /// Likely pairs make terms equal only where it `guesses`, so that no safe pair rests on one.
    fn round(&self, trees @ [old, new]: [Tree; 2], pairs: &[Pair], guesses: bool) -> Rc<Round> {
        let draft = self.with(&new.top.dir, pairs);
        let trail =
            Trail::new((old.context.snapshot, old.top), (&draft, draft.module(&new.top.dir).unwrap_or(new.top)));
        let moves = trail.recent.iter().filter(|(_, is_likely)| guesses || !is_likely).map(|(it, _)| it.clone());
        let premises = Premises {
            values: trees.map(|tree| tree.values.to_vec()),
            pairs: pairs.iter().map(|it| (it.moved.clone(), it.is_safe)).collect(),
            moves: moves.collect(),
        };
        let known = self.last_round.take().filter(|(last, _)| *last == premises).map(|(_, round)| round);
        let round = known.unwrap_or_else(|| Rc::new(Round::read(trees, &trail, premises.moves.clone())));
        self.last_round.set(Some((premises, round.clone())));
        round
    }

    /// The draft, with blocks for `pairs` in the module in `dir`.
    fn with(&self, dir: &Path, pairs: &[Pair]) -> Snapshot {
        let file = |(name, is_safe)| {
            let moves: Vec<_> = pairs.iter().filter(|it| it.is_safe == is_safe).map(|it| it.moved.clone()).collect();
            (!moves.is_empty()).then(|| SourceFile::new(dir.join(name), moved::blocks(&moves, "  ") + "\n"))
        };
        let moves = Vec::from_iter(pairs.iter().map(|it| it.moved.clone()));
        let way = module_in(&self.draft, dir).map(|module| moved::make_way(&self.draft, module, &moves));
        let cleared = way.filter(|way| !way.is_empty()).and_then(|way| splice::applied(&self.draft, &way).ok());
        cleared
            .as_ref()
            .unwrap_or(&self.draft)
            .with([(SAFE_FILE, true), (LIKELY_FILE, false)].into_iter().filter_map(file))
    }

    /// The last of `rounds` knows the most. An earlier one speaks for the blocks that have no instance in that.
    fn outcome(&self, pairs: Vec<Pair>, rounds: &[Rc<Round>]) -> Outcome {
        let is_past_limits = rounds.iter().any(|round| round.is_past_limits);
        let (mut outcome, mut covered) = (Outcome { is_past_limits, ..Outcome::default() }, HashSet::new());
        if is_past_limits {
            return outcome;
        }
        for round in rounds.iter().rev() {
            let is_news = |old: &Object| !covered.contains(&old.declared_at.blocks());
            let doubts = Candidates::of(round).doubts();
            let in_doubt: HashSet<_> = doubts.iter().map(|it| it.old.address.clone()).collect();
            let is_in_doubted_call = |old: &Object| calls_around(&old.address).any(|call| in_doubt.contains(&call));
            let lost = round.vanished.iter().filter(|it| !in_doubt.contains(&it.address) && !is_in_doubted_call(it));
            outcome.lost.extend(lost.chain(&round.removed).filter(|it| is_news(it)).cloned());
            let is_own =
                |old: &Object| is_news(old) && !is_in_doubted_call(old) && !self.doubted.contains(&block_of(old));
            outcome.doubts.extend(doubts.into_iter().chain(displaced::doubts(round)).filter(|it| is_own(&it.old)));
            outcome.unsure.extend(round.unsure.iter().filter(|(it, _)| is_news(it)).cloned());
            covered.extend(round.old.iter().flat_map(|it| [it.declared_at.blocks(), it.address.blocks()]));
        }
        Outcome { pairs, ..outcome }
    }
}

fn block_of(old: &Object) -> (PathBuf, Address) {
    (old.location.file.path.clone(), old.declared_at.resource.clone())
}
