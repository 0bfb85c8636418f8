//! Terraform's errors, and how much of one can be shown without showing a value.

use std::path::{Path, PathBuf};
use std::process::Output;
use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;

use crate::prose::excerpt;

/// A provider may put a secret anywhere in a message, so one is shown only as far as it keeps to these words.
const PLAIN_WORDS: &str = "\
    a access acquiring action address allowed already an and are argument arguments assertion attempt attribute \
    attributes authentication backend be block blocks but by call called can cannot change changed check \
    command-line condition conditional configuration configuring conflicting connection constraint constraints \
    core corrupted could count create credential credentials currently cycle data declaration default definition \
    denied dependency depends_on destroyed directory does duplicate during dynamic element ephemeral error exist \
    exists expected expression extraneous failed few file final find flags for for_each found from function get has \
    identity ignore_changes import in incompatible inconsistent incorrect index initialization input installed \
    instance insufficient interpolation invalid is key keyword lifecycle list load loading local lock many missing \
    module move moved must name no non-existent not null object of on operand operation or output override parse \
    plan plugin plugins postcondition precondition produced provider providers provisioner query read reading \
    reference refers remote removed request required requirements resource result retrieve retrieving rights run \
    schema schemas self-referential sensitive set source sources state still supported target template terraform the \
    to token too type types unable unavailable undeclared unexpected unknown unreadable unsuitable unsupported valid \
    value values variable variables version when with workspace opentofu available install packages resolve";

#[derive(Deserialize)]
pub struct Diagnostic {
    severity: String,
    summary: String,
    #[serde(default)]
    detail: String,
    range: Option<Range>,
    snippet: Option<Snippet>,
}

#[derive(Deserialize)]
struct Range {
    filename: PathBuf,
    start: Position,
}

#[derive(Deserialize)]
struct Position {
    line: usize,
    byte: usize,
}

#[derive(Deserialize)]
struct Snippet {
    code: String,
    highlight_start_offset: usize,
    highlight_end_offset: usize,
}

/// The words that start a message, up to the first that could be a value.
fn opening_words(message: &str) -> String {
    let is_plain = |word: &&str| {
        let bare = word.trim_end_matches([':', ',', '.']).to_lowercase();
        PLAIN_WORDS.split(' ').any(|plain| plain == bare)
    };
    let words: Vec<_> = message.split_whitespace().collect();
    let shown = words.iter().copied().take_while(is_plain).collect::<Vec<_>>();
    match shown.len() {
        0 => "an error".to_owned(),
        count if count < words.len() => format!("{} ...", shown.join(" ")),
        _ => shown.join(" "),
    }
}

/// Why a command failed, as far as that can be shown.
pub fn cause_of(output: &Output) -> String {
    let stderr = plain(&output.stderr);
    let first_line = stderr.lines().find(|line| !line.trim().is_empty()).map(opening_words);
    let cause = Diagnostic::printed_in(&stderr).first().map(Diagnostic::headline).or(first_line);
    cause.unwrap_or_else(|| output.status.to_string())
}

/// A remote run's log may be in colour whatever was asked.
pub fn plain(output: &[u8]) -> String {
    anstream::adapter::strip_str(&String::from_utf8_lossy(output)).to_string()
}

impl Diagnostic {
    /// The errors in what Terraform printed for people. They have a line and no byte offset.
    pub fn printed_in(text: &str) -> Vec<Self> {
        static PLACE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?m)^ +on (\S+) line (\d+)").expect("valid"));
        let lines = text.lines().map(|line| line.strip_prefix("│ ").unwrap_or(line));
        let text: String = lines.flat_map(|line| ["\n", line]).collect();
        let error = |message: &str| {
            let (summary, detail) = message.split_once('\n').unwrap_or((message, ""));
            let detail = detail.split("\nWarning: ").next().unwrap_or(detail);
            let range = PLACE.captures(detail).and_then(|place| {
                Some(Range { filename: place[1].into(), start: Position { line: place[2].parse().ok()?, byte: 0 } })
            });
            Self { severity: "error".into(), summary: summary.into(), detail: detail.into(), range, snippet: None }
        };
        text.split("\nError: ").skip(1).map(error).collect()
    }

    pub fn is_error(&self) -> bool {
        self.severity == "error"
    }

    pub fn mentions(&self, words: &str) -> bool {
        self.summary.contains(words) || self.detail.contains(words)
    }

    pub fn asks_for_init(&self) -> bool {
        ["terraform init", "tofu init", "there is no package for"].iter().any(|words| self.mentions(words))
    }

    /// Its file, from the root module, and the offset in it.
    pub fn position(&self) -> Option<(&Path, usize)> {
        self.range.as_ref().map(|range| (&*range.filename, range.start.byte))
    }

    /// The error and its place, with nothing that a value could be in.
    pub fn headline(&self) -> String {
        opening_words(&self.summary) + &self.place()
    }

    /// All of it, for an error that cannot hold a value.
    pub fn in_full(&self) -> String {
        let code = self.code().map(|code| format!(", in `{}`", excerpt(code))).unwrap_or_default();
        let detail = self.detail.split_whitespace().collect::<Vec<_>>().join(" ");
        format!("{}{}{code}: {detail}", self.summary, self.place()).trim_end_matches(['.', ':', ' ']).to_owned()
    }

    /// What stays the same when lines move. The detail may name other lines.
    pub fn identity(&self) -> impl Eq {
        let detail = self.detail.replace(|c: char| c.is_ascii_digit(), "");
        (self.range.as_ref().map(|range| &range.filename), &self.summary, detail, self.code())
    }

    fn place(&self) -> String {
        let place = |range: &Range| format!(" at {}:{}", range.filename.display(), range.start.line);
        self.range.as_ref().map(place).unwrap_or_default()
    }

    fn code(&self) -> Option<&str> {
        let snippet = self.snippet.as_ref()?;
        snippet.code.get(snippet.highlight_start_offset..snippet.highlight_end_offset)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_is_cut_before_what_could_be_a_value() {
        for (message, shown) in [
            ("No value for required variable", "No value for required variable"),
            ("invalid token swordfish for user", "invalid token ..."),
            ("Error reading \"the\"", "Error reading ..."),
            ("swordfish is invalid", "an error"),
        ] {
            assert_eq!(opening_words(message), shown);
        }
    }

    #[test]
    fn printed_errors_are_read_with_or_without_their_frame() {
        let text = "╷\n│ Error: Invalid index\n│ \n│   on m/main.tf line 7, in locals:\n╵\n\
                    Error: Cycle: a, b\n\nWarning: Old\n\n  on main.tf line 1:\n";
        let headlines: Vec<_> = Diagnostic::printed_in(text).iter().map(Diagnostic::headline).collect();
        assert_eq!(headlines, ["Invalid index at m/main.tf:7", "Cycle: a, ..."]);
    }
}
