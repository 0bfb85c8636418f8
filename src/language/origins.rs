//! What makes a value: the function or the attribute that it comes from, however it is passed along.

use std::collections::BTreeSet;

use super::subject::Pass;
use super::text_origins::{self, Text};
use crate::model::{Kind, Module, Resource};
use crate::references::{Home, Source, Trail, address_of};
use crate::rewrite::code::Code;
use crate::syntax::{Access, Expr, ExprKind};

const UNKNOWN: &str = "unknown";

#[derive(Default)]
pub struct Origins<'m> {
    /// All that may give the value, or an element of it.
    pub names: BTreeSet<String>,
    /// The resources and data sources among those, each with its module.
    definitions: Vec<(&'m Module, Resource<'m>)>,
}

impl<'m> Origins<'m> {
    pub fn of(pass: &Pass<'m>, code: &Code) -> Self {
        Self::search(pass, code.expr(), false)
    }

    /// It also sees through what trims or joins text, and tells base64 from other literals.
    pub fn of_text(pass: &Pass<'m>, code: &Code) -> Self {
        Self::search(pass, code.expr(), true)
    }

    fn search(pass: &Pass<'m>, expr: Option<&Expr>, reads_text: bool) -> Self {
        let home = &pass.home();
        let mut search = Search { trail: &Trail::default(), found: Self::default(), reads_text };
        match expr {
            Some(expr) => search.expression(&Scope { home, variables: Vec::new() }, expr, &[]),
            None => search.add(UNKNOWN),
        }
        pass.traced_to.borrow_mut().extend(search.found.definitions.iter().map(|(module, _)| module.dir.clone()));
        search.found
    }

    /// The definition that the value comes from, if it can come from nothing else.
    pub fn only_definition(&self) -> Option<&(&'m Module, Resource<'m>)> {
        let first = self.definitions.first().filter(|_| self.names.len() == 1)?;
        self.definitions.iter().all(|(_, other)| std::ptr::eq(other.block, first.1.block)).then_some(first)
    }
}

struct Search<'t, 'm> {
    trail: &'t Trail<Vec<String>>,
    found: Origins<'m>,
    reads_text: bool,
}

#[derive(Clone)]
struct Scope<'a, 'm> {
    home: &'a Home<'m>,
    /// The `for` variables, outermost first. One that holds elements has their collection.
    variables: Vec<(&'a str, Option<&'a Expr>)>,
}

impl<'m> Search<'_, 'm> {
    fn add(&mut self, origin: impl Into<String>) {
        self.found.names.insert(origin.into());
    }

    fn sources(&mut self, sources: impl IntoIterator<Item = Source<'m>>, fields: &[&str]) {
        for source in sources {
            self.follow(&Scope { home: &source.home, variables: Vec::new() }, source.expr(), fields);
        }
    }

    fn follow(&mut self, scope: &Scope<'_, 'm>, expr: Option<&Expr>, fields: &[&str]) {
        let (trail, question) = (self.trail, fields.iter().map(|&name| name.to_owned()).collect());
        if expr.and_then(|expr| trail.follow(expr, question, || self.expression(scope, expr, fields))).is_none() {
            self.add(UNKNOWN);
        }
    }

    /// `fields` are the names that are read from the value. An index may pick any element, and so is not among them.
    fn expression(&mut self, scope: &Scope<'_, 'm>, expr: &Expr, fields: &[&str]) {
        let expr = expr.unwrapped();
        match self.reads_text.then(|| text_origins::of(expr)).flatten() {
            Some(Text::Origin(origin)) => return self.add(origin),
            Some(Text::Parts(parts)) => return parts.into_iter().for_each(|part| self.expression(scope, part, fields)),
            None => {}
        }
        let mut each = |parts: &[Expr], fields| parts.iter().for_each(|part| self.expression(scope, part, fields));
        match &expr.kind {
            ExprKind::Null => {}
            ExprKind::Tuple(elements) => each(elements, fields),
            ExprKind::Conditional(parts) => each(&parts[1..], fields),
            ExprKind::Object(members) => match fields.first().and_then(|name| expr.field(name)) {
                Some(member) => self.expression(scope, member, &fields[1..]),
                None => members.iter().for_each(|(_, member)| self.expression(scope, member, fields)),
            },
            ExprKind::For(all) => {
                let mut inner = scope.clone();
                inner.variables.extend(all.key_name.as_deref().map(|key| (key, None)));
                inner.variables.push((&all.value_name, Some(&all.collection)));
                self.expression(&inner, &all.value, fields);
            }
            ExprKind::Call { name, args, .. } => match (name.as_str(), &args[..]) {
                ("try" | "coalesce" | "coalescelist" | "concat" | "merge" | "setunion", _) => each(args, fields),
                ("one" | "element" | "values" | "flatten" | "compact" | "distinct" | "slice", [first, ..])
                | ("tolist" | "toset" | "tomap" | "tostring" | "sensitive" | "nonsensitive", [first]) => {
                    self.expression(scope, first, fields)
                }
                // The old way to read from a resource that may not exist.
                ("join", [separator, list]) if separator.as_str() == Some("") => self.expression(scope, list, fields),
                ("lookup", [map, key, default @ ..]) => {
                    each(default, fields);
                    self.expression(scope, map, &[key.as_str().as_slice(), fields].concat());
                }
                _ => self.add(name),
            },
            ExprKind::Name(root) => self.reference(scope, root, fields),
            ExprKind::Traversal(base, steps) => {
                let names: Vec<_> = steps.iter().filter_map(Access::name).chain(fields.iter().copied()).collect();
                self.expression(scope, base, &names);
            }
            _ => self.add("literal"),
        }
    }

    fn reference(&mut self, scope: &Scope<'_, 'm>, root: &str, names: &[&str]) {
        let (home, module) = (scope.home, scope.home.module);
        if let Some(depth) = scope.variables.iter().rposition(|(name, _)| *name == root) {
            let outer = Scope { home, variables: scope.variables[..depth].to_vec() };
            return self.follow(&outer, scope.variables[depth].1, names);
        }
        let Some((address, used)) = address_of(root, names.iter().copied().map(Some)) else { return self.add(UNKNOWN) };
        let (fields, definition) = (&names[used..], module.definition(&address));
        match (address.kind(), fields, definition) {
            (Kind::Local, ..) => self.sources(home.local(address.name()), fields),
            (Kind::Variable, _, Some(_)) => {
                self.sources(home.inputs(address.name()), fields);
                if home.calls().is_empty() {
                    self.add(UNKNOWN);
                    let mut names = [address.name()].into_iter().chain(fields.iter().copied());
                    if self.reads_text && names.any(text_origins::suggests_base64) {
                        self.add(text_origins::BASE64);
                    }
                }
            }
            (Kind::Module, [_, ..], _) => {
                let output = home.callee(address.name()).and_then(|callee| {
                    // The first name may be the key of an instance.
                    let mut each = fields.iter().take(2).map(|name| callee.outputs(Some(name))).enumerate();
                    each.find(|(_, values)| !values.is_empty())
                });
                match output {
                    Some((index, values)) => self.sources(values, &fields[index + 1..]),
                    None => self.add(UNKNOWN),
                }
            }
            (kind @ (Kind::Resource | Kind::Data), [first, rest @ ..], Some(definition)) => {
                let has_keys = definition.attribute("for_each").is_some();
                let attribute = rest.first().filter(|_| has_keys).unwrap_or(first);
                let prefix = if kind == Kind::Data { "data." } else { "" };
                self.add(format!("{prefix}{}.{attribute}", address.type_name()));
                self.found.definitions.push((module, definition));
            }
            _ => self.add(UNKNOWN),
        }
    }
}
