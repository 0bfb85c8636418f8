//! Reading the values of the bot's arguments.

use std::path::Path;

use anyhow::Result;
use regex::Regex;

use crate::workspace::read_input;

/// A parser that takes text which `pattern` matches whole.
pub fn matching(pattern: &'static str, expected: &'static str) -> impl Fn(&str) -> Result<String, String> + Clone {
    move |text| match Regex::new(&format!("^(?:{pattern})$")).expect("the pattern is valid").is_match(text) {
        true => Ok(text.to_owned()),
        false => Err(format!("expected {expected}")),
    }
}

/// A file in UTF-8, or in UTF-16 as PowerShell saves it.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(encoding_rs::UTF_8.decode(&read_input(path)?).0.into_owned())
}
