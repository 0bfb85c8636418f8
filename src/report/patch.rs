//! Unified diffs that `git apply` turns into the same bytes as a real run.

use std::path::Path;
use std::sync::Arc;

use anstyle::{AnsiColor, Style};
use bstr::ByteSlice;
use rayon::prelude::*;
use similar::{Algorithm, DiffOp, DiffTag};

use super::redaction::{self, Redacted};
use super::{Action, Report, printable, relative};
use crate::engine::FileChange;
use crate::text::{Location, SourceFile, Span};

pub(super) const CONTEXT_LINES: usize = 3;

/// The whole plan as one patch, to apply in its [`directory`]. Nothing else that is printed holds the values in a
/// variable file.
pub fn patch(report: Report) -> Vec<u8> {
    Format::to_apply(report).of_plan(report)
}

/// The whole plan as a diff for people.
pub(crate) fn for_reading(report: Report) -> Vec<u8> {
    Format::plain(report.base).hiding_values().of_plan(report)
}

/// Where `git apply` must be run.
pub fn directory(report: Report<'_>) -> &Path {
    let format = Format::to_apply(report);
    if format.has_git_headers { report.base } else { format.root }
}

/// One change, with `path` as its file's name.
pub(crate) fn file_patch(change: &FileChange, path: &Path) -> Vec<u8> {
    Format::plain(Path::new("")).of_file_named(change, path)
}

#[derive(Clone, Copy)]
pub(super) struct Format<'a> {
    /// Where the paths start.
    root: &'a Path,
    /// After a `diff --git` line, git takes the path from the work tree's root. It then skips, in silence, a file that
    /// is outside the directory where it runs, so the line is written only where it is needed.
    has_git_headers: bool,
    hides_values: bool,
}

impl<'a> Format<'a> {
    fn plain(root: &'a Path) -> Self {
        Self { root, has_git_headers: false, hides_values: false }
    }

    pub fn to_apply(report: Report<'a>) -> Self {
        let holds_all = |dir: &&Path| report.plan.changes().all(|change| change.path.starts_with(dir));
        // git takes no path with `..` in it.
        if !holds_all(&report.base) {
            return Self::plain(report.work_tree.or(report.base.ancestors().find(holds_all)).unwrap_or(report.base));
        }
        let Some(work_tree) = report.work_tree.filter(|root| *root != report.base && report.base.starts_with(root))
        else {
            return Self::plain(report.base);
        };
        // Where a plain path starts as the way to the working directory does, git guesses that it is from the root.
        let way = relative(report.base, work_tree);
        let misleads = |path: &Path| {
            ["", "a", "b"].iter().any(|side| Path::new(side).join(report.relative(path)).starts_with(&way))
        };
        match report.plan.changes().any(|change| has_no_lines(change) || misleads(&change.path)) {
            true => Self { has_git_headers: true, ..Self::plain(work_tree) },
            false => Self::plain(report.base),
        }
    }

    pub fn hiding_values(self) -> Self {
        Self { hides_values: true, ..self }
    }

    fn of_plan(self, report: Report) -> Vec<u8> {
        let changes: Vec<_> = report.plan.changes().collect();
        changes.par_iter().map(|change| self.of_file(change)).collect::<Vec<_>>().concat()
    }

    pub fn of_file(self, change: &FileChange) -> Vec<u8> {
        self.of_file_named(change, &relative(&change.path, self.root))
    }

    fn of_file_named(self, change: &FileChange, path: &Path) -> Vec<u8> {
        let [old, new] = ["a", "b"].map(|side| header_path(side, path));
        let (mode, names) = match Action::of(change) {
            Action::Create => ("new file mode 100644\n", format!("--- /dev/null\n+++ {new}\n")),
            Action::Delete => ("deleted file mode 100644\n", format!("--- {old}\n+++ /dev/null\n")),
            Action::Edit => ("", format!("--- {old}\n+++ {new}\n")),
        };
        let git_header = format!("diff --git {} {}\n{mode}", old.trim_end_matches('\t'), new.trim_end_matches('\t'));
        // Only this header can make or delete an empty file. The blank line keeps the next file's names out of it.
        if has_no_lines(change) {
            return (git_header + "\n").into_bytes();
        }
        let header = if self.has_git_headers { git_header + &names } else { names };
        [header.into_bytes(), hunks(change, self.hides_values && redaction::is_secret(change))].concat()
    }
}

fn has_no_lines(change: &FileChange) -> bool {
    change.before.bytes.is_empty() && change.after.bytes.is_empty()
}

fn hunks(change: &FileChange, hides_values: bool) -> Vec<u8> {
    let [old, new] = [&change.before, &change.after].map(|file| lines(&file.bytes));
    let operations = line_operations(&old, &new);
    let redacted = hides_values.then(|| Redacted::sides(change).map(|side| side.whole()));
    let [old, new] = redacted.as_ref().map_or([old, new], |sides| sides.each_ref().map(|side| lines(side)));
    // git refuses a hunk with these words, so the placeholders never reach a file.
    let caveat = if hides_values { " values hidden" } else { "" };
    let mut patch = Vec::new();
    for hunk in similar::group_diff_ops(operations, CONTEXT_LINES) {
        let (first, last) = (&hunk[0], &hunk[hunk.len() - 1]);
        let range = |start: usize, end: usize| format!("{},{}", start + usize::from(end > start), end - start);
        let (removed, added) = (
            range(first.old_range().start, last.old_range().end),
            range(first.new_range().start, last.new_range().end),
        );
        patch.extend(format!("@@ -{removed} +{added}{caveat} @@\n").bytes());
        for (tag, old_range, new_range) in hunk.iter().map(DiffOp::as_tag_tuple) {
            let sides = match tag {
                DiffTag::Equal => [(b' ', &old[old_range]), (b' ', &[][..])],
                _ => [(b'-', &old[old_range]), (b'+', &new[new_range])],
            };
            for (sign, line) in sides.iter().flat_map(|(sign, lines)| lines.iter().map(move |line| (*sign, *line))) {
                patch.push(sign);
                patch.extend(line);
                if !line.ends_with(b"\n") {
                    patch.extend(b"\n\\ No newline at end of file\n");
                }
            }
        }
    }
    patch
}

pub(super) fn lines(text: &[u8]) -> Vec<&[u8]> {
    text.lines_with_terminator().collect()
}

/// Lines end only at `\n`, as for git.
pub(crate) fn line_operations(old: &[&[u8]], new: &[&[u8]]) -> Vec<DiffOp> {
    similar::capture_diff_slices(Algorithm::Patience, old, new)
}

/// Where `location` is in `other`, another text of its file, found through the lines that the two share.
pub(crate) fn same_place(location: &Location, other: &Arc<SourceFile>) -> Location {
    let [old, new] = [other, &location.file].map(|file| file.bytes.lines_with_terminator().collect::<Vec<_>>());
    let offset = |lines: &[&[u8]], index: usize| lines[..index].iter().map(|line| line.len()).sum::<usize>();
    let operations = line_operations(&old, &new);
    let holder =
        operations.iter().map(DiffOp::as_tag_tuple).find(|(_, _, lines)| lines.contains(&(location.line() - 1)));
    let span = holder.map_or(Span::at(other.bytes.len()), |(tag, old_lines, new_lines)| {
        let was = Span::new(offset(&old, old_lines.start), offset(&old, old_lines.end));
        let within = match tag {
            DiffTag::Equal => Some(location.span.start - offset(&new, new_lines.start)),
            _ => other.slice(was).find(location.file.slice(location.span)),
        };
        within.map_or(was, |at| Span::new(was.start + at, (was.start + at + location.span.len()).min(was.end)))
    });
    Location::new(other, span)
}

/// A path as git writes it in a patch: quoted if it has unusual bytes, and ended by a tab if it has a space.
fn header_path(side: &str, path: &Path) -> String {
    let parts = path.iter().map(|part| part.as_encoded_bytes());
    let bytes = bstr::join("/", [side.as_bytes()].into_iter().chain(parts));
    let escape = |&byte: &u8| match byte {
        b'"' | b'\\' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    match bytes.iter().map(escape).collect::<String>() {
        escaped if escaped.len() > bytes.len() => format!("\"{escaped}\""),
        spaced if spaced.contains(' ') => spaced + "\t",
        plain => plain,
    }
}

/// A patch for reading on a terminal: coloured, with control characters escaped.
pub(crate) fn for_terminal(patch: &[u8]) -> String {
    let styled = |line: &[u8]| {
        let style = match line {
            [b'-', b'-', b'-', b' ', ..] | [b'+', b'+', b'+', b' ', ..] => Style::new().bold(),
            [b'@', ..] => AnsiColor::Cyan.on_default(),
            [b'-', ..] => AnsiColor::Red.on_default(),
            [b'+', ..] => AnsiColor::Green.on_default(),
            _ => Style::new(),
        };
        format!("{style}{}{style:#}\n", printable(&line.to_str_lossy()))
    };
    patch.lines().map(styled).collect()
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::process::Command;

    use super::*;
    use crate::engine::{ChangeSet, Plan};
    use crate::report::Mode;
    use crate::text::SourceFile;

    /// A path from the work tree's root, and its text before and after.
    type Change = (&'static str, Option<&'static str>, Option<&'static str>);

    /// Makes a patch in `base`, and says whether git, run where tfmod says, gives every file its new text.
    fn applies(base: &str, changes: &[Change], make: fn(Report) -> Vec<u8>) -> bool {
        let dir = tempfile::tempdir().unwrap();
        let (root, saved) = (dir.path().join("tree"), dir.path().join("patch"));
        let base: std::path::PathBuf = root.join(base).components().collect();
        fs::create_dir_all(&base).unwrap();
        assert!(Command::new("git").args(["init", "--quiet"]).current_dir(&root).status().unwrap().success());
        let change = |&(name, before, after): &Change| {
            let path = root.join(name);
            if let Some(text) = before {
                fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(&path, text)).unwrap();
            }
            let [before, after] =
                [before, after].map(|text| text.map_or(SourceFile::absent(&path), |text| SourceFile::new(&path, text)));
            FileChange { path, before, after }
        };
        let (dir, repository, findings) = Default::default();
        let set =
            ChangeSet { joined: Vec::new(), dir, repository, changes: changes.iter().map(change).collect(), findings };
        let plan = Plan { change_sets: vec![set], ..Plan::default() };
        let report = Report { work_tree: Some(&root), ..Report::new(&plan, Mode::DryRun, &base) };
        fs::write(&saved, make(report)).unwrap();
        let git = Command::new("git").arg("apply").arg(&saved).current_dir(directory(report)).output().unwrap();
        let is_done = |&(name, _, after): &Change| fs::read_to_string(root.join(name)).ok().as_deref() == after;
        assert_eq!(git.status.success(), changes.iter().all(is_done), "{}", make(report).as_bstr());
        git.status.success()
    }

    #[test]
    fn git_takes_every_kind_of_change_from_every_directory() {
        let (old, new, empty) = (Some("old\n"), Some("new"), Some(""));
        let changes = [
            ("b/x/x/edited.tf", old, new),
            ("b/x/b/x/edited.tf", old, new),
            ("b/x/new é/empty.tf", None, empty),
            ("b/x/emptied.tf", old, empty),
            ("b/x/was empty.tf", empty, None),
            ("b/x/new/one more.tf", None, new),
            ("b/x/deleted.tf", old, None),
        ];
        for base in ["", "b", "b/x", "b/x/x", "elsewhere"] {
            assert!(applies(base, &changes, patch), "from {base:?}");
            changes.iter().for_each(|change| assert!(applies(base, &[*change], patch), "{change:?} from {base:?}"));
        }
    }

    #[test]
    fn git_refuses_a_diff_with_hidden_values() {
        let changes = [("main.tf", None, Some("a\n")), ("a.tfvars", None, Some("a = 1\n"))];
        assert!(applies("", &changes, patch) && !applies("", &changes, for_reading));
    }
}
