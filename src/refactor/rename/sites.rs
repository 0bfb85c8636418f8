//! What the search for a name has found so far.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::change::Change;
use crate::finding::{Finding, Fix, Remedy, Safety};
use crate::meaning::{Comparison, Manner, Moves};
use crate::model::{Address, Context, Module};
use crate::prose::some_of;
use crate::references::Lineage;
use crate::rewrite::splice;
use crate::syntax::parse_expression;
use crate::text::{Edit, Location, Span, seen_from};

pub struct Sites<'s> {
    pub lineage: &'s Lineage<'s>,
    pub old: &'s Address,
    /// None where the name is to go.
    pub new: Option<&'s Address>,
    /// The other modules that get the same change in the same fix.
    pub companions: &'s [PathBuf],
    /// Each place where the old name is to be replaced.
    pub names: BTreeMap<(PathBuf, Span), Location>,
    /// Each place that a person must see to first, with what to do.
    pub obstacles: Vec<(Location, String)>,
    /// What makes the rename unsafe.
    pub costs: Vec<String>,
    pub notes: Vec<String>,
}

impl<'s> Sites<'s> {
    pub fn new(lineage: &'s Lineage<'s>, old: &'s Address, new: Option<&'s Address>) -> Self {
        let (companions, names, obstacles, costs, notes) = Default::default();
        Self { lineage, old, new, companions, names, obstacles, costs, notes }
    }

    /// `path` as seen from the module.
    pub fn shown(&self, path: &Path) -> String {
        seen_from(&self.lineage.home.dir, path)
    }

    pub fn place(&self, at: &Location) -> String {
        at.seen_from(&self.lineage.home.dir)
    }

    pub fn rename(&mut self, name: Location) {
        if name.file.is_json() {
            return self.in_json(&name);
        }
        self.names.insert((name.file.path.clone(), name.span), name);
    }

    pub fn block(&mut self, at: &Location, advice: impl Into<String>) {
        self.obstacles.push((at.clone(), advice.into()));
    }

    pub fn in_json(&mut self, at: &Location) {
        let change =
            self.new.map_or(format!("take `{}` out", self.old.name()), |new| format!("write `{}`", new.name()));
        self.block(at, format!("tfmod does not edit JSON; {change} here by hand, then run this again"));
    }

    pub fn unparsed(&mut self, code: &Location) {
        let reason = parse_expression(&code.file, code.span).err().map(|problem| format!(" ({})", problem.message));
        let (name, reason) = (self.old.name(), reason.unwrap_or_default());
        self.block(
            code,
            format!("this expression mentions `{name}` and cannot be parsed{reason}; repair it, then run this again"),
        );
    }

    pub fn shared_by_tests(&mut self, at: &Location) {
        self.block(at, "another module that this file runs may use it too; move it into the `run` blocks that need it");
    }

    pub fn doubt_unsearched(&mut self) {
        if let Some(hidden) = self.lineage.snapshot.unsearched(&self.lineage.home.dir).first() {
            self.costs.push(format!("{} {}, and may hold a caller", self.shown(&hidden.path), hidden.message));
        }
    }

    /// Those that write the new name in each place.
    pub fn edits(&self) -> Vec<Edit> {
        let edit = |name: &Location| Some(Edit::replace(&name.file, name.span, self.new?.name()));
        self.names.values().filter_map(edit).collect()
    }

    /// Adds an obstacle if `edits` change what the tree of one of `tops` means.
    pub fn compare<'m>(
        &mut self,
        at: &Location,
        context: Context,
        tops: impl IntoIterator<Item = &'m Module>,
        moves: &Moves,
        edits: &[Edit],
    ) {
        let mut tops: Vec<_> = tops.into_iter().map(|top| &top.dir).collect();
        tops.dedup();
        if tops.is_empty() || !self.obstacles.is_empty() {
            return;
        }
        // The engine reports edits that overlap.
        let Ok(after) = splice::applied(context.snapshot, edits) else { return };
        let compared = |top: &PathBuf| Comparison { context, top, moves, manner: Manner::default() }.with(&after);
        if let Some(differences) = tops.into_iter().map(compared).find(|found| !found.is_empty()) {
            self.block(at, format!("it would {}; do it by hand", some_of(differences.iter().map(|it| it.to_string()))));
        }
    }

    /// The fix at `at`, or a finding for each obstacle.
    pub fn findings(
        self,
        at: &Location,
        finding: impl Fn(Location, Remedy) -> Finding,
        change: Change,
    ) -> Vec<Finding> {
        if !self.obstacles.is_empty() {
            let held_back = "nothing was renamed, as a rename is done whole or not at all";
            let obstacles = self.obstacles.into_iter();
            return obstacles.map(|(at, advice)| finding(at, Remedy::Manual(advice)).with_note(held_back)).collect();
        }
        let safety = self.costs.into_iter().fold(Safety::Safe, Safety::and_cost);
        let fix = Fix::new(change.summary(), change.edits, safety);
        vec![Finding { notes: self.notes, ..finding(at.clone(), Remedy::Fix(fix)) }]
    }
}
