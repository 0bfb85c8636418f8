//! What the commands for bulk edits share: addresses, typed code, and the codemod that each stands for.

use crate::support::Sandbox;

const CODE: &str = r#"terraform {
  backend "local" {}
}

terraform {
  mark = 1
}

provider "acme" {
  mark = 1
}

provider "acme" {
  alias = "east"
  mark  = 1
}

variable "web" {
  mark = 1
}

locals {
  web = { mark = 1 }
  db  = { mark = 1 }
}

resource "acme_server" "web" {
  mark = 1
}

resource "acme_server" "db" {
  mark = 1
}

data "acme_server" "web" {
  mark = 1
}

module "web" {
  source = "acme/web/acme"
  mark   = 1
}

module "db" {
  source = "acme/db/acme"
  mark   = 1
}

output "web" {
  value = 1
  mark  = 1
}
"#;

/// The lines of [`CODE`] that a command changes.
fn changed(arguments: &[&str]) -> Vec<usize> {
    let sandbox = Sandbox::with([("main.tf", CODE)]);
    sandbox.run(&[&["set", arguments[0], "mark", "2", "--unsafe"], &arguments[1..]].concat()).exits(0);
    let after = sandbox.read("main.tf");
    assert_eq!(after.lines().count(), CODE.lines().count());
    (1..).zip(CODE.lines().zip(after.lines())).filter(|(_, (old, new))| old != new).map(|(line, _)| line).collect()
}

#[test]
fn an_address_matches_its_own_kind_and_name() {
    let cases: [(&[&str], &[usize]); 10] = [
        (&["acme_server.web"], &[28]),
        (&["acme_*.{web,db}"], &[28, 32]),
        (&["*.d?"], &[32]),
        (&["data.*.web"], &[36]),
        (&["module.*"], &[41, 46]),
        (&["module.*", "--source", "*/db/*"], &[46]),
        (&["provider.acme"], &[10, 15]),
        (&["provider.acme.east"], &[15]),
        (&["local.db"], &[24]),
        (&["local.*"], &[23, 24]),
    ];
    for (arguments, lines) in cases {
        assert_eq!(changed(arguments), lines, "{arguments:?}");
    }
}

#[test]
fn a_mistake_in_an_address_or_a_value_is_an_error_and_changes_nothing() {
    let cases = [
        (["acme_server.wbe", "1"], "did you mean `acme_server.web`?"),
        (["acme_server", "1"], "is not an address"),
        (["acme_server.web[0]", "1"], "drop the brackets"),
        (["module.web.acme_server.web", "1"], "is inside a module"),
        (["acme_server.{web", "1"], "is not a pattern"),
        (["acme_server.web", "1 +* 2"], "at `* 2`"),
        (["acme_server.web", "1\n}\nresource \"a_b\" \"c\" {"], "is not an HCL expression"),
        (["acme_server.web", "\"a\" \"b\""], "is not an HCL expression"),
    ];
    let sandbox = Sandbox::with([("main.tf", CODE)]);
    for ([address, value], message) in cases {
        sandbox.run(&["set", address, "mark", value]).exits(2).says(message);
        assert_eq!(sandbox.read("main.tf"), CODE);
    }
}

#[test]
fn the_printed_codemod_does_what_the_command_does() {
    let commands: [&[&str]; 4] = [
        &["set", "module.*", "mark", "{\n  a = \"$${b} \\\" # c\"\n}", "--source", "*/db/*"],
        &["unset", "acme_server.*", "mark", "--when", "old == 1"],
        &["replace", "{ mark = $N }", "[\"${$N}\"]"],
        &["remove", "local.db"],
    ];
    for command in commands {
        let [direct, by_file] = [(); 2].map(|()| Sandbox::with([("main.tf", CODE)]));
        direct.run(command).exits(0);
        by_file.write("edit.hcl", by_file.run(&[command, &["--print-codemod"]].concat()).exits(0).stdout);
        assert_eq!(by_file.read("main.tf"), CODE);
        by_file.tfmod("apply -c edit.hcl").exits(0);
        assert_ne!(direct.read("main.tf"), CODE, "{command:?}");
        assert_eq!(direct.read("main.tf"), by_file.read("main.tf"), "{command:?}");
    }
}
