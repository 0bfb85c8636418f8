//! What Terraform code means: modules, resources, provider schemas, versions and state.

mod address;
mod context;
mod json;
mod module;
mod path;
mod requirements;
mod resource;
pub mod schema;
pub mod state;
mod surroundings;
mod twins;
mod version;

pub use address::{Address, Kind, RESERVED_VARIABLES};
pub use context::{Context, Count, Inputs};
pub use module::{Module, normalise};
pub use path::{AttrPath, Step};
pub use requirements::{ProviderRequirement, Requirements};
pub use resource::Resource;
pub use surroundings::{NoSurroundings, Surroundings};
pub use version::{Constraint, Dialect, Terms, Version};
