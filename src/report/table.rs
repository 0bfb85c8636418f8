//! The closing table of a run over several repositories.

use std::collections::BTreeMap;
use std::path::Path;

use super::{Mode, Report, Tally, printable};
use crate::prose::count;

/// A repository, a codemod, and four counts.
pub type Row = [String; 6];

/// The heading, a row for each repository and codemod, and each codemod's total. One repository needs no table.
pub fn rows(report: Report) -> Vec<Row> {
    let plan = report.plan;
    if plan.repositories.len() < 2 || plan.change_sets.is_empty() && plan.problems.is_empty() {
        return Vec::new();
    }
    let mut repositories: BTreeMap<&Path, (BTreeMap<&str, Tally>, usize)> =
        plan.repositories.iter().map(|root| (root.as_path(), Default::default())).collect();
    let mut totals: BTreeMap<&str, Tally> = BTreeMap::new();
    for module in &plan.change_sets {
        let (codemods, _) = repositories.entry(&module.repository).or_default();
        for reported in &module.findings {
            codemods.entry(&reported.finding.codemod).or_default().add(reported);
            totals.entry(&reported.finding.codemod).or_default().add(reported);
        }
    }
    for problem in &plan.problems {
        // A path that could not be read is in no repository, and gets a row of its own.
        let root = problem.path.ancestors().find(|dir| repositories.contains_key(dir));
        repositories.entry(root.unwrap_or(&problem.path)).or_default().1 += 1;
    }

    let row = |name: &str, codemod: &str, tally: &Tally, errors: usize| {
        let counts = [tally.fixed, tally.declined + tally.held_back + tally.waiting, tally.manual, errors];
        let [fixed, held, manual, errors] = counts.map(|count| count.to_string());
        [name.to_owned(), codemod.to_owned(), fixed, held, manual, errors]
    };
    let fixed = if report.mode == Mode::Written { "fixed" } else { "fixable" };
    let mut rows = vec![["repository", "codemod", fixed, "held", "manual", "errors"].map(str::to_owned)];
    for (root, (codemods, errors)) in &repositories {
        let name = report.portable(root);
        rows.extend(codemods.iter().map(|(codemod, tally)| row(&name, codemod, tally, 0)));
        rows.extend((*errors > 0).then(|| row(&name, "", &Tally::default(), *errors)));
    }
    let all = format!("all {}", count(plan.repositories.len(), "repository"));
    rows.extend(totals.iter().map(|(codemod, tally)| row(&all, codemod, tally, 0)));
    rows.extend((!plan.problems.is_empty()).then(|| row(&all, "", &Tally::default(), plan.problems.len())));
    rows
}

/// The rows in columns, if there are any.
pub fn for_terminal(report: Report) -> Option<String> {
    let rows: Vec<Row> = rows(report).iter().map(|row| row.each_ref().map(|cell| printable(cell))).collect();
    let widest = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: [usize; 6] = std::array::from_fn(widest);
    let line = |row: &Row| {
        let cells = row.iter().zip(widths).enumerate();
        let padded = cells.map(|(column, (cell, width))| match column {
            0 | 1 => format!("{cell:width$}"),
            _ => format!("{cell:>width$}"),
        });
        padded.collect::<Vec<_>>().join("  ") + "\n"
    };
    (!rows.is_empty()).then(|| rows.iter().map(line).collect())
}
