//! Real plans of tfmod's own output: the experiments in `testdata/plans`, and a restore on moto.

use std::path::Path;

use serde_json::{Value, json};

use crate::moto::Moto;
use crate::support::{Ran, Sandbox, TFMOD, files_under, testdata};
use crate::tools::{Terraform, changes};

const AWS: &[&str] = &["aws-6.46.0"];

enum Before {
    Plans(&'static [&'static str]),
    /// The command that fails, and its error.
    Fails(&'static str, &'static str),
}
use Before::{Fails, Plans};

/// Each experiment, with what Terraform does before tfmod runs and what it plans after.
const EXPERIMENTS: &[(&str, Before, &[&str])] = &[
    ("bare-string", Fails("validate", "Invalid expression"), &[]),
    ("splat-expand", Fails("validate", "Invalid expression"), &[]),
    ("set-element", Fails("validate", "Cannot index a set value"), &[]),
    ("dotted-map-key", Plans(&["app: tags.Owner"]), &[]),
    ("quoted-reference", Plans(&["app: task_definition"]), &["app: task_definition"]),
    ("string-key-hides-siblings", Plans(&[]), &["app: block_device_mappings.1.device_name"]),
    ("widening-hides-port", Plans(&["app: load_balancer.0.container_port"]), &[]),
    (
        "force-new-deployment",
        Fails("plan -refresh=false", "force_new_deployment should be true"),
        &["app: capacity_provider_strategy, force_new_deployment"],
    ),
    ("pin-single", Plans(&["db: replaced"]), &[]),
    ("pin-count", Plans(&["db[1]: replaced"]), &[]),
    ("pin-for-each", Plans(&["db[\"green $${x}\"]: replaced"]), &[]),
    ("pin-dynamic", Plans(&["db: replaced"]), &[]),
    ("pin-dynamic-count", Plans(&["db[1]: replaced", "db[2]: replaced"]), &[]),
    ("pin-child-module", Plans(&["db[\"b\"]: replaced"]), &[]),
    ("pin-second-restore", Plans(&["db[2]: replaced"]), &[]),
    ("pin-conditional", Plans(&["db[2]: replaced"]), &[]),
    ("pin-extra-volume", Plans(&["db: replaced"]), &["db: replaced"]),
    ("pin-no-block", Plans(&[]), &[]),
];

/// One root module that calls every experiment, with one state for them all, so that a plan covers them all.
fn laboratory(moto: &Moto, registry: &str) -> Sandbox {
    let (sandbox, mut root, mut resources) = (Sandbox::empty(), moto.provider(), Vec::new());
    for (name, ..) in EXPERIMENTS {
        root += &format!("\nmodule \"{name}\" {{\n  source = \"./{name}\"\n}}\n");
        let mut files = files_under(&testdata("plans").join(name));
        let state: Value = serde_json::from_slice(&files.remove(Path::new("terraform.tfstate")).unwrap()).unwrap();
        for mut resource in state["resources"].as_array().unwrap().iter().cloned() {
            let inner = resource["module"].as_str().map(|inner| format!(".{inner}")).unwrap_or_default();
            resource["module"] = json!(format!("module.{name}{inner}"));
            resource["provider"] = json!(format!("provider[\"{registry}/hashicorp/aws\"]"));
            resources.push(resource);
        }
        // Where `before.tf` has nothing to fix, `attempt.tf` is what its author writes next.
        if let Some(attempt) = files.remove(Path::new("attempt.tf")) {
            files.insert("before.tf".into(), attempt);
        }
        files.into_iter().for_each(|(path, bytes)| sandbox.write(Path::new(name).join(path), bytes));
    }
    sandbox.write("main.tf", root);
    let state =
        json!({ "version": 4, "terraform_version": "1.5.0", "serial": 1, "lineage": "x", "resources": resources });
    sandbox.write("terraform.tfstate", state.to_string());
    sandbox
}

/// The paths whose values differ, leaving out those that only say "nothing" in two ways or are not known yet.
fn differences(path: &str, before: &Value, after: &Value, unknown: &Value) -> Vec<String> {
    let is_nothing = |value: &Value| [json!(null), json!(""), json!([]), json!({})].contains(value);
    let below = |step: &dyn std::fmt::Display| format!("{path}.{step}");
    match (before, after) {
        _ if before == after || *unknown == true || is_nothing(before) && is_nothing(after) => Vec::new(),
        (Value::Object(old), Value::Object(new)) => {
            (old.keys().chain(new.keys().filter(|key| !old.contains_key(*key))))
                .filter(|key| *key != "tags_all")
                .flat_map(|key| differences(&below(key), &before[key], &after[key], &unknown[key]))
                .collect()
        }
        // The elements of this set change places when one of them changes.
        _ if path == ".capacity_provider_strategy" => vec![path[1..].to_owned()],
        (Value::Array(old), Value::Array(new)) => (0..old.len().max(new.len()))
            .flat_map(|index| differences(&below(&index), &before[index], &after[index], &unknown[index]))
            .collect(),
        _ => vec![path[1..].to_owned()],
    }
}

/// What `plan` does in one experiment.
fn outcome(plan: &Value, experiment: &str) -> Vec<String> {
    let describe = |resource: &Value| {
        let address = resource["address"].as_str()?.strip_prefix(&format!("module.{experiment}."))?;
        let (name, change) = (address.split_once(&format!("{}.", resource["type"].as_str()?))?.1, &resource["change"]);
        let what = match change["actions"].to_string().as_str() {
            r#"["no-op"]"# => return None,
            r#"["update"]"# => {
                differences("", &change["before"], &change["after"], &change["after_unknown"]).join(", ")
            }
            r#"["delete","create"]"# => "replaced".to_owned(),
            other => other.to_owned(),
        };
        Some(format!("{name}: {what}"))
    };
    plan["resource_changes"].as_array().unwrap().iter().filter_map(describe).collect()
}

fn run_experiments(program: &'static str, registry: &str) {
    let moto = Moto::start();
    let sandbox = laboratory(&moto, registry);
    let run = sandbox
        .tfmod("apply --unsafe -c default -c pin-snapshot-id -c ecs-force-new-deployment --state terraform.tfstate");
    run.exits(1)
        .says("`xvdf` of module.pin-extra-volume.aws_instance.db matches no")
        .says("\n1 finding to fix by hand");

    let terraform = Terraform::init(program, &sandbox, AWS);
    terraform.run("fmt -check -diff -recursive").exits(0);
    let planned = terraform.run("plan -refresh=false -no-color -out=after.tfplan").exits(0);
    assert!(!planned.stdout.contains("Warning"), "{}", planned.stdout);
    let plan = serde_json::from_str(&terraform.run("show -json after.tfplan").exits(0).stdout).unwrap();
    for (name, _, after) in EXPERIMENTS {
        assert_eq!(outcome(&plan, name), *after, "{name}, after");
    }

    let restore = |name: &str| {
        let mut files = files_under(&testdata("plans").join(name));
        files.retain(|path, _| !path.ends_with("attempt.tf") && !path.ends_with("terraform.tfstate"));
        files.into_iter().for_each(|(path, bytes)| sandbox.write(Path::new(name).join(path), bytes));
    };
    for (name, before, _) in EXPERIMENTS {
        if let Fails(command, error) = before {
            let file = Path::new(name).join("before.tf");
            let fixed = sandbox.read(&file);
            restore(name);
            terraform.run(&format!("{command} -no-color")).exits(1).says(error);
            sandbox.write(file, fixed);
        } else {
            restore(name);
        }
    }
    let plan = terraform.plan("-refresh=false");
    for (name, before, _) in EXPERIMENTS {
        if let Plans(before) = before {
            assert_eq!(outcome(&plan, name), *before, "{name}, before");
        }
    }
}

#[test]
fn terraform_plans_each_experiment_as_expected() {
    assert_eq!(testdata("plans").read_dir().unwrap().count(), EXPERIMENTS.len());
    run_experiments("terraform", "registry.terraform.io");
}

#[test]
fn tofu_plans_each_experiment_as_expected() {
    run_experiments("tofu", "registry.opentofu.org");
}

/// Calls moto's EC2, and gives the text of the answer's first `element`.
fn ec2(moto: &Moto, action: &str, parameters: &[(&str, &str)], element: &str) -> String {
    let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    // moto takes the service and the region from the signature, which it does not check.
    let signature =
        "AWS4-HMAC-SHA256 Credential=mock/20200101/us-east-1/ec2/aws4_request, SignedHeaders=host, Signature=0";
    let form = [("Action", action), ("Version", "2016-11-15")].into_iter().chain(parameters.iter().copied());
    let mut response = agent.post(&moto.url).header("Authorization", signature).send_form(form).unwrap();
    let answer = response.body_mut().read_to_string().unwrap();
    let text = answer.split_once(&format!("<{element}>")).and_then(|(_, rest)| rest.split('<').next());
    text.unwrap_or_else(|| panic!("no {element} in {answer}")).to_owned()
}

/// Swaps a volume of `instance` for a copy made from its snapshot, as an operator would, and gives the snapshot's id.
fn restore_volume(moto: &Moto, instance: &Value) -> String {
    let text = |pointer| instance.pointer(pointer).unwrap().as_str().unwrap();
    let old = ("VolumeId", text("/ebs_block_device/0/volume_id"));
    let place = [("InstanceId", text("/id")), ("Device", text("/ebs_block_device/0/device_name"))];
    let snapshot = ec2(moto, "CreateSnapshot", &[old], "snapshotId");
    let source = [("SnapshotId", &*snapshot), ("AvailabilityZone", text("/availability_zone"))];
    let new = ec2(moto, "CreateVolume", &source, "volumeId");
    ec2(moto, "DetachVolume", &[old, place[0], place[1]], "volumeId");
    ec2(moto, "AttachVolume", &[("VolumeId", &new), place[0], place[1]], "volumeId");
    snapshot
}

#[test]
fn an_instance_with_a_restored_volume_is_kept() {
    let moto = Moto::start();
    let code = r#"resource "aws_instance" "db" {
  count = 3

  ami           = "ami-12c6146b"
  instance_type = "t2.micro"

  ebs_block_device {
    device_name           = "/dev/sdf"
    volume_size           = 20
    delete_on_termination = false
  }
}
"#;
    let sandbox = Sandbox::with([("provider.tf", &*moto.provider()), ("main.tf", code)]);
    let terraform = Terraform::init("terraform", &sandbox, AWS);
    terraform.run("apply -auto-approve -no-color").exits(0);
    let saved = sandbox.read("terraform.tfstate");
    let state: Value = serde_json::from_str(&saved).unwrap();
    let snapshot = restore_volume(&moto, &state["resources"][0]["instances"][1]["attributes"]);

    let plan = terraform.plan("");
    assert_eq!(changes(&plan), ["aws_instance.db[1]: delete,create"]);
    let pin = "apply -c pin-snapshot-id --state";
    sandbox.tfmod(&format!("{pin} terraform.tfstate")).exits(2).says("only once it is refreshed");
    sandbox.tfmod(&format!("{pin} saved.tfplan")).exits(2).says("binary plan file");
    Ran::of(sandbox.command(TFMOD).args(pin.split(' ')).arg("-"), plan.to_string().as_bytes()).exits(0);

    assert!(sandbox.read("main.tf").contains(&format!("lookup({{ \"1\" = \"{snapshot}\" }}, count.index, null)")));
    assert_eq!(sandbox.read("terraform.tfstate"), saved);
    terraform.run("plan -detailed-exitcode -no-color").exits(0);
}
