//! Printing. A closed pipe ends the output quietly, and colour is kept only on a terminal.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::engine::{Plan, up_to};
use crate::finding::Level;
use crate::report::{Mode, Report, Verification, github, human, json, markdown, patch, sarif, table, upgrades};
use crate::workspace::{Workspace, on_workers};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// What to print on standard output
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,

    /// Print only errors, and what belongs on standard output
    #[arg(short, long)]
    quiet: bool,

    /// Exit with 0 when findings remain; errors still give 2
    #[arg(long)]
    exit_zero: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// The patch of a dry run; findings go to standard error
    Human,
    /// Findings, edits, patches and errors, for scripts
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// Annotations for GitHub Actions
    Github,
    /// A report for a pull request or a job summary
    Markdown,
}

impl OutputArgs {
    /// Plans the fixes of at most `level`, with a progress bar.
    pub fn plan(&self, workspace: &Workspace, level: Level) -> Plan {
        let bar = self.progress("{wide_bar} {pos}/{len} modules");
        bar.set_length(workspace.module_count() as u64);
        workspace.plan(&up_to(level), &|| bar.inc(1))
    }

    /// It is drawn only on a terminal, and is wiped when it is dropped.
    pub fn progress(&self, template: &'static str) -> ProgressBar {
        let bar = if self.quiet { ProgressBar::hidden() } else { ProgressBar::no_length() };
        bar.with_style(ProgressStyle::with_template(template).expect("the template is valid"))
    }

    pub fn note(&self, line: &str) {
        if !self.quiet {
            to_stderr(&human::note(line));
        }
    }

    /// Prints what became of `plan`, and gives the exit code.
    pub fn finish(&self, plan: &Plan, mode: Mode) -> Result<u8> {
        self.finish_with(plan, mode, &[], |_| true)
    }

    /// Prints an empty result, and `why` in place of the summary.
    pub fn finish_with_nothing(&self, mode: Mode, why: &str) -> Result<u8> {
        self.note(why);
        Self { quiet: true, ..*self }.finish(&Plan::default(), mode)
    }

    /// As [`finish`](Self::finish), showing people only the findings of the levels that `is_news`.
    pub fn finish_with(
        &self,
        plan: &Plan,
        mode: Mode,
        verifications: &[Verification],
        is_news: impl Fn(Level) -> bool,
    ) -> Result<u8> {
        let base = working_directory()?;
        let report = Report { work_tree: work_tree(plan), ..Report::new(plan, mode, &base) };
        let mut patch_directory = base.as_path();
        match self.format {
            Format::Human if mode != Mode::DryRun => Ok(()),
            Format::Human if io::stdout().is_terminal() => {
                styled_to_stdout(&patch::for_terminal(&on_workers(|| patch::for_reading(report))))
            }
            Format::Human => {
                patch_directory = patch::directory(report);
                to_stdout(&on_workers(|| patch::patch(report)))
            }
            Format::Json => to_stdout(json::document(report, verifications).as_bytes()),
            Format::Sarif => to_stdout(sarif::document(report).as_bytes()),
            Format::Github => to_stdout(github::annotations(report).as_bytes()),
            Format::Markdown => to_stdout(markdown::document(report, verifications).as_bytes()),
        }?;

        let mut parts = Vec::new();
        if !self.quiet {
            let is_shown = |level| self.format == Format::Human && is_news(level);
            let mut findings: Vec<_> = plan.findings().filter(|reported| is_shown(reported.finding.level())).collect();
            findings.sort_by_key(|reported| !reported.finding.waits);
            parts = on_workers(|| findings.par_iter().map(|reported| human::finding(report, reported)).collect());
            let waiting = findings.partition_point(|reported| reported.finding.waits);
            if let Some(last) = parts[..waiting].last_mut() {
                last.push('\n');
            }
            parts.extend(verifications.iter().map(|verification| human::verification(report, verification)));
        }
        parts.extend(plan.problems.iter().map(|problem| human::problem(report, problem)));
        if !self.quiet {
            parts.extend(plan.unchecked.iter().map(|line| human::unchecked(line)));
            parts.extend([table::for_terminal(report), upgrades::for_terminal(report)].into_iter().flatten());
            parts.push(human::summary(report));
            parts.extend((patch_directory != base).then(|| human::where_to_apply(report, patch_directory)));
        }
        if !parts.is_empty() {
            to_stderr(&parts.join("\n"));
        }
        Ok(Some(report.exit_code()).filter(|&code| !(self.exit_zero && code == 1)).unwrap_or(0))
    }
}

/// The root of the git work tree that holds every file that `plan` changes.
fn work_tree(plan: &Plan) -> Option<&Path> {
    let holds_all = |dir: &Path| plan.changes().all(|change| change.path.starts_with(dir));
    plan.changes().next()?.path.ancestors().skip(1).find(|dir| holds_all(dir) && dir.join(".git").exists())
}

pub fn working_directory() -> Result<PathBuf> {
    dunce::canonicalize(".").context("the working directory cannot be read")
}

/// Writes exactly these bytes.
pub fn to_stdout(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other.context("standard output cannot be written"),
    }
}

pub fn styled_to_stdout(text: &str) -> Result<()> {
    to_stdout(&styled(text, anstream::AutoStream::choice(&io::stdout())))
}

/// Writes `text` and a line end. There is nowhere to report a failure.
pub fn to_stderr(text: &str) {
    _ = io::stderr().write_all(&styled(&format!("{text}\n"), anstream::AutoStream::choice(&io::stderr())));
}

/// Stripping in memory makes one write, where a stripping stream would make one for each run of plain text.
fn styled(text: &str, choice: anstream::ColorChoice) -> Vec<u8> {
    match choice {
        anstream::ColorChoice::Never => anstream::adapter::strip_str(text).collect::<String>().into_bytes(),
        _ => text.into(),
    }
}
