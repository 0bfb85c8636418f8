//! Loads selectors: by kind and type, or by address.

use super::expressions::Known;
use super::fields::Fields;
use super::steps::{self, Parent};
use crate::language::label::Label;
use crate::language::selector::{ANY_KIND, KINDS, Selector, UNLABELLED, labels_are_types};
use crate::model::Kind;
use crate::model::schema::bundled;
use crate::syntax::Block;
use crate::text::Problem;

/// The block that selects by address.
pub const SELECT: &str = "select";

/// What `block` selects, if it is a selector. Its `requires` and `is_shipped` are left to the caller.
pub fn selectors(block: &Block, known: &Known) -> Result<Vec<Selector>, Problem> {
    let texts: Vec<_> = (0..block.labels.len()).map(|index| block.label(index)).collect();
    let at_header = |message| block.header().problem(message);
    let (chosen, fields) = match KINDS.iter().find(|kind| **kind == block.kind()) {
        Some(kind) => {
            (by_type(kind, &texts).map(|selector| vec![selector]), Fields::of(block, &["atomic"], &steps::VERBS)?)
        }
        None if block.kind() == SELECT => {
            let fields = Fields::of(block, &["atomic", "source"], &steps::VERBS)?;
            let source = fields.string("source")?;
            (texts.iter().map(|address| by_address(address, source.as_deref())).collect(), fields)
        }
        None => return Ok(Vec::new()),
    };
    let (chosen, is_atomic): (Vec<_>, _) = (chosen.map_err(at_header)?, fields.flag("atomic")?);
    if chosen.is_empty() {
        return Err(at_header("say what to select: `select \"ADDRESS\" { ... }`".to_owned()));
    }
    let with_steps = |selector: Selector| {
        let has_wildcard = selector.labels.iter().any(Label::is_wildcard);
        let parent = Parent { kind: selector.kind, runs_once: is_atomic, has_wildcard, breadth: selector.breadth() };
        Ok(Selector { steps: steps::steps(block, parent, known)?, is_atomic, ..selector })
    };
    chosen.into_iter().map(with_steps).collect()
}

fn without_steps(kind: &'static str, labels: Vec<Label>) -> Selector {
    let (name, address, steps, requires) = Default::default();
    Selector { kind, labels, name, address, steps, is_atomic: false, requires, is_shipped: false }
}

fn by_type(kind: &'static str, texts: &[&str]) -> Result<Selector, String> {
    let labels = match (UNLABELLED.contains(&kind), texts) {
        (true, []) => vec![Label::any()],
        (true, _) => return Err(format!("`{kind}` takes no label")),
        (false, []) => {
            return Err(format!("say which to select: `{kind} \"NAME\" {{ ... }}`, where `*` matches anything"));
        }
        _ if texts.contains(&"") => return Err("a selector's label cannot be empty; `*` matches anything".to_owned()),
        _ => texts.iter().map(|text| Label::new(text)).collect::<Result<_, _>>()?,
    };
    let selector = without_steps(kind, labels);
    match texts.iter().skip(1).find(|text| selector.selects_types() && is_plainly_a_name(text)) {
        Some(name) => Err(format!("`{name}` is not a type; {}", labels_are_types(kind, texts[0], name))),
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

pub fn by_address(address: &str, source: Option<&str>) -> Result<Selector, String> {
    if address.contains('[') {
        return Err(format!("code is the same for every instance, so drop the brackets from `{address}`"));
    }
    let parts: Vec<_> = address.split('.').collect();
    let declared = Kind::of_prefix(parts[0]).map(Kind::block).or(KINDS.into_iter().find(|kind| *kind == parts[0]));
    let (kind, label, name) = match (declared, &parts[..]) {
        _ if parts.contains(&"") => return Err(not_an_address(address)),
        (None, ["*"]) => (ANY_KIND, "*", None),
        (None, ["check", _]) => return Err(not_an_address(address)),
        (None, [type_name, name]) => ("resource", *type_name, Some(name)),
        (Some(kind @ ("resource" | "data" | "provider")), [_, label, name]) => (kind, *label, Some(name)),
        (Some(kind @ ("provider" | "variable" | "output")), [_, name]) => (kind, *name, None),
        (Some("module"), [_, name]) => ("module", source.unwrap_or("*"), Some(name)),
        (Some("locals"), [_, name]) => ("locals", "*", Some(name)),
        (Some(kind), [written]) if UNLABELLED.contains(written) => (kind, "*", None),
        (Some("module"), [_, _, _, ..]) => {
            return Err(format!(
                "`{address}` is inside a module; give its own address, and that module's directory as the path"
            ));
        }
        _ => return Err(not_an_address(address)),
    };
    if source.is_some() && kind != "module" {
        return Err(format!("only a module call has a source, and `{address}` is none; write `module.*`"));
    }
    let name = name.map(|name| Label::glob(name)).transpose()?;
    Ok(Selector { name, address: Some(address.to_owned()), ..without_steps(kind, vec![Label::glob(label)?]) })
}

fn not_an_address(text: &str) -> String {
    format!(
        "`{text}` is not an address; write TYPE.NAME, data.TYPE.NAME, module.NAME, var.NAME, local.NAME, output.NAME, \
         provider.NAME, provider.NAME.ALIAS or terraform, with `*`, `?` and `{{a,b}}` inside a part"
    )
}
