//! Renames leave an empty plan.

use crate::support::Sandbox;
use crate::tools::{Terraform, changes};

const PROVIDERS: [&str; 3] = ["null-3.3.0", "local-2.9.0", "random-3.9.0"];

/// OpenTofu would look for the providers under its own registry's name.
pub fn settings(providers: &[&str]) -> String {
    let entry = |name| format!("    {name} = {{ source = \"registry.terraform.io/hashicorp/{name}\" }}\n");
    format!("terraform {{\n  required_providers {{\n{}  }}\n}}\n", providers.iter().map(entry).collect::<String>())
}

const ROOT: &str = r#"
variable "text" {
  default = "the default, which a lost value would show"
}

locals {
  keys = toset(["a", "b"])
}

resource "local_file" "note" {
  filename = "note.txt"
  content  = var.text
}

data "local_file" "copy" {
  filename = local_file.note.filename
}

resource "null_resource" "each" {
  for_each = local.keys
  triggers = { text = data.local_file.copy.content }

  lifecycle {
    replace_triggered_by = [local_file.note.id]
  }
}

module "child" {
  source = "./child"
  count  = 2
  label  = "given"
}

resource "null_resource" "reader" {
  triggers   = { ids = join(",", [for child in module.child : child.id]) }
  depends_on = [null_resource.each]
}

import {
  to = module.child[0].random_id.imported
  id = "p-9hUg"
}
"#;

const CHILD: &str = r#"
variable "label" {
  default = "lost"
}

resource "null_resource" "inner" {
  triggers = { label = var.label }
}

resource "random_id" "imported" {
  byte_length = 4
}

output "id" {
  value = null_resource.inner.id
}
"#;

const TEST: &str = r#"
variables {
  text = "from the test"
}

run "plan" {
  command = plan

  assert {
    condition     = local_file.note.content == "from the test" && length(module.child) == length(local.keys)
    error_message = "The test's value was lost."
  }
}
"#;

pub fn applied<'a>(name: &'static str, sandbox: &'a Sandbox) -> Terraform<'a> {
    let terraform = Terraform::init(name, sandbox, &PROVIDERS);
    terraform.run("apply -auto-approve -input=false").exits(0);
    terraform
}

#[test]
fn every_kind_of_rename_leaves_an_empty_plan() {
    for name in Terraform::BOTH {
        let sandbox = Sandbox::with([
            ("main.tf", settings(&["null", "local", "random"]) + ROOT),
            ("child/main.tf", settings(&["null", "random"]) + CHILD),
            ("terraform.tfvars", "text = \"from the file\"\n".to_owned()),
            ("tests/main.tftest.hcl", TEST.to_owned()),
        ]);
        let terraform = applied(name, &sandbox);
        // None is applied, so each plan also holds the moves before it, and the last ones are chains.
        for rename in [
            "local_file.note memo",
            "null_resource.each per_key",
            "data.local_file.copy echo",
            "local.keys names",
            "var.text words",
            "var.label title child",
            "output.id inner_id child",
            "random_id.imported adopted child",
            "module.child worker",
            "null_resource.inner core child",
            "local_file.memo letter",
            "module.worker crew",
        ] {
            sandbox.tfmod(&format!("rename {rename}")).exits(0);
            if rename.starts_with("module.") {
                terraform.run("get").exits(0);
            }
            assert_eq!(changes(&terraform.plan("")), [""; 0], "{name}, after {rename}");
        }
        // `terraform test` cannot import.
        sandbox.write("main.tf", sandbox.read("main.tf").split("import {").next().unwrap());
        assert!(terraform.run("test -no-color").exits(0).stdout.contains("1 passed"));
    }
}

#[test]
fn a_rename_carries_on_from_moves_that_are_not_yet_applied() {
    let before = r#"
resource "null_resource" "first" {}
resource "null_resource" "counted" {}
resource "null_resource" "keyed" { count = 1 }
resource "null_resource" "going_in" {}
module "single" { source = "./child" }
module "home" { source = "./empty" }
module "shrinking" { source = "./child" }
"#;
    let after = r#"
resource "null_resource" "second" {}
resource "null_resource" "counted" { count = 1 }
resource "null_resource" "keyed" { for_each = toset(["a"]) }
module "single" {
  source = "./child"
  count  = 1
}
module "home" { source = "./child" }
module "shrinking" { source = "./empty" }
removed {
  from = module.shrinking.null_resource.inner
  lifecycle { destroy = false }
}
"#;
    let moves = [
        ("null_resource.first", "null_resource.second"),
        ("null_resource.counted", "null_resource.counted[0]"),
        ("null_resource.keyed[0]", "null_resource.keyed[\"a\"]"),
        ("null_resource.going_in", "module.home.null_resource.inner"),
        ("module.single", "module.single[0]"),
    ];
    let moves = moves.map(|(from, to)| format!("moved {{\n  from = {from}\n  to = {to}\n}}\n")).concat();
    for name in Terraform::BOTH {
        let sandbox = Sandbox::with([
            ("main.tf", settings(&["null"]) + before),
            ("child/main.tf", settings(&["null"]) + "resource \"null_resource\" \"inner\" {}\n"),
            ("empty/main.tf", settings(&["null"])),
        ]);
        let terraform = applied(name, &sandbox);
        sandbox.write("main.tf", settings(&["null"]) + after + &moves);
        for rename in [
            "null_resource.second a",
            "null_resource.counted b",
            "null_resource.keyed c",
            "module.single d",
            "module.home e",
            "module.shrinking f",
            "null_resource.inner g child",
        ] {
            sandbox.tfmod(&format!("rename {rename}")).exits(0);
        }
        terraform.run("get").exits(0);
        assert_eq!(changes(&terraform.plan("")), ["module.f.null_resource.inner: forget"], "{name}");
    }
}

#[test]
fn an_ignored_argument_no_longer_changes_the_plan() {
    let code =
        |value| settings(&["null"]) + &format!("resource \"null_resource\" \"a\" {{ triggers = {{ b = {value} }} }}\n");
    let sandbox = Sandbox::with([("main.tf", code(1))]);
    let terraform = applied("terraform", &sandbox);
    sandbox.write("main.tf", code(2));
    assert_eq!(changes(&terraform.plan("")), ["null_resource.a: delete,create"]);
    sandbox.tfmod("ignore 'null_resource.*' triggers.b").exits(0);
    assert_eq!(changes(&terraform.plan("")), [""; 0]);
}

#[test]
fn renamed_keys_and_names_taken_back_leave_an_empty_plan() {
    let root = r#"
locals {
  sizes = { x = 1, z = 2 }
}
resource "terraform_data" "a" {
  for_each         = local.sizes
  triggers_replace = each.value
}
module "each" {
  source   = "./child"
  for_each = terraform_data.a
  sizes    = { own = each.value.triggers_replace }
}
module "all" {
  source = "./child"
  sizes  = local.sizes
}
resource "terraform_data" "reader" {
  triggers_replace = [terraform_data.a["x"].id, local.sizes.x, module.each["x"].total]
}
"#;
    let child = r#"
variable "sizes" {}
resource "terraform_data" "inner" {
  for_each         = var.sizes
  triggers_replace = each.value
}
output "total" { value = length(var.sizes) }
"#;
    for name in Terraform::BOTH {
        let sandbox = Sandbox::with([("main.tf", root), ("child/main.tf", child)]);
        let terraform = applied(name, &sandbox);
        for (rename, is_applied) in [
            ("terraform_data.a[x] y", false),
            ("module.each[y] w", true),
            ("terraform_data.a[w] x", false),
            ("terraform_data.reader other", true),
            ("terraform_data.other reader", false),
        ] {
            sandbox.tfmod(&format!("rename {rename}")).exits(0);
            assert_eq!(changes(&terraform.plan("")), [""; 0], "{name}, after {rename}");
            if is_applied {
                terraform.run("apply saved.tfplan").exits(0);
            }
        }
    }
}
