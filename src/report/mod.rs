//! A plan as text: a patch, and findings for people and for programs.

pub mod github;
pub mod human;
pub(crate) mod hunk;
pub mod json;
pub mod markdown;
pub mod patch;
mod redaction;
pub mod sarif;
pub(crate) mod table;
pub(crate) mod upgrades;

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;

use crate::engine::{FileChange, Plan, Reported};
use crate::finding::{Finding, Impact, Level};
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
    /// The root of the git work tree that holds every changed file. A patch's paths may have to start there.
    pub work_tree: Option<&'a Path>,
}

/// What Terraform said of one root module under `--verify`.
#[derive(Clone, Debug)]
pub struct Verification {
    pub root: PathBuf,
    /// Such as `terraform plan`.
    pub command: String,
    /// What differs, and what was not checked. Nothing here holds a value from state, a variable or a plan.
    pub notes: Vec<String>,
    /// Why the changes were not kept. It is empty if they were.
    pub objections: Vec<String>,
}

impl<'a> Report<'a> {
    pub fn new(plan: &'a Plan, mode: Mode, base: &'a Path) -> Self {
        Self { plan, mode, base, work_tree: None }
    }

    pub(crate) fn relative(&self, path: &Path) -> PathBuf {
        relative(path, self.base)
    }

    /// The relative path with `/` between its parts, on every system.
    pub(crate) fn portable(&self, path: &Path) -> String {
        self.relative(path).to_string_lossy().replace(MAIN_SEPARATOR, "/")
    }

    /// The findings that the files on disk still have.
    pub(crate) fn open_findings(self) -> impl Iterator<Item = &'a Reported> {
        self.plan.findings().filter(move |reported| self.mode != Mode::Written || !reported.is_fixed())
    }

    /// The edits of a finding's fix, for the text that its [`location`](Self::location) is in. There are none if the
    /// fix builds on another, if that text has been rewritten since, if it creates a file, or if they may hold a secret.
    pub(crate) fn edits<'r>(&self, reported: &'r Reported) -> &'r [Edit] {
        let is_current = Arc::ptr_eq(&self.location(reported).file, &reported.finding.location.file);
        let can_be_shown = |edit: &Edit| !edit.file.is_absent() && !redaction::may_reveal(edit);
        let fix = reported.finding.fix().filter(|fix| is_current && fix.edits.iter().all(can_be_shown));
        fix.map_or(&[], |fix| &fix.edits)
    }

    /// Where a finding is in the files as they now are on disk. A fix that was written keeps its old place.
    pub(crate) fn location<'r>(&self, reported: &'r Reported) -> &'r Location {
        reported.left_at.as_ref().filter(|_| self.mode == Mode::Written).unwrap_or(&reported.finding.location)
    }

    /// 0 when nothing is left for a person, 1 when something is, and 2 after an error.
    pub fn exit_code(&self) -> u8 {
        let mut tasks = self.plan.findings().filter(|reported| !reported.finding.is_only_information());
        match self.plan.problems.is_empty() {
            true => tasks.any(|reported| self.mode == Mode::Check || !reported.is_fixed()).into(),
            false => 2,
        }
    }
}

/// What a change does to its file.
#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum Action {
    Create,
    Edit,
    Delete,
}

impl Action {
    fn of(change: &FileChange) -> Self {
        match (change.before.is_absent(), change.after.is_absent()) {
            (true, _) => Self::Create,
            (_, true) => Self::Delete,
            _ => Self::Edit,
        }
    }
}

pub(crate) fn relative(path: &Path, base: &Path) -> PathBuf {
    let relative = pathdiff::diff_paths(path, base).unwrap_or_else(|| path.to_owned());
    if relative.as_os_str().is_empty() { ".".into() } else { relative }
}

/// What is said of a finding besides its message, each part with its label.
pub(crate) fn remarks(finding: &Finding) -> impl Iterator<Item = (&'static str, &str)> {
    let parts = [("help", Some(finding.help())), ("evidence", finding.evidence.as_deref()), ("cost", finding.cost())];
    let notes = finding.notes.iter().map(|note| ("note", note.as_str()));
    let impact = finding.impact.filter(|_| !finding.is_only_information()).map(|impact| match impact {
        Impact::Blocking => "blocking",
        Impact::Changed => "a changed default or meaning",
        Impact::Deprecated => "deprecated",
        Impact::Info => "for information",
    });
    // What a safe fix deals with is not left.
    let impact = impact.filter(|_| finding.level() != Level::Safe).map(|text| ("impact", text));
    parts.into_iter().filter_map(|(label, text)| Some((label, text?))).chain(impact).chain(notes)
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
pub(crate) struct Tally {
    pub fixed: usize,
    /// Safe fixes are left only when they are declined at the prompt.
    pub declined: usize,
    pub held_back: usize,
    /// Fixes that land once their module tree can be upgraded.
    pub waiting: usize,
    pub manual: usize,
    /// Findings that are only for information.
    pub notes: usize,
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
            _ if reported.finding.waits => &mut self.waiting,
            _ if reported.finding.is_only_information() => &mut self.notes,
            Level::Safe => &mut self.declined,
            Level::Unsafe => &mut self.held_back,
            Level::Manual => &mut self.manual,
        } += 1;
    }
}

/// `text` with every character that could steer a terminal, or reorder what it shows, written as an escape.
pub(crate) fn printable(text: &str) -> String {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::ChangeSet;
    use crate::finding::Remedy;
    use crate::text::{SourceFile, Span};

    fn every_format(plan: &Plan) -> [String; 5] {
        let report = Report::new(plan, Mode::DryRun, Path::new("/repo"));
        let lines: String = plan.unchecked.iter().map(|line| human::unchecked(line)).collect();
        [
            lines + &human::summary(report),
            json::document(report, &[]),
            markdown::document(report, &[]),
            sarif::document(report),
            github::annotations(report),
        ]
    }

    #[test]
    fn what_was_not_checked_is_in_every_format_and_is_no_error() {
        let plan = Plan { files_scanned: 1, unchecked: vec!["no schema for oci".to_owned()], ..Plan::default() };
        let texts = every_format(&plan);
        for text in &texts {
            assert!(text.contains("no schema for oci") && !text.contains("Nothing to fix"), "{text}");
        }
        assert!(texts[3].contains("\"executionSuccessful\": true"));
        assert_eq!(Report::new(&plan, Mode::Check, Path::new("/repo")).exit_code(), 0);
    }

    #[test]
    fn created_and_deleted_files_are_named_and_their_values_are_not() {
        let created = |path: &str| FileChange {
            path: path.into(),
            before: SourceFile::absent(path),
            after: SourceFile::new(path, "a = \"hunter2\"\n"),
        };
        let changes = vec![created("/repo/new/a.tfvars"), created("/repo/a.tfvars").reversed()];
        let location = Location::new(&changes[1].before, Span::new(0, 1));
        let finding = Finding::new("var.a", location, "moves", Remedy::Manual(String::new()));
        let view = hunk::View {
            progress: (1, 1),
            findings: vec![&finding],
            changes: &changes,
            base: "/repo".as_ref(),
            width: 80,
        };
        let prompt = view.render();
        assert!(
            prompt.contains("(new file)") && prompt.contains("(deleted)") && prompt.contains("a = (hidden)"),
            "{prompt}"
        );

        let set = ChangeSet {
            joined: Vec::new(),
            dir: "/repo".into(),
            repository: "/repo".into(),
            changes,
            findings: Vec::new(),
        };
        let [human, json, markdown, ..] = every_format(&Plan { change_sets: vec![set], ..Plan::default() });
        assert_eq!(human, "Would change 2 files.\nIt would create `new/a.tfvars`.\nIt would delete `a.tfvars`.");
        assert!(json.contains("\"action\": \"create\"") && json.contains("\"action\": \"delete\""), "{json}");
        assert!(markdown.contains("--- /dev/null\n+++ b/new/a.tfvars\n@@ -0,0 +1,1 values hidden @@\n+a = (hidden)\n"));
        assert!(!(json + &markdown + &prompt).contains("hunter2"));
    }
}
