//! Which root modules judge a change.

use std::os::unix::fs::symlink;

use super::project::{Project, null_resource};
use crate::tools::Terraform;

#[test]
fn a_child_module_is_judged_by_every_root_that_reaches_it() {
    for name in Terraform::BOTH {
        let call =
            |source: &str, size: &str| format!("module \"m\" {{\n  source = \"{source}\"\n  size = {size}\n}}\n");
        let own = "resource \"terraform_data\" \"own\" {\n  lifecycle {\n    ignore_changes = [\"input\"]\n  }\n}\n";
        let files = [
            ("leaf/main.tf", null_resource("") + "variable \"size\" {}\n"),
            ("middle/main.tf", call("../leaf", "var.size") + "variable \"size\" {}\n"),
            ("dev/main.tf", call("../leaf", "1") + own),
            ("prod/main.tf", call("../middle", "2")),
        ];
        let project =
            Project::new(name, &files.each_ref().map(|(path, text)| (*path, &**text))).applied(&["dev", "prod"]);
        let flags = project.setting("null_resource", "triggers", "{ size = var.size }");
        let objection = "prod: the changes would replace module.m.module.m.null_resource.a";
        project.apply(&format!("--verify=plan {flags} leaf"), &[]).exits(2).says(objection);
        // `dev` is tried again without the change that `prod` refused.
        let ran = project.apply(&format!("--verify=plan {flags} -c default"), &["dev/main.tf"]);
        ran.exits(2).says(objection).says("\nverified: dev");
        project.apply(&format!("--verify=plan {flags} --exclude prod"), &["leaf/main.tf"]).exits(0);
    }
}

#[test]
fn with_its_callers_excluded_a_module_stands_for_itself_and_its_children() {
    let call = |source: &str| format!("module \"m\" {{\n  source = \"{source}\"\n}}\n");
    let child = null_resource("\"triggers\"");
    let files = [("main.tf", &*call("./child")), ("child/main.tf", &child), ("example/main.tf", &call("../"))];
    let project = Project::new("terraform", &files).init(&["."]);
    project.apply("--verify", &[]).exits(2).says("example: cannot tell: the module is not initialised");
    project.sandbox.write("tfmod.hcl", "exclude = [\"example\"]");
    project.apply("--verify", &["child/main.tf"]).exits(0).says("verified: . (");
}

#[test]
fn a_file_shared_by_symlink_is_judged_in_each_module() {
    for (owner, borrower) in [("a", "b"), ("b", "a")] {
        let (file, other) = (format!("{owner}/main.tf"), format!("{borrower}/other.tf"));
        let project = Project::new("terraform", &[(&file, &null_resource("\"triggers\"")), (&other, "")]);
        symlink(format!("../{file}"), project.sandbox.path().join(borrower).join("main.tf")).unwrap();
        let project = project.init(&["a"]);
        project.apply("--verify", &[]).exits(2).says("b: cannot tell: the module is not initialised");
        project.init(&["b"]).apply("--verify", &[&file]).exits(0).says("verified: a").says("verified: b");
    }
}
