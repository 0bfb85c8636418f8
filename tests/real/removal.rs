//! What `remove`, `unused` and `set --declare` leave in a real plan.

use crate::support::Sandbox;
use crate::tools::{Terraform, changes};

const ROOT: &str = r#"
variable "spare" {}
variable "passed_on" { default = 1 }

locals {
  first  = data.terraform_remote_state.idle.backend
  second = local.first
  kept   = "kept"
}

data "terraform_remote_state" "idle" {
  backend = "local"
  config  = { path = "other.tfstate" }
}

resource "terraform_data" "reader" { input = local.kept }
resource "terraform_data" "doomed" { count = 2 }
resource "terraform_data" "forgotten" { for_each = toset(["a"]) }

module "child" {
  source = "./child"
  old    = "given"
  idle   = var.passed_on
}

module "released" {
  source = "./child"
  count  = 1
  old    = "given"
}
"#;

const CHILD: &str = r#"
variable "old" {}
variable "idle" { default = 0 }

resource "terraform_data" "inner" {}
resource "terraform_data" "released" {}

output "unread" { value = 1 }
"#;

#[test]
fn a_removal_plans_only_what_was_asked() {
    for name in Terraform::BOTH {
        let sandbox = Sandbox::with([
            ("main.tf", ROOT),
            ("child/main.tf", CHILD),
            ("terraform.tfvars", "spare = 1\n"),
            ("other.tfstate", r#"{"version": 4, "serial": 1, "lineage": "a", "outputs": {}}"#),
        ]);
        let terraform = Terraform::init(name, &sandbox, &[]);
        terraform.run("apply -auto-approve -input=false").exits(0);

        for command in ["remove var.old child", "remove output.unread child", "apply -c unused --unsafe"] {
            sandbox.tfmod(command).exits(0);
        }
        let code = sandbox.read("main.tf") + &sandbox.read("child/main.tf") + &sandbox.read("terraform.tfvars");
        assert!(
            ["variable", "first", "data \"terraform_remote", "old", "spare"].iter().all(|it| !code.contains(it)),
            "{code}"
        );
        sandbox.tfmod("set module.child size 3 --declare --type number").exits(0);
        assert_eq!(changes(&terraform.plan("")), [""; 0], "{name}");
        assert_eq!(terraform.diagnostics().len(), 0, "{name}");

        sandbox.tfmod("remove terraform_data.doomed").exits(1).says("destroys `terraform_data.doomed`");
        for command in [
            "terraform_data.doomed --unsafe",
            "terraform_data.forgotten --forget",
            "module.released --forget",
            "terraform_data.released child --forget",
        ] {
            sandbox.tfmod(&format!("remove {command}")).exits(0);
        }
        let mut planned = changes(&terraform.plan(""));
        planned.sort();
        let expected = [
            "module.child.terraform_data.released: forget",
            "module.released[0].terraform_data.inner: forget",
            "module.released[0].terraform_data.released: forget",
            "terraform_data.doomed[0]: delete",
            "terraform_data.doomed[1]: delete",
            "terraform_data.forgotten[\"a\"]: forget",
        ];
        assert_eq!(planned, expected, "{name}");
    }
}
