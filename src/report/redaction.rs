//! A file as a report may quote it. Variable files hold secrets, in comments too, so only their names are shown.
//! Terragrunt's `inputs` and `locals` are code that holds such values, and only their literals are hidden.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use bstr::ByteSlice;
use serde_json::value::RawValue;

use crate::engine::FileChange;
use crate::syntax::{ExprKind, File, FileKind, is_identifier};
use crate::text::{BOM, Edit, SourceFile, Span};

const HIDDEN: &[u8] = b"(hidden)";

pub struct Redacted<'a> {
    file: &'a SourceFile,
    /// What may be shown, in order.
    open: Cow<'a, [Span]>,
}

fn is_variable_file(path: &Path) -> bool {
    FileKind::of(path) == Some(FileKind::Variables)
}

/// Whether `change` is to a variable file, by the name of a symlink or of its target.
fn sets_variables(change: &FileChange) -> bool {
    is_variable_file(&change.path) || is_variable_file(&change.before.path)
}

/// Whether a part of the file of `change` is hidden.
pub fn is_secret(change: &FileChange) -> bool {
    sets_variables(change) || [&change.before, &change.after].iter().any(|file| Redacted::of(file).open.len() > 1)
}

/// Whether the text that `edit` writes may hold a value from a variable file.
pub fn may_reveal(edit: &Edit) -> bool {
    let redacted = Redacted::of(&edit.file);
    let mut near = redacted.open_from(edit.span.start).take_while(|open| open.start <= edit.span.end);
    match is_variable_file(&edit.file.path) {
        true => !(is_identifier(&edit.saved_text()) && near.any(|name| name.contains(edit.span))),
        // Between any two parts that are open, there is a literal.
        false => !edit.text.is_empty() && near.nth(1).is_some(),
    }
}

/// The strings and numbers in the `inputs` and `locals` of a Terragrunt file, other than keys, in order.
fn terragrunt_literals(source: &Arc<SourceFile>) -> Vec<Span> {
    if FileKind::of(&source.path) != Some(FileKind::Terragrunt) {
        return Vec::new();
    }
    let file = File::new(source.clone(), false);
    if file.is_json() {
        return vec![source.whole()];
    }
    let locals = file.body().blocks().filter(|block| block.kind() == "locals").flat_map(|it| it.body.attributes());
    let mut literals = Vec::new();
    for attribute in locals.chain(file.body().attribute("inputs")) {
        let Ok(mut pending) = attribute.expr().map(|value| vec![value]) else {
            literals.push(attribute.value);
            continue;
        };
        while let Some(part) = pending.pop() {
            match &part.kind {
                ExprKind::String(_) | ExprKind::Number(_) | ExprKind::Template(_) => literals.push(part.span),
                ExprKind::Object(fields) => pending.extend(fields.iter().map(|(_, value)| value)),
                _ => pending.extend(part.children()),
            }
        }
    }
    literals.sort();
    literals
}

impl<'a> Redacted<'a> {
    pub fn of(file: &'a Arc<SourceFile>) -> Self {
        let open = file.quotable.get_or_init(|| match is_variable_file(&file.path) {
            true => variable_names(file),
            false => {
                let literals = terragrunt_literals(file);
                let starts = [0].into_iter().chain(literals.iter().map(|literal| literal.end));
                let ends = literals.iter().map(|literal| literal.start).chain([file.bytes.len()]);
                starts.zip(ends).map(|(start, end)| Span::new(start, end)).collect()
            }
        });
        Self { file, open: open.into() }
    }

    /// The file before the change, and after it.
    pub fn sides(change: &'a FileChange) -> [Self; 2] {
        [&change.before, &change.after].map(|file| match sets_variables(change) {
            true => Self { file, open: variable_names(file).into() },
            false => Self::of(file),
        })
    }

    /// The open parts that do not end before `offset`.
    fn open_from(&self, offset: usize) -> impl Iterator<Item = &Span> {
        self.open[self.open.partition_point(|open| open.end < offset)..].iter()
    }

    /// It has as many lines as the file has.
    pub fn whole(&self) -> Vec<u8> {
        self.slice(self.file.whole())
    }

    pub fn slice(&self, span: Span) -> Vec<u8> {
        let (mut shown, mut at) = (Vec::new(), span.start);
        for open in self.open_from(span.start + 1).take_while(|open| open.start < span.end) {
            let open = Span::new(open.start.max(at), open.end.min(span.end));
            shown.extend(hidden(self.file.slice(Span::new(at, open.start))));
            shown.extend(self.file.slice(open));
            at = open.end;
        }
        shown.extend(hidden(self.file.slice(Span::new(at, span.end))));
        shown
    }
}

/// `text` with only the blanks and braces at the ends of each line.
fn hidden(text: &[u8]) -> Vec<u8> {
    const LAYOUT: &str = " \t\r\n{},";
    let line = |line: &[u8]| match (line.find_not_byteset(LAYOUT), line.rfind_not_byteset(LAYOUT)) {
        (Some(first), Some(last)) => [&line[..first], HIDDEN, &line[last + 1..]].concat(),
        _ => line.to_owned(),
    };
    let (mark, rest) = text.split_at(if text.starts_with(BOM) { BOM.len() } else { 0 });
    mark.iter().copied().chain(rest.lines_with_terminator().flat_map(line)).collect()
}

fn variable_names(source: &Arc<SourceFile>) -> Vec<Span> {
    if source.is_json() { json_names(source) } else { native_names(&File::new(source.clone(), false)) }
}

/// Each `name =`. A file that does not parse has none.
fn native_names(file: &File) -> Vec<Span> {
    let attributes = file.body().attributes().filter(|attribute| is_identifier(attribute.name()));
    attributes.map(|attribute| through_separator(&file.source, attribute.key.span)).collect()
}

/// Each `"name":` of the outermost object.
fn json_names(file: &SourceFile) -> Vec<Span> {
    let json = file.bytes.strip_prefix(BOM).unwrap_or(&file.bytes);
    let fields: BTreeMap<String, &RawValue> = serde_json::from_slice(json).unwrap_or_default();
    let name = |(name, value): (String, &RawValue)| {
        let before_value = &file.bytes[..value.get().as_ptr().addr() - file.bytes.as_ptr().addr()];
        let (key, quoted) = (before_value.trim_ascii_end().strip_suffix(b":")?.trim_ascii_end(), format!("\"{name}\""));
        Some(Span::new(key.strip_suffix(quoted.as_bytes())?.len(), before_value.len()))
    };
    let mut names: Vec<_> = fields.into_iter().filter(|(name, _)| is_identifier(name)).filter_map(name).collect();
    names.sort();
    names
}

fn through_separator(file: &SourceFile, name: Span) -> Span {
    let rest = &file.bytes[name.end..];
    Span::new(name.start, name.end + rest.find_not_byteset(" \t=").unwrap_or(rest.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_variable_file_shows_only_its_names() {
        for (name, text, shown) in [
            ("main.tf", "a = \"s\" # s\n", "a = \"s\" # s\n"),
            (
                "terragrunt.hcl",
                "locals { a = \"s${b}\" }\ninputs = merge(local.a, { \"c\" = [1] })\nd = \"e\"\n",
                "locals { a = (hidden) }\ninputs = merge(local.a, { \"c\" = [(hidden)] })\nd = \"e\"\n",
            ),
            (
                "a.tfvars",
                "\u{feff}a  = \"s\" # s\r\n# s\r\nbb = 1",
                "\u{feff}a  = (hidden)\r\n(hidden)\r\nbb = (hidden)",
            ),
            ("a.tfvars", "a /* s */ = {\n  s = 1\n}\n", "a (hidden) {\n  (hidden)\n}\n"),
            ("a.tfvars", "a = <<E\ns = 1\nE\n", "a = (hidden)\n(hidden)\n(hidden)\n"),
            ("a.tfvars", "a = 1\nb = \"s\n", "(hidden)\n(hidden)\n"),
            ("a.tfvars.json", r#"{"b": {"s": 1}, "a":"s"}"#, r#"{"b": {(hidden)}, "a":(hidden)}"#),
            ("a.tfvars.json", r#"{"a": "s", "a": "s"}"#, r#"{(hidden), "a": (hidden)}"#),
            ("a.tfvars.json", r#"{"a": "s""#, "{(hidden)"),
        ] {
            assert_eq!(Redacted::of(&SourceFile::new(name, text)).whole().as_bstr(), shown, "{text}");
        }
    }

    #[test]
    fn only_a_new_name_is_shown_of_an_edit_to_one() {
        let file = SourceFile::new("a.tfvars", "a = \"s\"");
        assert!(!may_reveal(&Edit::replace(&file, Span::new(0, 1), "b")));
        assert!(may_reveal(&Edit::replace(&file, Span::new(5, 6), "secret")));
        assert!(may_reveal(&Edit::insert(&file, 0, "b = \"s\"\n")));
    }

    #[test]
    fn an_edit_to_a_unit_is_hidden_if_it_covers_a_literal() {
        let file = SourceFile::new("terragrunt.hcl", "inputs = { a = \"s\", b = c }");
        let reveals = |start, end| may_reveal(&Edit::replace(&file, Span::new(start, end), "x"));
        assert!(reveals(15, 18) && reveals(9, 27));
        assert!(!reveals(11, 15) && !reveals(18, 25));
    }
}
