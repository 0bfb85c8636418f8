use anyhow::Result;

use super::codemod_args::{CodemodArgs, ProgramArgs};
use super::output::OutputArgs;
use super::scan_args::ScanArgs;
use crate::finding::Level;
use crate::report::Mode;

const EXAMPLES: &str = "\
Examples:
  tfmod check                            Check everything under this directory
  tfmod check --format github            Annotate a pull request
  tfmod check --format sarif --exit-zero > tfmod.sarif
  git diff -z --name-only --diff-filter=d main | tfmod check --files-from -";

/// Show what the codemods find, write nothing, and exit with 1 if there is anything
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    scan: ScanArgs,
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    codemods: CodemodArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args) -> Result<u8> {
    let workspace = args.scan.open(args.codemods.load()?, &args.program)?;
    args.output.finish(&args.output.plan(&workspace, Level::Safe), Mode::Check)
}
