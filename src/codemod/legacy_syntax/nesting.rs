//! 0.11 read `name { }` and `name = { }` alike. Now a map needs the `=`, and a nested block must not have it.

use super::dynamic;
use super::notes::{Notes, REJECTED, Rule};
use super::schema::Schema;
use super::types::Types;
use crate::finding::Safety;
use crate::model::schema::Shape;
use crate::rewrite::{body, layout};
use crate::syntax::{Attribute, Block, Expr, ExprKind, Item, is_identifier, outline, outline_object};
use crate::text::{Edit, Location, SourceFile, Span};

pub static MAP_AS_BLOCK: Rule =
    Rule { message: "a map is written as a block", today: REJECTED, instruction: "add `=` after the name" };
static BLOCK_AS_VALUE: Rule =
    Rule { message: "a block is written as a value", today: REJECTED, instruction: "write it as a block, with no `=`" };

static COMPUTED_BLOCKS: Rule =
    Rule { message: "blocks are given as a computed value", today: REJECTED, instruction: "write a `dynamic` block" };

const COMPUTED: &str = "write a block for each element, or a `dynamic` block over the value";

/// Maps in types that 0.11 code often uses, and whose schemas are not bundled.
const KNOWN_MAPS: [(&str, &str); 7] = [
    ("template_file", "vars"),
    ("template_dir", "vars"),
    ("terraform_remote_state", "config"),
    ("terraform_remote_state", "defaults"),
    ("external", "query"),
    ("local-exec", "environment"),
    ("null_resource", "triggers"),
];

pub fn is_known_map(type_name: &str, name: &str) -> bool {
    KNOWN_MAPS.contains(&(type_name, name))
}

/// Where an item is.
pub struct Place<'a> {
    /// The kind of the top-level block.
    pub top: &'a str,
    pub parent: &'a Block,
    /// The names from the top-level block down to the item's own.
    pub path: &'a [&'a str],
}

/// Whether `item` is written in the wrong one of the two forms.
pub fn check(item: &Item, place: &Place, schema: &Schema, types: &Types, notes: &mut Notes) -> bool {
    match item {
        Item::Block(block) => is_map(block, place, schema)
            .map(|safety| note(&MAP_AS_BLOCK, block.header(), safety, as_map(block, place.parent), notes)),
        Item::Attribute(attribute) if is_scalar(attribute) => None,
        Item::Attribute(attribute) => {
            is_block(place, schema).map(|safety| write_as_blocks(attribute, place, safety, schema, types, notes))
        }
    }
    .is_some()
}

/// Notes that `attribute` stands for nested blocks.
pub fn write_as_blocks(
    attribute: &Attribute,
    place: &Place,
    safety: Safety,
    schema: &Schema,
    types: &Types,
    notes: &mut Notes,
) {
    let (location, written_out) =
        (Location::new(&attribute.file, attribute.key.span), as_blocks(attribute, place.parent));
    match matches!(written_out, Err(COMPUTED)).then(|| dynamic::block(attribute, place.path, schema, types)).flatten() {
        Some(code) => {
            let safety = safety.and_cost("it passes on only the keys that each allowed version of the provider has");
            notes.fix_if(safety, &COMPUTED_BLOCKS, location, body::replace(place.parent, attribute.span(), &code));
        }
        None => note(&BLOCK_AS_VALUE, location, safety, written_out, notes),
    }
}

fn note(rule: &'static Rule, name: Location, safety: Safety, edits: Result<Vec<Edit>, &str>, notes: &mut Notes) {
    match edits {
        Ok(edits) => notes.fix_if(safety, rule, name, edits),
        Err(advice) => {
            notes.manual(name.clone(), format!("{}: `{}`", rule.message, name.text().trim_matches('"')), advice)
        }
    }
}

/// Half of all values are such, and none of them was ever a block, so the schema need not be asked.
fn is_scalar(attribute: &Attribute) -> bool {
    match attribute.file.slice(attribute.value) {
        [b'"', rest @ ..] => !rest.starts_with(b"${"),
        code => matches!(code, b"true" | b"false" | [b'0'..=b'9' | b'<', ..]),
    }
}

fn is_map(block: &Block, place: &Place, schema: &Schema) -> Option<Safety> {
    if !block.labels.is_empty() {
        return None;
    }
    let is_known = match (place.top, place.path) {
        ("locals", [_]) | ("variable", ["default"]) | ("output", ["value"]) => true,
        ("module", [name]) => !["lifecycle", "_"].contains(name),
        (_, [name] | ["provisioner", name]) => is_known_map(place.parent.label(0), name),
        _ => false,
    };
    // No schema has an argument with such a name. In what is known to be a block, it is a mistake and not a key.
    let has_keys = || block.body.attributes().any(|attribute| !is_identifier(attribute.name()));
    (is_known || has_keys() && is_block(place, schema).is_none())
        .then_some(Safety::Safe)
        .or_else(|| schema.is_sure(place.path, |field| !field.is_block && matches!(field.shape, Shape::Map(_))))
}

fn is_block(place: &Place, schema: &Schema) -> Option<Safety> {
    match (place.top, place.path) {
        ("resource", ["lifecycle" | "connection"] | ["provisioner", "connection"]) => Some(Safety::Safe),
        _ if place.parent.kind() == "provisioner" => None,
        _ => schema.is_sure(place.path, |field| field.is_block),
    }
}

pub fn add_equals(block: &Block) -> Edit {
    let gap = Span::new(block.key.span.end, block.braces.start);
    match block.file.slice(gap).trim_ascii().is_empty() {
        true => Edit::replace(&block.file, gap, " = "),
        false => Edit::insert(&block.file, gap.start, " ="),
    }
}

fn as_map(block: &Block, parent: &Block) -> Result<Vec<Edit>, &'static str> {
    match parent.body.named(block.kind()).nth(1) {
        Some(_) => Err("it is set more than once; merge them into one `name = { ... }`"),
        None => Ok(vec![add_equals(block)]),
    }
}

fn as_blocks(attribute: &Attribute, parent: &Block) -> Result<Vec<Edit>, &'static str> {
    let (file, name) = (&attribute.file, attribute.name());
    if outline_object(attribute).is_some() {
        return Ok(vec![Edit::replace(file, Span::new(attribute.key.span.end, attribute.value.start), " ")]);
    }
    let Ok(ExprKind::Tuple(elements)) = attribute.expr().map(|value| &value.kind) else { return Err(COMPUTED) };
    let block = |element: &Expr| {
        let code = format!("{name} {}", layout::lift(file, element.span));
        let is_block = outline(&SourceFile::new("", code.as_str())).is_ok();
        (is_block && matches!(element.kind, ExprKind::Object(_))).then_some(code)
    };
    match elements.iter().map(block).collect::<Option<Vec<_>>>().ok_or(COMPUTED)? {
        blocks if blocks.is_empty() => Err("an empty list stands for no blocks, so remove it"),
        blocks => Ok(body::replace(parent, attribute.span(), &blocks.join("\n\n"))),
    }
}
