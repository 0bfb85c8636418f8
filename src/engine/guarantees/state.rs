//! Guarantee 7: no address that state records goes without a `moved` or `removed` block.

use std::collections::HashSet;

use super::difference::Difference;
use crate::engine::landed::Breach;
use crate::model::{Address, Kind, Module, Tool};
use crate::references::Written;
use crate::syntax::Block;

pub fn check(difference: &Difference) -> Vec<Breach> {
    // Terraform moves a resource to and from `[0]` by itself, and nothing else.
    let needs_move = |(address, shapes): &(&Address, [Option<&str>; 2])| {
        address.kind() == Kind::Module || shapes.contains(&Some("for_each"))
    };
    let rekeyed: Vec<_> = difference.reshaped().into_iter().filter(needs_move).map(|(address, _)| address).collect();
    let mut breaches = Vec::new();
    for &tool in difference.tools() {
        let mut lost: Vec<_> = difference.gone(tool).into_iter().chain(rekeyed.iter().copied()).collect();
        lost.retain(|address| address.kind().is_in_state());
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
    let blocks = module
        .blocks("moved")
        .chain(module.blocks("removed"))
        .filter(|block| module.is_read_by(tool, &block.file.path));
    let start = |block: &Block| {
        let from = Written::in_blocks([block], ".").references;
        let span = block.body.attribute("from")?.value;
        let from = from.iter().find(|reference| span.contains(reference.location().span))?.target()?;
        from.past_key().is_empty().then_some(from.address)
    };
    blocks.filter_map(start).collect()
}
