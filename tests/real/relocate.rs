//! Moves across module boundaries leave an empty plan.

use crate::refactor::{applied, settings};
use crate::support::{Ran, Sandbox, TFMOD};
use crate::tools::{Terraform, changes, offline, program};

const ROOT: &str = r#"
provider "random" {}
provider "random" { alias = "west" }

variable "secret" {
  default   = "s"
  sensitive = true
}

locals {
  text = file("${path.module}/text.txt")
}

resource "terraform_data" "first" {}

resource "random_password" "db" {
  provider   = random.west
  length     = 9
  keepers    = { secret = var.secret, text = local.text }
  depends_on = [terraform_data.first]
}

resource "random_id" "each" {
  for_each    = toset(["a", "b"])
  byte_length = 4
}

import {
  to = random_id.each["a"]
  id = "p-9hUg"
}

resource "terraform_data" "last" {
  input      = [random_password.db.result, random_id.each["b"].hex]
  depends_on = [random_id.each]
}

module "app" {
  source = "./app"
  name   = random_id.each["a"].hex
}

output "id" {
  value = module.app.id
}
"#;

const APP: &str = r#"
variable "name" { type = string }

resource "terraform_data" "server" { input = var.name }

output "id" { value = terraform_data.server.id }
"#;

#[test]
fn a_chain_of_moves_in_every_direction_leaves_an_empty_plan() {
    for name in Terraform::BOTH {
        let sandbox = Sandbox::with([
            ("main.tf", settings(&["random"]) + ROOT),
            ("app/main.tf", APP.to_owned()),
            ("text.txt", "text".to_owned()),
        ]);
        let terraform = applied(name, &sandbox);
        for arguments in [
            "'random_*.*' module.keys --new modules/keys",
            "module.app.terraform_data.server module.keys",
            "module.keys.random_id.each module.app",
            "module.keys.random_password.db .",
            "module.keys module.app",
            "terraform_data.first module.app.module.keys",
        ] {
            sandbox.tfmod(&format!("move {arguments}")).exits(0);
            terraform.run("get").exits(0);
            assert_eq!(changes(&terraform.plan("")), [""; 0], "{name}, after {arguments}");
        }
    }
}

#[test]
fn a_new_module_is_verified_through_its_call() {
    let sandbox = Sandbox::with([("main.tf", settings(&["random"]) + "resource \"random_pet\" \"a\" {}\n")]);
    applied("terraform", &sandbox);
    let mut command = sandbox.command(TFMOD);
    command.args("move random_pet.a module.n --new n --verify=plan --terraform".split(' ')).arg(program("terraform"));
    let ran = Ran::of(offline(&mut command), b"").exits(0);
    assert_eq!(ran.stderr.matches("verified:").count(), 1, "{}", ran.stderr);
}
