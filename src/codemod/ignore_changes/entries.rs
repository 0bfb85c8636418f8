//! The findings for the entries of one list.

use std::collections::HashSet;

use super::defect::{Defect, INERT, REJECTED, ignores_all_of};
use super::entry::Entry;
use super::resolve::{Resolution, Resolved};
use super::review::Review;
use super::{Concern, marker};
use crate::eval::NoBound;
use crate::finding::{Finding, Remedy, Safety};
use crate::model::Resource;
use crate::model::path::{self, Step};

impl Review<'_, '_> {
    pub fn findings(&self, concern: Concern) -> Vec<Finding> {
        if let Some(index) = self.entries.iter().position(|(entry, _)| entry.text == "*") {
            return Vec::from_iter((concern == Concern::Legacy).then(|| self.everything(index)));
        }
        let keyed_maps: HashSet<_> = self
            .resolved()
            .filter_map(|resolved| match resolved.path.split_last() {
                Some((Step::Key(_), map)) => Some(map),
                _ => None,
            })
            .collect();
        let finding = |(index, (entry, resolution)): (usize, &(Entry, Option<Resolution>))| match resolution {
            Some(Ok(resolved)) => {
                let defect = *resolved.defects.iter().max()?;
                let expands = resolved.path.contains(&Step::Every) && defect != Defect::ReadOnly;
                let is_ours = concern == if expands { Concern::Expand } else { defect.concern(entry.is_quoted) };
                is_ours.then(|| {
                    self.defective(
                        index,
                        defect,
                        resolved,
                        resolved.is_map_count && keyed_maps.contains(&resolved.path[..]),
                    )
                })
            }
            Some(Err(stuck)) => (concern == Concern::Invalid).then(|| {
                self.finding(
                    self.list.entries[index],
                    &stuck.problem,
                    &stuck.today,
                    Remedy::Manual(stuck.advice.clone()),
                )
            }),
            None if ["", "all"].contains(&entry.text.as_str()) => {
                (concern == Concern::Legacy).then(|| self.everything(index))
            }
            None => (concern == Concern::Invalid).then(|| self.expression(index)),
        };
        self.entries.iter().enumerate().filter_map(finding).collect()
    }

    fn defective(&self, index: usize, defect: Defect, resolved: &Resolved, has_keys_beside: bool) -> Finding {
        let loads = self.list.has_brackets && resolved.fits_schema && self.entries[index].0.is_well_formed();
        let hides_all_of = resolved.hides_all_of.as_ref().filter(|_| loads);
        let today = match hides_all_of {
            _ if !loads => REJECTED.to_owned(),
            Some(whole) => ignores_all_of(whole),
            None if resolved.is_inert => INERT.to_owned(),
            None if defect == Defect::ReadOnly => "Terraform warns that this is redundant".to_owned(),
            None => "Terraform warns that quoted references are deprecated".to_owned(),
        };
        let written = path::written(&resolved.path);
        let narrowed = hides_all_of
            .filter(|whole| **whole != written)
            .map(|whole| format!("changes to the rest of `{whole}`, hidden until now, can show in the plan"));
        let safety = narrowed.iter().chain(&resolved.costs).fold(Safety::Safe, Safety::and_cost);
        let remove = |why: String, safety| self.fix(format!("remove it{why}"), self.list.remove(index), safety, &[]);

        let mut evidence = None;
        let remedy = if defect == Defect::ReadOnly {
            self.read_only(|safety| remove(String::new(), narrowed.into_iter().fold(safety, Safety::and_cost)))
        } else if has_keys_beside {
            remove(": it only went with the keys named beside it".to_owned(), Safety::Safe)
        } else if self.working.contains_key(&resolved.path) {
            remove(
                format!(": `{written}` is already listed"),
                narrowed.into_iter().fold(Safety::Safe, Safety::and_cost),
            )
        } else if resolved.path.contains(&Step::Every) {
            self.expansion(index, &resolved.path, safety, &mut evidence)
                .unwrap_or_else(|open| Remedy::Manual(how_to_bound(self.resource, &open)))
        } else {
            let (typed, entries) = (self.as_typed(&written), [written]);
            let shown = if self.list.has_brackets { typed } else { format!("[{typed}]") };
            let summary = resolved
                .alternative
                .map_or_else(|| format!("write `{shown}`"), |better| format!("{better}; otherwise write `{shown}`"));
            self.fix(summary, self.list.replace(index, None, &entries), safety, &entries)
        };
        Finding {
            evidence,
            notes: resolved.notes.clone(),
            ..self.finding(self.list.entries[index], defect.description(), &today, remedy)
        }
    }

    fn read_only(&self, removal: impl FnOnce(Safety) -> Remedy) -> Remedy {
        let is_override = !self.resource.block.span().contains(self.list.attribute.span())
            || self.list.file().path != self.resource.block.file.path;
        if is_override
            && self.resolved().filter(|resolved| resolved.defects.contains(&Defect::ReadOnly)).count()
                == self.entries.len()
        {
            return Remedy::Manual(
                "emptying an override's list brings back the list that it overrides; decide what should be ignored"
                    .to_owned(),
            );
        }
        removal(
            Safety::Safe.and_cost("some providers apply the entry to their own plan, so a change that it hid can show"),
        )
    }

    fn expansion(
        &self,
        index: usize,
        pattern: &[Step],
        safety: Safety,
        evidence: &mut Option<String>,
    ) -> Result<Remedy, NoBound> {
        let expansion = self.expander.expand(self.resource, pattern)?;
        let new = expansion.paths.iter().filter(|path| !self.working.contains_key(*path));
        let entries: Vec<_> = new.map(|path| path::written(path)).collect();
        let comment = self.new_marker(pattern);
        let summary = if entries.is_empty() {
            "remove it: every index is already listed".to_owned()
        } else {
            format!("write {}", marker::listed(&entries.iter().map(|entry| self.as_typed(entry)).collect::<Vec<_>>()))
        };
        *evidence = Some(expansion.evidence);
        let edits = self.list.replace(index, comment.as_deref(), &entries);
        Ok(self.fix(summary, edits, safety, &[entries, Vec::from_iter(comment)].concat()))
    }

    /// The comment that keeps `pattern` current, unless the list has it.
    pub fn new_marker(&self, pattern: &[Step]) -> Option<String> {
        let is_marked =
            self.markers.iter().any(|(_, marked)| matches!(marked, Some(Ok(resolved)) if resolved.path == pattern));
        (!is_marked).then(|| marker::comment(pattern))
    }
}

pub fn how_to_bound(resource: &Resource, NoBound { list, why }: &NoBound) -> String {
    format!(
        "the length of `{list}` is not known, because {why}; supply the input with `--var-file FILE` or `--state FILE`, or give the length with `--count {}:{list}=N`",
        resource.address()
    )
}
