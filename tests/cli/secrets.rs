//! No report holds a value from a variable file.

use crate::support::Sandbox;

const FORMATS: [&str; 5] = ["human", "json", "sarif", "github", "markdown"];

/// Runs `command` in each format, dry and for real, and gives all that is printed but the dry run's patch.
fn reports(files: &[(&str, &str)], command: &str) -> Vec<String> {
    let run = |(format, mode)| {
        let ran = Sandbox::with(files.iter().copied()).tfmod(&format!("{command} --format {format} {mode}"));
        if (format, mode) == ("human", "--dry-run") { ran.stderr } else { ran.stdout + &ran.stderr }
    };
    FORMATS.into_iter().flat_map(|format| [(format, "--dry-run"), (format, "")]).map(run).collect()
}

#[test]
fn a_rename_shows_the_names_in_a_variable_file_and_no_value() {
    let native = "# was s3cret\npw = \"s3cret\" # s3cret\nother = {\n  s3cret = <<E\ns3cret\nE\n}\n";
    let files = [
        ("a.auto.tfvars", native),
        ("a.auto.tfvars.json", r#"{"other":{"s3cret":1},"pw":"s3cret"}"#),
        ("a.auto.tfvars", "pw = \"s3cret\nother = s3cret(\n"),
    ];
    for file in files {
        let files = [("main.tf", "variable \"pw\" {}\nvariable \"other\" {}\n"), file];
        let texts = reports(&files, "rename var.pw password");
        texts.iter().for_each(|text| assert!(!text.contains("s3cret"), "{text}"));
        assert!(texts.concat().contains(file.0), "{texts:?}");
    }

    let sandbox = Sandbox::with([("main.tf", "variable \"pw\" {}\nvariable \"other\" {}\n"), files[0]]);
    assert!(sandbox.tfmod("rename var.pw password -n --format markdown").stdout.contains("+password = (hidden)"));
    let ran = sandbox.tfmod("rename var.pw password --dry-run").exits(0);
    sandbox.git_apply(&ran.stdout_bytes);
    assert!(sandbox.read(files[0].0).contains("password = \"s3cret\""));
}

#[test]
fn evidence_names_no_key_from_a_variable_file() {
    let module = r#"variable "tenants" {}

resource "acme_acl" "a" {
  for_each = var.tenants
  dynamic "rules" {
    for_each = each.value
    content {
      port = rules.value
    }
  }
  lifecycle {
    ignore_changes = [rules[*].port]
  }
}
"#;
    let texts = reports(&[("main.tf", module), ("terraform.tfvars", "tenants = { s3cret = [1, 2] }\n")], "apply");
    texts.iter().for_each(|text| assert!(!text.contains("s3cret"), "{text}"));
    assert!(texts[0].contains("2 from each.value"), "{}", texts[0]);
}
