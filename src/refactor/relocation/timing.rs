//! When data sources are read. One that waits for a resource is not read until the apply while that has a change pending,
//! and whatever reads it is unknown in the plan. It waits through `depends_on`, its calls' too, and by naming a resource.

use std::collections::BTreeSet;
use std::path::Path;

use super::Refusal;
use super::border::{Direction, Sides};
use super::draft::Draft;
use super::order::awaited;
use crate::model::{Address, Declaration, Kind, Resource, Snapshot, configures_provider};
use crate::references::{Role, Written};

/// Whether the parent's block at `address` is a data source, or a call that may have one.
pub fn may_read_data(sides: &Sides, address: &Address) -> bool {
    let snapshot = sides.context.snapshot;
    match (address.kind(), snapshot.certain_call(&sides.parent.dir, address)) {
        (Kind::Module, Some(call)) => snapshot.tree_of(&call.callee).iter().any(|module| {
            let is_remote = |call: &Resource| snapshot.certain_call(&module.dir, &call.address()).is_none();
            module.blocks("data").next().is_some() || module.definitions("module").iter().any(is_remote)
        }),
        (kind, _) => matches!(kind, Kind::Data | Kind::Module),
    }
}

/// For `cargo` that comes under the `depends_on` of a call, or under the one that names that call.
pub fn check_order(draft: &mut Draft, sides: &Sides, cargo: &[Declaration]) -> Result<(), Refusal> {
    if sides.direction == Direction::Up {
        return Ok(());
    }
    let (snapshot, call) = (sides.context.snapshot, sides.call.address());
    let moves = |address: &Address| cargo.iter().any(|it| it.address == *address);
    let inherited: Vec<_> = awaited(sides.call.block).into_iter().filter(|it| !moves(it)).collect();
    let blocks = || cargo.iter().filter(|it| it.local.is_none());
    for Declaration { address, block, .. } in blocks() {
        let Some(new) = inherited.iter().find(|it| !awaited(block).contains(it)) else { continue };
        let inside = snapshot.certain_call(&sides.parent.dir, address).map(|it| snapshot.tree_of(&it.callee));
        if inside.iter().flatten().flat_map(|module| module.blocks("provider")).any(configures_provider) {
            return Err(format!(
                "`{address}` configures a provider, which Terraform rejects under the `depends_on` of `{call}`; \
                 move that `provider` block to the root first"
            ));
        }
        draft.costs.extend(may_read_data(sides, address).then(|| waiting(address, new)));
    }
    let others = sides.parent.all_declarations().filter(|it| it.local.is_none() && !moves(&it.address));
    for other in others.filter(|it| awaited(it.block).contains(&call) && may_read_data(sides, &it.address)) {
        let new = blocks().find(|it| it.address.kind().is_in_state() && !awaited(other.block).contains(&it.address));
        draft.costs.extend(new.map(|new| waiting(&other.address, &new.address)));
    }
    Ok(())
}

fn waiting(reader: &Address, awaited: &Address) -> String {
    format!("`{reader}` would wait for `{awaited}`, so a plan that changes that would read no data there")
}

/// For data sources in the tree of `top` that start or stop naming a resource.
pub fn check_reads(draft: &mut Draft, top: &Path) {
    let [old, new] = [draft.start.snapshot, &draft.snapshot].map(|snapshot| direct_reads(snapshot, top));
    draft.costs.extend(new.difference(&old).map(|(reader, read)| waiting(reader, read)));
    draft.costs.extend(old.difference(&new).map(|(reader, read)| {
        format!("`{reader}` would no longer wait for `{read}`, so it may be read before that is made or changed")
    }));
}

/// Only reads of arguments count, since what a provider computes is unknown until the resource is made. A policy document
/// is worked out from its arguments alone.
fn direct_reads(snapshot: &Snapshot, top: &Path) -> BTreeSet<(Address, Address)> {
    let mut found = BTreeSet::new();
    for module in snapshot.tree_of(top) {
        for block in module.blocks("data").filter(|block| !block.label(0).ends_with("_policy_document")) {
            let references = Written::in_blocks([block], ".").references;
            for target in references.iter().filter(|it| it.role == Role::Value).filter_map(|it| it.target()) {
                let resource = module.definition(&target.address).filter(|_| target.address.kind() == Kind::Resource);
                let names = || target.rest.iter().take(2).filter_map(|hop| hop.name.as_deref());
                if resource.is_some_and(|it| names().any(|name| it.attribute(name).is_some())) {
                    found.insert((Address::of(block), target.address));
                }
            }
        }
    }
    found
}
