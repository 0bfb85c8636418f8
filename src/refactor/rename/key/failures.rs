//! Code that may still count on the old key, and that the comparison leaves out as no resource reads it.

use crate::eval::{Evaluator, Value};
use crate::model::{Context, Module, Snapshot};
use crate::prose::names_in;
use crate::refactor::rename::sites::Sites;
use crate::syntax::{Attribute, Block, quote};

pub fn look_for(sites: &mut Sites, context: Context, after: &Snapshot, old_key: &str) {
    let tree = after.tree_of(&sites.lineage.home.dir);
    for new in &tree {
        let Ok(old) = context.snapshot.module(&new.dir) else { continue };
        let (was, is) =
            (Evaluator::deployed(old, context), Evaluator::deployed(new, Context { snapshot: after, ..context }));
        // Only literals have changed, so the two lists match.
        let mut pairs = always_evaluated(old).into_iter().zip(always_evaluated(new));
        if let Some((code, _)) = pairs.find(|(old, new)| failing(&is, new) > failing(&was, old)) {
            sites.block(&code.location(), "this would fail with the new key; change both by hand, then run this again");
        }
    }

    let tests = sites.lineage.calls.keys().flat_map(|dir| after.tests_of(dir));
    let runs = tests.flat_map(|test| test.runs).map(|(run, _)| run);
    let mut conditions = tree.iter().flat_map(|module| blocks(module)).chain(runs).flat_map(conditions);
    let holds_key = |code: &str| code.contains(&quote(old_key)) || names_in(code).any(|name| name == old_key);
    if let Some(condition) = conditions.find(|condition| holds_key(&condition.value_text())) {
        let at = sites.place(&condition.location());
        sites.costs.push(format!("the condition at {at} may still expect {}", quote(old_key)));
    }
}

fn blocks(module: &Module) -> impl Iterator<Item = &Block> {
    module.files.iter().flat_map(|file| file.body().blocks())
}

/// Those of its validations, assertions, preconditions and postconditions.
fn conditions(block: &Block) -> impl Iterator<Item = &Attribute> {
    let lifecycle = block.body.block("lifecycle").into_iter().flat_map(|it| it.body.blocks());
    block.body.blocks().chain(lifecycle).filter_map(|check| check.body.attribute("condition"))
}

fn always_evaluated(module: &Module) -> Vec<&Attribute> {
    let holders = blocks(module).filter(|block| matches!(block.kind(), "locals" | "module" | "output"));
    holders.flat_map(|block| block.body.attributes()).chain(blocks(module).flat_map(conditions)).collect()
}

#[derive(PartialEq, PartialOrd)]
enum Failing {
    Never,
    Sometimes,
    Always,
}

fn failing(evaluator: &Evaluator, code: &Attribute) -> Failing {
    let fails = |value: &Value| value.is_error() || code.name() == "condition" && *value == Value::Bool(false);
    match code.expr().map(|expr| evaluator.eval_next(expr)) {
        Ok(value) if value.alternatives().iter().all(fails) => Failing::Always,
        Ok(value) if value.alternatives().iter().any(fails) => Failing::Sometimes,
        _ => Failing::Never,
    }
}
