//! What the Stacks components and Terragrunt units that run a module do with its names.

mod added_code;
mod inputs;
mod keys;
mod outputs;
mod survey;

pub use added_code::AddedCode;
pub use inputs::LaunchedInputs;
pub use keys::NamedRead;
pub use outputs::LaunchedOutput;
pub use survey::Surveys;
