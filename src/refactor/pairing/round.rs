//! One reading of a tree before and after: what has vanished once the known moves are made, and what has appeared.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use super::addresses::{Blocks, calls_around};
use super::object::Object;
use super::readers::Readers;
use super::trail::{Destinations, Trail, is_settled_by_callers, removals};
use super::{NAME, Relocated};
use crate::eval::Value;
use crate::meaning::{Manner, Meanings, Moves, Reading, Side};
use crate::model::state::InstanceAddress;
use crate::model::{Context, Module, Move};
use crate::rewrite::suppression::Suppressions;

/// The top of a tree at one time.
#[derive(Clone, Copy)]
pub struct Tree<'a> {
    pub context: Context<'a>,
    pub top: &'a Module,
    /// What some of its variables are taken to hold.
    pub values: &'a [(String, Value)],
    pub relocated: &'a Relocated,
}

impl Tree<'_> {
    pub fn assumes_values(&self) -> bool {
        self.values.iter().any(|(_, value)| value.is_known())
    }
}

#[derive(Default)]
pub struct Round {
    pub meanings: Rc<Meanings>,
    /// All of the old code's objects.
    pub old: Vec<Rc<Object>>,
    /// All of the new code's, less those that a comment says are new.
    pub new: Vec<Rc<Object>>,
    pub vanished: Vec<Rc<Object>>,
    pub appeared: Vec<Rc<Object>>,
    /// A `removed` block has them destroyed.
    pub removed: Vec<Rc<Object>>,
    /// New objects that may not take in all that was at their address, each with why.
    pub unsure: Vec<(Rc<Object>, &'static str)>,
    pub readers: Readers,
    /// The blocks that have vanished in part, or that the new code still declares.
    pub remaining: HashSet<InstanceAddress>,
    /// The new blocks that old objects go to.
    pub entered: HashSet<InstanceAddress>,
    pub is_past_limits: bool,
}

const OTHER_KEYS: &str = "its `count` or `for_each` has changed, and any instance that it no longer makes is destroyed";
const OUT_OF_SIGHT: &str = "tfmod cannot read the module that it calls now, and whatever that lacks is destroyed";

impl Round {
    /// `moves` say which terms are the same on both sides.
    pub fn read(trees: [Tree; 2], trail: &Trail, moves: Vec<Move>) -> Self {
        let (round, implied) = Self::with_moves(trees, trail, &moves);
        if implied.is_empty() { round } else { Self::with_moves(trees, trail, &[moves, implied].concat()).0 }
    }

    fn with_moves(trees: [Tree; 2], trail: &Trail, moves: &[Move]) -> (Self, Vec<Move>) {
        let (meanings, moves) = (Rc::<Meanings>::default(), Moves::from_iter(moves.iter().cloned()));
        let sides = [Side::Before, Side::After];
        let readings = sides.map(|side| {
            let Tree { context, top, values, .. } = trees[side as usize];
            let manner = Manner { unrolls: true, is_lenient: true, assumed: values, ..Manner::default() };
            Reading::new(&meanings, (context, top), (&moves, side), manner)
        });
        let [mut old, mut new] = [0, 1].map(|side| Object::all_in(&readings[side], trees[side]));
        let destinations = Destinations::new(new.iter().map(|(object, _)| object).collect());
        let implied = old.iter_mut().filter_map(|(object, _)| trail.follow(object, &destinations)).collect();
        let places: Vec<_> = old.iter().map(|(object, _)| destinations.at(&object.address)).collect();

        let mut round = Self { meanings: meanings.clone(), ..Self::default() };
        for (side, objects) in sides.into_iter().zip([&mut old, &mut new]) {
            let reading = &readings[side as usize];
            for (object, member) in objects {
                let terms = object.read_arguments(reading, member);
                round.readers.add(&meanings, side, object.address.blocks(), terms);
            }
            for (output, term) in reading.outputs() {
                round.readers.add(&meanings, side, vec![output], vec![term]);
            }
        }
        round.is_past_limits = !readings.iter().all(Reading::is_within_limits);
        let [old, new] = [old, new].map(|all| Vec::from_iter(all.into_iter().map(|(object, _)| Rc::new(object))));
        round.old = old;
        round.sort(trees[1], trail, &new, places);
        (round, implied)
    }

    /// `places` has, for each old object, the positions in `new` that may be its own.
    fn sort(&mut self, now: Tree, trail: &Trail, new: &[Rc<Object>], places: Vec<Vec<usize>>) {
        let (snapshot, mut taken, mut unsure) = (now.context.snapshot, HashSet::new(), BTreeMap::new());
        let mut modules = HashMap::from([(Blocks::new(), now.top)]);
        modules.extend(
            new.iter().filter_map(|it| Some((it.address.blocks(), snapshot.module(it.callee.as_ref()?).ok()?))),
        );
        let removals: HashMap<_, _> = modules.iter().flat_map(|(calls, module)| removals(module, calls)).collect();
        let is_opaque = |object: &Object| object.is_call() && object.callee.is_none();
        let opaque = Destinations::new(new.iter().map(|it| &**it).filter(|it| is_opaque(it)).collect());
        let mut once_opaque = HashSet::new();
        for (object, places) in self.old.iter().zip(places) {
            let (address, path) = (&object.address, object.address.blocks());
            let is_declared =
                modules.get(&path[..path.len() - 1]).is_some_and(|it| it.definition(&address.resource).is_some());
            self.remaining.extend((is_declared || !places.is_empty()).then(|| address.with_key(None)));
            for &place in &places {
                taken.insert(place);
                self.entered.insert(new[place].address.with_key(None));
                once_opaque.extend(is_opaque(object).then_some(&new[place].address));
                if object.callee.is_some() && is_opaque(&new[place]) {
                    unsure.insert(place, OUT_OF_SIGHT);
                } else if object.repetition != new[place].repetition && may_shrink(object, &new[place]) {
                    unsure.insert(place, OTHER_KEYS);
                }
            }
            let is_accounted_for = || {
                calls_around(address).any(|call| !opaque.at(&call).is_empty())
                    || trail.is_moved_by_key(address)
                    || is_settled_by_callers(snapshot, now.top, &path, &mut Vec::new())
            };
            if places.is_empty() && !is_accounted_for() {
                match (1..=path.len()).find_map(|length| removals.get(&path[..length])) {
                    Some(destroys) => self.removed.extend(destroys.then(|| object.clone())),
                    None => self.vanished.push(object.clone()),
                }
            }
        }
        self.unsure = unsure.into_iter().map(|(place, why)| (new[place].clone(), why)).collect();
        let mut comments = HashMap::new();
        let mut dismissed: HashSet<InstanceAddress> = once_opaque.into_iter().cloned().collect();
        for (place, object) in new.iter().enumerate() {
            let at = &object.location;
            let read = || snapshot.file(&at.file.path).ok().map(|file| Suppressions::of(file));
            let comments = comments.entry(&at.file.path).or_insert_with(read);
            if comments.as_ref().is_some_and(|it| it.covers_offset(NAME, at.span.start)) {
                dismissed.extend((!taken.contains(&place)).then(|| object.address.clone()));
            } else if !calls_around(&object.address).any(|call| dismissed.contains(&call)) {
                self.new.push(object.clone());
                self.appeared.extend((!taken.contains(&place)).then(|| object.clone()));
            }
        }
    }

    /// What has vanished and what has appeared, less what is inside calls of one module, which only move as wholes.
    pub fn free(&self) -> [Vec<&Rc<Object>>; 2] {
        [[&self.vanished, &self.appeared], [&self.appeared, &self.vanished]].map(|[own, others]| {
            let callees: HashSet<_> = others.iter().filter_map(|it| it.callee.as_ref()).collect();
            let calls = own.iter().filter(|it| it.callee.as_ref().is_some_and(|dir| callees.contains(dir)));
            let holding: HashSet<_> = calls.map(|it| &it.address).collect();
            own.iter().filter(|it| !calls_around(&it.address).any(|call| holding.contains(&call))).collect()
        })
    }

    /// Of [`free`](Self::free) objects, the blocks that have vanished and those that have appeared in all their instances.
    pub fn wholes<'o>(&self, free: &[Vec<&'o Rc<Object>>; 2]) -> [BTreeMap<InstanceAddress, Vec<&'o Rc<Object>>>; 2] {
        [(&free[0], &self.remaining), (&free[1], &self.entered)].map(|(objects, partial)| {
            let mut wholes: BTreeMap<_, Vec<_>> = BTreeMap::new();
            objects.iter().for_each(|it| wholes.entry(it.address.with_key(None)).or_default().push(*it));
            wholes.retain(|block, _| !partial.contains(block));
            wholes
        })
    }
}

/// A block that had one instance at most, and has that one for certain, loses none.
fn may_shrink(old: &Object, new: &Object) -> bool {
    new.repetition.is_some() || super::addresses::is_unknown(old.declared_at.key.as_ref())
}
