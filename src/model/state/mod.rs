//! State, read only: versions 3 and 4, and `terraform show -json` of a state or a plan.
//!
//! Attributes stay as unparsed JSON until a codemod asks for one instance's. No error quotes a value.

mod address;
mod route;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

pub use address::{Address, Key, Snapshot};
pub use route::Route;

use super::json;
use crate::text::Problem;

const WANTED: &str = "state, as `terraform state pull` prints it, or a plan, as `terraform show -json PLAN` prints it";

pub struct State {
    pub path: PathBuf,
    /// Managed resources' instances, by `type.name`.
    resources: HashMap<String, Vec<Instance>>,
}

pub struct Instance {
    /// Such as `module.app["blue"].module.db`; empty in the root module.
    pub module: String,
    /// The `count` index or `for_each` key.
    pub key: Option<Key>,
    attributes: Box<RawValue>,
    /// Version 3 keeps attributes as a flat map, with keys such as `ebs_block_device.1234.snapshot_id`.
    flat: bool,
}

#[derive(Deserialize)]
struct Document {
    version: Option<u64>,
    format_version: Option<IgnoredAny>,
    encrypted_data: Option<IgnoredAny>,
    provider_schemas: Option<IgnoredAny>,
    backend: Option<IgnoredAny>,
    #[serde(default)]
    modules: Vec<FlatModule>,
    #[serde(default)]
    resources: Vec<StoredResource>,
    values: Option<ShownValues>,
    prior_state: Option<Box<Document>>,
}

#[derive(Deserialize)]
struct FlatModule {
    path: Vec<String>,
    #[serde(default)]
    resources: BTreeMap<String, FlatResource>,
}

#[derive(Deserialize)]
struct FlatResource {
    primary: Option<StoredInstance>,
}

#[derive(Deserialize)]
struct StoredResource {
    #[serde(default)]
    module: String,
    mode: String,
    r#type: String,
    name: String,
    #[serde(default)]
    instances: Vec<StoredInstance>,
}

#[derive(Deserialize)]
struct StoredInstance {
    index_key: Option<Key>,
    deposed: Option<IgnoredAny>,
    attributes: Option<Box<RawValue>>,
    attributes_flat: Option<Box<RawValue>>,
}

#[derive(Deserialize)]
struct ShownValues {
    root_module: Option<ShownModule>,
}

#[derive(Deserialize)]
struct ShownModule {
    #[serde(default)]
    address: String,
    #[serde(default)]
    resources: Vec<ShownResource>,
    #[serde(default)]
    child_modules: Vec<ShownModule>,
}

#[derive(Deserialize)]
struct ShownResource {
    mode: String,
    r#type: String,
    name: String,
    index: Option<Key>,
    deposed_key: Option<IgnoredAny>,
    values: Option<Box<RawValue>>,
}

impl State {
    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self, Problem> {
        if bytes.starts_with(b"PK\x03\x04") {
            return Err(Problem::new(
                path,
                "this is a binary plan file; give the output of `terraform show -json PLAN`",
            ));
        }
        let text = json::decode(bytes);
        let document: Document = serde_json::from_str(&text).map_err(|error| match text.trim_start() {
            "" => Problem::new(path, format!("this is empty; expected {WANTED}")),
            log if log.starts_with(r#"{"@level""#) => Problem::new(
                path,
                "this is the log of `terraform plan -json`; run `terraform plan -out=PLAN`, and give the output of `terraform show -json PLAN`",
            ),
            _ => Problem::in_json(path, &error, WANTED),
        })?;
        let refusal = match (&document, document.version) {
            (Document { encrypted_data: Some(_), .. }, _) => {
                Some("this state is encrypted; give the output of `tofu show -json`".to_owned())
            }
            (Document { backend: Some(_), modules, .. }, _)
                if modules.iter().all(|module| module.resources.is_empty()) =>
            {
                Some(format!("this file holds only backend settings; expected {WANTED}"))
            }
            (Document { provider_schemas: None, format_version: Some(_), .. }, _) | (_, Some(3 | 4)) => None,
            (_, Some(other)) => Some(format!(
                "state version {other} is not read, only 3 and 4; give the output of `terraform show -json`"
            )),
            (_, None) => Some(format!("this is not state; expected {WANTED}")),
        };
        if let Some(refusal) = refusal {
            return Err(Problem::new(path, refusal));
        }
        let mut state = Self { path: path.into(), resources: HashMap::new() };
        document.modules.into_iter().for_each(|module| state.add_flat(module));
        document
            .resources
            .into_iter()
            .filter(|resource| resource.mode == "managed")
            .for_each(|resource| state.add_stored(resource));
        let values = document.prior_state.and_then(|prior| prior.values).or(document.values);
        values.and_then(|values| values.root_module).into_iter().for_each(|root| state.add_shown(root));
        Ok(state)
    }

    fn add(&mut self, type_name: &str, name: &str, instance: Instance) {
        self.resources.entry(format!("{type_name}.{name}")).or_default().push(instance);
    }

    fn add_flat(&mut self, module: FlatModule) {
        let path = module.path.iter().skip(1).map(|name| format!("module.{name}")).collect::<Vec<_>>().join(".");
        for (address, resource) in module.resources {
            let words: Vec<_> = address.split('.').collect();
            let attributes = resource.primary.and_then(|primary| primary.attributes);
            if let ([type_name, name, index @ ..], Some(attributes)) = (&words[..], attributes)
                && *type_name != "data"
            {
                let key = index.first().and_then(|index| index.parse().ok()).map(Key::Index);
                self.add(type_name, name, Instance { module: path.clone(), key, attributes, flat: true });
            }
        }
    }

    fn add_stored(&mut self, resource: StoredResource) {
        for instance in resource.instances.into_iter().filter(|instance| instance.deposed.is_none()) {
            let flat = instance.attributes.is_none();
            if let Some(attributes) = instance.attributes.or(instance.attributes_flat) {
                let instance = Instance { module: resource.module.clone(), key: instance.index_key, attributes, flat };
                self.add(&resource.r#type, &resource.name, instance);
            }
        }
    }

    fn add_shown(&mut self, module: ShownModule) {
        for resource in
            module.resources.into_iter().filter(|resource| resource.mode == "managed" && resource.deposed_key.is_none())
        {
            if let Some(attributes) = resource.values {
                let instance =
                    Instance { module: module.address.clone(), key: resource.index, attributes, flat: false };
                self.add(&resource.r#type, &resource.name, instance);
            }
        }
        module.child_modules.into_iter().for_each(|child| self.add_shown(child));
    }

    /// The instances of `type.name`, in whichever module.
    pub fn instances(&self, address: &str) -> &[Instance] {
        self.resources.get(address).map_or(&[], Vec::as_slice)
    }

    /// Every `type.name` that has an instance.
    pub fn addresses(&self) -> impl Iterator<Item = &str> {
        self.resources.keys().map(String::as_str)
    }
}

impl Instance {
    /// Its address, given the `type.name` that it was found under.
    pub fn address(&self, resource: &str) -> Address {
        Address { module: self.module.clone(), resource: resource.to_owned(), key: self.key.clone() }
    }

    /// Whether it is stored as Terraform 0.11 stores it.
    pub fn is_flat(&self) -> bool {
        self.flat
    }

    /// One top-level attribute, in the nested form of version 4. In flat state every scalar is a string.
    pub fn attribute(&self, name: &str) -> Value {
        let fields: BTreeMap<String, &RawValue> = serde_json::from_str(self.attributes.get()).unwrap_or_default();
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
