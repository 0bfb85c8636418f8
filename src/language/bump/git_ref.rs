//! What the text of a git ref says: whether it is sound, a commit, or a release's tag.

use crate::model::Release;

/// Whether git takes `text` as a ref, and it can stand in a URL's query and in a comment.
pub fn is_sound(text: &str) -> bool {
    let is_sound_part = |part: &str| !part.is_empty() && !part.starts_with(['.', '-']) && !part.ends_with(".lock");
    text.chars().all(|c| c.is_alphanumeric() || "._-/+@".contains(c))
        && text.split('/').all(is_sound_part)
        && !text.contains("..")
        && !text.ends_with('.')
}

pub fn is_commit(text: &str) -> bool {
    text.len() >= 7 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// What stands before the version in a tag such as `v1.2.0` or `tags/vpc-1.2`, and that version.
pub fn as_release(text: &str) -> Option<(&str, Release)> {
    let starts_number = |&(at, c): &(usize, char)| {
        c.is_ascii_digit() && !text[..at].ends_with(|before: char| before.is_ascii_digit() || before == '.')
    };
    text.char_indices().filter(starts_number).filter(|_| is_sound(text)).find_map(|(at, _)| {
        let (prefix, number) = text.split_at(at);
        Some((prefix, Release::parse(number).filter(|_| number.contains('.'))?))
    })
}

/// Whether a person who says `named` means the ref `written`.
pub fn means(named: &str, written: &str) -> bool {
    let is_its_number = || {
        let releases = as_release(named).zip(as_release(written));
        releases.is_some_and(|((prefix, one), (_, other))| {
            one.in_full() == other.in_full() && (prefix.is_empty() || prefix == "v")
        })
    };
    named == written
        || is_commit(named) && is_commit(written) && (named.starts_with(written) || written.starts_with(named))
        || is_its_number()
}

/// `to` as the ref that follows `old`: a bare number takes what stands before the old one, such as `v`.
pub fn successor(old: &str, to: &str) -> String {
    match (as_release(old), as_release(to)) {
        (Some((prefix, _)), Some(("", _))) => format!("{prefix}{to}"),
        (None, Some(("", _))) if old.strip_prefix('v').is_some_and(|major| major.parse::<u32>().is_ok()) => {
            format!("v{to}")
        }
        _ => to.to_owned(),
    }
}

pub fn goes_back(old: &str, new: &str) -> bool {
    as_release(old).zip(as_release(new)).is_some_and(|((_, old), (_, new))| new.version < old.version)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ref_cannot_leave_its_place() {
        assert!(["v1.2.0+build.5", "tags/0.1.3", "feature/größe", "vpc@2.0"].into_iter().all(is_sound));
        for text in ["", "a b", "a&depth=1", "a\"", "${x}", "a#b", "a//b", "-x", "a..b", "a/", "a.lock", "*/", "a\nb"] {
            assert!(!is_sound(text), "{text}");
        }
    }

    #[test]
    fn a_bare_number_takes_the_old_prefix() {
        for (old, to, new) in [
            ("v1.0.0", "2.0.0", "v2.0.0"),
            ("tags/0.1.2", "0.1.3", "tags/0.1.3"),
            ("s3-v1.0.0-rc1", "1.0.0", "s3-v1.0.0"),
            ("tags/0.1.2", "v2.0.0", "v2.0.0"),
            ("v1.0.0", "2222222", "2222222"),
            ("v1", "2.0.0", "v2.0.0"),
            ("main", "2.0.0", "2.0.0"),
        ] {
            assert_eq!(successor(old, to), new);
        }
    }
}
