//! Turns what one provider says of itself into its two files for `schemas/`. `schemas/regenerate` calls it.

use std::fs;

use anyhow::{Context, Result, bail};
use tfmod::internals::{pack, read_provider_json};
use tfmod::text::SourceFile;

fn main() -> Result<()> {
    let [_, schema, rules, stem] = &std::env::args().collect::<Vec<_>>()[..] else {
        bail!("usage: pack_schema JSON RULES OUTPUT_STEM")
    };
    let providers = read_provider_json(&SourceFile::new(schema, fs::read(schema)?))?;
    let types = providers.values().next().context("the file describes no provider")?;
    fs::write(format!("{stem}.bin"), pack(types)?)?;
    Ok(fs::write(format!("{stem}.rules"), zstd::bulk::compress(&fs::read(rules)?, 19)?)?)
}
