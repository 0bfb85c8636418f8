//! An upgrade at the prompt. Its edits land together or not at all, so they are one question.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

use crate::engine::{ChangeSet, Plan, Readiness, Reported, RootUpgrade};
use crate::finding::{Finding, Fix, Level, Remedy, Safety, Stage};
use crate::model::Snapshot;
use crate::prose::{count, series};
use crate::report::relative;
use crate::text::SourceFile;
use crate::workspace::Workspace;

/// The upgrade of module trees that have to go together.
pub struct Offer {
    /// It stands for the whole.
    pub lead: Arc<Finding>,
    pub dir: PathBuf,
    pub repository: PathBuf,
    /// The unsafe ones first.
    pub findings: Vec<Arc<Finding>>,
    /// The changed files, under every name that the trees have for them.
    pub texts: Vec<Arc<SourceFile>>,
    /// The real path of one.
    pub changed: PathBuf,
    /// Positions in [`Upgrades::roots`].
    pub roots: Vec<usize>,
}

#[derive(Default)]
pub struct Upgrades {
    /// Each that has an offer is declined until that is accepted.
    pub roots: Vec<RootUpgrade>,
    pub offers: Vec<Arc<Offer>>,
    /// The findings that hold whole trees, which no module's draft has.
    pub obstacles: Vec<ChangeSet>,
}

impl Upgrades {
    /// Plans each upgrade with its safe fixes, and the unsafe ones that it cannot go without. Others are asked later.
    pub fn of(workspace: &Workspace) -> Self {
        let is_needed =
            |finding: &Finding| finding.impact.is_some() && finding.level() == Level::Safe || finding.holds_upgrade();
        let Plan { change_sets, upgrades: mut roots, .. } = workspace.plan(&is_needed, &|| ());
        let (mut offers, mut obstacles) = (Vec::new(), Vec::new());
        for mut set in change_sets {
            let is_obstacle = |reported: &mut Reported| reported.finding.stage == Stage::Tree && !reported.is_fixed();
            let findings: Vec<_> = set.findings.extract_if(.., is_obstacle).collect();
            let (dir, repository) = (set.dir.clone(), set.repository.clone());
            obstacles.extend((!findings.is_empty()).then_some(ChangeSet {
                dir,
                joined: Vec::new(),
                repository,
                changes: Vec::new(),
                findings,
            }));
            offers.extend(Offer::of(set, &roots, workspace.snapshot()).map(Arc::new));
        }
        offers.iter().flat_map(|offer| &offer.roots).for_each(|&index| roots[index].readiness = Readiness::Declined);
        Self { roots, offers, obstacles }
    }
}

impl Offer {
    fn of(set: ChangeSet, all: &[RootUpgrade], snapshot: &Snapshot) -> Option<Self> {
        let changed: HashMap<_, _> = set.changes.iter().map(|change| (&change.path, change)).collect();
        let is_in_set = |&index: &usize| matches!(&all[index].readiness, Readiness::Ready(Some(file)) if changed.contains_key(file));
        let roots: Vec<_> = (0..all.len()).filter(is_in_set).collect();
        let versions: BTreeSet<_> =
            roots.iter().map(|&index| format!("{} {}", all[index].provider, all[index].to)).collect();
        let names: BTreeSet<_> =
            roots.iter().map(|&index| format!("`{}`", relative(&all[index].root, &set.repository).display())).collect();

        let modules = roots.iter().flat_map(|&index| &all[index].modules).filter_map(|dir| snapshot.module(dir).ok());
        let linked = modules.flat_map(|module| &module.files).filter_map(|file| {
            let after = &changed.get(&snapshot.source().real_path(&file.source.path).ok()?)?.after;
            (after.path != file.source.path).then(|| SourceFile::new(&file.source.path, after.bytes.clone()))
        });
        let texts = set.changes.iter().map(|change| change.after.clone()).chain(linked).collect();
        let changed = set.changes.first()?.path.clone();

        let fixed = set.findings.into_iter().filter(Reported::is_fixed);
        let mut findings: Vec<_> = fixed.map(|reported| Arc::new(reported.finding)).collect();
        findings.sort_by_key(|finding| finding.level() == Level::Safe);
        let first = findings.first().filter(|_| !roots.is_empty())?;
        let risks = findings.iter().filter(|finding| finding.cost().is_some()).count();
        let safety = match risks {
            0 => Safety::Safe,
            _ => Safety::Unsafe { cost: format!("it cannot go without {}:", count(risks, "unsafe fix")) },
        };
        let fix = Fix::new(format!("upgrade {}", series(names)), Vec::new(), safety);
        let (subject, message) =
            (format!("upgrade to {}", series(versions)), "these changes land together, or not at all");
        let lead = Finding::new(subject, first.location.clone(), message, Remedy::Fix(fix));
        let lead = Arc::new(Finding { codemod: first.codemod.clone(), ..lead });
        Some(Self { lead, dir: set.dir, repository: set.repository, findings, texts, changed, roots })
    }
}
