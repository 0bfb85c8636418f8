//! An argument whose value is edited in place, and the ways to add to a map or a list in it.

use crate::language::holding::{self, pairs};
use crate::language::site::Site;
use crate::language::subject::Subject;
use crate::rewrite::code::{Code, Place};
use crate::rewrite::cursor::Cursor;
use crate::rewrite::{List, layout};
use crate::syntax::{Attribute, Block, Expr, ExprKind, quote};
use crate::text::{Edit, Span};

/// The lists that Terraform reads as they are written.
const STATIC_LISTS: [&str; 5] =
    ["depends_on", "ignore_changes", "replace_triggered_by", "configuration_aliases", "experiments"];

#[derive(Clone, Copy)]
pub struct Argument<'a> {
    pub holder: &'a Block,
    pub attribute: &'a Attribute,
    pub value: &'a Expr,
    /// It may be run by a Terraform that has `map(...)` and `list(...)`, and not by one that lacks them.
    is_legacy: bool,
}

impl<'a> Argument<'a> {
    /// `None` if the site has no argument, or one that cannot be parsed.
    pub fn at(subject: &Subject, site: &Site<'a>) -> Option<Self> {
        let attribute = site.items.first()?.as_attribute()?;
        let value = attribute.expr().ok()?;
        let mut is_legacy = subject.pass.module.requirements().needs_legacy_syntax();
        value.walk(&mut |part| is_legacy |= holding::call_of(part, &["map", "list"]).is_some());
        Some(Self { holder: site.holder(), attribute, value, is_legacy })
    }

    /// Whether Terraform reads it as a list that is written out, and not as a value.
    pub fn is_static_list(self) -> bool {
        STATIC_LISTS.contains(&self.attribute.name())
    }

    /// `element` in quotes, if this list has it in that form of 0.11's.
    pub fn spelling_of(self, element: &Code) -> Code {
        let entries = holding::elements(self.value).filter(|_| self.is_static_list()).unwrap_or_default();
        let text = element.text();
        if entries.iter().any(|it| it.as_str() == Some(&text)) { Code::string(&text) } else { element.clone() }
    }

    /// Whether it is an `ignore_changes` that has one with entries in an earlier layer.
    pub fn overrides_ignore_changes(self, subject: &Subject) -> bool {
        let lifecycles = subject.resource.layers().filter_map(|layer| layer.body.block("lifecycle"));
        let lists = lifecycles.filter_map(|lifecycle| lifecycle.body.attribute("ignore_changes"));
        self.attribute.name() == "ignore_changes"
            && lists.take_while(|list| !std::ptr::eq(*list, self.attribute)).any(|list| list.value_text() != "[]")
    }

    /// Whether `part` is in a `"${ }"`, or is one.
    pub fn is_quoted(self, part: &Expr) -> bool {
        let mut is_quoted = false;
        self.value.walk(&mut |it| is_quoted |= matches!(it.kind, ExprKind::Wrapped(_)) && it.span.contains(part.span));
        is_quoted
    }

    /// Whether what is added to `part` is written for 0.11, which has no `{ }` or `[ ]` inside `"${ }"`.
    pub fn is_legacy_at(self, part: &Expr) -> bool {
        self.is_legacy && self.is_quoted(part)
    }

    /// `code` as an element or a function's argument in `part`.
    pub fn element_text(self, part: &Expr, code: &Code) -> String {
        if self.is_quoted(part) { Code::written(code.text()).at(Place::Element) } else { code.at(Place::Element) }
    }

    /// A map of one key, to join to `part`.
    pub fn new_map(self, part: &Expr, key: &str, value: &Code) -> String {
        match self.is_legacy_at(part) {
            true => format!("map({}, {})", quote(key), self.element_text(part, value)),
            false => Cursor::new_object(key, value, None).text(),
        }
    }

    /// A list of one element, to join to `part`.
    pub fn new_list(self, part: &Expr, element: &Code) -> String {
        let element = self.element_text(part, element);
        if self.is_legacy_at(part) { format!("list({element})") } else { format!("[{element}]") }
    }

    /// The elements of the tuple `part`, or the arguments of the call. A key and its value in `map(...)` are one.
    pub fn entries(self, part: &Expr) -> List<'a> {
        let entries = match pairs(part) {
            Some(pairs) => pairs.iter().map(|(key, value)| key.span.to(value.span)).collect(),
            None => part.unwrapped().children().iter().map(|child| child.span).collect(),
        };
        List::inside(self.holder, self.attribute, part.unwrapped().span, entries)
    }

    pub fn push(self, part: &Expr, entry: &str) -> Vec<Edit> {
        let list = self.entries(part);
        list.insert(list.entries.len(), entry)
    }

    /// Writes `before` and `after` around `part`, inside its `"${ }"` if it has one.
    pub fn wrap(self, part: &Expr, before: &str, after: &str) -> Vec<Edit> {
        let file = &self.attribute.file;
        let Span { start, end } = if let ExprKind::Wrapped(inner) = &part.kind { inner.span } else { part.span };
        vec![
            Edit::insert(file, start, before),
            Edit::insert(file, end, layout::reindent(after, "", file.indent_at(end))),
        ]
    }

    pub fn replace(self, part: &Expr, text: &str) -> Edit {
        let file = &self.attribute.file;
        Edit::replace(file, part.span, layout::reindent(text, "", file.indent_at(part.span.start)))
    }
}
