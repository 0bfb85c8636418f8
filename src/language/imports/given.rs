//! The type of a call's argument, as far as the caller's code shows it.

use crate::eval::{Kind as Collection, Type};
use crate::language::holding::scalar_result;
use crate::model::schema::Shape;
use crate::model::{Context, Kind, Module, Resource};
use crate::references::address_of;
use crate::syntax::{Access, BinaryOperator, Expr, ExprKind, UnaryOperator};

/// Locals are followed this far, which also ends a circle of them.
const DEEPEST: usize = 8;

#[derive(Clone, PartialEq)]
pub enum Given {
    Unknown,
    Null,
    Scalar(Type),
    /// With just these attributes.
    Object(Vec<(String, Given)>),
    /// A tuple counts as a list, and an object whose keys are worked out as a map.
    Collection(Collection, Box<Given>),
    /// Any one of these. With none, it is the element of what is empty.
    Either(Vec<Given>),
}

impl Given {
    fn either(all: impl IntoIterator<Item = Self>) -> Self {
        let mut distinct = Vec::new();
        for one in all.into_iter().flat_map(|one| if let Self::Either(inner) = one { inner } else { vec![one] }) {
            if !distinct.contains(&one) {
                distinct.push(one);
            }
        }
        if distinct.len() == 1 { distinct.remove(0) } else { Self::Either(distinct) }
    }

    fn declared(declared: &Type) -> Self {
        match declared {
            Type::Any => Self::Unknown,
            Type::String | Type::Number | Type::Bool => Self::Scalar(declared.clone()),
            Type::Collection(kind, element) => Self::declared(element).within(*kind),
            Type::Tuple(elements) => Self::either(elements.iter().map(Self::declared)).within(Collection::List),
            Type::Object(fields) => {
                Self::Object(fields.iter().map(|field| (field.name.clone(), Self::declared(&field.wanted))).collect())
            }
        }
    }

    fn of_scalar(shape: &Shape) -> Self {
        match shape {
            Shape::String => Self::Scalar(Type::String),
            Shape::Number => Self::Scalar(Type::Number),
            Shape::Bool => Self::Scalar(Type::Bool),
            _ => Self::Unknown,
        }
    }

    fn within(self, kind: Collection) -> Self {
        Self::Collection(kind, Box::new(self))
    }

    /// The member called `name`, or with none, any member.
    pub fn member(&self, name: Option<&str>) -> Self {
        match self {
            Self::Object(members) => {
                let named = members.iter().filter(|(key, _)| name.is_none_or(|name| name == key));
                Self::either(named.map(|(_, member)| member.clone()))
            }
            Self::Collection(_, element) => (**element).clone(),
            Self::Either(all) => Self::either(all.iter().map(|one| one.member(name))),
            Self::Null => Self::Null,
            Self::Unknown | Self::Scalar(_) => Self::Unknown,
        }
    }

    fn at(self, steps: &[Access]) -> Self {
        steps.iter().fold(self, |given, step| if step.is_splat() { Self::Unknown } else { given.member(step.name()) })
    }

    /// What a `for` has as its key.
    fn key(&self) -> Self {
        match self {
            Self::Object(_) | Self::Collection(Collection::Map, _) => Self::Scalar(Type::String),
            Self::Collection(Collection::List, _) => Self::Scalar(Type::Number),
            Self::Collection(Collection::Set, element) => (**element).clone(),
            _ => Self::Unknown,
        }
    }

    /// Whether all values of it have one type.
    pub fn is_one_type(&self) -> bool {
        match self {
            Self::Unknown => false,
            Self::Null | Self::Scalar(_) => true,
            Self::Object(members) => members.iter().all(|(_, member)| member.is_one_type()),
            Self::Collection(_, element) => element.is_one_type(),
            Self::Either(all) => all.is_empty(),
        }
    }
}

/// Where an argument is written.
#[derive(Clone, Copy)]
pub struct Caller<'a> {
    context: Context<'a>,
    module: &'a Module,
    call: &'a Resource<'a>,
    depth: usize,
}

impl<'a> Caller<'a> {
    pub fn new(context: Context<'a>, module: &'a Module, call: &'a Resource<'a>) -> Self {
        Self { context, module, call, depth: 0 }
    }

    /// `bound` has the variables of the `for` expressions around `value`.
    pub fn given(self, value: &Expr, bound: &[(&str, Given)]) -> Given {
        let of = |part: &Expr| self.given(part, bound);
        let value = value.unwrapped();
        if let Some((root, steps)) = value.as_reference() {
            return match bound.iter().rfind(|(name, _)| *name == root) {
                Some((_, given)) => given.clone().at(steps),
                None => self.referred(root, steps).unwrap_or(Given::Unknown),
            };
        }
        match &value.kind {
            ExprKind::Null => Given::Null,
            ExprKind::String(_) | ExprKind::Template(_) => Given::Scalar(Type::String),
            ExprKind::Bool(_) | ExprKind::Unary(UnaryOperator::Not, _) => Given::Scalar(Type::Bool),
            ExprKind::Number(_) | ExprKind::Unary(..) => Given::Scalar(Type::Number),
            ExprKind::Binary(operator, _) => {
                use BinaryOperator::{Div, Minus, Mod, Mul, Plus};
                Given::Scalar(if matches!(operator, Plus | Minus | Mul | Div | Mod) {
                    Type::Number
                } else {
                    Type::Bool
                })
            }
            ExprKind::Conditional(parts) => Given::either(parts[1..].iter().map(of)),
            ExprKind::Tuple(elements) => Given::either(elements.iter().map(of)).within(Collection::List),
            ExprKind::Object(members) => {
                let named = members.iter().map(|(key, member)| Some((key.as_str()?.to_owned(), of(member))));
                let map = || Given::either(members.iter().map(|(_, member)| of(member))).within(Collection::Map);
                named.collect::<Option<_>>().map_or_else(map, Given::Object)
            }
            ExprKind::Traversal(start, steps) => of(start).at(steps),
            ExprKind::For(each) => {
                let (collection, mut bound) = (of(&each.collection), bound.to_vec());
                bound.extend(each.key_name.as_deref().map(|name| (name, collection.key())));
                bound.push((&each.value_name, collection.member(None)));
                let element = self.given(&each.value, &bound);
                let element = if each.grouped { element.within(Collection::List) } else { element };
                element.within(if each.key.is_some() { Collection::Map } else { Collection::List })
            }
            ExprKind::Call { name, args, expand_last: false } => {
                let elements = || Given::either(args.iter().map(|argument| of(argument).member(None)));
                match name.as_str() {
                    name if let Some(result) = scalar_result(name) => Given::of_scalar(&result),
                    "keys" | "split" | "sort" | "compact" | "formatlist" => {
                        Given::Scalar(Type::String).within(Collection::List)
                    }
                    "concat" | "tolist" | "distinct" | "values" => elements().within(Collection::List),
                    "merge" | "tomap" => elements().within(Collection::Map),
                    "toset" | "setunion" => elements().within(Collection::Set),
                    "try" | "coalesce" => Given::either(args.iter().map(of)),
                    _ => Given::Unknown,
                }
            }
            _ => Given::Unknown,
        }
    }

    fn referred(self, root: &str, steps: &[Access]) -> Option<Given> {
        let (address, taken) = address_of(root, steps.iter().map(Access::name)).filter(|_| self.depth < DEEPEST)?;
        let (deeper, rest) = (Self { depth: self.depth + 1, ..self }, &steps[taken..]);
        let whole = match (address.kind(), &*address) {
            (Kind::Local, _) => {
                let [local] = &self.module.declarations(&address)[..] else { return None };
                deeper.given(local.local?.expr().ok()?, &[])
            }
            (Kind::Variable, _) => Given::declared(&declared_type(&self.module.definition(&address)?)?),
            (_, "each.value") => deeper.given(self.call.attribute("for_each")?.expr().ok()?, &[]).member(None),
            (_, "count.index") => Given::Scalar(Type::Number),
            (_, "each.key" | "terraform.workspace" | "path.module" | "path.root" | "path.cwd") => {
                Given::Scalar(Type::String)
            }
            (Kind::Resource | Kind::Data, _) => return self.attribute(&self.module.definition(&address)?, rest),
            _ => return None,
        };
        Some(whole.at(rest))
    }

    fn attribute(self, resource: &Resource, steps: &[Access]) -> Option<Given> {
        let (key, [name]) = steps.split_at_checked(resource.repetition().is_some().into())? else { return None };
        let schema = self.context.inputs.schemas.candidates(self.module, resource).next()?.root;
        let field = schema.field_at(&[name.name()?.to_owned()])?;
        (!key.iter().any(Access::is_splat)).then(|| Given::of_scalar(&field.shape))
    }

    /// Whether `value` is a variable that has been converted to `wanted` already.
    pub fn is_declared_as(self, value: &Expr, wanted: &Type) -> bool {
        let variable = value.unwrapped().as_reference().filter(|(root, steps)| *root == "var" && steps.len() == 1);
        let address = variable.and_then(|(root, steps)| address_of(root, steps.iter().map(Access::name)));
        address.and_then(|(address, _)| declared_type(&self.module.definition(&address)?)).as_ref() == Some(wanted)
    }
}

fn declared_type(variable: &Resource) -> Option<Type> {
    Some(Type::of(variable.attribute("type")?.expr().ok()?))
}
