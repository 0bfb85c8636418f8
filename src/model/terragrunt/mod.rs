//! Terragrunt units, as callers of the modules that they run.

mod functions;
mod paths;
mod reader;
mod unit;
mod value;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub use reader::Reader;
pub use unit::{Unit, attributes_in};
pub use value::{Field, Frame, Part, Value, deciding, named};

use super::leads::{self, Lead};
use super::source::{Source, UNKNOWN, local_dir, normalise};
use super::{Reach, Snapshot};
use crate::syntax::{Attribute, is_terragrunt_unit};

impl Snapshot {
    /// Every unit within `reach` of the module in `dir`, whatever it runs.
    pub(crate) fn units_around(&self, dir: &Path, reach: Reach) -> impl Iterator<Item = Unit<'_>> {
        self.unit_sources(dir, reach).iter().filter_map(|(path, source)| self.unit(path, source))
    }

    /// The units that may run the module in `dir`.
    pub(crate) fn units_of(&self, dir: &Path, reach: Reach) -> Vec<Unit<'_>> {
        let running = self.unit_sources(dir, reach).iter().filter(|(_, source)| source.may_name(dir));
        running.filter_map(|(path, source)| self.unit(path, source)).collect()
    }

    /// The unit whose file is at `path`.
    pub(crate) fn unit_at(&self, path: &Path) -> Option<Unit<'_>> {
        let dir = self.real_dir(path.parent()?);
        let (all, path) = (self.unit_sources(&dir, Reach::Repository), dir.join(path.file_name()?));
        let (path, source) = &all[all.binary_search_by(|(known, _)| known.cmp(&path)).ok()?];
        self.unit(path, source)
    }

    /// Each text that `argument`, which is in the Terragrunt file at `path`, may have when that file is read by itself.
    pub(crate) fn terragrunt_texts<'s>(&'s self, path: &Path, argument: &'s Attribute) -> Vec<String> {
        let reader = Reader::new(self);
        let read = || reader.open(path, None).map_or(vec![Value::Lost], |frame| reader.attribute(frame, argument));
        argument.string().map_or_else(|| reader::texts(&read()), |literal| vec![literal])
    }

    fn unit<'s>(&'s self, path: &Path, source: &'s Source) -> Option<Unit<'s>> {
        Some(Unit { snapshot: self, frame: Reader::new(self).open(path, None)?, source })
    }

    /// In order of their paths.
    fn unit_sources(&self, dir: &Path, reach: Reach) -> &[(PathBuf, Source)] {
        let files = self.source().leads(dir, reach).terragrunt_files();
        let Some(first) = files.first() else { return &[] };
        let (known, key) = (&self.units, (first.clone(), reach == Reach::Scanned));
        known.get(&key).unwrap_or_else(|| known.insert(key, sources(self, files)))
    }
}

fn sources(snapshot: &Snapshot, files: &[PathBuf]) -> Vec<(PathBuf, Source)> {
    let reader = Reader::new(snapshot);
    let frames: Vec<_> = files.iter().filter_map(|path| reader.open(path, None)).collect();
    let includes = frames.iter().flat_map(|frame| reader.includes(*frame));
    let included: HashSet<_> = includes.filter_map(|include| Some(&include.frame?.file.source.path)).collect();
    let mut sources = Vec::new();
    for frame in frames {
        let source = source(&reader, frame);
        let is_module = |dir: &PathBuf| snapshot.module(dir).is_ok_and(|module| !module.files.is_empty());
        let source = match (is_terragrunt_unit(frame.path), included.contains(&frame.file.source.path)) {
            (true, false) => source,
            // A `terragrunt.hcl` that others include is seldom run itself.
            (true, true) if source.is_certain && source.dirs.iter().any(is_module) => source,
            // It is included from somewhere unseen, or given with `--config`.
            (false, false) if frame.blocks("terraform").any(|it| it.body.attribute("source").is_some()) => {
                source.unanchored()
            }
            _ => continue,
        };
        sources.push((frame.path.to_owned(), source));
    }
    sources.sort_by(|a, b| a.0.cmp(&b.0));
    sources.dedup_by(|a, b| a.0 == b.0);
    sources
}

fn source<'s>(reader: &Reader<'s>, unit: Frame<'s>) -> Source {
    let (snapshot, dir) = (reader.snapshot, unit.dir());
    let of_forms = |forms| Source::of_forms(forms, dir, |path| snapshot.real_dir(path));
    // What a unit that cannot be read plainly names is reported as an unreadable caller.
    if unit.file.problem().is_some()
        && unit.file.source.mentions("source")
        && !leads::in_file(&unit.file.source).contains(&Lead::Computed)
    {
        return Source::default();
    }
    let given = reader.layers(unit).into_iter().rev().find_map(|layer| match layer {
        Ok(layer) => layer.blocks("terraform").find_map(|it| it.body.attribute("source")).map(|it| Some((layer, it))),
        Err(_) => Some(None),
    });
    let (layer, argument) = match given {
        None => return of_forms(vec![".".to_owned()]),
        Some(None) => return of_forms(vec![UNKNOWN.to_string()]),
        Some(Some(given)) => given,
    };
    let as_terraform_would = |form: String| {
        let form = form.strip_prefix("file://").unwrap_or(&form);
        let path = form.split('?').next().unwrap_or(form);
        // Terragrunt needs no `./` before a path.
        let is_here = !path.contains([':', UNKNOWN]) && snapshot.named_path(&normalise(&dir.join(path))).is_some();
        match local_dir(dir, path) {
            Some(_) => path.to_owned(),
            None if is_here || Path::new(path).is_absolute() => format!("./{}", relative_to(dir, path)),
            None if path != form => String::new(),
            None => form.to_owned(),
        }
    };
    let source =
        of_forms(reader::texts(&reader.attribute(layer, argument)).into_iter().map(as_terraform_would).collect());
    // A path that leads nowhere was worked out for another place than the one where the unit runs.
    let is_missing =
        |dir: &PathBuf| snapshot.source().access(dir) != super::Access::Outside && snapshot.named_path(dir).is_none();
    if argument.string().is_none() && source.dirs.iter().any(is_missing) { source.unanchored() } else { source }
}

/// A path with a drive letter is no local source to Terraform.
fn relative_to(dir: &Path, path: &str) -> String {
    pathdiff::diff_paths(dir.join(path), dir).map_or(path.to_owned(), |path| path.to_string_lossy().into_owned())
}
