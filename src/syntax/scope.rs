//! Which names in an expression its own `for` expressions bind.

use super::{Expr, ExprKind};

impl Expr {
    /// Like [`walk`](Self::walk), with the `for` variables that are in scope at each expression.
    pub(crate) fn walk_scoped<'a>(&'a self, visit: &mut impl FnMut(&'a Expr, &[&'a str])) {
        self.walk_within(&mut Vec::new(), visit);
    }

    fn walk_within<'a>(&'a self, bound: &mut Vec<&'a str>, visit: &mut impl FnMut(&'a Expr, &[&'a str])) {
        visit(self, bound);
        let outer = bound.len();
        for child in self.children() {
            child.walk_within(bound, visit);
            // The collection comes first, and is the one part that does not see the variables.
            if let ExprKind::For(each) = &self.kind
                && bound.len() == outer
            {
                bound.extend(each.key_name.iter().chain([&each.value_name]).map(String::as_str));
            }
        }
        bound.truncate(outer);
    }

    /// Each name that comes from outside the expression, with the steps after it: `var.x[0]`, or a bare `old`.
    pub(crate) fn free_references(&self) -> Vec<&Expr> {
        let mut found: Vec<&Expr> = Vec::new();
        self.walk_scoped(&mut |part, bound| {
            let is_root_of_last = found.last().is_some_and(|last| last.span.start == part.span.start);
            if part.as_reference().is_some_and(|(root, _)| !bound.contains(&root)) && !is_root_of_last {
                found.push(part);
            }
        });
        found
    }

    /// Whether `name` comes into the expression from outside.
    pub(crate) fn reads(&self, name: &str) -> bool {
        self.free_references().iter().any(|reference| reference.as_reference().is_some_and(|(root, _)| root == name))
    }
}
