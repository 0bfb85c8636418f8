use std::sync::Arc;

use anyhow::{Error, Result, ensure};

use super::RunArgs;
use super::recipe::{Part, Recipe};
use crate::refactor;
use crate::workspace::{Options, Workspace};

const EXAMPLES: &str = "\
Examples:
  tfmod rename aws_instance.web app --dry-run
  tfmod rename module.vpc module.network envs/prod
  tfmod rename 'aws_subnet.private[\"a\"]' blue
  tfmod rename provider.aws.east primary
  tfmod rename var.region location modules/app
  tfmod rename var.region location --all";

const PATHS: &str = "The module that declares OLD, or with --all, files or directories to search [default: .]";

/// Rename a resource, data source, module call, local, variable, output, provider alias or instance key, with
/// everything that refers to it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_args = |arg| match arg.get_id().as_str() {
    "paths" => arg.help(PATHS),
    "files_from" | "excludes" | "print_codemod" => arg.requires("all"),
    _ => arg,
})]
pub struct Rename {
    /// TYPE.NAME, data.TYPE.NAME, module.NAME, local.NAME, var.NAME, output.NAME or provider.NAME.ALIAS; for
    /// one instance, with its [KEY]
    old: String,

    /// The new name or key, alone or as a whole address
    new: String,

    /// Rename it in every module under the paths that declares it
    #[arg(long)]
    pub all: bool,

    #[command(flatten)]
    pub run: RunArgs,
}

impl Rename {
    pub fn recipe(&self) -> Result<Recipe> {
        ensure!(self.all, "a rename across modules needs `--all`");
        let step = Part::new("rename", [&*self.old]).string("to", Some(&self.new));
        Ok(Recipe::new("rename", &format!("Rename {} to {}", self.old, self.new), step))
    }

    /// Without `--all`, it is done whole or is an error.
    pub fn run_on_one_module(self) -> Result<u8> {
        let Self { old, new, run: RunArgs { scan, landing, inputs, .. }, .. } = self;
        let rename = Arc::new(refactor::rename::Rename::new(&old, &new).map_err(Error::msg)?);
        let paths = scan.paths(false)?;
        ensure!(paths.len() == 1, "give the directory of one module, or add `--all`");
        let options =
            Options { codemods: vec![rename], terraform: landing.program.terraform.clone(), ..inputs.load()? };
        let workspace = Workspace::open_module(&paths[0], options)?;
        landing.land(&workspace, landing.plan(&workspace))
    }
}
