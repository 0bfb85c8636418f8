//! Moves arguments and blocks into a resource of their own, which is imported where Terraform allows that.

use super::iterator::switched_on;
use super::presence::presence;
use super::repetition::Repetition;
use super::retype::with_type;
use super::{Observed, applies_to_all, decline};
use crate::language::emit::{Bindings, Term};
use crate::language::explain::action;
use crate::language::sensitivity::is_sensitive;
use crate::language::step::{Extract, Step};
use crate::language::subject::{Change, Observation, Remark, Subject};
use crate::language::sweep::{Swept, sweep};
use crate::model::{Resource, Version};
use crate::rewrite::code::Code;
use crate::rewrite::ignore_changes::IgnoreChanges;
use crate::rewrite::{body, layout};
use crate::syntax::{Attribute, Item, outline};
use crate::text::{Edit, Location, Span};

/// The first Terraform whose `import` takes an expression as its id, and the first whose `import` takes `for_each`.
const IMPORTS: Version = Version(1, 6, 0);
const IMPORTS_EACH: Version = Version(1, 7, 0);
/// The first Terraform that has `nonsensitive`.
const NONSENSITIVE: Version = Version(0, 15, 0);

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
    let message = format!("`{}` now belongs in `{}`", first.name(), extract.to);
    let refuse = |why: String| decline(step, at.clone(), &message, why);
    let address = format!("{}.{}", extract.to, resource.name());
    obstacle(subject, extract, &address).map_or(Ok(()), |why| Err(refuse(why)))?;

    let condition = presence(subject, &items).map_err(refuse)?;
    // Terraform refuses a sensitive `for_each`, in a resource and in an `import`.
    let mut terraform = None;
    let mut unmarked = |code: Code| match is_sensitive(subject, &code) {
        true => {
            terraform = Some(NONSENSITIVE);
            // Before Terraform 1.7, `nonsensitive` fails on a value that turns out not to be sensitive.
            Code::call("nonsensitive", [Code::call("sensitive", [code])])
        }
        false => code,
    };
    let condition = condition.map(&mut unmarked);
    let repetition = match Repetition::of(resource) {
        Repetition::Count(count) => Repetition::Count(unmarked(count)),
        other => other,
    };
    let is_conditional = condition.is_some();
    let source = Term::Code(repetition.instance(&subject.address));
    let repetition = match condition {
        Some(condition) => repetition.only_where(condition),
        None => Some(repetition),
    };
    let repetition = repetition.ok_or_else(|| refuse("whether it is set depends on `each` as a whole".to_owned()))?;
    let spans: Vec<_> = items.iter().map(|item| body::carried_span(&block.file, item.span())).collect();
    let draft = draft(subject, extract, &repetition, &source, &items, &spans)
        .ok_or_else(|| refuse("its link would come from a block".to_owned()))?;
    let held_back = |inner: Remark| Remark {
        at: at.clone(),
        message: message.clone(),
        advice: format!("{}: {}", inner.message, inner.advice),
    };
    let Swept { draft, change, discards } =
        sweep(subject, &address, draft.as_bytes(), &extract.steps, &at, super::run).map_err(held_back)?;

    let outlined = outline(&draft).unwrap_or_default();
    let made = outlined.blocks().next().map(Resource::new);
    let id = made.as_ref().and_then(|made| {
        Bindings::new(subject).with("self", Term::Definition(made)).with("source", source).value(&extract.import)
    });
    let id = id.ok_or_else(|| refuse("its import id would come from a block".to_owned()))?;

    let mut change = change.unwrap_or_else(|| Change::new(at.clone(), String::new(), String::new(), Vec::new()));
    change.terraform = change.terraform.max(terraform);
    if let Some(secret) = items.iter().find_map(|item| first_sensitive(subject, item)) {
        change.safety = change.safety.and_cost(format!(
            "`{}` is sensitive, so the plan updates both resources to move that mark, and {} then holds the value \
             unmarked, where plans and outputs can show it",
            secret.name(),
            subject.address
        ));
    }
    let mut code = draft.text(draft.whole()).into_owned();
    if subject.pass.is_root() {
        if is_sensitive(subject, &id) {
            return Err(refuse("its import id would be sensitive, which Terraform refuses".to_owned()));
        }
        let import = repetition.import(&address, id, layout::indent_unit(&block.file));
        code += &format!("\n\n{}", import.ok_or_else(|| refuse("its import id uses `count` as a whole".to_owned()))?);
        change.terraform = Some(if matches!(repetition, Repetition::One) { IMPORTS } else { IMPORTS_EACH });
        change.notes.push(
            "delete the `import` block once it is applied everywhere: it fails where the resource does not exist yet"
                .to_owned(),
        );
    } else if extract.upsert {
        change.safety = change.safety.and_cost(format!(
            "a child module cannot import, so the plan creates {address}, which writes the same setting again"
        ));
    } else {
        return Err(refuse(format!("a child module cannot import {address} (its id is {})", id.text())));
    }
    change.edits.extend(body::remove(block, spans).into_iter().map(|edit| Edit { discards, ..edit }));
    change.edits.push(body::add_top_level(block, &code));
    change.edits.extend(carried_reads(subject, extract, is_conditional));
    Ok(vec![Observation::Change(Change { at: at.clone(), message: message.clone(), summary: action(step), ..change })])
}

/// The first argument at or inside `item` whose value is sensitive.
fn first_sensitive<'a>(subject: &Subject, item: &'a Item) -> Option<&'a Attribute> {
    match item {
        Item::Attribute(attribute) => is_sensitive(subject, &Code::value_of(attribute)).then_some(attribute),
        Item::Block(block) => block.body.items.iter().find_map(|item| first_sensitive(subject, item)),
    }
}

fn obstacle(subject: &Subject, extract: &Extract, address: &str) -> Option<String> {
    if let Some(taken) = subject.pass.definition(address) {
        return Some(format!("{address} is already at {}", taken.block.header()));
    }
    if let Some(layer) = subject.resource.overrides.first() {
        return Some(format!("the resource is overridden at {}", layer.header()));
    }
    if let Some(rival) = sibling(subject, extract, &extract.to) {
        return Some(format!("{rival} already manages this setting"));
    }
    let ignored = IgnoreChanges::of(subject.resource);
    let is_ignored = extract.names.iter().any(|name| ignored.reaches_into(name));
    is_ignored.then(|| "`ignore_changes` covers it, so the configuration may not be what is deployed".to_owned())
}

/// The address of a resource of `type_name` that is linked to the subject: by a reference, or by an equal argument.
fn sibling(subject: &Subject, extract: &Extract, type_name: &str) -> Option<String> {
    let mentions = &subject.uses().mentions;
    let is_linked = |other: &&Resource| {
        extract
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

/// The new resource before the inner steps reshape it.
fn draft(
    subject: &Subject,
    extract: &Extract,
    repetition: &Repetition,
    source: &Term,
    items: &[&Item],
    spans: &[Span],
) -> Option<String> {
    let (resource, file) = (subject.resource, &subject.resource.block.file);
    let copied =
        |name: &str| resource.attribute(name).map(|attribute| format!("{name} = {}", Code::value_of(attribute).text()));
    let meta: Vec<_> = repetition.argument().into_iter().chain(copied("provider")).collect();
    let bindings = Bindings::new(subject).with("source", source.clone());
    let link: Vec<_> =
        extract.link.iter().map(|(name, code)| Some((name, bindings.value(code)?))).collect::<Option<_>>()?;
    let link =
        link.iter().filter(|(_, value)| !value.is_null()).map(|(name, value)| format!("{name} = {}", value.text()));
    let mut arguments: Vec<_> = link.chain(copied("region")).collect();
    let mut blocks = Vec::new();
    for (item, &span) in items.iter().zip(spans) {
        // The resource exists only while its one switched block does.
        let plain = item.as_block().filter(|_| items.len() == 1).and_then(|block| switched_on(block, span));
        let group = if item.as_block().is_some() { &mut blocks } else { &mut arguments };
        group.push(plain.unwrap_or_else(|| layout::lift(file, span)));
    }
    let after: Vec<_> = extract.after.iter().filter_map(|type_name| sibling(subject, extract, type_name)).collect();
    blocks.extend((!after.is_empty()).then(|| format!("depends_on = [{}]", after.join(", "))));
    blocks.extend(repetition.lifecycle(layout::indent_unit(file)));
    let groups: Vec<_> =
        [meta.join("\n"), arguments.join("\n")].into_iter().chain(blocks).filter(|group| !group.is_empty()).collect();
    let header = format!("resource \"{}\" \"{}\"", extract.to, resource.name());
    Some(layout::block(&header, &groups.join("\n\n").replace("\r\n", "\n"), layout::indent_unit(file)))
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
            edits.push(with_type(mention, subject.resource.type_name(), &extract.to));
        } else if mention.span.end == span.start && hop.can_be_wrapped() {
            let optional = format!("one({}.{}[*]{})", extract.to, subject.resource.name(), hop.location.text());
            edits.push(Edit::replace(file, mention.span.to(span), optional));
        }
    }
    edits
}
