//! Where Stacks components and Terragrunt units set a variable.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::keys::{KeyUses, NamedRead, Sought};
use super::survey::{Place, Surveys, place};
use crate::model::terragrunt::{Part, Unit, Value, deciding, named};
use crate::model::{Launcher, Snapshot};
use crate::syntax::{Block, ExprKind, Label, is_terragrunt_unit};
use crate::text::{Location, seen_from};

/// One key that sets the variable.
pub struct Input<'s> {
    /// Without its quotes.
    pub key: Location,
    /// The units that get it too, for another module that has the variable.
    pub shared_with: Vec<Unit<'s>>,
    /// The same for modules that cannot be seen.
    pub maybe_shared_with: Vec<Unit<'s>>,
    /// The units that get it too, for a module that has no such variable.
    pub ignored_by: Vec<Unit<'s>>,
    /// Terragrunt code reads it, by its name or with the object that holds it.
    pub is_read: bool,
}

impl Input<'_> {
    fn new(key: Location) -> Self {
        let (shared_with, maybe_shared_with, ignored_by) = Default::default();
        Self { key, shared_with, maybe_shared_with, ignored_by, is_read: false }
    }

    /// Why it has to stay when the variable goes, as seen from `dir`. Terragrunt passes over an input that a module lacks.
    pub fn kept_for(&self, dir: &Path) -> Option<String> {
        match (self.shared_with.first(), self.maybe_shared_with.first()) {
            (Some(unit), _) => Some(format!("the module of {} uses it too", seen_from(dir, unit.path()))),
            (_, Some(unit)) => Some(format!("the module of {} may use it too", seen_from(dir, unit.path()))),
            _ => self.is_read.then(|| "other Terragrunt code reads it".to_owned()),
        }
    }
}

#[derive(Default)]
pub struct LaunchedInputs<'s> {
    pub inputs: Vec<Input<'s>>,
    /// Where Terragrunt code reads those keys by name.
    pub reads: Vec<NamedRead>,
    /// Why the variable may be set elsewhere too, or the keys may be another module's. Each makes a change unsafe.
    pub doubts: BTreeSet<String>,
    /// Where an object that holds one of the keys is used whole. Each makes a rename unsafe.
    pub escapes: Vec<Location>,
}

impl<'s> LaunchedInputs<'s> {
    /// Those of the variable `name` of the module in `dir`. `changes_too` says whether another module gets the same change.
    pub fn of(
        snapshot: &'s Snapshot,
        surveys: &Surveys<'s>,
        dir: &Path,
        name: &str,
        changes_too: &dyn Fn(&Path) -> bool,
    ) -> Self {
        let (mut found, mut fields) = (Self::default(), BTreeMap::new());
        for launcher in snapshot.launchers_of(dir) {
            let is_set = match launcher {
                Launcher::Component { block, .. } => found.add_component(block, dir, name),
                Launcher::Unit(unit) => {
                    let parts = surveys.of(unit).inputs.giving(name);
                    found.add_doubts(unit, &parts, dir, name);
                    fields.extend(named(&parts, name).map(|field| (place(&field.key), Input::new(field.key.clone()))));
                    named(&parts, name).next().is_some()
                }
            };
            if is_set && !launcher.is_certain() {
                let file = seen_from(dir, launcher.path());
                found.doubts.insert(format!("the `source` of {file} is not known, and may name another module"));
            }
        }
        if !fields.is_empty() {
            found.add_fields(snapshot, surveys, dir, name, fields, changes_too);
        }
        found
    }

    fn add_component(&mut self, component: &'s Block, dir: &Path, name: &str) -> bool {
        let (known, Some(item)) = (self.inputs.len(), component.body.named("inputs").next()) else { return false };
        let (file, object) = (item.file(), item.as_attribute().and_then(|it| Some(it.expr().ok()?.unwrapped())));
        let mut is_written_out = false;
        if let Some(object) = object
            && let ExprKind::Object(fields) = &object.kind
        {
            let keys = || fields.iter().map(|(key, _)| key.unwrapped());
            is_written_out = keys().all(|key| key.as_str().is_some());
            for key in keys().filter(|key| key.as_str() == Some(name)) {
                let key = Location::new(file, Label { span: key.span }.inner(file));
                self.inputs.push(Input::new(key));
            }
        }
        if !is_written_out {
            self.doubts.insert(unfollowed(&item.name_location(), dir, name));
        }
        self.inputs.len() > known
    }

    fn add_doubts(&mut self, unit: Unit<'s>, parts: &[Part<'s>], dir: &Path, name: &str) {
        if !is_terragrunt_unit(unit.path()) {
            let file = seen_from(dir, unit.path());
            self.doubts
                .insert(format!("no unit is known to include {file}, so check those that do for `{name}` yourself"));
        }
        for part in parts {
            if let Part::Open(at, value) = part
                && unit.may_give(value, name)
            {
                self.doubts.insert(match value {
                    Value::Data(file) => {
                        format!("{} may set `{name}`, so check it yourself", seen_from(dir, &file.source.path))
                    }
                    _ => unfollowed(at, dir, name),
                });
            }
        }
        let hooks = unit.hooks_reading(name).into_iter().map(|at| at.seen_from(dir));
        self.doubts.extend(hooks.map(|at| format!("the hook at {at} reads `TF_VAR_{name}`, so change it yourself")));
        let others = unit.other_settings().into_iter().filter(|setting| setting.may_hold(name));
        self.doubts.extend(others.map(|it| format!("{} may set `{name}`, so check it yourself", it.at.seen_from(dir))));
    }

    /// Adds the `inputs` of the module's units, with what all other units do with them.
    fn add_fields(
        &mut self,
        snapshot: &'s Snapshot,
        surveys: &Surveys<'s>,
        dir: &Path,
        name: &str,
        mut inputs: BTreeMap<Place, Input<'s>>,
        changes_too: &dyn Fn(&Path) -> bool,
    ) {
        let own = Sought { dir, name, keys: inputs.keys().cloned().collect(), is_output: false };
        let mut keys = own.keys.clone();
        let is_shared_file = inputs.keys().any(|(path, _)| snapshot.unit_at(path).is_none());
        for unit in own.units(snapshot).into_iter().filter(|unit| !unit.may_run(dir)) {
            let parts = surveys.of(unit).inputs.giving(name);
            let is_lost = |part: &&Part| matches!(part, Part::Open(_, Value::Lost));
            let lost = parts.iter().find(is_lost).filter(|_| is_shared_file);
            if lost.is_none() && named(&parts, name).next().is_none() {
                continue;
            }
            let has_variable = unit.may_declare("var", name);
            if has_variable == Some(true) && unit.module().is_some_and(changes_too) {
                continue;
            }
            if let Some(Part::Open(at, _)) = lost.filter(|_| has_variable != Some(false)) {
                let at = at.seen_from(dir);
                self.doubts
                    .insert(format!("{at} cannot be followed, and may give the same `{name}` to another module"));
            }
            let used = if unit.merges_deeply() { &parts } else { deciding(&parts, name).0 };
            for field in named(&parts, name) {
                let Some(input) = inputs.get_mut(&place(&field.key)) else { continue };
                let is_used = named(used, name).any(|it| place(&it.key) == place(&field.key));
                match has_variable {
                    Some(true) if is_used => input.shared_with.push(unit),
                    None if is_used => input.maybe_shared_with.push(unit),
                    _ => input.ignored_by.push(unit),
                }
            }
        }
        let uses = KeyUses::find(snapshot, surveys, &own);
        self.reads = uses.reads;
        // A read of keys that all change is not torn between two names.
        if self.reads.iter().any(|read| read.is_shared) {
            let files: Vec<_> = self.reads.iter().map(|read| read.name.file.path.as_path()).collect();
            let changing =
                snapshot.units_near(dir, &files, &[]).into_iter().filter(|it| it.module().is_some_and(changes_too));
            for parts in changing
                .filter(|unit| unit.may_declare("var", name) == Some(true))
                .map(|unit| surveys.of(unit).inputs.giving(name))
            {
                keys.extend(named(&parts, name).map(|field| place(&field.key)));
            }
            let all = KeyUses::find(snapshot, surveys, &Sought { keys, ..own }).reads;
            for read in &mut self.reads {
                read.is_shared = all.iter().any(|it| it.is_shared && place(&it.name) == place(&read.name));
            }
        }
        self.escapes = uses.escapes.into_values().collect();
        let unsure = uses.unsure.values().map(|at| at.seen_from(dir));
        self.doubts.extend(unsure.map(|at| format!("{at} cannot be followed, and may read the input `{name}`")));
        self.inputs
            .extend(inputs.into_iter().map(|(key, input)| Input { is_read: uses.needed.contains(&key), ..input }));
    }
}

fn unfollowed(at: &Location, dir: &Path, name: &str) -> String {
    format!("the inputs that {} gives cannot be followed, so check for `{name}` yourself", at.seen_from(dir))
}
