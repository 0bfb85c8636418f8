//! The user's `terraform` or `tofu`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

use bstr::ByteSlice;

use crate::syntax::LOCK_FILE;

pub struct Program(PathBuf);

impl Program {
    /// The one that the user named, or else the one that the root module in `dir` was initialised with.
    pub fn for_root(named: Option<&Path>, dir: &Path) -> Self {
        Self(match named {
            // It is run from another directory.
            Some(path) if path.components().count() > 1 => std::path::absolute(path).unwrap_or_else(|_| path.into()),
            Some(name) => name.into(),
            None if is_for_opentofu(dir) => "tofu".into(),
            None => "terraform".into(),
        })
    }

    pub fn name(&self) -> String {
        self.0.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// `Err` says why it could not be started.
    pub fn run(&self, dir: &Path, data_dir: &Path, arguments: &[OsString]) -> Result<Output, String> {
        let mut command = Command::new(&self.0);
        command.args(arguments).current_dir(dir).env("PWD", dir);
        command.env("TF_DATA_DIR", data_dir).env("CHECKPOINT_DISABLE", "1");
        // If a data source runs `git status`, that must not refresh the user's index.
        command.env("GIT_OPTIONAL_LOCKS", "0").output().map_err(|error| {
            let program = self.0.display();
            format!("`{program}` cannot be run: {error}; install it, or name another with `--terraform PROGRAM`")
        })
    }
}

/// Where `init` installs, from the root module.
pub fn data_dir_name() -> PathBuf {
    env::var_os("TF_DATA_DIR").filter(|it| !it.is_empty()).unwrap_or(".terraform".into()).into()
}

/// Providers are installed and locked under the name of each program's own registry.
pub fn is_for_opentofu(dir: &Path) -> bool {
    let is_tofu_file =
        |name: OsString| [".tofu", ".tofu.json"].iter().any(|end| name.as_encoded_bytes().ends_with_str(end));
    fs::read(dir.join(LOCK_FILE)).is_ok_and(|lock| lock.contains_str("registry.opentofu.org"))
        || dir.read_dir().into_iter().flatten().flatten().any(|entry| is_tofu_file(entry.file_name()))
}
