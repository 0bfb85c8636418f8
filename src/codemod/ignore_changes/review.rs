//! One `ignore_changes` list, with each of its entries and markers resolved.

use std::collections::HashMap;

use super::defect::Defect;
use super::facts::ModuleFacts;
use super::resolve::{Resolution, Resolved, resolve};
use crate::finding::{Finding, Fix, Remedy, Safety};
use crate::model::{AttrPath, Resource};
use crate::prose::excerpt;
use crate::rewrite::ignore_changes::{Entry, IgnoreChanges, IgnoreList, marker_for};
use crate::text::{Edit, Location, Span};

pub struct Review<'a, 'm> {
    pub facts: &'a ModuleFacts<'m>,
    pub resource: &'a Resource<'a>,
    ignored: &'a IgnoreChanges<'a>,
    pub list: &'a IgnoreList<'a>,
    /// An entry that is not a path has no resolution.
    pub entries: Vec<(&'a Entry, Option<Resolution>)>,
    /// The paths that work as they are written, each with its entry's index.
    pub working: HashMap<AttrPath, usize>,
    pub markers: Vec<(Span, Option<Resolution>)>,
}

impl<'a, 'm> Review<'a, 'm> {
    pub fn new(
        facts: &'a ModuleFacts<'m>,
        resource: &'a Resource<'a>,
        ignored: &'a IgnoreChanges<'a>,
        list: &'a IgnoreList<'a>,
    ) -> Self {
        let (entries, working, markers) = Default::default();
        let mut review = Self { facts, resource, ignored, list, entries, working, markers };
        for (index, entry) in list.parsed.iter().enumerate() {
            let mut resolution = review.resolve(entry);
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
                review.working.extend(resolved.defects.is_empty().then(|| (resolved.path.clone(), index)));
            }
            review.entries.push((entry, resolution));
        }
        review.markers =
            list.markers().map(|(comment, pattern)| (comment, review.resolve(&Entry::parse(&pattern)))).collect();
        review
    }

    pub fn resolve(&self, entry: &Entry) -> Option<Resolution> {
        let is_named_value = ["var.", "local.", "each."].iter().any(|root| entry.text.starts_with(root))
            && entry.names().first().is_none_or(|root| self.resource.items(root).is_empty());
        let is_keyword = ["all", "null"].contains(&entry.text.as_str()) && self.resource.items(&entry.text).is_empty();
        (!entry.segments.is_empty() && !is_named_value && !is_keyword)
            .then(|| resolve(self.facts, self.resource, entry))
    }

    /// In JSON every entry is a string, so quotes are right.
    pub fn is_json(&self) -> bool {
        self.facts.module.file(&self.list.file().path).is_some_and(|file| file.is_json())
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

    /// The comment that keeps `pattern` current, unless the list has it.
    pub fn new_marker(&self, pattern: &AttrPath) -> Option<String> {
        let is_marked =
            self.markers.iter().any(|(_, marked)| matches!(marked, Some(Ok(resolved)) if resolved.path == *pattern));
        (!is_marked).then(|| marker_for(pattern))
    }

    /// What to say if the entries at `indexes` cannot go.
    pub fn refusal_to_remove(&self, indexes: &[usize]) -> Option<Remedy> {
        let why = self.ignored.remove_entries(self.list, indexes).err()?;
        Some(Remedy::Manual(format!("{why}; decide what should be ignored")))
    }
}
