//! Makes each upgrade land for whole module trees. Modules are first planned as if nothing held them; those of the
//! trees that cannot go are then planned again without the upgrade, and keep its findings.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::grouping::connected;
use super::planned::Planned;
use super::planning::Workspace;
use crate::engine::upgrade::{self, ModuleWork, Surveyor, Tree, Upgrade, Verdict};
use crate::engine::{ChangeSet, Plan, Policy, Readiness, Reported, RootUpgrade, Waiting};
use crate::finding::Finding;
use crate::report::patch::same_place;

/// The plans of a run, while its upgrades are judged.
pub struct Upgrading<'w> {
    workspace: &'w Workspace,
    accept: Policy<'w>,
    planned: Vec<Planned>,
    waiting: Waiting,
    /// For each module, the findings that no plan holds: those of its waiting codemods, and those about its tree.
    set_aside: BTreeMap<PathBuf, Vec<Reported>>,
}

impl<'w> Upgrading<'w> {
    pub fn new(workspace: &'w Workspace, planned: Vec<Planned>, accept: Policy<'w>) -> Self {
        Self { workspace, accept, planned, waiting: Waiting::default(), set_aside: BTreeMap::new() }
    }

    /// Fills `plan`.
    pub fn finish(mut self, plan: &mut Plan) {
        let selections = self.workspace.disk.repositories.iter().map(|repository| &repository.selection.codemods);
        let (upgrades, mut seen) = (selections.flat_map(|codemods| Upgrade::all_in(codemods)), HashSet::new());
        for upgrade in upgrades.filter(|upgrade| seen.insert(upgrade.names())) {
            self.judge(&upgrade, plan);
        }
        plan.problems.extend(self.planned.iter().filter_map(|planned| planned.problem.clone()));
        plan.change_sets = self.change_sets(&plan.upgrades);
    }

    fn judge(&mut self, upgrade: &Upgrade, plan: &mut Plan) {
        let tops = self.tops(upgrade);
        // A root may have the provider only in its lock file, and so no trigger word.
        let known: HashSet<_> = self.planned.iter().flat_map(Planned::dirs).collect();
        let passed_over =
            tops.par_iter().filter(|(top, _)| !known.contains(top.as_path()) && self.runs_on(upgrade, top));
        let plan_top =
            |(top, _): (&PathBuf, _)| self.workspace.plan_together([&**top].into(), &self.waiting, self.accept);
        let added: Vec<_> = passed_over.map(plan_top).collect();
        self.planned.extend(added);
        self.planned.sort_by(|a, b| a.dirs().next().cmp(&b.dirs().next()));

        let work = work(upgrade, &self.planned);
        let trees = self.trees(upgrade, &tops, &work);
        let Verdict { readiness, waiting } = upgrade::judge(&trees, &work, self.accept);
        let mut said = HashSet::new();
        for (tree, readiness) in trees.into_iter().zip(readiness) {
            let readiness = match readiness {
                Some(Readiness::Ready(Some(file))) => {
                    Readiness::Ready(Some(dunce::canonicalize(&file).unwrap_or(file)))
                }
                Some(readiness) => readiness,
                None => continue,
            };
            let report = |finding: Finding| {
                let is_accepted = finding.fix().is_some() && (self.accept)(&finding);
                let left_at = Some(finding.location.clone()).filter(|_| !matches!(readiness, Readiness::Ready(_)));
                Reported { finding: Finding { waits: is_accepted && left_at.is_some(), ..finding }, left_at }
            };
            // Trees that share a module find the same things in it.
            let findings =
                tree.findings.into_iter().filter(|finding| said.insert((finding.id(), finding.location.span)));
            self.set_aside.entry(tree.top.clone()).or_default().extend(findings.map(report));
            plan.problems.extend(tree.problems);
            plan.unchecked.extend(tree.unchecked);
            let (provider, to, codemods) = (upgrade.goal.provider, upgrade.goal.to, upgrade.names());
            plan.upgrades.push(RootUpgrade {
                root: tree.top,
                provider,
                to,
                codemods,
                modules: tree.modules,
                readiness,
            });
        }
        self.hold(upgrade, &waiting);
    }

    fn runs_on(&self, upgrade: &Upgrade, dir: &Path) -> bool {
        self.workspace.job_in(dir).is_some_and(|job| job.codemods.iter().any(|codemod| upgrade.has(codemod.name())))
    }

    /// The tops of the planned modules, each with one of those. A top that the run was not given counts only if it
    /// loads a module with findings.
    fn tops(&self, upgrade: &Upgrade) -> BTreeMap<PathBuf, PathBuf> {
        let modules = self.planned.par_iter().flat_map_iter(|planned| &planned.modules);
        let found = modules.filter(|(dir, _)| self.runs_on(upgrade, dir)).flat_map_iter(|(dir, findings)| {
            let is_tied = findings.iter().any(|reported| upgrade.has(&reported.finding.codemod));
            let tops = self.workspace.snapshot().tops_of(dir).into_iter();
            tops.filter(move |top| is_tied || self.runs_on(upgrade, top)).map(move |top| (top, dir.clone()))
        });
        found.collect()
    }

    fn trees(
        &self,
        upgrade: &Upgrade,
        tops: &BTreeMap<PathBuf, PathBuf>,
        work: &HashMap<&Path, ModuleWork>,
    ) -> Vec<Tree> {
        let (workspace, snapshot) = (self.workspace, self.workspace.snapshot());
        let is_planned = |dir: &Path| self.runs_on(upgrade, dir);
        let surveyor = Surveyor::new(upgrade, &is_planned);
        let changes = self.planned.iter().flat_map(|planned| &planned.changes);
        let after = snapshot.with(changes.map(|change| change.after.clone()).filter(|text| text.mentions("version")));
        let survey = |(top, found_from): (&PathBuf, &PathBuf)| {
            let job = workspace.job_in(top).or(workspace.job_in(found_from))?;
            let mut tree = surveyor.survey(top, job.context(snapshot));
            let findings =
                tree.modules.iter().filter_map(|dir| work.get(dir.as_path())).flat_map(|work| &work.findings);
            let (fixed, left): (Vec<&&Reported>, _) = findings.partition(|reported| reported.is_fixed());
            let is_held = left.iter().any(|reported| tree.is_crossing && reported.finding.holds_upgrade());
            if !fixed.is_empty() && !is_held && tree.findings.iter().all(|finding| finding.fix().is_some()) {
                upgrade::check_result(upgrade, &mut tree, [snapshot, &after]);
            }
            Some(tree)
        };
        tops.par_iter().filter_map(survey).collect()
    }

    /// Plans the modules in `dirs` again without `upgrade`.
    fn hold(&mut self, upgrade: &Upgrade, dirs: &HashSet<PathBuf>) {
        self.waiting
            .held
            .extend(dirs.iter().flat_map(|dir| upgrade.names().into_iter().map(|name| (dir.clone(), name))));
        let mut stale = Vec::new();
        for planned in &mut self.planned {
            let mut has_fixes = false;
            for (dir, findings) in &mut planned.modules {
                let is_held = |reported: &mut Reported| {
                    upgrade.has(&reported.finding.codemod) && dirs.contains(reported.finding.module(dir))
                };
                for mut reported in findings.extract_if(.., is_held) {
                    reported.finding.waits = reported.is_fixed();
                    has_fixes |= reported.is_fixed();
                    self.set_aside.entry(dir.clone()).or_default().push(reported);
                }
                let left = findings.iter().map(|reported| &reported.finding.codemod);
                let left = left.filter(|codemod| dirs.contains(dir) && upgrade.has(codemod));
                self.waiting.still_read.extend(left.map(|codemod| (dir.clone(), codemod.clone())));
            }
            stale.push(has_fixes);
        }
        if stale.contains(&true) {
            let (workspace, waiting, accept) = (self.workspace, &self.waiting, self.accept);
            let again = std::mem::take(&mut self.planned).into_par_iter().zip(stale).map(|(planned, is_stale)| {
                if is_stale { workspace.plan_together(planned.dirs().collect(), waiting, accept) } else { planned }
            });
            self.planned = workspace.regrouped(again.collect(), waiting, accept);
        }
    }

    /// The changes of a tree that lands are one set, so that they are written, verified and refused together.
    fn change_sets(mut self, upgrades: &[RootUpgrade]) -> Vec<ChangeSet> {
        self.put_back();
        let mut trees: HashMap<&Path, Vec<usize>> = HashMap::new();
        for (index, upgrade) in upgrades.iter().enumerate() {
            let modules = upgrade.modules.iter().filter(|_| matches!(upgrade.readiness, Readiness::Ready(_)));
            modules.for_each(|dir| trees.entry(dir).or_default().push(index));
        }
        let in_trees = |planned: &Planned| {
            let lands = planned.modules.iter().any(|(_, findings)| findings.iter().any(Reported::is_fixed));
            planned.dirs().filter(|_| lands).filter_map(|dir| trees.get(dir)).flatten().copied().collect()
        };
        connected(self.planned, in_trees).into_iter().filter_map(Planned::change_set).collect()
    }

    /// Gives each module the findings that were set aside, placed in its files as the plan leaves them.
    fn put_back(&mut self) {
        if self.set_aside.is_empty() {
            return;
        }
        let known: BTreeSet<_> = self.planned.iter().flat_map(Planned::dirs).map(Path::to_owned).collect();
        for dir in self.set_aside.keys().filter(|dir| !known.contains(*dir)) {
            let repository = self.workspace.disk.repository(dir).map_or(dir, |repository| &repository.root).clone();
            self.planned.push(Planned { modules: vec![(dir.clone(), Vec::new())], repository, ..Planned::default() });
        }
        self.planned.sort_by(|a, b| a.dirs().next().cmp(&b.dirs().next()));
        let changes = self.planned.iter().flat_map(|planned| &planned.changes);
        let after: HashMap<_, _> = changes.map(|change| (change.path.clone(), change.after.clone())).collect();
        for (dir, findings) in self.planned.iter_mut().flat_map(|planned| &mut planned.modules) {
            let Some(set_aside) = self.set_aside.remove(dir) else { continue };
            let key = |Finding { location, message, .. }: &Finding| {
                (location.file.path.clone(), location.span, message.clone())
            };
            // Another codemod of the run may have the same step.
            let taken: HashSet<_> = findings.iter().map(|reported| key(&reported.finding)).collect();
            for Reported { finding, left_at } in set_aside.into_iter().filter(|one| !taken.contains(&key(&one.finding)))
            {
                let at = &finding.location;
                let now = || after.get(&at.file.path).map_or(at.clone(), |text| same_place(at, text));
                let left_at = (left_at.is_some() || finding.waits).then(now);
                findings.push(Reported { finding, left_at });
            }
            findings.sort_by(|a, b| a.place().cmp(&b.place()));
        }
    }
}

fn work<'p>(upgrade: &Upgrade, planned: &'p [Planned]) -> HashMap<&'p Path, ModuleWork<'p>> {
    let mut all: HashMap<_, ModuleWork> = HashMap::new();
    for planned in planned {
        for (dir, findings) in &planned.modules {
            all.entry(dir.as_path()).or_default().broken = planned.problem.as_ref().map(|problem| &*problem.path);
            for reported in findings.iter().filter(|reported| upgrade.has(&reported.finding.codemod)) {
                let module = reported.finding.module(dir);
                let work = all.entry(module).or_default();
                work.findings.push(reported);
                if reported.is_fixed() && work.changed.is_none() {
                    let own =
                        || planned.changes.iter().map(|change| &*change.path).filter(|it| it.parent() == Some(module));
                    // Another of its files may change only for a module that waits, as with an import.
                    let at_finding = own().find(|path| *path == reported.finding.location.file.path);
                    work.changed = at_finding.or(own().next()).or(planned.changes.first().map(|change| &*change.path));
                    let links = own().filter(|path| path.is_symlink());
                    work.links = links.filter_map(|path| dunce::canonicalize(path).ok()).collect();
                }
            }
        }
    }
    all
}
