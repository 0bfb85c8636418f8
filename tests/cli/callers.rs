//! Who counts as a module's caller, and how far a value is followed from one module to the next.

use crate::support::{Ran, Sandbox, TFMOD};

const APP: (&str, &str) = ("modules/app/main.tf", "variable \"old\" {}\noutput \"old\" {\n  value = 1\n}\n");
const RENAME: &str = "rename var.old new modules/app";

fn calling(source: &str) -> String {
    format!("module \"app\" {{\n  source = {source}\n  old    = 1\n}}\n")
}

/// Runs a command that must change nothing.
#[track_caller]
fn holds_back(sandbox: &Sandbox, command: &str, code: i32) -> Ran {
    let before = sandbox.files();
    let ran = sandbox.tfmod(command).exits(code);
    assert_eq!(sandbox.files(), before);
    ran
}

#[test]
fn a_source_counts_however_it_is_written() {
    let locals = "locals {\n  base = \"./modules\"\n  app  = \"${local.base}/app\"\n}\n";
    for source in
        ["\"./modules//app/\"", "\".\\\\modules\\\\app\"", "local.app", "\"${local.base}/app\"", "(\"./modules/app\")"]
    {
        let sandbox = Sandbox::with([APP, ("main.tf", &calling(source)), ("locals.tf", locals)]);
        sandbox.tfmod(RENAME).exits(0);
        assert_eq!(sandbox.read("main.tf"), calling(source).replace("old", "new"));
    }
}

#[test]
fn a_source_that_may_name_the_module_makes_a_rename_unsafe() {
    let variable = ("variables.tf", "variable \"dir\" {}\n");
    for source in ["var.dir", "\"${var.dir}/app\"", "var.dir == 1 ? \"./modules/app\" : \"./other\""] {
        let sandbox = Sandbox::with([APP, ("main.tf", &calling(source)), variable]);
        holds_back(&sandbox, RENAME, 1).says("may name another module");
        sandbox.tfmod(&format!("{RENAME} --unsafe")).exits(0);
        assert!(sandbox.read("main.tf").contains("new"));
    }
    for source in ["\"${var.dir}/db\"", "\"git::https://example.com/${var.dir}\""] {
        let sandbox = Sandbox::with([APP, ("main.tf", &calling(source)), variable]);
        sandbox.tfmod(RENAME).exits(0);
        assert_eq!(sandbox.read("main.tf"), calling(source));
    }
}

#[test]
fn callers_are_found_in_ignored_folders_and_above_a_root() {
    for marker in ["modules/app/tfmod.hcl", "modules/.git"] {
        let caller = calling("\"../modules/app\"");
        let sandbox =
            Sandbox::with([APP, ("mine/main.tf", &caller), (".gitignore", "mine/\n"), (".git/HEAD", ""), (marker, "")]);
        sandbox.tfmod(RENAME).exits(0);
        assert_eq!(sandbox.read("mine/main.tf"), caller.replace("old", "new"));
    }
}

#[cfg(unix)]
#[test]
fn symlinks_hide_no_caller() {
    let link = |sandbox: &Sandbox, target: &str, name: &str| {
        std::os::unix::fs::symlink(target, sandbox.path().join(name)).unwrap()
    };
    let sandbox = Sandbox::with([APP, ("main.tf", &calling("\"./linked/app\""))]);
    link(&sandbox, "modules", "linked");
    sandbox.tfmod(RENAME).exits(0);
    assert!(sandbox.read("main.tf").contains("new"));

    let outside = calling("\"../repo/app\"");
    let sandbox = Sandbox::with([("repo/app/main.tf", APP.1), ("repo/.git/HEAD", ""), ("elsewhere/main.tf", &outside)]);
    link(&sandbox, "../elsewhere", "repo/envs");
    holds_back(&sandbox, "rename var.old new repo/app", 2).says("outside the repository");
}

#[test]
fn stacks_and_terragrunt_call_modules_too() {
    let stack = "component \"app\" {\n  source = \"./modules/app\"\n  inputs = { old = 1 }\n}\n";
    let reader = "output \"o\" {\n  type  = string\n  value = component.app.old\n}\n";
    let unit = "terraform {\n  source = \"../modules//app\"\n}\ninputs = {\n  old = 1\n}\n";
    let files = [APP, ("a.tfcomponent.hcl", stack), ("b.tfcomponent.hcl", reader), ("live/terragrunt.hcl", unit)];
    let sandbox = Sandbox::with(files);
    sandbox.tfmod(RENAME).exits(0);
    sandbox.tfmod("rename output.old new modules/app").exits(0);
    files.iter().for_each(|(name, text)| assert_eq!(sandbox.read(name), text.replace("old", "new")));

    let sandbox =
        Sandbox::with([APP, ("live/terragrunt.hcl", &format!("include {{\n  path = \"../root.hcl\"\n}}\n{unit}"))]);
    holds_back(&sandbox, RENAME, 1).says("../../live/terragrunt.hcl:1 gives cannot be followed");
}

#[test]
fn a_query_file_belongs_to_its_module() {
    let query = "list \"acme_x\" \"all\" {\n  provider = acme\n  limit    = var.old\n}\n";
    let sandbox = Sandbox::with([APP, ("modules/app/a.tfquery.hcl", query)]);
    sandbox.tfmod(RENAME).exits(0);
    assert_eq!(sandbox.read("modules/app/a.tfquery.hcl"), query.replace("old", "new"));
}

#[test]
fn a_path_that_is_no_source_makes_no_caller() {
    let acl = "resource \"acme_acl\" \"x\" {\n  dynamic \"rules\" {\n    for_each = jsondecode(file(\"rules.json\"))\n    content {}\n  }\n  \
               lifecycle {\n    ignore_changes = [rules[*].subnets]\n  }\n}\n";
    let other = "resource \"acme_zip\" \"z\" {\n  source = \"../a\"\n}\n";
    let sandbox = Sandbox::with([
        ("a/main.tf", acl),
        ("a/rules.json", "[1, 2, 3]"),
        ("b/main.tf", other),
        ("b/rules.json", "[1]"),
    ]);
    sandbox.tfmod("apply").exits(0);
    assert!(sandbox.read("a/main.tf").contains("rules[2].subnets"));
}

const HOOK: &str = "resource \"null_resource\" \"a\" {\n  triggers = { x = \"1\" }\n}\n";

fn output(value: &str) -> String {
    format!("output \"o\" {{\n  value = {value}\n}}\n")
}

#[test]
fn a_value_is_followed_up_through_outputs_and_down_through_arguments() {
    let root = "module \"m\" {\n  source = \"./m\"\n  count  = 2\n}\nmodule \"n\" {\n  source = \"./n\"\n  hook   = module.m[0].o\n}\n";
    let files = [
        ("m/main.tf", HOOK.to_owned() + &output("null_resource.a")),
        ("n/main.tf", "variable \"hook\" {}\n".to_owned() + &output("{ all = var.hook, x = var.hook.triggers.x }")),
        ("main.tf", root.to_owned() + &output("[module.m[*].o.triggers.x, module.n.o.all.triggers]") + HOOK),
    ];
    let sandbox = Sandbox::with(files.clone());
    sandbox.tfmod("apply -c terraform-data").exits(0);
    assert!(sandbox.read("n/main.tf").contains("var.hook.triggers_replace.x"));
    assert!(
        sandbox.read("main.tf").contains("[module.m[*].o.triggers_replace.x, tomap(module.n.o.all.triggers_replace)]")
    );
    assert!(sandbox.read("main.tf").contains("resource \"terraform_data\" \"a\""));

    holds_back(&Sandbox::with(files), "apply -c terraform-data m", 1).says("not among the files to edit");
}

#[test]
fn a_value_that_goes_out_of_sight_makes_a_change_to_it_unsafe() {
    for value in [
        "null_resource.a",
        "jsonencode(null_resource.a)",
        "keys(null_resource.a)",
        "length(null_resource.a)",
        "[for name, _ in null_resource.a : name]",
        "null_resource.a[terraform.workspace]",
        "lookup(null_resource.a, terraform.workspace)",
        "setproduct([\"k\"], [null_resource.a])[0][1].triggers",
        "null_resource.a == { id = 1 }",
    ] {
        let sandbox = Sandbox::with([("main.tf", HOOK.to_owned() + &output(value))]);
        holds_back(&sandbox, "apply -c terraform-data", 1).says("the whole value is passed on at main.tf:5");
    }
    let sandbox = Sandbox::with([("main.tf", HOOK.to_owned() + &output("null_resource.a[*].triggers"))]);
    holds_back(&sandbox, "apply -c terraform-data", 1).says("main.tf:5 may read another type than the map");
    let sandbox = Sandbox::with([("main.tf", HOOK.to_owned() + &output("try(null_resource.a.output, 0)"))]);
    holds_back(&sandbox, "apply -c terraform-data", 1).says("only the new type may have");
    for value in ["null_resource.a != null", "length([null_resource.a])", "keys(null_resource.a.triggers)"] {
        Sandbox::with([("main.tf", HOOK.to_owned() + &output(value))]).tfmod("apply -c terraform-data").exits(0);
    }
    let zipped = output("zipmap([\"k\"], [null_resource.a])[\"k\"].triggers.x");
    let sandbox = Sandbox::with([("main.tf", HOOK.to_owned() + &zipped)]);
    sandbox.tfmod("apply -c terraform-data").exits(0);
    assert!(sandbox.read("main.tf").contains("[terraform_data.a])[\"k\"].triggers_replace.x"));
}

#[test]
fn a_key_on_a_call_that_is_not_repeated_picks_an_output() {
    let caller = calling("\"./modules/app\"") + &output("module.app[terraform.workspace].old");
    let sandbox = Sandbox::with([APP, ("main.tf", &caller)]);
    holds_back(&sandbox, "rename output.old new modules/app", 1).says("handed on");
    sandbox.tfmod("rename output.old new modules/app --unsafe").exits(0);
    assert_eq!(sandbox.read("main.tf"), caller);
}

#[test]
fn a_new_type_follows_every_reference_that_a_new_name_does() {
    let users = "resource \"terraform_data\" \"b\" {\n  depends_on = [\"null_resource.a\"]\n  input = resource.null_resource.a.triggers.x\n}\n";
    let test = "override_resource {\n  target = null_resource.a\n}\nrun \"r\" {\n  assert {\n    condition = null_resource.a.triggers.x == 1\n  }\n}\n";
    let outer_test = "override_resource {\n  target = module.m.null_resource.a\n}\n";
    let root = "module \"m\" {\n  source = \"./m\"\n}\n";
    let readers = [("m/users.tf", users), ("m/tests/a.tftest.hcl", test), ("a.tftest.hcl", outer_test)];
    let sandbox = Sandbox::with([("m/main.tf", HOOK), ("main.tf", root)].into_iter().chain(readers));
    sandbox.tfmod("apply -c terraform-data").exits(0);
    for (name, text) in readers {
        assert_eq!(
            sandbox.read(name),
            text.replace("null_resource", "terraform_data").replace("triggers", "triggers_replace")
        );
    }
}

#[test]
fn a_move_that_terraform_would_imply_is_written_out() {
    let [single, counted] = ["{}", "{ count = 1 }"].map(|body| format!("resource \"null_resource\" \"a\" {body}\n"));
    let state = r#"{"version": 4, "resources": [{"mode": "managed", "type": "null_resource", "name": "a", "instances": [{"attributes": {}}]}]}"#;
    let sandbox = Sandbox::with([("main.tf", &*counted), ("terraform.tfstate.d/prod/terraform.tfstate", state)]);
    sandbox.tfmod("apply -c terraform-data").exits(0);
    assert!(sandbox.read("main.tf").ends_with("from = terraform_data.a\n  to   = terraform_data.a[0]\n}\n"));

    for (now, blocks) in [(&single, 2), (&counted, 1)] {
        let sandbox = Sandbox::with([("main.tf", &counted)]);
        sandbox.commit();
        sandbox.write("main.tf", now);
        sandbox.tfmod("rename null_resource.a b").exits(0);
        assert_eq!(sandbox.read("main.tf").matches("moved {").count(), blocks);
        assert_eq!(
            sandbox.read("main.tf").contains("from = null_resource.b[0]\n  to   = null_resource.b\n"),
            blocks == 2
        );
    }
}

#[test]
fn an_ignored_trigger_moves_safely_only_where_state_has_it() {
    let hook =
        |entry: &str| HOOK.replace("\n}", &format!("\n  lifecycle {{\n    ignore_changes = [{entry}]\n  }}\n}}"));
    let state = |key: &str| {
        format!(
            r#"{{"version": 4, "resources": [{{"mode": "managed", "type": "null_resource", "name": "a", "instances": [{{"attributes": {{"triggers": {{"{key}": "1"}}}}}}]}}]}}"#
        )
    };
    let (keyed, backend) = (hook("triggers[\"x\"]"), "terraform {\n  backend \"s3\" {}\n}\n".to_owned());
    for other in [("terraform.tfstate", state("y")), ("backend.tf", backend.clone())] {
        holds_back(&Sandbox::with([("main.tf", keyed.clone()), other]), "apply -c terraform-data", 1)
            .says("where state has that key");
    }
    let sandbox = Sandbox::with([("main.tf", keyed), ("backend.tf", backend), ("pulled.json", state("x"))]);
    sandbox.tfmod("apply -c terraform-data --state pulled.json").exits(0);

    let sandbox = Sandbox::with([("main.tf", hook(r#""triggers[\"x\"]""#))]);
    holds_back(&sandbox, "apply -c terraform-data", 1).says("only `-c default` can rewrite");
}

#[test]
fn the_constraints_of_one_tree_are_raised_together_or_not_at_all() {
    let pinned =
        "terraform {\n  required_providers {\n    aws = { source = \"hashicorp/aws\", version = \"~> 5.0\" }\n  }\n}\n";
    let files =
        [("main.tf", format!("{pinned}module \"m\" {{\n  source = \"./m\"\n}}\n")), ("m/main.tf", pinned.to_owned())];
    let sandbox = Sandbox::with(files);
    let set = "resource \"aws_vpc\" {\n set \"tags\" { value = {} }\n}";
    sandbox.write(
        "tags.hcl",
        format!("codemod \"tags\" {{\n description = \"d\"\n requires = {{ aws = \">= 6.1\" }}\n {set}\n}}\n"),
    );
    ["vpc.tf", "m/vpc.tf"].iter().for_each(|name| sandbox.write(name, "resource \"aws_vpc\" \"a\" {}\n"));
    holds_back(&sandbox, "apply -c tags.hcl m", 1)
        .says("no version of hashicorp/aws that both this module and the one in `..`");
    sandbox.tfmod("apply -c tags.hcl").exits(0);
    assert!(["main.tf", "m/main.tf"].iter().all(|name| sandbox.read(name).contains("~> 6.")));
}

#[test]
fn a_data_source_inside_a_check_is_a_data_source() {
    let sandbox = Sandbox::with([("main.tf", "check \"c\" {\n  data \"aws_subnet_ids\" \"s\" {}\n}\n")]);
    sandbox.tfmod("check -c aws-5").exits(1).says("aws_subnet_ids");
}

#[cfg(unix)]
#[test]
fn a_pipe_in_place_of_a_file_is_a_quick_error() {
    for (pipe, link) in [("tfmod.hcl", None), ("pipe", Some("linked.tf"))] {
        let sandbox = Sandbox::with([("main.tf", "locals {}\n")]);
        Ran::of(sandbox.command("mkfifo").arg(pipe), b"").exits(0);
        link.into_iter().for_each(|link| std::os::unix::fs::symlink(pipe, sandbox.path().join(link)).unwrap());
        Ran::of(sandbox.command(TFMOD).arg("check"), b"").exits(2).says("not a regular file");
    }
}

fn state_of(instances: &[(&str, &str, &str)]) -> String {
    let resource = |(module, type_name, name): &(&str, &str, &str)| {
        format!(
            r#"{{"module": "{module}", "mode": "managed", "type": "{type_name}", "name": "{name}", "instances": [{{"attributes": {{}}}}]}}"#
        )
    };
    format!(r#"{{"version": 4, "resources": [{}]}}"#, instances.iter().map(resource).collect::<Vec<_>>().join(", "))
}

#[test]
fn a_rename_minds_the_changes_that_are_not_applied_yet() {
    let (call, counted) = ("module \"m\" {\n  source = \"./m\"\n}\n", "resource \"acme_x\" \"a\" {\n  count = 1\n}\n");
    let state = state_of(&[("module.m", "acme_x", "a"), ("module.m", "acme_x", "gone"), ("", "acme_x", "other")]);
    let sandbox = Sandbox::with([("main.tf", call), ("m/main.tf", counted), ("terraform.tfstate", &state)]);
    holds_back(&sandbox, "rename acme_x.a gone m --unsafe", 1).says("state still has a `acme_x.gone`");
    sandbox.tfmod("rename acme_x.a other m --dry-run").exits(0);
    sandbox.tfmod("rename module.m n").exits(0);
    assert!(sandbox.read("m/main.tf").ends_with("from = acme_x.a\n  to   = acme_x.a[0]\n}\n"));

    let sandbox = Sandbox::with([("main.tf", HOOK)]);
    sandbox.tfmod("apply -c terraform-data").exits(0);
    holds_back(&sandbox, "rename terraform_data.a b", 1).says("a state that still has `null_resource.a`");
    sandbox.write("terraform.tfstate", state_of(&[("", "terraform_data", "a")]));
    sandbox.tfmod("rename terraform_data.a b").exits(0);
}

#[test]
fn values_that_meet_change_together_or_not_at_all() {
    let both = HOOK.to_owned() + &HOOK.replace("\"a\"", "\"b\"");
    for value in ["[null_resource.a, null_resource.b][1].triggers.x", "(1 > 0 ? null_resource.a : null_resource.b).id"]
    {
        holds_back(&Sandbox::with([("main.tf", both.clone() + &output(value))]), "apply -c terraform-data --unsafe", 1);
    }
    Sandbox::with([("main.tf", both + &output("[null_resource.a, null_resource.b][*].id"))])
        .tfmod("apply -c terraform-data")
        .exits(0);

    for (value, reason) in [
        ("try(module.app.new, 0)", "this reads `new` already"),
        ("(1 > 0 ? module.app : { old = 1 }) != null", "to match those of something else"),
        ("length(toset([module.app]))", "to match those of something else"),
        ("lookup({ for k in [1] : k => module.app }, \"b\", { old = 1 }).old", "from something else too"),
        ("{ (terraform.workspace) = module.app, b = { old = 1 } }.b.old", "from something else too"),
    ] {
        let sandbox = Sandbox::with([APP, ("main.tf", &(calling("\"./modules/app\"") + &output(value)))]);
        holds_back(&sandbox, "rename output.old new modules/app", 1).says(reason);
    }
}

#[test]
fn a_trigger_map_that_may_be_null_is_guarded() {
    for (default, setting, value) in
        [("null", "", "tomap(var.t)"), ("{}", "t = null\n", "var.t"), ("\"\"", "", "yamldecode(var.t)")]
    {
        let code = format!("variable \"t\" {{\n  default = {default}\n}}\n{}", HOOK.replace("{ x = \"1\" }", value));
        let sandbox = Sandbox::with([("main.tf", &*code), ("terraform.tfvars", setting)]);
        sandbox.tfmod("apply -c terraform-data").exits(0);
        assert!(sandbox.read("main.tf").contains(&format!("{value} == null ? null :")));
    }
}

#[test]
fn what_terragrunt_includes_or_adds_makes_a_rename_unsafe() {
    let unit = "terraform {\n  source = \"../modules/app\"\n}\n";
    let generating = format!("{unit}generate \"g\" {{\n  contents = \"locals {{ a = var.old }}\"\n}}\n");
    for files in [
        vec![("live/common/app.hcl", "terraform {\n  source = \"${local.base}/modules//app\"\n}\n")],
        vec![("live/common/app.hcl", unit)],
        vec![("live/terragrunt.hcl", unit), ("live/extra.tf", "locals {\n  a = var.old\n}\n")],
        vec![("live/terragrunt.hcl", unit), ("live/terraform.tfvars", "old = 1\n")],
        vec![("live/terragrunt.hcl", &generating)],
        vec![("live/terragrunt.hcl.json", r#"{"terraform": {"source": "../modules/app"}, "inputs": {"old": 1}}"#)],
    ] {
        holds_back(&Sandbox::with(files.into_iter().chain([APP])), RENAME, 1);
    }
    let others = [
        APP,
        ("image.pkr.hcl", "build {\n  source = var.old\n}\n"),
        ("live/common/db.hcl", &unit.replace("app", "db")),
    ];
    Sandbox::with(others).tfmod(RENAME).exits(0);
}

#[cfg(unix)]
#[test]
fn a_file_of_any_kind_that_another_module_links_to_holds_a_change_back() {
    let files = [
        ("a/main.tf", APP.1),
        ("b/main.tf", APP.1),
        ("a/hook.tf", HOOK),
        ("a/terraform.tfvars", "old = 1\n"),
        (".git/HEAD", ""),
    ];
    for (name, command) in [
        ("terraform.tfvars", "rename var.old new a"),
        ("tests", "rename var.old new a"),
        ("hook.tf", "apply -c terraform-data a"),
    ] {
        let sandbox = Sandbox::with(files.into_iter().chain([("a/tests/t.tftest.hcl", "variables {\n  old = 1\n}\n")]));
        std::os::unix::fs::symlink(format!("../a/{name}"), sandbox.path().join("b").join(name)).unwrap();
        holds_back(&sandbox, command, 2).says("through symlinks");
    }
}

#[test]
fn an_override_sees_the_for_each_of_its_base() {
    let reader = |argument| format!("resource \"acme_x\" \"b\" {{\n  {argument}\n}}\n");
    let base = HOOK.to_owned() + &reader("for_each = { for k in [1] : k => null_resource.a }");
    let sandbox = Sandbox::with([("main.tf", base), ("override.tf", reader("size = each.value.triggers.x"))]);
    sandbox.tfmod("apply -c terraform-data").exits(0);
    assert_eq!(sandbox.read("override.tf"), reader("size = each.value.triggers_replace.x"));
}

#[test]
fn a_sensitive_mark_is_followed_through_modules() {
    let root = "variable \"s\" {\n  sensitive = true\n}\nmodule \"m\" {\n  source = \"./m\"\n  secret = var.s\n  plain = 1\n}\n";
    let child = "variable \"secret\" {}\nvariable \"plain\" {}\nresource \"terraform_data\" \"kept\" {\n  input = var.secret\n}\n\
                 output \"a\" {\n  value = terraform_data.kept.output\n}\noutput \"b\" {\n  value = var.plain\n}\n";
    for (name, code) in [("a", 1), ("b", 0)] {
        let hook = HOOK.replace("\"1\"", &format!("module.m.{name}"));
        Sandbox::with([("main.tf", root), ("hook.tf", &hook), ("m/main.tf", child)])
            .tfmod("apply -c terraform-data")
            .exits(code);
    }
}

#[test]
fn a_read_that_is_only_in_another_module_or_a_test_is_found() {
    let codemod = "codemod \"c\" {\n  resource \"acme_x\" {\n    rename \"old\" { to = \"new\" }\n    rename \"a.was\" { to = \"a.is\" }\n  }\n}\n";
    let child = "resource \"acme_x\" \"r\" {}\nresource \"acme_x\" \"s\" {}\nresource \"acme_x\" \"t\" {}\n".to_owned()
        + &output("{ whole = acme_x.r, part = acme_x.s.a }");
    let root = "module \"m\" {\n  source = \"./m\"\n}\n".to_owned()
        + &output("[module.m.o.whole.old, module.m.o.part[0].was]");
    let test = "run \"r\" {\n  assert {\n    condition = acme_x.t.old\n  }\n}\n";
    let sandbox =
        Sandbox::with([("c.hcl", codemod), ("m/main.tf", &child), ("main.tf", &root), ("m/a.tftest.hcl", test)]);
    sandbox.tfmod("apply -c c.hcl").exits(0);
    assert_eq!(sandbox.read("main.tf"), root.replace("old", "new").replace("was", "is"));
    assert_eq!(sandbox.read("m/a.tftest.hcl"), test.replace("old", "new"));
}

#[test]
fn a_setting_that_a_variable_file_leaves_empty_is_split_off_conditionally() {
    let code = "provider \"aws\" {}\nvariable \"p\" {}\nresource \"aws_s3_bucket\" \"b\" {\n  policy = var.p\n}\n";
    let sandbox = Sandbox::with([("main.tf", code), ("dev.tfvars", "p = \"\"\n")]);
    sandbox.tfmod("apply -c aws-s3-split").exits(0);
    assert!(sandbox.read("main.tf").contains("count = var.p != \"\" ? 1 : 0"));
}

const ASKING: &str = r#"codemod "ask" {
  description = "Says what is known of a value"
  resource "acme_x" {
    report "v" {
      when    = nullable(old)
      message = "It may be null."
    }
    report "w" {
      when    = contains(origins(old), "upper")
      message = "It is upper case."
    }
  }
}
"#;

fn asked_about(value: &str) -> String {
    format!("resource \"acme_x\" \"a\" {{\n  v = {value}\n  w = {value}\n}}\n")
}

#[test]
fn what_a_caller_gives_counts_whichever_paths_are_named() {
    let child = "variable \"old\" {}\n".to_owned() + &asked_about("var.old");
    let caller = calling("\"../modules/app\"").replace("= 1", "= terraform.workspace == \"a\" ? null : upper(\"b\")");
    let sandbox = Sandbox::with([("ask.hcl", ASKING), ("modules/app/main.tf", &child), ("prod/main.tf", &caller)]);
    for paths in [".", "modules/app"] {
        let command = format!("apply -c ./ask.hcl {paths}");
        sandbox.tfmod(&command).exits(1).says("It may be null.").says("It is upper case.");
    }
}

#[test]
fn a_search_backwards_ends_in_a_circle_and_gives_up_on_too_long_a_chain() {
    let run = |locals: String| {
        let code = format!("locals {{\n{locals}}}\n{}", asked_about("local.n0"));
        Sandbox::with([("ask.hcl", ASKING), ("main.tf", &code)]).tfmod("apply -c ./ask.hcl")
    };
    run("  n0 = try(local.n1, local.n1)\n  n1 = try(local.n0, local.n0)\n".to_owned()).exits(0);
    // Each link is read twice, so a search that forgot where it has been would not end.
    let chain = |length: usize| {
        let links = (0..length).map(|at| format!("  n{at} = try(local.n{0}, local.n{0})\n", at + 1));
        links.collect::<String>() + &format!("  n{length} = 1\n")
    };
    run(chain(150)).exits(0);
    run(chain(250)).exits(1).says("It may be null.");
}
