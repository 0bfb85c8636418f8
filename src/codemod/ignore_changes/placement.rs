//! `ignore_changes` and `lifecycle` in the wrong place, or in the wrong form.

use std::cell::LazyCell;

use super::advice::TWO_RESOURCES;
use super::defect::REJECTED;
use super::facts::ModuleFacts;
use super::nested;
use crate::finding::{Finding, Fix, Remedy, Safety};
use crate::model::{Module, Resource};
use crate::rewrite::ignore_changes::{ATTRIBUTE, IgnoreList};
use crate::rewrite::{body, layout};
use crate::syntax::{self, Attribute, Block, Item};
use crate::text::{Edit, Span};

fn finding(resource: &Resource, item: &Item, message: &str, remedy: Remedy) -> Finding {
    Finding::new(resource.address(), item.name_location(), message, remedy).with_today(REJECTED)
}

fn fix(resource: &Resource, summary: &str, edits: Vec<Edit>, safety: Safety) -> Remedy {
    Remedy::Fix(Fix {
        claims: vec![resource.address().into()],
        group: Some(resource.address().into()),
        ..Fix::new(summary, edits, safety)
    })
}

/// Whether `item` is a `lifecycle` of some form that sets `ignore_changes`.
fn is_ignoring_lifecycle(item: &Item) -> bool {
    item.name() == "lifecycle"
        && match item {
            Item::Block(block) => block.content().is_some_and(|content| content.body.attribute(ATTRIBUTE).is_some()),
            Item::Attribute(attribute) => attribute.value_text().contains(ATTRIBUTE),
        }
}

pub fn in_resource(facts: &ModuleFacts, resource: &Resource) -> Vec<Finding> {
    let mut findings = Vec::new();
    let schema = LazyCell::new(|| facts.context.inputs.schemas.candidates(facts.module, resource).next());
    for (block, item) in resource.layers().flat_map(|block| block.body.items.iter().map(move |item| (block, item))) {
        match item {
            Item::Attribute(attribute) if attribute.name() == ATTRIBUTE => {
                let safety = match &*schema {
                    Some(schema) if schema.root.field(ATTRIBUTE).is_some() => continue,
                    Some(_) => Safety::Safe,
                    None => Safety::Safe.and_cost("no schema rules out that the resource has an argument of this name"),
                };
                let remedy = match move_into_lifecycle(block, attribute) {
                    Some(edits) => fix(resource, "move it into `lifecycle`", edits, safety),
                    None => Remedy::Manual("merge it with what `lifecycle` has".to_owned()),
                };
                findings.push(finding(resource, item, "`ignore_changes` is outside `lifecycle`", remedy));
            }
            Item::Attribute(attribute) if is_ignoring_lifecycle(item) => {
                let remedy = match as_block(attribute).filter(|_| block.body.named("lifecycle").count() == 1) {
                    Some(edits) => fix(resource, "write `lifecycle { ... }`", edits, Safety::Safe),
                    None => Remedy::Manual("write one `lifecycle { ... }` block, with fixed values".to_owned()),
                };
                findings.push(finding(resource, item, "`lifecycle` is written as an argument", remedy));
            }
            Item::Block(nested) if nested.is_dynamic() && is_ignoring_lifecycle(item) => {
                let advice = format!("write a fixed `lifecycle` block; where it depends on an input, {TWO_RESOURCES}");
                findings.push(finding(resource, item, "`lifecycle` cannot be dynamic", Remedy::Manual(advice)));
            }
            Item::Block(nested) if nested.kind() != "lifecycle" => {
                let is_foreign = |path: &[&str]| {
                    if schema.is_none() {
                        facts.leave_without_schema(resource);
                    }
                    schema.as_ref().is_some_and(|schema| schema.root.field_at(path).is_none())
                };
                in_nested(facts, resource, &[nested], &is_foreign, &mut findings);
            }
            _ => {}
        }
    }
    findings
}

/// `chain` leads from the resource to the block. `is_foreign` says whether the schema rules out an argument at a path.
fn in_nested(
    facts: &ModuleFacts,
    resource: &Resource,
    chain: &[&Block],
    is_foreign: &dyn Fn(&[&str]) -> bool,
    findings: &mut Vec<Finding>,
) {
    let (block, path): (_, Vec<_>) = (chain[chain.len() - 1], chain.iter().map(|block| block.name()).collect());
    // `lifecycle` is put beside a `dynamic` block's `content` as often as inside it.
    let content = block.content().filter(|_| block.is_dynamic());
    let beside = block.body.items.iter().filter(|item| content.is_none() || item.name() != "content");
    for item in beside.chain(content.iter().flat_map(|content| &content.body.items)) {
        let inner = [&path[..], &[item.name()]].concat();
        let is_misplaced = match item {
            Item::Block(_) => is_ignoring_lifecycle(item),
            Item::Attribute(_) => (item.name() == ATTRIBUTE || is_ignoring_lifecycle(item)) && is_foreign(&inner),
        };
        if is_misplaced {
            let advice = nested::advice(facts, resource, chain, item);
            let message = format!("`{}` is inside `{}`", item.name(), path[0]);
            findings.push(finding(resource, item, &message, Remedy::Manual(advice)));
        } else if let Item::Block(nested) = item {
            in_nested(facts, resource, &[chain, &[nested]].concat(), is_foreign, findings);
        }
    }
}

pub fn outside_resources(module: &Module) -> Vec<Finding> {
    let blocks = module.blocks_of_files_mentioning(ATTRIBUTE);
    let misplaced = |block: &Block| {
        let advice = match block.kind() {
            "data" => "remove it: a data source is only read, so it has no changes to ignore",
            "ephemeral" => "remove it: an ephemeral resource has no state, so it has no changes to ignore",
            "module" => "move it to the resources inside the module",
            _ => return None,
        };
        let item = block.body.items.iter().find(|item| item.as_block().is_some() && is_ignoring_lifecycle(item))?;
        Some(finding(
            &Resource::new(block),
            item,
            "only a resource can ignore changes",
            Remedy::Manual(advice.to_owned()),
        ))
    };
    blocks.filter_map(misplaced).collect()
}

fn move_into_lifecycle(resource: &Block, attribute: &Attribute) -> Option<Vec<Edit>> {
    let file = &attribute.file;
    let carried = body::carried_span(file, attribute.span());
    let code = layout::lift(file, carried);
    let Some(lifecycle) = resource.body.named("lifecycle").next() else {
        let mut edits = body::replace(resource, carried, &layout::block("lifecycle", &code, layout::indent_unit(file)));
        let line = file.line_start(carried.start);
        let follows_item = resource.body.items[0].span().start < carried.start && file.starts_line(carried.start);
        edits.extend((follows_item && !layout::is_blank_line(file, line - 1)).then(|| Edit::insert(file, line, "\n")));
        return Some(edits);
    };
    let lifecycle = lifecycle.as_block().filter(|block| !block.is_dynamic())?;
    let Some(existing) = lifecycle.body.attribute(ATTRIBUTE) else {
        return Some([body::remove(resource, [carried]), body::add_attribute(lifecycle, &code)].concat());
    };
    let (from, into) = (IgnoreList::new(resource, attribute), IgnoreList::new(lifecycle, existing));
    let entries: Vec<_> = from.entries.iter().map(|&entry| file.text(entry).into_owned()).collect();
    let comments = layout::comment_lines(file, carried, "");
    let added = || into.append(Some(comments.trim_end()).filter(|comments| !comments.is_empty()), &entries);
    (into.has_brackets && !from.is_all() && !entries.is_empty())
        .then(|| [body::remove(resource, [carried]), added()].concat())
}

/// The edits that turn `lifecycle = { ... }` into a block.
fn as_block(attribute: &Attribute) -> Option<Vec<Edit>> {
    let (file, block) = (&attribute.file, syntax::outline_object(attribute)?);
    let mut edits = vec![Edit::replace(file, Span::new(attribute.key.span.end, attribute.value.start), " ")];
    for inner in block.body.attributes() {
        let comma = Span::new(inner.value.end, layout::skip_comma(file, inner.value.end));
        edits.extend((!comma.is_empty()).then(|| Edit::replace(file, comma, "")));
        edits.extend(
            (inner.key.inner(file) != inner.key.span).then(|| Edit::replace(file, inner.key.span, inner.name())),
        );
    }
    if block.body.items.len() > 1 || !file.on_one_line(block.braces) {
        edits.extend(body::open_up(&block));
    }
    Some(edits)
}
