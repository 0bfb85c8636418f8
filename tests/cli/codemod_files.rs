//! Loading a user's codemods, and `tfmod test`.

use crate::support::Sandbox;

const BEFORE: &str = "resource \"acme_server\" \"a\" {\n  size = 1\n}\n";
const AFTER: &str = "resource \"acme_server\" \"a\" {\n  tier = 1\n}\n";
const RENAME: &str = "rename \"size\" { to = \"tier\" }";

/// A codemod with `steps` on line 3.
fn codemod(steps: &str) -> String {
    format!("codemod \"mine\" {{\n  resource \"acme_*\" {{\n    {steps}\n  }}\n}}\n")
}

#[test]
fn a_mistake_is_an_error_at_its_line_with_a_suggestion() {
    let mistakes = [
        ("renme \"size\" { to = \"tier\" }", "did you mean `rename`?"),
        ("rename \"size\" { too = \"tier\" }", "did you mean `to`?"),
        ("rename \"size\" {}", "`rename` needs `to`"),
        ("rename \"disk[0].size\" { to = \"tier\" }", "no indexes"),
        ("set \"size\" { value = !odl }", "did you mean `old`?"),
        ("set \"size\" { value = param.size }", "there is no `param \"size\"`"),
        ("remove \"size\" { when = litteral(old) }", "did you mean `literal`?"),
        ("remove \"size\" { references = \"drop\" }", "must be \"follow\" or \"keep\""),
        ("remove \"size\" { before_upgrade = true }", "needs an `upgrade` block"),
        ("remove \"disk\" { unknown = \"dynamic\" }", "in an `atomic` selector"),
        ("set \"size\" {\nvalue = old\nfallback = true\n}", "`fallback` needs"),
        ("extract \"a\" \"b\" {\nto = \"a_b\"\nimport = source.id\neach = old\n}", "with `each`"),
        ("set \"\" { value = 1 }", "a path cannot be empty"),
        ("report \"a\" \"\" { message = \"m\" }", "a path cannot be empty"),
        ("rename \"size\" { to = \"*.size\" }", "a `*` in `to`"),
        ("retype { to = \"a.b\" }", "must be a type"),
        ("set \"size\" { value = [[for one in old : one], one] }", "`one` means nothing here"),
        ("report { message = 1 }", "`message` must be a string"),
    ];
    for (step, suggestion) in mistakes {
        let sandbox = Sandbox::with([("main.tf", BEFORE.to_owned()), ("mine.hcl", codemod(step))]);
        sandbox.tfmod("apply -c mine.hcl").exits(2).says("mine.hcl:3: ").says(suggestion);
    }
    // A mistake in an inner block is at that block's line.
    let nested = codemod("extract \"a\" {\nto = \"a_b\"\nimport = source.id\nexclusive {}\n}");
    let sandbox = Sandbox::with([("main.tf", BEFORE.to_owned()), ("mine.hcl", nested)]);
    sandbox.tfmod("apply -c mine.hcl").exits(2).says("mine.hcl:6: `exclusive` needs `to`");
    Sandbox::empty().tfmod("apply -c aws6").exits(2).says("did you mean `aws-6`?");
}

#[test]
fn a_set_is_unsafe_if_it_is_in_any_of_its_blocks() {
    let main = "variable \"s\" { sensitive = true }\nvariable \"n\" { default = null }\n\
        resource \"acme_server\" \"a\" {\n  key = var.s\n  disk {\n  }\n  disk {\n    key = var.n\n  }\n}\n";
    let step = codemod("set \"disk.key\" {\nvalue = self.key\nfallback = true\n}");
    let sandbox = Sandbox::with([("main.tf", main), ("mine.hcl", &step)]);
    sandbox.tfmod("apply -c mine.hcl").exits(1).says("`var.n` becomes sensitive");
    assert_eq!(sandbox.read("main.tf"), main);
}

#[test]
fn a_wildcard_takes_for_a_meta_argument_only_what_is_one_in_its_kind_of_block() {
    let main = "resource \"aws_vpc\" \"a\" {\n}\n";
    let file = "codemod \"mine\" {\nresource \"aws_*\" {\nset \"alias\" { value = \"a\" }\n}\n}\n";
    let sandbox = Sandbox::with([("main.tf", main), ("mine.hcl", file)]);
    sandbox.tfmod("apply -c mine.hcl").exits(0);
    assert_eq!(sandbox.read("main.tf"), main);
}

#[test]
fn a_param_is_typed_and_stays_text() {
    let file = "codemod \"mine\" {\n  param \"team\" {}\n  param \"size\" {\n    type    = number\n    default = 2\n  }\n  resource \"acme_server\" {\n    set \"owner\" { value = \"${param.team}-${param.size + 1}\" }\n  }\n}\n";
    let sandbox = Sandbox::with([("main.tf", BEFORE), ("mine.hcl", file)]);
    sandbox.tfmod("apply -c mine.hcl").exits(2).says("needs `--param team=VALUE`");
    sandbox.tfmod("apply -c mine.hcl --param team=a --param size=big").exits(2).says("not a number");
    sandbox.tfmod("apply -c mine.hcl --param team=a --param sise=1").exits(2).says("did you mean `size`?");
    assert!(sandbox.tfmod("explain mine.hcl").exits(0).stdout.contains("--param team=VALUE (required)"));
    sandbox.tfmod("apply -c mine.hcl --param 'team=${file(\"x\")}'").exits(0);
    assert!(sandbox.read("main.tf").contains(r#"owner = "$${file(\"x\")}-3""#), "{}", sandbox.read("main.tf"));
}

#[test]
fn steps_that_undo_each_other_leave_the_module_alone() {
    let steps = format!("{RENAME}\nrename \"tier\" {{ to = \"size\" }}");
    let sandbox = Sandbox::with([("main.tf", BEFORE.to_owned()), ("mine.hcl", codemod(&steps))]);
    sandbox.tfmod("apply -c mine.hcl --unsafe").exits(1).says("found again each time").says("mine.hcl");
    assert_eq!(sandbox.read("main.tf"), BEFORE);
}

#[test]
fn a_repository_can_name_only_its_own_codemod_files() {
    let sandbox = Sandbox::with([
        ("repo/main.tf", BEFORE.to_owned()),
        ("outside.hcl", codemod(RENAME)),
        ("repo/rules/mine.hcl", codemod(RENAME)),
    ]);
    sandbox.write("repo/tfmod.hcl", "codemods = [\"../outside.hcl\"]\n");
    sandbox.tfmod("apply repo").exits(2).says("tfmod.hcl:1");
    sandbox.write("repo/tfmod.hcl", "codemods = [\"default\", \"rules\"]\n");
    sandbox.tfmod("apply repo").exits(0);
    assert_eq!(sandbox.read("repo/main.tf"), AFTER);
}

#[test]
fn test_checks_results_cases_that_must_not_change_and_findings() {
    let sandbox = Sandbox::with([
        ("renames/before/main.tf", BEFORE),
        ("renames/after/main.tf", AFTER),
        ("done/before/main.tf", AFTER),
    ]);
    sandbox.write("mine.hcl", codemod(RENAME));
    assert!(sandbox.tfmod("test").exits(0).stdout.ends_with("2 passed, 0 failed\n"));

    sandbox.write("done/before/main.tf", BEFORE);
    assert!(sandbox.tfmod("test").exits(1).stdout.contains("-  size = 1\n+  tier = 1\n"));

    sandbox.write("done/before/main.tf", BEFORE.replace("1\n", "1\n  tier = 2\n"));
    assert!(sandbox.tfmod("test").exits(1).stdout.contains("not in findings.txt"));
    sandbox.write("done/findings.txt", "`tier` is already set\r\n");
    sandbox.tfmod("test").exits(0);
    sandbox.write("renames/findings.txt", "something else\n");
    assert!(sandbox.tfmod("test").exits(1).stdout.contains("no finding says: something else"));
}

#[test]
fn the_bundled_examples_work() {
    let sandbox = Sandbox::with(crate::support::files_under(&crate::support::testdata("../examples")));
    assert!(sandbox.tfmod("apply --dry-run shop").exits(0).stdout.contains("+      # tfmod:expand "));
    sandbox.tfmod("test codemod").exits(0);
}

#[test]
fn a_condition_on_what_only_a_run_decides_makes_no_edit() {
    let steps = "remove \"size\" { when = old != \"x\" && old != 12345678901234567891 }";
    for value in ["path.module", "local.dir", "file(\"main.tf\")", "abspath(\".\")", "12345678901234567890"] {
        let code = BEFORE.replace('1', value) + "locals {\n  dir = basename(path.cwd)\n}\n";
        let sandbox = Sandbox::with([("main.tf", code.clone()), ("mine.hcl", codemod(steps))]);
        sandbox.tfmod("apply -c mine.hcl").exits(1).says("may need a change");
        assert_eq!(sandbox.read("main.tf"), code);
    }
}

#[test]
fn a_number_that_is_a_param_keeps_its_digits() {
    let file = codemod("set \"id\" { value = [param.a, param.b] }").replacen(
        '\n',
        "\nparam \"a\" { type = number }\nparam \"b\" {\ntype = number\ndefault = 0.10000000000000000001\n}\n",
        1,
    );
    let sandbox = Sandbox::with([("main.tf", BEFORE), ("mine.hcl", &file.replace("acme_*", "acme_server"))]);
    sandbox.tfmod("apply -c mine.hcl --param a=12345678901234567890").exits(0);
    assert!(sandbox.read("main.tf").contains("[12345678901234567890, 0.10000000000000000001]"));
}

#[test]
fn a_name_in_a_selector_never_selects_the_whole_type() {
    let run = |labels: &str| {
        let code = BEFORE.to_owned() + &BEFORE.replace("\"a\"", "\"read_replica\"");
        let sandbox = Sandbox::with([("main.tf", code), ("mine.hcl", codemod(RENAME).replace("\"acme_*\"", labels))]);
        (sandbox.tfmod("apply -c mine.hcl"), sandbox.read("main.tf").contains("tier"))
    };
    for (name, code) in [("a", 2), ("web-*", 2), ("*", 2), ("read_replica", 1)] {
        let (ran, has_changed) = run(&format!("\"acme_server\" \"{name}\""));
        ran.exits(code).says("`select \"acme_server.");
        assert!(!has_changed, "{name}");
    }
    for types in ["\"acme_disk\" \"acme_server\"", "\"acme_server\" \"aws_instance\"", "\"acme_*\" \"aws*\""] {
        assert!(run(types).1, "{types}");
    }
    let (ran, has_changed) = run("\"acme_server\" \"name_elsewhere\"");
    ran.exits(1).says("takes `name_elsewhere` for a second type");
    assert!(!has_changed);
}

#[test]
fn a_tofu_file_has_its_own_requirements() {
    let versions =
        |version| format!("terraform {{\n  required_providers {{\n    aws = {{ version = \"{version}\" }}\n  }}\n}}\n");
    let instance = "resource \"aws_instance\" \"a\" {\n  lifecycle {\n    ignore_changes = [tags.Name]\n  }\n}\n";
    let sandbox = Sandbox::with([
        ("main.tf", instance.to_owned()),
        ("versions.tf", versions("~> 5.0")),
        ("versions.tofu", versions("5.31.0")),
    ]);
    sandbox.tfmod("apply -c aws-6 --unsafe").exits(0);
    assert_eq!([sandbox.read("versions.tf"), sandbox.read("versions.tofu")], ["~> 6.46", "6.46.0"].map(versions));

    // No version meets both, and the schema is still found.
    sandbox.write("versions.tf", versions("~> 5.0"));
    sandbox.tfmod("check").exits(1).says("tags.Name");
}

#[test]
fn a_selector_that_matches_nothing_in_the_run_is_named_once() {
    let run = |labels: &str| {
        let instance = "resource \"aws_instance\" \"a\" {}\n".to_owned();
        let file = codemod(RENAME).replace("\"acme_*\"", labels);
        let sandbox = Sandbox::with([("a/main.tf", instance), ("b/main.tf", AFTER.to_owned()), ("mine.hcl", file)]);
        sandbox.tfmod("apply -c mine.hcl -c terraform-data").stderr.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    for (labels, advice) in [
        ("\"aws_instanse\"", "did you mean `aws_instance`?"),
        ("\"acme_server\" \"asw_instance\"", "did you mean `aws_instance`?"),
        ("\"other_*\"", "check its spelling"),
    ] {
        let said = run(labels);
        assert!(said.matches("matched nothing").count() == 1 && said.contains(advice), "{said}");
    }
    for labels in ["\"acme_*\"", "\"aws_instance\" \"aws_vpc\""] {
        assert!(!run(labels).contains("matched nothing"), "{labels}");
    }
}

#[test]
fn a_step_that_needs_a_missing_schema_says_so() {
    let code = format!("{BEFORE}output \"size\" {{\n  value = acme_server.a.size\n}}\n");
    for step in ["set \"tags\" { value = {} }", "rename \"size\" { to = \"disk.size\" }"] {
        let sandbox = Sandbox::with([("main.tf", code.clone()), ("mine.hcl", codemod(step))]);
        sandbox.tfmod("apply -c mine.hcl").says("hashicorp/acme").says("--schema");
    }
}

#[test]
fn an_atomic_step_that_never_settles_is_refused_for_that() {
    let steps = "atomic = true\n    set \"size\" {\n      overwrite = true\n      value = upper(old)\n    }";
    let code = "variable \"x\" {}\n\nresource \"acme_server\" \"a\" {\n  size = var.x\n}\n";
    let sandbox = Sandbox::with([("main.tf", code.to_owned()), ("mine.hcl", codemod(steps))]);
    sandbox.tfmod("apply -c mine.hcl").exits(1).says("a step must stop matching its own result");
    assert_eq!(sandbox.read("main.tf"), code);
}

#[test]
fn no_verb_overlooks_what_is_only_in_an_override() {
    let base = "resource \"acme_server\" \"a\" {}\n";
    let steps = [
        RENAME,
        "rename \"size\" { to = \"disk.size\" }",
        "remove \"size\" {}",
        "set \"size\" {\n      value = 2\n      overwrite = true\n    }",
        "report \"size\" { message = \"Look.\" }",
        "extract \"size\" {\n      to = \"other_size\"\n      import = source.id\n    }",
    ];
    for step in steps.iter().flat_map(|step| [step.to_string(), format!("atomic = true\n    {step}")]) {
        let sandbox = Sandbox::with([("main.tf", base), ("override.tf", BEFORE), ("mine.hcl", &codemod(&step))]);
        let ran = sandbox.tfmod("check -c mine.hcl");
        assert_eq!(ran.code, 1, "{step}: {}{}", ran.stdout, ran.stderr);
    }
}

#[test]
fn a_step_does_not_feed_an_earlier_one() {
    let (first, second) = ("rename \"name\" { to = \"title\" }", "rename \"size\" { to = \"name\" }");
    let files = [
        ("both.hcl", codemod(&format!("{first}\n{second}"))),
        ("one.hcl", codemod(first)),
        ("two.hcl", codemod(second).replace("\"mine\"", "\"two\"")),
        ("main.tf", BEFORE.to_owned()),
    ];
    let sandbox = Sandbox::with(files);
    sandbox.tfmod("apply -c both.hcl").exits(1).says("an earlier step then takes `name` away");
    sandbox.tfmod("apply -c one.hcl -c two.hcl").exits(1).says("which `mine` then changes again");
    assert_eq!(sandbox.read("main.tf"), BEFORE);
    sandbox.tfmod("apply -c two.hcl -c one.hcl").exits(0);
    assert!(sandbox.read("main.tf").contains("title"));
}

fn including(name: &str, target: &str) -> String {
    format!("codemod \"{name}\" {{\n  include \"{target}\" {{}}\n}}\n")
}

#[test]
fn an_include_is_relative_to_its_file_and_its_requires_counts_for_its_own_steps() {
    let versions = |version| format!("terraform {{\n  required_version = \">= {version}\"\n}}\n");
    let own = "codemod \"all\" {\n  include \"./parts/outer.hcl\" {}\n  resource \"acme_*\" {\n    rename \"kind\" { to = \"tier\" }\n  }\n}\n";
    let sandbox = Sandbox::with([
        ("rules/all.hcl", own.to_owned()),
        ("rules/parts/outer.hcl", including("outer", "inner.hcl")),
        ("rules/parts/inner.hcl", codemod(RENAME).replacen('\n', "\n  requires = { terraform = \">= 1.7\" }\n", 1)),
        ("included/main.tf", versions("1.0") + BEFORE),
        ("own/main.tf", versions("1.0") + &BEFORE.replace("size", "kind")),
    ]);
    sandbox.tfmod("apply -c rules/all.hcl").exits(0);
    assert_eq!(sandbox.read("included/main.tf"), versions("1.7") + AFTER);
    assert_eq!(sandbox.read("own/main.tf"), versions("1.0") + AFTER);
}

#[test]
fn steps_that_are_included_twice_give_one_finding() {
    let steps = format!("{RENAME}\nreport {{ message = \"Look at it.\" }}");
    let sandbox = Sandbox::with([
        ("main.tf", BEFORE.to_owned()),
        ("mine.hcl", codemod(&steps)),
        ("a.hcl", including("a", "./mine.hcl")),
        ("b.hcl", including("b", "./mine.hcl").replace("{}\n", "{}\n  include \"a.hcl\" {}\n")),
    ]);
    let run = sandbox.tfmod("check -c a.hcl -c b.hcl -c mine.hcl --format json");
    let report: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(report["findings"].as_array().unwrap().len(), 2, "{report}");
}

#[test]
fn including_an_upgrade_makes_one() {
    let main = "terraform {\n  required_providers {\n    aws = { source = \"hashicorp/aws\", version = \"~> 5.0\" }\n  }\n}\n\
                resource \"aws_eip\" \"a\" {\n  vpc = true\n}\n";
    let sandbox = Sandbox::with([("main.tf", main.to_owned()), ("mine.hcl", including("mine", "aws-6"))]);
    assert!(!sandbox.tfmod("apply -c mine.hcl").exits(0).stderr.contains("matched nothing"));
    let result = sandbox.read("main.tf");
    assert!(result.contains("~> 6.") && result.contains("domain = \"vpc\""), "{result}");

    sandbox.write("mine.hcl", including("mine", "aws-5").replace("{}\n", "{}\n  include \"aws-6\" {}\n"));
    sandbox.tfmod("check -c mine.hcl").exits(2).says("mine.hcl:3").says("another upgrade");
}

#[test]
fn a_bad_include_is_an_error_at_its_line() {
    let sandbox = Sandbox::with([
        ("repo/main.tf", BEFORE.to_owned()),
        ("repo/tfmod.hcl", "codemods = [\"a.hcl\"]\n".to_owned()),
        ("repo/b.hcl", including("b", "./a.hcl")),
        ("outside.hcl", codemod(RENAME)),
    ]);
    for (target, place, message) in [
        ("./b.hcl", "b.hcl:2", "a.hcl includes b.hcl includes a.hcl"),
        ("./absent.hcl", "a.hcl:2", "`./absent.hcl` cannot be included"),
        ("../outside.hcl", "a.hcl:2", "stays in the repository"),
        ("terraform-dat", "a.hcl:2", "did you mean `terraform-data`?"),
    ] {
        sandbox.write("repo/a.hcl", including("a", target));
        sandbox.tfmod("apply repo").exits(2).says(place).says(message);
    }
    assert_eq!(sandbox.read("repo/main.tf"), BEFORE);
}
