use anyhow::Result;

use super::RunArgs;
use super::recipe::{Narrowing, Part, Recipe};

const EXAMPLES: &str = "\
Examples:
  tfmod remove var.legacy_name modules/app
  tfmod remove 'data.aws_caller_identity.*'
  tfmod remove aws_s3_bucket.logs --forget";

/// Delete the blocks or locals that an address matches, if nothing reads them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Remove {
    /// As for `tfmod set`
    address: String,

    /// Write a `removed` block, so that what is deployed is not destroyed
    #[arg(long)]
    forget: bool,

    #[command(flatten)]
    narrowing: Narrowing,
    #[command(flatten)]
    pub run: RunArgs,
}

impl Remove {
    pub fn recipe(&self) -> Result<Recipe> {
        let step = Part::new("delete", []).flag("forget", self.forget);
        let title = format!("{} {}", if self.forget { "Stop managing" } else { "Remove" }, self.address);
        Ok(Recipe::new("remove", &title, self.narrowing.select(&self.address, vec![step], None)?))
    }
}
