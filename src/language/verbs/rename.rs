use super::relocate::{absent_parent, relocate, rename_field};
use super::{Observed, applies_to_all, decline, minds_reads};
use crate::finding::Safety;
use crate::language::explain::action;
use crate::language::objects;
use crate::language::readers::{self, Move};
use crate::language::site::{self, Site};
use crate::language::step::{References, Rename, Replacement, Step};
use crate::language::subject::{Change, Observation, Remark, Subject};
use crate::model::schema::Shape;
use crate::references::Hop;
use crate::rewrite::ignore_changes::{Entry, IgnoreChanges, IgnoreList, Member};
use crate::syntax::{ExprKind, Item, is_identifier};
use crate::text::Edit;

pub fn rename(subject: &Subject, step: &Step, rename: &Rename) -> Observed {
    let Rename { ref to, references, is_exclusive, .. } = *rename;
    let value = rename.value.as_ref();
    let path = Move { from: &step.path, to };
    // Where the result is a block of the old name, only an argument is still to do.
    let becomes_block = to.starts_with(&step.path);
    let (sites, has_others) =
        site::written(subject, step, |item| !becomes_block || matches!(item, Item::Attribute(_)))?;
    let (fields, has_other_fields) = objects::chosen(subject, step)?;
    let is_written = !sites.is_empty() || !fields.is_empty();
    let message = match *to == step.path {
        true => format!("`{}` is now written as blocks", step.dotted()),
        false => format!("`{}` is now `{}`", step.dotted(), to.join(".")),
    };
    let is_readable = minds_reads(subject, references);
    let follows = is_readable && !has_others && !has_other_fields && (is_written || !becomes_block);
    let reads = if follows { subject.uses().reads_of(&step.path) } else { Vec::new() };

    let mut edits = Vec::new();
    let (mut first, mut costs) = (None, Vec::new());
    let was_computed = || subject.old_schema().is_some_and(|old| old.field_at(path.from).is_some_and(|it| it.computed));
    let optional_parent = absent_parent(subject, path).filter(|_| rename.stops_computing || !was_computed());
    let mut absent = optional_parent.filter(|_| !is_written);
    for site in &sites {
        let refuse = |why: String| decline(step, site.location(), &message, why);
        let moved = relocate(subject, site, path, value, is_exclusive).map_err(refuse)?;
        absent = absent.or(optional_parent.filter(|_| moved.is_guarded));
        if let Some((read, at)) = reads.first().filter(|_| absent.is_some() && costs.is_empty()) {
            let place = subject.place(&readers::place(read, at));
            costs.push(format!("{place} reads it from a block that exists only where it is set"));
        }
        costs.extend(moved.cost);
        first.get_or_insert((site.location(), moved.summary));
        edits.extend(moved.edits);
    }
    for field in &fields {
        let moved = rename_field(subject, field, path, value)
            .map_err(|why| decline(step, field.argument.clone(), &message, why))?;
        first.get_or_insert((field.location(), moved.summary));
        edits.extend(moved.edits);
    }
    if follows {
        let is_whole = |depth| {
            sites
                .iter()
                .all(|site| site.chain.len() > depth && site.holder_at(depth).body.items.len() == site.items.len())
        };
        let at = first.as_ref().map_or_else(|| subject.resource.block.header(), |(at, _)| at.clone());
        let keeps_key = |key: &str| {
            let is_member = |site: &Site| match value {
                Some(Replacement::Value(code)) => site
                    .bindings(subject)
                    .converted(code)
                    .is_some_and(|new| new.expr().is_some_and(|new| new.field(key).is_some())),
                _ => false,
            };
            let is_any_type = subject
                .schema()
                .is_some_and(|schema| schema.field_at(to).is_some_and(|field| field.shape == Shape::Dynamic));
            references == Some(References::Follow) && is_any_type && !sites.is_empty() && sites.iter().all(is_member)
        };
        let listed = entries(subject, path, value.map(|_| keeps_key), is_written, is_whole, absent, &mut costs)
            .map_err(|why| decline(step, at.clone(), &message, why));
        // With nothing written, the step's condition is asked only once there is something to change.
        if !is_written
            && (reads.is_empty() && listed.as_ref().is_ok_and(Vec::is_empty) || !applies_to_all(subject, step, &at)?)
        {
            return Ok(Vec::new());
        }
        edits.extend(listed?);
    }

    // Only a schema says whether a new parent block is read with an index.
    if !reads.is_empty() && to.len() > path.shared_depth() + 1 && subject.schema().is_none() {
        subject.leave_without_schema(&format!("whether `{}` is read with `[0]`", to.join(".")));
    }
    let mut seen = Vec::new();
    let loses_map_type = !reads.is_empty() && value.is_some() && path.leaves_a_map(subject);
    for (read, at) in reads {
        let place = readers::place(read, &at);
        let advice = match absent.filter(|_| !is_written) {
            _ if value.is_some() && references != Some(References::Follow) => {
                Some(format!("`{}` holds another kind of value, so adapt this by hand", to.join(".")))
            }
            Some(parent) => Some(format!(
                "it is now `{}`, and there may be no `{}` block; read it by hand, with `try` or `one`",
                to.join("."),
                parent.join(".")
            )),
            None => None,
        };
        if let Some(advice) = advice {
            seen.push(Observation::Unhandled(Remark {
                at: place,
                message: format!("`{}` is read here", step.dotted()),
                advice,
            }));
            continue;
        }
        let (origin, _) = first.get_or_insert_with(|| (place.clone(), format!("read `{}`", to.join("."))));
        let last = &read.hops[at[at.len() - 1]];
        // An object is not the map that was read here, and a plan shows the difference wherever any type is taken.
        if loses_map_type && read.takes_whole(at[at.len() - 1]) {
            let (file, end) = (&last.location.file, last.location.span.end);
            if last.can_be_wrapped() {
                edits.extend([Edit::insert(file, last.expression_start, "tomap("), Edit::insert(file, end, ")")]);
            }
            if !last.can_be_wrapped() || !sites.iter().any(has_elements) {
                costs.push(format!("{} may read another type than the map that it read", subject.place(&place)));
            }
        }
        // A read of several definitions can change only if the step is sure to change them all.
        let is_for_all = step.rule.when.is_none() && *subject.resource.address() == *subject.address;
        let edit =
            path.edit(subject, &read.hops, &at).filter(|_| !read.is_shared && (is_for_all || !read.has_siblings));
        edits.push(edit.ok_or_else(|| {
            decline(
                step,
                origin.clone(),
                &message,
                match read.is_shared || read.has_siblings {
                    true => format!("{} may read it from something else too", subject.place(&place)),
                    false => format!("{} reads it in a way that cannot be rewritten", subject.place(&place)),
                },
            )
        })?);
    }
    let Some(fallback) = edits.first().map(|edit| crate::text::Location::new(&edit.file, edit.span)) else {
        return Ok(seen);
    };
    let (at, summary) = first.unwrap_or((fallback, action(step)));
    if let Some(expression) = readers::unparsed(subject, &step.path[step.path.len() - 1]).filter(|_| follows) {
        return Err(decline(
            step,
            at,
            &message,
            format!("the expression at {} may read it and cannot be parsed", subject.place(expression)),
        ));
    }
    let mut change = Change::new(at, message, summary, edits);
    match follows.then(|| readers::escape(subject, &step.path)).flatten() {
        // Where only reads change, the value that is passed on stays as it is.
        escape if !is_written => change.notes.extend(escape),
        escape => costs.extend(escape),
    }
    change.safety = costs.into_iter().fold(Safety::Safe, Safety::and_cost);
    seen.push(Observation::Change(change));
    Ok(seen)
}

/// With no element, `tomap` cannot tell the type of one.
fn has_elements(site: &Site) -> bool {
    let [Item::Attribute(map)] = &site.items[..] else { return false };
    map.expr().is_ok_and(|map| matches!(&map.unwrapped().kind, ExprKind::Object(fields) if !fields.is_empty()))
}

/// Whether the author wrote the new path too, and `list` does not ignore it. What an earlier step wrote does not count.
fn is_newly_ignored(subject: &Subject, list: &IgnoreList, path: Move) -> bool {
    let start = subject.pass.context.start.module(&subject.pass.module.dir).ok();
    let original = start.and_then(|module| module.definition(&subject.address));
    let sites = site::of_path(original.as_ref().unwrap_or(subject.resource), path.to);
    let to: Vec<_> = path.to.iter().map(String::as_str).collect();
    !path.to.starts_with(path.from)
        && sites.iter().any(|site| !site.items.is_empty())
        && !readers::listed(list).iter().any(|listed| to.starts_with(&listed.names()))
}

/// The edits to `ignore_changes`. `is_whole` says whether the moved item is all that the block at a depth holds.
/// Where the value is converted, `keeps_key` says whether a key becomes a member of an object in an argument of any type.
/// `absent` is a block that it moves into, and that may not be written.
fn entries(
    subject: &Subject,
    path: Move,
    keeps_key: Option<impl Fn(&str) -> bool>,
    is_written: bool,
    is_whole: impl Fn(usize) -> bool,
    absent: Option<&[String]>,
    costs: &mut Vec<String>,
) -> Result<Vec<Edit>, String> {
    readers::unreadable_entry(subject, &path.from[0]).filter(|_| is_written).map_or(Ok(()), Err)?;
    let mut edits = Vec::new();
    for list in IgnoreChanges::of(subject.resource).lists {
        for listed in readers::listed(&list) {
            let (names, hops) = (listed.names(), &listed.read.hops);
            let stuck = || format!("the `ignore_changes` entry at {} cannot follow it", hops[0].location);
            if let Some(at) = listed.read.through(path.from) {
                match (&keeps_key, &hops[at[at.len() - 1] + 1..], listed.source) {
                    (None, ..) | (_, [], _) => {}
                    // There, a key in brackets would ignore the whole object.
                    (Some(keeps_key), [hop @ Hop { name: Some(key), .. }], Member::Entry(_))
                        if is_identifier(key) && keeps_key(key) =>
                    {
                        if !readers::state_has_key(subject, &path.from[0], key) {
                            costs.push(format!("`{key}` stays ignored only where state has that key too; give `--state`, or check with `--verify=plan`"));
                        }
                        edits.push(Edit::replace(&hop.location.file, hop.location.span, format!(".{key}")));
                    }
                    _ => return Err(stuck()),
                }
                if is_newly_ignored(subject, &list, path) {
                    costs.push(format!(
                        "the `ignore_changes` entry at {} then also hides changes to the `{}` that is written here; \
                         delete the entry to keep seeing them",
                        hops[0].location,
                        path.to.join(".")
                    ));
                }
                // Terraform skips an entry that leads into a block which the code does not make, and plans to delete it.
                if let Some(parent) = absent {
                    if at[at.len() - 1] + 1 < hops.len() {
                        return Err(stuck());
                    }
                    costs.push(format!(
                        "the `ignore_changes` entry for it then hides changes to all of `{}`, as one for a part \
                         keeps nothing where the block is not written",
                        parent.join(".")
                    ));
                }
                let edit = Move { to: absent.unwrap_or(path.to), ..path }.edit(subject, hops, &at);
                edits.extend(
                    Some(listed.own(edit.ok_or_else(stuck)?)).filter(|edit| edit.file.text(edit.span) != edit.text),
                );
            } else if is_written
                && names.len() > path.shared_depth()
                && path.from.iter().map(String::as_str).collect::<Vec<_>>().starts_with(&names)
            {
                // It leaves a block that is ignored as a whole, and must stay ignored.
                let (Member::Entry(index), 0, Some(tail)) =
                    (listed.source, path.shared_depth(), path.tail(subject, "[0]"))
                else {
                    return Err(stuck());
                };
                let is_there = Entry::parse(&tail).path().is_some_and(|new| list.covers(&new));
                edits.extend(match (is_whole(names.len()), is_there) {
                    (true, _) => list.replace(index, None, &[tail]),
                    (false, false) => list.insert_after(index, &[tail]),
                    (false, true) => Vec::new(),
                });
            }
        }
        edits = readers::without_repeats(&list, edits);
    }
    Ok(edits)
}
