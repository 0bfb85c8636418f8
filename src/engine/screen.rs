//! Rules that hold for every codemod's findings: suppression, and what may not be edited.

use std::collections::HashMap;

use super::suppression::Suppressions;
use crate::finding::{Finding, Fix, Remedy};
use crate::model::Module;

pub fn screen(module: &Module, findings: Vec<Finding>) -> Vec<Finding> {
    let mut suppressions = HashMap::new();
    let screened = |mut finding: Finding| {
        let index = module.position(&finding.location.file.path)?;
        let file = module.files.get(index).filter(|file| file.selected)?;
        if suppressions.entry(index).or_insert_with(|| Suppressions::of(file)).covers(&finding) {
            return None;
        }
        finding.location = file.saved_location(&finding.location);
        if let Remedy::Fix(fix) = &mut finding.remedy {
            if module.requirements().needs_legacy_syntax() {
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
