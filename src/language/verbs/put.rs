//! Writes a value, or adds an element, at a path whose parents may be missing or worked out.

use super::argument::Argument;
use super::functions::unknown_function;
use super::into_value::{Goal, Writer};
use super::mistakes::{is_too_late, mistake};
use super::plannable::{made_unknown, made_unknown_by};
use super::relocate::NEEDS_BLOCK;
use super::repeater::rekeying;
use super::{MOVES_STATE, Observed, is_repetition, old_at, tag_block};
use crate::finding::Safety;
use crate::language::emit::Term;
use crate::language::explain::action;
use crate::language::fit::{Fit, Misfit, fit};
use crate::language::holding::{elements, is_empty, pairs, position};
use crate::language::site::{self, Site, applies};
use crate::language::step::{Breadth, How, Put, Step, dotted};
use crate::language::subject::{Change, Observation, Remark, Subject};
use crate::language::sweep::merged;
use crate::language::{dependants, positions, trial};
use crate::model::schema::{Field, Shape};
use crate::model::{Declaration, Version};
use crate::prose::series;
use crate::rewrite::body::ItemKind;
use crate::rewrite::code::Code;
use crate::rewrite::cursor::{self, Cursor};
use crate::rewrite::ignore_changes::Entry;
use crate::rewrite::{layout, placement};
use crate::syntax::{ExprKind, is_identifier};
use crate::text::Edit;

pub fn put(subject: &Subject, step: &Step, put: &Put) -> Observed {
    let sites = site::ends(subject.resource, &step.path);
    let changes = sites.iter().map(|site| Putter { subject, step, put, site }.change());
    let changes: Vec<_> = changes.collect::<Result<_, _>>()?;
    Ok(Vec::from_iter(changes.into_iter().flatten().reduce(merged).map(Observation::Change)))
}

struct Putter<'a, 'm> {
    subject: &'a Subject<'a, 'm>,
    step: &'a Step,
    put: &'a Put,
    site: &'a Site<'a>,
}

impl Putter<'_, '_> {
    fn change(&self) -> Result<Option<Change>, Remark> {
        let Self { subject, step, put, site } = *self;
        let fit = match fit(subject, step, site, put.breadth) {
            Err(Misfit::HasNone(_)) => return Ok(None),
            Err(Misfit::Lacks { .. }) if put.breadth != Breadth::One => return Ok(None),
            fit => fit,
        };
        let (at, old) = (site.location(), old_at(subject, step, site));
        let is_absent = matches!(old, Term::Absent);
        let is_wanted = match put.how {
            _ if is_absent => {
                !put.value.uses("old")
                    && (put.makes_parents || site.depth() + 1 == step.path.len() || !site.items.is_empty())
            }
            How::IfAbsent => false,
            How::Overwrite | How::Append => true,
        };
        let bindings = site.bindings(subject).with("old", old);
        if !is_wanted || !applies(step, &bindings, &at)? {
            return Ok(None);
        }
        let message = match put.how {
            How::Append => format!("`{}` lacks `{}`", step.dotted(), put.value.text()),
            _ if is_absent => format!("`{}` is not set", step.dotted()),
            _ => format!("`{}` needs another value", step.dotted()),
        };
        let advise = |advice| Remark { at: at.clone(), message: message.clone(), advice };
        let refuse = |why: String| advise(format!("{why}, so do it by hand"));
        let value = if is_absent { bindings.value(&put.value) } else { bindings.converted(&put.value) };
        let value = value.ok_or_else(|| refuse(NEEDS_BLOCK.to_owned()))?;
        let value = value.with_heredoc_at(|| {
            let (holder, deeper) = (site.holder(), step.path.len() - site.depth() - 1);
            layout::inner_indent(holder) + &layout::indent_unit(&holder.file).repeat(deeper)
        });
        let fit = match fit {
            Ok(fit) => fit,
            Err(Misfit::Shape(_)) if self.has_tag_block(&value) => return Ok(None),
            Err(Misfit::Shape(why)) => return Err(refuse(why)),
            Err(Misfit::Lacks { why, .. } | Misfit::HasNone(why)) => return Err(advise(why)),
        };
        let goal = Goal { value: &value, is_element: put.how == How::Append, fields: &fit.fields, path: &step.path };
        if let Some(advice) = self.wrong_form(&fit.fields[step.path.len() - 1]) {
            return Err(advise(advice));
        }
        let mut costs = Vec::new();
        let (edits, suits_legacy_syntax) = match Argument::at(subject, site) {
            Some(argument) => {
                let mut writer = Writer::new(subject, argument, goal, fit.doubt.as_deref());
                let edits = writer.write(site.depth()).map_err(refuse)?;
                costs = writer.costs;
                if !edits.is_empty() {
                    costs.extend(self.side_effects(argument, &value, &fit.fields));
                }
                (edits, writer.suits_legacy_syntax)
            }
            None => (self.new_item(goal, &fit, &mut costs).map_err(refuse)?, true),
        };
        if edits.is_empty() {
            return Ok(None);
        }
        if let Some(advice) = mistake(subject, site, &step.path, goal.shape(), &value) {
            return Err(advise(advice));
        }
        if fit.doubt.as_ref().is_some_and(|doubt| costs.contains(doubt)) && subject.resource.block.kind() != "module" {
            self.ask_for_schema();
        }
        costs.extend(unknown_function(None, &value));
        costs.extend((put.how != How::Append).then(|| rekeying(subject, step, &value)).flatten());
        if costs.is_empty() {
            costs
                .extend(self.cost_downstream(&value, &fit.fields).or_else(|| trial::cost(subject, &step.path, &edits)));
        }
        costs.extend(
            is_too_late(subject, &step.path, &value).then(|| "Terraform takes only a constant there".to_owned()),
        );
        costs.extend((!suits_legacy_syntax && self.may_be_legacy()).then(|| {
            "the file looks written for Terraform 0.11, which cannot load the new form; set `required_version`"
                .to_owned()
        }));
        Ok(Some(Change {
            safety: costs.into_iter().fold(Safety::Safe, Safety::and_cost),
            suits_legacy_syntax: suits_legacy_syntax && value.suits_legacy_syntax(),
            notes: self.notes(&fit.fields),
            ..Change::new(at, message, action(step), edits)
        }))
    }

    /// Where the value will have no effect.
    fn notes(&self, fields: &[Field]) -> Vec<String> {
        let ignored = self
            .is_ignored()
            .then(|| "`ignore_changes` covers it, so objects that exist already keep what they have".to_owned());
        let conditional =
            fields.iter().zip(&self.site.chain[1..]).find(|(field, block)| field.at_most_one && block.is_dynamic());
        let unmade = conditional
            .map(|(field, _)| format!("`{}` is `dynamic`, so it is not set where that makes no block", field.name));
        ignored.into_iter().chain(unmade).collect()
    }

    /// What to do if `last`, the end of the path, cannot take a value in this way.
    fn wrong_form(&self, last: &Field) -> Option<String> {
        let (site, path) = (self.site, self.step.dotted());
        let is_block = match site.items.first() {
            Some(item) => item.as_block().is_some(),
            None => last.is_block,
        };
        if is_block {
            return Some(format!("it is a block; set one of its arguments, as in `{path}.NAME`"));
        }
        let is_list = last.shape.is_sequence() || last.shape == Shape::Dynamic;
        (self.put.how == How::Append && !is_list)
            .then(|| format!("it is {}, and only a list can be added to", last.shape))
    }

    /// Writes the rest of the path into the block where it ends.
    fn new_item(&self, goal: Goal, fit: &Fit, costs: &mut Vec<String>) -> Result<Vec<Edit>, String> {
        let Self { subject, step, site, .. } = *self;
        let (depth, path, holder) = (site.depth(), &step.path, site.holder());
        let blocks = fit.fields[depth..].iter().take_while(|field| field.is_block).count();
        if !site.items.is_empty() {
            return Err("its value cannot be parsed".to_owned());
        }
        if is_repetition(subject, &path[..=depth]) {
            return Err(MOVES_STATE.to_owned());
        }
        let (name, field) = (&path[depth + blocks], &fit.fields[depth + blocks]);
        // 0.11 writes a map as a block.
        let is_in_map = blocks == 0 && depth > 0 && !fit.fields[depth - 1].is_block;
        if !is_identifier(name) && !is_in_map {
            return Err("only a map can have such a key".to_owned());
        }
        costs.extend(fit.doubt.clone());
        costs.extend(self.lost_default(field, depth + blocks));
        costs.extend((depth..path.len() - 1).filter_map(|parent| missing_siblings(path, &fit.fields, parent)));

        let unit = layout::indent_unit(&holder.file);
        let last = holder.body.attributes().last().filter(|_| is_in_map);
        let has_quotes =
            last.is_some_and(|last| last.file.bytes[last.key.span.start] == b'"' && is_identifier(last.name()));
        let key = if is_in_map { cursor::key(name, has_quotes) } else { name.clone() };
        let argument = format!("{key} = {}", goal.built(depth + blocks, Some(unit)).text());
        let code = path[depth..depth + blocks].iter().rfold(argument, |inner, name| layout::block(name, &inner, unit));
        let kind = if blocks > 0 { ItemKind::Block } else { ItemKind::Argument };
        Ok(placement::add(holder, depth == 0, &path[depth], &code, kind))
    }

    /// What else it does to write `value` into `argument`.
    fn side_effects(&self, argument: Argument, value: &Code, fields: &[Field]) -> Vec<String> {
        let Self { subject, step, put, site } = *self;
        let (module, depth, old) = (subject.pass.module, site.depth(), Code::value_of(argument.attribute));
        let (is_key, mut costs) = (depth + 1 < step.path.len(), Vec::new());
        if is_key || put.how == How::Append {
            // In a call, null stands for the default only if the variable says so.
            let is_default = || {
                let callee = subject.pass.home().callee(subject.resource.name());
                let variable = callee.and_then(|it| it.module().definition(&format!("var.{}", step.path[0])));
                variable.and_then(|it| it.attribute("nullable")).is_some_and(|it| it.value_text() == "false")
            };
            let is_call = subject.resource.block.kind() == "module";
            costs.extend(self.lost_default(&fields[depth], depth).filter(|_| is_call && is_default()));
            costs.extend(is_key.then(|| missing_siblings(&step.path, fields, depth)).flatten());
            costs.retain(|_| subject.pass.may_be_null(&old));
            costs.iter_mut().for_each(|cost| *cost = format!("where it is null, {cost}"));
        }
        let holder =
            module.file(&argument.attribute.file.path).and_then(|it| Declaration::at(it, argument.value.span.start));
        costs.extend(
            holder
                .filter(|_| !is_key)
                .and_then(|it| made_unknown(subject.pass, &it, argument.attribute, argument.value.span, value)),
        );
        if put.how == How::Append {
            costs.extend(positions::of_appending(subject, &step.path, argument.value));
        }
        let is_empty_list = elements(argument.value).is_some_and(<[_]>::is_empty);
        if is_empty_list && put.how == How::Append && argument.overrides_ignore_changes(subject) {
            costs.push(
                "an empty `ignore_changes` overrides nothing, and this one would replace the earlier list".to_owned(),
            );
        }
        costs
    }

    /// What it does to the code that reads the path, that there is a key, a list or a map where there was none.
    fn cost_downstream(&self, value: &Code, fields: &[Field]) -> Option<String> {
        let (subject, path) = (self.subject, &self.step.path);
        (!matches!(subject.resource.block.kind(), "resource" | "data")).then_some(())?;
        // What is written for each name of the path, as far as literals show.
        let (mut old, mut is_new) = (Argument::at(subject, self.site).map(|argument| argument.value), false);
        for depth in self.site.depth()..path.len() {
            if old.is_none_or(is_empty) && (depth + 1 < path.len() || self.put.how == How::Append) {
                let is_unset = depth > 0 && old.is_none_or(|old| matches!(old.kind, ExprKind::Null));
                let default = is_unset.then(|| self.lost_default(&fields[depth], depth)).flatten();
                if let cost @ Some(_) = default.or_else(|| dependants::of_filling(subject, &path[..=depth])) {
                    return cost;
                }
            }
            is_new = old.is_none();
            let (Some(map), Some(key)) = (old, path.get(depth + 1)) else { break };
            old = pairs(map).and_then(|pairs| Some(pairs[position(&pairs, key)?].1));
        }
        let unknown = || made_unknown_by(subject.pass, &subject.resource.address(), &path[0], value);
        is_new.then(|| if path.len() == 1 { unknown() } else { positions::of_key(subject, path) })?
    }

    /// A new map or list stands in place of what was there without it.
    fn lost_default(&self, field: &Field, depth: usize) -> Option<String> {
        let (is_call, name) = (self.subject.resource.block.kind() == "module", dotted(&self.step.path[..=depth]));
        let (is_element, is_key) = (self.put.how == How::Append, depth + 1 < self.step.path.len());
        let is_unseen = || {
            let is_meta = ["depends_on", "providers"].contains(&name.as_str());
            !is_meta && self.subject.pass.home().callee(self.subject.resource.name()).is_none()
        };
        match is_call {
            true if field.computed && (is_element || is_key) => Some(format!("it replaces the default of `{name}`")),
            true if is_element && is_unseen() => Some(format!("it replaces any default that `{name}` has")),
            false if field.computed && is_element => Some(format!("it replaces what the provider chose for `{name}`")),
            _ => None,
        }
    }

    fn has_tag_block(&self, value: &Code) -> bool {
        let written = tag_block(self.site, &self.step.path).and_then(|block| Cursor::Block(block).get("value")?.code());
        written.is_some_and(|written| written.expr().is_some_and(|expr| value.is_written_as(written.file(), expr)))
    }

    fn ask_for_schema(&self) {
        if matches!(self.subject.resource.block.kind(), "resource" | "data" | "provider") {
            self.subject.leave_path_unchecked(self.step);
        }
    }

    /// Whether the module allows 0.11, and the file has nothing that 0.11 could not read.
    fn may_be_legacy(&self) -> bool {
        let requirements = self.subject.pass.module.requirements();
        let Some(file) = self.subject.pass.module.file(&self.site.holder().file.path) else { return false };
        let own = self.site.items.iter().filter_map(|item| item.as_attribute());
        let mut arguments = own.chain(file.body().blocks().flat_map(|block| block.body.attributes()));
        requirements.terraform.lowest < Version(0, 12, 0)
            && !requirements.needs_legacy_syntax()
            && arguments.all(|argument| Code::value_of(argument).suits_legacy_syntax())
    }

    fn is_ignored(&self) -> bool {
        let (resource, path) = (self.subject.resource, &self.step.path);
        resource.block.kind() == "resource"
            && path[0] != "lifecycle"
            && !resource.items("lifecycle").is_empty()
            && self.subject.pass.adder.is_ignored(resource, &Entry::parse(&self.step.dotted()))
    }
}

/// What a new block or object at `depth` would lack.
fn missing_siblings(path: &[String], fields: &[Field], depth: usize) -> Option<String> {
    let object = Some(&fields[depth].shape).filter(|shape| !matches!(shape, Shape::Map(_)))?.object()?;
    let required = object.fields.iter().filter(|field| field.required && field.name != path[depth + 1]);
    let names = series(required.map(|field| format!("`{}`", field.name)));
    (!names.is_empty()).then(|| format!("the new `{}` also needs {names}", dotted(&path[..=depth])))
}
