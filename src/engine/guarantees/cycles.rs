//! Guarantee 6: no cycle appears.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::difference::{Difference, Side};
use crate::engine::landed::Breach;
use crate::model::{Address, Kind, Module, Snapshot};
use crate::references::{Role, Scope, Target, Written};

/// Calls below this depth are taken to pass nothing through, which also ends circles of calls.
const MOST_LEVELS: usize = 4;

/// A declaration, or one output of a call. Terraform orders those one by one, so two calls may well read each other.
type Node = (Address, Option<String>);

pub fn check(difference: &Difference) -> Vec<Breach> {
    let Difference { old, new, .. } = difference;
    let known: HashSet<_> = edges(old).collect();
    let starts = edges(new).filter(|edge| !known.contains(edge)).map(|(_, target)| target);
    let Some(cycle) = cycle_from(new, starts) else { return Vec::new() };
    let earlier_starts = old.declarations.iter().map(|it| (it.address.clone(), None)).chain(cycle.iter().cloned());
    if cycle_from(old, earlier_starts).is_some() {
        return Vec::new();
    }
    // It is told from what changed.
    let mut cycle: Vec<_> = cycle.iter().map(|(address, _)| address).collect();
    let first = cycle.iter().position(|address| new.code.iter().any(|code| code.holder == **address));
    cycle.rotate_left(first.unwrap_or(0));
    let way: Vec<_> = cycle.iter().chain(cycle.first()).map(|address| &***address).collect();
    vec![difference.breach(&cycle, "", format!("make a cycle: {}", way.join(" -> ")))]
}

/// Each with the argument that it starts from, as not all of a call's lead to the same outputs.
fn edges<'s>(side: &'s Side) -> impl Iterator<Item = ((Address, &'s str), Node)> {
    side.code.iter().flat_map(|code| {
        let argument = if code.holder.kind() == Kind::Module { code.attribute.name() } else { "" };
        let targets = nodes(side.module, &code.written).into_iter().filter(can_be_in_cycle);
        targets.map(move |target| ((code.holder.clone(), argument), target))
    })
}

fn can_be_in_cycle((address, _): &Node) -> bool {
    address.kind().is_typed() || matches!(address.kind(), Kind::Local | Kind::Module)
}

fn nodes(module: &Module, written: &Written) -> Vec<Node> {
    let reads = written.references.iter().filter(|reference| matches!(reference.role, Role::Value | Role::Dependency));
    let node = |target: Target| {
        let call = (target.address.kind() == Kind::Module).then(|| module.definition(&target.address)).flatten();
        let output = call.and_then(|call| target.rest.get(usize::from(call.repetition().is_some()))?.name.clone());
        (target.address, output)
    };
    reads.filter_map(|reference| reference.target()).map(node).collect()
}

fn dependencies(snapshot: &Snapshot, module: &Module, (address, output): &Node, level: usize) -> Vec<Node> {
    let (Some(output), Some(call)) = (output, module.definition(address)) else {
        return nodes(module, &Written::in_declarations(module.declarations(address), "."));
    };
    let callee = snapshot.certain_call(&module.dir, address).and_then(|call| snapshot.module(&call.callee).ok());
    let inputs = callee.filter(|_| level < MOST_LEVELS).map(|it| inputs_behind(snapshot, it, output, level + 1));
    let names = inputs.iter().flatten().map(|input| input.name()).chain(["count", "for_each", "depends_on"]);
    let mut written = Written::default();
    for argument in names.filter_map(|name| call.attribute(name)) {
        written.add(argument, Role::Value, &Scope::default());
    }
    nodes(module, &written)
}

/// The variables of `module` that its `output` waits for.
fn inputs_behind(snapshot: &Snapshot, module: &Module, output: &str, level: usize) -> Vec<Address> {
    let (mut pending, mut seen) = (vec![(Address::new(Kind::Output, "", output), None)], BTreeSet::new());
    while let Some(node) = pending.pop() {
        if seen.insert(node.clone()) {
            pending.extend(dependencies(snapshot, module, &node, level));
        }
    }
    seen.into_iter().map(|(address, _)| address).filter(|address| address.kind() == Kind::Variable).collect()
}

/// A cycle that can be reached from one of `starts`.
fn cycle_from(side: &Side, starts: impl Iterator<Item = Node>) -> Option<Vec<Node>> {
    // For each node that has been reached, whether it is on the present way.
    let mut is_on_way: HashMap<Node, bool> = HashMap::new();
    let mut way: Vec<Node> = Vec::new();
    let mut choices: Vec<Vec<Node>> = vec![starts.collect()];
    while let Some(remaining) = choices.last_mut() {
        let Some(next) = remaining.pop() else {
            choices.pop();
            is_on_way.extend(way.pop().map(|left| (left, false)));
            continue;
        };
        match is_on_way.get(&next) {
            Some(true) => return Some(way.into_iter().skip_while(|node| *node != next).collect()),
            Some(false) => {}
            None => {
                choices.push(
                    dependencies(side.snapshot, side.module, &next, 0).into_iter().filter(can_be_in_cycle).collect(),
                );
                is_on_way.insert(next.clone(), true);
                way.push(next);
            }
        }
    }
    None
}
