//! A tree in a repository of its own, and the programs that run on it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{self, PathBuf};

use anyhow::{Result, ensure};
use serde_json::Value;

use super::change::Change;
use super::code::Era;
use super::dice::{Dice, Feature};
use super::files::Files;
use super::survey::Tree;
use super::trial::Outcome;
use crate::support::{Ran, Sandbox, TFMOD};
use crate::tools::{Terraform, installed};

const PROVIDERS: [&str; 2] = ["null-3.3.0", "tls-4.3.0"];
const STATE: &str = "terraform.tfstate";

pub struct Bench {
    program: &'static str,
    sandbox: Sandbox,
    has_tests: bool,
    hides_state: bool,
}

impl Bench {
    pub fn new(program: &'static str, dice: &Dice) -> Self {
        let (has_tests, hides_state) = (dice.has(Feature::Tests), dice.has(Feature::HiddenState));
        Self { program, sandbox: Sandbox::empty(), has_tests, hides_state }
    }

    pub fn keep(self) -> PathBuf {
        std::mem::ManuallyDrop::new(self.sandbox).path().to_owned()
    }

    pub fn tree(&self) -> Tree {
        self.sandbox.files()
    }

    /// Applies the tree, and commits it as it is now.
    pub fn prepare(&self, files: &Files) -> Result<()> {
        let write = |era| files.texts(era).for_each(|(path, text)| self.sandbox.write(path, text));
        write(Era::Applied);
        self.init()?;
        self.succeed("apply -auto-approve -input=false")?;
        write(Era::Now);
        self.sandbox.write(".gitignore", ".terraform*\n*state*\n*.tfplan\n");
        ["init --template=", "add --all", "commit --message=First"].iter().for_each(|arguments| self.git(arguments));
        Ok(())
    }

    pub fn git(&self, arguments: &str) {
        let mut command = self.sandbox.command("git");
        command.args(["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "maintenance.auto=false"]);
        Ran::of(command.args(arguments.split(' ')), b"").exits(0);
    }

    /// Edits each file of native code.
    pub fn rewrite(&self, edit: impl Fn(&str) -> String) {
        let is_code = |path: &PathBuf| path.extension().is_some_and(|it| it == "tf" || it == "tofu");
        for path in self.tree().into_keys().filter(is_code) {
            self.sandbox.write(&path, edit(&self.sandbox.read(&path)));
        }
    }

    pub fn rewrite_state(&self, edit: impl Fn(&str) -> String) {
        self.sandbox.write(STATE, edit(&self.sandbox.read(STATE)));
    }

    /// Runs tfmod, and again if it changed a file.
    pub fn make(&self, change: &Change) -> Result<Outcome> {
        let before = self.tree();
        let (ran, after) = (self.tfmod(change)?, self.tree());
        let report: Value = serde_json::from_str(&ran.stdout).unwrap_or_default();
        let each = |name: &str| report[name].as_array().into_iter().flatten();
        let paths = before.keys().chain(after.keys());
        let changed: BTreeSet<_> = paths.filter(|path| before.get(*path) != after.get(*path)).cloned().collect();
        let reported = each("changes").filter_map(|change| change["path"].as_str());
        ensure!(changed == reported.map(PathBuf::from).collect(), "it changed {changed:?}, and its report differs");
        if change.is_all_or_nothing {
            ensure!(changed.is_empty() == (ran.code != 0), "it exits with {} and changed {changed:?}", ran.code);
        } else if change.is_codemod {
            ensure!(each("errors").next().is_none(), "it finds an error in valid code:\n{}", ran.stderr);
        }
        if !changed.is_empty() {
            self.tfmod(change)?;
            ensure!(self.tree() == after, "a second run changes the files again");
            return Ok(Outcome::Made);
        }
        let errors = each("errors").map(|error| &error["message"]);
        let held = each("findings").map(|finding| &finding[if finding["cost"].is_null() { "help" } else { "cost" }]);
        let reason = errors.chain(held).find_map(Value::as_str).unwrap_or(ran.stderr.trim());
        Ok(if ran.code == 0 { Outcome::NothingToDo } else { Outcome::Refused(reason.to_owned()) })
    }

    fn tfmod(&self, change: &Change) -> Result<Ran> {
        let binary = path::absolute(std::env::var_os("TFMOD_BINARY").unwrap_or(TFMOD.into()))?;
        let mut command = self.sandbox.command(binary);
        let state = self.sandbox.path().join(STATE);
        let place = if self.hides_state { state.with_file_name("hidden-state") } else { state.clone() };
        fs::rename(&state, &place)?;
        let ran = Ran::of(command.args(shell_words::split(&change.arguments)?).arg("--format=json"), b"");
        fs::rename(place, state)?;
        ensure!((0..=2).contains(&ran.code), "it crashes:\n{}", ran.stderr);
        Ok(ran)
    }

    pub fn init(&self) -> Result<String> {
        let plugins =
            PROVIDERS.map(|provider| format!("-plugin-dir={}", installed(provider).join("plugins").display()));
        self.succeed(&format!("init -input=false {}", shell_words::join(plugins)))
    }

    pub fn plan(&self) -> Result<Value> {
        self.succeed("plan -input=false -out=saved.tfplan")?;
        Ok(serde_json::from_str(&self.succeed("show -json saved.tfplan")?)?)
    }

    pub fn test(&self) -> Result<()> {
        if self.has_tests { self.succeed("test").map(drop) } else { Ok(()) }
    }

    /// Gives the standard output.
    fn succeed(&self, arguments: &str) -> Result<String> {
        let mut command = Terraform { name: self.program, sandbox: &self.sandbox }.command();
        // Collecting garbage, and making a key for each provider's local socket, take half of so short a run.
        command.env("GOGC", "off").env("TF_DISABLE_PLUGIN_TLS", "1");
        let (name, rest) = arguments.split_once(' ').unwrap_or((arguments, ""));
        let ran = Ran::of(command.args([name, "-no-color"]).args(shell_words::split(rest)?), b"");
        let first_lines: Vec<_> = ran.stderr.lines().filter(|line| !line.is_empty()).take(12).collect();
        ensure!(ran.code == 0, "`{name}` fails:\n{}", first_lines.join("\n"));
        Ok(ran.stdout)
    }
}
