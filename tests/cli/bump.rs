//! What `bump` says of bad input, and which files it reaches. Its edits are in testdata/bump.

use crate::support::Sandbox;

const UNIT: &str = "terraform {\n  source = \"github.com/acme/vpc?ref=v1.0.0\"\n}\n";
const CALL: &str = "module \"vpc\" {\n  source = \"github.com/acme/vpc?ref=v1.0.0\"\n}\n";

fn requiring(source: &str, version: &str) -> String {
    format!(
        "terraform {{\n  required_providers {{\n    it = {{ source = \"{source}\", version = \"{version}\" }}\n  }}\n}}\n"
    )
}

#[test]
fn a_mistake_is_an_error_and_changes_nothing() {
    let sandbox = Sandbox::with([("main.tf", requiring("hashicorp/aws", "~> 5.0") + CALL)]);
    let before = sandbox.files();
    for (arguments, said) in [
        ("provider asw 5.30", "did you mean `aws`?"),
        ("provider hashicrop/aws 5.30", "did you mean `hashicorp/aws`?"),
        ("provider it 5.30", "no module has a requirement for the provider `it`"),
        ("provider aws/ 5.30", "is no provider"),
        ("provider aws 5.x", "`5.x` is neither a version"),
        ("provider aws '>= v5.30'", "is neither a version"),
        ("provider aws '>= 6, < 5'", "no version meets"),
        ("terraform 1.9", "no module has a `required_version`"),
        ("terraform 1.9.0-rc1", "cannot name a pre-release"),
        ("module github.com/acme/vcp v2", "did you mean `github.com/acme/vpc`?"),
        ("module 'github.com/acme/vpc?ref=v1.0.0' v2", "leave the query out"),
        ("module ./vpc v2", "a local module has no version"),
        ("module '*/vpc' v2 --from v0.9.0", "they are on `v1.0.0`"),
        ("module '*/vpc' 'v2&depth=1'", "nor a git ref"),
        ("module '*/vpc' 'v2\" # '", "nor a git ref"),
        ("module '*/vpc' v2 --tag 'v2 */ x'", "is not the name of a tag"),
    ] {
        sandbox.tfmod(&format!("bump {arguments}")).exits(2).says(said);
    }
    assert_eq!(sandbox.files(), before);
}

#[test]
fn a_name_with_two_publishers_changes_nothing() {
    let sandbox = Sandbox::with([
        ("a/main.tf", requiring("one/kubectl", "1.0.0")),
        ("b/main.tf", requiring("two/kubectl", "1.0.0")),
    ]);
    let before = sandbox.files();
    sandbox.tfmod("bump provider kubectl 1.2").exits(2).says("any of `one/kubectl` and `two/kubectl`");
    assert_eq!(sandbox.files(), before);
    sandbox.tfmod("bump provider two/kubectl 1.2").exits(0).says("Fixed 1 finding");
    assert_eq!(sandbox.read("b/main.tf"), requiring("two/kubectl", "1.2.0"));
}

#[test]
fn only_the_files_that_are_named_are_bumped() {
    for named in ["main.tf", "terragrunt.hcl", "live/common.hcl"] {
        for paths in [named, "--files-from list"] {
            let files =
                [("main.tf", CALL), ("terragrunt.hcl", UNIT), ("live/common.hcl", UNIT), ("live/other.hcl", UNIT)];
            let sandbox = Sandbox::with(files);
            sandbox.write("list", named);
            sandbox.tfmod(&format!("bump module '*/vpc' v2.0.0 {paths}")).exits(0);
            files.iter().for_each(|(name, _)| assert_eq!(sandbox.read(name).contains("v2.0.0"), *name == named));
        }
    }
}

#[test]
fn terragrunt_is_searched_only_for_a_codemod_that_wants_it() {
    let sandbox = Sandbox::with([("live/terragrunt.hcl", UNIT)]);
    sandbox.tfmod("check").exits(0).says("No Terraform files");
    sandbox.tfmod("check live/terragrunt.hcl").exits(2).says("this is not a `.tf`");
    sandbox.write("bump.hcl", sandbox.tfmod("bump module '*/vpc' v2.0.0 --print-codemod").stdout);
    sandbox.write("tfmod.hcl", "codemods = [\"./bump.hcl\"]\n");
    sandbox.tfmod("apply").exits(0);
    assert_eq!(sandbox.read("live/terragrunt.hcl"), UNIT.replace("v1", "v2"));
}

#[test]
fn an_installed_module_that_rules_the_version_out_holds_it() {
    let manifest =
        r#"{"Modules": [{"Key": "vpc", "Source": "github.com/acme/vpc?ref=v1.0.0", "Dir": ".terraform/modules/vpc"}]}"#;
    let sandbox = Sandbox::with([
        ("main.tf", requiring("hashicorp/aws", "~> 5.0") + CALL),
        (".terraform/modules/modules.json", manifest.to_owned()),
        (".terraform/modules/vpc/main.tf", requiring("hashicorp/aws", "< 5.20")),
    ]);
    sandbox.tfmod("bump provider aws 5.30").exits(1).says("the one in `.terraform/modules/vpc`");
    sandbox.tfmod("bump provider aws 5.10").exits(0).says("Fixed 1 finding");
}

#[test]
fn a_version_belongs_to_the_source_that_overrides_its_own() {
    let call = "module \"a\" {\n  source  = \"acme/old/aws\"\n  version = \"1.0.0\"\n}\n";
    let sandbox =
        Sandbox::with([("main.tf", call), ("override.tf", "module \"a\" {\n  source = \"acme/new/aws\"\n}\n")]);
    sandbox.tfmod("bump module acme/old/aws 2.0.0").exits(2);
    sandbox.tfmod("bump module acme/new/aws 3.0.0").exits(0);
    assert_eq!(sandbox.read("main.tf"), call.replace("1.0.0", "3.0.0"));
}

#[test]
fn the_version_of_opentofu_does_not_follow_that_of_terraform() {
    let settings = "terraform {\n  required_version = \">= 1.8\"\n}\n";
    let sandbox = Sandbox::with([("versions.tf", &*settings.replace("1.8", "1.6")), ("versions.tofu", settings)]);
    sandbox.tfmod("bump terraform 1.14").exits(1).says("only OpenTofu reads this one");
    assert_eq!(sandbox.read("versions.tf"), settings.replace("1.8", "1.14"));
    assert_eq!(sandbox.read("versions.tofu"), settings);
}
