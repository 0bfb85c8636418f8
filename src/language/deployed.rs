//! The id that a provider made up for a nested block, from state.

use serde_json::Value as Json;

use super::subject::{Pass, Subject};
use crate::model::Reach;
use crate::model::state::{Instance, Route};
use crate::rewrite::code::Code;
use crate::syntax::{Block, Item};

/// The `id` of `block`, which is directly in the subject, if every root's state is at hand and all instances agree.
pub fn deployed_id(subject: &Subject, block: &Block) -> Option<String> {
    let Pass { module, context, .. } = *subject.pass;
    let blocks: Vec<_> = subject.resource.items(block.name()).into_iter().filter_map(Item::as_block).collect();
    let position = blocks.iter().position(|other| std::ptr::eq(*other, block))?;
    if blocks.iter().any(|block| block.is_dynamic()) {
        return None;
    }
    let id_in = |instance: &Instance| {
        let stored = instance.attribute(block.name());
        // The code may have changed since it was applied.
        let stored = stored.as_array().filter(|stored| {
            stored.len() == blocks.len()
                && blocks.iter().zip(*stored).all(|(block, stored)| fits(block, |name| stored[name].clone()))
        })?;
        stored[position]["id"].as_str().filter(|id| !id.is_empty()).map(str::to_owned)
    };
    let (routes, mut ids) = (Route::all_to(module, context.snapshot, Reach::Repository), Vec::new());
    for route in &routes {
        let states = Some(route.states(context, &routes)).filter(|states| !states.is_empty())?;
        for state in states {
            let is_on_route = |instance: &&Instance| instance.address().is_some_and(|at| at.calls() == route.calls);
            let instances: Vec<_> = state.instances(&subject.address).iter().filter(is_on_route).collect();
            // Another root may have a resource at the same address.
            if instances.iter().any(|instance| fits(subject.resource.block, |name| instance.attribute(name))) {
                ids.extend(instances.into_iter().map(id_in));
            }
        }
    }
    ids.dedup();
    if ids.len() == 1 { ids.pop()? } else { None }
}

/// Whether what is stored has each constant that `block` sets. A provider may store JSON in another layout.
fn fits(block: &Block, stored: impl Fn(&str) -> Json) -> bool {
    block.body.attributes().filter(|attribute| attribute.name() != "count").all(|attribute| {
        let written = Code::value_of(attribute).constant().and_then(|value| value.as_text());
        written.filter(|text| !text.contains('{')).is_none_or(|text| match stored(attribute.name()) {
            Json::String(own) => *own == *text,
            other => text.parse::<Json>().is_ok_and(|written| written == other),
        })
    })
}
