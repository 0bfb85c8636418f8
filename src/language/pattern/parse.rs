//! An expression with holes. Each `$` is respelled for the parser without moving a byte, so spans fit what was typed.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use regex::bytes::Regex;

use super::params::params_filled;
use crate::prose::excerpt;
use crate::rewrite::code::spliced;
use crate::syntax::lexer::{self, Bracket, Kind};
use crate::syntax::{Access, AccessKind, Expr, ExprKind, parse_masked};
use crate::text::{SourceFile, Span};

/// What starts a hole for any number of arguments, elements or fields.
const REST: &str = "$$$";

pub struct Pattern {
    /// As it was typed.
    pub file: Arc<SourceFile>,
    pub expr: Expr,
}

/// What a hole stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    One,
    Elements,
    Fields,
}

/// An argument, an element or a field.
#[derive(Clone, Copy)]
pub struct Item<'e> {
    pub key: Option<&'e Expr>,
    pub value: &'e Expr,
}

impl<'e> Item<'e> {
    pub fn all_in(expr: &'e Expr) -> Vec<Self> {
        match &expr.kind {
            ExprKind::Tuple(values) | ExprKind::Call { args: values, .. } => {
                values.iter().map(|value| Self { key: None, value }).collect()
            }
            ExprKind::Object(fields) => fields.iter().map(|(key, value)| Self { key: Some(key), value }).collect(),
            _ => Vec::new(),
        }
    }

    pub fn span(self) -> Span {
        self.key.unwrap_or(self.value).span.to(self.value.span)
    }
}

/// Whether the hole matches anything each time, and remembers nothing.
pub fn is_anonymous(hole: &str) -> bool {
    matches!(hole.trim_start_matches('$'), "" | "_")
}

impl Pattern {
    /// The error follows the name of what was typed.
    pub fn parse(text: &str, params: &BTreeMap<String, String>) -> Result<Self, String> {
        let Self { file, expr } = Self::parse_plain(text.trim())?;
        let filled = params_filled(&file, &expr, params).map_err(|problem| format!("is wrong: {}", problem.message))?;
        Self::parse_plain(&spliced(&file, expr.span, filled))
    }

    fn parse_plain(text: &str) -> Result<Self, String> {
        static HOLE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?-u)\$+\w*").unwrap());
        let file = SourceFile::new("", text);
        let (mut masked, mut written, mut open) = (file.bytes.clone(), Vec::new(), Vec::new());
        for (token, _) in lexer::tokens(&file, file.whole()) {
            match token.kind {
                Kind::Open(bracket) => open.push(bracket),
                Kind::Close(_) => _ = open.pop(),
                Kind::Word => {
                    for found in HOLE.find_iter(file.slice(token.span)) {
                        let span = Span::new(token.span.start + found.start(), token.span.start + found.end());
                        let hole = &text[span.range()];
                        let signs = hole.len() - hole.trim_start_matches('$').len();
                        let stand_in = match signs {
                            1 if hole.len() > 1 => "_",
                            3 if open.last() == Some(&Bracket::Brace) => "_=_",
                            3 => "___",
                            _ => return Err(format!("has `{hole}`, which is no hole; write `$NAME` or `$$$NAME`")),
                        };
                        masked[span.start..span.start + signs].copy_from_slice(stand_in.as_bytes());
                        written.push(span);
                    }
                }
                _ => {}
            }
        }
        let expr = parse_masked(&SourceFile::new("", masked), &file)
            .map_err(|mistake| format!("is not an HCL expression: {mistake}"))?;
        let pattern = Self { file, expr };
        let mut understood: Vec<_> = pattern.holes().into_iter().map(|(span, _)| span).collect();
        pattern.expr.walk_scoped(&mut |part, bound| {
            understood.extend(pattern.variables_of(part).into_iter().map(|(span, _)| span));
            understood
                .extend(matches!(&part.kind, ExprKind::Name(name) if bound.contains(&&**name)).then_some(part.span));
        });
        match written.into_iter().find(|span| !understood.contains(span)) {
            Some(span) if text[span.range()].starts_with(REST) => Err(format!(
                "has `{}` at `{}`, but such a hole stands only among arguments, elements or fields",
                &text[span.range()],
                excerpt(&text[span.start..])
            )),
            Some(span) => Err(format!(
                "has a hole in a name at `{}`; a hole is a whole value, key or attribute, and a minus needs blanks around it",
                excerpt(&text[span.start..])
            )),
            None => Ok(pattern),
        }
    }

    pub fn text(&self, span: Span) -> &str {
        str::from_utf8(self.file.slice(span)).unwrap_or_default()
    }

    pub fn excerpt(&self) -> String {
        excerpt(self.text(self.expr.span))
    }

    /// The hole that a value or a bare key is.
    pub fn hole(&self, expr: &Expr) -> Option<&str> {
        matches!(expr.kind, ExprKind::Name(_) | ExprKind::String(_)).then(|| self.single(expr.span))?
    }

    /// Where the hole in `.$NAME` is.
    pub fn name_hole(&self, step: &Access) -> Option<Span> {
        let AccessKind::Attribute(name) = &step.kind else { return None };
        Some(Span::new(step.span.end - name.len(), step.span.end)).filter(|span| self.single(*span).is_some())
    }

    fn single(&self, span: Span) -> Option<&str> {
        Some(self.text(span)).filter(|text| text.starts_with('$') && !text.starts_with(REST))
    }

    /// The `$$$` hole that an item is.
    pub fn rest(&self, item: Item) -> Option<&str> {
        Some(self.text(item.span()))
            .filter(|text| text.starts_with(REST) && matches!(item.value.kind, ExprKind::Name(_)))
    }

    /// Every hole, less the variables of its own `for` expressions.
    pub fn holes(&self) -> Vec<(Span, Takes)> {
        let mut holes = Vec::new();
        self.expr.walk_scoped(&mut |part, bound| {
            match &part.kind {
                ExprKind::Name(name) if !bound.contains(&&**name) && self.hole(part).is_some() => {
                    holes.push((part.span, Takes::One))
                }
                ExprKind::Traversal(_, steps) => {
                    holes.extend(steps.iter().filter_map(|step| Some((self.name_hole(step)?, Takes::One))))
                }
                _ => {}
            }
            for item in Item::all_in(part) {
                match (self.rest(item), item.key) {
                    (Some(_), None) => holes.push((item.span(), Takes::Elements)),
                    (Some(_), Some(_)) => holes.push((item.span(), Takes::Fields)),
                    (None, key) => {
                        holes.extend(key.filter(|key| self.hole(key).is_some()).map(|it| (it.span, Takes::One)))
                    }
                }
            }
        });
        holes
    }

    /// Where a `for` names its variables, and their names.
    pub fn variables_of<'e>(&self, expr: &'e Expr) -> Vec<(Span, &'e str)> {
        let ExprKind::For(each) = &expr.kind else { return Vec::new() };
        let head = lexer::tokens(&self.file, Span::new(expr.span.start, each.collection.span.start));
        let words = head.filter(|(token, _)| token.kind == Kind::Word).map(|(token, _)| token.span);
        let names = words.skip_while(|word| !self.file.slice(*word).ends_with(b"for")).skip(1);
        names.zip(each.key_name.iter().chain([&each.value_name]).map(String::as_str)).collect()
    }

    /// The first name of each reference that it spells out.
    pub fn roots(&self) -> Vec<&str> {
        let references = self.expr.free_references().into_iter();
        let spelled = references.filter(|reference| !self.text(reference.span).starts_with(['$']));
        spelled.filter_map(|reference| Some(reference.as_reference()?.0)).collect()
    }

    /// Text that every match holds, the rarest first as far as can be told.
    pub fn words(&self) -> Vec<String> {
        const COMMON: [&str; 8] = ["var", "local", "data", "module", "each", "value", "name", "for"];
        let mut words: Vec<_> = self.roots().into_iter().map(str::to_owned).collect();
        let mut directives = Vec::new();
        self.expr.walk(&mut |part| match &part.kind {
            ExprKind::Template(parts) => directives.extend(parts.iter().map(|part| part.span)),
            // Any other character may be written as an escape.
            ExprKind::String(text) if !self.text(part.span).starts_with('$') => words
                .extend(text.split(|it: char| !it.is_ascii_alphanumeric() && !"_-./:".contains(it)).map(str::to_owned)),
            _ if directives.contains(&part.span) => {}
            ExprKind::Call { name, .. } => words.extend(name.split("::").map(str::to_owned)),
            ExprKind::Traversal(_, steps) => {
                let names = steps.iter().filter(|step| step.is_dotted() && self.name_hole(step).is_none());
                words.extend(names.filter_map(Access::name).map(str::to_owned));
            }
            ExprKind::Null | ExprKind::Bool(_) => words.push(self.text(part.span).to_owned()),
            ExprKind::Binary(operator, _) => words.push(operator.to_string()),
            ExprKind::Unary(operator, _) => words.push(operator.to_string()),
            ExprKind::Conditional(_) => words.push("?".to_owned()),
            ExprKind::For(_) => words.push("for".to_owned()),
            _ => {}
        });
        words.retain(|word| !word.is_empty());
        words.sort_by_key(|word| std::cmp::Reverse(if COMMON.contains(&&**word) { 2 } else { word.len() }));
        words
    }
}
