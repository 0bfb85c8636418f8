//! Whether the code that Terragrunt adds to a tree's top, such as a generated `provider` block, works with the new version.

use std::collections::BTreeMap;

use super::tree::Upgrade;
use crate::finding::{Finding, Stage};
use crate::model::{Context, Crossing, Module, Reach, Unchecked};
use crate::prose::some_of;
use crate::text::SourceFile;

pub fn findings(upgrade: &Upgrade, top: &Module, context: Context) -> Vec<Finding> {
    let Crossing { provider, to, .. } = upgrade.goal;
    let units = context.snapshot.units_of(&top.dir, Reach::Repository).into_iter().filter(|unit| unit.names(&top.dir));
    let added = units.flat_map(|unit| unit.added_code()).filter_map(|code| Some((code.text.clone()?, &code.at)));
    let texts: BTreeMap<_, _> = added.filter(|(text, _)| text.contains(provider)).collect();
    let mut findings = BTreeMap::new();
    for (text, at) in texts {
        let (message, evidence) = match in_the_way(upgrade, top, text, context) {
            Some(found) if found.is_empty() => continue,
            Some(found) => (format!("has to change for {provider} {to}"), Some(some_of(found))),
            None => (format!("cannot be checked for {provider} {to}"), None),
        };
        let message = format!("the code that Terragrunt adds from here {message}");
        let words = ["upgrade that code by hand".to_owned(), "that code is not upgraded".to_owned()];
        let risk = upgrade.risk(&format!("provider.{provider}"), at.clone(), message, words);
        findings.entry((at.file.path.clone(), at.span)).or_insert(Finding { evidence, ..risk });
    }
    findings.into_values().collect()
}

/// What would hold the tree if `text` were a file of `top`. `None` if that cannot be told.
fn in_the_way(upgrade: &Upgrade, top: &Module, text: String, context: Context) -> Option<Vec<String>> {
    let path = top.dir.join("added by Terragrunt.tf");
    let (snapshot, unchecked) = (context.snapshot.with([SourceFile::new(&path, text)]), Unchecked::default());
    snapshot.file(&path).ok().filter(|file| file.problem().is_none())?;
    let within = Context { snapshot: &snapshot, start: &snapshot, unchecked: &unchecked, ..context };
    let found = upgrade.examine(snapshot.module(&top.dir).ok()?, within)?.into_iter();
    // The constraint is raised in the module's own files.
    let own = found.filter(|finding| finding.location.file.path == path && finding.stage != Stage::Constraint);
    Some(own.map(|finding| format!("{}: {}", finding.subject, finding.message)).collect())
}
