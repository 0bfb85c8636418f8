//! The one writer of `moved` and `removed` blocks.

use super::{body, layout};
use crate::model::state::Key;
use crate::model::{Address, Context, Kind, Module, Resource, Version};
use crate::syntax::{Attribute, Block, File};
use crate::text::Edit;

/// The first Terraform that reads `moved`.
pub const SINCE: Version = Version(1, 1, 0);
/// The first Terraform whose `moved` crosses types.
pub const ACROSS_TYPES_SINCE: Version = Version(1, 8, 0);
pub const ACROSS_TYPES_SINCE_IN_OPENTOFU: Version = Version(1, 10, 0);
/// The first Terraform that reads `removed`.
pub const REMOVED_SINCE: Version = Version(1, 7, 0);
/// The first OpenTofu whose `removed` takes `lifecycle`.
const REMOVED_SINCE_IN_OPENTOFU: Version = Version(1, 10, 0);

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

/// Adds, below `definition`, what takes its objects to the address `to`.
pub fn add(context: Context, module: &Module, definition: &Resource, to: &Address) -> Edit {
    let implied = implied_move(context, module, definition).map(|keys| keys.map(|key| format!("{to}{key}")));
    written(definition.block, [[definition.address().to_string(), to.to_string()]].into_iter().chain(implied))
}

/// Writes out the moves that Terraform would imply in `module`. It implies none inside a call that is moved.
pub fn add_implied(context: Context, module: &Module) -> Vec<Edit> {
    let pending = |resource: &Resource| {
        let ends = implied_move(context, module, resource)?.map(|key| format!("{}{key}", resource.address()));
        Some(written(resource.block, [ends]))
    };
    module.definitions("resource").iter().filter_map(pending).collect()
}

fn written(after: &Block, moves: impl IntoIterator<Item = [String; 2]>) -> Edit {
    let block = |[from, to]: [String; 2]| {
        layout::block("moved", &format!("from = {from}\nto   = {to}"), layout::indent_unit(&after.file))
    };
    body::add_top_level(after, &moves.into_iter().map(block).collect::<Vec<_>>().join("\n\n"))
}

/// When a resource gains or loses `count`, Terraform moves it to or from `[0]` by itself, but only while no `moved`
/// block names it. This gives the two keys, if a state or the last commit shows that such a move is still to come.
fn implied_move(context: Context, module: &Module, definition: &Resource) -> Option<[&'static str; 2]> {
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
    is_pending.then_some(if is_counted { ["", "[0]"] } else { ["[0]", ""] })
}

/// The `[from, to]` of a `moved` block, as they are written.
pub fn ends(block: &Block) -> Option<[String; 2]> {
    let end = |name| block.body.attribute(name).map(|end| end.value_text().into_owned());
    Some([end("from")?, end("to")?]).filter(|_| block.kind() == "moved")
}
