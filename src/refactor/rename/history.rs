//! What earlier `moved` blocks and states mean for a rename.

use super::sites::Sites;
use crate::model::{Address, Context, Declaration, Move};
use crate::refactor::unapplied;
use crate::references::Lineage;
use crate::rewrite::moved;
use crate::syntax::Block;
use crate::text::Edit;

pub fn whole_move(old: &Address, new: &Address) -> Move {
    Move { from: old.clone().into(), to: new.clone().into() }
}

/// The edits to `moved` blocks that let `old` go back to `new`, if that is an earlier name of it.
pub fn way_back(lineage: &Lineage, old: &Address, new: &Address) -> Vec<Edit> {
    let moves = Vec::from_iter(old.kind().is_in_state().then(|| whole_move(old, new)));
    moved::make_way(lineage.snapshot, lineage.home, &moves)
}

pub fn is_edited(block: &Block, edits: &[Edit]) -> bool {
    let (path, span) = (&block.file.path, block.span());
    edits.iter().any(|edit| edit.file.path == *path && edit.span.start < span.end && span.start < edit.span.end)
}

pub fn find(sites: &mut Sites, context: Context) {
    let (Lineage { home, .. }, old, Some(new)) = (sites.lineage, sites.old, sites.new) else { return };
    let Some(at) = home.declarations(old).first().filter(|_| old.kind().is_in_state()).map(Declaration::name_location)
    else {
        return;
    };
    match unapplied::costs(context, home, &whole_move(old, new)) {
        Ok(costs) => sites.costs.extend(costs),
        Err(why) => sites.block(&at, why),
    }
}
