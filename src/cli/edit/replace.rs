use anyhow::Result;

use super::RunArgs;
use super::recipe::{Narrowing, Part, Recipe};
use crate::rewrite::spacing::spaced;

const EXAMPLES: &str = "\
Examples:
  tfmod replace aws_s3_bucket.logs.arn module.logs.arn
  tfmod replace 'lookup($MAP, $KEY)' '$MAP[$KEY]'
  tfmod replace 'list($$$ITEMS)' '[$$$ITEMS]' --in 'module.*'";

/// Replace each expression that matches a pattern
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Replace {
    /// An expression, in which `$NAME` stands for any one and `$$$NAME` for any arguments or elements
    pattern: String,

    /// What to write in its place, with the same holes
    replacement: String,

    /// Only in what this address matches, as for `tfmod set`
    #[arg(long = "in", value_name = "ADDRESS", default_value = "*", hide_default_value = true)]
    address: String,

    #[command(flatten)]
    narrowing: Narrowing,
    #[command(flatten)]
    pub run: RunArgs,
}

impl Replace {
    pub fn recipe(&self) -> Result<Recipe> {
        let step = Part::new("replace", [])
            .string("pattern", Some(&self.pattern))
            .string("with", Some(&spaced(&self.replacement)));
        let title = format!("Replace {} with {}", self.pattern, self.replacement);
        Ok(Recipe::new("replace", &title, self.narrowing.select(&self.address, vec![step], None)?))
    }
}
