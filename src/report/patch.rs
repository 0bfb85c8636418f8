//! Unified diffs that `git apply` turns into the same bytes as a real run.

use std::path::Path;

use anstyle::{AnsiColor, Style};
use bstr::ByteSlice;
use rayon::prelude::*;
use similar::{Algorithm, DiffOp, DiffTag};

use super::{Report, printable};
use crate::engine::FileChange;

pub(super) const CONTEXT_LINES: usize = 3;

/// The whole plan as one patch.
pub fn patch(report: Report) -> Vec<u8> {
    let changes: Vec<_> = report.plan.changes().collect();
    changes.par_iter().map(|change| file_patch(change, &report.relative(&change.path))).collect::<Vec<_>>().concat()
}

/// There is no `diff --git` line: with one, `git apply` takes paths from the repository's root, and in a
/// subdirectory it then skips every file in silence.
pub fn file_patch(change: &FileChange, path: &Path) -> Vec<u8> {
    let [old, new] = [&change.before, &change.after].map(|file| file.bytes.lines_with_terminator().collect::<Vec<_>>());
    let mut patch = format!("--- {}\n+++ {}\n", header_path("a", path), header_path("b", path)).into_bytes();
    for hunk in similar::group_diff_ops(line_operations(&old, &new), CONTEXT_LINES) {
        let (first, last) = (&hunk[0], &hunk[hunk.len() - 1]);
        let range = |start: usize, end: usize| format!("{},{}", start + usize::from(end > start), end - start);
        let (removed, added) = (
            range(first.old_range().start, last.old_range().end),
            range(first.new_range().start, last.new_range().end),
        );
        patch.extend(format!("@@ -{removed} +{added} @@\n").bytes());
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

/// Lines end only at `\n`, as for git.
pub fn line_operations(old: &[&[u8]], new: &[&[u8]]) -> Vec<DiffOp> {
    similar::capture_diff_slices(Algorithm::Patience, old, new)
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
pub fn for_terminal(patch: &[u8]) -> String {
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
