use std::path::Path;
use std::sync::Arc;

use super::{Comparison, Manner, Moves};
use crate::model::{Context, InMemory, Move, Snapshot};
use crate::text::SourceFile;

/// Each side is the top module's code, and after a `---`, that of the module in `m`.
fn changes(before: &str, after: &str, moves: &[[&str; 2]]) -> Vec<String> {
    let texts = |code: &str| {
        let (top, child) = code.split_once("---").unwrap_or((code, ""));
        [("/r/main.tf", top), ("/r/m/main.tf", child)]
            .map(|(path, text)| SourceFile::new(path, text.replace(';', "\n")))
    };
    let snapshot = Snapshot::new(Arc::new(InMemory::from_iter(texts(before))));
    let moves: Moves =
        moves.iter().map(|[from, to]| Move { from: from.parse().unwrap(), to: to.parse().unwrap() }).collect();
    let context = Context { snapshot: &snapshot, ..Context::empty() };
    let comparison = Comparison { context, top: Path::new("/r"), moves: &moves, manner: Manner::default() };
    comparison.with(&snapshot.with(texts(after))).iter().map(ToString::to_string).collect()
}

const NONE: [&str; 0] = [];

#[test]
fn wiring_is_seen_through_and_a_wrong_wire_is_not() {
    let before = r#"variable "env" { type = string }; locals { name = "a-${var.env}" }; resource "t" "key" {}
        resource "t" "a" { x = [local.name, t.key.id, path.module] }; output "o" { value = t.a.id }"#;
    let after = r#"variable "env" { type = string }; resource "t" "key" {}; output "o" { value = module.m.id }
        module "m" {; source = "./m"; env = var.env; key = t.key.id; dir = path.module; }
        --- variable "env" { type = string }; variable "key" {}; variable "dir" {}; output "id" { value = t.a.id }
        resource "t" "a" { x = ["a-${var.env}", var.key, var.dir] }"#;
    let moves = [["t.a", "module.m.t.a"]];
    assert_eq!(changes(before, after, &moves), NONE);
    let wrong = [
        ("var.dir]", "path.module]"),
        ("t.key.id", "t.key.arn"),
        (r#""key" {}; variable"#, r#""key" { type = number }; variable"#),
        (r#""dir" {}"#, r#""dir" { sensitive = true }"#),
    ];
    for (right, wrong) in wrong {
        assert_eq!(changes(before, &after.replace(right, wrong), &moves), ["change `x` of t.a"], "{wrong}");
    }
    assert_eq!(changes(before, after, &[]), ["lose t.a", "add module.m.t.a", "change output.o"]);
}

#[test]
fn a_block_that_gains_or_loses_count_is_read_by_its_instance() {
    let plain = r#"variable "on" {}; resource "t" "a" { x = "n0" }; output "o" { value = [t.a.id, t.a[*].id] }"#;
    let counted = r#"variable "on" {}; resource "t" "a" {; count = var.on ? 1 : 0; x = "n${count.index}"; }
        output "o" { value = [one(t.a[*].id), t.a[*].id] }"#;
    assert_eq!(changes(plain, counted, &[["t.a", "t.a[0]"]]), NONE);
    assert_eq!(changes(counted, plain, &[["t.a[0]", "t.a"]]), NONE);
    assert_eq!(
        changes(plain, &counted.replace("one(t.a[*].id)", "t.a[*].id"), &[["t.a", "t.a[0]"]]),
        ["change output.o"]
    );
}

#[test]
fn instances_that_get_names_keep_their_values_and_their_order() {
    let before = r#"locals { names = ["web", "api"] }; output "o" { value = t.a[*].id }
        resource "t" "a" {; count = length(local.names); x = local.names[count.index]; }
        resource "t" "b" {; count = 2; x = t.a[count.index].id; }"#;
    let after = r#"locals { names = ["web", "api"] }; output "o" { value = [for n in local.names : t.a[n].id] }
        resource "t" "a" {; for_each = toset(local.names); x = each.value; }
        resource "t" "b" {; count = 2; x = t.a[local.names[count.index]].id; }"#;
    let moves = [["t.a[0]", r#"t.a["web"]"#], ["t.a[1]", r#"t.a["api"]"#]];
    assert_eq!(changes(before, after, &moves), NONE);
    let sorted = after.replace("for n in local.names", "for n in toset(local.names)");
    assert_eq!(changes(before, &sorted, &moves), ["change output.o"]);
}

#[test]
fn a_loop_in_a_local_captures_no_name() {
    let before = r#"variable "a" {}; output "o" { value = [for x in var.a : [for y in var.a : x]] }"#;
    let after =
        r#"variable "a" {}; locals { l = [for y in var.a : y] }; output "o" { value = [for x in var.a : local.l] }"#;
    assert_eq!(changes(before, after, &[]), ["change output.o"]);
    assert_eq!(changes(before, &before.replace("for x", "for z").replace(": x", ": z"), &[]), NONE);
}

#[test]
fn a_block_keeps_its_provider() {
    let provider = r#"provider "t" {; alias = "east"; region = "e"; };"#;
    let before = format!(r#"{provider} resource "t" "a" {{ provider = t.east }}"#);
    let after = |passed| format!(r#"{provider} module "m" {{; source = "./m"; {passed}; }} --- resource "t" "a" {{}}"#);
    let moves = [["t.a", "module.m.t.a"]];
    assert_eq!(changes(&before, &after("providers = { t = t.east }"), &moves), NONE);
    assert_eq!(changes(&before, &after(""), &moves), ["change `provider` of t.a"]);
}

#[test]
fn a_module_that_is_read_whole_shows_a_new_output() {
    let before = r#"module "m" { source = "./m" }; output "o" { value = module.m } --- output "a" { value = 1 }"#;
    assert_eq!(changes(before, &format!(r#"{before}; output "b" {{ value = 2 }}"#), &[]), ["change output.o"]);
}

#[test]
fn one_output_that_a_function_picks_does_not_show_another() {
    for (value, expected) in [
        (r#"lookup(module.m, "a")"#, &[][..]),
        (r#"lookup(module.m, "a", 0)"#, &[]),
        ("merge(module.m, { c = 3 }).a", &[]),
        ("merge(module.m, { b = 3 })", &[]),
        (r#"lookup(module.m, "b", 0)"#, &["change output.o"]),
        ("lookup(module.m, terraform.workspace, 0)", &["change output.o"]),
        ("merge({ b = 3 }, module.m).b", &["change output.o"]),
    ] {
        let before = format!(
            r#"module "m" {{ source = "./m" }}; output "o" {{ value = {value} }} --- output "a" {{ value = t.a.id }}"#
        );
        assert_eq!(changes(&before, &format!(r#"{before}; output "b" {{ value = 2 }}"#), &[]), expected, "{value}");
    }
}

#[test]
fn a_circle_ends() {
    let code = r#"locals {; a = local.b; b = local.a; }; output "o" { value = local.a }"#;
    assert_eq!(changes(code, &format!("{code};"), &[]), ["change output.o"]);
}
