//! Parses an expression with hcl-edit, and converts the result to [`Expr`].

use hcl_edit::Span as _;
use hcl_edit::expr::{Expression, ObjectKey, TraversalOperator};
use hcl_edit::template::{Directive, Element, Strip, Template};

use super::mask::{Heredoc, Masked};
use super::{Access, AccessKind, Expr, ExprKind, For};
use crate::limits;
use crate::prose::excerpt;
use crate::text::{Problem, SourceFile, Span};

pub fn parse_expression(file: &SourceFile, span: Span) -> Result<Expr, Problem> {
    if span.len() > limits::EXPRESSION_BYTES {
        let message = format!("this expression is past the limit of {} MiB", limits::EXPRESSION_BYTES >> 20);
        return Err(Problem::at(file, span.start, message));
    }
    let masked = Masked::new(file, span)?;
    let lowering = Lowering { file, masked: &masked, base: span.start };
    lowering.expr(&hcl_edit::parser::parse_expr(&masked.text(span)).map_err(|error| lowering.problem(&error))?)
}

/// Parses an expression that someone typed by itself. The error says where in it the mistake is.
pub fn parse_typed(file: &SourceFile) -> Result<Expr, String> {
    parse_masked(file, file)
}

/// [`parse_typed`] for a `file` that respells parts of what was `typed`, without moving a byte.
pub fn parse_masked(file: &SourceFile, typed: &SourceFile) -> Result<Expr, String> {
    parse_expression(file, file.whole()).map_err(|problem| {
        let error = hcl_edit::parser::parse_expr(&file.text(file.whole())).err();
        let rest = error.map(|error| typed.text(Span::new(error.location().offset(), file.bytes.len())));
        let place = match rest.as_deref().map(excerpt) {
            Some(rest) if rest.is_empty() => " at its end".to_owned(),
            Some(rest) => format!(" at `{rest}`"),
            None => String::new(),
        };
        format!("{}{place}", problem.message)
    })
}

struct Lowering<'a> {
    file: &'a SourceFile,
    masked: &'a Masked,
    /// Where the text that hcl-edit was given starts in the file.
    base: usize,
}

type Lowered = Result<Expr, Problem>;

impl Lowering<'_> {
    fn problem(&self, error: &hcl_edit::parser::Error) -> Problem {
        Problem::at(self.file, self.base + error.location().offset(), error.message())
    }

    fn span(&self, range: Option<std::ops::Range<usize>>) -> Span {
        let range = range.unwrap_or_default();
        Span::new(self.base + range.start, self.base + range.end)
    }

    fn all<'e>(&self, nodes: impl IntoIterator<Item = &'e Expression>) -> Result<Vec<Expr>, Problem> {
        nodes.into_iter().map(|node| self.expr(node)).collect()
    }

    fn expr(&self, node: &Expression) -> Lowered {
        let mut span = self.span(node.span());
        let kind = match node {
            Expression::Null(_) => ExprKind::Null,
            Expression::Bool(value) => ExprKind::Bool(*value.value()),
            Expression::Number(number) => ExprKind::Number(number.value().as_f64().unwrap_or(f64::NAN)),
            Expression::String(_) if let Some(heredoc) = self.masked.heredocs.get(&span.start) => {
                self.heredoc(heredoc)?
            }
            Expression::String(text) => ExprKind::String(text.value().clone()),
            Expression::HeredocTemplate(_) => {
                return Err(Problem::at(self.file, span.start, "this heredoc cannot be read"));
            }
            Expression::StringTemplate(template) => match template.iter().collect::<Vec<_>>()[..] {
                [Element::Interpolation(only)] => ExprKind::Wrapped(Box::new(self.expr(&only.expr)?)),
                _ => self.template(template, Trim::default())?.kind,
            },
            Expression::Parenthesis(inner) => ExprKind::Parenthesised(Box::new(self.expr(inner.inner())?)),
            Expression::Variable(name) => ExprKind::Name(name.as_str().to_owned()),
            Expression::Array(elements) => ExprKind::Tuple(self.all(elements.iter())?),
            Expression::Object(object) => {
                let fields = object.iter().map(|(key, value)| Ok((self.key(key)?, self.expr(value.expr())?)));
                ExprKind::Object(fields.collect::<Result<_, Problem>>()?)
            }
            Expression::Conditional(choice) => {
                let parts =
                    [self.expr(&choice.cond_expr)?, self.expr(&choice.true_expr)?, self.expr(&choice.false_expr)?];
                span = parts[0].span.to(parts[2].span);
                ExprKind::Conditional(Box::new(parts))
            }
            Expression::FuncCall(call) => {
                let words: Vec<_> =
                    call.name.namespace.iter().chain([&call.name.name]).map(|word| word.as_str()).collect();
                ExprKind::Call {
                    name: words.join("::"),
                    args: self.all(call.args.iter())?,
                    expand_last: call.args.expand_final(),
                }
            }
            Expression::Traversal(traversal) => {
                let steps = traversal
                    .operators
                    .iter()
                    .map(|step| Ok(Access { span: self.span(step.span()), kind: self.access(step)? }));
                ExprKind::Traversal(Box::new(self.expr(&traversal.expr)?), steps.collect::<Result<_, Problem>>()?)
            }
            Expression::UnaryOp(unary) => ExprKind::Unary(*unary.operator.value(), Box::new(self.expr(&unary.expr)?)),
            Expression::BinaryOp(binary) => {
                let sides = [self.expr(&binary.lhs_expr)?, self.expr(&binary.rhs_expr)?];
                span = sides[0].span.to(sides[1].span);
                ExprKind::Binary(*binary.operator.value(), Box::new(sides))
            }
            Expression::ForExpr(each) => ExprKind::For(Box::new(For {
                key_name: each.intro.key_var.as_ref().map(|name| name.as_str().to_owned()),
                value_name: each.intro.value_var.as_str().to_owned(),
                collection: self.expr(&each.intro.collection_expr)?,
                key: each.key_expr.as_ref().map(|key| self.expr(key)).transpose()?,
                value: self.expr(&each.value_expr)?,
                grouped: each.grouping,
                condition: each.cond.as_ref().map(|condition| self.expr(&condition.expr)).transpose()?,
            })),
        };
        Ok(Expr { span, kind })
    }

    fn key(&self, key: &ObjectKey) -> Lowered {
        let span = self.span(key.span());
        let written = self.file.text(span);
        let name = match key {
            ObjectKey::Ident(_) | ObjectKey::Expression(Expression::Null(_)) => &written,
            ObjectKey::Expression(Expression::String(_)) if !written.contains(['\\', '{', '<']) => {
                written.trim_matches('"')
            }
            ObjectKey::Expression(node) => return self.expr(node),
        };
        Ok(Expr { span, kind: ExprKind::String(name.to_owned()) })
    }

    fn access(&self, step: &TraversalOperator) -> Result<AccessKind, Problem> {
        Ok(match step {
            TraversalOperator::GetAttr(name) => AccessKind::Attribute(name.as_str().to_owned()),
            TraversalOperator::Index(index) => AccessKind::Index(self.expr(index)?),
            TraversalOperator::LegacyIndex(index) => AccessKind::LegacyIndex(*index.value()),
            TraversalOperator::FullSplat(_) => AccessKind::Splat,
            TraversalOperator::AttrSplat(_) => AccessKind::LegacySplat,
        })
    }

    /// `trim` says whether a `~` outside the template eats the blanks at its start and at its end.
    fn template(&self, template: &Template, trim: Trim) -> Lowered {
        let elements: Vec<_> = template.iter().collect();
        let mut parts = Vec::with_capacity(elements.len());
        for (index, element) in elements.iter().enumerate() {
            let span = self.span(element.span());
            parts.push(match element {
                Element::Literal(text) => {
                    let mut text = text.as_str();
                    if index.checked_sub(1).map_or(trim.start, |before| strips(elements[before]).1.strip_end()) {
                        text = text.trim_start();
                    }
                    if elements.get(index + 1).map_or(trim.end, |after| strips(after).0.strip_start()) {
                        text = text.trim_end();
                    }
                    Expr { span, kind: ExprKind::String(text.to_owned()) }
                }
                Element::Interpolation(interpolation) => {
                    Expr { span, kind: ExprKind::Wrapped(Box::new(self.expr(&interpolation.expr)?)) }
                }
                Element::Directive(directive) => Expr { span, kind: self.directive(directive, span)? },
            });
        }
        Ok(Expr { span: self.span(template.span()), kind: ExprKind::Template(parts) })
    }

    fn directive(&self, directive: &Directive, span: Span) -> Result<ExprKind, Problem> {
        let empty = Expr { span, kind: ExprKind::String(String::new()) };
        let between = |template, before: Strip, after: Strip| {
            self.template(template, Trim { start: before.strip_end(), end: after.strip_start() })
        };
        Ok(match directive {
            Directive::If(choice) => {
                let (start, end) = (&choice.if_expr, choice.endif_expr.strip);
                let then =
                    between(&start.template, start.strip, choice.else_expr.as_ref().map_or(end, |other| other.strip))?;
                let otherwise =
                    choice.else_expr.as_ref().map_or(Ok(empty), |other| between(&other.template, other.strip, end))?;
                ExprKind::Conditional(Box::new([self.expr(&start.cond_expr)?, then, otherwise]))
            }
            Directive::For(repeat) => {
                let start = &repeat.for_expr;
                let each = For {
                    key_name: start.key_var.as_ref().map(|name| name.as_str().to_owned()),
                    value_name: start.value_var.as_str().to_owned(),
                    collection: self.expr(&start.collection_expr)?,
                    key: None,
                    value: between(&start.template, start.strip, repeat.endfor_expr.strip)?,
                    grouped: false,
                    condition: None,
                };
                let args = vec![empty, Expr { span, kind: ExprKind::For(Box::new(each)) }];
                ExprKind::Call { name: "join".to_owned(), args, expand_last: false }
            }
        })
    }

    fn heredoc(&self, heredoc: &Heredoc) -> Result<ExprKind, Problem> {
        let inner = Lowering { base: heredoc.content.start, ..*self };
        let template = hcl_edit::parser::parse_template(&self.masked.text(heredoc.content))
            .map_err(|error| inner.problem(&error))?;
        let mut lowered = inner.template(&template, Trim::default())?;
        if let ExprKind::Template(parts) = &mut lowered.kind {
            if heredoc.indented {
                dedent(parts);
            }
            if let [Expr { kind: text @ ExprKind::String(_), .. }] = &parts[..] {
                return Ok(text.clone());
            }
        }
        Ok(lowered.kind)
    }
}

/// Which ends of a template lose their blanks, by a `~` just outside it.
#[derive(Clone, Copy, Default)]
struct Trim {
    start: bool,
    end: bool,
}

/// The strip markers at the two ends of a template element.
fn strips(element: &Element) -> (Strip, Strip) {
    match element {
        Element::Literal(_) => (Strip::None, Strip::None),
        Element::Interpolation(interpolation) => (interpolation.strip, interpolation.strip),
        Element::Directive(directive) => match &**directive {
            Directive::If(choice) => (choice.if_expr.strip, choice.endif_expr.strip),
            Directive::For(repeat) => (repeat.for_expr.strip, repeat.endfor_expr.strip),
        },
    }
}

/// Removes the indentation that all lines of a `<<-` heredoc share. Blank lines do not count, and are left alone.
fn dedent(parts: &mut [Expr]) {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let is_blank = |line: &str| line.ends_with('\n') && line.trim().is_empty();
    let mut shared = usize::MAX;
    for removing in [false, true] {
        let mut at_line_start = true;
        for part in parts.iter_mut() {
            let ExprKind::String(text) = &mut part.kind else {
                if at_line_start {
                    shared = 0;
                }
                at_line_start = false;
                continue;
            };
            let mut kept = String::new();
            for line in text.split_inclusive('\n') {
                let counts = at_line_start && !is_blank(line);
                at_line_start = line.ends_with('\n');
                shared = if counts { shared.min(indent(line)) } else { shared };
                kept.push_str(if counts && removing { &line[shared..] } else { line });
            }
            *text = kept;
        }
    }
}
