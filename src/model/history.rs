//! The `moved` blocks of a module tree, as Terraform orders, checks and follows them.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt;

use super::state::{InstanceAddress, Key};
use super::{Address, Kind, Module, Snapshot, Tool};
use crate::limits;
use crate::prose::series;
use crate::syntax::Block;

/// What a `moved` block says. If neither end has a key, it is about every instance.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move {
    pub from: InstanceAddress,
    pub to: InstanceAddress,
}

impl Move {
    pub fn in_block(block: &Block) -> Option<Self> {
        let end = |name| InstanceAddress::written(block.body.attribute(name)?);
        Some(Self { from: end("from")?, to: end("to")? })
    }

    pub fn is_whole(&self) -> bool {
        self.from.key.is_none() && self.to.key.is_none()
    }
}

/// One `moved` block, in one of the places where its module is loaded.
pub struct Statement<'s> {
    pub block: &'s Block,
    /// The calls that lead from the top to the block's module. It holds for each of their instances.
    pub calls: Vec<Address>,
    pub written: Move,
    ends: [End; 2],
}

/// An end as the top module sees it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct End(Vec<(Address, Pick)>);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Pick {
    Every,
    Only(Option<Key>),
}

impl End {
    fn new(calls: &[Address], written: &InstanceAddress, is_whole: bool) -> Self {
        let own = written.parts().map(|(block, key)| (block.clone(), Pick::Only(key.cloned())));
        let mut parts: Vec<_> = calls.iter().map(|call| (call.clone(), Pick::Every)).chain(own).collect();
        parts.last_mut().filter(|_| is_whole).into_iter().for_each(|last| last.1 = Pick::Every);
        Self(parts)
    }

    fn block(&self) -> &Address {
        &self.0[self.0.len() - 1].0
    }

    fn is_whole(&self) -> bool {
        self.0[self.0.len() - 1].1 == Pick::Every
    }

    /// Whether the two may name the same, as far as the shorter goes.
    fn agrees_with(&self, other: &Self) -> bool {
        let may_equal = |one: &Pick, other: &Pick| one == other || [one, other].contains(&&Pick::Every);
        self.0.iter().zip(&other.0).all(|(one, other)| one.0 == other.0 && may_equal(&one.1, &other.1))
    }

    fn continues(&self, other: &Self) -> bool {
        let is_same_kind = self.block().kind() == Kind::Module || self.is_whole() == other.is_whole();
        self.0.len() == other.0.len() && is_same_kind && self.agrees_with(other)
    }

    fn is_within(&self, other: &Self) -> bool {
        let is_instance = self.0.len() == other.0.len() && other.is_whole() && !self.is_whole();
        (self.0.len() > other.0.len() || is_instance) && self.agrees_with(other)
    }
}

impl fmt::Display for Statement<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "`{}` to `{}`", self.written.from, self.written.to)
    }
}

impl Statement<'_> {
    fn comes_after(&self, other: &Self) -> bool {
        let ([from, to], [other_from, other_to]) = (&self.ends, &other.ends);
        let is_nested = [from, to].iter().any(|end| end.is_within(other_to))
            || [other_from, other_to].iter().any(|end| end.is_within(from));
        // The moves inside a module are within both ends of a move that only changes that module's key.
        let rekeys_call = self.calls.len() < other.calls.len()
            && from.block().kind() == Kind::Module
            && from.0.split_last().zip(to.0.split_last()).is_some_and(|(a, b)| a.1 == b.1 && a.0.0 == b.0.0);
        from.continues(other_to) || is_nested && !rekeys_call
    }

    /// Where it takes the object at `address`, if that is one that it moves.
    fn destination(&self, address: &InstanceAddress) -> Option<InstanceAddress> {
        let [from, _] = &self.ends;
        let own = End::new(&[], address, false);
        (own.0.len() >= from.0.len() && own.agrees_with(from)).then_some(())?;
        let parts: Vec<_> = address.parts().collect();
        let mut moved: Vec<_> = parts[..self.calls.len()].iter().copied().chain(self.written.to.parts()).collect();
        moved.last_mut().filter(|_| from.is_whole()).into_iter().for_each(|last| last.1 = parts[from.0.len() - 1].1);
        InstanceAddress::of(moved.iter().chain(&parts[from.0.len()..]).map(|(it, key)| ((*it).clone(), key.cloned())))
    }
}

pub struct History<'s> {
    /// In the order in which Terraform follows them. Those in a cycle, or after one, come last.
    pub statements: Vec<Statement<'s>>,
    /// How many of them have a place in that order.
    ordered: usize,
    /// Their positions, by the block that each starts from.
    by_start: HashMap<Address, Vec<usize>>,
}

impl<'s> History<'s> {
    /// Of `top` and the local modules that it loads.
    pub fn of(snapshot: &'s Snapshot, top: &'s Module, tool: Tool) -> Self {
        let (mut all, mut pending) = (Vec::new(), vec![(Vec::new(), vec![top])]);
        // Routes can double at each level.
        for _ in 0..limits::EXPANSION {
            let Some((calls, way)): Option<(Vec<Address>, _)> = pending.pop() else { break };
            let module = way[way.len() - 1];
            for block in module.blocks("moved").filter(|block| module.is_read_by(tool, &block.file.path)) {
                all.extend(Move::in_block(block).map(|written| {
                    let ends = [&written.from, &written.to].map(|end| End::new(&calls, end, written.is_whole()));
                    Statement { block, calls: calls.clone(), written, ends }
                }));
            }
            for call in snapshot.calls_from(&module.dir) {
                let is_new = call.is_certain
                    && module.is_read_by(tool, &call.block.block.file.path)
                    && way.iter().all(|above| above.dir != call.callee);
                let callee = snapshot.module(&call.callee).ok().filter(|_| is_new);
                pending.extend(
                    callee.map(|it| ([&calls[..], &[call.block.address()]].concat(), [&way[..], &[it]].concat())),
                );
            }
        }
        let order = order(&all);
        let (ordered, mut all): (_, Vec<_>) = (order.len(), all.into_iter().map(Some).collect());
        let mut statements: Vec<_> = order.into_iter().filter_map(|index| all[index].take()).collect();
        statements.extend(all.into_iter().flatten());
        let mut by_start: HashMap<_, Vec<_>> = HashMap::new();
        for (position, statement) in statements.iter().enumerate() {
            by_start.entry(statement.ends[0].block().clone()).or_default().push(position);
        }
        Self { statements, ordered, by_start }
    }

    /// Where the object at `address` ends up, and the statements that take it there.
    pub fn follow(&self, address: &InstanceAddress) -> (InstanceAddress, Vec<&Statement<'s>>) {
        let (mut address, mut followed, mut next) = (address.clone(), Vec::new(), 0);
        loop {
            let later = address.parts().filter_map(|(block, _)| self.by_start.get(block)).flatten();
            let moves =
                later.filter_map(|&at| Some((at, self.statements[at].destination(&address).filter(|_| at >= next)?)));
            let Some((position, moved)) = moves.min() else { return (address, followed) };
            (address, next) = (moved, position + 1);
            followed.push(&self.statements[position]);
        }
    }

    /// The addresses that the resource at `now` had before.
    pub fn earlier(&self, now: &InstanceAddress) -> Vec<InstanceAddress> {
        let leads_here = |start: &InstanceAddress| self.follow(start).0.with_key(None) == now.with_key(None);
        self.statements.iter().map(|it| it.written.from.behind(&it.calls)).filter(leads_here).collect()
    }

    /// Whether a statement names the resource at `address`, or one of its instances. Terraform then implies no move for it.
    pub fn names(&self, address: &InstanceAddress) -> bool {
        let own = End::new(&[], address, true);
        let mut ends = self.statements.iter().flat_map(|statement| &statement.ends);
        ends.any(|end| end.0.len() == own.0.len() && end.agrees_with(&own))
    }

    /// What Terraform rejects in the tree of `top`, each with a block that it is about. The words follow "it would".
    pub fn faults(&self, snapshot: &Snapshot, top: &Module, tool: Tool) -> BTreeSet<(Address, String)> {
        let (mut faults, mut partners) = (BTreeSet::new(), BTreeMap::new());
        for Statement { ends: [from, to], written, .. } in &self.statements {
            if is_declared(snapshot, top, tool, from) {
                let reason = format!("declare `{}`, which a `moved` block says is gone", written.from);
                faults.insert((from.block().clone(), reason));
            }
            for (way, own, other, shown) in [("from", from, to, &written.from), ("to", to, from, &written.to)] {
                if partners.insert((way, own), other).is_some_and(|earlier| earlier != other) {
                    faults.insert((own.block().clone(), format!("leave two moves {way} `{shown}`")));
                }
            }
        }
        if let unordered @ [first, ..] = &self.statements[self.ordered..]
            && faults.is_empty()
        {
            let moves = series(unordered.iter().take(4).map(Statement::to_string));
            faults.insert((first.ends[0].block().clone(), format!("make a cycle of the moves from {moves}")));
        }
        faults
    }
}

/// The positions of `all`, each after those that it waits for.
fn order(all: &[Statement]) -> Vec<usize> {
    let mut by_end: HashMap<&Address, BTreeSet<usize>> = HashMap::new();
    for (index, end) in all.iter().enumerate().flat_map(|(index, it)| it.ends.iter().map(move |end| (index, end))) {
        by_end.entry(end.block()).or_default().insert(index);
    }
    // Two that bear on each other have the last block of one in an end of the other.
    let mut edges = BTreeSet::new();
    for (one, statement) in all.iter().enumerate() {
        let blocks = statement.ends.iter().flat_map(|end| &end.0).map(|(block, _)| block);
        for &other in blocks.filter_map(|block| by_end.get(block)).flatten().filter(|&&other| other != one) {
            edges.extend([(one, other), (other, one)].into_iter().filter(|&(a, b)| all[b].comes_after(&all[a])));
        }
    }
    let mut waiting = vec![0; all.len()];
    edges.iter().for_each(|&(_, later)| waiting[later] += 1);
    let (mut order, mut next): (Vec<_>, _) = ((0..all.len()).filter(|&index| waiting[index] == 0).collect(), 0);
    while let Some(&done) = order.get(next) {
        for &(_, later) in edges.range((done, 0)..(done + 1, 0)) {
            waiting[later] -= 1;
            order.extend((waiting[later] == 0).then_some(later));
        }
        next += 1;
    }
    order
}

/// Whether it is certain to exist. One with a key is not, as that depends on values.
fn is_declared(snapshot: &Snapshot, top: &Module, tool: Tool, end: &End) -> bool {
    let mut module = Some(top);
    end.0.iter().all(|(block, pick)| {
        let Some(here) = module.filter(|it| it.declares(tool, block)) else { return false };
        module = snapshot.certain_call(&here.dir, block).and_then(|call| snapshot.module(&call.callee).ok());
        let is_single = || here.definition(block).is_some_and(|definition| definition.repetition().is_none());
        *pick == Pick::Every || *pick == Pick::Only(None) && is_single()
    })
}

#[cfg(test)]
mod tests {
    use std::path::Path;
    use std::sync::Arc;

    use super::*;
    use crate::model::InMemory;
    use crate::text::SourceFile;

    /// `top` and `child` are moves such as `t.a>t.b`. The top calls the child as `module.m`, with `count`.
    fn with_history<T>(top: &str, child: &str, look: impl FnOnce(&History, Vec<String>) -> T) -> T {
        let blocks = |moves: &str| -> String {
            let ends = moves.split(' ').filter_map(|one| one.split_once('>'));
            ends.map(|(from, to)| format!("moved {{\nfrom = {from}\nto = {to}\n}}\n")).collect()
        };
        let call = "resource \"t\" \"here\" {}\nmodule \"m\" {\nsource = \"./m\"\ncount = 1\n}\n";
        let files = [SourceFile::new("/r/a.tf", blocks(top) + call), SourceFile::new("/r/m/a.tf", blocks(child))];
        let snapshot = Snapshot::new(Arc::new(InMemory::from_iter(files)));
        let top = snapshot.module(Path::new("/r")).unwrap();
        let history = History::of(&snapshot, top, Tool::Terraform);
        look(&history, history.faults(&snapshot, top, Tool::Terraform).into_iter().map(|it| it.1).collect())
    }

    #[test]
    fn an_object_follows_chains_and_nested_moves_in_any_written_order() {
        for (top, child, start, end) in [
            ("t.b>t.c t.a>t.b", "", "t.a[2]", "t.c[2]"),
            ("t.b>t.b[0] t.a>t.b", "", "t.a", "t.b[0]"),
            ("t.b>t.b[0]", "", "t.b[1]", "t.b[1]"),
            ("module.m>module.m[0] t.a>module.m.t.a", "", "t.a", "module.m[0].t.a"),
            ("module.m>module.m[0]", "t.a>t.b", "module.m.t.a", "module.m[0].t.b"),
            ("module.old>module.m", "t.a>t.b", "module.old[0].t.a[\"k\"]", "module.m[0].t.b[\"k\"]"),
        ] {
            with_history(top, child, |history, faults| {
                assert_eq!(history.follow(&start.parse().unwrap()).0.to_string(), end, "{top}");
                assert_eq!(faults, [""; 0], "{top}");
            });
        }
    }

    #[test]
    fn what_terraform_rejects_is_a_fault() {
        for (top, fault) in [
            ("t.a>t.b t.b>t.a", "make a cycle"),
            ("t.a>t.b t.a>t.c", "two moves from `t.a`"),
            ("t.a[0]>t.c[0] t.b>t.c[0]", "two moves to `t.c[0]`"),
            ("t.here>t.here[0]", "declare `t.here`"),
        ] {
            with_history(top, "", |_, faults| assert!(faults.concat().contains(fault), "{top}: {faults:?}"));
        }
    }
}
