//! The places that give a variable its value.

use super::sites::Sites;
use crate::model::{Address, Call, Kind, Module};
use crate::prose::series;
use crate::references::Lineage;
use crate::syntax::{File, Item};
use crate::text::{Location, Problem};

pub fn find(sites: &mut Sites) {
    let (lineage, name) = (sites.lineage, sites.old.name());
    for call in lineage.snapshot.possible_calls_to(&lineage.home.dir) {
        for argument in arguments(&call, name) {
            let cost = || {
                format!(
                    "the `source` of the call at {} is computed, and may name another module",
                    sites.place(&argument)
                )
            };
            let cost = (!call.is_certain).then(cost);
            sites.costs.extend(cost);
            sites.rename(argument);
        }
    }
    settings(lineage, name).into_iter().for_each(|setting| sites.rename(setting));

    sites.notes.push(format!(
        "change `TF_VAR_{name}`, `-var`, workspace variables, variable files outside the module and callers in other \
         repositories yourself"
    ));
    let backends: Vec<_> = setting(lineage, name)
        .filter(|file| configures_backend(lineage.home, file))
        .map(|file| file.source.name())
        .collect();
    sites.notes.extend((!backends.is_empty()).then(|| format!("left alone as backend settings: {}", series(backends))));
}

/// Where `call`, or a block that overrides or stands in for it, passes `name`.
pub fn arguments(call: &Call, name: &str) -> Vec<Location> {
    // Even 0.11, which let a variable have these names, kept the arguments for itself.
    if ["source", "providers"].contains(&name) {
        return Vec::new();
    }
    let declarations = call.caller.declarations(&call.block.address());
    declarations.iter().flat_map(|declaration| declaration.block.body.named(name)).map(Item::name_location).collect()
}

/// Why one of the module's variable files cannot be read.
pub fn unreadable(lineage: &Lineage) -> Option<Problem> {
    lineage.snapshot.variable_files(&lineage.home.dir).iter().find_map(|path| match lineage.snapshot.file(path) {
        Ok(file) => file.problem().cloned(),
        Err(error) => Some(Problem::unreadable(path)(error)),
    })
}

/// Where the module's variable files set `name`.
pub fn settings(lineage: &Lineage, name: &str) -> Vec<Location> {
    let files = setting(lineage, name).filter(|file| !configures_backend(lineage.home, file));
    files.flat_map(|file| file.body().named(name)).map(Item::name_location).collect()
}

fn setting<'s>(lineage: &Lineage<'s>, name: &str) -> impl Iterator<Item = &'s File> {
    let files =
        lineage.snapshot.variable_files(&lineage.home.dir).iter().filter_map(|path| lineage.snapshot.file(path).ok());
    files.map(|file| &**file).filter(move |file| file.body().named(name).next().is_some())
}

/// Backend settings are often saved as `.tfvars`. Such a file says so in its path, and sets what is not a variable.
fn configures_backend(home: &Module, file: &File) -> bool {
    let path = file.source.path.strip_prefix(&home.dir).unwrap_or(&file.source.path).to_string_lossy();
    let is_variable = |item: &Item| !home.declarations(&Address::new(Kind::Variable, "", item.name())).is_empty();
    path.contains("backend") && !path.contains(".auto.tfvars") && !file.body().items.iter().all(is_variable)
}
