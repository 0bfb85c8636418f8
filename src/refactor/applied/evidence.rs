//! What the states of one root say of the blocks in a module that it loads.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::eval::{Evaluator, Scope, Value};
use crate::model::state::{InstanceAddress, Key, Route, State};
use crate::model::{Address, History, Kind, Move, Snapshot, Tool};
use crate::syntax::{AccessKind, Block};

pub enum Verdict {
    Applied {
        cost: Option<String>,
    },
    Needed,
    /// The words follow "as".
    Unknown(String),
}

/// A block's file, and where it starts.
type Place<'s> = (&'s Path, usize);

fn place(block: &Block) -> Place<'_> {
    (&block.file.path, block.span().start)
}

pub struct Evidence<'s> {
    pub paths: Vec<PathBuf>,
    /// Those that lead from the root to the module.
    calls: Vec<Address>,
    /// Terraform's and OpenTofu's, which differ where there are `.tofu` files.
    histories: Vec<History<'s>>,
    /// For each `moved` block that the root loads, whether an object still follows it.
    is_followed: HashMap<Place<'s>, bool>,
    /// Where the objects of each state are after the moves.
    states: Vec<HashSet<InstanceAddress>>,
    /// The objects of them all, under each block on the way to them.
    by_block: HashMap<Address, Vec<InstanceAddress>>,
}

impl<'s> Evidence<'s> {
    pub fn new(snapshot: &'s Snapshot, route: Route<'s>, given: &[&State]) -> Self {
        let root = route.modules[0];
        let tools = snapshot.tree_of(&root.dir).into_iter().map(|it| it.tools()).max_by_key(|tools| tools.len());
        let histories = tools.unwrap_or(&[Tool::Terraform]).iter().map(|&tool| History::of(snapshot, root, tool));
        let histories: Vec<_> = histories.collect();
        let statements = histories.iter().flat_map(|history| &history.statements);
        let mut is_followed: HashMap<_, _> = statements.map(|it| (place(it.block), false)).collect();
        let (mut states, mut by_block) = (Vec::new(), HashMap::<_, Vec<_>>::new());
        for (state, history) in given.iter().flat_map(|state| histories.iter().map(move |history| (state, history))) {
            let mut objects = HashSet::new();
            for (object, followed) in state.all_instances().map(|object| history.follow(&object)) {
                is_followed.extend(followed.iter().map(|statement| (place(statement.block), true)));
                object.parts().for_each(|(block, _)| by_block.entry(block.clone()).or_default().push(object.clone()));
                objects.insert(object);
            }
            states.push(objects);
        }
        let calls = route.calls.iter().map(|name| Address::new(Kind::Module, "", name)).collect();
        let paths = given.iter().map(|state| snapshot.source().real_path(&state.path).unwrap_or(state.path.clone()));
        Self { paths: paths.collect(), calls, histories, is_followed, states, by_block }
    }

    /// `written`, which is in the module, as the root sees it.
    fn in_root(&self, written: &InstanceAddress) -> InstanceAddress {
        let calls = self.calls.iter().map(|call| (call.clone(), None));
        InstanceAddress { modules: calls.chain(written.modules.iter().cloned()).collect(), ..written.clone() }
    }

    /// Whether an object is at or inside `address`, in which a missing key stands for any.
    fn has_under(&self, address: &InstanceAddress) -> bool {
        let is_under = |object: &InstanceAddress| {
            let mut parts = address.parts().zip(object.parts());
            address.modules.len() <= object.modules.len()
                && parts.all(|((block, key), (own, own_key))| block == own && (key.is_none() || key == own_key))
        };
        self.by_block.get(&address.resource).is_some_and(|objects| objects.iter().any(is_under))
    }

    fn has_arrived(&self, to: &InstanceAddress) -> bool {
        self.histories.iter().any(|history| self.has_under(&history.follow(&self.in_root(to)).0))
    }
}

/// `evaluator` is that of the module which holds `block`.
pub fn verdict(block: &Block, all: &[Evidence], evaluator: &Evaluator) -> Verdict {
    let unread = || Verdict::Unknown("it names nothing that is looked for in a state".to_owned());
    let applied_if = |is_applied| if is_applied { Verdict::Applied { cost: None } } else { Verdict::Needed };
    match block.kind() {
        "moved" => Move::in_block(block).map_or_else(unread, |written| of_move(block, &written, all)),
        "removed" => match block.body.attribute("from").and_then(InstanceAddress::written) {
            Some(from) => applied_if(!all.iter().any(|it| it.has_under(&it.in_root(&from)))),
            None => unread(),
        },
        _ => match targets(block, evaluator) {
            Some(targets) => applied_if(
                !targets.is_empty()
                    && all.iter().all(|evidence| {
                        evidence
                            .states
                            .iter()
                            .all(|state| targets.iter().all(|it| state.contains(&evidence.in_root(it))))
                    }),
            ),
            None => Verdict::Unknown("its targets cannot be worked out; `--var-file` may give them".to_owned()),
        },
    }
}

fn of_move(block: &Block, written: &Move, all: &[Evidence]) -> Verdict {
    let each: Vec<_> = all.iter().map(|it| it.is_followed.get(&place(block)).copied()).collect();
    if each.contains(&Some(true)) {
        return Verdict::Needed;
    }
    if each.contains(&None) {
        return Verdict::Unknown("the calls that lead to it cannot all be followed".to_owned());
    }
    let has_arrived = all.iter().any(|evidence| evidence.has_arrived(&written.to));
    let cost = format!("no state has anything at `{}`, so it may be for a state that was not seen", written.to);
    Verdict::Applied { cost: (!has_arrived).then_some(cost) }
}

/// What an `import` block fills, for every value that the repository gives its `for_each`.
fn targets(block: &Block, evaluator: &Evaluator) -> Option<Vec<InstanceAddress>> {
    let to = block.body.attribute("to")?;
    let scopes = match block.body.attribute("for_each") {
        None if let Some(plain) = InstanceAddress::written(to) => return Some(vec![plain]),
        None => vec![Scope::default()],
        Some(for_each) => {
            let (value, mut scopes) = (evaluator.eval_next(for_each.expr().ok()?), Vec::new());
            for entries in value.alternatives().iter().map(Value::entries) {
                let pairs = entries.ok()?.pairs.into_iter();
                scopes.extend(pairs.map(|(key, value)| Scope::default().with_entry("each", key, value)));
            }
            scopes
        }
    };
    let (root, steps) = to.expr().ok()?.as_reference()?;
    let target = |scope: &Scope| {
        let spelled = steps.iter().map(|step| match &step.kind {
            AccessKind::Attribute(name) => Some(format!(".{name}")),
            AccessKind::Index(key) => match evaluator.eval(key, scope) {
                Value::String(name) => Some(format!("[{}]", Key::Name(name.to_string()))),
                number @ Value::Number(_) => Some(format!("[{}]", number.as_text()?)),
                _ => None,
            },
            _ => None,
        });
        (root.to_owned() + &spelled.collect::<Option<String>>()?).parse().ok()
    };
    scopes.iter().map(target).collect()
}
