//! The part of GitHub's REST API that the bot uses. It keeps to what Gitea serves too.

mod address;
mod http;
mod login;
mod reply;
mod throttle;

use std::time::Duration;

use anyhow::{Context, Result};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use serde_json::{Value, json};
use ureq::http::Method;

pub use address::ApiUrl;
pub use login::{App, Login, Token};

use http::{Bearer, Effect, Http, Refused, Unanswered};
use throttle::Notify;
use throttle::Throttle;

/// How to reach a forge.
pub struct Connection {
    pub api: ApiUrl,
    pub login: Login,
    pub timeout: Duration,
    pub write_interval: Duration,
}

pub struct Forge {
    http: Http,
    bearer: Box<dyn Bearer + Sync>,
    pub is_app: bool,
    pub timeout: Duration,
}

#[derive(Clone, Deserialize)]
pub struct Repository {
    pub id: u64,
    pub full_name: String,
    #[serde(default)]
    pub clone_url: String,
    pub html_url: String,
    #[serde(default)]
    pub default_branch: String,
    pub fork: bool,
    #[serde(default)]
    pub archived: bool,
    #[serde(default)]
    pub disabled: bool,
    /// Only Gitea says this.
    #[serde(default)]
    pub mirror: bool,
    pub topics: Option<Vec<String>>,
}

#[derive(Deserialize)]
pub struct PullRequest {
    pub number: u64,
    pub html_url: String,
    state: String,
    merged_at: Option<String>,
    body: Option<String>,
    pub head: Side,
    pub base: Side,
}

#[derive(Deserialize)]
pub struct Side {
    #[serde(rename = "ref")]
    pub branch: String,
    /// None for a fork that was deleted.
    pub repo: Option<RepositoryId>,
}

#[derive(Deserialize)]
pub struct RepositoryId {
    pub id: u64,
}

impl Repository {
    /// GitHub's description lets an organisation's list leave out these fields.
    pub fn is_complete(&self) -> bool {
        !self.clone_url.is_empty() && !self.default_branch.is_empty()
    }
}

impl PullRequest {
    pub fn is_open(&self) -> bool {
        self.state == "open"
    }

    pub fn is_merged(&self) -> bool {
        self.merged_at.is_some()
    }

    pub fn body(&self) -> &str {
        self.body.as_deref().unwrap_or_default()
    }
}

/// The owner and the name in `OWNER/NAME`.
pub fn split_name(full_name: &str) -> (&str, &str) {
    full_name.split_once('/').unwrap_or_default()
}

/// Whether a pull request may exist although creating it failed with `error`.
pub fn may_exist(error: &anyhow::Error) -> bool {
    let is_duplicate =
        |refused: &Refused| matches!(refused.status, 409 | 422) && refused.message.contains("already exists");
    error.is::<Unanswered>() || error.downcast_ref().is_some_and(is_duplicate)
}

impl Forge {
    /// `owners` choose an App's installation. With `read_only`, its tokens cannot write.
    pub fn connect(connection: Connection, owners: &[&str], read_only: bool, notify: Notify) -> Result<Self> {
        let Connection { api, login, timeout, write_interval } = connection;
        let http = Http::new(api, timeout, Throttle::new(write_interval, notify));
        let is_app = matches!(login, Login::App { .. });
        Ok(Self { bearer: login.bearer(&http, owners, read_only)?, http, is_app, timeout })
    }

    /// The token for git to send to `clone_url`.
    pub fn token_for(&self, clone_url: &str) -> Result<String> {
        self.http.api.check_clone_url(clone_url)?;
        self.bearer.token(&self.http)
    }

    /// Forgets a token that was refused, and says whether another can be had.
    pub fn discard_token(&self, token: &str) -> bool {
        self.bearer.discard(token)
    }

    pub fn repository(&self, full_name: &str) -> Result<Repository> {
        self.http.get(&*self.bearer, &format!("/repos/{full_name}"))
    }

    pub fn organisation_repositories(&self, name: &str) -> Result<Vec<Repository>> {
        // In the default order, newest first, a new repository would shift the pages that are still to come.
        let pages =
            self.http.pages::<Vec<_>>(&*self.bearer, &format!("/orgs/{name}/repos?sort=created&direction=asc&"));
        Ok(pages.with_context(|| format!("the repositories of the organisation `{name}` cannot be listed"))?.concat())
    }

    pub fn installation_repositories(&self) -> Result<Vec<Repository>> {
        #[derive(Deserialize)]
        struct Page {
            repositories: Vec<Repository>,
        }
        let pages = self.http.pages::<Page>(&*self.bearer, "/installation/repositories?");
        let pages = pages.context("the repositories of the App's installation cannot be listed")?;
        Ok(pages.into_iter().flat_map(|page| page.repositories).collect())
    }

    /// The pull requests from `branch`. Gitea gives those from every branch.
    pub fn pull_requests(&self, repository: &Repository, branch: &str, only_open: bool) -> Result<Vec<PullRequest>> {
        let (name, state) = (&repository.full_name, if only_open { "open" } else { "all" });
        let (owner, branch) = (split_name(name).0, utf8_percent_encode(branch, NON_ALPHANUMERIC));
        let path = format!("/repos/{name}/pulls?state={state}&head={owner}:{branch}&");
        let pages = self.http.pages::<Vec<_>>(&*self.bearer, &path).context("pull requests cannot be listed")?;
        Ok(pages.into_iter().flatten().collect())
    }

    pub fn create_pull_request(&self, repository: &Repository, fields: &Value) -> Result<PullRequest> {
        let path = format!("/repos/{}/pulls", repository.full_name);
        let reply = self.http.send(&*self.bearer, Method::POST, &path, Some(fields), Effect::Create);
        reply.and_then(|reply| reply.json()).context("the pull request cannot be opened")
    }

    pub fn edit_pull_request(&self, repository: &Repository, number: u64, fields: &Value) -> Result<()> {
        let path = format!("/repos/{}/pulls/{number}", repository.full_name);
        let reply = self.http.send(&*self.bearer, Method::PATCH, &path, Some(fields), Effect::Update);
        reply.map(drop).context("the pull request cannot be edited")
    }

    pub fn add_labels(&self, repository: &Repository, number: u64, labels: &[String]) -> Result<()> {
        let (path, fields) =
            (format!("/repos/{}/issues/{number}/labels", repository.full_name), json!({ "labels": labels }));
        let reply = self.http.send(&*self.bearer, Method::POST, &path, Some(&fields), Effect::Update);
        reply.map(drop).context("the pull request cannot be labelled")
    }
}
