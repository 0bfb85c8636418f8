//! The layouts that state comes in. They borrow from the file's text, to keep memory near its size.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::Key;
use crate::text::Problem;

const WANTED: &str = "state, as `terraform state pull` prints it, or a plan, as `terraform show -json PLAN` prints it";

/// A current instance of a managed resource.
pub struct Found<'a> {
    pub type_name: &'a str,
    pub name: &'a str,
    pub module: &'a str,
    pub key: Option<Key>,
    pub attributes: &'a RawValue,
    pub flat: bool,
}

type Visitor<'v> = &'v mut dyn FnMut(Found);

#[derive(Deserialize)]
pub struct Document<'a> {
    version: Option<u64>,
    format_version: Option<IgnoredAny>,
    encrypted_data: Option<IgnoredAny>,
    provider_schemas: Option<IgnoredAny>,
    backend: Option<IgnoredAny>,
    #[serde(default, borrow)]
    modules: Vec<FlatModule<'a>>,
    #[serde(default)]
    resources: Vec<StoredResource<'a>>,
    values: Option<ShownValues<'a>>,
    prior_state: Option<Box<Document<'a>>>,
}

#[derive(Deserialize)]
struct FlatModule<'a> {
    path: Vec<String>,
    #[serde(default, borrow)]
    resources: BTreeMap<String, FlatResource<'a>>,
}

#[derive(Deserialize)]
struct FlatResource<'a> {
    #[serde(borrow)]
    primary: Option<StoredInstance<'a>>,
}

#[derive(Deserialize)]
struct StoredResource<'a> {
    #[serde(default, borrow)]
    module: Cow<'a, str>,
    mode: &'a str,
    #[serde(borrow)]
    r#type: Cow<'a, str>,
    #[serde(borrow)]
    name: Cow<'a, str>,
    #[serde(default)]
    instances: Box<[StoredInstance<'a>]>,
}

#[derive(Deserialize)]
struct StoredInstance<'a> {
    index_key: Option<Key>,
    deposed: Option<IgnoredAny>,
    #[serde(borrow)]
    attributes: Option<&'a RawValue>,
    attributes_flat: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct ShownValues<'a> {
    #[serde(borrow)]
    root_module: Option<ShownModule<'a>>,
}

#[derive(Deserialize)]
struct ShownModule<'a> {
    #[serde(default)]
    address: String,
    #[serde(default, borrow)]
    resources: Box<[ShownResource<'a>]>,
    #[serde(default)]
    child_modules: Vec<ShownModule<'a>>,
}

#[derive(Deserialize)]
struct ShownResource<'a> {
    mode: &'a str,
    #[serde(borrow)]
    r#type: Cow<'a, str>,
    #[serde(borrow)]
    name: Cow<'a, str>,
    index: Option<Key>,
    deposed_key: Option<IgnoredAny>,
    values: Option<&'a RawValue>,
}

impl<'a> Document<'a> {
    pub fn parse(path: &Path, text: &'a str) -> Result<Self, Problem> {
        let document: Self = serde_json::from_str(text).map_err(|error| match text.trim_start() {
            "" => Problem::new(path, format!("this is empty; expected {WANTED}")),
            log if log.starts_with(r#"{"@level""#) => Problem::new(
                path,
                "this is the log of `terraform plan -json`; run `terraform plan -out=PLAN`, and give the output of `terraform show -json PLAN`",
            ),
            _ => Problem::in_json(path, &error, WANTED),
        })?;
        document.refusal().map_or(Ok(document), |refusal| Err(Problem::new(path, refusal)))
    }

    fn refusal(&self) -> Option<String> {
        let has_flat_resources = self.modules.iter().any(|module| !module.resources.is_empty());
        Some(match self.version {
            _ if self.encrypted_data.is_some() => {
                "this state is encrypted; give the output of `tofu show -json`".to_owned()
            }
            _ if self.backend.is_some() && !has_flat_resources => {
                format!("this file holds only backend settings; expected {WANTED}")
            }
            _ if self.format_version.is_some() && self.provider_schemas.is_none() => return None,
            Some(3 | 4) => return None,
            Some(other) => {
                format!("state version {other} is not read, only 3 and 4; give the output of `terraform show -json`")
            }
            None => format!("this is not state; expected {WANTED}"),
        })
    }

    pub fn is_plan(&self) -> bool {
        self.prior_state.is_some()
    }

    pub fn visit(self, visit: Visitor) {
        self.modules.into_iter().for_each(|module| module.visit(visit));
        self.resources
            .into_iter()
            .filter(|resource| resource.mode == "managed")
            .for_each(|resource| resource.visit(visit));
        let values = self.prior_state.and_then(|prior| prior.values).or(self.values);
        values.and_then(|values| values.root_module).into_iter().for_each(|root| root.visit(visit));
    }
}

impl FlatModule<'_> {
    fn visit(self, visit: Visitor) {
        let module = &self.path.iter().skip(1).map(|name| format!("module.{name}")).collect::<Vec<_>>().join(".");
        for (address, resource) in self.resources {
            let words: Vec<_> = address.split('.').collect();
            let attributes = resource.primary.and_then(|primary| primary.attributes);
            if let ([type_name, name, index @ ..], Some(attributes)) = (&words[..], attributes)
                && *type_name != "data"
            {
                let key = index.first().and_then(|index| index.parse().ok()).map(Key::Index);
                visit(Found { type_name, name, module, key, attributes, flat: true });
            }
        }
    }
}

impl StoredResource<'_> {
    fn visit(self, visit: Visitor) {
        let (type_name, name, module) = (&*self.r#type, &*self.name, &*self.module);
        for instance in self.instances.into_iter().filter(|instance| instance.deposed.is_none()) {
            let flat = instance.attributes.is_none();
            if let Some(attributes) = instance.attributes.or(instance.attributes_flat) {
                visit(Found { type_name, name, module, key: instance.index_key, attributes, flat });
            }
        }
    }
}

impl ShownModule<'_> {
    fn visit(self, visit: Visitor) {
        for ShownResource { mode, r#type, name, index: key, deposed_key, values } in self.resources {
            if let ("managed", None, Some(attributes)) = (mode, deposed_key, values) {
                visit(Found { type_name: &r#type, name: &name, module: &self.address, key, attributes, flat: false });
            }
        }
        self.child_modules.into_iter().for_each(|child| child.visit(visit));
    }
}
