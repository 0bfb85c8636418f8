//! Guarantee 7: no address that state records goes without a `moved` or `removed` block, unless its deletion
//! was asked for, and those blocks agree.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashSet};

use super::difference::{Difference, Side};
use crate::engine::landed::Breach;
use crate::model::{Address, Declaration, History, Kind, Module, Tool};
use crate::references::{Lineage, Reference, Target, Written};
use crate::syntax::Block;
use crate::text::seen_from;

pub fn check(difference: &Difference) -> Vec<Breach> {
    [lost, contradictions].iter().flat_map(|check| check(difference)).collect()
}

/// What Terraform would newly reject in the `moved` and `removed` blocks of the trees that hold the module.
fn contradictions(difference: &Difference) -> Vec<Breach> {
    let Difference { old, new, .. } = difference;
    let bears_on_state = |it: &Declaration| it.address.kind().is_in_state();
    if !new.only_here(old).any(bears_on_state)
        && new.declarations.iter().all(|declaration| !matches!(declaration.block.kind(), "moved" | "removed"))
        && difference.reshaped().is_empty()
    {
        return Vec::new();
    }
    let mut breaches = Vec::new();
    for &tool in difference.tools() {
        let known = LazyCell::new(|| faults(old, tool));
        for (address, reason) in faults(new, tool).into_iter().filter(|found| !known.contains(found)) {
            breaches.push(difference.breach(&[&address], &address, reason));
        }
    }
    breaches
}

fn faults(Side { snapshot, module, .. }: &Side, tool: Tool) -> BTreeSet<(Address, String)> {
    let (lineage, mut faults) = (Lineage::of(snapshot, module), BTreeSet::new());
    for holder in [*module].into_iter().chain(lineage.callers()) {
        if holder.blocks("moved").next().is_some() {
            faults.extend(History::of(snapshot, holder, tool).faults(snapshot, holder, tool));
        }
        for block in holder.blocks("removed").filter(|block| holder.is_read_by(tool, &block.file.path)) {
            let Some(from) = start_of(block) else { continue };
            let target = lineage.at_home(&holder.dir, &from.hops).and_then(Target::of);
            let address =
                target.filter(|it| it.rest.is_empty() && module.declares(tool, &it.address)).map(|it| it.address);
            // The fix may have written the block, which then has no line on disk.
            let file = seen_from(&module.dir, &block.file.path);
            let reason =
                |address: &Address| format!("declare `{address}`, which a `removed` block in {file} says is gone");
            faults.extend(address.map(|it| (it.clone(), reason(&it))));
        }
    }
    faults
}

/// The `from` of a `moved` or `removed` block.
fn start_of(block: &Block) -> Option<Reference> {
    let span = block.body.attribute("from")?.value;
    Written::in_blocks([block], ".").references.into_iter().find(|reference| span.contains(reference.location().span))
}

fn history(module: &Module, tool: Tool) -> impl Iterator<Item = &Block> {
    module
        .blocks("moved")
        .chain(module.blocks("removed"))
        .filter(move |block| module.is_read_by(tool, &block.file.path))
}

fn lost(difference: &Difference) -> Vec<Breach> {
    if difference.is_relocation() {
        return Vec::new();
    }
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
