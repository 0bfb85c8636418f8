//! `tfmod moved`.

use std::fs;

use regex::Regex;

use crate::refactor::refuses;
use crate::support::{Ran, Sandbox, TFMOD};

fn block(header: &str, body: &str) -> String {
    let lines = body.split_terminator(';').map(|line| format!("  {}\n", line.trim()));
    format!("{header} {{\n{}}}\n\n", String::from_iter(lines))
}

/// A resource of the type `t`.
fn t(name: &str, body: &str) -> String {
    block(&format!("resource \"t\" \"{name}\""), body)
}

fn call(name: &str, source: &str, body: &str) -> String {
    block(&format!("module \"{name}\""), &format!("source = \"{source}\";{body}"))
}

fn output(name: &str, value: &str) -> String {
    block(&format!("output \"{name}\""), &format!("value = {value}"))
}

fn moved(from: &str, to: &str) -> String {
    block("moved", &format!("from = {from}; to   = {to}"))
}

/// A module whose one resource has the variable `n`.
fn child(name: &str) -> String {
    block("variable \"n\"", "") + &t(name, "x = var.n")
}

fn committed<const N: usize>(files: [(&str, String); N]) -> Sandbox {
    let sandbox = Sandbox::with(files);
    sandbox.commit();
    sandbox
}

/// A repository in which `main.tf` has been edited.
fn edited(before: String, after: String) -> Sandbox {
    let sandbox = committed([("main.tf", before), ("m/main.tf", child("this"))]);
    sandbox.write("main.tf", after);
    sandbox
}

/// Each `moved` block, as `file: from > to`.
fn blocks(sandbox: &Sandbox) -> Vec<String> {
    let (ends, mut all) = (Regex::new(r"from = (\S+)\s+to   = (\S+)").unwrap(), Vec::new());
    for (path, bytes) in sandbox.files() {
        let (path, text) = (path.to_string_lossy().replace('\\', "/"), String::from_utf8_lossy(&bytes));
        all.extend(ends.captures_iter(&text).map(|it| format!("{path}: {} > {}", &it[1], &it[2])));
    }
    all.sort();
    all
}

/// `--check` fails until a safe run has left exactly `expected`.
#[track_caller]
fn writes(sandbox: &Sandbox, expected: &[impl AsRef<str>]) {
    refuses(sandbox, "moved --check", 1, "has moved to");
    sandbox.tfmod("moved").exits(0);
    assert_eq!(blocks(sandbox), Vec::from_iter(expected.iter().map(AsRef::as_ref)));
    sandbox.tfmod("moved --check").exits(0);
}

#[test]
fn the_one_match_is_safe() {
    let list = block("locals", r#"all = ["p", "q"]"#);
    for (before, after, expected) in [
        (t("a", "x = 1"), block("locals", "one = 1") + &t("b", "x = local.one"), &["t.a > t.b"][..]),
        (t("a", "name = 1; tags = {}"), t("b", "name = 1; tags = { a = 1 }"), &["t.a > t.b"]),
        (t("a", "x = 1"), t("b", "count = 1; x = 1"), &["t.a > t.b[0]"]),
        (t("a", "x = 1") + &t("r", "y = t.a.id"), t("b", "x = 1") + &t("s", "y = t.b.id"), &["t.a > t.b", "t.r > t.s"]),
        (t("a", "x = 1"), call("m", "./m", "n = 1"), &["t.a > module.m.t.this"]),
        (call("m", "./m", "n = 1"), t("a", "x = 1"), &["module.m.t.this > t.a"]),
        (call("m", "./m", "n = 1"), call("k", "./m", "n = 1"), &["module.m > module.k"]),
        (call("m", "./m", "n = 1"), call("m", "./m", "count = 1; n = 1"), &["module.m > module.m[0]"]),
        (call("m", "a/b/c", "n = 1"), call("k", "a/b/c", "n = 1"), &["module.m > module.k"]),
        (
            list.clone() + &t("a", "count = length(local.all); x = local.all[count.index]"),
            list.clone() + &t("a", "for_each = toset(local.all); x = each.key"),
            &[r#"t.a[0] > t.a["p"]"#, r#"t.a[1] > t.a["q"]"#],
        ),
    ] {
        writes(&edited(before, after), &Vec::from_iter(expected.iter().map(|it| format!("main.tf: {it}"))));
    }
}

#[test]
fn a_likely_match_is_unsafe_and_shows_no_value() {
    let providers = block("provider \"t\"", "region = 1") + &block("provider \"t\"", "alias = \"far\"; region = 2");
    for (before, after, evidence) in [
        (t("a", "x = 1; y = \"hunter2\""), t("b", "x = 1; y = \"hunter3\""), "the same: `x`; different: `y`"),
        (t("a", ""), t("b", "") + &output("id", "t.b.id"), "nothing that read the old one"),
        (providers.clone() + &t("a", "x = 1"), providers.clone() + &t("b", "provider = t.far; x = 1"), "`provider`"),
        (
            t("a", "") + &output("id", "t.a.id"),
            t("b", "") + &output("id", "1"),
            "not read in its place by: `output.id`",
        ),
    ] {
        let sandbox = edited(before, after);
        refuses(&sandbox, "moved", 1, evidence);
        assert!(!sandbox.tfmod("moved --unsafe").exits(0).stderr.contains("hunter"));
        assert_eq!(blocks(&sandbox), ["main.tf: t.a > t.b"]);
    }
}

#[test]
fn readers_tell_twins_apart_but_not_safely() {
    let twins = |one: &str, other: &str| {
        t(one, "") + &t(other, "") + &output("p", &format!("t.{one}.id")) + &output("q", &format!("t.{other}.id"))
    };
    let sandbox = edited(twins("a", "b"), twins("y", "x"));
    refuses(&sandbox, "moved", 1, "read in its place by: `output.p`");
    sandbox.tfmod("moved --unsafe").exits(0);
    assert_eq!(blocks(&sandbox), ["main.tf: t.a > t.y", "main.tf: t.b > t.x"]);
}

#[test]
fn what_no_block_can_settle_is_manual() {
    let (both, names) = (t("a", "x = 1") + &t("b", "x = 2"), block("variable \"names\"", ""));
    let counted = |list: &str| t("a", &format!("count = length({list}); x = {list}[count.index]"));
    for (before, after, message) in [
        (t("a", "") + &t("b", ""), t("x", "") + &t("y", ""), "one of these: `t.x`; `t.y`"),
        (both.clone(), t("a", "x = 2") + &t("b", "x = 1"), "`t.b` has what `t.a` had"),
        (both.clone(), t("b", "x = 1"), "`t.b` has what `t.a` had"),
        (t("a", "x = 1"), t("a", "x = 2") + &t("old", "x = 1"), "`t.old` has what `t.a` had"),
        (both.clone(), t("a", "x = 2") + &moved("t.b", "t.a"), "which state has already"),
        (counted("[1, 2]"), counted("[2]") + &moved("t.a[1]", "t.a[0]"), "which state has already"),
        (counted("[1, 2]"), counted("[2]"), "`t.a[0]` has what `t.a[1]` had"),
        (
            both.clone(),
            t("x", "x = 1") + &t("y", "x = 2") + &moved("t.a", "t.y") + &moved("t.b", "t.x"),
            "`t.x` has what `t.a` had, but `moved` blocks take that to `t.y`",
        ),
        (
            names.clone() + &counted("var.names"),
            names.clone() + &t("a", "for_each = toset(var.names); x = each.key"),
            "under keys that are not known here",
        ),
    ] {
        refuses(&edited(before, after), "moved --unsafe", 1, message);
    }
}

#[test]
fn what_is_left_is_listed_and_passes() {
    let ignored = |code: String| format!("# tfmod:ignore moved\n{code}");
    for after in [String::new(), t("b", "name = \"assets\""), ignored(t("b", "name = \"logs\""))] {
        refuses(&edited(t("a", "name = \"logs\""), after), "moved --check", 0, "going to be destroyed: `t.a`");
    }
    let forgotten = block("removed", "from = t.a; lifecycle { destroy = false }") + &t("b", "x = 1");
    let reused = t("a", "x = 2") + &ignored(t("b", "x = 1"));
    for after in [t("a", "x = 2"), t("a", "count = 1; x = 1"), forgotten, reused] {
        refuses(&edited(t("a", "x = 1"), after), "moved --check", 0, "Nothing to fix");
    }
}

#[test]
fn earlier_blocks_stay_a_chain() {
    for (after, expected) in [
        (t("c", "x = 1") + &moved("t.a", "t.b"), &["main.tf: t.a > t.b", "main.tf: t.b > t.c"][..]),
        (t("c", "x = 1") + &moved("t.a", "t.c"), &["main.tf: t.a > t.b", "main.tf: t.b > t.c"]),
        (t("a", "x = 1") + &moved("t.a", "t.b"), &["main.tf: t.b > t.a"]),
    ] {
        writes(&edited(t("b", "x = 1") + &moved("t.a", "t.b"), after), expected);
    }
}

fn shared_child() -> Sandbox {
    let callers = [call("m", "../m", "n = 1"), call("m", "../m", "n = 2")];
    committed([("m/main.tf", child("old")), ("p/main.tf", callers[0].clone()), ("q/main.tf", callers[1].clone())])
}

#[test]
fn a_shared_child_gets_one_block_unless_it_is_not_among_the_paths() {
    let sandbox = shared_child();
    sandbox.write("m/main.tf", child("new"));
    let from_caller = Ran::of(sandbox.command(TFMOD).current_dir(sandbox.path().join("p")).args(["moved", "-n"]), b"");
    assert!(from_caller.exits(0).says("every caller of `../m`").stdout.contains("from = module.m.t.old"));
    writes(&sandbox, &["m/main.tf: t.old > t.new"]);
}

#[test]
fn what_one_caller_takes_out_of_a_child_is_lost_to_the_other() {
    let sandbox = shared_child();
    sandbox.write("m/main.tf", block("variable \"n\"", ""));
    sandbox.write("p/main.tf", sandbox.read("p/main.tf") + &t("own", "x = 1"));
    sandbox.tfmod("moved --check q").exits(0).says("going to be destroyed: `module.m.t.old`");
    writes(&sandbox, &["p/main.tf: module.m.t.old > t.own"]);
}

#[test]
fn a_call_moves_whole_with_its_directory_only_if_the_code_is_the_same() {
    for (name, expected) in [("this", "module.m > module.k"), ("that", "module.m.t.this > module.k.t.that")] {
        let sandbox = edited(call("m", "./m", "n = 1"), call("k", "./k", "n = 1"));
        sandbox.git("mv m k");
        sandbox.write("k/main.tf", child(name));
        writes(&sandbox, &[format!("main.tf: {expected}")]);
    }
}

#[test]
fn line_ends_that_git_converts_change_nothing() {
    let code = |name| t(name, "x = <<END\none\ntwo\nEND").replace('\n', "\r\n");
    let sandbox = Sandbox::with([("main.tf", code("a"))]);
    sandbox.git("init");
    sandbox.git("config core.autocrlf true");
    sandbox.commit();
    sandbox.write("main.tf", code("b"));
    writes(&sandbox, &["main.tf: t.a > t.b"]);
    assert!(!sandbox.read("main.tf").replace("\r\n", "").contains('\n'));
}

#[test]
fn deleted_and_untracked_files_count_and_one_named_file_speaks_for_its_module() {
    let sandbox = committed([("main.tf", t("kept", "")), ("old.tf", t("a", "x = 1"))]);
    fs::remove_file(sandbox.path().join("old.tf")).unwrap();
    sandbox.write("né w.tf", t("b", "x = 1"));
    assert!(sandbox.tfmod("moved --dry-run main.tf").exits(0).stdout.contains("+++ b/main.tf"));
    writes(&sandbox, &["né w.tf: t.a > t.b"]);
}

#[cfg(unix)]
#[test]
fn each_module_that_links_to_a_changed_file_gets_a_block() {
    for (target, expected) in [("s/x.tf", &["p/moved.tf", "s/moved.tf"][..]), ("s/x.txt", &["p/moved.tf"])] {
        let sandbox = Sandbox::with([(target, t("a", "x = 1")), ("p/README", String::new())]);
        std::os::unix::fs::symlink(format!("../{target}"), sandbox.path().join("p/x.tf")).unwrap();
        sandbox.commit();
        sandbox.write(target, t("b", "x = 1"));
        writes(&sandbox, &Vec::from_iter(expected.iter().map(|file| format!("{file}: t.a > t.b"))));
    }
}

#[test]
fn a_submodule_is_compared_with_the_commit_that_it_was_at() {
    let sandbox = Sandbox::with([("main.tf", call("m", "./m", "n = 1")), ("m/main.tf", child("old"))]);
    for arguments in ["init", "add .", "commit -m old"] {
        sandbox.git(&format!("-C m {arguments}"));
    }
    sandbox.commit();
    sandbox.write("m/main.tf", child("new"));
    sandbox.git("-C m commit -am new");
    writes(&sandbox, &["m/main.tf: t.old > t.new"]);
}

#[test]
fn what_cannot_be_compared_is_said() {
    refuses(&edited(t("a", "") + "resource {", t("b", "")), "moved", 0, "not checked: main.tf cannot be read as HEAD");
    let root = block("terraform", "backend \"s3\" {}");
    let sandbox = committed([("old/main.tf", root.clone() + &t("a", ""))]);
    sandbox.git("mv old new");
    refuses(&sandbox, "moved --check", 0, "Nothing to fix in 1 file.");
    sandbox.write("new/main.tf", root + &t("b", ""));
    refuses(&sandbox, "moved --check", 0, "not checked: the root module `old` is gone");
}

#[test]
fn three_dots_compare_with_where_the_branch_began() {
    let sandbox = committed([("a.tf", t("a", "x = 1")), ("b.tf", t("first", "x = 2"))]);
    sandbox.git("branch work");
    sandbox.write("b.tf", t("second", "x = 2"));
    sandbox.commit();
    sandbox.git("switch work");
    sandbox.write("a.tf", t("b", "x = 1"));
    sandbox.commit();
    refuses(&sandbox, "moved --check", 0, "no Terraform file has changed since HEAD");
    sandbox.tfmod("moved --since main...").exits(0);
    assert_eq!(blocks(&sandbox), ["a.tf: t.a > t.b"]);
}

#[test]
fn a_revision_that_cannot_be_had_is_an_error() {
    refuses(&Sandbox::with([("main.tf", t("a", ""))]), "moved", 2, "not in a git repository");
    let sandbox = edited(t("a", ""), t("b", ""));
    for revision in ["nowhere", "nowhere...", "--all", "HEAD:main.tf", "HEAD..HEAD", ""] {
        refuses(&sandbox, &format!("moved --since={revision}"), 2, &format!("no revision `{revision}`"));
    }
    Ran::of(sandbox.command(TFMOD).arg("moved").env("PATH", ""), b"").exits(2).says("`git` cannot be run");
    assert_eq!(blocks(&sandbox), [""; 0]);

    sandbox.commit();
    let shallow = Sandbox::empty();
    shallow.git(&format!("clone --depth=1 --no-local '{}' .", sandbox.path().display()));
    refuses(&shallow, "moved --since HEAD^", 2, "this shallow clone has no revision `HEAD^`");
}

#[test]
fn a_variable_that_has_lost_a_value_is_not_the_same() {
    let code = |name: &str| block("variable \"n\"", &format!("default = \"{name}\"")) + &t(name, "name = var.n");
    let sandbox = edited(code("orders"), code("billing"));
    sandbox.tfmod("moved").says("going to be destroyed: `t.orders`");
    assert_eq!(blocks(&sandbox), [""; 0]);

    let keyed = block("variable \"k\"", "") + &t("a", "for_each = toset(var.k)");
    let sandbox =
        committed([("main.tf", keyed), ("a.tfvars", "k = [\"a\", \"b\"]".into()), ("b.tfvars", "k = []".into())]);
    sandbox.write("a.tfvars", "k = [\"a\"]");
    sandbox.tfmod("moved --check").exits(0).says("`for_each` has changed");
}

#[test]
fn an_instance_other_than_the_first_may_be_the_one_that_stays() {
    let sandbox = edited(t("a", "count = 2; x = [1, 2][count.index]"), t("a", "x = 2"));
    sandbox.tfmod("moved --unsafe").exits(0).says("going to be destroyed: `t.a[0]`");
    assert_eq!(blocks(&sandbox), ["main.tf: t.a[1] > t.a"]);
}

#[test]
fn a_round_of_renames_ends_without_a_cycle() {
    let sandbox = edited(t("a", "x = 1"), t("a", "x = 1") + &moved("t.b", "t.c") + &moved("t.a", "t.b"));
    writes(&sandbox, &["main.tf: t.b > t.c", "main.tf: t.c > t.a"]);
}

#[test]
fn a_caller_that_knows_the_keys_settles_them_for_its_module() {
    let inside = |body| block("variable \"n\"", "") + &t("a", body);
    let before = inside("count = length(var.n); x = var.n[count.index]");
    let sandbox = committed([("main.tf", call("m", "./m", "n = [\"p\"]")), ("m/main.tf", before)]);
    sandbox.write("m/main.tf", inside("for_each = toset(var.n); x = each.key"));
    writes(&sandbox, &[r#"main.tf: module.m.t.a[0] > module.m.t.a["p"]"#]);
}
