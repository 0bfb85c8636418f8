//! Terragrunt units as callers. Where a name is to change it is written `old`, and where it is to stay, `OLD`.

use crate::support::{Ran, Sandbox};

const VARIABLE: &str = "rename var.old new modules/app";
const OUTPUT: &str = "rename output.old new modules/app";
const UNIT: &str = "live/prod/app/terragrunt.hcl";
const OTHER: &str = "live/prod/other/terragrunt.hcl";
const ROOT: &str = "include \"root\" {\n  path = find_in_parent_folders(\"root.hcl\")\n}\n";

type Files<'a> = [(&'a str, &'a str)];

fn running(module: &str, rest: &str) -> String {
    format!("terraform {{\n  source = \"../../../modules//{module}\"\n}}\n{rest}\n")
}

fn live(files: &Files) -> Sandbox {
    let module = "variable \"OLD\" {\n  default = 1\n}\noutput \"OLD\" {\n  value = 1\n}\n";
    let modules = [("modules/app/main.tf", module), ("modules/other/main.tf", module), ("modules/bare/main.tf", "")];
    let all = modules.iter().chain(files).chain(&[(".git/HEAD", "")]);
    Sandbox::with(all.map(|(name, text)| (name, text.replace("OLD", "old"))))
}

#[track_caller]
fn follows(command: &str, files: &Files) {
    let sandbox = live(files);
    sandbox.tfmod(command).exits(0);
    for (name, text) in files {
        assert_eq!(sandbox.read(name), text.replace("old", "new").replace("fnewers", "folders").replace("OLD", "old"));
    }
}

#[track_caller]
fn holds_back(command: &str, files: &Files) -> Ran {
    let sandbox = live(files);
    let (before, ran) = (sandbox.files(), sandbox.tfmod(command).exits(1));
    assert_eq!(sandbox.files(), before);
    ran
}

#[test]
fn a_source_is_worked_out_in_the_unit_and_in_what_it_includes() {
    let sources = [
        "\"${get_repo_root()}/modules//app\"",
        "\"${get_path_to_repo_root()}//modules/app\"",
        "\"${get_terragrunt_dir()}/../../../modules/app\"",
        "\"${get_original_terragrunt_dir()}/../../../modules/app\"",
        "\"${get_parent_terragrunt_dir()}/../modules/${basename(get_terragrunt_dir())}\"",
        "\"${path_relative_from_include()}/../modules//${basename(path_relative_to_include())}\"",
        "\"${dirname(find_in_parent_folders(\"root.hcl\"))}/../modules/${basename(get_path_from_repo_root())}\"",
        "\"${find_in_parent_folders(\"modules\")}//app\"",
        "format(\"%s/%s\", local.paths.locals.modules, \"app\")",
        "\"../../../modules/app?ref=main\"",
    ];
    let locals = "locals {\n  paths = read_terragrunt_config(find_in_parent_folders(\"paths.hcl\"))\n}\n";
    let paths = ("paths.hcl", "locals {\n  modules = \"${get_terragrunt_dir()}/modules\"\n}\n");
    let (inputs, other) = (format!("{ROOT}inputs = {{ old = 1 }}\n"), running("other", "inputs = { OLD = 1 }"));
    for source in sources.map(|source| format!("{locals}terraform {{\n  source = {source}\n}}\n")) {
        follows(VARIABLE, &[(UNIT, &inputs), ("live/root.hcl", &source), paths, (OTHER, &other)]);
        follows(VARIABLE, &[(UNIT, &format!("{source}{inputs}")), ("live/root.hcl", ""), paths]);
    }
    follows(VARIABLE, &[("modules/app/terragrunt.hcl", "inputs = { \"old\" = 1 }\n")]);
    for remote in ["git::https://example.com/m.git//modules/app?ref=v1", "${get_env(\"BASE\")}//modules/app?ref=v1"] {
        follows(VARIABLE, &[(UNIT, &format!("terraform {{\n  source = \"{remote}\"\n}}\ninputs = {{ OLD = 1 }}\n"))]);
    }
}

#[test]
fn includes_are_merged_as_they_say() {
    let include =
        |label: &str, rest: &str| format!("include {label} {{\n  path = \"../../common.hcl\"\n  {rest}\n}}\n");
    let common = |name: &str| {
        running("app", &format!("locals {{\n  base = \"../../../modules\"\n}}\ninputs = {{ {name} = 1 }}"))
    };
    let root = ("live/root.hcl", &*running("other", ""));
    follows(VARIABLE, &[(UNIT, &format!("{ROOT}{}", include("\"c\"", ""))), root, ("live/common.hcl", &common("old"))]);
    follows(VARIABLE, &[(UNIT, &format!("{}{ROOT}", include("\"c\"", ""))), root, ("live/common.hcl", &common("OLD"))]);
    for (label, read) in [("\"c\"", "include.c"), ("", "include")] {
        let unmerged = include(label, "expose = true\n  merge_strategy = \"no_merge\"");
        let unit = format!("{unmerged}terraform {{\n  source = \"${{{read}.locals.base}}/app\"\n}}\n");
        follows(VARIABLE, &[(UNIT, &unit), ("live/common.hcl", &common("OLD"))]);
        let unit = format!("{unit}inputs = merge({read}.inputs, {{ old = {read}.inputs.old }})\n");
        follows(VARIABLE, &[(UNIT, &unit), ("live/common.hcl", &common("old"))]);
    }
}

const SHARING: &str = r#"
locals {
  env  = read_terragrunt_config(find_in_parent_folders("env.hcl"))
  none = try(read_terragrunt_config(find_in_parent_folders("absent.hcl")), { locals = {} })
  OLD  = "${local.env.locals.old}-${lookup(local.env.locals, "old", "")}"
}
inputs = merge(local.env.locals, local.none.locals, { tags = { OLD = local.OLD } })
"#;
const ENV: (&str, &str) = ("live/prod/env.hcl", "locals {\n  old = 1\n  two = local[\"old\"] + 1\n}\n");

#[test]
fn a_local_that_is_an_input_is_renamed_with_its_readers() {
    let (root, app) = (("live/root.hcl", SHARING), running("app", ROOT));
    follows(VARIABLE, &[root, ENV, (UNIT, &app), (OTHER, &running("bare", ROOT))]);
    follows(VARIABLE, &[root, ENV, (UNIT, &app), (OTHER, &running("other", &format!("{ROOT}inputs = {{ OLD = 2 }}")))]);

    let staging = [("live/stage/env.hcl", ENV.1), ("live/stage/x/terragrunt.hcl", &running("bare", ROOT))];
    holds_back(&format!("{VARIABLE} --unsafe"), &[root, ENV, (UNIT, &app), staging[0], staging[1]])
        .says("this reads another `old` too");
    for whole in ["{ all = local.env.locals }", "{ text = jsonencode(local.env) }"] {
        let root = SHARING.replace("local.none.locals", whole);
        holds_back(VARIABLE, &[("live/root.hcl", &root), ENV, (UNIT, &app)])
            .says("uses the whole object that holds `old`");
    }
}

#[test]
fn an_input_is_not_taken_from_another_module() {
    let (root, app) = (("live/root.hcl", "inputs = { old = 1 }\n"), running("app", ROOT));
    let forced = format!("{VARIABLE} --unsafe");
    holds_back(&forced, &[root, (UNIT, &app), (OTHER, &running("other", ROOT))])
        .says("the module of ../../live/prod/other/terragrunt.hcl gets `old` from here too");
    let taken = ("modules/bare/main.tf", "variable \"new\" {\n  default = 1\n}\n");
    holds_back(&forced, &[root, (UNIT, &app), (OTHER, &running("bare", ROOT)), taken]).says("has a `new` of its own");
    let remote = format!("{ROOT}terraform {{\n  source = \"tfr:///a/b/c?version=1.0.0\"\n}}\n");
    holds_back(VARIABLE, &[root, (UNIT, &app), (OTHER, &remote)]).says("cannot be seen, and may need `old`");
    let reader =
        running("other", &(dependency("a", "\"../app\"", "{}") + "inputs = { OLD = dependency.a.inputs.old }"));
    follows(VARIABLE, &[(UNIT, &running("app", "inputs = { old = 1 }")), (OTHER, &reader)]);
    live(&[root, (UNIT, &format!("{app}inputs = {{ new = 1 }}\n"))])
        .tfmod(VARIABLE)
        .exits(2)
        .says("sets `new` already");
}

#[test]
fn inputs_that_cannot_be_followed_make_a_rename_unsafe() {
    let yaml = "inputs = yamldecode(file(\"${get_terragrunt_dir()}/a.yaml\"))";
    let arguments = |setting: &str| {
        format!(
            "terraform {{\n  source = \"../../../modules/app\"\n  extra_arguments \"a\" {{\n    {setting}\n  }}\n}}\n"
        )
    };
    let files = arguments("optional_var_files = [\"${get_repo_root()}/a.tfvars\", \"absent.tfvars\"]");
    let data = |name: &str| [("live/prod/app/a.yaml", format!("{name}: 1\n")), ("a.tfvars", format!("{name} = 1\n"))];
    for unit in [running("app", yaml), files] {
        let ([a, b], [c, d]) = (data("old"), data("OLD_one"));
        holds_back(VARIABLE, &[(UNIT, &unit), (a.0, &a.1), (b.0, &b.1)]).says("may set `old`");
        follows(VARIABLE, &[(UNIT, &unit), (c.0, &c.1), (d.0, &d.1)]);
    }
    for unit in [
        running("app", "inputs = { for name in [\"old\"] : name => 1 }"),
        running("app", "inputs = merge({ a = 1 }, { (get_env(\"NAME\")) = 1 })"),
        running("app", "locals {\n  a = local.b\n  b = merge(local.a, local.a)\n}\ninputs = local.a"),
        running("app", "include {\n  path = get_env(\"ROOT\")\n}"),
        running("app", "inputs = read_terragrunt_config(\"../../../../outside.hcl\").inputs"),
        arguments("env_vars = { TF_VAR_old = 1 }"),
        arguments("arguments = [\"-var\", \"old=1\"]"),
        "terraform {\n  source = \"${get_env(\"BASE\")}/app\"\n}\ninputs = { old = 1 }\n".to_owned(),
    ] {
        holds_back(VARIABLE, &[(UNIT, &unit)]).says("--unsafe");
    }
}

fn dependency(label: &str, path: &str, mock: &str) -> String {
    format!("dependency \"{label}\" {{\n  config_path  = {path}\n  mock_outputs = {mock}\n}}\n")
}

#[test]
fn an_output_is_followed_into_the_units_that_depend_on_it() {
    let (app, other, reader) = (running("app", ""), running("other", ""), "live/prod/reader/terragrunt.hcl");
    let with = |unit: &str, root: &str| {
        [
            (UNIT, app.clone()),
            (OTHER, other.clone()),
            (reader, running("bare", unit)),
            ("live/root.hcl", root.to_owned()),
        ]
    };
    let blocks = dependency("a", "\"../app\"", "{ old = 0 }") + &dependency("b", "\"../other\"", "{ OLD = 0 }");
    let reads =
        "inputs = { OLD = [dependency.a.outputs.old, dependency.a.outputs[\"old\"], dependency.b.outputs.OLD] }\n";
    for files in [
        with(&format!("{blocks}{reads}"), ""),
        with(&format!("{ROOT}{reads}"), &blocks),
        with(ROOT, &format!("{blocks}{reads}")),
    ] {
        follows(OUTPUT, &files.each_ref().map(|(name, text)| (*name, &**text)));
    }
    let mocks = "locals {\n  mocks = { old = 0 }\n}\n".to_owned() + &dependency("a", "\"../app\"", "local.mocks");
    for (unit, reason) in [
        (format!("{blocks}inputs = dependency.a.outputs"), "hands on all the outputs"),
        (format!("{blocks}inputs = {{ a = keys(dependency.a.outputs) }}"), "hands on all the outputs"),
        (dependency("a", "get_env(\"A\")", "{}") + "inputs = { a = dependency.a.outputs.old }", "may read this output"),
        (format!("{blocks}inputs = {{ a = try(dependency.a.outputs.old, 1) }}"), "the default at"),
        (
            dependency("a", "\"../app\"", "{ old = 0 }\n  mock_outputs_merge_strategy_with_state = \"shallow\""),
            "the mock at",
        ),
        ("include {\n  path = get_env(\"ROOT\")\n}".to_owned(), "may read this output"),
        (mocks + &dependency("b", "\"../other\"", "local.mocks"), "more than a mock of this output"),
    ] {
        holds_back(OUTPUT, &with(&unit, "").each_ref().map(|(name, text)| (*name, &**text))).says(reason);
    }
}

#[test]
fn an_output_goes_with_its_mocks_unless_a_unit_reads_it() {
    let (app, mocked) = (running("app", ""), dependency("a", "\"../app\"", "{ old = 0, id = 1 }"));
    let remove = "remove output.old modules/app";
    let sandbox = live(&[(UNIT, &app), (OTHER, &running("other", &mocked))]);
    sandbox.tfmod(remove).exits(0);
    assert!(sandbox.read(OTHER).contains("mock_outputs = { id = 1 }"));
    let reader = running("other", &format!("{mocked}inputs = {{ a = dependency.a.outputs.old }}"));
    holds_back(remove, &[(UNIT, &app), (OTHER, &reader)]).says("live/prod/other/terragrunt.hcl:8");
}

#[test]
fn an_unused_variable_goes_with_its_inputs() {
    let sandbox = live(&[(UNIT, &running("app", "inputs = { old = 1, id = 2 }"))]);
    sandbox.tfmod("apply -c unused --unsafe").exits(0);
    assert!(sandbox.read(UNIT).contains("inputs = { id = 2 }"));
}

#[test]
fn generated_code_is_told_from_the_template_that_gives_it() {
    let module = ("modules/app/locals.tf", "locals {\n  old = 1\n}\n");
    let unit = |code: &str| {
        running("app", &format!("locals {{\n  OLD = 1\n}}\ngenerate \"g\" {{\n  contents = \"{code}\"\n}}"))
    };
    let (rename, remove) = ("rename local.old new modules/app", "remove local.old modules/app");
    follows(rename, &[module, (UNIT, &unit("locals { a = ${local.OLD} }"))]);
    for command in [rename, remove] {
        holds_back(command, &[module, (UNIT, &unit("locals { a = local.old }"))]).says("Terragrunt adds");
        let files = [module, (UNIT, &unit("${run_cmd(\"code\")}"))];
        holds_back(command, &files).says("cannot be worked out");
        live(&files).tfmod(&format!("{command} --unsafe")).exits(0);
    }
}

#[test]
fn inputs_bound_a_wildcard_and_are_never_printed() {
    let module = "variable \"rules\" {\n  default = [1]\n}\n\nresource \"acme_acl\" \"a\" {\n  dynamic \"rules\" {\n    \
                  for_each = var.rules\n    content {}\n  }\n\n  lifecycle {\n    ignore_changes = [rules[*].x]\n  }\n}\n";
    let root = "locals {\n  rules = [\"hunter2\", 2]\n}\ninputs = { rules = local.rules }\n";
    let with = |setting: &str, inputs: &str| {
        let include =
            format!("include \"root\" {{\n  path = \"../../root.hcl\"\n  {setting}\n}}\ninputs = {{ {inputs} }}");
        let sandbox =
            live(&[("modules/app/main.tf", module), ("live/root.hcl", root), (UNIT, &running("app", &include))]);
        let ran = sandbox.tfmod("apply");
        assert!(!format!("{}{}", ran.stdout, ran.stderr).contains("hunter2"));
        (sandbox.read("modules/app/main.tf").matches("].x,").count(), ran)
    };
    for (setting, inputs, length) in [
        ("", "", 2),
        ("", "rules = [dependency.a.outputs.b, 2, 3]", 3),
        ("expose = true", "rules = concat(include.root.locals.rules, [3, 4])", 4),
        ("merge_strategy = \"deep\"", "rules = [3, 4, 5]", 5),
    ] {
        let (found, ran) = with(setting, inputs);
        ran.exits(0).says("var.rules: 1 Terragrunt unit");
        assert_eq!(found, length, "{inputs}");
    }
    for inputs in ["rules = dependency.a.outputs.hunter2", "rules = \"[\\\"hunter2\\\"]\"", "rules = hunter2(1)"] {
        let (found, ran) = with("", inputs);
        ran.exits(1).says("var.rules is set at ../../live/prod/app/terragrunt.hcl:8");
        assert_eq!(found, 0);
    }
}

fn generating(path: &str, contents: &str) -> String {
    running("app", &format!("generate \"g\" {{\n  path     = \"{path}\"\n  contents = <<E\n{contents}\nE\n}}"))
}

#[test]
fn added_code_that_declares_either_name_holds_a_change_back() {
    for code in ["variable \"OLD\" {}", "variable new {}"] {
        holds_back(VARIABLE, &[(UNIT, &generating("g_override.tf", code))]).says("Terragrunt adds");
        holds_back(VARIABLE, &[(UNIT, &running("app", "")), ("live/prod/app/override.tf", code)]);
    }
    let local = ("modules/app/locals.tf", "locals {\n  a = 1\n}\n");
    holds_back("remove local.a modules", &[local, (UNIT, &generating("override.tf", "locals {\n  a = 2\n}"))]);
    follows(VARIABLE, &[(UNIT, &generating("g.tf", "output \"OLD\" {\n  value = 1\n}"))]);
}

#[test]
fn a_generated_or_stale_variable_file_and_a_hook_hold_a_rename_back() {
    holds_back(VARIABLE, &[(UNIT, &generating("g.auto.tfvars", "OLD = 2"))]).says("may set `old`");
    let stale = ("live/prod/app/terraform.tfvars", "new = 2\n");
    holds_back(VARIABLE, &[(UNIT, &running("app", "")), stale]).says("may set `new` already");
    let hook = "terraform {\n  source = \"../../../modules/app\"\n  before_hook \"h\" {\n    \
                execute = [\"sh\", \"-c\", \"echo $TF_VAR_OLD\"]\n  }\n}\n";
    holds_back(VARIABLE, &[(UNIT, hook)]).says("reads `TF_VAR_old`");
}

#[test]
fn what_is_beside_a_unit_is_a_part_of_the_module_that_it_runs() {
    let beside = ("live/prod/app/locals.tf", "locals {\n  a = 1\n}\n");
    let reader = ("modules/app/a.tf", "output \"a\" {\n  value = local.a\n}\n");
    for command in ["remove local.a live", "rename local.a b live/prod/app"] {
        holds_back(command, &[(UNIT, &running("app", "")), beside, reader]).says("a.tf");
        let remote = "terraform {\n  source = \"git::https://example.com/a.git\"\n}\n";
        holds_back(command, &[(UNIT, remote), beside]).says("cannot be seen");
        live(&[(UNIT, &running("app", "")), beside]).tfmod(command).exits(0);
    }
}

#[test]
fn added_code_may_call_a_module_or_read_a_call() {
    let call = "module \"o\" {\n  source = \"../other\"\n  OLD    = 1\n}";
    holds_back("remove var.old modules/other", &[(UNIT, &generating("g.tf", call))]);
    let read = generating("g.tf", "output \"o\" {\n  value = module.o.OLD\n}");
    holds_back("rename output.old new modules/other", &[("modules/app/call.tf", call), (UNIT, &read)]);
}

#[test]
fn a_variable_that_added_code_declares_is_not_declared_again() {
    let call = ("root/main.tf", "module \"a\" {\n  source = \"../modules/app\"\n}\n");
    holds_back("set module.a size 1 --declare", &[call, (UNIT, &generating("g.tf", "variable \"size\" {}"))]);
}
