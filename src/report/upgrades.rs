//! The closing table of an upgrade: which roots are ready, and what holds each other one.

use std::collections::HashSet;
use std::path::Path;

use super::{Mode, Report, printable};
use crate::engine::{Hold, Readiness, RootUpgrade};
use crate::finding::Level;
use crate::prose::{count, excerpt};
use crate::text::seen_from;

/// What became of one tree's upgrade.
pub struct Row<'a> {
    pub upgrade: &'a RootUpgrade,
    /// One word, for programs.
    pub state: &'static str,
    pub status: String,
}

pub const READY: &str = "ready";

pub fn rows(report: Report<'_>) -> Vec<Row<'_>> {
    let changes = report.plan.changes().filter(|_| !report.plan.upgrades.is_empty());
    let changed: HashSet<_> = changes.map(|change| &change.path).collect();
    let row = |upgrade| {
        let RootUpgrade { root, readiness, .. }: &RootUpgrade = upgrade;
        let (state, status) = match readiness {
            Readiness::Ready(Some(file)) if !changed.contains(file) => {
                ("failed", "left as it was: see the errors".to_owned())
            }
            Readiness::Ready(_) if report.mode == Mode::Written => {
                (READY, "upgraded: run `terraform init -upgrade`".to_owned())
            }
            Readiness::Ready(_) => (READY, READY.to_owned()),
            Readiness::Held(holds) => ("held", held(root, holds)),
            Readiness::Broken(path) => ("failed", format!("held by an error in `{}`", seen_from(root, path))),
            Readiness::Tied { root: other, shared } => {
                ("tied", format!("waits for `{}`, as both have `{}`", report.portable(other), report.portable(shared)))
            }
            Readiness::Declined => ("declined", "declined".to_owned()),
        };
        Row { upgrade, state, status }
    };
    report.plan.upgrades.iter().map(row).collect()
}

fn held(root: &Path, holds: &[Hold]) -> String {
    let Some(Hold { location, subject, message, .. }) = holds.first() else { return "held".to_owned() };
    let manual = holds.iter().filter(|hold| hold.level == Level::Manual).count();
    let kinds = [
        (manual, format!("{} to fix by hand", count(manual, "finding"))),
        (holds.len() - manual, count(holds.len() - manual, "unsafe fix")),
    ];
    let kinds: Vec<_> = kinds.into_iter().filter(|(number, _)| *number > 0).map(|(_, kind)| kind).collect();
    match location.seen_from(root) {
        place if holds.len() == 1 => format!("held by `{subject}` at {place}: {}", excerpt(message)),
        place => format!("held by {}, first `{subject}` at {place}", kinds.join(" and ")),
    }
}

/// The heading, and a row for each tree; or nothing if there is no upgrade.
pub fn cells(report: Report) -> Vec<[String; 3]> {
    let cells = |Row { upgrade, status, .. }| {
        [report.portable(&upgrade.root), format!("{} {}", upgrade.provider, upgrade.to), status]
    };
    let heading = (!report.plan.upgrades.is_empty()).then(|| ["root", "upgrade", "status"].map(str::to_owned));
    heading.into_iter().chain(rows(report).into_iter().map(cells)).collect()
}

pub fn for_terminal(report: Report) -> Option<String> {
    let rows: Vec<_> = cells(report).iter().map(|row| row.each_ref().map(|cell| printable(cell))).collect();
    let widest = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let (roots, upgrades) = (widest(0), widest(1));
    let line = |[root, upgrade, status]: &[String; 3]| format!("{root:roots$}  {upgrade:upgrades$}  {status}\n");
    (!rows.is_empty()).then(|| rows.iter().map(line).collect())
}
