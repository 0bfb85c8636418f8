//! Guarantee 7: no address that state records goes without a `moved` or `removed` block, unless its deletion
//! was asked for, and those blocks agree.

use std::collections::{HashMap, HashSet};

use super::difference::Difference;
use crate::engine::landed::Breach;
use crate::model::{Address, Kind, Module, Tool};
use crate::references::{Lineage, Reference, Target, Written};
use crate::rewrite::moved;
use crate::syntax::Block;

pub fn check(difference: &Difference) -> Vec<Breach> {
    [lost, contradictions, vacated_above].iter().flat_map(|check| check(difference)).collect()
}

fn contradictions(difference: &Difference) -> Vec<Breach> {
    let Difference { old, new, .. } = difference;
    if new.only_here(old).next().is_none()
        && new.declarations.iter().all(|declaration| !matches!(declaration.block.kind(), "moved" | "removed"))
    {
        return Vec::new();
    }
    let mut breaches = Vec::new();
    for &tool in difference.tools() {
        let known = contradictions_in(old.module, tool);
        for (address, reason) in contradictions_in(new.module, tool).into_iter().filter(|found| !known.contains(found))
        {
            breaches.push(difference.breach(&[&address], &address, reason));
        }
    }
    breaches
}

/// New addresses that a calling module's `moved` or `removed` block says are gone.
fn vacated_above(difference: &Difference) -> Vec<Breach> {
    let Difference { old, new, .. } = difference;
    let fresh: HashSet<_> = new
        .only_here(old)
        .map(|it| &it.address)
        .filter(|address| address.kind().is_in_state() && old.module.declarations(address).is_empty())
        .collect();
    if fresh.is_empty() {
        return Vec::new();
    }
    let lineage = Lineage::of(new.snapshot, new.module);
    let vacated = |(caller, block): (&Module, &Block)| {
        let from = start_of(block)?;
        let target = Target::of(lineage.at_home(&caller.dir, &from.hops)?)
            .filter(|it| it.rest.is_empty() && fresh.contains(&it.address))?;
        let reason =
            format!("declare `{}`, which {} says is gone", target.address, block.header().seen_from(difference.dir()));
        Some(difference.breach(&[&target.address], &target.address, reason))
    };
    lineage
        .callers()
        .flat_map(|caller| history(caller, Tool::Terraform).map(move |block| (caller, block)))
        .filter_map(vacated)
        .collect()
}

/// The `from` of a `moved` or `removed` block.
fn start_of(block: &Block) -> Option<Reference> {
    let span = block.body.attribute("from")?.value;
    Written::in_blocks([block], ".").references.into_iter().find(|reference| span.contains(reference.location().span))
}

/// What Terraform rejects in the module's `moved` and `removed` blocks, each with the address that it is about.
fn contradictions_in(module: &Module, tool: Tool) -> HashSet<(Address, String)> {
    let (mut found, mut partners) = (HashSet::new(), HashMap::new());
    for block in history(module, tool) {
        let Some([from, to]) =
            moved::ends(block).or_else(|| Some([block.body.attribute("from")?.value_text().into(), String::new()]))
        else {
            continue;
        };
        let is_whole = |end: &str| !end.contains('[');
        let Some(address) = from.parse::<Address>().ok().filter(|_| is_whole(&from) && is_whole(&to)) else { continue };
        if module.declares(tool, &address) {
            found.insert((
                address.clone(),
                format!("declare `{address}`, which a `{}` block says is gone", block.kind()),
            ));
        }
        for (way, own, other) in [("from", &from, &to), ("to", &to, &from)].into_iter().filter(|_| !to.is_empty()) {
            if partners.insert((way, own.clone()), other.clone()).is_some_and(|earlier| earlier != *other) {
                found.insert((
                    own.parse().unwrap_or_else(|_| address.clone()),
                    format!("leave two moves {way} `{own}`"),
                ));
            }
        }
    }
    found
}

fn history(module: &Module, tool: Tool) -> impl Iterator<Item = &Block> {
    module
        .blocks("moved")
        .chain(module.blocks("removed"))
        .filter(move |block| module.is_read_by(tool, &block.file.path))
}

fn lost(difference: &Difference) -> Vec<Breach> {
    // Terraform moves a resource to and from `[0]` by itself, and nothing else.
    let needs_move = |(address, shapes): &(&Address, [Option<&str>; 2])| {
        address.kind() == Kind::Module || shapes.contains(&Some("for_each"))
    };
    let rekeyed: Vec<_> = difference.reshaped().into_iter().filter(needs_move).map(|(address, _)| address).collect();
    let (mut breaches, deleted) = (Vec::new(), difference.deleted());
    for &tool in difference.tools() {
        let mut lost: Vec<_> = difference.gone(tool).into_iter().chain(rekeyed.iter().copied()).collect();
        lost.retain(|address| address.kind().is_in_state() && !deleted.contains(&***address));
        let accounted = if lost.is_empty() { HashSet::new() } else { accounted_for(difference.new.module, tool) };
        for address in lost.into_iter().filter(|address| !accounted.contains(*address)) {
            let reason = format!("destroy `{address}`, since no `moved` or `removed` block says what becomes of it");
            breaches.push(difference.breach(&[address], "", reason));
        }
    }
    breaches
}

/// What the module's `moved` and `removed` blocks start from.
fn accounted_for(module: &Module, tool: Tool) -> HashSet<Address> {
    let start = |block: &Block| {
        let from = start_of(block)?;
        let from = from.target()?;
        from.past_key().is_empty().then_some(from.address)
    };
    history(module, tool).filter_map(start).collect()
}
