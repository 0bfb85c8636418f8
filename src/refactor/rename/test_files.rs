//! What names a variable or an output in a file of `terraform test`, other than a reference to it.

use std::path::Path;

use super::sites::Sites;
use crate::model::{Declaration, Kind, Test};
use crate::prose::names_in;
use crate::references::{Role, Written};
use crate::rewrite::cursor::Cursor;
use crate::syntax::{Block, File, Item};
use crate::text::Location;

pub fn find(sites: &mut Sites) {
    let lineage = sites.lineage;
    for (test, dir) in lineage.tests() {
        match sites.old.kind() {
            _ if test.file.is_json() => in_json(sites, test.file),
            Kind::Variable if dir == lineage.home.dir => variables(sites, &test),
            Kind::Output => outputs(sites, &test, dir),
            _ => {}
        }
    }
}

/// The keys of `variables` blocks, and the file's own `variable` blocks.
fn variables(sites: &mut Sites, test: &Test) {
    let (lineage, old) = (sites.lineage, sites.old);
    let keys = |block: &Block| block.body.named(old.name()).map(Item::name_location).collect::<Vec<_>>();
    let shared = test.shared().flat_map(|block| match block.kind() {
        "variables" => keys(block),
        _ => Declaration::all_in(block)
            .filter(|declared| declared.address == *old)
            .map(|declared| declared.name_location())
            .collect(),
    });
    let is_shared = lineage.has_namesake(test.modules().into_iter().chain(test.rival.map(Some)), old);
    shared.for_each(|name| if is_shared { sites.shared_by_tests(&name) } else { sites.rename(name) });

    for (run, dir) in &test.runs {
        if dir.as_ref() == Some(&lineage.home.dir) {
            run.body
                .blocks()
                .filter(|block| block.kind() == "variables")
                .flat_map(keys)
                .for_each(|key| sites.rename(key));
            continue;
        }
        // The file's own variables are in scope in every run, unless the run's module hides them.
        let scope = if lineage.has_namesake([dir.as_deref()], old) { run.body.block("variables") } else { Some(*run) };
        let written = Written::in_blocks(scope.filter(|_| !is_shared), old.name());
        written
            .targets()
            .filter(|target| target.address == *old)
            .for_each(|target| sites.rename(target.spelling[1].name_location()));
    }
}

/// `run.setup.old`, and the `outputs` of an `override_module`. The test runs the module in `dir`.
fn outputs(sites: &mut Sites, test: &Test, dir: &Path) {
    let (lineage, name) = (sites.lineage, sites.old.name());
    let runs: Vec<_> =
        test.runs.iter().filter(|(_, tested)| tested.as_deref() == Some(dir)).map(|(run, _)| *run).collect();
    let written = Written::in_blocks(test.file.body().blocks().filter(|_| dir == lineage.home.dir), name);
    for target in
        written.targets().filter(|target| runs.iter().any(|run| *target.address == *format!("run.{}", run.label(0))))
    {
        target
            .rest
            .first()
            .filter(|hop| hop.name.as_deref() == Some(name))
            .into_iter()
            .for_each(|hop| sites.rename(hop.name_location()));
    }

    let nested = runs.iter().flat_map(|run| run.body.blocks());
    for block in test.shared().chain(nested).filter(|block| block.kind() == "override_module") {
        let references = Written::in_blocks([block], "module").references;
        let mut targets = references.iter().filter(|reference| reference.role == Role::Object);
        let is_home = targets.any(|target| lineage.at_home(dir, &target.hops).is_some_and(<[_]>::is_empty));
        let outputs = block.body.attribute("outputs").and_then(Cursor::at_value).filter(|_| is_home);
        outputs.and_then(|outputs| outputs.key_location(name)).into_iter().for_each(|key| sites.rename(key));
    }
}

/// Which keys and strings of a JSON test are names is not worked out, so any use of the whole word counts.
pub fn in_json(sites: &mut Sites, file: &File) {
    let holds_name = |item: &&Item| names_in(&item.file().text(item.span())).any(|word| word == sites.old.name());
    if let Some(item) = file.body().items.iter().find(holds_name) {
        sites.in_json(&Location::new(item.file(), item.span()));
    }
}
