//! Codemods for Terraform and OpenTofu.
//!
//! [`workspace::Workspace`] finds modules and plans their changes in memory. [`report`] shows a plan, and
//! [`workspace::write`] writes it. To write a codemod, implement [`codemod::Codemod`].

// Much of what is private serves only the command line and the bot.
#![cfg_attr(not(feature = "bot"), allow(dead_code, unused_imports))]

#[cfg(feature = "bot")]
mod bot;
mod catalogue;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod codemod;
pub mod engine;
mod eval;
pub mod finding;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod language;
mod limits;
mod meaning;
pub mod model;
mod prose;
mod refactor;
mod references;
pub mod report;
pub mod rewrite;
pub mod syntax;
pub mod text;
pub mod workspace;
