//! What keeps a plan from being empty.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::change::Change;
use super::module::CHECK_PREFIX;

/// Each change in the JSON of a plan, but for moves, and for the outputs and forgotten objects that `made` asks for.
pub fn differences(plan: &Value, made: &[&Change]) -> Vec<String> {
    let renamed_outputs: Vec<_> = made.iter().filter_map(|change| change.renamed_output.clone()).collect();
    let each = |name: &str| plan[name].as_array().into_iter().flatten();
    // Every plan reads a check's data source again.
    let is_change = |resource: &&Value| {
        let is_checks = resource["name"].as_str().is_some_and(|name| name.starts_with(CHECK_PREFIX));
        let block = format!("{}.{}", resource["type"].as_str().unwrap(), resource["name"].as_str().unwrap());
        let is_forgotten = made.iter().any(|change| change.forgotten.as_ref() == Some(&block));
        let actions = &resource["change"]["actions"];
        *actions != json!([if is_checks { "read" } else { "no-op" }])
            && !(is_forgotten && *actions == json!(["forget"]))
    };
    let resources = each("resource_changes").filter(is_change);
    let resources = resources.map(|resource| format!("{} {}", resource["address"], resource["change"]["actions"]));
    let failed = each("checks").filter(|check| check["status"] == "fail" || check["status"] == "error");
    let failed = failed.map(|check| format!("{} fails", check["address"]["to_display"]));
    resources.chain(failed).chain(outputs(plan, &renamed_outputs)).collect()
}

fn outputs(plan: &Value, renamed: &[(String, String)]) -> Vec<String> {
    let changes = || plan["output_changes"].as_object().into_iter().flatten();
    let side = |side: &str, absent_on: &str| -> BTreeMap<_, _> {
        let present = changes().filter(|(_, change)| change["actions"][0] != absent_on);
        present.map(|(name, change)| (name, &change[side])).collect()
    };
    let (mut expected, planned) = (side("before", "create"), side("after", "delete"));
    for (old, new) in renamed {
        let value = expected.remove(old);
        expected.extend(value.map(|value| (new, value)));
    }
    let differs = |(name, change): &(&String, &Value)| {
        let is_renamed = renamed.iter().any(|(old, new)| [old, new].contains(name));
        if is_renamed { expected.get(name) != planned.get(name) } else { change["actions"][0] != "no-op" }
    };
    let lost =
        expected.keys().filter(|name| !planned.contains_key(**name)).map(|name| format!("output {name} is gone"));
    changes().filter(differs).map(|(name, change)| format!("output {name} {}", change["actions"])).chain(lost).collect()
}
