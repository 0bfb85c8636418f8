//! The hidden lines in a pull request's body, which are all that the bot remembers between runs.
//!
//! Each counts only as a whole line. Text from a repository never starts a line, so it cannot forge one.

use std::collections::HashSet;

/// GitHub's limit is in characters, and no character is less than a byte.
pub const BODY_BYTES: usize = 65_536;

const END: &str = "<!-- tfmod-bot end -->";
/// The bot closed the pull request, so nobody declined it.
pub const WITHDRAWN: &str = "<!-- tfmod-bot withdrawn -->";
/// Labels take a second request. They are added only while this is there, so one that a person removes stays off.
pub const LABELS_PENDING: &str = "<!-- tfmod-bot labels pending -->";

const UNTICKED: &str = "- [ ] ";

pub fn start(branch: &str) -> String {
    format!("<!-- tfmod-bot branch {branch} -->")
}

pub fn has(body: &str, marker: &str) -> bool {
    body.lines().any(|line| line == marker)
}

/// The bot's part of a body.
pub fn section(branch: &str, text: &str) -> String {
    format!("{}\n\n{}\n\n{END}", start(branch), text.trim_end())
}

/// `body` with `text` as the bot's part. What others wrote around that part stays, and so do their ticks in it.
pub fn replace_section(body: &str, branch: &str, text: &str) -> String {
    let ticked: HashSet<_> = body.lines().filter_map(|line| line.strip_prefix("- [x] ")).map(task).collect();
    let keep_tick = |line: &str| match line.strip_prefix(UNTICKED) {
        Some(item) if ticked.contains(&task(item)) => format!("- [x] {item}"),
        _ => line.to_owned(),
    };
    let section = section(branch, &text.lines().map(keep_tick).collect::<Vec<_>>().join("\n"));
    let start = start(branch);
    let before = body.lines().take_while(|line| *line != start);
    let after = body.lines().skip_while(|line| *line != start).skip_while(|line| *line != END).skip(1);
    let whole = before.chain([section.as_str()]).chain(after).collect::<Vec<_>>().join("\n");
    if whole.len() <= BODY_BYTES { whole } else { section }
}

/// Browsers save a body with CRLF.
pub fn is_same(body: &str, other: &str) -> bool {
    body.trim_end().lines().eq(other.trim_end().lines())
}

/// A checklist item without the target of its link, which moves with the default branch.
fn task(item: &str) -> (&str, &str) {
    let (place, rest) = item.split_once("](").unwrap_or((item, ""));
    (place, rest.split_once(')').unwrap_or_default().1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notes_and_ticks_outlive_an_update() {
        let list = |commit: &str, tick: &str| format!("- [{tick}] [a:1]({commit}) one\n- [ ] [a:2]({commit}) two");
        let edited = |text: &str| format!("Hold until Monday\n{}\nSee the ticket", section("b", text));
        let saved = edited(&list("old", "x")).replace('\n', "\r\n");
        assert!(is_same(&replace_section(&saved, "b", &list("old", " ")), &saved));
        assert_eq!(replace_section(&saved, "b", &list("new", " ")), edited(&list("new", "x")));
    }

    #[test]
    fn a_marker_inside_a_line_is_text() {
        assert!(!has(&format!("+{WITHDRAWN}\n {WITHDRAWN}\n`{WITHDRAWN}`"), WITHDRAWN));
        assert!(has(&format!("a\r\n{WITHDRAWN}\r\n"), WITHDRAWN));
    }
}
