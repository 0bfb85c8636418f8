//! What the code shows of a value's type. The evaluator cannot say, as it takes maps and objects for the same.

use std::cell::{Cell, OnceCell};
use std::collections::{HashMap, HashSet};

use crate::limits;
use crate::model::{Module, Resource};
use crate::syntax::{Access, AccessKind, Attribute, Expr, ExprKind};

/// Functions that always give a string.
const STRING_FUNCTIONS: &str = "base64encode base64gzip chomp file filebase64 format join jsonencode lower replace \
    tostring trimspace upper yamlencode";

/// The code that decides a value's type.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Expression(&'a Expr),
    /// A variable's `type`, or a part of it.
    Constraint(&'a Expr),
    /// Decoded JSON or YAML, which has objects and never maps.
    Decoded,
    Unknown,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Object,
    Map,
    String,
}

/// How many expressions one question may look at. Locals can refer to one another in a circle.
struct Allowance(Cell<usize>);

impl Allowance {
    fn new() -> Self {
        Self(limits::NESTING.into())
    }

    fn spend(&self) -> Option<()> {
        self.0.get().checked_sub(1).map(|left| self.0.set(left))
    }
}

pub struct Values<'m> {
    module: &'m Module,
    locals: OnceCell<HashMap<&'m str, Vec<&'m Attribute>>>,
    variables: OnceCell<Vec<Resource<'m>>>,
}

impl<'m> Values<'m> {
    pub fn new(module: &'m Module) -> Self {
        Self { module, locals: OnceCell::new(), variables: OnceCell::new() }
    }

    pub fn origin<'a>(&'a self, attribute: &'a Attribute) -> Origin<'a> {
        attribute.expr().map_or(Origin::Unknown, |expr| self.follow(expr, &Allowance::new()))
    }

    /// The origin of the element with this name, key or index.
    pub fn part<'a>(&'a self, whole: Origin<'a>, key: &str) -> Origin<'a> {
        self.part_within(whole, key, &Allowance::new())
    }

    pub fn form(&self, origin: Origin) -> Option<Form> {
        self.form_within(origin, &Allowance::new())
    }

    /// The keys of every object that is written in `attribute`, or in a local that it reads.
    pub fn written_keys<'a>(&'a self, attribute: &'a Attribute) -> Vec<&'a str> {
        let (mut keys, mut seen, mut waiting) = (Vec::new(), HashSet::new(), Vec::from_iter(attribute.expr()));
        while let Some(expr) = waiting.pop() {
            expr.walk(&mut |inner| match (&inner.kind, inner.as_reference()) {
                (ExprKind::Object(fields), _) => keys.extend(fields.iter().filter_map(|(key, _)| key.as_str())),
                (_, Some(("local", [name, ..]))) if seen.insert(name.name()) => waiting.extend(self.local(name)),
                _ => {}
            });
        }
        keys
    }

    fn local<'a>(&'a self, name: &Access) -> Option<&'a Expr> {
        match self.locals.get_or_init(|| self.module.locals()).get(name.name()?)?[..] {
            [only] => only.expr().ok(),
            _ => None,
        }
    }

    fn variable_type<'a>(&'a self, name: &Access) -> Option<&'a Expr> {
        let variables = self.variables.get_or_init(|| self.module.definitions("variable"));
        variables.iter().find(|variable| Some(variable.name()) == name.name())?.attribute("type")?.expr().ok()
    }

    fn follow<'a>(&'a self, expr: &'a Expr, allowance: &Allowance) -> Origin<'a> {
        let expr = expr.unwrapped();
        let is_null = |arm: &Expr| matches!(arm.kind, ExprKind::Null);
        let (whole, steps) = match (&expr.kind, expr.as_reference()) {
            _ if allowance.spend().is_none() => return Origin::Unknown,
            (_, Some(("local", [name, steps @ ..]))) => {
                (self.local(name).map(|value| self.follow(value, allowance)), steps)
            }
            (_, Some(("var", [name, steps @ ..]))) => (self.variable_type(name).map(Origin::Constraint), steps),
            (ExprKind::Call { name, .. }, _) if name == "jsondecode" || name == "yamldecode" => return Origin::Decoded,
            (ExprKind::Call { name, args, .. }, _) if name == "sensitive" && args.len() == 1 => {
                return self.follow(&args[0], allowance);
            }
            (ExprKind::Conditional(parts), _) if let Some(null) = parts[1..].iter().position(is_null) => {
                return self.follow(&parts[2 - null], allowance);
            }
            _ => return Origin::Expression(expr),
        };
        steps.iter().fold(whole.unwrap_or(Origin::Unknown), |whole, step| match (&step.kind, step.name()) {
            (_, Some(name)) => self.part_within(whole, name, allowance),
            (AccessKind::Index(Expr { kind: ExprKind::Number(index), .. }), _) => {
                self.part_within(whole, &index.to_string(), allowance)
            }
            _ => Origin::Unknown,
        })
    }

    fn part_within<'a>(&'a self, whole: Origin<'a>, key: &str, allowance: &Allowance) -> Origin<'a> {
        let part = match whole {
            Origin::Expression(Expr { kind: ExprKind::Tuple(elements), .. }) => {
                key.parse().ok().and_then(|index: usize| elements.get(index))
            }
            Origin::Expression(object) => object.field(key),
            Origin::Constraint(constraint) => return part_of_type(constraint, key).unwrap_or(Origin::Unknown),
            Origin::Decoded | Origin::Unknown => return whole,
        };
        part.map_or(Origin::Unknown, |part| self.follow(part, allowance))
    }

    fn form_within(&self, origin: Origin, allowance: &Allowance) -> Option<Form> {
        let form = |expr| self.form_within(self.follow(expr, allowance), allowance);
        match origin {
            Origin::Expression(expr) => match &expr.kind {
                ExprKind::String(_) | ExprKind::Template(_) => Some(Form::String),
                ExprKind::Object(_) => Some(Form::Object),
                ExprKind::For(each) => each.key.as_ref().map(|_| Form::Object),
                // Objects with different keys become a map here, so only strings are certain.
                ExprKind::Conditional(parts) => {
                    parts[1..].iter().any(|arm| form(arm) == Some(Form::String)).then_some(Form::String)
                }
                ExprKind::Call { name, args, .. } => match name.as_str() {
                    "tomap" => Some(Form::Map),
                    "merge" => args.iter().any(|arg| form(arg) == Some(Form::Object)).then_some(Form::Object),
                    _ => STRING_FUNCTIONS.split(' ').any(|known| known == name).then_some(Form::String),
                },
                _ => None,
            },
            Origin::Constraint(constraint) => match &constraint.kind {
                ExprKind::Name(name) | ExprKind::Call { name, .. } if name == "map" => Some(Form::Map),
                ExprKind::Name(name) if name == "string" => Some(Form::String),
                ExprKind::Call { name, .. } if name == "object" => Some(Form::Object),
                _ => None,
            },
            Origin::Decoded => Some(Form::Object),
            Origin::Unknown => None,
        }
    }
}

impl Origin<'_> {
    /// Whether it is an object that is known not to have `key`.
    pub fn lacks(self, key: &str) -> bool {
        match self {
            Self::Expression(Expr { kind: ExprKind::Object(fields), .. }) => {
                fields.iter().all(|(name, _)| name.as_str().is_some_and(|name| name != key))
            }
            Self::Constraint(constraint) => part_of_type(constraint, key).is_none(),
            _ => false,
        }
    }
}

fn part_of_type<'a>(constraint: &'a Expr, key: &str) -> Option<Origin<'a>> {
    let ExprKind::Call { name, args, .. } = &constraint.kind else { return None };
    let part = match name.as_str() {
        "object" => args.first()?.field(key)?,
        "map" | "list" => args.first()?,
        _ => return None,
    };
    Some(Origin::Constraint(match &part.kind {
        ExprKind::Call { name, args, .. } if name == "optional" => args.first()?,
        _ => part,
    }))
}
