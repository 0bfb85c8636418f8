//! `--verify=validate`, and the errors that keep Terraform from giving an opinion.

use std::fs;

use super::project::{Project, SECRET, null_resource, terraform_data};
use crate::tools::Terraform;

#[test]
fn a_module_that_gains_an_error_is_left_and_the_others_are_changed() {
    for name in Terraform::BOTH {
        let declared = null_resource("") + "variable \"size\" {\n  type = string\n}\n";
        let files = [("bad/main.tf", &*declared.replace("= string", "= list(string)")), ("good/main.tf", &declared)];
        let project = Project::new(name, &files).init(&["bad", "good"]);
        let flags = project.setting("null_resource", "triggers", "{ size = var.size }");
        (project.apply(&format!("--verify {flags}"), &["good/main.tf"]).exits(2))
            .says(
                "bad: the changes add an error: Incorrect attribute value type at main.tf:2, in `{ size = var.size }`",
            )
            .says(&format!("verified: good (`{name} validate`)\n  valid with the changes"));
    }
}

#[test]
fn an_earlier_error_is_passed_over_only_if_it_hides_nothing() {
    for name in Terraform::BOTH {
        let project = Project::new(name, &[("main.tf", &null_resource(""))]).init(&["."]);
        let output = "output \"o\" {\n  value = var.undeclared\n}\n";
        project.sandbox.write("main.tf", null_resource("\"triggers\"") + output);
        project.apply("--verify", &["main.tf"]).exits(0).says("not checked, as it had an error before: `output \"o\"`");

        // Terraform stops at the splat, and sees the output's error only when that is gone.
        project.sandbox.write("main.tf", null_resource("triggers[*]") + output);
        let ran = project.apply("--verify --unsafe", &[]).exits(2);
        ran.says("cannot tell: the changes add this error, or an earlier one hid it: Reference to undeclared");

        // It does not look at a resource that depends on something with an error.
        let dependent = |on| null_resource("\"triggers\"").replace("\"1\"", on);
        for broken in [
            dependent("local.x") + "locals {\n  x = var.undeclared\n}\n",
            dependent("terraform_data.b.id") + &terraform_data("b", "absent = 1"),
            dependent("var.undeclared"),
        ] {
            project.sandbox.write("main.tf", broken);
            project.apply("--verify", &[]).exits(2).says("cannot tell: an earlier error may stop");
        }
    }
}

#[test]
fn an_error_that_stops_terraform_early_proves_nothing() {
    for name in Terraform::BOTH {
        let fixable = terraform_data("a", "lifecycle {\n    ignore_changes = [\"input\"]\n  }");
        let project = Project::new(name, &[("main.tf", &fixable)]);
        for obstacle in [
            "terraform {\n  required_version = \"~> 0.15.0\"\n}\n",
            "variable \"v\" {}\nvariable \"v\" {}\n",
            "from_a_later_version \"x\" {}\n",
            "locals {\n  a = local.b\n  b = local.a\n}\n",
            "module \"m\" {\n  source = \"./absent\"\n}\n",
        ] {
            project.sandbox.write("other.tf", obstacle);
            project.apply("--verify", &[]).exits(2).says("cannot tell");
            project.apply("--verify=plan", &[]).exits(2).says("cannot tell");
        }
    }
}

#[test]
fn a_fresh_clone_or_a_missing_program_changes_nothing() {
    for name in Terraform::BOTH {
        let project = Project::new(name, &[("main.tf", &null_resource("\"triggers\""))]).init(&["."]);
        fs::remove_dir_all(project.sandbox.path().join(".terraform")).unwrap();
        for has_lock_file in [true, false] {
            for how in ["validate", "plan"] {
                let ran = project.apply(&format!("--verify={how} --terraform {name}"), &[]).exits(2);
                ran.says("cannot tell: the module is not initialised").says(&format!("`{name} init`"));
            }
            assert_eq!(fs::remove_file(project.sandbox.path().join(".terraform.lock.hcl")).is_ok(), has_lock_file);
        }
    }
    let project = Project::new("terraform", &[("main.tf", &null_resource("\"triggers\""))]);
    project.apply("--verify --terraform ./absent", &[]).exits(2).says("absent` cannot be run");
    project.apply("--verify --terraform true", &[]).exits(2).says("gave no answer");
    project.apply("--verify=plan --terraform true", &[]).exits(2).says("gave no answer");
    project.apply("--terraform ./absent", &["main.tf"]).exits(0);
}

#[test]
fn a_file_that_the_program_does_not_load_is_not_called_verified() {
    let fixable = terraform_data("a", "lifecycle {\n    ignore_changes = [\"input\"]\n  }");
    let project = Project::new("terraform", &[("main.tofu", &fixable), ("other.tf", "")]);
    project.apply("--verify --terraform terraform", &[]).exits(2).says("`terraform validate` reads no changed file");
    project.sandbox.write("other.tf", fixable.replace("\"a\"", "\"b\""));
    let ran = project.apply("--verify --terraform terraform", &["main.tofu", "other.tf"]).exits(0);
    ran.says("not checked, as `terraform validate` does not read it: main.tofu");
}

#[test]
fn variable_files_reach_every_command_from_every_edit() {
    for (name, constant) in [("terraform", "const = true"), ("tofu", "")] {
        let call = format!("variable \"dir\" {{\n  {constant}\n}}\nmodule \"m\" {{\n  source = var.dir\n}}\n");
        let main = terraform_data("a", "lifecycle {\n    ignore_changes = [\"input\"]\n  }") + &call;
        let project = Project::new(name, &[("main.tf", &main), ("m/main.tf", ""), ("prod.vars", "dir = \"./m\"\n")]);
        project.terraform(".", "init -var-file=prod.vars");
        project.terraform(".", "apply -auto-approve -var-file=prod.vars");
        for edit in ["apply", "rename terraform_data.a b", "ignore terraform_data.a triggers_replace"] {
            for how in ["validate", "plan"] {
                let flags = format!("--dry-run --verify={how} --terraform {name} --var-file prod.vars");
                project.tfmod(&format!("{edit} {flags}"), &[]).exits(0).says("\nverified: . (");
            }
        }
    }
}

#[test]
fn a_version_whose_commands_take_no_variable_files_gets_them_only_for_the_plan() {
    let main = null_resource("\"triggers\"") + "variable \"size\" {}\n";
    let project = Project::new("terraform", &[("main.tf", &main), ("prod.vars", "size = 1\n")]).init(&["."]);
    // As Terraform answered before 1.15.
    let old = project.wrapper(
        r#"case "$*" in validate*-var-file*|show*-var-file*) echo "flag provided but not defined: -var-file" >&2; exit 1; esac"#,
    );
    for how in ["validate", "plan"] {
        project.apply(&format!("--dry-run --verify={how} --var-file prod.vars {old}"), &[]).exits(0);
    }
}

#[test]
fn no_error_shows_the_value_of_a_variable() {
    for (name, constant) in [("terraform", "const = true"), ("tofu", "")] {
        let main = terraform_data("a", "lifecycle {\n    ignore_changes = [\"input\"]\n  }");
        let project = Project::new(name, &[("main.tf", &main), ("prod.vars", &format!("secret = \"{SECRET}\"\n"))]);
        for reader in [
            "module \"m\" {\n  source = \"./${tonumber(var.secret)}\"\n}\n".to_owned(),
            "module \"m\" {\n  source = var.secret\n}\n".to_owned(),
            terraform_data("b", "input = tonumber(var.secret)"),
            terraform_data("b", "input = file(var.secret)"),
        ] {
            project.sandbox.write("other.tf", format!("variable \"secret\" {{\n  {constant}\n}}\n{reader}"));
            let flags = format!("--dry-run --terraform {name} --var-file prod.vars");
            // Every run is searched for the secret.
            project.apply(&format!("--verify {flags}"), &[]).says("verified: .");
            project.apply(&format!("--verify=plan {flags}"), &[]).exits(2);
        }
    }
}
