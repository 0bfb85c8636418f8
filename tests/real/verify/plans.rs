//! `--verify=plan`.

use super::project::{Project, null_resource, terraform_data};
use crate::tools::Terraform;

#[test]
fn with_unsafe_a_plan_may_gain_an_update_but_no_create_destroy_or_replace() {
    for name in Terraform::BOTH {
        let counted =
            "resource \"terraform_data\" \"b\" {\n  count = 1\n  input = \"one\"\n}\nvariable \"secret\" {}\n";
        let project = Project::new(name, &[("main.tf", &(null_resource("") + counted))]).applied(&["."]);
        for (kind, argument, value, objection) in [
            ("null_resource", "triggers", "{ size = var.secret }", "the changes would replace null_resource.a"),
            ("terraform_data", "count", "2", "the changes would create terraform_data.b[1]"),
            ("terraform_data", "count", "0", "the changes would destroy terraform_data.b[0]"),
            ("terraform_data", "input", "tonumber(var.secret)", "fails with the changes: Invalid function argument"),
        ] {
            let flags = project.setting(kind, argument, value);
            project.apply(&format!("--verify=plan {flags}"), &[]).exits(2).says(objection);
        }
        let flags = project.setting("terraform_data", "input", "var.secret");
        let ran = project.apply(&format!("--verify=plan --format json {flags}"), &["main.tf"]).exits(0);
        let expected = serde_json::json!([{
            "root": ".", "command": format!("{name} plan"), "passed": true, "objections": [],
            "notes": ["terraform_data.b[0]: no change before, update (input and output) after"],
        }]);
        assert_eq!(serde_json::from_str::<serde_json::Value>(&ran.stdout).unwrap()["verifications"], expected);
    }
}

#[test]
fn a_replace_that_was_already_planned_is_not_blamed_on_the_rewrite() {
    for name in Terraform::BOTH {
        let project = Project::new(name, &[("main.tf", &null_resource(""))]).applied(&["."]);
        let pending = null_resource(r#""triggers[\"other\"]""#).replace("\"1\"", "var.size") + "variable \"size\" {}\n";
        project.sandbox.write("main.tf", pending);
        project
            .apply("--verify=plan", &[])
            .exits(2)
            .says("with or without the changes: No value for required variable");
        project.sandbox.write("prod.vars", "size = 2\n");
        let ran = project.apply("--verify=plan --var-file prod.vars", &["main.tf"]).exits(0);
        ran.says("the same plan before and after: 0 to create, 0 to update, 1 to replace, 0 to destroy");
    }
}

#[test]
fn code_that_could_not_plan_is_judged_by_its_new_plan() {
    for name in Terraform::BOTH {
        let other = "resource \"null_resource\" \"b\" {}\n";
        let project = Project::new(name, &[("main.tf", &(null_resource("") + other))]).applied(&["."]);
        project.sandbox.write("main.tf", null_resource("triggers[*]"));
        project.apply("--verify=plan --unsafe", &[]).exits(2).says("the new plan would destroy null_resource.b");
        project.sandbox.write("more.tf", other.to_owned() + &other.replace("\"b\"", "\"c\""));
        let ran = project.apply("--verify=plan --unsafe", &["main.tf"]).exits(0);
        ran.says(
            "the old code cannot be planned; the new plan has 1 to create, 0 to update, 0 to replace, 0 to destroy",
        );
    }
}

#[test]
fn an_added_update_or_a_changed_output_needs_unsafe() {
    for name in Terraform::BOTH {
        let code = |input: &str, output: &str| {
            let keyed = terraform_data("alarm", &format!("for_each = toset([var.secret])\n  input = {input}"));
            format!("variable \"secret\" {{}}\n{keyed}{output}")
        };
        let output = |name, value| format!("output \"{name}\" {{\n  value = {value}\n}}\n");
        let project = Project::new(name, &[("main.tf", &code("1", &output("o", 1)))]).applied(&["."]);
        for (result, effect) in [
            (code("2", &output("o", 1)), "update terraform_data.alarm[...]"),
            (code("1", &output("o", 2)), "alter output.o"),
            (code("1", ""), "remove output.o"),
        ] {
            let objection = format!("the changes would {effect}, which needs `--unsafe`");
            project.plan_with_result(&result, "").exits(2).says(&objection);
            project.plan_with_result(&result, "--unsafe").exits(0);
        }
        project.plan_with_result(&code("1", &output("renamed", 1)), "").exits(0).says("output.renamed differs");
    }
}

#[test]
fn with_no_state_the_plans_must_create_the_same() {
    for name in Terraform::BOTH {
        let main = terraform_data("a", "triggers_replace = 1");
        let project = Project::new(name, &[("main.tf", &main)]).init(&["."]);
        project.plan_with_result(&main, "").exits(0).says("there is no state, so all that could be done");
        for (result, objection) in [
            (terraform_data("a", "triggers_replace = 2"), "cannot tell: the changes would alter triggers_replace of"),
            (terraform_data("a", "triggers_replace = uuid()"), "cannot tell: the changes would alter triggers_replace"),
            (terraform_data("b", "triggers_replace = 1"), "the changes would create terraform_data.b"),
            (String::new(), "cannot tell: the changes would keep terraform_data.a from being created"),
        ] {
            project.plan_with_result(&result, "--unsafe").exits(2).says(objection);
        }
        project.sandbox.write("main.tf", terraform_data("a", "lifecycle {\n    ignore_changes = [input[*]]\n  }"));
        project.plan_with_result(&main, "--unsafe").exits(2).says("cannot tell: with no old plan and no state");
    }
}

#[test]
fn a_moved_resource_is_the_same_resource_with_or_without_state() {
    for name in Terraform::BOTH {
        let project = Project::new(name, &[("main.tf", &null_resource(""))]).init(&["."]);
        let rename = "rename null_resource.a z --verify=plan --dry-run";
        project.tfmod(rename, &[]).exits(0).says("null_resource.a moves to null_resource.z");
        project.applied(&["."]).tfmod(rename, &[]).exits(0).says("null_resource.a moves to null_resource.z");
    }
}

#[test]
fn imports_are_compared() {
    for name in Terraform::BOTH {
        let (kept, new) = (terraform_data("a", ""), terraform_data("b", ""));
        let importing = |id| format!("{kept}{new}import {{\n  to = terraform_data.b\n  id = \"{id}\"\n}}\n");
        let project = Project::new(name, &[("main.tf", &kept)]).applied(&["."]);
        project
            .plan_with_result(&importing("one"), "")
            .exits(0)
            .says("terraform_data.b: no change before, import after");

        project.sandbox.write("main.tf", importing("one"));
        project.plan_with_result(&importing("one"), "").exits(0).says("0 to destroy, 1 to import");
        project.plan_with_result(&importing("two"), "").exits(2).says("would alter the import of terraform_data.b");
        project.plan_with_result(&kept, "").exits(2).says("would alter the import of terraform_data.b");
        project.plan_with_result(&format!("{kept}{new}"), "--unsafe").exits(2).says("would create terraform_data.b");
    }
}

/// A resource whose update runs `command`, or nothing.
pub fn with_action(input: u8, command: Option<&str>) -> String {
    let trigger = "lifecycle {\naction_trigger {\nevents = [after_update]\nactions = [action.local_command.x]\n}\n}";
    let action =
        format!("action \"local_command\" \"x\" {{\nconfig {{\ncommand = \"{}\"\n}}\n}}\n", command.unwrap_or("true"));
    action + &terraform_data("a", &format!("input = {input}\n{}", command.map_or("", |_| trigger)))
}

#[test]
fn action_invocations_are_compared() {
    let project = Project::new("terraform", &[("main.tf", &with_action(1, Some("true")))]).applied(&["."]);
    let invokes = "the changes would invoke action.local_command.x";
    project.plan_with_result(&with_action(2, Some("true")), "--unsafe").exits(2).says(invokes);

    project.sandbox.write("main.tf", with_action(2, Some("true")));
    project.plan_with_result(&with_action(2, Some("true")), "").exits(0).says("1 to invoke");
    project.plan_with_result(&with_action(2, Some("false")), "--unsafe").exits(2).says(invokes);
    project.plan_with_result(&with_action(2, None), "").exits(2).says("would drop an action of terraform_data.a");
}

#[test]
fn a_plan_that_the_environment_narrows_proves_nothing() {
    let main = terraform_data("a", "") + &terraform_data("b", "");
    for program in ["terraform", "tofu"] {
        let mut project = Project::new(program, &[("main.tf", &main)]).applied(&["."]);
        for (variable, arguments, flag) in [
            ("TF_CLI_ARGS_plan", "-target=terraform_data.a", "-target"),
            ("TF_CLI_ARGS_plan", "-no-color --exclude terraform_data.b", "-exclude"),
            ("TF_CLI_ARGS_plan", "-replace=terraform_data.b", "-replace"),
            ("TF_CLI_ARGS_plan", "-destroy", "-destroy"),
            ("TF_CLI_ARGS", "-refresh-only", "-refresh-only"),
        ] {
            project.environment.push((variable, arguments.into()));
            let reason = format!("cannot tell: `{flag}` in `{variable}`");
            project.plan_with_result(&terraform_data("a", ""), "--unsafe").exits(2).says(&reason);
            assert_eq!(project.sandbox.read("main.tf"), main);
            project.environment.pop();
        }
        let harmless = "-no-color --parallelism 2 -refresh=false -destroy=false -detailed-exitcode";
        project.environment.push(("TF_CLI_ARGS_plan", harmless.into()));
        project.plan_with_result(&terraform_data("a", ""), "").exits(2).says("would destroy terraform_data.b");
        project.plan_with_result(&format!("{main}\nlocals {{}}\n"), "").exits(0);
    }
}
