mod command;
mod fleet_args;
mod login_args;
mod values;

use anyhow::{Result, bail, ensure};

use super::codemod_args::CodemodArgs;
use super::output::{styled_to_stdout, to_stderr, to_stdout};
use crate::bot::campaign::{Branch, default_title};
use crate::bot::forge::Forge;
use crate::bot::outcome::{self, Outcome, Preview, Status};
use crate::bot::{Bot, Campaign};
use crate::finding::Level;
use crate::report::{human, patch, printable};
use crate::workspace::Options;
use fleet_args::FleetArgs;
use login_args::LoginArgs;
use values::matching;

const EXAMPLES: &str = "\
Examples:
  tfmod bot --org acme --dry-run
  tfmod bot --org acme -c aws-6 --draft
  tfmod bot --org acme -- bump module terraform-aws-modules/vpc/aws 5.21.0";

/// Open pull requests with the fixes across GitHub repositories, and keep them up to date
///
/// It logs in with the token in GITHUB_TOKEN, or as a GitHub App. It exits with 2 if any repository failed.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Run bump, set, unset, remove, replace or `rename --all` in place of codemods
    #[arg(last = true, value_name = "COMMAND", conflicts_with_all = ["codemods", "params", "snapshots"])]
    command: Vec<String>,

    /// Show each patch and pull request, and write nothing
    #[arg(short = 'n', long)]
    dry_run: bool,

    /// Include unsafe fixes; the pull request lists them first, with their costs
    #[arg(long = "unsafe")]
    allow_unsafe: bool,

    /// Leave out the files that this pattern matches; written as in .gitignore
    #[arg(long = "exclude", value_name = "PATTERN")]
    excludes: Vec<String>,

    /// How many repositories to clone at a time
    #[arg(short, long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u8).range(1..=64))]
    jobs: u8,

    /// How to print the results
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,

    #[command(flatten)]
    fleet: FleetArgs,
    #[command(flatten)]
    pull_requests: PullRequestArgs,
    #[command(flatten)]
    login: LoginArgs,
    #[command(flatten)]
    codemods: CodemodArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Table,
    Json,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Pull requests")]
struct PullRequestArgs {
    /// Open at most this many; later runs open the rest
    #[arg(long, value_name = "N", default_value_t = 100)]
    max_prs: usize,

    /// Open them as drafts
    #[arg(long)]
    draft: bool,

    /// Put this label on new ones
    #[arg(long = "label", value_name = "NAME")]
    labels: Vec<String>,

    /// The branch, which names the campaign [default: tfmod/fixes, or tfmod/ and the names given with -c, or the command]
    #[arg(long, value_name = "NAME", value_parser = matching(
        r"[A-Za-z0-9_][A-Za-z0-9_-]*([./][A-Za-z0-9_-]+)*", "letters, digits, `-` and `_`, in parts joined by `/` or `.`"
    ))]
    branch: Option<String>,

    /// The title of the commit and of new pull requests
    #[arg(long, value_name = "TEXT", value_parser = matching(r"\S\P{Cc}{0,199}", "one line of up to 200 characters"))]
    title: Option<String>,

    /// The commit's author
    #[arg(long, value_name = "NAME <EMAIL>", default_value = "tfmod <tfmod@noreply.invalid>", value_parser = matching(
        r"[^<>\s][^<>\p{Cc}]* <[^<>\s]+>", "`NAME <EMAIL>`"
    ))]
    author: String,
}

pub fn run(args: Args) -> Result<u8> {
    let Args { dry_run, format, pull_requests, .. } = args;
    let fleet = args.fleet.load()?;
    let options = Options { excludes: args.excludes, ..args.codemods.load_confined()? };
    let (edit, title, branch) = match &args.command[..] {
        [] => (None, default_title(&options), Branch::of_codemods(&options)),
        words => {
            let own = <Args as clap::Args>::augment_args(clap::Command::new("bot"));
            command::parse(words, &own).map(|(edit, title, branch)| (Some(edit), title, branch))?
        }
    };
    let campaign = Campaign {
        edit,
        level: if args.allow_unsafe { Level::Unsafe } else { Level::Safe },
        branch: pull_requests.branch.map_or(branch, Branch::named),
        title: pull_requests.title.unwrap_or(title),
        author: pull_requests.author,
        labels: pull_requests.labels,
        draft: pull_requests.draft,
        options,
    };
    let is_sharded = fleet.shard.is_some();
    let forge = Forge::connect(args.login.load()?, &fleet.owners(), dry_run, to_stderr)?;
    let bot =
        Bot { forge, fleet, campaign, dry_run, max_new_pull_requests: pull_requests.max_prs, jobs: args.jobs.into() };

    let outcomes = bot.run(|outcome| {
        if outcome.is_notable() && !dry_run {
            to_stderr(&printable(&format!("{}: {}", outcome.repository, outcome.status.name())));
        }
    })?;
    // A mistyped filter must not pass for a clean fleet. A shard of a small fleet may well be empty.
    ensure!(is_sharded || !outcomes.is_empty(), "no repository matches; check the filters, and what the login can see");
    match format {
        Format::Json => to_stdout(outcome::json(&outcomes, dry_run).as_bytes())?,
        Format::Table => {
            let previews: String = outcomes.iter().filter_map(preview).collect();
            styled_to_stdout(&(previews + &outcome::table(&outcomes, dry_run)))?;
        }
    }
    match outcome::missed_everywhere(&outcomes) {
        Some(missed) if is_sharded => {
            to_stderr(&human::unchecked(&format!("the command matches nothing in this shard: {missed}")))
        }
        Some(missed) => bail!("the command matches in no repository: {missed}"),
        None => {}
    }
    Ok(if outcomes.iter().any(|outcome| outcome.status == Status::Failed) { 2 } else { 0 })
}

fn preview(outcome: &Outcome) -> Option<String> {
    let Preview { branch, title, body, patch } = outcome.preview.as_ref()?;
    let text = format!("=== {}, branch {branch}: {title}\n\n{body}", outcome.repository);
    let text: String = text.lines().map(|line| printable(line) + "\n").collect();
    Some(format!("{text}\n{}\n", patch::for_terminal(patch.as_bytes())))
}
