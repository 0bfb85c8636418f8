//! Places that messages name, as `main.tf:12`. A codemod may look at text that nobody sees: a draft, JSON restated, or
//! the result of earlier fixes. So a citation has the line in the file as it was read, until that file is written.

use std::collections::{HashMap, VecDeque};
use std::sync::OnceLock;

use bstr::ByteSlice;
use similar::{Algorithm, DiffTag};

use super::{Location, SourceFile};

/// What a text that is not on disk was made from.
#[derive(Debug)]
pub(super) enum Origin {
    /// An earlier text or a part of one, with [`counterparts`] in it.
    Edited(Location, OnceLock<Vec<usize>>),
    /// Offsets in order, each with the line that is restated from there on.
    Restated(Vec<(usize, usize)>),
}

impl SourceFile {
    /// The line of the file as it was read that the text at `offset` stands for.
    pub(crate) fn cited_line(&self, offset: usize) -> usize {
        match &self.origin {
            Some(Origin::Edited(from, lines)) if !from.span.is_empty() => {
                let lines = lines.get_or_init(|| counterparts(&self.bytes, from.file.slice(from.span)));
                let line = from.line() + lines[self.line_number(offset) - 1];
                from.file.cited_line(from.file.line_starts()[line - 1])
            }
            Some(Origin::Restated(lines)) => {
                lines[..lines.partition_point(|(start, _)| *start <= offset)].last().map_or(1, |(_, line)| *line)
            }
            _ => self.line_number(offset),
        }
    }
}

/// For each line of `text`, the index of the line in `other` that is the same, or else the nearest to it.
pub fn counterparts(text: &[u8], other: &[u8]) -> Vec<usize> {
    let unspaced = |line: &[u8]| Vec::from_iter(line.iter().copied().filter(|byte| !byte.is_ascii_whitespace()));
    let [lines, others] = [text, other].map(|bytes| Vec::from_iter(bytes.split_str("\n").map(unspaced)));
    let operations = similar::capture_diff_slices(Algorithm::Patience, &lines, &others);
    let hunks = || operations.iter().map(|operation| operation.as_tag_tuple());
    let mut moved: HashMap<_, VecDeque<_>> = HashMap::new();
    for index in hunks().filter(|(tag, ..)| *tag != DiffTag::Equal).flat_map(|(.., theirs)| theirs) {
        moved.entry(&others[index]).or_default().push_back(index);
    }
    let mut found = vec![0; lines.len()];
    for (tag, own, theirs) in hunks() {
        for index in own.clone() {
            let level = (theirs.start + index - own.start).min(theirs.end.saturating_sub(1));
            let has_name_or_value = |&candidate: &usize| {
                let sides = lines[index].split_once_str("=").zip(others[candidate].split_once_str("="));
                sides.is_some_and(|(one, other)| one.0 == other.0 || one.1 == other.1)
            };
            let elsewhere = || {
                let same = moved.get_mut(&lines[index]).and_then(VecDeque::pop_front);
                same.or_else(|| theirs.clone().filter(has_name_or_value).min_by_key(|it| it.abs_diff(level)))
            };
            found[index] = (tag != DiffTag::Equal).then(elsewhere).flatten().unwrap_or(level);
        }
    }
    found
}

/// `message` with the line that `line_now` gives for the file and the line of each citation. Code in backticks stays.
pub fn recited(message: &str, line_now: &impl Fn(&str, usize) -> Option<usize>) -> String {
    let mut parts = message.split(':');
    let mut result = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let rest = part.trim_start_matches(|c: char| c.is_ascii_digit());
        let line =
            part[..part.len() - rest.len()].parse().ok().filter(|_| result.matches('`').count().is_multiple_of(2));
        // A file's name may hold spaces.
        let starts = [0].into_iter().chain(result.match_indices([' ', '(']).map(|(at, _)| at + 1));
        let now = line.and_then(|line| starts.into_iter().find_map(|start| line_now(&result[start..], line)));
        result += &now.map_or_else(|| format!(":{part}"), |now| format!(":{now}{rest}"));
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_found_again_if_it_is_aligned_renamed_or_moved() {
        let before = "x {\n  a = 1\n  gone = 0\n  old = 2\n  m = 3\n  k = 4\n  l = 5\n}\n";
        let after = "# new\nx {\n  a   = 1\n  new = 2\n  k = 4\n  l = 5\n  y {\n    m = 3\n  }\n}\n";
        let found = counterparts(after.as_bytes(), before.as_bytes());
        assert_eq!([found[1], found[2], found[3], found[7]], [0, 1, 3, 4]);
    }

    #[test]
    fn only_citations_get_another_line() {
        let line_now = |file: &str, line: usize| ["a.tf", "../b c/a.tf"].contains(&file).then_some(line + 10);
        assert_eq!(
            recited("a.tf:1 and ../b c/a.tf:2: not `x = \" a.tf:3\"` or data.tf:4 (a.tf:5)", &line_now),
            "a.tf:11 and ../b c/a.tf:12: not `x = \" a.tf:3\"` or data.tf:4 (a.tf:15)"
        );
    }
}
