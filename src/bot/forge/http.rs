//! Requests to the forge and to nowhere else, with time-outs, retries, redirects and pages.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::{Result, bail};
use serde::de::DeserializeOwned;
use serde_json::Value;
use ureq::Agent;
use ureq::http::{Method, Request};
use ureq::tls::{RootCerts, TlsConfig};

use super::address::ApiUrl;
use super::reply::Reply;
use super::throttle::{Throttle, is_limited};
use crate::bot::retry::Retries;

const REDIRECTS: usize = 5;
/// A page of 100 pull requests with the longest bodies fits.
const REPLY_BYTES: u64 = 64 << 20;

/// Where the token of a request comes from.
pub trait Bearer {
    fn token(&self, http: &Http) -> Result<String>;

    /// Forgets a token that the forge refused, and says whether another can be had.
    fn discard(&self, _token: &str) -> bool {
        false
    }
}

pub struct Http {
    pub api: ApiUrl,
    agent: Agent,
    throttle: Throttle,
}

/// What a request does, which decides how it is paced and whether it may be sent twice.
#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    /// It changes no content.
    None,
    /// Twice does the same as once.
    Update,
    /// After a lost reply, only the caller can find out whether it was done.
    Create,
}

/// A request that failed in a way that may pass, and may have been carried out.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unanswered(String);

#[derive(Debug, thiserror::Error)]
#[error("the forge answered {status}: {message}{}", advice(*status))]
pub struct Refused {
    pub status: u16,
    pub message: String,
}

fn advice(status: u16) -> &'static str {
    match status {
        401 => " (the token or the App's id and key are wrong or have expired)",
        403 => " (the login needs write access to contents and pull requests)",
        404 => " (check the name, `--api-url`, and that the login can see it)",
        _ => "",
    }
}

impl Http {
    pub fn new(api: ApiUrl, timeout: Duration, throttle: Throttle) -> Self {
        let config = Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_global(Some(timeout))
            .user_agent(concat!("tfmod/", env!("CARGO_PKG_VERSION")))
            .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build());
        Self { api, agent: config.build().new_agent(), throttle }
    }

    pub fn get<T: DeserializeOwned>(&self, bearer: &dyn Bearer, path: &str) -> Result<T> {
        self.send(bearer, Method::GET, path, None, Effect::None)?.json()
    }

    /// Every page of a list. `path` ends in `?` or `&`.
    pub fn pages<Page: DeserializeOwned>(&self, bearer: &dyn Bearer, path: &str) -> Result<Vec<Page>> {
        // Gitea's name for the page size is `limit`.
        let mut url = self.api.join(&format!("{path}per_page=100&limit=100"));
        let (mut pages, mut seen) = (Vec::new(), HashSet::new());
        while seen.insert(url.clone()) {
            let reply = self.exchange(bearer, Method::GET, url, None, Effect::None)?;
            pages.push(reply.json()?);
            let Some(next) = reply.next_page() else { return Ok(pages) };
            url = self.api.follow(next)?;
        }
        bail!("the pages of a list go round in a circle")
    }

    pub fn send(
        &self,
        bearer: &dyn Bearer,
        method: Method,
        path: &str,
        body: Option<&Value>,
        effect: Effect,
    ) -> Result<Reply> {
        self.exchange(bearer, method, self.api.join(path), body, effect)
    }

    /// Goes on until a reply is a success, or another try cannot help.
    fn exchange(
        &self,
        bearer: &dyn Bearer,
        method: Method,
        mut url: String,
        body: Option<&Value>,
        effect: Effect,
    ) -> Result<Reply> {
        let (mut retries, mut limited, mut redirects, mut is_renewed) = (Retries::default(), 0, 0, false);
        loop {
            self.throttle.wait()?;
            let token = bearer.token(self)?;
            let once = || self.once(&token, &method, &url, body);
            let reply = if effect == Effect::None { once() } else { self.throttle.paced(once) };
            if let Ok(reply) = &reply {
                self.throttle.observe(reply, limited);
            }
            let refusal =
                |reply: Reply| Refused { status: reply.status, message: reply.message().replace(&token, "***") };
            let failure = match reply {
                Err(error) => format!("no answer from {}: {error}", self.api.join("")),
                Ok(reply) => match (reply.status, reply.header("location")) {
                    (200..=299, _) => return Ok(reply),
                    (500.., _) => refusal(reply).to_string(),
                    (301 | 302 | 307 | 308, Some(location)) if redirects < REDIRECTS => {
                        url = self.api.follow(location)?;
                        redirects += 1;
                        continue;
                    }
                    (401, _) if !is_renewed && bearer.discard(&token) => {
                        is_renewed = true;
                        continue;
                    }
                    _ if is_limited(&reply) => {
                        limited += 1;
                        continue;
                    }
                    _ => bail!(refusal(reply)),
                },
            };
            if effect == Effect::Create || !retries.wait() {
                bail!(Unanswered(failure));
            }
        }
    }

    fn once(&self, token: &str, method: &Method, url: &str, body: Option<&Value>) -> Result<Reply, ureq::Error> {
        let request = Request::builder()
            .method(method)
            .uri(url)
            .header("accept", "application/vnd.github+json")
            .header("x-github-api-version", "2022-11-28")
            .header("authorization", format!("Bearer {token}"));
        let response = match body {
            Some(body) => self.agent.run(request.header("content-type", "application/json").body(body.to_string())?),
            None => self.agent.run(request.body(())?),
        };
        let (head, body) = response?.into_parts();
        let body = body.into_with_config().limit(REPLY_BYTES).read_to_vec()?;
        Ok(Reply { status: head.status.as_u16(), headers: head.headers, body })
    }
}
