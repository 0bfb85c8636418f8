//! An upgrade lands for whole module trees, or waits with its reason.

use serde_json::Value;

use crate::support::Sandbox;

pub const PACK: &str = r#"
codemod "up" {
  description = "An upgrade with a finding of each impact"
  requires    = { aws = ">= 6.2" }
  upgrade "aws" {
    from = 5
    to   = 6
  }
  provider "aws" {
    rename "old_setting" { to = "profile" }
  }
  resource "aws_sqs_queue" {
    rename "old_name" { to = "name" }
    rename "dated" {
      to     = "name_prefix"
      impact = "deprecated"
    }
    remove "risky" {}
    report "gone" { message = "Take it out." }
    report "policy" {
      message        = "It means something else."
      before_upgrade = true
    }
    report "tags" {
      message = "Nice tags."
      impact  = "info"
    }
  }
}
"#;

pub fn requires(constraint: &str) -> String {
    let entry = format!("aws = {{ source = \"hashicorp/aws\", version = \"{constraint}\" }}");
    format!("terraform {{\n  required_providers {{\n    {entry}\n  }}\n}}\n")
}

pub fn queue(argument: &str) -> String {
    format!("resource \"aws_sqs_queue\" \"{argument}\" {{\n  {argument} = \"x\"\n}}\n")
}

fn call(name: &str) -> String {
    format!("module \"{name}\" {{\n  source = \"../{name}\"\n}}\n")
}

fn lock(version: &str) -> String {
    format!("provider \"registry.terraform.io/hashicorp/aws\" {{\n  version = \"{version}\"\n}}\n")
}

const INPUT: &str = "variable \"x\" {\n  default = 1\n}\n";

/// Each module's `main.tf`, or for a name with a dot, that file.
pub fn estate(modules: &[(&str, &[&str])]) -> Sandbox {
    let path = |name: &str| if name.contains('.') { name.to_owned() } else { format!("{name}/main.tf") };
    let sandbox = Sandbox::with(modules.iter().map(|(name, parts)| (path(name), parts.concat())));
    sandbox.write("up.hcl", PACK);
    sandbox.write(".git/HEAD", "");
    sandbox
}

/// The state of each root's upgrade, as `root state`.
fn states(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    let ran = sandbox.tfmod(&format!("apply -c up.hcl --format json {arguments}"));
    let document: Value = serde_json::from_str(&ran.stdout).unwrap();
    let state =
        |upgrade: &Value| format!("{} {}", upgrade["root"].as_str().unwrap(), upgrade["state"].as_str().unwrap());
    document["upgrades"].as_array().unwrap().iter().map(state).collect()
}

fn constraint(sandbox: &Sandbox, module: &str) -> String {
    let text = sandbox.read(format!("{module}/main.tf"));
    text.split("version = \"").nth(1).and_then(|rest| rest.split('"').next()).unwrap_or_default().to_owned()
}

#[test]
fn a_tree_lands_whole_and_only_what_must_be_raised_is() {
    let sandbox = estate(&[
        ("root", &[&requires(">= 5.0, < 6, != 6.9.0"), &call("edited"), &call("capped"), &call("open")]),
        ("edited", &[&requires(">= 4.0"), INPUT, &queue("old_name")]),
        ("capped", &[&requires("5.31.0"), INPUT]),
        ("open", &[&requires(">= 4.0"), INPUT, &queue("tags")]),
    ]);
    let ran = sandbox.tfmod("apply -c up.hcl").exits(0).says("root  aws 6    upgraded: run `terraform init -upgrade`");
    let constraints = ["root", "edited", "capped", "open"].map(|module| constraint(&sandbox, module));
    assert_eq!(constraints, [">= 6.2, < 7, != 6.9.0", ">= 6.2", "6.2.0", ">= 4.0"]);
    assert_eq!(ran.stderr.matches("versions before 6.2.0 are allowed").count(), 3, "{}", ran.stderr);
    assert!(states(&sandbox, "").is_empty());
}

#[test]
fn only_a_blocking_finding_or_a_changed_meaning_holds_a_tree() {
    for (argument, safe, with_unsafe) in [
        ("gone", "held", "held"),
        ("policy", "held", "held"),
        ("risky", "held", "ready"),
        ("tags", "ready", "ready"),
        ("dated", "ready", "ready"),
    ] {
        let root: &[&str] = &[&requires("~> 5.0"), &call("child"), &queue("old_name")];
        let sandbox = estate(&[("root", root), ("child", &[INPUT, &queue(argument)])]);
        let before = sandbox.files();
        assert_eq!(states(&sandbox, "-n --unsafe"), [format!("root {with_unsafe}")], "{argument}");
        assert_eq!(states(&sandbox, ""), [format!("root {safe}")], "{argument}");
        assert_eq!(sandbox.files() == before, safe == "held", "{argument}");
    }
}

#[test]
fn a_held_tree_says_why_and_still_gets_other_codemods_fixes() {
    let quoted = "resource \"aws_instance\" \"a\" {\n  lifecycle {\n    ignore_changes = [\"ami\"]\n  }\n}\n";
    let sandbox = estate(&[("root", &[quoted, &requires("~> 5.0"), &queue("old_name"), &queue("gone")])]);
    let ran = sandbox.tfmod("apply -c default -c up.hcl").exits(1);
    let ran = ran.says("held by `aws_sqs_queue.gone` at main.tf:15");
    ran.says("waits[up]: root/main.tf:12: aws_sqs_queue.old_name").says("2 fixes waiting");
    let text = sandbox.read("root/main.tf");
    assert!(text.contains("[ami]") && text.contains("old_name = ") && text.contains("~> 5.0"), "{text}");

    sandbox.write("root/main.tf", text.replace("  gone", "  # tfmod:ignore up\n  gone"));
    assert_eq!(states(&sandbox, ""), ["root ready"]);
}

#[test]
fn roots_wait_for_each_other_only_through_a_module_that_must_change() {
    let sandbox = estate(&[
        ("a", &[&requires("~> 5.0"), &call("changes"), &call("stays"), &queue("gone")]),
        ("b", &[&requires("~> 5.0"), &call("changes"), &call("second")]),
        ("c", &[&requires("~> 5.0"), &call("second")]),
        ("d", &[&requires("~> 5.0"), &call("stays")]),
        ("changes", &[INPUT, &queue("old_name")]),
        ("second", &[&requires("~> 5.0"), INPUT]),
        ("stays", &[&requires(">= 5.0"), INPUT, &queue("dated")]),
    ]);
    sandbox.tfmod("check -c up.hcl").says("waits for `a`, as both have `changes`");
    let mut before = sandbox.files();
    assert_eq!(states(&sandbox, ""), ["a held", "b tied", "c tied", "d ready"]);
    before.insert("d/main.tf".into(), [requires("~> 6.2"), call("stays")].concat().into());
    assert_eq!(sandbox.files(), before);
}

#[test]
fn a_root_is_upgraded_though_a_fix_that_it_does_not_need_waits_in_a_shared_module() {
    let sandbox = estate(&[
        ("a_shared", &[INPUT, &queue("dated")]),
        ("held", &[&requires("~> 5.0"), &call("a_shared"), &queue("gone")]),
        ("ready", &[&requires("~> 5.0"), &call("a_shared")]),
    ]);
    assert_eq!(states(&sandbox, ""), ["held held", "ready ready"]);
}

const DATABASE: &str = "resource \"aws_db_instance\" \"x\" {\n  instance_class = \"a\"\n}\n\
    output \"db\" {\n  value = aws_db_instance.x\n}\n";
const READS_ID: &str = "output \"id\" {\n  value = module.db.db.id\n}\n";

#[test]
fn a_root_that_only_reads_a_changed_value_from_a_shared_module_goes_alone() {
    let gone = "resource \"aws_db_security_group\" \"x\" {}\n";
    let reader: &[&str] = &[&requires("~> 4.31"), &call("db"), READS_ID];
    let held: &[&str] = &[&reader.concat(), gone];
    let sandbox = estate(&[("a", reader), ("b", held), ("c", reader), ("db", &[&requires(">= 4.0"), INPUT, DATABASE])]);
    let mut expected = sandbox.files();
    sandbox.tfmod("apply -c aws-5").exits(1).says("held by `aws_db_security_group.x`");
    let upgraded = [requires("~> 5.100"), call("db"), READS_ID.replace("db.id", "db.identifier")].concat();
    expected.extend(["a/main.tf", "c/main.tf"].map(|path| (path.into(), upgraded.clone().into())));
    assert_eq!(sandbox.files(), expected);
}

#[test]
fn a_changed_value_that_is_read_outside_the_paths_holds_the_tree() {
    let sandbox = estate(&[
        ("root", &[&requires("~> 4.31"), &call("between")]),
        ("between", &[INPUT, &call("db"), READS_ID]),
        ("db", &[INPUT, DATABASE]),
    ]);
    let before = sandbox.files();
    sandbox.tfmod("apply --unsafe -c aws-5 root db").exits(1).says("is not among the files to edit");
    assert_eq!(sandbox.files(), before);
}

#[test]
fn a_part_of_a_tree_is_not_upgraded_without_the_rest() {
    let sandbox = estate(&[
        ("root", &[&requires("~> 5.0"), &call("child")]),
        ("other", &[&requires("~> 5.0"), &call("child")]),
        ("child", &[INPUT, &queue("old_name")]),
    ]);
    let before = sandbox.files();
    for paths in ["root", "child", "root child", "--exclude child/main.tf"] {
        sandbox.tfmod(&format!("apply --unsafe -c up.hcl {paths}")).exits(1).says("is not among the files to edit");
        assert_eq!(sandbox.files(), before, "{paths}");
    }
    sandbox.write("child/main.tf", [INPUT, &queue("dated")].concat());
    assert_eq!(states(&sandbox, "root"), ["root ready"]);
}

#[test]
fn a_child_is_on_the_version_of_its_roots() {
    let child: &[&str] = &[&requires(">= 4.0"), INPUT, &queue("policy")];
    let sandbox = estate(&[("root", &[&requires(">= 5.0"), &call("child")]), ("child", child)]);
    sandbox.write("root/.terraform.lock.hcl", lock("6.9.0"));
    sandbox.tfmod("check -c up.hcl").exits(0);
    sandbox.write("root/.terraform.lock.hcl", lock("5.9.0"));
    sandbox.tfmod("check -c up.hcl").exits(1).says("It means something else");
}

#[test]
fn a_root_does_not_stay_open_and_one_with_only_a_lock_gains_a_constraint() {
    let sandbox = estate(&[
        ("open", &[&requires(">= 5.0")]),
        ("library", &[&requires(">= 5.0"), INPUT]),
        ("locked", &[&call("child")]),
        ("locked/.terraform.lock.hcl", &[&lock("5.9.0")]),
        ("child", &[INPUT, &queue("old_name")]),
    ]);
    assert_eq!(states(&sandbox, ""), ["library ready", "locked ready", "open ready"]);
    let constraints = ["open", "library", "locked"].map(|module| constraint(&sandbox, module));
    assert_eq!(constraints, [">= 6.2, < 7.0", ">= 6.2", ">= 6.2, < 7.0"]);
    assert_eq!(sandbox.read("locked/.terraform.lock.hcl"), lock("5.9.0"));
}

#[test]
fn a_constraint_that_stays_holds_the_edits_that_need_it() {
    let kept = format!("# tfmod:ignore\n\n{}", requires("~> 5.0"));
    for root in [kept, requires("newest")] {
        let sandbox = estate(&[("root", &[&root, &call("child")]), ("child", &[INPUT, &queue("old_name")])]);
        sandbox.write("root/.terraform.lock.hcl", lock("5.9.0"));
        let before = sandbox.files();
        assert_eq!(states(&sandbox, "--unsafe"), ["root held"], "{root}");
        assert_eq!(sandbox.files(), before);
    }
}

#[test]
fn no_major_version_is_skipped() {
    let run = |constraint: &str, arguments: &str| estate(&[("root", &[&requires(constraint)])]).tfmod(arguments);
    run("~> 4.0", "apply --unsafe -c aws-6").exits(1).says("add `-c aws-5`");
    run("~> 3.0", "apply --unsafe -c aws-5 -c aws-6").exits(1).says("no pack covers aws 4");
    run(">= 4.0", "apply -c aws-6").exits(1).says("version 5 may be skipped");
    run(">= 4.0", "apply -c aws-5").exits(1).says("may be on aws 6 already");
    run(">= 4.0", "apply --unsafe -c aws-5").exits(0).says(">= 5.100, < 6.0");
    let ran = run("~> 4.0", "apply -c aws-6 -c aws-5").exits(0);
    assert_eq!(ran.stderr.matches("versions before").count(), 1, "{}", ran.stderr);
}

#[test]
fn providers_are_known_by_their_source() {
    let named = |name: &str, source: &str| {
        let entry = requires("~> 5.0").replace("aws =", &format!("{name} =")).replace("hashicorp/aws", source);
        let resource = queue("old_name").replace("{\n", &format!("{{\n  provider = {name}\n"));
        format!("{entry}provider \"{name}\" {{\n  old_setting = \"x\"\n}}\n{resource}")
    };
    let (ours, theirs) = (named("amazon", "registry.opentofu.org/HashiCorp/aws"), named("aws", "acme/aws"));
    let sandbox = estate(&[("ours", &[&ours]), ("theirs", &[&theirs])]);
    assert_eq!(states(&sandbox, ""), ["ours ready"]);
    let text = sandbox.read("ours/main.tf");
    assert!(text.contains("~> 6.2") && text.contains("profile =") && !text.contains("old_name ="), "{text}");
    assert_eq!(sandbox.read("theirs/main.tf"), theirs);
}

#[test]
fn raising_terraform_past_a_pin_is_unsafe_and_opentofu_needs_more() {
    let code = |pin: &str| {
        format!("terraform {{\n  required_version = \"{pin}\"\n}}\nresource \"null_resource\" \"a\" {{}}\n")
    };
    let tofu = lock("3.3.0").replace("terraform.io/hashicorp/aws", "opentofu.org/hashicorp/null");
    let sandbox = estate(&[
        ("pinned", &[&code("~> 1.5.0")]),
        ("open", &[&code(">= 1.5")]),
        ("tofu", &[&code(">= 1.5")]),
        ("tofu/.terraform.lock.hcl", &[&tofu]),
    ]);
    let ran = sandbox.tfmod("apply -c terraform-data").exits(1).says("moves the team off `~> 1.5.0`");
    ran.says("terraform: versions before 1.9.0 are allowed");
    assert_eq!(
        ["pinned", "open", "tofu"].map(|module| constraint(&sandbox, module)),
        ["~> 1.5.0", ">= 1.9", ">= 1.10"]
    );
}

const REMOTE: &str = "module \"vpc\" {\n  source  = \"acme/vpc/aws\"\n  version = \"~> 2.0\"\n}\n";
const MANIFEST: &str = "root/.terraform/modules/modules.json";

/// A root whose child calls a remote module, which calls a local one of its own that holds `inner`.
fn with_installed(version: &str, inner: &str) -> Sandbox {
    let record = format!(
        r#"{{"Key":"child.vpc","Source":"registry.terraform.io/acme/vpc/aws","Version":"{version}","Dir":".terraform/modules/child.vpc"}}"#
    );
    estate(&[
        ("root", &[&requires("~> 5.0"), &call("child")]),
        ("child", &[INPUT, REMOTE]),
        (MANIFEST, &[&format!("\u{feff}{{\"Modules\":[{record}]}}\r\n")]),
        ("root/.terraform/modules/child.vpc/main.tf", &["module \"inner\" {\n  source = \"./inner\"\n}\n"]),
        ("root/.terraform/modules/child.vpc/inner/main.tf", &[INPUT, inner]),
    ])
}

#[test]
fn installed_modules_are_read_and_never_edited() {
    for (inner, said, with_unsafe) in [
        (requires("< 6"), "its version 2.1.0 rules out aws 6.2.0", "held"),
        (queue("old_name"), "uses what aws 6 rejects", "held"),
        (format!("# tfmod:ignore\n{}", queue("gone").replace("  gone", "  # tfmod:ignore\n  gone")), "rejects", "held"),
        (queue("policy"), "relies on what aws 6 changes", "ready"),
    ] {
        let sandbox = with_installed("2.1.0", &inner);
        let mut before = sandbox.files();
        sandbox.tfmod("apply -c up.hcl").exits(1).says("module.child.module.vpc").says(said).says("inner/main.tf:");
        assert_eq!(sandbox.files(), before);
        assert_eq!(states(&sandbox, "--unsafe"), [format!("root {with_unsafe}")]);
        before.insert("root/main.tf".into(), sandbox.read("root/main.tf").into());
        assert_eq!(sandbox.files(), before);
    }
    assert_eq!(states(&with_installed("2.1.0", &[requires(">= 4"), queue("dated")].concat()), ""), ["root ready"]);
}

#[test]
fn a_module_that_is_not_installed_as_it_is_called_is_unchecked() {
    let (missing, stale) = (with_installed("2.1.0", ""), with_installed("1.0.0", ""));
    std::fs::remove_file(missing.path().join(MANIFEST)).unwrap();
    for sandbox in [missing, stale] {
        let ran = sandbox.tfmod("apply -c up.hcl").exits(1).says("run `terraform get` in `root`");
        ran.says("not checked: whether aws 6 suits `module.child.module.vpc`");
        assert_eq!(constraint(&sandbox, "root"), "~> 5.0");
        sandbox.tfmod("apply -c up.hcl --unsafe").exits(0).says("not checked");
        assert_eq!(constraint(&sandbox, "root"), "~> 6.2");
    }
}

#[test]
fn a_broken_file_is_named_and_its_tree_is_left_alone() {
    let conflict = format!("<<<<<<< ours\n{}=======\n{}>>>>>>> theirs\n", lock("5.1.0"), lock("5.2.0"));
    for (path, text) in [
        (MANIFEST, "{\"Modules\": [\n{\"Key\": 1}"),
        ("root/.terraform.lock.hcl", "provider \"hashicorp/aws\" {\n"),
        ("root/.terraform.lock.hcl", &lock("five")),
        ("root/.terraform.lock.hcl", &conflict),
        ("root/extra.tf", "resource \"aws_vpc\" \"a\" {\n"),
        ("second/extra.tf", "resource \"aws_vpc\" \"a\" {\n"),
    ] {
        let sandbox = estate(&[
            ("root", &[&requires("~> 5.0"), &call("child"), &call("second")]),
            ("child", &[&requires("~> 5.0"), INPUT, &queue("old_name")]),
            ("second", &[INPUT]),
            ("apart", &[&requires("~> 5.0")]),
            (path, &[text]),
        ]);
        sandbox.tfmod("apply --unsafe -c up.hcl").exits(2).says(&format!("error: {path}:"));
        let constraints = ["root", "child", "apart"].map(|module| constraint(&sandbox, module));
        assert_eq!(constraints, ["~> 5.0", "~> 5.0", "~> 6.2"], "{path}: {text}");
    }
}

#[cfg(unix)]
#[test]
fn roots_that_share_a_file_through_a_symlink_go_together() {
    let sandbox =
        estate(&[("a", &[&queue("gone")]), ("b", &[&queue("old_name")]), ("a/versions.tf", &[&requires("~> 5.0")])]);
    std::os::unix::fs::symlink("../a/versions.tf", sandbox.path().join("b/versions.tf")).unwrap();
    assert_eq!(states(&sandbox, ""), ["a held", "b tied"]);
    sandbox.write("a/main.tf", queue("old_name"));
    sandbox.write("b/main.tf", queue("gone"));
    assert_eq!(states(&sandbox, ""), ["a tied", "b held"]);
    sandbox.write("b/main.tf", queue("tags"));
    assert_eq!(states(&sandbox, ""), ["a ready", "b ready"]);
    assert_eq!(sandbox.read("b/versions.tf"), requires("~> 6.2"));

    let sandbox = estate(&[
        ("a", &[&requires("~> 5.0")]),
        ("b", &[&requires("~> 5.0"), &queue("gone")]),
        ("a/shared.tf", &[&queue("dated")]),
    ]);
    std::os::unix::fs::symlink("../a/shared.tf", sandbox.path().join("b/shared.tf")).unwrap();
    sandbox.tfmod("apply -c up.hcl").exits(1).says("waits for `b`, as both have `a/shared.tf`");
}

#[test]
fn a_module_for_others_says_what_it_now_needs() {
    let sandbox = estate(&[("edited", &[INPUT, &queue("old_name")]), ("plain", &[INPUT, &queue("tags")])]);
    sandbox.tfmod("apply -c up.hcl").exits(1).says("version 5 may be skipped");
    assert_eq!(states(&sandbox, "--unsafe"), ["edited ready"]);
    assert_eq!(["edited", "plain"].map(|module| constraint(&sandbox, module)), [">= 6.2", ""]);
}

const UNIT: &str = "include {\n  path = \"../root.hcl\"\n}\nterraform {\n  source = \"../app\"\n}\n";

fn generating(code: &str) -> String {
    format!("generate \"g\" {{\n  path     = \"g.tf\"\n  contents = <<EOF\n{code}\nEOF\n}}\n")
}

#[test]
fn terragrunt_holds_a_tree_where_it_may_choose_the_version_or_adds_old_code() {
    let chooses = "`../live/terragrunt.hcl` may run it";
    for (root, reason) in [
        (generating(&requires("~> 5.0")), chooses),
        (generating("provider \"aws\" {\n  version = \"~> 5.0\"\n}"), chooses),
        (generating("${run_cmd(\"providers\")}"), chooses),
        ("{".to_owned(), chooses),
        (
            generating("provider \"aws\" {\n  old_setting = \"${get_env(\"A\")}\"\n}"),
            "from here has to change for aws 6",
        ),
    ] {
        let app: &[&str] = &[INPUT, &requires(">= 5.0"), &queue("old_name")];
        let sandbox = estate(&[("app", app), ("live/terragrunt.hcl", &[UNIT]), ("root.hcl", &[&root])]);
        sandbox.tfmod("apply -c up.hcl").exits(1).says(reason);
        assert_eq!(states(&sandbox, "--unsafe"), ["app ready"]);
        assert!(sandbox.read("app/main.tf").contains("  name = "));
    }
}

#[test]
fn a_terragrunt_unit_that_leaves_the_version_alone_is_a_root_with_its_own_lock() {
    let root = generating("provider \"aws\" {\n  region = \"${get_env(\"REGION\")}\"\n}");
    let live = |constraint: &str, locked: &str| {
        estate(&[
            ("app", &[INPUT, constraint, &queue("old_name")]),
            ("example", &[&call("app")]),
            ("live/terragrunt.hcl", &[UNIT]),
            ("live/.terraform.lock.hcl", &[&lock(locked)]),
            ("root.hcl", &[&root]),
        ])
    };
    for written in [&*requires(">= 4.0"), ""] {
        let sandbox = live(written, "5.1.0");
        sandbox.write("example/.terraform.lock.hcl", lock("5.2.0"));
        assert_eq!(states(&sandbox, ""), ["app ready", "example ready"]);
        assert_eq!(constraint(&sandbox, "app"), ">= 6.2, < 7.0");
    }
    live(&requires(">= 4.0"), "4.1.0").tfmod("apply -c up.hcl").exits(1).says("version 5 would be skipped");
}

#[test]
fn the_modules_that_tests_run_go_with_the_root() {
    let test = "run \"setup\" {\n  module {\n    source = \"./tests/setup\"\n  }\n}\n";
    let sandbox = estate(&[
        ("root", &[&requires("~> 5.0")]),
        ("root/tests/a.tftest.hcl", &[test]),
        ("root/tests/setup", &[&requires("~> 5.0"), &queue("gone")]),
    ]);
    assert_eq!(states(&sandbox, ""), ["root held", "root/tests/setup held"]);

    let record =
        r#"{"Key":"test.tests.a.setup.vpc","Source":"acme/vpc/aws","Version":"2.0.0","Dir":".terraform/modules/v"}"#;
    sandbox.write("root/tests/setup/main.tf", REMOTE);
    sandbox.write(MANIFEST, format!("{{\"Modules\":[{record}]}}"));
    sandbox.write("root/.terraform/modules/v/main.tf", requires("~> 5.0"));
    sandbox.tfmod("apply --unsafe -c up.hcl").exits(1).says("run.setup.module.vpc: its version 2.0.0 rules out");
}

#[test]
fn an_installed_modules_constraint_counts_whatever_the_root_has() {
    for (root, locked, installed) in [
        (String::new(), None, "~> 5.0"),
        (requires("~> 6.0"), Some("6.1.0"), "< 6.2"),
        (requires("5.100.0"), None, "!= 6.2.0"),
    ] {
        let sandbox = with_installed("2.1.0", &requires(installed));
        sandbox.write("root/main.tf", [root, call("child"), queue("dated")].concat());
        locked.into_iter().for_each(|version| sandbox.write("root/.terraform.lock.hcl", lock(version)));
        let before = sandbox.files();
        sandbox.tfmod("apply --unsafe -c up.hcl").exits(1).says("held by `module.child.module.vpc`");
        assert_eq!(sandbox.files(), before, "{installed}");
    }
    let sandbox = estate(&[("root", &[REMOTE, &queue("old_name")]), ("other", &[&requires("~> 5.0"), &call("gone")])]);
    sandbox.tfmod("apply -c up.hcl").exits(1).says("module.gone: its directory holds no module");
    assert_eq!(states(&sandbox, ""), ["other held", "root held"]);
}

#[test]
fn what_is_read_from_an_installed_modules_output_is_checked() {
    let sandbox = with_installed("2.1.0", "");
    let whole = "resource \"aws_instance\" \"i\" {}\noutput \"i\" {\n  value = aws_instance.i\n}\n";
    sandbox.write("root/.terraform/modules/child.vpc/main.tf", whole);
    assert_eq!(states(&sandbox, "-n"), ["root ready"]);
    sandbox.write("child/main.tf", [INPUT, REMOTE, "locals {\n  n = module.vpc.i.cpu_core_count\n}\n"].concat());
    sandbox.tfmod("apply --unsafe -c up.hcl").exits(1).says("child/main.tf:9:20").says("the value comes from");
    assert_eq!(constraint(&sandbox, "root"), "~> 5.0");
}

#[test]
fn a_constraint_that_was_raised_by_hand_hides_nothing_while_the_lock_is_old() {
    let sandbox = estate(&[("root", &[&requires("~> 6.2"), &queue("policy")])]);
    sandbox.tfmod("check -c up.hcl").exits(0);
    sandbox.write("root/.terraform.lock.hcl", lock("5.9.0"));
    sandbox.tfmod("check -c up.hcl").exits(1).says("It means something else");
}

#[test]
fn a_provider_and_its_beta_may_be_on_different_releases() {
    let beta = requires("5.41.0").replace("aws =", "beta =").replace("/aws", "/aws-beta");
    let sandbox = estate(&[("root", &[&requires("5.42.0"), &queue("policy")]), ("root/beta.tf", &[&beta])]);
    assert_eq!(states(&sandbox, ""), ["root held"]);
    sandbox.write("root/main.tf", requires("5.42.0"));
    assert_eq!(states(&sandbox, ""), ["root ready"]);
    assert!(constraint(&sandbox, "root") == "6.2.0" && sandbox.read("root/beta.tf").contains("6.2.0"));
}

#[test]
fn a_root_on_the_new_version_is_listed_if_it_needs_a_new_lock() {
    let sandbox = estate(&[
        ("old", &[&requires("~> 5.0"), &call("child")]),
        ("new", &[&requires("~> 6.0"), &call("child")]),
        ("new/.terraform.lock.hcl", &[&lock("6.1.0")]),
        ("newer", &[&requires("~> 6.0"), &call("child")]),
        ("newer/.terraform.lock.hcl", &[&lock("6.9.0")]),
        ("child", &[&requires(">= 5.0"), INPUT, &queue("old_name")]),
    ]);
    assert_eq!(states(&sandbox, ""), ["new ready", "old ready"]);
}

#[test]
fn of_two_versions_that_speak_of_one_place_the_worse_decides() {
    let earlier = |step: &str| {
        let upgrade = "upgrade \"aws\" {\n from = 4\n to = 5\n}";
        format!(
            "codemod \"before\" {{\n description = \"d\"\n {upgrade}\n resource \"aws_sqs_queue\" {{\n {step}\n }}\n}}\n"
        )
    };
    let sandbox = estate(&[("root", &[&requires("~> 4.0"), &queue("risky")])]);
    sandbox.write("before.hcl", earlier("remove \"risky\" { impact = \"deprecated\" }"));
    sandbox.tfmod("apply -c before.hcl -c up.hcl").exits(1).says("held by `aws_sqs_queue.risky`");

    let sandbox = estate(&[
        ("a", &[&requires("~> 4.0"), &call("child"), &queue("policy")]),
        ("b", &[&requires("~> 4.0"), &call("child")]),
        ("child", &[INPUT, &queue("gone")]),
    ]);
    sandbox.write("before.hcl", earlier("rename \"gone\" {\n to = \"name\"\n impact = \"deprecated\"\n}"));
    sandbox.tfmod("apply -c before.hcl -c up.hcl").exits(1).says("waits for `a`");
}

#[test]
fn an_unsafe_fix_that_would_be_refused_is_not_offered() {
    let bucket = "resource \"aws_s3_bucket\" \"a\" {\n  bucket        = \"a\"\n  request_payer = \"Requester\"\n}\n";
    let levels = |sandbox: &Sandbox, command: &str| {
        let document: Value = serde_json::from_str(&sandbox.tfmod(&format!("{command} --format json")).stdout).unwrap();
        let own = document["findings"].as_array().unwrap().iter().filter(|it| it["subject"] == "aws_s3_bucket.a");
        Vec::from_iter(own.map(|it| format!("{}: {}", it["level"].as_str().unwrap(), it["help"].as_str().unwrap())))
    };
    let cases = [
        ("", "-c aws-s3-split", "manual: not done, as it would leave no version"),
        ("", "-c aws-s3-split -c aws-5", "manual: not done, as it would leave no version"),
        // The caller's own fix raises its constraint too.
        (&*bucket.replace("\"a\"", "\"b\""), "-c aws-s3-split", "unsafe: move"),
    ];
    for (own, packs, expected) in cases {
        let sandbox = estate(&[
            ("root", &[&requires("~> 3.69"), &call("bucket"), own]),
            ("bucket", &[&requires("~> 3.69"), INPUT, bucket]),
        ]);
        let offered = levels(&sandbox, &format!("check {packs}"));
        assert!(offered[0].starts_with(expected), "{packs}: {offered:?}");
        assert_eq!(offered, levels(&sandbox, &format!("apply --unsafe {packs}")));
    }
}

#[test]
fn an_unsafe_fix_says_if_it_would_still_wait() {
    for (other, still_waits) in [("gone", true), ("old_name", false)] {
        let sandbox = estate(&[("root", &[&requires("~> 5.0"), &queue("risky"), &queue(other)])]);
        let ran = sandbox.tfmod("check -c up.hcl").exits(1);
        assert_eq!(ran.stderr.contains("with `--unsafe` it still waits"), still_waits, "{}", ran.stderr);
    }
}
