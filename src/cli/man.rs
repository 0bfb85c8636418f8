use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::CommandFactory;
use clap_mangen::Man;

use super::{Cli, output};

/// Print the man page, or write one for each command
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tfmod man ~/.local/share/man/man1")]
pub struct Args {
    /// Where to write tfmod.1, tfmod-apply.1 and the rest
    dir: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<u8> {
    let mut tfmod = Cli::command().disable_help_subcommand(true);
    tfmod.build();
    for command in [&tfmod].into_iter().chain(tfmod.get_subcommands().filter(|_| args.dir.is_some())) {
        let man = Man::new(command.clone()).source(concat!("tfmod ", env!("CARGO_PKG_VERSION")));
        let mut page = Vec::new();
        man.render(&mut page)?;
        // The examples come out under a heading that says nothing, and would be refilled like prose.
        let page = String::from_utf8(page)?.replace(".SH EXTRA\nExamples:\n", ".SH EXAMPLES\n.nf\n");
        match &args.dir {
            Some(dir) => fs::create_dir_all(dir)
                .and_then(|()| fs::write(dir.join(man.get_filename()), page))
                .with_context(|| format!("{} cannot be written", dir.display()))?,
            None => output::to_stdout(page.as_bytes())?,
        }
    }
    Ok(0)
}
