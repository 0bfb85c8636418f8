//! Edits of a value, judged by the code that the value reaches.

use crate::support::Sandbox;

const TAKE: &str = r#"unset locals a --element '"x"'"#;
const APPEND: &str = r#"set locals a '"w"' --append"#;
const LIST: &str = "locals { a = [\"x\", \"y\"] }";
const MAP: &str = "locals { a = { x = 1, y = 2 } }";

fn sandbox(root: &str, child: &str) -> Sandbox {
    Sandbox::with([("main.tf", root), ("m/main.tf", child)])
}

fn assert_held(sandbox: &Sandbox, command: &str, reason: &str) {
    let before = sandbox.files();
    sandbox.tfmod(command).exits(1).says(reason);
    assert_eq!(sandbox.files(), before, "{command}");
}

fn assert_made(sandbox: &Sandbox, command: &str) {
    let before = sandbox.files();
    sandbox.tfmod(command).exits(0);
    assert_ne!(sandbox.files(), before, "{command}");
}

/// `local`, and a resource with these two arguments.
fn reader(local: &str, repeater: &str, input: &str) -> String {
    format!("{local}\nresource \"terraform_data\" \"r\" {{\n{repeater}\ninput = {input}\n}}\n")
}

fn call(arguments: &str) -> String {
    format!("module \"m\" {{\nsource = \"./m\"\n{arguments}\n}}\n")
}

#[test]
fn an_edit_that_moves_other_elements_is_unsafe() {
    let each = "for_each = toset(local.a)";
    for (command, local, repeater, input) in [
        (TAKE, LIST, "for_each = { for i, z in local.a : z => cidrsubnet(\"10.0.0.0/8\", 8, i) }", "each.value"),
        (TAKE, LIST, each, "index(local.a, each.key)"),
        (TAKE, LIST, "for_each = zipmap(local.a, var.names)", "each.value"),
        (TAKE, LIST, "for_each = var.zones", "local.a[each.value]"),
        (APPEND, LIST, "count = 4", "setproduct([1, 2], local.a)[count.index]"),
        (APPEND, LIST, "count = 2", "values({ for z in local.a : z => z })[count.index]"),
        (APPEND, LIST, "count = 5", "element(local.a, count.index)"),
        (APPEND, LIST, "count = 5", "local.a[count.index % length(local.a)]"),
        ("set local.a w 0", MAP, "count = length(local.a)", "keys(local.a)[count.index]"),
        ("unset local.a x", MAP, "for_each = local.a", "index(keys(local.a), each.key)"),
    ] {
        assert_held(&sandbox(&reader(local, repeater, input), ""), command, "position");
    }
    let instances = reader(LIST, each, "each.key") + "output \"o\" { value = values(terraform_data.r)[0].id }";
    assert_held(&sandbox(&instances, ""), APPEND, "by position");
    let relayed = reader(LIST, "", "local.a") + "output \"o\" { value = terraform_data.r.output[0] }";
    assert_held(&sandbox(&relayed, ""), TAKE, "by position");
    let output = sandbox(&reader(&call(""), "", "module.m.a[0]"), "output \"a\" { value = [\"x\", \"y\"] }");
    assert_held(&output, r#"unset output.a value --element '"x"' m"#, "by position");
}

#[test]
fn an_edit_that_moves_nothing_is_safe() {
    for (command, local, repeater, input) in [
        (APPEND, LIST, "count = length(local.a)", "element(local.a, count.index)"),
        (APPEND, LIST, "for_each = { for i, z in local.a : z => i }", "each.value"),
        (TAKE, LIST, "for_each = toset(local.a)", "each.key"),
        (TAKE, LIST, "count = length(local.a) > 1 ? 1 : 0", "one([for z in local.a : z if z == \"x\"]).id"),
        ("set local.a x 3", MAP, "count = length(local.a)", "values(local.a)[count.index]"),
        ("set local.a w 0", MAP, "for_each = { for k, v in local.a : k => v }", "join(\",\", keys(local.a))"),
    ] {
        let output = "output \"o\" { value = { for k, it in terraform_data.r : k => it.id } }";
        let output = if repeater.starts_with("for_each") { output } else { "" };
        assert_made(&sandbox(&(reader(local, repeater, input) + output), ""), command);
    }
}

#[test]
fn a_position_counts_only_in_the_list_that_moves() {
    let child = "variable \"a\" {}\noutput \"o\" { value = { for it in values(var.a) : it.name => it } }";
    let with = |input: &str| {
        let nested = call(r#"a = { p = { name = "n/m", tags = local.a, names = keys(local.a), other = ["z"] } }"#);
        sandbox(&reader(&format!("{MAP}\n{nested}"), "for_each = module.m.o", input), child)
    };
    for input in [
        "{ for k, v in module.m.o : k => v.name }",
        "{ for k, v in each.value.tags : k => v }",
        "values(module.m.o)[0].name",
        "each.value.other[0]",
        r#"split("/", each.value.name)[0]"#,
    ] {
        assert_made(&with(input), "set local.a w 0");
    }
    for input in [
        "{ for i, v in each.value.names : i => v }",
        "values(each.value.tags)[0]",
        r#"lookup(each.value, "names", [])[0]"#,
        "flatten(values(module.m.o)[*].names)[1]",
        "concat([for v in module.m.o : v.names]...)[1]",
        r#"split(",", join(",", each.value.names))[0]"#,
        r#"[for z in ["w", "x"] : z if contains(each.value.names, z)][0]"#,
        r#"{ for k, v in each.value.tags : "all" => k... }.all[0]"#,
    ] {
        assert_held(&with(input), "set local.a w 0", "by position");
    }
}

#[test]
fn an_edit_of_a_module_makes_no_cycle_in_its_callers() {
    let child = "variable \"y\" {}\noutput \"x\" { value = 1 }\noutput \"z\" { value = 1 }";
    let relay = "variable \"y\" {}\noutput \"x\" { value = var.y }";
    let other = call("y = module.m.x").replace("\"m\"", "\"n\"").replace("./m", "./n");
    for root in [
        call("y = module.m.x"),
        reader(&call("y = terraform_data.r.id"), "", "module.m.x"),
        call("y = module.n.x") + &other,
    ] {
        let sandbox = Sandbox::with([("main.tf", &*root), ("m/main.tf", child), ("n/main.tf", relay)]);
        assert_held(&sandbox, "set output.x value var.y m", "make a cycle in the caller in `..`");
        assert_made(&sandbox, "set output.z value var.y m");
    }
    let middle = call("y = var.y") + &relay.replace("var.y", "module.m.x");
    let sandbox =
        Sandbox::with([("main.tf", &*call("y = module.m.x")), ("m/main.tf", &middle), ("m/m/main.tf", child)]);
    assert_held(&sandbox, "set output.x value var.y m/m", "make a cycle in the caller in `../..`");
}

#[test]
fn an_edit_after_which_other_code_fails_is_unsafe() {
    let named = reader(LIST, "for_each = toset(local.a)", "1") + "output \"o\" { value = terraform_data.r[\"x\"].id }";
    assert_held(&sandbox(&named, ""), TAKE, "may then fail, as there is no such element");
    assert_held(&sandbox(&reader(MAP, "", "templatefile(\"t\", local.a)"), ""), "unset local.a x", "reads a `x`");
    let output = sandbox(&reader(&call(""), "", "module.m.a.x"), "output \"a\" { value = { x = 1, y = 2 } }");
    assert_held(&output, "unset output.a value.x m", "reads a `x`");

    let (append, plain) = (r#"set module.m a '"w"' --append"#, "variable \"a\" { default = null }");
    let checked = "variable \"a\" {\nvalidation {\ncondition = length(var.a) < 2\nerror_message = \"No.\"\n}\n}";
    for (command, child, reason) in [
        (append, reader(plain, "", "one(var.a)"), "more than one element"),
        (append, reader(plain, "count = length(var.a)", "[1][count.index]"), "no such element"),
        (append, checked.to_owned(), "its condition is false"),
        ("unset module.m a", reader(plain, "for_each = toset(var.a)", "1"), "`for_each` is null"),
    ] {
        // What another call passes hides nothing.
        let root = call("a = [\"x\"]") + &call("a = var.other").replace("\"m\"", "\"n\"");
        assert_held(&sandbox(&root, &child), command, reason);
    }
    let root = call("a = var.a") + "variable \"a\" {\ntype = list(string)\ndefault = [\"w\"]\n}";
    assert_held(&sandbox(&root, &reader(plain, "for_each = { for z in var.a : z => z }", "1")), append, "one key");
}

#[test]
fn a_new_list_does_not_hide_a_default() {
    let append = r#"set module.m a '"w"' --append"#;
    for input in ["length(var.a) > 0 ? var.a : [\"d\"]", "coalescelist(var.a, [\"d\"])"] {
        let child = reader("variable \"a\" { default = [] }", "", input);
        assert_held(&sandbox(&call(""), &child), append, "takes without it");
        assert_held(&sandbox(&call("a = []"), &child), append, "takes without it");
        assert_made(&sandbox(&call("a = [\"x\"]"), &child), append);
    }
    for input in ["merge({ z = [\"d\"] }, local.a)", "lookup(local.a, \"z\", [\"d\"])", "try(local.a.z, [\"d\"])"] {
        assert_held(&sandbox(&reader(MAP, "", input), ""), r#"set local.a z '"w"' --append"#, "takes without it");
    }
    let typed = |default| format!("variable \"a\" {{ type = object({{ z = optional(list(string), {default}) }}) }}");
    let append = r#"set module.m a.z '"w"' --append"#;
    assert_held(&sandbox(&call("a = {}"), &typed("[\"d\"]")), append, "replaces the default of `a.z`");
    assert_made(&sandbox(&call("a = {}"), &typed("[]")), append);
}

#[test]
fn a_call_makes_no_cycle_and_no_unknown_instances() {
    let child = "variable \"a\" { default = [] }\nvariable \"b\" { default = 1 }\noutput \"o\" { value = var.b }\n\
                 resource \"terraform_data\" \"e\" { for_each = toset(var.a) }";
    let root = reader(&call("a = [\"x\"]"), "", "module.m.o");
    assert_held(&sandbox(&root, child), "set module.m depends_on terraform_data.r --append", "make a cycle");
    assert_held(&sandbox(&root, child), "set module.m b terraform_data.r.id", "make a cycle");
    assert_held(&sandbox(&root, child), "set module.m a terraform_data.r.id --append", "a first plan may not know");
    let unread = "variable \"a\" {}\nvariable \"b\" { default = 1 }\noutput \"o\" { value = var.a }";
    assert_made(&sandbox(&root, unread), "set module.m b terraform_data.r.id");
}

#[test]
fn a_new_variable_takes_no_value_that_was_passed_over() {
    for file in [("m/terragrunt.hcl", "inputs = { a = \"x\" }"), ("m/terraform.tfvars", "a = \"x\"")] {
        let sandbox = Sandbox::with([("main.tf", &*call("")), ("m/main.tf", "locals {}"), file]);
        assert_held(&sandbox, "set module.m a 1 --declare", "would then set it too");
    }
}

#[test]
fn what_a_fragment_reads_is_not_safely_unused() {
    let reads = "output \"o\" { value = local.a }";
    for name in ["p.tf.tmpl", "stack.tm.hcl", "shared/p.tf"] {
        let sandbox = Sandbox::with([("main.tf", LIST), (name, reads)]);
        assert_held(&sandbox, "apply -c unused", "may be rendered or copied");
    }
    assert_made(&sandbox(LIST, &format!("{LIST}\n{reads}")), "apply -c unused");
    assert_made(&sandbox(LIST, "# local.a"), "apply -c unused");
}

#[test]
fn a_source_matches_in_any_case() {
    let call =
        |owner, version| format!("module \"m\" {{\nsource = \"{owner}/naming/azurerm\"\nversion = \"{version}\"\n}}");
    let both = |version| sandbox(&call("azure", version), &call("Azure", version));
    let sandbox = both("0.4.0");
    sandbox.tfmod("bump module 'AZURE/*' 0.5.0").exits(0);
    assert_eq!(sandbox.files(), both("0.5.0").files());
}
