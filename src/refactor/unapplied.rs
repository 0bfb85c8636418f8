//! Earlier changes that may not be applied yet, and that a new `moved` block would go wrong with.

use crate::model::state::{InstanceAddress, State};
use crate::model::{Address, Context, History, Module, Move, Tool};
use crate::rewrite::moved;

/// What `top` risks by recording `one`, or why it must not.
pub fn costs(context: Context, top: &Module, one @ Move { from, to }: &Move) -> Result<Vec<String>, String> {
    let (snapshot, mut costs) = (context.snapshot, Vec::new());
    let is_deployed = |end: &InstanceAddress| {
        let has = |state: &State| {
            state.instances(&end.resource).iter().filter_map(|it| it.address()).any(|it| it.modules == end.modules)
        };
        !snapshot.deployed_at(&top.dir, end).is_empty() || context.inputs.states.iter().any(|state| has(state))
    };
    let was_declared = || {
        let module = snapshot.dir_behind(&top.dir, &to.modules).and_then(|dir| snapshot.module(&dir).ok());
        let committed =
            module.iter().flat_map(|it| &it.files).filter_map(|file| snapshot.last_committed(&file.source.path));
        committed.flat_map(|file| file.body().blocks()).any(|block| Address::of(block) == to.resource)
    };
    let is_way_back = || !moved::make_way(snapshot, top, std::slice::from_ref(one)).is_empty();
    let earlier = History::of(snapshot, top, Tool::Terraform).earlier(from);
    let has_objects = [from].into_iter().chain(&earlier).any(|it| it.with_key(None) != *to && is_deployed(it));
    match (has_objects, is_deployed(to)) {
        _ if from.with_key(None) == to.with_key(None) => {}
        (true, true) => {
            return Err(format!(
                "state still has a `{to}`, so Terraform would destroy `{from}` and keep that; apply first"
            ));
        }
        (false, false) if was_declared() && !is_way_back() => {
            costs.push(format!("the last commit has a `{to}`; while state does too, `{from}` is destroyed"))
        }
        _ => {}
    }

    // Terraform cannot follow a move between types with another move.
    let retyped = earlier.iter().filter(|other| other.resource.type_name() != from.resource.type_name());
    let pending = retyped.filter(|other| is_deployed(other) || !is_deployed(from));
    costs.extend(pending.map(|other| {
        format!("Terraform cannot plan a state that still has `{other}`, so apply that move everywhere first")
    }));
    Ok(costs)
}
