//! Builds expressions. Constructors make a tree whose leaves are code as someone wrote it, and one printer adds the
//! parentheses and escapes that the tree needs to mean the same as text.

mod fields;
mod likeness;
mod print;
mod simplify;
mod written;

use std::cell::OnceCell;
use std::rc::Rc;

pub use fields::fields_replaced;
pub use likeness::is_same_node;
pub use print::{Place, interpolated};
pub use written::spliced;

use super::layout;
use crate::syntax::{Attribute, BinaryOperator, Expr, ExprKind, UnaryOperator, quote};
use crate::text::{SourceFile, Span};
use written::Written;

/// An expression. Its text has no indentation before its first line. It is cheap to clone.
#[derive(Clone)]
pub struct Code {
    node: Rc<Node>,
    /// A built tree as it reads once it is printed.
    printed: Rc<OnceCell<Written>>,
    has_placeholder: bool,
}

enum Node {
    Written(Written),
    Unary(UnaryOperator, Code),
    Binary(BinaryOperator, [Code; 2]),
    Conditional([Code; 3]),
    Call(&'static str, Vec<Code>),
    Tuple(Vec<Code>),
    Traversal(Code, Vec<Step>),
    Template(Vec<Piece>),
    For(For),
}

pub enum Step {
    Attribute(String),
    Index(Code),
    /// `.0`
    LegacyIndex(u64),
    Splat,
    /// `.*`
    LegacySplat,
}

/// A part of a quoted template.
#[derive(Clone)]
pub enum Piece {
    Text(String),
    Value(Code),
}

/// A `for` expression. With a `key` it makes an object, and otherwise a tuple.
pub struct For {
    pub key_name: Option<String>,
    pub value_name: String,
    pub collection: Code,
    pub key: Option<Code>,
    pub value: Code,
    pub grouped: bool,
    pub condition: Option<Code>,
}

impl For {
    /// `[for NAME in COLLECTION : VALUE]`
    pub fn new(name: &str, collection: Code, value: Code) -> Self {
        let value_name = name.to_owned();
        Self { key_name: None, value_name, collection, key: None, value, grouped: false, condition: None }
    }
}

impl Node {
    fn children(&self) -> Vec<&Code> {
        match self {
            Self::Written(_) => Vec::new(),
            Self::Unary(_, operand) => vec![operand],
            Self::Binary(_, sides) => sides.iter().collect(),
            Self::Conditional(parts) => parts.iter().collect(),
            Self::Call(_, parts) | Self::Tuple(parts) => parts.iter().collect(),
            Self::Traversal(base, steps) => {
                let indexes =
                    steps.iter().filter_map(|step| if let Step::Index(key) = step { Some(key) } else { None });
                [base].into_iter().chain(indexes).collect()
            }
            Self::Template(pieces) => pieces
                .iter()
                .filter_map(|piece| if let Piece::Value(value) = piece { Some(value) } else { None })
                .collect(),
            Self::For(each) => {
                [&each.collection, &each.value].into_iter().chain(&each.key).chain(&each.condition).collect()
            }
        }
    }
}

/// Constructors.
impl Code {
    fn new(node: Node) -> Self {
        let has_placeholder = node.children().iter().any(|child| child.has_placeholder);
        Self { node: Rc::new(node), printed: Rc::default(), has_placeholder }
    }

    /// A leaf, which keeps its bytes and comments. One that cannot be parsed is still fit to be copied.
    pub fn written(text: impl Into<String>) -> Self {
        Self::new(Node::Written(Written::new(text.into())))
    }

    pub fn copied(file: &SourceFile, span: Span) -> Self {
        Self::written(Self::lifted(file, span))
    }

    /// A [copy](Self::copied) that keeps its `"${ }"` wherever it goes, as 0.11 needs.
    pub fn verbatim(file: &SourceFile, span: Span) -> Self {
        Self::new(Node::Written(Written { is_verbatim: true, ..Written::new(Self::lifted(file, span)) }))
    }

    fn lifted(file: &SourceFile, span: Span) -> String {
        layout::lift(file, span).replace("\r\n", "\n")
    }

    pub fn value_of(attribute: &Attribute) -> Self {
        Self::copied(&attribute.file, attribute.value)
    }

    /// `expr` in its own layout, with each of `parts`, which are its children and in order, replaced.
    pub fn filled(file: &SourceFile, expr: &Expr, parts: Vec<(&Expr, Self)>) -> Self {
        let text = |(part, code): &(&Expr, Self)| (part.span, code.at(Place::of_child(expr, part)));
        let filled = Self::written(spliced(file, expr.span, parts.iter().map(text)));
        Self { has_placeholder: parts.iter().any(|(_, code)| code.has_placeholder), ..filled }
    }

    pub fn null() -> Self {
        Self::written("null")
    }

    pub fn bool(value: bool) -> Self {
        Self::written(value.to_string())
    }

    pub fn number(value: usize) -> Self {
        Self::written(value.to_string())
    }

    pub fn string(text: &str) -> Self {
        Self::written(quote(text))
    }

    pub fn unary(operator: UnaryOperator, operand: Self) -> Self {
        Self::new(Node::Unary(operator, operand))
    }

    pub fn binary(self, operator: BinaryOperator, right: Self) -> Self {
        Self::new(Node::Binary(operator, [self, right]))
    }

    /// `self != null`
    pub fn not_null(self) -> Self {
        self.binary(BinaryOperator::NotEq, Self::null())
    }

    pub fn conditional(condition: Self, then: Self, otherwise: Self) -> Self {
        Self::new(Node::Conditional([condition, then, otherwise]))
    }

    pub fn call(function: &'static str, args: impl Into<Vec<Self>>) -> Self {
        Self::new(Node::Call(function, args.into()))
    }

    pub fn tuple(elements: impl Into<Vec<Self>>) -> Self {
        Self::new(Node::Tuple(elements.into()))
    }

    /// The steps apply to the whole of `self`, even if that ends in a splat.
    pub fn traversed(self, steps: impl Into<Vec<Step>>) -> Self {
        Self::new(Node::Traversal(self, steps.into()))
    }

    pub fn attribute(self, name: &str) -> Self {
        self.traversed([Step::Attribute(name.to_owned())])
    }

    pub fn index(self, key: Self) -> Self {
        self.traversed([Step::Index(key)])
    }

    /// A string made of `pieces`. Values that are constants or plain templates are merged into it.
    pub fn template(pieces: impl IntoIterator<Item = Piece>) -> Self {
        match &simplify::merged(pieces)[..] {
            // `"${x}"` would be `x` itself, of whatever type.
            [Piece::Value(only)] => Self::call("tostring", [only.clone()]),
            pieces => Self::new(Node::Template(pieces.to_vec())),
        }
    }

    pub fn for_each(each: For) -> Self {
        Self::new(Node::For(each))
    }

    /// If it is a `<<-` heredoc, the same text with its last line at `indent`.
    pub fn with_heredoc_at(self, indent: impl FnOnce() -> String) -> Self {
        let text = self.text();
        let Some((opening, body)) = text.split_once('\n').filter(|_| text.starts_with("<<-")) else { return self };
        let (last, indent) = (body.rsplit('\n').next().unwrap_or_default(), indent());
        let old = &last[..last.len() - last.trim_start().len()];
        let moved = |line: &str| match line.strip_prefix(old).filter(|_| !line.trim().is_empty()) {
            Some(rest) => format!("\n{indent}{rest}"),
            None => format!("\n{line}"),
        };
        let new = Self::written(opening.to_owned() + &body.split('\n').map(moved).collect::<String>());
        if self.expr().is_some_and(|expr| new.is_written_as(self.file(), expr)) { new } else { self }
    }

    /// This code as a stand-in for a value that has no expression. It can be evaluated, but must not be written.
    pub fn placeholder(self) -> Self {
        Self { has_placeholder: true, ..self }
    }
}

/// Reading.
impl Code {
    fn parsed(&self) -> &Written {
        match &*self.node {
            Node::Written(written) => written,
            built => self.printed.get_or_init(|| Written::new(print::print(built))),
        }
    }

    /// `None` if it holds a [placeholder](Self::placeholder).
    pub fn writable(self) -> Option<Self> {
        (!self.has_placeholder).then_some(self)
    }

    /// The text as an argument's whole value.
    pub fn text(&self) -> String {
        self.at(Place::Argument)
    }

    pub fn expr(&self) -> Option<&Expr> {
        self.parsed().expr.as_ref()
    }

    /// What the spans in [`expr`](Self::expr) are of.
    pub fn file(&self) -> &SourceFile {
        &self.parsed().file
    }

    /// What it is, inside any parentheses.
    pub fn kind(&self) -> Option<&ExprKind> {
        self.expr().map(|expr| &expr.unwrapped().kind)
    }

    pub fn is_null(&self) -> bool {
        matches!(self.kind(), Some(ExprKind::Null))
    }

    /// The text for a place where a line ends right after it, which spares a heredoc its parentheses.
    pub fn at_line_end(&self) -> String {
        self.at(if self.parsed().ends_in_heredoc() { Place::Argument } else { Place::Element })
    }

    pub fn reads(&self, name: &str) -> bool {
        self.expr().is_some_and(|expr| expr.reads(name))
    }

    /// A part of [`expr`](Self::expr).
    pub fn part(&self, part: &Expr) -> Self {
        self.slice(part.span)
    }

    pub fn slice(&self, span: Span) -> Self {
        Self { has_placeholder: self.has_placeholder, ..Self::copied(&self.parsed().file, span) }
    }

    /// The literal tuple, object or call that this is, with some of its children, in order, replaced.
    pub fn with_parts(&self, parts: Vec<(&Expr, Self)>) -> Self {
        let Some(expr) = self.expr() else { return self.clone() };
        let filled = Self::filled(&self.parsed().file, expr.unwrapped(), parts);
        Self { has_placeholder: self.has_placeholder || filled.has_placeholder, ..filled }
    }

    /// The text before and after its one use of `name`, such that any reference can go between and any step after.
    pub fn around(&self, name: &str) -> Option<(String, String)> {
        let text = self.at(Place::Base);
        let whole = Self::written(&text);
        let references = whole.expr()?.free_references();
        let mut uses = references.iter().filter(|part| part.as_reference().is_some_and(|(root, _)| root == name));
        let start = uses.next().filter(|_| uses.next().is_none())?.span.start;
        Some((text[..start].to_owned(), text[start + name.len()..].to_owned()))
    }
}

/// `hint`, or a numbered form of it that is not taken.
pub fn unused_name(hint: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{hint}_{number}"));
    [hint.to_owned()].into_iter().chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use BinaryOperator::*;

    fn code(text: &str) -> Code {
        Code::written(text)
    }

    #[track_caller]
    fn prints(built: Code, text: &str) {
        assert_eq!(built.text(), text);
        assert!(built.expr().is_some(), "{text} does not parse");
    }

    #[test]
    fn parentheses_go_only_where_they_are_needed() {
        prints(code("a || b").binary(And, code("c && d")), "(a || b) && (c && d)");
        prints(code("a * b").binary(Minus, code("c * d")), "a * b - c * d");
        prints(code("a == b").not_null(), "(a == b) != null");
        prints(Code::unary(UnaryOperator::Not, code("\"${a && b}\"")), "!(a && b)");
        prints(Code::conditional(code("a ? b : c"), code("d"), code("e ? f : g")), "(a ? b : c) ? d : (e ? f : g)");
        prints(Code::call("f", [code("a /* why */ ? b : c")]), "f(a /* why */ ? b : c)");
    }

    #[test]
    fn a_step_applies_to_the_whole_of_a_splat() {
        prints(code("a[*].id").index(Code::number(0)), "(a[*].id)[0]");
        prints(code("a.*.id").attribute("b"), "(a.*.id).b");
        prints(code("a").traversed([Step::Splat, Step::Attribute("b".into())]).index(code("0")), "(a[*].b)[0]");
        prints(code("a[*].id").not_null(), "a[*].id != null");
    }

    #[test]
    fn heredocs_and_line_breaks_are_closed_off() {
        prints(code("<<A\nx\nA"), "<<A\nx\nA");
        prints(Code::tuple([code("c ? 1 : <<A\nx\nA")]), "[(c ? 1 : <<A\nx\nA\n)]");
        prints(code("a # why\n|| b"), "(a # why\n|| b)");
    }

    #[test]
    fn a_key_that_is_not_a_quoted_string_is_computed() {
        let with_key = |key| {
            let object = code("{ (k) = 1 }");
            let Some(ExprKind::Object(fields)) = object.kind() else { unreachable!() };
            object.with_parts(vec![(&fields[0].0, code(key))])
        };
        prints(with_key("var.k"), "{ (var.k) = 1 }");
        prints(with_key("name"), "{ (name) = 1 }");
        prints(with_key("\"a-${b}\""), "{ \"a-${b}\" = 1 }");
    }

    #[test]
    fn text_that_meets_in_a_template_stays_text() {
        let joined = |text: &str, value| Code::template([Piece::Text(text.to_owned()), Piece::Value(code(value))]);
        prints(joined("%", r#""{x}""#), r#""%%{x}""#);
        prints(joined("$", r#""{x}-${y}""#), r#""$${x}-${y}""#);
        prints(joined("a$$", "y"), r#""a${"$$"}${y}""#);
        prints(joined("a ", r#""${~y} b""#), r#""a ${y} b""#);
        prints(joined("a", r#""%{if b}c%{endif}""#), r#""a${"%{if b}c%{endif}"}""#);
        prints(joined("", "y"), "tostring(y)");
        prints(joined("a", "{ b = 1 }[y]"), r#""a${ { b = 1 }[y]}""#);
        prints(joined("n", "12345678901234567890"), r#""n${12345678901234567890}""#);
    }

    #[test]
    fn fields_are_replaced_only_where_the_name_means_the_same() {
        let replaced = |text| code(text).with_fields("it", |_| code("x + 1")).map(|code| code.text());
        assert_eq!(replaced("it.value").unwrap(), "x + 1");
        assert_eq!(
            replaced("[it.key.a, \"it.key\", [for it in it.a : it.b]]").unwrap(),
            "[(x + 1).a, \"it.key\", [for it in (x + 1) : it.b]]"
        );
        assert_eq!(replaced("[for x in y : it.value]"), None);
        assert_eq!(replaced("f(it)"), None);
    }

    #[test]
    fn a_placeholder_is_never_writable() {
        let built = Code::tuple([code("a").placeholder()]).index(Code::number(0));
        assert!(built.part(built.expr().unwrap()).writable().is_none() && built.writable().is_none());
    }
}
