//! Rules that hold for every codemod's findings: suppression, and what may not be edited.

use std::collections::{HashMap, HashSet};

use super::suppression::Suppressions;
use crate::codemod::Codemod;
use crate::finding::{Finding, Fix, Remedy, Stage};
use crate::model::Module;
use crate::prose::count;

/// One codemod's findings, named, less what is suppressed or not selected.
pub fn screen(module: &Module, codemod: &dyn Codemod, findings: Vec<Finding>) -> Vec<Finding> {
    let mut suppressions = HashMap::new();
    let screened = |finding: Finding| {
        let mut finding = Finding { codemod: codemod.name().to_owned(), ..finding };
        let index = module.position(&finding.location.file.path)?;
        let file = module.files.get(index).filter(|file| file.selected)?;
        if suppressions.entry(index).or_insert_with(|| Suppressions::of(file)).covers(&finding) {
            return None;
        }
        finding.location = file.saved_location(&finding.location);
        if let Remedy::Fix(fix) = &mut finding.remedy {
            if !codemod.suits_legacy_syntax() && module.requirements().needs_legacy_syntax() {
                let cost = "`required_version` rules out Terraform 0.12 and later, and 0.11 cannot load the new form";
                fix.safety = fix.safety.clone().and_cost(cost);
            }
            if let Some(obstacle) = obstacle(module, fix) {
                finding.remedy = Remedy::Manual(format!("{}; {obstacle}", fix.summary));
            }
        }
        Some(finding)
    };
    findings.into_iter().filter_map(screened).collect()
}

/// Brings several codemods' findings together: what two of them say alike is said once, and raises come last.
pub fn combine(findings: &mut Vec<Finding>) {
    let mut seen = HashSet::new();
    findings.retain(|finding| {
        let Finding { location, message, subject, .. } = finding;
        seen.insert((location.file.path.clone(), location.span, subject.clone(), message.clone(), finding.level()))
    });
    findings.sort_by_key(|finding| finding.stage == Stage::Raise);
    // Of several upgrades in a row, the last one's raise is the only one needed.
    let first_raise = findings.partition_point(|finding| finding.stage != Stage::Raise);
    findings[first_raise..].reverse();
    let pending = findings.iter().filter(|finding| finding.stage == Stage::BeforeRaise).count();
    for finding in findings.iter_mut().filter(|finding| pending > 0 && finding.stage == Stage::Raise) {
        if let Remedy::Fix(fix) = &mut finding.remedy {
            let cost = format!(
                "later runs no longer show what changes with the new version ({} here)",
                count(pending, "finding")
            );
            fix.safety = fix.safety.clone().and_cost(cost);
        }
    }
}

fn obstacle(module: &Module, fix: &Fix) -> Option<String> {
    let mut files = fix.edits.iter().filter_map(|edit| module.file(&edit.file.path));
    let file = files.find(|file| file.is_json() || !file.selected)?;
    Some(match file.is_json() {
        true => format!("do it by hand, as tfmod does not edit JSON ({})", file.source.name()),
        false => format!(
            "that changes {} too, which is not among the files to edit, so name that file as well",
            file.source.name()
        ),
    })
}
