//! Reads the output of `terraform providers schema -json`.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::shape::Nested;
use super::{Field, Object, Shape, type_key};
use crate::model::json;
use crate::model::lock::short_source;
use crate::text::{Problem, SourceFile};

/// One provider's types, by [`type_key`].
pub type ProviderTypes = BTreeMap<String, Arc<Object>>;

#[derive(Deserialize)]
struct Document {
    provider_schemas: BTreeMap<String, Provider>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Provider {
    provider: Nesting,
    resource_schemas: BTreeMap<String, Nesting>,
    data_source_schemas: BTreeMap<String, Nesting>,
}

/// A block, or the nested type of an attribute.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Nesting {
    block: Block,
    attributes: BTreeMap<String, Attribute>,
    nesting_mode: String,
    min_items: u64,
    max_items: u64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Block {
    attributes: BTreeMap<String, Attribute>,
    block_types: BTreeMap<String, Nesting>,
    deprecated: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Attribute {
    r#type: Value,
    nested_type: Option<Nesting>,
    required: bool,
    optional: bool,
    computed: bool,
    deprecated: bool,
    sensitive: bool,
}

/// Each provider in the file, by `namespace/type`.
pub fn read_provider_json(file: &SourceFile) -> Result<BTreeMap<String, ProviderTypes>, Problem> {
    let expected = "the output of `terraform providers schema -json`, run after `terraform init`";
    let document: Document = serde_json::from_str(&json::decode(&file.bytes))
        .map_err(|error| Problem::in_json(&file.path, &error, expected))?;
    Ok(document.provider_schemas.iter().map(|(address, provider)| (short_source(address), provider.types())).collect())
}

impl Provider {
    fn types(&self) -> ProviderTypes {
        let kinds = [("resource", &self.resource_schemas), ("data", &self.data_source_schemas)];
        let types = kinds
            .into_iter()
            .flat_map(|(kind, types)| types.iter().map(move |(name, root)| (type_key(kind, name), root)));
        types.chain([(type_key("provider", ""), &self.provider)]).map(|(key, root)| (key, root.object())).collect()
    }
}

impl Nesting {
    fn object(&self) -> Arc<Object> {
        let attributes = self.attributes.iter().chain(&self.block.attributes).map(|(name, attribute)| Field {
            at_most_one: attribute.nested_type.as_ref().is_some_and(|nested| nested.max_items == 1),
            read_only: attribute.computed && !attribute.optional,
            computed: attribute.computed,
            required: attribute.required,
            sensitive: attribute.sensitive,
            deprecated: attribute.deprecated,
            ..plain_field(name, attribute.nested_type.as_ref().map_or_else(|| shape(&attribute.r#type), Nesting::shape))
        });
        let blocks = self.block.block_types.iter().map(|(name, nested)| Field {
            is_block: true,
            at_most_one: nested.max_items == 1,
            required: nested.min_items > 0,
            deprecated: nested.block.deprecated,
            ..plain_field(name, nested.shape())
        });
        object(attributes.chain(blocks))
    }

    fn shape(&self) -> Shape {
        collection(&self.nesting_mode, Shape::Object(self.object()))
    }
}

pub(super) fn plain_field(name: &str, shape: Shape) -> Field {
    Field {
        name: name.to_owned(),
        shape,
        is_block: false,
        at_most_one: false,
        read_only: false,
        computed: false,
        required: false,
        deprecated: false,
        sensitive: false,
    }
}

pub(super) fn object(fields: impl Iterator<Item = Field>) -> Arc<Object> {
    let mut fields: Vec<_> = fields.collect();
    fields.sort_by(|a, b| a.name.cmp(&b.name));
    Arc::new(Object { fields })
}

pub(super) fn collection(kind: &str, element: Shape) -> Shape {
    match kind {
        "list" => Shape::List(Nested(element.into())),
        "set" => Shape::Set(Nested(element.into())),
        "map" => Shape::Map(Nested(element.into())),
        _ => element,
    }
}

fn shape(cty: &Value) -> Shape {
    match (cty.as_str().or(cty[0].as_str()), &cty[1]) {
        (Some("string"), _) => Shape::String,
        (Some("number"), _) => Shape::Number,
        (Some("bool"), _) => Shape::Bool,
        (Some(kind @ ("list" | "set" | "map")), element) => collection(kind, shape(element)),
        (Some("object"), Value::Object(fields)) => {
            Shape::Object(object(fields.iter().map(|(name, cty)| plain_field(name, shape(cty)))))
        }
        _ => Shape::Dynamic,
    }
}
