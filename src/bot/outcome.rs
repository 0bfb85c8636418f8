//! What became of each repository, as a table and as JSON.

use serde::Serialize;
use serde_json::{Map, json};

use crate::prose::count;
use crate::report::printable;

/// Raised when a field of the JSON changes its meaning or goes.
const JSON_VERSION: u32 = 1;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "String")]
pub enum Status {
    Opened,
    Updated,
    Unchanged,
    Closed,
    Deferred,
    Declined,
    LeftToOwner,
    FindingsOnly,
    PartlyChecked,
    Clean,
    Skipped,
    Failed,
}

const STATUSES: [(Status, &str); 12] = [
    (Status::Opened, "opened"),
    (Status::Updated, "updated"),
    (Status::Unchanged, "unchanged"),
    (Status::Closed, "closed"),
    (Status::Deferred, "deferred"),
    (Status::Declined, "declined"),
    (Status::LeftToOwner, "left to its owner"),
    (Status::FindingsOnly, "findings only"),
    (Status::PartlyChecked, "partly checked"),
    (Status::Clean, "clean"),
    (Status::Skipped, "skipped"),
    (Status::Failed, "failed"),
];

impl Status {
    pub fn name(self) -> &'static str {
        STATUSES[self as usize].1
    }
}

impl From<Status> for String {
    fn from(status: Status) -> Self {
        status.name().replace(' ', "_")
    }
}

/// One element of the JSON's `repositories`.
#[derive(Serialize)]
pub struct Outcome {
    pub repository: String,
    pub status: Status,
    pub reason: Option<String>,
    /// Its URL.
    pub pull_request: Option<String>,
    pub fixes: usize,
    /// Findings that are left for a person.
    pub left: usize,
    pub errors: Vec<String>,
    /// What could not be checked, and what to do about it.
    pub unchecked: Vec<String>,
    /// What the campaign's command looks for, if it is not here.
    #[serde(skip)]
    pub missed: Option<String>,
    /// What a dry run would have written.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preview: Option<Preview>,
}

#[derive(Serialize)]
pub struct Preview {
    pub branch: String,
    pub title: String,
    pub body: String,
    pub patch: String,
}

impl Outcome {
    pub fn new(repository: &str, status: Status, reason: &str) -> Self {
        Self {
            repository: repository.to_owned(),
            status,
            reason: Some(reason.to_owned()).filter(|reason| !reason.is_empty()),
            pull_request: None,
            fixes: 0,
            left: 0,
            errors: Vec::new(),
            unchecked: Vec::new(),
            missed: None,
            preview: None,
        }
    }

    /// Whether it gets a row in the table. The rest are only counted.
    pub fn is_notable(&self) -> bool {
        !matches!(self.status, Status::Clean | Status::Skipped)
    }

    fn row(&self) -> [String; 5] {
        let errors = Some(count(self.errors.len(), "error")).filter(|_| !self.errors.is_empty());
        let details: Vec<_> =
            [self.pull_request.clone(), self.reason.clone().or(errors)].into_iter().flatten().collect();
        let (status, details) = (self.status.name().to_owned(), printable(&details.join("  ")));
        [printable(&self.repository), status, self.fixes.to_string(), self.left.to_string(), details]
    }
}

/// What the campaign's command found in no repository, with the nearest name if any has one. One that failed may hold
/// it, and one whose pull request was closed did.
pub fn missed_everywhere(outcomes: &[Outcome]) -> Option<&str> {
    let read = outcomes.iter().filter(|one| one.status != Status::Skipped || one.pull_request.is_some());
    let missed = read.map(|one| one.missed.as_deref().filter(|_| one.status == Status::Clean));
    missed.collect::<Option<Vec<_>>>()?.into_iter().min_by_key(|line| !line.ends_with('?'))
}

fn totals(outcomes: &[Outcome]) -> impl Iterator<Item = (Status, usize)> {
    STATUSES.iter().map(|&(status, _)| (status, outcomes.iter().filter(|one| one.status == status).count()))
}

pub fn table(outcomes: &[Outcome], dry_run: bool) -> String {
    // In a run over one repository, why it was skipped is the whole answer.
    let mut shown: Vec<_> = outcomes.iter().filter(|one| one.is_notable() || outcomes.len() == 1).collect();
    shown.sort_by_key(|one| one.status);
    let heading = ["REPOSITORY", "RESULT", "FIXES", "LEFT", "DETAILS"].map(str::to_owned);
    let rows: Vec<_> = [heading].into_iter().chain(shown.iter().map(|one| one.row())).collect();
    let [first, second] = [0, 1].map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    let line = |[name, status, fixes, left, details]: &[String; 5]| {
        format!("{name:first$}  {status:second$}  {fixes:>5}  {left:>4}  {details}").trim_end().to_owned() + "\n"
    };
    let table = if shown.is_empty() { String::new() } else { rows.iter().map(line).collect::<String>() + "\n" };
    let totals = totals(outcomes).filter(|(_, total)| *total > 0);
    let totals: Vec<_> = totals.map(|(status, total)| format!("{total} {}", status.name())).collect();
    let caveat = if dry_run { " This was a dry run, so nothing was written." } else { "" };
    format!("{table}{}: {}.{caveat}\n", count(outcomes.len(), "repository"), totals.join(", "))
}

pub fn json(outcomes: &[Outcome], dry_run: bool) -> String {
    let totals: Map<_, _> = totals(outcomes).map(|(status, total)| (status.into(), total.into())).collect();
    format!(
        "{:#}\n",
        json!({ "version": JSON_VERSION, "dry_run": dry_run, "totals": totals, "repositories": outcomes })
    )
}
