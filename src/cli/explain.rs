use anyhow::Result;

use super::codemod_args::about_a_name;
use super::output;
use crate::report::printable;
use crate::workspace::selection;

/// Say what a codemod changes, and why
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tfmod explain expand-ignore-changes")]
pub struct Args {
    /// A name from `tfmod list`, or a codemod file
    name: String,
}

pub fn run(args: Args) -> Result<u8> {
    let codemods = selection::describe(&args.name).map_err(about_a_name)?;
    let pages = codemods
        .iter()
        .map(|codemod| format!("{}: {}\n\n{}\n", codemod.name(), codemod.summary(), codemod.explanation().trim_end()));
    let text = pages.collect::<Vec<_>>().join("\n");
    output::to_stdout(text.lines().map(|line| printable(line) + "\n").collect::<String>().as_bytes())?;
    Ok(0)
}
