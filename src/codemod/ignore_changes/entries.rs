//! The findings for the entries of one list.

use std::collections::{HashMap, HashSet};

use super::defect::{Defect, INERT, REJECTED};
use super::entry::Entry;
use super::resolve::{Resolution, Resolved, resolve};
use super::{Concern, marker};
use crate::eval::{Expander, NoBound, Scope};
use crate::finding::{Finding, Fix, Remedy, Safety};
use crate::model::path::{self, Step};
use crate::model::{Context, Module, Resource};
use crate::prose::excerpt;
use crate::rewrite::{List, body};
use crate::syntax::{self, ExprKind};
use crate::text::{Edit, Location, Span};

pub struct Review<'a, 'm> {
    module: &'a Module,
    context: Context<'a>,
    pub expander: &'a Expander<'m>,
    pub resource: &'a Resource<'a>,
    pub list: &'a List<'a>,
    /// An entry that is not a path has no resolution.
    entries: Vec<(Entry, Option<Resolution>)>,
    /// The paths that work as they are written, each with its entry's index.
    pub working: HashMap<Vec<Step>, usize>,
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
        let (entries, working, markers) = Default::default();
        let mut review = Self { module, context, expander, resource, list, entries, working, markers };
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
    fn is_json(&self) -> bool {
        self.module.file(&self.list.file().path).is_some_and(|file| file.is_json())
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
        Remedy::Fix(Fix { claims, group: Some(address), ..Fix::new(summary, edits, safety) })
    }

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

    fn resolved(&self) -> impl Iterator<Item = &Resolved> {
        self.entries.iter().filter_map(|(_, resolution)| resolution.as_ref()?.as_ref().ok())
    }

    /// Whether an entry ignores exactly `path` today, be it with a warning.
    pub fn covers(&self, path: &[Step]) -> bool {
        self.working.contains_key(path)
            || self.resolved().any(|resolved| resolved.defects == [Defect::Quoted] && resolved.path == path)
    }

    /// `"*"`, `"all"` and `""`.
    fn everything(&self, index: usize) -> Finding {
        let entry = &self.entries[index].0;
        let safety = match entry.text.as_str() {
            "*" => Safety::Safe,
            "" => Safety::Safe
                .and_cost("it hides every change, which an empty string did in Terraform 0.11, perhaps by accident"),
            _ if entry.is_quoted => Safety::Safe
                .and_cost("it hides every change, where Terraform 0.11 took \"all\" for a name and hid nothing"),
            _ => Safety::Safe.and_cost("it hides every change"),
        };
        let edits = body::replace_value(self.list.parent, self.list.attribute, "all");
        let remedy = self.fix("write `ignore_changes = all`".to_owned(), edits, safety, &[]);
        self.finding(self.list.entries[index], "is not how everything is ignored", REJECTED, remedy)
    }

    /// An entry that is not a path.
    fn expression(&self, index: usize) -> Finding {
        let (file, span) = (self.list.file(), self.list.entries[index]);
        let expr = syntax::parse_expression(file, span).ok();
        let inner = expr.as_ref().map(|expr| expr.unwrapped());
        if let Some(list) = inner.filter(|inner| matches!(inner.kind, ExprKind::Tuple(_)) && !self.list.has_brackets) {
            let edits = body::replace_value(
                self.list.parent,
                self.list.attribute,
                &crate::rewrite::layout::lift(file, list.span),
            );
            return self.finding(
                span,
                "is wrapped",
                REJECTED,
                self.fix("write the list by itself".to_owned(), edits, Safety::Safe, &[]),
            );
        }
        let local = inner.filter(|inner| inner.as_reference().is_some_and(|(root, _)| root == "local"));
        let Some(names) = local.and_then(|local| self.expander.constants().eval(local, &Scope::default()).as_strings())
        else {
            let advice = "write the entries out; where they depend on an input, make two resources and choose between them with `count`";
            return self.finding(span, "is not a fixed list of paths", REJECTED, Remedy::Manual(advice.to_owned()));
        };
        // A name that needs more than its quotes dropped keeps them, and gets a finding of its own.
        let spelled = |name: &String| match self.resolve(&Entry::parse(name)) {
            Some(Ok(resolved)) if resolved.defects.is_empty() => path::written(&resolved.path),
            _ => syntax::quote(name),
        };
        let entries: Vec<_> = names.iter().map(spelled).collect();
        let summary = format!("write its entries: `{}`", excerpt(&entries.join(", ")));
        self.finding(
            span,
            "is a local",
            REJECTED,
            self.fix(summary, self.list.replace(index, None, &entries), Safety::Safe, &entries),
        )
    }

    fn defective(&self, index: usize, defect: Defect, resolved: &Resolved, has_keys_beside: bool) -> Finding {
        let loads = self.list.has_brackets && resolved.fits_schema && self.entries[index].0.is_well_formed();
        let hides_all_of = resolved.hides_all_of.as_ref().filter(|_| loads);
        let today = match hides_all_of {
            _ if !loads => REJECTED.to_owned(),
            Some(whole) => format!("Terraform accepts this, and ignores all of `{whole}`"),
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
            let entries = [written];
            let shown = if self.list.has_brackets { entries[0].clone() } else { format!("[{}]", entries[0]) };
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
            format!("write {}", marker::listed(&entries))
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
