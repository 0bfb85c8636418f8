use std::sync::Arc;
use std::thread;

use anyhow::Result;

use super::apply::LandingArgs;
use super::codemod_args::InputArgs;
use super::scan_args::ScanArgs;
use crate::refactor::pairing::{Changes, Pairing};
use crate::report::Mode;
use crate::workspace::{Options, revision};

const EXAMPLES: &str = "\
Examples:
  tfmod moved --dry-run                  Show the blocks for your uncommitted edits
  tfmod moved -i                         Decide on each, and on the likely ones too
  tfmod moved --check --since main...    Guard a branch

Exit status:
  0 if no block is missing, 1 if one is or may be, 2 after an error";

/// Write the `moved` blocks that edits made by hand need, and list what is going to be destroyed
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    scan: ScanArgs,

    /// The git revision to compare the working tree with; `main...` is where this branch left `main` [default: HEAD]
    #[arg(long, value_name = "REF")]
    since: Option<String>,

    /// Write nothing, and exit with 1 if a block is missing
    #[arg(long, conflicts_with_all = ["dry_run", "interactive", "verify"])]
    check: bool,

    #[command(flatten)]
    landing: LandingArgs,
    #[command(flatten, next_help_heading = "Inputs")]
    inputs: InputArgs,
}

pub fn run(Args { scan, since, check, landing, inputs }: Args) -> Result<u8> {
    let (options, scan) = (inputs.load()?, scan.listed()?);
    let (paths, name) = (scan.paths(false)?, since.as_deref().unwrap_or("HEAD"));
    let pairing = Arc::new(Pairing::new(name));
    let ask_git = || {
        let (changes, outcome) = match revision::changes(&paths, since.as_deref()) {
            Ok(changes) => (changes, Ok(())),
            Err(problem) => (Changes::default(), Err(problem)),
        };
        let has_changed = !changes.old_texts.is_empty() || !changes.unchecked.is_empty();
        pairing.learn(changes);
        outcome.map(|()| has_changed)
    };
    let (planned, has_changed) = thread::scope(|scope| {
        let has_changed = scope.spawn(ask_git);
        let workspace = scan.open(Options { codemods: vec![pairing.clone()], ..options }, &landing.program);
        let planned = workspace.map(|workspace| (landing.plan(&workspace), workspace));
        (planned, has_changed.join().expect("asking git does not panic"))
    });
    if !has_changed? {
        let mode = if check { Mode::Check } else { landing.mode() };
        return landing.output.finish_with_nothing(mode, &format!("no Terraform file has changed since {name}"));
    }
    let (plan, workspace) = planned?;
    if check { landing.output.finish(&plan, Mode::Check) } else { landing.land(&workspace, plan) }
}
