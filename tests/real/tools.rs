//! The installed programs. A missing one fails the test.

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

use crate::support::{Ran, Sandbox};

/// A path under the folder that `.ci/install-tools` fills.
pub fn installed(path: &str) -> PathBuf {
    let default = || std::env::home_dir().unwrap().join(".cache/tfmod/tools");
    let path = std::env::var_os("TFMOD_TOOLS").map_or_else(default, PathBuf::from).join(path);
    assert!(path.exists(), "{} is missing; run .ci/install-tools", path.display());
    path
}

pub fn program(name: &str) -> PathBuf {
    installed(&format!("programs/bin/{name}"))
}

/// Keeps `command`, and any Terraform that it starts, off the network and away from the user's settings.
pub fn offline(command: &mut Command) -> &mut Command {
    command
        .env("CHECKPOINT_DISABLE", "1")
        .env("TF_CLI_CONFIG_FILE", "/dev/null")
        .env("AWS_EC2_METADATA_DISABLED", "true")
}

/// `terraform` or `tofu`, in a sandbox.
#[derive(Clone, Copy)]
pub struct Terraform<'a> {
    pub name: &'static str,
    pub sandbox: &'a Sandbox,
}

impl<'a> Terraform<'a> {
    pub const BOTH: [&'static str; 2] = ["terraform", "tofu"];

    /// Runs `init` with providers such as `aws-6.46.0`, in place of any earlier ones.
    pub fn init(name: &'static str, sandbox: &'a Sandbox, providers: &[&str]) -> Self {
        let terraform = Self { name, sandbox };
        let plugins =
            providers.iter().map(|provider| format!("-plugin-dir={}", installed(provider).join("plugins").display()));
        Ran::of(
            terraform.command().args(["init", "-upgrade", "-backend=false", "-input=false", "-no-color"]).args(plugins),
            b"",
        )
        .exits(0);
        terraform
    }

    pub fn command(&self) -> Command {
        let mut command = self.sandbox.command(program(self.name));
        offline(&mut command);
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        Ran::of(self.command().args(shell_words::split(arguments).unwrap()), b"")
    }

    /// The errors and warnings of `validate`.
    pub fn diagnostics(&self) -> Vec<Value> {
        let report: Value = serde_json::from_str(&self.run("validate -json").stdout).unwrap();
        report["diagnostics"].as_array().unwrap().clone()
    }

    /// The JSON of a plan made with `flags`.
    pub fn plan(&self, flags: &str) -> Value {
        self.run(&format!("plan -input=false -no-color -out=saved.tfplan {flags}")).exits(0);
        serde_json::from_str(&self.run("show -json saved.tfplan").exits(0).stdout).unwrap()
    }
}

/// Each change in a plan, as `address: action` or `address: delete,create`, in order.
pub fn changes(plan: &Value) -> Vec<String> {
    let change = |resource: &Value| {
        let actions: Vec<_> = resource["change"]["actions"].as_array()?.iter().filter_map(Value::as_str).collect();
        (actions != ["no-op"]).then(|| format!("{}: {}", resource["address"].as_str().unwrap(), actions.join(",")))
    };
    plan["resource_changes"].as_array().into_iter().flatten().filter_map(change).collect()
}
