//! What Terragrunt code does with some keys of its objects, or with one output of some units.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::survey::{Origin, Place, Read, Survey, Surveys, Wholes, place};
use crate::model::terragrunt::Unit;
use crate::model::{Reach, Snapshot};
use crate::text::Location;

pub struct Sought<'a> {
    /// The module whose name it is.
    pub dir: &'a Path,
    pub name: &'a str,
    pub keys: BTreeSet<Place>,
    /// The module's output of that name is sought too.
    pub is_output: bool,
}

impl Sought<'_> {
    /// The units that may come upon it.
    pub fn units<'s>(&self, snapshot: &'s Snapshot) -> Vec<Unit<'s>> {
        let files: Vec<_> = self.keys.iter().map(|(path, _)| path.as_path()).collect();
        let running = if self.is_output { snapshot.units_of(self.dir, Reach::Repository) } else { Vec::new() };
        snapshot.units_near(self.dir, &files, &running)
    }
}

/// A place where the name is read.
pub struct NamedRead {
    /// Without a dot or quotes.
    pub name: Location,
    /// It reads something else too, as in another unit that includes its file.
    pub is_shared: bool,
    /// Where there is no such name, it gives a default and does not fail.
    pub has_default: bool,
}

#[derive(Default)]
pub struct KeyUses {
    pub reads: Vec<NamedRead>,
    /// Where an object that holds what is sought goes whole, so that it cannot be followed.
    pub escapes: BTreeMap<Place, Location>,
    /// Where the name is read from something that is not known.
    pub unsure: BTreeMap<Place, Location>,
    /// The keys that are read or that escape.
    pub needed: BTreeSet<Place>,
}

impl KeyUses {
    pub fn find<'s>(snapshot: &'s Snapshot, surveys: &Surveys<'s>, sought: &Sought) -> Self {
        let mut search = Search { snapshot, sought, uses: Self::default(), reads: BTreeMap::new() };
        let units = sought.units(snapshot);
        // Nothing reads one unit's own inputs but through a `dependency`.
        let is_shared = sought.is_output || sought.keys.iter().any(|(path, _)| snapshot.unit_at(path).is_none());
        for unit in &units {
            search.unit(&surveys.of(*unit));
            // A unit that cannot be read is named by no span.
            let may_hide_a_read = |at: &Location| is_shared && (!at.span.is_empty() || at.file.mentions(sought.name));
            unit.unfollowed().filter(may_hide_a_read).for_each(|at| search.doubt(at));
        }
        // In another unit, the same code may read something else.
        let files: Vec<_> =
            search.reads.iter().filter(|(_, (_, is_hit))| *is_hit).map(|((path, _), _)| path.clone()).collect();
        let searched: BTreeSet<_> = units.iter().map(|unit| unit.path().as_os_str()).collect();
        let others = snapshot.units_near(sought.dir, &files.iter().map(PathBuf::as_path).collect::<Vec<_>>(), &[]);
        others
            .into_iter()
            .filter(|unit| !searched.contains(unit.path().as_os_str()))
            .for_each(|unit| search.unit(&surveys.of(unit)));
        let Search { uses, reads, .. } = search;
        Self { reads: reads.into_values().filter_map(|(read, is_hit)| is_hit.then_some(read)).collect(), ..uses }
    }
}

struct Search<'a> {
    snapshot: &'a Snapshot,
    sought: &'a Sought<'a>,
    uses: KeyUses,
    /// Each read of the name, with whether it reads what is sought in any unit.
    reads: BTreeMap<Place, (NamedRead, bool)>,
}

impl Search<'_> {
    fn unit(&mut self, survey: &Survey) {
        let name = self.sought.name;
        survey.reads.get(name).into_iter().flatten().for_each(|read| self.read(read));
        survey.computed.get(name).into_iter().chain([&survey.wholes]).for_each(|wholes| self.escapes(wholes));
        survey.unparsed.iter().filter(|it| it.value_text().contains(name)).for_each(|it| self.doubt(it.location()));
    }

    fn read(&mut self, Read { name, origin, has_default }: &Read) {
        let is_hit = match origin {
            Origin::Key(key) if self.sought.keys.contains(key) => {
                self.uses.needed.insert(key.clone());
                Some(true)
            }
            Origin::Key(_) | Origin::Other => Some(false),
            Origin::Output(unit) => self.has_output(*unit),
            Origin::Lost => None,
        };
        let Some(is_hit) = is_hit else { return self.doubt(name.clone()) };
        let new = || (NamedRead { name: name.clone(), is_shared: false, has_default: *has_default }, false);
        let (read, was_hit) = self.reads.entry(place(name)).or_insert_with(new);
        *was_hit |= is_hit;
        read.is_shared |= !is_hit;
    }

    fn escapes(&mut self, Wholes { keys, outputs, unsure }: &Wholes) {
        let outputs = outputs.iter().filter(|(unit, _)| self.has_output(*unit) != Some(false));
        let mut escapes: Vec<_> = outputs.map(|(_, at)| at).collect();
        for (key, places) in self.sought.keys.iter().filter_map(|key| keys.get_key_value(key)) {
            self.uses.needed.insert(key.clone());
            escapes.extend(places);
        }
        self.uses.escapes.extend(escapes.into_iter().map(|at| (place(at), at.clone())));
        unsure.iter().for_each(|at| self.doubt(at.clone()));
    }

    fn doubt(&mut self, at: Location) {
        self.uses.unsure.insert(place(&at), at);
    }

    /// Whether the output that is sought is one of the unit at `path`. `None` if it may be.
    fn has_output(&self, path: Option<&Path>) -> Option<bool> {
        if self.sought.is_output { runs(self.snapshot, path, self.sought.dir) } else { Some(false) }
    }
}

/// Whether the unit at `path` runs the module in `dir`. `None` if it may.
pub fn runs(snapshot: &Snapshot, path: Option<&Path>, dir: &Path) -> Option<bool> {
    let unit = snapshot.unit_at(path?)?;
    if unit.may_run(dir) { unit.module().map(|_| true) } else { Some(false) }
}
