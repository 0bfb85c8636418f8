//! Takes out an argument, a block, a map's key or a list's element, with the parents that then mean nothing.

use super::argument::Argument;
use super::out_of_value::Taker;
use super::{MOVES_STATE, Observed, decline, dropped_setting, is_repetition, old_at, tag_block};
use crate::finding::Safety;
use crate::language::explain::action;
use crate::language::fit::{Misfit, bundled_versions, fit};
use crate::language::holding::{Held, held};
use crate::language::site::{self, Site, applies};
use crate::language::step::{Step, Unset};
use crate::language::subject::{Change, Observation, Remark, Subject};
use crate::language::sweep::merged;
use crate::language::{dependants, positions, trial};
use crate::model::schema::{Field, Shape};
use crate::prose::excerpt;
use crate::rewrite::body;
use crate::rewrite::code::Code;
use crate::rewrite::cursor::Cursor;
use crate::syntax::{Block, lexer};
use crate::text::{Edit, Location, Span};

/// The blocks that mean nothing when they are empty. Others, such as `features {}`, may.
const PLAIN_HOLDERS: [&str; 4] = ["lifecycle", "required_providers", "default_tags", "timeouts"];

pub fn unset(subject: &Subject, step: &Step, unset: &Unset) -> Observed {
    let element = unset.element.as_ref().map(|element| Code::verbatim(&element.file, element.expr.span));
    let (mut changes, mut left) = (Vec::new(), None);
    for whole in site::ends(subject.resource, &step.path) {
        let mut chosen = Vec::new();
        for site in if whole.items.is_empty() { Vec::new() } else { whole.cases(step) } {
            let bindings = site.bindings(subject).with("old", old_at(subject, step, &site));
            if applies(step, &bindings, &site.location())? {
                chosen.extend(site.items);
            }
        }
        let is_passed_over = chosen.is_empty() && !whole.items.is_empty();
        let site = if is_passed_over { whole } else { Site { items: chosen, ..whole } };
        let spelled =
            |element: &Code| Argument::at(subject, &site).map_or(element.clone(), |it| it.spelling_of(element));
        let element = element.as_ref().map(spelled);
        let remover = Remover { subject, step, unset, site: &site, element: element.as_ref() };
        let fields = remover.fields()?;
        if is_passed_over || site.items.is_empty() {
            continue;
        }
        match remover.change(&fields)? {
            Some(change) => changes.push(change),
            None => left = left.or_else(|| remover.left()),
        }
    }
    match changes.into_iter().reduce(merged) {
        Some(change) => Ok(vec![Observation::Change(change)]),
        None => left.map_or(Ok(Vec::new()), Err),
    }
}

struct Remover<'a, 'm> {
    subject: &'a Subject<'a, 'm>,
    step: &'a Step,
    unset: &'a Unset,
    site: &'a Site<'a>,
    element: Option<&'a Code>,
}

impl Remover<'_, '_> {
    fn message(&self) -> String {
        match &self.unset.element {
            Some(element) => format!("`{}` is to be taken out of `{}`", element.text(), self.step.dotted()),
            None => format!("`{}` is to be removed", self.step.dotted()),
        }
    }

    /// The key, where the value is a literal, so that findings about several keys of one value stay apart.
    fn location(&self) -> Location {
        let key = self.step.path[self.site.depth() + 1..].split_last().and_then(|(key, parents)| {
            let value = Cursor::at_value(self.site.items.first()?.as_attribute()?)?;
            parents.iter().try_fold(value, |object, name| object.get(name))?.key_location(key)
        });
        key.unwrap_or_else(|| self.site.location())
    }

    fn refuse(&self, why: impl AsRef<str>) -> Remark {
        decline(self.step, self.location(), &self.message(), why)
    }

    /// What is known of each name of the path. Where nothing is written, the schema is asked only for the tally.
    fn fields(&self) -> Result<Vec<Field>, Remark> {
        let Self { subject, step, site, unset, .. } = *self;
        if tag_block(site, &step.path).is_some() && applies(step, &site.bindings(subject), &site.location())? {
            step.tally.fit();
            return Err(self.refuse("it is written as a `tag` block"));
        }
        if site.items.is_empty() && step.tally.has_fitted() {
            return Ok(Vec::new());
        }
        // What a type lacks, it does not write. Only a name that nothing has, or ever had, is taken for a slip.
        let was_known = || bundled_versions(subject).any(|version| version.field_at(&step.path).is_some());
        match fit(subject, step, site, unset.breadth) {
            Ok(fit) => return Ok(fit.fields),
            Err(Misfit::Lacks { .. }) if !was_known() => {}
            Err(_) => step.tally.fit(),
        }
        Ok(Vec::new())
    }

    fn change(&self, fields: &[Field]) -> Result<Option<Change>, Remark> {
        let Self { subject, step, site, element, .. } = *self;
        let keys = &step.path[site.depth() + 1..];
        let mut safety = Safety::Safe;
        let edits = match Argument::at(subject, site) {
            _ if keys.is_empty() && element.is_none() => self.without_items(site.depth(), fields),
            Some(argument) => match (Taker { subject, argument, element }).take(argument.value, keys) {
                None => return Ok(None),
                Some(taken) if taken.is_emptied && self.may_drop(site.depth(), fields, site.items[0].span()) => {
                    self.without_items(site.depth(), fields)
                }
                Some(taken) if taken.is_emptied && argument.overrides_ignore_changes(subject) => {
                    safety =
                        safety.and_cost("an empty `ignore_changes` overrides nothing, so the earlier list would count");
                    taken.edits
                }
                Some(taken) => taken.edits,
            },
            None if site.items[0].as_block().is_some() => return Err(self.refuse("it is written as blocks")),
            None => return Err(self.refuse("its value cannot be parsed")),
        };
        if element.is_some() {
            safety = positions::of_removing(subject, &step.path).into_iter().fold(safety, Safety::and_cost);
        } else {
            if is_repetition(subject, &step.path) {
                return Err(self.refuse(MOVES_STATE));
            }
            if fields.last().is_some_and(|field| field.required) && self.takes_all_of_its_name() {
                let advice = "it is required, so give it another value, or remove what holds it".to_owned();
                return Err(Remark { at: site.location(), message: self.message(), advice });
            }
            safety = dependants::of_removal(subject, &step.path).map_err(|why| self.refuse(why))?;
            safety = positions::of_key(subject, &step.path).into_iter().fold(safety, Safety::and_cost);
        }
        if safety == Safety::Safe {
            safety = trial::cost(subject, &step.path, &edits).into_iter().fold(safety, Safety::and_cost);
        }
        if subject.resource.block.kind() == "variable" && step.path == ["type"] {
            safety = safety.and_cost("its value would no longer be converted, as a list is to a set");
        }
        safety = dropped_setting(step).into_iter().fold(safety, Safety::and_cost);
        let edits = edits.into_iter().map(Edit::discarding).collect();
        let change = Change::new(self.location(), self.message(), action(step), edits);
        Ok(Some(Change { safety, suits_legacy_syntax: true, ..change }))
    }

    fn takes_all_of_its_name(&self) -> bool {
        self.site.holder().body.named(&self.step.path[self.site.depth()]).count() == self.site.items.len()
    }

    /// Removes the site's items, or the outermost parent that would be left with nothing.
    fn without_items(&self, mut depth: usize, fields: &[Field]) -> Vec<Edit> {
        let (site, mut spans) = (self.site, self.site.items.iter().map(|item| item.span()).collect::<Vec<_>>());
        let is_emptied = |block: &Block, going: usize| !block.is_dynamic() && block.body.items.len() == going;
        while depth > 0
            && is_emptied(site.chain[depth], spans.len())
            && self.may_drop(depth - 1, fields, site.chain[depth].span())
        {
            spans = vec![site.chain[depth].span()];
            depth -= 1;
        }
        body::remove(site.holder_at(depth), spans)
    }

    /// Whether the name at `depth`, which is written at `span`, means the same when it is empty as when it is absent.
    fn may_drop(&self, depth: usize, fields: &[Field], span: Span) -> bool {
        let (resource, name) = (self.subject.resource, self.step.path[depth].as_str());
        let Some(field) = fields.get(depth).filter(|field| !field.required && !field.computed) else { return false };
        let is_same = match (resource.block.kind(), &field.shape) {
            _ if field.is_block => PLAIN_HOLDERS.contains(&name),
            (_, Shape::Set(_)) => ["depends_on", "ignore_changes", "replace_triggered_by"].contains(&name),
            // A module can tell an empty map from null.
            ("module", _) => {
                let callee = self.subject.pass.home().callee(resource.name());
                let variable = callee.and_then(|callee| callee.module().definition(&format!("var.{name}")));
                depth == 0 && variable.and_then(|it| it.attribute("default")).is_some_and(|it| it.value_text() == "{}")
            }
            (_, shape) => matches!(shape, Shape::Map(_)),
        };
        // Another layer's would come into force.
        let is_alone = name == "required_providers"
            || resource.layers().filter(|layer| layer.body.named(&self.step.path[0]).next().is_some()).count() == 1;
        self.unset.drops_parents
            && is_same
            && is_alone
            && lexer::comments(&self.site.holder().file, span).next().is_none()
            && dependants::of_removal(self.subject, &self.step.path[..=depth]) == Ok(Safety::Safe)
    }

    /// What to say where no edit is left to make, and the value may have it still.
    fn left(&self) -> Option<Remark> {
        let Self { subject, step, site, element, .. } = *self;
        let Argument { attribute, value, .. } = Argument::at(subject, site)?;
        let Held { found, doubt } =
            held(&subject.home(), &attribute.file, value, &step.path[site.depth() + 1..], element);
        let advice = match (found, doubt) {
            (Some(found), _) => format!("it comes from {}, so take it out there", subject.place(&found)),
            (None, doubt) => format!("it may come from `{}`; if it does, take it out there", excerpt(&doubt?.text())),
        };
        Some(Remark {
            at: site.location(),
            message: format!(
                "`{}` may still be there",
                self.unset.element.as_ref().map_or_else(|| step.dotted(), |it| it.text())
            ),
            advice,
        })
    }
}
