use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Error, Result};

use super::apply::LandingArgs;
use crate::model::Inputs;
use crate::refactor::rename::Rename;
use crate::workspace::{Options, Workspace, read_variable_file};

const EXAMPLES: &str = "\
Examples:
  tfmod rename aws_instance.web app --dry-run
  tfmod rename module.vpc module.network envs/prod
  tfmod rename var.region location modules/app";

/// Rename a resource, data source, module call, local, variable or output, with everything that refers to it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// TYPE.NAME, data.TYPE.NAME, module.NAME, local.NAME, var.NAME or output.NAME
    old: String,

    /// The new name, alone or as a whole address
    new: String,

    /// The module that declares it; its repository is searched for callers
    #[arg(default_value = ".")]
    path: PathBuf,

    /// Variable values, for --verify
    #[arg(long = "var-file", value_name = "FILE")]
    var_files: Vec<PathBuf>,

    #[command(flatten)]
    landing: LandingArgs,
}

pub fn run(args: Args) -> Result<u8> {
    let rename = Arc::new(Rename::new(&args.old, &args.new).map_err(Error::msg)?);
    let var_files = args.var_files.iter().map(|path| read_variable_file(path)).collect::<Result<_, _>>()?;
    let options =
        Options { codemods: vec![rename], inputs: Inputs { var_files, ..Inputs::default() }, ..Options::default() };
    let workspace = Workspace::open_module(&args.path, options)?;
    args.landing.land(&workspace, args.landing.plan(&workspace))
}
