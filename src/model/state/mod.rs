//! State, read only: versions 3 and 4, and `terraform show -json` of a state or a plan.
//!
//! Attributes stay as unparsed text until a codemod asks for one instance's. No error quotes a value.

mod address;
mod document;
mod restore;
mod route;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::value::RawValue;
use serde_json::{Map, Value};

pub use address::{InstanceAddress, Key};
pub use restore::Restore;
pub use route::Route;

use super::{Address, Kind, json};
use crate::text::Problem;
use document::{Document, Found};

pub struct State {
    pub path: PathBuf,
    /// A plan shows the state with its moves and imports done.
    pub is_from_plan: bool,
    /// Managed resources' instances, sorted by `type.name`.
    instances: Vec<Instance>,
}

pub struct Instance {
    /// `type.name`, which takes less memory than an [`Address`].
    resource: Box<str>,
    /// Such as `module.app["blue"].module.db`; empty in the root module.
    module: Box<str>,
    /// The `count` index or `for_each` key.
    key: Option<Key>,
    /// The whole file, and where the attributes are in it.
    text: Arc<String>,
    attributes: Range<usize>,
    /// Version 3 keeps attributes as a flat map, with keys such as `ebs_block_device.1234.snapshot_id`.
    flat: bool,
}

impl State {
    /// It takes the bytes so that they are freed before anything else is built.
    pub fn parse(path: &Path, bytes: Vec<u8>) -> Result<Self, Problem> {
        if bytes.starts_with(b"PK\x03\x04") {
            let message = "this is a binary plan file; give the output of `terraform show -json PLAN`";
            return Err(Problem::new(path, message));
        }
        let mut text = json::decode(&bytes).into_owned();
        drop(bytes);
        text.shrink_to_fit();
        let text = Arc::new(text);

        let mut instances = Vec::new();
        let document = Document::parse(path, &text)?;
        let is_from_plan = document.is_plan();
        document.visit(&mut |Found { type_name, name, module, key, attributes, flat }| {
            let start = attributes.get().as_ptr().addr() - text.as_ptr().addr();
            let (resource, attributes) = ([type_name, name].join(".").into(), start..start + attributes.get().len());
            instances.push(Instance { resource, module: module.into(), key, text: text.clone(), attributes, flat });
        });
        instances.sort_unstable_by(|a, b| (&a.resource, a.attributes.start).cmp(&(&b.resource, b.attributes.start)));
        Ok(Self { path: path.into(), is_from_plan, instances })
    }

    /// The instances of `type.name`, in whichever module.
    pub fn instances(&self, address: &str) -> &[Instance] {
        let rest = &self.instances[self.instances.partition_point(|instance| *instance.resource < *address)..];
        &rest[..rest.partition_point(|instance| *instance.resource == *address)]
    }

    pub fn all_instances(&self) -> impl Iterator<Item = InstanceAddress> {
        self.instances.iter().filter_map(Instance::address)
    }

    /// Every `type.name` that has an instance, in order.
    pub fn addresses(&self) -> impl Iterator<Item = Address> {
        self.instances.chunk_by(|a, b| a.resource == b.resource).map(|same| same[0].resource())
    }
}

impl Instance {
    fn resource(&self) -> Address {
        let (type_name, name) = self.resource.split_once('.').unwrap_or_default();
        Address::new(Kind::Resource, type_name, name)
    }

    /// None if its module's address is not one that Terraform writes.
    pub fn address(&self) -> Option<InstanceAddress> {
        let modules = address::parse_parts(&self.module)?;
        Some(InstanceAddress { modules, resource: self.resource(), key: self.key.clone() })
    }

    /// Whether it is stored as Terraform 0.11 stores it.
    pub fn is_flat(&self) -> bool {
        self.flat
    }

    /// One top-level attribute, in the nested form of version 4. In flat state every scalar is a string.
    pub fn attribute(&self, name: &str) -> Value {
        let fields: BTreeMap<String, &RawValue> =
            serde_json::from_str(&self.text[self.attributes.clone()]).unwrap_or_default();
        if self.flat {
            return unflatten(&fields, name, 0);
        }
        fields.get(name).and_then(|raw| serde_json::from_str(raw.get()).ok()).unwrap_or_default()
    }
}

fn unflatten(fields: &BTreeMap<String, &RawValue>, path: &str, depth: usize) -> Value {
    if let Some(scalar) = fields.get(path) {
        return serde_json::from_str(scalar.get()).unwrap_or_default();
    }
    let prefix = format!("{path}.");
    let below = fields.range(prefix.clone()..).map_while(|(key, _)| key.strip_prefix(&prefix)?.split('.').next());
    let mut names: Vec<_> = below.filter(|name| !["#", "%"].contains(name) && depth < crate::limits::NESTING).collect();
    names.sort_by_key(|name| (name.len(), *name));
    names.dedup();
    let children =
        names.into_iter().map(|name| (name.to_owned(), unflatten(fields, &format!("{prefix}{name}"), depth + 1)));
    match fields.contains_key(&format!("{prefix}#")) {
        true => children.map(|(_, child)| child).collect(),
        false => Some(children.collect::<Map<_, _>>()).filter(|map| !map.is_empty()).map_or(Value::Null, Value::Object),
    }
}
