//! A campaign: one set of codemods, and the branch and pull request that it keeps in each repository.

use crate::finding::Level;
use crate::prose::series;
use crate::workspace::Options;

pub struct Campaign {
    pub options: Options,
    /// The highest level of fix to apply. No repository can raise it.
    pub level: Level,
    pub branch: String,
    /// Of the commit, and of a new pull request.
    pub title: String,
    /// `Name <email>`.
    pub author: String,
    pub labels: Vec<String>,
    pub draft: bool,
}

/// Characters of the codemods' names that a branch or a title holds.
const NAMES_LENGTH: usize = 80;

/// Other codemods get another branch, so that one campaign does not replace or close another's pull requests.
pub fn default_branch(options: &Options) -> String {
    let names = names(options).join("_");
    let plain = names.replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "-");
    match plain.len() {
        0 => "tfmod/fixes".to_owned(),
        1..=NAMES_LENGTH => format!("tfmod/{plain}"),
        _ => format!("tfmod/{}-{:08x}", &plain[..NAMES_LENGTH], stable_hash(&names)),
    }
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

/// FNV-1a. The standard library's hashes may differ between builds, which would move branches and shards.
pub fn stable_hash(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
