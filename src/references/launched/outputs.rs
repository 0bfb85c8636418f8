//! Where Terragrunt units read or mock an output of the units that they depend on.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::keys::{KeyUses, NamedRead, Sought, place, runs};
use crate::model::terragrunt::{Holder, Part, named};
use crate::model::{Reach, Snapshot};
use crate::text::Location;

/// A key of `mock_outputs`.
pub struct Mock<'s> {
    /// Without its quotes.
    pub key: Location,
    pub holder: Holder<'s>,
    /// It stands for an output of another module too, or is an input.
    pub is_shared: bool,
    /// Terragrunt code reads it other than as an output.
    pub is_read: bool,
}

#[derive(Default)]
pub struct LaunchedOutput<'s> {
    /// `dependency.X.outputs.NAME`, and reads of the mocks.
    pub reads: Vec<NamedRead>,
    pub mocks: Vec<Mock<'s>>,
    /// Why it may be read elsewhere too. Each makes a change unsafe.
    pub doubts: BTreeSet<String>,
}

impl<'s> LaunchedOutput<'s> {
    /// The output `name` of the module in `dir`.
    pub fn of(snapshot: &'s Snapshot, dir: &Path, name: &str) -> Self {
        if snapshot.units_of(dir, Reach::Repository).is_empty() {
            return Self::default();
        }
        let units: Vec<_> = snapshot.units_around(dir, Reach::Repository).map(|unit| (unit, unit.frames())).collect();
        let (mut mocks, mut others, mut doubts) = (BTreeMap::new(), BTreeSet::new(), BTreeSet::new());
        for (unit, frames) in &units {
            let reader = unit.reader();
            others.extend(named(&unit.inputs(), name).map(|field| place(&field.key)));
            for (frame, block) in frames.iter().flat_map(|frame| frame.blocks("dependency").map(move |it| (*frame, it)))
            {
                let Some(parts) = block.body.attribute("mock_outputs").map(|it| reader.parts(frame, it)) else {
                    continue;
                };
                let is_ours = runs(snapshot, reader.dependency(frame, block.label(0)), dir);
                let keys = named(&parts, name).map(|field| (place(&field.key), field.clone()));
                if is_ours == Some(true) {
                    mocks.extend(keys)
                } else {
                    others.extend(keys.map(|(key, _)| key))
                }
                let unsure = parts.iter().filter_map(|part| match (part, is_ours) {
                    (Part::Open(at, value), Some(true)) if unit.may_give(value, name) => Some(at),
                    (Part::Field(field), None) if field.name == name => Some(&field.key),
                    _ => None,
                });
                doubts
                    .extend(unsure.map(|at| format!("{} may mock `{name}`, so check it yourself", at.seen_from(dir))));
            }
            let is_hidden = |_: &Location| {
                frames.iter().any(|frame| frame.file.problem().is_some() && frame.file.source.mentions(name))
            };
            doubts.extend(
                unit.unfollowed()
                    .filter(is_hidden)
                    .map(|at| format!("{} cannot be read, and mentions `{name}`", at.seen_from(dir))),
            );
        }
        let uses =
            KeyUses::find(snapshot, &units, &Sought { name, keys: mocks.keys().cloned().collect(), module: Some(dir) });
        let escapes = uses.escapes.values().map(|at| at.seen_from(dir));
        doubts.extend(escapes.map(|at| format!("{at} hands on all the outputs, so check what reads `{name}` there")));
        let unsure = uses.unsure.values().map(|at| at.seen_from(dir));
        doubts.extend(unsure.map(|at| format!("{at} cannot be followed, and may read this output")));
        let mocks = mocks.into_iter().map(|(key, field)| Mock {
            is_shared: others.contains(&key),
            is_read: uses.needed.contains(&key),
            key: field.key,
            holder: field.holder,
        });
        Self { mocks: mocks.collect(), reads: uses.reads, doubts }
    }
}
