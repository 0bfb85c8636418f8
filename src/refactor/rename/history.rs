//! Earlier changes that may not be applied yet, and that a `moved` block would go wrong with.

use super::sites::Sites;
use crate::model::{Address, Declaration};
use crate::references::Lineage;
use crate::rewrite::moved;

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
        (false, false) if was_declared() => {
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
