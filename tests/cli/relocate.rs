//! `tfmod move`.

use crate::refactor::refuses;
use crate::support::Sandbox;

const ROOT: &str = r#"variable "cidr" {
  description = "The whole range"
  type        = string
}

locals {
  zones = 2
}

resource "aws_vpc" "this" {
  cidr_block = var.cidr
}

# One in each zone, für alle.
resource "aws_subnet" "private" {
  count      = local.zones
  vpc_id     = aws_vpc.this.id
  cidr_block = cidrsubnet(var.cidr, 8, count.index)
}

output "subnets" {
  value = aws_subnet.private[*].id
}
"#;

const EXTRACTED: [(&str, &str); 5] = [
    (
        "main.tf",
        r#"variable "cidr" {
  description = "The whole range"
  type        = string
}

resource "aws_vpc" "this" {
  cidr_block = var.cidr
}

module "net" {
  source = "./net"

  cidr   = var.cidr
  vpc_id = aws_vpc.this.id
}

output "subnets" {
  value = module.net.private_subnet_ids
}
"#,
    ),
    ("moved.tf", "moved {\n  from = aws_subnet.private\n  to   = module.net.aws_subnet.private\n}\n"),
    (
        "net/main.tf",
        r#"locals {
  zones = 2
}

# One in each zone, für alle.
resource "aws_subnet" "private" {
  count      = local.zones
  vpc_id     = var.vpc_id
  cidr_block = cidrsubnet(var.cidr, 8, count.index)
}
"#,
    ),
    ("net/outputs.tf", "output \"private_subnet_ids\" {\n  value = aws_subnet.private[*].id\n}\n"),
    (
        "net/variables.tf",
        r#"variable "cidr" {
  description = "The whole range"
  type        = string
}

variable "vpc_id" {
  type = string
}
"#,
    ),
];

const CALL: &str = "module \"m\" {\n  source = \"./m\"\n}\n";
const PLAIN: &str = "resource \"terraform_data\" \"a\" {}\n";

fn tree(root: &str, child: &str) -> Sandbox {
    Sandbox::with([("main.tf", root), ("m/main.tf", child), (".git/HEAD", "")])
}

#[test]
fn a_new_module_gets_plain_names_in_the_usual_files_by_command_or_by_codemod() {
    let codemod = "codemod \"x\" {\n  move \"aws_subnet.*\" {\n    to = \"module.net\"\n    new = \"net\"\n  }\n}\n";
    for (command, line_end) in [("move 'aws_subnet.*' module.net --new net", "\r\n"), ("apply -c ./x.hcl", "\n")] {
        let sandbox = Sandbox::with([("main.tf", ROOT.replace('\n', line_end)), ("x.hcl", codemod.to_owned())]);
        sandbox.tfmod(command).exits(0);
        for (path, text) in EXTRACTED {
            assert_eq!(sandbox.read(path), text.replace('\n', line_end), "{path} after {command}");
        }
        assert_eq!(sandbox.files().len(), EXTRACTED.len() + 1);
    }
}

#[test]
fn a_move_back_takes_out_its_wiring_and_turns_its_block_round() {
    let sandbox = Sandbox::with(EXTRACTED);
    sandbox.tfmod("move module.net.aws_subnet.private .").exits(0);
    let text = sandbox.read("main.tf");
    assert!(text.contains("module \"net\" {\n  source = \"./net\"\n}\n"), "{text}");
    assert!(
        text.contains("vpc_id     = aws_vpc.this.id") && text.contains("value = aws_subnet.private[*].id"),
        "{text}"
    );
    assert_eq!(
        sandbox.read("moved.tf"),
        "moved {\n  from = module.net.aws_subnet.private\n  to   = aws_subnet.private\n}\n"
    );
}

#[test]
fn a_move_to_a_file_takes_comments_and_needs_no_moved_block() {
    let sandbox = Sandbox::with([("main.tf", ROOT)]);
    sandbox.tfmod("move aws_subnet.private subnets.tf").exits(0);
    let block = &ROOT[ROOT.find("# One").unwrap()..ROOT.find("\noutput").unwrap()];
    assert_eq!(sandbox.read("subnets.tf"), block);
    assert_eq!(sandbox.read("main.tf"), ROOT.replace(&format!("{block}\n"), ""));
    let once = sandbox.files();
    sandbox.tfmod("move aws_subnet.private subnets.tf").exits(0);
    assert_eq!(sandbox.files(), once);
}

#[test]
fn a_bad_request_names_its_cause() {
    let sandbox = tree(&format!("{PLAIN}{CALL}variable \"v\" {{}}\nmodule \"far\" {{ source = \"a/b/c\" }}\n"), PLAIN);
    for (arguments, message) in [
        ("terraform_data.b module.m", "did you mean"),
        ("terraform_data.a module.m", "exists already; rename one of the two first"),
        ("terraform_data.a module.other", "`--new DIR` makes a module"),
        ("terraform_data.a module.n --new m", "exists already; choose another directory"),
        ("terraform_data.a module.m --new n", "leave out `--new`"),
        ("terraform_data.a module.far", "is not a local module"),
        ("terraform_data.a m/main.tf", "name its call"),
        ("terraform_data.a override.tf", "is not a destination"),
        ("'terraform_data.a[0]' module.m", "drop the brackets"),
        ("var.v module.m", "belongs to its module"),
    ] {
        refuses(&sandbox, &format!("move {arguments}"), 2, message);
    }
}

#[test]
fn what_terraform_cannot_express_or_would_change_another_caller_is_refused() {
    let triggered =
        "resource \"terraform_data\" \"b\" {\n  lifecycle { replace_triggered_by = [terraform_data.a] }\n}\n";
    let between = "resource \"terraform_data\" \"b\" { input = terraform_data.a.id }\n";
    let waiting = "module \"m\" {\n  source     = \"./m\"\n  depends_on = [terraform_data.b]\n}\n";
    for (rest, message) in [
        (format!("{CALL}{}", CALL.replace("\"m\"", "\"n\"")), "also serves `module.n`"),
        (CALL.replace("\n}", "\n  count  = 2\n}"), "has `count`"),
        (format!("{CALL}{triggered}"), "move both, or neither"),
    ] {
        refuses(&tree(&format!("{PLAIN}{rest}"), "locals {}\n"), "move terraform_data.a module.m", 1, message);
    }
    refuses(&tree(&format!("{PLAIN}{waiting}{between}"), "locals {}\n"), "move terraform_data.a module.m", 2, "cycle");
}

#[test]
fn a_move_after_a_change_of_type_waits_for_that_to_be_applied() {
    let retyped = "moved {\n  from = null_resource.a\n  to   = terraform_data.a\n}\n";
    let sandbox = tree(&format!("{PLAIN}{retyped}{CALL}"), "locals {}\n");
    refuses(&sandbox, "move terraform_data.a module.m", 1, "still has `null_resource.a`");
    sandbox.tfmod("move terraform_data.a module.m --unsafe").exits(0);
    assert!(sandbox.read("m/main.tf").contains(PLAIN));
}

#[test]
fn a_move_that_changes_when_data_is_read_or_what_a_test_stands_in_for_is_unsafe() {
    let data = |body: &str| format!("data \"t_data\" \"d\" {{\n  {body}\n}}\n");
    let waiting = CALL.replace("\n}", "\n  depends_on = [terraform_data.a]\n}");
    let named = "resource \"t_thing\" \"a\" { name = 1 }\n".to_owned() + &data("name = t_thing.a.name");
    for (code, address, cost) in [
        (format!("{PLAIN}{waiting}{}", data("x = 1")), "data.t_data.d", "would wait for `terraform_data.a`"),
        (format!("{PLAIN}{CALL}{}", data("depends_on = [module.m]")), "terraform_data.a", "would wait for"),
        (format!("{CALL}{named}"), "t_thing.a", "would no longer wait for `t_thing.a`"),
    ] {
        refuses(&tree(&code, "locals {}\n"), &format!("move {address} module.m"), 1, cost);
    }
    let sandbox =
        tree(&format!("{PLAIN}{waiting}{}", CALL.replace('m', "k").replace("kodule", "module")), "locals {}\n");
    sandbox.write("k/main.tf", "provider \"aws\" { region = \"x\" }\n");
    refuses(&sandbox, "move module.k module.m --unsafe", 1, "configures a provider");

    let sandbox = tree(&format!("{PLAIN}{CALL}"), "locals {}\n");
    sandbox.write("tests/a.tftest.hcl", "override_module {\n  target = module.m\n}\n");
    refuses(&sandbox, "move terraform_data.a module.m", 1, "stands in for all of `module.m`");
}

#[test]
fn a_heredoc_keeps_its_line_ends() {
    let code = "resource \"terraform_data\" \"a\" {\n  input = <<EOT\nhi\nEOT\n}\n";
    let sandbox = Sandbox::with([("main.tf", code), ("other.tf", "locals {}\r\n")]);
    refuses(&sandbox, "move terraform_data.a other.tf", 1, "other line ends");
    sandbox.tfmod("move terraform_data.a new.tf").exits(0);
}

#[test]
fn an_argument_that_is_no_longer_passed_becomes_a_local_with_its_comments() {
    let call = CALL.replace("\n}", "\n\n  # Above.\n  size = 3 # Beside.\n  step = -1\n}");
    let child = "variable \"size\" {}\nvariable \"step\" {}\nresource \"terraform_data\" \"a\" {\n  input = [var.size, var.step[*]]\n}\n";
    let sandbox = tree(&call, child);
    sandbox.tfmod("move module.m.terraform_data.a .").exits(0);
    let text = sandbox.read("main.tf");
    assert!(text.contains("locals {\n  # Above.\n  size = 3 # Beside.\n  step = -1\n}"), "{text}");
    assert!(text.contains("[local.size, local.step[*]]"), "{text}");
}

#[test]
fn a_module_that_all_has_left_keeps_a_file() {
    let sandbox = tree(&format!("{PLAIN}output \"id\" {{ value = terraform_data.a.id }}\n"), "");
    sandbox.tfmod("move terraform_data.a module.n --new n").exits(0);
    sandbox.tfmod("move module.n.terraform_data.a module.k --new k").exits(0);
    assert_eq!(sandbox.read("n/main.tf"), "");
}

#[test]
fn a_call_that_passes_a_default_provider_on_is_passed_it() {
    let settings = "terraform {\n  required_providers {\n    null = { source = \"hashicorp/null\" }\n  }\n}\n";
    let call = CALL.replace("\n}", "\n  providers = { null = null }\n}");
    let sandbox = tree(&format!("{settings}{call}"), settings);
    sandbox.tfmod("move module.m module.n --new n").exits(0);
    assert!(sandbox.read("main.tf").contains("  providers = {\n    null = null\n  }\n"), "{}", sandbox.read("main.tf"));

    let sandbox = tree(CALL, &format!("{settings}module \"k\" {{\n  source = \"../k\"\n}}\n"));
    sandbox.write("k/main.tf", settings);
    refuses(&sandbox, "set module.k providers '{ null = null }'", 1, "to name it in `providers`");
}
