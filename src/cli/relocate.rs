use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Error, Result};

use super::apply::LandingArgs;
use super::codemod_args::InputArgs;
use crate::refactor::relocation::Relocation;
use crate::workspace::{Options, Workspace};

const EXAMPLES: &str = "\
Examples:
  tfmod move 'aws_subnet.*' network.tf
  tfmod move 'aws_{vpc,subnet}.*' module.network --new modules/network
  tfmod move aws_iam_role.app module.app
  tfmod move module.app.aws_kms_key.this .
  tfmod move module.app.aws_sqs_queue.jobs module.worker envs/prod";

/// Move blocks to another file or module, with the variables, outputs and `moved` blocks that they then need
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// TYPE.NAME, data.TYPE.NAME, module.NAME or local.NAME, with `*`, `?` and `{a,b}`; it may start with `module.NAME.`
    address: String,

    /// A file, module.NAME, or `.` for the module at PATH
    destination: String,

    /// The module that ADDRESS, DESTINATION and DIR start from
    #[arg(default_value = ".")]
    path: PathBuf,

    /// Make the destination a new module in this directory
    #[arg(long, value_name = "DIR")]
    new: Option<PathBuf>,

    #[command(flatten)]
    landing: LandingArgs,
    #[command(flatten, next_help_heading = "Inputs")]
    inputs: InputArgs,
}

pub fn run(Args { address, destination, path, new, landing, inputs }: Args) -> Result<u8> {
    let relocation = Arc::new(Relocation::new(&address, &destination, new).map_err(Error::msg)?);
    let options =
        Options { codemods: vec![relocation], terraform: landing.program.terraform.clone(), ..inputs.load()? };
    let workspace = Workspace::open_module(&path, options)?;
    landing.land(&workspace, landing.plan(&workspace))
}
