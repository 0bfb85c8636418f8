//! Terragrunt units, as callers of the modules that they run.

mod functions;
mod paths;
mod reader;
mod summary;
mod unit;
mod value;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use reader::Reader;
pub(super) use summary::Summary;
pub use unit::{Extra, Unit};
pub use value::{Field, Frame, Part, Value, attributes_in, deciding, named};

use super::{Reach, Snapshot};
use crate::syntax::{Attribute, UNIT_FILES, is_terragrunt_unit};

impl Snapshot {
    /// The units in the repository of `dir` that may read one of `files`, or have a `dependency` on one of `units`.
    pub(crate) fn units_near(&self, dir: &Path, files: &[&Path], units: &[Unit]) -> Vec<Unit<'_>> {
        let files: HashSet<_> = files.iter().map(|path| path.as_os_str()).collect();
        let units: HashSet<_> = units.iter().map(|unit| unit.path().as_os_str()).collect();
        let is_named = |path: &Option<PathBuf>| path.as_ref().is_none_or(|path| units.contains(path.as_os_str()));
        let is_near = |summary: &&Arc<Summary>| {
            summary.is_open
                || summary.reads_any(&files)
                || !units.is_empty() && summary.dependencies.iter().any(is_named)
        };
        self.summaries(dir, Reach::Repository).iter().filter(is_near).filter_map(|it| self.unit(it)).collect()
    }

    /// The units that may run the module in `dir`.
    pub(crate) fn units_of(&self, dir: &Path, reach: Reach) -> Vec<Unit<'_>> {
        let running = self.summaries(dir, reach).iter().filter(|summary| summary.source.may_name(dir));
        running.filter_map(|summary| self.unit(summary)).collect()
    }

    /// The units in the repository of `dir` that read a file with all of `words` in it.
    pub(crate) fn units_mentioning(&self, dir: &Path, words: &[&str]) -> Vec<Unit<'_>> {
        let has_all = |it: &&Arc<Summary>| it.files.iter().any(|file| words.iter().all(|word| file.mentions(word)));
        self.summaries(dir, Reach::Repository).iter().filter(has_all).filter_map(|it| self.unit(it)).collect()
    }

    /// The unit whose directory is `dir`.
    pub(crate) fn unit_in(&self, dir: &Path) -> Option<Unit<'_>> {
        UNIT_FILES.iter().find_map(|name| self.unit_at(&dir.join(name)))
    }

    /// The unit whose file is at `path`.
    pub(crate) fn unit_at(&self, path: &Path) -> Option<Unit<'_>> {
        let path = self.unit_path(path)?;
        let all = self.summaries(path.parent()?, Reach::Repository);
        self.unit(&all[all.binary_search_by(|known| known.path.as_os_str().cmp(path.as_os_str())).ok()?])
    }

    /// Each text that `argument`, which is in the Terragrunt file at `path`, may have when that file is read by itself.
    pub(crate) fn terragrunt_texts<'s>(&'s self, path: &Path, argument: &'s Attribute) -> Vec<String> {
        let reader = Reader::new(self);
        let read = || reader.open(path, None).map_or(vec![Value::Lost], |frame| reader.attribute(frame, argument));
        argument.string().map_or_else(|| reader::texts(&read()), |literal| vec![literal])
    }

    fn unit<'s>(&'s self, summary: &'s Summary) -> Option<Unit<'s>> {
        Some(Unit { snapshot: self, frame: Reader::new(self).open(&summary.path, None)?, summary })
    }

    /// In order of their paths.
    fn summaries(&self, dir: &Path, reach: Reach) -> &[Arc<Summary>] {
        let files = self.source().leads(dir, reach).terragrunt_files();
        let Some(first) = files.first() else { return &[] };
        let (known, key) = (&self.units, (first.clone(), reach == Reach::Scanned));
        known.get(&key).unwrap_or_else(|| known.insert(key, self.those_that_run(files)))
    }

    fn those_that_run(&self, files: &[PathBuf]) -> Vec<Arc<Summary>> {
        let reader = Reader::new(self);
        let all = self.unit_summaries(files, |path| Some(Summary::of(&reader, reader.open(path, None)?)));
        let included: HashSet<_> = all.iter().flat_map(|summary| &summary.included).map(|it| it.as_os_str()).collect();
        let is_module = |dir: &PathBuf| self.module(dir).is_ok_and(|module| !module.files.is_empty());
        let runs = |summary: &&Arc<Summary>| {
            let Summary { path, source, has_source, .. } = &***summary;
            match (is_terragrunt_unit(path), included.contains(path.as_os_str())) {
                (true, false) => true,
                // A `terragrunt.hcl` that others include is seldom run itself.
                (true, true) => source.is_certain && source.dirs.iter().any(is_module),
                // It is included from somewhere unseen, or given with `--config`.
                (false, is_included) => *has_source && !is_included,
            }
        };
        let mut running: Vec<_> = all.iter().filter(runs).cloned().collect();
        running.sort_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
        running.dedup_by(|a, b| a.path.as_os_str() == b.path.as_os_str());
        running
    }
}
