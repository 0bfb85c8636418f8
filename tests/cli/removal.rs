//! `tfmod remove`, `rename --all`, `set --declare` and `unused`: what the snapshot cases cannot hold.

use crate::support::Sandbox;

#[test]
fn a_bad_request_names_its_cause() {
    let sandbox = Sandbox::with([("main.tf", "variable \"region\" {}\n\nmodule \"a\" {\n  source = \"./a\"\n}\n")]);
    let before = sandbox.files();
    for (command, message) in [
        ("remove var.regoin", "did you mean `var.region`?"),
        ("remove var.region --forget", "only a resource or a module call"),
        ("rename var.regoin location --all", "did you mean `var.region`?"),
        ("rename var.region 'a\" }' --all", "is not a valid name"),
        ("rename var.region location . a", "add `--all`"),
        ("rename var.region location --print-codemod", "--all"),
        ("set module.a count 1 --declare", "reserves the name `count`"),
        ("set var.region size 1 --declare", "does not apply to a `variable` block"),
        ("set module.a size 1 --declare --type 'list(nmber)'", "is not a type"),
        ("set module.a size 1 --declare --type string --default '[1]'", "the default is no `string`"),
        ("remove check.c", "is not an address"),
        ("set module.a size 1 --declare --default var.region", "cannot refer to anything"),
    ] {
        sandbox.tfmod(command).exits(2).says(message);
    }
    assert_eq!(sandbox.files(), before);
}

#[test]
fn the_printed_codemod_does_what_the_command_does() {
    let files =
        [("main.tf", "module \"a\" {\n  source = \"./a\"\n  old    = 1\n}\n"), ("a/main.tf", "variable \"old\" {}\n")];
    for command in ["remove var.old", "rename var.old new --all", "set module.a size 1 --declare"] {
        let (commanded, applied) = (Sandbox::with(files), Sandbox::with(files));
        for sandbox in [&commanded, &applied] {
            sandbox.write("printed.hcl", sandbox.tfmod(&format!("{command} --print-codemod")).exits(0).stdout);
        }
        commanded.tfmod(command).exits(0);
        applied.tfmod("apply -c ./printed.hcl").exits(0);
        assert_eq!(commanded.files(), applied.files());
        assert_ne!(applied.read("main.tf"), files[0].1);
    }
}

#[test]
fn no_report_shows_a_value_that_goes() {
    for format in ["human", "json", "sarif", "markdown", "github"] {
        let sandbox =
            Sandbox::with([("main.tf", "variable \"old\" {}\n"), ("a.tfvars", "old = \"hunter2\" # hunter2\n")]);
        let ran = sandbox.tfmod(&format!("remove var.old --format {format}")).exits(0);
        assert!(!(ran.stdout + &ran.stderr).contains("hunter2"), "{format}");
        assert_eq!(sandbox.read("a.tfvars"), "");
    }
}

#[test]
fn a_chain_longer_than_the_engine_has_passes_goes_whole() {
    let chain: String = (1..1000).map(|link| format!("  l{link} = local.l{}\n", link - 1)).collect();
    let sandbox = Sandbox::with([("main.tf", ""), ("locals.tf", &*format!("locals {{\n  l0 = 0\n{chain}}}\n"))]);
    sandbox.tfmod("apply -c unused").exits(0).says("and 996 more");
    assert!(!sandbox.path().join("locals.tf").exists());
}

#[cfg(unix)]
#[test]
fn a_linked_file_keeps_what_any_of_its_modules_reads_and_is_never_deleted() {
    let shared = "locals {\n  read = 1\n  idle = 2\n}\n";
    let sandbox = Sandbox::with([
        (".git/HEAD", ""),
        ("a/common.tf", shared),
        ("a/main.tf", ""),
        ("b/main.tf", "output \"a\" {\n  value = local.read\n}\n"),
    ]);
    std::os::unix::fs::symlink("../a/common.tf", sandbox.path().join("b/common.tf")).unwrap();
    let ran = sandbox.tfmod("apply -c unused a").exits(1).says("tfmod remove local.idle");
    assert!(!ran.stderr.contains("local.read"), "{}", ran.stderr);
    assert_eq!(sandbox.read("a/common.tf"), shared);

    sandbox.write("b/main.tf", "");
    sandbox.tfmod("remove 'local.*'").exits(0);
    assert_eq!(sandbox.read("b/common.tf"), "");
}

#[test]
fn what_would_break_a_plan_or_a_reader_is_unsafe() {
    let call = "module \"a\" {\n  source = \"../a\"\n}\n";
    let pinned = format!("terraform {{\n  required_version = \"~> 1.5.0\"\n}}\n{call}");
    let passing = "provider \"null\" {}\nmodule \"a\" {\n  source    = \"../a\"\n  providers = { null = null }\n}\n";
    let alias = "provider \"null\" {\n  alias = \"x\"\n}\nremoved {\n  from = null_resource.a\n}\n";
    let checked = "output \"o\" {\n  value = 1\n  precondition {}\n}\n";
    for (command, folder, caller, module, cost) in [
        ("module.a --forget", "live", call, "provider \"null\" {}\n", "without the provider"),
        ("terraform_data.a --forget", "live", &pinned, "resource \"terraform_data\" \"a\" {}\n", "rules out"),
        ("provider.null", "live", passing, "", "may pass it on"),
        ("provider.null.x", "live", alias, "", "while a state still has"),
        ("terraform", "live", "terraform {\n  encryption {}\n}\n", "", "encrypted state"),
        ("output.o", "examples", call, "output \"o\" {\n  value = 1\n}\n", "only examples and tests"),
        ("output.o", "live", call, checked, "precondition"),
    ] {
        let sandbox = Sandbox::with([(&*format!("{folder}/main.tf"), caller), ("a/main.tf", module)]);
        let before = sandbox.files();
        sandbox.tfmod(&format!("remove {command}")).exits(1).says(cost);
        assert_eq!(sandbox.files(), before);
    }
}

#[test]
fn only_a_module_that_is_certainly_for_old_opentofu_gets_a_removed_block_with_no_lifecycle() {
    let lock = |host| format!("provider \"registry.{host}/hashicorp/null\" {{\n  version = \"3.2.0\"\n}}\n");
    let (own, mixed) = (lock("opentofu.org"), lock("opentofu.org") + &lock("terraform.io"));
    for (names, lock, versions, is_bare) in [
        (&["main.tofu"][..], "", "~> 1.8.0", true),
        (&["main.tf"], &own, "~> 1.8.0", true),
        (&["main.tf"], &own, ">= 1.8", false),
        (&["main.tf"], "", "~> 1.8.0", false),
        (&["main.tf"], &mixed, "~> 1.8.0", false),
        (&["main.tf", "main.tofu"], &own, "~> 1.8.0", false),
    ] {
        let code =
            format!("terraform {{\n  required_version = \"{versions}\"\n}}\n\nresource \"null_resource\" \"a\" {{}}\n");
        let sandbox = Sandbox::with(names.iter().map(|name| (name, &code)));
        sandbox.write(".terraform.lock.hcl", lock);
        sandbox
            .tfmod(if is_bare { "remove null_resource.a --forget" } else { "remove null_resource.a --forget --unsafe" })
            .exits(0);
        let text = sandbox.read(names[0]);
        assert_eq!(text.contains("destroy = false"), !is_bare, "{text}");
        assert_eq!(text.contains(versions) && text.ends_with("removed {\n  from = null_resource.a\n}\n"), is_bare);
    }
}
