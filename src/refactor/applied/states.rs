//! Which states are a root's. Nothing in a state names its root, so a given one goes to the root that has its objects.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use crate::model::state::{InstanceAddress, State};
use crate::model::{Context, History, Module, STATE_SETTINGS, Tool};
use crate::prose::series;
use crate::text::seen_from;

/// For each given state, the roots that it may be the state of.
#[derive(Default)]
pub struct Claims(Mutex<BTreeMap<PathBuf, BTreeSet<String>>>);

impl Claims {
    /// `Err` says why one of them cannot tell what is applied.
    pub fn states_of<'a>(&self, root: &'a Module, context: Context<'a>) -> Result<Vec<&'a State>, String> {
        let mut states = self.given_for(root, context);
        if let Some(plan) = states.iter().find(|state| state.is_from_plan) {
            let path = plan.path.display();
            return Err(format!(
                "{path} is a plan, which shows every move as done; give `terraform state pull`'s output"
            ));
        }
        if has_default_backend(root) {
            match context.snapshot.unread_local_state(&root.dir) {
                // The user's own copy of it may have been given.
                Some(path) if states.is_empty() => {
                    let path = seen_from(context.repository, &path);
                    return Err(format!("{path} cannot be read; give each workspace's state with `--state`"));
                }
                _ => states.extend(context.snapshot.local_states(&root.dir)),
            }
        }
        Ok(states)
    }

    /// Those of `--state` that hold an object which the tree of `root` declares, moves or removes.
    pub fn given_for<'a>(&self, root: &'a Module, context: Context<'a>) -> Vec<&'a State> {
        if context.inputs.states.is_empty() {
            return Vec::new();
        }
        let snapshot = context.snapshot;
        let history = History::of(snapshot, root, Tool::Terraform);
        let blocks = snapshot.tree_of(&root.dir).into_iter().flat_map(|module| module.blocks("removed"));
        let removed = blocks.filter_map(|block| InstanceAddress::written(block.body.attribute("from")?));
        let removed: HashSet<_> = removed.map(|from| from.resource).collect();
        let is_own = |object: InstanceAddress| {
            snapshot.may_declare(root, &object)
                || !history.follow(&object).1.is_empty()
                || object.parts().any(|(block, _)| removed.contains(block))
        };
        let given = context.inputs.states.iter().map(|state| &**state);
        let own: Vec<_> = given.filter(|state| state.all_instances().any(is_own)).collect();
        let mut claims = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        for state in &own {
            claims.entry(state.path.clone()).or_default().insert(seen_from(context.repository, &root.dir));
        }
        own
    }

    pub fn ambiguity(&self) -> Option<String> {
        let claims = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (state, roots) = claims.iter().find(|(_, roots)| roots.len() > 1)?;
        let (state, roots) = (state.display(), series(roots.iter().map(|root| format!("`{root}`"))));
        Some(format!("{state} fits {roots} alike; run this on one root at a time, with that root's states"))
    }
}

/// With any other, a state file in the directory is a leftover.
fn has_default_backend(root: &Module) -> bool {
    let settings = root.blocks("terraform").flat_map(|block| block.body.blocks());
    settings
        .filter(|it| STATE_SETTINGS.contains(&it.kind()))
        .all(|it| it.label(0) == "local" && it.body.items.is_empty())
}
