//! The address of one instance of a resource, as Terraform prints it.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use regex::Regex;

use crate::model::{Address, Kind};
use crate::syntax::{quote, unquote};

/// `module.app["blue"].aws_instance.db[1]`
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct InstanceAddress {
    /// The module calls that lead here from the root, each with its key.
    pub modules: Vec<(Address, Option<Key>)>,
    pub resource: Address,
    pub key: Option<Key>,
}

/// A `count` index or a `for_each` key.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
#[serde(untagged)]
pub enum Key {
    Index(usize),
    Name(String),
}

impl InstanceAddress {
    /// The names of its module calls.
    pub fn calls(&self) -> Vec<&str> {
        self.modules.iter().map(|(call, _)| call.name()).collect()
    }
}

/// The module calls and resources that `text` names in turn, each with its key.
pub(super) fn parse_parts(mut text: &str) -> Option<Vec<(Address, Option<Key>)>> {
    static PART: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"^([\w-]+\.[\w-]+)(?:\[([0-9]+|"(?:\\.|[^"\\])*")\])?(?:\.|$)"#).expect("it is a valid pattern")
    });
    let mut parts = Vec::new();
    while !text.is_empty() {
        let part = PART.captures(text)?;
        let key = match part.get(2).map(|key| key.as_str()) {
            Some(key) => Some(unquote(key).map(Key::Name).or_else(|| key.parse().ok().map(Key::Index))?),
            None => None,
        };
        parts.push((part[1].parse().ok()?, key));
        text = &text[part[0].len()..];
    }
    Some(parts)
}

impl FromStr for InstanceAddress {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let mut modules = parse_parts(text).filter(|_| !text.ends_with('.')).ok_or(())?;
        let (resource, key) = modules.pop().ok_or(())?;
        let is_valid = resource.kind() == Kind::Resource && modules.iter().all(|(call, _)| call.kind() == Kind::Module);
        is_valid.then_some(Self { modules, resource, key }).ok_or(())
    }
}

impl fmt::Display for InstanceAddress {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let bracketed = |key: &Option<Key>| match key {
            Some(Key::Index(index)) => format!("[{index}]"),
            Some(Key::Name(name)) => format!("[{}]", quote(name)),
            None => String::new(),
        };
        self.modules.iter().try_for_each(|(call, key)| write!(f, "{call}{}.", bracketed(key)))?;
        write!(f, "{}{}", self.resource, bracketed(&self.key))
    }
}
