//! What tells one declaration from another, where the address does not.

use crate::model::{Declaration, Module, ProviderConfig};

/// Its address, with the alias of a provider.
pub fn shown(declaration: &Declaration) -> String {
    ProviderConfig::of(declaration.block).map_or_else(|| declaration.address.clone(), |it| it.address()).into()
}

fn is_unnamed(declaration: &Declaration) -> bool {
    declaration.local.is_none() && declaration.block.labels.is_empty()
}

/// It is the same for a declaration, its overrides and its twin, and for nothing else in the module.
pub fn key(declaration: &Declaration) -> String {
    match is_unnamed(declaration) {
        true => format!("{} at {}", declaration.address, declaration.block.header()),
        false => shown(declaration),
    }
}

/// `declaration`, its overrides and its twin.
pub fn layers<'m>(module: &'m Module, declaration: &Declaration<'m>) -> Vec<Declaration<'m>> {
    if is_unnamed(declaration) {
        return vec![declaration.clone()];
    }
    let own = key(declaration);
    module.declarations(&declaration.address).into_iter().filter(|other| key(other) == own).collect()
}
