//! What `tfmod moved` leaves in a real plan.

use crate::support::Sandbox;
use crate::tools::{Terraform, changes};

const BEFORE: &str = r#"
locals { zones = ["a", "b"] }

resource "terraform_data" "network" { triggers_replace = "network" }
resource "terraform_data" "database" { triggers_replace = "in ${terraform_data.network.id}" }

resource "terraform_data" "subnet" {
  count            = length(local.zones)
  triggers_replace = "zone ${local.zones[count.index]}"
}

module "first" {
  source = "./app"
  name   = "first"
}

module "second" {
  source = "./app"
  name   = "second"
}

moved {
  from = terraform_data.vpc
  to   = terraform_data.network
}
"#;

const AFTER: &str = r#"
locals { zones = ["a", "b"] }

resource "terraform_data" "main" { triggers_replace = "network" }

resource "terraform_data" "subnet" {
  for_each         = toset(local.zones)
  triggers_replace = "zone ${each.key}"
}

module "storage" {
  source  = "./storage"
  network = terraform_data.main.id
}

module "apps" {
  source   = "./app"
  for_each = toset(["first", "second"])
  name     = each.key
}

moved {
  from = terraform_data.vpc
  to   = terraform_data.main
}
"#;

const APP: &str = r#"
variable "name" {}
resource "terraform_data" "server" { triggers_replace = var.name }
"#;

const STORAGE: &str = r#"
variable "network" {}
resource "terraform_data" "this" { triggers_replace = "in ${var.network}" }
"#;

fn applied<'a>(name: &'static str, sandbox: &'a Sandbox) -> Terraform<'a> {
    sandbox.commit();
    let terraform = Terraform::init(name, sandbox, &[]);
    terraform.run("apply -auto-approve -input=false").exits(0);
    terraform
}

#[test]
fn many_edits_at_once_end_in_an_empty_plan() {
    for name in Terraform::BOTH {
        let sandbox = Sandbox::with([("main.tf", BEFORE), ("app/main.tf", APP)]);
        applied(name, &sandbox);
        sandbox.write("main.tf", AFTER);
        sandbox.write("app/main.tf", APP.replace("server", "this"));
        sandbox.write("storage/main.tf", STORAGE);
        sandbox.tfmod("moved").exits(0);
        assert_eq!(changes(&Terraform::init(name, &sandbox, &[]).plan("")), [""; 0], "{name}");
    }
}

#[test]
fn a_shifted_list_is_manual_since_terraform_takes_no_block_for_it() {
    for name in Terraform::BOTH {
        let sandbox = Sandbox::with([("main.tf", BEFORE), ("app/main.tf", APP)]);
        let terraform = applied(name, &sandbox);
        sandbox.write("main.tf", BEFORE.replace(r#"["a", "b"]"#, r#"["a", "new", "b"]"#));
        sandbox.tfmod("moved").exits(1).says("`terraform_data.subnet[2]` has what `terraform_data.subnet[1]` had");
        let expected = ["terraform_data.subnet[1]: delete,create", "terraform_data.subnet[2]: create"];
        assert_eq!(changes(&terraform.plan("")), expected, "{name}");

        sandbox.write("moved.tf", "moved {\n  from = terraform_data.subnet[1]\n  to = terraform_data.subnet[2]\n}\n");
        terraform.run("plan -no-color").exits(1).says("Moved object still exists");
    }
}
