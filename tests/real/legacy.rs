//! `legacy-syntax` leaves code that validates, and that gives the values that Terraform 0.11 gave.

use serde_json::{Value, json};

use crate::support::{Ran, Sandbox, files_under, testdata};
use crate::tools::{Terraform, installed, offline};

fn case(name: &str) -> Sandbox {
    Sandbox::with(files_under(&testdata(&format!("legacy-syntax/{name}"))))
}

fn upgraded(name: &str) -> Sandbox {
    let sandbox = case(name);
    assert!(!Terraform { name: "terraform", sandbox: &sandbox }.diagnostics().is_empty());
    sandbox.tfmod("apply --unsafe -c legacy-syntax").exits(0);
    sandbox
}

#[test]
fn a_module_from_0_11_validates() {
    let sandbox = upgraded("module");
    assert_eq!(Terraform::init("terraform", &sandbox, &["aws-3.74.1"]).diagnostics(), [Value::Null; 0]);
}

#[test]
fn attributes_are_read_as_the_provider_has_them() {
    let sandbox = upgraded("providers");
    assert_eq!(Terraform::init("terraform", &sandbox, &["aws-3.74.1"]).diagnostics(), [Value::Null; 0]);
}

#[test]
fn old_expressions_keep_their_values() {
    let sandbox = upgraded("expressions");
    let plan = Terraform::init("terraform", &sandbox, &["null-3.3.0"]).plan("");
    let keyed = json!({"1": 1, "1x": 2, "1y": 1});
    let spread = json!({"Name": "web", "Environment": "prod", "Team": "ops"});
    let expected = json!(["1", 4, {"1": 1}, 1, "yes", 1, "ONE\nTWO", 0, keyed, spread, 31]);
    assert_eq!(plan["planned_values"]["outputs"]["all"]["value"], expected);
}

/// The root's outputs, and each `triggers` entry as `resource.key = value`, from a state that 0.11 wrote.
fn applied_by_0_11(sandbox: &Sandbox) -> (Value, Vec<String>) {
    let programs = installed("terraform-0.11/bin");
    for arguments in [["init", &format!("-plugin-dir={}", programs.display())], ["apply", "-auto-approve"]] {
        Ran::of(offline(&mut sandbox.command(programs.join("terraform"))).args(arguments), b"").exits(0);
    }
    let state: Value = serde_json::from_str(&sandbox.read("terraform.tfstate")).unwrap();
    std::fs::remove_file(sandbox.path().join("terraform.tfstate")).unwrap();
    std::fs::remove_dir_all(sandbox.path().join(".terraform")).unwrap();
    let (root, mut triggers) = (&state["modules"][0], Vec::new());
    for (address, resource) in root["resources"].as_object().unwrap() {
        let name = address.split('.').nth(1).unwrap();
        for (key, value) in resource["primary"]["attributes"].as_object().unwrap() {
            let key = key.strip_prefix("triggers.").filter(|key| *key != "%");
            triggers.extend(key.map(|key| format!("{name}.{key} = {value}")));
        }
    }
    triggers.sort();
    (root["outputs"].clone(), triggers)
}

#[test]
fn every_value_is_the_one_that_0_11_gave() {
    let sandbox = case("values");
    let (old_outputs, old_triggers) = applied_by_0_11(&sandbox);
    sandbox.tfmod("apply --unsafe -c legacy-syntax").exits(0);
    let plan = Terraform::init("terraform", &sandbox, &["null-3.3.0"]).plan("");
    let planned = &plan["planned_values"];

    assert_eq!(old_outputs.as_object().unwrap().len(), 11);
    for (name, old) in old_outputs.as_object().unwrap() {
        assert_eq!(planned["outputs"][name]["value"], old["value"], "output {name}");
    }
    let mut triggers = Vec::new();
    for resource in planned["root_module"]["resources"].as_array().unwrap() {
        let (name, entries) = (resource["name"].as_str().unwrap(), resource["values"]["triggers"].as_object().unwrap());
        triggers.extend(entries.iter().map(|(key, value)| format!("{name}.{key} = {value}")));
    }
    triggers.sort();
    assert_eq!(triggers, old_triggers);
}
