use super::{Observed, decline, dropped_setting, minds_reads};
use crate::finding::Safety;
use crate::language::emit::Term;
use crate::language::step::{References, Step};
use crate::language::subject::{Change, Observation, Remark, Subject};
use crate::language::{dependants, objects, readers, site};
use crate::rewrite::body;
use crate::rewrite::ignore_changes::{IgnoreChanges, IgnoreList};
use crate::text::Edit;

pub fn remove(subject: &Subject, step: &Step, references: Option<References>) -> Observed {
    let (sites, has_others) = site::written(subject, step, |_| true)?;
    let (fields, has_other_fields) = objects::chosen(subject, step)?;
    let has_others = has_others || has_other_fields;
    let first = sites.first().map(|site| site.location()).or_else(|| fields.first().map(|field| field.location()));
    let is_readable = minds_reads(subject, references);
    if first.is_none()
        && (has_others || !is_readable || step.rule.when.as_ref().is_some_and(|when| when.text() != "true"))
    {
        return Ok(Vec::new());
    }
    let (path, message) = (step.dotted(), format!("`{}` is to be removed", step.dotted()));
    let reads = if is_readable { subject.uses().reads_of(&step.path) } else { Vec::new() };
    let mut places = reads.iter().map(|(read, at)| readers::place(read, at));
    let Some(first) = first else {
        let remark = |at| {
            Observation::Unhandled(Remark {
                at,
                message: format!("`{path}` is read here"),
                advice: "it is being removed; stop reading it".to_owned(),
            })
        };
        return Ok(places.map(remark).collect());
    };
    let unparsed =
        || step.path.last().filter(|_| is_readable).and_then(|name| readers::unparsed(subject, name)).cloned();
    if let Some(reader) = places.next().or_else(unparsed) {
        return Err(decline(step, first.clone(), &message, format!("{} reads it", subject.place(&reader))));
    }

    let safety = match is_readable || references == Some(References::Keep) {
        true => Safety::Safe,
        false => {
            dependants::of_removal(subject, &step.path).map_err(|why| decline(step, first.clone(), &message, why))?
        }
    };

    let removals = sites.iter().flat_map(|site| body::remove(site.holder(), site.items.iter().map(|item| item.span())));
    let mut edits: Vec<_> = removals.map(Edit::discarding).collect();
    edits.extend(fields.iter().filter_map(|field| field.value.remove(&step.path[step.path.len() - 1])).flatten());
    if is_readable && !has_others {
        if let Some(why) = readers::unreadable_entry(subject, &step.path[0]) {
            return Err(decline(step, first.clone(), &message, why));
        }
        let naming_it = |list: &IgnoreList| {
            let listed = readers::listed(list).into_iter();
            listed.filter(|listed| listed.read.through(&step.path).is_some()).map(|listed| listed.source).collect()
        };
        let unlisted = IgnoreChanges::of(subject.resource).remove(naming_it);
        edits.extend(unlisted.map_err(|why| decline(step, first.clone(), &message, why))?);
    }
    let mut change =
        Change { safety, suits_legacy_syntax: true, ..Change::new(first, message, format!("remove `{path}`"), edits) };
    let is_null = sites.iter().all(|site| matches!(Term::of(&site.items), Term::Code(value) if value.is_null()))
        && fields.iter().all(|field| field.old().is_some_and(|old| old.is_null()));
    let escape = is_readable.then(|| readers::escape(subject, &step.path)).flatten();
    change.safety =
        dropped_setting(step).filter(|_| !is_null).into_iter().chain(escape).fold(change.safety, Safety::and_cost);
    Ok(vec![Observation::Change(change)])
}
