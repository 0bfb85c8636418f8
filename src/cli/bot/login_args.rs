//! The arguments that reach the forge. No secret is an argument, where other processes could read it.

use std::env;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::values::read_text;
use crate::bot::forge::{App, Connection, Login, Token};
use crate::bot::variables::{APP_KEY_VARIABLE, TOKEN_VARIABLE};

#[derive(clap::Args)]
#[command(next_help_heading = "Server and login")]
pub struct LoginArgs {
    /// The REST API; for Enterprise Server, https://HOST/api/v3
    #[arg(long, value_name = "URL", env = "GITHUB_API_URL", hide_env_values = true)]
    #[arg(default_value = "https://api.github.com")]
    api_url: String,

    /// Log in as the GitHub App with this id or client id
    #[arg(long, value_name = "ID", env = "TFMOD_APP_ID")]
    app_id: Option<String>,

    /// The App's private key [default: the text of TFMOD_APP_KEY]
    #[arg(long, value_name = "FILE", requires = "app_id")]
    app_key: Option<PathBuf>,

    /// The App's installation [default: the one on the repositories' owner, or the only one]
    #[arg(long, value_name = "ID", requires = "app_id")]
    installation: Option<u64>,

    /// How long to wait for a reply, or for a stalled clone or push
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = clap::value_parser!(u16).range(1..))]
    timeout: u16,

    /// The pause between API writes; github.com asks for 1
    #[arg(long, value_name = "SECONDS", default_value_t = 1)]
    write_interval: u16,
}

/// Actions sets a secret that does not exist to the empty string.
fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.trim().is_empty())
}

impl LoginArgs {
    pub fn load(self) -> Result<Connection> {
        // Parsed here, as clap would echo a URL with a password in it.
        let api = self.api_url.parse()?;
        let login = match self.app_id.as_deref().map(str::trim).filter(|id| !id.is_empty()) {
            Some(id) => Login::App { app: App::new(id.to_owned(), &self.key()?)?, installation: self.installation },
            None => {
                let has_key = self.app_key.is_some() || variable(APP_KEY_VARIABLE).is_some();
                ensure!(!has_key, "there is an App's key but no id; give `--app-id`, or set TFMOD_APP_ID");
                let token = variable(TOKEN_VARIABLE)
                    .with_context(|| format!("set {TOKEN_VARIABLE}, or log in as a GitHub App with `--app-id`"))?;
                Login::Token(Token::new(&token).with_context(|| format!("{TOKEN_VARIABLE} cannot be used"))?)
            }
        };
        let [timeout, write_interval] = [self.timeout, self.write_interval].map(|s| Duration::from_secs(s.into()));
        Ok(Connection { api, login, timeout, write_interval })
    }

    fn key(&self) -> Result<String> {
        let Some(path) = &self.app_key else {
            return variable(APP_KEY_VARIABLE).with_context(|| {
                format!("an App needs its private key: give `--app-key FILE`, or set {APP_KEY_VARIABLE}")
            });
        };
        let is_key = path.to_string_lossy().contains("PRIVATE KEY");
        ensure!(!is_key, "`--app-key` takes a file's name; put the key itself in {APP_KEY_VARIABLE}");
        read_text(path)
    }
}
