//! The git command, set up so that nothing in a repository can make it run anything or call anywhere.

use std::ffi::OsStr;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use bstr::ByteSlice;

use super::forge::Forge;
use super::retry::Retries;
use super::variables::{APP_KEY_VARIABLE, TOKEN_VARIABLE};

const SETTINGS: [(&str, &str); 17] = [
    // Nothing is run: this is not a directory, so it holds no hooks.
    ("core.hooksPath", ".git/HEAD"),
    ("core.fsmonitor", "false"),
    ("core.askPass", ""),
    ("credential.helper", ""),
    ("commit.gpgSign", "false"),
    ("submodule.recurse", "false"),
    // Nothing but the forge is called.
    ("protocol.allow", "never"),
    ("protocol.https.allow", "always"),
    ("protocol.http.allow", "always"),
    ("http.followRedirects", "false"),
    // A file keeps the mode that it was committed with, whatever the file system makes of it.
    ("core.fileMode", "false"),
    ("core.sparseCheckout", "true"),
    ("core.longpaths", "true"),
    // The clone is thrown away.
    ("core.fsync", "none"),
    ("maintenance.auto", "false"),
    ("fetch.unpackLimit", "1"),
    // Bytes a second, below which a transfer has stalled.
    ("http.lowSpeedLimit", "1"),
];

/// The user's `GIT_` variables that are about reaching the server. The rest could redirect git, or log the token.
const KEPT_VARIABLES: [&str; 5] =
    ["GIT_SSL_", "GIT_PROXY_SSL_", "GIT_HTTP_PROXY_", "GIT_EXEC_PATH", "GIT_CONFIG_NOSYSTEM"];

/// What git says, in the C locale, of a refused token and of a failure that may pass.
const REFUSED_LOGIN: [&str; 3] = ["could not read Username", "Authentication failed", "error: 401"];
const PASSING: [&str; 10] = [
    "error: 5",
    "error: 429",
    "RPC failed",
    "early EOF",
    "unexpected disconnect",
    "Empty reply",
    "Operation too slow",
    "Failed to connect",
    "Could not resolve",
    "Connection reset",
];

/// Runs a command that needs no server in the clone at `dir`, and gives its output.
pub fn local(dir: &Path, arguments: &[&str], input: &[u8]) -> Result<Vec<u8>> {
    run(dir, arguments, input, &[])
}

/// Runs a local command that prints an object's id.
pub fn object_id(dir: &Path, arguments: &[&str], input: &[u8]) -> Result<String> {
    Ok(local(dir, arguments, input)?.trim().to_str_lossy().into_owned())
}

/// A clone, and the server that it is from.
#[derive(Clone, Copy)]
pub struct Git<'a> {
    pub dir: &'a Path,
    pub forge: &'a Forge,
    pub clone_url: &'a str,
}

impl Git<'_> {
    /// Runs a command that may call the server, and that is harmless to repeat.
    pub fn remote(&self, arguments: &[&str]) -> Result<()> {
        let (mut retries, mut is_renewed) = (Retries::default(), false);
        loop {
            let token = self.forge.token_for(self.clone_url)?;
            let login = BASE64_STANDARD.encode(format!("x-access-token:{token}"));
            let settings = [
                ("remote.origin.url", self.clone_url),
                (&format!("http.{}.extraHeader", self.clone_url), &format!("Authorization: Basic {login}")),
                ("http.lowSpeedTime", &self.forge.timeout.as_secs().to_string()),
            ];
            let Err(error) = run(self.dir, arguments, b"", &settings) else { return Ok(()) };
            let message = format!("{error:#}").replace(&token, "***").replace(&login, "***");
            let says = |signs: &[&str]| signs.iter().any(|sign| message.contains(sign));
            if says(&REFUSED_LOGIN) {
                if is_renewed || !self.forge.discard_token(&token) {
                    bail!("git {} failed: the server refused the token", arguments[0]);
                }
                is_renewed = true;
            } else if !says(&PASSING) || !retries.wait() {
                bail!(message);
            }
        }
    }
}

fn run(dir: &Path, arguments: &[&str], input: &[u8], settings: &[(&str, &str)]) -> Result<Vec<u8>> {
    let mut command = Command::new("git");
    command.args(arguments).current_dir(dir);
    for (name, _) in std::env::vars_os().filter(|(name, _)| is_withheld(name)) {
        command.env_remove(name);
    }
    // The user's own settings are for their own work: they may sign, filter, or rewrite URLs.
    command.env("GIT_CONFIG_GLOBAL", dir.join(".git/no-settings"));
    command.envs([("GIT_TERMINAL_PROMPT", "0"), ("LC_ALL", "C")]);
    // The environment keeps the token out of arguments and files.
    command.env("GIT_CONFIG_COUNT", (SETTINGS.len() + settings.len()).to_string());
    for (index, (key, value)) in SETTINGS.iter().chain(settings).enumerate() {
        command.env(format!("GIT_CONFIG_KEY_{index}"), key).env(format!("GIT_CONFIG_VALUE_{index}"), value);
    }
    let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut child = child.context("git cannot be started; the bot needs git 2.32 or later on the PATH")?;
    // If git has stopped reading, its exit code says so.
    _ = child.stdin.take().map(|mut stdin| stdin.write_all(input));
    let output = child.wait_with_output()?;
    if !output.status.success() {
        let said = output.stderr.to_str_lossy();
        bail!("git {} failed: {}", arguments[0], said.split_whitespace().collect::<Vec<_>>().join(" "));
    }
    Ok(output.stdout)
}

fn is_withheld(variable: &OsStr) -> bool {
    let name = variable.to_string_lossy();
    let is_gits = name.starts_with("GIT_") && !KEPT_VARIABLES.iter().any(|kept| name.starts_with(kept));
    is_gits || [TOKEN_VARIABLE, APP_KEY_VARIABLE, "SSH_ASKPASS"].contains(&&*name)
}
