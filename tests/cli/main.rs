//! Tests of the real binary that need no other program but git.

#[path = "../support/mod.rs"]
mod support;

mod addresses;
mod applied_moves;
mod bot;
mod bulk;
mod bump;
mod callers;
mod citations;
mod codemod_files;
mod combinations;
mod dependants;
mod downstream;
mod expansion;
mod files;
mod formats;
mod held_edits;
mod instances;
mod moved;
mod patterns;
mod pin;
mod prompt;
mod refactor;
mod relocate;
mod removal;
mod rename_alias;
mod rename_key;
mod secrets;
mod set;
mod terragrunt;
mod upgrades;
