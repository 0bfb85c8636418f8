//! Workflow commands, which GitHub Actions shows as annotations on the lines of a pull request.

use super::{Report, description, printable};
use crate::engine::Reported;
use crate::finding::Level;
use crate::text::{Location, Problem};

pub fn annotations(report: Report) -> String {
    let findings = report.open_findings().map(|reported| finding(report, reported));
    let problems = report.plan.problems.iter().map(|error| problem(report, error));
    let unchecked =
        report.plan.unchecked.iter().map(|line| format!("::warning title=tfmod (not checked)::{}\n", data(line)));
    findings.chain(problems).chain(unchecked).collect()
}

fn finding(report: Report, reported: &Reported) -> String {
    let (finding, Location { file, span }) = (&reported.finding, report.location(reported));
    let mut place = format!(",line={},endLine={}", file.line_number(span.start), file.line_number(span.end));
    // The runner drops the columns of an annotation that covers several lines.
    if file.on_one_line(*span) {
        place += &format!(",col={},endColumn={}", file.column(span.start), file.column(span.end));
    }
    let severity = match finding.level() {
        _ if finding.is_only_information() => "notice",
        Level::Manual => "error",
        _ => "warning",
    };
    let title = property(&format!("tfmod {} ({})", finding.codemod, finding.level().name()));
    let path = property(&report.portable(&file.path));
    format!("::{severity} file={path}{place},title={title}::{}\n", data(&description(finding)))
}

fn problem(report: Report, problem: &Problem) -> String {
    let line = problem.line.map(|line| format!(",line={line}")).unwrap_or_default();
    format!(
        "::error file={}{line},title=tfmod::{}\n",
        property(&report.portable(&problem.path)),
        data(&problem.message)
    )
}

fn data(text: &str) -> String {
    printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"))
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
