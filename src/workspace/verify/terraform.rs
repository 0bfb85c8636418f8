//! Running `validate`, `plan` and `show`. No other command is ever run.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use bstr::ByteSlice;
use serde::Deserialize;

use super::Depth;
use super::errors::{Diagnostic, headline};
use super::plans::SavedPlan;
use super::roots::Root;

pub struct Terraform<'a> {
    program: PathBuf,
    root: &'a Root,
    depth: Depth,
}

/// What Terraform makes of a root module as it is on disk.
pub struct Observation {
    pub errors: Vec<Diagnostic>,
    /// There is one if it was asked for and there are no errors.
    pub plan: Option<SavedPlan>,
}

#[derive(Deserialize)]
struct Validation {
    diagnostics: Vec<Diagnostic>,
}

#[derive(Deserialize)]
struct LogLine {
    diagnostic: Diagnostic,
}

impl<'a> Terraform<'a> {
    pub fn new(program: Option<&Path>, root: &'a Root, depth: Depth) -> Self {
        let program = match program {
            // It is run from the module's directory.
            Some(path) if path.components().count() > 1 => std::path::absolute(path).unwrap_or_else(|_| path.into()),
            Some(name) => name.into(),
            None if is_opentofu(&root.dir) => "tofu".into(),
            None => "terraform".into(),
        };
        Self { program, root, depth }
    }

    fn name(&self) -> String {
        self.program.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Such as `terraform plan`.
    pub fn title(&self) -> String {
        format!("{} {}", self.name(), if self.depth == Depth::Plan { "plan" } else { "validate" })
    }

    /// An error says why Terraform could give no opinion of the code.
    pub fn observe(&self) -> Result<Observation, String> {
        let observation = if self.depth == Depth::Plan { self.plan() } else { self.validate() }?;
        match observation.errors.iter().find(|error| error.asks_for_init()) {
            Some(error) => {
                Err(format!("the module is not initialised ({}): it needs `{} init`", error.headline(), self.name()))
            }
            None => Ok(observation),
        }
    }

    fn validate(&self) -> Result<Observation, String> {
        let output = self.run(self.command().args(["validate", "-json", "-no-color"]))?;
        let report: Validation = serde_json::from_slice(&output.stdout).map_err(|_| self.no_answer(&output))?;
        let errors: Vec<_> = report.diagnostics.into_iter().filter(Diagnostic::is_error).collect();
        if errors.is_empty() && !output.status.success() {
            return Err(self.no_answer(&output));
        }
        Ok(Observation { errors, plan: None })
    }

    fn plan(&self) -> Result<Observation, String> {
        // A plan holds secrets. Only its owner can read this file, and it goes when this function ends.
        let saved = tempfile::Builder::new().prefix("tfmod-plan-").tempfile();
        let saved = saved.map_err(|error| format!("there is nowhere to save a plan: {error}"))?.into_temp_path();
        let flag = |name: &str, path: &Path| OsString::from_iter([name.as_ref(), path.as_os_str()]);
        // With no lock taken, none can be left behind.
        let mut command = self.command();
        command.args(["plan", "-json", "-input=false", "-lock=false"]).arg(flag("-out=", &saved));
        let output = self.run(command.args(self.root.var_files.iter().map(|file| flag("-var-file=", file))))?;
        if !output.status.success() {
            let lines = output.stdout.lines().filter_map(|line| serde_json::from_slice::<LogLine>(line).ok());
            let errors: Vec<_> = lines.map(|line| line.diagnostic).filter(Diagnostic::is_error).collect();
            return if errors.is_empty() {
                Err(self.no_answer(&output))
            } else {
                Ok(Observation { errors, plan: None })
            };
        }
        let shown = self.run(self.command().args(["show", "-json", "-no-color"]).arg(&saved))?;
        let plan = serde_json::from_slice(&shown.stdout).map_err(|_| self.no_answer(&shown))?;
        Ok(Observation { errors: Vec::new(), plan: Some(plan) })
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.current_dir(&self.root.dir).env("CHECKPOINT_DISABLE", "1");
        command
    }

    fn run(&self, command: &mut Command) -> Result<Output, String> {
        let program = self.program.display();
        command.output().map_err(|error| {
            format!("`{program}` cannot be run: {error}; install it, or name another with `--terraform PROGRAM`")
        })
    }

    fn no_answer(&self, output: &Output) -> String {
        let stderr = anstream::adapter::strip_str(&output.stderr.to_str_lossy()).to_string();
        let mut lines =
            stderr.lines().map(|line| line.trim_start_matches(['│', '╷', ' ']).trim_start_matches("Error: "));
        let cause = lines.find(|line| !line.is_empty()).map_or_else(|| output.status.to_string(), headline);
        format!("`{}` gave no answer in JSON ({cause}): run it there to see why", self.title())
    }
}

/// Providers are installed and locked under the name of each program's own registry.
fn is_opentofu(dir: &Path) -> bool {
    let is_tofu_file =
        |name: OsString| [".tofu", ".tofu.json"].iter().any(|end| name.as_encoded_bytes().ends_with_str(end));
    fs::read(dir.join(".terraform.lock.hcl")).is_ok_and(|lock| lock.contains_str("registry.opentofu.org"))
        || dir.read_dir().into_iter().flatten().flatten().any(|entry| is_tofu_file(entry.file_name()))
}
