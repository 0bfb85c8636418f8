//! The wiring that a move leaves with nothing to read it.

use std::collections::BTreeSet;

use super::Refusal;
use super::border::{Border, Sides};
use super::draft::Draft;
use crate::model::{Address, Declaration, Kind, Module};
use crate::prose::names_in;
use crate::references::{Role, Written};
use crate::rewrite::deletion;
use crate::text::Location;

/// What is read on the two sides of a call.
pub struct Reads {
    in_parent: BTreeSet<Address>,
    /// With the outputs that the parent reads.
    in_child: BTreeSet<Address>,
}

impl Reads {
    pub fn of(sides: &Sides) -> Self {
        let written = |module: &Module| {
            let tests = sides.context.snapshot.tests_of(&module.dir).into_iter().map(|test| test.file);
            Written::in_blocks(
                module.files.iter().map(|file| &**file).chain(tests).flat_map(|file| file.body().blocks()),
                "",
            )
        };
        let reads = |written: &Written| -> BTreeSet<_> {
            let words =
                written.unparsed.iter().flat_map(|code| Vec::from_iter(names_in(&code.text()).map(str::to_owned)));
            let doubts = words
                .flat_map(|word| [Kind::Local, Kind::Variable, Kind::Output].map(|kind| Address::new(kind, "", &word)));
            written.reads().chain(doubts).collect()
        };
        let above = written(sides.parent);
        let (in_parent, mut in_child) = (reads(&above), reads(&written(sides.child)));
        in_child.extend(in_parent.iter().filter(|it| it.kind() == Kind::Output).cloned());
        for reference in above.references.iter().filter(|it| matches!(it.role, Role::Value | Role::Dependency)) {
            let Some(target) = reference.target().filter(|it| it.address == sides.call.address()) else { continue };
            match target.rest.first().and_then(|hop| hop.name.as_deref()) {
                Some(name) => _ = in_child.insert(Address::new(Kind::Output, "", name)),
                None if reference.role == Role::Dependency => {}
                None => in_child.extend(sides.child.definitions("output").iter().map(|it| it.address())),
            }
        }
        Self { in_parent, in_child }
    }

    /// Deletes the locals and wires that were read when this was taken, or are among the `new` wires, and are not read now.
    pub fn take_out_the_rest(
        mut self,
        draft: &mut Draft,
        border: &Border,
        new: &BTreeSet<Address>,
    ) -> Result<(), Refusal> {
        self.in_child.extend(new.iter().cloned());
        loop {
            let snapshot = draft.snapshot.clone();
            let sides = border.sides(draft.context(&snapshot))?;
            let now = Self::of(&sides);
            let is_wiring = |it: &Declaration| {
                let has_check = it.local.is_none() && it.block.body.blocks().next().is_some();
                matches!(it.address.kind(), Kind::Local | Kind::Variable | Kind::Output) && !has_check
            };
            // It gave out what has left the module, and would now only hand that back.
            let is_echo = |it: &Declaration| {
                let reads = Vec::from_iter(Written::in_declarations([it.clone()], ".").reads());
                it.address.kind() == Kind::Output && !reads.is_empty() && reads.iter().all(|read| new.contains(read))
            };
            let in_child = sides.child.all_declarations().filter(|it| {
                is_wiring(it)
                    && !now.in_child.contains(&it.address)
                    && (self.in_child.contains(&it.address) || is_echo(it))
            });
            let in_parent = sides.parent.all_declarations().filter(|it| {
                it.local.is_some() && !now.in_parent.contains(&it.address) && self.in_parent.contains(&it.address)
            });
            let mut edits = Vec::new();
            for (module, it) in in_child.map(|it| (sides.child, it)).chain(in_parent.map(|it| (sides.parent, it))) {
                let argument = sides.call.attribute(it.address.name()).filter(|_| it.address.kind() == Kind::Variable);
                let places: Vec<_> = [Location::new(&it.block.file, it.span())]
                    .into_iter()
                    .chain(argument.map(|it| it.location()))
                    .collect();
                if module.declarations(&it.address).len() == 1 && places.iter().all(|at| !at.file.is_json()) {
                    edits.extend(places.iter().map(|at| deletion::of(at, &it.address)));
                }
            }
            if edits.is_empty() {
                return Ok(());
            }
            self.in_child.extend(now.in_child);
            self.in_parent.extend(now.in_parent);
            draft.apply(edits)?;
        }
    }
}
