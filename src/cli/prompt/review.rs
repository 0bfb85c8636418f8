//! A review at one moment: the code as the answers have left it, and what is found there. Each answer gives a new one,
//! so undoing it is keeping the old one.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::draft::{Draft, decision, without_edits};
use super::offer::Offer;
use crate::engine::{self, ChangeSet, FileChange, Readiness, RootUpgrade};
use crate::finding::{Finding, Stage};
use crate::model::Snapshot;
use crate::rewrite::align;
use crate::rewrite::suppression;
use crate::text::{Edit, Problem, SourceFile};
use crate::workspace::grouping::connected;
use crate::workspace::{Workspace, on_workers};

#[derive(Clone)]
pub struct Review<'a> {
    workspace: &'a Workspace,
    snapshot: Snapshot,
    pub drafts: BTreeMap<PathBuf, Arc<Draft>>,
    pub upgrades: Arc<Vec<RootUpgrade>>,
    /// The upgrades that are still to be asked about. They come first, as their changes are to the files on disk.
    pub offers: Vec<Arc<Offer>>,
    /// How many have been.
    pub offers_answered: usize,
    /// Every safe fix is to be accepted, once no offer is left.
    pub accepts_safe: bool,
}

/// One decision.
pub struct Hunk<'a> {
    /// The module that it is asked for.
    pub dir: PathBuf,
    /// Its first finding.
    pub lead: Arc<Finding>,
    pub findings: Vec<Arc<Finding>>,
    pub changes: Vec<FileChange>,
    /// It is the first of the review's offers.
    pub is_upgrade: bool,
    /// The review if it is accepted.
    pub result: Review<'a>,
}

impl Hunk<'_> {
    pub fn holds(&self, finding: &Finding) -> bool {
        decision(finding) == decision(&self.lead)
    }
}

impl<'a> Review<'a> {
    pub fn new(workspace: &'a Workspace, upgrades: Vec<RootUpgrade>, offers: Vec<Arc<Offer>>) -> Self {
        let (snapshot, upgrades) = (workspace.snapshot().clone(), Arc::new(upgrades));
        Self { workspace, snapshot, drafts: BTreeMap::new(), upgrades, offers, offers_answered: 0, accepts_safe: false }
    }

    fn waiting_in(&self, dir: &Path) -> Vec<String> {
        let staying = self.upgrades.iter().filter(|upgrade| !matches!(upgrade.readiness, Readiness::Ready(_)));
        let around = staying.filter(|upgrade| upgrade.modules.iter().any(|module| module == dir));
        around.flat_map(|upgrade| upgrade.codemods.clone()).collect()
    }

    /// Takes an offer off the list.
    pub fn close_offer(&mut self, offer: &Arc<Offer>) {
        self.offers.retain(|other| !Arc::ptr_eq(other, offer));
        self.offers_answered += 1;
    }

    pub fn accept_offer(&mut self, offer: &Arc<Offer>) -> Result<(), Problem> {
        self.close_offer(offer);
        let mut dirs = BTreeSet::from([offer.dir.clone()]);
        for &index in &offer.roots {
            let upgrade = &mut Arc::make_mut(&mut self.upgrades)[index];
            upgrade.readiness = Readiness::Ready(Some(offer.changed.clone()));
            dirs.extend(upgrade.modules.iter().filter(|dir| self.drafts.contains_key(*dir)).cloned());
        }
        let draft = self.draft_mut(&offer.dir);
        draft.repository.clone_from(&offer.repository);
        draft.fixed.extend(offer.findings.iter().cloned());
        self.advance(&offer.dir, self.snapshot.with(offer.texts.iter().cloned()), &dirs)?;
        for dir in dirs {
            self.draft_mut(&dir).waiting = self.waiting_in(&dir);
            self.accept(&dir, |_| false)?;
        }
        Ok(())
    }

    /// The question for an offer.
    pub fn upgrade_hunk(&self, offer: &Arc<Offer>) -> Result<Hunk<'a>, Problem> {
        let mut result = self.clone();
        result.accept_offer(offer)?;
        let (dir, lead, changes) =
            (offer.dir.clone(), offer.lead.clone(), FileChange::between(&self.snapshot, &result.snapshot));
        let findings = [&lead].into_iter().chain(&offer.findings).cloned().collect();
        Ok(Hunk { dir, lead, findings, changes, is_upgrade: true, result })
    }

    /// Adds the module in `dir`, with nothing accepted.
    pub fn open(&mut self, dir: &Path, repository: &Path) -> Result<(), Problem> {
        let draft = Draft { repository: repository.to_owned(), waiting: self.waiting_in(dir), ..Draft::default() };
        self.drafts.insert(dir.to_owned(), Arc::new(draft));
        self.accept(dir, |_| false).map(drop).inspect_err(|_| _ = self.drafts.remove(dir))
    }

    pub fn draft_mut(&mut self, dir: &Path) -> &mut Draft {
        Arc::make_mut(self.drafts.entry(dir.to_owned()).or_default())
    }

    /// Applies the open fixes that `wanted` picks in the module in `dir`, and in any that has to change with it. It gives
    /// the findings that were fixed.
    pub fn accept(
        &mut self,
        dir: &Path,
        wanted: impl Fn(&Finding) -> bool + Sync,
    ) -> Result<Vec<Arc<Finding>>, Problem> {
        let mut dirs = BTreeSet::from([dir.to_owned()]);
        let outcome = loop {
            let drafts: Vec<_> = dirs.iter().map(|dir| &self.drafts[dir]).collect();
            let accept = |finding: &Finding| wanted(finding) && drafts.iter().all(|draft| draft.may_accept(finding));
            let (outcome, known) = (self.workspace.run(&dirs, &self.snapshot, &accept)?, dirs.len());
            dirs.extend(outcome.partners.iter().filter(|partner| self.drafts.contains_key(*partner)).cloned());
            if dirs.len() == known {
                break outcome;
            }
        };
        let fixed = dirs
            .iter()
            .zip(outcome.findings)
            .flat_map(|(dir, findings)| self.draft_mut(dir).update(findings).to_vec())
            .collect();
        self.advance(dir, outcome.snapshot, &dirs)?;
        Ok(fixed)
    }

    /// Moves on to `snapshot`, which an answer for `dir` gave. The drafts of `current` are up to date with it already.
    fn advance(&mut self, dir: &Path, snapshot: Snapshot, current: &BTreeSet<PathBuf>) -> Result<(), Problem> {
        let reached: BTreeSet<_> = snapshot
            .changes_since(&self.snapshot)
            .filter_map(|[text, _]| Some(text.path.parent()?.to_owned()))
            .collect();
        self.snapshot = snapshot;
        for other in reached.difference(current) {
            if self.drafts.contains_key(other) {
                self.accept(other, |_| false)?;
            }
        }
        if !reached.is_empty() {
            self.draft_mut(dir).reached.extend(reached);
        }
        Ok(())
    }

    /// The hunk that starts with `lead`. It has no findings if the engine refuses the fix.
    pub fn hunk(&self, dir: &Path, lead: &Arc<Finding>) -> Result<Hunk<'a>, Problem> {
        // The signs of an old dialect go together.
        let is_same_raise = |other: &Finding| {
            [lead.stage, other.stage] == [Stage::Raise; 2]
                && other.subject == lead.subject
                && other.level() <= lead.level()
        };
        let mut result = self.clone();
        let findings = result.accept(dir, |finding| decision(finding) == decision(lead) || is_same_raise(finding))?;
        let changes = FileChange::between(&self.snapshot, &result.snapshot);
        Ok(Hunk { dir: dir.to_owned(), lead: lead.clone(), findings, changes, is_upgrade: false, result })
    }

    /// Adds a comment that suppresses each of the hunk's findings.
    pub fn ignore(&mut self, hunk: &Hunk) -> Result<(), Problem> {
        let path = &hunk.lead.location.file.path;
        if self.workspace.is_refactoring(&hunk.dir) {
            return Err(Problem::new(path, "a refactoring is asked for once, so there is nothing to ignore; press n"));
        }
        let file = self.snapshot.file(path).ok().filter(|file| !file.is_json());
        let file = file.ok_or_else(|| Problem::new(path, "this file cannot hold a comment; use `--exclude`"))?;
        let comments = self.drafts[&hunk.dir].open_findings().filter(|finding| hunk.holds(finding));
        let comments = comments.map(|finding| suppression::suppress(file, finding));
        let comments: BTreeMap<_, Edit> = comments.map(|edit| ((edit.span, edit.text.clone()), edit)).collect();
        let (commented, shifts) = file.source.splice(comments.values());
        self.rewrite(&hunk.dir, vec![align::realign(&file.source, commented, &mut vec![shifts])])
    }

    /// Takes the user's `texts`, if they can be read and bring no finding that only a person could fix.
    pub fn edit(&mut self, hunk: &Hunk, texts: Vec<Arc<SourceFile>>) -> Result<(), Problem> {
        let proposed = &hunk.result.snapshot;
        let edited = proposed.with(texts.clone());
        for (text, new) in texts.iter().filter_map(|text| Some((text, edited.file(&text.path).ok()?))) {
            on_workers(|| engine::check_syntax(proposed.file(&text.path).ok().map(|old| &**old), new))?;
        }
        let known = self.drafts[&hunk.dir].left.iter().chain(&hunk.result.drafts[&hunk.dir].left);
        let known: HashSet<_> = known.map(|finding| finding.id()).collect();
        self.rewrite(&hunk.dir, texts)?;
        let draft = self.draft_mut(&hunk.dir);
        if let Some(new) = draft.left.iter().find(|finding| finding.fix().is_none() && !known.contains(&finding.id())) {
            return Err(new.location.problem(format!("{}: {}", new.message, new.help())));
        }
        let remaining: HashSet<_> = draft.left.iter().map(|finding| finding.id()).collect();
        let fixed = hunk.findings.iter().filter(|finding| !remaining.contains(&finding.id()));
        draft.fixed.extend(fixed.map(|finding| Arc::new(without_edits(Finding::clone(finding)))));
        Ok(())
    }

    fn rewrite(&mut self, dir: &Path, texts: Vec<Arc<SourceFile>>) -> Result<(), Problem> {
        self.draft_mut(dir).answered += 1;
        self.advance(dir, self.snapshot.with(texts), &BTreeSet::new())
    }

    /// One for each group of modules whose changes reach into one another.
    pub fn change_sets(&self) -> Vec<ChangeSet> {
        let original = self.workspace.snapshot();
        let mut changes: BTreeMap<PathBuf, Vec<FileChange>> = BTreeMap::new();
        for change in FileChange::between(original, &self.snapshot) {
            changes.entry(change.path.parent().unwrap_or(&change.path).to_owned()).or_default().push(change);
        }
        let groups =
            connected(self.drafts.iter().collect(), |(dir, draft)| draft.reached.iter().chain([*dir]).collect());
        let set = |group: Vec<(&PathBuf, &Arc<Draft>)>| ChangeSet {
            dir: group[0].0.clone(),
            joined: group[1..].iter().map(|(dir, _)| dir.to_path_buf()).collect(),
            repository: group[0].1.repository.clone(),
            changes: group
                .iter()
                .flat_map(|(_, draft)| &draft.reached)
                .filter_map(|dir| changes.remove(dir))
                .flatten()
                .collect(),
            findings: group.iter().flat_map(|(_, draft)| draft.reported(original)).collect(),
        };
        groups.into_iter().map(set).collect()
    }
}
