//! The one type that names something a module declares.

use std::borrow::Borrow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::str::FromStr;
use std::sync::Arc;

use crate::syntax::Block;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Resource,
    Data,
    Ephemeral,
    Action,
    Module,
    Local,
    Variable,
    Output,
    /// What nothing declares by name, such as `path.module`, and blocks that nothing refers to, such as `terraform`.
    Other,
}

/// Each kind with the block that declares it and the word that starts a reference to it.
const KINDS: [(Kind, &str, &str); 8] = [
    (Kind::Resource, "resource", "resource"),
    (Kind::Data, "data", "data"),
    (Kind::Ephemeral, "ephemeral", "ephemeral"),
    (Kind::Action, "action", "action"),
    (Kind::Module, "module", "module"),
    (Kind::Local, "locals", "local"),
    (Kind::Variable, "variable", "var"),
    (Kind::Output, "output", "output"),
];

/// The arguments that a `module` block keeps for itself, which no variable may be named.
pub const RESERVED_VARIABLES: [&str; 11] = [
    "source",
    "version",
    "providers",
    "count",
    "for_each",
    "lifecycle",
    "depends_on",
    "locals",
    "provider",
    "_",
    "ignore_nested_deprecations",
];

impl Kind {
    /// The kind that a top-level block declares.
    pub(crate) fn of_block(block: &str) -> Self {
        KINDS.iter().find(|(_, own, _)| *own == block).map_or(Self::Other, |(kind, ..)| *kind)
    }

    /// The kind whose references start with `word`.
    pub(crate) fn of_prefix(word: &str) -> Option<Self> {
        KINDS.iter().find(|(.., own)| *own == word).map(|(kind, ..)| *kind)
    }

    /// The first word of the block that declares it.
    pub(crate) fn block(self) -> &'static str {
        KINDS.iter().find(|(kind, ..)| *kind == self).map_or("", |(_, block, _)| block)
    }

    /// Whether a type stands before the name.
    pub(crate) fn is_typed(self) -> bool {
        matches!(self, Self::Resource | Self::Data | Self::Ephemeral | Self::Action)
    }

    /// Whether state records objects of this kind, so that a new address needs a `moved` block.
    pub(crate) fn is_in_state(self) -> bool {
        matches!(self, Self::Resource | Self::Module)
    }
}

/// `aws_instance.db`, `data.aws_ami.base`, `module.vpc`, `var.region`. It dereferences to that text.
#[derive(Clone, Debug)]
pub struct Address {
    text: Arc<str>,
    kind: Kind,
    /// Kept apart, since a name from Terraform 0.11 can hold a dot.
    name_start: usize,
}

impl Address {
    /// `type_name` is empty for a kind that has none. For [`Kind::Other`] it is all that comes before the name.
    pub fn new(kind: Kind, type_name: &str, name: &str) -> Self {
        let prefix = KINDS[1..].iter().find(|(own, ..)| *own == kind).map_or("", |(.., prefix)| prefix);
        let mut text = String::with_capacity(prefix.len() + type_name.len() + name.len() + 2);
        for word in [prefix, type_name].into_iter().filter(|word| !word.is_empty()) {
            text.extend([word, "."]);
        }
        let name_start = text.len();
        Self { text: (text + name).into(), kind, name_start }
    }

    /// The address of a top-level block.
    pub fn of(block: &Block) -> Self {
        match Kind::of_block(block.kind()) {
            _ if block.labels.is_empty() => Self::new(Kind::Other, "", block.kind()),
            Kind::Other => Self::new(Kind::Other, block.kind(), block.label(0)),
            kind if kind.is_typed() => Self::new(kind, block.label(0), block.label(1)),
            kind => Self::new(kind, "", block.label(0)),
        }
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn name(&self) -> &str {
        &self.text[self.name_start..]
    }

    /// Empty for a kind that has none.
    pub fn type_name(&self) -> &str {
        let before_name = self.text[..self.name_start].trim_end_matches('.');
        before_name.rsplit('.').next().filter(|_| self.kind.is_typed()).unwrap_or_default()
    }

    /// The word to search for. Every reference holds it, and so do those to others of its type.
    pub(crate) fn word(&self) -> &str {
        if self.kind.is_typed() { self.type_name() } else { self.name() }
    }

    pub fn with_name(&self, name: &str) -> Self {
        Self { text: [&self.text[..self.name_start], name].concat().into(), ..*self }
    }

    pub fn with_type(&self, type_name: &str) -> Self {
        Self::new(self.kind, type_name, self.name())
    }
}

/// Reads an address as a person types it.
impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let words: Vec<_> = text.split('.').collect();
        let declared = Some(Kind::of_block(words[0])).filter(|kind| *kind != Kind::Other);
        match (Kind::of_prefix(words[0]).or(declared), &words[..]) {
            (Some(kind), [_, type_name, name]) if kind.is_typed() => Ok(Self::new(kind, type_name, name)),
            (Some(kind), [_, name]) if !kind.is_typed() => Ok(Self::new(kind, "", name)),
            (None, [type_name, name]) => Ok(Self::new(Kind::Resource, type_name, name)),
            _ => Err(format!(
                "`{text}` is not an address; expected TYPE.NAME, data.TYPE.NAME, module.NAME, local.NAME, var.NAME or \
                 output.NAME"
            )),
        }
    }
}

impl Deref for Address {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl Borrow<str> for Address {
    fn borrow(&self) -> &str {
        self
    }
}

impl PartialEq for Address {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for Address {}

impl PartialOrd for Address {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Address {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.text.cmp(&other.text)
    }
}

impl Hash for Address {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self)
    }
}

impl From<Address> for String {
    fn from(address: Address) -> Self {
        address.to_string()
    }
}

impl From<&Address> for String {
    fn from(address: &Address) -> Self {
        address.to_string()
    }
}
