//! The codemods that come with tfmod.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use crate::codemod::Codemod;
use crate::codemod::ecs_force_new_deployment::EcsForceNewDeployment;
use crate::codemod::ignore_changes::Concern;
use crate::codemod::legacy_syntax::LegacySyntax;
use crate::codemod::pin_snapshot::PinSnapshotId;
use crate::language::{self, CodemodFile};
use crate::model::normalise;
use crate::prose::did_you_mean;
use crate::refactor::applied::AppliedMoves;
use crate::refactor::unused::Unused;
use crate::text::SourceFile;

/// The name that stands for all default codemods.
pub const DEFAULT: &str = "default";

/// The codemods that run when none is named.
pub fn defaults() -> Vec<Arc<dyn Codemod>> {
    vec![Arc::new(Concern::Legacy), Arc::new(Concern::Invalid), Arc::new(Concern::Expand)]
}

/// Whether the codemod is a default one. Those change nothing that another module could notice, and must not cost a
/// second search of the repository.
pub fn is_repair(name: &str) -> bool {
    defaults().iter().any(|codemod| codemod.name() == name)
}

/// The codemods that are written in Rust.
pub fn built_in() -> Vec<Arc<dyn Codemod>> {
    let opt_in: [Arc<dyn Codemod>; 5] = [
        Arc::new(PinSnapshotId),
        Arc::new(EcsForceNewDeployment),
        Arc::new(LegacySyntax),
        Arc::new(Unused),
        Arc::new(AppliedMoves::default()),
    ];
    defaults().into_iter().chain(opt_in).collect()
}

macro_rules! packs {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../codemods/", $name, ".hcl")))),*] };
}

/// The files in `codemods/`. One is parsed only when it is asked for.
const PACKS: &[(&str, &str)] = packs! {
    "aws-5"
    "aws-6"
    "aws-s3-split"
    "azuread-3"
    "azurerm-4"
    "azurerm-5"
    "google-6"
    "google-7"
    "google-8"
    "helm-3"
    "kubernetes-3"
    "terraform-data"
};

/// The files in `codemods/parts/`, which packs include and which are no codemods by themselves.
const PARTS: &[(&str, &str)] = packs! {
    "parts/aws-db-identifier"
    "parts/aws-deprecated-in-5"
    "parts/aws-iam-role"
    "parts/aws-s3-object"
    "parts/aws-user-data"
    "parts/azurerm-deprecated-in-4"
    "parts/google-deprecated"
};

pub fn shipped_names() -> Vec<String> {
    let built_in = built_in();
    built_in
        .iter()
        .map(|codemod| codemod.name())
        .chain(PACKS.iter().map(|(name, _)| *name))
        .map(str::to_owned)
        .collect()
}

/// A codemod that comes with tfmod, by the name that `tfmod list` shows.
pub fn shipped(name: &str) -> Option<Arc<dyn Codemod>> {
    static LOADED: [OnceLock<Arc<dyn Codemod>>; PACKS.len()] = [const { OnceLock::new() }; PACKS.len()];
    let Some(index) = PACKS.iter().position(|(pack, _)| *pack == name) else {
        return built_in().into_iter().find(|codemod| codemod.name() == name);
    };
    let load = || -> Arc<dyn Codemod> {
        let loaded = language::load(&file(&PACKS[index]), &Default::default(), &included);
        Arc::new(loaded.unwrap_or_else(|problem| panic!("a shipped pack must load: {problem}")).remove(0))
    };
    Some(LOADED[index].get_or_init(load).clone())
}

fn file((name, text): &(&str, &str)) -> CodemodFile {
    let source = SourceFile::new(format!("codemods/{name}.hcl"), *text);
    CodemodFile { real_path: source.path.clone(), source, is_shipped: true }
}

/// The shipped file that an `include` in `from` names: a pack by its name, or from a shipped file, any by its path.
pub fn included(from: &CodemodFile, target: &str) -> Result<CodemodFile, String> {
    let path = normalise(&from.real_path.with_file_name(target));
    let is_at_path = |name: &str| from.is_shipped && path == Path::new(&format!("codemods/{name}.hcl"));
    let by_name = PACKS.iter().find(|(name, _)| *name == target);
    by_name.or_else(|| PACKS.iter().chain(PARTS).find(|(name, _)| is_at_path(name))).map(file).ok_or_else(|| {
        let hint = did_you_mean(target, PACKS.iter().map(|(name, _)| *name));
        format!("there is no pack named `{target}`, and a file's name must end in `.hcl`{hint}")
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::PACKED_UPGRADES;

    #[test]
    fn the_model_knows_each_upgrade_that_a_pack_makes() {
        let made = |name: &str| shipped(name)?.crossing().map(|it| (name.to_owned(), it.provider, it.from, it.to));
        let known = PACKED_UPGRADES.map(|(provider, to)| (format!("{provider}-{to}"), provider, to - 1, to));
        assert_eq!(PACKS.iter().filter_map(|(name, _)| made(name)).collect::<Vec<_>>(), known);
    }
}
