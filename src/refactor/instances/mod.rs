//! Adding, dropping and swapping `count` and `for_each`. Each object keeps its place in state and each reader its value.
//! Changes that read one another are one fix.

mod block;
mod change;
mod conditions;
mod environments;
mod folding;
mod gaining;
mod history;
mod keys;
mod layout;
mod losing;
mod nulls;
mod own_keys;
mod proof;
mod readers;
mod spot;
mod states;
mod survey;
mod swapping;
mod value;

use std::collections::HashSet;

use crate::finding::{Finding, Fix, Remedy, Safety};
use crate::model::{Context, Module, Resource};
use crate::prose::{count, excerpt, short_series, some_of};
use crate::references::Lineage;
use crate::rewrite::repetition::Repetition;
use crate::rewrite::suppression::Suppressions;
use crate::text::Edit;
use change::{Change, Outcome};
use environments::Environments;
pub use value::{lost_instances, unsuitable};

const MOST_NOTES: usize = 5;

/// A resource, data source or call that is to be repeated in another way.
pub struct Choice<'m> {
    pub definition: Resource<'m>,
    pub new: Repetition,
    pub costs: Vec<String>,
    /// What else changes if it does.
    pub along: Vec<Edit>,
}

/// The findings of `codemod` for `choices`, which are in `module`.
pub fn findings<'m>(module: &'m Module, context: Context<'m>, codemod: &str, choices: Vec<Choice<'m>>) -> Vec<Finding> {
    let choices = Suppressions::open_to(codemod, module, choices, |it| it.definition.block.header());
    if choices.is_empty() {
        return Vec::new();
    }
    let (lineage, environments) = (Lineage::of(context.snapshot, module), Environments::new(module, context));
    let (mut changes, mut outcomes, mut findings) = (Vec::new(), Vec::new(), Vec::new());
    let history = history::Recorder::new(&lineage, context);
    for Choice { definition, new, costs, along } in choices {
        let mut outcome = Outcome { costs, edits: along, ..Outcome::default() };
        match Change::new(&environments, &definition, &new, &mut outcome) {
            Ok(change) => {
                history.record(&change, &mut outcome);
                changes.push(change);
                outcomes.push(outcome);
            }
            Err(advice) => findings.push(finding(&definition, &new, Remedy::Manual(advice))),
        }
    }
    survey::follow(&lineage, context, &changes, &mut outcomes);
    let groups = Vec::from_iter(linked(&outcomes).into_iter().map(|members| Group::of(&changes, &outcomes, members)));
    let differences = proof::differences(&environments, &groups);
    findings.extend(groups.into_iter().zip(differences).map(|(group, difference)| group.finding(difference)));
    findings
}

fn finding(definition: &Resource, new: &Repetition, remedy: Remedy) -> Finding {
    let (at, message) = match (definition.repetition(), new.name()) {
        (Some(old), Some(new)) => (old.location(), format!("`{}` is to become `{new}`", old.name())),
        (Some(old), None) => (old.location(), format!("`{}` is to be removed", old.name())),
        (None, new) => (definition.block.header(), format!("`{}` is not set", new.unwrap_or_default())),
    };
    Finding::new(definition.address(), at, message, remedy)
}

/// The positions of the changes that have to land together.
fn linked(outcomes: &[Outcome]) -> Vec<Vec<usize>> {
    let mut neighbours: Vec<_> = outcomes.iter().map(|outcome| outcome.links.clone()).collect();
    for (one, outcome) in outcomes.iter().enumerate() {
        outcome.links.iter().for_each(|&other| neighbours[other].push(one));
    }
    let (mut groups, mut seen) = (Vec::new(), HashSet::new());
    for first in 0..outcomes.len() {
        let (mut group, mut pending) = (Vec::new(), vec![first]);
        while let Some(next) = pending.pop() {
            if seen.insert(next) {
                group.push(next);
                pending.extend(&neighbours[next]);
            }
        }
        group.sort();
        groups.extend((!group.is_empty()).then_some(group));
    }
    groups
}

/// The changes of one fix.
struct Group<'a, 'm> {
    changes: Vec<&'a Change<'m>>,
    outcome: Outcome,
}

impl<'a, 'm> Group<'a, 'm> {
    fn of(changes: &'a [Change<'m>], outcomes: &[Outcome], members: Vec<usize>) -> Self {
        let once = |lines: fn(&Outcome) -> &Vec<String>| {
            let mut seen = HashSet::new();
            members.iter().flat_map(|&it| lines(&outcomes[it])).filter(|line| seen.insert(*line)).cloned().collect()
        };
        let outcome = Outcome {
            edits: outermost(members.iter().flat_map(|&it| &outcomes[it].edits)),
            obstacles: once(|it| &it.obstacles),
            costs: once(|it| &it.costs),
            notes: once(|it| &it.notes),
            references: members.iter().map(|&it| outcomes[it].references).sum(),
            moves: members.iter().map(|&it| outcomes[it].moves).sum(),
            ..Outcome::default()
        };
        Self { changes: members.iter().map(|&it| &changes[it]).collect(), outcome }
    }

    /// `difference` follows "it would".
    fn finding(self, difference: Option<String>) -> Finding {
        let summary = self.summary();
        let (first, Outcome { edits, obstacles, costs, mut notes, .. }) = (self.changes[0], self.outcome);
        let remedy = match difference {
            _ if !obstacles.is_empty() => Remedy::Manual(some_of(obstacles)),
            Some(difference) => Remedy::Manual(format!("not done, as it would {difference}; by hand: {summary}")),
            None => {
                let safety = if costs.is_empty() { Safety::Safe } else { Safety::Unsafe { cost: some_of(costs) } };
                let claims = self.changes.iter().map(|change| change.address.to_string()).collect();
                Remedy::Fix(Fix { claims, ..Fix::new(summary, edits, safety) })
            }
        };
        notes.truncate(if matches!(remedy, Remedy::Fix(_)) { MOST_NOTES } else { 0 });
        Finding { notes, ..finding(&first.definition, &first.new, remedy) }
    }

    fn summary(&self) -> String {
        let (first, others) = (self.changes[0], &self.changes[1..]);
        let own = match first.new.argument() {
            Some(argument) => format!("write `{}`", excerpt(&argument)),
            None => format!("remove `{}`", first.old.name().unwrap_or_default()),
        };
        let names = short_series(others.iter().map(|change| format!("`{}`", change.address)));
        let Outcome { references, moves, .. } = self.outcome;
        let steps = [
            Some(own),
            (!others.is_empty()).then(|| format!("change {names} with it")),
            (references > 0).then(|| format!("update {}", count(references, "reference"))),
            (moves > 0).then(|| format!("add {}", count(moves, "`moved` block"))),
        ];
        Vec::from_iter(steps.into_iter().flatten()).join("; ")
    }
}

/// `edits` in order and each once, less those in text that another replaces.
fn outermost<'e>(edits: impl Iterator<Item = &'e Edit>) -> Vec<Edit> {
    let mut edits: Vec<_> = edits.map(|edit| Edit { follows: true, ..edit.clone() }).collect();
    let place = |edit: &Edit| (edit.span.start, !edit.span.is_empty(), std::cmp::Reverse(edit.span.end));
    edits.sort_by(|a, b| (a.file.path.as_os_str(), place(a)).cmp(&(b.file.path.as_os_str(), place(b))));
    edits.dedup_by(|inner, outer| {
        let is_inside = outer.span.contains(inner.span) && inner.span.start < outer.span.end;
        inner.file.path == outer.file.path && (is_inside || inner.is_same_as(outer))
    });
    edits
}
