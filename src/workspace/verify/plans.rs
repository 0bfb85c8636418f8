//! Two plans compared. Values are compared, but only addresses, actions and attribute names are ever shown.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::Value;

use super::Verdict;
use super::terraform::Observation;
use crate::prose::series;

/// What is needed of `terraform show -json`.
#[derive(Deserialize)]
pub struct SavedPlan {
    /// Other JSON must not pass for a plan with no changes.
    #[serde(rename = "planned_values")]
    _planned_values: serde::de::IgnoredAny,
    #[serde(default)]
    resource_changes: Vec<Resource>,
    #[serde(default)]
    output_changes: BTreeMap<String, Change>,
}

#[derive(Deserialize)]
struct Resource {
    address: String,
    previous_address: Option<String>,
    deposed: Option<String>,
    change: Change,
}

#[derive(Default, Deserialize, PartialEq)]
#[serde(default)]
struct Change {
    actions: Vec<String>,
    before: Value,
    after: Value,
    after_unknown: Value,
}

const NO_CHANGE: &str = "no change";

impl Change {
    fn action(&self) -> &str {
        match self.actions.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            [] | ["no-op"] => NO_CHANGE,
            ["delete"] => "destroy",
            [action] => action,
            _ => "replace",
        }
    }

    /// The action, with the attributes that an update changes.
    fn describe(&self) -> String {
        let mut names = differing(&self.before, &self.after);
        let unknown = self.after_unknown.as_object().into_iter().flatten().filter(|(_, mark)| **mark == true);
        names.extend(unknown.map(|(name, _)| name.as_str()));
        match self.action() {
            action @ ("update" | "replace") if !names.is_empty() => format!("{action} ({})", series(names)),
            action => action.to_owned(),
        }
    }
}

/// The attributes in which two objects differ.
fn differing<'a>(one: &'a Value, other: &'a Value) -> BTreeSet<&'a str> {
    let names = [one, other].into_iter().filter_map(Value::as_object).flat_map(|object| object.keys());
    names.filter(|name| one[name] != other[name]).map(String::as_str).collect()
}

impl SavedPlan {
    /// By the address in state, so that a resource that moves is still the same one.
    fn resources(&self) -> BTreeMap<(&str, Option<&str>), &Resource> {
        let resources = self.resource_changes.iter();
        resources
            .map(|it| ((&**it.previous_address.as_ref().unwrap_or(&it.address), it.deposed.as_deref()), it))
            .collect()
    }

    fn summary(&self) -> String {
        let counted = ["create", "update", "replace", "destroy"].map(|action| {
            let number = self.resource_changes.iter().filter(|resource| resource.change.action() == action).count();
            format!("{number} to {action}")
        });
        counted.join(", ")
    }
}

pub fn judge(before: &Observation, after: &Observation, command: &str) -> Verdict {
    match (&before.plan, &after.plan) {
        (Some(old), Some(new)) => compare(old, new),
        (None, Some(new)) => judge_alone(new),
        (old, None) => {
            let when = if old.is_some() { "with the changes" } else { "with or without the changes" };
            let errors: BTreeSet<_> = after.errors.iter().map(|error| error.headline()).collect();
            Verdict::objecting(errors.iter().map(|error| format!("`{command}` fails {when}: {error}")))
        }
    }
}

fn compare(old: &SavedPlan, new: &SavedPlan) -> Verdict {
    let (mut verdict, unplanned) = (Verdict::default(), Change::default());
    let (old_resources, new_resources) = (old.resources(), new.resources());
    for key in old_resources.keys().chain(new_resources.keys()).collect::<BTreeSet<_>>() {
        let sides = [old_resources.get(key), new_resources.get(key)];
        let [was, is] = sides.map(|side| side.map_or(&unplanned, |resource| &resource.change));
        let address = sides[1].map_or(key.0, |resource| &resource.address);
        if let Some(old) = sides[0].filter(|old| sides[1].is_some() && old.address != address) {
            verdict.notes.push(format!("{} moves to {address}", old.address));
        }
        let values = differing(&was.after, &is.after);
        if was.describe() != is.describe() {
            verdict.notes.push(format!("{address}: {} before, {} after", was.describe(), is.describe()));
        } else if is.action() != NO_CHANGE && !values.is_empty() {
            verdict.notes.push(format!("{address}: still {}, with other values for {}", is.action(), series(values)));
        }
        if was.action() != is.action() && ["create", "destroy", "replace"].contains(&is.action()) {
            verdict.objections.push(format!("the changes would {} {address}", is.action()));
        }
    }
    let outputs: BTreeSet<_> = old.output_changes.keys().chain(new.output_changes.keys()).collect();
    let outputs = outputs.into_iter().filter(|&name| old.output_changes.get(name) != new.output_changes.get(name));
    verdict.notes.extend(outputs.map(|name| format!("output.{name} differs")));
    if verdict.notes.is_empty() {
        verdict.notes.push(format!("the same plan before and after: {}", new.summary()));
    }
    verdict
}

/// With nothing to compare to, any destroy or replace may be the rewrite's doing.
fn judge_alone(new: &SavedPlan) -> Verdict {
    let mut verdict = Verdict::default();
    verdict.notes.push(format!("the old code cannot be planned; the new plan has {}", new.summary()));
    for Resource { address, change, .. } in new.resource_changes.iter().filter(|it| it.change.action() != NO_CHANGE) {
        verdict.notes.push(format!("{address}: {}", change.describe()));
        if ["destroy", "replace"].contains(&change.action()) {
            verdict.objections.push(format!("the new plan would {} {address}", change.action()));
        }
    }
    verdict
}
