//! Turns a codemod's expression into code for the module: `old`, `self` and the rest become what the module wrote,
//! and constants fold.

mod blocks;
mod questions;
mod snippet;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::Arc;

pub use questions::QUESTIONS;
pub use snippet::{ANYWHERE, BASE, CONDITION, OPERAND, Snippet, spliced};

use super::subject::Subject;
use crate::eval::{Scope, Value};
use crate::model::Resource;
use crate::syntax::{Access, AccessKind, BinaryOperator, Block, Expr, ExprKind, Item, UnaryOperator};
use crate::text::SourceFile;

/// An expression in a codemod file.
pub struct Code {
    pub file: Arc<SourceFile>,
    pub expr: Expr,
    /// Each input's value as code.
    pub params: Arc<BTreeMap<String, String>>,
}

impl Code {
    pub fn text(&self) -> String {
        crate::prose::excerpt(&self.file.text(self.expr.span))
    }

    /// Whether it uses `name`.
    pub fn uses(&self, name: &str) -> bool {
        let mut found = false;
        self.expr.walk(&mut |part| found |= matches!(&part.kind, ExprKind::Name(used) if used == name));
        found
    }

    fn calls(&self, function: &str) -> bool {
        let mut found = false;
        self.expr.walk(&mut |part| found |= matches!(&part.kind, ExprKind::Call { name, .. } if name == function));
        found
    }
}

/// What a name in a codemod's expression stands for.
#[derive(Clone)]
pub enum Term<'a> {
    Code(Snippet),
    /// An argument or block that is not written. As code it is `null`.
    Absent,
    Definition(&'a Resource<'a>),
    /// The content of a block that is being worked in, so its iterator is in scope.
    Inside(&'a Block),
    /// Blocks, seen from outside.
    Blocks(Vec<&'a Block>),
    Fields(Vec<(&'static str, Snippet)>),
}

impl<'a> Term<'a> {
    pub fn of(items: &[&'a Item]) -> Self {
        match items {
            [] => Self::Absent,
            [Item::Attribute(attribute), ..] => Self::Code(Snippet::copied(&attribute.file, attribute.value)),
            _ => Self::Blocks(items.iter().filter_map(|item| item.as_block()).collect()),
        }
    }
}

#[derive(Clone)]
pub struct Bindings<'a, 'm> {
    subject: &'a Subject<'a, 'm>,
    names: Vec<(&'static str, Term<'a>)>,
    /// Something was used that has no meaning as a value here: a block, code from inside a `dynamic` one, or
    /// null in a template.
    is_stranded: Cell<bool>,
}

pub enum Truth {
    Holds,
    Fails,
    Unknown,
}

impl<'a, 'm> Bindings<'a, 'm> {
    pub fn new(subject: &'a Subject<'a, 'm>) -> Self {
        let whole = Term::Definition(subject.resource);
        Self {
            subject,
            names: vec![("self", whole.clone()), ("item", whole), ("old", Term::Absent)],
            is_stranded: false.into(),
        }
    }

    pub fn with(mut self, name: &'static str, term: Term<'a>) -> Self {
        self.names.push((name, term));
        self
    }

    fn get(&self, name: &str) -> Option<&Term<'a>> {
        self.names.iter().rev().find(|(bound, _)| *bound == name).map(|(_, term)| term)
    }

    /// A condition that Terraform would fail on, such as `length(old) > 0` with no `old`, does not hold.
    pub fn test(&self, condition: &Code) -> Truth {
        let value = self
            .emit(condition, &condition.expr)
            .expr
            .map(|expr| self.subject.pass.evaluator.eval(&expr, &Scope::default()));
        match value.as_ref().map_or((true, true), Value::outcomes) {
            (_, false) => Truth::Fails,
            (false, true) => Truth::Holds,
            (true, true) => Truth::Unknown,
        }
    }

    /// The code for the module, or `None` if it needs a value that the module does not have.
    pub fn value(&self, code: &Code) -> Option<Snippet> {
        self.is_stranded.set(false);
        Some(self.emit(code, &code.expr)).filter(|_| !self.is_stranded.get())
    }

    /// Like [`value`](Self::value), but a null `old` stays null, since few conversions accept one. Code that
    /// asks `nullable` sees to null itself.
    pub fn converted(&self, code: &Code) -> Option<Snippet> {
        let new = self.value(code)?;
        Some(match self.get("old") {
            _ if code.calls("nullable") => new,
            Some(Term::Code(old)) if old.is_null() => old.clone(),
            Some(Term::Code(old))
                if code.uses("old") && old.text() != new.text() && self.subject.pass.may_be_null(old) =>
            {
                Snippet::new(format!("{} == null ? null : {}", old.at(OPERAND), new.at(CONDITION)))
            }
            _ => new,
        })
    }

    fn emit(&self, code: &Code, expr: &Expr) -> Snippet {
        self.as_code(self.term(code, expr))
    }

    fn as_code(&self, term: Term) -> Snippet {
        match term {
            Term::Code(snippet) => snippet,
            Term::Absent => Snippet::new("null"),
            other => {
                self.is_stranded.set(true);
                // Not null and not empty, and otherwise unknown, which is all that a condition can ask of a block.
                Snippet::new(
                    if matches!(other, Term::Blocks(blocks) if blocks.iter().all(|block| block.is_dynamic())) {
                        "blocks"
                    } else {
                        "[block]"
                    },
                )
            }
        }
    }

    fn term(&self, code: &Code, expr: &Expr) -> Term<'a> {
        let emit = |part| self.emit(code, part);
        let rebuilt = |parts: Vec<(&Expr, String)>| {
            Snippet::new(spliced(&code.file, expr.span, parts.into_iter().map(|(part, text)| (part.span, text))))
        };
        Term::Code(match &expr.kind {
            ExprKind::Name(name) if let Some(term) = self.get(name) => return term.clone(),
            ExprKind::Parenthesised(inner) | ExprKind::Wrapped(inner) => return self.term(code, inner),
            ExprKind::Traversal(base, steps) => return self.traversal(code, base, steps),
            ExprKind::Call { name, args, .. } if let Some(result) = self.answer(code, name, args) => result,
            ExprKind::Conditional(parts) => match emit(&parts[0]) {
                condition if let Some(Ok(holds)) = condition.constant().map(|value| value.boolean()) => {
                    return self.term(code, &parts[2 - usize::from(holds)]);
                }
                condition => Snippet::new(format!(
                    "{} ? {} : {}",
                    condition.at(CONDITION),
                    emit(&parts[1]).at(CONDITION),
                    emit(&parts[2]).at(ANYWHERE)
                )),
            },
            ExprKind::Unary(operator, operand) => match (operator, emit(operand)) {
                (UnaryOperator::Not, ref operand)
                    if let Some(ExprKind::Unary(UnaryOperator::Not, inner)) = operand.kind() =>
                {
                    operand.part(inner.unwrapped())
                }
                (_, operand) => Snippet::new(format!("{operator}{}", operand.at(OPERAND))).folded(),
            },
            ExprKind::Binary(operator, sides) => {
                let (left, level) = (emit(&sides[0]), CONDITION + operator.precedence());
                match (operator, left.constant()) {
                    (BinaryOperator::And, Some(Value::Bool(false))) | (BinaryOperator::Or, Some(Value::Bool(true))) => {
                        left
                    }
                    (BinaryOperator::And | BinaryOperator::Or, Some(Value::Bool(_))) => emit(&sides[1]),
                    _ => Snippet::new(format!("{} {operator} {}", left.at(level), emit(&sides[1]).at(level + 1)))
                        .folded(),
                }
            }
            ExprKind::Template(parts) => {
                let interpolated = parts.iter().filter(|part| matches!(part.kind, ExprKind::Wrapped(_)));
                rebuilt(interpolated.map(|part| (part, self.in_template(&emit(part)))).collect())
            }
            other => {
                let built =
                    rebuilt(expr.children().into_iter().map(|child| (child, emit(child).at(ANYWHERE))).collect());
                if matches!(other, ExprKind::Call { .. }) { built.folded() } else { built }
            }
        })
    }

    fn traversal(&self, code: &Code, base: &Expr, steps: &[Access]) -> Term<'a> {
        if let (ExprKind::Name(root), Some(value)) =
            (&base.kind, steps[0].name().and_then(|name| code.params.get(name)))
            && root == "param"
        {
            return Term::Code(Snippet::new(value));
        }
        self.follow(code, self.term(code, base), steps)
    }

    fn follow(&self, code: &Code, mut term: Term<'a>, steps: &[Access]) -> Term<'a> {
        for (position, step) in steps.iter().enumerate() {
            let is_splat = matches!(step.kind, AccessKind::Splat);
            term = match (term, step.name()) {
                (Term::Absent, _) if is_splat => return Term::Code(Snippet::new("[]")),
                (Term::Blocks(blocks), _) if is_splat && !blocks.iter().any(|block| block.is_dynamic()) => {
                    let each = |block| self.as_code(self.follow(code, Term::Inside(block), &steps[position + 1..]));
                    let elements: Vec<_> = blocks.into_iter().map(|block| each(block).at(ANYWHERE)).collect();
                    return Term::Code(Snippet::new(format!("[{}]", elements.join(", "))));
                }
                (Term::Absent, _) => Term::Absent,
                (Term::Definition(resource), Some(name)) => Term::of(&resource.items(name)),
                (Term::Inside(block), Some(name)) => Term::of(&block.body.named(name).collect::<Vec<_>>()),
                (Term::Blocks(blocks), Some(name)) if let [block] = blocks[..] => self.look_into(block, name),
                (Term::Fields(fields), Some(name)) => fields
                    .into_iter()
                    .find(|(field, _)| *field == name)
                    .map_or(Term::Absent, |(_, value)| Term::Code(value)),
                (Term::Code(object), _) if object.is_null() => Term::Absent,
                (Term::Code(ref object), Some(name))
                    if let Some(field) = object.expr.as_ref().and_then(|expr| expr.unwrapped().field(name)) =>
                {
                    Term::Code(object.part(field))
                }
                (Term::Code(ref object), Some(_)) if matches!(object.kind(), Some(ExprKind::Object(fields)) if fields.iter().all(|(key, _)| key.as_str().is_some())) => {
                    Term::Absent
                }
                (Term::Code(other), _) => {
                    let index = if let AccessKind::Index(index) = &step.kind {
                        Some((index.span, self.emit(code, index).at(ANYWHERE)))
                    } else {
                        None
                    };
                    Term::Code(Snippet::new(other.at(BASE) + &spliced(&code.file, step.span, index)))
                }
                _ => {
                    self.is_stranded.set(true);
                    Term::Code(Snippet::new("blocks"))
                }
            };
        }
        term
    }

    fn look_into(&self, block: &'a Block, name: &str) -> Term<'a> {
        let items: Vec<_> = block.content().iter().flat_map(|content| content.body.named(name)).collect();
        let uses_iterator = |item: &&Item| item.file().text(item.span()).contains(&format!("{}.", block.iterator()));
        self.is_stranded.set(self.is_stranded.get() || block.is_dynamic() && items.iter().any(uses_iterator));
        Term::of(&items)
    }

    /// `value` as a part of a quoted template.
    fn in_template(&self, value: &Snippet) -> String {
        self.is_stranded.set(self.is_stranded.get() || value.is_null());
        let constant = value.constant().and_then(|value| value.as_text()).map(|text| crate::syntax::quote(&text));
        match constant.or_else(|| value.is_quoted().then(|| value.text())) {
            // A `$` or `%` at the end could join a `{` after it.
            Some(quoted) if !quoted.ends_with("$\"") && !quoted.ends_with("%\"") => {
                quoted[1..quoted.len() - 1].to_owned()
            }
            _ => format!("${{{}}}", value.at(ANYWHERE)),
        }
    }
}
