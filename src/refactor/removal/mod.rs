//! Deleting declarations, for the verb `delete` and for `unused`. One goes unless something that stays reads it, and
//! those that read one another go as one fix.

mod effects;
pub mod forgetting;
mod key;
mod readers;

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::finding::{Finding, Fix, Remedy, Safety};
use crate::model::{Context, Declaration, Module};
use crate::prose::{short_series, some_of};
use crate::references::Lineage;
use crate::rewrite::suppression::Suppressions;
use crate::syntax::is_configuration;
use crate::text::{Edit, Location};
use effects::{Effects, Shared};
pub(super) use effects::{fragment_reading, is_sample};
pub use key::key;
use readers::Reader;

/// A declaration that is to go if it can.
pub struct Choice<'m> {
    pub declaration: Declaration<'m>,
    /// A `removed` block takes its place, so that what is deployed stays.
    pub forgets: bool,
    pub cost: Option<String>,
    /// Why it cannot go even if nothing reads it, and what to do.
    pub obstacle: Option<String>,
    /// What else changes if it goes.
    pub along: Vec<Edit>,
}

impl<'m> From<Declaration<'m>> for Choice<'m> {
    fn from(declaration: Declaration<'m>) -> Self {
        Self { declaration, forgets: false, cost: None, obstacle: None, along: Vec::new() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Motive {
    /// Each choice was asked for. One that is read gets a finding, and callers change wherever they are.
    Asked,
    /// Only what nothing reads is wanted.
    Unused,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    GoesSafely,
    GoesAtACost,
    Stays,
}

/// The findings of `codemod` for `choices`, which are in `module`.
pub fn findings(
    module: &Module,
    context: Context,
    codemod: &str,
    motive: Motive,
    choices: Vec<Choice>,
) -> Vec<Finding> {
    let choices = open_to(codemod, module, choices);
    if choices.is_empty() {
        return Vec::new();
    }
    let lineage = Lineage::of(context.snapshot, module);
    let mut removal = Removal::new(&lineage, &choices, motive);

    // Only now, since finding a variable's settings costs a search of its callers.
    let shared = Shared::default();
    let going = (0..choices.len()).filter(|&index| removal.fates[index] != Fate::Stays);
    let effects: HashMap<_, _> =
        going.map(|index| (index, Effects::of(&lineage, context, &shared, &choices[index]))).collect();
    for (index, effects) in &effects {
        removal.readers[*index].extend(effects.readers.iter().cloned());
    }
    let having =
        |has: fn(&Effects) -> bool| effects.iter().filter(|(_, it)| has(it)).map(|(index, _)| *index).collect();
    removal.hold(having(|it| it.obstacle.is_some() || !it.readers.is_empty()), Fate::Stays);
    removal.hold(having(|it| !it.costs.is_empty()), Fate::GoesAtACost);

    let staying = (0..choices.len()).filter(|&index| removal.fates[index] == Fate::Stays);
    let refusals = staying.filter_map(|index| removal.refusal(index, effects.get(&index)));
    removal.groups().iter().map(|group| removal.fix(group, &effects)).chain(refusals).collect()
}

/// Those of `choices` that nothing else in the module or its tests reads, directly or through others.
pub fn unread<'m>(module: &Module, context: Context, codemod: &str, choices: Vec<Choice<'m>>) -> Vec<Declaration<'m>> {
    let choices = open_to(codemod, module, choices);
    let fates = Removal::new(&Lineage::of(context.snapshot, module), &choices, Motive::Unused).fates;
    choices.into_iter().zip(fates).filter(|(_, fate)| *fate != Fate::Stays).map(|(it, _)| it.declaration).collect()
}

/// `choices`, each once, less those that `codemod` may not touch. What those read then stays too.
fn open_to<'m>(codemod: &str, module: &Module, choices: Vec<Choice<'m>>) -> Vec<Choice<'m>> {
    let at = |Choice { declaration, .. }: &Choice| Location::new(&declaration.block.file, declaration.span());
    let (mut choices, mut seen) = (Suppressions::open_to(codemod, module, choices, at), HashSet::new());
    choices.retain(|choice| seen.insert(key(&choice.declaration)));
    choices
}

/// Each list has an entry for each choice.
struct Removal<'a> {
    module: &'a Module,
    choices: &'a [Choice<'a>],
    motive: Motive,
    readers: Vec<Vec<Reader>>,
    /// The choices that it reads.
    reads: Vec<Vec<usize>>,
    fates: Vec<Fate>,
}

impl<'a> Removal<'a> {
    fn new(lineage: &Lineage<'a>, choices: &'a [Choice<'a>], motive: Motive) -> Self {
        let (readers, mut reads) = (readers::of(lineage, choices), vec![Vec::new(); choices.len()]);
        for (index, readers) in readers.iter().enumerate() {
            readers.iter().filter_map(|reader| reader.choice).for_each(|reader| reads[reader].push(index));
        }
        let read_by_others =
            (0..choices.len()).filter(|&it| readers[it].iter().any(|by| by.choice.is_none())).collect();
        let fates = vec![Fate::GoesSafely; choices.len()];
        let mut removal = Self { module: lineage.home, choices, motive, readers, reads, fates };
        removal.hold(read_by_others, Fate::Stays);
        removal
    }

    /// Gives `pending`, and all that they read, at least this fate.
    fn hold(&mut self, mut pending: Vec<usize>, fate: Fate) {
        while let Some(index) = pending.pop() {
            if self.fates[index] < fate {
                self.fates[index] = fate;
                pending.extend(&self.reads[index]);
            }
        }
    }

    fn chosen_readers(&self, index: usize) -> impl Iterator<Item = usize> {
        self.readers[index].iter().filter_map(|reader| reader.choice)
    }

    /// The choices that go together, with one that nothing reads first. A group that a safe one reads waits for that.
    fn groups(&self) -> Vec<Vec<usize>> {
        let (mut groups, mut seen) = (Vec::new(), HashSet::new());
        for (first, &fate) in self.fates.iter().enumerate().filter(|(_, fate)| **fate != Fate::Stays) {
            let (mut group, mut pending) = (Vec::new(), vec![first]);
            while let Some(index) = pending.pop() {
                if self.fates[index] == fate && seen.insert(index) {
                    group.push(index);
                    pending.extend(self.chosen_readers(index).chain(self.reads[index].iter().copied()));
                }
            }
            group.sort_by_key(|&index| (!self.readers[index].is_empty(), index));
            let waits = group.iter().flat_map(|&index| self.chosen_readers(index)).any(|by| self.fates[by] != fate);
            groups.extend((!group.is_empty() && !waits).then_some(group));
        }
        groups
    }

    fn finding(&self, index: usize, remedy: Remedy) -> Finding {
        let Choice { declaration, forgets, .. } = &self.choices[index];
        let message = match self.motive {
            Motive::Unused => "is never read",
            Motive::Asked if *forgets => "is no longer to be managed",
            Motive::Asked => "is to be deleted",
        };
        Finding::new(key::shown(declaration), declaration.name_location(), message, remedy)
    }

    fn fix(&self, group: &[usize], effects: &HashMap<usize, Effects>) -> Finding {
        let all = || group.iter().map(|index| &effects[index]);
        let follows = self.motive == Motive::Asked;
        let mut edits: Vec<_> = all().flat_map(|it| &it.edits).map(|edit| Edit { follows, ..edit.clone() }).collect();
        // A `check` block takes its data source along.
        edits.sort_by(|a, b| (a.file.path.as_os_str(), a.span.start).cmp(&(b.file.path.as_os_str(), b.span.start)));
        edits.dedup_by(|inner, outer| inner.file.path == outer.file.path && outer.span.contains(inner.span));
        let suits_legacy_syntax = edits.iter().all(|edit| edit.text.is_empty());
        let (along, mut seen) = (group.iter().flat_map(|&index| &self.choices[index].along), HashSet::new());
        edits.splice(0..0, along.filter(|it| seen.insert((&it.file.path, it.span.start, &it.text))).cloned());

        let once = |lines: fn(&Effects) -> &Vec<String>| {
            let mut seen = HashSet::new();
            all().flat_map(lines).filter(move |line| seen.insert(*line)).cloned()
        };
        let cost = some_of(once(|it| &it.costs));
        let safety = if cost.is_empty() { Safety::Safe } else { Safety::Unsafe { cost } };
        let fix = Fix { suits_legacy_syntax, ..Fix::new(self.summary(group, effects), edits, safety) };
        let partners = all().flat_map(|it| it.partners.iter().cloned()).collect();
        Finding {
            notes: once(|it| &it.notes).take(MOST_NOTES).collect(),
            partners,
            ..self.finding(group[0], Remedy::Fix(fix))
        }
    }

    fn summary(&self, group: &[usize], effects: &HashMap<usize, Effects>) -> String {
        let names = group.iter().map(|&index| format!("`{}`", key::shown(&self.choices[index].declaration)));
        let settings = match group.iter().map(|index| effects[index].settings).sum() {
            0 => String::new(),
            settings => format!(", with {}", crate::prose::count(settings, "given value")),
        };
        let forgets = group.iter().any(|&index| self.choices[index].forgets);
        let says_so =
            group.iter().flat_map(|index| &effects[index].edits).any(|it| it.text.contains("destroy = false"));
        let record = match (forgets, says_so) {
            (true, true) => ", and write `removed` with `destroy = false`",
            (true, false) => ", and write a `removed` block that only OpenTofu may run",
            (false, _) => "",
        };
        format!("delete {}{settings}{record}", short_series(names))
    }

    /// Why a choice stays, unless that is only because it is in use and was not asked for.
    fn refusal(&self, index: usize, effects: Option<&Effects>) -> Option<Finding> {
        let stays = |reader: &&Reader| reader.choice.is_none_or(|choice| self.fates[choice] == Fate::Stays);
        let readers: Vec<_> = self.readers[index].iter().filter(stays).collect();
        if self.motive == Motive::Unused && !readers.is_empty() {
            return None;
        }
        if readers.is_empty() {
            return Some(self.finding(index, Remedy::Manual(effects?.obstacle.clone()?)));
        }
        let mut seen = HashSet::new();
        let uses = readers.iter().map(|reader| reader.described(self.module)).filter(|line| seen.insert(line.clone()));
        let files = readers.iter().map(|reader| &reader.at.file.path).filter(|path| is_configuration(path));
        let partners: BTreeSet<_> =
            files.filter_map(|path| path.parent()).filter(|dir| *dir != self.module.dir).collect();
        let finding = self.finding(index, Remedy::Manual(format!("{}; take that out first", some_of(uses))));
        Some(Finding { partners: partners.into_iter().map(Into::into).collect(), ..finding })
    }
}

const MOST_NOTES: usize = 5;
