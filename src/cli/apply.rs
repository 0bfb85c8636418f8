use anyhow::Result;

use super::codemod_args::{CodemodArgs, ProgramArgs};
use super::output::{self, OutputArgs};
use super::prompt;
use super::scan_args::ScanArgs;
use super::signals::{Hold, INTERRUPTED};
use crate::engine::Plan;
use crate::finding::Level;
use crate::report::{Mode, Verification, printable, relative};
use crate::workspace::verify::{Depth, Updates, Verifier};
use crate::workspace::{Workspace, write};

const EXAMPLES: &str = "\
Examples:
  tfmod apply --dry-run                  Show the safe fixes as a patch
  tfmod apply -i                         Decide on each fix
  tfmod apply --unsafe --verify=plan     Fix, and compare Terraform's plans
  tfmod apply repos/* --format json      Fix many checkouts, for a script

Exit status:
  0 if nothing is left for a person, 1 if findings remain, 2 after an error";

/// Fix what the codemods find
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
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

    /// Show each fix and ask, as `git add -p` does
    #[arg(short, long)]
    interactive: bool,

    /// Apply unsafe fixes too; each finding says what its fix costs
    #[arg(long = "unsafe")]
    allow_unsafe: bool,

    /// Keep only the changes that your own Terraform accepts, in a private copy; it never applies
    #[arg(long, value_enum, value_name = "HOW")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "validate")]
    verify: Option<Verify>,

    #[command(flatten)]
    pub program: ProgramArgs,

    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Verify {
    /// The changed code must be valid
    Validate,
    /// No plan may gain a change; with --unsafe, it may gain updates
    Plan,
}

pub fn run(args: Args) -> Result<u8> {
    let workspace = args.scan.open(args.codemods.load()?, &args.landing.program)?;
    args.landing.land(&workspace, args.landing.plan(&workspace))
}

impl LandingArgs {
    pub(super) fn level(&self) -> Level {
        if self.allow_unsafe { Level::Unsafe } else { Level::Safe }
    }

    pub(super) fn mode(&self) -> Mode {
        if self.dry_run { Mode::DryRun } else { Mode::Written }
    }

    pub fn plan(&self, workspace: &Workspace) -> Plan {
        self.output.plan(workspace, self.level())
    }

    /// Reviews, verifies and writes `plan` as the flags say, prints the result, and gives the exit code.
    pub fn land(&self, workspace: &Workspace, mut plan: Plan) -> Result<u8> {
        if self.interactive && prompt::review(workspace, &mut plan, self.level())?.is_break() {
            return Ok(interrupted());
        }
        let Some(verifications) = self.verify(workspace, &mut plan)? else { return Ok(interrupted()) };
        let was_interrupted = !self.dry_run && write_whole(&mut plan);
        let is_news = |level| !self.interactive || level == Level::Manual;
        let code = self.output.finish_with(&plan, self.mode(), &verifications, is_news)?;
        // A fix that the engine refused has failed verification, even if Terraform never saw it.
        let has_failed = self.verify.is_some() && plan.findings().any(|reported| reported.finding.is_refused);
        Ok(if was_interrupted {
            INTERRUPTED
        } else if has_failed {
            2
        } else {
            code
        })
    }

    /// Gives nothing after an interrupt.
    fn verify(&self, workspace: &Workspace, plan: &mut Plan) -> Result<Option<Vec<Verification>>> {
        let Some(how) = self.verify else { return Ok(Some(Vec::new())) };
        let signals = Hold::begin();
        let (base, spinner) = (output::working_directory()?, self.output.progress("{spinner} verifying {wide_msg}"));
        spinner.enable_steady_tick(std::time::Duration::from_millis(100));
        let verifier = Verifier {
            depth: match how {
                Verify::Validate => Depth::Validate,
                Verify::Plan => Depth::Plan,
            },
            updates: if self.allow_unsafe { Updates::Accepted } else { Updates::Refused },
            program: self.program.terraform.as_deref(),
            stop: signals.flag(),
            progress: &|root| spinner.set_message(printable(&relative(root, &base).to_string_lossy())),
        };
        Ok(verifier.keep_verified(workspace, plan)?)
    }
}

/// Writes all of `plan` whatever signal arrives, and says whether one did.
fn write_whole(plan: &mut Plan) -> bool {
    let signals = Hold::begin();
    write::write_plan(plan);
    signals.end()
}

pub(super) fn interrupted() -> u8 {
    output::to_stderr("Interrupted. Every file is as it was.");
    INTERRUPTED
}
