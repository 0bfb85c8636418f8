use anyhow::Result;

use super::output;
use crate::catalogue;

/// List the codemods that come with tfmod
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<u8> {
    let defaults = catalogue::defaults();
    let names = catalogue::shipped_names();
    let width = names.iter().map(String::len).max().unwrap_or(0);
    let line = |codemod: std::sync::Arc<dyn crate::codemod::Codemod>| {
        let kind = if defaults.iter().any(|default| default.name() == codemod.name()) { "default" } else { "opt-in " };
        format!("{:width$}  {kind}  {}\n", codemod.name(), codemod.summary())
    };
    output::to_stdout(
        names.iter().filter_map(|name| catalogue::shipped(name)).map(line).collect::<String>().as_bytes(),
    )?;
    Ok(0)
}
