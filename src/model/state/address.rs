//! The address of one instance of a resource, as Terraform prints it.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use regex::Regex;

use crate::model::{Address, Kind};
use crate::syntax::{Attribute, quote, unquote};

/// `module.app["blue"].aws_instance.db[1]`
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct InstanceAddress {
    /// The module calls that lead here from the root, each with its key.
    pub modules: Vec<(Address, Option<Key>)>,
    pub resource: Address,
    pub key: Option<Key>,
}

/// A `count` index or a `for_each` key.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize)]
#[serde(untagged)]
pub enum Key {
    Index(usize),
    Name(String),
}

impl From<Address> for InstanceAddress {
    fn from(resource: Address) -> Self {
        Self { modules: Vec::new(), resource, key: None }
    }
}

impl InstanceAddress {
    /// The calls, and then the block at their end.
    pub fn of(parts: impl IntoIterator<Item = (Address, Option<Key>)>) -> Option<Self> {
        let mut modules = Vec::from_iter(parts);
        let (resource, key) = modules.pop()?;
        modules.iter().all(|(call, _)| call.kind() == Kind::Module).then_some(Self { modules, resource, key })
    }

    /// What an end of a `moved`, `import` or `removed` block names, which may be a call. `None` if a key is worked out.
    pub fn written(end: &Attribute) -> Option<Self> {
        let text = end.string().unwrap_or_else(|| end.value_text().into_owned());
        Self::of(parse_parts(text.strip_prefix("resource.").unwrap_or(&text))?)
    }

    pub fn parts(&self) -> impl Iterator<Item = (&Address, Option<&Key>)> {
        let calls = self.modules.iter().map(|(call, key)| (call, key.as_ref()));
        calls.chain([(&self.resource, self.key.as_ref())])
    }

    /// Its parts without their keys.
    pub fn blocks(&self) -> Vec<Address> {
        self.parts().map(|(block, _)| block.clone()).collect()
    }

    /// As a module writes it from which `calls` lead to the one that it starts in.
    pub fn behind(&self, calls: &[Address]) -> Self {
        let modules = calls.iter().map(|call| (call.clone(), None)).chain(self.modules.iter().cloned());
        Self { modules: modules.collect(), ..self.clone() }
    }

    pub fn with_key(&self, key: Option<Key>) -> Self {
        Self { key, ..self.clone() }
    }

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
        let parts = parse_parts(text).filter(|_| !text.ends_with('.'));
        parts.and_then(Self::of).filter(|it| it.resource.kind() == Kind::Resource).ok_or(())
    }
}

/// As code, with no brackets.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Index(index) => write!(f, "{index}"),
            Self::Name(name) => f.write_str(&quote(name)),
        }
    }
}

impl fmt::Display for InstanceAddress {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let part =
            |(block, key): (&Address, Option<&Key>)| key.map_or(block.to_string(), |key| format!("{block}[{key}]"));
        f.write_str(&Vec::from_iter(self.parts().map(part)).join("."))
    }
}
