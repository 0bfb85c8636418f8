//! What stands in the way of one tree, besides the findings in the files that the run may edit.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use elsa::sync::FrozenMap;

use super::tree::{Tree, Upgrade, is_suppressed};
use super::{added_code, remote, versions};
use crate::finding::Finding;
use crate::model::{Context, Crossing, Launcher, Module, Reach, Snapshot, Version};
use crate::prose::{count, some_of};
use crate::syntax::Block;
use crate::text::{Problem, seen_from};

/// Looks at trees one by one, and at a module that several have only once.
pub struct Surveyor<'a> {
    upgrade: &'a Upgrade,
    /// Whether `upgrade` runs on the module in a directory.
    is_planned: &'a (dyn Fn(&Path) -> bool + Sync),
    unreadable_callers: FrozenMap<PathBuf, Vec<Problem>>,
    out_of_reach: FrozenMap<PathBuf, Box<Option<Finding>>>,
}

impl<'a> Surveyor<'a> {
    pub fn new(upgrade: &'a Upgrade, is_planned: &'a (dyn Fn(&Path) -> bool + Sync)) -> Self {
        Self { upgrade, is_planned, unreadable_callers: FrozenMap::new(), out_of_reach: FrozenMap::new() }
    }

    pub fn survey(&self, top: &Path, context: Context) -> Tree {
        let (upgrade, snapshot) = (self.upgrade, context.snapshot);
        let modules = snapshot.tree_with_tests(top);
        let mut tree = Tree {
            top: top.to_owned(),
            modules: modules.iter().map(|module| module.dir.clone()).collect(),
            is_crossing: snapshot.is_tree_before(top, &upgrade.goal),
            outgrows_lock: None,
            is_out_of_reach: false,
            findings: Vec::new(),
            problems: self.unreadable(snapshot, top, &modules),
            unchecked: None,
        };
        let calls = snapshot.remote_calls(top).unwrap_or_else(|problem| {
            tree.problems.push(problem.clone());
            &[]
        });
        // What cannot be read may be what says that the tree is on the old version.
        tree.is_crossing |= !tree.problems.is_empty();
        if !tree.is_crossing || !tree.problems.is_empty() {
            return tree;
        }
        tree.findings.extend(versions::findings(upgrade, &modules, snapshot));
        tree.findings.extend(modules.first().and_then(|top| unseen_callers(upgrade, top, snapshot)));
        tree.findings.extend(modules.first().into_iter().flat_map(|top| added_code::findings(upgrade, top, context)));
        for module in modules {
            let look = || Box::new(out_of_reach(upgrade, module, context, (self.is_planned)(&module.dir)));
            let known = &self.out_of_reach;
            if let Some(finding) = known.get(&module.dir).unwrap_or_else(|| known.insert(module.dir.clone(), look())) {
                tree.is_out_of_reach = true;
                tree.findings.push(finding.clone());
            }
        }
        remote::check(upgrade, calls, context, &mut tree);
        tree.findings.retain(|finding| !is_suppressed(finding, context));
        tree
    }

    /// The files that say what the tree is and what it runs on, and that cannot be read.
    fn unreadable(&self, snapshot: &Snapshot, top: &Path, modules: &[&Module]) -> Vec<Problem> {
        let callers = modules.iter().flat_map(|module| {
            let (known, dir) = (&self.unreadable_callers, &module.dir);
            known
                .get(dir)
                .unwrap_or_else(|| known.insert(dir.clone(), snapshot.unreadable_callers(dir, Reach::Repository)))
        });
        let own = snapshot.module(top).map_or_else(|problem| Some(problem.clone()), broken_lock);
        callers.cloned().chain(own).collect()
    }
}

/// What runs `top` or may call it, and has a say in the version that the upgrade can neither see nor change.
fn unseen_callers(upgrade: &Upgrade, top: &Module, snapshot: &Snapshot) -> Option<Finding> {
    let launchers =
        snapshot.launchers_of(&top.dir).into_iter().filter(|it| it.may_choose_versions()).map(Launcher::path);
    let calls = snapshot.possible_calls_to(&top.dir).into_iter().filter(|call| !call.is_certain);
    let files: BTreeSet<_> = launchers.chain(calls.map(|call| call.block.block.file.path.as_path())).collect();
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
    let Some(mut found) = upgrade.examine(module, context) else {
        let message = "a codemod crashed on this module, so what has to change in it is not known".to_owned();
        let at = versions::place(upgrade, &[module], context.snapshot)?;
        let subject = format!("provider.{}", upgrade.goal.provider);
        return Some(upgrade.obstacle(&subject, at, message, "please report it".to_owned()));
    };
    found.retain(|finding| !is_edited(&finding.location.file.path) && !is_suppressed(finding, context));
    let first = found.first()?;
    let message = format!(
        "this has to change with its module tree, and is not among the files to edit ({} in its module)",
        count(found.len(), "finding")
    );
    let advice = match module.files.iter().all(|file| file.selected) {
        true => "a `tfmod.hcl` of its own leaves the upgrade out; name the packs there too, or with `-c`",
        false => "give tfmod the whole tree, as by running it at the top of the repository, and exclude none of it",
    };
    let at = versions::saved(context.snapshot, &first.location);
    Some(upgrade.obstacle(&first.subject, at, message, advice.to_owned()))
}
