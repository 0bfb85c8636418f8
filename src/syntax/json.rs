//! Restates JSON files in native syntax, so that everything above reads one kind of file.

use std::fmt;
use std::sync::Arc;

use serde::Deserializer;
use serde::de::{MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{FileKind, is_identifier, quote};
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

/// A file of no known kind is one that was given as a variable file.
pub fn translate(json: &SourceFile, kind: Option<FileKind>) -> Result<Translation, Problem> {
    let bytes = json.bytes.strip_prefix(BOM).unwrap_or(&json.bytes);
    if bytes.contains(&0) {
        return Err(Problem::at(json, 0, super::lexer::NOT_UTF8));
    }
    let root: &RawValue =
        serde_json::from_slice(bytes).map_err(|error| Problem::in_json(&json.path, &error, "JSON"))?;
    let holds_variables = matches!(kind, None | Some(FileKind::Variables));
    let mut writer = Writer { json, templates: !holds_variables, text: String::new(), origins: Vec::new() };
    match kind {
        _ if holds_variables => writer.items("locals", root, 0)?,
        Some(FileKind::Test) => writer.body(TEST_FILE, root, 0)?,
        _ => writer.body("", root, 0)?,
    }
    Ok(Translation { native: json.restated(writer.text, &writer.origins), origins: writer.origins })
}

/// Stands for the top level of a test file, as the empty name does for that of any other.
const TEST_FILE: &str = "test file";

/// How many labels `name` takes inside `parent`, if it is a block that the language itself defines.
fn block_labels(parent: &str, name: &str) -> Option<usize> {
    match (parent, name) {
        ("", "resource" | "data" | "ephemeral" | "action" | "list") | ("check", "data") => Some(2),
        ("", "variable" | "output" | "module" | "provider" | "check" | "component" | "deployment")
        | ("resource" | "content", "dynamic")
        | (TEST_FILE, "run" | "provider" | "mock_provider" | "variable")
        | (TEST_FILE | "mock_provider", "mock_resource" | "mock_data") => Some(1),
        ("" | TEST_FILE, _)
        | ("terraform", "required_providers")
        | ("resource" | "data" | "module", "lifecycle")
        | ("dynamic", "content")
        | ("list" | "action", "config")
        | ("run", "module" | "variables" | "assert" | "plan_options")
        | ("run" | "mock_provider", "override_resource" | "override_data" | "override_module") => Some(0),
        _ => None,
    }
}

/// Whether strings under this argument are bare expressions in native syntax.
fn holds_code(parent: &str, name: &str) -> bool {
    match (parent, name) {
        ("variable", "type")
        | ("moved" | "import" | "removed", "from" | "to")
        | ("resource" | "data" | "list", "provider")
        | ("run", "command" | "expect_failures")
        | ("plan_options", "mode" | "replace" | "target")
        | ("override_resource" | "override_data" | "override_module", "target") => true,
        (_, "depends_on" | "replace_triggered_by") => !["locals", "variables"].contains(&parent),
        _ => false,
    }
}

/// Reads an object's members in order. Terraform reads every value of a key that is repeated.
struct Members;

impl<'v> Visitor<'v> for Members {
    type Value = Vec<(String, &'v RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<Map: MapAccess<'v>>(self, mut map: Map) -> Result<Self::Value, Map::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}

/// What the strings in a value stand for.
#[derive(Clone, Copy, PartialEq)]
enum Strings {
    Text,
    Code,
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

    fn fields<'v>(&self, value: &'v RawValue) -> Result<Vec<(String, &'v RawValue)>, Problem> {
        if value.get() == "null" {
            return Ok(Vec::new());
        }
        let members = serde_json::Deserializer::from_str(value.get()).deserialize_map(Members);
        members.map_err(|_| Problem::at(self.json, self.span(value).start, "expected a JSON object here"))
    }

    /// A body is an object, or an array of objects that each hold some of its items.
    fn body(&mut self, parent: &str, value: &RawValue, depth: usize) -> Result<(), Problem> {
        let parts = serde_json::from_str(value.get()).unwrap_or_else(|_| vec![value]);
        parts.into_iter().try_for_each(|part| self.items(parent, part, depth))
    }

    fn items(&mut self, parent: &str, value: &RawValue, depth: usize) -> Result<(), Problem> {
        for (name, value) in self.fields(value)?.into_iter().filter(|(name, _)| is_identifier(name)) {
            if let Some(labels) = block_labels(parent, &name) {
                self.block(&name, name.clone(), labels, value, depth + 1)?;
                continue;
            }
            self.enter(value, depth)?;
            self.text += &format!("{name} = ");
            let is_code = holds_code(parent, &name) || name == "ignore_changes" && value.get() == "\"all\"";
            self.value(value, if is_code { Strings::Code } else { Strings::Text }, depth + 1)?;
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
        let repeats = self.enter(value, depth)?;
        if labels == 0 {
            for body in repeats.unwrap_or_else(|| vec![value]) {
                self.enter(body, depth)?;
                self.text += &format!("{header} {{\n");
                self.body(kind, body, depth)?;
                self.text += "}\n";
            }
            return Ok(());
        }
        if let Some(repeats) = repeats {
            return repeats.into_iter().try_for_each(|one| self.block(kind, header.clone(), labels, one, depth + 1));
        }
        let mut labelled = self.fields(value)?.into_iter().filter(|(label, _)| label != "//");
        labelled.try_for_each(|(label, inner)| {
            self.block(kind, format!("{header} {}", quote(&label)), labels - 1, inner, depth + 1)
        })
    }

    fn value(&mut self, value: &RawValue, strings: Strings, depth: usize) -> Result<(), Problem> {
        if let Some(elements) = self.enter(value, depth)? {
            self.text.push('[');
            for element in elements {
                self.value(element, strings, depth + 1)?;
                self.text += ", ";
            }
            self.text.push(']');
        } else if value.get().starts_with('{') {
            self.text += "{ ";
            for (key, field) in self.fields(value)? {
                self.text += &format!("{} = ", self.string(&key));
                self.value(field, Strings::Text, depth + 1)?;
                self.text += ", ";
            }
            self.text.push('}');
        } else {
            self.text += &match serde_json::from_str::<String>(value.get()) {
                Ok(code) if strings == Strings::Code => code,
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

#[cfg(test)]
mod tests {
    use super::*;

    fn native(name: &str, json: &str) -> String {
        let translation = translate(&SourceFile::new(name, json), FileKind::of(name.as_ref())).unwrap();
        translation.native.text(translation.native.whole()).replace('\n', " ").trim().to_owned()
    }

    #[test]
    fn arrays_and_repeated_keys_lose_nothing() {
        let both = r#"output "b" { value = 1 } output "a" { value = 2 }"#;
        for json in [
            r#"[{"output": {"b": {"value": 1}}}, {"output": {"a": {"value": 2}}}]"#,
            r#"{"output": {"b": {"value": 1}}, "output": {"a": {"value": 2}}}"#,
            r#"{"output": [{"b": {"value": 1}}, {"a": [{"value": 2}]}]}"#,
        ] {
            assert_eq!(native("a.tf.json", json), both, "{json}");
        }
        assert_eq!(native("a.tf.json", r#"{"locals": [[{"a": 1}, {"b": 2}]]}"#), "locals { a = 1 b = 2 }");
        assert!(translate(&SourceFile::new("", r#"[{"a": 1}]"#), Some(FileKind::Variables)).is_err());
    }

    #[test]
    fn strings_are_templates_everywhere_but_in_variable_files() {
        assert_eq!(native("a.tfvars.json", r#"{"a": "${b}"}"#), r#"a = "$${b}""#);
        assert_eq!(
            native(
                "a.tftest.json",
                r#"{"run": {"r": {"assert": {"condition": "${a.b.c}"}, "expect_failures": ["var.x"]}}}"#
            ),
            r#"run "r" { assert { condition = "${a.b.c}" } expect_failures = [var.x, ] }"#
        );
        assert_eq!(
            native("a.tfquery.json", r#"{"list": {"t": {"n": {"provider": "aws", "config": {"a": "${var.x}"}}}}}"#),
            r#"list "t" "n" { provider = aws config { a = "${var.x}" } }"#
        );
    }
}
