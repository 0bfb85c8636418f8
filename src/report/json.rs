//! `--format json`. These types are the format, which `docs/output.schema.json` describes. Within one version,
//! fields are only added.

use bstr::ByteSlice;
use serde::Serialize;

use super::{Action, Mode, Report, Tally, patch, redaction, upgrades};
use crate::engine::{self, ChangeSet, FileChange, Readiness, Reported};
use crate::finding::Impact;
use crate::text::{self, SourceFile, Span};

const VERSION: u32 = 1;

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    tfmod: &'static str,
    mode: &'static str,
    summary: Summary,
    repositories: Vec<String>,
    findings: Vec<Finding<'a>>,
    changes: Vec<Change>,
    patch_directory: String,
    upgrades: Vec<Upgrade>,
    verifications: Vec<Verification<'a>>,
    errors: Vec<Error<'a>>,
    unchecked: &'a [String],
}

#[derive(Serialize)]
struct Summary {
    files_scanned: usize,
    files_changed: usize,
    fixed: usize,
    declined: usize,
    held_back: usize,
    waiting: usize,
    manual: usize,
    notes: usize,
    errors: usize,
}

#[derive(Serialize)]
struct Finding<'a> {
    codemod: &'a str,
    level: &'static str,
    fixed: bool,
    waits: bool,
    impact: Option<&'static str>,
    repository: String,
    path: String,
    start: Position,
    end: Position,
    subject: &'a str,
    message: &'a str,
    today: Option<&'a str>,
    help: &'a str,
    evidence: Option<&'a str>,
    cost: Option<&'a str>,
    notes: &'a [String],
    edits: Vec<Edit>,
}

#[derive(Serialize)]
struct Position {
    line: usize,
    column: usize,
    byte: usize,
}

#[derive(Serialize)]
struct Edit {
    path: String,
    start: Position,
    end: Position,
    text: String,
}

#[derive(Serialize)]
struct Change {
    repository: String,
    path: String,
    action: Action,
    patch: String,
    values_hidden: bool,
}

#[derive(Serialize)]
struct Upgrade {
    root: String,
    provider: &'static str,
    to: u32,
    state: &'static str,
    status: String,
    held_by: Vec<Hold>,
}

#[derive(Serialize)]
struct Hold {
    path: String,
    line: usize,
    subject: String,
    level: &'static str,
}

#[derive(Serialize)]
struct Verification<'a> {
    root: String,
    command: &'a str,
    passed: bool,
    notes: &'a [String],
    objections: &'a [String],
}

#[derive(Serialize)]
struct Error<'a> {
    path: String,
    line: Option<usize>,
    message: &'a str,
}

pub fn document(report: Report, verifications: &[super::Verification]) -> String {
    let plan = report.plan;
    let Tally { fixed, declined, held_back, waiting, manual, notes } = plan.findings().collect();
    let (files_scanned, files_changed, errors) = (plan.files_scanned, plan.changes().count(), plan.problems.len());
    let modules = || plan.change_sets.iter();
    let format = patch::Format::to_apply(report).hiding_values();
    let document = Document {
        version: VERSION,
        tfmod: env!("CARGO_PKG_VERSION"),
        mode: match report.mode {
            Mode::Check => "check",
            Mode::DryRun => "dry-run",
            Mode::Written => "apply",
        },
        summary: Summary { files_scanned, files_changed, fixed, declined, held_back, waiting, manual, notes, errors },
        repositories: plan.repositories.iter().map(|root| report.portable(root)).collect(),
        findings: modules().flat_map(|module| module.findings.iter().map(|one| finding(report, module, one))).collect(),
        changes: modules()
            .flat_map(|module| module.changes.iter().map(|one| change(report, format, module, one)))
            .collect(),
        patch_directory: report.portable(patch::directory(report)),
        upgrades: upgrades::rows(report).into_iter().map(|row| upgrade(report, row)).collect(),
        verifications: verifications.iter().map(|checked| verification(report, checked)).collect(),
        errors: plan.problems.iter().map(|problem| error(report, problem)).collect(),
        unchecked: &plan.unchecked,
    };
    serde_json::to_string_pretty(&document).expect("every key is a string") + "\n"
}

fn finding<'a>(report: Report, module: &ChangeSet, reported: &'a Reported) -> Finding<'a> {
    let (finding, location) = (&reported.finding, report.location(reported));
    let [start, end] = ends(&location.file, location.span);
    Finding {
        codemod: &finding.codemod,
        level: finding.level().name(),
        fixed: reported.is_fixed(),
        waits: finding.waits,
        impact: finding.impact.map(Impact::name),
        repository: report.portable(&module.repository),
        path: report.portable(&location.file.path),
        start,
        end,
        subject: &finding.subject,
        message: &finding.message,
        today: finding.today.as_deref(),
        help: finding.help(),
        evidence: finding.evidence.as_deref(),
        cost: finding.cost(),
        notes: &finding.notes,
        edits: report.edits(reported).iter().map(|one| edit(report, one)).collect(),
    }
}

fn edit(report: Report, edit: &text::Edit) -> Edit {
    let [start, end] = ends(&edit.file, edit.span);
    Edit { path: report.portable(&edit.file.path), start, end, text: edit.saved_text() }
}

fn ends(file: &SourceFile, span: Span) -> [Position; 2] {
    [span.start, span.end].map(|byte| Position { line: file.line_number(byte), column: file.column(byte), byte })
}

fn change(report: Report, format: patch::Format, module: &ChangeSet, change: &FileChange) -> Change {
    Change {
        repository: report.portable(&module.repository),
        path: report.portable(&change.path),
        action: Action::of(change),
        patch: format.of_file(change).to_str_lossy().into_owned(),
        values_hidden: redaction::is_secret(change),
    }
}

fn upgrade(report: Report, upgrades::Row { upgrade, state, status }: upgrades::Row) -> Upgrade {
    let hold = |engine::Hold { location, subject, level, .. }: &engine::Hold| Hold {
        path: report.portable(&location.file.path),
        line: location.line(),
        subject: subject.clone(),
        level: level.name(),
    };
    Upgrade {
        root: report.portable(&upgrade.root),
        provider: upgrade.provider,
        to: upgrade.to,
        state,
        status,
        held_by: if let Readiness::Held(holds) = &upgrade.readiness {
            holds.iter().map(hold).collect()
        } else {
            Vec::new()
        },
    }
}

fn verification<'a>(report: Report, checked: &'a super::Verification) -> Verification<'a> {
    let super::Verification { root, command, notes, objections } = checked;
    Verification { root: report.portable(root), command, passed: objections.is_empty(), notes, objections }
}

fn error<'a>(report: Report, problem: &'a text::Problem) -> Error<'a> {
    Error { path: report.portable(&problem.path), line: problem.line, message: &problem.message }
}
