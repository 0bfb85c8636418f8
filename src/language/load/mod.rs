//! Loads a codemod file. Every mistake is an error here, with its line, and not a surprise in a later run.

mod add;
mod bump;
mod expressions;
mod fields;
mod include;
mod move_step;
mod rename;
mod selectors;
mod steps;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::declarative::{Declarative, highest};
use super::module_step::ModuleStep;
use super::selector::{KINDS, Selector};
use super::step::Upgrade;
use crate::eval;
use crate::model::schema::{Bundled, Target, bundled};
use crate::model::{Constraint, Version};
use crate::syntax::{Block, Expr, Item, is_identifier, outline, quote};
use crate::text::Problem;
use expressions::Known;
use fields::Fields;
use include::Includes;
pub use include::{CodemodFile, Library};

/// Values for codemods' inputs, by name.
pub type Params = BTreeMap<String, String>;

type LoadModuleStep = fn(&Block, &Known) -> Result<Box<dyn ModuleStep>, Problem>;

const MODULE_STEPS: [(&str, LoadModuleStep); 4] =
    [("move", move_step::load), ("add", add::load), ("bump", bump::load), ("rename", rename::load)];

pub fn load(file: &CodemodFile, params: &Params, library: Library) -> Result<Vec<Declarative>, Problem> {
    each_codemod(file, |block, fields| {
        let mut codemod = Declarative {
            name: block.label(0).to_owned(),
            description: fields.string("description")?.unwrap_or_default(),
            origin: block.file.path.clone(),
            requires: requires(block, fields)?,
            upgrade: None,
            selectors: Vec::new(),
            module_steps: Vec::new(),
            params: Vec::new(),
            is_shipped: file.is_shipped,
            index: Default::default(),
        };
        add_parts(&mut codemod, block, &[], params, &mut Includes::new(library, file))?;
        Ok(codemod)
    })
}

/// What `load` makes of each `codemod` block in `file`.
fn each_codemod<T>(
    file: &CodemodFile,
    mut load: impl FnMut(&Block, &Fields) -> Result<T, Problem>,
) -> Result<Vec<T>, Problem> {
    let body = outline(&file.source)?;
    if body.items.is_empty() {
        return Err(Problem::at(&file.source, 0, "there is no `codemod \"NAME\" { ... }` block in this file"));
    }
    let blocks =
        [&KINDS[..], &[selectors::SELECT, "param", "upgrade", "include"], &MODULE_STEPS.map(|(verb, _)| verb)].concat();
    let codemod = |item: &Item| match item.as_block().filter(|block| block.kind() == "codemod") {
        Some(block) if block.labels.len() != 1 || !is_identifier(block.label(0)) => {
            Err(block.header().problem("a codemod has one name, of letters, digits, `-` and `_`"))
        }
        Some(block) => load(block, &Fields::of(block, &["description", "requires"], &blocks)?),
        None => {
            Err(item.name_location().problem(format!("expected `codemod \"NAME\" {{ ... }}`, found `{}`", item.name())))
        }
    };
    body.items.iter().map(codemod).collect()
}

fn requires(block: &Block, fields: &Fields) -> Result<Vec<(String, Version)>, Problem> {
    let floor = |(name, constraint): (String, &Expr)| {
        let floor = constraint.as_str().and_then(Constraint::parse).map(|constraint| constraint.lowest);
        let mistake = || Problem::at(&block.file, constraint.span.start, "expected a version such as \">= 6.0\"");
        Ok((name, floor.filter(|floor| *floor != Version::default()).ok_or_else(mistake)?))
    };
    fields.object("requires")?.into_iter().map(floor).collect()
}

/// Gives `codemod` what is in `block`: its own block, or an included one whose steps need `floors`.
fn add_parts(
    codemod: &mut Declarative,
    block: &Block,
    floors: &[(String, Version)],
    given: &Params,
    includes: &mut Includes,
) -> Result<(), Problem> {
    if let Some(own) = block.body.block("upgrade") {
        let upgrade = upgrade(own)?;
        if codemod.upgrade.as_ref().is_some_and(|other| other.to != upgrade.to) {
            let message = format!("`{}` makes another upgrade already; run the two as separate codemods", codemod.name);
            return Err(includes.entered_at().unwrap_or(&own.header()).problem(message));
        }
        codemod.upgrade.get_or_insert(upgrade);
    }
    // An upgrade raises its provider once, to a version that suits every step.
    let provider = codemod.upgrade.as_ref().map(Upgrade::provider);
    let for_raise: Vec<_> = floors.iter().filter(|(name, _)| Some(name.as_str()) == provider).cloned().collect();
    codemod.requires = highest(&codemod.requires, &for_raise);

    let mut params = BTreeMap::new();
    for declared in block.body.blocks().filter(|block| block.kind() == "param") {
        let fields = Fields::of(declared, &["type", "default", "description"], &[])?;
        let (name, value) = (declared.label(0), param(declared, given)?);
        codemod.params.push((name.to_owned(), fields.string("description")?.unwrap_or_default(), value.is_none()));
        params.insert(name.to_owned(), value.unwrap_or_else(|| format!("param.{name}")));
    }
    let params = Arc::new(params);
    for part in block.body.blocks() {
        let known = Known { params: params.clone(), is_upgrade: codemod.upgrade.is_some() };
        let is_shipped = includes.current().is_shipped;
        let placed = |selector| Selector { requires: floors.to_vec(), is_shipped, ..selector };
        codemod.selectors.extend(selectors::selectors(part, &known)?.into_iter().map(placed));
        if let Some((_, load)) = MODULE_STEPS.iter().find(|(verb, _)| *verb == part.kind()) {
            codemod.module_steps.push(load(part, &known)?);
        } else if part.kind() == "include" && includes.enter(part)? {
            each_codemod(&includes.current().clone(), |included, fields| {
                add_parts(codemod, included, &highest(floors, &requires(included, fields)?), given, includes)
            })?;
            includes.leave();
        }
    }
    Ok(())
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
    let fields = Fields::of(block, &["from", "to", "unsafe"], &[])?;
    let major = |key| fields.required(key).map(|major| major.value_text().parse::<u32>().ok());
    let from = major("from")?.and_then(|major| Bundled::of_major(block.label(0), major)).ok_or_else(|| {
        let known: Vec<_> =
            bundled().iter().map(|bundle| format!("{} {}", bundle.provider, bundle.version.0)).collect();
        block.header().problem(format!(
            "`from` must be a major version of the provider that has a bundled schema: {}",
            known.join(", ")
        ))
    })?;
    let to = major("to")?.filter(|to| (from.version.0 + 1..u32::MAX).contains(to));
    let to = to.ok_or_else(|| block.header().problem("`to` must be a major version after `from`"))?;
    Ok(Upgrade { from, to: Target::new(from.provider, to), cost: fields.string("unsafe")? })
}
