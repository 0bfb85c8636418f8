use super::RunArgs;
use super::recipe::{Part, Recipe};

const EXAMPLES: &str = "\
Examples:
  tfmod bump provider aws 5.100
  tfmod bump terraform '~> 1.9'
  tfmod bump module terraform-aws-modules/vpc/aws 5.21.0
  tfmod bump module '*/acme/modules*' 3f9c2e1 --tag v2.0.0";

/// Change the version of a provider, of Terraform or of a module
///
/// A bare version replaces the lower bound or the pin, and keeps the rest. A constraint replaces the whole.
#[derive(clap::Subcommand)]
#[command(after_help = EXAMPLES)]
pub enum Bump {
    /// Change a provider's constraint
    Provider {
        /// Its name or source, with `*`, `?` and `{a,b}`
        name: String,
        /// A version, a whole constraint, or `>=`, `~>` or `=` alone
        version: String,
        /// Only the constraints that are this one, or start at this version
        #[arg(long, value_name = "OLD")]
        from: Option<String>,
        #[command(flatten)]
        run: RunArgs,
    },
    /// Change `required_version`
    Terraform {
        /// A version, a whole constraint, or `>=`, `~>` or `=` alone
        version: String,
        /// Only the constraints that are this one, or start at this version
        #[arg(long, value_name = "OLD")]
        from: Option<String>,
        #[command(flatten)]
        run: RunArgs,
    },
    /// Change the `version` or the `?ref=` of module calls, in Terragrunt too
    Module {
        /// Their source without `?ref=`, with or without `//subdir`; it takes `*`, `?` and `{a,b}`
        source: String,
        /// A version, a whole constraint or a git ref
        version: String,
        /// Only the calls that are on this version or ref
        #[arg(long, value_name = "OLD")]
        from: Option<String>,
        /// What a comment beside the ref is to call it, such as v1.2.0
        #[arg(long, value_name = "TEXT")]
        tag: Option<String>,
        #[command(flatten)]
        run: RunArgs,
    },
}

impl Bump {
    pub fn into_parts(self) -> (Recipe, RunArgs) {
        let (labels, version, from, tag, run) = match self {
            Self::Provider { name, version, from, run } => {
                (vec!["provider".to_owned(), name], version, from, None, run)
            }
            Self::Terraform { version, from, run } => (vec!["terraform".to_owned()], version, from, None, run),
            Self::Module { source, version, from, tag, run } => {
                (vec!["module".to_owned(), source], version, from, tag, run)
            }
        };
        let step = Part::new("bump", labels.iter().map(String::as_str)).string("to", Some(&version));
        let step = step.string("from", from.as_deref()).string("tag", tag.as_deref());
        let what = if labels.len() == 1 { "Terraform".to_owned() } else { labels.join(" ") };
        let from = from.map(|from| format!(" from {from}")).unwrap_or_default();
        (Recipe::new("bump", &format!("Bump {what}{from} to {}", tag.unwrap_or(version)), step), run)
    }
}
