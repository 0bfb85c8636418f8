//! `tfmod move`: blocks go to another file or another module, as one fix.
//!
//! A move between modules crosses one call at a time, up to the module that holds both ends and then down. Each crossing
//! wires up every value that passes, and then takes out the wiring that has become a detour or is left unused.

mod addresses;
mod border;
mod cargo;
mod crossing;
mod detours;
mod draft;
mod facts;
mod names;
mod obstacles;
mod order;
mod providers;
mod request;
mod timing;
mod unread;
mod wires;

use std::path::Path;

use border::{Border, Direction};
use draft::Draft;
use request::Destination;
pub use request::Relocation;

use crate::codemod::Codemod;
use crate::finding::{Finding, Fix, Remedy, Safety};
use crate::meaning::{Comparison, Manner, Moves};
use crate::model::state::InstanceAddress;
use crate::model::{Address, Context, Declaration, Module, Move, local_source};
use crate::prose::{short_series, some_of};
use crate::references::Lineage;
use crate::rewrite::{layout, moved, top_level};
use crate::syntax::quote;
use crate::text::{Edit, Problem, SourceFile};

/// Why it cannot be done, and what to do.
type Refusal = String;

impl Relocation {
    /// `None` if nothing that it names is left to move.
    pub fn finding(&self, module: &Module, context: Context) -> Option<Finding> {
        let (source, chosen) = self.chosen(module, context.snapshot).ok()?;
        let first = chosen.first()?;
        let mut draft = Draft::new(context, module, &first.block.file);
        let made = self.check(module, context.snapshot).map_err(|problem| problem.message).and_then(|()| {
            match &self.destination {
                Destination::File(path) => cargo::to_file(&mut draft, source, &chosen, &module.dir.join(path)),
                Destination::Module { calls, new_dir } => {
                    self.to_module(&mut draft, &chosen, calls, new_dir.as_deref())
                }
            }?;
            draft.edits()
        });
        let names = short_series(chosen.iter().map(|it| format!("`{}`", it.address)));
        let summary = format!("move {names} to {}", self.destination);
        let safety = draft.costs.iter().fold(Safety::Safe, Safety::and_cost);
        let (remedy, notes) = match made {
            Ok(edits) => (
                Remedy::Fix(Fix { suits_legacy_syntax: self.is_to_file(), ..Fix::new(summary, edits, safety) }),
                draft.notes,
            ),
            Err(refusal) => {
                (Remedy::Manual(refusal), vec!["nothing was moved, as a move is done whole or not at all".to_owned()])
            }
        };
        let message = format!("moves to {}", self.destination);
        Some(Finding { notes, ..Finding::new(&first.address, first.name_location(), message, remedy) })
    }

    fn to_module(
        &self,
        draft: &mut Draft,
        chosen: &[Declaration],
        to: &[Address],
        new_dir: Option<&Path>,
    ) -> Result<(), Refusal> {
        let start = draft.start;
        let shared = self.source.iter().zip(to).take_while(|(one, other)| one == other).count();
        let follow = |calls| request::module_at(start.snapshot, draft.home, calls).map_err(|problem| problem.message);
        let (top, source) = (follow(&to[..shared])?, follow(&self.source)?);
        let (from, to) = (&self.source[shared..], &to[shared..]);
        obstacles::of_blocks(draft, source, chosen)?;

        let mut cargo: Vec<_> = chosen.iter().map(|it| it.address.clone()).collect();
        cargo.dedup();
        let at = |calls, block: &Address| InstanceAddress::from(block.clone()).behind(calls);
        let moves: Vec<_> = cargo.iter().map(|it| Move { from: at(from, it), to: at(to, it) }).collect();
        let recorded = addresses::prepare_moved_blocks(draft, top, source, &moves)?;
        if let (Some(dir), Some((call, above))) = (new_dir, to.split_last()) {
            let caller = request::module_at(start.snapshot, top, above).map_err(|problem| problem.message)?;
            add_call(draft, &caller.dir, call, &self.new_dir(draft.home, dir, start.snapshot), &cargo)?;
        }

        let up = Border::along(draft, &top.dir, from, Direction::Up)?;
        let borders: Vec<_> =
            up.into_iter().rev().chain(Border::along(draft, &top.dir, to, Direction::Down)?).collect();
        borders.iter().try_for_each(|border| obstacles::of_border(draft, border))?;
        let mut present = cargo.clone();
        for (index, border) in borders.iter().enumerate() {
            present = crossing::cross(draft, border, &present, (index + 1 == borders.len()).then_some(&cargo))?;
        }
        addresses::follow(draft, &top.dir, &moves)?;
        if !recorded.is_empty() {
            draft.append(&top.dir, "moved", &moved::blocks(&recorded, "  "))?;
            let snapshot = draft.snapshot.clone();
            let raises = moved::raises(&Lineage::of(&snapshot, draft::module(&snapshot, &top.dir)?));
            draft.costs.extend((!raises.is_empty()).then(|| moved::RAISE_COST.to_owned()));
            draft.apply(raises)?;
        }
        if new_dir.is_some() || chosen.iter().any(|it| it.block.kind() == "module") {
            draft.notes.push("run `terraform init` before the next plan".to_owned());
        }
        timing::check_reads(draft, &top.dir);
        compare(draft, &top.dir, moves.into_iter().collect())
    }
}

/// Writes the call of the new module in `dir`, where the first of `cargo` stands if that is in `caller`.
fn add_call(draft: &mut Draft, caller: &Path, call: &Address, dir: &Path, cargo: &[Address]) -> Result<(), Refusal> {
    let source = local_source(caller, dir);
    let code = layout::block(&format!("module {}", quote(call.name())), &format!("source = {}", quote(&source)), "  ");
    draft.snapshot = draft.snapshot.with([SourceFile::absent(draft.path_in(dir, top_level::MAIN))]);
    let snapshot = draft.snapshot.clone();
    let module = draft::module(&snapshot, caller)?;
    let blocks = Vec::from_iter(cargo.iter().flat_map(|it| module.declarations(it)).filter(|it| it.local.is_none()));
    match cargo::stretches(module, &blocks).first() {
        Some(first) => {
            let code = layout::with_unit(&code, layout::indent_unit(&first.cut.file));
            draft.apply(vec![Edit::insert(&first.cut.file, first.cut.span.start, code + "\n\n")])
        }
        None => draft.append(caller, "module", &code),
    }
}

fn compare(draft: &Draft, top: &Path, moves: Moves) -> Result<(), Refusal> {
    let manner = Manner { transparent: &draft.transparent, ..Manner::default() };
    match &(Comparison { context: draft.start, top, moves: &moves, manner }).with(&draft.snapshot)[..] {
        [] => Ok(()),
        changes => Err(format!("it would {}; move it by hand", some_of(changes.iter().map(ToString::to_string)))),
    }
}

impl Codemod for Relocation {
    fn name(&self) -> &str {
        "move"
    }

    fn summary(&self) -> &str {
        "Move blocks to another file or another module"
    }

    fn explanation(&self) -> String {
        self.action()
    }

    /// Any module has the empty word, so that one without the address is refused and not passed over.
    fn triggers(&self) -> Vec<String> {
        vec![String::new()]
    }

    fn is_refactoring(&self) -> bool {
        true
    }

    fn check_start(&self, module: &Module, context: Context) -> Result<(), Problem> {
        self.check(module, context.snapshot)
    }

    fn find(&self, module: &Module, context: Context) -> Vec<Finding> {
        Vec::from_iter(self.finding(module, context))
    }
}
