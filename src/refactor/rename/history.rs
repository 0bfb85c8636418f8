//! Earlier changes that may not be applied yet, and that a `moved` block would go wrong with.

use super::sites::Sites;
use crate::model::{Address, Declaration, Move};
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

pub fn find(sites: &mut Sites) {
    let (Lineage { snapshot, home, .. }, old, Some(new)) = (sites.lineage, sites.old, sites.new) else { return };
    let Some(at) = home.declarations(old).first().filter(|_| old.kind().is_in_state()).map(Declaration::name_location)
    else {
        return;
    };
    let is_deployed = |address: &Address| !snapshot.deployed(&home.dir, address).is_empty();
    let was_declared = || {
        let committed = home.files.iter().filter_map(|file| snapshot.last_committed(&file.source.path));
        committed.flat_map(|file| file.body().blocks()).any(|block| Address::of(block) == *new)
    };
    match (is_deployed(old), is_deployed(new)) {
        (true, true) => sites.block(
            &at,
            format!("state still has a `{new}`, so Terraform would destroy `{old}` and keep that; apply first"),
        ),
        (false, false) if was_declared() && way_back(sites.lineage, old, new).is_empty() => {
            sites.costs.push(format!("the last commit has a `{new}`; while state does too, `{old}` is destroyed"))
        }
        _ => {}
    }

    // Terraform cannot follow a move between types with another move.
    let earlier = home
        .blocks("moved")
        .filter_map(moved::ends)
        .filter(|[_, to]| **to == **old)
        .filter_map(|[from, _]| from.parse::<Address>().ok());
    for other in earlier.filter(|from| from.type_name() != old.type_name() && (is_deployed(from) || !is_deployed(old)))
    {
        sites.costs.push(format!(
            "Terraform cannot plan a state that still has `{other}`, so apply that move everywhere first"
        ));
    }
}
