//! Objects that trade addresses, as in a swap or a shifted list. Terraform takes no `moved` block from an address that
//! is still declared, or to one that is occupied, so only a person can help.

use std::collections::{HashMap, HashSet};

use super::addresses::{calls_around, may_be_same};
use super::likely::Doubt;
use super::round::Round;

/// One for each old object whose only match is at another address, where one of the two addresses is in use.
pub fn doubts(round: &Round) -> Vec<Doubt> {
    let mut matches: HashMap<_, [Vec<_>; 2]> = HashMap::new();
    for (side, objects) in [&round.old, &round.new].into_iter().enumerate() {
        objects.iter().for_each(|it| matches.entry(it.fingerprint()).or_default()[side].push(it));
    }
    let [vanished, appeared, declared] = [&round.vanished, &round.appeared, &round.new]
        .map(|all| HashSet::<_>::from_iter(all.iter().map(|it| &it.address)));
    let (mut doubts, mut displaced) = (Vec::new(), HashSet::new());
    // Each call comes before what is inside it.
    for old in &round.old {
        let [[_], [new]] = matches[&old.fingerprint()].each_ref().map(Vec::as_slice) else { continue };
        let (from, to) = (&old.address, &new.address);
        let is_in_use = declared.contains(from) || vanished.contains(from) && !appeared.contains(to);
        let has_stayed = from.blocks() == to.blocks() && may_be_same(from, to);
        if is_in_use && !has_stayed && !calls_around(from).any(|call| displaced.contains(&call)) {
            displaced.insert(from.clone());
            doubts.push(Doubt { old: old.clone(), places: vec![to.clone()], is_displaced: true });
        }
    }
    doubts
}
