//! A person's working copy, and the bot's command. The Gitea tests use this too.
#![allow(dead_code)]

use std::collections::BTreeMap;
use std::process::Command;

use serde_json::Value;

use crate::support::{Ran, Sandbox, TFMOD};

pub const BRANCH: &str = "tfmod/fixes";

/// A module that ignores `entries`.
pub fn service(entries: &str) -> String {
    format!(
        "resource \"aws_ecs_service\" \"web\" {{\n  name = \"web\"\n\n  lifecycle {{\n    ignore_changes = [{entries}]\n  }}\n}}\n"
    )
}

pub const CLEAN: &str = "desired_count";
pub const SAFE: &str = "\"desired_count\"";
pub const UNSAFE: &str = "load_balancer.0.target_group_arn";
pub const MANUAL: &str = "nothing_like_it";

pub struct Person {
    pub copy: Sandbox,
    remote: String,
}

impl Person {
    pub fn new(remote: &str) -> Self {
        let person = Self { copy: Sandbox::empty(), remote: remote.to_owned() };
        person.git(&["init", "--quiet", "--initial-branch=main"]);
        person
    }

    pub fn git(&self, arguments: &[&str]) -> String {
        let mut git = self.copy.command("git");
        git.args(["-c", "user.name=Person", "-c", "user.email=person@example.com"]).args(arguments);
        Ran::of(&mut git, b"").exits(0).stdout
    }

    /// Commits `files`, and whatever else has changed in the copy, and pushes that to `branch`.
    pub fn push(&self, branch: &str, files: &[(&str, &str)]) {
        files.iter().for_each(|(name, text)| self.copy.write(name, text));
        self.git(&["add", "--all"]);
        self.git(&["commit", "--quiet", "--allow-empty", "--message=Change things"]);
        self.force_push(branch);
    }

    pub fn force_push(&self, branch: &str) {
        self.git(&["push", "--quiet", "--force", &self.remote, &format!("HEAD:refs/heads/{branch}")]);
    }

    /// Puts the copy at the tip of the remote `branch`.
    pub fn switch(&self, branch: &str) -> &Self {
        self.git(&["fetch", "--quiet", &self.remote, branch]);
        self.git(&["checkout", "--quiet", "--force", "--detach", "FETCH_HEAD"]);
        self
    }

    pub fn tip(&self, branch: &str) -> Option<String> {
        let line = self.git(&["ls-remote", &self.remote, &format!("refs/heads/{branch}")]);
        line.split_whitespace().next().map(str::to_owned)
    }

    pub fn delete(&self, branch: &str) {
        self.git(&["push", "--quiet", "--delete", &self.remote, branch]);
    }
}

/// `tfmod bot`, aimed at `api_url` and with none of the user's logins. Its clones go in `sandbox`.
pub fn bot_command(sandbox: &Sandbox, api_url: &str, token: &str, arguments: &str) -> Command {
    let mut command = sandbox.command(TFMOD);
    command.args(["bot", "--api-url", api_url]);
    if !arguments.contains("--write-interval") {
        command.arg("--write-interval=0");
    }
    command.args(shell_words::split(arguments).unwrap());
    command.env("GITHUB_TOKEN", token).env_remove("TFMOD_APP_ID").env_remove("TFMOD_APP_KEY");
    command.env("TMPDIR", sandbox.path()).env("NO_PROXY", "*").env("no_proxy", "*");
    command
}

/// Each repository's status in the output of `--format json`, by its name without the owner.
pub fn statuses(ran: &Ran) -> BTreeMap<String, String> {
    let report: Value = serde_json::from_str(&ran.stdout).expect(&ran.stderr);
    let text = |value: &Value| value.as_str().unwrap().rsplit('/').next().unwrap().to_owned();
    report["repositories"]
        .as_array()
        .unwrap()
        .iter()
        .map(|one| (text(&one["repository"]), text(&one["status"])))
        .collect()
}

/// `name=status name=status`.
pub fn summary(ran: &Ran) -> String {
    statuses(ran).iter().map(|(name, status)| format!("{name}={status}")).collect::<Vec<_>>().join(" ")
}
