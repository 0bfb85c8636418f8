//! A name with wildcards in it.

use std::sync::atomic::{AtomicBool, Ordering};

use globset::{Glob, GlobMatcher};

/// A type, a name or a module's source.
pub struct Label {
    pub text: String,
    glob: Option<GlobMatcher>,
    /// Text that whatever it matches must hold.
    pub word: String,
    /// It has no bearing on findings, only on what is said after the run.
    has_matched: AtomicBool,
}

impl Label {
    /// One in which only `*` is special.
    pub fn new(text: &str) -> Result<Self, String> {
        let glob = text.split('*').map(globset::escape).collect::<Vec<_>>().join("*");
        Self::of(text, text.contains('*').then_some(&glob), text.split('*'))
    }

    /// One with `*`, `?` and `{a,b}`.
    pub fn glob(text: &str) -> Result<Self, String> {
        let glob = text.split('[').collect::<Vec<_>>().join("[[]");
        let (start, end) = (text.split('{').next(), text.rsplit('}').next());
        let certain = start.into_iter().chain(end).flat_map(|part| part.split(['*', '?', '\\']));
        Self::of(text, text.contains(['*', '?', '{']).then_some(&glob), certain)
    }

    pub fn any() -> Self {
        Self { text: "*".to_owned(), glob: None, word: String::new(), has_matched: false.into() }
    }

    fn of<'t>(text: &str, glob: Option<&String>, words: impl Iterator<Item = &'t str>) -> Result<Self, String> {
        let glob = glob.filter(|_| text != "*").map(|glob| Glob::new(glob)).transpose();
        Ok(Self {
            text: text.to_owned(),
            glob: glob
                .map_err(|error| format!("`{text}` is not a pattern: {}", error.kind()))?
                .map(|it| it.compile_matcher()),
            word: words.max_by_key(|word| word.len()).unwrap_or_default().to_owned(),
            has_matched: false.into(),
        })
    }

    pub fn is_any(&self) -> bool {
        self.text == "*"
    }

    pub fn is_wildcard(&self) -> bool {
        self.glob.is_some() || self.is_any()
    }

    pub fn has_matched(&self) -> bool {
        self.has_matched.load(Ordering::Relaxed)
    }

    pub fn matches(&self, name: &str) -> bool {
        let matches = self.is_any() || self.glob.as_ref().map_or(self.text == name, |glob| glob.is_match(name));
        if matches && !self.has_matched() {
            self.has_matched.store(true, Ordering::Relaxed);
        }
        matches
    }
}

#[cfg(test)]
mod tests {
    use super::Label;

    #[test]
    fn the_word_is_in_whatever_a_glob_matches() {
        for (glob, word, name) in [
            ("aws_*", "aws_", "aws_vpc"),
            ("{development,prod}-spoke", "-spoke", "prod-spoke"),
            ("a{bbbb,c}d?ef", "ef", "acdxef"),
            ("*/acme/modules*", "/acme/modules", "git::https://example.com/acme/modules.git//vpc"),
            ("web[0]*", "web[0]", "web[0]x"),
        ] {
            let label = Label::glob(glob).unwrap();
            assert_eq!((&*label.word, label.matches(name)), (word, true), "{glob}");
        }
    }
}
