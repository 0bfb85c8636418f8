//! What makes a value: the function or the attribute that it comes from, however it is passed along.

use std::collections::BTreeSet;

use super::subject::Pass;
use super::text_origins::{self, Text};
use crate::model::{Context, Kind, Module, Reach, Resource};
use crate::references::address_of;
use crate::rewrite::code::Code;
use crate::syntax::{Access, Attribute, Expr, ExprKind};

const UNKNOWN: &str = "unknown";

/// Expressions that are looked at for one question. It also ends a circle of locals.
const MOST_EXPRESSIONS: usize = 200;

#[derive(Default)]
pub struct Origins<'m> {
    /// All that may give the value, or an element of it.
    pub names: BTreeSet<String>,
    /// The resources and data sources among those, each with its module.
    definitions: Vec<(&'m Module, Resource<'m>)>,
}

impl<'m> Origins<'m> {
    pub fn of(pass: &Pass<'m>, code: &Code) -> Self {
        Self::search(pass.context, pass.module, code.expr(), false)
    }

    /// It also sees through what trims or joins text, and tells base64 from other literals.
    pub fn of_text(pass: &Pass<'m>, code: &Code) -> Self {
        Self::search(pass.context, pass.module, code.expr(), true)
    }

    pub fn of_expr(context: Context<'m>, module: &'m Module, expr: &Expr) -> Self {
        Self::search(context, module, Some(expr), false)
    }

    fn search(context: Context<'m>, module: &'m Module, expr: Option<&Expr>, reads_text: bool) -> Self {
        let mut search = Search { context, found: Self::default(), budget: MOST_EXPRESSIONS, reads_text };
        match expr {
            Some(expr) => search.expression(&Scope { module, variables: Vec::new() }, expr, &[]),
            None => search.add(UNKNOWN),
        }
        search.found
    }

    pub fn include(&self, home: &Module, address: &str) -> bool {
        self.definitions.iter().any(|(module, definition)| module.dir == home.dir && &*definition.address() == address)
    }

    /// The definition that the value comes from, if it can come from nothing else.
    pub fn only_definition(&self) -> Option<&(&'m Module, Resource<'m>)> {
        let first = self.definitions.first().filter(|_| self.names.len() == 1)?;
        self.definitions.iter().all(|(_, other)| std::ptr::eq(other.block, first.1.block)).then_some(first)
    }
}

struct Search<'m> {
    context: Context<'m>,
    found: Origins<'m>,
    budget: usize,
    reads_text: bool,
}

#[derive(Clone)]
struct Scope<'a, 'm> {
    module: &'m Module,
    /// The `for` variables, outermost first. One that holds elements has their collection.
    variables: Vec<(&'a str, Option<&'a Expr>)>,
}

impl<'m> Search<'m> {
    fn add(&mut self, origin: impl Into<String>) {
        self.found.names.insert(origin.into());
    }

    fn attribute(&mut self, module: &'m Module, attribute: &Attribute, fields: &[&str]) {
        match attribute.expr() {
            Ok(expr) => self.expression(&Scope { module, variables: Vec::new() }, expr, fields),
            Err(_) => self.add(UNKNOWN),
        }
    }

    /// `fields` are the names that are read from the value. An index may pick any element, and so is not among them.
    fn expression(&mut self, scope: &Scope<'_, 'm>, expr: &Expr, fields: &[&str]) {
        let Some(budget) = self.budget.checked_sub(1) else { return self.add(UNKNOWN) };
        self.budget = budget;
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
        let (module, snapshot) = (scope.module, self.context.snapshot);
        if let Some(depth) = scope.variables.iter().rposition(|(name, _)| *name == root) {
            let outer = Scope { module, variables: scope.variables[..depth].to_vec() };
            return match scope.variables[depth].1 {
                Some(collection) => self.expression(&outer, collection, names),
                None => self.add(UNKNOWN),
            };
        }
        let Some((address, used)) = address_of(root, names.iter().copied().map(Some)) else { return self.add(UNKNOWN) };
        let (fields, definition) = (&names[used..], module.definition(&address));
        match (address.kind(), fields, definition) {
            (Kind::Local, ..) => {
                let locals = module.declarations(&address).into_iter().filter_map(|declaration| declaration.local);
                locals.for_each(|local| self.attribute(module, local, fields));
            }
            (Kind::Variable, _, Some(variable)) => {
                variable.attribute("default").into_iter().for_each(|default| self.attribute(module, default, fields));
                let pass = Pass::new(module, self.context, &[], None);
                pass.given(address.name()).into_iter().for_each(|(giver, value)| self.attribute(giver, value, fields));
                if snapshot.calls_to(&module.dir, Reach::Scanned).is_empty() {
                    self.add(UNKNOWN);
                    let mut names = [address.name()].into_iter().chain(fields.iter().copied());
                    if self.reads_text && names.any(text_origins::suggests_base64) {
                        self.add(text_origins::BASE64);
                    }
                }
            }
            (Kind::Module, [_, ..], _) => {
                let call = snapshot.certain_call(&module.dir, &address);
                let output = call.and_then(|call| {
                    let callee = snapshot.module(&call.callee).ok()?;
                    // The first name may be the key of an instance.
                    fields.iter().take(2).enumerate().find_map(|(index, name)| {
                        let value = callee.definition(&format!("output.{name}"))?.attribute("value")?;
                        Some((callee, value, &fields[index + 1..]))
                    })
                });
                match output {
                    Some((callee, value, fields)) => self.attribute(callee, value, fields),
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
