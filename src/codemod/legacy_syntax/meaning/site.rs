//! The argument that is being read, and the ways to note what is wrong in it.

use std::sync::Arc;

use crate::codemod::legacy_syntax::dialect::Dialect;
use crate::codemod::legacy_syntax::notes::{Notes, Rule};
use crate::codemod::legacy_syntax::schema::Schema;
use crate::codemod::legacy_syntax::types::Types;
use crate::finding::Safety;
use crate::syntax::Block;
use crate::text::{Edit, Location, SourceFile, Span};

pub struct Site<'a, 'm> {
    pub file: &'m Arc<SourceFile>,
    /// The top-level block.
    pub block: &'m Block,
    /// The names of the nested blocks, the argument and the keys that lead here.
    pub path: Vec<&'m str>,
    pub schema: &'a Schema<'m>,
    pub types: &'a Types<'m>,
    pub dialect: &'a Dialect,
    pub notes: &'a mut Notes<'m>,
}

impl Site<'_, '_> {
    /// Notes a fix that is right whichever version ran the code, but for `doubt`.
    pub fn fix(&mut self, rule: &'static Rule, span: Span, edits: Vec<Edit>, doubt: Option<&str>) {
        self.note(Safety::Safe, rule, span, edits, doubt);
    }

    /// Notes a fix to code that current versions accept, and give another value.
    pub fn restore(&mut self, rule: &'static Rule, span: Span, edits: Vec<Edit>, doubt: Option<&str>) {
        if self.dialect.is_old() {
            self.note(self.dialect.safety(), rule, span, edits, doubt);
        }
    }

    fn note(&mut self, safety: Safety, rule: &'static Rule, span: Span, edits: Vec<Edit>, doubt: Option<&str>) {
        let safety = doubt.into_iter().fold(safety, Safety::and_cost);
        self.notes.fix_if(safety, rule, Location::new(self.file, span), edits);
    }

    pub fn manual(&mut self, span: Span, message: impl Into<String>, advice: &str) {
        self.notes.manual(Location::new(self.file, span), message, advice);
    }

    pub fn enclose(&self, span: Span, before: &str, after: &str) -> Vec<Edit> {
        let ends = [(span.start, before), (span.end, after)].into_iter().filter(|(_, text)| !text.is_empty());
        ends.map(|(at, text)| Edit::insert(self.file, at, text)).collect()
    }

    pub fn replace(&self, span: Span, text: impl Into<String>) -> Vec<Edit> {
        vec![Edit::replace(self.file, span, text)]
    }
}
