//! What is certain about a value, so that a variable can declare it and change nothing.

use crate::model::schema::Shape;
use crate::model::{Address, Kind, Resource};
use crate::references::{Home, address_of, with_locals};
use crate::rewrite::code::Code;
use crate::syntax::{Access, AccessKind, Attribute, BinaryOperator, Expr, ExprKind, Item, UnaryOperator};
use crate::text::Location;

/// Locals and outputs that one value is followed through.
const MOST_LEVELS: usize = 12;
const NUMBER_FUNCTIONS: [&str; 6] = ["abs", "ceil", "floor", "length", "max", "min"];
const TEXT_FUNCTIONS: &str = "base64encode cidrhost cidrsubnet file format join jsonencode lower md5 replace sha1 sha256 substr \
    title tostring trimprefix trimspace trimsuffix upper yamlencode";

#[derive(Clone, Default)]
pub struct Facts {
    /// As a variable writes it.
    pub type_name: Option<String>,
    /// It is a tuple or an object, which that type turns into a list or a map.
    pub is_converted: bool,
    /// All of it is sensitive, and not just a part.
    pub is_sensitive: bool,
    pub is_ephemeral: bool,
    pub is_never_null: bool,
}

impl Facts {
    pub fn of(home: &Home, expr: &Expr) -> Self {
        let references =
            with_locals(home.module, expr).into_iter().flat_map(Expr::free_references).filter_map(Expr::as_reference);
        let is_ephemeral = references.filter_map(|(root, steps)| address_of(root, steps.iter().map(Access::name))).any(
            |(address, _)| {
                address.kind() == Kind::Ephemeral
                    || home.module.definition(&address).is_some_and(|it| it.is_flagged("ephemeral"))
            },
        );
        Self { is_ephemeral, ..Self::within(home, expr, 0) }
    }

    fn typed(type_name: &str) -> Self {
        Self { type_name: Some(type_name.to_owned()), ..Self::default() }
    }

    /// Of a `kind` of collection that is made of `elements`.
    fn collection(kind: &str, elements: &[Self]) -> Self {
        let element = elements.first().and_then(|it| it.type_name.as_ref()).filter(|it| !it.contains("any"));
        let is_alike =
            |element: &&String| elements.iter().all(|it| it.type_name.as_ref() == Some(element) && !it.is_converted);
        let type_name = element.filter(is_alike).map(|element| format!("{kind}({element})"));
        Self { type_name, is_converted: true, is_never_null: true, ..Self::default() }
    }

    fn within(home: &Home, expr: &Expr, level: usize) -> Self {
        use BinaryOperator::{Div, Minus, Mod, Mul, Plus};
        let expr = expr.unwrapped();
        let parts =
            |parts: &mut dyn Iterator<Item = &Expr>| Vec::from_iter(parts.map(|it| Self::within(home, it, level + 1)));
        let built = |type_name| Self { is_never_null: true, ..Self::typed(type_name) };
        match &expr.kind {
            _ if level > MOST_LEVELS => Self::default(),
            ExprKind::String(_) => built("string"),
            ExprKind::Template(pieces) => {
                Self { is_sensitive: parts(&mut pieces.iter()).iter().any(|it| it.is_sensitive), ..built("string") }
            }
            ExprKind::Number(_)
            | ExprKind::Unary(UnaryOperator::Neg, _)
            | ExprKind::Binary(Plus | Minus | Mul | Div | Mod, _) => built("number"),
            ExprKind::Bool(_) | ExprKind::Unary(..) | ExprKind::Binary(..) => built("bool"),
            ExprKind::Tuple(elements) => Self::collection("list", &parts(&mut elements.iter())),
            ExprKind::Object(fields) => Self::collection("map", &parts(&mut fields.iter().map(|(_, value)| value))),
            ExprKind::Conditional(arms) => match &parts(&mut arms[1..].iter())[..] {
                [one, other] if one.type_name == other.type_name && !one.is_converted && !other.is_converted => {
                    Self { type_name: one.type_name.clone(), ..Self::default() }
                }
                _ => Self::default(),
            },
            ExprKind::Call { name, .. } if NUMBER_FUNCTIONS.contains(&name.as_str()) => built("number"),
            ExprKind::Call { name, .. } if TEXT_FUNCTIONS.split(' ').any(|it| it == name) => Self::typed("string"),
            ExprKind::For(each) => {
                let instances = each
                    .collection
                    .as_reference()
                    .and_then(|(root, steps)| named(root, steps))
                    .filter(|it| it.1.is_empty());
                let name = each.value.as_reference().filter(|(root, _)| *root == each.value_name && !each.grouped);
                let kind = if each.key.is_some() { "map" } else { "list" };
                match (instances, name) {
                    (Some((address, _)), Some((_, [name]))) => {
                        Self::collection(kind, &[Self::of_attribute(home, &address, name, level)])
                    }
                    _ => Self::default(),
                }
            }
            _ => expr
                .as_reference()
                .and_then(|(root, steps)| Self::of_reference(home, named(root, steps)?, level))
                .unwrap_or_default(),
        }
    }

    fn of_reference(home: &Home, (address, steps): (Address, &[Access]), level: usize) -> Option<Self> {
        let definition = || home.module.definition(&address);
        Some(match (address.kind(), steps) {
            (Kind::Other, []) if address.starts_with("path.") || address.starts_with("terraform.w") => {
                Self::typed("string")
            }
            (Kind::Local, []) => match &home.local(address.name())[..] {
                [only] => Self::within(home, only.expr()?, level + 1),
                _ => return None,
            },
            (Kind::Variable, []) => Self {
                type_name: definition()?.attribute("type").map(|it| Code::value_of(it).text()),
                is_sensitive: definition()?.is_flagged("sensitive"),
                ..Self::default()
            },
            (Kind::Variable | Kind::Local, _) => return None,
            (_, [name]) if definition()?.repetition().is_none() => Self::of_attribute(home, &address, name, level),
            (_, [key, name]) if definition()?.repetition().is_some() => {
                match Self::of_attribute(home, &address, name, level) {
                    element if key.is_splat() => Self::collection("list", &[element]),
                    element => element,
                }
            }
            _ => return None,
        })
    }

    /// Of one instance of the block at `address`.
    fn of_attribute(home: &Home, address: &Address, step: &Access, level: usize) -> Self {
        let (AccessKind::Attribute(name), Some(definition)) = (&step.kind, home.module.definition(address)) else {
            return Self::default();
        };
        if address.kind() == Kind::Module {
            let outputs = home.callee(address.name()).map(|callee| callee.outputs(Some(name))).unwrap_or_default();
            let [output] = &outputs[..] else { return Self::default() };
            let declared = output.home.holder.as_ref().filter(|it| it.attribute("type").is_none());
            let facts = output
                .expr()
                .zip(declared)
                .map(|(value, _)| Self::within(&output.home, value, level + 1))
                .unwrap_or_default();
            return Self {
                is_sensitive: facts.is_sensitive || declared.is_some_and(|it| it.is_flagged("sensitive")),
                ..facts
            };
        }
        // Any version that the module allows may be the one in use.
        let schemas = home.context.inputs.schemas.candidates(home.module, &definition);
        let fields: Vec<_> =
            schemas.filter_map(|it| it.root.field(name).map(|it| (type_of(&it.shape), it.sensitive))).collect();
        let Some((type_name, _)) = fields.first() else { return Self::default() };
        let type_name = type_name.clone().filter(|_| fields.iter().all(|other| other.0 == *type_name));
        Self { type_name, is_sensitive: fields.iter().all(|it| it.1), ..Self::default() }
    }

    /// Whether `variable` gives such a value on as it is. With `may_convert`, nothing that reads it can tell a tuple from a list.
    pub fn passes(&self, variable: &Resource, may_convert: bool) -> bool {
        let words = |text: &str| String::from_iter(text.split_whitespace());
        let is_same = |wanted: &str| {
            self.type_name.as_deref().map(words) == Some(words(wanted)) && (may_convert || !self.is_converted)
        };
        let has_fallback = variable.attribute("default").is_some()
            && variable.attribute("nullable").is_some_and(|it| it.value_text() != "true");
        variable.attribute("type").is_none_or(|it| it.value_text() == "any" || is_same(&it.value_text()))
            && (self.is_sensitive || !variable.is_flagged("sensitive"))
            && (self.is_ephemeral || !variable.is_flagged("ephemeral"))
            && (self.is_never_null || !has_fallback)
    }
}

fn named<'e>(root: &str, steps: &'e [Access]) -> Option<(Address, &'e [Access])> {
    address_of(root, steps.iter().map(Access::name)).map(|(address, used)| (address, &steps[used..]))
}

/// `None` where it holds an object, whose attributes may differ between versions.
fn type_of(shape: &Shape) -> Option<String> {
    let collection = |kind| Some(format!("{kind}({})", type_of(shape.element()?)?));
    match shape {
        Shape::String => Some("string".to_owned()),
        Shape::Number => Some("number".to_owned()),
        Shape::Bool => Some("bool".to_owned()),
        Shape::List(_) => collection("list"),
        Shape::Set(_) => collection("set"),
        Shape::Map(_) => collection("map"),
        Shape::Dynamic | Shape::Object(_) => None,
    }
}

/// Whether the code around the value at `read` gives the same for a list or a map as for a tuple or an object.
pub fn is_blind_to_conversion(home: &Home, read: &Location) -> bool {
    let Some(file) = home.module.file(&read.file.path) else { return false };
    let items: Vec<_> = file.body().enclosing(read.span.start).collect();
    let Some(attribute) = items.last().and_then(|item| item.as_attribute()) else { return false };
    let (Ok(value), mut is_blind) = (attribute.expr(), false) else { return false };
    value.walk(&mut |part| {
        is_blind |= match &part.kind {
            ExprKind::Call { name, args, expand_last: false } => {
                ["element", "length", "join", "toset", "contains"].contains(&name.as_str())
                    && args.iter().any(|it| it.span == read.span)
            }
            ExprKind::For(each) => each.collection.span == read.span,
            ExprKind::Traversal(_, steps) => {
                part.span.start == read.span.start
                    && steps.iter().any(|it| it.span.start == read.span.end && !it.is_splat())
            }
            _ => false,
        }
    });
    is_blind || value.span == read.span && has_fixed_type(home, &items, attribute)
}

/// Whether a provider converts `attribute`, which is inside `items`.
fn has_fixed_type(home: &Home, items: &[&Item], attribute: &Attribute) -> bool {
    let Some(top) =
        items.first().and_then(|item| item.as_block()).filter(|it| matches!(it.kind(), "resource" | "data"))
    else {
        return false;
    };
    let inner = items[1..].iter().filter_map(|item| item.as_block()).filter(|block| block.kind() != "content");
    let path: Vec<_> = inner.map(|block| block.name()).chain([attribute.name()]).collect();
    let schema = home.context.inputs.schemas.candidates(home.module, &Resource::new(top)).next();
    schema.is_some_and(|it| it.root.field_at(&path).is_some_and(|field| type_of(&field.shape).is_some()))
}
