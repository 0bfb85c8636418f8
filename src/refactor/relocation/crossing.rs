//! Takes blocks across one call.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::border::{Border, Direction, Sides};
use super::draft::Draft;
use super::order::Order;
use super::providers::Providers;
use super::unread::Reads;
use super::wires::Wires;
use super::{Refusal, cargo, detours, timing};
use crate::model::{Address, Declaration, Kind, local_dir, local_source};
use crate::prose::names_in;
use crate::references::{Place, Reference, Role, Scope, Written, walk};
use crate::rewrite::code::unused_name;
use crate::rewrite::top_level;
use crate::syntax::{FileKind, quote};
use crate::text::Edit;

/// Gives the addresses that `chosen` have on the other side. Those are `wanted`, or else any that are free.
pub fn cross(
    draft: &mut Draft,
    border: &Border,
    chosen: &[Address],
    wanted: Option<&Vec<Address>>,
) -> Result<Vec<Address>, Refusal> {
    let read_before = Reads::of(&border.sides(draft.context(&draft.snapshot))?);
    let along = detours::name_what_only_reads(draft, border, chosen)?;
    let snapshot = draft.snapshot.clone();
    let sides = border.sides(draft.context(&snapshot))?;
    let source = sides.source();
    let addresses = cargo::with_own_locals(&snapshot, source, &[chosen, &along].concat());
    let renamed = new_addresses(&sides, &addresses, wanted.map_or(&[], Vec::as_slice));
    let cargo: Vec<_> = addresses.iter().flat_map(|address| source.declarations(address)).collect();

    timing::check_order(draft, &sides, &cargo)?;
    let mut crossing = Crossing {
        needed: Wires::new(&sides, border.direction),
        given: Wires::new(&sides, border.direction.reversed()),
        order: Order::new(&sides, &cargo),
        renamed: &renamed,
        edits: Vec::new(),
    };
    crossing.rewire(draft, &sides)?;
    let Crossing { needed, given, order, mut edits, .. } = crossing;
    let providers = Providers::of(draft, &sides, &cargo, &mut edits)?;
    for declaration in &cargo {
        edits.extend(new_source(draft, &sides, declaration)?);
        let (at, new) = (declaration.name_location(), &renamed[&declaration.address]);
        edits.extend((*new != declaration.address).then(|| Edit::replace(&at.file, at.span, new.name())));
    }
    let stretches = cargo::stretches(source, &cargo);
    let text = cargo::text(&stretches, &mut edits);
    draft.apply(edits.into_iter().chain(stretches.into_iter().map(|stretch| stretch.cut)).collect())?;

    let (destination, file) = (sides.destination(), &cargo[0].block.file);
    let namesake = destination.dir.join(&*file.name());
    match top_level::open_files(&snapshot, destination).any(|it| it.source.path == namesake && !it.source.is_absent()) {
        true => draft.append_to(&namesake, "", &text)?,
        false => draft.append(&destination.dir, "resource", &text)?,
    }
    let wires: BTreeSet<_> = needed.write(draft, border)?.into_iter().chain(given.write(draft, border)?).collect();
    providers.write(draft, border)?;
    order.write(draft, border, &renamed)?;
    detours::shorten(draft, border, &wires)?;
    read_before.take_out_the_rest(draft, border, &wires)?;
    Ok(chosen.iter().map(|address| renamed[address].clone()).collect())
}

/// The address in the destination of each of `cargo`, whose first ones are to be `wanted`.
fn new_addresses(sides: &Sides, cargo: &[Address], wanted: &[Address]) -> HashMap<Address, Address> {
    let mut taken: HashSet<_> =
        sides.destination().all_declarations().map(|it| it.address).chain(wanted.iter().cloned()).collect();
    let mut renamed: HashMap<_, _> = cargo.iter().cloned().zip(wanted.iter().cloned()).collect();
    for address in &cargo[wanted.len()..] {
        let new = address.with_name(&unused_name(address.name(), |name| taken.contains(&address.with_name(name))));
        taken.insert(new.clone());
        renamed.insert(address.clone(), new);
    }
    renamed
}

/// A call that moves names its local module from its new place.
fn new_source(draft: &Draft, sides: &Sides, declaration: &Declaration) -> Result<Option<Edit>, Refusal> {
    let Some(source) =
        declaration.block.body.attribute("source").filter(|_| declaration.address.kind() == Kind::Module)
    else {
        return Ok(None);
    };
    let computed = || format!("the `source` at {} is worked out, so move it by hand", draft.place(&source.location()));
    let written = source.string().ok_or_else(computed)?;
    let Some(dir) = local_dir(&sides.source().dir, &written).filter(|_| !written.starts_with('/')) else {
        return Ok(None);
    };
    if sides.context.snapshot.tree_of(&dir).iter().any(|module| module.dir == sides.destination().dir) {
        return Err(format!("`{}` loads the module that it would move to", declaration.address));
    }
    Ok(Some(Edit::replace(&source.file, source.value, quote(&local_source(&sides.destination().dir, &dir)))))
}

struct Crossing<'a> {
    /// What the moving blocks read, which goes their way.
    needed: Wires,
    /// What is read of them, which comes back.
    given: Wires,
    order: Order,
    renamed: &'a HashMap<Address, Address>,
    edits: Vec<Edit>,
}

impl Crossing<'_> {
    /// Makes every reference in the source mean the same once the blocks have left.
    fn rewire(&mut self, draft: &Draft, sides: &Sides) -> Result<(), Refusal> {
        let (source, snapshot) = (sides.source(), sides.context.snapshot);
        let tests = snapshot.tests_of(&source.dir);
        let runs = tests
            .iter()
            .flat_map(|test| &test.runs)
            .filter(|(_, dir)| dir.as_ref() == Some(&source.dir))
            .map(|(run, _)| *run);
        let queries = snapshot.files_in(&source.dir, FileKind::Query).into_iter().flat_map(|file| file.body().blocks());
        let (mut needed, mut given, mut refusal) = (Vec::new(), Vec::new(), None);
        for declaration in source.all_declarations().chain(runs.chain(queries).flat_map(Declaration::all_in)) {
            let moves = self.renamed.contains_key(&declaration.address);
            walk(&declaration, &mut Scope::default(), &mut |place: Place, scope: &mut Scope<()>| {
                let (mut written, name) = (Written::default(), place.attribute.name());
                written.add(place.attribute, place.role, scope);
                let names_cargo =
                    |text: &str| names_in(text).any(|word| self.renamed.keys().any(|it| it.name() == word));
                if let Some(code) = written.unparsed.first().filter(|code| moves || names_cargo(&code.text())) {
                    refusal =
                        Some(format!("the expression at {} cannot be parsed; repair it first", draft.place(code)));
                }
                if place.role == Role::Dependency && name == "depends_on" {
                    let wires = if moves { &mut self.needed } else { &mut self.given };
                    return self.edits.extend(self.order.rewired(
                        sides,
                        &declaration,
                        &place,
                        &written,
                        self.renamed,
                        wires,
                    ));
                }
                for reference in
                    written.references.into_iter().filter(|it| matches!(it.role, Role::Value | Role::Dependency))
                {
                    let Some(target) = reference.target() else { continue };
                    let is_bound = target.address.kind() != Kind::Other || &*target.address == "path.module";
                    let is_fixed = reference.role == Role::Dependency
                        || matches!(
                            (place.block.kind(), name),
                            ("run", "expect_failures") | ("action_trigger", "actions")
                        );
                    match (moves, self.renamed.get(&target.address)) {
                        (true, Some(new)) => {
                            let at = target.spelling[target.spelling.len() - 1].name_location();
                            self.edits
                                .extend((*new != target.address).then(|| Edit::replace(&at.file, at.span, new.name())));
                        }
                        (false, None) => {}
                        _ if !is_bound => {}
                        _ if is_fixed => refusal = Some(unsplittable(draft, &declaration, &reference, name)),
                        (true, None) => needed.push(reference),
                        (false, Some(_)) => given.push(reference),
                    }
                }
            });
        }
        refusal.map_or(Ok(()), Err)?;
        if let Some(whole) = needed
            .iter()
            .filter(|_| sides.direction == Direction::Down)
            .find(|it| it.target().is_some_and(|it| it.address == sides.call.address() && it.rest.is_empty()))
        {
            return Err(format!(
                "{} reads all of `{}`, which would then hold that reader",
                draft.place(&whole.location()),
                sides.call.address()
            ));
        }
        self.edits.extend(self.needed.carry(sides, &needed, self.renamed));
        self.edits.extend(self.given.carry(sides, &given, self.renamed));
        Ok(())
    }
}

fn unsplittable(draft: &Draft, holder: &Declaration, reference: &Reference, list: &str) -> Refusal {
    let (at, holder) = (reference.location(), &holder.address);
    format!(
        "`{holder}` has `{}` in `{list}` at {}, which cannot name anything in another module; move both, or neither",
        at.text(),
        draft.place(&at)
    )
}
