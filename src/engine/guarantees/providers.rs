//! Guarantee 6, for providers: each block keeps the one that it uses, and a called module has nothing that only a root may.

use std::cell::LazyCell;

use super::difference::{Difference, Fault, Side};
use crate::engine::landed::Breach;
use crate::model::{
    Address, Call, Declaration, Kind, ProviderConfig, ProviderMention, ProviderRole, Reach, Requirements,
    configures_provider, passed_providers,
};
use crate::syntax::Block;

/// The arguments that a call cannot have if its module configures a provider.
const NEEDS_INHERITANCE: [&str; 3] = ["count", "for_each", "depends_on"];

pub fn check(difference: &Difference) -> Vec<Breach> {
    let Difference { old, new, .. } = difference;
    let changed = |kind: &str| -> Vec<_> {
        let all = old.declarations.iter().chain(&new.declarations);
        all.filter(|it| it.block.kind() == kind).map(|it| it.address.clone()).collect()
    };
    let settings = [changed("provider"), changed("terraform")].concat();
    let aliases = |side: &Side| known_aliases(side.declarations.iter().map(|it| it.block));
    let changes_providers = difference.changes_providers();
    let may_lose_alias = changes_providers && aliases(old) != aliases(new);
    let mut breaches = difference.added(|side| undeclared_aliases(side, if may_lose_alias { &settings } else { &[] }));
    breaches.extend(difference.added(|side| {
        let calls = side.declarations.iter().filter(|it| it.address.kind() == Kind::Module);
        let calls = calls.filter_map(|it| side.snapshot.certain_call(&side.module.dir, &it.address));
        calls
            .flat_map(|call| misfits(side, &call, &call.block.address()).into_iter().chain(inherited(side, &call)))
            .collect()
    }));
    let is_configured = |side: &Side| side.declarations.iter().filter(|it| configures_provider(it.block)).count();
    if is_configured(new) > is_configured(old) {
        breaches.extend(difference.added(|side| {
            let calls = side.snapshot.calls_to(&side.module.dir, Reach::Repository);
            calls.iter().filter(|call| call.is_certain).flat_map(|call| misfits(side, call, &settings[0])).collect()
        }));
    }
    breaches.extend(difference.added(misplaced_imports));
    breaches.extend(changes_providers.then(|| lost_sources(difference, &changed("terraform"))).flatten());
    breaches
}

/// The blocks that choose an alias which is not there. If `settings` changed, that may be any block.
fn undeclared_aliases(side: &Side, settings: &[Address]) -> Vec<Fault> {
    let everywhere = || side.module.blocks_of_files_mentioning("provider").flat_map(Declaration::all_in).collect();
    let users: Vec<_> = if settings.is_empty() { side.declarations.clone() } else { everywhere() };
    let known = LazyCell::new(|| known_aliases(side.module.blocks("provider").chain(side.module.blocks("terraform"))));
    let mut faults = Vec::new();
    for Declaration { address, block, .. } in users.into_iter().filter(|it| it.block.kind() != "terraform") {
        for config in ProviderMention::in_block(block).into_iter().filter(|it| it.is_use()).map(|it| it.config) {
            if config.alias.is_some() && !known.contains(&config) {
                let reason = format!("give {address} the provider `{config}`, which is not declared");
                let by = [settings, std::slice::from_ref(&address)].concat();
                faults.push(Fault { by, word: config.to_string(), reason });
            }
        }
    }
    faults
}

fn known_aliases<'b>(blocks: impl Iterator<Item = &'b Block>) -> Vec<ProviderConfig> {
    let mentions = blocks.flat_map(ProviderMention::in_block);
    let known = mentions.filter(|it| matches!(it.role, ProviderRole::Declared | ProviderRole::Expected));
    known.map(|it| it.config).collect()
}

fn named<'b>(blocks: impl IntoIterator<Item = &'b Block>, role: ProviderRole) -> Vec<ProviderConfig> {
    let mentions = blocks.into_iter().flat_map(ProviderMention::in_block);
    mentions.filter(|it| it.role == role).map(|it| it.config).collect()
}

/// What Terraform rejects in how `call` gives its module providers. A change to `by` may have caused it.
fn misfits(side: &Side, call: &Call, by: &Address) -> Vec<Fault> {
    let Ok(callee) = side.snapshot.module(&call.callee) else { return Vec::new() };
    let in_force = call.block.layers().rfind(|layer| layer.body.attribute("providers").is_some());
    let (address, given) = (call.block.address(), named(in_force, ProviderRole::Filled));
    let expected = named(callee.blocks("terraform"), ProviderRole::Expected);
    let missing = expected.iter().filter(|alias| !given.contains(alias)).map(|alias| {
        let reason = format!("leave {address} without the provider `{alias}`, which its module requires");
        Fault::new(by, &alias.to_string(), reason)
    });
    let barred = NEEDS_INHERITANCE
        .iter()
        .filter(|name| call.block.attribute(name).is_some() && callee.blocks("provider").any(configures_provider));
    let barred = barred.map(|name| {
        Fault::new(by, name, format!("leave {address} with `{name}`, while its module configures a provider"))
    });
    missing.chain(barred).collect()
}

/// What `call` passes on, though its own module was not passed it.
fn inherited(side: &Side, call: &Call) -> Vec<Fault> {
    let (address, passed) = (call.block.address(), passed_providers(&call.block).into_iter().map(|[_, ours]| ours));
    let fault = |config: ProviderConfig| {
        let reason =
            format!("make {address} pass `{config}`, which needs each call of this module to name it in `providers`");
        Fault::new(&address, &config.name, reason)
    };
    passed.filter(|config| side.snapshot.only_inherits(side.module, config)).map(fault).collect()
}

fn misplaced_imports(side: &Side) -> Vec<Fault> {
    let is_child = || {
        !side.module.has_own_state()
            && side.snapshot.calls_to(&side.module.dir, Reach::Repository).iter().any(|call| call.is_certain)
    };
    let imports = side.declarations.iter().filter(|it| it.block.kind() == "import" && is_child());
    imports
        .map(|it| Fault::new(&it.address, "import", "put an `import` in a module that is called".to_owned()))
        .collect()
}

/// Without its `source`, Terraform takes a provider for HashiCorp's.
fn lost_sources(difference: &Difference, settings: &[Address]) -> Option<Breach> {
    let (Difference { old, new, .. }, by) = (difference, settings.first()?);
    let [before, after] = [old, new].map(|side| side.module.requirements());
    let others = |requirements: &Requirements| {
        requirements.providers().filter(|it| !it.source.starts_with("hashicorp/")).count()
    };
    (others(after) < others(before)).then_some(())?;
    ["resource", "data"].iter().flat_map(|kind| new.module.definitions(kind)).find_map(|user| {
        let name = user.provider_name();
        let is_lost = before.official(&name).is_none() && after.official(&name).is_some();
        let reason = format!(
            "leave {} without the `source` of its provider, `{}`",
            user.address(),
            before.provider(&name).source
        );
        is_lost.then(|| difference.breach(&[by], &name, reason))
    })
}
