use std::sync::Arc;

use anyhow::{Error, Result, ensure};

use super::apply::LandingArgs;
use super::codemod_args::CodemodArgs;
use super::scan_args::ScanArgs;
use crate::codemod::ignore::Ignore;
use crate::workspace::Options;

/// Add an entry to the `ignore_changes` of every resource that matches
#[derive(clap::Args)]
#[command(mut_arg("codemods", |arg| arg.hide(true)), mut_arg("params", |arg| arg.hide(true)))]
pub struct Args {
    /// TYPE.NAME, where `*` stands for any text: 'aws_ecs_service.*'
    address: String,

    /// What to ignore: desired_count, 'tags["Name"]', or a wildcard such as 'rules[*].subnets'
    entry: String,

    #[command(flatten)]
    scan: ScanArgs,
    #[command(flatten)]
    landing: LandingArgs,
    #[command(flatten)]
    inputs: CodemodArgs,
}

pub fn run(args: Args) -> Result<u8> {
    let ignore = Arc::new(Ignore::new(&args.address, &args.entry).map_err(Error::msg)?);
    let options = args.inputs.load()?;
    ensure!(options.codemods.is_empty(), "`tfmod ignore` runs no other codemod; use `tfmod apply -c`");
    let workspace = args.scan.open(Options { codemods: vec![ignore.clone()], ..options })?;
    let plan = args.landing.plan(&workspace);
    ensure!(
        ignore.has_matched() || !plan.problems.is_empty(),
        "no resource matches `{}`; write TYPE.NAME, with `*` for any text",
        args.address
    );
    args.landing.land(&workspace, plan)
}
