//! `bump`: another version of Terraform, of a provider or of a module. A step whose `to` is an input with no value yet
//! can be explained, and finds nothing.

mod comment;
mod constraint;
mod from;
mod git_ref;
mod module;
mod provider;
mod source;
mod terraform;

pub use module::ModuleBump;
pub use provider::ProviderBump;
pub use terraform::TerraformBump;
