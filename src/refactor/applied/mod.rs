//! `applied-moves`: the `moved`, `import` and `removed` blocks that no state needs any more.

mod evidence;
mod states;

use std::collections::BTreeSet;

use crate::codemod::Codemod;
use crate::eval::Evaluator;
use crate::finding::{Finding, Fix, Remedy, Safety};
use crate::model::state::Route;
use crate::model::{Context, Module, Reach};
use crate::prose::{count, series};
use crate::rewrite::deletion;
use crate::syntax::Block;
use crate::text::{Location, seen_from};
use evidence::{Evidence, Verdict};
use states::Claims;

const NAME: &str = "applied-moves";

#[derive(Default)]
pub struct AppliedMoves {
    claims: Claims,
}

impl Codemod for AppliedMoves {
    fn name(&self) -> &str {
        NAME
    }

    fn summary(&self) -> &str {
        "Delete the moved, import and removed blocks that every state shows as applied"
    }

    fn explanation(&self) -> String {
        "Deletes a `moved` block that no object of any state still follows, an `import` block whose targets are in \
         every state, and a `removed` block with nothing left under it.\n\n\
         It reads the local backend's state of every workspace, and each `--state`. With another backend, give the \
         output of `terraform state pull` for every workspace: one that is left out may still need the block.\n\n\
         In a module that others call, or that is no root, it is unsafe, since their states may be out of sight. So is \
         deleting a `moved` block when no state has anything at its destination."
            .to_owned()
    }

    /// A root with no such block may still be the one that a given state belongs to.
    fn triggers(&self) -> Vec<String> {
        vec![String::new()]
    }

    fn ambiguity(&self) -> Option<String> {
        self.claims.ambiguity()
    }

    fn find(&self, module: &Module, context: Context) -> Vec<Finding> {
        let blocks: Vec<_> = ["moved", "import", "removed"].into_iter().flat_map(|kind| module.blocks(kind)).collect();
        if blocks.is_empty() {
            if !context.inputs.states.is_empty() && context.snapshot.calls_to(&module.dir, Reach::Repository).is_empty()
            {
                self.claims.given_for(module, context);
            }
            return Vec::new();
        }
        let (mut all, mut costs) = (Vec::new(), BTreeSet::from_iter(unseen_users(module, context)));
        for route in Route::all_to(module, context.snapshot, Reach::Repository) {
            match self.claims.states_of(route.modules[0], context) {
                Ok(states) if !states.is_empty() => all.push(Evidence::new(context.snapshot, route, &states)),
                Ok(_) => _ = costs.insert(format!("no state of `{}` was seen", seen_from(&module.dir, route.root()))),
                Err(why) => return unchecked(module, context, &why),
            }
        }
        if all.is_empty() {
            return unchecked(module, context, "there is no state; give each workspace's with `--state`");
        }
        let evaluator = Evaluator::deployed(module, context);
        let finding = |block: &Block| match evidence::verdict(block, &all, &evaluator) {
            Verdict::Needed => None,
            Verdict::Unknown(why) => {
                let at = block.header().seen_from(context.repository);
                context.leave_unchecked(format!("`{NAME}` leaves the block at {at}, as {why}"));
                None
            }
            Verdict::Applied { cost } => Some(deleting(block, &all, costs.iter().cloned().chain(cost))),
        };
        blocks.into_iter().filter_map(finding).collect()
    }
}

fn unchecked(module: &Module, context: Context, why: &str) -> Vec<Finding> {
    let dir = Some(seen_from(context.repository, &module.dir)).filter(|dir| !dir.is_empty());
    context.leave_unchecked(format!("`{NAME}` did not check `{}`, as {why}", dir.as_deref().unwrap_or(".")));
    Vec::new()
}

/// Why the module may have states that no one here can give.
fn unseen_users(module: &Module, context: Context) -> Option<String> {
    let user = match () {
        _ if !context.snapshot.launchers_of(&module.dir).is_empty() => "each unit or component that runs this module",
        _ if !context.snapshot.is_root(module) => "whoever calls this module",
        _ => return None,
    };
    Some(format!("{user} has a state of its own, which may still need it"))
}

fn deleting(block: &Block, all: &[Evidence], costs: impl Iterator<Item = String>) -> Finding {
    let end = |name| Some(format!("{name} `{}`", block.body.attribute(name)?.value_text()));
    let ends = Vec::from_iter(["from", "to"].into_iter().filter_map(end)).join(" ");
    let edit = deletion::of(&Location::new(&block.file, block.span()), block.kind());
    let fix = Fix::new("delete it", vec![edit], costs.fold(Safety::Safe, Safety::and_cost));
    let states: BTreeSet<_> = all.iter().flat_map(|it| &it.paths).collect();
    let names = states.iter().map(|path| path.file_name().unwrap_or_default().to_string_lossy());
    let evidence = format!("{} ({})", count(states.len(), "state"), series(BTreeSet::from_iter(names)));
    let finding = Finding::new(block.kind(), block.header(), format!("the block {ends} is applied"), Remedy::Fix(fix));
    Finding { evidence: Some(evidence), ..finding }
}
