//! An expression in a codemod file, which stands for code to write or for a condition.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::syntax::{Attribute, Expr, ExprKind};
use crate::text::{Problem, SourceFile};

/// The functions that only a formula has, each with how many arguments it takes.
pub const QUESTIONS: &[(&str, usize)] = &[
    ("has", 1),
    ("had", 1),
    ("nullable", 1),
    ("null_if", 2),
    ("literal", 1),
    ("begins", 2),
    ("is_block", 1),
    ("strings", 1),
    ("ignored", 1),
    ("owner", 2),
    ("argument", 2),
    ("definition", 1),
    ("origins", 1),
    ("text_origins", 1),
    ("escapes", 1),
    ("sensitivity", 1),
    ("triggers_replacement", 0),
    ("deployed_id", 0),
];

pub struct Formula {
    pub file: Arc<SourceFile>,
    pub expr: Expr,
    /// Each input's value as code.
    pub params: Arc<BTreeMap<String, String>>,
    /// It is the module's code, to be written as it stands: no name in it is the codemod's, and nothing folds.
    pub is_verbatim: bool,
}

impl Formula {
    pub fn verbatim(attribute: &Attribute) -> Result<Self, Problem> {
        let expr = attribute.expr().map_err(Problem::clone)?.clone();
        Ok(Self { file: attribute.file.clone(), expr, params: Arc::default(), is_verbatim: true })
    }

    pub fn text(&self) -> String {
        crate::prose::excerpt(&self.file.text(self.expr.span))
    }

    pub fn uses(&self, name: &str) -> bool {
        !self.is_verbatim && self.expr.reads(name)
    }

    pub fn calls(&self, function: &str) -> bool {
        let mut found = false;
        self.expr.walk(&mut |part| found |= matches!(&part.kind, ExprKind::Call { name, .. } if name == function));
        found
    }
}
