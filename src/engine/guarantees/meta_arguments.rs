//! Guarantees 6 and 8, for the arguments that Terraform itself reads in a resource or a call.

use super::difference::{Difference, Side};
use crate::engine::landed::Breach;
use crate::model::{Kind, Module, Resource};

pub fn check(difference: &Difference) -> Vec<Breach> {
    let Difference { old, new, .. } = difference;
    let found = faults(new);
    let known = if found.is_empty() { Vec::new() } else { faults(old) };
    let fresh = found
        .into_iter()
        .filter(|(_, word, fault)| known.iter().all(|(_, other, same)| (word, fault) != (other, same)));
    let breach = |(definition, word, fault): (Resource, &str, String)| {
        difference.breach(&[&definition.address()], word, format!("give {} {fault}", definition.address()))
    };
    fresh.map(breach).collect()
}

/// Each definition that Terraform would reject, with the argument at fault and what is wrong.
fn faults<'a>(side: &Side<'a>) -> Vec<(Resource<'a>, &'static str, String)> {
    let blocks =
        side.declarations.iter().filter(|it| it.address.kind().is_typed() || it.address.kind() == Kind::Module);
    let mut faults = Vec::new();
    for definition in blocks.map(|declaration| Resource::new(declaration.block)) {
        if ["count", "for_each"].iter().all(|name| definition.attribute(name).is_some()) {
            faults.push((definition.clone(), "for_each", "both `count` and `for_each`".to_owned()));
        }
        let chosen =
            definition.attribute("provider").filter(|_| definition.block.kind() != "module").map(|it| it.value_text());
        let chosen = chosen.as_deref().map(|text| text.trim_matches('"').split('[').next().unwrap_or_default());
        if let Some((provider, alias)) = chosen
            .and_then(|text| text.split_once('.'))
            .filter(|(provider, alias)| !has_alias(side.module, provider, alias))
        {
            faults.push((
                definition.clone(),
                "provider",
                format!("the provider `{provider}.{alias}`, which is not declared"),
            ));
        }
    }
    faults
}

fn has_alias(module: &Module, provider: &str, alias: &str) -> bool {
    let mut configured = module.blocks("provider").filter(|block| block.label(0) == provider);
    let lists = module.blocks("terraform").flat_map(|settings| settings.body.blocks());
    let mut requirements = lists.filter_map(|list| list.body.attribute(provider));
    configured
        .any(|block| block.body.attribute("alias").is_some_and(|name| name.value_text().trim_matches('"') == alias))
        || requirements.any(|requirement| requirement.value_text().contains(&format!("{provider}.{alias}")))
}
