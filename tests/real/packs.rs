//! The shipped packs, as real providers judge them.

use std::path::Path;

use serde_json::Value;

use crate::moto::Moto;
use crate::support::{Sandbox, files_under, testdata};
use crate::tools::{Terraform, changes, installed};

/// Installs `provider`, such as `aws-6.46.0`, in place of any earlier one.
fn init<'a>(name: &'static str, sandbox: &'a Sandbox, provider: &str) -> Terraform<'a> {
    let (terraform, plugins) = (Terraform { name, sandbox }, installed(provider).join("plugins"));
    let plugins = shell_words::quote(plugins.to_str().unwrap());
    terraform.run(&format!("init -upgrade -backend=false -input=false -no-color -plugin-dir={plugins}")).exits(0);
    terraform
}

/// The diagnostics that `counts` picks, one to a line.
fn complaints(terraform: Terraform, counts: impl Fn(&Value) -> bool) -> String {
    let line = |found: &Value| {
        format!("{} {}: {} {}\n", found["address"], found["snippet"]["code"], found["summary"], found["detail"])
    };
    terraform.diagnostics().iter().filter(|found| counts(found)).map(line).collect()
}

/// Each `testdata/PACK/validates*/` is valid on `old`. After the pack it is valid on `new`, with nothing deprecated.
fn validates(pack: &str, old: &str, new: &str) {
    let cases = testdata(pack).read_dir().unwrap().map(Result::unwrap);
    let cases: Vec<_> = cases.filter(|case| case.file_name().to_string_lossy().starts_with("validates")).collect();
    assert!(!cases.is_empty(), "{pack} has no `validates` case");
    for case in cases.iter().map(|case| case.path()) {
        let (files, name) = (files_under(&case), case.display());
        let sandbox = Sandbox::with(&files);
        let is_error = |found: &Value| found["severity"] == "error";
        let before = complaints(init("terraform", &sandbox, old), is_error);
        assert!(before.is_empty(), "{name} on {old}:\n{before}");

        let ran = sandbox.tfmod(&format!("{} --unsafe", String::from_utf8_lossy(&files[Path::new("args")]).trim()));
        assert!(matches!(ran.code, 0 | 1), "{}", ran.stderr);
        assert!(files.iter().any(|(path, bytes)| sandbox.read(path).as_bytes() != bytes), "{name} did not change");

        let terraform = init("terraform", &sandbox, new);
        let is_deprecation = |found: &Value| found.to_string().to_lowercase().contains("deprecat");
        let after = complaints(terraform, |found| is_error(found) || is_deprecation(found));
        assert!(after.is_empty(), "{name} on {new}:\n{after}");
        terraform.run("fmt -check -diff -recursive").exits(0);
    }
}

#[test]
fn aws_5_validates() {
    validates("aws-5", "aws-4.67.0", "aws-5.100.0");
}

#[test]
fn aws_6_validates() {
    validates("aws-6", "aws-5.100.0", "aws-6.46.0");
}

#[test]
fn aws_s3_split_validates() {
    validates("aws-s3-split", "aws-4.67.0", "aws-6.46.0");
}

#[test]
fn azurerm_4_validates() {
    validates("azurerm-4", "azurerm-3.62.1", "azurerm-4.74.0");
}

#[test]
fn google_6_validates() {
    validates("google-6", "google-5.42.0", "google-6.49.2");
}

#[test]
fn google_7_validates() {
    validates("google-7", "google-6.49.2", "google-7.33.0");
}

#[test]
fn helm_3_validates() {
    validates("helm-3", "helm-2.17.0", "helm-3.1.2");
}

#[test]
fn terraform_data_keeps_what_was_applied() {
    for name in Terraform::BOTH {
        let sandbox = Sandbox::with(files_under(&testdata("terraform-data/applied")));
        let terraform = init(name, &sandbox, "null-3.3.0");
        terraform.run("apply -auto-approve -no-color").exits(0);
        sandbox.tfmod("apply -c terraform-data").exits(0);

        let plan = terraform.plan("");
        assert_eq!(changes(&plan), [""; 0], "{name}");
        let resources = plan["resource_changes"].as_array().unwrap();
        assert_eq!(resources.iter().filter(|resource| resource["type"] == "terraform_data").count(), 10);
        terraform.run("apply -no-color saved.tfplan").exits(0);
        terraform.run("plan -detailed-exitcode -no-color").exits(0);
        terraform.run("fmt -check -diff").exits(0);
    }
}

/// On version 5, because refreshing a bucket on version 6 looks up a host that is not moto's.
#[test]
fn split_buckets_are_imported_and_nothing_is_destroyed() {
    let (moto, sandbox) = (Moto::start(), Sandbox::with(files_under(&testdata("aws-s3-split/applied"))));
    sandbox.write("provider.tf", moto.provider());
    init("terraform", &sandbox, "aws-5.100.0").run("apply -auto-approve -no-color").exits(0);
    sandbox.tfmod("apply -c aws-s3-split").exits(0);

    for name in Terraform::BOTH {
        let plan = init(name, &sandbox, "aws-5.100.0").plan("");
        assert_eq!(changes(&plan), [""; 0], "{name}");
        let resources = plan["resource_changes"].as_array().unwrap().iter();
        let imported = resources.filter(|resource| resource["change"]["importing"].is_object());
        let mut imported: Vec<_> = imported.map(|resource| resource["address"].as_str().unwrap()).collect();
        imported.sort_unstable();
        let expected = [
            "accelerate_configuration.site",
            "acl.logs",
            "cors_configuration.each[\"open\"]",
            "cors_configuration.site",
            "lifecycle_configuration.site",
            "logging.counted[0]",
            "logging.counted[1]",
            "policy.site",
            "server_side_encryption_configuration.site",
            "versioning.counted[0]",
            "versioning.counted[1]",
            "versioning.each[\"closed\"]",
            "versioning.each[\"open\"]",
            "versioning.site",
            "website_configuration.site",
        ];
        assert_eq!(imported, expected.map(|rest| format!("aws_s3_bucket_{rest}")), "{name}");
    }
}

/// Applies the case on moto, runs the pack with `flags`, and gives each program's plan.
fn split_and_planned(case: &str, flags: &str, exit: i32) -> Vec<Value> {
    let (moto, sandbox) = (Moto::start(), Sandbox::with(files_under(&testdata("aws-s3-split").join(case))));
    sandbox.write("provider.tf", moto.provider());
    init("terraform", &sandbox, "aws-5.100.0").run("apply -auto-approve -no-color").exits(0);
    sandbox.tfmod(&format!("apply -c aws-s3-split {flags}")).exits(exit);
    Terraform::BOTH.into_iter().map(|name| init(name, &sandbox, "aws-5.100.0").plan("")).collect()
}

#[test]
fn inputs_that_mean_unset_plan_no_change_after_the_split() {
    for plan in split_and_planned("unset-inputs", "", 0) {
        assert_eq!(changes(&plan), [""; 0]);
    }
}

#[test]
fn sensitive_settings_can_be_planned_after_the_split() {
    for plan in split_and_planned("sensitive", "--unsafe", 1) {
        let resources = plan["resource_changes"].as_array().unwrap().iter();
        let imported = resources.filter(|resource| resource["change"]["importing"].is_object());
        let mut imported: Vec<_> = imported.map(|resource| resource["address"].as_str().unwrap()).collect();
        imported.sort_unstable();
        let expected = [
            "accelerate_configuration.through_each[\"a\"]",
            "policy.each[\"a\"]",
            "versioning.counted[0]",
            "website_configuration.single",
        ];
        assert_eq!(imported, expected.map(|rest| format!("aws_s3_bucket_{rest}")));
    }
}

#[test]
fn what_is_split_off_a_resource_is_enabled_with_it() {
    let code = "variable \"on\" {\n  type = bool\n}\n\nprovider \"null\" {}\n\nresource \"null_resource\" \"a\" {\n  \
                triggers = { a = \"b\" }\n\n  lifecycle {\n    enabled = var.on\n  }\n}\n";
    let codemod = "codemod \"split\" {\n  resource \"null_resource\" {\n    extract \"triggers\" {\n      \
                   to = \"terraform_data\"\n      import = \"id\"\n      rename \"triggers\" { to = \"input\" }\n    }\n  }\n}\n";
    let sandbox = Sandbox::with([("main.tf", code), ("split.hcl", codemod)]);
    sandbox.tfmod("apply -c split.hcl").exits(0);

    let tofu = init("tofu", &sandbox, "null-3.3.0");
    assert!(tofu.plan("-var on=false")["resource_changes"].is_null());
    let plan = tofu.plan("-var on=true");
    let imported =
        plan["resource_changes"].as_array().unwrap().iter().filter(|one| one["change"]["importing"].is_object());
    assert_eq!(imported.map(|one| one["address"].as_str().unwrap()).collect::<Vec<_>>(), ["terraform_data.a"]);
}

#[test]
fn an_import_id_is_what_the_module_makes_of_a_converted_argument() {
    // A variable's type, what the call gives it, and an id that shows the difference.
    let cases = [
        ("string", "var.untyped.number", "jsonencode(var.x)"),
        ("string", "max(1, 2)", "jsonencode(var.x)"),
        ("string", "var.typed.flag", "jsonencode(var.x)"),
        ("number", "\"007\"", "\"n${var.x}\""),
        ("number", "\"1.0\"", "var.x"),
        ("object({ n = number })", "var.untyped", "\"n${var.x.n}\""),
        ("object({ n = number })", "{ n = format(\"%03d\", 7) }", "\"n${var.x.n}\""),
        ("object({ flag = string })", "var.typed", "jsonencode(var.x.flag)"),
        ("map(number)", "{ for key in [\"01\"] : key => key }", "jsonencode(var.x)"),
        ("map(any)", "{ a = var.untyped.number, b = var.untyped.n }", "jsonencode(var.x)"),
        ("list(string)", "range(2)", "jsonencode(var.x)"),
        ("list(string)", "[var.untyped.number, true]", "jsonencode(var.x)"),
        ("set(string)", "[for n in [9, 10] : n]", "join(\"-\", var.x)"),
    ];
    let codemod = "codemod \"split\" {\n  resource \"null_resource\" {\n    extract \"triggers\" {\n      \
                   to = \"terraform_data\"\n      import = self.input.id\n      rename \"triggers\" { to = \"input\" }\n    }\n  }\n}\n";
    let sandbox = Sandbox::with([("split.hcl", codemod), (".git/HEAD", "")]);
    let mut root = "provider \"null\" {}\nvariable \"untyped\" {\n  default = { number = 1, n = \"007\" }\n}\n\
                    variable \"typed\" {\n  type = object({ flag = bool })\n  default = { flag = true }\n}\n"
        .to_owned();
    for (index, (type_, given, id)) in cases.iter().enumerate() {
        root += &format!("module \"m{index}\" {{\n  source = \"./m{index}\"\n  x = {given}\n}}\n");
        let resource = format!("resource \"null_resource\" \"a\" {{\n  triggers = {{ id = {id} }}\n}}\n");
        sandbox.write(format!("m{index}/main.tf"), format!("variable \"x\" {{\n  type = {type_}\n}}\n{resource}"));
    }
    sandbox.write("main.tf", root);
    let terraform = init("terraform", &sandbox, "null-3.3.0");
    let of_type = |type_name: &str, pointer: &str| {
        let plan = terraform.plan("");
        let resources = plan["resource_changes"].as_array().unwrap().iter().filter(|one| one["type"] == type_name);
        Vec::from_iter(resources.map(|one| one.pointer(pointer).unwrap().clone()))
    };
    let ids = of_type("null_resource", "/change/after/triggers/id");
    assert_eq!(ids.len(), cases.len());
    sandbox.tfmod("apply -c split.hcl").exits(0);
    assert_eq!(of_type("terraform_data", "/change/importing/id"), ids);
}
