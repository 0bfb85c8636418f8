//! What the engine gave for some modules that it worked on together.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::offers::is_offer;
use crate::engine::{self, ChangeSet, FileChange, Job, Outcome, Policy, Reported};
use crate::model::Snapshot;
use crate::text::Problem;

#[derive(Clone, Default)]
pub struct Planned {
    /// Each module's directory, with its findings. There is at least one.
    pub modules: Vec<(PathBuf, Vec<Reported>)>,
    pub repository: PathBuf,
    pub changes: Vec<FileChange>,
    /// Modules whose constraints or reads held a fix back.
    pub partners: BTreeSet<PathBuf>,
    /// Why nothing could be planned.
    pub problem: Option<Problem>,
}

impl Planned {
    pub fn of(jobs: &[Job], snapshot: &Snapshot, accept: Policy) -> Self {
        match engine::run(jobs, snapshot, accept) {
            Ok(Outcome { snapshot: after, findings, partners }) => Self {
                modules: jobs.iter().map(|job| job.dir.to_owned()).zip(findings).collect(),
                changes: FileChange::between(snapshot, &after),
                partners,
                ..Self::nothing(jobs)
            },
            Err(problem) => Self { problem: Some(problem), ..Self::nothing(jobs) },
        }
    }

    pub fn nothing(jobs: &[Job]) -> Self {
        let modules = jobs.iter().map(|job| (job.dir.to_owned(), Vec::new())).collect();
        Self { modules, repository: jobs[0].repository.to_owned(), ..Self::default() }
    }

    pub fn dirs(&self) -> impl Iterator<Item = &Path> {
        self.modules.iter().map(|(dir, _)| dir.as_path())
    }

    pub fn has_offers(&self, accept: Policy) -> bool {
        self.modules.iter().flat_map(|(_, findings)| findings).any(|reported| is_offer(reported, accept))
    }

    /// The modules that cannot be planned apart from it.
    pub fn concerns(&self) -> Vec<OsString> {
        let changed = self.changes.iter().filter_map(|change| change.path.parent());
        let all = self.dirs().chain(changed).chain(self.partners.iter().map(PathBuf::as_path));
        all.filter(|_| self.problem.is_none()).map(|dir| dir.as_os_str().to_owned()).collect()
    }

    /// One change set of several plans that share no file, or none if they found nothing.
    pub fn change_set(group: Vec<Self>) -> Option<ChangeSet> {
        let repository = group.first()?.repository.clone();
        let (mut modules, mut changes) = (Vec::new(), Vec::new());
        for planned in group {
            modules.extend(planned.modules);
            changes.extend(planned.changes);
        }
        modules.sort_by(|a, b| a.0.cmp(&b.0));
        changes.sort_by(|a, b| a.path.cmp(&b.path));
        let (mut joined, findings): (Vec<_>, Vec<_>) = modules.into_iter().unzip();
        let findings: Vec<_> = findings.into_iter().flatten().collect();
        (!findings.is_empty()).then(|| ChangeSet { dir: joined.remove(0), joined, repository, changes, findings })
    }
}
