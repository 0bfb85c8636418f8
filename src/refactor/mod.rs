//! Refactorings: changes that a user asks for by name, and that reach every module that they concern.

pub mod applied;
pub mod instances;
pub mod pairing;
mod provider_users;
pub mod relocation;
pub mod removal;
pub mod rename;
mod unapplied;
pub mod unused;
