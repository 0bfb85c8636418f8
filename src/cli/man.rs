use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::CommandFactory;

use super::{Cli, output};

/// Print the man page, or write one for each command
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tfmod man ~/.local/share/man/man1")]
pub struct Args {
    /// Where to write tfmod.1, tfmod-apply.1 and the rest
    dir: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<u8> {
    match args.dir {
        Some(dir) => fs::create_dir_all(&dir)
            .and_then(|()| clap_mangen::generate_to(Cli::command(), &dir))
            .with_context(|| format!("{} cannot be written", dir.display()))?,
        None => {
            let mut page = Vec::new();
            clap_mangen::Man::new(Cli::command().disable_help_subcommand(true)).render(&mut page)?;
            output::to_stdout(&page)?;
        }
    }
    Ok(0)
}
