//! One instance's key. Where the module spells the key, that changes. Where it has changed already, the move is recorded.

mod failures;
mod keys;
mod literal;
mod reads;
mod sources;

use super::change::Change;
use super::sites::Sites;
use super::{history, refusals};
use crate::eval::Evaluator;
use crate::model::state::{InstanceAddress, Key};
use crate::model::{Address, Context, Kind, Module, Move};
use crate::prose::series;
use crate::references::Lineage;
use crate::rewrite::moved;
use crate::syntax::FileKind;
use crate::text::{Edit, Location, Problem};
use keys::Standing;

fn move_of(block: &Address, keys: &[Key; 2]) -> Move {
    let [from, to] = keys.clone().map(|key| InstanceAddress::from(block.clone()).with_key(Some(key)));
    Move { from, to }
}

/// Whether a `moved` block says so already, or none is needed.
fn is_recorded(home: &Module, wanted: &Move) -> bool {
    !wanted.from.resource.kind().is_in_state()
        || home.blocks("moved").filter_map(Move::in_block).any(|written| written == *wanted)
}

/// Whether the module may have the old key, or has yet to record that it changed.
pub fn is_open(lineage: &Lineage, block: &Address, keys: &[Key; 2], context: Context) -> bool {
    match Standing::of(&Evaluator::deployed(lineage.home, context), lineage.home, block, keys) {
        Standing::Absent => false,
        Standing::Old | Standing::Both => true,
        Standing::New | Standing::Unknown(_) => {
            !is_recorded(lineage.home, &move_of(block, keys))
                || !reads::edits(&mut Sites::new(lineage, block, None), block, keys).is_empty()
        }
    }
}

pub fn check(lineage: &Lineage, block: &Address, keys: &[Key; 2], context: Context) -> Result<(), Problem> {
    let (home, Move { from, to }) = (lineage.home, move_of(block, keys));
    refusals::unreadable(lineage, block).map_or(Ok(()), Err)?;
    let definition = home.definition(block).ok_or_else(|| refusals::missing(block, home))?;
    let needed = if matches!(keys[1], Key::Index(_)) { "count" } else { "for_each" };
    let Some(repetition) = definition.repetition().filter(|it| it.name() == needed) else {
        return Err(definition.block.header().problem(format!(
            "`{to}` needs `{needed}`, which `tfmod set` adds; to rename the whole block, drop the brackets"
        )));
    };
    let mistake = match Standing::of(&Evaluator::deployed(home, context), home, block, keys) {
        Standing::Both => format!("`{to}` is taken; choose another key"),
        Standing::Absent => format!("this gives neither `{from}` nor `{to}`; check the key's spelling"),
        _ if !is_open(lineage, block, keys, context) => format!("`{from}` has become `{to}` already"),
        _ => return Ok(()),
    };
    Err(repetition.location().problem(mistake))
}

/// `None` once there is nothing left to do.
pub fn change(sites: &mut Sites, keys: &[Key; 2], at: &Location, context: Context) -> Option<Change> {
    let (lineage, block) = (sites.lineage, sites.old);
    let (home, own) = (lineage.home, move_of(block, keys));
    is_open(lineage, block, keys, context).then_some(())?;
    let evaluator = Evaluator::deployed(home, context);
    let (edits, mut moves) = match Standing::of(&evaluator, home, block, keys) {
        Standing::New => {
            note_likely_followers(sites, &evaluator, keys);
            (reads::edits(sites, block, keys), vec![own])
        }
        Standing::Unknown(why) => {
            literal::refuse_unchecked(sites, keys, &why);
            sites
                .costs
                .push(format!("the keys cannot be known, as {why}; no plan works while one is still {}", keys[0]));
            (reads::edits(sites, block, keys), vec![own])
        }
        _ => literal::respelled(sites, keys, at, context).unwrap_or_default(),
    };
    let mut change = Change::writing(&keys[1].to_string(), edits);
    moves.retain(|it| !is_recorded(home, it));
    if !moves.is_empty() {
        let way = moved::make_way(context.snapshot, home, &moves);
        moves.iter().for_each(|one| check_history(sites, one, &way, at));
        change.record(sites, moves.len(), blocks(home, context, &moves), way);
    }
    Some(change)
}

/// Other blocks that were given the new key by the same edit need a move of their own.
fn note_likely_followers(sites: &mut Sites, evaluator: &Evaluator, keys: &[Key; 2]) {
    let home = sites.lineage.home;
    let is_likely = |other: &Address| {
        other != sites.old
            && !is_recorded(home, &move_of(other, keys))
            && Standing::of(evaluator, home, other, keys) == Standing::New
    };
    let others: Vec<_> = keys::repeated(home).into_iter().filter(is_likely).map(|it| format!("`{it}`")).collect();
    if !others.is_empty() {
        sites.notes.push(format!("if the key changed in {} too, rename it there as well", series(others)));
    }
}

/// The `moved` blocks, each below the declaration that its address starts with.
fn blocks(home: &Module, context: Context, moves: &[Move]) -> Vec<Edit> {
    let first = |one: &Move| one.from.modules.first().map_or(&one.from.resource, |(call, _)| call).clone();
    let mut moves = moves.to_vec();
    moves.sort_by_key(first);
    let mut edits = Vec::new();
    for together in moves.chunk_by(|one, other| first(one) == first(other)) {
        let address = first(&together[0]);
        let declared = home.declarations(&address).into_iter().map(|declaration| declaration.block);
        let primary = declared.filter(|block| FileKind::of(&block.file.path) != Some(FileKind::Override));
        edits.extend(primary.map(|block| moved::after(block, together)));
        if together.iter().any(|one| one.from.resource.kind() == Kind::Module) {
            edits.extend(moved::add_implied_inside(context, home, &address));
        }
    }
    edits
}

/// What an earlier block or a local state says against `new`. The blocks that `way` edits no longer do.
fn check_history(sites: &mut Sites, new: &Move, way: &[Edit], at: &Location) {
    let (Lineage { snapshot, home, .. }, Move { from, to }) = (sites.lineage, new);
    for block in home.blocks("moved").filter(|block| !history::is_edited(block, way)) {
        if Move::in_block(block).is_some_and(|earlier| earlier.from == *to) {
            let advice = "choose another key, or delete the block once no state needs it";
            sites.block(&block.header(), format!("this block moves `{to}` away; {advice}"));
        }
    }
    let deployed = if from.modules.is_empty() { snapshot.deployed(&home.dir, &from.resource) } else { Vec::new() };
    let has = |end: &InstanceAddress| {
        deployed.iter().any(|(_, it)| it.parts().any(|part| part == (&end.resource, end.key.as_ref())))
    };
    if has(from) && has(to) {
        sites.block(
            at,
            format!("state has a `{to}` too, so Terraform would destroy `{from}` and keep that; apply first"),
        );
    }
}
