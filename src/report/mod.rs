//! A plan as text: a patch, and findings for people and for programs.

pub mod human;
pub mod markdown;
pub mod patch;

use std::path::{Path, PathBuf};

use crate::engine::{Plan, Reported};
use crate::finding::Level;
use crate::text::Location;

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

impl Report<'_> {
    pub fn relative(&self, path: &Path) -> PathBuf {
        relative(path, self.base)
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
        for reported in findings {
            *match reported.finding.level() {
                _ if reported.is_fixed() => &mut tally.fixed,
                Level::Safe => &mut tally.declined,
                Level::Unsafe => &mut tally.held_back,
                Level::Manual => &mut tally.manual,
            } += 1;
        }
        tally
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
