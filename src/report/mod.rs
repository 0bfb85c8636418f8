//! A plan as text: a patch, and findings for people and for programs.

pub mod github;
pub mod human;
pub mod hunk;
pub mod json;
pub mod markdown;
pub mod patch;
pub mod sarif;
pub mod table;

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;

use crate::engine::{Plan, Reported};
use crate::finding::{Finding, Level};
use crate::text::{Edit, Location};

/// What became of a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Check,
    DryRun,
    Written,
}

/// A plan, and how to show it.
#[derive(Clone, Copy)]
pub struct Report<'a> {
    pub plan: &'a Plan,
    pub mode: Mode,
    /// Paths are shown relative to this directory.
    pub base: &'a Path,
}

/// What Terraform said of one root module under `--verify`.
#[derive(Clone, Debug)]
pub struct Verification {
    pub root: PathBuf,
    /// Such as `terraform plan`.
    pub command: String,
    /// What differs. It holds no value from a plan.
    pub notes: Vec<String>,
    /// Why the changes were not kept. It is empty if they were.
    pub objections: Vec<String>,
}

impl<'a> Report<'a> {
    pub fn relative(&self, path: &Path) -> PathBuf {
        relative(path, self.base)
    }

    /// The relative path with `/` between its parts, on every system.
    pub fn portable(&self, path: &Path) -> String {
        self.relative(path).to_string_lossy().replace(MAIN_SEPARATOR, "/")
    }

    /// The findings that the files on disk still have.
    pub fn open_findings(self) -> impl Iterator<Item = &'a Reported> {
        self.plan.findings().filter(move |reported| self.mode != Mode::Written || !reported.is_fixed())
    }

    /// The edits of a finding's fix, for the text that its [`location`](Self::location) is in. There are none if the
    /// fix builds on another, or if that text has been rewritten since.
    pub fn edits<'r>(&self, reported: &'r Reported) -> &'r [Edit] {
        let is_current = Arc::ptr_eq(&self.location(reported).file, &reported.finding.location.file);
        reported.finding.fix().filter(|_| is_current).map_or(&[], |fix| &fix.edits)
    }

    /// Where a finding is in the files as they now are on disk. A fix that was written keeps its old place.
    pub fn location<'r>(&self, reported: &'r Reported) -> &'r Location {
        reported.left_at.as_ref().filter(|_| self.mode == Mode::Written).unwrap_or(&reported.finding.location)
    }

    /// 0 when nothing is left for a person, 1 when something is, and 2 after an error.
    pub fn exit_code(&self) -> u8 {
        match self.plan.problems.is_empty() {
            true => self.plan.findings().any(|reported| self.mode == Mode::Check || !reported.is_fixed()).into(),
            false => 2,
        }
    }
}

pub fn relative(path: &Path, base: &Path) -> PathBuf {
    let relative = pathdiff::diff_paths(path, base).unwrap_or_else(|| path.to_owned());
    if relative.as_os_str().is_empty() { ".".into() } else { relative }
}

/// What is said of a finding besides its message, each part with its label.
pub fn remarks(finding: &Finding) -> impl Iterator<Item = (&'static str, &str)> {
    let parts = [("help", Some(finding.help())), ("evidence", finding.evidence.as_deref()), ("cost", finding.cost())];
    let notes = finding.notes.iter().map(|note| ("note", note.as_str()));
    parts.into_iter().filter_map(|(label, text)| Some((label, text?))).chain(notes)
}

/// Everything about a finding as plain lines, for formats that have one text for it.
fn description(finding: &Finding) -> String {
    let today = finding.today.as_deref().map(|today| ("today", today));
    let lines =
        today.into_iter().chain(remarks(finding)).map(|(label, text)| format!("\n{label}: {}", printable(text)));
    printable(&format!("{}: {}", finding.subject, finding.message)) + &lines.collect::<String>()
}

/// How many findings were fixed, and how many are left at each level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub fixed: usize,
    /// Safe fixes are left only when they are declined at the prompt.
    pub declined: usize,
    pub held_back: usize,
    pub manual: usize,
}

impl<'a> FromIterator<&'a Reported> for Tally {
    fn from_iter<Findings: IntoIterator<Item = &'a Reported>>(findings: Findings) -> Self {
        let mut tally = Self::default();
        findings.into_iter().for_each(|reported| tally.add(reported));
        tally
    }
}

impl Tally {
    fn add(&mut self, reported: &Reported) {
        *match reported.finding.level() {
            _ if reported.is_fixed() => &mut self.fixed,
            Level::Safe => &mut self.declined,
            Level::Unsafe => &mut self.held_back,
            Level::Manual => &mut self.manual,
        } += 1;
    }
}

/// `text` with every character that could steer a terminal, or reorder what it shows, written as an escape.
pub fn printable(text: &str) -> String {
    let steers =
        |c: char| c.is_control() && c != '\t' || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().fold(String::with_capacity(text.len()), |mut safe, c| {
        if steers(c) {
            safe.extend(c.escape_default())
        } else {
            safe.push(c)
        }
        safe
    })
}
