//! Guarantee 6: no cycle appears.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::difference::{Difference, Side};
use crate::engine::landed::Breach;
use crate::model::{Address, Call, Kind, Module, Reach, Resource, Snapshot};
use crate::references::{Role, Scope, Target, Written};
use crate::text::seen_from;

/// Calls below this depth are taken to pass nothing through, which also ends circles of calls.
const MOST_LEVELS: usize = 4;

/// A declaration, or one output of a call. Terraform orders those one by one, so two calls may well read each other.
type Node = (Address, Option<String>);

pub fn check(difference: &Difference) -> Vec<Breach> {
    let Difference { old, new, .. } = difference;
    let known: HashSet<_> = edges(old).collect();
    let added: Vec<_> = edges(new).filter(|edge| !known.contains(edge)).collect();
    let targets: Vec<_> = added.iter().map(|(_, target)| target.clone()).collect();
    let in_callers = || {
        let (caller, cycle) = cycle_above(difference, new.module, &targets, 0)?;
        // Where the caller is the module's own, the cycle names the outputs that are in it.
        let outputs = cycle.iter().filter_map(|(_, output)| Some(output_node(output.as_ref()?)));
        let behind = behind(new.snapshot, new.module, outputs.collect(), 0);
        let mut readers: Vec<_> = added.iter().map(|((holder, _), _)| holder).collect();
        if readers.iter().any(|it| behind.contains(*it)) {
            readers.retain(|it| behind.contains(*it));
        }
        let (dir, way) = (seen_from(difference.dir(), &caller.dir), way(&cycle));
        Some(difference.breach(&readers, "", format!("make a cycle in the caller in `{dir}`: {way}")))
    };
    Vec::from_iter(in_module(difference, &targets).or_else(in_callers))
}

fn in_module(difference: &Difference, targets: &[Node]) -> Option<Breach> {
    let Difference { old, new, .. } = difference;
    let mut cycle = cycle_from(new.snapshot, new.module, targets)?;
    let earlier_starts = old.declarations.iter().map(|it| (it.address.clone(), None)).chain(cycle.iter().cloned());
    cycle_from(old.snapshot, old.module, &Vec::from_iter(earlier_starts)).is_none().then_some(())?;
    // It is told from what changed.
    let first = cycle.iter().position(|(address, _)| new.code.iter().any(|code| code.holder == *address));
    cycle.rotate_left(first.unwrap_or(0));
    let addresses: Vec<_> = cycle.iter().map(|(address, _)| address).collect();
    Some(difference.breach(&addresses, "", format!("make a cycle: {}", way(&cycle))))
}

/// A new cycle in a caller of `module`, or further up, through the arguments that `targets` wait for.
fn cycle_above<'s>(
    difference: &Difference<'s>,
    module: &Module,
    targets: &[Node],
    level: usize,
) -> Option<(&'s Module, Vec<Node>)> {
    let (before, after) = (difference.old.snapshot, difference.new.snapshot);
    let inputs = inputs_behind(after, module, targets.to_vec(), 0);
    (!inputs.is_empty() && level < MOST_LEVELS).then_some(())?;
    let calls = after.calls_to(&module.dir, Reach::Repository);
    calls.chunk_by(Call::has_same_caller).find_map(|calls| {
        let caller = calls[0].caller;
        let reads = |call: &Call| read_by(caller, &call.block, inputs.iter().map(|input| input.name()));
        let targets: Vec<_> = calls.iter().flat_map(reads).collect();
        let is_new =
            |cycle: &Vec<Node>| before.module(&caller.dir).is_ok_and(|old| cycle_from(before, old, cycle).is_none());
        let cycle = cycle_from(after, caller, &targets).filter(is_new);
        cycle.map(|cycle| (caller, cycle)).or_else(|| cycle_above(difference, caller, &targets, level + 1))
    })
}

fn way(cycle: &[Node]) -> String {
    Vec::from_iter(cycle.iter().chain(cycle.first()).map(|(address, _)| &**address)).join(" -> ")
}

/// Each with the argument that it starts from, as not all of a call's lead to the same outputs.
fn edges<'s>(side: &'s Side) -> impl Iterator<Item = ((Address, &'s str), Node)> {
    side.code.iter().flat_map(|code| {
        let argument = if code.holder.kind() == Kind::Module { code.attribute.name() } else { "" };
        nodes(side.module, &code.written).into_iter().map(move |target| ((code.holder.clone(), argument), target))
    })
}

fn can_be_in_cycle((address, _): &Node) -> bool {
    address.kind().is_typed() || matches!(address.kind(), Kind::Local | Kind::Module)
}

fn nodes(module: &Module, written: &Written) -> Vec<Node> {
    let reads = written.references.iter().filter(|reference| matches!(reference.role, Role::Value | Role::Dependency));
    let node = |target: Target| {
        let call = (target.address.kind() == Kind::Module).then(|| module.definition(&target.address)).flatten();
        let output = call.and_then(|call| match (call.repetition(), target.rest) {
            (None, [output, ..]) => output.name.clone(),
            // Past a splat or a key that is worked out, Terraform sees only the whole call.
            (Some(_), [key, output, ..]) if key.name.is_some() || key.index().is_some() => output.name.clone(),
            _ => None,
        });
        (target.address, output)
    };
    reads.filter_map(|reference| reference.target()).map(node).collect()
}

fn dependencies(snapshot: &Snapshot, module: &Module, (address, output): &Node, level: usize) -> Vec<Node> {
    let (Some(output), Some(call)) = (output, module.definition(address)) else {
        return nodes(module, &Written::in_declarations(module.declarations(address), "."));
    };
    let callee = snapshot.certain_call(&module.dir, address).and_then(|call| snapshot.module(&call.callee).ok());
    let callee = callee.filter(|_| level < MOST_LEVELS);
    let inputs = callee.map(|it| inputs_behind(snapshot, it, vec![output_node(output)], level + 1));
    let names = inputs.iter().flatten().map(|input| input.name()).chain(["count", "for_each", "depends_on"]);
    read_by(module, &call, names)
}

fn output_node(name: &str) -> Node {
    (Address::new(Kind::Output, "", name), None)
}

/// What some `arguments` of `call` read.
fn read_by<'a>(caller: &Module, call: &Resource, arguments: impl Iterator<Item = &'a str>) -> Vec<Node> {
    let mut written = Written::default();
    for argument in arguments.filter_map(|name| call.attribute(name)) {
        written.add(argument, Role::Value, &Scope::default());
    }
    nodes(caller, &written)
}

/// The nodes that are `pending`, and all in `module` that they wait for.
fn behind(snapshot: &Snapshot, module: &Module, mut pending: Vec<Node>, level: usize) -> BTreeSet<Address> {
    let mut seen = BTreeSet::new();
    while let Some(node) = pending.pop() {
        if seen.insert(node.clone()) {
            pending.extend(dependencies(snapshot, module, &node, level));
        }
    }
    seen.into_iter().map(|(address, _)| address).collect()
}

fn inputs_behind(snapshot: &Snapshot, module: &Module, nodes: Vec<Node>, level: usize) -> Vec<Address> {
    behind(snapshot, module, nodes, level).into_iter().filter(|address| address.kind() == Kind::Variable).collect()
}

/// A cycle that can be reached from one of `starts`.
fn cycle_from(snapshot: &Snapshot, module: &Module, starts: &[Node]) -> Option<Vec<Node>> {
    // For each node that has been reached, whether it is on the present way.
    let mut is_on_way: HashMap<Node, bool> = HashMap::new();
    let mut way: Vec<Node> = Vec::new();
    let mut choices: Vec<Vec<Node>> = vec![starts.to_vec()];
    while let Some(remaining) = choices.last_mut() {
        let Some(next) = remaining.pop() else {
            choices.pop();
            is_on_way.extend(way.pop().map(|left| (left, false)));
            continue;
        };
        match is_on_way.get(&next) {
            Some(true) => return Some(way.into_iter().skip_while(|node| *node != next).collect()),
            Some(false) => {}
            None if !can_be_in_cycle(&next) => {}
            None => {
                choices.push(dependencies(snapshot, module, &next, 0));
                is_on_way.insert(next.clone(), true);
                way.push(next);
            }
        }
    }
    None
}
