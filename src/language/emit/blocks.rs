//! Writes the blocks of a `content` template.

use super::{Bindings, Term};
use crate::language::step::{Content, Replacement};
use crate::rewrite::code::Code;
use crate::rewrite::layout;
use crate::syntax::{BinaryOperator, ExprKind};

impl Bindings<'_, '_> {
    fn unit(&self) -> &str {
        layout::indent_unit(&self.subject.resource.block.file)
    }

    /// `name = value`, or the blocks called `name`. `None` if that needs a block's value.
    pub fn write(&self, name: &str, replacement: &Replacement) -> Option<String> {
        match replacement {
            Replacement::Value(formula) => Some(format!("{name} = {}", self.value(formula)?.text())),
            Replacement::Blocks { content, for_each: None } => {
                Some(layout::block(name, &self.items(content)?, self.unit()))
            }
            Replacement::Blocks { content, for_each: Some(collection) } => {
                self.repeated(name, content, self.value(collection)?)
            }
        }
    }

    /// An argument whose value is null is left out. A blank line sets off each block.
    pub fn items(&self, content: &Content) -> Option<String> {
        let mut text = String::new();
        let mut is_after_block = false;
        for (name, replacement) in &content.0 {
            let is_block = match replacement {
                Replacement::Value(formula) if self.value(formula)?.is_null() => continue,
                Replacement::Value(_) => false,
                Replacement::Blocks { .. } => true,
            };
            if !text.is_empty() {
                text += if is_block || is_after_block { "\n\n" } else { "\n" };
            }
            text += &self.write(name, replacement)?;
            is_after_block = is_block;
        }
        Some(text)
    }

    /// One block for each element of a literal collection, and otherwise one `dynamic` block.
    fn repeated(&self, name: &str, content: &Content, collection: Code) -> Option<String> {
        let items =
            |key, value| self.clone().with("each", Term::Fields(vec![("key", key), ("value", value)])).items(content);
        let elements: Vec<_> = match collection.kind() {
            Some(ExprKind::Null) => Vec::new(),
            // In Terraform 0.11, `["${list}"]` was the list itself.
            Some(ExprKind::Tuple(elements)) if elements.iter().any(|one| matches!(one.kind, ExprKind::Wrapped(_))) => {
                return self.repeated(name, content, Code::call("flatten", [collection]));
            }
            Some(ExprKind::Tuple(elements)) => {
                elements.iter().enumerate().map(|(index, element)| (Code::number(index), element)).collect()
            }
            Some(ExprKind::Object(fields)) => fields
                .iter()
                .map(|(key, value)| (key.as_str().map_or_else(|| collection.part(key), Code::string), value))
                .collect(),
            _ => {
                let iterator = self.unused_name(name);
                let [key, value] = ["key", "value"].map(|field| Code::written(&iterator).attribute(field));
                return Some(self.dynamic(name, &self.empty_for_null(collection), &iterator, &items(key, value)?));
            }
        };
        let block = |(key, value)| Some(layout::block(name, &items(key, collection.part(value))?, self.unit()));
        Some(elements.into_iter().map(block).collect::<Option<Vec<_>>>()?.join("\n\n"))
    }

    fn empty_for_null(&self, collection: Code) -> Code {
        if !self.subject.pass.may_be_null(&collection) {
            return collection;
        }
        // `[]` has no type in common with a map, so the fallback is chosen by index and not by `? :`.
        let is_null = self.guard(collection.clone().binary(BinaryOperator::Eq, Code::null()), "");
        Code::tuple([collection, Code::tuple([])]).index(Code::conditional(is_null, Code::number(1), Code::number(0)))
    }

    pub fn dynamic(&self, name: &str, for_each: &Code, iterator: &str, items: &str) -> String {
        let iterator = if iterator == name { String::new() } else { format!("iterator = {iterator}\n") };
        let body =
            format!("for_each = {}\n{iterator}{}", for_each.text(), layout::block("content", items, self.unit()));
        layout::block(&format!("dynamic \"{name}\""), &body, self.unit())
    }

    /// A block that exists only where `is_set` holds.
    pub fn guarded(&self, name: &str, is_set: Code, items: &str) -> String {
        self.dynamic(name, &Code::switch(self.guard(is_set, ""), Code::number(1)), &self.unused_name(name), items)
    }
}
