//! Errors in what tfmod reads.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::SourceFile;

/// Bad input: the file, the line where there is one, and the cause.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    pub path: PathBuf,
    pub line: Option<usize>,
    pub message: String,
}

impl Problem {
    pub fn new(path: impl Into<PathBuf>, message: impl ToString) -> Self {
        Self { path: path.into(), line: None, message: message.to_string() }
    }

    pub fn at(file: &SourceFile, offset: usize, message: impl Into<String>) -> Self {
        Self { path: file.path.clone(), line: Some(file.line_number(offset)), message: message.into() }
    }

    pub(crate) fn unreadable(path: &Path) -> impl Fn(io::Error) -> Self {
        move |error| Self::new(path, format!("cannot be read: {error}"))
    }

    /// A JSON error. serde quotes the value that has the wrong type, which may be a secret, so that text is not used.
    pub(crate) fn in_json(path: &Path, error: &serde_json::Error, expected: &str) -> Self {
        let cause = match error.is_data() {
            true => format!("a value is missing or has the wrong type near column {}", error.column()),
            false => error.to_string(),
        };
        Self { path: path.into(), line: Some(error.line().max(1)), message: format!("{cause}; expected {expected}") }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        write!(f, ": {}", self.message)
    }
}

impl std::error::Error for Problem {}
