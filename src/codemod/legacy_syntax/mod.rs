//! `legacy-syntax`: what Terraform 0.11 wrote, and current versions reject or warn about.

mod brackets;
mod calls;
mod dialect;
mod dynamic;
mod interpolation;
mod keywords;
mod meaning;
mod nesting;
mod notes;
mod provisioners;
mod punctuation;
mod schema;
mod types;
mod values;
mod variables;

use super::Codemod;
use crate::finding::{Finding, Level, Stage};
use crate::model::{Context, Module, Resource, Version};
use crate::syntax::{Block, File, Item};
use dialect::Dialect;
use notes::{Notes, REJECTED};
use schema::Schema;
use types::Types;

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
        let files: Vec<_> =
            module.files.iter().map(|file| &**file).filter(|file| is_native_configuration(file)).collect();
        let (types, mut dialect) = (Types::new(module, None), Dialect::default());
        let has_overrides = module.files.iter().any(|file| file.is_override());
        let mut findings = Vec::new();
        for file in &files {
            let mut notes = Notes::new(file);
            punctuation::commas(&file.source, file.body(), file.source.whole(), &mut notes);
            for block in file.body().blocks() {
                notes.enter(block);
                let schema = Schema::new(module, context, Resource::new(block));
                keywords::name(block, &mut notes);
                keywords::source(block, module, context, &mut notes);
                keywords::required_version(block, module, &mut notes);
                let (path, dialect, notes) = (Vec::new(), &mut dialect, &mut notes);
                Walk { schema: &schema, types: &types, has_overrides, path, dialect, notes }.block(block, "");
            }
            dialect.wrapped += notes.places(&interpolation::WRAPPED);
            findings.extend(notes.into_findings());
        }
        let is_rejected = |finding: &Finding| finding.today.as_deref() == Some(REJECTED);
        let is_proof = |finding: &Finding| is_rejected(finding) && finding.level() == Level::Safe;
        dialect.is_rejected =
            findings.iter().any(is_proof) || !findings.is_empty() && module.requirements().needs_legacy_syntax();
        dialect.asks_for_newer =
            dialect.wrapped > dialect.bare && module.requirements().terraform.lowest >= Version(0, 12, 0);
        if dialect.wrapped == 0 && !dialect.is_rejected {
            return findings;
        }
        let mut all = meaning::find(module, &files, context, &dialect);
        // What shows old code to the next pass and the next run goes last: `"${x}"`, or else one rejected form.
        if !all.is_empty() || dialect.is_old() && findings.iter().any(is_rejected) {
            let unwrapping = findings.iter_mut().filter(|finding| finding.message == interpolation::WRAPPED.message);
            unwrapping.for_each(|finding| finding.stage = Stage::Raise);
        }
        if !all.is_empty()
            && !dialect.is_mostly_wrapped()
            && let Some(proof) = findings.iter_mut().find(|finding| is_proof(finding))
        {
            proof.stage = Stage::Raise;
        }
        all.extend(findings);
        all
    }
}

fn is_native_configuration(file: &File) -> bool {
    file.selected && !file.is_json() && crate::syntax::is_configuration(&file.source.path)
}

/// The way down through one top-level block.
struct Walk<'a, 'm> {
    schema: &'a Schema<'m>,
    types: &'a Types<'m>,
    has_overrides: bool,
    /// The names of the nested blocks that lead here.
    path: Vec<&'m str>,
    dialect: &'a mut Dialect,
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
                _ if !is_dynamic && nesting::check(item, &place, self.schema, self.types, self.notes) => {}
                Item::Block(inner) => {
                    if name == "provisioner" && kind == "resource" && !self.has_overrides {
                        provisioners::check(inner, block, self.notes);
                    }
                    let bare = self.dialect.bare;
                    self.block(inner, kind);
                    // A `dynamic` block may be one that a fix wrote.
                    if inner.is_dynamic() {
                        self.dialect.bare = bare;
                    }
                }
                Item::Attribute(attribute) => {
                    arguments.push((name, attribute));
                    if keywords::is_keyword((parent, kind, name)) {
                        keywords::check(attribute, block, self.notes);
                    } else {
                        self.dialect.count(attribute);
                        values::check(attribute, self.notes);
                        brackets::check(attribute, self.types, || self.schema.lists_scalars(&self.path), self.notes);
                    }
                }
            }
            self.path.truncate(depth);
        }
        punctuation::arguments(block, arguments, self.notes);
    }
}
