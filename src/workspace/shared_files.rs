//! A file that several modules reach through symlinks is changed once, and only if they all want the same change.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::engine::Plan;
use crate::text::{Problem, SourceFile};

/// `files` are those that modules load, each with whether it is a symlink.
pub fn settle<'a>(
    plan: &mut Plan,
    files: impl Iterator<Item = (&'a Path, bool)> + Clone,
    is_symlink: impl Fn(&Path) -> bool,
) {
    let links = files.clone().filter(|(_, is_symlink)| *is_symlink).map(|(path, _)| path);
    let changed_links = plan.changes().map(|change| change.before.path.as_path()).filter(|path| is_symlink(path));
    let links: Vec<_> = links.map(Path::to_owned).chain(changed_links.map(Path::to_owned)).collect();
    let targets: HashMap<PathBuf, PathBuf> =
        links.iter().filter_map(|link| Some((link.clone(), dunce::canonicalize(link).ok()?))).collect();
    if targets.is_empty() {
        return;
    }
    let real = |path: &Path| targets.get(path).map_or(path, PathBuf::as_path).to_owned();
    let mut names: BTreeMap<PathBuf, usize> = targets.values().map(|target| (target.clone(), 0)).collect();
    let shared: HashSet<_> =
        files.map(|(path, _)| path).filter(|path| targets.contains_key(*path) || names.contains_key(*path)).collect();
    shared.into_iter().for_each(|path| _ = names.entry(real(path)).and_modify(|count| *count += 1));
    for change in plan.change_sets.iter_mut().flat_map(|module| &mut module.changes) {
        change.path = real(&change.before.path);
        // The links would dangle.
        if change.after.is_absent() && names.contains_key(&change.path) {
            change.after = SourceFile::new(&change.after.path, "");
        }
    }

    // Dropping a module can undo the agreement on another file, so look again after each.
    while let Some(disputed) = disputed(plan, &names) {
        let message = "the modules that share this file through symlinks do not all get the same change in it, so they are left \
                       alone; run on all of them, edit it by hand, or give each its own copy (for a wildcard, `--count` gives \
                       one length for all)";
        plan.change_sets.retain(|module| module.changes.iter().all(|change| change.path != disputed));
        plan.problems.push(Problem::new(disputed, message));
    }

    let mut writers: HashMap<PathBuf, usize> = HashMap::new();
    let mut seen = HashSet::new();
    for index in 0..plan.change_sets.len() {
        // The rest of a module's changes must land with the shared one, so they join the module that writes it.
        let changes = std::mem::take(&mut plan.change_sets[index].changes);
        let writer = changes.iter().find_map(|change| writers.get(&change.path).copied()).unwrap_or(index);
        plan.change_sets[writer]
            .changes
            .extend(changes.into_iter().filter(|change| writers.insert(change.path.clone(), writer).is_none()));
        plan.change_sets[index].findings.retain(|reported| {
            let finding = &reported.finding;
            seen.insert((real(&finding.location.file.path), finding.location.span, finding.message.clone()))
        });
    }
}

/// A changed file that is not changed in the same way under each of its `names`.
fn disputed(plan: &Plan, names: &BTreeMap<PathBuf, usize>) -> Option<PathBuf> {
    let mut results: BTreeMap<&PathBuf, Vec<&[u8]>> = BTreeMap::new();
    for change in plan.changes().filter(|change| names.contains_key(&change.path)) {
        results.entry(&change.path).or_default().push(&change.after.bytes);
    }
    let mut results = results.into_iter();
    results
        .find(|(path, texts)| texts.len() < names[*path] || texts.iter().any(|text| *text != texts[0]))
        .map(|(path, _)| path.clone())
}
