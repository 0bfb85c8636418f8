//! Findings as a compiler shows them. The text is coloured; the stream that it is written to strips that where needed.

use annotate_snippets::{AnnotationKind, Group, Level as Severity, Renderer, Snippet};
use anstyle::AnsiColor;

use super::{Mode, Report, Tally, Verification, printable, remarks};
use crate::engine::Reported;
use crate::finding::Level;
use crate::prose::count;
use crate::text::{Problem, Span};

/// Bytes of a long line that are shown on each side of a finding.
const MARGIN: usize = 100;

pub fn finding(report: Report, reported: &Reported) -> String {
    let (finding, location) = (&reported.finding, report.location(reported));
    let (file, line) = (&location.file, location.file.line(location.span.start));
    let marked = Span::new(
        location.span.start.min(line.end),
        location.span.end.min(line.end).min(location.span.start + 3 * MARGIN),
    );
    let shown = Span::new(line.start.max(marked.start.saturating_sub(MARGIN)), line.end.min(marked.end + MARGIN));
    let [before, inside, after] = [Span::new(shown.start, marked.start), marked, Span::new(marked.end, shown.end)]
        .map(|part| printable(&file.text(part)));
    let annotation = AnnotationKind::Primary
        .span(before.len()..before.len() + inside.len())
        .label(finding.today.as_deref().map(printable));
    let path = printable(&report.relative(&file.path).to_string_lossy());
    let snippet =
        Snippet::source([before, inside, after].concat()).line_start(location.line()).path(path).annotation(annotation);

    let severity = match (reported.is_fixed(), report.mode, finding.level()) {
        (true, Mode::Written, _) => Severity::HELP.with_name("fixed"),
        (true, Mode::DryRun, _) => Severity::HELP.with_name("would fix"),
        (_, _, Level::Safe) => Severity::WARNING.with_name("fixable"),
        (_, _, Level::Unsafe) => Severity::WARNING.with_name("unsafe"),
        (_, _, Level::Manual) => Severity::ERROR.with_name("manual"),
    };
    let title =
        severity.primary_title(printable(&format!("{}: {}", finding.subject, finding.message))).id(&finding.codemod);
    let remarks = remarks(finding).map(|(label, text)| Severity::NOTE.with_name(label).message(printable(text)));
    Renderer::styled().term_width(8 * MARGIN).render(&[title.element(snippet).elements(remarks)]) + "\n"
}

pub fn problem(report: Report, problem: &Problem) -> String {
    error(&Problem { path: report.relative(&problem.path), ..problem.clone() }.to_string())
}

pub fn error(message: &str) -> String {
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

/// The closing lines.
pub fn summary(report: Report) -> String {
    let plan = report.plan;
    let tally: Tally = plan.findings().collect();
    let (fixed, files) = (count(tally.fixed, "finding"), count(plan.changes().count(), "file"));
    let done = match report.mode {
        Mode::Check => format!("`tfmod apply` can fix {fixed} in {files}."),
        // Only comments or the user's own edits were accepted at the prompt.
        Mode::DryRun if tally.fixed == 0 => format!("Would change {files}."),
        Mode::Written if tally.fixed == 0 => format!("Changed {files}."),
        Mode::DryRun => format!("Would fix {fixed} in {files}."),
        Mode::Written => format!("Fixed {fixed} in {files}."),
    };
    let lines = [
        (tally.fixed + plan.changes().count(), done),
        (tally.declined, format!("{} declined.", count(tally.declined, "safe fix"))),
        (
            tally.held_back,
            format!(
                "{} held back: review with `tfmod apply -i`, or add `--unsafe`.",
                count(tally.held_back, "unsafe fix")
            ),
        ),
        (
            plan.problems.len(),
            format!("{}: nothing is changed in a module that has one.", count(plan.problems.len(), "error")),
        ),
        (tally.manual, format!("{} to fix by hand.", count(tally.manual, "finding"))),
    ];
    let lines: Vec<_> = lines.into_iter().filter(|(number, _)| *number > 0).map(|(_, line)| line).collect();
    match plan.files_scanned {
        _ if !lines.is_empty() => lines.join("\n"),
        0 => "No Terraform files (.tf, .tofu or .tf.json) were found.".to_owned(),
        scanned => format!("Nothing to fix in {}.", count(scanned, "file")),
    }
}
