//! Adding, dropping and swapping `count` and `for_each` leaves a real plan with only moves.

use crate::support::Sandbox;
use crate::tools::{Terraform, changes};

const SINGLE: &str = r#"
variable "on" { default = true }

resource "terraform_data" "a" {
  input = { list = [1, 2] }
}

moved {
  from = terraform_data.earlier
  to   = terraform_data.a
}

resource "terraform_data" "b" {
  input = <<-TEXT
    ${terraform_data.a.id} $${terraform_data.a.id}
    %{for number in terraform_data.a.output.list~}
    ${number} ${module.child.id}
    %{endfor~}
  TEXT

  lifecycle {
    replace_triggered_by = [terraform_data.a, terraform_data.a.id]
  }
}

module "child" {
  source = "./child"
  name   = terraform_data.a.id
}

resource "terraform_data" "always" {
  input      = [terraform_data.a[*].id, try(module.child.id, "")]
  depends_on = [terraform_data.b, module.child]
}

output "id" { value = terraform_data.b.id }
output "joined" { value = join(",", terraform_data.b.*.id) }
output "child" { value = module.child }
"#;

const COUNTED: &str = r#"
locals { names = ["web", "api", "db"] }

resource "terraform_data" "a" {
  count = length(local.names)
  input = "${local.names[count.index]}-${count.index + 1}%{for it in [1, 2]}/${it * count.index}%{endfor}"
}

resource "terraform_data" "b" {
  count      = length(local.names)
  input      = element(terraform_data.a.*.id, count.index)
  depends_on = [terraform_data.a[0]]

  lifecycle {
    replace_triggered_by = [terraform_data.a[count.index].id]
  }
}

module "child" {
  source = "./child"
  count  = length(local.names)
  name   = terraform_data.b[count.index].id
}

resource "terraform_data" "always" {
  count = length(module.child)
  input = [module.child[count.index].id, terraform_data.a[*].id]

  lifecycle {
    replace_triggered_by = [terraform_data.a, terraform_data.b[1]]
  }
}

import {
  to = terraform_data.a[2]
  id = "db"
}

output "last" { value = terraform_data.a[length(local.names) - 1].id }
output "listed" { value = "%{for at, it in terraform_data.b}${at}=${it.id} %{endfor}" }
output "children" { value = zipmap(local.names, module.child[*].id) }
"#;

const CHILD: &str = r#"
variable "name" {}

resource "terraform_data" "inner" { input = var.name }

output "id" { value = terraform_data.inner.id }
"#;

const TEST: &str = r#"
override_resource {
  target = module.child.terraform_data.inner
  values = { id = "mocked" }
}

run "reads" {
  assert {
    condition     = module.child.id == "mocked"
    error_message = "Not mocked beside ${terraform_data.a.id}."
  }
}
"#;

fn applied<'a>(name: &'static str, sandbox: &'a Sandbox) -> Terraform<'a> {
    let terraform = Terraform::init(name, sandbox, &[]);
    terraform.run("apply -auto-approve -input=false").exits(0);
    terraform
}

/// Runs `step` on the blocks that change, and again to no effect.
#[track_caller]
fn only_moves(terraform: Terraform, step: &str) {
    let selected = ["terraform_data.{a,b}", "module.child"].map(|it| format!("select \"{it}\" {{\n{step}\n}}\n"));
    let sandbox = terraform.sandbox;
    sandbox.write("step.hcl", format!("codemod \"step\" {{\n{}}}\n", selected.concat()));
    let before = sandbox.read("main.tf");
    sandbox.tfmod("apply -c ./step.hcl").exits(0);
    let after = sandbox.read("main.tf");
    sandbox.tfmod("apply -c ./step.hcl").exits(0);
    assert!(after != before && after == sandbox.read("main.tf"), "{step}");
    is_empty(terraform);
}

#[track_caller]
fn is_empty(terraform: Terraform) {
    let (plan, code) = (terraform.plan(""), terraform.sandbox.read("main.tf"));
    assert_eq!(changes(&plan), [""; 0], "{}: {code}", terraform.name);
    for (output, change) in plan["output_changes"].as_object().unwrap() {
        assert_eq!(change["actions"][0], "no-op", "{}: {output} in {code}", terraform.name);
    }
}

fn set(argument: &str, code: &str) -> String {
    format!("set \"{argument}\" {{ code = {code} }}")
}

#[test]
fn one_instance_gains_swaps_and_loses_its_key_whether_or_not_each_step_is_applied() {
    for (name, applies) in Terraform::BOTH.into_iter().flat_map(|name| [(name, false), (name, true)]) {
        let sandbox = Sandbox::with([("main.tf", SINGLE), ("child/main.tf", CHILD)]);
        let terraform = applied(name, &sandbox);
        for step in [
            set("count", "var.on ? 1 : 0"),
            set("for_each", "var.on ? toset([\"k\"]) : toset([])"),
            "remove \"for_each\" { when = true }".to_owned(),
            set("for_each", "{ j = 1 }"),
            set("count", "1"),
            "remove \"count\" { when = true }".to_owned(),
        ] {
            only_moves(terraform, &step);
            if applies {
                terraform.run("apply -auto-approve -input=false").exits(0);
            }
        }
    }
}

#[test]
fn a_conditional_block_can_be_switched_off_and_its_tests_still_pass() {
    let sandbox = Sandbox::with([("main.tf", SINGLE), ("child/main.tf", CHILD), ("a.tftest.hcl", TEST)]);
    let terraform = applied("terraform", &sandbox);
    only_moves(terraform, &set("count", "var.on ? 1 : 0"));
    terraform.run("test").exits(0);
    terraform.run("apply -auto-approve -input=false -var on=false").exits(0);
    assert_eq!(changes(&terraform.plan("-var on=false")), [""; 0]);
    assert_eq!(terraform.run("state list").stdout, "terraform_data.always\n");
}

#[test]
fn many_instances_go_to_for_each_and_back() {
    for name in Terraform::BOTH {
        let unimported = COUNTED.replace("to = terraform_data.a[2]", "for_each = []\n  to = terraform_data.a[2]");
        let sandbox = Sandbox::with([("main.tf", &*unimported), ("child/main.tf", CHILD)]);
        let terraform = applied(name, &sandbox);
        sandbox.write("main.tf", COUNTED);
        sandbox.tfmod("set terraform_data.inner count 1 child").exits(0);
        only_moves(terraform, &set("for_each", "toset(local.names)"));
        terraform.run("apply -auto-approve -input=false").exits(0);
        only_moves(terraform, &set("count", "length(local.names)"));
    }
}

#[test]
fn a_change_of_type_that_is_not_applied_yet_still_arrives() {
    for name in Terraform::BOTH {
        let sandbox = Sandbox::with([("main.tf", "resource \"null_resource\" \"a\" {}\n")]);
        let terraform = Terraform::init(name, &sandbox, &["null-3.3.0"]);
        terraform.run("apply -auto-approve -input=false").exits(0);
        let moved = "moved {\n  from = null_resource.a\n  to   = terraform_data.a\n}\n";
        sandbox.write("main.tf", format!("resource \"terraform_data\" \"a\" {{}}\n{moved}"));
        sandbox.tfmod("set terraform_data.a count 1").exits(0);
        assert_eq!(changes(&terraform.plan("")), [""; 0], "{name}");
    }
}
