//! `legacy-syntax`: what Terraform 0.11 wrote, and current versions reject or warn about.

mod brackets;
mod calls;
mod interpolation;
mod keywords;
mod nesting;
mod notes;
mod punctuation;
mod schema;
mod values;

use super::Codemod;
use crate::finding::Finding;
use crate::model::{Context, Module, Resource};
use crate::syntax::{Block, File, Item};
use brackets::Lists;
use notes::Notes;
use schema::Schema;

pub struct LegacySyntax;

impl Codemod for LegacySyntax {
    fn name(&self) -> &str {
        "legacy-syntax"
    }

    fn summary(&self) -> &str {
        "Rewrite Terraform 0.11 syntax that current versions reject or warn about"
    }

    fn explanation(&self) -> String {
        include_str!("explanation.txt").to_owned()
    }

    fn triggers(&self) -> Vec<String> {
        // Old syntax can be in any block.
        vec!["{".to_owned()]
    }

    fn find(&self, module: &Module, context: Context) -> Vec<Finding> {
        let lists = Lists::new(module);
        let mut findings = Vec::new();
        for file in module.files.iter().filter(|file| is_native_configuration(file)) {
            let mut notes = Notes::new(file);
            punctuation::commas(&file.source, file.body(), file.source.whole(), &mut notes);
            for block in file.body().blocks() {
                notes.enter(block);
                let schema = Schema::new(module, context, Resource::new(block));
                keywords::name(block, &mut notes);
                keywords::source(block, module, context, &mut notes);
                Walk { schema: &schema, lists: &lists, path: Vec::new(), notes: &mut notes }.block(block, "");
            }
            findings.extend(notes.into_findings());
        }
        findings
    }
}

fn is_native_configuration(file: &File) -> bool {
    file.selected && !file.is_json() && crate::syntax::is_configuration(&file.source.path)
}

/// The way down through one top-level block.
struct Walk<'a, 'm> {
    schema: &'a Schema<'m>,
    lists: &'a Lists<'m>,
    /// The names of the nested blocks that lead here.
    path: Vec<&'m str>,
    notes: &'a mut Notes<'m>,
}

impl<'m> Walk<'_, 'm> {
    /// A change to a block's shape ends the walk there. The next pass sees what is inside in its new place.
    fn block(&mut self, block: &'m Block, parent: &str) {
        if punctuation::lines(block, self.notes) {
            return;
        }
        punctuation::header(block, self.notes);
        punctuation::commas(&block.file, &block.body, block.braces, self.notes);
        let (top, kind, is_dynamic) = (self.schema.kind(), block.kind(), block.is_dynamic());
        let mut arguments = Vec::with_capacity(block.body.items.len());
        for item in &block.body.items {
            let (name, depth) = (item.name(), self.path.len());
            if !(is_dynamic && name == "content") {
                self.path.push(name);
            }
            let place = nesting::Place { top, parent: block, path: &self.path };
            match item {
                _ if !is_dynamic && nesting::check(item, &place, self.schema, self.notes) => {}
                Item::Block(inner) => self.block(inner, kind),
                Item::Attribute(attribute) => {
                    arguments.push((name, attribute));
                    if !keywords::check(attribute, (parent, kind, name), self.notes) {
                        values::check(attribute, self.notes);
                        self.lists.check(attribute, || self.schema.lists_scalars(&self.path), self.notes);
                    }
                }
            }
            self.path.truncate(depth);
        }
        punctuation::arguments(block, arguments, self.notes);
    }
}
