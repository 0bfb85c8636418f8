//! The files that differ from a git revision, as that has them.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufRead, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::thread;

use bstr::ByteSlice;

use super::search::holds_module;
use crate::refactor::pairing::Changes;
use crate::syntax::FileKind;
use crate::text::{Problem, SourceFile};

const PATHSPECS: [&str; 7] = ["--", "*.tf", "*.tofu", "*.tf.json", "*.tofu.json", "*.tfvars", "*.tfvars.json"];
const NO_FILE: &[u8] = b"000000";
const SYMLINK: &[u8] = b"120000";
const SUBMODULE: &[u8] = b"160000";

/// Those of the checkouts that hold `paths`, and of their submodules.
/// With no `revision` it is the last commit, and a checkout that has none has no past.
pub fn changes(paths: &[PathBuf], revision: Option<&str>) -> Result<Changes, Problem> {
    let checkouts: BTreeSet<_> = paths.iter().map(|path| checkout_of(path)).collect::<Result<_, _>>()?;
    let mut changes = Changes::default();
    for top in &checkouts {
        Checkout(top).add_changes(revision, &mut changes).map_err(|message| Problem::new(top, message))?;
    }
    Ok(changes)
}

fn checkout_of(path: &Path) -> Result<PathBuf, Problem> {
    let real = dunce::canonicalize(path).map_err(Problem::unreadable(path))?;
    let top = real.ancestors().find(|dir| dir.join(".git").exists()).map(Path::to_owned);
    top.ok_or_else(|| {
        Problem::new(path, "this is not in a git repository, so there is no earlier code to compare with")
    })
}

struct Checkout<'p>(&'p Path);

/// By each file's name, the line that asks `cat-file` for its earlier text, if it had one.
type Requests = BTreeMap<Vec<u8>, Option<Vec<u8>>>;

impl Checkout<'_> {
    fn add_changes(&self, revision: Option<&str>, changes: &mut Changes) -> Result<(), String> {
        let (changed, untracked) = thread::scope(|scope| {
            let untracked = scope.spawn(|| self.files(&["--others", "--exclude-standard"]));
            let diff = |commit: String| {
                let flags = ["--raw", "-z", "--no-renames", "--no-abbrev", "--ignore-submodules=none"];
                Ok((self.git(&[&["diff"][..], &flags, &[&commit, "--"]].concat(), b"")?, commit))
            };
            let changed: Result<_, String> = self.commit(revision).and_then(|commit| commit.map(diff).transpose());
            (changed, untracked.join().expect("running git does not panic"))
        });
        let Some((changed, commit)) = changed? else { return Ok(()) };

        let through_link = |name: &[u8]| Some([commit.as_bytes(), b":", name, b"\n"].concat());
        let mut requests: Requests = untracked?.split_str("\0").map(|name| (name.to_owned(), None)).collect();
        for &[record, name] in changed.split_str("\0").collect::<Vec<_>>().as_chunks().0 {
            let fields: Vec<_> = record.trim_start_with(|c| c == ':').fields().collect();
            let request = match fields[..] {
                [NO_FILE, ..] => None,
                [SUBMODULE, _, id, ..] => {
                    self.add_submodule(name, &id.to_str_lossy(), changes);
                    continue;
                }
                [SYMLINK, ..] if holds_module(&self.path(name)) => {
                    let name = name.as_bstr();
                    changes.unchecked.push(format!("the symlink `{name}` led to another directory; look at a plan"));
                    continue;
                }
                [SYMLINK, ..] if !name.contains(&b'\n') => through_link(name),
                [_, _, id, ..] => Some([id, b"\n"].concat()),
                _ => return Err("git listed the changes in a form that tfmod does not know".to_owned()),
            };
            requests.insert(name.to_owned(), request);
        }

        let is_read = |kind: FileKind| kind.is_configuration() || kind == FileKind::Variables;
        let is_wanted = |path: &Path| FileKind::of(path).is_some_and(is_read) && !path.is_dir();
        let edited = requests.iter().filter(|(_, request)| request.is_some()).map(|(name, _)| self.path(name));
        for link in self.links_to(&edited.filter(|path| !is_wanted(path)).collect())? {
            requests.entry(link).or_insert_with_key(|link| through_link(link));
        }
        requests.retain(|name, _| is_wanted(&self.path(name)));
        changes.old_texts.extend(self.old_texts(&requests)?);
        Ok(())
    }

    /// `commit` is the one that the submodule `name` was at.
    fn add_submodule(&self, name: &[u8], commit: &str, changes: &mut Changes) {
        let dir = self.path(name);
        let submodule = Checkout(&dir);
        let has_code = dir.join(".git").exists() && !submodule.files(&[]).is_ok_and(|files| files.is_empty());
        if has_code && submodule.add_changes(Some(commit), changes).is_err() {
            let name = name.as_bstr();
            changes.unchecked.push(format!("the submodule `{name}` cannot be read at {commit}; fetch that commit"));
        }
    }

    /// The names of the Terraform files that are symlinks to `targets`.
    fn links_to(&self, targets: &BTreeSet<PathBuf>) -> Result<Vec<Vec<u8>>, String> {
        let index = if targets.is_empty() { Vec::new() } else { self.files(&["--stage"])? };
        let links =
            index.split_str("\0").filter_map(|entry| Some(entry.strip_prefix(SYMLINK)?.split_once_str("\t")?.1));
        let leads_there = |name: &&[u8]| dunce::canonicalize(self.path(name)).is_ok_and(|real| targets.contains(&real));
        Ok(links.filter(|name| !name.contains(&b'\n')).filter(leads_there).map(Vec::from).collect())
    }

    fn old_texts(&self, requests: &Requests) -> Result<Vec<Arc<SourceFile>>, String> {
        let input: Vec<u8> = requests.values().flatten().flatten().copied().collect();
        let reply = if input.is_empty() {
            Vec::new()
        } else {
            self.git(&["cat-file", "--batch", "--follow-symlinks"], &input)?
        };
        let mut reply = &reply[..];
        let text = |(name, request): (&Vec<u8>, &Option<_>)| match request {
            None => Ok(SourceFile::absent(self.path(name))),
            Some(_) => next_blob(&mut reply).map(|bytes| SourceFile::new(self.path(name), bytes)).ok_or_else(|| {
                format!("git lacks the earlier text of {}; fetch it, if this is a partial clone", name.as_bstr())
            }),
        };
        requests.iter().map(text).collect()
    }

    /// The id of the commit that `revision` names. As in git, `main...` is where this branch left `main`.
    fn commit(&self, revision: Option<&str>) -> Result<Option<String>, String> {
        let name = revision.unwrap_or("HEAD");
        let found = match name.strip_suffix("...") {
            Some(branch) => self.git(&["merge-base", "--end-of-options", branch, "HEAD"], b""),
            None => {
                self.git(&["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{name}^{{commit}}")], b"")
            }
        };
        if let Some(id) = found.ok().filter(|id| id.trim().iter().all(u8::is_ascii_hexdigit)) {
            return Ok(Some(id.trim().to_str_lossy().into_owned()));
        }
        match self.git(&["rev-parse", "--is-shallow-repository"], b"")?.trim() {
            b"true" => Err(format!(
                "this shallow clone has no revision `{name}`; fetch it, as with `git fetch --unshallow`, or with a greater \
                 `fetch-depth` in actions/checkout"
            )),
            _ if revision.is_none() && self.git(&["rev-list", "--all", "--max-count=1"], b"")?.is_empty() => Ok(None),
            _ => Err(format!("git knows no revision `{name}` here; give `--since` a commit, a branch or a tag")),
        }
    }

    fn path(&self, name: &[u8]) -> PathBuf {
        self.0.join(name.to_path_lossy())
    }

    /// What `ls-files` says of Terraform's files.
    fn files(&self, flags: &[&str]) -> Result<Vec<u8>, String> {
        self.git(&[&["ls-files", "-z"], flags, &PATHSPECS].concat(), b"")
    }

    /// What git prints, or why it failed.
    fn git(&self, arguments: &[&str], input: &[u8]) -> Result<Vec<u8>, String> {
        let mut git = Command::new("git");
        git.args(arguments).current_dir(self.0).env("GIT_NO_LAZY_FETCH", "1").env("GIT_OPTIONAL_LOCKS", "0");
        // With one of these, the patterns would match no file below the top.
        git.env_remove("GIT_LITERAL_PATHSPECS").env_remove("GIT_GLOB_PATHSPECS").env_remove("GIT_NOGLOB_PATHSPECS");
        // A hook is given these for its own repository, which may not be this one.
        git.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
        let failure = |error| format!("`git` cannot be run: {error}; install it, as it has the earlier code");
        let mut child =
            git.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().map_err(failure)?;
        let mut stdin = child.stdin.take().expect("it is piped");
        let output = thread::scope(|scope| {
            // A git that stops reading says why as it exits.
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().map_err(failure)
        })?;
        let complaint = || output.stderr.to_str_lossy().lines().next().unwrap_or_default().to_owned();
        if output.status.success() {
            Ok(output.stdout)
        } else {
            Err(format!("`git {}` failed: {}", arguments[0], complaint()))
        }
    }
}

/// The next answer of `cat-file --batch`, if it is a file.
fn next_blob(reply: &mut &[u8]) -> Option<Vec<u8>> {
    let mut header = String::new();
    reply.read_line(&mut header).ok()?;
    let (_, length) = header.trim_end().split_once(" blob ")?;
    let mut bytes = vec![0; length.parse::<usize>().ok()? + 1];
    reply.read_exact(&mut bytes).ok()?;
    bytes.pop();
    Some(bytes)
}
