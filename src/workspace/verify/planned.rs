//! What Terraform plans to do, and how to read that from `terraform show -json`.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Debug, Default)]
pub struct Planned {
    pub resources: Vec<Change>,
    pub outputs: Vec<Change>,
    /// Whether any resource exists already.
    pub has_state: bool,
    /// Parts of the configuration were left out, as by `-target`.
    pub is_partial: bool,
    /// It was read from the text for people, which has only what changes, and no sensitive value.
    pub is_printed: bool,
}

/// What becomes of one resource instance or output.
#[derive(Debug, Default)]
pub struct Change {
    pub address: String,
    /// Its address in state, if it moves.
    pub previous_address: Option<String>,
    /// The key of an old object that a failed replacement left.
    pub deposed: Option<String>,
    pub action: Action,
    pub before: Value,
    /// With a marker for each value that is known only after apply.
    pub after: Value,
    /// What it is imported from.
    pub import: Option<Value>,
    pub invocations: Vec<Invocation>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Action {
    #[default]
    Keep,
    Read,
    Create,
    Update,
    Replace,
    Destroy,
    Forget,
    /// One from a later Terraform.
    Unknown,
}

/// An `action` block that a resource's change sets off.
#[derive(Debug, PartialEq)]
pub struct Invocation {
    pub address: String,
    /// When it runs, and with what.
    pub settings: Value,
}

impl fmt::Display for Action {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Keep => "no change",
            Self::Read => "read",
            Self::Create => "create",
            Self::Update => "update",
            Self::Replace => "replace",
            Self::Destroy => "destroy",
            Self::Forget => "forget",
            Self::Unknown => "do something unknown to",
        })
    }
}

#[derive(Deserialize)]
struct Document {
    /// Other JSON must not pass for a plan with no changes.
    #[serde(rename = "planned_values")]
    _planned_values: serde::de::IgnoredAny,
    #[serde(default)]
    resource_changes: Vec<JsonResource>,
    #[serde(default)]
    output_changes: BTreeMap<String, JsonChange>,
    #[serde(default)]
    action_invocations: Vec<Value>,
    complete: Option<bool>,
}

#[derive(Deserialize)]
struct JsonResource {
    address: String,
    previous_address: Option<String>,
    deposed: Option<String>,
    mode: String,
    change: JsonChange,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonChange {
    actions: Vec<String>,
    before: Value,
    after: Value,
    after_unknown: Value,
    importing: Option<Value>,
}

impl Planned {
    pub fn from_json(bytes: &[u8]) -> Option<Self> {
        let document: Document = serde_json::from_slice(bytes).ok()?;
        let exists =
            |it: &JsonResource| it.mode == "managed" && !it.change.before.is_null() && it.change.importing.is_none();
        let has_state = document.resource_changes.iter().any(exists);
        // A data source that is dropped from state is nothing to anyone.
        let resources =
            document.resource_changes.into_iter().filter(|it| it.mode == "managed" || it.change.actions == ["read"]);
        let resource = |JsonResource { address, previous_address, deposed, change, .. }| Change {
            previous_address,
            deposed,
            ..change.of(address)
        };
        let mut resources: Vec<_> = resources.map(resource).collect();
        document.action_invocations.iter().try_for_each(|invocation| attach(invocation, &mut resources))?;
        let outputs = document.output_changes.into_iter().map(|(name, change)| change.of(format!("output.{name}")));
        let is_partial = document.complete == Some(false);
        Some(Self { resources, outputs: outputs.collect(), has_state, is_partial, is_printed: false })
    }
}

impl JsonChange {
    fn of(mut self, address: String) -> Change {
        let action = match self.actions.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            [] | ["no-op"] => Action::Keep,
            ["read"] => Action::Read,
            ["create"] => Action::Create,
            ["update"] => Action::Update,
            ["delete"] => Action::Destroy,
            ["forget"] => Action::Forget,
            ["create", _] | [_, "create"] => Action::Replace,
            _ => Action::Unknown,
        };
        mark_unknown(&mut self.after, &self.after_unknown);
        Change { address, action, before: self.before, after: self.after, import: self.importing, ..Change::default() }
    }
}

/// `marks` has the shape of `value`, with `true` for each part that `value` leaves out or has as null.
fn mark_unknown(value: &mut Value, marks: &Value) {
    match (value, marks) {
        (value, Value::Bool(true)) => *value = "\0known after apply".into(),
        (Value::Array(items), Value::Array(marks)) => {
            items.iter_mut().zip(marks).for_each(|(item, marks)| mark_unknown(item, marks));
        }
        (Value::Object(fields), Value::Object(marks)) => {
            for (name, marks) in marks.iter().filter(|(_, marks)| **marks != false) {
                mark_unknown(fields.entry(name).or_insert(Value::Null), marks);
            }
        }
        _ => {}
    }
}

/// Gives an invocation to the resource that sets it off. One that has none, as under `-invoke`, stands by itself.
fn attach(invocation: &Value, resources: &mut Vec<Change>) -> Option<()> {
    let (address, trigger) = (invocation["address"].as_str()?, &invocation["lifecycle_action_trigger"]);
    let owner = trigger["triggering_resource_address"].as_str().unwrap_or(address);
    let index = resources.iter().position(|it| it.address == owner && it.deposed.is_none()).unwrap_or_else(|| {
        resources.push(Change { address: owner.to_owned(), ..Change::default() });
        resources.len() - 1
    });
    let settings = json!([trigger["action_trigger_event"], invocation["config_values"], invocation["config_unknown"]]);
    resources[index].invocations.push(Invocation { address: address.to_owned(), settings });
    Some(())
}
