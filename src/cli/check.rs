use anyhow::Result;

use super::codemod_args::CodemodArgs;
use super::output::OutputArgs;
use super::scan_args::ScanArgs;
use crate::engine::up_to;
use crate::finding::Level;
use crate::report::Mode;

/// Show what the codemods find, write nothing, and exit with 1 if there is anything
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scan: ScanArgs,
    #[command(flatten)]
    codemods: CodemodArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args) -> Result<u8> {
    let workspace = args.scan.open(args.codemods.load()?)?;
    args.output.finish(&workspace.plan(&up_to(Level::Safe), &|| {}), Mode::Check)
}
