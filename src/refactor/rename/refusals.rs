//! Reasons not to start a rename.

use std::collections::HashMap;

use super::uses::{Part, Role, Uses, name_in};
use super::{Address, Kind, Rename, variables};
use crate::model::{Context, Module};
use crate::prose::did_you_mean;
use crate::syntax::{Attribute, Block};
use crate::text::{Location, Problem};

pub fn check(rename: &Rename, home: &Module, callers: &[&Module], context: Context) -> Result<(), Problem> {
    let Rename { old, new, .. } = rename;
    let files = [home].into_iter().chain(callers.iter().copied()).flat_map(|module| &module.files);
    if let Some(problem) = files.into_iter().find_map(|file| file.problem()) {
        return Err(problem.clone());
    }
    let taken = new.declarations(home).into_iter().next().map(|(name, _)| name);
    match (old.declarations(home).is_empty(), taken) {
        (true, Some(name)) => return Err(name.problem(format!("there is no `{old}`, and `{new}` is already here"))),
        (true, None) => return Err(missing(old, home)),
        (false, Some(name)) => return Err(name.problem(format!("`{new}` is taken; choose another name"))),
        (false, None) => {}
    }
    if new.kind == Kind::Variable {
        let settings = variables::settings(&variables::with_files(home, context), &new.name);
        let calls = callers.iter().flat_map(|caller| variables::arguments(caller, &home.dir, &new.name));
        if let Some(name) = settings.into_iter().chain(calls).next() {
            return Err(name.problem(format!("this sets `{}` already; remove it, or choose another name", new.name)));
        }
    }
    let mut modules = [home].into_iter().chain(callers.iter().copied()).filter(|_| old.is_in_state());
    modules.try_for_each(|module| check_history(rename, module))
}

fn missing(old: &Address, home: &Module) -> Problem {
    let blocks = home.files.iter().flat_map(|file| file.body().blocks());
    let names = blocks.flat_map(|block| old.kind.declared_in(block));
    let names: Vec<_> = names.map(|(name, _)| name.text().into_owned()).collect();
    let hint = match did_you_mean(&old.name, names.iter().map(String::as_str)) {
        near if near.is_empty() => "; PATH must be the directory that declares it".to_owned(),
        near => near,
    };
    Problem::new(&home.dir, format!("there is no `{old}` in this module{hint}"))
}

/// Whether `block` is the `moved` block that the rename would write.
pub fn records(rename: &Rename, block: &Block) -> bool {
    let is = |end, address: &Address| end_text(block, end).is_some_and(|text| text == address.to_string());
    block.kind() == "moved" && is("from", &rename.old) && is("to", &rename.new)
}

fn end_text(block: &Block, end: &str) -> Option<String> {
    block.body.attribute(end).map(|end| end.value_text().into_owned())
}

/// Terraform rejects a move to an address that another block already moves, imports or removes.
fn check_history(rename: &Rename, module: &Module) -> Result<(), Problem> {
    let Rename { old, new, family, .. } = rename;
    for block in ["moved", "import", "removed"].into_iter().flat_map(|kind| module.blocks(kind)) {
        let end_naming = |address: &Address| -> Option<&Attribute> {
            let references = Uses::of([block], &address.name).references;
            let named = references.iter().filter(|reference| matches!(reference.role, Role::Moved | Role::Object));
            let mut names = named.filter_map(|found| name_in(family.at_home(&module.dir, &found.parts)?, address));
            let Part { location: Location { span, .. }, .. } = names.next()?;
            block.body.attributes().find(|end| end.value.contains(*span))
        };
        let Some(end) = end_naming(new).filter(|_| !records(rename, block)) else { continue };
        let other_end = |name| end_text(block, name).unwrap_or_default();
        let clash = match (block.kind(), end.name()) {
            ("moved", "from") if leads_to(module, &other_end("to"), &old.to_string()) => {
                format!("`{new}` is an earlier name of `{old}`, so moving back to it would make a cycle")
            }
            ("moved", "from") => format!("this block moves `{new}` away, to `{}`", other_end("to")),
            ("moved", _) => format!("this block already moves `{}` to `{new}`", other_end("from")),
            ("import", _) => format!("this block imports another object to `{new}`"),
            _ => format!("this block removes `{new}`"),
        };
        let advice = "choose another name, or delete the block once no state needs it";
        return Err(end.location().problem(format!("{clash}; {advice}")));
    }
    Ok(())
}

/// Whether the module's `moved` blocks lead from one address to the other.
fn leads_to(module: &Module, start: &str, goal: &str) -> bool {
    let moves = module.blocks("moved").filter_map(|block| end_text(block, "from").zip(end_text(block, "to")));
    let mut moves: HashMap<_, _> = moves.collect();
    std::iter::successors(Some(start.to_owned()), |from| moves.remove(from)).any(|address| address == goal)
}
