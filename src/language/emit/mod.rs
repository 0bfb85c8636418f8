//! Turns a formula into code for the module: `old`, `self` and the rest become what the module wrote, and constants fold.

mod blocks;
mod guards;
mod questions;
mod term;

pub use guards::is_not_null;
pub use term::Term;

use super::formula::Formula;
use super::subject::Subject;
use crate::eval::{Scope, Value};
use crate::rewrite::code::{Code, For, Piece, Step, unused_name};
use crate::syntax::{self, Access, AccessKind, BinaryOperator, Block, Expr, ExprKind, Item, UnaryOperator};

#[derive(Clone)]
pub struct Bindings<'a, 'm> {
    subject: &'a Subject<'a, 'm>,
    names: Vec<(String, Term<'a>)>,
    /// Those of the `dynamic` blocks around the place that the code is for.
    iterators: Vec<String>,
    /// The code is for a `when`, and is never written.
    is_testing: bool,
}

pub enum Truth {
    Holds,
    Fails,
    Unknown,
}

impl<'a, 'm> Bindings<'a, 'm> {
    pub fn new(subject: &'a Subject<'a, 'm>) -> Self {
        let whole = Term::Definition(subject.resource);
        let empty = Self { subject, names: Vec::new(), iterators: Vec::new(), is_testing: false };
        empty.with("self", whole.clone()).with("item", whole).with("old", Term::Absent)
    }

    pub fn with(mut self, name: &str, term: Term<'a>) -> Self {
        self.names.push((name.to_owned(), term));
        self
    }

    /// For code that goes inside `blocks`.
    pub fn within(mut self, blocks: &[&Block]) -> Self {
        self.iterators
            .extend(blocks.iter().filter(|block| block.is_dynamic()).map(|block| block.iterator().into_owned()));
        self
    }

    fn get(&self, name: &str) -> Option<&Term<'a>> {
        self.names.iter().rev().find(|(bound, _)| bound == name).map(|(_, term)| term)
    }

    /// A name for a `for` variable or an iterator that hides nothing that the module's code may read here.
    pub fn unused_name(&self, hint: &str) -> String {
        let is_read_by = |term: &Term, name: &str| match term {
            Term::Code(code) => code.reads(name),
            Term::Fields(fields) => fields.iter().any(|(_, code)| code.reads(name)),
            _ => false,
        };
        unused_name(hint, |name| {
            self.iterators.iter().any(|iterator| iterator == name)
                || self.names.iter().any(|(_, term)| is_read_by(term, name))
                || self.subject.resource.layers().any(|layer| block_reads(layer, name))
        })
    }

    /// A condition that Terraform would fail on, such as `length(old) > 0` with no `old`, does not hold.
    pub fn test(&self, condition: &Formula) -> Truth {
        let code = Self { is_testing: true, ..self.clone() }.emit(condition, &condition.expr);
        let value = code.expr().map(|expr| self.subject.pass.evaluator.eval(expr, &Scope::default()));
        match value.as_ref().map_or((true, true), Value::outcomes) {
            (_, false) => Truth::Fails,
            (false, true) => Truth::Holds,
            (true, true) => Truth::Unknown,
        }
    }

    /// The code for the module, or `None` if it needs a value that the module does not have: a block, code from inside
    /// a `dynamic` one, or null in a template.
    pub fn value(&self, formula: &Formula) -> Option<Code> {
        match formula.is_verbatim {
            true => Some(Code::verbatim(&formula.file, formula.expr.span)),
            false => self.emit(formula, &formula.expr).writable(),
        }
    }

    /// Like [`value`](Self::value), but a null `old` stays null, since few conversions accept one. A formula that
    /// calls `nullable` or `null_if` sees to null itself.
    pub fn converted(&self, formula: &Formula) -> Option<Code> {
        let new = self.value(formula)?;
        if formula.is_verbatim {
            return Some(new);
        }
        // `strings` goes over the value, which fails for null, so there it takes a sign that the value is never null.
        let pass = self.subject.pass;
        let needs_guard = |old: &Code| pass.may_be_null(old) || formula.calls("strings") && !pass.is_never_null(old);
        let guarded = match self.get("old") {
            _ if formula.calls("nullable") || formula.calls("null_if") => new,
            Some(Term::Code(old)) if old.is_null() => old.clone(),
            Some(Term::Code(old)) if formula.uses("old") && old.text() != new.text() && needs_guard(old) => {
                Code::conditional(
                    self.guard(old.clone().binary(BinaryOperator::Eq, Code::null()), ""),
                    Code::null(),
                    new,
                )
            }
            _ => new,
        };
        Some(guarded)
    }

    fn emit(&self, formula: &Formula, expr: &Expr) -> Code {
        self.term(formula, expr).into_code()
    }

    fn term(&self, formula: &Formula, expr: &Expr) -> Term<'a> {
        let emit = |part| self.emit(formula, part);
        Term::Code(match &expr.kind {
            ExprKind::Name(name) if let Some(term) = self.get(name) => return term.clone(),
            ExprKind::Parenthesised(inner) | ExprKind::Wrapped(inner) => return self.term(formula, inner),
            ExprKind::Traversal(base, steps) => return self.traversal(formula, base, steps),
            ExprKind::Call { name, args, .. } if name == "definition" => {
                return self.definition(&emit(&args[0])).unwrap_or(Term::Absent);
            }
            ExprKind::Call { name, args, .. } if let Some(result) = self.answer(formula, name, args) => result,
            ExprKind::Conditional(parts) => {
                let [condition, then, otherwise] = &**parts;
                let condition = emit(condition);
                match settled(&condition).and_then(|value| value.boolean().ok()) {
                    Some(holds) => return self.term(formula, if holds { then } else { otherwise }),
                    None => {
                        let (then, otherwise) = (emit(then), emit(otherwise));
                        // A choice that may give the tested value itself has its mark by right.
                        let is_given = |value: &Code| [then.text(), otherwise.text()].contains(&value.text());
                        let is_guard = !self.is_testing
                            && guards::tested(&condition).is_some_and(|values| !values.iter().any(is_given));
                        let condition = if is_guard { self.guard(condition, &formula.text()) } else { condition };
                        Code::conditional(condition, then, otherwise)
                    }
                }
            }
            ExprKind::Unary(operator, operand) => match (operator, emit(operand)) {
                (UnaryOperator::Not, operand)
                    if matches!(operand.kind(), Some(ExprKind::Unary(UnaryOperator::Not, _))) =>
                {
                    operand.negated()
                }
                (_, operand) => Code::unary(*operator, operand).folded(),
            },
            ExprKind::Binary(operator, sides) => {
                let left = emit(&sides[0]);
                match (operator, settled(&left)) {
                    (BinaryOperator::And, Some(Value::Bool(false))) | (BinaryOperator::Or, Some(Value::Bool(true))) => {
                        left
                    }
                    (BinaryOperator::And | BinaryOperator::Or, Some(Value::Bool(_))) => emit(&sides[1]),
                    _ => left.binary(*operator, emit(&sides[1])).folded(),
                }
            }
            ExprKind::Template(parts) => Code::template(parts.iter().map(|part| match part.as_str() {
                Some(text) => Piece::Text(text.to_owned()),
                None => {
                    let value = emit(part);
                    Piece::Value(if value.is_null() { value.placeholder() } else { value })
                }
            })),
            ExprKind::For(each) => self.comprehension(formula, each),
            other => {
                // A string is copied as it is, and so a bare key stays bare.
                let parts = expr.children().into_iter().filter(|child| child.as_str().is_none());
                let built = Code::filled(&formula.file, expr, parts.map(|child| (child, emit(child))).collect());
                if matches!(other, ExprKind::Call { .. }) { built.folded() } else { built }
            }
        })
    }

    /// Its variables hide the formula's names, and are renamed where they would hide the module's.
    fn comprehension(&self, formula: &Formula, each: &syntax::For) -> Code {
        let mut inner = self.clone();
        let mut bind = |name: &String| {
            let written = inner.unused_name(name);
            inner.names.push((name.clone(), Term::Code(Code::written(&written))));
            written
        };
        let (key_name, value_name) = (each.key_name.as_ref().map(&mut bind), bind(&each.value_name));
        let emit = |part| inner.emit(formula, part);
        Code::for_each(For {
            key_name,
            value_name,
            collection: self.emit(formula, &each.collection),
            key: each.key.as_ref().map(emit),
            value: emit(&each.value),
            grouped: each.grouped,
            condition: each.condition.as_ref().map(emit),
        })
    }

    fn traversal(&self, formula: &Formula, base: &Expr, steps: &[Access]) -> Term<'a> {
        let is_param = matches!(&base.kind, ExprKind::Name(root) if root == "param" && self.get(root).is_none());
        match steps[0].name().filter(|_| is_param).and_then(|name| formula.params.get(name)) {
            Some(value) => self.follow(formula, Term::Code(Code::written(value)), &steps[1..]),
            None => self.follow(formula, self.term(formula, base), steps),
        }
    }

    fn follow(&self, formula: &Formula, term: Term<'a>, steps: &[Access]) -> Term<'a> {
        let Some((step, rest)) = steps.split_first() else { return term };
        let is_splat = matches!(step.kind, AccessKind::Splat);
        match &term {
            Term::Code(code) if code.is_null() => self.follow(formula, Term::Absent, steps),
            Term::Absent if is_splat => Term::Code(Code::tuple([])),
            Term::Absent => self.follow(formula, Term::Absent, rest),
            _ if is_splat && let Some(blocks) = term.each_block() => {
                let each = blocks.into_iter().map(|block| self.follow(formula, block, rest).into_code());
                Term::Code(Code::tuple(each.collect::<Vec<_>>()))
            }
            _ if let Some(field) = step.name().and_then(|name| term.field(name)) => self.follow(formula, field, rest),
            _ => {
                let emitted = |step: &Access| match &step.kind {
                    AccessKind::Attribute(name) => Step::Attribute(name.clone()),
                    AccessKind::Index(key) => Step::Index(self.emit(formula, key)),
                    AccessKind::LegacyIndex(index) => Step::LegacyIndex(*index),
                    AccessKind::Splat => Step::Splat,
                    AccessKind::LegacySplat => Step::LegacySplat,
                };
                Term::Code(term.into_code().traversed(steps.iter().map(emitted).collect::<Vec<_>>()))
            }
        }
    }
}

/// The value of a constant that can decide which code is written.
fn settled(code: &Code) -> Option<Value> {
    code.clone().writable()?.constant()
}

/// Whether anything in `block` reads `name` from outside the block.
fn block_reads(block: &Block, name: &str) -> bool {
    let is_own_iterator = block.is_dynamic() && block.iterator() == name;
    block.body.items.iter().any(|item| match item {
        Item::Attribute(attribute) if is_own_iterator && attribute.name() == "iterator" => false,
        Item::Attribute(attribute) => {
            attribute.value_text().contains(name) && attribute.expr().is_ok_and(|expr| expr.reads(name))
        }
        Item::Block(nested) => !is_own_iterator && block_reads(nested, name),
    })
}
