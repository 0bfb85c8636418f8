//! The copy that Terraform runs in: it has what a plan needs, and nothing done in it reaches the user's files.

use std::os::unix::fs::symlink;

use super::project::{Project, null_resource, terraform_data};
use crate::support::Ran;
use crate::tools::Terraform;

#[test]
fn the_users_files_never_hold_an_unverified_change_and_nothing_is_left_among_them() {
    let files = [("live/main.tf", &*null_resource("\"triggers\"")), ("dist/old.zip", "old")];
    let project = Project::new("terraform", &files).applied(&["live"]);
    let original = project.sandbox.path().join("live/main.tf");
    // It writes where `archive_file` and `init` would.
    let wrapper = project.wrapper(&format!(
        "grep -qF '[triggers]' '{}' && exit 1\necho new | tee here.zip ../dist/new.zip ../dist/old.zip .terraform/new >/dev/null\n\
         echo >>.terraform.lock.hcl; echo >>.terraform/plugin_path",
        original.display()
    ));
    let ran = project.apply(&format!("--verify=plan --dry-run {wrapper}"), &[]).exits(0).says("\nverified: live");
    assert!(ran.stdout.contains("+    ignore_changes = [triggers]"), "{}", ran.stdout);
    project.apply(&format!("--verify=plan {wrapper}"), &["live/main.tf"]).exits(0);
}

#[test]
fn a_plan_finds_its_files_modules_state_and_workspace() {
    for name in Terraform::BOTH {
        let reads = "triggers_replace = [file(\"../../beside.txt\"), file(\"${path.module}/../data/x\"), \
                     basename(path.cwd), path.root, terraform.workspace, module.m.path]";
        let main = "terraform {\n  backend \"local\" {\n    workspace_dir = \"../../states\"\n  }\n}\n\
                    module \"m\" {\n  source = \"../../other/m\"\n}\n";
        let files = [
            ("repo/tfmod.hcl", ""),
            ("repo/live/main.tf", &(null_resource("\"triggers\"") + main + &terraform_data("b", reads))),
            ("repo/data/x", "x"),
            ("beside.txt", "beside"),
            ("other/m/main.tf", "output \"path\" {\n  value = path.module\n}\n"),
        ];
        let project = Project::new(name, &files).init(&["repo/live"]);
        project.terraform("repo/live", "workspace new prod");
        project.terraform("repo/live", "apply -auto-approve");
        let ran = project.apply("--verify=plan repo", &["repo/live/main.tf"]).exits(0);
        ran.says("the same plan before and after: 0 to create, 0 to update, 0 to replace, 0 to destroy");
    }
}

#[test]
fn a_module_is_seen_with_its_changes_however_init_recorded_it() {
    for (source, data_dir) in [("../link", ""), ("TOP/shared", ""), ("TOP/shared", "TOP/data"), ("../shared", ".tf")] {
        let mut project = Project::new("terraform", &[("shared/main.tf", &null_resource(""))]);
        let top = project.sandbox.path().to_str().unwrap().to_owned();
        symlink(format!("{top}/shared"), format!("{top}/link")).unwrap();
        project
            .sandbox
            .write("live/main.tf", format!("module \"m\" {{\n  source = \"{}\"\n}}\n", source.replace("TOP", &top)));
        project.sandbox.write(
            "live/own.tf",
            null_resource("\"triggers\"").replace("null_resource", "terraform_data").replace("triggers", "input"),
        );
        project.environment.push(("TF_DATA_DIR", data_dir.replace("TOP", &top)));
        let project = project.applied(&["live"]);
        // The change to `shared` is made in the copy, whether or not tfmod knows this kind of call.
        let wrapper = project.wrapper("grep -qF '[input]' own.tf && sed -i.old 's/\"1\"/\"2\"/' ../shared/main.tf");
        let ran = project.apply(&format!("--verify=plan {wrapper} live/own.tf"), &[]).exits(2);
        ran.says("the changes would replace module.m.null_resource.a");
    }
}

#[test]
fn an_absolute_path_in_state_hides_no_replacement() {
    let code = |size| terraform_data("a", &format!("triggers_replace = [abspath(path.module), path.cwd, {size}]"));
    let project = Project::new("terraform", &[("main.tf", &code(1))]).applied(&["."]);
    project.plan_with_result(&code(1), "").exits(0).says("an absolute path is another in the copy");
    project
        .plan_with_result(&code(2), "--unsafe")
        .exits(2)
        .says("cannot tell: the changes would alter triggers_replace");
}

#[test]
fn a_variable_file_that_is_edited_is_given_as_edited() {
    let main = "variable \"size\" {}\n".to_owned() + &terraform_data("a", "triggers_replace = var.size");
    let project = Project::new("terraform", &[("main.tf", &main), ("prod.tfvars", "size = 1\n")]);
    project.terraform(".", "apply -auto-approve -var-file=prod.tfvars");
    project.tfmod("rename var.size length --verify=plan --var-file prod.tfvars", &["main.tf", "prod.tfvars"]).exits(0);
}

#[test]
fn git_works_in_the_copy() {
    let project = Project::new("terraform", &[("main.tf", &null_resource("\"triggers\""))]).init(&["."]);
    Ran::of(project.sandbox.command("git").args(["init", "--initial-branch=release"]), b"").exits(0);
    let wrapper = project.wrapper("test \"$(git branch --show-current)\" = release || exit 1");
    project.apply(&format!("--verify=plan {wrapper}"), &["main.tf"]).exits(0);
}

#[test]
fn an_interrupt_writes_nothing_and_removes_the_copy() {
    let project = Project::new("terraform", &[("main.tf", &null_resource("\"triggers\""))]).init(&["."]);
    for signal in ["INT", "TERM"] {
        // The wrapper signals the tfmod that started it, once it sees the rewritten file.
        let wrapper = project.wrapper(&format!("grep -qF '[triggers]' main.tf && kill -{signal} $PPID"));
        project.apply(&format!("--verify=plan {wrapper}"), &[]).exits(130).says("Interrupted");
    }
}
