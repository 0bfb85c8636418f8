//! `tfmod rename 'TYPE.NAME["key"]'`.

use crate::refactor::refuses;
use crate::support::Sandbox;

const RENAME: &str = "rename 'terraform_data.a[\"x\"]' y";

fn resource(name: &str, arguments: &str) -> String {
    format!("resource \"terraform_data\" \"{name}\" {{\n  {}\n}}\n", arguments.replace("; ", "\n  "))
}

fn moved(block: &str, from: &str, to: &str) -> String {
    format!("\nmoved {{\n  from = {block}[\"{from}\"]\n  to   = {block}[\"{to}\"]\n}}\n")
}

#[test]
fn the_key_its_reads_and_its_followers_change_and_a_value_spelled_the_same_stays() {
    let code = |key: &str, [own, follower]: [&str; 2]| {
        [
            &format!("locals {{\n  all = {{ {key} = \"x\", z = \"z\" }}\n  one = local.all.{key}\n}}\n"),
            &resource("a", "for_each = local.all; input    = each.value"),
            own,
            &resource("b", "for_each = terraform_data.a; input    = each.value.id"),
            follower,
            &resource("c", &format!("input = [local.one, terraform_data.b[\"{key}\"].id, terraform_data.a[\"z\"].id]")),
            &format!("import {{\n  to = terraform_data.a[\"{key}\"]\n  id = \"x\"\n}}\n"),
        ]
        .concat()
    };
    let moves = |from, to| ["terraform_data.a", "terraform_data.b"].map(|block| moved(block, from, to));
    for (command, line_end) in [(RENAME.to_owned(), "\r\n"), (format!("{RENAME} --all"), "\n")] {
        let sandbox = Sandbox::with([("main.tf", code("x", ["", ""]).replace('\n', line_end))]);
        sandbox.tfmod(&command).exits(0);
        let [own, follower] = moves("x", "y");
        assert_eq!(sandbox.read("main.tf"), code("y", [&own, &follower]).replace('\n', line_end));
        refuses(&sandbox, RENAME, 2, "already");

        sandbox.tfmod("rename 'terraform_data.a[y]' 'terraform_data.a[\"x\"]'").exits(0);
        let text = sandbox.read("main.tf").replace('\r', "");
        assert!(
            moves("y", "x").iter().all(|block| text.contains(block)) && text.matches("moved").count() == 2,
            "{text}"
        );
    }
}

#[test]
fn a_key_that_has_changed_already_is_only_recorded() {
    let declared = "variable \"keys\" {}\n".to_owned() + &resource("a", "for_each = toset(var.keys)");
    let reader = |key| resource("b", &format!("input = terraform_data.a[{key}].id"));
    let sandbox = Sandbox::with([("main.tf", declared.clone() + &reader("\"x\""))]);
    refuses(&sandbox, RENAME, 1, "the keys cannot be known");
    sandbox.write("terraform.tfvars", "\nkeys = [\"x\"]\n");
    refuses(&sandbox, RENAME, 1, "comes from `var.keys`; change it at terraform.tfvars:2");
    sandbox.write("terraform.tfvars", "keys = [\"y\"]\n");
    sandbox.tfmod(RENAME).exits(0);
    assert_eq!(sandbox.read("main.tf"), declared.clone() + &moved("terraform_data.a", "x", "y") + &reader("\"y\""));

    sandbox.write("main.tf", declared + &reader("0"));
    sandbox.tfmod("rename 'terraform_data.a[0]' y").exits(0);
    assert!(
        sandbox.read("main.tf").ends_with(&format!("a[0]\n  to   = terraform_data.a[\"y\"]\n}}\n{}", reader("\"y\"")))
    );
}

#[test]
fn a_rename_that_would_change_anything_else_is_refused() {
    let keyed = resource("a", "for_each = toset([\"x\", \"z\"])");
    for (code, status, message) in [
        (resource("a", "for_each = toset([\"x\"]); input = each.key"), 1, "change `input` of terraform_data.a[\"x\"]"),
        (keyed.clone() + &resource("b", "input = keys(terraform_data.a)"), 1, "change `input` of terraform_data.b"),
        (keyed.clone() + &resource("b", "input = values(terraform_data.a)[0].id").replace("[0]", "[1]"), 0, ""),
        (keyed.replace('z', "xx") + &resource("b", "input = values(terraform_data.a)[0].id"), 1, "change `input`"),
        (keyed.clone() + "output \"a\" {\n  value = terraform_data.a\n}\n", 1, "change output.a"),
        (keyed.clone() + &moved("terraform_data.a", "y", "z"), 1, "moves `terraform_data.a[\"y\"]` away"),
        (
            keyed.clone() + "import {\n  for_each = toset([\"x\"])\n  to = terraform_data.a[each.key]\n  id = 1\n}\n",
            1,
            "works its key out",
        ),
        (
            keyed.clone()
                + "check \"a\" {\n  assert {\n    condition = lookup(terraform_data.a, \"x\").id != null\n  }\n}\n",
            1,
            "would fail",
        ),
        (
            keyed.clone() + "check \"a\" {\n  assert {\n    condition = file(\"/keys\") == \"x\"\n  }\n}\n",
            1,
            "may still expect",
        ),
        (keyed.clone() + "locals {\n  key = lower(\"X\")\n  id = terraform_data.a[local.key].id\n}\n", 1, "would fail"),
        (
            keyed.clone()
                + "variable \"k\" {\n  default = \"x\"\n  validation { condition = can(terraform_data.a[var.k]) }\n}\n",
            1,
            "would fail",
        ),
        (resource("a", "for_each = toset([lower(\"X\")])"), 1, "make the code give \"y\" by hand"),
        (resource("a", "for_each = toset([\"x\", \"y\"])"), 2, "is taken"),
        (resource("a", "for_each = toset([\"z\"])"), 2, "gives neither"),
        (resource("a", "count = 1"), 2, "needs `for_each`"),
    ] {
        let sandbox = Sandbox::with([("main.tf", code)]);
        if status == 0 { _ = sandbox.tfmod(RENAME).exits(0) } else { refuses(&sandbox, RENAME, status, message) }
    }
    let sandbox = Sandbox::with([("main.tf", &keyed), ("main.tofu", &keyed.replace('z', "w"))]);
    refuses(&sandbox, RENAME, 1, "its twin differs");
    refuses(&sandbox, "rename 'terraform_data.a[\"x\"]' 'terraform_data.b[\"y\"]'", 2, "one at a time");
    refuses(&sandbox, "rename 'var.a[\"x\"]' y", 2, "drop the brackets");
    let json = r#"{"resource": {"terraform_data": {"a": {"for_each": {"x": 1}}}}}"#;
    refuses(&Sandbox::with([("main.tf.json", json)]), RENAME, 1, "does not edit JSON");
}

#[test]
fn a_key_beside_an_input_is_unsafe() {
    let code =
        "variable \"more\" {\n  default = {}\n}\n".to_owned() + &resource("a", "for_each = merge(var.more, { x = 1 })");
    let sandbox = Sandbox::with([("main.tf", &code), ("main.tofu", &code)]);
    refuses(&sandbox, RENAME, 1, "the keys depend on inputs");
    sandbox.tfmod(&format!("{RENAME} --unsafe")).exits(0);
    let expected = code.replace("x =", "y =") + &moved("terraform_data.a", "x", "y");
    assert_eq!([sandbox.read("main.tf"), sandbox.read("main.tofu")], [expected.clone(), expected]);
}
