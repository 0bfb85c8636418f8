//! `tfmod rename` and `tfmod ignore`: refusals, and what the snapshot cases cannot hold.

use crate::support::{Ran, Sandbox, TFMOD};

const RESOURCE: &str = "resource \"null_resource\" \"old\" {}\n";
const CALLER: &str = "module \"app\" {\n  source = \"../app\"\n  old    = 1\n}\n";

/// Runs a command that must fail with `message` and write nothing.
#[track_caller]
pub fn refuses(sandbox: &Sandbox, command: &str, code: i32, message: &str) {
    let before = sandbox.files();
    sandbox.tfmod(command).exits(code).says(message);
    assert_eq!(sandbox.files(), before);
}

fn called_module() -> Sandbox {
    Sandbox::with([("app/main.tf", "variable \"old\" {}\n"), ("prod/main.tf", CALLER), (".git/HEAD", "")])
}

#[test]
fn a_bad_request_names_its_cause() {
    let sandbox = Sandbox::with([("main.tf", format!("{RESOURCE}resource \"null_resource\" \"taken\" {{}}\n"))]);
    for (arguments, message) in [
        ("null_resource.old taken", "main.tf:2: `null_resource.taken` is taken"),
        ("null_resource.olf web", "no `null_resource.olf` in this module; did you mean `old`?"),
        ("null_resource.gone taken", "`null_resource.taken` is already here"),
        ("null_resource.old old", "has that name already"),
        ("null_resource.old 1st", "`1st` is not a valid name"),
        ("null_resource.old 'a\" \"b'", "is not a valid name"),
        ("null_resource.old terraform_data.old", "not the same kind"),
        ("null_resource.old[0] web", "drop the brackets"),
        ("module.a.null_resource.old web", "the module's own directory"),
        ("old web", "is not an address"),
        ("var.old count", "Terraform reserves `count`"),
        ("null_resource.old web main.tf", "is a file"),
        ("null_resource.old web nowhere", "nowhere: cannot be read"),
    ] {
        refuses(&sandbox, &format!("rename {arguments}"), 2, message);
    }
}

#[test]
fn a_name_with_a_history_is_refused() {
    let moved = |from, to| format!("moved {{\n  from = null_resource.{from}\n  to = null_resource.{to}\n}}\n");
    for (history, message) in [
        (moved("web", "old") + &moved("old", "old[0]"), "would make a cycle"),
        (moved("web", "other"), "moves `null_resource.web` away"),
        (moved("other", "web"), "already moves `null_resource.other`"),
        ("removed {\n  from = null_resource.web\n}\n".to_owned(), "removes `null_resource.web`"),
        ("import {\n  to = null_resource.web[0]\n  id = 1\n}\n".to_owned(), "imports another object"),
    ] {
        let sandbox = Sandbox::with([("main.tf", RESOURCE), ("history.tf", &history)]);
        refuses(&sandbox, "rename null_resource.old web", 2, message);
    }
    let parent = "module \"a\" {\n  source = \"./a\"\n}\nremoved {\n  from = module.a.null_resource.web\n}\n";
    refuses(
        &Sandbox::with([("a/main.tf", RESOURCE), ("main.tf", parent)]),
        "rename null_resource.old web a",
        2,
        "main.tf:5",
    );

    let sandbox = Sandbox::with([("main.tf", RESOURCE), ("history.tf", &moved("old", "web"))]);
    sandbox.tfmod("rename null_resource.old web").exits(0);
    assert_eq!(sandbox.read("main.tf"), RESOURCE.replace("old", "web"));
}

#[test]
fn going_back_to_an_earlier_name_keeps_a_way_from_every_other() {
    let sandbox = Sandbox::with([("main.tf", RESOURCE)]);
    for names in ["old b", "b c", "c d", "d b"] {
        sandbox.tfmod(&format!("rename null_resource.{names}")).exits(0);
    }
    let moved = |(from, to)| format!("\nmoved {{\n  from = null_resource.{from}\n  to   = null_resource.{to}\n}}\n");
    let history = [("d", "b"), ("c", "d"), ("old", "c")].map(moved).concat();
    assert_eq!(sandbox.read("main.tf"), RESOURCE.replace("old", "b") + &history);
}

#[test]
fn callers_are_found_from_inside_the_module() {
    let sandbox = called_module();
    let mut command = sandbox.command(TFMOD);
    Ran::of(command.current_dir(sandbox.path().join("app")).args(["rename", "var.old", "new"]), b"").exits(0);
    assert_eq!(sandbox.read("prod/main.tf"), CALLER.replace("old", "new"));
}

#[test]
fn ignored_and_excluded_files_are_renamed_too() {
    let sandbox = called_module();
    sandbox.write(".gitignore", "override.tf\n*.tfvars\n");
    sandbox.write("tfmod.hcl", "exclude = [\"prod/\"]\n");
    let files =
        [("app/override.tf", "variable \"old\" {}\n"), ("app/a.tfvars", "old = 1\n"), ("prod/override.tf", CALLER)];
    files.iter().for_each(|(name, text)| sandbox.write(name, text));
    sandbox.tfmod("rename var.old new app").exits(0);
    for (name, text) in files.into_iter().chain([("prod/main.tf", CALLER)]) {
        assert_eq!(sandbox.read(name), text.replace("old", "new"));
    }
}

#[test]
fn one_part_that_cannot_be_done_stops_all_of_it() {
    let contested =
        "variables {\n  old = 1\n}\nrun \"a\" {}\nrun \"b\" {\n  module {\n    source = \"../other\"\n  }\n}\n";
    for (name, text, code, message) in [
        ("dev/main.tf", &*format!("{CALLER}locals {{\n"), 2, "dev/main.tf:5"),
        ("dev/main.tf", &format!("# tfmod:ignore\n\n{CALLER}"), 2, "`tfmod:ignore` comment"),
        ("dev/main.tf", &CALLER.replace("= 1", "= 1\n  new = 2"), 2, "dev/main.tf:4: this sets `new` already"),
        ("tfmod.hcl", "exclude = [\n", 2, "tfmod.hcl:1"),
        ("app/env/a.tfvars", "old = [\n", 2, "app/env/a.tfvars:1"),
        ("app/a.tfvars", "new = 1\n", 2, "this sets `new` already"),
        ("app/a.tfvars.json", "{\"old\": 1}", 1, "does not edit JSON"),
        ("app/b.tf.json", r#"{"locals": {"a": "${var.old}"}}"#, 1, "does not edit JSON"),
        ("app/a.tftest.json", r#"{"variables": {"old": 1}}"#, 1, "does not edit JSON"),
        ("app/a.tftest.hcl", contested, 1, "another module that this file runs"),
    ] {
        let sandbox = called_module();
        sandbox.write("other/main.tf", "variable \"old\" {}\n");
        sandbox.write(name, text);
        refuses(&sandbox, "rename var.old new app", code, message);
    }
}

#[test]
fn a_caller_that_cannot_be_written_holds_back_the_module() {
    let sandbox = called_module();
    let caller = sandbox.path().join("prod/main.tf");
    let mut permissions = caller.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(caller, permissions).unwrap();
    refuses(&sandbox, "rename var.old new app", 2, "read-only");
}

#[test]
fn a_broken_module_that_is_no_caller_is_no_obstacle() {
    let sandbox = called_module();
    sandbox.write("other/main.tf", "variable \"old\" {\n");
    sandbox.tfmod("rename var.old new app").exits(0);
    assert_eq!(sandbox.read("app/main.tf"), "variable \"new\" {}\n");
}

#[test]
fn an_output_that_may_come_from_elsewhere_is_left_to_a_person() {
    let caller = "module \"a\" {\n  source = \"./a\"\n}\noutput \"x\" {\n  value = (var.b ? module.a : var.c).old\n}\n";
    let sandbox = Sandbox::with([("a/main.tf", "output \"old\" {\n  value = 1\n}\n"), ("main.tf", caller)]);
    refuses(&sandbox, "rename output.old new a --unsafe", 1, "may read `old` from something else");
}

#[cfg(unix)]
#[test]
fn a_file_that_another_module_links_to_is_not_renamed_under_it() {
    let sandbox = called_module();
    sandbox.write("twin/use.tf", "locals {\n  a = var.old\n}\n");
    std::os::unix::fs::symlink("../app/main.tf", sandbox.path().join("twin/main.tf")).unwrap();
    refuses(&sandbox, "rename var.old new app", 2, "symlinks");
}

#[cfg(unix)]
#[test]
fn a_rename_is_one_question_at_the_prompt() {
    for (answer, is_renamed) in [("n", false), ("y", true)] {
        let sandbox = called_module();
        let mut command = sandbox.command(TFMOD);
        command.args(["rename", "var.old", "new", "app", "-i"]).env("NO_COLOR", "1").env("TERM", "xterm");
        let mut session = rexpect::session::spawn_command(command, Some(60_000)).unwrap();
        ["app/main.tf", "prod/main.tf", "]?"].iter().for_each(|text| _ = session.exp_string(text).unwrap());
        session.send(answer).unwrap();
        session.flush().unwrap();
        session.exp_eof().unwrap();
        assert_eq!(["app/main.tf", "prod/main.tf"].map(|name| sandbox.read(name).contains("new")), [is_renamed; 2]);
    }
}

#[test]
fn every_file_of_a_large_module_is_renamed_in_one_change() {
    let user = |index| (format!("f{index}.tf"), format!("locals {{\n  a{index} = null_resource.old.id\n}}\n"));
    let sandbox = Sandbox::with((0..500).map(user).chain([("main.tf".to_owned(), RESOURCE.to_owned())]));
    sandbox.tfmod("rename null_resource.old web --dry-run").exits(0).says("1 finding in 501 files");
}

#[test]
fn ignore_refuses_what_it_cannot_mean() {
    let sandbox = Sandbox::with([("main.tf", RESOURCE)]);
    for (arguments, message) in [
        ("'null_resource.w*' triggers", "no resource matches `null_resource.w*`"),
        ("data.http.a url", "is a data source"),
        ("module.a.null_resource.old triggers", "the module's own directory"),
        ("null_resource.old[0] triggers", "drop the brackets"),
        ("'null_resource.{a' triggers", "is not a pattern"),
        ("null_resource.old all", "is not the path of one argument"),
        ("null_resource.old 'a] } x = [b'", "is not the path of one argument"),
    ] {
        refuses(&sandbox, &format!("ignore {arguments}"), 2, message);
    }
    sandbox.tfmod("ignore 'null_resource.{old,web}' triggers").exits(0).says("Fixed 1 finding");
    refuses(&sandbox, "ignore '*' triggers", 0, "Nothing to fix");
}
