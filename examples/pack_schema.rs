//! Turns one provider's `terraform providers schema -json` into a file for `schemas/`. `schemas/regenerate` calls it.

use anyhow::{Context, Result, bail};
use tfmod::internals::{pack, read_provider_json};
use tfmod::text::SourceFile;

fn main() -> Result<()> {
    let [_, input, output] = &std::env::args().collect::<Vec<_>>()[..] else { bail!("usage: pack_schema JSON OUTPUT") };
    let providers = read_provider_json(&SourceFile::new(input, std::fs::read(input)?))?;
    let types = providers.values().next().context("the file describes no provider")?;
    Ok(std::fs::write(output, pack(types)?)?)
}
