//! What a map or a list holds, as far as its code shows: through `merge`, `concat` and locals.

use std::cell::Cell;
use std::sync::Arc;

use super::nullable::LIST_FUNCTIONS;
use crate::model::schema::Shape;
use crate::references::Home;
use crate::rewrite::code::Code;
use crate::syntax::{Expr, ExprKind};
use crate::text::{Location, SourceFile};

/// The functions that give the keys or elements of their one argument.
pub const WRAPPERS: [&str; 7] = ["tomap", "toset", "tolist", "distinct", "compact", "sort", "flatten"];
/// Those that give the keys or elements of all their arguments.
pub const JOINERS: [&str; 3] = ["merge", "concat", "setunion"];
/// Those that give one of their arguments.
pub const CHOOSERS: [&str; 3] = ["try", "coalesce", "coalescelist"];

/// How many locals and outputs one question may go through. It also ends circles.
const MOST_STEPS: usize = 64;

/// The keys and values of an object, or of 0.11's `map(...)`.
pub fn pairs(expr: &Expr) -> Option<Vec<(&Expr, &Expr)>> {
    match &expr.unwrapped().kind {
        ExprKind::Object(fields) => Some(fields.iter().map(|(key, value)| (key, value)).collect()),
        ExprKind::Call { name, args, expand_last: false } if name == "map" && args.len() % 2 == 0 => {
            Some(args.chunks(2).map(|pair| (&pair[0], &pair[1])).collect())
        }
        _ => None,
    }
}

/// The position in [`pairs`] of the one for `name`. Of two equal keys, the last wins.
pub fn position(pairs: &[(&Expr, &Expr)], name: &str) -> Option<usize> {
    pairs.iter().rposition(|(key, _)| key.unwrapped().as_str() == Some(name))
}

/// The elements of a tuple, or of 0.11's `list(...)`.
pub fn elements(expr: &Expr) -> Option<&[Expr]> {
    match &expr.unwrapped().kind {
        ExprKind::Tuple(elements) => Some(elements),
        ExprKind::Call { name, args, expand_last: false } if name == "list" => Some(args),
        _ => None,
    }
}

/// Whether it is null, or a list or a map that is written with nothing in it.
pub fn is_empty(expr: &Expr) -> bool {
    matches!(expr.unwrapped().kind, ExprKind::Null)
        || elements(expr).is_some_and(<[_]>::is_empty)
        || pairs(expr).is_some_and(|pairs| pairs.is_empty())
}

/// The name and the arguments of a call of one of `functions`.
pub fn call_of<'e>(expr: &'e Expr, functions: &[&str]) -> Option<(&'e str, &'e [Expr])> {
    let ExprKind::Call { name, args, expand_last: false } = &expr.unwrapped().kind else { return None };
    (functions.contains(&name.as_str()) && !args.is_empty()).then_some((name, args))
}

#[derive(Default)]
pub struct Held {
    /// Where what was asked for is written.
    pub found: Option<Location>,
    /// Code that may give it, or may give something else in its place.
    pub doubt: Option<Location>,
}

impl Held {
    pub fn is_absent(&self) -> bool {
        self.found.is_none() && self.doubt.is_none()
    }

    pub fn certain(&self) -> Option<&Location> {
        self.found.as_ref().filter(|_| self.doubt.is_none())
    }

    fn or(self, other: Self) -> Self {
        Self { found: self.found.or(other.found), doubt: self.doubt.or(other.doubt) }
    }
}

/// The value at `keys` in `expr`, or with `element`, that element of the list there.
pub fn held(home: &Home, file: &Arc<SourceFile>, expr: &Expr, keys: &[String], element: Option<&Code>) -> Held {
    Search { home, steps: Cell::new(0) }.held(file, expr, keys, element)
}

/// Whether `expr` is a list, a set, a map or none of them. `None` if its code does not show that.
pub fn shape_of(home: &Home, expr: &Expr) -> Option<Shape> {
    Search { home, steps: Cell::new(0) }.shape_of(expr)
}

/// The same for the default of the variable that `expr` is. Without a `type`, that only shows what is meant.
pub fn shape_of_default(home: &Home, expr: &Expr) -> Option<Shape> {
    let search = Search { home, steps: Cell::new(0) };
    let mut expr = expr.unwrapped();
    while let Some((_, value, _)) = search.local(expr).filter(|(.., names)| names.is_empty()) {
        expr = value.unwrapped();
    }
    let ("var", [name]) = expr.as_reference()? else { return None };
    search.shape_of(home.variable(name.name()?)?.argument("default")?.expr()?)
}

struct Search<'a, 'm> {
    home: &'a Home<'m>,
    steps: Cell<usize>,
}

impl<'m> Search<'_, 'm> {
    /// The value of the local that `expr` starts from, and the names after it.
    fn local(&self, expr: &Expr) -> Option<(&'m Arc<SourceFile>, &'m Expr, Vec<String>)> {
        let ("local", steps) = expr.as_reference()? else { return None };
        let mut names = steps.iter().map(|step| step.name().map(str::to_owned)).collect::<Option<Vec<_>>>()?;
        (self.steps.replace(self.steps.get() + 1) < MOST_STEPS && !names.is_empty()).then_some(())?;
        let [source] = &self.home.local(&names.remove(0))[..] else { return None };
        Some((&source.attribute.file, source.expr()?, names))
    }

    fn held(&self, file: &Arc<SourceFile>, expr: &Expr, keys: &[String], element: Option<&Code>) -> Held {
        let at = |part: &Expr| Some(Location::new(file, part.span));
        let within = |part: &Expr| self.held(file, part, keys, element);
        // Any of them may be the value.
        let among = |parts: &[Expr]| match parts.iter().map(within).fold(Held::default(), Held::or) {
            Held { found: found @ Some(_), .. } => Held { found, doubt: at(expr) },
            other => other,
        };
        let inner = expr.unwrapped();
        match (keys.split_first(), element, elements(expr)) {
            (None, None, _) => return Held { found: at(expr), doubt: None },
            (None, Some(wanted), Some(all)) => {
                return Held { found: all.iter().find(|it| wanted.is_written_as(file, it)).and_then(at), doubt: None };
            }
            (Some(_), _, Some(all)) => return among(all),
            (Some((name, rest)), ..) if let Some(pairs) = pairs(expr) => {
                let found = position(&pairs, name);
                let mut later = pairs[found.map_or(0, |found| found + 1)..].iter();
                let doubt = later.find(|(key, _)| may_be(key, name)).and_then(|(key, _)| at(key));
                let held = found.map(|found| self.held(file, pairs[found].1, rest, element)).unwrap_or_default();
                return held.or(Held { found: None, doubt });
            }
            _ => {}
        }
        match &inner.kind {
            ExprKind::Null | ExprKind::Bool(_) | ExprKind::Number(_) | ExprKind::String(_) | ExprKind::Template(_) => {
                Held::default()
            }
            ExprKind::Conditional(parts) => among(&parts[1..]),
            _ if let Some((_, args)) = call_of(expr, &CHOOSERS) => among(args),
            _ if let Some(("flatten", [lists])) = call_of(expr, &WRAPPERS)
                && let Some(lists) = elements(lists).filter(|_| within(lists).is_absent()) =>
            {
                lists.iter().map(within).fold(Held::default(), Held::or)
            }
            _ if let Some((_, [only])) = call_of(expr, &WRAPPERS) => within(only),
            _ if let Some(("merge", args)) = call_of(expr, &JOINERS) => {
                let later_wins =
                    |later: Held, arg| if later.certain().is_some() { later } else { later.or(within(arg)) };
                args.iter().rev().fold(Held::default(), later_wins)
            }
            _ if let Some((_, args)) = call_of(expr, &JOINERS) => {
                let mut all: Vec<_> = args.iter().map(within).collect();
                match all.iter().position(|held| held.certain().is_some()) {
                    Some(certain) => all.swap_remove(certain),
                    None => all.into_iter().fold(Held::default(), Held::or),
                }
            }
            _ if let Some((file, value, names)) = self.local(inner) => {
                self.held(file, value, &[&names, keys].concat(), element)
            }
            _ => Held { found: None, doubt: at(inner) },
        }
    }

    fn shape_of(&self, expr: &Expr) -> Option<Shape> {
        let expr = expr.unwrapped();
        let of_any = |kind| Some(Shape::of_any(kind));
        // Terraform finds one type for them all.
        let common = |parts: &[Expr]| {
            let shapes = parts.iter().filter(|part| !matches!(part.kind, ExprKind::Null) && elements(part).is_none());
            match shapes.map(|part| self.shape_of(part)).collect::<Option<Vec<_>>>()? {
                none if none.is_empty() => parts.iter().find_map(|part| self.shape_of(part)),
                shapes => shapes.into_iter().max_by_key(|shape| matches!(shape, Shape::Set(_))),
            }
        };
        match &expr.kind {
            ExprKind::String(_) | ExprKind::Template(_) => Some(Shape::String),
            ExprKind::Number(_) => Some(Shape::Number),
            // An operator gives a number or a bool, and only that it is no collection matters.
            ExprKind::Bool(_) | ExprKind::Unary(..) | ExprKind::Binary(..) => Some(Shape::Bool),
            ExprKind::Object(_) => of_any("map"),
            ExprKind::Tuple(_) => of_any("list"),
            ExprKind::For(each) => of_any(if each.key.is_some() { "map" } else { "list" }),
            ExprKind::Conditional(parts) => common(&parts[1..]),
            ExprKind::Call { name, args, .. } => match name.as_str() {
                "merge" | "tomap" | "zipmap" | "map" => of_any("map"),
                "toset" | "setunion" | "setsubtract" | "setintersection" | "fileset" => of_any("set"),
                name if let Some(scalar) = scalar_result(name) => Some(scalar),
                name if CHOOSERS.contains(&name) => common(args),
                name if LIST_FUNCTIONS.contains(&name) || ["tolist", "list", "slice"].contains(&name) => of_any("list"),
                _ => None,
            },
            ExprKind::Traversal(_, steps) if steps.iter().any(|step| step.is_splat()) => of_any("list"),
            _ if let Some((_, value, names)) = self.local(expr) => {
                self.shape_of(names.iter().try_fold(value, |object, name| object.unwrapped().field(name))?)
            }
            _ => {
                let ("var", [name, rest @ ..]) = expr.as_reference()? else { return None };
                let variable = self.home.variable(name.name()?)?;
                let declared = Shape::declared(variable.argument("type")?.expr()?);
                let field = |shape: Shape, name: Option<&str>| match &shape {
                    Shape::Object(object) => Some(object.field(name?)?.shape.clone()),
                    other => other.element().cloned(),
                };
                rest.iter().map(|step| step.name()).try_fold(declared, field).filter(|shape| *shape != Shape::Dynamic)
            }
        }
    }
}

/// Whether a computed key may turn out to be `name`.
fn may_be(key: &Expr, name: &str) -> bool {
    match &key.unwrapped().kind {
        ExprKind::String(_) | ExprKind::Number(_) => false,
        ExprKind::Template(parts) => parts.iter().filter_map(Expr::as_str).all(|text| name.contains(text)),
        _ => true,
    }
}

/// What a function gives, if that is always a scalar of one type.
pub fn scalar_result(function: &str) -> Option<Shape> {
    match function {
        "jsonencode" | "yamlencode" | "format" | "join" | "file" | "templatefile" | "tostring" | "lower" | "upper"
        | "title" | "replace" | "substr" | "base64encode" | "base64decode" | "md5" | "basename" | "chomp" => {
            Some(Shape::String)
        }
        name if name.starts_with("trim") || name.starts_with("sha") => Some(Shape::String),
        "length" | "tonumber" | "min" | "max" | "sum" | "floor" | "ceil" | "index" => Some(Shape::Number),
        "tobool" | "can" | "contains" | "alltrue" | "anytrue" | "startswith" | "endswith" => Some(Shape::Bool),
        _ => None,
    }
}
