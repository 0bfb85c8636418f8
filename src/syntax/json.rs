//! Restates `.tf.json` and `.tfvars.json` in native syntax, so that everything above reads one kind of file.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::value::RawValue;

use super::{is_identifier, quote};
use crate::limits;
use crate::text::{BOM, Problem, SourceFile, Span};

pub struct Translation {
    pub native: Arc<SourceFile>,
    /// Offsets in the native text, in order, each with the JSON value that is restated there.
    origins: Vec<(usize, Span)>,
}

impl Translation {
    pub fn origin(&self, span: Span) -> Span {
        self.origins[..self.origins.partition_point(|(at, _)| *at <= span.start)]
            .last()
            .map_or(Span::at(0), |(_, origin)| *origin)
    }
}

/// `variables` says that this is a variable file, where strings are not templates and there are no blocks.
pub fn translate(json: &SourceFile, variables: bool) -> Result<Translation, Problem> {
    let bytes = json.bytes.strip_prefix(BOM).unwrap_or(&json.bytes);
    if bytes.contains(&0) {
        return Err(Problem::at(json, 0, super::lexer::NOT_UTF8));
    }
    let root: &RawValue =
        serde_json::from_slice(bytes).map_err(|error| Problem::in_json(&json.path, &error, "JSON"))?;
    let mut writer = Writer { json, templates: !variables, text: String::new(), origins: Vec::new() };
    writer.body(if variables { "locals" } else { "" }, root, 0)?;
    Ok(Translation { native: SourceFile::new(&json.path, writer.text), origins: writer.origins })
}

/// How many labels `name` takes inside `parent`, if it is a block that the language itself defines.
fn block_labels(parent: &str, name: &str) -> Option<usize> {
    match (parent, name) {
        ("", "resource" | "data" | "ephemeral") => Some(2),
        ("", "variable" | "output" | "module" | "provider" | "check") | ("resource" | "content", "dynamic") => Some(1),
        ("", _)
        | ("terraform", "required_providers")
        | ("resource" | "data" | "module", "lifecycle")
        | ("dynamic", "content") => Some(0),
        _ => None,
    }
}

/// Whether strings under this argument are bare expressions in native syntax.
fn holds_code(parent: &str, name: &str) -> bool {
    matches!((parent, name), ("variable", "type") | ("moved" | "import" | "removed", "from" | "to"))
        || matches!(name, "depends_on" | "replace_triggered_by") && parent != "locals"
        || matches!((parent, name), ("resource" | "data", "provider"))
}

struct Writer<'a> {
    json: &'a SourceFile,
    templates: bool,
    text: String,
    origins: Vec<(usize, Span)>,
}

impl Writer<'_> {
    /// Records where the next text comes from, and gives the value's elements if it is an array.
    fn enter<'v>(&mut self, value: &'v RawValue, depth: usize) -> Result<Option<Vec<&'v RawValue>>, Problem> {
        let span = self.span(value);
        self.origins.push((self.text.len(), span));
        if depth >= limits::NESTING {
            return Err(Problem::at(
                self.json,
                span.start,
                format!("nested past the limit of {} levels", limits::NESTING),
            ));
        }
        Ok(serde_json::from_str(value.get()).ok())
    }

    fn span(&self, value: &RawValue) -> Span {
        let start = value.get().as_ptr().addr() - self.json.bytes.as_ptr().addr();
        Span::new(start, start + value.get().len())
    }

    fn fields<'v>(&self, value: &'v RawValue) -> Result<BTreeMap<String, &'v RawValue>, Problem> {
        let fields: Option<BTreeMap<_, _>> = serde_json::from_str(value.get())
            .map_err(|_| Problem::at(self.json, self.span(value).start, "expected a JSON object here"))?;
        Ok(fields.unwrap_or_default())
    }

    fn body(&mut self, parent: &str, value: &RawValue, depth: usize) -> Result<(), Problem> {
        for (name, value) in self.fields(value)?.into_iter().filter(|(name, _)| is_identifier(name)) {
            if let Some(labels) = block_labels(parent, &name) {
                self.block(&name, name.clone(), labels, value, depth + 1)?;
                continue;
            }
            self.enter(value, depth)?;
            self.text += &format!("{name} = ");
            self.value(
                value,
                holds_code(parent, &name) || name == "ignore_changes" && value.get() == "\"all\"",
                depth + 1,
            )?;
            self.text.push('\n');
        }
        Ok(())
    }

    fn block(
        &mut self,
        kind: &str,
        header: String,
        labels: usize,
        value: &RawValue,
        depth: usize,
    ) -> Result<(), Problem> {
        if let Some(repeats) = self.enter(value, depth)? {
            return repeats.into_iter().try_for_each(|one| self.block(kind, header.clone(), labels, one, depth + 1));
        }
        if labels == 0 {
            self.text += &format!("{header} {{\n");
            self.body(kind, value, depth)?;
            self.text += "}\n";
            return Ok(());
        }
        let mut labelled = self.fields(value)?.into_iter().filter(|(label, _)| label != "//");
        labelled.try_for_each(|(label, inner)| {
            self.block(kind, format!("{header} {}", quote(&label)), labels - 1, inner, depth + 1)
        })
    }

    fn value(&mut self, value: &RawValue, is_code: bool, depth: usize) -> Result<(), Problem> {
        if let Some(elements) = self.enter(value, depth)? {
            self.text.push('[');
            for element in elements {
                self.value(element, is_code, depth + 1)?;
                self.text += ", ";
            }
            self.text.push(']');
        } else if value.get().starts_with('{') {
            self.text += "{ ";
            for (key, field) in self.fields(value)? {
                self.text += &format!("{} = ", self.string(&key));
                self.value(field, false, depth + 1)?;
                self.text += ", ";
            }
            self.text.push('}');
        } else {
            self.text += &match serde_json::from_str::<String>(value.get()) {
                Ok(code) if is_code => code,
                Ok(text) => self.string(&text),
                Err(_) => value.get().to_owned(),
            };
        }
        Ok(())
    }

    /// A string as a native template: its text is escaped, and its interpolations are copied.
    fn string(&self, text: &str) -> String {
        let template = (self.templates && text.contains('{')).then(|| hcl_edit::parser::parse_template(text).ok());
        let Some(template) = template.flatten() else { return quote(text) };
        let parts = template.iter().map(|element| match element.as_literal().map(|literal| quote(literal)) {
            Some(quoted) => quoted[1..quoted.len() - 1].to_owned(),
            None => text[hcl_edit::Span::span(element).unwrap_or_default()].to_owned(),
        });
        format!("\"{}\"", parts.collect::<String>())
    }
}
