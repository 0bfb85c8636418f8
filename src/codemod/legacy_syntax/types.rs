//! The type that a value has today, as far as the code shows it. 0.11 held every single value as a string.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use super::schema::Schema;
use crate::model::schema::Shape;
use crate::model::{Context, Module, Resource};
use crate::syntax::{Access, AccessKind, Attribute, BinaryOperator, Expr, ExprKind, UnaryOperator};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    Text,
    Number,
    Bool,
    /// A bare `true` or `false` in a default or a local, which 0.11 read as `"1"` or `"0"`.
    Flag {
        /// A type constraint may turn it into `"true"` or `"false"`.
        is_text: bool,
    },
    /// One of the above.
    Single,
    List,
    Map,
    Unknown,
}

/// The result types of 0.11's functions, and of those that fixes write.
const RESULTS: [(Type, &str); 6] = [
    (
        Type::List,
        "chunklist coalescelist compact concat distinct flatten formatlist keys list matchkeys slice sort split tolist \
         toset values",
    ),
    (Type::Map, "map merge tomap transpose zipmap"),
    (Type::Number, "abs ceil floor index length log max min pow signum tonumber"),
    (Type::Bool, "contains tobool"),
    (Type::Single, "coalesce element"),
    (
        Type::Text,
        "abspath base64decode base64encode base64gzip base64sha256 base64sha512 basename bcrypt chomp cidrhost \
         cidrnetmask cidrsubnet dirname file filebase64 filebase64sha256 filebase64sha512 filemd5 filesha1 filesha256 \
         filesha512 format indent join jsonencode lower md5 pathexpand replace rsadecrypt sha1 sha256 sha512 substr \
         timeadd timestamp title tostring trimspace upper urlencode uuid",
    ),
];

/// How many definitions are followed, one after the other.
pub const DEFINITIONS_FOLLOWED: usize = 8;

pub struct Types<'m> {
    module: &'m Module,
    /// With it, schemas and called modules are asked too.
    context: Option<Context<'m>>,
    variables: OnceCell<HashMap<&'m str, Resource<'m>>>,
    locals: OnceCell<HashMap<&'m str, Vec<&'m Attribute>>>,
    resources: OnceCell<HashMap<(bool, &'m str, &'m str), Resource<'m>>>,
    outputs: RefCell<HashMap<String, Rc<HashMap<String, Type>>>>,
}

/// A reference to a resource or a data source of the module.
pub struct Target<'a, 'm> {
    pub resource: &'a Resource<'m>,
    /// The step that holds its name.
    pub name: &'a Access,
    /// The index or splat that follows the name.
    pub instance: Option<&'a Access>,
    pub rest: &'a [Access],
}

impl<'m> Types<'m> {
    pub fn new(module: &'m Module, context: Option<Context<'m>>) -> Self {
        let (variables, locals, resources, outputs) = Default::default();
        Self { module, context, variables, locals, resources, outputs }
    }

    pub fn of(&self, expr: &Expr) -> Type {
        self.within(expr, DEFINITIONS_FOLLOWED)
    }

    /// The default of the variable, or the value of the local, that `expr` names.
    pub fn definition(&self, expr: &Expr) -> Option<&'m Expr> {
        let (root, [name]) = expr.unwrapped().as_reference()? else { return None };
        self.defined(root, name.name()?)
    }

    /// Whether `expr` is a variable with no type, which keeps the type of whatever it is given.
    pub fn is_untyped(&self, expr: &Expr) -> bool {
        let Some(("var", [name])) = expr.unwrapped().as_reference() else { return false };
        name.name().and_then(|name| self.variable(name)).is_some_and(|variable| variable.attribute("type").is_none())
    }

    pub fn target<'a>(&'a self, expr: &'a Expr) -> Option<Target<'a, 'm>> {
        let (is_data, type_name, steps) = match expr.as_reference()? {
            ("var" | "local" | "module", _) => return None,
            ("data", [type_name, steps @ ..]) => (true, type_name.name()?, steps),
            (type_name, steps) => (false, type_name, steps),
        };
        let (name, steps) = steps.split_first()?;
        let resources = self.resources.get_or_init(|| {
            let all = ["resource", "data"].into_iter().flat_map(|kind| self.module.definitions(kind));
            all.map(|it| ((it.block.kind() == "data", it.type_name(), it.name()), it)).collect()
        });
        let resource = resources.get(&(is_data, type_name, name.name()?))?;
        let instance = steps.first().filter(|step| !matches!(step.kind, AccessKind::Attribute(_)));
        Some(Target { resource, name, instance, rest: &steps[usize::from(instance.is_some())..] })
    }

    /// The shape after each of the target's remaining steps, as far as its schema goes.
    pub fn shapes(&self, target: &Target) -> Vec<Shape> {
        let schema = self.context.map(|context| Schema::new(self.module, context, target.resource.clone()));
        let first = schema.zip(target.rest.first()).and_then(|(schema, step)| schema.shape(&[step.name()?]));
        let mut steps = target.rest.iter().skip(1);
        let next = |shape: &Shape| match (shape, steps.next()?) {
            (Shape::Object(object), step) => Some(object.field(step.name()?)?.shape.clone()),
            (collection, _) => collection.element().cloned(),
        };
        std::iter::successors(first, next).collect()
    }

    fn within(&self, expr: &Expr, left: usize) -> Type {
        use BinaryOperator::{Div, Minus, Mod, Mul, Plus};
        let expr = expr.unwrapped();
        match &expr.kind {
            ExprKind::String(_) | ExprKind::Template(_) => Type::Text,
            ExprKind::Number(_)
            | ExprKind::Unary(UnaryOperator::Neg, _)
            | ExprKind::Binary(Plus | Minus | Mul | Div | Mod, _) => Type::Number,
            ExprKind::Bool(_) | ExprKind::Unary(..) | ExprKind::Binary(..) => Type::Bool,
            ExprKind::Tuple(_) => Type::List,
            ExprKind::Object(_) => Type::Map,
            ExprKind::Conditional(parts) => match (self.within(&parts[1], left), self.within(&parts[2], left)) {
                (one, other) if one == other && one != Type::Unknown => one,
                (Type::Text, _) | (_, Type::Text) => Type::Text,
                // 0.11 could not choose between lists or maps.
                _ => Type::Single,
            },
            ExprKind::Call { name, args, .. } => match (name.as_str(), &args[..]) {
                ("try", [first, ..]) => self.within(first, left),
                ("lookup", [map, key, ..]) => match self.element(self.definition(map), key.as_str(), left) {
                    flag @ Type::Flag { .. } => flag,
                    _ => Type::Single,
                },
                _ => RESULTS
                    .iter()
                    .find(|(_, names)| names.split(' ').any(|it| it == name))
                    .map_or(Type::Unknown, |it| it.0),
            },
            ExprKind::Traversal(..) if left > 0 => self.reference(expr, left - 1),
            _ => Type::Unknown,
        }
    }

    fn reference(&self, expr: &Expr, left: usize) -> Type {
        let ExprKind::Traversal(_, steps) = &expr.kind else { return Type::Unknown };
        let last = steps.iter().rev().find(|step| !step.is_dotted());
        if last.is_some_and(|step| matches!(step.kind, AccessKind::Splat | AccessKind::LegacySplat)) {
            return Type::List;
        }
        match expr.as_reference().map(|(root, steps)| (root, steps.first().and_then(Access::name), &steps[1..])) {
            Some(("count", ..)) => Type::Number,
            Some(("path" | "terraform", ..)) => Type::Text,
            Some(("var", Some(name), [])) => self.variable_type(name, left),
            Some(("local", Some(name), [])) => {
                self.defined("local", name).map_or(Type::Unknown, |it| self.held(it, left))
            }
            Some((root @ ("var" | "local"), Some(name), [key])) => {
                self.element(self.defined(root, name), key.name(), left)
            }
            Some(("module", Some(call), [output])) => self.output(call, output.name().unwrap_or_default()),
            _ => self.target(expr).map_or(Type::Unknown, |target| self.attribute(&target)),
        }
    }

    /// Of a value that is written outside any interpolation.
    fn held(&self, value: &Expr, left: usize) -> Type {
        match value.kind {
            ExprKind::Bool(_) => Type::Flag { is_text: false },
            _ => self.within(value, left),
        }
    }

    fn variable(&self, name: &str) -> Option<&Resource<'m>> {
        let by_name = || self.module.definitions("variable").into_iter().map(|it| (it.name(), it)).collect();
        self.variables.get_or_init(by_name).get(name)
    }

    fn defined(&self, root: &str, name: &str) -> Option<&'m Expr> {
        let attribute = match (root, self.locals.get_or_init(|| self.module.locals()).get(name).map(Vec::as_slice)) {
            ("var", _) => self.variable(name)?.attribute("default")?,
            ("local", Some([only])) => only,
            _ => return None,
        };
        attribute.expr().ok()
    }

    /// With no type, 0.11 took it from the default, and with no default either it took a string.
    fn variable_type(&self, name: &str, left: usize) -> Type {
        let Some(variable) = self.variable(name) else { return Type::Unknown };
        let default = || match variable.attribute("default").map(|it| (it.file.bytes[it.value.start], it)) {
            Some((b'[', _)) => Type::List,
            Some((b'{', _)) => Type::Map,
            Some((_, default)) => default.expr().map_or(Type::Unknown, |it| self.held(it, left)),
            None if variable.block.body.block("default").is_some() => Type::Map,
            None => Type::Single,
        };
        let Some(written) = variable.attribute("type").map(Attribute::value_text) else { return default() };
        match written.trim_matches('"').split('(').next().unwrap_or_default() {
            "list" | "set" => Type::List,
            "map" | "object" => Type::Map,
            "string" if matches!(default(), Type::Flag { .. }) => Type::Flag { is_text: true },
            "string" => Type::Text,
            "number" => Type::Number,
            "bool" => Type::Bool,
            // In old code it stands for a `"list"` or a `"map"` of mixed values.
            "any" if self.context.is_some() => default(),
            _ => Type::Unknown,
        }
    }

    fn element(&self, collection: Option<&Expr>, key: Option<&str>, left: usize) -> Type {
        let Some(collection) = collection.filter(|_| self.context.is_some() && left > 0) else { return Type::Unknown };
        let named = key.and_then(|key| collection.field(key));
        let element = named.or(match &collection.kind {
            ExprKind::Object(fields) => fields.first().map(|(_, value)| value),
            ExprKind::Tuple(elements) => elements.first().filter(|first| !matches!(first.kind, ExprKind::Wrapped(_))),
            _ => None,
        });
        match element.map_or(Type::Unknown, |element| self.held(element, left - 1)) {
            Type::Flag { .. } if named.is_some() => Type::Flag { is_text: true },
            other => other.outline(),
        }
    }

    fn attribute(&self, target: &Target<'_, 'm>) -> Type {
        let is_splat = target.instance.is_some_and(|step| matches!(step.kind, AccessKind::LegacySplat));
        // The index after a splat picks an instance.
        let rest = if is_splat { &target.rest[..target.rest.len().saturating_sub(1)] } else { target.rest };
        let shapes = self.shapes(&Target { rest, ..*target });
        match (shapes.last().filter(|_| shapes.len() == rest.len()), rest.last().and_then(Access::name)) {
            (Some(Shape::String), _) => Type::Text,
            (Some(Shape::Number), _) => Type::Number,
            (Some(Shape::Bool), _) => Type::Bool,
            (Some(Shape::List(_) | Shape::Set(_)), _) => Type::List,
            (Some(Shape::Map(_) | Shape::Object(_)), _) => Type::Map,
            _ if target.resource.type_name() == "terraform_remote_state" => Type::Unknown,
            (_, Some("id" | "arn" | "name" | "rendered")) => Type::Text,
            (_, Some("count")) => Type::Number,
            _ => Type::Unknown,
        }
    }

    fn output(&self, call: &str, name: &str) -> Type {
        let known = self.outputs.borrow().get(call).cloned();
        let outputs = known.unwrap_or_else(|| Rc::new(self.outputs_of(call).unwrap_or_default()));
        self.outputs.borrow_mut().insert(call.to_owned(), outputs.clone());
        outputs.get(name).copied().unwrap_or(Type::Unknown)
    }

    /// Only one call is followed, so that modules that call each other cannot lead round in a circle.
    fn outputs_of(&self, call: &str) -> Option<HashMap<String, Type>> {
        let context = self.context?;
        let call = context.snapshot.certain_call(&self.module.dir, &format!("module.{call}"))?;
        let called = context.snapshot.module(&call.callee).ok()?;
        let types = Types::new(called, Some(context));
        let calls = called.definitions("module").into_iter().map(|call| (call.name().to_owned(), Rc::default()));
        types.outputs.borrow_mut().extend(calls);
        let typed = |output: Resource| {
            let value = types.of(output.attribute("value")?.expr().ok()?);
            Some((output.name().to_owned(), if value == Type::Text { value } else { value.outline() }))
        };
        Some(called.definitions("output").into_iter().filter_map(typed).collect())
    }
}

impl Type {
    /// What is still known when other values may stand in this one's place.
    fn outline(self) -> Self {
        if matches!(self, Self::List | Self::Map | Self::Unknown) { self } else { Self::Single }
    }
}
