use anyhow::Result;

use super::RunArgs;
use super::recipe::{Narrowing, Part, Recipe};

const SET_EXAMPLES: &str = "\
Examples:
  tfmod set 'aws_*.*' tags.Owner '\"platform\"'
  tfmod set 'aws_db_instance.*' lifecycle.prevent_destroy true envs/prod
  tfmod set terraform backend.use_lockfile true
  tfmod set module.project services '\"iap.googleapis.com\"' --append";

const UNSET_EXAMPLES: &str = "\
Examples:
  tfmod unset terraform backend.dynamodb_table
  tfmod unset 'aws_*.*' tags.Legacy
  tfmod unset module.project services --element '\"iap.googleapis.com\"'";

/// Set an argument, a map key or a list element wherever an address matches
#[derive(clap::Args)]
#[command(after_help = SET_EXAMPLES)]
pub struct Set {
    /// TYPE.NAME, data.TYPE.NAME, module.NAME, var.NAME, local.NAME, output.NAME, provider.NAME or terraform, with `*`, `?` and `{a,b}`
    address: String,

    /// A path: instance_type, tags.Owner, 'tags["k8s.io/role"]', backend.bucket
    argument: String,

    /// HCL code, so a string needs its quotes: '"t3.medium"'
    #[arg(allow_negative_numbers = true)]
    value: String,

    /// Add VALUE to the list, unless it is there
    #[arg(long)]
    append: bool,

    /// For a module call: give its module the variable if it has none, with a default of null
    #[arg(long)]
    declare: bool,

    /// The type of that variable: string, 'list(string)'
    #[arg(long = "type", value_name = "TYPE", requires = "declare")]
    variable_type: Option<String>,

    /// Its description
    #[arg(long, value_name = "TEXT", requires = "declare")]
    description: Option<String>,

    /// Its default, for the callers that pass nothing; it is HCL code
    #[arg(long, value_name = "VALUE", requires = "declare", allow_negative_numbers = true)]
    default: Option<String>,

    #[command(flatten)]
    narrowing: Narrowing,
    #[command(flatten)]
    pub run: RunArgs,
}

/// Take an argument, a nested block, a map key or a list element out wherever an address matches
#[derive(clap::Args)]
#[command(after_help = UNSET_EXAMPLES)]
pub struct Unset {
    /// As for `tfmod set`
    address: String,

    /// A path, as for `tfmod set`
    argument: String,

    /// Take only this element out of the list; it is HCL code
    #[arg(long, value_name = "VALUE", allow_negative_numbers = true)]
    element: Option<String>,

    #[command(flatten)]
    narrowing: Narrowing,
    #[command(flatten)]
    pub run: RunArgs,
}

impl Set {
    pub fn recipe(&self) -> Result<Recipe> {
        let Self { address, argument, value, append, .. } = self;
        let step = Part::new(if *append { "append" } else { "set" }, [&**argument]);
        let step = step.code("code", "VALUE", Some(value))?.flag("overwrite", !append).flag("parents", true);
        let title = match append {
            true => format!("Add {value} to {argument} of {address}"),
            false => format!("Set {argument} of {address} to {value}"),
        };
        let steps = self.declare.then(|| self.declaration()).transpose()?.into_iter().chain([step]).collect();
        Ok(Recipe::new("set", &title, self.narrowing.select(address, steps, None)?))
    }

    fn declaration(&self) -> Result<Part> {
        let step = Part::new("declare", self.argument.split(['.', '[']).next());
        let step = step.code("type", "--type", self.variable_type.as_deref())?;
        step.string("description", self.description.as_deref()).code("default", "--default", self.default.as_deref())
    }
}

impl Unset {
    pub fn recipe(&self) -> Result<Recipe> {
        let Self { address, argument, element, .. } = self;
        let step =
            Part::new("remove", [&**argument]).code("element", "--element", element.as_deref())?.flag("parents", true);
        let title = match element {
            Some(element) => format!("Take {element} out of {argument} of {address}"),
            None => format!("Unset {argument} of {address}"),
        };
        // With a `when`, a removal counts as what was asked for, and so as safe.
        Ok(Recipe::new("unset", &title, self.narrowing.select(address, vec![step], Some("true"))?))
    }
}
