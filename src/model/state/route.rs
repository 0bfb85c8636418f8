//! The ways from a root module down to a module, which give its resources their addresses in state.

use std::collections::{BTreeMap, VecDeque};
use std::path::Path;

use super::State;
use crate::limits;
use crate::model::{Call, Context, Module, Reach, Snapshot};

#[derive(Clone)]
pub struct Route<'a> {
    /// The root module first, and the module itself last.
    pub modules: Vec<&'a Module>,
    /// The name of each `module` block on the way.
    pub calls: Vec<&'a str>,
    /// Whether one of those blocks has `count` or `for_each`.
    pub repeats: bool,
}

impl<'a> Route<'a> {
    /// Every route within `reach`. A module that nothing calls is a root, and has one with no calls.
    pub fn all_to(module: &'a Module, snapshot: &'a Snapshot, reach: Reach) -> Vec<Self> {
        let mut waiting = VecDeque::from([Self { modules: vec![module], calls: Vec::new(), repeats: false }]);
        let mut routes = Vec::new();
        // Routes can double at each level, so past the limit the rest stay unfinished.
        for _ in 0..limits::EXPANSION {
            let Some(route) = waiting.pop_front() else { break };
            let longer = route.extended(snapshot, reach);
            routes.extend(longer.is_empty().then_some(route));
            waiting.extend(longer);
            if waiting.len() > limits::EXPANSION {
                break;
            }
        }
        routes.into_iter().chain(waiting).collect()
    }

    /// This route from one call further up.
    fn extended(&self, snapshot: &'a Snapshot, reach: Reach) -> Vec<Self> {
        let is_new = |call: &Call| self.modules.iter().all(|module| module.dir != call.caller.dir);
        // A `.tofu` file can repeat a call of its `.tf` file.
        let mut routes = BTreeMap::new();
        for Call { caller, block, .. } in snapshot.calls_to(self.root(), reach).into_iter().filter(is_new) {
            let route = Self {
                modules: [&[caller], &self.modules[..]].concat(),
                calls: [&[block.name()], &self.calls[..]].concat(),
                repeats: self.repeats || block.repetition().is_some(),
            };
            routes.insert((&caller.dir, block.name()), route);
        }
        routes.into_values().collect()
    }

    /// The states that may be the root's: the local backend's, or else those of `--state` that hold something at the
    /// end of this route. Nothing in a state names its root, so each root in `all` with the same calls needs one.
    pub fn states(&self, context: Context<'a>, all: &[Self]) -> Vec<&'a State> {
        let local = |route: &Self| context.snapshot.local_states(route.root());
        let given = context.inputs.states.iter().map(|state| &**state);
        let given: Vec<_> =
            given.filter(|state| state.all_instances().any(|it| it.calls().starts_with(&self.calls))).collect();
        let rivals = all.iter().filter(|other| other.calls == self.calls && local(other).is_empty()).count();
        match local(self) {
            [] if given.len() < rivals => Vec::new(),
            [] => given,
            own => own.iter().collect(),
        }
    }

    pub fn root(&self) -> &'a Path {
        &self.modules[0].dir
    }
}
