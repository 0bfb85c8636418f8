//! The address of a remote module, taken apart, and the patterns that pick such addresses.

use percent_encoding::percent_decode_str;
use regex::bytes::Regex;

use crate::language::label::Label;
use crate::model::UNKNOWN;

const PUBLIC_REGISTRIES: [&str; 2] = ["registry.terraform.io/", "registry.opentofu.org/"];
/// How a git repository's address can start.
const GIT: [&str; 6] = ["git::", "git@", "ssh://", "github.com/", "bitbucket.org/", "gitlab.com/"];

/// What chooses a module's release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chooser {
    /// `version` beside the source.
    Argument,
    /// `?ref=`
    Ref,
    /// Terragrunt's `tfr://...?version=`
    Query,
    /// Nothing but the address, as for an archive.
    Nothing,
}

impl Chooser {
    /// Its name in a query.
    pub fn parameter(self) -> &'static str {
        if self == Self::Ref { "ref" } else { "version" }
    }
}

pub struct Remote<'t> {
    /// With its subdirectory.
    address: &'t str,
    package: &'t str,
    query: Option<&'t str>,
}

impl<'t> Remote<'t> {
    /// There is none for a local path.
    pub fn parse(source: &'t str) -> Option<Self> {
        let (address, query) = source.split_once('?').map_or((source, None), |(address, query)| (address, Some(query)));
        Some(Self { address, package: package(address), query }).filter(|_| !source.starts_with(['.', '/']))
    }

    pub fn has_query(&self) -> bool {
        self.query.is_some()
    }

    /// The value of a query parameter, as it is written.
    pub fn parameter(&self, name: &str) -> Option<&'t str> {
        let value = self.query?.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))?;
        // Old versions of Terraform took a subdirectory after the query.
        value.split("//").next()
    }

    /// The same, without its `%` escapes.
    pub fn decoded(&self, name: &str) -> Option<String> {
        Some(percent_decode_str(self.parameter(name)?).decode_utf8_lossy().into_owned())
    }

    pub fn chooser(&self) -> Chooser {
        let parts = self.package.split('/').count();
        match self.package {
            package if package.starts_with("tfr://") => Chooser::Query,
            package if GIT.iter().any(|start| package.starts_with(start)) => Chooser::Ref,
            _ if self.parameter("ref").is_some() => Chooser::Ref,
            package if package.contains("::") || package.contains("://") || self.has_query() => Chooser::Nothing,
            package if parts == 4 || parts == 3 && !package.contains('.') => Chooser::Argument,
            _ => Chooser::Nothing,
        }
    }

    /// Whether it is not known which package this is.
    pub fn is_unknown(&self) -> bool {
        self.package.ends_with(UNKNOWN)
    }

    /// The package, in the one spelling that all ways to fetch it share.
    pub fn name(&self) -> String {
        plain(self.package)
    }
}

/// `address` without `//subdirectory`.
fn package(address: &str) -> &str {
    let start = address.find("://").map_or(0, |scheme| scheme + "://".len());
    let package = address[start..].find("//").map_or(address, |end| &address[..start + end]);
    // GitHub's short form needs no `//`, as a repository there has two names.
    let end = package.match_indices('/').nth(2).filter(|_| package.starts_with("github.com/"));
    end.map_or(package, |(end, _)| &package[..end])
}

/// `host/path` for a repository, and `namespace/name/provider` for a module in a public registry.
fn plain(package: &str) -> String {
    let bare = package.split_once("::").map_or(package, |(_, rest)| rest);
    let (has_scheme, bare) = bare.split_once("://").map_or((false, bare), |(_, rest)| (true, rest));
    let (host, path) = bare.split_at(bare.find('/').unwrap_or(bare.len()));
    let host = host.rsplit('@').next().unwrap_or_default();
    let with_port = host.rsplit_once(':').filter(|(_, port)| has_scheme && port.parse::<u16>().is_ok());
    let host = with_port.map_or(host, |(host, _)| host).replace(':', "/");
    let whole = format!("{host}{}", path.trim_end_matches('/').trim_end_matches(".git"));
    let whole = whole.trim_start_matches('/');
    PUBLIC_REGISTRIES.iter().find_map(|registry| whole.strip_prefix(registry)).unwrap_or(whole).to_owned()
}

fn plain_with_subdirectory(address: &str) -> String {
    let package = package(address);
    let rest = &address[package.len()..];
    plain(package) + if rest.is_empty() || rest.starts_with("//") { "" } else { "/" } + rest
}

/// Registries and forges take a name in any case, so this does too.
pub struct Pattern {
    text: String,
    lowered: Label,
    /// Finds [`word`](Self::word) in any case.
    pub spellings: Regex,
}

impl Pattern {
    pub fn new(text: &str) -> Result<Self, String> {
        if text.contains("?ref=") || text.contains("&ref=") || text.contains("?version=") {
            return Err("leave the query out of the source; `from` picks the calls that are on one version".to_owned());
        }
        if Remote::parse(text).is_none() || text.is_empty() {
            return Err(format!("`{text}` is no remote source, and a local module has no version"));
        }
        // In `git::*`, the way to fetch is all that is said.
        let plain = Some(plain_with_subdirectory(text)).filter(|plain| !plain.starts_with('*'));
        let text = plain.unwrap_or_else(|| text.to_owned());
        let lowered = Label::glob(&text.to_ascii_lowercase())?;
        let spellings = Regex::new(&format!("(?i-u){}", regex::escape(word_of(&lowered))));
        Ok(Self { text, lowered, spellings: spellings.map_err(|error| error.to_string())? })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Text that each spelling of a match holds, in some case.
    pub fn word(&self) -> &str {
        word_of(&self.lowered)
    }

    pub fn matches(&self, remote: &Remote) -> bool {
        let texts = [remote.address, remote.package].map(str::to_ascii_lowercase);
        texts.iter().any(|text| self.lowered.matches(text) || self.lowered.matches(&plain_with_subdirectory(text)))
    }
}

fn word_of(label: &Label) -> &str {
    let is_no_host = |part: &str| part.len() > 2 && !part.contains('.');
    label.word.split('/').max_by_key(|part| (is_no_host(part), part.len())).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    const SPELLINGS: [&str; 7] = [
        "github.com/acme/modules",
        "github.com/acme/modules//vpc?ref=v1",
        "git::https://github.com/acme/modules.git//vpc?depth=1&ref=v1",
        "git::https://user:secret@github.com/acme/modules.git//?ref=v1",
        "git::ssh://git@github.com/acme/modules.git",
        "git@github.com:acme/modules.git//vpc",
        "git::git@github.com:acme/modules?ref=v1//vpc",
    ];

    fn matches(pattern: &str, source: &str) -> bool {
        let pattern = Pattern::new(pattern).unwrap();
        pattern.matches(&Remote::parse(source).unwrap()) && source.contains(pattern.word())
    }

    #[test]
    fn a_repository_is_one_in_every_spelling() {
        for source in SPELLINGS {
            assert_eq!(Remote::parse(source).unwrap().chooser(), Chooser::Ref);
            for pattern in ["github.com/acme/modules", "*/acme/modules", "git@github.com:acme/*", "*modules*"] {
                assert!(matches(pattern, source), "{pattern} {source}");
            }
            assert!(!matches("github.com/acme/module", source) && !matches("gitlab.com/acme/modules", source));
        }
    }

    #[test]
    fn a_port_and_a_single_slash_name_the_same_repository() {
        for source in [
            "git::ssh://git@github.com:22/acme/modules.git//vpc?ref=v1",
            "git::ssh://git@github.com:acme/modules.git//vpc?ref=v1",
            "github.com/acme/modules/vpc?ref=v1",
        ] {
            assert!(matches("github.com/acme/modules", source) && matches("*/acme/modules//vpc", source), "{source}");
        }
    }

    #[test]
    fn a_pattern_can_name_a_subdirectory_or_a_way_to_fetch() {
        let picked = |pattern| SPELLINGS.map(|source| u8::from(matches(pattern, source)));
        assert_eq!(picked("github.com/acme/modules//vpc"), [0, 1, 1, 0, 0, 1, 0]);
        assert_eq!(picked("git::*"), [0, 0, 1, 1, 1, 0, 1]);
    }

    #[test]
    fn the_address_says_what_chooses_the_release() {
        for (source, name, chooser) in [
            ("acme/vpc/aws//modules/nat", "acme/vpc/aws", Chooser::Argument),
            ("registry.terraform.io/acme/vpc/aws", "acme/vpc/aws", Chooser::Argument),
            ("example.com/acme/vpc/aws", "example.com/acme/vpc/aws", Chooser::Argument),
            ("tfr:///acme/vpc/aws//modules/nat?version=1.0.0", "acme/vpc/aws", Chooser::Query),
            ("tfr://registry.opentofu.org/acme/vpc/aws", "acme/vpc/aws", Chooser::Query),
            ("s3::https://example.com/a/b/vpc.zip", "example.com/a/b/vpc.zip", Chooser::Nothing),
            ("bucket.s3.example.com/a/vpc.zip", "bucket.s3.example.com/a/vpc.zip", Chooser::Nothing),
        ] {
            let remote = Remote::parse(source).unwrap();
            assert_eq!((&*remote.name(), remote.chooser()), (name, chooser));
        }
    }
}
