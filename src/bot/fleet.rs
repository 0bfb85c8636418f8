//! Which repositories a run covers.

use std::collections::BTreeMap;
use std::str::FromStr;

use anyhow::Result;
use globset::GlobSet;

use super::forge::{Forge, Repository, split_name};
use crate::text::stable_hash;

pub struct Fleet {
    pub organisations: Vec<String>,
    /// Each is `OWNER/NAME`.
    pub repositories: Vec<String>,
    /// Every repository of the App's installation.
    pub installed: bool,
    /// A repository needs one of these, if there are any.
    pub topics: Vec<String>,
    /// The same, for its name.
    pub names: GlobSet,
    pub skipped_names: GlobSet,
    pub shard: Option<Shard>,
}

/// One of `count` parts of a fleet, counted from 1.
#[derive(Clone, Copy)]
pub struct Shard {
    index: u32,
    count: u32,
}

pub struct Target {
    pub name: String,
    /// None if it has yet to be looked up.
    pub repository: Option<Repository>,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse =
            |(index, count): (&str, &str)| Some(Self { index: index.parse().ok()?, count: count.parse().ok()? });
        let shard = text.split_once('/').and_then(parse).filter(|shard| (1..=shard.count).contains(&shard.index));
        shard.ok_or("expected I/N with I from 1 to N, such as 2/4")
    }
}

impl Shard {
    /// By name alone, so that jobs agree even if they see different lists. The hash's high bits are the well-mixed ones.
    fn holds(self, name: &str) -> bool {
        (stable_hash(name) >> 8) % self.count + 1 == self.index
    }
}

impl Fleet {
    pub fn owners(&self) -> Vec<&str> {
        let of_repositories = self.repositories.iter().map(|name| split_name(name).0);
        self.organisations.iter().map(String::as_str).chain(of_repositories).collect()
    }

    /// In order of their names, each once.
    pub fn targets(&self, forge: &Forge) -> Result<Vec<Target>> {
        let mut listed = Vec::new();
        // An App sees every public repository of its organisation, but may write only to those it is installed on.
        if self.installed || forge.is_app && !self.organisations.is_empty() {
            let is_owner = |owner: &str| self.organisations.iter().any(|name| name.eq_ignore_ascii_case(owner));
            listed = forge.installation_repositories()?;
            listed.retain(|repository| self.installed || is_owner(split_name(&repository.full_name).0));
        } else {
            for name in &self.organisations {
                listed.extend(forge.organisation_repositories(name)?);
            }
        }
        let named = self.repositories.iter().map(|name| Target { name: name.clone(), repository: None });
        let listed = listed
            .into_iter()
            .map(|one| Target { name: one.full_name.clone(), repository: Some(one).filter(Repository::is_complete) });
        let mut targets: BTreeMap<_, _> = named.chain(listed).map(|one| (one.name.to_lowercase(), one)).collect();
        targets.retain(|name, _| self.covers(name));
        Ok(targets.into_values().collect())
    }

    fn covers(&self, full_name: &str) -> bool {
        let matches = |globs: &GlobSet| globs.is_match(full_name) || globs.is_match(split_name(full_name).1);
        (self.names.is_empty() || matches(&self.names))
            && !matches(&self.skipped_names)
            && self.shard.is_none_or(|shard| shard.holds(full_name))
    }

    pub fn reason_to_skip(&self, repository: &Repository) -> Option<&'static str> {
        let is_wanted = |topic: &String| self.topics.iter().any(|wanted| wanted.eq_ignore_ascii_case(topic));
        let reasons = [
            (!self.topics.is_empty() && !repository.topics.iter().flatten().any(is_wanted), "has none of the topics"),
            (repository.archived, "archived"),
            (repository.disabled, "disabled"),
            (repository.fork, "a fork"),
            (repository.mirror, "a mirror"),
        ];
        reasons.into_iter().find(|(applies, _)| *applies).map(|(_, reason)| reason)
    }
}
