//! `--verify`, against Terraform and OpenTofu.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::support::{Ran, Sandbox, TFMOD};
use crate::tools::{Terraform, installed, offline, program};

const SECRET: &str = "hunter2-from-a-variable";

fn null_resource(entries: &str) -> String {
    let lifecycle = format!("  lifecycle {{\n    ignore_changes = [{entries}]\n  }}\n");
    format!("resource \"null_resource\" \"a\" {{\n  triggers = {{ size = \"1\" }}\n{lifecycle}}}\n")
}

/// Modules, and a temporary folder of their own in which a forgotten plan would show.
struct Project {
    name: &'static str,
    sandbox: Sandbox,
    scratch: Sandbox,
}

impl Project {
    fn new(name: &'static str, files: &[(&str, &str)]) -> Self {
        Self { name, sandbox: Sandbox::with(files.iter().copied()), scratch: Sandbox::empty() }
    }

    fn terraform(&self, dir: &str, arguments: &str) {
        let mut command = Terraform { name: self.name, sandbox: &self.sandbox }.command();
        command.env("TF_VAR_secret", SECRET).arg(format!("-chdir={dir}"));
        Ran::of(command.args(shell_words::split(arguments).unwrap()), b"").exits(0);
    }

    fn init(self, dirs: &[&str]) -> Self {
        let plugins = installed("null-3.3.0/plugins");
        dirs.iter().for_each(|dir| self.terraform(dir, &format!("init '-plugin-dir={}'", plugins.display())));
        self
    }

    fn applied(self, dirs: &[&str]) -> Self {
        let project = self.init(dirs);
        dirs.iter().for_each(|dir| project.terraform(dir, "apply -auto-approve"));
        project
    }

    /// The flags for a codemod that sets one argument of every resource of one type.
    fn setting(&self, kind: &str, argument: &str, value: &str) -> &'static str {
        let step = format!("set \"{argument}\" {{\nvalue = {value}\noverwrite = true\n}}");
        let codemod = format!("codemod \"set\" {{\ndescription = \"Set it\"\nresource \"{kind}\" {{\n{step}\n}}\n}}\n");
        self.sandbox.write("set.hcl", codemod);
        "-c set.hcl --unsafe"
    }

    /// Runs `tfmod apply`, and checks that it changes just `changed`, shows no secret and leaves no file behind.
    #[track_caller]
    fn apply(&self, arguments: &str, changed: &[&str]) -> Ran {
        let before = self.sandbox.files();
        let mut command = self.sandbox.command(TFMOD);
        let path = format!("{}:/usr/bin:/bin", program(self.name).parent().unwrap().display());
        offline(&mut command).env("PATH", path).env("TMPDIR", self.scratch.path()).env("TF_VAR_secret", SECRET);
        let ran = Ran::of(command.env_remove("TFMOD_TERRAFORM").arg("apply").args(arguments.split(' ')), b"");
        let after = self.sandbox.files();
        let differing = after.iter().filter(|(path, bytes)| before.get(*path) != Some(bytes));
        assert_eq!(differing.map(|(path, _)| path.to_str().unwrap()).collect::<Vec<_>>(), changed, "{}", ran.stderr);
        assert!(self.scratch.files().is_empty());
        assert!(!ran.stderr.contains(SECRET) && !ran.stdout.contains(SECRET), "{ran:?}");
        ran
    }
}

#[test]
fn a_module_that_gains_an_error_is_restored_and_the_others_are_kept() {
    for name in Terraform::BOTH {
        let declared = null_resource("") + "variable \"size\" {}\n";
        let project = Project::new(name, &[("bad/main.tf", &null_resource("")), ("good/main.tf", &declared)]);
        let project = project.init(&["bad", "good"]);
        let flags = project.setting("null_resource", "triggers", "{ size = var.size }");
        (project.apply(&format!("--verify {flags}"), &["good/main.tf"]).exits(2))
            .says("bad: the changes add an error: Reference to undeclared input variable at main.tf:2, in `var.size`")
            .says(&format!("verified: good (`{name} validate`)\n  valid before and after"));
    }
}

#[test]
fn a_module_that_was_broken_is_judged_by_what_changed() {
    for name in Terraform::BOTH {
        let project = Project::new(name, &[("main.tf", &null_resource(""))]).init(&["."]);
        let broken = |entries| null_resource(entries) + "output \"o\" {\n  value = var.undeclared\n}\n";
        project.sandbox.write("main.tf", broken("\"triggers\""));
        project.apply("--verify", &["main.tf"]).exits(0).says("1 error before, 1 after");

        // Terraform stops at the splat, and sees the output's error only when that is gone.
        project.sandbox.write("main.tf", broken("triggers[*]"));
        project.apply("--verify --unsafe", &["main.tf"]).exits(0).says("an earlier error hid this one: Reference to");

        project.sandbox.write("main.tf", broken("triggers[*]"));
        let flags = project.setting("null_resource", "triggers", "local.absent");
        let ran = project.apply(&format!("--verify -c default {flags}"), &[]).exits(2);
        ran.says("the changes add an error: Reference to undeclared local value");
    }
}

#[test]
fn a_plan_may_gain_an_update_but_no_create_destroy_or_replace() {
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
    project.apply("--verify", &[]).exits(2).says("example: the module is not initialised");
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
        project.apply("--verify", &[]).exits(2).says("b: the module is not initialised");
        project.init(&["b"]).apply("--verify", &[&file]).exits(0).says("verified: a").says("verified: b");
    }
}

#[test]
fn a_moved_resource_is_the_same_resource() {
    for name in Terraform::BOTH {
        let project = Project::new(name, &[("main.tf", &null_resource(""))]).applied(&["."]);
        let mut command = project.sandbox.command(TFMOD);
        offline(&mut command).args(["rename", "null_resource.a", "null_resource.z", "--verify=plan", "--terraform"]);
        Ran::of(command.arg(program(name)), b"").exits(0).says("null_resource.a moves to null_resource.z");
    }
}

#[test]
fn an_uninitialised_module_or_a_missing_program_changes_nothing() {
    for name in Terraform::BOTH {
        // Terraform cannot load the second, so it does not say that it lacks a provider until that is fixed.
        for entries in ["\"triggers\"", "triggers[*]"] {
            let project = Project::new(name, &[("main.tf", &null_resource(entries))]);
            for how in ["validate", "plan"] {
                let ran = project.apply(&format!("--unsafe --verify={how} --terraform {name}"), &[]).exits(2);
                ran.says("is not initialised").says(&format!("`{name} init`")).says("the original files are in place");
            }
        }
    }
    let project = Project::new("terraform", &[("main.tf", &null_resource("\"triggers\""))]);
    project.apply("--verify --terraform ./absent", &[]).exits(2).says("absent` cannot be run");
    project.apply("--verify --terraform true", &[]).exits(2).says("gave no answer in JSON");
    project.apply("--verify --dry-run", &[]).exits(2).says("cannot be used with");
    project.apply("--terraform ./absent", &["main.tf"]).exits(0);
}

#[test]
fn an_interrupt_while_the_changes_are_on_disk_puts_the_originals_back() {
    for (name, signal) in Terraform::BOTH.into_iter().zip(["INT", "TERM"]) {
        // The wrapper signals the tfmod that started it, once it sees the rewritten file.
        let wrapper = format!("#!/bin/sh\ngrep -qF '[triggers]' main.tf && kill -{signal} $PPID\nexec {name} \"$@\"\n");
        let project =
            Project::new(name, &[("main.tf", &null_resource("\"triggers\"")), ("wrapper", &wrapper)]).init(&["."]);
        fs::set_permissions(project.sandbox.path().join("wrapper"), fs::Permissions::from_mode(0o755)).unwrap();
        project.apply("--verify=plan --terraform ./wrapper", &[]).exits(130).says("Interrupted");
    }
}
