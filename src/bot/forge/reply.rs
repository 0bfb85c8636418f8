//! What the forge answered to one request.

use anyhow::{Context, Result, anyhow};
use serde::de::DeserializeOwned;
use serde_json::Value;
use ureq::http::HeaderMap;

pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    /// serde's message is left out, as it may quote a token.
    pub fn json<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_slice(&self.body)
            .map_err(|_| anyhow!("is `--api-url` right? Enterprise Server's ends in /api/v3"))
            .context("the reply is not what GitHub's API sends")
    }

    /// The explanation in an error reply.
    pub fn message(&self) -> String {
        let body: Value = serde_json::from_slice(&self.body).unwrap_or_default();
        let detail =
            |error: &Value| error.as_str().or(error["message"].as_str()).map_or(error.to_string(), str::to_owned);
        let details = body["errors"].as_array().into_iter().flatten().map(detail);
        let message = body["message"].as_str().unwrap_or("no explanation").to_owned();
        [message].into_iter().chain(details).collect::<Vec<_>>().join(": ")
    }

    pub fn next_page(&self) -> Option<&str> {
        let links = self.headers.get_all("link").iter().filter_map(|value| value.to_str().ok());
        let mut links = links.flat_map(|value| value.split('<')).filter_map(|link| link.split_once('>'));
        links.find(|(_, parameters)| parameters.contains("rel=\"next\"")).map(|(url, _)| url)
    }
}
