//! The comment beside a pin that says which release it is, as in `?ref=3f9c2e1" # v1.2.0`.

use std::sync::LazyLock;

use regex::Regex;

use super::git_ref;
use crate::syntax::{Attribute, lexer};
use crate::text::{Location, Span};

/// The word that names a release in the comment after `pin`, whose value is or was `old`. There is none if the comment
/// already says `new`. A version that is about something else, as in `# needs Terraform 1.3`, is no such word.
pub fn release_beside(pin: &Attribute, old: &str, new: &str) -> Option<Location> {
    let rest_of_line = Span::new(pin.value.end, pin.file.line(pin.value.end).end.max(pin.value.end));
    let comment = lexer::comments(&pin.file, rest_of_line).next()?;
    let text = str::from_utf8(pin.file.slice(comment)).ok()?;
    let word = release_in(text, old, new)?;
    Some(Location::new(&pin.file, Span::new(comment.start + word.start, comment.start + word.end)))
}

/// Whether `pin` is the last thing on its line, so that a comment can follow it.
pub fn has_room(pin: &Attribute) -> bool {
    let line = pin.file.line(pin.value.end);
    line.end >= pin.value.end && pin.file.slice(Span::new(pin.value.end, line.end)).trim_ascii().is_empty()
}

fn release_in(comment: &str, old: &str, new: &str) -> Option<Span> {
    static WORD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u)\w([\w.+/@-]*\w)?").expect("the pattern is valid"));
    let words: Vec<_> = WORD.find_iter(comment).filter(|word| !comment[..word.start()].ends_with("://")).collect();
    if words.iter().any(|word| word.as_str() == new) {
        return None;
    }
    let names_it = |index: &usize| {
        let word = words[*index].as_str();
        let before = index.checked_sub(1).map(|before| words[before].as_str().to_lowercase());
        let is_announced = before.is_none_or(|before| ["version", "tag", "release", "frozen"].contains(&&*before));
        // Beside a version, another one is a remark, unless it is all that the comment says.
        let can_name = words.len() == 1 || is_announced && git_ref::is_sound(old) && git_ref::as_release(old).is_none();
        git_ref::as_release(word).is_some() && (can_name || git_ref::means(word, old))
    };
    (0..words.len()).find(names_it).map(|index| Span::new(words[index].start(), words[index].end()))
}

#[cfg(test)]
mod tests {
    use super::release_in;

    #[test]
    fn only_a_word_about_the_pin_names_its_release() {
        for (comment, old, word) in [
            ("# v1.2.0", "3f9c2e1", Some("v1.2.0")),
            ("#1.2.0", "v1.1.0", Some("1.2.0")),
            ("/* vpc-v1.2.0-rc1 */", "3f9c2e1", Some("vpc-v1.2.0-rc1")),
            ("// commit hash of version 1.2.0.", "3f9c2e1", Some("1.2.0")),
            ("# v1.2.0, needs Terraform 1.3", "3f9c2e1", Some("v1.2.0")),
            ("# we stay on 1.2.0 for now", "v1.2.0", Some("1.2.0")),
            ("# 1.3.0 breaks the NAT", "1.2.0", None),
            ("# 1.3.0 breaks the NAT", "~> 1.2.0", None),
            ("# requires Terraform >= 0.13.0", "3f9c2e1", None),
            ("# https://example.com/releases/v1.2.0", "3f9c2e1", None),
            ("# v2.0.0", "3f9c2e1", None),
            ("# tftest", "3f9c2e1", None),
        ] {
            assert_eq!(release_in(comment, old, "v2.0.0").map(|span| &comment[span.range()]), word, "{comment}");
        }
    }
}
