//! Guarantee 6: no cycle appears.

use std::collections::{HashMap, HashSet};

use super::difference::{Difference, Side};
use crate::engine::landed::Breach;
use crate::model::{Address, Kind, Module};
use crate::references::Written;

pub fn check(difference: &Difference) -> Vec<Breach> {
    let Difference { old, new, .. } = difference;
    let known: HashSet<_> = edges(old).collect();
    let starts = edges(new).filter(|edge| !known.contains(edge)).map(|(holder, _)| holder);
    let Some(cycle) = cycle_from(new.module, starts) else { return Vec::new() };
    let earlier_starts =
        old.declarations.iter().map(|declaration| declaration.address.clone()).chain(cycle.iter().cloned());
    if cycle_from(old.module, earlier_starts).is_some() {
        return Vec::new();
    }
    let way: Vec<_> = cycle.iter().chain(cycle.first()).map(|address| &**address).collect();
    vec![difference.breach(&cycle.iter().collect::<Vec<_>>(), "", format!("make a cycle: {}", way.join(" -> ")))]
}

fn edges(side: &Side) -> impl Iterator<Item = (Address, Address)> {
    side.code.iter().flat_map(|code| dependencies(&code.written).map(|target| (code.holder.clone(), target)))
}

/// Calls are left out: Terraform orders their variables and outputs one by one, so two may well read each other.
fn dependencies(written: &Written) -> impl Iterator<Item = Address> {
    written.reads().filter(|address| address.kind().is_typed() || address.kind() == Kind::Local)
}

/// A cycle that can be reached from one of `starts`.
fn cycle_from(module: &Module, starts: impl Iterator<Item = Address>) -> Option<Vec<Address>> {
    // For each address that has been reached, whether it is on the present way.
    let mut is_on_way: HashMap<Address, bool> = HashMap::new();
    let mut way: Vec<Address> = Vec::new();
    let mut choices: Vec<Vec<Address>> = vec![starts.collect()];
    while let Some(remaining) = choices.last_mut() {
        let Some(next) = remaining.pop() else {
            choices.pop();
            is_on_way.extend(way.pop().map(|left| (left, false)));
            continue;
        };
        match is_on_way.get(&next) {
            Some(true) => return Some(way.into_iter().skip_while(|address| *address != next).collect()),
            Some(false) => {}
            None => {
                choices.push(dependencies(&Written::in_declarations(module.declarations(&next), ".")).collect());
                is_on_way.insert(next.clone(), true);
                way.push(next);
            }
        }
    }
    None
}
