//! Renames and a removal leave real Terragrunt with nothing to plan.

use crate::support::{Ran, Sandbox};
use crate::tools::{installed, offline, program};

/// Each variable has a default, so that an input that is lost shows in the plan.
const NETWORK: &str = r#"
variable "region" {
  default = "lost"
}

variable "cidr" {
  default = "lost"
}

variable "unused" {
  default = null
}

resource "terraform_data" "network" {
  input = "${var.region}/${var.cidr}"
}

output "id" {
  value = terraform_data.network.output
}
"#;

const APP: &str = r#"
variable "network" {}

resource "terraform_data" "app" {
  input = var.network
}
"#;

const ROOT: &str = r#"
locals {
  env = read_terragrunt_config(find_in_parent_folders("env.hcl"))
}

remote_state {
  backend  = "local"
  generate = { path = "backend.tf", if_exists = "overwrite" }
  config   = { path = "${get_parent_terragrunt_dir()}/${local.env.locals.region}/${path_relative_to_include()}.tfstate" }
}

inputs = merge(local.env.locals)
"#;

const COMMON: &str = r#"
terraform {
  source = "${get_repo_root()}/modules//${basename(get_terragrunt_dir())}"
}

inputs = {
  cidr   = "10.0.0.0/8"
  unused = true
}
"#;

const NETWORK_UNIT: &str = r#"
include "root" {
  path = find_in_parent_folders("root.hcl")
}

include "common" {
  path   = "${dirname(find_in_parent_folders("root.hcl"))}/_envcommon/network.hcl"
  expose = true
}

inputs = {
  cidr = replace(include.common.inputs.cidr, "8", "16")
}
"#;

const APP_UNIT: &str = r#"
include "root" {
  path = find_in_parent_folders("root.hcl")
}

terraform {
  source = "${path_relative_from_include()}/../modules//app"
}

dependency "network" {
  config_path  = "../network"
  mock_outputs = { id = "mock" }
}

inputs = {
  network = dependency.network.outputs.id
}
"#;

fn terragrunt(sandbox: &Sandbox, unit: &str, arguments: &[&str]) -> Ran {
    let mut command = sandbox.command(installed("terragrunt/bin/terragrunt"));
    offline(&mut command).current_dir(sandbox.path().join("live/prod").join(unit));
    command.env("TG_TF_PATH", program("terraform")).env("TG_NON_INTERACTIVE", "true").env("TG_NO_COLOR", "true");
    command.env("TG_TELEMETRY_TRACE_EXPORTER", "none").env("TG_TELEMETRY_METRIC_EXPORTER", "none");
    Ran::of(command.args(["run", "--"]).args(arguments), b"")
}

#[test]
fn a_live_tree_plans_nothing_after_renames_and_a_removal() {
    let sandbox = Sandbox::with([
        ("modules/network/main.tf", NETWORK),
        ("modules/app/main.tf", APP),
        ("live/root.hcl", ROOT),
        ("live/_envcommon/network.hcl", COMMON),
        ("live/prod/env.hcl", "locals {\n  region = \"north\"\n}\n"),
        ("live/prod/network/terragrunt.hcl", NETWORK_UNIT),
        ("live/prod/app/terragrunt.hcl", APP_UNIT),
    ]);
    Ran::of(sandbox.command("git").args(["init", "--quiet"]), b"").exits(0);
    for unit in ["network", "app"] {
        terragrunt(&sandbox, unit, &["apply", "-auto-approve"]).exits(0);
    }
    let plan = |unit| terragrunt(&sandbox, unit, &["plan", "-detailed-exitcode"]);

    for edit in ["rename var.region location", "rename var.cidr range", "remove var.unused"] {
        sandbox.tfmod(&format!("{edit} modules/network")).exits(0);
    }
    assert!(!sandbox.read("live/_envcommon/network.hcl").contains("unused"));
    plan("network").exits(0);

    // The new name of an output reaches other units through the state.
    sandbox.tfmod("rename output.id network_id modules/network").exits(0);
    let applied = terragrunt(&sandbox, "network", &["apply", "-auto-approve"]).exits(0).stdout;
    assert!(applied.contains("0 added, 0 changed, 0 destroyed"), "{applied}");
    plan("app").exits(0);
}
