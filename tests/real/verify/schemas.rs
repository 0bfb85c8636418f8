//! `--schema auto`. A real provider under another publisher's name is one with no bundled schema.

use super::project::{Project, null_resource};
use crate::tools::Terraform;

const REQUIRED: &str = "terraform {\n  required_providers {\n    null = { source = \"acme/null\" }\n  }\n}\n";

#[test]
fn a_child_gets_the_schemas_of_its_root_which_is_asked_once_for_each_lock_file() {
    for name in Terraform::BOTH {
        let (call, entry) = ("module \"m\" {\n  source = \"../child\"\n}\n", null_resource("triggers.size"));
        let files = [("a/main.tf", call), ("b/main.tf", call), ("child/versions.tf", REQUIRED)];
        let project = Project::new(name, &files);
        let mirror = project.mirror("null-3.3.0", "acme/null", "3.3.0");
        ["a", "b"].iter().for_each(|dir| project.terraform(dir, &format!("init {mirror}")));
        // Neither code that Terraform cannot load nor a backend that is not set up is in the way.
        project.sandbox.write("a/more.tf", "terraform {\n  backend \"local\" {}\n}\nunknown {}\n");
        project.sandbox.write("child/main.tf", &entry);
        project.sandbox.write("fresh/main.tf", [REQUIRED, &entry].concat());

        project.tfmod("check child", &[]).says("acme/null");
        let wrapper = project.wrapper(&format!("echo \"$1\" >>'{}'", project.sandbox.path().join("runs").display()));
        let ran = project.apply(&format!("--schema auto {wrapper}"), &["child/main.tf", "runs"]);
        ran.says("fresh`: it is not initialised");
        assert_eq!(project.sandbox.read("runs"), "providers\n");
        assert_eq!(project.sandbox.read("child/main.tf"), null_resource("triggers[\"size\"]"));

        project.tfmod("check child --schema auto", &[]).exits(0);
        project.tfmod("check child --schema auto --terraform true", &[]).says("`true providers schema` gave none");
    }
}

#[test]
fn the_commands_for_code_of_others_run_no_provider() {
    let project = Project::new("terraform", &[("case/before/main.tf", REQUIRED)]);
    for command in ["test .", "bot --dry-run --repo acme/infra"] {
        project.tfmod(&format!("{command} --schema auto"), &[]).exits(2).says("would run programs from the code");
    }
}
