//! The pairs that leave no doubt: each is the one match on both sides, and nothing that could identify it differs.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::Pair;
use super::addresses::{has_unknown_key, written_move};
use super::object::{Fingerprint, Object};
use super::round::Round;
use crate::model::state::{InstanceAddress, Key};
use crate::prose::some_of;

/// The vanished and the appeared objects with each fingerprint.
type Matches<'o> = HashMap<Fingerprint<'o>, [Vec<&'o Rc<Object>>; 2]>;

/// Those of calls if there are any, since they take along what is inside; or else those of resources.
pub fn pairs(round: &Round, is_allowed: &dyn Fn(&Pair) -> bool) -> Vec<Pair> {
    let mut matches = Matches::new();
    for (side, objects) in [&round.vanished, &round.appeared].into_iter().enumerate() {
        objects.iter().for_each(|it| matches.entry(it.fingerprint()).or_default()[side].push(it));
    }
    let mut free = round.free();
    free[0].retain(|it| !it.rests_on_a_guess);
    let mut pairs = whole_blocks(round, &free, &matches);
    let moving: HashSet<_> = pairs.iter().map(|it| it.moved.from.clone()).collect();
    free[0].retain(|it| !moving.contains(&it.address.with_key(None)));
    pairs.extend(instances(round, &free, &matches));
    pairs.retain(is_allowed);
    if pairs.iter().any(|it| it.old.is_call()) {
        pairs.retain(|it| it.old.is_call());
    }
    pairs
}

/// Blocks in which every instance keeps its key.
fn whole_blocks(round: &Round, free: &[Vec<&Rc<Object>>; 2], matches: &Matches) -> Vec<Pair> {
    let [vanished, appeared] = round.wholes(free);
    let pair = |(from, olds): (_, &Vec<&Rc<Object>>)| {
        let to = matches[&olds[0].fingerprint()][1].first()?.address.with_key(None);
        let news: HashMap<_, _> = appeared.get(&to)?.iter().map(|it| (&it.address.key, it)).collect();
        let is_kept = |old: &&Rc<Object>| {
            let new = news.get(&old.address.key);
            new.is_some_and(|new| old.fingerprint() == new.fingerprint() && !are_repeated_differently(old, new))
        };
        let has_no_rival = |fingerprint: Fingerprint| {
            let mut sides = matches[&fingerprint].iter().zip([from, &to]);
            sides.all(|(all, block)| all.iter().all(|it| it.address.with_key(None) == *block))
        };
        let fingerprints: HashSet<_> = olds.iter().map(|it| it.fingerprint()).collect();
        (olds.iter().all(is_kept) && fingerprints.into_iter().all(has_no_rival)).then_some(())?;
        Some(Pair::safe(written_move(from, &to)?, olds[0]))
    };
    vanished.iter().filter_map(pair).collect()
}

fn are_repeated_differently(old: &Object, new: &Object) -> bool {
    old.repetition.zip(new.repetition).is_some_and(|(old, new)| old != new)
}

fn instances(round: &Round, [vanished, appeared]: &[Vec<&Rc<Object>>; 2], matches: &Matches) -> Vec<Pair> {
    let is_free: HashSet<_> = appeared.iter().map(|it| &it.address).collect();
    let mut siblings: HashMap<_, usize> = HashMap::new();
    for old in &round.old {
        *siblings.entry((old.declared_at.blocks(), old.fingerprint())).or_default() += 1;
    }
    let pair = |old: &&Rc<Object>| {
        let [[_], [new]] = matches[&old.fingerprint()].each_ref().map(Vec::as_slice) else { return None };
        let is_sure = is_free.contains(&new.address)
            && siblings[&(old.declared_at.blocks(), old.fingerprint())] == 1
            && !are_repeated_differently(old, new)
            && !is_known_only_by_key(old, new)
            && ![old, new].iter().any(|it| has_unknown_key(&it.address));
        is_sure.then_some(())?;
        Some(Pair::safe(written_move(&old.address, &new.address)?, old))
    };
    vanished.iter().filter_map(pair).collect()
}

/// Passwords for `alice` and for `bob` have the same arguments, and are not the same password.
fn is_known_only_by_key(old: &Object, new: &Object) -> bool {
    let names = |object: &Object| -> Vec<_> {
        object.address.parts().filter_map(|(_, key)| key.filter(|key| matches!(key, Key::Name(_))).cloned()).collect()
    };
    let (was, is) = (names(old), names(new));
    !was.is_empty() && !is.is_empty() && was != is && !old.has_name() && !old.location.text().contains("each.")
}

/// Whether the code that read the old block speaks against `pair`, in a round that has made it.
pub fn is_contradicted(round: &Round, pair: &Pair) -> bool {
    let block = pair.moved.to.blocks();
    let readers = round.readers.on(&block, &block);
    let has_other_purpose = readers.are_all_others() && !pair.old.has_name();
    block != pair.moved.from.blocks() && !readers.staying.is_empty() || has_other_purpose
}

/// A `pair` that only turns up once guesses are allowed, with what keeps it from being safe.
pub fn as_likely(round: &Round, pair: Pair) -> Pair {
    let [from, to] = [&pair.moved.from, &pair.moved.to].map(InstanceAddress::blocks);
    let readers = round.readers.on(&from, &to);
    let doubt = if from != to && !readers.staying.is_empty() {
        format!("not read in its place by: {}", some_of(readers.staying))
    } else if readers.are_all_others() {
        "nothing that read the old one is known to read the new one".to_owned()
    } else {
        "that rests on other likely pairs, or on the defaults of variables".to_owned()
    };
    Pair::likely(pair.moved, &pair.old, format!("{}; {doubt}", pair.evidence))
}
