//! Where Terragrunt units read or mock an output of the units that they depend on.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::keys::{KeyUses, NamedRead, Sought, runs};
use super::survey::{Place, Survey, Surveys, place};
use crate::model::terragrunt::{Part, Unit, named};
use crate::model::{Reach, Snapshot};
use crate::syntax::{Attribute, Block, ExprKind};
use crate::text::Location;

/// A key of `mock_outputs`.
pub struct Mock {
    /// Without its quotes.
    pub key: Location,
    /// It stands for an output of another module too, or is an input.
    pub is_shared: bool,
    /// Where the state has other outputs but not this one, an apply goes ahead with the mock.
    pub is_applied: bool,
}

#[derive(Default)]
pub struct LaunchedOutput {
    /// `dependency.X.outputs.NAME`, and reads of the mocks.
    pub reads: Vec<NamedRead>,
    pub mocks: BTreeMap<Place, Mock>,
    /// Why it may be read elsewhere too. Each makes a change unsafe.
    pub doubts: BTreeSet<String>,
}

impl LaunchedOutput {
    /// The output `name` of the module in `dir`.
    pub fn of<'s>(snapshot: &'s Snapshot, surveys: &Surveys<'s>, dir: &Path, name: &str) -> Self {
        let mut found = Self::default();
        if snapshot.units_of(dir, Reach::Repository).is_empty() {
            return found;
        }
        let mut sought = Sought { dir, name, keys: BTreeSet::new(), is_output: true };
        for unit in sought.units(snapshot) {
            found.add_mocks(snapshot, unit, &surveys.of(unit), dir, name);
        }
        sought.keys.extend(found.mocks.keys().cloned());
        for unit in sought.units(snapshot).into_iter().filter(|_| !sought.keys.is_empty()) {
            let inputs: Vec<_> =
                named(&surveys.of(unit).inputs.giving(name), name).map(|field| place(&field.key)).collect();
            for key in found.add_mocks(snapshot, unit, &surveys.of(unit), dir, name).into_iter().chain(inputs) {
                found.mocks.entry(key).and_modify(|mock| mock.is_shared = true);
            }
        }
        let KeyUses { reads, escapes, unsure, .. } = KeyUses::find(snapshot, surveys, &sought);
        let escapes = escapes.values().map(|at| at.seen_from(dir));
        found
            .doubts
            .extend(escapes.map(|at| format!("{at} hands on all the outputs, so check what reads `{name}` there")));
        let unsure = unsure.values().map(|at| at.seen_from(dir));
        found.doubts.extend(unsure.map(|at| format!("{at} cannot be followed, and may read this output")));
        Self { reads, ..found }
    }

    /// Adds the mocks that `unit` has for the output, and gives those of that name that it has for other modules.
    fn add_mocks<'s>(
        &mut self,
        snapshot: &Snapshot,
        unit: Unit<'s>,
        survey: &Survey<'s>,
        dir: &Path,
        name: &str,
    ) -> Vec<Place> {
        let (reader, mut others) = (unit.reader(), Vec::new());
        for &(frame, block, ref mocks) in &survey.dependencies {
            let is_ours = || runs(snapshot, reader.dependency(frame, block.label(0)), dir);
            let doubt = |at: &Location| format!("{} may mock `{name}`, so check it yourself", at.seen_from(dir));
            for part in &mocks.giving(name) {
                match part {
                    Part::Field(field) if is_ours() == Some(true) => {
                        let merged: Vec<_> = survey
                            .dependencies
                            .iter()
                            .map(|(_, it, _)| *it)
                            .filter(|it| it.label(0) == block.label(0))
                            .collect();
                        let new = Mock { key: field.key.clone(), is_shared: false, is_applied: false };
                        self.mocks.entry(place(&field.key)).or_insert(new).is_applied |= applies_mocks(&merged);
                    }
                    Part::Field(field) => {
                        others.push(place(&field.key));
                        self.doubts.extend(is_ours().is_none().then(|| doubt(&field.key)));
                    }
                    Part::Open(at, value) => {
                        self.doubts.extend((is_ours() == Some(true) && unit.may_give(value, name)).then(|| doubt(at)))
                    }
                }
            }
        }
        others
    }
}

/// Whether the `blocks` of one dependency may fill what its state lacks with mocks, in an apply too.
fn applies_mocks(blocks: &[&Block]) -> bool {
    let settings = |name| blocks.iter().filter_map(move |block| block.body.attribute(name));
    let merges = settings("mock_outputs_merge_with_state").any(|it| it.value_text() != "false")
        || settings("mock_outputs_merge_strategy_with_state").any(|it| it.value_text() != "\"no_merge\"");
    let leaves_out_apply = |commands: &Attribute| match commands.expr().map(|expr| &expr.kind) {
        Ok(ExprKind::Tuple(all)) => !all.is_empty() && all.iter().all(|it| it.as_str().is_some_and(|it| it != "apply")),
        _ => false,
    };
    let allowed = || settings("mock_outputs_allowed_terraform_commands");
    merges && (allowed().next().is_none() || !allowed().all(leaves_out_apply))
}
