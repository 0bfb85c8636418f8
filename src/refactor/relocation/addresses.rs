//! The places that name an object and not its value: `moved`, `import` and `removed` blocks, and the overrides of tests.

use std::path::Path;

use super::Refusal;
use super::draft::{self, Draft};
use crate::model::{Module, Move};
use crate::refactor::unapplied;
use crate::references::{Hop, Lineage, Role, Target, Written};
use crate::rewrite::{body, moved};
use crate::text::{Edit, Span};

/// Makes room for `moves` among the earlier blocks, and gives those that `top` is to record. They start in `source`.
pub fn prepare_moved_blocks(
    draft: &mut Draft,
    top: &Module,
    source: &Module,
    moves: &[Move],
) -> Result<Vec<Move>, Refusal> {
    let (context, mut recorded, mut edits) = (draft.start, Vec::new(), Vec::new());
    for one @ Move { from, to } in moves.iter().filter(|it| it.from.resource.kind().is_in_state()) {
        draft.costs.extend(unapplied::costs(context, top, one)?);
        let implied = source.definition(&from.resource).and_then(|it| moved::implied(context, source, &it));
        recorded.push(one.clone());
        recorded.extend(implied.map(|it| Move { from: to.with_key(it.from.key), to: to.with_key(it.to.key) }));
        edits.extend(moved::add_implied_inside(context, source, &from.resource));
    }
    edits.extend(moved::make_way(context.snapshot, top, &recorded));
    draft.apply(edits)?;
    Ok(recorded)
}

/// Rewrites what names the old end of one of `moves`, in the module in `top`, in those above it and in their tests.
pub fn follow(draft: &mut Draft, top: &Path, moves: &[Move]) -> Result<(), Refusal> {
    let snapshot = draft.snapshot.clone();
    let (lineage, mut edits) = (Lineage::of(&snapshot, draft::module(&snapshot, top)?), Vec::new());
    let modules = [lineage.home].into_iter().chain(lineage.callers());
    let blocks = modules
        .flat_map(|module| module.blocks("import").chain(module.blocks("removed")).map(|block| (&*module.dir, block)));
    let in_tests = lineage.tests().flat_map(|(test, dir)| {
        let others: Vec<_> =
            test.runs.iter().filter(|(_, tested)| tested.as_deref() != Some(dir)).map(|(run, _)| run.span()).collect();
        test.file.body().blocks().filter(move |block| !others.contains(&block.span())).map(move |block| (dir, block))
    });
    for (dir, block) in blocks.chain(in_tests) {
        for reference in Written::in_blocks([block], ".").references.iter().filter(|it| it.role == Role::Object) {
            let Some(hops) = lineage.at_home(dir, &reference.hops) else { continue };
            let Some((span, one)) = moves.iter().find_map(|one| Some((spelling(hops, one)?, one))) else { continue };
            edits.push(Edit::replace(&block.file, span, one.to.to_string()));
            // Terraform takes the provider of an import into a module from the resource alone.
            let provider =
                block.body.attribute("provider").filter(|_| block.kind() == "import" && !one.to.modules.is_empty());
            edits.extend(provider.into_iter().flat_map(|it| body::remove(block, [it.span()])));
        }
    }
    draft.apply(edits)
}

/// Where `hops` start with the old end of `one`.
fn spelling(hops: &[Hop], one: &Move) -> Option<Span> {
    let (mut rest, mut end) = (hops, None);
    for (block, _) in one.from.parts() {
        let target = Target::of(rest).filter(|target| target.address == *block)?;
        (rest, end) = (target.rest, target.spelling.last());
    }
    Some(hops.first()?.name_location().span.to(end?.location.span))
}
