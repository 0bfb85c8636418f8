//! A scratch folder to run the real binary in. Each test crate uses only some of this.
#![allow(dead_code)]

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

pub const TFMOD: &str = env!("CARGO_BIN_EXE_tfmod");

pub fn testdata(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("testdata").join(path)
}

/// Every file under `dir`, outside `.git`, by its relative path.
pub fn files_under(dir: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = walkdir::WalkDir::new(dir).into_iter().filter_entry(|entry| entry.file_name() != ".git");
    let files = entries.map(Result::unwrap).filter(|entry| entry.file_type().is_file());
    files.map(|file| (file.path().strip_prefix(dir).unwrap().to_owned(), fs::read(file.path()).unwrap())).collect()
}

pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
    pub stdout_bytes: Vec<u8>,
}

impl Ran {
    /// Runs `command` with `input` as its standard input.
    pub fn of(command: &mut Command, input: &[u8]) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // A program may exit without reading.
        _ = child.stdin.take().unwrap().write_all(input);
        let output = child.wait_with_output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let code = output.status.code().unwrap_or(-1);
        Self { code, stdout: text(&output.stdout), stderr: text(&output.stderr), stdout_bytes: output.stdout }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that standard error holds `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "{text:?} is not in:\n{}", self.stderr);
        self
    }
}

impl Sandbox {
    pub fn empty() -> Self {
        Self(TempDir::with_prefix("tfmod-test-").unwrap())
    }

    pub fn with<Name: AsRef<Path>, Bytes: AsRef<[u8]>>(files: impl IntoIterator<Item = (Name, Bytes)>) -> Self {
        let sandbox = Self::empty();
        files.into_iter().for_each(|(name, bytes)| sandbox.write(name, bytes));
        sandbox
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    pub fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        files_under(self.path())
    }

    /// `program`, to be run here, untouched by the user's colour and git settings.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path()).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command.env("GIT_CONFIG_NOSYSTEM", "1").env("GIT_CONFIG_GLOBAL", self.path().join("no-such-file"));
        command
    }

    /// Runs tfmod with `arguments`, which are split as a shell would.
    pub fn tfmod(&self, arguments: &str) -> Ran {
        self.run(&shell_words::split(arguments).unwrap())
    }

    pub fn run(&self, arguments: &[impl AsRef<OsStr>]) -> Ran {
        Ran::of(self.command(TFMOD).args(arguments), b"")
    }

    /// What git prints, given `arguments` that are split as a shell would.
    #[track_caller]
    pub fn git(&self, arguments: &str) -> String {
        let mut git = self.command("git");
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]);
        Ran::of(git.args(shell_words::split(arguments).unwrap()), b"").exits(0).stdout.trim_end().to_owned()
    }

    /// Commits every file, in a repository that is made if there is none, and gives the commit's id.
    pub fn commit(&self) -> String {
        for arguments in ["init --initial-branch=main", "add --all", "commit --allow-empty --message=change"] {
            self.git(arguments);
        }
        self.git("rev-parse HEAD")
    }

    pub fn git_apply(&self, patch: &[u8]) {
        if !patch.is_empty() {
            Ran::of(self.command("git").args(["apply", "--whitespace=nowarn"]), patch).exits(0);
        }
    }
}
