//! One tree under one program: apply it, then change it and plan, for each change of its chain.

use std::collections::BTreeSet;
use std::path::{self, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::change::{self, Change};
use super::code::Era;
use super::dice::{Dice, Feature};
use super::files::Files;
use super::{module, plan};
use crate::support::{Ran, Sandbox, TFMOD};
use crate::tools::{Terraform, installed};

const PROVIDERS: [&str; 2] = ["null-3.3.0", "tls-4.3.0"];

pub struct Trial {
    pub runs: Vec<Run>,
    pub fault: Option<String>,
}

pub struct Run {
    pub kind: &'static str,
    pub changed_files: bool,
}

/// Terraform judges every tree. OpenTofu also judges one with files that only it reads.
pub fn of_seed(seed: u64) -> Vec<Trial> {
    let dice = Dice::new(seed);
    let modules = module::tree(&dice);
    let (files, chain) = (Files::of(&dice, &modules), change::chain(&dice, &modules));
    let trial = |name: &&'static str| {
        let (sandbox, mut runs) = (Sandbox::empty(), Vec::new());
        let bench = Bench { terraform: Terraform { name, sandbox: &sandbox }, has_tests: dice.has(Feature::Tests) };
        let fault = bench.run(&files, &chain, &mut runs).err().map(|error| {
            let fault = format!("seed {seed}, {name}, kept in {}: {error:#}", sandbox.path().display());
            std::mem::forget(sandbox);
            fault
        });
        Trial { runs, fault }
    };
    Terraform::BOTH[..if dice.has(Feature::Tofu) { 2 } else { 1 }].iter().map(trial).collect()
}

struct Bench<'a> {
    terraform: Terraform<'a>,
    has_tests: bool,
}

impl Bench<'_> {
    fn run(&self, files: &Files, chain: &[Change], runs: &mut Vec<Run>) -> Result<()> {
        self.prepare(files).context("the generator made a tree that does not apply")?;
        let mut renamed_outputs = Vec::new();
        for (index, change) in chain.iter().enumerate() {
            let commands = || chain[..=index].iter().map(|done| format!("`tfmod {}`", done.arguments));
            let context = || format!("after {}", commands().collect::<Vec<_>>().join(", "));
            let changed_files = self.make(change).with_context(context)?;
            runs.push(Run { kind: change.kind, changed_files });
            if !changed_files {
                continue;
            }
            renamed_outputs.extend(change.renamed_output.clone());
            if let Err(error) = self.judge(change.needs_init, &renamed_outputs) {
                self.check_unchanged_tree(files).context("the generator made a tree that does not settle")?;
                return Err(error.context(context()));
            }
        }
        Ok(())
    }

    fn prepare(&self, files: &Files) -> Result<()> {
        let write = |era| files.texts(era).for_each(|(path, text)| self.terraform.sandbox.write(path, text));
        write(Era::Applied);
        self.init()?;
        self.succeed("apply -auto-approve -input=false")?;
        write(Era::Now);
        Ok(())
    }

    /// Whether a failure is tfmod's. Asking only then saves a plan on every seed that passes.
    fn check_unchanged_tree(&self, files: &Files) -> Result<()> {
        let sandbox = Sandbox::empty();
        let bench = Bench { terraform: Terraform { sandbox: &sandbox, ..self.terraform }, ..*self };
        bench.prepare(files)?;
        bench.judge(false, &[])
    }

    /// Runs tfmod twice, and says whether it changed a file.
    fn make(&self, change: &Change) -> Result<bool> {
        let before = self.terraform.sandbox.files();
        let (ran, after) = (self.tfmod(change)?, self.terraform.sandbox.files());
        let report: Value = serde_json::from_str(&ran.stdout).unwrap_or_default();
        let paths = before.keys().chain(after.keys());
        let changed: BTreeSet<_> = paths.filter(|path| before.get(*path) != after.get(*path)).cloned().collect();
        let reported = report["changes"].as_array().into_iter().flatten().filter_map(|change| change["path"].as_str());
        ensure!(changed == reported.map(PathBuf::from).collect(), "it changed {changed:?}, and its report differs");
        if change.is_all_or_nothing {
            ensure!(changed.is_empty() == (ran.code != 0), "it exits with {} and changed {changed:?}", ran.code);
        } else {
            let has_errors = report["errors"].as_array().is_some_and(|errors| !errors.is_empty());
            ensure!(!has_errors, "it finds an error in valid code:\n{}", ran.stderr);
        }
        self.tfmod(change)?;
        ensure!(self.terraform.sandbox.files() == after, "a second run changes the files again");
        Ok(!changed.is_empty())
    }

    fn tfmod(&self, change: &Change) -> Result<Ran> {
        let binary = path::absolute(std::env::var_os("TFMOD_BINARY").unwrap_or(TFMOD.into()))?;
        let mut command = self.terraform.sandbox.command(binary);
        let ran = Ran::of(command.args(shell_words::split(&change.arguments)?).arg("--format=json"), b"");
        ensure!((0..=2).contains(&ran.code), "it crashes:\n{}", ran.stderr);
        Ok(ran)
    }

    fn judge(&self, needs_init: bool, renamed_outputs: &[(String, String)]) -> Result<()> {
        if needs_init {
            self.init()?;
        }
        self.succeed("plan -input=false -out=saved.tfplan")?;
        let plan = serde_json::from_str(&self.succeed("show -json saved.tfplan")?)?;
        let differences = plan::differences(&plan, renamed_outputs);
        ensure!(differences.is_empty(), "the plan is not empty: {}", differences.join("; "));
        if self.has_tests {
            self.succeed("test")?;
        }
        Ok(())
    }

    fn init(&self) -> Result<String> {
        let plugins =
            PROVIDERS.map(|provider| format!("-plugin-dir={}", installed(provider).join("plugins").display()));
        self.succeed(&format!("init -input=false {}", shell_words::join(plugins)))
    }

    /// Gives the standard output.
    fn succeed(&self, arguments: &str) -> Result<String> {
        let (name, rest) = arguments.split_once(' ').unwrap_or((arguments, ""));
        let ran = self.terraform.run(&format!("{name} -no-color {rest}"));
        let first_lines: Vec<_> = ran.stderr.lines().filter(|line| !line.is_empty()).take(12).collect();
        ensure!(ran.code == 0, "`{name}` fails:\n{}", first_lines.join("\n"));
        Ok(ran.stdout)
    }
}
