//! Guarantee 6, for providers: each block keeps the one that it uses, and a called module has nothing that only a root may.

use super::difference::{Difference, Fault, Side};
use crate::engine::landed::Breach;
use crate::model::{Address, Call, Declaration, Kind, Module, Reach, Requirements};
use crate::syntax::{Attribute, Block, Expr, ExprKind};

/// The arguments that a call cannot have if its module configures a provider.
const NEEDS_INHERITANCE: [&str; 3] = ["count", "for_each", "depends_on"];

pub fn check(difference: &Difference) -> Vec<Breach> {
    let Difference { old, new, .. } = difference;
    let changed = |kind: &str| -> Vec<_> {
        let all = old.declarations.iter().chain(&new.declarations);
        all.filter(|it| it.block.kind() == kind).map(|it| it.address.clone()).collect()
    };
    let settings = [changed("provider"), changed("terraform")].concat();
    let mut breaches = difference.added(|side| undeclared_aliases(side, &settings));
    breaches.extend(difference.added(|side| {
        let calls = side.declarations.iter().filter(|it| it.address.kind() == Kind::Module);
        let calls = calls.filter_map(|it| side.snapshot.certain_call(&side.module.dir, &it.address));
        calls.flat_map(|call| misfits(side, &call, &call.block.address())).collect()
    }));
    let is_configured = |side: &Side| side.declarations.iter().filter(|it| configures_provider(it.block)).count();
    if is_configured(new) > is_configured(old) {
        breaches.extend(difference.added(|side| {
            let calls = side.snapshot.calls_to(&side.module.dir, Reach::Repository);
            calls.iter().filter(|call| call.is_certain).flat_map(|call| misfits(side, call, &settings[0])).collect()
        }));
    }
    breaches.extend(difference.added(misplaced_imports));
    breaches.extend(lost_sources(difference, &changed("terraform")));
    breaches
}

/// The blocks that choose an alias which is not there. If `settings` changed, that may be any block.
fn undeclared_aliases(side: &Side, settings: &[Address]) -> Vec<Fault> {
    let everywhere = || side.module.blocks_of_files_mentioning("provider").flat_map(Declaration::all_in).collect();
    let users: Vec<_> = if settings.is_empty() { side.declarations.clone() } else { everywhere() };
    let mut faults = Vec::new();
    for Declaration { address, block, .. } in users {
        let chosen = match address.kind() {
            Kind::Module => passed(block.body.attribute("providers")).into_iter().map(|[_, ours]| ours).collect(),
            kind if kind.is_typed() => {
                Vec::from_iter(block.body.attribute("provider").map(|it| named(&it.value_text())))
            }
            _ => continue,
        };
        for name in chosen.iter().filter(|name| name.contains('.') && !has_alias(side.module, name)) {
            let reason = format!("give {address} the provider `{name}`, which is not declared");
            faults.push(Fault { by: [settings, std::slice::from_ref(&address)].concat(), word: name.clone(), reason });
        }
    }
    faults
}

/// `aws.east`, without quotes or an instance's key.
fn named(text: &str) -> String {
    text.trim_matches('"').split('[').next().unwrap_or_default().to_owned()
}

/// Each provider that a call passes, by the module's name for it and by the caller's.
fn passed(providers: Option<&Attribute>) -> Vec<[String; 2]> {
    let Some((providers, Ok(Expr { kind: ExprKind::Object(pairs), .. }))) = providers.map(|it| (it, it.expr())) else {
        return Vec::new();
    };
    pairs.iter().map(|(key, value)| [key, value].map(|part| named(&providers.file.text(part.span)))).collect()
}

/// The `configuration_aliases` of all its providers.
fn expected_aliases(module: &Module) -> Vec<String> {
    let lists = module.blocks("terraform").flat_map(|settings| settings.body.blocks());
    let requirements = lists.filter(|list| list.kind() == "required_providers").flat_map(|list| list.body.attributes());
    let aliases = |requirement: &Attribute| {
        let list = requirement.expr().ok()?.field("configuration_aliases")?;
        Some(Vec::from_iter(list.children().iter().map(|alias| named(&requirement.file.text(alias.span)))))
    };
    requirements.filter_map(aliases).flatten().collect()
}

fn has_alias(module: &Module, name: &str) -> bool {
    let alias =
        |block: &Block| Some(format!("{}.{}", block.label(0), named(&block.body.attribute("alias")?.value_text())));
    module.blocks("provider").filter_map(alias).any(|alias| alias == name)
        || expected_aliases(module).iter().any(|alias| alias == name)
}

/// One with no settings only stands for the caller's.
fn configures_provider(block: &Block) -> bool {
    block.kind() == "provider" && block.body.items.iter().any(|item| !["alias", "version"].contains(&item.name()))
}

/// What Terraform rejects in how `call` gives its module providers. A change to `by` may have caused it.
fn misfits(side: &Side, call: &Call, by: &Address) -> Vec<Fault> {
    let Ok(callee) = side.snapshot.module(&call.callee) else { return Vec::new() };
    let (address, given) = (call.block.address(), passed(call.block.attribute("providers")));
    let missing = expected_aliases(callee).into_iter().filter(|alias| given.iter().all(|[theirs, _]| theirs != alias));
    let missing = missing.map(|alias| {
        Fault::new(by, &alias, format!("leave {address} without the provider `{alias}`, which its module requires"))
    });
    let barred = NEEDS_INHERITANCE
        .iter()
        .filter(|name| call.block.attribute(name).is_some() && callee.blocks("provider").any(configures_provider));
    let barred = barred.map(|name| {
        Fault::new(by, name, format!("leave {address} with `{name}`, while its module configures a provider"))
    });
    missing.chain(barred).collect()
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
