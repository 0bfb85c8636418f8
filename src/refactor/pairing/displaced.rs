//! Objects that trade addresses, as in a swap or a shifted list. Terraform takes no `moved` block from an address that
//! is still declared, or to one that is occupied, so only a person can help.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::Pair;
use super::addresses::{calls_around, may_be_same, written_move};
use super::likely::{Cause, Doubt};
use super::round::Round;

/// One for each old object whose only match is at another address, where one of the two addresses is in use.
pub fn doubts(round: &Round) -> Vec<Doubt> {
    let mut matches: HashMap<_, [Vec<_>; 2]> = HashMap::new();
    for (side, objects) in [&round.old, &round.new].into_iter().enumerate() {
        objects.iter().for_each(|it| matches.entry(it.fingerprint()).or_default()[side].push(it));
    }
    let [vanished, appeared, declared] = [&round.vanished, &round.appeared, &round.new]
        .map(|all| HashSet::<_>::from_iter(all.iter().map(|it| &it.address)));
    let mut doubts = blocked(round);
    let mut displaced = HashSet::<_>::from_iter(doubts.iter().map(|it| it.old.address.clone()));
    // Each call comes before what is inside it.
    for old in &round.old {
        let [[_], [new]] = matches[&old.fingerprint()].each_ref().map(Vec::as_slice) else { continue };
        let (from, to) = (&old.address, &new.address);
        let is_in_use = declared.contains(from) || vanished.contains(from) && !appeared.contains(to);
        let has_stayed = from.blocks() == to.blocks() && may_be_same(from, to);
        if is_in_use && !has_stayed && !calls_around(from).chain([from.clone()]).any(|call| displaced.contains(&call)) {
            displaced.insert(from.clone());
            doubts.push(Doubt { old: old.clone(), places: vec![to.clone()], cause: Cause::Displaced });
        }
    }
    doubts
}

/// The old objects that a `moved` block sends to the address of another. Terraform then leaves them where they were.
fn blocked(round: &Round) -> Vec<Doubt> {
    let mut by_end: BTreeMap<_, Vec<_>> = BTreeMap::new();
    // Two blocks with a condition may never both have an instance.
    round
        .old
        .iter()
        .filter(|it| it.repetition.is_none())
        .for_each(|it| by_end.entry(&it.address).or_default().push(it));
    by_end.retain(|_, all| all.len() > 1);
    let outermost = by_end.iter().filter(|(end, _)| !calls_around(end).any(|call| by_end.contains_key(&call)));
    let moving = outermost.flat_map(|(_, all)| all).filter(|it| it.declared_at != it.address);
    moving.map(|&old| Doubt { old: old.clone(), places: vec![old.address.clone()], cause: Cause::Blocked }).collect()
}

/// Where a block gains or loses `count`, Terraform takes the one instance for `[0]` unless a `moved` block says otherwise.
pub fn other_indexes(round: &Round) -> impl Iterator<Item = Pair> {
    doubts(round).into_iter().filter(|it| it.cause == Cause::Displaced).filter_map(|Doubt { old, places, .. }| {
        let (from, to) = (&old.declared_at, &places[0]);
        (from.with_key(None) == to.with_key(None) && from.key.is_some() != to.key.is_some()).then_some(())?;
        let evidence = "it is the one match, and without a block Terraform takes `[0]` in its place".to_owned();
        Some(Pair::likely(written_move(from, to)?, &old, evidence))
    })
}
