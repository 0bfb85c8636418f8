//! What needs a provider configuration. An object that is no longer in the code needs the one that its state names.

use std::collections::HashSet;

use crate::model::state::InstanceAddress;
use crate::model::{Address, Context, History, Module, Move, ProviderConfig, ProviderMention, Resource, Tool};
use crate::references::Lineage;
use crate::syntax::Block;
use crate::text::seen_from;

/// A default configuration is used without being named.
pub fn uses(block: &Block, config: &ProviderConfig) -> bool {
    match block.kind() {
        "resource" | "data" | "ephemeral" => Resource::new(block).provider() == *config,
        "module" => {
            config.alias.is_none()
                || ProviderMention::in_block(block).iter().any(|it| it.is_use() && it.config == *config)
        }
        _ => false,
    }
}

/// A block of `module` that `counts`, as the run found it or as the last commit has it, or else a `removed` block.
pub fn earlier<'a>(context: Context<'a>, module: &'a Module, counts: impl Fn(&Block) -> bool) -> Option<&'a Block> {
    let started = context.start.module(&module.dir).ok()?.files.iter().map(|file| &**file);
    let committed = started.clone().filter_map(|file| context.snapshot.last_committed(&file.source.path));
    let mut blocks = started.chain(committed).flat_map(|file| file.body().blocks());
    blocks.find(|block| block.kind() != "data" && counts(block)).or_else(|| module.blocks("removed").next())
}

/// The words for the objects of `user`, which is in or below `home`.
pub fn objects_of(home: &Module, user: &Block) -> String {
    format!("the objects of `{}` in {}", user.header().text(), seen_from(&home.dir, &user.file.path))
}

/// Words for objects that have left the code, and that a state may still hold under `config`, which `home` declares.
pub fn departed(context: Context, home: &Module, config: &ProviderConfig) -> Option<String> {
    let gone_from = |module, is_user: &dyn Fn(&Block) -> bool| {
        let moves = Module::blocks(module, "moved").filter_map(Move::in_block);
        let moved: HashSet<_> = moves.filter(|it| it.from.modules.is_empty()).map(|it| it.from.resource).collect();
        let is_gone =
            |it: Address| it.kind().is_in_state() && module.declarations(&it).is_empty() && !moved.contains(&it);
        earlier(context, module, |block| is_gone(Address::of(block)) && is_user(block))
    };
    let calls = context.snapshot.calls_from(&home.dir);
    let given = calls.iter().filter(|call| call.block.layers().any(|layer| uses(layer, config)));
    let mut below = given.flat_map(|call| context.snapshot.tree_of(&call.callee));
    let user = gone_from(home, &|block| uses(block, config)).or_else(|| below.find_map(|it| gone_from(it, &|_| true)));
    user.map(|user| objects_of(home, user)).or_else(|| Some(format!("`{}`", orphan(context, home, config)?)))
}

/// An object of the provider's in a local state, which the code no longer declares.
fn orphan(context: Context, home: &Module, config: &ProviderConfig) -> Option<InstanceAddress> {
    let snapshot = context.snapshot;
    let states = Some(snapshot.local_states(&home.dir)).filter(|states| !states.is_empty())?;
    let history = History::of(snapshot, home, Tool::Terraform);
    let is_gone = |object: &InstanceAddress| !snapshot.may_declare(home, &history.follow(object).0);
    let is_providers = |it: &InstanceAddress| it.resource.type_name().split('_').next() == Some(&config.name);
    states.iter().flat_map(|state| state.all_instances()).filter(is_providers).find(is_gone)
}

/// An alias that `block` may have been applied with: the last commit has it, in its module or above, and the code does not.
pub fn retired(lineage: &Lineage, block: &Block) -> Option<ProviderConfig> {
    let may_serve = |config: &ProviderConfig| {
        config.alias.is_some() && (block.kind() == "module" || Resource::new(block).provider().name == config.name)
    };
    [lineage.home].into_iter().chain(lineage.callers()).find_map(|module| {
        let committed = module.files.iter().filter_map(|file| lineage.snapshot.last_committed(&file.source.path));
        let configs = committed.flat_map(|file| file.body().blocks()).filter_map(ProviderConfig::of);
        configs
            .filter(may_serve)
            .find(|old| module.blocks("provider").filter_map(ProviderConfig::of).all(|it| it != *old))
    })
}
