//! `tfmod rename provider.NAME.ALIAS`.

use crate::refactor::refuses;
use crate::support::Sandbox;

const RENAME: &str = "rename provider.aws.east primary";
const PROVIDER: &str = "provider \"aws\" {\n  alias = \"east\"\n}\n";
const USER: &str = "resource \"aws_vpc\" \"a\" {\n  provider = aws.east\n}\n";
const EXPECTING: &str =
    "terraform {\n  required_providers {\n    aws = { configuration_aliases = [aws.east] }\n  }\n}\n";

/// `@` in `files` stands for the alias where it must change.
#[track_caller]
fn renames(command: &str, files: &[(&str, &str)]) {
    for line_end in ["\n", "\r\n"] {
        let with = |alias| {
            Sandbox::with(files.iter().map(|(name, text)| (name, text.replace('@', alias).replace('\n', line_end))))
        };
        let (sandbox, expected) = (with("east"), with("primary"));
        sandbox.tfmod(command).exits(0);
        files.iter().for_each(|(name, _)| assert_eq!(sandbox.read(name), expected.read(name)));
    }
}

#[test]
fn every_mention_follows_and_namesakes_stay() {
    let main = r#"
provider "aws" {
  alias = "@"
}
provider "google" {
  alias = "east"
}
resource "aws_vpc" "east" {
  provider = "aws.@"
  tags     = { arn = provider::aws::@::arn_parse("aws.east") }
}
import {
  provider = aws.@
  to       = aws_vpc.east
  id       = "east"
}
module "remote" {
  source    = "acme/app/aws"
  providers = { aws.east = aws.@, google = google.east }
}
"#;
    let test = r#"
mock_provider "aws" {
  alias = "@"
}
run "by_name" {}
run "passed" {
  providers = { aws.@ = aws.@ }
}
"#;
    let passing = "provider \"aws\" {\n  alias = \"east\"\n}\nrun \"a\" {\n  providers = { aws.@ = aws.east }\n}\n";
    let overriding = "provider \"aws\" {\n  alias  = \"@\"\n  region = \"east\"\n}\n";
    renames(RENAME, &[("main.tf", main), ("a.tftest.hcl", test), ("b.tftest.hcl", passing)]);
    renames(RENAME, &[("main.tf", main), ("override.tf", overriding)]);
}

#[test]
fn a_module_and_its_caller_have_an_alias_each() {
    let child = [EXPECTING, USER].concat().replace("east", "@");
    let call = "module \"a\" {\n  source    = \"./a\"\n  providers = { aws.@ = aws.east }\n}\n";
    let root = [PROVIDER, call].concat();
    renames(&format!("{RENAME} a"), &[("main.tf", &root), ("a/main.tf", &child)]);
    renames(&format!("{RENAME} --all"), &[("main.tf", &root.replace("east", "@")), ("a/main.tf", &child)]);
}

#[test]
fn what_stands_in_the_way_is_named() {
    let shared = PROVIDER.to_owned() + "run \"a\" {}\nrun \"b\" {\n  module {\n    source = \"acme/app/aws\"\n  }\n}\n";
    let generating = "generate \"a\" {\n  path     = \"a.tf\"\n  contents = \"provider \\\"aws\\\" { alias = \\\"primary\\\" }\"\n}\n";
    let component = "component \"a\" {\n  source    = \"./\"\n  providers = { aws.east = provider.aws.this }\n}\n";
    let state = r#"{"version": 4, "resources": [
        {"mode": "managed", "type": "aws_vpc", "name": "gone", "instances": [{"attributes": {}}]}]}"#;
    for (name, text, code, message) in [
        ("b.tf", &*PROVIDER.replace("east", "primary"), 2, "`provider.aws.primary` is taken"),
        ("b.tf.json", r#"{"resource": {"aws_vpc": {"b": {"provider": "aws.east"}}}}"#, 1, "does not edit JSON"),
        ("b.tf", "removed {\n  from = aws_vpc.b\n}\n", 1, "needs `aws.east` while a state still has"),
        ("terraform.tfstate", state, 1, "while a state still has `aws_vpc.gone`"),
        ("a.tftest.hcl", &shared, 1, "give those runs `providers`"),
        ("a.tftest.hcl", &(PROVIDER.replace("east", "primary") + "run \"a\" {}\n"), 1, "would stand in"),
        ("terragrunt.hcl", generating, 1, "so it may be taken"),
        ("a.tfcomponent.hcl", component, 1, "in this component by hand"),
    ] {
        refuses(&Sandbox::with([("main.tf", &*[PROVIDER, USER].concat()), (name, text)]), RENAME, code, message);
    }
    let sandbox = Sandbox::with([("main.tf", PROVIDER)]);
    refuses(&sandbox, "rename provider.aws.eats west", 2, "did you mean `east`?");
    refuses(&sandbox, "rename provider.aws west", 2, "has no alias");
    refuses(&sandbox, "rename provider.aws.east provider.google.west", 2, "not the same kind");
}

#[test]
fn both_twins_of_a_caller_follow() {
    let call = "module \"m\" {\n  source    = \"./m\"\n  providers = { aws.@ = aws }\n}\n";
    let child = EXPECTING.replace("east", "@");
    renames(&format!("{RENAME} m"), &[("main.tf", call), ("main.tofu", call), ("m/main.tf", &child)]);
}

#[test]
fn a_user_deleted_since_the_last_commit_makes_it_unsafe_and_a_renamed_one_does_not() {
    let sandbox = Sandbox::with([("main.tf", [PROVIDER, USER].concat())]);
    sandbox.commit();
    sandbox.tfmod("rename aws_vpc.a b").exits(0);
    sandbox.tfmod(&format!("{RENAME} --dry-run")).exits(0);
    sandbox.write("main.tf", PROVIDER);
    refuses(&sandbox, RENAME, 1, "the objects of `resource \"aws_vpc\" \"a\"` in main.tf");
}

#[test]
fn a_user_cannot_go_while_state_may_name_the_old_alias() {
    let sandbox = Sandbox::with([("main.tf", [PROVIDER, USER].concat())]);
    sandbox.commit();
    sandbox.tfmod(RENAME).exits(0);
    refuses(&sandbox, "remove aws_vpc.a --forget", 1, "the last commit has `aws.east`");
}
