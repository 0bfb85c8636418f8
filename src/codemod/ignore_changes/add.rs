//! Makes sure that a resource ignores an entry, whatever its `lifecycle` looks like.

use super::defect::Defect;
use super::entries::how_to_bound;
use super::resolve::resolve;
use super::review::Review;
use super::{ATTRIBUTE, Entry, is_all, lists, marker};
use crate::eval::Expander;
use crate::finding::{Finding, Fix, Remedy, Safety};
use crate::model::path::{self, Step};
use crate::model::{Context, Module, Resource};
use crate::rewrite::{body, layout};

pub struct Adder<'a> {
    module: &'a Module,
    context: Context<'a>,
    expander: Expander<'a>,
}

impl<'a> Adder<'a> {
    pub fn new(module: &'a Module, context: Context<'a>) -> Self {
        Self { module, context, expander: Expander::new(module, context) }
    }

    /// The finding that adds `entry`, or `None` if it is already ignored.
    pub fn ensure(&self, resource: &Resource, entry: &Entry) -> Option<Finding> {
        let finding = |remedy| {
            Finding::new(
                resource.address(),
                resource.block.header(),
                format!("`{}` is not ignored", entry.text),
                remedy,
            )
        };
        let lists = lists(resource);
        if lists.iter().any(is_all) {
            return None;
        }
        let resolved = match resolve(self.module, self.context, resource, entry) {
            Ok(resolved) if resolved.defects.contains(&Defect::ReadOnly) => {
                return Some(finding(Remedy::Manual(
                    "only the provider sets it, so there is nothing to ignore".to_owned(),
                )));
            }
            Ok(resolved) => resolved,
            Err(stuck) => return Some(finding(Remedy::Manual(format!("it {}; {}", stuck.problem, stuck.advice)))),
        };
        // An override's list replaces the base list unless it is empty.
        let list = lists.iter().rev().find(|list| !list.entries.is_empty()).or(lists.first());
        let review = list.map(|list| Review::new(self.module, self.context, &self.expander, resource, list));
        let is_covered = |path: &[Step]| {
            review.as_ref().is_some_and(|review| (1..=path.len()).any(|length| review.covers(&path[..length])))
        };
        if is_covered(&resolved.path) {
            return None;
        }
        let expansion = match self.expander.expand(resource, &resolved.path) {
            Ok(expansion) => expansion,
            Err(open) => return Some(finding(Remedy::Manual(how_to_bound(resource, &open)))),
        };
        let entries: Vec<_> =
            expansion.paths.iter().filter(|path| !is_covered(path)).map(|path| path::written(path)).collect();
        if entries.is_empty() {
            return None;
        }
        let is_wildcard = resolved.path.contains(&Step::Every);
        let comment = review
            .as_ref()
            .map_or(Some(marker::comment(&resolved.path)), |review| review.new_marker(&resolved.path))
            .filter(|_| is_wildcard);
        let unit = layout::indent_unit(&resource.block.file);
        let attribute = match &comment {
            Some(comment) => {
                format!("{ATTRIBUTE} = [\n{unit}{comment}\n{unit}{},\n]", entries.join(&format!(",\n{unit}")))
            }
            None => format!("{ATTRIBUTE} = [{}]", entries.join(", ")),
        };
        let edits = match (list, resource.block.body.named("lifecycle").next().map(|item| item.as_block())) {
            (Some(list), _) if list.has_brackets => list.append(comment.as_deref(), &entries),
            (None, Some(Some(lifecycle))) if !lifecycle.is_dynamic() => body::add_attribute(lifecycle, &attribute),
            (None, None) => body::add_block(resource.block, &layout::block("lifecycle", &attribute, unit)),
            _ => {
                return Some(finding(Remedy::Manual(
                    "its `lifecycle` is not valid; repair it with `tfmod apply` first".to_owned(),
                )));
            }
        };
        let fix = Fix::new(
            format!("add {}", marker::listed(&entries)),
            edits,
            resolved.costs.iter().fold(Safety::Safe, Safety::and_cost),
        );
        let fix = Fix { claims: vec![resource.address().into()], ..fix };
        Some(Finding {
            evidence: is_wildcard.then_some(expansion.evidence),
            notes: resolved.notes,
            ..finding(Remedy::Fix(fix))
        })
    }
}
