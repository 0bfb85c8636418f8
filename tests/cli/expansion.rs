//! Where a wildcard's length comes from, and what is never read or printed on the way.

use serde_json::json;

use crate::support::{Ran, Sandbox};

const SECRET: &str = "hunter2";

/// A resource with one `rules` block for each element of `source`.
fn acl(name: &str, source: &str) -> String {
    format!(
        r#"resource "acme_acl" "{name}" {{
  dynamic "rules" {{
    for_each = {source}
    content {{}}
  }}

  lifecycle {{
    ignore_changes = [rules[*].subnets]
  }}
}}
"#
    )
}

/// A module whose rules come from `var.rules`, which is declared with `settings`.
fn module(settings: &str) -> String {
    format!("variable \"rules\" {{\n{settings}\n}}\n\n{}", acl("edge", "var.rules"))
}

/// How many entries `apply` would add with `flags`.
#[track_caller]
fn length(sandbox: &Sandbox, flags: &str) -> usize {
    let patch = sandbox.tfmod(&format!("apply --dry-run {flags}")).exits(0).stdout;
    patch.lines().filter(|line| line.starts_with('+') && line.ends_with("].subnets,")).count()
}

/// Asserts that there is no bound, for `reason`, and that nothing is written.
#[track_caller]
fn has_no_bound(sandbox: &Sandbox, flags: &str, reason: &str) -> Ran {
    let before = sandbox.files();
    let ran = sandbox.tfmod(&format!("apply --unsafe {flags}")).exits(1).says(reason);
    assert_eq!(sandbox.files(), before);
    ran
}

fn state(lengths: &[usize]) -> String {
    let instance =
        |&length| json!({ "attributes": { "password": SECRET, "rules": vec![json!({ "name": SECRET }); length] } });
    let instances: Vec<_> = lengths.iter().map(instance).collect();
    json!({ "version": 4, "resources": [{ "mode": "managed", "type": "acme_acl", "name": "edge", "instances": instances }] })
        .to_string()
}

#[test]
fn the_longest_of_the_variable_files_decides() {
    let sandbox = Sandbox::with([("main.tf", module("")), ("dev.tfvars", "rules = [1]".to_owned())]);
    assert_eq!(length(&sandbox, ""), 1);
    sandbox.write("env/prod.tfvars", "rules = [1, 2]");
    assert_eq!(length(&sandbox, ""), 2);
    sandbox.write("big.auto.tfvars.json", r#"{ "rules": [1, 2, 3] }"#);
    assert_eq!(length(&sandbox, ""), 3);
}

#[test]
fn a_variable_file_that_cannot_be_read_gives_no_bound_to_what_it_may_set() {
    let sandbox = Sandbox::with([("main.tf", &*module("default = [1]")), ("draft.tfvars", "region = [")]);
    assert_eq!(length(&sandbox, ""), 1);
    sandbox.write("draft.tfvars", "\nrules = [1, 2");
    has_no_bound(&sandbox, "", "may be set in draft.tfvars").says("line 2");
    let utf16 = "\u{feff}rules = [1, 2]".encode_utf16().flat_map(u16::to_le_bytes);
    sandbox.write("draft.tfvars", utf16.collect::<Vec<_>>());
    has_no_bound(&sandbox, "", "not UTF-8");
}

#[test]
fn the_default_counts_unless_a_file_that_is_always_loaded_replaces_it() {
    let sandbox = Sandbox::with([("main.tf", module("default = [1, 2, 3]")), ("dev.tfvars", "rules = [1]".to_owned())]);
    assert_eq!(length(&sandbox, ""), 3);
    sandbox.write("terraform.tfvars", "rules = [1, 2]");
    assert_eq!(length(&sandbox, ""), 2);
}

#[test]
fn a_value_is_converted_to_its_variables_type() {
    let sandbox = Sandbox::with([("main.tf", &*module("type = set(string)")), ("a.tfvars", r#"rules = [1, "1", 2]"#)]);
    assert_eq!(length(&sandbox, ""), 2);
    sandbox.write("main.tf", module("nullable = false\ndefault = [1, 2, 3]"));
    sandbox.write("a.tfvars", "");
    sandbox.write("terraform.tfvars", "rules = null");
    assert_eq!(length(&sandbox, ""), 3);
}

#[test]
fn var_file_supplies_the_input_that_the_finding_names() {
    let sandbox =
        Sandbox::with([("app/main.tf", &*module("default = []")), ("elsewhere/prod.tfvars", "rules = [1, 2]")]);
    has_no_bound(&sandbox, "app", "var.rules has only an empty default").says("--var-file FILE");
    assert_eq!(length(&sandbox, "app --var-file elsewhere/prod.tfvars"), 2);
    sandbox.write("app/example/main.tf", "module \"app\" {\n  source = \"../\"\n}\n");
    assert_eq!(length(&sandbox, "app --var-file elsewhere/prod.tfvars"), 2);
}

#[test]
fn callers_are_followed_through_their_own_inputs_and_instances() {
    let call = |source: &str, arguments: &str| format!("module \"it\" {{\n  source = \"{source}\"\n{arguments}\n}}\n");
    let sandbox = Sandbox::with([
        ("modules/acl/main.tf", module("")),
        (
            "modules/site/main.tf",
            format!("variable \"tiers\" {{}}\n{}", call("../acl", "for_each = var.tiers\nrules = each.value")),
        ),
        ("dev/main.tf", call("../modules/site", "tiers = { web = [1], data = [1, 2] }")),
        ("idle/main.tf", call("../modules/acl", "for_each = {}\nrules = each.value")),
    ]);
    assert_eq!(length(&sandbox, ""), 2);
    sandbox.write("prod/main.tf", format!("variable \"all\" {{}}\n{}", call("../modules/site", "tiers = var.all")));
    has_no_bound(&sandbox, "", "var.all has no default");
    sandbox.write("prod/terraform.tfvars", "all = { web = [1, 2, 3, 4] }");
    assert_eq!(length(&sandbox, ""), 4);
}

#[test]
fn many_callers_give_the_longest() {
    let call = |size: usize| {
        format!(
            "module \"m{size}\" {{\n  source = \"./acl\"\n  rules = {{ size{size} = 1, list = range({size}) }}\n}}\n"
        )
    };
    let child = format!("variable \"rules\" {{}}\n{}", acl("edge", "try(var.rules.list, [])"));
    let sandbox = Sandbox::with([("main.tf", (1..=100).map(call).collect::<String>()), ("acl/main.tf", child)]);
    assert_eq!(length(&sandbox, ""), 100);
}

#[test]
fn state_of_either_version_gives_a_length() {
    let flat = json!({ "rules.#": "2", "rules.0.name": SECRET, "rules.1.name": SECRET });
    let old = json!({ "version": 3, "modules": [{ "path": ["root"], "resources": { "acme_acl.edge": { "primary": { "attributes": flat } } } }] });
    let sandbox =
        Sandbox::with([("main.tf", module("")), ("new.json", state(&[1, 3, 2])), ("old.json", old.to_string())]);
    assert_eq!(length(&sandbox, "--state old.json"), 2);
    assert_eq!(length(&sandbox, "--state new.json"), 3);
    assert_eq!(length(&sandbox, "--state new.json --state old.json"), 3);
    sandbox.write("terraform.tfvars", "rules = [1, 2, 3, 4]");
    assert_eq!(length(&sandbox, "--state new.json"), 4);
}

#[test]
fn state_gives_no_length_to_a_resource_that_it_lacks() {
    let sandbox = Sandbox::with([("main.tf", module("") + &acl("core", "var.rules")), ("state.json", state(&[3]))]);
    sandbox.tfmod("apply --state state.json").exits(1).says("--count acme_acl.core:rules=N");
    assert_eq!(sandbox.read("main.tf").matches("].subnets,").count(), 3);
}

#[test]
fn count_gives_a_length_for_every_resource_or_for_one() {
    let sandbox = Sandbox::with([("main.tf", module("") + &acl("core", "var.rules"))]);
    has_no_bound(&sandbox, "", "--count acme_acl.core:rules=N");
    assert_eq!(length(&sandbox, "--count rules=2"), 2 + 2);
    assert_eq!(length(&sandbox, "--count acme_acl.core:rules=5 --count rules=2"), 2 + 5);
    sandbox.tfmod("apply --count rules=0").exits(2).says("BLOCK=N");
    sandbox.tfmod("apply --count rules=2").exits(0).says("2 from the count given for rules");
    sandbox.tfmod("check").exits(0);
    assert_eq!(length(&sandbox, "--count rules=3"), 1 + 1);
}

#[test]
fn an_expansion_stays_current_as_its_source_changes() {
    let sandbox = Sandbox::with([("main.tf", &*module("")), ("terraform.tfvars", "rules = [1]")]);
    sandbox.tfmod("apply").exits(0);
    sandbox.tfmod("check").exits(0);

    sandbox.write("terraform.tfvars", "rules = [1, 2, 3]");
    sandbox.tfmod("check").exits(1).says("add `rules[1].subnets, rules[2].subnets`");
    sandbox.tfmod("apply").exits(0);
    let list = "[\n      # tfmod:expand rules[*].subnets\n      rules[0].subnets,\n      rules[1].subnets,\n      rules[2].subnets,\n    ]";
    let grown = module("").replace("[rules[*].subnets]", list);
    assert_eq!(sandbox.read("main.tf"), grown);

    sandbox.write("terraform.tfvars", "rules = [1]");
    sandbox.tfmod("apply").exits(0);
    assert_eq!(sandbox.read("main.tf"), grown);
}

#[test]
fn a_relative_path_starts_at_the_root_module_that_passes_it() {
    let child = format!("variable \"path\" {{}}\n{}", acl("edge", "yamldecode(file(pathexpand(var.path)))"));
    let root = |name: &str| format!("module \"acl\" {{\n  source = \"../acl\"\n  path = \"{name}\"\n}}\n");
    let sandbox =
        Sandbox::with([("acl/main.tf", child), ("dev/main.tf", root("dev.yaml")), ("prod/main.tf", root("prod.yaml"))]);
    sandbox.write("dev/dev.yaml", "[1]");
    has_no_bound(&sandbox, "", "what `file()` reads is not in the repository");
    sandbox.write("prod/prod.yaml", "\u{feff}- é\r\n- b\r\n");
    assert_eq!(length(&sandbox, ""), 2);
}

#[test]
fn files_are_read_only_inside_the_repository() {
    let sandbox = Sandbox::with([
        ("outside/rules.yaml", "[1, 2]"),
        ("repo/rules.yaml", "[1, 2, 3]"),
        ("repo/.git/config", "[1]"),
    ]);
    let with_source = |source: &str| sandbox.write("repo/app/main.tf", acl("edge", source));
    with_source(r#"yamldecode(file("${path.module}/../rules.yaml"))"#);
    assert_eq!(length(&sandbox, "repo/app"), 3);

    let absolute = format!("yamldecode(file({:?}))", sandbox.path().join("outside/rules.yaml"));
    let mut refused = vec![
        &*absolute,
        r#"yamldecode(file("../../outside/rules.yaml"))"#,
        r#"yamldecode(file("../../outside/missing.yaml"))"#,
        r#"yamldecode(templatefile("../../outside/rules.yaml", {}))"#,
        r#"yamldecode(file("../.git/config"))"#,
        r#"fileset("../../outside", "*")"#,
        r#"fileset(path.module, "../../outside/*")"#,
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../../outside", sandbox.path().join("repo/app/link")).unwrap();
        refused.extend([r#"yamldecode(file("link/rules.yaml"))"#, r#"fileset("link", "*")"#]);
    }
    for source in refused {
        with_source(source);
        has_no_bound(&sandbox, "repo/app", "reads outside the repository");
    }
}

#[test]
fn cycles_end_as_unknown() {
    let sandbox = Sandbox::with([(
        "main.tf",
        acl("edge", "local.a") + "locals {\n  a = concat(local.b, [1])\n  b = local.a\n}\n",
    )]);
    has_no_bound(&sandbox, "", "local.a refers to itself");

    let calls_itself = "module \"again\" {\n  source = \"./\"\n  rules = concat(var.rules, [1])\n}\n";
    sandbox.write("main.tf", module("") + calls_itself + &calls_itself.replace("again", "twice"));
    has_no_bound(&sandbox, "", "past the limit of 300 levels");

    sandbox.write("main.tf", acl("edge", r#"yamldecode(templatefile("self.tftpl", {}))"#));
    sandbox.write("self.tftpl", r#"${templatefile("self.tftpl", {})}"#);
    has_no_bound(&sandbox, "", "past the limit of 300 levels");
}

#[test]
fn runaway_values_end_as_unknown() {
    let doubling = |first: &str, step: &str| {
        let locals = (1..=64).map(|n| format!("  v{n} = {}\n", step.replace('@', &format!("local.v{}", n - 1))));
        format!("locals {{\n  v0 = {first}\n{}}}\n", locals.collect::<String>())
    };
    let aliases: String = (1..=30).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}, *a{0}]\n", n - 1)).collect();
    for (source, locals, reason) in [
        ("range(1e9)", String::new(), "past Terraform's limit"),
        ("local.v64", doubling("[1]", "concat(@, @)"), "limit"),
        ("flatten(local.v64)", doubling("[1]", "[@, @]"), "limit"),
        (r#"split("", local.v64)"#, doubling(r#""ab""#, r#""${@}${@}""#), "limit"),
        ("setproduct(range(1000), range(1000), range(1000))", String::new(), "limit"),
        ("[for a in range(1000) : [for b in range(1000) : [for c in range(1000) : c]]][0]", String::new(), "limit"),
        ("acme_acl.many", "resource \"acme_acl\" \"many\" {\n  count = 1e12\n}\n".to_owned(), "limit"),
        ("setproduct(range(200), range(200))", String::new(), "limit of 10000 entries"),
        (r#"yamldecode(file("aliases.yaml")).a30"#, String::new(), "cannot decode"),
    ] {
        let files = [("main.tf", acl("edge", source) + &locals), ("aliases.yaml", format!("a0: &a0 [1]\n{aliases}"))];
        has_no_bound(&Sandbox::with(files), "", reason);
    }
}

#[test]
fn no_value_from_variable_files_or_state_is_printed() {
    let per_instance = |source: &str| acl("edge", source).replacen('\n', "\n  for_each = var.rules\n", 1);
    let declared = |settings: &str, resource: String| format!("variable \"rules\" {{\n{settings}\n}}\n{resource}");
    for (code, value) in [
        (module(""), format!(r#"["{SECRET}"]"#)),
        (module(""), format!(r#""{SECRET}""#)),
        (module(""), format!("[{SECRET}]")),
        (module(""), format!("{SECRET}()")),
        (module(""), format!(r#"["{SECRET}" {SECRET}]"#)),
        (module(""), format!(r#"["{SECRET}"#)),
        (module(""), format!("<<{SECRET}\n")),
        (module(""), format!("[1]\n{SECRET}")),
        (module(""), format!("{SECRET}.{SECRET}")),
        (module("type = list(number)"), format!(r#"["{SECRET}"]"#)),
        (declared("", acl("edge", "jsondecode(file(var.rules))")), format!(r#""{SECRET}""#)),
        (declared("", acl("edge", "yamldecode(var.rules)")), format!(r#""[{SECRET}""#)),
        (declared("", acl("edge", "regexall(var.rules, \"a\")")), format!(r#""({SECRET}""#)),
        (declared("type = set(string)", per_instance(r#"split(",", each.value)"#)), format!(r#"["{SECRET}"]"#)),
        (declared("sensitive = true", per_instance("each.value")), format!("{{ {SECRET} = [1] }}")),
    ] {
        let files =
            [("main.tf", code), ("terraform.tfvars", format!("rules = {value}\n")), ("state.json", state(&[5]))];
        for flags in ["", "--state state.json"] {
            let ran = Sandbox::with(files.clone()).tfmod(&format!("apply --dry-run {flags}")).says("acme_acl.edge");
            assert!(!(ran.stdout + &ran.stderr).contains(SECRET), "{value}:\n{}", ran.stderr);
        }
    }
}

#[test]
fn an_expansion_is_not_current_while_an_input_cannot_be_read() {
    let sandbox = Sandbox::with([("main.tf", format!("variable \"l\" {{}}\n{}", acl("r", "var.l")))]);
    sandbox.write("dev.tfvars", "l = [1]\n");
    sandbox.tfmod("apply").exits(0);
    for unreadable in ["<<<<<<< HEAD\nl = [1, 2]\n=======\n>>>>>>> x\n", "l = [1,\n", "l = var.other\n"] {
        sandbox.write("prod.tfvars", unreadable);
        sandbox.tfmod("check").exits(1).says("may be out of date").says("prod.tfvars");
    }
}
