//! A campaign: one set of codemods, and the branch and pull request that it keeps in each repository.

use anyhow::Result;

use crate::finding::Level;
use crate::language::{Declarative, Unmatched};
use crate::model::Version;
use crate::prose::series;
use crate::text::stable_hash;
use crate::workspace::{Options, Workspace};

pub struct Campaign {
    pub options: Options,
    /// It runs in place of any codemod.
    pub edit: Option<Edit>,
    /// The highest level of fix to apply. No repository can raise it.
    pub level: Level,
    pub branch: Branch,
    /// Of the commit, and of a new pull request.
    pub title: String,
    /// `Name <email>`.
    pub author: String,
    pub labels: Vec<String>,
    pub draft: bool,
}

/// One of the commands for bulk edits.
pub struct Edit {
    /// As a shell takes them.
    pub words: String,
    /// A codemod remembers what it has matched, so each repository gets its own.
    pub load: Box<dyn Fn() -> Result<Declarative> + Send + Sync>,
    pub no_match: fn(Unmatched, &Workspace) -> String,
}

/// Other codemods or arguments get another branch, so that one campaign does not replace or close another's pull
/// requests. Only the bumps of one thing do: their branches share a folder, and are named for their versions.
pub struct Branch {
    pub name: String,
    pub folder: Option<String>,
}

/// Characters of the codemods' names or of the command that a branch or a title holds.
const NAMES_LENGTH: usize = 80;

impl Branch {
    pub fn named(name: String) -> Self {
        Self { name, folder: None }
    }

    pub fn of_codemods(options: &Options) -> Self {
        let names = names(options).join("_");
        let plain = names.replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "-");
        Self::named(match plain.len() {
            0 => "tfmod/fixes".to_owned(),
            1..=NAMES_LENGTH => format!("tfmod/{plain}"),
            _ => format!("tfmod/{}-{:08x}", &plain[..NAMES_LENGTH], stable_hash(&names)),
        })
    }

    /// `version` is that of a bump, and is not among the `words`.
    pub fn of_command(words: &[String], version: Option<&str>) -> Self {
        let words = words.join("\0");
        let stem = format!("tfmod/{}-{:08x}", readable(&words, '_'), stable_hash(&words));
        let Some(version) = version else { return Self::named(stem) };
        let name = match readable(version, '.') {
            plain if plain == version => format!("{stem}/{plain}"),
            plain => format!("{stem}/{plain}_{:08x}", stable_hash(version)),
        };
        Self { name, folder: Some(stem) }
    }
}

/// Whether the branch `one` is for an earlier version than `other`, which is in the same folder. Commits have no order.
pub fn is_behind(one: &str, other: &str) -> bool {
    let version = |branch: &str| {
        let number = branch.rsplit('/').next()?.split('_').next()?.trim_start_matches(|c: char| !c.is_ascii_digit());
        let is_release = !number.contains('-');
        Some((Version::parse(number).filter(|_| number.contains('.'))?, is_release))
    };
    version(one).zip(version(other)).is_some_and(|(one, other)| one < other)
}

/// The letters and digits of `text` and each `kept`, with a `-` for whatever else is between them.
fn readable(text: &str, kept: char) -> String {
    let parts = text.split(|c: char| !c.is_ascii_alphanumeric() && c != kept).filter(|part| !part.is_empty());
    let plain: String = parts.collect::<Vec<_>>().join("-").chars().take(NAMES_LENGTH).collect();
    plain.trim_matches(['-', '.']).to_owned()
}

pub fn default_title(options: &Options) -> String {
    match series(names(options)) {
        names if names.is_empty() || names.len() > NAMES_LENGTH => "Fix Terraform code with tfmod".to_owned(),
        names => format!("Apply {names} with tfmod"),
    }
}

fn names(options: &Options) -> Vec<&str> {
    let mut names: Vec<_> = options.codemods.iter().map(|codemod| codemod.name()).collect();
    names.sort_unstable();
    names
}

#[cfg(test)]
mod tests {
    use super::{Branch, is_behind};

    fn bump(version: &str) -> String {
        Branch::of_command(&["bump".to_owned(), "terraform".to_owned()], Some(version)).name
    }

    #[test]
    fn the_branches_of_bumps_are_ordered_by_version() {
        let (ordered, commit) = (["tags/0.9.1", "~> 1.9", "v1.10.0-rc1", "1.10.0", "2.0"].map(bump), bump("2222222"));
        for (index, one) in ordered.iter().enumerate() {
            for (other_index, other) in ordered.iter().enumerate() {
                assert_eq!(is_behind(one, other), index < other_index, "{one} {other}");
            }
            assert!(!is_behind(one, &commit) && !is_behind(&commit, one));
        }
        assert_ne!(bump("~> 1.9"), bump(">= 1.9"));
    }
}
