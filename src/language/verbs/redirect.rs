use super::{Observed, applies_to_all, decline};
use crate::finding::Safety;
use crate::language::emit::{Bindings, Term};
use crate::language::explain::action;
use crate::language::formula::Formula;
use crate::language::readers::{self, Move};
use crate::language::step::Step;
use crate::language::subject::{Change, Observation, Subject};
use crate::language::triggers;
use crate::references::{Form, Read, Within};
use crate::rewrite::code::Code;
use crate::text::Edit;

pub fn redirect(
    subject: &Subject,
    step: &Step,
    to: Option<&[String]>,
    value: Option<&Formula>,
    adds_index: bool,
) -> Observed {
    let has_index =
        |read: &Read, at: &[usize]| read.hops.get(at[at.len() - 1] + 1).is_some_and(|next| next.name.is_none());
    let mut reads = subject.uses().reads_of(&step.path);
    reads.retain(|(read, at)| !(adds_index && to.is_none() && has_index(read, at)));
    let known_early = to.filter(|to| triggers::would_miss_replacement(subject, &step.path, to));
    // `replace_triggered_by` compares the two sides of one plan, so a new meaning of `id` does not fire it.
    let watches: Vec<_> = reads
        .extract_if(.., |(read, at)| known_early.is_some() && read.hops[at[0]].within == Within::ReferenceList)
        .collect();
    let message = format!("`{}` is read here", step.dotted());
    let unparsed = readers::unparsed(subject, &step.path[step.path.len() - 1]);
    let mut seen = Vec::from_iter(
        unparsed
            .map(|at| Observation::Unhandled(decline(step, at.clone(), &message, "the expression cannot be parsed"))),
    );
    for remark in readers::hidden(subject, step, &action(step)) {
        seen.extend(applies_to_all(subject, step, &remark.at)?.then_some(Observation::Unhandled(remark)));
    }
    if reads.is_empty() || !applies_to_all(subject, step, &readers::place(reads[0].0, &reads[0].1))? {
        return Ok(seen);
    }
    let around =
        value.and_then(|value| Bindings::new(subject).with("old", Term::Code(Code::written("old"))).value(value));
    let around = around.map(|code| code.around("old"));

    let cost = known_early.and_then(|to| {
        let [reads, watches] =
            [&reads, &watches].map(|all| Vec::from_iter(all.iter().map(|(read, at)| readers::place(read, at))));
        triggers::cost(subject, to, &reads, &watches)
    });

    let mut change: Option<Change> = None;
    for (read, at) in reads {
        let (place, last) = (readers::place(read, &at), &read.hops[at[at.len() - 1]]);
        let (file, end) = (&last.location.file, last.location.span.end);
        let edits = || {
            let moved = to.map(|to| Move { from: &step.path, to }.edit(subject, &read.hops, &at));
            let mut edits = moved.map_or(Some(Vec::new()), |edit| Some(vec![edit?])).filter(|_| !read.is_shared)?;
            let index = if last.is_in_legacy_splat() { ".0" } else { "[0]" };
            let mut suffix = if adds_index && !has_index(read, &at) {
                Some(index).filter(|_| last.form != Form::Lookup)?
            } else {
                ""
            }
            .to_owned();
            if let Some(around) = &around {
                let (before, after) = around.as_ref().filter(|_| last.can_be_wrapped())?;
                edits.push(Edit::insert(file, last.expression_start, before));
                suffix += after;
            }
            edits.extend((!suffix.is_empty()).then(|| Edit::insert(file, end, suffix)));
            Some(edits)
        };
        match edits() {
            Some(edits) => change
                .get_or_insert_with(|| Change::new(place, message.clone(), action(step), Vec::new()))
                .edits
                .extend(edits),
            None => seen.push(Observation::Unhandled(decline(
                step,
                place,
                &message,
                "it is not a plain reference to this one type",
            ))),
        }
    }
    seen.extend(change.map(|mut change| {
        change.safety = cost.into_iter().fold(change.safety, Safety::and_cost);
        Observation::Change(Change { notes: Vec::from_iter(readers::escape(subject, &step.path)), ..change })
    }));
    Ok(seen)
}
