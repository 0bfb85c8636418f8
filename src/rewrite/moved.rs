//! The one writer of `moved` and `removed` blocks.

use super::{body, deletion, layout, requirement};
use crate::model::state::{InstanceAddress, Key};
use crate::model::{Address, Context, History, Kind, Module, Move, Resource, Snapshot, Tool, Version};
use crate::references::Lineage;
use crate::syntax::{Attribute, Block, File};
use crate::text::{Edit, Location};

/// The first Terraform that reads `moved`.
pub const SINCE: Version = Version(1, 1, 0);
/// The first Terraform whose `moved` crosses types.
pub const ACROSS_TYPES_SINCE: Version = Version(1, 8, 0);
pub const ACROSS_TYPES_SINCE_IN_OPENTOFU: Version = Version(1, 10, 0);
/// The first Terraform that reads `removed`.
pub const REMOVED_SINCE: Version = Version(1, 7, 0);
/// The first OpenTofu whose `removed` takes `lifecycle`.
pub const REMOVED_SINCE_IN_OPENTOFU: Version = Version(1, 10, 0);

/// The first version that reads what [`forgetting`] writes, of the program that runs `module`.
pub fn forgetting_since(context: Context, module: &Module) -> Version {
    if context.snapshot.is_run_by_opentofu(&module.dir) { REMOVED_SINCE_IN_OPENTOFU } else { REMOVED_SINCE }
}

/// The block that takes the objects of `definition` out of state, and leaves them as they are.
pub fn forgetting(definition: &Resource) -> String {
    let unit = layout::indent_unit(&definition.block.file);
    let lifecycle = layout::block("lifecycle", "destroy = false", unit);
    layout::block("removed", &format!("from = {}\n\n{lifecycle}", definition.address()), unit)
}

/// The same for OpenTofu before 1.10. Terraform would destroy the objects.
pub fn forgetting_in_old_opentofu(definition: &Resource) -> String {
    layout::block("removed", &format!("from = {}", definition.address()), layout::indent_unit(&definition.block.file))
}

/// Adds, below `definition`, what takes its objects to the address `to`.
pub fn add(context: Context, module: &Module, definition: &Resource, to: &Address) -> Edit {
    let (from, to) = (InstanceAddress::from(definition.address()), InstanceAddress::from(to.clone()));
    let implied = implied(context, module, definition)
        .map(|it| Move { from: to.with_key(it.from.key), to: to.with_key(it.to.key) });
    after(definition.block, &Vec::from_iter([Move { from, to }].into_iter().chain(implied)))
}

/// Writes out the moves that Terraform would imply in `module`. It implies none inside a call that is moved.
pub fn add_implied(context: Context, module: &Module) -> Vec<Edit> {
    let pending = |resource: &Resource| Some(after(resource.block, &[implied(context, module, resource)?]));
    module.definitions("resource").iter().filter_map(pending).collect()
}

/// [`add_implied`] for every local module that the call at `address` loads.
pub fn add_implied_inside(context: Context, module: &Module, address: &Address) -> Vec<Edit> {
    let call = context.snapshot.certain_call(&module.dir, address);
    let inside = call.iter().flat_map(|call| context.snapshot.tree_of(&call.callee));
    inside.flat_map(|module| add_implied(context, module)).collect()
}

/// Puts a block for each of `moves` below the top-level `block`.
pub fn after(block: &Block, moves: &[Move]) -> Edit {
    body::add_top_level(block, &blocks(moves, layout::indent_unit(&block.file)))
}

pub fn blocks(moves: &[Move], unit: &str) -> String {
    let block = |Move { from, to }: &Move| layout::block("moved", &format!("from = {from}\nto   = {to}"), unit);
    Vec::from_iter(moves.iter().map(block)).join("\n\n")
}

/// The edits to earlier blocks that let `moves`, which are for `module`, take objects back to where they once were.
/// The block that led away from such a place goes, and one that led to it now leads past it.
pub fn make_way(snapshot: &Snapshot, module: &Module, moves: &[Move]) -> Vec<Edit> {
    if module.blocks("moved").next().is_none() {
        return Vec::new();
    }
    let (history, mut edits) = (History::of(snapshot, module, Tool::Terraform), Vec::new());
    let earlier: Vec<_> = module.blocks("moved").filter_map(|block| Some((block, Move::in_block(block)?))).collect();
    for new in moves {
        let alike = || earlier.iter().filter(|(_, old)| old.is_whole() == new.is_whole());
        for (block, away) in alike().filter(|(_, old)| old.from == new.to && history.follow(&old.from).0 == new.from) {
            edits.push(deletion::of(&Location::new(&block.file, block.span()), "moved"));
            let ends = alike().filter(|(_, old)| old.to == new.to).filter_map(|(block, _)| block.body.attribute("to"));
            edits.extend(ends.map(|end| Edit::replace(&end.file, end.value, away.to.to_string())));
        }
    }
    edits
}

/// The edits that point a block which already ends where one of `moves` does at the start of that move. Its objects
/// still arrive, and Terraform takes only one move to an address.
pub fn lead_through(snapshot: &Snapshot, module: &Module, moves: &[Move]) -> Vec<Edit> {
    let earlier: Vec<_> = module.blocks("moved").filter_map(|block| Some((block, Move::in_block(block)?))).collect();
    let redirect = |(block, old): &(&Block, Move)| {
        let new = moves.iter().find(|new| new.to == old.to && new.is_whole() == old.is_whole())?;
        let end = block.body.attribute("to")?;
        let is_taken_care_of = !make_way(snapshot, module, std::slice::from_ref(new)).is_empty();
        (!is_taken_care_of).then(|| Edit::replace(&end.file, end.value, new.from.to_string()))
    };
    earlier.iter().filter_map(redirect).collect()
}

/// The edits that let every module of `lineage` be loaded by a Terraform that reads `moved`. They have [`RAISE_COST`].
pub fn raises(lineage: &Lineage) -> Vec<Edit> {
    let modules = [lineage.home].into_iter().chain(lineage.callers());
    let too_old = modules.filter(|module| !module.requirements().terraform.allows_at_least(SINCE));
    let raise = |module: &Module| {
        Some(requirement::raise(module, requirement::TERRAFORM, SINCE, module.blocks("terraform").next()?))
    };
    too_old.filter_map(raise).flatten().collect()
}

pub const RAISE_COST: &str = "a `moved` block needs Terraform 1.1, so everyone who runs this must first upgrade";

/// When a resource gains or loses `count`, Terraform moves it to or from `[0]` by itself, but only while no `moved`
/// block names it. This gives such a move, if a state or the last commit shows that it is still to come.
pub fn implied(context: Context, module: &Module, definition: &Resource) -> Option<Move> {
    let address = definition.address();
    let is_counted = match module.definition(&address)?.repetition() {
        _ if address.kind() != Kind::Resource => return None,
        Some(argument) => Some(true).filter(|_| argument.name() == "count")?,
        None => false,
    };
    let is_named = |end: String| end.strip_prefix(&*address).is_some_and(|key| key.is_empty() || key.starts_with('['));
    let other_key = (!is_counted).then_some(Key::Index(0));
    let given = context
        .inputs
        .states
        .iter()
        .flat_map(|state| state.instances(&address))
        .filter_map(|instance| instance.address());
    let local = context.snapshot.deployed(&module.dir, &address).into_iter().map(|(_, instance)| instance);
    let is_in_state = local.chain(given).any(|instance| instance.key == other_key);
    let was_other = |file: &File| {
        let mut blocks = file.body().blocks().filter(|block| Address::of(block) == address);
        blocks.any(|block| Resource::new(block).repetition().map(Attribute::name) == (!is_counted).then_some("count"))
    };
    let has_changed = || {
        definition.block.body.attribute("count").is_some() == is_counted
            && context.snapshot.last_committed(&definition.block.file.path).is_some_and(was_other)
    };
    let is_pending = (is_in_state || has_changed()) && !module.blocks("moved").filter_map(ends).flatten().any(is_named);
    let whole = InstanceAddress::from(address.clone());
    is_pending.then(|| Move {
        from: whole.with_key(other_key.clone()),
        to: whole.with_key(is_counted.then_some(Key::Index(0))),
    })
}

/// The `[from, to]` of a `moved` block, as they are written.
pub fn ends(block: &Block) -> Option<[String; 2]> {
    let end = |name| block.body.attribute(name).map(|end| end.value_text().into_owned());
    Some([end("from")?, end("to")?]).filter(|_| block.kind() == "moved")
}
