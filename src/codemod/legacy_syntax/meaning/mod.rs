//! Expressions that still parse, and fail or give another value than in 0.11. Only old code is read for them.

mod elements;
mod equality;
mod flags;
mod functions;
mod lists;
mod operand;
mod operators;
mod references;
mod site;
mod strings;

use std::collections::HashSet;

use super::dialect::Dialect;
use super::keywords;
use super::notes::Notes;
use super::schema::Schema;
use super::types::Types;
use crate::finding::{Finding, Stage};
use crate::model::{Context, Module, Resource};
use crate::syntax::{Attribute, Block, Expr, ExprKind, File, Item};
use site::Site;

pub fn find<'m>(module: &'m Module, files: &[&'m File], context: Context<'m>, dialect: &Dialect) -> Vec<Finding> {
    let types = Types::new(module, Some(context));
    let (mut findings, mut unknown_providers) = (Vec::new(), HashSet::new());
    for file in files {
        let mut notes = Notes::new(file);
        for block in file.body().blocks().filter(|block| holds_expressions(block)) {
            notes.enter(block);
            let schema = Schema::new(module, context, Resource::new(block));
            if dialect.is_old() {
                unknown_provider(block, &schema, &mut unknown_providers, &mut notes);
            }
            let (file, path, notes) = (&file.source, Vec::new(), &mut notes);
            body(&mut Site { file, block, path, schema: &schema, types: &types, dialect, notes }, block, "");
        }
        findings.extend(notes.into_findings());
    }
    // Those that rest on the dialect go first, as the other fixes remove its proof.
    findings.sort_by_key(|finding| finding.today.as_deref() == Some(super::notes::REJECTED));
    findings.into_iter().map(|finding| Finding { stage: Stage::BeforeRaise, ..finding }).collect()
}

fn holds_expressions(block: &Block) -> bool {
    matches!(block.kind(), "resource" | "data" | "provider" | "module" | "output" | "locals" | "variable")
}

/// Says once for each provider that its maps and blocks could not be told apart.
fn unknown_provider(block: &Block, schema: &Schema, seen: &mut HashSet<String>, notes: &mut Notes) {
    let could_be_either = |item: &&Item| match item {
        _ if ["lifecycle", "provisioner", "connection", "timeouts"].contains(&item.name()) => false,
        _ if super::nesting::is_known_map(block.label(0), item.name()) => false,
        Item::Block(inner) => inner.labels.is_empty(),
        Item::Attribute(attribute) => {
            attribute.value_text().trim_start_matches(['[', ' ', '\t', '\r', '\n']).starts_with('{')
        }
    };
    if matches!(block.kind(), "resource" | "data")
        && let Some(item) = block.body.items.iter().find(could_be_either)
        && schema.is_missing()
        && seen.insert(Resource::new(block).provider_name())
    {
        notes.manual(
            item.name_location(),
            format!("there is no schema for `{}`, so its maps and blocks are not checked", block.label(0)),
            "give `--schema` the output of `terraform providers schema -json`",
        );
    }
}

fn body<'m>(site: &mut Site<'_, 'm>, block: &'m Block, parent: &str) {
    for item in &block.body.items {
        site.path.push(item.name());
        match item {
            // A fix may have put an old value in `for_each`. The rest is newer than 0.11.
            Item::Block(inner) if inner.is_dynamic() => {
                inner.body.attribute("for_each").into_iter().for_each(|elements| _ = argument(site, elements))
            }
            Item::Block(inner) => body(site, inner, block.kind()),
            Item::Attribute(_) if keywords::is_keyword((parent, block.kind(), item.name())) => {}
            Item::Attribute(attribute) => {
                if let Some(value) = argument(site, attribute) {
                    lists::objects(site, attribute, value, block);
                }
            }
        }
        site.path.pop();
    }
}

/// Gives the value, if it was read.
fn argument<'m>(site: &mut Site<'_, 'm>, attribute: &'m Attribute) -> Option<&'m Expr> {
    let code = attribute.file.slice(attribute.value);
    let is_read =
        site.dialect.is_old() || site.dialect.is_rejected || code.starts_with(b"\"${") && code.ends_with(b"}\"");
    let value = is_read.then(|| attribute.expr().ok()).flatten()?;
    strings::check(site, value.span);
    if site.block.kind() != "variable" {
        references::workspace_argument(site, attribute);
        if site.path == ["count"] && matches!(site.block.kind(), "resource" | "data") {
            flags::count(site, value);
        }
    }
    literal(site, value);
    Some(value)
}

/// A value outside any interpolation.
fn literal<'m>(site: &mut Site<'_, 'm>, value: &'m Expr) {
    flags::map_entry(site, value);
    match &value.kind {
        ExprKind::Number(_) => strings::octal(site, value.span),
        ExprKind::Object(fields) => {
            for (key, value) in fields {
                site.path.push(key.as_str().unwrap_or_default());
                literal(site, value);
                site.path.pop();
            }
        }
        ExprKind::Tuple(elements) => {
            lists::check(site, value, elements);
            elements.iter().for_each(|element| literal(site, element));
        }
        ExprKind::Call { name, args, .. } if name == "flatten" => {
            let lists = args.iter().filter(|list| matches!(list.kind, ExprKind::Tuple(_)));
            lists.flat_map(Expr::children).for_each(|element| literal(site, element));
        }
        ExprKind::Wrapped(_) | ExprKind::Template(_) => interpolated(site, value, &mut Vec::new()),
        _ => bare(site, value, &[]),
    }
}

/// An expression that someone has unwrapped, as `terraform fmt` does. Only what is rejected shows that it is old.
fn bare(site: &mut Site, expr: &Expr, call: &[&str]) {
    let inner = match &expr.kind {
        ExprKind::For(_) => return,
        ExprKind::Call { name, .. } => name,
        _ => "",
    };
    references::check(site, expr, call);
    expr.children().into_iter().for_each(|child| bare(site, child, &[inner]));
}

/// `calls` names the functions around `expr`, outermost first, with an empty name for any other expression.
fn interpolated<'m>(site: &mut Site<'_, 'm>, expr: &'m Expr, calls: &mut Vec<&'m str>) {
    let name = match &expr.kind {
        // Its variables could hide a resource type, and 0.11 had no such expression.
        ExprKind::For(_) => return,
        ExprKind::Call { name, .. } => Some(name.as_str()),
        ExprKind::Wrapped(_) | ExprKind::Parenthesised(_) => None,
        _ => Some(""),
    };
    references::check(site, expr, calls);
    references::path(site, expr, calls);
    operators::check(site, expr, calls);
    functions::check(site, expr, calls);
    elements::check(site, expr);
    calls.extend(name);
    expr.children().into_iter().for_each(|child| interpolated(site, child, calls));
    calls.truncate(calls.len() - usize::from(name.is_some()));
}
