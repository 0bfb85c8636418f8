//! The `moved` blocks of a change. They are always written, since any other block can switch an implied move off.

use std::collections::HashSet;

use super::change::{Change, Outcome};
use crate::model::state::InstanceAddress;
use crate::model::{Context, History, Kind, Module, Move, Tool};
use crate::references::Lineage;
use crate::rewrite::moved;
use crate::syntax::Block;
use crate::text::{Edit, Location};

pub struct Recorder<'a> {
    lineage: &'a Lineage<'a>,
    context: Context<'a>,
    earlier: Vec<Move>,
    /// Where those start.
    starts: HashSet<InstanceAddress>,
    raises: Vec<Edit>,
}

impl<'a> Recorder<'a> {
    pub fn new(lineage: &'a Lineage<'a>, context: Context<'a>) -> Self {
        let mut earlier = Vec::from_iter(lineage.home.blocks("moved").filter_map(Move::in_block));
        earlier.sort();
        let starts = earlier.iter().map(|it| it.from.clone()).collect();
        Self { lineage, context, earlier, starts, raises: moved::raises(lineage) }
    }

    pub fn record(&self, change: &Change, outcome: &mut Outcome) {
        let (context, module, kind) = (self.context, self.lineage.home, change.address.kind());
        // Terraform moves a resource to and from `[0]` by itself where there can be no `moved` block to stop that.
        let is_left_implied = kind == Kind::Resource && change.keys().is_none() && !self.raises.is_empty();
        let mut moves = change.moves(&change.layout.names);
        if !kind.is_in_state() || is_left_implied || moves.is_empty() {
            return;
        }
        if let Some(at) = moves.iter().find_map(|new| self.leading_elsewhere(new)) {
            let at = at.seen_from(&module.dir);
            outcome.obstacles.push(format!(
                "the `moved` block at {at} takes away an instance that it would have; \
                 once that is applied everywhere, delete it"
            ));
        }
        if moves.iter().any(|new| self.starts.contains(&new.to)) {
            outcome.edits.extend(moved::make_way(context.snapshot, module, &moves));
        }
        // An object that has not yet left the place to which it now goes back just stays.
        let implied = moved::implied(context, module, &change.definition);
        moves.splice(0..0, implied.filter(|implied| moves.iter().all(|new| new.to != implied.from)));
        moves.retain(|new| self.earlier.binary_search(new).is_err());
        outcome.moves = moves.len();
        outcome.edits.extend((!moves.is_empty()).then(|| moved::after(change.definition.block, &moves)));
        if kind == Kind::Module {
            outcome.edits.extend(moved::add_implied_inside(context, module, &change.address));
        }
        outcome.edits.extend(self.raises.iter().cloned());
        outcome.costs.extend((!self.raises.is_empty()).then(|| moved::RAISE_COST.to_owned()));
    }

    /// An earlier block, here or in a caller, that starts where `new` ends and does not lead to where it starts.
    fn leading_elsewhere(&self, new: &Move) -> Option<Location> {
        let (snapshot, home) = (self.context.snapshot, self.lineage.home);
        let is_way_back = || History::of(snapshot, home, Tool::Terraform).follow(&new.to).0 == new.from;
        let is_ours = |module: &Module, from: &InstanceAddress| {
            (&from.resource, &from.key) == (&new.to.resource, &new.to.key)
                && snapshot.dir_behind(&module.dir, &from.modules).is_some_and(|dir| dir == home.dir)
        };
        let own = (self.starts.contains(&new.to) && !is_way_back()).then_some(home);
        own.into_iter().chain(self.lineage.callers()).find_map(|module| {
            let mut blocks = module.blocks("moved");
            blocks.find(|block| Move::in_block(block).is_some_and(|it| is_ours(module, &it.from))).map(Block::header)
        })
    }
}
