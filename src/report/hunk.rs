//! One decision at the prompt: its diff, with the changed words picked out, and the reasons for it.

use std::path::Path;
use std::sync::LazyLock;

use anstyle::{AnsiColor, Style};
use bstr::ByteSlice;
use regex::Regex;
use similar::{Algorithm, DiffOp, DiffTag};

use super::patch::{CONTEXT_LINES, line_operations, lines};
use super::redaction::Redacted;
use super::{Action, printable, relative, remarks};
use crate::engine::FileChange;
use crate::finding::{Finding, Level};
use crate::text::BOM;

/// Past this many words on both sides together, comparing them takes too long to be worth it.
const MOST_WORDS: usize = 4_000;
const MOST_REMARKS: usize = 3;
const LABEL_WIDTH: usize = "evidence  ".len();
const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const REMOVED: Style = AnsiColor::Red.on_default();
const ADDED: Style = AnsiColor::Green.on_default();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();

pub struct View<'a> {
    /// The 3 and the 17 of "3 of 17".
    pub progress: (usize, usize),
    /// There is at least one.
    pub findings: Vec<&'a Finding>,
    pub changes: &'a [FileChange],
    /// Paths are shown relative to this directory.
    pub base: &'a Path,
    /// Columns to wrap prose at. Code is left whole.
    pub width: usize,
}

impl View<'_> {
    pub fn render(&self) -> String {
        let (first, (number, total)) = (self.findings[0], self.progress);
        let level = first.level();
        let style = if level == Level::Safe { ADDED.bold() } else { WARNING };
        let (rule, subject) = ("─".repeat(self.width), printable(&first.subject));
        let mut text = format!(
            "{DIM}{rule}{DIM:#}\n{BOLD}{number} of {total}  {subject}{BOLD:#}  {style}{}{style:#}\n",
            level.name()
        );
        for change in self.changes {
            let path = printable(&relative(&change.path, self.base).to_string_lossy());
            let action = match Action::of(change) {
                Action::Create => " (new file)",
                Action::Edit => "",
                Action::Delete => " (deleted)",
            };
            text += &format!("\n{BOLD}{path}{BOLD:#}{action}\n{}", diff(change));
        }
        text + "\n" + &self.reasons()
    }

    /// What is said of the findings, label by label. A long list must not push the diff off the screen.
    fn reasons(&self) -> String {
        let mut labels: Vec<(&str, Vec<&str>)> = Vec::new();
        for finding in &self.findings {
            let today = finding.today.as_deref().map(|today| ("today", today));
            let opening = [("codemod", finding.codemod.as_str()), ("why", finding.message.as_str())];
            for (label, remark) in opening.into_iter().chain(today).chain(remarks(finding)) {
                let label = if label == "help" { "fix" } else { label };
                match labels.iter_mut().find(|(known, _)| *known == label) {
                    Some((_, said)) => said.extend((!said.contains(&remark)).then_some(remark)),
                    None => labels.push((label, vec![remark])),
                }
            }
        }
        let paragraph = |(label, said): &(&str, Vec<&str>)| {
            let style = if *label == "cost" { WARNING } else { DIM };
            // The diff shows each entry and its fix. Nothing else shows evidence, costs and notes.
            let most =
                if ["why", "fix"].contains(label) && said.len() > MOST_REMARKS + 1 { MOST_REMARKS } else { said.len() };
            let lines = said[..most].iter().map(|remark| self.wrapped(&printable(remark)));
            let lines: Vec<_> =
                lines.chain((most < said.len()).then(|| format!("and {} more", said.len() - most))).collect();
            format!("{style}{label:LABEL_WIDTH$}{style:#}{}\n", lines.join(&format!("\n{:LABEL_WIDTH$}", "")))
        };
        labels.iter().map(paragraph).collect()
    }

    fn wrapped(&self, text: &str) -> String {
        let (mut wrapped, mut column) = (String::new(), LABEL_WIDTH);
        for word in text.split(' ') {
            let length = word.chars().count();
            if column > LABEL_WIDTH && column + 1 + length > self.width {
                wrapped += &format!("\n{:LABEL_WIDTH$}", "");
                column = LABEL_WIDTH;
            } else if !wrapped.is_empty() {
                wrapped.push(' ');
                column += 1;
            }
            wrapped += word;
            column += length;
        }
        wrapped
    }
}

fn diff(change: &FileChange) -> String {
    let redacted = Redacted::sides(change).map(|side| side.whole());
    let [saved_old, saved_new, old, new] = [&change.before.bytes, &change.after.bytes, &redacted[0], &redacted[1]]
        .map(|text| lines(text.strip_prefix(BOM).unwrap_or(text)));
    let digits = old.len().max(new.len()).to_string().len();
    let numbered = |first: usize, sign: char, style: Style, lines: &str| -> String {
        let line = |(line, number)| format!("{DIM}{number:digits$}{DIM:#} {style}{sign}{style:#}{line}\n");
        lines.lines().zip(first + 1..).map(line).collect()
    };
    let operation = |operation: &DiffOp| {
        let (tag, old_range, new_range) = operation.as_tag_tuple();
        let [before, after] = [&old[old_range.clone()], &new[new_range.clone()]].map(shown);
        if tag == DiffTag::Equal {
            return numbered(new_range.start, ' ', Style::new(), &after);
        }
        let [before, after] = highlighted(&before, &after);
        numbered(old_range.start, '-', REMOVED, &before) + &numbered(new_range.start, '+', ADDED, &after)
    };
    let places = similar::group_diff_ops(line_operations(&saved_old, &saved_new), CONTEXT_LINES);
    let places: Vec<String> = places.iter().map(|place| place.iter().map(operation).collect()).collect();
    places.join(&format!("{DIM}{:>digits$}{DIM:#}\n", "⋮"))
}

fn shown(lines: &[&[u8]]) -> String {
    lines.iter().flat_map(|line| line.lines()).map(|line| printable(&line.to_str_lossy()) + "\n").collect()
}

/// Both sides in their colours, with the words that only one side has in reverse video.
fn highlighted(before: &str, after: &str) -> [String; 2] {
    static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?s)\w+|[ \t]+|.").expect("the pattern is valid"));
    let [old, new] = [before, after].map(|text| WORD.find_iter(text).map(|word| word.as_str()).collect::<Vec<_>>());
    if old.is_empty() || new.is_empty() || old.len() + new.len() > MOST_WORDS {
        return [painted(before, REMOVED), painted(after, ADDED)];
    }
    let [mut removed, mut added] = <[String; 2]>::default();
    for operation in similar::capture_diff_slices(Algorithm::Myers, &old, &new) {
        let stressed = |style: Style| if operation.tag() == DiffTag::Equal { style } else { style.invert() };
        removed += &painted(&old[operation.old_range()].concat(), stressed(REMOVED));
        added += &painted(&new[operation.new_range()].concat(), stressed(ADDED));
    }
    [removed, added]
}

/// A style never runs over a line end, since each line gets a margin.
fn painted(text: &str, style: Style) -> String {
    let line = |line: &str| if line.is_empty() { String::new() } else { format!("{style}{line}{style:#}") };
    text.split('\n').map(line).collect::<Vec<_>>().join("\n")
}
