//! Codemods for Terraform and OpenTofu.
//!
//! [`workspace::Workspace`] finds modules and plans their changes in memory. [`report`] shows a plan, and
//! [`workspace::write`] writes it.

pub mod bot;
pub mod catalogue;
pub mod cli;
pub mod codemod;
pub mod engine;
pub mod eval;
pub mod finding;
pub mod language;
pub mod limits;
pub mod model;
pub mod prose;
pub mod refactor;
pub mod references;
pub mod report;
pub mod rewrite;
pub mod syntax;
pub mod text;
pub mod workspace;
