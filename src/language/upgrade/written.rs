//! What a definition writes and leaves out, held against both schemas.

use super::changes::{inside, is_newly_required, is_no_longer_computed, is_same_type};
use super::comparison::Comparison;
use crate::eval::{Nature, Scope, Value};
use crate::finding::Impact;
use crate::language::objects::sets_field;
use crate::model::Resource;
use crate::model::schema::{Field, Object, Shape};
use crate::prose::series;
use crate::rewrite::code::Code;
use crate::rewrite::ignore_changes::IgnoreChanges;
use crate::syntax::{Attribute, Item};
use crate::text::Location;

impl<'a> Comparison<'a, '_> {
    /// `holder` is the definition, or a block in it.
    pub fn written(&mut self, holder: &Resource<'a>, old: Option<&Object>, new: &Object) {
        for item in holder.layers().flat_map(|layer| &layer.body.items) {
            let (name, at) = (item.name(), || item.name_location());
            let is_read_only = |object: &Object| object.field(name).map(|field| field.read_only);
            if (old.and_then(is_read_only), is_read_only(new)) == (Some(false), Some(true)) {
                let message = format!("`{}` is read-only in {}", self.dotted(name), self.upgrade.to);
                self.say(at(), Impact::Blocking, message, format!("remove it; {} where it is set now", self.guide()));
                continue;
            }
            let Some((before, field)) = self.enter(name, at, old, new) else { continue };
            if let Some(before) = before {
                self.form(holder, item, before, field);
            }
            let (old, Some(new)) = (before.and_then(inside), inside(field)) else { continue };
            self.path.push(name);
            match item {
                Item::Block(nested) => {
                    nested.content().into_iter().for_each(|content| self.written(&Resource::new(content), old, new))
                }
                Item::Attribute(list) => {
                    let gone = old.iter().flat_map(|old| old.names()).filter(|name| new.field(name).is_none());
                    gone.filter(|name| list.expr().is_ok_and(|expr| sets_field(expr, name)))
                        .take(1)
                        .for_each(|name| self.gone(at(), name));
                }
            }
            self.path.pop();
        }
        if let Some(old) = old {
            self.required(holder, old, new);
            self.no_longer_computed(holder, old, new);
        }
    }

    /// Whether `item` is written in a way that the new version takes.
    fn form(&mut self, holder: &Resource, item: &Item, old: &Field, new: &Field) {
        let (name, to) = (item.name(), self.upgrade.to);
        let is_surplus = || {
            let items = holder.items(name).into_iter();
            let mut certain = items.filter(|item| item.as_block().is_some_and(|block| !block.is_dynamic()));
            certain.nth(1).is_some_and(|second| std::ptr::eq(second, item))
        };
        // JSON writes a block and an argument alike.
        let is_json = || item.file().is_json();
        let (problem, advice) = match item {
            Item::Attribute(attribute) if !new.is_block => return self.value(attribute, old, new),
            Item::Attribute(_) if !old.is_block && !is_json() => {
                ("a block", "write a block for each element, or a `dynamic` one")
            }
            Item::Block(_) if old.is_block && !takes_blocks(new) && !is_json() => ("an argument", "write it with `=`"),
            Item::Block(_) if new.at_most_one && !old.at_most_one && is_surplus() => ("one block at most", "keep one"),
            _ => return,
        };
        let message = format!("`{}` is {problem} in {to}", self.dotted(name));
        self.say(item.name_location(), Impact::Blocking, message, advice);
    }

    fn value(&mut self, attribute: &Attribute, old: &Field, new: &Field) {
        if converts(&old.shape, &new.shape) {
            return;
        }
        let impact = match fits(&self.subject.pass.evaluator.attribute(attribute, &Scope::default()), &new.shape) {
            Some(false) => Impact::Blocking,
            None if self.is_worth_knowing(&new.name) => Impact::Info,
            _ => return,
        };
        let verb = if impact == Impact::Blocking { "write it as" } else { "see that its value is" };
        let at = Location::new(&attribute.file, attribute.key.span);
        self.say(at, impact, self.retyped(&new.name, &old.shape, &new.shape), format!("{verb} {}", new.shape));
    }

    fn required(&mut self, holder: &Resource, old: &Object, new: &Object) {
        let (mut missing, to) = (Vec::new(), self.upgrade.to);
        for field in new.fields.iter().filter(|field| is_newly_required(old, field)) {
            let (name, items) = (&field.name, holder.items(&field.name));
            let argument = items.first().and_then(|item| item.as_attribute());
            if items.is_empty() || argument.is_some_and(|argument| argument.value_text() == "null") {
                missing.extend((!self.is_spoken_of(name)).then(|| format!("`{}`", self.dotted(name))));
            } else if argument.is_some_and(|argument| self.subject.pass.may_be_null(&Code::value_of(argument)))
                && self.subject.pass.is_before_upgrade()
                && !self.is_spoken_of(name)
            {
                let message = format!("`{}` is required in {to}, and this may be null", self.dotted(name));
                self.say(items[0].name_location(), Impact::Info, message, "see that it always gets a value");
            }
        }
        if !missing.is_empty() {
            let advice = "write the value that is deployed, since another may replace the resource";
            let advice = if self.subject.resource.block.kind() == "resource" { advice } else { "add what is missing" };
            self.say(holder.block.header(), Impact::Blocking, format!("{to} requires {}", series(missing)), advice);
        }
    }

    /// No schema has the defaults, and most often the new one is what is deployed.
    fn no_longer_computed(&mut self, holder: &Resource, old: &Object, new: &Object) {
        let definition = self.subject.resource;
        let is_ignored = |name: &str| IgnoreChanges::of(definition).reaches_into(self.path.first().unwrap_or(&name));
        let names = new.fields.iter().filter(|field| is_no_longer_computed(old, field)).map(|field| &field.name);
        let names =
            names.filter(|name| holder.items(name).is_empty() && self.is_worth_knowing(name) && !is_ignored(name));
        let paths: Vec<_> = names.map(|name| format!("`{}`", self.dotted(name))).collect();
        if !paths.is_empty() && definition.block.kind() == "resource" {
            let message = format!("{} no longer computes {}", self.upgrade.to, series(paths));
            let advice =
                "a value that was set outside Terraform goes back to the default; if the plan shows that, write it";
            self.say(holder.block.header(), Impact::Info, message, advice);
        }
    }
}

/// Terraform takes blocks for an argument that is a list or set of plain objects, whose fields have no flags.
fn takes_blocks(field: &Field) -> bool {
    let is_plain = |object: &Object| object.fields.iter().all(|field| !field.required && !field.computed);
    field.is_block || matches!(field.shape, Shape::List(_) | Shape::Set(_)) && inside(field).is_some_and(is_plain)
}

/// Whether Terraform turns every value of the `old` type into one of the `new`.
fn converts(old: &Shape, new: &Shape) -> bool {
    match (old, new) {
        (Shape::List(old) | Shape::Set(old), Shape::List(new) | Shape::Set(new)) => converts(&old.0, &new.0),
        (_, Shape::Dynamic) => true,
        _ => is_same_type(old, new) || old.is_scalar() && *new == Shape::String,
    }
}

/// Whether `value` converts to `shape`, if that can be told.
fn fits(value: &Value, shape: &Shape) -> Option<bool> {
    let all = |values: &[Value], shape| {
        let answers: Vec<_> = values.iter().map(|value| fits(value, shape)).collect();
        if answers.contains(&Some(false)) { Some(false) } else { answers.into_iter().try_fold(true, |_, fits| fits) }
    };
    Some(match (value, shape) {
        (Value::Null, _) | (_, Shape::Dynamic) => true,
        (Value::Either(values), _) => return all(values, shape),
        (Value::Unknown(Nature::Scalar, _), _) if !shape.is_scalar() => false,
        (Value::Unknown(..) | Value::Error(_), _) => return None,
        (Value::String(text), Shape::Number) => text.parse::<f64>().is_ok(),
        (Value::String(text), Shape::Bool) => ["true", "false", "1", "0"].contains(&&**text),
        (Value::String(_) | Value::Number(_) | Value::Bool(_), Shape::String)
        | (Value::Number(_), Shape::Number)
        | (Value::Bool(_), Shape::Bool)
        | (Value::Map(_), Shape::Map(_) | Shape::Object(_)) => true,
        (Value::List(elements) | Value::Set(elements), Shape::List(element) | Shape::Set(element)) => {
            return all(elements, &element.0);
        }
        (Value::AtMost(..), _) if !shape.is_scalar() => return None,
        _ => false,
    })
}
