//! A run's upgrade of one provider, and a module tree that it meets.

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;

use crate::codemod::{Codemod, crossings};
use crate::finding::{Finding, Fix, Impact, Remedy, Safety, Stage};
use crate::model::{Context, Crossing, Module};
use crate::rewrite::suppression::Suppressions;
use crate::text::{Location, Problem};

/// The codemods of a run that upgrade one provider. Together they are one step.
#[derive(Clone)]
pub struct Upgrade {
    pub codemods: Vec<Arc<dyn Codemod>>,
    /// The crossing that goes furthest.
    pub goal: Crossing,
}

pub struct Tree {
    pub top: PathBuf,
    pub modules: Vec<PathBuf>,
    /// It is on an old version. Otherwise its fixes need not land together.
    pub is_crossing: bool,
    /// A module that the plan raises past the version in the tree's lock file.
    pub outgrows_lock: Option<PathBuf>,
    /// It has a module that must change, and that the run may not edit.
    pub is_out_of_reach: bool,
    /// What holds it. An unsafe one has a fix with no edits, which is to go ahead.
    pub findings: Vec<Finding>,
    pub problems: Vec<Problem>,
    pub unchecked: Option<String>,
}

impl Upgrade {
    /// One for each provider that `codemods` upgrade.
    pub fn all_in(codemods: &[Arc<dyn Codemod>]) -> Vec<Self> {
        let crossings = crossings(codemods);
        let mut goals: Vec<_> =
            crossings.iter().filter_map(|one| Crossing::furthest(crossings.clone(), one.provider)).collect();
        goals.sort_by_key(|goal| goal.provider);
        goals.dedup();
        let upgrade = |goal: Crossing| {
            let is_part =
                |codemod: &&Arc<dyn Codemod>| codemod.crossing().is_some_and(|it| it.provider == goal.provider);
            let mut codemods: Vec<_> = codemods.iter().filter(is_part).cloned().collect();
            codemods.sort_by_key(|codemod| codemod.crossing() == Some(goal));
            Self { codemods, goal }
        };
        goals.into_iter().map(upgrade).collect()
    }

    pub fn names(&self) -> Vec<String> {
        self.codemods.iter().map(|codemod| codemod.name().to_owned()).collect()
    }

    pub fn has(&self, codemod: &str) -> bool {
        self.codemods.iter().any(|known| known.name() == codemod)
    }

    /// What would hold the tree in a module that the run does not edit, or nothing if a codemod crashes on it.
    pub(super) fn examine(&self, module: &Module, context: Context) -> Option<Vec<Finding>> {
        let crossings = crossings(&self.codemods);
        let context = Context { crossings: &crossings, ..context };
        let found = self.codemods.iter().flat_map(|codemod| {
            let named = |finding| Finding { codemod: codemod.name().to_owned(), ..finding };
            codemod.find(module, context).into_iter().filter(Finding::holds_upgrade).map(named)
        });
        panic::catch_unwind(AssertUnwindSafe(|| found.collect())).ok()
    }

    /// A finding that holds the tree until a person has dealt with it.
    pub(super) fn obstacle(&self, subject: &str, at: Location, message: String, advice: String) -> Finding {
        Finding {
            codemod: self.codemods.last().map(|codemod| codemod.name().to_owned()).unwrap_or_default(),
            stage: Stage::Tree,
            impact: Some(Impact::Blocking),
            ..Finding::new(subject, at, message, Remedy::Manual(advice))
        }
    }

    /// A finding that holds the tree unless the user takes the risk.
    pub(super) fn risk(&self, subject: &str, at: Location, message: String, [advice, cost]: [String; 2]) -> Finding {
        let fix = Fix::new(format!("{advice}, or go ahead as it is"), Vec::new(), Safety::Unsafe { cost });
        Finding { remedy: Remedy::Fix(fix), ..self.obstacle(subject, at, message, String::new()) }
    }
}

pub(super) fn is_suppressed(finding: &Finding, context: Context) -> bool {
    context.snapshot.file(&finding.location.file.path).is_ok_and(|file| Suppressions::of(file).covers(finding))
}
