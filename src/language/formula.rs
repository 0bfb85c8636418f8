//! An expression in a codemod file, which stands for code to write or for a condition.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::syntax::{Expr, ExprKind};
use crate::text::SourceFile;

/// The functions that only a formula has, each with how many arguments it takes.
pub const QUESTIONS: &[(&str, usize)] = &[
    ("has", 1),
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
}

impl Formula {
    pub fn text(&self) -> String {
        crate::prose::excerpt(&self.file.text(self.expr.span))
    }

    pub fn uses(&self, name: &str) -> bool {
        self.expr.reads(name)
    }

    pub fn calls(&self, function: &str) -> bool {
        let mut found = false;
        self.expr.walk(&mut |part| found |= matches!(&part.kind, ExprKind::Call { name, .. } if name == function));
        found
    }
}
