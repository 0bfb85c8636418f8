//! What Terraform code means: modules, resources, provider schemas, versions and state.

mod address;
mod calls;
mod context;
mod declaration;
mod files;
mod graph;
mod json;
pub mod leads;
mod module;
mod path;
mod requirements;
mod resource;
pub mod schema;
mod snapshot;
mod source;
pub mod state;
mod terms;
mod twins;
mod version;

pub use address::{Address, Kind, RESERVED_VARIABLES};
pub(crate) use context::within;
pub use context::{Context, Count, Inputs, Unchecked};
pub use declaration::Declaration;
pub use files::{Access, FileSource, InMemory, Reach};
pub use graph::{Call, Launcher, Test};
pub use module::Module;
pub use path::{AttrPath, Step};
pub use requirements::{ProviderRequirement, Requirements};
pub use resource::Resource;
pub use snapshot::Snapshot;
pub use source::normalise;
pub use terms::{Dialect, Terms};
pub use twins::Tool;
pub use version::{Constraint, Version};
