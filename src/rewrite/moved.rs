//! The one writer of `moved` blocks.

use super::{body, layout};
use crate::model::state::Key;
use crate::model::{Address, Context, Kind, Module, Reach, Resource, Version};
use crate::syntax::{Attribute, Block, File};
use crate::text::Edit;

/// The first Terraform that reads `moved`.
pub const SINCE: Version = Version(1, 1, 0);
/// The first Terraform whose `moved` crosses types.
pub const ACROSS_TYPES_SINCE: Version = Version(1, 8, 0);

/// Adds, below `definition`, what takes its objects to the address `to`.
pub fn add(context: Context, module: &Module, definition: &Resource, to: &Address) -> Edit {
    let implied = implied_move(context, module, definition)
        .map(|[from_key, to_key]| [format!("{to}{from_key}"), format!("{to}{to_key}")]);
    let moves = [[definition.address().to_string(), to.to_string()]].into_iter().chain(implied);
    let unit = layout::indent_unit(&definition.block.file);
    let blocks: Vec<_> =
        moves.map(|[from, to]| layout::block("moved", &format!("from = {from}\nto   = {to}"), unit)).collect();
    body::add_top_level(definition.block, &blocks.join("\n\n"))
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
    let roots = context.snapshot.roots_of(&module.dir, Reach::Repository);
    let local_states = roots.iter().flat_map(|root| context.snapshot.local_states(root));
    let states = local_states.chain(context.inputs.states.iter().map(|state| &**state));
    let is_in_state = states
        .flat_map(|state| state.instances(&address))
        .any(|instance| instance.address().is_some_and(|it| it.key == other_key));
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
