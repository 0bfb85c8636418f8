//! Refactorings: changes that a user asks for by name, and that reach every module that they concern.

pub mod pairing;
pub mod applied;
mod provider_users;
pub mod relocation;
pub mod removal;
pub mod rename;
pub mod unused;
