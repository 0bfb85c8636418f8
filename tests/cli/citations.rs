//! A line that a finding's text names is right for the file that is on disk.

use serde_json::Value;

use crate::support::Sandbox;

const CODEMOD: &str = r#"
codemod "cite" {
  resource "acme_grows" {
    set "a" "b" "c" { value = 1 }
  }
  resource "acme_plain" {
    rename "old" { to = "plain_new" }
  }
  resource "acme_atomic" {
    atomic = true
    set "first" { value = 1 }
    rename "old" { to = "atomic_new" }
  }
  resource "acme_split" {
    extract "part" {
      to     = "acme_part"
      import = "id"
      rename "part.old" { to = "part.split_new" }
    }
  }
  resource "acme_read" {
    remove "gone" { when = true }
  }
  resource "acme_counted" {
    set "count" { value = path.module == "." ? 1 : 0 }
  }
}
"#;

const MAIN: &str = r#"provider "acme" {}

resource "acme_grows" "a" {
}

resource "acme_plain" "a" {
  old       = 1
  plain_new = 2
}

resource "acme_atomic" "a" {
  old        = 1
  atomic_new = 2
}

resource "acme_split" "a" {
  name = "a"

  part {
    old       = 1
    split_new = 2
  }
}

resource "acme_read" "a" {
  gone = 1
}

resource "acme_counted" "a" {
}

output "counted" {
  value = "id ${acme_counted.a.id}"
}
"#;

const JSON: &str =
    "{\n\n\n\n  \"output\": {\n    \"read\": {\n\n      \"value\": \"${acme_read.a.gone}\"\n    }\n  }\n}\n";

#[test]
fn lines_are_those_on_disk_after_drafts_earlier_passes_and_writing() {
    for command in ["check", "apply --dry-run", "apply"] {
        let sandbox = Sandbox::with([("cite.hcl", CODEMOD), ("main.tf", MAIN), ("more.tf.json", JSON)]);
        let ran = sandbox.tfmod(&format!("{command} -c cite.hcl --format json")).exits(1);
        let document: Value = serde_json::from_str(&ran.stdout).unwrap();
        assert_eq!(sandbox.read("main.tf") != MAIN, command == "apply");
        let cited = [
            ("acme_plain.a", "main.tf", "plain_new"),
            ("acme_atomic.a", "main.tf", "atomic_new"),
            ("acme_split.a", "main.tf", "split_new"),
            ("acme_counted.a", "main.tf", "acme_counted.a.id"),
            ("acme_read.a", "more.tf.json", "acme_read.a.gone"),
        ];
        for (subject, file, text) in cited {
            let finding = document["findings"].as_array().unwrap().iter().find(|it| it["subject"] == subject).unwrap();
            let line = sandbox.read(file).lines().position(|line| line.contains(text)).unwrap() + 1;
            let text = finding["cost"].as_str().or(finding["help"].as_str()).unwrap();
            let mut words = text.split([' ', ';', ',']);
            assert_eq!(
                words.find(|word| word.starts_with(file)),
                Some(&*format!("{file}:{line}")),
                "{command}: {finding}"
            );
        }
    }
}
