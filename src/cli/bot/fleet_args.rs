//! The arguments that choose repositories.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use globset::{Glob, GlobBuilder, GlobSet};
use regex::Regex;

use super::values::{matching, read_text};
use crate::bot::fleet::{Fleet, Shard};
use crate::text::Problem;

#[derive(clap::Args)]
#[command(next_help_heading = "Repositories")]
#[command(group = clap::ArgGroup::new("source").required(true).multiple(true))]
pub struct FleetArgs {
    /// Every repository of this organisation
    #[arg(long = "org", value_name = "NAME", group = "source", value_parser = matching(
        "[A-Za-z0-9][A-Za-z0-9_.-]*", "an organisation's name, as in its URL"
    ))]
    organisations: Vec<String>,

    /// This repository
    #[arg(long = "repo", value_name = "OWNER/NAME", group = "source", value_parser = parse_repository)]
    repositories: Vec<String>,

    /// The repositories in this file, one OWNER/NAME a line; `#` starts a comment, and `-` reads standard input
    #[arg(long, value_name = "FILE", group = "source")]
    repos_from: Option<PathBuf>,

    /// Every repository of the App's installation
    #[arg(long, group = "source", conflicts_with = "organisations")]
    installed: bool,

    /// Only those with this topic, or with any of several
    #[arg(long = "topic", value_name = "TOPIC")]
    topics: Vec<String>,

    /// Only those whose name matches, such as 'infra-*'
    #[arg(long = "name", value_name = "GLOB", value_parser = parse_glob)]
    names: Vec<Glob>,

    /// Not those whose name matches
    #[arg(long = "skip-name", value_name = "GLOB", value_parser = parse_glob)]
    skipped_names: Vec<Glob>,

    /// Only part I of N, for splitting a fleet over several jobs
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

fn parse_repository(text: &str) -> Result<String, &'static str> {
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u)^\w[\w.-]*/\.*[\w-][\w.-]*$").expect("the pattern is valid"));
    if NAME.is_match(text) { Ok(text.to_owned()) } else { Err("expected OWNER/NAME") }
}

fn parse_glob(text: &str) -> Result<Glob, globset::Error> {
    GlobBuilder::new(text).case_insensitive(true).literal_separator(true).build()
}

fn read_list(path: &Path) -> Result<BTreeSet<String>> {
    let text = read_text(path)?.replace("\r\n", "\n").replace('\r', "\n");
    let entries = text.lines().map(|line| line.split('#').next().unwrap_or_default().trim()).zip(1..);
    // The line is not quoted: if this is the wrong file, it may hold a secret.
    let parse = |(entry, line)| {
        parse_repository(entry).map_err(|expected| Problem { line: Some(line), ..Problem::new(path, expected) })
    };
    let names: BTreeSet<_> = entries.filter(|(entry, _)| !entry.is_empty()).map(parse).collect::<Result<_, _>>()?;
    ensure!(!names.is_empty(), Problem::new(path, "it names no repository"));
    Ok(names)
}

impl FleetArgs {
    pub fn load(mut self) -> Result<Fleet> {
        if let Some(path) = &self.repos_from {
            self.repositories.extend(read_list(path)?);
        }
        Ok(Fleet {
            organisations: self.organisations,
            repositories: self.repositories,
            installed: self.installed,
            topics: self.topics,
            names: GlobSet::new(self.names)?,
            skipped_names: GlobSet::new(self.skipped_names)?,
            shard: self.shard,
        })
    }
}
