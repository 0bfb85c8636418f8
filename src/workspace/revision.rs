//! The files that differ from a git revision, as that has them.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufRead, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::thread;

use bstr::ByteSlice;

use crate::syntax::FileKind;
use crate::text::{Problem, SourceFile};

const PATHSPECS: [&str; 7] = ["--", "*.tf", "*.tofu", "*.tf.json", "*.tofu.json", "*.tfvars", "*.tfvars.json"];
const NO_FILE: &[u8] = b"000000";
const SYMLINK: &[u8] = b"120000";

/// Each configuration or variable file that has changed in the checkouts that hold `paths`. One that is new is absent.
/// With no `revision` it is the last commit, and a checkout that has none has no past.
pub fn old_texts(paths: &[PathBuf], revision: Option<&str>) -> Result<Vec<Arc<SourceFile>>, Problem> {
    let checkouts: BTreeSet<_> = paths.iter().map(|path| checkout_of(path)).collect::<Result<_, _>>()?;
    let mut texts = Vec::new();
    for top in &checkouts {
        texts.extend(Checkout(top).old_texts(revision).map_err(|message| Problem::new(top, message))?);
    }
    Ok(texts)
}

fn checkout_of(path: &Path) -> Result<PathBuf, Problem> {
    let real = dunce::canonicalize(path).map_err(Problem::unreadable(path))?;
    let top = real.ancestors().find(|dir| dir.join(".git").exists()).map(Path::to_owned);
    top.ok_or_else(|| {
        Problem::new(path, "this is not in a git repository, so there is no earlier code to compare with")
    })
}

struct Checkout<'p>(&'p Path);

impl Checkout<'_> {
    fn old_texts(&self, revision: Option<&str>) -> Result<Vec<Arc<SourceFile>>, String> {
        let list = |arguments: &[&str]| self.git(&[arguments, &PATHSPECS].concat(), b"");
        let (changed, untracked) = thread::scope(|scope| {
            let untracked = scope.spawn(|| list(&["ls-files", "-z", "--others", "--exclude-standard"]));
            let diff =
                |commit: String| Ok((list(&["diff", "--raw", "-z", "--no-renames", "--no-abbrev", &commit])?, commit));
            let changed: Result<_, String> = self.commit(revision).and_then(|commit| commit.map(diff).transpose());
            (changed, untracked.join().expect("running git does not panic"))
        });
        let Some((changed, commit)) = changed? else { return Ok(Vec::new()) };

        // For each file, what to ask git for.
        let untracked = untracked?;
        let mut objects: BTreeMap<_, _> = untracked.split_str("\0").map(|name| (name, None)).collect();
        for [record, name] in changed.split_str("\0").collect::<Vec<_>>().as_chunks().0 {
            let fields: Vec<_> = record.trim_start_with(|c| c == ':').fields().collect();
            let object = match fields[..] {
                [NO_FILE, ..] => None,
                [SYMLINK, ..] if !name.contains(&b'\n') => Some([commit.as_bytes(), b":", name, b"\n"].concat()),
                [_, _, id, ..] => Some([id, b"\n"].concat()),
                _ => return Err("git listed the changes in a form that tfmod does not know".to_owned()),
            };
            objects.insert(name, object);
        }
        let is_read = |kind: FileKind| kind.is_configuration() || kind == FileKind::Variables;
        let files = objects.into_iter().map(|(name, object)| (self.0.join(name.to_path_lossy()), object));
        let files: Vec<_> =
            files.filter(|(path, _)| FileKind::of(path).is_some_and(is_read) && !path.is_dir()).collect();

        let request: Vec<u8> = files.iter().flat_map(|(_, object)| object).flatten().copied().collect();
        let reply = if request.is_empty() {
            Vec::new()
        } else {
            self.git(&["cat-file", "--batch", "--follow-symlinks"], &request)?
        };
        let mut reply = &reply[..];
        let text = |(path, object): (PathBuf, Option<_>)| match object {
            None => Ok(SourceFile::absent(path)),
            Some(_) => next_blob(&mut reply).map(|bytes| SourceFile::new(&path, bytes)).ok_or_else(|| {
                let name = path.strip_prefix(self.0).unwrap_or(&path).display();
                format!("git lacks the earlier text of {name}; fetch it, if this is a partial clone")
            }),
        };
        files.into_iter().map(text).collect()
    }

    /// The id of the commit that `revision` names.
    fn commit(&self, revision: Option<&str>) -> Result<Option<String>, String> {
        let name = revision.unwrap_or("HEAD");
        let found =
            self.git(&["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{name}^{{commit}}")], b"");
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

    /// What git prints, or why it failed.
    fn git(&self, arguments: &[&str], input: &[u8]) -> Result<Vec<u8>, String> {
        let mut git = Command::new("git");
        git.args(arguments).current_dir(self.0).env("GIT_NO_LAZY_FETCH", "1").env("GIT_OPTIONAL_LOCKS", "0");
        // With one of these, the patterns would match no file below the top.
        git.env_remove("GIT_LITERAL_PATHSPECS").env_remove("GIT_GLOB_PATHSPECS").env_remove("GIT_NOGLOB_PATHSPECS");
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
