//! `--verify` and `--schema auto`, against Terraform and OpenTofu.

mod copy;
mod plans;
mod project;
mod remote;
mod remote_server;
mod roots;
mod schemas;
mod upgrades;
mod validation;
