//! Moves arguments and blocks into resources of their own, which are imported.

use super::iterator::switched_on;
use super::members::Members;
use super::part::Part;
use super::plannable::{self, Need};
use super::presence::presence;
use super::retype::with_type;
use super::{Observed, applies_to_all, decline};
use crate::language::explain::action;
use crate::language::imports;
use crate::language::sensitivity::is_sensitive;
use crate::language::step::{Extract, NewResource, Step};
use crate::language::subject::{Change, Observation, Remark, Subject};
use crate::language::sweep::{Swept, merged, sweep};
use crate::model::Resource;
use crate::prose::excerpt;
use crate::rewrite::code::Code;
use crate::rewrite::ignore_changes::IgnoreChanges;
use crate::rewrite::{body, layout};
use crate::syntax::{Attribute, Item, outline};
use crate::text::{Edit, Location, Span};

pub fn extract(subject: &Subject, step: &Step, extract: &Extract) -> Observed {
    let (resource, block) = (subject.resource, subject.resource.block);
    let items: Vec<_> =
        block.body.items.iter().filter(|item| extract.names.iter().any(|name| name == item.name())).collect();
    // It may be written only in an override, which is then the obstacle.
    let Some(first) = extract.names.iter().flat_map(|name| resource.items(name)).min_by_key(|item| item.span()) else {
        return Ok(Vec::new());
    };
    let at = first.name_location();
    if !applies_to_all(subject, step, &at)? {
        return Ok(Vec::new());
    }
    let message = format!("`{}` now belongs in `{}`", first.name(), extract.target.type_name);
    let refuse = |why: String| decline(step, at.clone(), &message, why);
    obstacle(subject, extract).map_or(Ok(()), |why| Err(refuse(why)))?;

    let spans: Vec<_> = items.iter().map(|item| body::carried_span(&block.file, item.span())).collect();
    let parts = match &extract.each {
        Some(each) => Members { subject, extract, each }.parts(&items),
        None => whole(subject, extract, &items, &spans).map(|part| vec![part]),
    };
    let parts = parts.map_err(refuse)?;
    let held_back = |inner: Remark| Remark {
        at: at.clone(),
        message: message.clone(),
        advice: format!("{}: {}", inner.message, inner.advice),
    };
    let after = extract.after.iter().filter_map(|type_name| sibling(subject, &extract.target, type_name));
    let after: Vec<_> = after.collect();
    let mut change = Change::new(at.clone(), String::new(), String::new(), Vec::new());
    let (mut resources, mut imports, mut discards) = (Vec::new(), Vec::new(), false);
    for part in &parts {
        let steps = if std::ptr::eq(part.target, &extract.target) { &extract.steps[..] } else { &[] };
        let draft = part.draft(subject, &after).map_err(refuse)?;
        let swept = sweep(subject, &part.address(), draft.as_bytes(), steps, &at, super::run).map_err(held_back)?;
        let Swept { draft, change: reshaped, discards: drops } = swept;
        for made in outline(&draft).unwrap_or_default().blocks() {
            imports.push(part.import(subject, &Resource::new(made)).map_err(refuse)?);
        }
        change = reshaped.into_iter().fold(change, merged);
        discards |= drops;
        resources.push(format!("{}{}", part.heading, draft.text(draft.whole())));
    }
    if let Some(secret) = items.iter().find_map(|item| first_sensitive(subject, item)) {
        change.safety = change.safety.and_cost(format!(
            "`{}` is sensitive, so the plan updates both resources to move that mark, and {} then holds the value \
             unmarked, where plans and outputs can show it",
            secret.name(),
            subject.address
        ));
    }
    let is_known =
        |code: &&Code| code.expr().is_some_and(|expr| plannable::is_known(&subject.home(), expr, Need::Everything));
    if let Some(condition) = parts.iter().filter_map(|part| part.condition.as_ref()).find(|code| !is_known(code)) {
        change.safety = change.safety.and_cost(format!(
            "`{}` may not be known before anything exists, and a new environment's first plan then fails on the new \
             `count` or `for_each`",
            excerpt(&condition.text())
        ));
    }
    let mut own = imports::add(subject, &imports, extract.upsert, &mut change).map_err(refuse)?.into_iter();
    let blocks = resources.into_iter().flat_map(|resource| [resource, own.next().unwrap_or_default()]);
    let code = blocks.filter(|block| !block.is_empty()).collect::<Vec<_>>().join("\n\n");
    change.edits.extend(body::remove(block, spans).into_iter().map(|edit| Edit { discards, ..edit }));
    // An output that an import reads may go at the same place, and belongs after this.
    change.edits.splice(0..0, (!code.is_empty()).then(|| body::add_top_level(block, &code)));
    change.edits.extend(carried_reads(subject, extract, parts.iter().any(|part| part.condition.is_some())));
    Ok(vec![Observation::Change(Change { at: at.clone(), message: message.clone(), summary: action(step), ..change })])
}

/// The one resource that takes all of `items`.
fn whole<'a>(subject: &Subject, extract: &'a Extract, items: &[&Item], spans: &[Span]) -> Result<Part<'a>, String> {
    let mut part = Part::like_source(subject, &extract.target, presence(subject, items)?);
    for (item, &span) in items.iter().zip(spans) {
        // The resource exists only while its one switched block does.
        let plain = item.as_block().filter(|_| items.len() == 1).and_then(|block| switched_on(block, span));
        let group = if item.as_block().is_some() { &mut part.blocks } else { &mut part.arguments };
        group.push(plain.unwrap_or_else(|| layout::lift(item.file(), span)));
    }
    Ok(part)
}

/// The first argument at or inside `item` whose value is sensitive.
fn first_sensitive<'a>(subject: &Subject, item: &'a Item) -> Option<&'a Attribute> {
    match item {
        Item::Attribute(attribute) => is_sensitive(subject, &Code::value_of(attribute)).then_some(attribute),
        Item::Block(block) => block.body.items.iter().find_map(|item| first_sensitive(subject, item)),
    }
}

fn obstacle(subject: &Subject, extract: &Extract) -> Option<String> {
    let exclusive = extract.exclusive.as_ref().map(|exclusive| &exclusive.target);
    for target in extract.each.is_none().then_some(&extract.target).into_iter().chain(exclusive) {
        let address = format!("{}.{}", target.type_name, subject.resource.name());
        if let Some(taken) = subject.pass.definition(&address) {
            return Some(format!("{address} is already at {}", taken.block.header()));
        }
    }
    if let Some(layer) = subject.resource.overrides.first() {
        return Some(format!("the resource is overridden at {}", layer.header()));
    }
    let mut targets = [&extract.target].into_iter().chain(exclusive);
    if let Some(rival) = targets.find_map(|target| sibling(subject, target, &target.type_name)) {
        return Some(format!("{rival} already manages this setting"));
    }
    let ignored = IgnoreChanges::of(subject.resource);
    let is_ignored = extract.names.iter().any(|name| ignored.reaches_into(name));
    is_ignored.then(|| "`ignore_changes` covers it, so the configuration may not be what is deployed".to_owned())
}

/// The address of a resource of `type_name` that is linked to the subject: by a reference, or by an equal argument.
fn sibling(subject: &Subject, target: &NewResource, type_name: &str) -> Option<String> {
    let mentions = &subject.uses().mentions;
    let is_linked = |other: &&Resource| {
        target
            .link
            .iter()
            .filter(|(_, code)| code.uses("source"))
            .filter_map(|(name, _)| Some((other.attribute(name)?, subject.resource.attribute(name))))
            .any(|(link, own)| {
                let refers = mentions
                    .iter()
                    .any(|mention| mention.file.path == link.file.path && link.value.contains(mention.span));
                refers || own.is_some_and(|own| own.value_text() == link.value_text())
            })
    };
    subject.pass.resources_of(type_name).find(is_linked).map(|it| it.address().into())
}

/// Points the reads of carried attributes at the new resource, where the address is written in the same expression.
/// From one that may not exist, only a plain read of a single source can be carried; it is then null.
fn carried_reads(subject: &Subject, extract: &Extract, is_conditional: bool) -> Vec<Edit> {
    let uses = subject.uses();
    let mut edits = Vec::new();
    for (read, at) in extract.carry.iter().flat_map(|name| uses.reads_of(&[name])) {
        let hop = &read.hops[at[0]];
        let (file, span) = (&hop.location.file, hop.location.span);
        let starts_it =
            |mention: &&Location| mention.file.path == file.path && mention.span.start == hop.expression_start;
        let Some(mention) = uses.mentions.iter().find(starts_it) else { continue };
        if !is_conditional {
            edits.push(with_type(mention, subject.resource.type_name(), &extract.target.type_name));
        } else if mention.span.end == span.start && hop.can_be_wrapped() {
            let optional =
                format!("one({}.{}[*]{})", extract.target.type_name, subject.resource.name(), hop.location.text());
            edits.push(Edit::replace(file, mention.span.to(span), optional));
        }
    }
    edits
}
