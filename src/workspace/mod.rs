//! The disk: finding modules, reading them, planning over all of them, and writing the result.

mod config;
mod discover;
mod disk;
pub(crate) mod grouping;
mod ignored;
mod links;
mod listings;
mod load;
mod offers;
mod options;
mod own_schemas;
mod planned;
mod planning;
mod program;
mod repository;
pub(crate) mod revision;
mod search;
pub(crate) mod selection;
mod shared_files;
mod states;
mod upgrading;
pub mod verify;
mod workers;
pub mod write;

pub(crate) use load::{read_input, read_source, read_variable_file};
pub use options::Options;
pub use planning::Workspace;
pub(crate) use workers::on_workers;
