//! The code that a block's keys are worked out from.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use crate::model::{Address, Kind, Module, Reach};
use crate::references::{Lineage, Role, Scope, Written};
use crate::syntax::{Attribute, Expr, ExprKind};
use crate::text::Location;

#[derive(Default)]
pub struct Sources<'m> {
    /// Each block's `count` or `for_each`, and each local: in twins and overrides too.
    pub code: BTreeMap<Address, Vec<&'m Attribute>>,
    pub variables: BTreeSet<Address>,
}

/// One string among the sources. Twins and overrides may repeat it.
pub struct Literal {
    pub holder: Address,
    pub places: Vec<Location>,
    /// It names a field of a local, which other code may pick by that name.
    pub is_field: bool,
}

impl<'m> Sources<'m> {
    pub fn of(module: &'m Module, block: &Address) -> Self {
        let (mut sources, mut pending) = (Self::default(), vec![block.clone()]);
        while let Some(address) = pending.pop() {
            if address.kind() == Kind::Variable {
                sources.variables.insert(address);
            } else if let Entry::Vacant(entry) = sources.code.entry(address) {
                let declarations = module.declarations(entry.key()).into_iter();
                let code = declarations.filter_map(|it| {
                    it.local
                        .or_else(|| it.block.body.attribute("for_each"))
                        .or_else(|| it.block.body.attribute("count"))
                });
                let (code, mut written): (Vec<_>, _) = (code.collect(), Written::default());
                code.iter().for_each(|attribute| written.add(attribute, Role::Value, &Scope::default()));
                pending.extend(written.reads());
                entry.insert(code);
            }
        }
        sources
    }

    /// The strings that spell `key`.
    pub fn literals(&self, key: &str) -> Vec<Literal> {
        let mut literals = Vec::new();
        for (holder, code) in &self.code {
            let start = literals.len();
            for (attribute, expr) in code.iter().filter_map(|it| Some((it, it.expr().ok()?))) {
                for (position, string) in spelling(expr, key).into_iter().enumerate() {
                    if start + position == literals.len() {
                        let is_field = holder.kind() == Kind::Local && names_field(expr, string);
                        literals.push(Literal { holder: holder.clone(), places: Vec::new(), is_field });
                    }
                    literals[start + position].places.push(Location::new(&attribute.file, string.span));
                }
            }
        }
        literals
    }

    /// Where callers, variable files, units and defaults give the variables a value: those that hold `key`, if any do.
    pub fn settings(&self, Lineage { snapshot, home, .. }: &Lineage, key: &str) -> Vec<Location> {
        let (calls, mut places) = (snapshot.calls_to(&home.dir, Reach::Repository), Vec::new());
        for variable in &self.variables {
            let name = variable.name();
            let files = snapshot.variable_files(&home.dir).iter().filter_map(|path| snapshot.file(path).ok());
            let given = files.filter_map(|file| file.body().attribute(name));
            let given = given.chain(calls.iter().filter_map(|call| call.block.attribute(name)));
            let default = home.definition(variable).and_then(|definition| definition.attribute("default"));
            places.extend(given.chain(default).map(Attribute::location));
        }
        let holding: Vec<_> = places.iter().filter(|at| at.text().contains(key)).cloned().collect();
        if holding.is_empty() { places } else { holding }
    }
}

/// The strings in `expr` that are `key`, less those that pick something by it.
fn spelling<'e>(expr: &'e Expr, key: &str) -> Vec<&'e Expr> {
    match &expr.kind {
        ExprKind::String(text) if text == key => vec![expr],
        ExprKind::Traversal(base, _) => spelling(base, key),
        ExprKind::Template(_) => Vec::new(),
        _ => expr.children().into_iter().flat_map(|part| spelling(part, key)).collect(),
    }
}

fn names_field(whole: &Expr, string: &Expr) -> bool {
    match &whole.unwrapped().kind {
        ExprKind::Object(fields) => fields.iter().any(|(key, _)| key.span == string.span),
        ExprKind::Call { name, args, .. } if name == "merge" || name == "tomap" => {
            args.iter().any(|arg| names_field(arg, string))
        }
        _ => false,
    }
}
