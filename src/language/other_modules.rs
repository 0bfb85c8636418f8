//! What an upgrade finds in the modules that read from the one at hand. Each goes or waits with its own trees.

use std::collections::BTreeMap;
use std::path::Path;

use super::subject::{Change, Observation, Pass};
use crate::finding::{Finding, Remedy, Stage};
use crate::syntax::is_configuration;
use crate::text::{Edit, Location};

/// The directory of `file`, if that is another module's configuration.
fn other<'p>(pass: &Pass, file: &'p Path) -> Option<&'p Path> {
    file.parent().filter(|dir| pass.upgrade.is_some() && *dir != pass.module.dir && is_configuration(file))
}

/// Whether `seen` asks nothing of the module that it was found in.
pub fn is_only_theirs(pass: &Pass, seen: &Observation) -> bool {
    match seen {
        Observation::Change(Change { edits, roots, terraform, .. }) => {
            roots.is_empty()
                && terraform.is_none()
                && !edits.is_empty()
                && edits.iter().all(|edit| other(pass, &edit.file.path).is_some())
        }
        Observation::Report(remark) => other(pass, &remark.at.file.path).is_some(),
        // A step that declines because of a read still has its own work to do.
        Observation::Unhandled(_) => false,
    }
}

/// `seen`, as one observation for each module if it is only theirs.
pub fn apart(pass: &Pass, seen: Observation) -> Vec<Observation> {
    let (true, Observation::Change(change)) = (is_only_theirs(pass, &seen), &seen) else { return vec![seen] };
    let mut by_module: BTreeMap<_, Vec<Edit>> = BTreeMap::new();
    for edit in &change.edits {
        by_module.entry(edit.file.path.parent()).or_default().push(edit.clone());
    }
    let part = |(dir, edits): (_, Vec<Edit>)| {
        let is_here = change.at.file.path.parent() == dir;
        let at = if is_here { change.at.clone() } else { Location::new(&edits[0].file, edits[0].span) };
        Observation::Change(Change { at, edits, ..change.clone() })
    };
    by_module.into_iter().map(part).collect()
}

/// Lets the fixes of one definition land in one pass if they are for different modules, and still in order in each.
pub fn share_claims(address: &str, findings: &mut [Finding]) {
    let claim = |finding: &Finding| {
        let dir = finding.location.file.path.parent().filter(|_| finding.stage == Stage::Reader)?;
        Some(format!("{address} in {}", dir.display()))
    };
    let all: Vec<_> = findings.iter().filter_map(claim).collect();
    for finding in findings {
        let own = claim(finding);
        let Remedy::Fix(fix) = &mut finding.remedy else { continue };
        match own {
            Some(own) => fix.claims = vec![own],
            None => fix.claims.extend(all.iter().cloned()),
        }
    }
}
