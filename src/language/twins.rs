//! Joins what a codemod finds in a module as Terraform reads it with what it finds as OpenTofu does.

use crate::finding::{Finding, Fix, Remedy, Safety};
use crate::model::Module;
use crate::text::Edit;

/// A change that both readings need is one finding. One that only a single reading needs must leave alone the files
/// that the other reads too.
pub fn reconciled(readings: &[Module; 2], [ours, mut theirs]: [Vec<Finding>; 2]) -> Vec<Finding> {
    let is_shared = |edit: &&Edit| {
        let [first, second] = readings.each_ref().map(|reading| reading.file(&edit.file.path).is_some());
        first == second
    };
    let agree = |one: &Fix, other: &Fix| {
        let [one, other] = [one, other].map(|fix| fix.edits.iter().filter(is_shared).collect::<Vec<_>>());
        one.len() == other.len() && one.iter().all(|edit| other.iter().any(|same| same.is_same_as(edit)))
    };
    let are_partners = |one: &Finding, other: &Finding| {
        (&one.subject, &one.message) == (&other.subject, &other.message)
            && match (one.fix(), other.fix()) {
                (Some(one), Some(other)) => agree(one, other),
                (None, None) => one.id() == other.id() && one.location.span == other.location.span,
                _ => false,
            }
    };
    let alone = |finding: Finding| {
        let shared = finding.fix().and_then(|fix| fix.edits.iter().find(is_shared));
        match shared.filter(|_| readings.iter().all(|reading| defines(reading, &finding.subject))) {
            Some(edit) => {
                let advice = format!(
                    "a `.tofu` file stands in for a `.tf` file here, and the two need different changes in {}, so do it by hand: {}",
                    edit.file.name(),
                    finding.help()
                );
                Finding { remedy: Remedy::Manual(advice), ..finding }
            }
            None => finding,
        }
    };
    let mut all = Vec::new();
    for finding in ours {
        all.push(match theirs.iter().position(|other| are_partners(&finding, other)) {
            Some(partner) => joined(finding, theirs.remove(partner)),
            None => alone(finding),
        });
    }
    all.extend(theirs.into_iter().map(alone));
    all
}

fn defines(module: &Module, address: &str) -> bool {
    let mut definitions = ["resource", "data", "module"].into_iter().flat_map(|kind| module.definitions(kind));
    definitions.any(|definition| definition.address().to_string() == address)
}

fn joined(mut finding: Finding, partner: Finding) -> Finding {
    if let (Remedy::Fix(fix), Remedy::Fix(mut other)) = (&mut finding.remedy, partner.remedy) {
        other.edits.retain(|edit| !fix.edits.iter().any(|known| known.is_same_as(edit)));
        fix.edits.extend(other.edits);
        if fix.safety == Safety::Safe {
            fix.safety = other.safety;
        }
    }
    finding
}
