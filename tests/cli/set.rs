//! `tfmod set` and `tfmod unset`: mistakes, and what takes several runs.

use crate::support::Sandbox;

const MAIN: &str = r#"terraform {
  backend "s3" {
    bucket = "state"
  }
}

provider "aws" {}

variable "size" {}

resource "aws_instance" "web" {
  ami = "a"

  tags = merge(
    var.size,
    var.size # no comma
  )

  vpc_security_group_ids = [
    # why
    "sg-a", # ticket
  ]
}

resource "aws_route" "untaggable" {
  route_table_id = "a"
}

module "child" {
  source = "./child"
}
"#;

fn sandbox() -> Sandbox {
    let child = "variable \"zones\" {\n  type    = list(string)\n  default = [\"a\"]\n}\n";
    Sandbox::with([("main.tf", MAIN), ("child/main.tf", child)])
}

#[test]
fn a_path_that_nothing_can_have_is_an_error_with_the_nearest_name() {
    let sandbox = sandbox();
    for (arguments, message) in [
        ("set 'aws_*.*' tgas.Owner 1", "nothing that matches takes `tgas`; did you mean `tags`?"),
        ("unset 'aws_*.*' tgas.Owner", "did you mean `tags`?"),
        ("set aws_route.untaggable tags.Owner 1", "`aws_route` does not take `tags`"),
        ("set aws_instance.web arn 1", "which only the provider sets"),
        ("set 'aws_*.*' lifecycle.prevent_destory true", "did you mean `prevent_destroy`?"),
        ("set provider.aws default_tag.tags.a 1", "did you mean `default_tags`?"),
        ("unset terraform backend.dynamodb_tabel", "did you mean `dynamodb_table`?"),
        ("set var.size descripton 1", "did you mean `description`?"),
        ("set module.child zone 1", "did you mean `zones`?"),
        ("set aws_instance.web provisioner.when destroy", "cannot make one up"),
        ("set aws_instance.web '[\"a = 1 #\"]' 1", "does not take"),
        ("set aws_instance.web 'ebs_block_device[0].iops' 1", "is not a path"),
    ] {
        sandbox.tfmod(arguments).exits(2).says(message);
    }
    assert_eq!(sandbox.read("main.tf"), MAIN);
}

#[test]
fn a_value_that_cannot_be_meant_is_not_written() {
    let sandbox = sandbox();
    for (arguments, message) in [
        ("set aws_instance.web ami t3.medium", r#"'"t3.medium"'"#),
        ("set aws_instance.web ami eu-west-1", r#"'"eu-west-1"'"#),
        ("set aws_instance.web ami 15.10", r#"would become "15.1""#),
        ("set aws_instance.web ami 2024-01-01", "is a subtraction"),
        ("set aws_instance.web ami var.siz", "did you mean `var.size`?"),
        ("set aws_instance.web vpc_security_group_ids '\"a\"'", "`--append`"),
        ("set aws_instance.web ami 1 --append", "only a list can be added to"),
        ("set aws_instance.web root_block_device {}", "`root_block_device.NAME`"),
        ("set aws_instance.web for_each.a 1", "`moved` blocks"),
        ("set aws_instance.web lifecycle.prevent_destroy var.size", "only a constant"),
        ("set module.child zones '\"b\"' --append", "replaces the default of `zones`"),
        ("unset aws_route.untaggable route_table_id", "it is required"),
    ] {
        sandbox.tfmod(arguments).exits(1).says(message);
    }
    assert_eq!(sandbox.read("main.tf"), MAIN);
}

#[test]
fn unset_undoes_set() {
    let sandbox = sandbox();
    for (set, unset, status) in [
        ("terraform backend.use_lockfile true", "terraform backend.use_lockfile", 0),
        ("'aws_*.*' lifecycle.prevent_destroy true", "'aws_*.*' lifecycle.prevent_destroy", 0),
        ("provider.aws default_tags.tags.a 1", "provider.aws default_tags.tags.a", 0),
        (r#"'aws_*.*' 'tags["a\"$${b}]"]' 1"#, r#"'aws_*.*' 'tags["a\"$${b}]"]'"#, 1),
        (
            r#"aws_instance.web vpc_security_group_ids '"b"' --append"#,
            r#"aws_instance.web vpc_security_group_ids --element '"b"'"#,
            0,
        ),
    ] {
        sandbox.tfmod(&format!("set {set}")).exits(0);
        assert_ne!(sandbox.read("main.tf"), MAIN, "{set}");
        sandbox.tfmod(&format!("unset {unset}")).exits(status);
        assert_eq!(sandbox.read("main.tf"), MAIN, "{unset}");
    }
}

#[test]
fn nothing_is_done_where_there_is_nothing_to_do() {
    let sandbox = sandbox();
    for arguments in [
        "set aws_instance.web vpc_security_group_ids '[ (\"sg-a\") ]'",
        "set 'aws_*.*' lifecycle.prevent_destroy true --when 'has(old)'",
        "set 'aws_*.*' tags.Owner 1 --when 'has(old)'",
        // Only earlier versions of the provider have it.
        "unset aws_instance.web cpu_core_count",
    ] {
        sandbox.tfmod(arguments).exits(0).says("Nothing to fix");
    }
}
