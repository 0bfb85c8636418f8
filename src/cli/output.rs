//! Printing. A closed pipe ends the output quietly, and colour is kept only on a terminal.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result};

use crate::engine::Plan;
use crate::report::{Mode, Report, human, patch};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// Print only errors, and the patch of a dry run
    #[arg(short, long)]
    quiet: bool,

    /// Exit with 0 when findings remain; errors still give 2
    #[arg(long)]
    exit_zero: bool,
}

impl OutputArgs {
    /// Prints what became of `plan`, and gives the exit code.
    pub fn finish(&self, plan: &Plan, mode: Mode) -> Result<u8> {
        let report =
            Report { plan, mode, base: &dunce::canonicalize(".").context("the working directory cannot be read")? };
        if mode == Mode::DryRun {
            let patch = patch::patch(report);
            if io::stdout().is_terminal() {
                styled_to_stdout(&patch::for_terminal(&patch))
            } else {
                to_stdout(&patch)
            }?;
        }
        let findings = plan.findings().filter(|_| !self.quiet).map(|reported| human::finding(report, reported));
        let problems = plan.problems.iter().map(|problem| human::problem(report, problem));
        let parts: Vec<_> = findings.chain(problems).chain((!self.quiet).then(|| human::summary(report))).collect();
        if !parts.is_empty() {
            to_stderr(&parts.join("\n"));
        }
        Ok(Some(report.exit_code()).filter(|&code| !(self.exit_zero && code == 1)).unwrap_or(0))
    }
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
        anstream::ColorChoice::Never => anstream::adapter::strip_str(text).flat_map(str::bytes).collect(),
        _ => text.into(),
    }
}
