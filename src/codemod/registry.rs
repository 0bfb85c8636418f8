//! The codemods that come with tfmod.

use std::sync::Arc;

use super::Codemod;
use super::ecs_force_new_deployment::EcsForceNewDeployment;
use super::ignore_changes::Concern;
use super::legacy_syntax::LegacySyntax;
use super::pin_snapshot::PinSnapshotId;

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

pub fn shipped_names() -> Vec<String> {
    built_in().iter().map(|codemod| codemod.name().to_owned()).collect()
}

pub fn shipped(name: &str) -> Option<Arc<dyn Codemod>> {
    built_in().into_iter().find(|codemod| codemod.name() == name)
}
