//! The arguments that choose codemods and give them their inputs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};

use crate::model::schema::Schemas;
use crate::model::state::{Restore, State};
use crate::model::{Count, Inputs};
use crate::text::{Problem, SourceFile};
use crate::workspace::{Options, read_input, read_variable_file, selection};

#[derive(clap::Args)]
#[command(next_help_heading = "Codemods")]
pub struct CodemodArgs {
    /// Run this codemod, codemod file or directory of them instead of the default ones (which `default` names)
    #[arg(short = 'c', long = "codemod", value_name = "NAME|FILE|DIR")]
    codemods: Vec<String>,

    /// An input to a codemod file
    #[arg(long = "param", value_name = "NAME=VALUE", value_parser = parse_param)]
    params: Vec<(String, String)>,

    /// For pin-snapshot-id: the snapshot that a volume was restored from, as in 'aws_instance.db[1]:xvdd=snap-...'
    #[arg(long = "snapshot", value_name = "ADDRESS:DEVICE=ID")]
    snapshots: Vec<Restore>,

    #[command(flatten)]
    inputs: InputArgs,
}

// What the user knows and the repository does not.
#[derive(clap::Args)]
pub struct InputArgs {
    /// State, or `terraform show -json` of a state or plan; `-` reads standard input. It is only read
    #[arg(long = "state", value_name = "FILE")]
    states: Vec<PathBuf>,

    /// Variable values, for --verify and for working out how many blocks a `dynamic` block makes
    #[arg(long = "var-file", value_name = "FILE")]
    var_files: Vec<PathBuf>,

    /// How many blocks to expand a wildcard for: `rules=8`, or `TYPE.NAME:rules=8` for one resource
    #[arg(long = "count", value_name = "BLOCK=N")]
    counts: Vec<Count>,

    /// The output of `terraform providers schema -json`, or `auto` to ask the providers that `init` installed
    #[arg(long = "schema", value_name = "FILE|auto")]
    schemas: Vec<PathBuf>,
}

#[derive(clap::Args)]
pub struct ProgramArgs {
    /// The program for --verify and --schema auto [default: tofu where OpenTofu ran `init`, or else terraform]
    #[arg(long, value_name = "PROGRAM", env = "TFMOD_TERRAFORM")]
    pub terraform: Option<PathBuf>,
}

fn parse_param(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned())).ok_or("expected NAME=VALUE")
}

impl CodemodArgs {
    /// Options with no paths yet.
    pub fn load(self) -> Result<Options> {
        let mut options = self.inputs.load()?;
        options.inputs.snapshots = self.snapshots;
        let params = self.params.into_iter().collect();
        let codemods = selection::resolve(&self.codemods, &params, None).map_err(about_a_name)?;
        Ok(Options { codemods, params, ..options })
    }

    /// The same, for a command that runs nothing of the code that it is given.
    pub fn load_confined(self) -> Result<Options> {
        let options = self.load()?;
        ensure!(
            !options.asks_providers,
            "`--schema auto` would run programs from the code, which this command never does; give a schema file"
        );
        Ok(options)
    }
}

impl InputArgs {
    /// Options with no paths and no codemods yet.
    pub fn load(self) -> Result<Options> {
        let (automatic, files): (Vec<_>, _) = self.schemas.iter().partition(|path| path.as_os_str() == "auto");
        let mut schemas = Schemas::default();
        for path in files {
            schemas.add(&SourceFile::new(path, read_input(path)?))?;
        }
        let states = self.states.iter().map(|path| {
            let name = if path == "-" { Path::new("standard input") } else { path };
            State::parse(name, read_input(path)?).map(Arc::new)
        });
        let inputs = Inputs {
            schemas: Arc::new(schemas),
            states: states.collect::<Result<_, _>>()?,
            var_files: self.var_files.iter().map(|path| read_variable_file(path)).collect::<Result<_, _>>()?,
            counts: self.counts,
            snapshots: Vec::new(),
        };
        Ok(Options { inputs, asks_providers: !automatic.is_empty(), ..Options::default() })
    }
}

/// A problem with no line is about a name on the command line, which its message already holds.
pub fn about_a_name(problem: Problem) -> anyhow::Error {
    if problem.line.is_some() { problem.into() } else { anyhow!(problem.message) }
}
