//! Parsed expressions, with spans in their file. They are only read: new text is always copied from the source.

use super::{BinaryOperator, UnaryOperator};
use crate::text::Span;

#[derive(Clone, Debug)]
pub struct Expr {
    pub span: Span,
    pub kind: ExprKind,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Null,
    Bool(bool),
    Number(f64),
    String(String),
    /// Parts to join. `%{ if }` appears as a conditional, and `%{ for }` as `join("", [for ...])`.
    Template(Vec<Expr>),
    /// `"${x}"`, which is `x` itself and not a string.
    Wrapped(Box<Expr>),
    Parenthesised(Box<Expr>),
    Name(String),
    Tuple(Vec<Expr>),
    /// A bare key appears as a string.
    Object(Vec<(Expr, Expr)>),
    /// The condition and its two arms.
    Conditional(Box<[Expr; 3]>),
    Call {
        name: String,
        args: Vec<Expr>,
        expand_last: bool,
    },
    Traversal(Box<Expr>, Vec<Access>),
    Unary(UnaryOperator, Box<Expr>),
    Binary(BinaryOperator, Box<[Expr; 2]>),
    For(Box<For>),
}

#[derive(Clone, Debug)]
pub struct For {
    pub key_name: Option<String>,
    pub value_name: String,
    pub collection: Expr,
    pub key: Option<Expr>,
    pub value: Expr,
    pub grouped: bool,
    pub condition: Option<Expr>,
}

/// One step of a traversal. Its span includes the dot or the brackets.
#[derive(Clone, Debug)]
pub struct Access {
    pub span: Span,
    pub kind: AccessKind,
}

#[derive(Clone, Debug)]
pub enum AccessKind {
    Attribute(String),
    Index(Expr),
    /// `.0`
    LegacyIndex(u64),
    /// `[*]`
    Splat,
    /// `.*`, which reaches only as far as the dots after it.
    LegacySplat,
}

impl Access {
    /// Whether a `.*` before this step reaches it.
    pub fn is_dotted(&self) -> bool {
        matches!(self.kind, AccessKind::Attribute(_) | AccessKind::LegacyIndex(_))
    }

    pub fn is_splat(&self) -> bool {
        matches!(self.kind, AccessKind::Splat | AccessKind::LegacySplat)
    }

    /// The name in `.name` or `["name"]`.
    pub fn name(&self) -> Option<&str> {
        match &self.kind {
            AccessKind::Attribute(name) => Some(name),
            AccessKind::Index(index) => index.as_str(),
            _ => None,
        }
    }
}

impl Expr {
    pub fn as_str(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::String(text) => Some(text),
            _ => None,
        }
    }

    /// The expression inside any parentheses and `"${ }"`.
    pub fn unwrapped(&self) -> &Expr {
        match &self.kind {
            ExprKind::Wrapped(inner) | ExprKind::Parenthesised(inner) => inner.unwrapped(),
            _ => self,
        }
    }

    /// The root and the steps of a name such as `var.x[0]`.
    pub fn as_reference(&self) -> Option<(&str, &[Access])> {
        match &self.kind {
            ExprKind::Name(root) => Some((root, &[])),
            ExprKind::Traversal(base, steps) if let ExprKind::Name(root) = &base.kind => Some((root, steps)),
            _ => None,
        }
    }

    /// The value of `key` in an object literal.
    pub fn field(&self, key: &str) -> Option<&Expr> {
        let ExprKind::Object(fields) = &self.kind else { return None };
        fields.iter().find(|(name, _)| name.as_str() == Some(key)).map(|(_, value)| value)
    }

    pub fn children(&self) -> Vec<&Expr> {
        match &self.kind {
            ExprKind::Null | ExprKind::Bool(_) | ExprKind::Number(_) | ExprKind::String(_) | ExprKind::Name(_) => {
                vec![]
            }
            ExprKind::Template(parts) | ExprKind::Tuple(parts) | ExprKind::Call { args: parts, .. } => {
                parts.iter().collect()
            }
            ExprKind::Wrapped(inner) | ExprKind::Parenthesised(inner) | ExprKind::Unary(_, inner) => vec![inner],
            ExprKind::Object(fields) => fields.iter().flat_map(|(key, value)| [key, value]).collect(),
            ExprKind::Conditional(parts) => parts.iter().collect(),
            ExprKind::Binary(_, sides) => sides.iter().collect(),
            ExprKind::Traversal(base, steps) => {
                let indexes = steps.iter().filter_map(|step| match &step.kind {
                    AccessKind::Index(index) => Some(index),
                    _ => None,
                });
                [&**base].into_iter().chain(indexes).collect()
            }
            ExprKind::For(each) => {
                [Some(&each.collection), each.key.as_ref(), Some(&each.value), each.condition.as_ref()]
                    .into_iter()
                    .flatten()
                    .collect()
            }
        }
    }

    /// Calls `visit` on this expression and every one inside it, outermost first.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        self.children().into_iter().for_each(|child| child.walk(visit));
    }
}
