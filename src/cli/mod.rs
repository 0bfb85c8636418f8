//! The command line. Each subcommand has a file.

mod apply;
mod check;
mod codemod_args;
mod explain;
mod list;
mod output;
mod scan_args;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::report::human;

/// Codemods for Terraform and OpenTofu, shown as diffs to review
#[derive(Parser)]
#[command(name = "tfmod", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Apply(apply::Args),
    Check(check::Args),
    List(list::Args),
    Explain(explain::Args),
}

pub fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Apply(args) => apply::run(args),
        Command::Check(args) => check::run(args),
        Command::List(args) => list::run(args),
        Command::Explain(args) => explain::run(args),
    };
    ExitCode::from(result.unwrap_or_else(|error| {
        output::to_stderr(&human::error(&format!("{error:#}")));
        2
    }))
}
