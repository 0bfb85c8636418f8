//! Bulk edits whose result Terraform would refuse, or that would do more than was asked.

use crate::support::Sandbox;

/// Each case is a root, its module `m`, a command, and the reason for which nothing is written.
fn assert_held(cases: &[[&str; 4]]) {
    for [root, child, command, reason] in cases {
        let sandbox = Sandbox::with([("main.tf", root), ("m/main.tf", child)]);
        assert_unchanged(&sandbox, command, reason);
    }
}

fn assert_unchanged(sandbox: &Sandbox, command: &str, reason: &str) {
    let before = sandbox.files();
    sandbox.tfmod(command).exits(1).says(reason);
    assert_eq!(sandbox.files(), before, "{command}");
}

#[test]
fn a_sensitive_value_stays_out_of_outputs_and_for_each() {
    assert_held(&[
        [
            "variable \"s\" {\ndefault = \"a\"\nsensitive = true\n}\nvariable \"p\" { default = \"a\" }\nlocals { x = var.p }\noutput \"o\" { value = local.x }",
            "",
            "replace var.p var.s",
            "without `sensitive = true`",
        ],
        [
            "variable \"s\" {\ndefault = \"a\"\nsensitive = true\n}\nvariable \"p\" { default = \"a\" }\nmodule \"m\" {\nsource = \"./m\"\nk = var.p\n}",
            "variable \"k\" {}\nresource \"terraform_data\" \"a\" { for_each = toset([var.k]) }",
            "set module.m k var.s",
            "in `m` a sensitive value in `for_each`",
        ],
        [
            "variable \"p\" { default = \"a\" }\noutput \"o\" { value = var.p }",
            "",
            "set var.p sensitive true",
            "without `sensitive = true`",
        ],
        [
            "variable \"s\" {\ndefault = \"a\"\nsensitive = true\n}\noutput \"o\" {\nvalue = var.s\nsensitive = true\n}",
            "",
            "unset output.o sensitive",
            "without `sensitive = true`",
        ],
    ]);
}

#[test]
fn a_reference_goes_only_where_terraform_takes_it() {
    assert_held(&[
        ["resource \"terraform_data\" \"a\" {}", "", "set terraform_data.a input self.id", "outside a provisioner"],
        [
            "variable \"p\" { default = \"a\" }\nresource \"terraform_data\" \"a\" { for_each = toset([var.p]) }",
            "",
            "replace var.p each.key",
            "gives it its value",
        ],
        [
            "variable \"p\" { default = \"a\" }\nresource \"terraform_data\" \"a\" {\nprovisioner \"local-exec\" {\nwhen = destroy\ncommand = \"true\"\n}\n}",
            "",
            r#"replace '"true"' var.p"#,
            "runs on destroy",
        ],
        [
            "variable \"e\" {\ndefault = 1\nephemeral = true\n}\nresource \"terraform_data\" \"a\" {}",
            "",
            "set terraform_data.a input var.e",
            "it is ephemeral",
        ],
        [
            "resource \"terraform_data\" \"a\" {}\nresource \"terraform_data\" \"b\" {}",
            "",
            "set terraform_data.a depends_on terraform_data.b.id --append",
            "cannot list it",
        ],
        [
            "variable \"p\" { default = \"a\" }\nresource \"terraform_data\" \"a\" {}",
            "",
            "set terraform_data.a lifecycle.replace_triggered_by var.p --append",
            "cannot list it",
        ],
        [
            "resource \"terraform_data\" \"a\" { for_each = {} }",
            "",
            r#"set terraform_data.a for_each '["a"]'"#,
            "neither a map nor a set",
        ],
        [
            "variable \"p\" { default = \"a\" }\nlocals { k = [var.p] }\nresource \"terraform_data\" \"a\" { for_each = toset(local.k) }\nresource \"terraform_data\" \"b\" {}",
            "",
            "replace var.p terraform_data.b.id",
            "a first plan may not know",
        ],
        [
            "resource \"terraform_data\" \"a\" { count = 1 }\nresource \"terraform_data\" \"b\" {}",
            "",
            "set terraform_data.a count 'length(terraform_data.b.id)'",
            "a first plan may not know",
        ],
    ]);
}

#[test]
fn calls_and_providers_stay_valid() {
    assert_held(&[
        [
            "module \"m\" { source = \"./m\" }",
            "output \"o\" { value = 1 }",
            r#"set module.m version '"1.0.0"'"#,
            "from a registry",
        ],
        [
            "module \"m\" { source = \"./m\" }",
            "output \"o\" { value = 1 }",
            r#"set module.m source '"./gone"'"#,
            "names no module",
        ],
        [
            "variable \"p\" { default = \"a\" }\nmodule \"m\" { source = \"./m\" }",
            "provider \"null\" { a = 1 }",
            "set module.m depends_on var.p --append",
            "configures a provider",
        ],
        [
            "variable \"p\" { default = \"a\" }\nmodule \"m\" { source = \"./m\" }",
            "provider \"null\" { version = \">= 1\" }",
            "set module.m depends_on var.p --append",
            "configures a provider",
        ],
        [
            "provider \"null\" { alias = \"e\" }\nimport {\nto = null_resource.a\nid = \"a\"\nprovider = null.e\n}",
            "",
            "unset provider.null alias",
            "`null.e`, which is not declared",
        ],
        [
            "provider \"terraform\" { alias = \"e\" }\nresource \"terraform_data\" \"a\" { provider = terraform.e }",
            "",
            "unset provider.terraform alias",
            "`terraform.e`, which is not declared",
        ],
        [
            "provider \"null\" {}\nmodule \"m\" {\nsource = \"./m\"\nproviders = { null.x = null }\n}",
            "terraform {\nrequired_providers { null = { configuration_aliases = [null.x] } }\n}",
            "unset module.m providers",
            "which its module requires",
        ],
        [
            "terraform {\nrequired_providers { foo = { source = \"acme/foo\" } }\n}\nresource \"foo_x\" \"a\" {}",
            "",
            "unset terraform required_providers.foo",
            "`acme/foo`",
        ],
    ]);
}

#[test]
fn a_value_keeps_its_type() {
    assert_held(&[
        ["variable \"p\" { default = \"a\" }", "", "set var.p type number", "its `default` none"],
        [
            "module \"m\" {\nsource = \"./m\"\nk = [\"a\"]\n}",
            "variable \"k\" { type = set(string) }\nresource \"terraform_data\" \"a\" { for_each = var.k }",
            "unset var.k type",
            "no longer be converted",
        ],
        [
            "variable \"p\" { default = \"a\" }\nlocals {\na = var.p\nb = length(var.p)\nc = 1 + 1\n}",
            "",
            "set 'local.*' K 1",
            "is no map",
        ],
        ["variable \"p\" { default = \"a\" }\nlocals { a = var.p }", "", "set locals a 1 --append", "it is no list"],
        [
            "module \"m\" { source = \"./m\" }\nlocals { a = module.m.o }\nresource \"terraform_data\" \"a\" { for_each = local.a }",
            "output \"o\" { value = toset([\"a\"]) }",
            r#"set locals a '"b"' --append"#,
            "it may be a set",
        ],
        [
            "variable \"p\" { default = \"a\" }\nlocals { a = var.p == \"a\" ? [\"z\"] : [] }\noutput \"o\" { value = local.a }",
            "",
            r#"set locals a '"z"' --append"#,
            "have it twice",
        ],
        [
            "variable \"n\" {\ntype = map(number)\ndefault = null\n}\nmodule \"m\" {\nsource = \"./m\"\nk = var.n\n}\noutput \"o\" { value = module.m }",
            "variable \"k\" {\ndefault = { a = 1 }\nnullable = false\n}\noutput \"o\" { value = var.k }",
            "set module.m k.b 2",
            "where it is null, it replaces the default",
        ],
        [
            "variable \"n\" {\ntype = map(number)\ndefault = null\n}\nmodule \"m\" {\nsource = \"./m\"\nk = var.n\n}",
            "variable \"k\" { type = object({ a = number, b = optional(number) }) }",
            "set module.m k.b 2",
            "also needs `a`",
        ],
    ]);
}

#[test]
fn unset_leaves_what_is_counted_on() {
    assert_held(&[
        [
            "locals { a = [\"x\", \"y\"] }\noutput \"o\" { value = local.a[1] }",
            "",
            r#"unset locals a --element '"x"'"#,
            "by position",
        ],
        [
            "module \"m\" {\nsource = \"./m\"\nk = [\"x\", \"y\"]\n}",
            "variable \"k\" {}\nresource \"terraform_data\" \"a\" {\ncount = length(var.k)\ninput = element(var.k, count.index)\n}",
            r#"unset module.m k --element '"x"'"#,
            "by position",
        ],
        [
            "locals { a = { K = 1 } }\noutput \"o\" { value = lookup(local.a, \"K\") }",
            "",
            "unset local.a K",
            "reads a `K`",
        ],
        [
            "locals { a = { K = 1 } }\noutput \"o\" { value = merge(local.a, {}).K }",
            "",
            "unset local.a K",
            "reads a `K`",
        ],
        [
            "module \"m\" {\nsource = \"./m\"\nk = { K = 1 }\n}",
            "variable \"k\" {}\noutput \"o\" { value = var.k.K }",
            "unset module.m k.K",
            "reads it",
        ],
        [
            "resource \"terraform_data\" \"a\" { input = { K = 1 } }\noutput \"o\" { value = terraform_data.a.output.K }",
            "",
            "unset terraform_data.a input.K",
            "reads it",
        ],
    ]);
}

#[test]
fn a_block_is_added_only_where_it_can_stand() {
    let root = "module \"m\" {\n  source = \"./m\"\n  count  = 1\n}\nmodule \"n\" { source = \"./n\" }\nresource \"terraform_data\" \"a\" {}\n";
    let child = "resource \"terraform_data\" \"a\" {}\n";
    for (dir, block, reason) in [
        ("m --unsafe", "provider \"null\" { a = 1 }", "configures a provider"),
        ("n", "provider \"null\" { a = 1 }", "no longer use its callers' `provider.null`"),
        ("n", "import {\nto = terraform_data.a\nid = \"a\"\n}", "in a module that is called"),
        (".", "removed { from = terraform_data.a }", "a `removed` block in main.tf says is gone"),
        (".", "module \"k\" { source = \"./gone\" }", "names no module"),
    ] {
        let codemod = format!("codemod \"c\" {{\nadd {{\n{block}\n}}\n}}\n");
        let sandbox =
            Sandbox::with([("main.tf", root), ("m/main.tf", child), ("n/main.tf", child), ("c.hcl", &codemod)]);
        assert_unchanged(&sandbox, &format!("apply -c c.hcl {dir}"), reason);
    }
}

#[test]
fn an_empty_ignore_changes_overrides_nothing() {
    let resource =
        |list| format!("resource \"terraform_data\" \"a\" {{\n  lifecycle {{ ignore_changes = {list} }}\n}}\n");
    for (list, command) in [
        ("[]", "set terraform_data.a lifecycle.ignore_changes input --append"),
        ("[input]", "unset terraform_data.a lifecycle.ignore_changes --element input"),
    ] {
        let sandbox = Sandbox::with([("main.tf", resource("[triggers_replace]")), ("override.tf", resource(list))]);
        assert_unchanged(&sandbox, command, "overrides nothing");
    }
}

#[test]
fn a_quoted_entry_is_the_same_entry() {
    let main = "resource \"terraform_data\" \"a\" {\n  lifecycle { ignore_changes = [\"input\", id] }\n}\n";
    let sandbox = Sandbox::with([("main.tf", main)]);
    sandbox.tfmod("set terraform_data.a lifecycle.ignore_changes input --append").exits(0).says("Nothing to fix");
    sandbox.tfmod("unset terraform_data.a lifecycle.ignore_changes --element input").exits(0);
    assert_eq!(sandbox.read("main.tf"), main.replace("\"input\", ", ""));
}

#[test]
fn a_hole_in_the_text_of_a_string_is_an_error() {
    let sandbox = Sandbox::with([("main.tf", "locals { a = title(\"a\") }\n")]);
    sandbox.tfmod("replace 'title($X)' '\"a-$X\"'").exits(2).says("write `${$X}`");
    sandbox.tfmod("replace 'title($X)' '\"$XY-${$X}\"'").exits(0);
    assert_eq!(sandbox.read("main.tf"), "locals { a = \"$XY-a\" }\n");
}

#[test]
fn the_values_of_a_map_for_for_each_may_be_sensitive_or_unknown() {
    let main = "variable \"s\" { sensitive = true }\nlocals { m = { a = 1, b = 2 } }\n\
                resource \"terraform_data\" \"a\" { for_each = local.m }\nresource \"terraform_data\" \"b\" {}\n";
    let sandbox = Sandbox::with([("main.tf", main)]);
    sandbox.tfmod("replace 1 var.s").exits(0);
    sandbox.tfmod("replace 2 terraform_data.b.id").exits(0);
    assert!(sandbox.read("main.tf").contains("{ a = var.s, b = terraform_data.b.id }"));
}

#[test]
fn a_function_that_may_not_exist_is_unsafe() {
    let root = "locals { a = upper(later(1)) }";
    assert_held(&[
        [root, "", "replace 'upper($X)' 'lowr($X)'", "did you mean `lower`?"],
        [root, "", "set locals b 'lowr(1)'", "knows no function `lowr`"],
    ]);
    Sandbox::with([("main.tf", root)]).tfmod("replace 'upper($X)' 'lower($X)'").exits(0);
}

#[test]
fn a_block_that_may_not_be_made_gets_a_note() {
    let main = "resource \"aws_instance\" \"a\" {\n  dynamic \"root_block_device\" {\n    for_each = []\n    content {}\n  }\n}\n";
    let ran = Sandbox::with([("main.tf", main)]).tfmod("set aws_instance.a root_block_device.encrypted true");
    ran.exits(0).says("it is not set where that makes no block");
}

#[test]
fn a_value_goes_on_fitting_its_variable() {
    let object = "variable \"v\" { type = object({ a = string, b = optional(string) }) }";
    let fed = "locals {\nv = { a = 1, b = 2 }\n}\nmodule \"m\" {\nsource = \"./m\"\nv = local.v\n}";
    assert_held(&[
        ["variable \"v\" { default = null }", "", "set var.v nullable false", "both `nullable = false`"],
        ["variable \"v\" { nullable = false }", "", "set var.v default null", "both `nullable = false`"],
        [fed, object, "unset local.v a", "without `a`"],
        [
            "variable \"v\" {\ntype = map(object({ a = number }))\ndefault = { k = { a = 1 } }\n}",
            "",
            "unset var.v default.k.a",
            "without `a`",
        ],
        [
            "module \"m\" {\nsource = \"./m\"\nv = [{ a = 1 }]\n}",
            "variable \"v\" { type = list(object({ a = number })) }",
            "set module.m v '{ b = 1 }' --append",
            "without `a`",
        ],
    ]);
    Sandbox::with([("main.tf", fed), ("m/main.tf", object)]).tfmod("unset local.v b").exits(0);
}

#[test]
fn an_instance_that_is_read_exists() {
    let call = |source: &str, keys: &str| {
        format!(
            "variable \"k\" {{}}\nmodule \"m\" {{\nsource = \"{source}\"\nfor_each = {keys}\n}}\nlocals {{ x = 7 }}"
        )
    };
    let (known, output) = (call("./m", "toset([\"a\"])"), "output \"arn\" { value = 1 }");
    let counted = |read: &str| format!("resource \"terraform_data\" \"a\" {{ count = 2 }}\nlocals {{ x = {read} }}");
    assert_held(&[
        [&known, output, "replace 7 module.m.arn", "without the index"],
        [&call("./m", "var.k"), output, "replace 7 module.m.arn", "without the index"],
        [&call("a/b/c", "var.k"), "", "replace 7 module.m.arn", "may have no such key"],
        [&counted("terraform_data.a[1].id"), "", "replace 2 1", "`count` does not reach"],
    ]);
    Sandbox::with([("main.tf", known.as_str()), ("m/main.tf", output)]).tfmod("replace 7 module.m.a.arn").exits(0);
    Sandbox::with([("main.tf", counted("try(terraform_data.a[1].id, null)").as_str())]).tfmod("replace 2 1").exits(0);
}

#[test]
fn a_variable_that_is_stored_does_not_become_ephemeral() {
    for reader in [
        "output \"o\" { value = var.n }",
        "locals { n = var.n }\nresource \"terraform_data\" \"a\" { input = local.n }",
        "module \"m\" {\nsource = \"./m\"\nk = var.n\n}",
    ] {
        let root = format!("variable \"n\" {{}}\n{reader}");
        assert_held(&[[&root, "variable \"k\" {}", "set var.n ephemeral true", "it is ephemeral"]]);
    }
    Sandbox::with([("main.tf", "variable \"n\" {}\nlocals { n = var.n }")]).tfmod("set var.n ephemeral true").exits(0);
}
