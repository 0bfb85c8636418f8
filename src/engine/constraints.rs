//! The version constraints that a fix writes along with its own edits: each has a finding, and some have a cost.

use crate::codemod::Codemod;
use crate::finding::{Finding, Fix, Safety, Stage};
use crate::model::{Constraint, Dialect, Terms};
use crate::rewrite::requirement;
use crate::text::{Edit, Location};

/// Why it is not safe for `codemod` to write the constraint in `edit`.
pub fn cost(codemod: &dyn Codemod, edit: &Edit) -> Option<String> {
    let (name, new) = edit.constraints.first().filter(|_| !edit.span.is_empty() && !codemod.is_refactoring())?;
    let dialect = requirement::dialect(name);
    let written = Location::new(&edit.file, edit.span);
    let (old, new) = (Terms::at(&written, dialect)?, Terms::parse(new, dialect)?.constraint());
    let major = new.lowest.0;
    match dialect {
        Dialect::Terraform => (!old.constraint().overlaps(new.clone()))
            .then(|| format!("it needs Terraform {}, which moves the team off `{old}`", new.lowest)),
        // What a user's own codemod requires is what that user asked for.
        Dialect::Provider if codemod.crossing().is_some() || codemod.origin().is_some() => None,
        Dialect::Provider => (!old.constraint().overlaps(Constraint::major(major))).then(|| {
            format!("it takes {name} from `{old}` to version {major}, and does not look for what else that changes")
        }),
    }
}

/// A finding for each constraint that the fix of `finding` writes, unless that is what `finding` is about.
pub fn findings(finding: &Finding) -> Vec<Finding> {
    let edits = finding.fix().into_iter().flat_map(|fix| &fix.edits);
    let written = edits.flat_map(|edit| edit.constraints.iter().map(move |constraint| (edit, constraint)));
    let each = written.skip(usize::from(finding.stage == Stage::Constraint)).map(|(edit, (name, terms))| {
        let part = requirement::finding(edit, name, terms, Fix::new("", Vec::new(), Safety::Safe));
        let part = if finding.stage == Stage::Constraint {
            part
        } else {
            part.with_note(format!("the change to {} needs it", finding.subject))
        };
        Finding { codemod: finding.codemod.clone(), impact: finding.impact, ..part }
    });
    each.collect()
}
