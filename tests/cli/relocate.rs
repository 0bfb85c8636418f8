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
