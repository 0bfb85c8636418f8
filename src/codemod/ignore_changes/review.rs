//! One `ignore_changes` list, with each of its entries and markers resolved.

use std::collections::{HashMap, HashSet};

use super::defect::Defect;
use super::entry::Entry;
use super::marker;
use super::resolve::{Resolution, Resolved, resolve};
use crate::eval::Expander;
use crate::finding::{Finding, Fix, Remedy, Safety};
use crate::model::path::Step;
use crate::model::{Context, Module, Resource};
use crate::prose::excerpt;
use crate::rewrite::List;
use crate::text::{Edit, Location, Span};

pub struct Review<'a, 'm> {
    module: &'a Module,
    context: Context<'a>,
    pub expander: &'a Expander<'m>,
    pub resource: &'a Resource<'a>,
    pub list: &'a List<'a>,
    /// An entry that is not a path has no resolution.
    pub entries: Vec<(Entry, Option<Resolution>)>,
    /// The paths that work as they are written, each with its entry's index.
    pub working: HashMap<Vec<Step>, usize>,
    /// The paths that work but for a warning about their quotes.
    quoted: HashSet<Vec<Step>>,
    pub markers: Vec<(Span, Option<Resolution>)>,
}

impl<'a, 'm> Review<'a, 'm> {
    pub fn new(
        module: &'a Module,
        context: Context<'a>,
        expander: &'a Expander<'m>,
        resource: &'a Resource<'a>,
        list: &'a List<'a>,
    ) -> Self {
        let (entries, working, quoted, markers) = Default::default();
        let mut review = Self { module, context, expander, resource, list, entries, working, quoted, markers };
        for (index, &span) in list.entries.iter().enumerate() {
            let entry = Entry::parse(&list.file().text(span));
            let mut resolution = review.resolve(&entry);
            if let Some(Ok(resolved)) = &mut resolution {
                let spelling = [
                    (entry.is_quoted && !review.is_json(), Defect::Quoted),
                    (entry.is_parenthesised, Defect::Parenthesised),
                    (!list.has_brackets, Defect::NotAList),
                ];
                resolved
                    .defects
                    .extend(spelling.into_iter().filter_map(|(is_present, defect)| is_present.then_some(defect)));
                resolved
                    .defects
                    .extend((resolved.defects.is_empty() && !entry.is_well_formed()).then_some(Defect::Flatmap));
                review.quoted.extend((resolved.defects == [Defect::Quoted]).then(|| resolved.path.clone()));
                review.working.extend(resolved.defects.is_empty().then(|| (resolved.path.clone(), index)));
            }
            review.entries.push((entry, resolution));
        }
        review.markers = marker::patterns(list)
            .map(|(comment, pattern)| (comment, review.resolve(&Entry::parse(&pattern))))
            .collect();
        review
    }

    pub fn resolve(&self, entry: &Entry) -> Option<Resolution> {
        let is_named_value = ["var.", "local.", "each."].iter().any(|root| entry.text.starts_with(root))
            && entry.names().first().is_none_or(|root| self.resource.items(root).is_empty());
        let is_keyword = ["all", "null"].contains(&entry.text.as_str()) && self.resource.items(&entry.text).is_empty();
        (!entry.segments.is_empty() && !is_named_value && !is_keyword)
            .then(|| resolve(self.module, self.context, self.resource, entry))
    }

    /// In JSON every entry is a string, so quotes are right.
    pub fn is_json(&self) -> bool {
        self.module.file(&self.list.file().path).is_some_and(|file| file.is_json())
    }

    /// An entry as a person has to type it in this file.
    pub fn as_typed(&self, entry: &str) -> String {
        if self.is_json() { serde_json::Value::from(entry).to_string() } else { entry.to_owned() }
    }

    pub fn finding(&self, span: Span, problem: &str, today: &str, remedy: Remedy) -> Finding {
        let location = Location::new(self.list.file(), span);
        let message = format!("`{}` {problem}", excerpt(&location.text()));
        Finding::new(self.resource.address(), location, message, remedy).with_today(today)
    }

    /// A fix that claims the `paths` that it adds, so that no other adds them in the same pass.
    pub fn fix(&self, summary: String, edits: Vec<Edit>, safety: Safety, paths: &[String]) -> Remedy {
        let address = self.resource.address();
        let claims = paths.iter().map(|path| format!("{} {address} {path}", self.list.file().name())).collect();
        Remedy::Fix(Fix { claims, group: Some(address.into()), ..Fix::new(summary, edits, safety) })
    }

    pub fn resolved(&self) -> impl Iterator<Item = &Resolved> {
        self.entries.iter().filter_map(|(_, resolution)| resolution.as_ref()?.as_ref().ok())
    }

    /// Whether an entry ignores exactly `path` today, be it with a warning.
    pub fn covers(&self, path: &[Step]) -> bool {
        self.working.contains_key(path) || self.quoted.contains(path)
    }
}
