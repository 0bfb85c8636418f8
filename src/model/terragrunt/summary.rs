//! What a unit runs and what it reads, worked out once. A question about a module then looks at few units.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::reader::{Reader, texts};
use super::value::{Frame, Value, attributes_in};
use crate::model::Access;
use crate::model::leads::{self, Lead};
use crate::model::source::{Source, UNKNOWN, local_dir, normalise};
use crate::syntax::{ExprKind, is_terragrunt_unit};
use crate::text::SourceFile;

/// No real unit reads more files than this. One that reads itself through a symlink would never end.
const MOST_FRAMES: usize = 256;
const READ: &str = "read_terragrunt_config";

pub struct Summary {
    pub(super) path: PathBuf,
    pub(super) source: Source,
    pub(super) has_source: bool,
    /// The real paths of the files that it includes, or that it is a symlink to.
    pub(super) included: Vec<PathBuf>,
    /// Those, its own, and the ones that any of them reads.
    pub(in crate::model) files: Vec<Arc<SourceFile>>,
    /// The files of the units that it depends on, or none for one that is not known.
    pub(super) dependencies: BTreeSet<Option<PathBuf>>,
    /// It may read other files too.
    pub(super) is_open: bool,
}

impl Summary {
    pub(super) fn of<'s>(reader: &Reader<'s>, unit: Frame<'s>) -> Self {
        let (frames, is_lost) = frames(reader, unit);
        let named =
            frames.iter().flat_map(|frame| frame.blocks("dependency").map(|it| reader.dependency(*frame, it.label(0))));
        let dependencies: BTreeSet<_> = named.map(|path| reader.snapshot.unit_path(path?)).collect();
        let reads_inputs = |frame: &Frame| [".inputs", "\"inputs\""].iter().any(|it| frame.file.source.mentions(it));
        let included = reader.includes(unit).into_iter().filter_map(|it| Some(it.frame?.file.source.path.clone()));
        let source = source(reader, unit);
        Self {
            path: unit.path.to_owned(),
            // A path in a file that units include starts at each of those units.
            source: if is_terragrunt_unit(unit.path) { source } else { source.unanchored() },
            has_source: unit.blocks("terraform").any(|block| block.body.attribute("source").is_some()),
            included: included.chain(Some(unit.file.source.path.clone()).filter(|real| real != unit.path)).collect(),
            files: frames.iter().map(|frame| frame.file.source.clone()).collect(),
            is_open: is_lost || !dependencies.is_empty() && frames.iter().any(reads_inputs),
            dependencies,
        }
    }

    pub(super) fn reads_any(&self, files: &HashSet<&OsStr>) -> bool {
        self.files.iter().any(|file| files.contains(file.path.as_os_str()))
    }
}

/// `unit`, the files that it includes and those that any of them reads, with whether one could not be followed.
pub(super) fn frames<'s>(reader: &Reader<'s>, unit: Frame<'s>) -> (Vec<Frame<'s>>, bool) {
    let (mut frames, mut is_lost) = (vec![unit], false);
    for next in 0..MOST_FRAMES {
        let Some(&frame) = frames.get(next) else { return (frames, is_lost) };
        let mut found: Vec<_> = reader.includes(frame).into_iter().map(|include| include.frame).collect();
        found.extend(reader.layers(frame).into_iter().map(Result::ok));
        for attribute in attributes_in(frame.file.body()).into_iter().filter(|it| it.value_text().contains(READ)) {
            let Ok(expr) = attribute.expr() else {
                found.push(None);
                continue;
            };
            expr.walk(&mut |part| {
                if matches!(&part.kind, ExprKind::Call { name, .. } if name == READ) {
                    found.extend(reader.values(frame, &attribute.file, part).into_iter().filter_map(|it| match it {
                        Value::Config(read) => Some(Some(read)),
                        Value::Lost => Some(None),
                        _ => None,
                    }));
                }
            });
        }
        is_lost |= found.iter().any(Option::is_none);
        for frame in found.into_iter().flatten() {
            frames.extend((!frames.iter().any(|known| known.is(frame))).then_some(frame));
        }
    }
    (frames, true)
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
    let source = of_forms(texts(&reader.attribute(layer, argument)).into_iter().map(as_terraform_would).collect());
    // A path that leads nowhere was worked out for another place than the one where the unit runs.
    let is_missing =
        |dir: &PathBuf| snapshot.source().access(dir) != Access::Outside && snapshot.named_path(dir).is_none();
    if argument.string().is_none() && source.dirs.iter().any(is_missing) { source.unanchored() } else { source }
}

/// A path with a drive letter is no local source to Terraform.
fn relative_to(dir: &Path, path: &str) -> String {
    pathdiff::diff_paths(dir.join(path), dir).map_or(path.to_owned(), |path| path.to_string_lossy().into_owned())
}
