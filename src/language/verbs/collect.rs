//! Turns the blocks of one name into an argument, and keeps what reads them in step.

use super::{Observed, applies_to_all, decline};
use crate::finding::Safety;
use crate::language::explain::action;
use crate::language::readers::{self, Move};
use crate::language::site;
use crate::language::step::{Collect, Step};
use crate::language::subject::{Change, Observation, Remark, Subject};
use crate::references::{Form, Read, Within};
use crate::rewrite::collected;
use crate::rewrite::ignore_changes::IgnoreChanges;
use crate::syntax::Item;
use crate::text::{Edit, Location};

pub fn collect(subject: &Subject, step: &Step, collect: &Collect) -> Observed {
    let name = collect.to.as_ref().unwrap_or(&step.path[step.path.len() - 1]);
    let kind = if collect.is_object() { "one object" } else { "a list" };
    let message = format!("`{}` is now {kind}", step.dotted());
    let (sites, has_others) = site::written(subject, step, |item| matches!(item, Item::Block(_)))?;
    let refuse = |at: &Location, why: String| decline(step, at.clone(), &message, why);

    let mut edits = Vec::new();
    for site in &sites {
        let (holder, at) = (site.holder(), site.location());
        let is_chosen = |item: &&Item| site.items.iter().any(|chosen| std::ptr::eq(*chosen, *item));
        let mut same_name = holder.body.named(name).chain(holder.body.named(site.items[0].name()));
        if let Some(other) = same_name.find(|item| !is_chosen(item)) {
            return Err(refuse(&at, format!("`{}` is also set at {}", other.name(), other.name_location())));
        }
        edits.extend(collected::collect(holder, &site.items, name, &collect.objects).map_err(|why| refuse(&at, why))?);
    }
    let written_at = sites.first().map(|site| site.location());
    let follower = Follower { subject, step, collect, is_written: written_at.is_some() };
    if !has_others {
        match follower.edits() {
            Ok(followed) => edits.extend(followed),
            Err((at, why)) if follower.is_written || applies_to_all(subject, step, &at)? => {
                return Err(Remark { at, message, advice: format!("{why}, and run again") });
            }
            Err(_) => {}
        }
    }
    let Some(at) = written_at.or_else(|| Some(Location::new(&edits.first()?.file, edits[0].span))) else {
        return Ok(Vec::new());
    };
    if sites.is_empty() && !applies_to_all(subject, step, &at)? {
        return Ok(Vec::new());
    }
    let summary = if sites.is_empty() { format!("read `{name}` as {kind}") } else { action(step) };
    let mut change = Change::new(at, message, summary, edits);
    let escape = readers::escape(subject, &step.path).filter(|_| collect.to.is_some() || !collect.objects.is_empty());
    match sites.is_empty() {
        true => change.notes.extend(escape),
        false => change.safety = escape.into_iter().fold(Safety::Safe, Safety::and_cost),
    }
    Ok(vec![Observation::Change(change)])
}

/// Rewrites the references and `ignore_changes` entries.
struct Follower<'a, 'm> {
    subject: &'a Subject<'a, 'm>,
    step: &'a Step,
    collect: &'a Collect,
    is_written: bool,
}

/// The edits to one read, given where the path's names are among its hops.
type Rewrite<'a> = &'a dyn Fn(&Read, &[usize]) -> Option<Vec<Edit>>;

/// A place that cannot follow, with why not and what to do.
type Stuck = (Location, String);

impl Follower<'_, '_> {
    fn edits(&self) -> Result<Vec<Edit>, Stuck> {
        let (subject, own) = (self.subject, &self.step.path);
        if self.collect.to.is_none() && self.collect.objects.is_empty() {
            return Ok(Vec::new());
        }
        if let Some(expression) = readers::unparsed(subject, &own[own.len() - 1]) {
            return Err((
                expression.clone(),
                "this expression may read it and cannot be parsed; simplify it".to_owned(),
            ));
        }
        if let Some(why) = readers::unreadable_entry(subject, &own[0]) {
            return Err((subject.resource.block.header(), format!("{why}; run that")));
        }
        let lists = IgnoreChanges::of(subject.resource).lists;
        let listed: Vec<_> = lists.iter().flat_map(readers::listed).collect();
        let mut edits = Vec::new();
        let mut follow = |path: &[String], rewrite: Rewrite| {
            let entries = listed.iter().filter_map(|entry| Some((&entry.read, entry.read.through(path)?, Some(entry))));
            let reads = subject.uses().reads_of(path).into_iter().map(|(read, at)| (read, at, None));
            for (read, at, entry) in reads.chain(entries) {
                // A read of several definitions can change only if the step is sure to change them all.
                let is_own = !read.is_shared && (!read.has_siblings || self.step.rule.when.is_none());
                let new = rewrite(read, &at).filter(|new| is_own || new.is_empty());
                let new = new.ok_or_else(|| (readers::place(read, &at), STUCK.to_owned()))?;
                edits.extend(new.into_iter().map(|edit| match entry {
                    Some(entry) => entry.own(edit),
                    None => edit,
                }));
            }
            Ok(())
        };
        for object in &self.collect.objects {
            follow(&[&own[..], object].concat(), &|read, at| self.as_object(read, at[at.len() - 1]))?;
        }
        if let Some(name) = &self.collect.to {
            let to = [&own[..own.len() - 1], std::slice::from_ref(name)].concat();
            follow(own, &|read, at| Some(vec![Move { from: own, to: &to }.edit(subject, &read.hops, at)?]))?;
        }
        Ok(lists.iter().fold(edits, |edits, list| readers::without_repeats(list, edits)))
    }

    /// The edits after which `read` gets the same from one object as it got from the list at the hop `index`.
    fn as_object(&self, read: &Read, index: usize) -> Option<Vec<Edit>> {
        let list = &read.hops[index];
        let (file, end) = (&list.location.file, list.location.span.end);
        // Until an upgrade is done, every run takes a read of the whole value for one of the list.
        let will_be_asked_again = self.subject.pass.is_before_upgrade();
        if read.takes_whole(index) {
            // A splat makes a list of an object, and an empty one of null.
            let takes_splat = list.form != Form::Lookup && !list.is_in_legacy_splat();
            return match self.is_written || will_be_asked_again {
                true => takes_splat.then(|| vec![Edit::insert(file, end, "[*]")]),
                false => Some(Vec::new()),
            };
        }
        let Some(next) = read.hops.get(index + 1) else { return Some(Vec::new()) };
        let span = next.location.span;
        match next.form {
            Form::First if will_be_asked_again && read.takes_whole(index + 1) => list
                .can_be_wrapped()
                .then(|| vec![Edit::insert(file, list.expression_start, "one("), Edit::replace(file, span, "[*])")]),
            Form::First => Some(vec![Edit::replace(file, span, "")]),
            Form::Splat if list.within == Within::ReferenceList => Some(vec![Edit::replace(file, span, "")]),
            Form::Index => None,
            _ => Some(Vec::new()),
        }
    }
}

const STUCK: &str =
    "this read cannot be rewritten; put a splat right after the name, as in `one(x[*])`, which suits both forms";
