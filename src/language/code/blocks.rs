//! Writes the blocks of a `content` template.

use super::{Bindings, CONDITION, Snippet, Term};
use crate::language::step::{Content, Replacement};
use crate::rewrite::layout;
use crate::syntax::{ExprKind, quote};

impl Bindings<'_, '_> {
    fn unit(&self) -> &str {
        layout::indent_unit(&self.subject.resource.block.file)
    }

    /// `name = value`, or the blocks called `name`. `None` if that needs a block's value.
    pub fn write(&self, name: &str, replacement: &Replacement) -> Option<String> {
        match replacement {
            Replacement::Value(code) => Some(format!("{name} = {}", self.value(code)?.text())),
            Replacement::Blocks { content, for_each: None } => {
                Some(layout::block(name, &self.items(content)?, self.unit()))
            }
            Replacement::Blocks { content, for_each: Some(collection) } => {
                self.repeated(name, content, &self.value(collection)?)
            }
        }
    }

    /// An argument whose value is null is left out.
    fn items(&self, content: &Content) -> Option<String> {
        let mut text = String::new();
        let mut after_block = false;
        for (name, replacement) in &content.0 {
            let (item, is_block) = (self.write(name, replacement)?, matches!(replacement, Replacement::Blocks { .. }));
            if item != format!("{name} = null") {
                text += if text.is_empty() {
                    ""
                } else if is_block || after_block {
                    "\n\n"
                } else {
                    "\n"
                };
                text += &item;
                after_block = is_block;
            }
        }
        Some(text)
    }

    /// One block for each element of a literal collection, and otherwise one `dynamic` block.
    fn repeated(&self, name: &str, content: &Content, collection: &Snippet) -> Option<String> {
        let items =
            |key, value| self.clone().with("each", Term::Fields(vec![("key", key), ("value", value)])).items(content);
        let elements: Vec<_> = match collection.kind() {
            Some(ExprKind::Null) => Vec::new(),
            // In Terraform 0.11, `["${list}"]` was the list itself.
            Some(ExprKind::Tuple(elements)) if elements.iter().any(|one| matches!(one.kind, ExprKind::Wrapped(_))) => {
                return self.repeated(name, content, &Snippet::new(format!("flatten({})", collection.text())));
            }
            Some(ExprKind::Tuple(elements)) => {
                elements.iter().enumerate().map(|(index, element)| (index.to_string(), element)).collect()
            }
            Some(ExprKind::Object(fields)) => fields
                .iter()
                .map(|(key, value)| (key.as_str().map_or_else(|| collection.part(key).text(), quote), value))
                .collect(),
            _ => {
                let source = match self.subject.pass.may_be_null(collection) {
                    // `[]` has no type in common with a map, so the fallback is chosen by index and not by `? :`.
                    true => format!(
                        "[{0}, []][{1} == null ? 1 : 0]",
                        collection.at(CONDITION),
                        collection.at(super::OPERAND)
                    ),
                    false => collection.text(),
                };
                let content = items(Snippet::new(format!("{name}.key")), Snippet::new(format!("{name}.value")))?;
                return Some(self.dynamic(name, &source, &content));
            }
        };
        let block =
            |(key, value)| Some(layout::block(name, &items(Snippet::new(key), collection.part(value))?, self.unit()));
        Some(elements.into_iter().map(block).collect::<Option<Vec<_>>>()?.join("\n\n"))
    }

    pub fn dynamic(&self, name: &str, for_each: &str, items: &str) -> String {
        let content = layout::block("content", items, self.unit());
        layout::block(&format!("dynamic \"{name}\""), &format!("for_each = {for_each}\n{content}"), self.unit())
    }
}
