use std::sync::Arc;

use anyhow::{Error, Result, ensure};

use super::apply::LandingArgs;
use super::codemod_args::InputArgs;
use super::scan_args::ScanArgs;
use crate::codemod::ignore::Ignore;
use crate::workspace::Options;

const EXAMPLES: &str = "\
Examples:
  tfmod ignore 'aws_ecs_service.*' desired_count
  tfmod ignore aws_instance.web 'tags[\"Owner\"]' envs/prod
  tfmod ignore '*.edge' 'rules[*].subnets' --count rules=8";

/// Add an entry to the `ignore_changes` of every resource that matches
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// TYPE.NAME, where `*` stands for any text: 'aws_ecs_service.*'
    address: String,

    /// What to ignore: desired_count, 'tags["Name"]', or a wildcard such as 'rules[*].subnets'
    entry: String,

    #[command(flatten)]
    scan: ScanArgs,
    #[command(flatten)]
    landing: LandingArgs,
    #[command(flatten, next_help_heading = "Lengths and schemas")]
    inputs: InputArgs,
}

pub fn run(args: Args) -> Result<u8> {
    let ignore = Arc::new(Ignore::new(&args.address, &args.entry).map_err(Error::msg)?);
    let options = Options { codemods: vec![ignore.clone()], ..args.inputs.load()? };
    let workspace = args.scan.open(options, &args.landing.program)?;
    let plan = args.landing.plan(&workspace);
    ensure!(
        ignore.has_matched() || !plan.problems.is_empty(),
        "no resource matches `{}`; write TYPE.NAME, with `*` for any text",
        args.address
    );
    args.landing.land(&workspace, plan)
}
