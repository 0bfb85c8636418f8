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
        /// A version, or a whole constraint
        version: String,
        #[command(flatten)]
        run: RunArgs,
    },
    /// Change `required_version`
    Terraform {
        /// A version, or a whole constraint
        version: String,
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
        let step =
            |labels: &[&str], version: &str| Part::new("bump", labels.iter().copied()).string("to", Some(version));
        let (what, version, step, run) = match self {
            Self::Provider { name, version, run } => {
                (format!("provider {name}"), version.clone(), step(&["provider", &name], &version), run)
            }
            Self::Terraform { version, run } => {
                ("Terraform".to_owned(), version.clone(), step(&["terraform"], &version), run)
            }
            Self::Module { source, version, from, tag, run } => {
                let step =
                    step(&["module", &source], &version).string("from", from.as_deref()).string("tag", tag.as_deref());
                let from = from.map(|from| format!(" from {from}")).unwrap_or_default();
                (format!("module {source}{from}"), tag.unwrap_or(version), step, run)
            }
        };
        (Recipe::new("bump", &format!("Bump {what} to {version}"), step), run)
    }
}
