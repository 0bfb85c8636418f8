//! Reasons not to start a rename.

use std::collections::HashMap;

use super::history;
use super::variables::{self, Given};
use crate::model::{Address, Kind, Module, Reach};
use crate::prose::did_you_mean;
use crate::references::launched::{LaunchedInputs, Surveys};
use crate::references::{Lineage, Role, Target, Written};
use crate::rewrite::moved;
use crate::syntax::{Block, FileKind, Item};
use crate::text::{Edit, Location, Problem};

pub fn check(lineage: &Lineage, old: &Address, new: &Address) -> Result<(), Problem> {
    let Lineage { snapshot, home, .. } = *lineage;
    unreadable(lineage, old).map_or(Ok(()), Err)?;
    check_names([old, new], |address| super::declarations(home, address), || missing(old, home))?;
    if new.kind() == Kind::Variable {
        let given = Given::by(lineage, snapshot.calls_to(&home.dir, Reach::Repository)).first_to(new.name());
        let inputs = LaunchedInputs::of(snapshot, &Surveys::default(), &home.dir, new.name(), &|_| false).inputs;
        if let Some(name) = given.map(Item::name_location).or(inputs.into_iter().next().map(|input| input.key)) {
            return Err(name.problem(format!("this sets `{}` already; remove it, or choose another name", new.name())));
        }
    }
    let (way, modules) = (history::way_back(lineage, old, new), [home].into_iter().chain(lineage.callers()));
    modules.filter(|_| old.kind().is_in_state()).try_for_each(|module| check_history(lineage, module, [old, new], &way))
}

/// The old name must be declared, and the new one not.
pub fn check_names(
    [old, new]: [&Address; 2],
    declarations: impl Fn(&Address) -> Vec<Location>,
    missing: impl FnOnce() -> Problem,
) -> Result<(), Problem> {
    match (declarations(old).is_empty(), declarations(new).first()) {
        (true, Some(name)) => Err(name.problem(format!("there is no `{old}`, and `{new}` is already here"))),
        (true, None) => Err(missing()),
        (false, Some(name)) => Err(name.problem(format!("`{new}` is taken; choose another name"))),
        (false, None) => Ok(()),
    }
}

/// A file that cannot be read may hold the name. One in a module that has no part in the rename is harmless.
pub fn unreadable(lineage: &Lineage, old: &Address) -> Option<Problem> {
    let Lineage { snapshot, home, .. } = *lineage;
    let configuration =
        [home].into_iter().chain(lineage.callers()).flat_map(|module| &module.files).map(|file| &**file);
    let tests = lineage.calls.keys().flat_map(|dir| snapshot.tests_of(dir)).map(|test| test.file);
    let others = tests.chain(snapshot.files_in(&home.dir, FileKind::Query));
    let others = others.filter(|file| file.problem().is_some() && file.source.mentions(old.name()));
    let mut callers = lineage
        .calls
        .keys()
        .filter(|_| old.kind() != Kind::Local)
        .flat_map(|dir| snapshot.unreadable_callers(dir, Reach::Repository));
    let is_concerned = |problem: &Problem| {
        crate::syntax::is_configuration(&problem.path) || snapshot.text(&problem.path).mentions(old.name())
    };
    (configuration.chain(others).find_map(|file| file.problem().cloned()))
        .or_else(|| callers.find(is_concerned))
        .or_else(|| (old.kind() == Kind::Variable).then(|| variables::unreadable(lineage))?)
}

pub fn missing(old: &Address, home: &Module) -> Problem {
    let alike: Vec<_> = home
        .all_declarations()
        .map(|declaration| declaration.address)
        .filter(|other| *other == old.with_name(other.name()))
        .collect();
    missing_among(old, home, did_you_mean(old.name(), alike.iter().map(Address::name)))
}

/// `near` suggests another name, or is empty.
pub fn missing_among(old: &Address, home: &Module, near: String) -> Problem {
    let hint = if near.is_empty() { "; PATH must be the directory that declares it" } else { &near };
    Problem::new(&home.dir, format!("there is no `{old}` in this module{hint}"))
}

/// Whether `block` is the `moved` block that the rename would write.
pub fn records(block: &Block, old: &Address, new: &Address) -> bool {
    moved::ends(block).is_some_and(|[from, to]| *from == **old && *to == **new)
}

/// Terraform rejects a move to an address that another block already moves, imports or removes. Those
/// that the edits in `way` change no longer do.
fn check_history(lineage: &Lineage, module: &Module, [old, new]: [&Address; 2], way: &[Edit]) -> Result<(), Problem> {
    let blocks = ["moved", "import", "removed"].into_iter().flat_map(|kind| module.blocks(kind));
    for block in blocks.filter(|block| !history::is_edited(block, way)) {
        let references = Written::in_blocks([block], new.name()).references;
        let mut objects = references.iter().filter(|reference| matches!(reference.role, Role::Moved | Role::Object));
        let naming = objects.find(|found| {
            lineage.at_home(&module.dir, &found.hops).and_then(Target::of).is_some_and(|it| it.address == *new)
        });
        let end =
            naming.and_then(|found| block.body.attributes().find(|end| end.value.contains(found.location().span)));
        let Some(end) = end.filter(|_| !records(block, old, new)) else { continue };
        let [from, to] = moved::ends(block).unwrap_or_default();
        let clash = match (block.kind(), end.name()) {
            ("moved", "from") if leads_to(module, &to, old) => {
                format!("`{new}` is an earlier name of `{old}`, so moving back to it would make a cycle")
            }
            ("moved", "from") => format!("this block moves `{new}` away, to `{to}`"),
            ("moved", _) => format!("this block already moves `{from}` to `{new}`"),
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
    let mut moves: HashMap<_, _> =
        module.blocks("moved").filter_map(moved::ends).map(|[from, to]| (from, to)).collect();
    std::iter::successors(Some(start.to_owned()), |from| moves.remove(from)).any(|address| address == goal)
}
