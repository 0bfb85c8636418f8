//! Tokens: one that the operator gave, or those of a GitHub App's installation.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use jsonwebtoken::{Algorithm, EncodingKey, Header, get_current_timestamp};
use serde::Deserialize;
use serde_json::json;
use ureq::http::Method;

use super::http::{Bearer, Effect, Http};
use crate::prose::series;

/// An installation's token lasts an hour. One that is handed to git must outlast a slow clone.
const RENEW_AFTER: Duration = Duration::from_secs(45 * 60);

pub enum Login {
    Token(Token),
    App { app: App, installation: Option<u64> },
}

pub struct Token(String);

pub struct App {
    id: String,
    key: EncodingKey,
}

struct Installation {
    app: App,
    id: u64,
    access: &'static str,
    current: Mutex<Option<(String, Instant)>>,
}

#[derive(Default, Deserialize)]
struct Account {
    /// An enterprise has none.
    #[serde(default)]
    login: String,
}

impl Token {
    pub fn new(text: &str) -> Result<Self> {
        let token = text.trim_start_matches('\u{feff}').trim();
        let is_usable = !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_graphic());
        ensure!(is_usable, "a token must be one word of ASCII characters");
        Ok(Self(token.to_owned()))
    }
}

impl Bearer for Token {
    fn token(&self, _: &Http) -> Result<String> {
        Ok(self.0.clone())
    }
}

impl App {
    pub fn new(id: String, pem: &str) -> Result<Self> {
        // Secret stores that take one line hold a key's line ends as `\n`.
        let key = EncodingKey::from_rsa_pem(pem.replace("\\n", "\n").as_bytes()).ok();
        let app = key.map(|key| Self { id, key }).filter(|app| app.jwt().is_ok());
        app.context("the App's key is not an RSA private key in PEM form, as GitHub gives it out")
    }

    fn jwt(&self) -> Result<String> {
        // Both times allow for a clock that is a minute off. Older Enterprise Servers take an id only as a number.
        let now = get_current_timestamp();
        let issuer = self.id.parse::<u64>().map_or_else(|_| json!(self.id), |id| json!(id));
        let claims = json!({ "iat": now - 60, "exp": now + 9 * 60, "iss": issuer });
        Ok(jsonwebtoken::encode(&Header::new(Algorithm::RS256), &claims, &self.key)?)
    }

    /// The installation on `owners`, or the only one if no owner is named.
    fn find_installation(&self, http: &Http, owners: &[&str]) -> Result<u64> {
        #[derive(Deserialize)]
        struct Listed {
            id: u64,
            account: Option<Account>,
        }
        let pages = http.pages::<Vec<Listed>>(self, "/app/installations?").context("the App cannot log in")?;
        let all: Vec<_> =
            pages.into_iter().flatten().map(|one| (one.id, one.account.unwrap_or_default().login)).collect();
        let mut fitting = all.iter().filter(|(_, login)| owners.iter().all(|owner| owner.eq_ignore_ascii_case(login)));
        match (fitting.next(), fitting.next()) {
            (Some((id, _)), None) => Ok(*id),
            _ if all.is_empty() => bail!("the App is not installed anywhere; install it on the organisation"),
            _ => bail!(
                "a run as an App covers one account that it is installed on: {}. Name one with `--org` or \
                 `--installation`, or name only repositories of one",
                series(all.iter().map(|(id, login)| format!("{login} (installation {id})")))
            ),
        }
    }
}

impl Bearer for App {
    fn token(&self, _: &Http) -> Result<String> {
        self.jwt()
    }
}

impl Bearer for Installation {
    fn token(&self, http: &Http) -> Result<String> {
        #[derive(Deserialize)]
        struct Issued {
            token: String,
        }
        let mut current = self.current.lock().unwrap();
        if let Some((token, _)) = current.as_ref().filter(|(_, issued_at)| issued_at.elapsed() < RENEW_AFTER) {
            return Ok(token.clone());
        }
        let path = format!("/app/installations/{}/access_tokens", self.id);
        let least = json!({ "permissions": { "contents": self.access, "pull_requests": self.access } });
        let reply = http.send(&self.app, Method::POST, &path, Some(&least), Effect::None);
        let issued: Issued = reply.and_then(|reply| reply.json()).context("the App cannot get a token")?;
        *current = Some((issued.token.clone(), Instant::now()));
        Ok(issued.token)
    }

    fn discard(&self, token: &str) -> bool {
        self.current.lock().unwrap().take_if(|(current, _)| current == token);
        true
    }
}

impl Login {
    pub(super) fn bearer(self, http: &Http, owners: &[&str], read_only: bool) -> Result<Box<dyn Bearer + Sync>> {
        Ok(match self {
            Self::Token(token) => Box::new(token),
            Self::App { app, installation } => {
                let id = installation.map_or_else(|| app.find_installation(http, owners), Ok)?;
                let access = if read_only { "read" } else { "write" };
                Box::new(Installation { app, id, access, current: Mutex::default() })
            }
        })
    }
}
