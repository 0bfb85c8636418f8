use anyhow::Result;

use super::codemod_args::CodemodArgs;
use super::output::OutputArgs;
use super::scan_args::ScanArgs;
use crate::engine::{Plan, up_to};
use crate::finding::Level;
use crate::report::Mode;
use crate::workspace::{Workspace, write};

/// Fix what the codemods find
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scan: ScanArgs,
    #[command(flatten)]
    landing: LandingArgs,
    #[command(flatten)]
    codemods: CodemodArgs,
}

/// How a plan is made and what becomes of it, for every command that edits.
#[derive(clap::Args)]
pub struct LandingArgs {
    /// Print a patch for `git apply`, and write nothing
    #[arg(short = 'n', long)]
    dry_run: bool,

    /// Apply unsafe fixes too; each finding says what its fix costs
    #[arg(long = "unsafe")]
    allow_unsafe: bool,

    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args) -> Result<u8> {
    let workspace = args.scan.open(args.codemods.load()?)?;
    args.landing.land(&workspace, args.landing.plan(&workspace))
}

impl LandingArgs {
    pub fn plan(&self, workspace: &Workspace) -> Plan {
        workspace.plan(&up_to(if self.allow_unsafe { Level::Unsafe } else { Level::Safe }), &|| {})
    }

    pub fn land(&self, _workspace: &Workspace, mut plan: Plan) -> Result<u8> {
        if self.dry_run {
            return self.output.finish(&plan, Mode::DryRun);
        }
        write::write_plan(&mut plan);
        self.output.finish(&plan, Mode::Written)
    }
}
