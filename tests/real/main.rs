//! Tests against real Terraform, OpenTofu, providers and servers. `.ci/real-tools` installs them and runs this.

mod moto;
#[path = "../support/mod.rs"]
mod support;
mod tools;

mod bot;
mod console;
mod ecosystem;
mod estate;
mod generated;
mod ignore_changes;
mod instances;
mod legacy;
mod moved;
mod packs;
mod pin;
mod refactor;
mod relocate;
mod removal;
mod set;
mod terragrunt;
mod verify;
