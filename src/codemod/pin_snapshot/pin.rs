//! The expressions that give each volume its snapshot: reading an earlier one, and writing or extending it.

use std::collections::BTreeMap;

use super::matching::{Device, Matched};
use super::names::ARGUMENT;
use crate::rewrite::{body, layout};
use crate::syntax::{Attribute, BinaryOperator, Expr, ExprKind, lexer, quote};
use crate::text::{Edit, Span};

const INDEX: &str = "count.index";

/// What tells the volumes of one block apart.
#[derive(Clone, Copy)]
struct Selector<'a> {
    instance: Option<&'static str>,
    device: Option<&'a Attribute>,
}

impl Selector<'_> {
    fn code(self) -> String {
        match (self.instance, self.device.map(Attribute::value_text)) {
            (Some(instance), Some(device)) => match device.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
                Some(template) if self.device.is_some_and(is_one_string) => format!("\"${{{instance}}}:{template}\""),
                _ => format!("\"${{{instance}}}:${{{device}}}\""),
            },
            (instance, device) => instance.or(device.as_deref()).unwrap_or_default().to_owned(),
        }
    }
}

fn is_one_string(attribute: &Attribute) -> bool {
    let is_string =
        |expr: &Expr| matches!(expr.kind, ExprKind::String(_) | ExprKind::Template(_) | ExprKind::Wrapped(_));
    attribute.expr().is_ok_and(is_string)
}

enum Form {
    /// No argument, `null` or a string: the same for every volume.
    Constant,
    /// `lookup({ "1" = "snap-1" }, count.index, null)`, with the span of its map and the start of its last entry.
    Lookup(Span, Option<Span>),
    /// `count.index == 1 ? "snap-1" : ""`, which 0.11 can read, with the start of its last arm.
    Conditions(usize),
}

/// A block's `snapshot_id`, in a form that can be extended.
pub struct Pin<'a> {
    device: &'a Device<'a>,
    written: Option<&'a Attribute>,
    selector: Selector<'a>,
    form: Form,
    /// Each key with its value.
    entries: BTreeMap<String, &'a Expr>,
    default: Option<&'a Expr>,
}

impl<'a> Pin<'a> {
    /// None if the user's own expression is there.
    pub fn read(device: &'a Device<'a>, instance: Option<&'static str>) -> Option<Self> {
        let written = device.content.body.attribute(ARGUMENT);
        let selector = Selector { instance, device: device.name_varies.then_some(device.name) };
        let mut pin = Self { device, written, selector, form: Form::Constant, entries: BTreeMap::new(), default: None };
        let Some(written) = written else { return Some(pin) };
        let text = |expr: &Expr| written.file.text(expr.span);
        let mut rest = written.expr().ok()?.unwrapped();
        if let ExprKind::Call { name, args, expand_last: false } = &rest.kind
            && let ("lookup", [map @ Expr { kind: ExprKind::Object(fields), .. }, key, default]) = (&**name, &args[..])
        {
            let finest = Selector { device: Some(device.name), ..selector };
            pin.selector = [selector, finest].into_iter().find(|selector| selector.code() == text(key))?;
            for (key, value) in fields {
                pin.entries.insert(crate::eval::constant(key).as_text()?.to_string(), value);
            }
            pin.form = Form::Lookup(map.span, fields.last().map(|(key, value)| key.span.to(value.span)));
            rest = default;
        }
        while let (ExprKind::Conditional(parts), Form::Constant | Form::Conditions(_)) = (&rest.kind, &pin.form)
            && let ExprKind::Binary(BinaryOperator::Eq, sides) = &parts[0].kind
            && let ExprKind::Number(index) = sides[1].kind
            && [&*text(&sides[0]), &selector.code()] == [INDEX; 2]
        {
            pin.entries.entry(index.to_string()).or_insert(&parts[1]);
            rest = &parts[2];
            pin.form = Form::Conditions(rest.span.start);
        }
        pin.default = Some(rest);
        let is_literal = |expr: &Expr| matches!(expr.kind, ExprKind::Null | ExprKind::String(_));
        (is_literal(rest) && pin.entries.values().all(|value| is_literal(value))).then_some(pin)
    }

    /// The key that `volume` has, or would have, in the pin. Volumes with one key cannot be told apart.
    pub fn key(&self, volume: &Matched) -> String {
        let parts = [self.selector.instance.map(|_| &*volume.key), self.selector.device.map(|_| volume.device)];
        parts.into_iter().flatten().collect::<Vec<_>>().join(":")
    }

    /// The snapshot that the code gives `volume` today.
    pub fn value(&self, volume: &Matched) -> Option<&'a str> {
        self.entries.get(&self.key(volume)).copied().or(self.default)?.as_str().filter(|id| !id.is_empty())
    }

    /// Whether the selector can be written where the pin goes.
    pub fn can_select(&self, needs_legacy_syntax: bool) -> bool {
        self.selector.device.is_none_or(|name| !needs_legacy_syntax && name.file.on_one_line(name.value))
    }

    /// The edits that give each key in `ids` its snapshot and change nothing else, and those edits in words.
    pub fn set(&self, ids: &BTreeMap<String, &str>, prefers_legacy_syntax: bool) -> (Vec<Edit>, String) {
        let (content, file) = (self.device.content, &self.device.content.file);
        let mut ids: Vec<_> = ids.iter().map(|(key, id)| (key, quote(id))).collect();
        ids.sort_by_key(|(key, _)| key.parse::<usize>().ok());
        let (changed, added): (Vec<_>, Vec<_>) = ids.iter().partition(|(key, _)| self.entries.contains_key(*key));
        let fields = |ids: &[&(&String, String)]| -> Vec<_> {
            ids.iter().map(|(key, id)| format!("{} = {id}", quote(key))).collect()
        };
        let conditions: String = added.iter().map(|(key, id)| format!("{INDEX} == {key} ? {id} : ")).collect();

        let insertions = match self.form {
            Form::Constant => {
                let default = self.default.and_then(Expr::as_str).map(quote);
                let value = match self.selector.code().as_str() {
                    "" => ids[0].1.clone(),
                    INDEX if prefers_legacy_syntax => format!("\"${{{conditions}{}}}\"", default.unwrap_or(quote(""))),
                    key => format!(
                        "lookup({{ {} }}, {key}, {})",
                        fields(&added).join(", "),
                        default.as_deref().unwrap_or("null")
                    ),
                };
                let code = format!("{ARGUMENT} = {value}");
                let edits = match self.written {
                    Some(written) => body::replace_value(content, written, &value),
                    None => body::add_attribute(content, &code),
                };
                return (edits, format!("write `{code}`"));
            }
            _ if added.is_empty() => Vec::new(),
            Form::Conditions(last_arm) => vec![Edit::insert(file, last_arm, conditions)],
            Form::Lookup(map, last) => vec![self.append(map, last, &fields(&added))],
        };
        let replacements = changed.iter().map(|(key, id)| Edit::replace(file, self.entries[*key].span, id.clone()));
        let summary = format!("set `{}` in `{ARGUMENT}`", fields(&ids.iter().collect::<Vec<_>>()).join(", "));
        (replacements.chain(insertions).collect(), summary)
    }

    /// Adds `fields` to the lookup's map, in the layout that it has.
    fn append(&self, map: Span, last: Option<Span>, fields: &[String]) -> Edit {
        let file = &self.device.content.file;
        let Some(last) = last else {
            let is_bare = lexer::comments(file, map).next().is_none();
            return match is_bare {
                true => Edit::replace(file, map, format!("{{ {} }}", fields.join(", "))),
                false => Edit::insert(file, map.start + 1, format!(" {},", fields.join(", "))),
            };
        };
        match body::own_lines(file, last) {
            Some(lines) => {
                let comma = if layout::skip_comma(file, last.end) > last.end { "," } else { "" };
                let line = |field| format!("{}{field}{comma}\n", file.indent_at(last.start));
                Edit::insert(file, lines.end, fields.iter().map(line).collect::<String>())
            }
            None => Edit::insert(file, last.end, format!(", {}", fields.join(", "))),
        }
    }
}
