//! Bringing several codemods' findings together.

use std::collections::{HashMap, HashSet};

use crate::codemod::Codemod;
use crate::finding::{Finding, Impact, Remedy, Stage};
use crate::prose::count;
use crate::text::Location;

/// What two codemods say alike is said once, and raises come last.
pub fn combine(findings: &mut Vec<(Finding, &dyn Codemod)>) {
    share_impacts(findings);
    let said = |finding: &Finding| {
        let Finding { location, message, subject, .. } = finding;
        (location.file.path.clone(), location.span, subject.clone(), message.clone(), finding.level())
    };
    // Only an upgrade's own finding can hold it.
    let holding: HashSet<_> = findings.iter().filter(|(it, _)| it.holds_upgrade()).map(|(it, _)| said(it)).collect();
    let mut seen = HashSet::new();
    findings.retain(|(finding, _)| {
        let words = said(finding);
        (finding.holds_upgrade() || !holding.contains(&words)) && seen.insert(words)
    });
    drop_superseded(findings);
    findings.sort_by_key(|(finding, _)| finding.stage == Stage::Raise);
    let first_raise = findings.partition_point(|(finding, _)| finding.stage != Stage::Raise);
    let pending = findings.iter().filter(|(finding, _)| finding.stage == Stage::BeforeRaise).count();
    for (finding, _) in findings[first_raise..].iter_mut().filter(|_| pending > 0) {
        if let Remedy::Fix(fix) = &mut finding.remedy {
            let cost = format!(
                "later runs no longer show what changes with the new version ({} here)",
                count(pending, "finding")
            );
            fix.safety = fix.safety.clone().and_cost(cost);
        }
    }
}

/// For each finding, the positions of the other codemods' findings about its subject.
fn rivals(findings: &[(Finding, &dyn Codemod)]) -> Vec<Vec<usize>> {
    let is_mixed = findings.windows(2).any(|pair| pair[0].0.codemod != pair[1].0.codemod);
    if !is_mixed || findings.iter().all(|(finding, _)| finding.impact.is_none()) {
        return Vec::new();
    }
    let mut by_subject: HashMap<&str, Vec<usize>> = HashMap::new();
    findings.iter().enumerate().for_each(|(index, (it, _))| by_subject.entry(&it.subject).or_default().push(index));
    let of = |(finding, _): &(Finding, _)| {
        let others = by_subject[&*finding.subject].iter().copied();
        others.filter(|&other| findings[other].0.codemod != finding.codemod).collect()
    };
    findings.iter().map(of).collect()
}

/// Whether `finding` is about `place`, or rewrites it.
fn covers(finding: &Finding, place: &Location) -> bool {
    let edits = finding.fix().into_iter().flat_map(|fix| &fix.edits).map(|edit| (&edit.file, edit.span));
    let mut spans = edits.chain([(&finding.location.file, finding.location.span)]);
    spans.any(|(file, span)| file.path == place.file.path && span.contains(place.span))
}

/// What one version only deprecates, the next may reject. A finding that settles both has the worse impact.
fn share_impacts(findings: &mut [(Finding, &dyn Codemod)]) {
    for (index, rivals) in rivals(findings).into_iter().enumerate() {
        let finding = &findings[index].0;
        let settles = |other: &&Finding| {
            covers(finding, &other.location) && (finding.fix().is_some() || other.message == finding.message)
        };
        let worst = rivals.into_iter().map(|other| &findings[other].0).filter(settles).map(|other| other.impact).max();
        findings[index].0.impact = finding.impact.map(|own| worst.flatten().map_or(own, |worst| own.max(worst)));
    }
}

/// A report of what is only deprecated gives way to another codemod that rewrites that place, or has more to say of it.
fn drop_superseded(findings: &mut Vec<(Finding, &dyn Codemod)>) {
    let is_weak = |finding: &Finding| finding.fix().is_none() && finding.impact == Some(Impact::Deprecated);
    let is_superseded = |(index, rivals): (usize, Vec<usize>)| {
        let weak = &findings[index].0;
        let supersedes = |position: usize| {
            let other = &findings[position].0;
            (position > index || !is_weak(other)) && covers(other, &weak.location)
        };
        is_weak(weak) && rivals.into_iter().any(supersedes)
    };
    let mut dropped = rivals(findings).into_iter().enumerate().map(is_superseded).collect::<Vec<_>>().into_iter();
    findings.retain(|_| dropped.next() != Some(true));
}
