//! The `moved` blocks of a change. They are always written, since any other block can switch an implied move off.

use std::collections::HashSet;

use super::change::{Change, Outcome};
use crate::model::state::InstanceAddress;
use crate::model::{Context, Kind, Move};
use crate::references::Lineage;
use crate::rewrite::moved;
use crate::text::Edit;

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
        if moves.iter().any(|new| self.starts.contains(&new.to)) {
            outcome.edits.extend(moved::make_way(context.snapshot, module, &moves));
        }
        // An object that has not yet left the place to which it now goes back just stays.
        let implied = moved::implied(context, module, &change.definition);
        moves.splice(0..0, implied.filter(|implied| moves.iter().all(|new| new.to != implied.from)));
        moves.retain(|new| self.earlier.binary_search(new).is_err());
        outcome.edits.extend((!moves.is_empty()).then(|| moved::after(change.definition.block, &moves)));
        if kind == Kind::Module {
            outcome.edits.extend(moved::add_implied_inside(context, module, &change.address));
        }
        outcome.edits.extend(self.raises.iter().cloned());
        outcome.costs.extend((!self.raises.is_empty()).then(|| moved::RAISE_COST.to_owned()));
    }
}
