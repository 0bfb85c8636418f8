//! The one type for a path into a definition, such as `rules[*].tags["Name"]`.

use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;

use crate::syntax::quote;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// An argument, a block or an attribute of an object.
    Name(String),
    Index(usize),
    /// A key of a map.
    Key(String),
    /// Each element of a list.
    Every,
}

impl Step {
    pub fn as_name(&self) -> Option<&str> {
        if let Self::Name(name) = self { Some(name) } else { None }
    }
}

/// It dereferences to its steps, and displays as Terraform writes it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct AttrPath(Vec<Step>);

impl AttrPath {
    /// A path with no indexes or keys.
    pub fn of_names<S: Into<String>>(names: impl IntoIterator<Item = S>) -> Self {
        names.into_iter().map(|name| Step::Name(name.into())).collect()
    }

    pub fn push(&mut self, step: Step) {
        self.0.push(step);
    }

    pub fn pop(&mut self) -> Option<Step> {
        self.0.pop()
    }

    /// Its first `length` steps.
    pub fn prefix(&self, length: usize) -> Self {
        Self(self.0[..length].to_vec())
    }

    pub fn join(&self, rest: &[Step]) -> Self {
        Self([&self.0, rest].concat())
    }

    /// `rules` and `tags`, of `rules[0].tags["Name"]`.
    pub fn names(&self) -> Vec<&str> {
        self.iter().filter_map(Step::as_name).collect()
    }

    /// `rules.tags`, of `rules[0].tags["Name"]`.
    pub fn dotted(&self) -> String {
        self.names().join(".")
    }

    pub fn indexes(&self) -> Vec<usize> {
        self.iter().filter_map(|step| if let Step::Index(index) = step { Some(*index) } else { None }).collect()
    }

    pub fn has_wildcard(&self) -> bool {
        self.contains(&Step::Every)
    }

    /// Whether `path` is this one with an index for each wildcard.
    pub fn matches(&self, path: &[Step]) -> bool {
        self.len() == path.len()
            && self.iter().zip(path).all(|pair| pair.0 == pair.1 || matches!(pair, (Step::Every, Step::Index(_))))
    }
}

impl Deref for AttrPath {
    type Target = [Step];

    fn deref(&self) -> &[Step] {
        &self.0
    }
}

impl Borrow<[Step]> for AttrPath {
    fn borrow(&self) -> &[Step] {
        self
    }
}

impl FromIterator<Step> for AttrPath {
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> Self {
        Self(Vec::from_iter(steps))
    }
}

impl fmt::Display for AttrPath {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.iter().enumerate().try_for_each(|(position, step)| match step {
            Step::Name(name) if position == 0 => write!(f, "{name}"),
            Step::Name(name) => write!(f, ".{name}"),
            Step::Index(index) => write!(f, "[{index}]"),
            Step::Key(key) => write!(f, "[{}]", quote(key)),
            Step::Every => write!(f, "[*]"),
        })
    }
}
