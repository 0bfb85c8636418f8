//! Running `validate`, `plan`, `show` and, for what the changes need installed, `init` and `get` in the copy. No other
//! command is ever run.

use std::cell::Cell;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Output;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bstr::ByteSlice;
use serde::Deserialize;

use super::copy::{PrivateCopy, resolved};
use super::data_dir::{DataDir, has_remote_runs};
use super::diagnostic::{Diagnostic, cause_of, plain};
use super::extra_arguments;
use super::planned::Planned;
use super::printed_plan;
use super::roots::Root;
use crate::engine::FileChange;
use crate::syntax::{File, FileKind};
use crate::text::SourceFile;
use crate::workspace::program::{Program, is_for_opentofu};

/// From `validate` and `show` in versions that evaluate no variable for them.
const UNKNOWN_FLAG: &str = "flag provided but not defined: -var-file";
/// From the `remote` backend, before it starts a run.
const NO_RUN_VARIABLES: &str = "Run variables are currently not supported";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// The changed code must be valid.
    Validate,
    /// No plan may gain a change.
    Plan,
}

pub struct Terraform<'a> {
    program: Program,
    root: &'a Root,
    copy: &'a PrivateCopy,
    data_dir: &'a DataDir,
    stop: &'a AtomicBool,
    was_refused_variable_files: Cell<bool>,
    /// The old and the new code have other module calls, so each needs its own installed.
    has_other_calls: bool,
}

pub enum Answer {
    Plan(Planned),
    Errors(Vec<Diagnostic>),
}

/// Why Terraform could give no opinion of the code.
pub type Obstacle = String;

#[derive(Deserialize)]
struct Validation {
    diagnostics: Vec<Diagnostic>,
}

#[derive(Deserialize)]
struct LogLine {
    diagnostic: Diagnostic,
}

impl<'a> Terraform<'a> {
    pub fn new(
        program: Option<&Path>,
        root: &'a Root,
        copy: &'a PrivateCopy,
        data_dir: &'a DataDir,
        stop: &'a AtomicBool,
        changes: &[FileChange],
    ) -> Self {
        let calls = |text: &Arc<SourceFile>| {
            let file = File::new(text.clone(), false);
            Vec::from_iter(file.body().blocks().filter(|it| it.kind() == "module").map(|it| it.label(0).to_owned()))
        };
        let has_other_calls = changes.iter().any(|change| calls(&change.before) != calls(&change.after));
        let program = Program::for_root(program, &root.dir);
        Self { program, root, copy, data_dir, stop, was_refused_variable_files: Cell::new(false), has_other_calls }
    }

    /// Such as `terraform plan`.
    pub fn title(&self, depth: Depth) -> String {
        format!("{} {}", self.name(), if depth == Depth::Plan { "plan" } else { "validate" })
    }

    pub fn working_dir(&self) -> PathBuf {
        self.copy.path_of(&self.root.dir)
    }

    pub fn was_refused_variable_files(&self) -> bool {
        self.was_refused_variable_files.get()
    }

    /// Whether the command loads the file, given that it loads the module that the file is in.
    pub fn reads(&self, change: &FileChange, depth: Depth) -> bool {
        let (path, name) = (&change.after.path, change.after.name());
        let is_opentofu = self.name().contains("tofu") || self.name() != "terraform" && is_for_opentofu(&self.root.dir);
        let stem = name.strip_suffix(".json").unwrap_or(&name);
        let is_in = |dir: &Path| path.parent() == Some(dir);
        let is_given = self.root.var_files.iter().any(|file| resolved(file) == change.path);
        match FileKind::of(path) {
            _ if is_given => depth == Depth::Plan,
            Some(kind) if kind.is_configuration() => match stem.strip_suffix(".tf") {
                // OpenTofu loads `x.tofu` in place of `x.tf`.
                Some(base) => {
                    !is_opentofu || !path.with_file_name(name.replacen(stem, &format!("{base}.tofu"), 1)).exists()
                }
                None => is_opentofu,
            },
            Some(FileKind::Variables) => {
                depth == Depth::Plan
                    && is_in(&self.root.dir)
                    && (stem == "terraform.tfvars" || stem.ends_with(".auto.tfvars"))
            }
            Some(FileKind::Test) => {
                depth == Depth::Validate && (is_in(&self.root.dir) || is_in(&self.root.dir.join("tests")))
            }
            Some(FileKind::Lock) => is_in(&self.root.dir),
            _ => false,
        }
    }

    pub fn validate(&self) -> Result<Vec<Diagnostic>, Obstacle> {
        self.install_modules()?;
        let output = self.run_with_variables("validate", &["-json".into(), "-no-color".into()])?;
        let no_answer = || self.no_answer(Depth::Validate, &output);
        let report: Validation = serde_json::from_slice(&output.stdout).map_err(|_| no_answer())?;
        let errors: Vec<_> = report.diagnostics.into_iter().filter(Diagnostic::is_error).collect();
        if errors.is_empty() && !output.status.success() {
            return Err(no_answer());
        }
        self.unless_uninitialised(errors)
    }

    /// Installs the providers that the copy's lock file lacks. The flags overrule `TF_CLI_ARGS`, so that no module,
    /// other provider or backend is touched.
    pub fn install_providers(&self) -> Result<(), Obstacle> {
        if !self.data_dir.has_providers() {
            return Err(format!("the module is not initialised: it needs `{} init`", self.name()));
        }
        let fixed = ["-backend=false", "-get=false", "-upgrade=false", "-lockfile=", "-input=false", "-no-color"];
        // `init` forgets the folders that it was last given, and would go to the registry.
        let folders = if extra_arguments::gives_plugin_dir() { Vec::new() } else { self.data_dir.plugin_dirs() };
        let flags = fixed.map(OsString::from).into_iter().chain(folders.iter().map(|dir| flag("-plugin-dir=", dir)));
        let output = self.run_with_variables("init", &flags.collect::<Vec<_>>())?;
        let source = if folders.is_empty() { "" } else { ", with the `-plugin-dir` that it was last given" };
        match output.status.success() {
            true => Ok(()),
            false => Err(format!("`{} init` fails in the copy{source} ({})", self.name(), cause_of(&output))),
        }
    }

    /// Those that are installed stay at their versions. If it fails, the next command says what is wrong with the code.
    fn install_modules(&self) -> Result<(), Obstacle> {
        if self.has_other_calls {
            self.run_with_variables("get", &["-update=false".into(), "-no-color".into()])?;
        }
        Ok(())
    }

    pub fn plan(&self) -> Result<Answer, Obstacle> {
        if let Some(obstacle) = extra_arguments::obstacle() {
            return Err(obstacle);
        }
        self.install_modules()?;
        if has_remote_runs(&self.root.dir) { self.speculative_plan() } else { self.saved_plan() }
    }

    fn saved_plan(&self) -> Result<Answer, Obstacle> {
        let saved = self.copy.top().join("plan");
        // The last plan must not pass for this one.
        _ = fs::remove_file(&saved);
        let output = self.run_plan("-json", &saved)?;
        if !output.status.success() {
            let lines = output.stdout.lines().filter_map(|line| serde_json::from_slice::<LogLine>(line).ok());
            return self.failed_plan(lines.map(|line| line.diagnostic).filter(Diagnostic::is_error).collect(), &output);
        }
        let shown = self.run_with_variables("show", &["-json".into(), "-no-color".into(), saved.into()])?;
        Planned::from_json(&shown.stdout).map(Answer::Plan).ok_or_else(|| self.no_answer(Depth::Plan, &shown))
    }

    /// With a file to save to, the `remote` backend refuses, and HCP Terraform makes a run that can be applied. With
    /// none, the run is speculative. Its plan is then printed only for people, even under `-json`.
    fn speculative_plan(&self) -> Result<Answer, Obstacle> {
        let output = self.run_plan("-no-color", Path::new(""))?;
        if !output.status.success() {
            return self
                .failed_plan(Diagnostic::printed_in(&(plain(&output.stdout) + &plain(&output.stderr))), &output);
        }
        let unreadable = || format!("the plan that `{}` printed cannot be read", self.title(Depth::Plan));
        printed_plan::read(&plain(&output.stdout)).map(Answer::Plan).ok_or_else(unreadable)
    }

    /// These overrule `TF_CLI_ARGS`, so `-out` is given even when it is empty. With no lock taken, none can be left.
    fn run_plan(&self, format: &str, saved: &Path) -> Result<Output, Obstacle> {
        self.run_with_variables(
            "plan",
            &[
                format.into(),
                "-input=false".into(),
                "-lock=false".into(),
                "-detailed-exitcode=false".into(),
                flag("-out=", saved),
            ],
        )
    }

    fn failed_plan(&self, errors: Vec<Diagnostic>, output: &Output) -> Result<Answer, Obstacle> {
        if errors.is_empty() {
            return Err(self.no_answer(Depth::Plan, output));
        }
        self.unless_uninitialised(errors).map(Answer::Errors)
    }

    fn unless_uninitialised(&self, errors: Vec<Diagnostic>) -> Result<Vec<Diagnostic>, Obstacle> {
        let Some(error) = errors.iter().find(|error| error.asks_for_init()) else { return Ok(errors) };
        Err(format!(
            "the module is not initialised for this code ({}): it needs `{} init`",
            error.headline(),
            self.name()
        ))
    }

    /// Any command may need variables, for a module's source or to decrypt a plan. One that takes none says so.
    fn run_with_variables(&self, subcommand: &str, arguments: &[OsString]) -> Result<Output, Obstacle> {
        // The changes may edit a variable file too.
        let file_flag = |file: &PathBuf| flag("-var-file=", self.copy.counterpart(file).as_ref().unwrap_or(file));
        let files: Vec<_> = self.root.var_files.iter().map(file_flag).collect();
        let output = self.run(subcommand, &[&files, arguments].concat())?;
        let says = |words| output.stdout.contains_str(words) || output.stderr.contains_str(words);
        if files.is_empty() || output.status.success() || !(says(UNKNOWN_FLAG) || says(NO_RUN_VARIABLES)) {
            return Ok(output);
        }
        self.was_refused_variable_files.set(says(NO_RUN_VARIABLES));
        self.run(subcommand, arguments)
    }

    fn run(&self, subcommand: &str, arguments: &[OsString]) -> Result<Output, Obstacle> {
        if self.stop.load(Ordering::Relaxed) {
            return Err("interrupted".to_owned());
        }
        self.program.run(&self.working_dir(), self.data_dir.setting(), &[&[subcommand.into()], arguments].concat())
    }

    pub fn name(&self) -> String {
        self.program.name()
    }

    fn no_answer(&self, depth: Depth, output: &Output) -> Obstacle {
        format!("`{}` gave no answer ({}): run it there to see why", self.title(depth), cause_of(output))
    }
}

fn flag(name: &str, path: &Path) -> OsString {
    OsString::from_iter([name.as_ref(), path.as_os_str()])
}
