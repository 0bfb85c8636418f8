//! Loads a codemod file. Every mistake is an error here, with its line, and not a surprise in a later run.

mod expressions;
mod fields;
mod steps;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::declarative::Declarative;
use super::selector::{KINDS, Label, Selector, labels_are_types};
use super::step::Upgrade;
use crate::eval;
use crate::model::Constraint;
use crate::model::schema::{Bundled, bundled};
use crate::syntax::{Block, Item, is_identifier, outline, quote};
use crate::text::{Problem, SourceFile};
use expressions::Known;
use fields::Fields;
use steps::Parent;

/// Values for codemods' inputs, by name.
pub type Params = BTreeMap<String, String>;

pub fn load(file: &Arc<SourceFile>, params: &Params) -> Result<Vec<Declarative>, Problem> {
    let body = outline(file)?;
    if body.items.is_empty() {
        return Err(Problem::at(file, 0, "there is no `codemod \"NAME\" { ... }` block in this file"));
    }
    let codemod = |item: &Item| match item.as_block() {
        Some(block) if block.kind() == "codemod" => codemod(block, params),
        _ => {
            Err(item.name_location().problem(format!("expected `codemod \"NAME\" {{ ... }}`, found `{}`", item.name())))
        }
    };
    body.items.iter().map(codemod).collect()
}

fn codemod(block: &Block, given: &Params) -> Result<Declarative, Problem> {
    if block.labels.len() != 1 || !is_identifier(block.label(0)) {
        return Err(block.header().problem("a codemod has one name, of letters, digits, `-` and `_`"));
    }
    let fields = Fields::of(block, &["description", "requires"], &[&KINDS[..], &["param", "upgrade"]].concat())?;
    let mut codemod = Declarative {
        name: block.label(0).to_owned(),
        description: fields.string("description")?.unwrap_or_default(),
        origin: block.file.path.clone(),
        requires: Vec::new(),
        upgrade: block.body.block("upgrade").map(upgrade).transpose()?,
        selectors: Vec::new(),
        params: Vec::new(),
        is_shipped: false,
        index: Default::default(),
    };
    for (name, constraint) in fields.object("requires")? {
        let floor = constraint
            .as_str()
            .and_then(Constraint::parse)
            .map(|constraint| constraint.lowest)
            .filter(|floor| *floor != Default::default());
        codemod.requires.push((
            name,
            floor.ok_or_else(|| {
                Problem::at(&block.file, constraint.span.start, "expected a version such as \">= 6.0\"")
            })?,
        ));
    }
    let mut params = BTreeMap::new();
    for declared in block.body.blocks().filter(|block| block.kind() == "param") {
        let fields = Fields::of(declared, &["type", "default", "description"], &[])?;
        let (name, value) = (declared.label(0), param(declared, given)?);
        codemod.params.push((name.to_owned(), fields.string("description")?.unwrap_or_default(), value.is_none()));
        params.insert(name.to_owned(), value.unwrap_or_else(|| format!("param.{name}")));
    }
    let known = Known { params: Arc::new(params), is_upgrade: codemod.upgrade.is_some() };
    for block in block.body.blocks() {
        codemod.selectors.extend(
            KINDS.iter().find(|kind| **kind == block.kind()).map(|kind| selector(kind, block, &known)).transpose()?,
        );
    }
    Ok(codemod)
}

/// An input's value as code: what was given, checked against its type, or else its default.
fn param(block: &Block, given: &Params) -> Result<Option<String>, Problem> {
    let (name, kind) = (block.label(0), block.body.attribute("type"));
    let wanted = kind.map_or("string".into(), |kind| kind.value_text());
    if block.labels.len() != 1 || !["string", "number", "bool"].contains(&&*wanted) {
        return Err(block.header().problem("a `param` has one name, and its type is `string`, `number` or `bool`"));
    }
    let default = || {
        let default = block.body.attribute("default")?;
        let value = default.expr().ok().and_then(|expr| eval::exact(&block.file, expr)?.as_text());
        Some(value.map_or_else(
            || Some(default.value_text().into_owned()).filter(|text| is_number(text)),
            |text| Some(text.to_string()),
        ))
    };
    let Some(text) = given.get(name).cloned().map(Some).or_else(default) else { return Ok(None) };
    let code = text.and_then(|text| match &*wanted {
        "string" => Some(quote(&text)),
        "number" => is_number(&text).then_some(text),
        _ => text.parse::<bool>().ok().map(|flag| flag.to_string()),
    });
    code.map(Some).ok_or_else(|| block.header().problem(format!("the value of `{name}` is not a {wanted}")))
}

/// Whether `text` is a number as HCL writes one. It is then copied, so that it keeps its digits.
fn is_number(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let is_digit = |character: char| character.is_ascii_digit();
    digits.starts_with(is_digit) && digits.ends_with(is_digit) && !digits.contains(".e") && text.parse::<f64>().is_ok()
}

fn upgrade(block: &Block) -> Result<Upgrade, Problem> {
    let fields = Fields::of(block, &["from", "to"], &[])?;
    let version = |key| {
        let major = fields.required(key)?.value_text().parse().ok();
        major.and_then(|major| Bundled::of_major(block.label(0), major)).ok_or_else(|| {
            let known: Vec<_> =
                bundled().iter().map(|bundle| format!("{} {}", bundle.provider, bundle.version.0)).collect();
            block.header().problem(format!(
                "`{key}` must be a major version of the provider that has a bundled schema: {}",
                known.join(", ")
            ))
        })
    };
    Ok(Upgrade { from: version("from")?, to: version("to")? })
}

fn selector(kind: &'static str, block: &Block, known: &Known) -> Result<Selector, Problem> {
    let fields = Fields::of(block, &["atomic"], &steps::VERBS)?;
    if block.labels.is_empty() {
        return Err(block
            .header()
            .problem(format!("say which to select: `{kind} \"NAME\" {{ ... }}`, where `*` matches anything")));
    }
    let texts: Vec<_> = (0..block.labels.len()).map(|index| block.label(index)).collect();
    if texts.contains(&"") {
        return Err(block.header().problem("a selector's label cannot be empty; `*` matches anything"));
    }
    let labels = texts.iter().map(|text| Label::new(text)).collect::<Result<Vec<_>, _>>();
    let labels = labels.map_err(|error| block.header().problem(error.to_string()))?;
    let is_atomic = fields.flag("atomic")?;
    let parent = Parent { kind, runs_once: is_atomic, has_wildcard: labels.iter().any(Label::is_wildcard) };
    let selector = Selector { kind, labels, steps: steps::steps(block, parent, known)?, is_atomic };
    match texts[1..].iter().find(|text| selector.selects_types() && is_plainly_a_name(text)) {
        Some(name) => {
            Err(block.header().problem(format!("`{name}` is not a type; {}", labels_are_types(kind, texts[0]))))
        }
        None => Ok(selector),
    }
}

/// A type is its provider's name, an underscore and more, but for two data sources.
fn is_plainly_a_name(label: &str) -> bool {
    let word = label.trim_matches('*');
    let is_type =
        ["external", "http"].contains(&word) || word != label && bundled().iter().any(|bundle| bundle.provider == word);
    !label.contains('_') && !is_type
}
