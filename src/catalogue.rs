//! The codemods that come with tfmod.

use std::sync::{Arc, OnceLock};

use crate::codemod::Codemod;
use crate::codemod::ecs_force_new_deployment::EcsForceNewDeployment;
use crate::codemod::ignore_changes::Concern;
use crate::codemod::legacy_syntax::LegacySyntax;
use crate::codemod::pin_snapshot::PinSnapshotId;
use crate::language;
use crate::text::SourceFile;

/// The name that stands for all default codemods.
pub const DEFAULT: &str = "default";

/// The codemods that run when none is named.
pub fn defaults() -> Vec<Arc<dyn Codemod>> {
    vec![Arc::new(Concern::Legacy), Arc::new(Concern::Invalid), Arc::new(Concern::Expand)]
}

/// The codemods that are written in Rust.
pub fn built_in() -> Vec<Arc<dyn Codemod>> {
    let opt_in: [Arc<dyn Codemod>; 3] =
        [Arc::new(PinSnapshotId), Arc::new(EcsForceNewDeployment), Arc::new(LegacySyntax)];
    defaults().into_iter().chain(opt_in).collect()
}

macro_rules! packs {
    ($($name:literal)+) => { [$(($name, include_str!(concat!("../codemods/", $name, ".hcl")))),+] };
}

/// The files in `codemods/`. One is parsed only when it is asked for.
const PACKS: [(&str, &str); 7] =
    packs!("aws-5" "aws-6" "aws-s3-split" "azurerm-4" "google-6" "google-7" "terraform-data");

pub fn shipped_names() -> Vec<String> {
    let built_in = built_in();
    built_in.iter().map(|codemod| codemod.name()).chain(PACKS.map(|(name, _)| name)).map(str::to_owned).collect()
}

/// A codemod that comes with tfmod, by the name that `tfmod list` shows.
pub fn shipped(name: &str) -> Option<Arc<dyn Codemod>> {
    static LOADED: [OnceLock<Arc<dyn Codemod>>; PACKS.len()] = [const { OnceLock::new() }; PACKS.len()];
    let Some(index) = PACKS.iter().position(|(pack, _)| *pack == name) else {
        return built_in().into_iter().find(|codemod| codemod.name() == name);
    };
    let load = || -> Arc<dyn Codemod> {
        let loaded =
            language::load(&SourceFile::new(format!("codemods/{name}.hcl"), PACKS[index].1), &Default::default());
        Arc::new(loaded.unwrap_or_else(|problem| panic!("a shipped pack must load: {problem}")).remove(0).shipped())
    };
    Some(LOADED[index].get_or_init(load).clone())
}
