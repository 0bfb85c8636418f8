//! The inputs and outputs of the Stacks components and Terragrunt units that run the module.

use super::sites::Sites;
use crate::model::{Kind, Launcher};
use crate::references::{Form, Role, Written};
use crate::syntax::{Block, FileKind, Item, outline_object};

pub fn find(sites: &mut Sites) {
    if !matches!(sites.old.kind(), Kind::Variable | Kind::Output) {
        return;
    }
    for launcher in sites.lineage.snapshot.launchers_of(&sites.lineage.home.dir) {
        let (known, file) = (sites.names.len(), sites.shown(&launcher.file.source.path));
        match (sites.old.kind(), launcher.component) {
            (Kind::Variable, _) => inputs(sites, &launcher, &file),
            (_, Some(component)) => reads(sites, component),
            _ if launcher.is_certain => {
                sites.costs.push(format!("other Terragrunt units may read the outputs of {file}"))
            }
            _ => {}
        }
        if !launcher.is_certain && sites.names.len() > known {
            sites.costs.push(format!("the `source` in {file} is computed, and may name another module"));
        }
    }
}

fn inputs(sites: &mut Sites, launcher: &Launcher, file: &str) {
    let body = launcher.component.map_or(launcher.file.body(), |component| &component.body);
    let inputs = body.attribute("inputs").map(outline_object);
    if inputs.as_ref().is_some_and(Option::is_none) || body.block("include").is_some() {
        sites.costs.push(format!(
            "not all the inputs of {file} are written out there, so check for `{}` yourself",
            sites.old.name()
        ));
    }
    let keys = inputs.iter().flatten().flat_map(|object| object.body.named(sites.old.name())).map(Item::name_location);
    keys.collect::<Vec<_>>().into_iter().for_each(|key| sites.rename(key));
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
