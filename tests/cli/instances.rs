//! `tfmod set` and `unset` of `count` and `for_each`.

use crate::refactor::refuses;
use crate::support::Sandbox;

const INPUTS: &str = "variable \"on\" { default = true }\nlocals { names = [\"web\", \"api\"] }\n";
const SWITCH: &str = "set terraform_data.a count 'var.on ? 1 : 0'";
const NAME: &str = "set terraform_data.a for_each 'toset(local.names)'";
const NUMBER: &str = "set terraform_data.a count 2";
const DROP: &str = "unset terraform_data.a count";

fn block(header: &str, arguments: &str) -> String {
    format!("{header} {{\n  {}\n}}\n", arguments.replace("; ", "\n  "))
}

fn resource(name: &str, arguments: &str) -> String {
    block(&format!("resource \"terraform_data\" \"{name}\""), arguments)
}

fn moved(from: &str, to: &str) -> String {
    "\n".to_owned() + &block("moved", &format!("from = terraform_data.{from}; to   = terraform_data.{to}"))
}

/// A root module.
fn root(code: &str) -> Sandbox {
    Sandbox::with([("main.tf", code), ("inputs.tf", INPUTS), ("terraform.tfvars", ""), (".git/HEAD", "")])
}

/// `A` stands for the resource, which has `arguments`.
#[track_caller]
fn reads_become(arguments: &str, command: &str, reads: &[(&str, &str)]) {
    let output = |read: &str| block("output \"o\"", &format!("value = {}", read.replace('A', "terraform_data.a")));
    for (old, new) in reads {
        let sandbox = root(&resource("a", arguments));
        sandbox.write("outputs.tf", output(old));
        sandbox.tfmod(command).exits(0);
        assert_eq!(sandbox.read("outputs.tf"), output(new));
    }
}

#[test]
fn a_reader_of_a_conditional_block_takes_its_instance_or_null() {
    let reads = [
        ("A.id", "one(A[*].id)"),
        ("var.on ? A.id : \"\"", "var.on ? A[0].id : \"\""),
        ("try(A.id, \"\")", "try(A[0].id, \"\")"),
        ("A[*].id", "A[*].id"),
        ("A", "length(A) > 0 ? A[0] : null"),
    ];
    reads_become("input = 1", SWITCH, &reads);
    reads_become("input = 1", "set terraform_data.a count 1", &[("\"x${A.id}\"", "\"x${A[0].id}\"")]);
}

#[test]
fn a_reader_of_a_block_that_loses_its_key_keeps_its_shape() {
    let reads = [
        ("A[0].id", "A.id"),
        ("A.0.id", "A.id"),
        ("one(A[*].id)", "A.id"),
        ("length(A) > 0 ? A[0].id : null", "A.id"),
        ("A[*].id", "A[*].id"),
        ("A", "[A]"),
        ("\"%{if length(A) > 0~} x %{endif}\"", "\"%{if true~} x %{endif}\""),
    ];
    reads_become("count = 1", DROP, &reads);
    let reads = [("A[\"k\"].id", "A.id"), ("values(A)[*].id", "A[*].id"), ("A", "{ \"k\" = A }")];
    reads_become("for_each = toset([\"k\"])", "unset terraform_data.a for_each", &reads);
}

#[test]
fn a_swap_keeps_the_order_of_lists_and_the_keys_of_maps() {
    let both_ways = [
        ("A[1].id", "A[\"api\"].id"),
        ("A[*].id", "[for key in local.names : A[key].id]"),
        ("length(A)", "length(A)"),
        ("[for i in [1] : A[i].id]", "[for i in [1] : A[local.names[i]].id]"),
        ("\"%{for it in A}${it.id}%{endfor}\"", "\"%{for it in [for key in local.names : A[key]]}${it.id}%{endfor}\""),
    ];
    reads_become("count = 2", NAME, &both_ways);
    let keyed = "for_each = toset(local.names)";
    reads_become(keyed, NUMBER, &both_ways.map(|(old, new)| (new, old)));
    reads_become(keyed, NUMBER, &[("keys(A)", "keys({ for position, key in local.names : key => A[position] })")]);
    reads_become("for_each = { x = 1, y = 2 }", NUMBER, &[("values(A)[*].id", "A[*].id")]);
}

#[test]
fn blocks_that_read_one_another_change_together_and_a_change_back_replaces_the_moves() {
    let code = |[repeater, own, key]: [&str; 3], moves: &dyn Fn(&str) -> String| {
        let pad = " ".repeat(repeater.find('=').unwrap() - "input".len());
        let (a, b) = (format!("input{pad}= {own}"), format!("input{pad}= terraform_data.a[{key}].id"));
        [("a", a), ("b", b)]
            .map(|(name, input)| resource(name, &format!("{repeater}; {input}")) + &moves(name))
            .join("\n")
    };
    let counted = ["count = length(local.names)", "local.names[count.index]", "count.index"];
    let keyed = ["for_each = toset(local.names)", "each.value", "each.key"];
    let ends =
        |name: &str| [(0, "web"), (1, "api")].map(|(at, key)| (format!("{name}[{at}]"), format!("{name}[\"{key}\"]")));
    let there = |name: &str| ends(name).map(|(from, to)| moved(&from, &to)).concat();
    let back = |name: &str| ends(name).map(|(to, from)| moved(&from, &to)).concat();
    for line_end in ["\n", "\r\n"] {
        let sandbox = root(&code(counted, &|_| String::new()).replace('\n', line_end));
        for (argument, expected) in [
            ("for_each 'toset(local.names)'", code(keyed, &there)),
            ("count 'length(local.names)'", code(counted, &back)),
        ] {
            for _ in 0..2 {
                sandbox.tfmod(&format!("set 'terraform_data.*' {argument}")).exits(0);
                assert_eq!(sandbox.read("main.tf"), expected.replace('\n', line_end));
            }
        }
    }
}

#[test]
fn addresses_in_callers_and_tests_follow() {
    let caller =
        |to: &str| block("module \"m\"", "source = \"../m\"") + &block("import", &format!("to = {to}; id = 1"));
    let sandbox = Sandbox::with([
        ("m/main.tf", resource("a", "input = 1")),
        ("prod/main.tf", caller("module.m.terraform_data.a")),
        (".git/HEAD", String::new()),
    ]);
    sandbox.tfmod("set terraform_data.a count 1 m").exits(0);
    assert_eq!(sandbox.read("prod/main.tf"), caller("module.m.terraform_data.a[0]"));

    let overrides = |call: &str| {
        block("override_module", "target = module.m")
            + &block("override_resource", &format!("target = {call}.terraform_data.a"))
    };
    let removed = block("removed", "from = module.m.terraform_data.gone");
    sandbox.write("prod/a.tftest.hcl", overrides("module.m"));
    sandbox.write("prod/removed.tf", &removed);
    sandbox.tfmod("set module.m count 1 prod").exits(0);
    assert_eq!(
        [sandbox.read("prod/a.tftest.hcl"), sandbox.read("prod/removed.tf")],
        [overrides("module.m[0]"), removed]
    );
}

#[test]
fn what_would_fail_or_differ_for_some_input_is_unsafe() {
    let plain = resource("a", "input = 1");
    let reader = |arguments| plain.clone() + &resource("b", arguments);
    for (code, command, cost) in [
        (reader("input = \"x${terraform_data.a.id}\""), SWITCH, "null would fail in a template at main.tf:5"),
        (reader("input = upper(local.id)") + "locals { id = terraform_data.a.id }\n", SWITCH, "be given to `upper`"),
        (reader("input = upper(try(terraform_data.a.id, null))"), SWITCH, "be given to `upper`"),
        (reader("input = coalesce(terraform_data.a.id, \"\")"), SWITCH, "be given to `coalesce`"),
        (
            reader("input = terraform_data.a.id") + &resource("c", "input = \"x${terraform_data.b.input}\""),
            SWITCH,
            "template",
        ),
        (
            reader("lifecycle {; precondition { condition = terraform_data.a.id != null }; }"),
            SWITCH,
            "fail the condition",
        ),
        (resource("a", "count = 3"), NUMBER, "destroys 1 instance"),
        (plain.clone(), "set terraform_data.a count 'length(timestamp())'", "a first plan may not know"),
        (reader("lifecycle { replace_triggered_by = [terraform_data.a] }"), SWITCH, "`replace_triggered_by` at"),
        (plain.clone() + &block("import", "to = terraform_data.a; id = 1"), SWITCH, "the `import` at"),
        (plain.clone(), "set terraform_data.a count 'var.on ? 0 : 1'", "destroys `terraform_data.a` there"),
        (resource("a", "count = var.on ? 0 : 1"), DROP, "would get one there"),
        (resource("a", "count = var.n") + "variable \"n\" {}\n", DROP, "cannot be told"),
        (resource("a", "for_each = toset([\"web\", \"db\"])"), NAME, "destroys 1 instance whose key goes"),
        (resource("a", "count = 2") + &block("terraform", "required_version = \"~> 1.0.0\""), NAME, "Terraform 1.1"),
    ] {
        let sandbox = root(&code);
        refuses(&sandbox, command, 1, cost);
        sandbox.tfmod(&format!("{command} --unsafe")).exits(0);
        assert_ne!(sandbox.read("main.tf"), code);
    }
}

#[test]
fn what_cannot_follow_is_refused() {
    let (plain, counted) = (resource("a", "input = 1"), resource("a", "count = 2"));
    let trigger = "count = 2; lifecycle { replace_triggered_by = [terraform_data.a[count.index]] }";
    let import = block("import", "for_each = local.names; to = terraform_data.a[each.key]; id = each.value");
    let json = r#"{"output": {"o": {"value": "${terraform_data.a.id}"}}}"#;
    let call = block("module \"m\"", "source = \"./m\"");
    for (code, other, command, message) in [
        (counted.clone(), None, DROP, "more than one instance"),
        (plain.clone(), None, NAME, "has 2 keys"),
        (resource("a", "count = 3"), None, NAME, "`count` is 3 and `for_each` has 2 keys"),
        (resource("a", "count = 0"), None, "set terraform_data.a for_each {}", "no key is known"),
        (counted.clone(), None, "set terraform_data.a for_each 'toset([\"x\", \"x\"])'", "`for_each` has 1 key"),
        (counted.clone(), None, "set terraform_data.a count '\"abc\"'", "is no number"),
        (plain.clone(), None, "set terraform_data.a count null", "cannot be null"),
        (resource("a", "for_each = { web = { p = 1 } }; input = each.value.p"), None, NAME, "reads `each.value.p`"),
        (counted.clone(), None, "set terraform_data.a for_each 'toset([terraform.workspace, 1])'", "blocks by hand"),
        (
            resource("a", "for_each = toset(local.names)") + &resource("b", "for_each = terraform_data.a"),
            None,
            "set 'terraform_data.*' count 2",
            "change that block by itself first",
        ),
        (
            block("module \"m\"", "source = \"./m\"; j = terraform_data.b.id") + &resource("b", "input = module.m.p"),
            Some(("m/main.tf", "variable \"j\" {}\noutput \"p\" { value = 1 }\n")),
            "set module.m count 'var.on ? 1 : 0'",
            "make a cycle",
        ),
        (counted.clone(), None, "set terraform_data.a for_each local.names", "write `toset(local.names)`"),
        (plain.clone(), None, "set terraform_data.a count var.on", "write `var.on ? 1 : 0`"),
        (plain.clone(), None, "set terraform_data.a count 'length(terraform_data.a.id)'", "a cycle"),
        (counted.clone() + &resource("b", trigger), None, NAME, "write a literal one"),
        (counted.clone() + &import, None, NAME, "an `import` cannot look its new key up"),
        (counted.clone() + &moved("a[\"web\"]", "b"), None, NAME, "takes away an instance"),
        (plain.clone(), Some(("override.tf", &*counted)), NAME, "is overridden at override.tf:1"),
        (plain.clone(), Some(("main.tofu", &*plain)), SWITCH, "a `.tofu` file"),
        (plain.clone(), Some(("o.tf.json", json)), SWITCH, "does not edit JSON"),
        (
            call,
            Some(("m/main.tf", "provider \"aws\" { region = \"x\" }")),
            "set module.m count 1",
            "as m/main.tf:1 does",
        ),
    ] {
        let sandbox = root(&code);
        other.into_iter().for_each(|(name, text)| sandbox.write(name, text));
        refuses(&sandbox, &format!("{command} --unsafe"), 1, message);
    }
}

#[test]
fn keys_come_from_each_environment_or_from_state() {
    let command = "set terraform_data.a for_each 'toset(var.names)'";
    let code = "variable \"names\" {}\n".to_owned()
        + &resource("a", "count = length(var.names); input = var.names[count.index]");
    let moves = moved("a[0]", "a[\"y\"]") + &moved("a[1]", "a[\"x\"]");

    let sandbox = root(&code);
    sandbox.write("dev.tfvars", "names = [\"x\"]\n");
    sandbox.write("prod.tfvars", "names = [\"y\", \"x\"]\n");
    refuses(&sandbox, command, 1, "environments disagree on the key of the instance at index 0");
    sandbox.write("dev.tfvars", "names = [\"y\"]\n");
    sandbox.tfmod(command).exits(0);
    assert!(sandbox.read("main.tf").ends_with(&moves));

    let sandbox = root(&code);
    refuses(&sandbox, command, 1, "`--var-file`, or give each root's state with `--state`");
    let instance =
        |at, name| serde_json::json!({"index_key": at, "attributes": {"input": {"value": name, "type": "string"}}});
    let stored = serde_json::json!({"mode": "managed", "type": "terraform_data", "name": "a", "instances": [instance(0, "y"), instance(1, "x")]});
    sandbox.write("pulled.json", serde_json::json!({"version": 4, "resources": [stored]}).to_string());
    let command = format!("{command} --state pulled.json");
    sandbox.write("terraform.tfvars", "names = [\"x\", \"y\"]\n");
    refuses(&sandbox, &command, 1, "the code and a state disagree");
    sandbox.write("terraform.tfvars", "");
    sandbox.tfmod(&command).exits(0);
    assert!(sandbox.read("main.tf").ends_with(&moves));
}

#[test]
fn a_block_that_is_switched_off_still_has_its_keys() {
    let output = |key| block("output \"o\"", &format!("value = try(terraform_data.a[{key}].id, terraform_data.b.id)"));
    for files in [&["dev.tfvars"][..], &["dev.tfvars", "prod.tfvars"]] {
        let code = "variable \"wanted\" {}\n".to_owned() + &resource("b", "input = 1");
        let sandbox = root(&(code + &resource("a", "count = var.wanted ? 1 : 0")));
        files.iter().for_each(|file| sandbox.write(file, format!("wanted = {}\n", *file == "prod.tfvars")));
        sandbox.write("outputs.tf", output("0"));
        sandbox.tfmod("set terraform_data.a for_each 'var.wanted ? toset([\"k\"]) : toset([])'").exits(0);
        assert!(sandbox.read("main.tf").ends_with(&moved("a[0]", "a[\"k\"]")));
        assert_eq!(sandbox.read("outputs.tf"), output("\"k\""));
    }
}

#[test]
fn the_values_of_a_map_may_hold_nulls_and_collections() {
    let rules =
        block("variable \"rules\"", "default = { b = { port = null, tags = {} }, a = { port = 1, tags = {} } }");
    let sandbox = root(&(rules + &resource("a", "for_each = var.rules; input = [each.value.port, each.value.tags]")));
    sandbox.tfmod("set terraform_data.a count 'length(var.rules)'").exits(0);
    assert!(sandbox.read("main.tf").contains("[values(var.rules)[count.index].port, values("));
}

#[test]
fn the_index_of_a_reader_that_is_switched_is_the_first() {
    let code = |input| {
        let unused = "triggers_replace = [for it in var.on ? [1] : [] : local.undeclared]";
        resource("b", &format!("count            = var.on ? 1 : 0; input            = {input}; {unused}"))
    };
    for read in ["terraform_data.a[count.index].id", "element(terraform_data.a[*].id, count.index)"] {
        let sandbox = root(&resource("a", "count = 1"));
        sandbox.write("b.tf", code(read));
        sandbox.write("inputs.tf", "variable \"on\" {}\n");
        sandbox.tfmod(DROP).exits(0);
        assert_eq!(sandbox.read("b.tf"), code("terraform_data.a.id"));
    }
}

#[test]
fn a_value_keeps_the_type_that_a_conditional_gives_it() {
    for (map, read) in
        [("{ x = 1, y = 2 }", "values(local.all)[count.index]"), ("{ x = 1, y = \"2\" }", "(var.on ? local.all : {})[")]
    {
        let code = format!("locals {{ all = {map} }}\n")
            + &resource("a", "for_each = var.on ? local.all : {}; input = each.value");
        let sandbox = root(&code);
        sandbox.tfmod("set terraform_data.a count 'var.on ? 2 : 0'").exits(0);
        assert!(sandbox.read("main.tf").contains(read), "{}", sandbox.read("main.tf"));
    }
}

#[test]
fn a_map_that_was_written_in_for_each_is_named_and_not_copied() {
    let sandbox = root(&resource("a", "for_each = {;   x = { p = 1 } # port; }; input = [each.value.p, each.value.p]"));
    sandbox.tfmod("set terraform_data.a count 1").exits(0);
    let text = sandbox.read("main.tf");
    assert_eq!(["p = 1", "# port", "local.terraform_data_a["].map(|it| text.matches(it).count()), [1, 1, 2], "{text}");
}

#[test]
fn an_output_follows_the_key_of_its_call_after_a_dot() {
    let sandbox =
        root(&(block("module \"m\"", "source = \"./m\"") + &block("output \"o\"", "value = module.m[\"id\"]")));
    sandbox.write("m/main.tf", block("output \"id\"", "value = 1"));
    refuses(&sandbox, "set output.o value 'module.m[\"id\"][0]'", 1, "only after a dot");
    sandbox.tfmod("set module.m count 1").exits(0);
    assert!(sandbox.read("main.tf").contains("value = module.m[0].id\n"));
}

#[test]
fn a_condition_that_reads_only_the_index_keeps_its_count() {
    let check = "lifecycle {; precondition {; condition = count.index < 5; error_message = \"No.\"; }; }";
    refuses(&root(&resource("a", &format!("count = 1; {check}"))), DROP, 1, "that reads nothing");
}
