//! Where Terraform takes an old object: through `moved` blocks, the moves that it implies, and `removed` blocks.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;

use super::addresses::{Blocks, has_unknown_key, is_unknown, may_be_same, without_unknown_keys};
use super::object::Object;
use crate::model::state::{InstanceAddress, Key};
use crate::model::{Address, History, Kind, Module, Move, Reach, Snapshot, Tool};

/// The file that holds a module's likely pairs, in a snapshot that is never written.
pub const LIKELY_FILE: &str = "~likely.tf";

pub struct Trail<'s> {
    history: History<'s>,
    /// The moves that the old code lacks, as the top would write them, each with whether it is only likely.
    pub recent: Vec<(Move, bool)>,
    /// The blocks that those take single instances from.
    rekeyed: HashSet<Blocks>,
}

/// The objects of the new code.
pub struct Destinations<'o> {
    pub objects: Vec<&'o Object>,
    exact: HashMap<&'o InstanceAddress, usize>,
    /// For each block, all of its instances, and those with a key that is not known.
    by_block: HashMap<Blocks, [Vec<usize>; 2]>,
}

impl<'o> Destinations<'o> {
    pub fn new(objects: Vec<&'o Object>) -> Self {
        let mut by_block: HashMap<_, [Vec<_>; 2]> = HashMap::new();
        for (index, object) in objects.iter().enumerate() {
            let [all, open] = by_block.entry(object.address.blocks()).or_default();
            all.push(index);
            open.extend(has_unknown_key(&object.address).then_some(index));
        }
        let exact = objects.iter().enumerate().map(|(index, object)| (&object.address, index)).collect();
        Self { objects, exact, by_block }
    }

    /// The positions of those that may be at `address`.
    pub fn at(&self, address: &InstanceAddress) -> Vec<usize> {
        if let Some(index) = self.exact.get(address) {
            return vec![*index];
        }
        let rivals = self.by_block.get(&address.blocks()).map(|it| &it[usize::from(!has_unknown_key(address))]);
        rivals.into_iter().flatten().copied().filter(|&it| may_be_same(address, &self.objects[it].address)).collect()
    }
}

/// The program whose files tfmod reads in `module`.
fn tool(module: &Module) -> Tool {
    if module.readings().is_some() { Tool::Terraform } else { Tool::OpenTofu }
}

impl<'s> Trail<'s> {
    /// For the tree whose top was `old`, and is `new`.
    pub fn new((earlier, old): (&Snapshot, &Module), (snapshot, new): (&'s Snapshot, &'s Module)) -> Self {
        let (history, before) = (History::of(snapshot, new, tool(new)), History::of(earlier, old, tool(old)));
        let known: BTreeSet<_> =
            before.statements.iter().map(|it| (it.block.file.path.parent(), &it.written)).collect();
        let recent =
            history.statements.iter().filter(|it| !known.contains(&(it.block.file.path.parent(), &it.written)));
        let recent = Vec::from_iter(recent.map(|it| {
            let moved = Move { from: it.written.from.behind(&it.calls), to: it.written.to.behind(&it.calls) };
            (moved, it.block.file.path.ends_with(LIKELY_FILE))
        }));
        let keyed = |from: &InstanceAddress| -> Vec<Blocks> {
            let ends = from.parts().enumerate().filter(|(_, (_, key))| key.is_some());
            ends.map(|(last, _)| from.blocks()[..=last].to_vec()).collect()
        };
        let rekeyed = recent.iter().flat_map(|(it, _)| keyed(&it.from)).collect();
        Self { history, recent, rekeyed }
    }

    /// Gives `object` the address at which it ends up, and the move that Terraform implies for that, if any.
    pub fn follow(&self, object: &mut Object, destinations: &Destinations) -> Option<Move> {
        let (address, followed) = self.history.follow(&object.declared_at);
        object.rests_on_a_guess = followed.iter().any(|it| it.block.file.path.ends_with(LIKELY_FILE));
        object.address = address.clone();
        let other = address.with_key(match &address.key {
            None => Some(Key::Index(0)),
            key @ Some(Key::Index(index)) if *index == 0 || is_unknown(key.as_ref()) => None,
            Some(_) => return None,
        });
        let is_implied = followed.is_empty()
            && address.resource.kind() == Kind::Resource
            && !destinations.at(&other).is_empty()
            && !self.history.names(&address);
        is_implied.then(|| {
            object.address = other.clone();
            let from = address.with_key(address.key.as_ref().map(|_| Key::Index(0)));
            Move { from: without_unknown_keys(&from), to: without_unknown_keys(&other) }
        })
    }

    /// Whether `address` has keys that are not known here, and someone who knows them has moved some.
    pub fn is_moved_by_key(&self, address: &InstanceAddress) -> bool {
        let mut unknown = address.parts().enumerate().filter(|(_, (_, key))| is_unknown(*key));
        unknown.any(|(last, _)| self.rekeyed.contains(&address.blocks()[..=last]))
    }
}

/// What the `removed` blocks of `module` name, behind `calls`, each with whether it is destroyed.
pub fn removals(module: &Module, calls: &[Address]) -> Vec<(Blocks, bool)> {
    let removal = |block: &crate::syntax::Block| {
        let from = InstanceAddress::written(block.body.attribute("from")?)?;
        let destroy = block.body.block("lifecycle").and_then(|it| it.body.attribute("destroy"));
        Some(([calls, &from.blocks()].concat(), destroy.is_none_or(|it| it.value_text() != "false")))
    };
    module.blocks("removed").filter_map(removal).collect()
}

/// Whether every route into `module` has a `moved` or `removed` block for what `inner` names in it.
pub fn is_settled_by_callers(
    snapshot: &Snapshot,
    module: &Module,
    inner: &[Address],
    way: &mut Vec<Box<Path>>,
) -> bool {
    let calls = snapshot.calls_to(&module.dir, Reach::Repository);
    if calls.is_empty() || module.has_own_state() || way.iter().any(|dir| **dir == module.dir) {
        return false;
    }
    way.push(module.dir.as_path().into());
    let is_settled = calls.iter().all(|call| {
        let outer = [&[call.block.address()], inner].concat();
        let history = call.caller.blocks("moved").chain(call.caller.blocks("removed"));
        let mut starts = history.filter_map(|block| InstanceAddress::written(block.body.attribute("from")?));
        starts.any(|from| !from.modules.is_empty() && outer.starts_with(&from.blocks()))
            || is_settled_by_callers(snapshot, call.caller, &outer, way)
    });
    way.pop();
    is_settled
}
