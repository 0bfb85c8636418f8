//! Which trees land, given what was planned for their modules.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::path::{Path, PathBuf};

use super::tree::Tree;
use crate::engine::{Hold, Policy, Readiness, Reported};
use crate::finding::Finding;

/// What an upgrade makes of one module, if nothing else holds it.
#[derive(Default)]
pub struct ModuleWork<'a> {
    pub findings: Vec<&'a Reported>,
    /// A file that the plan changes for it.
    pub changed: Option<&'a Path>,
    /// The real paths of those of its changed files that are symlinks. Other modules have them too.
    pub links: Vec<PathBuf>,
    /// The file that kept it from being planned.
    pub broken: Option<&'a Path>,
}

pub struct Verdict {
    /// For each tree. It is none where there is nothing to cross.
    pub readiness: Vec<Option<Readiness>>,
    /// The modules whose fixes wait.
    pub waiting: HashSet<PathBuf>,
}

impl ModuleWork<'_> {
    /// Whether the module works with the new version only once it has changed.
    fn must_change(&self) -> bool {
        self.findings.iter().any(|reported| reported.finding.holds_upgrade())
    }
}

pub fn judge<'t>(trees: &'t [Tree], work: &'t HashMap<&Path, ModuleWork>, accept: Policy) -> Verdict {
    let mut readiness: Vec<_> = trees.iter().map(|tree| on_its_own(tree, work, accept)).collect();
    let links = |tree: &'t Tree| {
        let files = tree.modules.iter().filter_map(|dir| work.get(dir.as_path())).flat_map(|module| &module.links);
        files.filter_map(|file| Some((file.parent()?, &**file)))
    };
    // A tree cannot go without a module that must change, and that cannot change while another of its trees stays.
    let mut needing: BTreeMap<&Path, Vec<(usize, &Path)>> = BTreeMap::new();
    for (index, tree) in trees.iter().enumerate().filter(|(_, tree)| tree.is_crossing) {
        let changing = tree.modules.iter().filter(|dir| work.get(dir.as_path()).is_some_and(ModuleWork::must_change));
        for (dir, shared) in changing.map(|dir| (&**dir, &**dir)).chain(links(tree)) {
            needing.entry(dir).or_default().push((index, shared));
        }
    }
    let is_held = |state: &Option<Readiness>| !matches!(state, None | Some(Readiness::Ready(_)));
    let mut held: VecDeque<_> = (0..trees.len()).filter(|&index| is_held(&readiness[index])).collect();
    let mut waiting = HashSet::new();
    while let Some(tree) = held.pop_front().map(|index| &trees[index]) {
        let own = tree.modules.iter().map(|dir| (&**dir, None));
        for (dir, link) in own.chain(links(tree).map(|(dir, file)| (dir, Some(file)))) {
            waiting.insert(dir.to_owned());
            for (other, shared) in needing.remove(dir).unwrap_or_default() {
                if !is_held(&readiness[other]) {
                    let shared = link.unwrap_or(shared).to_owned();
                    readiness[other] = Some(Readiness::Tied { root: tree.top.clone(), shared });
                    held.push_back(other);
                }
            }
        }
    }
    for (tree, state) in trees.iter().zip(&mut readiness).filter(|(_, state)| !is_held(state)) {
        let goes = |dir: &PathBuf| work.get(dir.as_path()).filter(|_| !waiting.contains(dir));
        let changed = match state {
            Some(_) => tree.modules.iter().filter(|_| tree.is_crossing).find_map(|dir| goes(dir)?.changed),
            // A tree with no version to cross may still need a new lock.
            None if let Some(raised) = tree.outgrows_lock.as_ref().and_then(goes) => raised.changed,
            None => continue,
        };
        *state = Some(Readiness::Ready(changed.map(Path::to_owned)));
    }
    Verdict { readiness, waiting }
}

fn on_its_own(tree: &Tree, work: &HashMap<&Path, ModuleWork>, accept: Policy) -> Option<Readiness> {
    let modules = || tree.modules.iter().filter_map(|dir| work.get(dir.as_path())).filter(|_| tree.is_crossing);
    let broken =
        tree.problems.iter().map(|problem| &*problem.path).chain(modules().filter_map(|module| module.broken)).next();
    if let Some(path) = broken {
        return Some(Readiness::Broken(path.to_owned()));
    }
    let has_work = modules().any(|module| module.must_change() || module.findings.iter().any(|one| one.is_fixed()));
    if !has_work && !tree.is_out_of_reach && (tree.is_crossing || tree.findings.is_empty()) {
        return None;
    }
    let left = modules().flat_map(|module| &module.findings).filter(|reported| !reported.is_fixed());
    let left = left.map(|reported| &reported.finding).filter(|finding| finding.holds_upgrade());
    let refused = tree.findings.iter().filter(|finding| finding.fix().is_none() || !accept(finding));
    let hold = |finding: &Finding| Hold {
        location: finding.location.clone(),
        subject: finding.subject.clone(),
        message: finding.message.clone(),
        level: finding.level(),
    };
    let mut holds: Vec<_> = refused.chain(left).map(hold).collect();
    holds.sort_by_key(|hold| std::cmp::Reverse(hold.level));
    Some(match holds.is_empty() {
        true => Readiness::Ready(None),
        false => Readiness::Held(holds),
    })
}
