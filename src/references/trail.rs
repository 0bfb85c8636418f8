//! What ends a search that follows a value backwards, however its sources refer to one another.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::hash::Hash;

use crate::limits::{SOURCE_DEPTH, SOURCES};
use crate::syntax::{Expr, ExprKind};

/// The expressions that one search has been to, each with the question that it asked there.
pub struct Trail<Question> {
    seen: RefCell<HashSet<(*const Expr, Question)>>,
    depth: Cell<usize>,
}

impl<Question> Default for Trail<Question> {
    fn default() -> Self {
        Self { seen: RefCell::default(), depth: Cell::new(0) }
    }
}

impl<Question: Eq + Hash> Trail<Question> {
    /// What `look` finds in `expr`, or `None` past a limit. A second visit finds nothing new, and gives the default.
    pub fn follow<Found: Default>(
        &self,
        expr: &Expr,
        question: Question,
        look: impl FnOnce() -> Found,
    ) -> Option<Found> {
        let (depth, mut seen) = (self.depth.get(), self.seen.borrow_mut());
        if depth >= SOURCE_DEPTH || seen.len() >= SOURCES {
            return None;
        }
        // A constant leads nowhere else, and a module may be given thousands.
        let mut has_names = false;
        expr.walk(&mut |part| has_names |= matches!(part.kind, ExprKind::Name(_)));
        if has_names && !seen.insert((expr, question)) {
            return Some(Found::default());
        }
        drop(seen);
        self.depth.set(depth + 1);
        let found = look();
        self.depth.set(depth);
        Some(found)
    }
}
