//! SARIF 2.1.0, for code scanning.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};

use super::{Report, description, printable};
use crate::catalogue;
use crate::engine::Reported;
use crate::finding::Level;
use crate::text::{Edit, Problem, SourceFile, Span};

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub fn document(report: Report) -> String {
    let codemods: BTreeSet<_> = report.open_findings().map(|reported| reported.finding.codemod.as_str()).collect();
    let problems = report.plan.problems.iter().map(|problem| notification(report, problem));
    let unchecked = |line: &String| json!({ "level": "warning", "message": message(&printable(line)) });
    let notifications: Vec<_> = problems.chain(report.plan.unchecked.iter().map(unchecked)).collect();
    let log = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": {
                "name": "tfmod",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": codemods.into_iter().map(rule).collect::<Vec<_>>(),
            } },
            "invocations": [{
                "executionSuccessful": report.plan.problems.is_empty(),
                "toolExecutionNotifications": notifications,
            }],
            "columnKind": "unicodeCodePoints",
            "results": report.open_findings().map(|reported| result(report, reported)).collect::<Vec<_>>(),
        }],
    });
    format!("{log:#}\n")
}

fn rule(name: &str) -> Value {
    let Some(codemod) = catalogue::shipped(name) else { return json!({ "id": name }) };
    let summary = message(codemod.summary());
    json!({ "id": name, "shortDescription": summary, "fullDescription": summary, "help": message(&codemod.explanation()) })
}

fn result(report: Report, reported: &Reported) -> Value {
    let (finding, location) = (&reported.finding, report.location(reported));
    let mut result = json!({
        "ruleId": finding.codemod,
        "level": match finding.level() {
            _ if finding.is_only_information() => "note",
            Level::Manual => "error",
            _ => "warning",
        },
        "message": message(&description(finding)),
        "locations": [{
            "physicalLocation": {
                "artifactLocation": artifact(report, &location.file.path),
                "region": region(&location.file, location.span),
            },
            "logicalLocations": [{ "fullyQualifiedName": finding.subject }],
        }],
        "properties": { "safety": finding.level().name() },
    });
    if let edits @ [_, ..] = report.edits(reported) {
        let cost = finding.cost().map(|cost| format!(" (unsafe: {cost})")).unwrap_or_default();
        let summary = message(&printable(&format!("{}{cost}", finding.help())));
        result["fixes"] = json!([{ "description": summary, "artifactChanges": changes(report, edits) }]);
    }
    result
}

fn changes(report: Report, edits: &[Edit]) -> Vec<Value> {
    let mut files: BTreeMap<&Path, Vec<Value>> = BTreeMap::new();
    for edit in edits {
        let (deleted, text) = (region(&edit.file, edit.span), edit.saved_text());
        let replacement = json!({ "deletedRegion": deleted, "insertedContent": { "text": text } });
        files.entry(&edit.file.path).or_default().push(replacement);
    }
    let change = |(path, edits)| json!({ "artifactLocation": artifact(report, path), "replacements": edits });
    files.into_iter().map(change).collect()
}

fn notification(report: Report, problem: &Problem) -> Value {
    let mut place = json!({ "artifactLocation": artifact(report, &problem.path) });
    if let Some(line) = problem.line {
        place["region"] = json!({ "startLine": line });
    }
    json!({
        "level": "error",
        "message": message(&printable(&problem.message)),
        "locations": [{ "physicalLocation": place }],
    })
}

fn artifact(report: Report, path: &Path) -> Value {
    let relative = report.relative(path);
    let parts = relative.iter().map(|part| percent_encode(part.as_encoded_bytes(), RESERVED).to_string());
    json!({ "uri": parts.collect::<Vec<_>>().join("/") })
}

fn region(file: &SourceFile, span: Span) -> Value {
    json!({
        "startLine": file.line_number(span.start),
        "startColumn": file.column(span.start),
        "endLine": file.line_number(span.end),
        "endColumn": file.column(span.end),
    })
}

/// Even in plain text, SARIF takes `{0}` for a placeholder and `[text](target)` for a link.
fn message(text: &str) -> Value {
    json!({ "text": text.replace('{', "{{").replace('}', "}}").replace("](", "] (") })
}
