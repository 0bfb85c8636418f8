//! The forge's address, which decides where a token may go.

use std::net::IpAddr;
use std::str::FromStr;

use anyhow::{Result, anyhow, bail};
use ureq::http::Uri;

/// The base URL of the REST API.
#[derive(Clone, Debug)]
pub struct ApiUrl {
    /// It has no last slash.
    base: String,
    origin: Origin,
}

#[derive(Clone, Debug, PartialEq)]
struct Origin {
    is_https: bool,
    host: String,
    port: u16,
}

impl Origin {
    /// None for anything but plain HTTP(S) URLs. A login or a backslash could make two parsers see different hosts.
    fn of(url: &str) -> Option<Self> {
        let uri: Uri = url.parse().ok().filter(|_| !url.contains('\\'))?;
        let authority = uri.authority().filter(|authority| !authority.as_str().contains('@'))?;
        let is_https = uri.scheme_str().filter(|scheme| ["http", "https"].contains(scheme))? == "https";
        let port = authority.port_u16().unwrap_or(if is_https { 443 } else { 80 });
        Some(Self { is_https, host: authority.host().to_ascii_lowercase(), port })
    }

    fn is_loopback(&self) -> bool {
        self.host == "localhost" || self.host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    }
}

impl FromStr for ApiUrl {
    type Err = anyhow::Error;

    fn from_str(url: &str) -> Result<Self> {
        let Some(origin) = Origin::of(url).filter(|_| !url.contains(['?', '#'])) else {
            bail!("the API's address must be a URL with no login or query in it, such as https://HOST/api/v3");
        };
        if !origin.is_https && !origin.is_loopback() {
            bail!("the API's address must start with https://, or the token would travel unencrypted");
        }
        Ok(Self { base: url.trim_end_matches('/').to_owned(), origin })
    }
}

impl ApiUrl {
    pub fn join(&self, path: &str) -> String {
        format!("{}{path}", self.base)
    }

    /// Where a `Link` or `Location` header points, if that is this server.
    pub fn follow(&self, url: &str) -> Result<String> {
        match Origin::of(url) {
            Some(origin) if origin == self.origin => Ok(url.to_owned()),
            other => Err(self.refusal("the server points to", other)),
        }
    }

    /// Git is served by the API's host, or by the one that `api.` was put in front of.
    pub fn check_clone_url(&self, url: &str) -> Result<()> {
        let with_api = |origin: &Origin| Origin { host: format!("api.{}", origin.host), ..origin.clone() };
        match Origin::of(url) {
            Some(origin) if origin == self.origin || with_api(&origin) == self.origin => Ok(()),
            other => Err(self.refusal("its clone URL is at", other)),
        }
    }

    fn refusal(&self, start: &str, origin: Option<Origin>) -> anyhow::Error {
        let place = origin.map_or("an unusable address".to_owned(), |Origin { is_https, host, port }| {
            format!("{}://{host}:{port}", if is_https { "https" } else { "http" })
        });
        anyhow!("{start} {place}, and the token goes only to the forge at {}", self.base)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_needs_https_except_on_loopback() {
        for (url, is_usable) in [
            ("https://forge.test/api/v3/", true),
            ("http://127.0.0.1:3000/api/v1", true),
            ("http://[::1]:3000", true),
            ("http://forge.test", false),
            ("https://me:secret@forge.test", false),
            ("forge.test", false),
        ] {
            assert_eq!(url.parse::<ApiUrl>().is_ok(), is_usable, "{url}");
        }
    }

    #[test]
    fn only_the_forge_is_followed_or_cloned_from() {
        let api: ApiUrl = "https://api.forge.test".parse().unwrap();
        for (url, is_followed, is_cloned) in [
            ("https://API.forge.test:443/x?page=2", true, true),
            ("https://forge.test/a/b.git", false, true),
            ("http://api.forge.test/x", false, false),
            ("https://api.forge.test:8443/x", false, false),
            ("https://api.forge.test.other.test/x", false, false),
            ("https://api.forge.test@other.test/x", false, false),
            ("ssh://forge.test/a/b.git", false, false),
            ("/srv/git/b.git", false, false),
        ] {
            assert_eq!((api.follow(url).is_ok(), api.check_clone_url(url).is_ok()), (is_followed, is_cloned), "{url}");
        }
    }
}
