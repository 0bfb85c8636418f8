use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::output;
use crate::report::printable;
use crate::syntax::is_identifier;

const CODEMOD: &str = r#"codemod "NAME" {
  description = "Say here what it does"

  # A selector chooses blocks, and its steps run on each in order.
  resource "acme_server" {
    rename "size" { to = "tier" }
  }

  select "*" {
    replace {
      pattern = "lookup($MAP, $KEY)"
      with    = "$MAP[$KEY]"
    }
  }
}
"#;

const BEFORE: &str = r#"variable "sizes" {}

resource "acme_server" "web" {
  size = lookup(var.sizes, "web")
}

output "web" {
  value = acme_server.web.size
}
"#;

const AFTER: &str = r#"variable "sizes" {}

resource "acme_server" "web" {
  tier = var.sizes["web"]
}

output "web" {
  value = acme_server.web.tier
}
"#;

/// Start a codemod: a new directory with a codemod file, and a case that `tfmod test` passes
#[derive(clap::Args)]
pub struct Args {
    /// The directory to make, whose last part names the codemod
    name: PathBuf,
}

pub fn run(Args { name: dir }: Args) -> Result<u8> {
    let name = dir.file_name().unwrap_or_default().to_string_lossy();
    let shown = printable(&dir.to_string_lossy()).replace('\\', "/").trim_end_matches('/').to_owned();
    ensure!(
        is_identifier(&name),
        "`{shown}` cannot name a codemod; start with a letter, and use letters, digits, `-` and `_`"
    );
    ensure!(dir.symlink_metadata().is_err(), "{shown} exists already; choose another name");
    let codemod = format!("{name}.hcl");
    for (file, text) in [
        (&*codemod, &*CODEMOD.replace("NAME", &name)),
        ("example/before/main.tf", BEFORE),
        ("example/after/main.tf", AFTER),
    ] {
        let path = dir.join(file);
        let written = fs::create_dir_all(path.parent().unwrap_or(&dir)).and_then(|()| fs::write(&path, text));
        written.with_context(|| format!("{shown}/{file} cannot be written"))?;
    }
    // A bare name could be that of a codemod that comes with tfmod.
    let path = if dir.is_absolute() || shown.starts_with('.') { shown.clone() } else { format!("./{shown}") };
    let path = shell_words::quote(&path);
    let advice = format!(
        "Wrote {shown}/{codemod} and a case for it. Next:
  1. State your change in {shown}/{codemod}
  2. Put old code in {shown}/example/before, and what it should become in {shown}/example/after
  3. tfmod test {path}
  4. tfmod apply --dry-run -c {path} PATH
"
    );
    output::to_stdout(advice.as_bytes()).map(|()| 0)
}
