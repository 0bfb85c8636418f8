//! Edits that would break a provider's rules on which arguments need or exclude one another.

use crate::support::Sandbox;

const FILE: &str = "local_file";
const LAMBDA: &str = "aws_lambda_function";
const GROUP: &str = "aws_autoscaling_group";
const OBJECT: &str = "google_storage_bucket_object";
const VM: &str = "google_compute_instance";
const DYNAMIC: &str = "dynamic \"launch_template\" {\nfor_each = var.maybe[*]\ncontent {}\n}";

fn sandbox(type_name: &str, body: &str) -> Sandbox {
    let code = format!("variable \"maybe\" {{ default = null }}\nresource \"{type_name}\" \"x\" {{\n{body}\n}}\n");
    Sandbox::with([("main.tf", code)])
}

/// `edit` is a command without its address.
fn command(type_name: &str, edit: &str) -> String {
    edit.replacen(' ', &format!(" {type_name}.x "), 1)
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

#[test]
fn an_edit_that_surely_breaks_a_rule_is_refused() {
    for (type_name, body, edit, reason) in [
        (FILE, "content = 1", "unset content", "with none of `content`, `content_base64`"),
        (FILE, "content = 1", "set content null", "with none of `content`"),
        (FILE, "content = 1", "set source 1", "take `content` out too"),
        (FILE, "content = 1\nsource = null", "set source 1", "set `source` beside `content`"),
        (OBJECT, "content = 1", "set source 1", "google 7.33.0 takes only one"),
        (LAMBDA, "s3_bucket = 1\ns3_key = 1", "unset s3_key", "take `s3_bucket` out too"),
        ("aws_db_instance", "", "set password_wo 1", "set `password_wo_version` too"),
        (GROUP, "launch_configuration = 1", "set launch_template.id 1", "beside `launch_configuration`"),
        (GROUP, "launch_template {}", "unset launch_template", "with none of `launch_configuration`"),
        (VM, "boot_disk { auto_delete = true }", "unset boot_disk.auto_delete", "none of `boot_disk.auto_delete`"),
    ] {
        assert_held(&sandbox(type_name, body), &format!("{} --unsafe", command(type_name, edit)), reason);
    }
}

#[test]
fn an_edit_that_may_break_a_rule_is_unsafe() {
    for (type_name, body, edit, reason) in [
        (FILE, "content = var.maybe", "set source 1", "may set `source` beside `content`"),
        (FILE, "content = 1", "set source var.maybe", "may set `source` beside `content`"),
        (FILE, "content = var.maybe\nsource = var.maybe", "unset source", "may leave local_file.x with none of"),
        ("aws_db_instance", "password_wo_version = var.maybe", "set password_wo 1", "without `password_wo_version`"),
        (GROUP, DYNAMIC, "set launch_configuration 1", "may set `launch_configuration` beside `launch_template`"),
    ] {
        let (sandbox, command) = (sandbox(type_name, body), command(type_name, edit));
        assert_held(&sandbox, &command, reason);
        assert_made(&sandbox, &format!("{command} --unsafe"));
    }
}

#[test]
fn an_edit_that_breaks_no_more_rules_is_safe() {
    for (type_name, body, edit) in [
        (FILE, "content = 1", "set content 2"),
        (FILE, "content = 1\nsource = 1", "set content 2"),
        (FILE, "content = 1\nsource = 1", "unset source"),
        (FILE, "content = null", "set source 1"),
        (FILE, "content = null", "unset content"),
        (FILE, "", "set file_permission 644"),
        (LAMBDA, "s3_bucket = 1", "set s3_key 1"),
        ("aws_instance", "ami = 1\nlaunch_template {}", "unset ami"),
    ] {
        assert_made(&sandbox(type_name, body), &command(type_name, edit));
    }
}

#[test]
fn one_codemod_can_swap_alternatives() {
    let remove = "remove \"content\" { when = true }";
    let set = "set \"source\" { value = \"f\" }";
    for (first, second) in [(remove, set), (set, remove)] {
        let sandbox = sandbox(FILE, "content = 1");
        let steps = format!("resource \"local_file\" {{\n{first}\n{second}\n}}");
        sandbox.write("swap.hcl", format!("codemod \"swap\" {{\ndescription = \"Swap\"\n{steps}\n}}\n"));
        sandbox.tfmod("apply -c ./swap.hcl").exits(0);
        let code = sandbox.read("main.tf");
        assert!(code.contains("source") && !code.contains("content"), "{code}");
    }
}

#[test]
fn an_override_counts() {
    let sandbox = sandbox(FILE, "");
    sandbox.write("override.tf", "resource \"local_file\" \"x\" { content = 1 }");
    assert_held(&sandbox, "set local_file.x source 1 --unsafe", "beside `content`");
}

#[test]
fn a_provider_that_is_newer_than_the_rules_leaves_a_doubt() {
    let sandbox = sandbox(FILE, "content = 1");
    sandbox.write("versions.tf", "terraform {\nrequired_providers {\nlocal = { version = \">= 2.99\" }\n}\n}");
    assert_held(&sandbox, "unset local_file.x content", "may leave");
    assert_made(&sandbox, "unset local_file.x content --unsafe");
}
