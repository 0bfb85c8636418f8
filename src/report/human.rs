//! Findings as a compiler shows them. The text is coloured; the stream that it is written to strips that where needed.

use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level as Severity, Renderer, Snippet};
use anstyle::AnsiColor;
use bstr::ByteSlice;

use super::redaction::Redacted;
use super::{Action, Mode, Report, Tally, Verification, printable, remarks};
use crate::engine::Reported;
use crate::finding::Level;
use crate::prose::{count, series};
use crate::refactor::pairing;
use crate::text::{Problem, Span};

/// Bytes of a long line that are shown on each side of a finding.
const MARGIN: usize = 100;

pub fn finding(report: Report, reported: &Reported) -> String {
    let (finding, location) = (&reported.finding, report.location(reported));
    if finding.waits {
        return waiting(report, reported);
    }
    let (file, line) = (&location.file, location.file.line(location.span.start));
    let marked = Span::new(
        location.span.start.min(line.end),
        location.span.end.min(line.end).min(location.span.start + 3 * MARGIN),
    );
    let shown = Span::new(line.start.max(marked.start.saturating_sub(MARGIN)), line.end.min(marked.end + MARGIN));
    let redacted = Redacted::of(file);
    let [before, inside, after] = [Span::new(shown.start, marked.start), marked, Span::new(marked.end, shown.end)]
        .map(|part| printable(&redacted.slice(part).to_str_lossy()));
    let annotation = AnnotationKind::Primary
        .span(before.len()..before.len() + inside.len())
        .label(finding.today.as_deref().map(printable));
    let path = printable(&report.relative(&file.path).to_string_lossy());
    let snippet =
        Snippet::source([before, inside, after].concat()).line_start(location.line()).path(path).annotation(annotation);

    let severity = match (reported.is_fixed(), report.mode, finding.level()) {
        (true, Mode::Written, _) => Severity::HELP.with_name("fixed"),
        (true, Mode::DryRun, _) => Severity::HELP.with_name("would fix"),
        _ if finding.is_only_information() => Severity::NOTE,
        (_, _, Level::Safe) => Severity::WARNING.with_name("fixable"),
        (_, _, Level::Unsafe) => Severity::WARNING.with_name("unsafe"),
        (_, _, Level::Manual) => Severity::ERROR.with_name("manual"),
    };
    let title =
        severity.primary_title(printable(&format!("{}: {}", finding.subject, finding.message))).id(&finding.codemod);
    let remarks = remarks(finding).map(|(label, text)| Severity::NOTE.with_name(label).message(printable(text)));
    Renderer::styled().term_width(8 * MARGIN).render(&[title.element(snippet).elements(remarks)]) + "\n"
}

/// One line, so that what holds the upgrade stands out.
fn waiting(report: Report, reported: &Reported) -> String {
    let (finding, location) = (&reported.finding, report.location(reported));
    let place = format!("{}:{}", report.portable(&location.file.path), location.line());
    let text = format!("{place}: {}: {}; {}", finding.subject, finding.message, finding.help());
    let title = Severity::NOTE.with_name("waits").primary_title(printable(&text)).id(&finding.codemod);
    Renderer::styled().render(&[Group::with_title(title)])
}

pub fn problem(report: Report, problem: &Problem) -> String {
    error(&Problem { path: report.relative(&problem.path), ..problem.clone() }.to_string())
}

/// One line of [`Plan::unchecked`](crate::engine::Plan::unchecked).
pub fn unchecked(line: &str) -> String {
    let title = Severity::WARNING.with_name("not checked").primary_title(printable(line));
    Renderer::styled().render(&[Group::with_title(title)])
}

pub(crate) fn note(line: &str) -> String {
    Renderer::styled().render(&[Group::with_title(Severity::NOTE.primary_title(printable(line)))])
}

pub(crate) fn error(message: &str) -> String {
    Renderer::styled().render(&[Group::with_title(Severity::ERROR.primary_title(printable(message)))])
}

/// What Terraform said of a root module. Its objections are among the plan's problems.
pub fn verification(report: Report, verification: &Verification) -> String {
    let (color, verdict) = match verification.objections.is_empty() {
        true => (AnsiColor::Green, "verified"),
        false => (AnsiColor::Red, "not verified"),
    };
    let (style, root) = (color.on_default().bold(), printable(&report.portable(&verification.root)));
    let notes: String = verification.notes.iter().map(|note| format!("  {}\n", printable(note))).collect();
    format!("{style}{verdict}{style:#}: {root} (`{}`)\n{notes}", printable(&verification.command))
}

pub(crate) fn where_to_apply(report: Report, directory: &Path) -> String {
    let directory = printable(&report.portable(directory));
    format!("The patch changes files outside this directory, so run `git apply` in `{directory}`.")
}

/// The closing lines.
pub fn summary(report: Report) -> String {
    let plan = report.plan;
    let tally: Tally = plan.findings().collect();
    let (fixed, files) = (count(tally.fixed, "finding"), count(plan.changes().count(), "file"));
    let command =
        if plan.findings().any(|it| it.finding.codemod == pairing::NAME) { "tfmod moved" } else { "tfmod apply" };
    let done = match report.mode {
        Mode::Check => format!("`{command}` can fix {fixed} in {files}."),
        // Only comments or the user's own edits were accepted at the prompt.
        Mode::DryRun if tally.fixed == 0 => format!("Would change {files}."),
        Mode::Written if tally.fixed == 0 => format!("Changed {files}."),
        Mode::DryRun => format!("Would fix {fixed} in {files}."),
        Mode::Written => format!("Fixed {fixed} in {files}."),
    };
    let lines = [
        (tally.fixed + plan.changes().count(), done),
        files_line(report, Action::Create, ["would create", "created"]),
        files_line(report, Action::Delete, ["would delete", "deleted"]),
        (tally.declined, format!("{} declined.", count(tally.declined, "safe fix"))),
        (
            tally.held_back,
            format!(
                "{} held back: review with `{}`, or add `--unsafe`.",
                count(tally.held_back, "unsafe fix"),
                if report.mode == Mode::Check { format!("{command} -i") } else { "-i".to_owned() }
            ),
        ),
        (
            plan.problems.len(),
            format!("{}: nothing is changed in a module that has one.", count(plan.problems.len(), "error")),
        ),
        (tally.manual, format!("{} to fix by hand.", count(tally.manual, "finding"))),
        (tally.waiting, format!("{} waiting for what holds the upgrade.", count(tally.waiting, "fix"))),
        (tally.notes, format!("{} for information.", count(tally.notes, "note"))),
    ];
    let lines: Vec<_> = lines.into_iter().filter(|(number, _)| *number > 0).map(|(_, line)| line).collect();
    match plan.files_scanned {
        _ if !lines.is_empty() => lines.join("\n"),
        0 => "No Terraform files (.tf, .tofu or .tf.json) were found.".to_owned(),
        scanned if plan.unchecked.is_empty() => format!("Nothing to fix in {}.", count(scanned, "file")),
        scanned => format!("No findings in {}, but not everything could be checked.", count(scanned, "file")),
    }
}

/// How many files get `action`, and a line that names them.
fn files_line(report: Report, action: Action, [planned, done]: [&str; 2]) -> (usize, String) {
    let changes = report.plan.changes().filter(|change| Action::of(change) == action);
    let names: Vec<_> = changes.map(|change| format!("`{}`", printable(&report.portable(&change.path)))).collect();
    (names.len(), format!("It {} {}.", if report.mode == Mode::Written { done } else { planned }, series(names)))
}
