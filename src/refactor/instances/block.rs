//! Whether a block can be repeated in another way at all.

use super::change::Outcome;
use super::environments::Environments;
use crate::model::{Kind, Module, Resource, configures_provider};
use crate::references::launched::AddedCode;
use crate::syntax::Block;

/// `Err` says why not, and what to do.
pub fn check(environments: &Environments, definition: &Resource, outcome: &mut Outcome) -> Result<(), String> {
    let Environments { module, context, .. } = *environments;
    let (address, block) = (definition.address(), definition.block);
    if definition.layers().any(|layer| layer.file.is_json()) {
        return Err(
            "tfmod does not edit JSON, so do it by hand, and let `tfmod moved` write the `moved` blocks".to_owned()
        );
    }
    if address.kind() == Kind::Module && definition.repetition().is_none() {
        check_callee(environments, definition, outcome)?;
    }
    let repeats = |layer: &&&Block| Resource::new(layer).repetition().is_some();
    if let Some(layer) = definition.overrides.iter().find(repeats) {
        return Err(format!("how it is repeated is overridden at {}; merge the two and run again", layer.header()));
    }
    if module.declarations(&address).len() > definition.layers().count() {
        return Err("both a `.tf` file and a `.tofu` file declare it, so do it by hand".to_owned());
    }
    let top = module.file(&block.file.path).and_then(|file| file.body().enclosing(block.key.span.start).next());
    if address.kind() == Kind::Data && top.is_some_and(|top| top.name() == "check") {
        return Err("a data source inside `check` cannot be repeated".to_owned());
    }
    if let Some(unparsed) = definition.repetition().filter(|it| it.expr().is_err()) {
        return Err(format!("its `{}` cannot be parsed; repair it, then run this again", unparsed.name()));
    }
    let AddedCode { uses, doubts } = AddedCode::of(context.snapshot, &module.dir, &address);
    outcome.costs.extend(doubts);
    uses.first().map_or(Ok(()), |at| {
        Err(format!("the code that Terragrunt adds at {} may use it, so do it by hand", at.seen_from(&module.dir)))
    })
}

/// Terraform repeats no module that configures a provider, however deep inside.
fn check_callee(environments: &Environments, call: &Resource, outcome: &mut Outcome) -> Result<(), String> {
    let (snapshot, dir) = (environments.context.snapshot, &environments.module.dir);
    let (address, callee) = (call.address(), snapshot.certain_call(dir, &call.address()));
    let mut inside = Vec::from_iter(callee.iter().flat_map(|call| snapshot.tree_of(&call.callee)));
    let remote = snapshot.remote_calls(dir).into_iter().flatten();
    for remote in remote.filter(|it| it.address.split('.').nth(1) == Some(address.name())) {
        inside.extend(remote.modules(snapshot));
        outcome.notes.extend((!remote.is_whole).then(|| {
            format!("`{}` is not installed; if it configures a provider, `terraform init` refuses this", remote.address)
        }));
    }
    let configuration =
        |module: &&Module| module.blocks("provider").find(|it| configures_provider(it)).map(Block::header);
    inside.iter().find_map(configuration).map_or(Ok(()), |at| {
        let at = at.seen_from(dir);
        Err(format!(
            "Terraform repeats no module that configures a provider, as {at} does; move that block to the root first"
        ))
    })
}
