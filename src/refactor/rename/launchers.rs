//! The inputs and outputs of the Stacks components and Terragrunt units that run the module.

use std::collections::BTreeSet;

use super::sites::Sites;
use crate::model::terragrunt::{Unit, named};
use crate::model::{Kind, Launcher, Reach};
use crate::references::launched::{AddedCode, LaunchedInputs, LaunchedOutput, NamedRead, Surveys};
use crate::references::{Form, Role, Written};
use crate::syntax::{Block, FileKind};

pub fn find<'s>(sites: &mut Sites<'s>, surveys: &Surveys<'s>) {
    let (snapshot, dir) = (sites.lineage.snapshot, &sites.lineage.home.dir);
    let AddedCode { uses, doubts } = AddedCode::of(snapshot, dir, sites.old);
    let (places, old): (BTreeSet<_>, _) = (uses.iter().map(|at| sites.place(at)).collect(), sites.old);
    let uses =
        places.iter().map(|at| format!("Terragrunt adds what is in {at} to the module, so change `{old}` there too"));
    sites.costs.extend(uses.chain(doubts));
    if let Some(new) = sites.new {
        let taken: BTreeSet<_> = AddedCode::of(snapshot, dir, new).uses.iter().map(|at| sites.place(at)).collect();
        sites
            .costs
            .extend(taken.iter().map(|at| format!("Terragrunt adds what is in {at}, which may have `{new}` already")));
    }
    match (sites.old.kind(), sites.new) {
        (Kind::Variable, Some(new)) => inputs(sites, surveys, new.name()),
        (Kind::Output, _) => outputs(sites, surveys),
        _ => {}
    }
}

fn inputs<'s>(sites: &mut Sites<'s>, surveys: &Surveys<'s>, new: &str) {
    let (snapshot, dir) = (sites.lineage.snapshot, &sites.lineage.home.dir);
    let old = sites.old.name();
    let found = LaunchedInputs::of(snapshot, surveys, dir, old, &|other| sites.companions.iter().any(|it| it == other));
    for input in found.inputs {
        let takes_new =
            |unit: &&Unit| unit.may_declare("var", new) == Some(true) || named(&unit.inputs(), new).next().is_some();
        if let Some(unit) = input.shared_with.first() {
            let advice = format!(
                "the module of {} gets `{old}` from here too; rename it in both with `--all`, or set it in each unit",
                sites.shown(unit.path())
            );
            sites.block(&input.key, advice);
        } else if let Some(unit) = input.ignored_by.iter().chain(&input.maybe_shared_with).find(takes_new) {
            let unit = sites.shown(unit.path());
            sites.block(&input.key, format!("{unit} gets this too, and has a `{new}` of its own; choose another name"));
        }
        if let Some(unit) = input.maybe_shared_with.first() {
            let (unit, at) = (sites.shown(unit.path()), sites.place(&input.key));
            sites.costs.push(format!("the module of {unit} cannot be seen, and may need `{old}` from {at} too"));
        }
        sites.rename(input.key);
    }
    rename_reads(sites, found.reads);
    sites.costs.extend(found.doubts);
    let settings = snapshot.units_of(dir, Reach::Repository).into_iter().flat_map(Unit::other_settings);
    let stale = settings.filter(|setting| setting.text.is_some() && setting.may_hold(new));
    let stale: BTreeSet<_> = stale.map(|setting| sites.place(&setting.at)).collect();
    sites.costs.extend(stale.iter().map(|at| format!("{at} may set `{new}` already, which would start to count")));
    for at in found.escapes {
        sites
            .costs
            .push(format!("{} uses the whole object that holds `{old}`, and will see the new name", sites.place(&at)));
    }
}

fn outputs<'s>(sites: &mut Sites<'s>, surveys: &Surveys<'s>) {
    let (snapshot, dir) = (sites.lineage.snapshot, &sites.lineage.home.dir);
    for launcher in snapshot.launchers_of(dir) {
        let (known, Launcher::Component { block, is_certain }) = (sites.names.len(), launcher) else { continue };
        reads(sites, block);
        if !is_certain && sites.names.len() > known {
            let file = sites.shown(launcher.path());
            sites.costs.push(format!("the `source` in {file} is computed, and may name another module"));
        }
    }
    let found = LaunchedOutput::of(snapshot, surveys, dir, sites.old.name());
    if sites.new.is_some() {
        stale_state(sites, &found);
    }
    for mock in found.mocks.into_values() {
        if mock.is_shared {
            sites.block(&mock.key, "this is more than a mock of this output; give the `dependency` mocks of its own");
        }
        sites.rename(mock.key);
    }
    rename_reads(sites, found.reads);
    sites.costs.extend(found.doubts);
    let Some(new) = sites.new.map(|new| new.name()) else { return };
    let taken = LaunchedOutput::of(snapshot, surveys, dir, new);
    for name in taken.reads.into_iter().map(|read| read.name).chain(taken.mocks.into_values().map(|mock| mock.key)) {
        sites.block(&name, format!("this reads or mocks `{new}` already; choose another name"));
    }
}

/// Units read outputs from the state, which has the old name until the next apply.
fn stale_state(sites: &mut Sites, found: &LaunchedOutput) {
    let defaults = found.reads.iter().filter(|read| read.has_default).map(|read| (&read.name, "default"));
    let mocks = found.mocks.values().filter(|mock| mock.is_applied).map(|mock| (&mock.key, "mock"));
    for (at, stand_in) in defaults.chain(mocks) {
        let at = sites.place(at);
        sites.costs.push(format!("until the module's units are applied, the {stand_in} at {at} is used in its place"));
    }
    let advice = "apply the units that run this module before those that depend on them, which read their state";
    sites.notes.extend((!found.reads.is_empty()).then(|| advice.to_owned()));
}

fn rename_reads(sites: &mut Sites, reads: Vec<NamedRead>) {
    for NamedRead { name, is_shared, .. } in reads {
        if is_shared {
            let advice = format!(
                "this reads another `{}` too, which keeps its name; read each by itself, then run this again",
                sites.old.name()
            );
            sites.block(&name, advice);
        }
        sites.rename(name);
    }
}

/// `component.app.id`, in any file of the stack.
fn reads(sites: &mut Sites, component: &Block) {
    let files = component
        .file
        .path
        .parent()
        .map(|dir| sites.lineage.snapshot.files_in(dir, FileKind::Stack))
        .unwrap_or_default();
    let written = Written::in_blocks(files.iter().flat_map(|file| file.body().blocks()), component.label(0));
    let is_repeated = component.body.attribute("for_each").is_some();
    for reference in written.references.iter().filter(|reference| reference.role == Role::Value) {
        let Some(target) = reference
            .target()
            .filter(|it| (it.address.type_name(), it.address.name()) == ("component", component.label(0)))
        else {
            continue;
        };
        match target.rest.get(usize::from(is_repeated)).filter(|hop| matches!(hop.form, Form::Dot | Form::Key)) {
            Some(hop) if hop.name.as_deref() == Some(sites.old.name()) => sites.rename(hop.name_location()),
            Some(_) => {}
            None => sites
                .costs
                .push(format!("the component's whole value is handed on at {}", sites.place(&reference.location()))),
        }
    }
    written.unparsed.iter().filter(|code| code.text().contains(sites.old.name())).for_each(|code| sites.unparsed(code));
}
