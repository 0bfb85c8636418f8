//! Many repositories in one call, each with its own `tfmod.hcl`, and the flags that scripts use.

use crate::support::{Ran, Sandbox, TFMOD};

pub const QUOTED: &str = "resource \"aws_instance\" \"a\" {\n  lifecycle {\n    ignore_changes = [\"ami\"]\n  }\n}\n";

const WILDCARD: &str = r#"variable "rules" {}

resource "acme_acl" "a" {
  dynamic "rules" {
    for_each = var.rules
    content {
      port = rules.value
    }
  }
  lifecycle {
    ignore_changes = [rules[*].port]
  }
}
"#;

/// The files that no longer hold a quoted entry.
fn fixed(sandbox: &Sandbox) -> Vec<String> {
    let files = sandbox.files().into_iter().filter(|(_, bytes)| *bytes == QUOTED.replace("\"ami\"", "ami").as_bytes());
    files.map(|(path, _)| path.to_str().unwrap().replace('\\', "/")).collect()
}

#[test]
fn each_repository_has_its_own_configuration_and_a_bad_one_stops_nothing() {
    let sandbox = Sandbox::with([
        ("plain/.git/HEAD", ""),
        ("plain/main.tf", QUOTED),
        ("picky/tfmod.hcl", "codemods = [\"expand-ignore-changes\"]\n"),
        ("picky/main.tf", QUOTED),
        ("partial/tfmod.hcl", "exclude = [\"vendor/\"]\n"),
        ("partial/main.tf", QUOTED),
        ("partial/vendor/main.tf", QUOTED),
        ("typo/tfmod.hcl", "\nexclud = []\n"),
        ("typo/main.tf", QUOTED),
        ("broken/.git/HEAD", ""),
        ("broken/bad/main.tf", "resource {"),
        ("broken/good/main.tf", QUOTED),
    ]);
    let ran = sandbox.tfmod("apply broken gone partial picky plain typo").exits(2).says("gone: cannot be read");
    ran.says("tfmod.hcl:2: unknown key `exclud`; did you mean `exclude`?").says(
        "\
repository          codemod                fixed  held  manual  errors
broken              legacy-ignore-changes      1     0       0       0
broken                                         0     0       0       1
partial             legacy-ignore-changes      1     0       0       0
plain               legacy-ignore-changes      1     0       0       0
typo                                           0     0       0       1
gone                                           0     0       0       1
all 5 repositories  legacy-ignore-changes      3     0       0       0
all 5 repositories                             0     0       0       3
",
    );
    assert_eq!(fixed(&sandbox), ["broken/good/main.tf", "partial/main.tf", "plain/main.tf"]);
}

#[test]
fn the_same_settings_mean_each_repository_s_own_files() {
    let sandbox = Sandbox::empty();
    for name in ["a", "b"] {
        let step = format!("set \"owner\" {{\nvalue = \"{name}\"\n}}");
        let codemod = format!("codemod \"own\" {{\ndescription = \"Own\"\nresource \"acme_acl\" {{\n{step}\n}}\n}}\n");
        sandbox.write(format!("{name}/own.hcl"), codemod);
        sandbox.write(format!("{name}/tfmod.hcl"), "codemods = [\"own.hcl\"]\nexclude = [\"/.old/\"]\n");
        ["main.tf", ".old/main.tf"].iter().for_each(|file| sandbox.write(format!("{name}/{file}"), WILDCARD));
    }
    sandbox.tfmod("apply --unsafe a b").exits(0).says("in 2 files");
    for name in ["a", "b"] {
        assert!(sandbox.read(format!("{name}/main.tf")).contains(&format!("owner = \"{name}\"")));
    }
}

#[test]
fn hundreds_of_repositories_are_fixed_in_one_call() {
    let names: Vec<_> = (0..300).map(|number| format!("r{number}")).collect();
    let files = names.iter().flat_map(|name| [(format!("{name}/.git/HEAD"), ""), (format!("{name}/main.tf"), QUOTED)]);
    let sandbox = Sandbox::with(files);
    sandbox.tfmod(&format!("apply {}", names.join(" "))).exits(0).says("all 300 repositories");
    assert_eq!(fixed(&sandbox).len(), 300);
}

#[test]
fn flags_win_over_the_configuration() {
    let sandbox =
        Sandbox::with([("main.tf", WILDCARD), ("two.vars", "rules = [1, 2]\n"), ("one.vars", "rules = [1]\n")]);
    let length = |config: &str, flags: &str| {
        sandbox.write("tfmod.hcl", config);
        sandbox.tfmod(&format!("apply --dry-run --unsafe {flags}")).stdout.matches("].port").count()
    };
    let bare = length("counts = { rules = 1 }", "") - 1;
    assert_eq!(length("counts = { rules = 3 }", "") - bare, 3);
    assert_eq!(length("counts = { \"acme_acl.a:rules\" = 3 }", "--count rules=4") - bare, 4);
    assert_eq!(length("var_files = [\"two.vars\"]", "") - bare, 2);
    assert_eq!(length("var_files = [\"two.vars\"]", "--var-file one.vars") - bare, 1);
    let other = "codemods = [\"legacy-ignore-changes\"]\ncounts = { rules = 3 }";
    assert_eq!(length(other, ""), 0);
    assert_eq!(length(other, "-c default") - bare, 3);
}

#[test]
fn a_mistake_in_the_configuration_is_named_with_its_line() {
    for (config, message) in [
        ("colour = true", "unknown key `colour`; the keys are"),
        ("exclude = \"vendor\"", "`exclude` must be a list of strings"),
        ("exclude = [\"a{\"]", "bad pattern to exclude"),
        ("counts {\n}", "`counts` is not a block"),
        ("counts = { rules = 0 }", "expected BLOCK=N"),
        ("codemods = [\"legacy-ignore-change\"]", "did you mean `legacy-ignore-changes`?"),
        ("codemods = []", "`codemods` is empty"),
        ("var_files = [\"gone.tfvars\"]", "`gone.tfvars` cannot be read"),
    ] {
        let sandbox =
            Sandbox::with([("tfmod.hcl", format!("\u{feff}# é\r\n{config}\r\n")), ("main.tf", QUOTED.into())]);
        sandbox.tfmod("apply").exits(2).says("tfmod.hcl:2: ").says(message);
        assert_eq!(sandbox.read("main.tf"), QUOTED);
    }
}

#[test]
fn a_configuration_with_old_mac_line_ends_is_not_taken_for_one_comment() {
    let sandbox = Sandbox::with([("tfmod.hcl", "# off\rexclude = [\"*\"]\r"), ("main.tf", QUOTED)]);
    sandbox.tfmod("apply").exits(2).says("bare CR");
    assert_eq!(sandbox.read("main.tf"), QUOTED);
}

#[test]
fn exclude_adds_to_the_configuration() {
    let names = ["main.tf", "a/old.tf", "a/examples/main.tf", "examples/x/main.tf", "vendor/main.tf"];
    let sandbox = Sandbox::with(names.map(|name| (name, QUOTED)));
    sandbox.write("tfmod.hcl", "exclude = [\"vendor\"]");
    sandbox.tfmod("apply --exclude old.tf --exclude ./examples . vendor/main.tf").exits(0);
    assert_eq!(fixed(&sandbox), ["a/examples/main.tf", "main.tf"]);
    sandbox.tfmod("apply --exclude '!vendor' vendor").exits(0).says("Fixed 1 finding");
    sandbox.write("tfmod.hcl", "exclude = [\"*\"]");
    sandbox.tfmod("check").exits(0);
}

#[test]
fn a_list_of_files_is_read_however_it_was_saved() {
    let utf16: Vec<u8> = "\u{feff}a b/é.tf\r\nc\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let lists = ["a b/é.tf\nREADME.md\n\nc", "a b/é.tf\0c\0", "\u{feff}a b/é.tf\r\nc\r\n"].map(str::as_bytes);
    for list in lists.into_iter().chain([&utf16[..]]) {
        let sandbox = Sandbox::with(["a b/é.tf", "c/main.tf", "d/main.tf", "README.md"].map(|name| (name, QUOTED)));
        Ran::of(sandbox.command(TFMOD).args(["apply", "--files-from", "-"]), list).exits(0);
        assert_eq!(fixed(&sandbox), ["a b/é.tf", "c/main.tf"]);
    }
}

#[test]
fn an_empty_list_means_no_files() {
    let sandbox = Sandbox::with([("main.tf", QUOTED), ("empty", ""), ("stale", "gone.tf\n")]);
    sandbox.tfmod("apply --files-from empty").exits(0).says("No Terraform files");
    sandbox.tfmod("apply --files-from stale").exits(2).says("gone.tf: cannot be read");
    sandbox.tfmod("apply --files-from absent").exits(2).says("absent: cannot be read");
    assert_eq!(sandbox.read("main.tf"), QUOTED);
}

#[test]
fn quiet_and_exit_zero_hide_findings_but_not_errors() {
    let sandbox = Sandbox::with([("main.tf", QUOTED)]);
    assert_eq!(sandbox.tfmod("check --quiet").exits(1).stderr, "");
    sandbox.tfmod("check --exit-zero").exits(0).says("fixable");
    sandbox.write("bad/main.tf", "resource {");
    assert_eq!(sandbox.tfmod("check --quiet --exit-zero").exits(2).says("main.tf:1").stderr.lines().count(), 1);
}

#[test]
fn a_comment_suppresses_an_entry_a_block_or_a_file() {
    let resource = |name: &str| {
        let list = "ignore_changes = [\n\"ami\",ENTRY\n\"tags\",\n]";
        format!("resource \"aws_instance\" \"{name}\" {{\nlifecycle {{\n{list}\n}}\n}}\n")
    };
    let comment = "# tfmod:ignore legacy-ignore-changes";
    for (top, entry, left) in [
        ("", "", 4),
        ("", &*format!(" {comment} -- still on 0.11"), 3),
        ("", " // tfmod:ignore", 3),
        ("", " # tfmod:ignore expand-ignore-changes", 4),
        (&*format!("{comment}\n"), "", 2),
        (&*format!("{comment}, invalid-ignore-changes\n\n"), "", 0),
    ] {
        let text = format!("{top}{}{}", resource("a").replace("ENTRY", entry), resource("b").replace("ENTRY", ""));
        let ran = Sandbox::with([("main.tf", &text)]).tfmod("check");
        assert_eq!(ran.stderr.matches("fixable[").count(), left, "{text}");
    }
}

#[cfg(unix)]
#[test]
fn the_example_script_migrates_clean_clones_onto_a_branch() {
    let sandbox = Sandbox::empty();
    let programs = std::path::Path::new(TFMOD).parent().unwrap();
    let run = |program: &str, arguments: &[&str]| {
        let mut command = sandbox.command(program);
        command.env("PATH", format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()));
        for role in ["AUTHOR", "COMMITTER"] {
            command.env(format!("GIT_{role}_NAME"), "test").env(format!("GIT_{role}_EMAIL"), "test@example.com");
        }
        Ran::of(command.args(arguments), b"")
    };
    let git = |clone: &str, arguments: &str| {
        let dir = format!("clones/{clone}");
        run("git", &[vec!["-C", &dir], arguments.split(' ').collect()].concat()).exits(0).stdout
    };
    for (clone, text) in [("needs work", QUOTED), ("clean", ""), ("dirty", QUOTED), ("broken", "resource {")] {
        sandbox.write(format!("clones/{clone}/main.tf"), text);
        ["init -b main", "add .", "commit -m start"].iter().for_each(|step| _ = git(clone, step));
    }
    sandbox.write("clones/dirty/notes.txt", "");

    let migrate = || run(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/migrate-clones"), &["clones", "fixes"]);
    assert_eq!(migrate().exits(2).says("dirty: it has uncommitted").stdout, "committed clones/needs work on fixes\n");
    assert!(git("needs work", "diff main fixes").contains("+    ignore_changes = [ami]"));
    for clone in ["clean", "dirty", "broken"] {
        assert_eq!(git(clone, "branch") + &git(clone, "diff"), "* main\n");
    }
    assert_eq!(migrate().says("already has fixes").stdout, "");
}
