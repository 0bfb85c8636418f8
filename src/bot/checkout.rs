//! A shallow, sparse clone of one repository, in a temporary directory.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result};
use bstr::ByteSlice;
use regex::bytes::Regex;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::campaign::{Branch, Campaign};
use super::commit::{self, Commit};
use super::forge::{Forge, Repository};
use super::git::{self, Git};
use crate::workspace::read_source;

/// What the engine reads without being told to by one of these files.
const TERRAFORM_FILES: &str = "*.tf\n*.tofu\n*.tfvars\n*.hcl\n*.tf*.json\n*.tofu*.json\n*.hcl.json\n";

/// This wins over the repository's `.gitattributes`, so files are read and committed as the bytes that git stores.
const NO_CONVERSIONS: &str = "* -text -eol -crlf -filter -ident -working-tree-encoding\n";

/// Small files come with the first fetch, as a second one costs more than they do. Git gets a large one if it is needed.
const FILTER: &str = "--filter=blob:limit=128k";

const BASE: &str = "refs/tfmod/base";
const BRANCH: &str = "refs/tfmod/branch";

pub struct Checkout<'a> {
    /// The real path of the working tree.
    pub root: PathBuf,
    /// The tip of the default branch.
    pub base: Commit,
    /// The tip of the campaign's branch.
    pub branch: Option<Commit>,
    /// The branches for other versions of the campaign's bump, by name.
    pub siblings: Vec<(String, Commit)>,
    forge: &'a Forge,
    clone_url: String,
    _dir: TempDir,
}

impl<'a> Checkout<'a> {
    /// None if the repository is empty.
    pub fn fetch(forge: &'a Forge, repository: &Repository, branch: &Branch) -> Result<Option<Self>> {
        let dir = private_directory().context("there is no temporary directory to clone into")?;
        let root = dunce::canonicalize(dir.path())?;
        let git = Git { dir: &root, forge, clone_url: &repository.clone_url };
        git::local(&root, &["init", "--quiet", "--template="], b"")?;
        fs::create_dir_all(root.join(".git/info"))?;
        fs::write(root.join(".git/info/attributes"), NO_CONVERSIONS)?;

        // A pattern, unlike a name, may match nothing.
        let base = format!("refs/heads/{}:{BASE}", repository.default_branch);
        let stem = branch.folder.as_ref().unwrap_or(&branch.name);
        let branches = format!("refs/heads/{stem}*:{BRANCH}*");
        match git.remote(&["fetch", "--quiet", "--depth=1", "--no-tags", FILTER, "origin", &base, &branches]) {
            Err(error) if error.to_string().contains("couldn't find remote ref") => return Ok(None),
            other => other?,
        }
        let own = format!("{BRANCH}{}", &branch.name[stem.len()..]);
        let list = |_| git::local(&root, &["for-each-ref", "--format=%(refname)", &format!("{BRANCH}/")], b"");
        let listed = String::from_utf8(branch.folder.as_ref().map(list).transpose()?.unwrap_or_default())?;
        let others: Vec<_> = listed.lines().filter(|name| *name != own).collect();
        let mut tips = read_commits(&root, &[&[BASE, &own], &others[..]].concat())?.into_iter();
        let base = tips.next().flatten().context("the default branch was not fetched")?;
        let (branch, clone_url) = (tips.next().flatten(), repository.clone_url.clone());
        let sibling = |(name, tip): (&&str, Option<Commit>)| Some((name.replacen(BRANCH, stem, 1), tip?));
        let siblings = others.iter().zip(tips).filter_map(sibling).collect();
        let checkout = Self { root, base, branch, siblings, forge, clone_url, _dir: dir };

        checkout.check_out(TERRAFORM_FILES)?;
        if refers_to_other_files(&checkout.root) {
            checkout.check_out("*\n")?;
        }
        Ok(Some(checkout))
    }

    fn git(&self) -> Git<'_> {
        Git { dir: &self.root, forge: self.forge, clone_url: &self.clone_url }
    }

    fn check_out(&self, patterns: &str) -> Result<()> {
        fs::write(self.root.join(".git/info/sparse-checkout"), patterns)?;
        self.git().remote(&["read-tree", "--reset", "-u", BASE])
    }

    /// Makes the campaign's branch one commit of `tree` on the base.
    pub fn push(&self, campaign: &Campaign, tree: &str) -> Result<()> {
        let text = commit::compose(campaign, &self.base.id, tree);
        let id = git::object_id(&self.root, &["hash-object", "-t", "commit", "-w", "--stdin"], text.as_bytes())?;
        self.set_branch(&campaign.branch.name, &id)
    }

    pub fn delete_branch(&self, branch: &str) -> Result<()> {
        self.set_branch(branch, "")
    }

    /// The server refuses if the branch is no longer as it was fetched.
    fn set_branch(&self, branch: &str, id: &str) -> Result<()> {
        let tip = self.siblings.iter().find(|(name, _)| name == branch).map(|(_, tip)| tip).or(self.branch.as_ref());
        let lease = format!("--force-with-lease=refs/heads/{branch}:{}", tip.map_or("", |tip| &tip.id));
        match self.git().remote(&["push", "--quiet", &lease, "origin", &format!("{id}:refs/heads/{branch}")]) {
            Err(error) if error.to_string().contains("(stale info)") => {
                anyhow::bail!("someone pushed to {branch} during the run, so it was left alone; run again")
            }
            other => other,
        }
    }
}

fn private_directory() -> std::io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("tfmod-bot-").tempdir()
}

/// The commit at each of `names`. `cat-file` shows it as stored, with the parents that a shallow clone hides.
fn read_commits(root: &Path, names: &[&str]) -> Result<Vec<Option<Commit>>> {
    let output = git::local(root, &["cat-file", "--batch"], names.join("\n").as_bytes())?;
    let (mut commits, mut rest) = (Vec::new(), output.as_slice());
    while let Some((header, after)) = rest.split_once_str("\n") {
        rest = after;
        commits.push(match header.to_str()?.split(' ').collect::<Vec<_>>()[..] {
            [id, "commit", size] => {
                let (text, after) = rest.split_at_checked(size.parse()?).context("git cut a commit short")?;
                rest = after.get(1..).unwrap_or_default();
                Some(Commit::new(id.to_owned(), text.to_str_lossy().into_owned()))
            }
            _ => None,
        });
    }
    Ok(commits)
}

/// Whether the files under `root` may lead the engine to a file of any name: through a function, a path in
/// `tfmod.hcl`, or a symlink. Which one is known only while evaluating, so all are then checked out.
fn refers_to_other_files(root: &Path) -> bool {
    static READS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)\b(templatefile|file(set|exists)?)\s*(\(|/\*)").expect("the pattern is valid")
    });
    let entries = WalkDir::new(root).into_iter().filter_entry(|entry| entry.file_name() != ".git");
    entries.flatten().filter(|entry| !entry.file_type().is_dir()).any(|entry| {
        entry.path_is_symlink()
            || read_source(entry.path()).is_ok_and(|file| match entry.file_name() == "tfmod.hcl" {
                true => file.mentions("var_files") || file.mentions("codemods"),
                false => READS.is_match(&file.bytes),
            })
    })
}
