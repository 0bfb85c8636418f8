//! What Terraform code means: modules, resources, provider schemas, versions and state.

mod address;
mod calls;
mod context;
mod crossing;
mod declaration;
mod deployed;
mod files;
mod fragments;
mod graph;
mod history;
mod installed;
mod json;
pub(crate) mod leads;
mod lock;
mod module;
pub(crate) mod path;
mod provider;
mod requirements;
mod resource;
pub(crate) mod schema;
mod snapshot;
mod source;
pub(crate) mod state;
pub(crate) mod terms;
pub(crate) mod terragrunt;
mod twins;
pub(crate) mod version;

pub(crate) use address::RESERVED_VARIABLES;
pub use address::{Address, Kind};
pub(crate) use context::within;
pub use context::{Context, Inputs};
pub(crate) use context::{Count, Unchecked};
#[doc(hidden)]
pub use crossing::Crossing;
pub(crate) use crossing::{PACKED_UPGRADES, joint_demand};
pub(crate) use declaration::Declaration;
#[cfg(feature = "internals")]
pub(crate) use files::InMemory;
pub(crate) use files::{Access, FileSource, Reach};
pub(crate) use graph::{Call, Launcher, Test};
pub(crate) use history::{History, Move};
pub(crate) use installed::RemoteCall;
pub(crate) use lock::{Locked, short_source};
pub use module::Module;
pub(crate) use module::STATE_SETTINGS;
pub(crate) use path::{AttrPath, Step};
pub(crate) use provider::{
    ProviderConfig, ProviderMention, ProviderRole, configures_provider, passed_providers, required_providers,
};
pub(crate) use requirements::{ProviderRequirement, Requirements, editions};
pub use resource::Resource;
pub use snapshot::Snapshot;
pub(crate) use source::{UNKNOWN, local_dir, local_source, normalise, source_forms};
pub(crate) use terms::{Dialect, Floor, Release, Terms};
pub(crate) use twins::Tool;
pub(crate) use version::{Constraint, Version};
