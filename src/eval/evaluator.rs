//! Evaluates expressions in one module.

use std::cell::{LazyCell, OnceCell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::rc::Rc;

use super::budget::{self, Budget};
use super::types::Type;
use super::uncertain::for_all;
use super::value::{Kind, Nature, Value};
use super::variables::{Sources, Variables};
use super::{exact, functions, operators};
use crate::model::{Context, Module, Reach};
use crate::syntax::{Access, AccessKind, Attribute, BinaryOperator, Expr, ExprKind, For};

const NOT_A_BOOLEAN: Value = Value::Error("a condition is not a boolean");

/// The names that `for`, `dynamic`, `count` and `for_each` bind.
#[derive(Clone, Default)]
pub struct Scope(Option<Rc<(Rc<str>, Value, Scope)>>);

impl Scope {
    pub fn with(&self, name: &str, value: Value) -> Self {
        Self(Some(Rc::new((name.into(), value, self.clone()))))
    }

    /// Binds `name` as `each` and a `dynamic` block's iterator are bound.
    pub fn with_entry(&self, name: &str, key: Value, value: Value) -> Self {
        self.with(name, Value::object([("key", key), ("value", value)]))
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        let (bound, value, outer) = self.0.as_deref()?;
        if **bound == *name { Some(value) } else { outer.get(name) }
    }
}

pub struct Evaluator<'a> {
    pub(super) module: &'a Module,
    pub(super) context: Context<'a>,
    pub(super) variables: Variables,
    /// Whether it assumes where Terraform runs and what files it finds there, and rounds numbers.
    pub(super) estimates: bool,
    /// How far it looks for callers.
    pub(super) reach: Reach,
    pub(super) budget: Rc<Budget>,
    pub(super) locals: OnceCell<HashMap<&'a str, Vec<&'a Attribute>>>,
    /// Named values, by address.
    pub(super) known: RefCell<HashMap<String, Value>>,
    pub(super) roots: OnceCell<Vec<PathBuf>>,
    pub(super) sources: Sources<'a>,
}

impl<'a> Evaluator<'a> {
    pub fn new(module: &'a Module, context: Context<'a>, variables: Variables) -> Self {
        Self {
            module,
            context,
            variables,
            estimates: true,
            reach: Reach::Scanned,
            budget: Rc::default(),
            locals: OnceCell::new(),
            known: RefCell::default(),
            roots: OnceCell::new(),
            sources: Sources::default(),
        }
    }

    /// An evaluator whose known values hold for every input, wherever Terraform runs.
    pub fn certain(module: &'a Module, context: Context<'a>) -> Self {
        Self { estimates: false, ..Self::new(module, context, Variables::Unknown) }
    }

    /// An evaluator for what is deployed: variables hold what any caller or variable file in the repository gives them.
    pub fn deployed(module: &'a Module, context: Context<'a>) -> Self {
        Self { reach: Reach::Repository, ..Self::new(module, context, Variables::Given) }
    }

    /// This evaluator, with `value` for the variable or local at `address`.
    pub fn assuming(self, address: &str, value: Value) -> Self {
        self.known.borrow_mut().insert(address.to_owned(), value);
        self
    }

    pub fn attribute(&self, attribute: &Attribute, scope: &Scope) -> Value {
        match attribute.expr() {
            Ok(expr) => self.eval(expr, scope),
            Err(problem) => Value::unknown(format!(
                "the expression at {} cannot be parsed: {}",
                attribute.location(),
                problem.message
            )),
        }
    }

    pub fn eval(&self, expr: &Expr, scope: &Scope) -> Value {
        let value = self.budget.step(|| self.eval_kind(&expr.kind, scope));
        if self.estimates { value } else { exact::unless_rounded(value, &expr.kind) }
    }

    /// One of any number of values that this evaluator is asked for. Each adds to its budget.
    pub fn eval_next(&self, expr: &Expr) -> Value {
        self.budget.top_up();
        self.eval(expr, &Scope::default())
    }

    fn eval_kind(&self, kind: &ExprKind, scope: &Scope) -> Result<Value, Value> {
        let all = |exprs: &[Expr]| exprs.iter().map(|expr| self.eval(expr, scope)).collect::<Vec<_>>();
        Ok(match kind {
            ExprKind::Null => Value::Null,
            ExprKind::Bool(value) => Value::Bool(*value),
            ExprKind::Number(number) => Value::Number(*number),
            ExprKind::String(text) => self.budget.spend(text.len() / 64).map(|()| text.as_str().into())?,
            ExprKind::Template(parts) => for_all(&all(parts), &mut |parts| {
                self.join(parts).map_err(|failure| failure.as_unknown(Nature::Scalar))
            }),
            ExprKind::Wrapped(inner) | ExprKind::Parenthesised(inner) => self.eval(inner, scope),
            ExprKind::Name(name) => self.named(name, &[], scope).0,
            ExprKind::Tuple(elements) => Value::list(all(elements)),
            ExprKind::Object(fields) => Value::map(
                true,
                fields.iter().map(|(key, value)| (self.eval(key, scope), self.eval(value, scope))).collect(),
            ),
            ExprKind::Conditional(parts) => self.conditional(parts, scope),
            ExprKind::Call { name, args, expand_last } => functions::call(self, name, args, *expand_last, scope),
            ExprKind::Traversal(base, steps) => {
                let (value, rest) = match &base.kind {
                    ExprKind::Name(root) => self.named(root, steps, scope),
                    _ => (self.eval(base, scope), &steps[..]),
                };
                self.traverse(value, rest, scope)
            }
            ExprKind::Unary(operator, operand) => {
                for_all(&[self.eval(operand, scope)], &mut |args| operators::unary(*operator, &args[0]))
            }
            ExprKind::Binary(operator, sides) => self.binary(*operator, &all(&sides[..]))?,
            ExprKind::For(each) => {
                let collection = self.eval(&each.collection, scope);
                for_all(&[collection], &mut |args| self.comprehension(each, &args[0], scope))
            }
        })
    }

    fn conditional(&self, [condition, then, otherwise]: &[Expr; 3], scope: &Scope) -> Value {
        let condition = self.eval(condition, scope);
        let (can_fail, can_hold) = condition.outcomes();
        let [then, otherwise] = [then, otherwise].map(|arm| LazyCell::new(move || self.eval(arm, scope)));
        let arms = [(can_hold, &then, &otherwise), (can_fail, &otherwise, &then)];
        let results = arms.into_iter().filter(|(possible, ..)| *possible).map(|(_, arm, other)| match &**arm {
            scalar @ (Value::Number(_) | Value::Bool(_)) => Type::common([&**other]).convert(scalar),
            value => value.clone(),
        });
        Value::either(results.chain(condition.may_not_be_boolean().then_some(NOT_A_BOOLEAN)))
    }

    fn join(&self, parts: &[Value]) -> Result<Value, Value> {
        let texts: Vec<_> = parts.iter().map(Value::text).collect::<Result<_, _>>()?;
        let size = texts.iter().map(|text| text.len() / 16).sum();
        budget::check_size(size).and_then(|()| self.budget.spend(size))?;
        Ok(texts.concat().as_str().into())
    }

    fn binary(&self, operator: BinaryOperator, sides: &[Value]) -> Result<Value, Value> {
        self.budget.spend(sides.iter().map(|side| side.measure().size / 8).min().unwrap_or(0))?;
        // One side can settle `&&` or `||`, whatever the other is.
        let decisive = [BinaryOperator::And, BinaryOperator::Or]
            .iter()
            .position(|&logical| logical == operator)
            .map(|index| index == 1);
        let Some(decisive) = decisive else {
            return Ok(for_all(sides, &mut |args| operators::binary(operator, &args[0], &args[1])));
        };
        let pairs = sides[0]
            .alternatives()
            .iter()
            .flat_map(|left| sides[1].alternatives().iter().map(move |right| (left, right)));
        Ok(Value::either(pairs.map(
            |(left, right)| match [left, right].iter().any(|side| side.boolean() == Ok(decisive)) {
                true => Value::Bool(decisive),
                false => operators::binary(operator, left, right).unwrap_or_else(|failure| failure),
            },
        )))
    }

    fn traverse(&self, mut value: Value, mut steps: &[Access], scope: &Scope) -> Value {
        while let [step, rest @ ..] = steps {
            steps = rest;
            let key = match &step.kind {
                AccessKind::Attribute(name) => name.as_str().into(),
                AccessKind::Index(index) => self.eval(index, scope),
                AccessKind::LegacyIndex(index) => Value::Number(*index as f64),
                splat @ (AccessKind::Splat | AccessKind::LegacySplat) => {
                    let reach = if matches!(splat, AccessKind::Splat) {
                        rest.len()
                    } else {
                        rest.iter().take_while(|step| step.is_dotted()).count()
                    };
                    steps = &rest[reach..];
                    value = self
                        .budget
                        .step(|| Ok(for_all(&[value], &mut |args| self.splat(&args[0], &rest[..reach], scope))));
                    continue;
                }
            };
            value = for_all(&[value, key], &mut |args| {
                let is_direct = matches!(args[0], Value::List(_) | Value::Map(_)) && args[1].is_known();
                self.budget.spend(if is_direct { 0 } else { args[0].measure().size / 4 })?;
                operators::index(&args[0], &args[1])
            });
        }
        value
    }

    fn splat(&self, source: &Value, steps: &[Access], scope: &Scope) -> Result<Value, Value> {
        let (is_exact, elements) = match (source, source.kind()) {
            (Value::Null, _) => (true, Vec::new()),
            (Value::Unknown(Nature::Any, _), _) => return Err(source.clone()),
            (Value::Unknown(Nature::Scalar, _), _) => (false, vec![source.clone()]),
            (_, Some(Kind::List | Kind::Set)) => {
                source.entries().map(|entries| (entries.is_exact, entries.values().collect()))?
            }
            _ => (true, vec![source.clone()]),
        };
        self.budget.spend(elements.len())?;
        Ok(Value::sequence(
            Kind::List,
            is_exact,
            elements.into_iter().map(|element| self.traverse(element, steps, scope)),
        ))
    }

    fn comprehension(&self, each: &For, collection: &Value, scope: &Scope) -> Result<Value, Value> {
        let entries = collection.entries()?;
        let mut is_exact = entries.is_exact;
        let mut pairs = Vec::new();
        for (key, value) in entries.pairs {
            self.budget.spend(1)?;
            let scope = each
                .key_name
                .as_ref()
                .map_or_else(|| scope.clone(), |name| scope.with(name, key))
                .with(&each.value_name, value);
            let condition = each.condition.as_ref().map_or(Value::Bool(true), |condition| self.eval(condition, &scope));
            is_exact &= !condition.may_not_be_boolean();
            match condition.outcomes() {
                (false, false) if entries.is_exact => return Err(NOT_A_BOOLEAN),
                (_, false) => continue,
                (can_fail, true) => is_exact &= !can_fail,
            }
            pairs.push((
                each.key.as_ref().map_or(Value::Null, |key| self.eval(key, &scope)),
                self.eval(&each.value, &scope),
            ));
        }
        match (&each.key, each.grouped) {
            (None, _) => Ok(Value::sequence(Kind::List, is_exact, pairs.into_iter().map(|(_, value)| value))),
            (Some(_), true) => Ok(grouped(is_exact, pairs)),
            (Some(_), false) => match (pairs.len(), Value::map(is_exact, pairs)) {
                (count, Value::Map(fields)) if fields.len() < count => Err(Value::Error("two elements give one key")),
                (_, map) => Ok(map),
            },
        }
    }
}

/// `{ for ... : key => value... }`
fn grouped(is_exact: bool, pairs: Vec<(Value, Value)>) -> Value {
    if pairs.iter().any(|(key, _)| key.as_text().is_none()) {
        let any_group = Value::sequence(Kind::List, false, pairs.iter().map(|(_, value)| value.clone()));
        return Value::map(false, pairs.into_iter().map(|(key, _)| (key, any_group.clone())).collect());
    }
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    pairs.into_iter().for_each(|(key, value)| groups.entry(key.as_text().unwrap_or_default()).or_default().push(value));
    Value::map(
        is_exact,
        groups
            .into_iter()
            .map(|(key, group)| (Value::String(key), Value::sequence(Kind::List, is_exact, group)))
            .collect(),
    )
}
