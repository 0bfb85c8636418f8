//! What the search for a name has found so far.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::model::Address;
use crate::references::Lineage;
use crate::syntax::parse_expression;
use crate::text::{Location, Span, seen_from};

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
}
