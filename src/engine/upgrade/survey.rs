//! What stands in the way of one tree, besides the findings in the files that the run may edit.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use super::tree::{Tree, Upgrade, is_suppressed};
use super::{remote, versions};
use crate::finding::Finding;
use crate::model::{Constraint, Context, Crossing, Dialect, Module, Reach, Snapshot, Terms, Version};
use crate::prose::{count, some_of};
use crate::syntax::Block;
use crate::text::{Location, Problem, seen_from};

/// `is_planned` says whether `upgrade` runs on the module in a directory.
pub fn survey(upgrade: &Upgrade, top: &Path, context: Context, is_planned: &dyn Fn(&Path) -> bool) -> Tree {
    let (snapshot, provider) = (context.snapshot, upgrade.goal.provider);
    let modules = loaded_by_init(snapshot, top);
    let real = |place: &Location| snapshot.source().real_path(&place.file.path).ok();
    let mut tree = Tree {
        top: top.to_owned(),
        modules: modules.iter().map(|module| module.dir.clone()).collect(),
        is_crossing: snapshot.is_tree_before(top, &upgrade.goal),
        constraint_files: Vec::new(),
        out_of_reach: Vec::new(),
        findings: Vec::new(),
        problems: unreadable(snapshot, top, &modules),
        unchecked: None,
    };
    // What cannot be read may be what says that the tree is on the old version.
    tree.is_crossing |= !tree.problems.is_empty();
    if !tree.is_crossing || !tree.problems.is_empty() {
        return tree;
    }
    let written = || modules.iter().flat_map(|module| module.requirements().written_for(provider));
    tree.constraint_files = written().filter_map(real).collect();
    tree.findings.extend(versions::findings(upgrade, &modules, snapshot));
    tree.findings.extend(modules.first().and_then(|top| unseen_callers(upgrade, top, snapshot)));
    for module in &modules {
        if let Some(finding) = out_of_reach(upgrade, module, context, is_planned(&module.dir)) {
            tree.out_of_reach.push(module.dir.clone());
            tree.findings.push(finding);
        }
    }
    match snapshot.remote_calls(top) {
        Ok(calls) => remote::check(upgrade, &calls, context, &mut tree),
        Err(problem) => tree.problems.push(problem),
    }
    tree.findings.retain(|finding| !is_suppressed(finding, context));
    tree
}

/// The tree, its top first, and the modules that its tests run. `terraform init` finds one version for all of them.
fn loaded_by_init<'s>(snapshot: &'s Snapshot, top: &Path) -> Vec<&'s Module> {
    let tests = snapshot.test_files_of(top).into_iter();
    let tested: BTreeSet<_> =
        tests.flat_map(|test| test.runs).filter_map(|(_, dir)| dir).filter(|dir| dir != top).collect();
    let (mut modules, mut seen) = (snapshot.tree_of(top), HashSet::new());
    modules.extend(tested.iter().flat_map(|dir| snapshot.tree_of(dir)));
    modules.retain(|module| seen.insert(&module.dir));
    modules
}

/// What runs `top` or may call it, and has a say in the version that the upgrade can neither see nor change.
fn unseen_callers(upgrade: &Upgrade, top: &Module, snapshot: &Snapshot) -> Option<Finding> {
    let launchers = snapshot.launchers_of(&top.dir).into_iter().map(|launcher| &launcher.file.source.path);
    let calls = snapshot.possible_calls_to(&top.dir).into_iter().filter(|call| !call.is_certain);
    let files: BTreeSet<_> = launchers.chain(calls.map(|call| &call.block.block.file.path)).collect();
    let Crossing { provider, to, .. } = upgrade.goal;
    let message = format!("`{}` may run it, on a version of its own choice", seen_from(&top.dir, files.first()?));
    let advice = format!("see that the constraints and lock files there allow {provider} {to}");
    let cost = "where they hold it to the old version, the upgraded code does not load".to_owned();
    let risk = upgrade.risk(
        &format!("provider.{provider}"),
        versions::place(upgrade, &[top], snapshot)?,
        message,
        [advice, cost],
    );
    let evidence = (files.len() > 1).then(|| some_of(files.iter().map(|file| seen_from(&top.dir, file))));
    Some(Finding { evidence, ..risk })
}

/// The files that say what the tree is and what it runs on, and that cannot be read.
fn unreadable(snapshot: &Snapshot, top: &Path, modules: &[&Module]) -> Vec<Problem> {
    let callers = modules.iter().flat_map(|module| snapshot.unreadable_callers(&module.dir, Reach::Repository));
    let own = snapshot.module(top).map_or_else(|problem| Some(problem.clone()), broken_lock);
    callers.chain(own).collect()
}

fn broken_lock(module: &Module) -> Option<Problem> {
    let file = module.lock_file.as_ref()?;
    let mut locks = file.body().blocks().filter(|block| block.kind() == "provider");
    let has_version =
        |lock: &Block| lock.body.attribute("version").and_then(|version| Version::parse(&version.string()?)).is_some();
    let unversioned = locks.find(|lock| !has_version(lock)).map(|lock| {
        lock.header().problem("this lock has no `version` that can be read; restore the file, or run `terraform init`")
    });
    file.problem().cloned().or(unversioned)
}

/// What has to change in the files of `module` that the run may not edit.
fn out_of_reach(upgrade: &Upgrade, module: &Module, context: Context, is_planned: bool) -> Option<Finding> {
    let is_edited = |path: &Path| is_planned && module.file(path).is_none_or(|file| file.selected);
    if module.files.iter().all(|file| is_edited(&file.source.path)) {
        return None;
    }
    let mut found = upgrade.examine(module, context)?;
    found.retain(|finding| !is_edited(&finding.location.file.path));
    let first = found.first()?;
    let message = format!(
        "this has to change with its module tree, and is not among the files to edit ({} in its module)",
        count(found.len(), "finding")
    );
    let advice =
        "give tfmod the whole tree, as by running it at the top of the repository, and exclude none of it".to_owned();
    let at = versions::saved(context.snapshot, &first.location);
    Some(upgrade.obstacle(&first.subject, at, message, advice))
}

/// The constraint that `tree` still has in `after`, and that leaves it no version which its changes work with.
pub fn conflict(upgrade: &Upgrade, tree: &Tree, [before, after]: [&Snapshot; 2]) -> Option<Finding> {
    let (provider, floor) = (upgrade.goal.provider, upgrade.goal.floor);
    let demand = after.demand_of_tree(&tree.top, provider);
    let is_met = match tree.is_crossing {
        true => demand.allows_at_least(floor),
        false => demand.can_be_met() || !before.demand_of_tree(&tree.top, provider).can_be_met(),
    };
    if is_met {
        return None;
    }
    let needed = Constraint::at_least(floor.max(demand.lowest));
    let written = |snapshot: &Snapshot| -> Vec<Location> {
        let modules = snapshot.tree_of(&tree.top);
        modules.iter().flat_map(|module| module.requirements().written_for(provider)).cloned().collect()
    };
    let rules_it_out = |place: &&Location| {
        Terms::at(place, Dialect::Provider).is_some_and(|terms| !terms.constraint().overlaps(needed.clone()))
    };
    let (old, new) = (written(before), written(after));
    let left = new.iter().find(rules_it_out).or(new.first())?;
    let at = old.iter().find(|place| place.file.path == left.file.path).unwrap_or(left);
    let message = format!("its module tree would have no version of {provider} from {} on", needed.lowest);
    Some(upgrade.obstacle(
        &format!("provider.{provider}"),
        at.clone(),
        message,
        "change this constraint by hand".to_owned(),
    ))
}
