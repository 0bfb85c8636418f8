//! An edit of a list or a map is unsafe where code further on counts on what it changes.

use crate::support::Sandbox;

const BY_INDEX: &str = "resource \"terraform_data\" \"n\" {\ncount = 2\ninput = LIST[count.index]\n}\n";
const CALL: &str = "module \"m\" {\nsource = \"./m\"\nk = local.a\n}\n";

fn by_index(list: &str) -> String {
    BY_INDEX.replace("LIST", list)
}

/// Whether `command` lands without `--unsafe`, where the root has `local.a`, `root` and the module `m`.
fn is_safe(value: &str, root: &str, child: &str, command: &str) -> bool {
    let (root, child) = (format!("locals {{\na = {value}\n}}\n{root}"), format!("variable \"k\" {{}}\n{child}"));
    let sandbox = Sandbox::with([("main.tf", &root), ("m/main.tf", &child)]);
    sandbox.tfmod(command);
    let is_safe = sandbox.read("main.tf") != root;
    sandbox.tfmod(&format!("{command} --unsafe")).exits(0);
    assert_ne!(sandbox.read("main.tf"), root, "{command}");
    is_safe
}

#[test]
fn elements_do_not_move_under_code_that_reads_them_by_position() {
    let (list, take, add) = (r#"["x", "y"]"#, r#"unset locals a --element '"x"'"#, r#"set locals a '"b"' --append"#);
    let output = "output \"o\" { value = var.k }\n";
    assert!(!is_safe(list, CALL, &by_index("var.k"), take));
    assert!(!is_safe(list, &(CALL.to_owned() + &by_index("module.m.o")), output, take));
    assert!(is_safe(list, CALL, output, take));
    let keyed = r#"unset local.a dev.list --element '"x"'"#;
    let nested = r#"{ dev = { list = ["x", "y"], other = [1] } }"#;
    assert!(!is_safe(nested, &by_index("local.a[terraform.workspace].list"), "", keyed));
    assert!(is_safe(nested, &by_index("local.a[terraform.workspace].other"), "", keyed));

    assert!(!is_safe(list, &by_index("concat(local.a, [\"z\"])"), "", add));
    assert!(!is_safe(list, CALL, &by_index("sort(var.k)"), add));
    assert!(!is_safe(r#"sort(["x", "y"])"#, &by_index("local.a"), "", add));
    assert!(is_safe(list, &by_index("concat([\"z\"], local.a)"), "", add));
}

#[test]
fn a_key_stays_while_a_loop_or_another_module_may_read_it() {
    let (map, take) = ("{ dev = { size = 1, zone = 2 } }", "unset local.a dev.size");
    let each = |read: &str| format!("resource \"terraform_data\" \"e\" {{\nfor_each = local.a\ninput = {read}\n}}\n");
    assert!(!is_safe(map, &each("each.value.size"), "", take));
    assert!(is_safe(map, &each("each.value.zone"), "", take));
    assert!(!is_safe(map, "output \"o\" { value = [for v in local.a : v.size] }\n", "", take));
    assert!(!is_safe(map, CALL, "output \"o\" { value = [for v in var.k : v.size] }\n", take));
}
