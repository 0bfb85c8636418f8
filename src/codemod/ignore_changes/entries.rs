//! The findings for the entries of one list.

use std::collections::HashMap;

use super::advice::{how_to_bound, listed};
use super::defect::{Concern, Defect, INERT, REJECTED, ignores_all_of};
use super::resolve::{Resolution, Resolved};
use super::review::Review;
use crate::finding::{Finding, Remedy, Safety};
use crate::model::{AttrPath, Step};
use crate::rewrite::ignore_changes::Entry;

impl Review<'_, '_> {
    pub fn findings(&self, concern: Concern) -> Vec<Finding> {
        if let Some(index) = self.entries.iter().position(|(entry, _)| entry.text == "*") {
            return Vec::from_iter((concern == Concern::Legacy).then(|| self.everything(index)));
        }
        let mut keys_by_map: HashMap<_, Vec<_>> = HashMap::new();
        for resolved in self.resolved() {
            if let Some((Step::Key(_), map)) = resolved.path.split_last() {
                keys_by_map.entry(map).or_default().push(resolved);
            }
        }
        let finding = |(index, (entry, resolution)): (usize, &(&Entry, Option<Resolution>))| match resolution {
            Some(Ok(resolved)) => {
                let defect = *resolved.defects.iter().max()?;
                let expands = resolved.path.has_wildcard() && defect != Defect::ReadOnly;
                let is_ours = concern == if expands { Concern::Expand } else { defect.concern(entry.is_quoted) };
                let keys_beside = keys_by_map.get(&resolved.path[..]).filter(|_| resolved.is_map_count);
                is_ours.then(|| self.defective(index, defect, resolved, keys_beside.map_or(&[], Vec::as_slice)))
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

    /// `keys_beside` are the listed keys of a map whose length the entry names.
    fn defective(&self, index: usize, defect: Defect, resolved: &Resolved, keys_beside: &[&Resolved]) -> Finding {
        let loads = self.list.has_brackets && resolved.fits_schema && self.entries[index].0.is_well_formed();
        let hides_all_of = resolved.hides_all_of.as_ref().filter(|_| loads);
        let today = match hides_all_of {
            _ if !loads => REJECTED.to_owned(),
            Some(whole) => ignores_all_of(whole),
            None if resolved.is_inert => INERT.to_owned(),
            None if defect == Defect::ReadOnly => "Terraform warns that this is redundant".to_owned(),
            None => "Terraform warns that quoted references are deprecated".to_owned(),
        };
        let written = resolved.path.to_string();
        let narrowed = hides_all_of
            .filter(|whole| **whole != written)
            .map(|whole| format!("changes to the rest of `{whole}`, hidden until now, can show in the plan"));
        let safety = narrowed.iter().chain(&resolved.costs).fold(Safety::Safe, Safety::and_cost);
        let remove = |why: String, safety| self.fix(format!("remove it{why}"), self.list.remove(index), safety, &[]);

        let mut evidence = None;
        let remedy = if defect == Defect::ReadOnly {
            self.read_only(|safety| remove(String::new(), narrowed.into_iter().fold(safety, Safety::and_cost)))
        } else if !keys_beside.is_empty() {
            // Until those keys are settled, this entry's error is all that keeps a plan from removing longer ones.
            let cost = "a key beside it may be a prefix, and once the list loads, a plan can remove the longer keys";
            let is_unsettled = keys_beside.iter().any(|key| key.may_be_prefix);
            let safety = if is_unsettled { Safety::Safe.and_cost(cost) } else { Safety::Safe };
            remove(": it only went with the keys named beside it".to_owned(), safety)
        } else if self.working.contains_key(&resolved.path) {
            remove(
                format!(": `{written}` is already listed"),
                narrowed.into_iter().fold(Safety::Safe, Safety::and_cost),
            )
        } else if resolved.path.has_wildcard() {
            match self.facts.expander.expand(self.resource, &resolved.path) {
                Ok(expansion) => {
                    evidence = Some(expansion.evidence);
                    self.expansion(index, &resolved.path, &expansion.paths, safety)
                }
                Err(open) => Remedy::Manual(how_to_bound(self.resource, &open)),
            }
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
        let is_read_only = |index: &usize| matches!(&self.entries[*index].1, Some(Ok(resolved)) if resolved.defects.contains(&Defect::ReadOnly));
        // Each has a fix of its own, and they can all land together.
        let going: Vec<_> = (0..self.entries.len()).filter(is_read_only).collect();
        if let Some(refusal) = self.refusal_to_remove(&going) {
            return refusal;
        }
        removal(
            Safety::Safe.and_cost("some providers apply the entry to their own plan, so a change that it hid can show"),
        )
    }

    fn expansion(&self, index: usize, pattern: &AttrPath, paths: &[AttrPath], safety: Safety) -> Remedy {
        let new = paths.iter().filter(|path| !self.working.contains_key(*path));
        let entries: Vec<_> = new.map(AttrPath::to_string).collect();
        let comment = self.new_marker(pattern);
        let summary = if entries.is_empty() {
            "remove it: every index is already listed".to_owned()
        } else {
            format!("write {}", listed(&entries.iter().map(|entry| self.as_typed(entry)).collect::<Vec<_>>()))
        };
        let edits = self.list.replace(index, comment.as_deref(), &entries);
        self.fix(summary, edits, safety, &[entries, Vec::from_iter(comment)].concat())
    }
}
