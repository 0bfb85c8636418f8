//! The inputs and outputs of the Stacks components and Terragrunt units that run the module.

use super::sites::Sites;
use crate::model::{Kind, Launcher};
use crate::references::{Form, Role, Written};
use crate::rewrite::cursor::Cursor;
use crate::syntax::{Block, FileKind, Item, is_terragrunt_unit};

pub fn find(sites: &mut Sites) {
    for launcher in sites.lineage.snapshot.launchers_of(&sites.lineage.home.dir) {
        let (known, file) = (sites.names.len(), sites.shown(&launcher.file.source.path));
        if launcher.component.is_none() {
            added_code(sites, &launcher);
        }
        match (sites.old.kind(), launcher.component) {
            (Kind::Variable, _) => inputs(sites, &launcher, &file),
            (Kind::Output, Some(component)) => reads(sites, component),
            (Kind::Output, None) => sites.costs.push(format!("other Terragrunt units may read the outputs of {file}")),
            _ => {}
        }
        if !launcher.is_certain && sites.names.len() > known {
            sites.costs.push(format!("the `source` in {file} is computed, and may name another module"));
        }
    }
}

/// Terragrunt adds to the module what a unit generates, and the files in the unit's directory.
fn added_code(sites: &mut Sites, launcher: &Launcher) {
    let (snapshot, unit) = (sites.lineage.snapshot, &launcher.file.source);
    let dir = unit.path.parent().filter(|dir| *dir != sites.lineage.home.dir && is_terragrunt_unit(&unit.path));
    let beside = |kind| dir.into_iter().flat_map(move |dir| snapshot.files_in(dir, kind));
    let generates = launcher
        .file
        .body()
        .blocks()
        .any(|block| block.kind() == "generate" && block.file.text(block.braces).contains(&**sites.old));
    let code = [FileKind::Configuration, FileKind::Override]
        .into_iter()
        .flat_map(beside)
        .filter(|file| file.source.mentions(sites.old));
    let settings = beside(FileKind::Variables)
        .filter(|file| sites.old.kind() == Kind::Variable && file.body().attribute(sites.old.name()).is_some());
    let files: Vec<_> = code
        .chain(settings)
        .chain(generates.then_some(launcher.file))
        .map(|file| sites.shown(&file.source.path))
        .collect();
    sites.costs.extend(
        files.iter().map(|file| format!("Terragrunt adds what is in {file} to the module, so change that too")),
    );
}

fn inputs(sites: &mut Sites, launcher: &Launcher, file: &str) {
    let body = launcher.component.map_or(launcher.file.body(), |component| &component.body);
    let is_included = launcher.component.is_none() && !is_terragrunt_unit(&launcher.file.source.path);
    // In JSON, an object at the top of the file reads as a block.
    let inputs = body.named("inputs").next().map(|item| match item {
        Item::Attribute(attribute) => Cursor::at_value(attribute).filter(|inputs| inputs.has_names()),
        Item::Block(block) => Some(Cursor::Block(block)),
    });
    if inputs.as_ref().is_some_and(Option::is_none) || body.block("include").is_some() || is_included {
        sites.costs.push(format!(
            "not all the inputs of {file} are written out there, so check for `{}` yourself",
            sites.old.name()
        ));
    }
    inputs
        .flatten()
        .and_then(|inputs| inputs.key_location(sites.old.name()))
        .into_iter()
        .for_each(|key| sites.rename(key));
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
