//! The command line. Each subcommand has a file.

mod apply;
#[cfg(feature = "bot")]
mod bot;
mod check;
mod codemod_args;
mod completions;
mod edit;
mod explain;
mod ignore;
mod list;
mod man;
mod moved;
mod new;
mod output;
mod prompt;
mod relocate;
mod scan_args;
mod signals;
mod test;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::report::human;

const EXAMPLES: &str = "\
Examples:
  tfmod check                            See what there is to fix
  tfmod apply --dry-run                  Show the safe fixes as a patch
  tfmod apply -i                         Decide on each fix
  tfmod explain expand-ignore-changes    Read what a codemod does

Colour is used on a terminal, unless NO_COLOR is set.";

/// Codemods for Terraform and OpenTofu, shown as diffs to review
#[derive(Parser)]
#[command(name = "tfmod", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Apply(apply::Args),
    Check(check::Args),
    #[command(flatten)]
    Edit(edit::Command),
    Moved(moved::Args),
    Move(relocate::Args),
    Ignore(ignore::Args),
    #[cfg(feature = "bot")]
    Bot(Box<bot::Args>),
    New(new::Args),
    Test(test::Args),
    List(list::Args),
    Explain(explain::Args),
    Completions(completions::Args),
    Man(man::Args),
}

pub fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Apply(args) => apply::run(args),
        Command::Check(args) => check::run(args),
        Command::Edit(edit::Command::Rename(rename)) if !rename.all => rename.run_on_one_module(),
        Command::Edit(command) => command.into_parts().and_then(|(recipe, args)| edit::run(&recipe, args)),
        Command::Moved(args) => moved::run(args),
        Command::Move(args) => relocate::run(args),
        Command::Ignore(args) => ignore::run(args),
        #[cfg(feature = "bot")]
        Command::Bot(args) => bot::run(*args),
        Command::New(args) => new::run(args),
        Command::Test(args) => test::run(args),
        Command::List(args) => list::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Completions(args) => completions::run(args),
        Command::Man(args) => man::run(args),
    };
    ExitCode::from(result.unwrap_or_else(|error| {
        output::to_stderr(&human::error(&format!("{error:#}")));
        2
    }))
}
