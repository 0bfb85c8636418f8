//! The guarantees, over generated modules and layouts. The seed is fixed; `PROPTEST_CASES` runs more.

mod support;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use support::Sandbox;
use tfmod::engine::{Plan, Policy, up_to};
use tfmod::finding::{Finding, Level};
use tfmod::report::{Mode, Report, patch};
use tfmod::workspace::{Options, Workspace};

const CODEMOD: &str = r#"
codemod "moves" {
  resource "aws_launch_template" {
    rename "old" { to = "instance_initiated_shutdown_behavior" }
    rename "inner" { to = "placement.tenancy" }
    rename "shell.core" { to = "kernel_id" }
    rename "off" {
      to    = "ebs_optimized"
      value = !old
    }
    remove "gone" { when = true }
    set "ram_disk_id" { value = 1 }
    ignore "user_data" {}
  }
}"#;

const ENTRIES: [&str; 16] = [
    "image_id",
    "\"name\"",
    "\"tags.%\"",
    "\"tags.Name\"",
    "tags.Team",
    "tags[\"*\"]",
    "arn",
    "nope",
    "old",
    "self.key_name",
    "monitoring.enabled",
    "block_device_mappings.*.virtual_name",
    "block_device_mappings[\"device_name\"]",
    "\"block_device_mappings.0.ebs.0.iops\"",
    "vpc_security_group_ids[0]",
    "security_group_names.0",
];

const ITEMS: [&str; 10] = [
    "old = \"é\"",
    "inner = var.maybe",
    "off = a && b",
    "gone = 1",
    "shell {\n  core = 2\n}",
    "tags = {\n  Name = \"n\"\n}",
    "user_data = <<EOT\nignore_changes = [\"x\"] # text\nEOT",
    "block_device_mappings {\n  device_name = \"a\"\n}",
    "dynamic \"block_device_mappings\" {\n  for_each = [1, 2]\n  content {}\n}",
    "name = \"${lower(\"}\")}\"",
];

/// `@` stands for a comment, which is numbered later.
fn list() -> impl Strategy<Value = String> {
    let gap = select(&[", ", ",", ",\n", ", # @\n", ",\n# @\n", " /* @ */, ", "\n, "][..]);
    let entries = prop::collection::vec((select(&ENTRIES[..]), gap), 1..6);
    (select(&["", " ", "\n", " # @\n"][..]), entries, select(&["", ",", ",\n", "\n", " // @\n"][..])).prop_map(
        |(open, entries, close)| {
            let last = entries.len() - 1;
            let inner = entries
                .iter()
                .enumerate()
                .map(|(index, (entry, gap))| format!("{entry}{}", if index == last { close } else { gap }));
            format!("[{open}{}]", inner.collect::<String>())
        },
    )
}

fn resource() -> impl Strategy<Value = String> {
    let lifecycle = (list(), 0..5).prop_map(|(list, form)| match form {
        0 => format!("lifecycle {{ ignore_changes = {list} }}"),
        1 => format!("lifecycle = {{\n  ignore_changes = {list}\n}}"),
        2 => format!("ignore_changes = {list}"),
        _ => format!("lifecycle {{\n  create_before_destroy = true\n  ignore_changes        = {list}\n}}"),
    });
    let items = prop::sample::subsequence(&ITEMS[..], 0..8).prop_shuffle();
    (items, prop::collection::vec(select(&["\n", "\n\n", "\n# @\n", " # @\n"][..]), 8), lifecycle).prop_map(
        |(items, gaps, lifecycle)| {
            // A comment beside what is removed goes with it, and nothing may follow a heredoc's marker.
            let gap = |item: &str, gap| {
                if (item.ends_with("EOT") || item.starts_with("gone")) && gap == " # @\n" { "\n" } else { gap }
            };
            items.iter().zip(gaps).map(|(item, after)| format!("{item}{}", gap(item, after))).collect::<String>()
                + &lifecycle
        },
    )
}

const UNTOUCHED: &str = "variable   \"maybe\" {\n\t default=null   # odd\n}\n";

fn module_text() -> impl Strategy<Value = String> {
    (prop::collection::vec(resource(), 1..3), select(&["  ", "\t", "    "][..]), any::<(bool, bool)>()).prop_map(
        |(bodies, unit, (is_windows, is_cut))| {
            let resource = |(index, body): (usize, &String)| {
                let body =
                    format!("\n{body}").replace('\n', &format!("\n{unit}")).replace(&format!("\n{unit}\n"), "\n\n");
                format!("\nresource \"aws_launch_template\" \"r{index}\" {{{body}\n}}\n")
            };
            let text = UNTOUCHED.to_owned() + &bodies.iter().enumerate().map(resource).collect::<String>();
            let text: String = text
                .split('@')
                .enumerate()
                .map(|(index, part)| if index == 0 { part.to_owned() } else { format!("note{index}.{part}") })
                .collect();
            let text = if is_cut { text.trim_end() } else { &text };
            if is_windows { format!("\u{feff}{}", text.replace('\n', "\r\n")) } else { text.to_owned() }
        },
    )
}

/// The text once the plan's patch is applied, and the plan.
fn run(text: &str, accept: Policy) -> (String, Plan) {
    let config = r#"codemods = ["default", "moves.hcl"]"#;
    let sandbox = Sandbox::with([("main.tf", text), ("moves.hcl", CODEMOD), ("tfmod.hcl", config)]);
    let plan =
        Workspace::open(&Options { paths: vec![sandbox.path().into()], ..Options::default() }).plan(accept, &|| {});
    assert_eq!(plan.problems, []);
    let refused = plan.findings().find(|reported| reported.finding.is_refused);
    assert_eq!(refused.map(|reported| reported.finding.help()), None, "{text}");
    sandbox.git_apply(&patch::patch(Report {
        plan: &plan,
        mode: Mode::DryRun,
        base: &plan.repositories[0],
        work_tree: None,
    }));
    let result = sandbox.read("main.tf");
    assert_eq!(result.as_bytes(), plan.changes().next().map_or(text.as_bytes(), |change| &change.after.bytes));
    (result, plan)
}

fn assert_keeps_what_it_must(before: &str, after: &str) {
    let plain = after.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    assert!(plain.starts_with(UNTOUCHED), "{after}");
    assert_eq!(
        [before.starts_with('\u{feff}'), before.ends_with('\n')],
        [after.starts_with('\u{feff}'), after.ends_with('\n')]
    );
    assert_eq!(
        after.matches("\r\n").count(),
        if before.contains('\r') { after.matches('\n').count() } else { 0 },
        "{after}"
    );
    for comment in before.match_indices("note").map(|(at, _)| before[at..].split_inclusive('.').next().unwrap()) {
        assert_eq!(after.matches(comment).count(), 1, "{comment} in {after}");
    }
    assert_eq!(before.matches("[\"x\"] # text").count(), after.matches("[\"x\"] # text").count());
    assert!(!plain.contains(" \n") && !plain.contains("\t\n") && !plain.contains("\n\n\n"), "{after}");
    // Another parser's word that it is still HCL.
    assert!(hcl_edit::parser::parse_body(&plain).is_ok(), "{after}");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, max_shrink_iters: 100, ..ProptestConfig::default() })]

    #[test]
    fn all_fixes_keep_the_guarantees_and_the_patch_is_the_result(text in module_text()) {
        let (result, first) = run(&text, &up_to(Level::Unsafe));
        assert_keeps_what_it_must(&text, &result);

        let (_, second) = run(&result, &up_to(Level::Unsafe));
        assert_eq!(second.changes().count(), 0);
        assert_eq!(second.findings().count(), first.findings().filter(|reported| !reported.is_fixed()).count());
    }

    #[test]
    fn any_subset_of_the_fixes_gives_a_readable_module(text in module_text(), choice in any::<u64>()) {
        let accept = |finding: &Finding| BuildHasherDefault::<DefaultHasher>::default().hash_one((choice, finding.id())) % 2 == 0;
        assert_keeps_what_it_must(&text, &run(&text, &accept).0);
    }
}
