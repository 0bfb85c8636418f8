//! The places that give a variable its value.

use std::collections::HashSet;
use std::path::Path;

use super::Kind;
use crate::model::{Context, Module};
use crate::syntax::{File, Item};
use crate::text::Location;

/// Where `caller` passes `name` to the module in `home`.
pub fn arguments(caller: &Module, home: &Path, name: &str) -> Vec<Location> {
    // Even 0.11, which let a variable have these names, kept the arguments for itself.
    if ["source", "providers"].contains(&name) {
        return Vec::new();
    }
    let calls = caller.local_calls();
    let blocks = calls.iter().filter(|(_, dir)| dir == home).flat_map(|(call, _)| call.layers());
    blocks.flat_map(|block| block.body.named(name)).map(Item::name_location).collect()
}

/// A module that was loaded without its variable files, with them.
pub fn with_files(home: &Module, context: Context) -> Module {
    let paths = context.surroundings.variable_files(&home.dir);
    let files = paths.iter().filter_map(|path| context.surroundings.read(path).ok()).map(|file| File::new(file, false));
    Module::new(&home.dir, home.files.iter().cloned().chain(files).collect(), None)
}

/// Where the module's variable files set `name`.
pub fn settings(home: &Module, name: &str) -> Vec<Location> {
    let files = setting(home, name).filter(|file| !configures_backend(home, file));
    files.flat_map(|file| file.body().named(name)).map(Item::name_location).collect()
}

/// The files that set `name` for `-backend-config`, where it is not a variable.
pub fn backend_files(home: &Module, name: &str) -> Vec<String> {
    let files = setting(home, name).filter(|file| configures_backend(home, file));
    files.map(|file| file.source.name().into_owned()).collect()
}

fn setting<'m>(home: &'m Module, name: &str) -> impl Iterator<Item = &'m File> {
    let files = home.files_mentioning(name).filter(|file| !crate::syntax::is_configuration(&file.source.path));
    files.filter(move |file| file.body().named(name).next().is_some())
}

/// Backend settings are often saved as `.tfvars`. Such a file says so in its path, and sets what is not a variable.
fn configures_backend(home: &Module, file: &File) -> bool {
    let path = file.source.path.strip_prefix(&home.dir).unwrap_or(&file.source.path).to_string_lossy();
    if !path.contains("backend") || path.contains(".auto.tfvars") {
        return false;
    }
    let declared = home.blocks("variable").flat_map(|block| Kind::Variable.declared_in(block));
    let declared: HashSet<_> = declared.map(|(_, block)| block.label(0)).collect();
    file.body().items.iter().any(|item| !declared.contains(item.name()))
}
