//! A codemod file, once it is loaded and checked.

use std::sync::Arc;

use super::formula::Formula;
use super::pattern::Substitution;
use super::tally::Tally;
use crate::finding::Impact;
use crate::model::schema::{Bundled, Object, Target};
use crate::model::{AttrPath, Module, Resource, path};
use crate::rewrite::ignore_changes::Entry;
use crate::syntax::{Expr, is_identifier};

/// One verb on one path. A step that is written with several paths is loaded as one for each.
pub struct Step {
    pub path: Vec<String>,
    pub rule: Arc<Rule>,
    pub tally: Arc<Tally>,
}

pub struct Rule {
    pub verb: Verb,
    pub when: Option<Formula>,
    pub unknown: Unknown,
    pub cost: Option<String>,
    /// It applies only while the module allows the version being upgraded from.
    pub before_upgrade: bool,
    /// As it is written. Without one, the schemas decide.
    pub impact: Option<Impact>,
}

/// What a step does where its `when` depends on an input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unknown {
    Report,
    Skip,
    /// A block that `remove` is about becomes `dynamic`, so that Terraform decides.
    Dynamic,
}

pub struct Rename {
    pub to: Vec<String>,
    pub value: Option<Replacement>,
    pub references: Option<References>,
    pub is_exclusive: bool,
    /// The provider filled in the old path, and does not fill in the block that it moves into. No schema says that of a block.
    pub stops_computing: bool,
}

pub enum Verb {
    Rename(Rename),
    Remove { references: Option<References> },
    Set(Set),
    Put(Put),
    Unset(Unset),
    Redirect { to: Option<Vec<String>>, value: Option<Formula>, adds_index: bool },
    Replace(Box<Substitution>),
    Collect(Collect),
    Ignore(Entry),
    Extract(Box<Extract>),
    Retype { to: String, import: Option<Formula>, upsert: bool },
    Report { message: String, only: Option<Only> },
    Delete { forgets: bool },
    Declare(Declare),
}

pub struct Set {
    pub value: Replacement,
    pub overwrite: bool,
    /// A value that is written and may be null falls back to this one.
    pub fallback: bool,
    /// Its selector has a `*`, so a type that it meets may not have the path.
    pub checks_schema: bool,
}

/// A `set` with `parents`, or an `append`.
pub struct Put {
    pub value: Formula,
    pub how: How,
    pub makes_parents: bool,
    pub breadth: Breadth,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum How {
    IfAbsent,
    Overwrite,
    /// The value is an element of the list at the path.
    Append,
}

/// A `remove` with `parents` or `element`.
pub struct Unset {
    /// Only this goes, from the list at the path.
    pub element: Option<Formula>,
    pub drops_parents: bool,
    pub breadth: Breadth,
}

/// How many types, or module calls, a selector stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Breadth {
    One,
    Some,
    All,
}

pub struct Declare {
    /// The `variable` block.
    pub block: String,
    /// The steps on the same name that are written right after it.
    pub steps: Vec<Step>,
}

pub struct Collect {
    /// The argument's name, if it is not that of the blocks.
    pub to: Option<String>,
    /// The paths from the blocks that become one object and not a list. The empty path is the blocks themselves.
    pub objects: Vec<Vec<String>>,
}

impl Collect {
    pub fn is_object(&self) -> bool {
        self.objects.iter().any(Vec::is_empty)
    }
}

/// What is written: an argument's value, or blocks.
pub enum Replacement {
    Value(Formula),
    Blocks { content: Content, for_each: Option<Formula> },
}

pub struct Content(pub Vec<(String, Replacement)>);

impl Content {
    pub fn reads_key(&self) -> bool {
        self.0.iter().any(|(_, part)| match part {
            Replacement::Value(formula) => {
                let mut references = formula.expr.free_references().into_iter().filter_map(Expr::as_reference);
                references
                    .any(|(root, steps)| root == "each" && steps.first().is_some_and(|it| it.name() == Some("key")))
            }
            Replacement::Blocks { content, .. } => content.reads_key(),
        })
    }
}

/// What becomes of the expressions that read a path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum References {
    Follow,
    Keep,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Only {
    Written,
    Read,
    /// Read, with an index right after it.
    Indexed,
}

pub struct Extract {
    /// The top-level arguments and blocks that move.
    pub names: Vec<String>,
    pub target: NewResource,
    /// What tells one block or element from another, where each gets a resource of its own.
    pub each: Option<Formula>,
    pub exclusive: Option<Exclusive>,
    /// Creating it over what exists is harmless, so it can go where an import cannot.
    pub upsert: bool,
    /// Types that it depends on, where the source has one.
    pub after: Vec<String>,
    /// Attributes that are read from it from now on.
    pub carry: Vec<String>,
    pub steps: Vec<Step>,
}

/// A resource that an `extract` makes.
pub struct NewResource {
    pub type_name: String,
    pub link: Vec<(String, Formula)>,
    pub import: Formula,
}

/// A resource that lists those of an `extract` with `each`, so that the provider still removes any other.
pub struct Exclusive {
    pub target: NewResource,
    /// Its argument that is the list.
    pub list: String,
    /// The argument of each member that is listed.
    pub of: String,
    /// It also creates what it lists, so it is enough where `for_each` could not be planned.
    pub suffices: bool,
}

/// A move from a bundled major version of a provider to a later one.
pub struct Upgrade {
    pub from: &'static Bundled,
    pub to: Target,
    /// What the new version costs whatever is written, which makes the raise unsafe.
    pub cost: Option<String>,
}

impl Upgrade {
    pub fn provider(&self) -> &str {
        self.to.provider
    }

    pub fn covers(&self, module: &Module, definition: &Resource) -> bool {
        let rest = official_type(module, definition).and_then(|name| name.strip_prefix(self.provider()));
        matches!(definition.block.kind(), "resource" | "data" | "provider")
            && rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('_') || rest == "-beta")
    }
}

/// The type of `definition`, unless its provider is another publisher's. For a `provider` block, it is the name in the
/// provider's source.
pub fn official_type<'m>(module: &'m Module, definition: &Resource<'m>) -> Option<&'m str> {
    let name = definition.type_name();
    match definition.block.kind() {
        "provider" => module.requirements().official(name),
        "resource" | "data" => module.requirements().official(&definition.provider_name()).map(|_| name),
        _ => Some(name),
    }
}

impl Step {
    /// Whether what it writes owes nothing to the value that it replaces, so that what that value read is dropped.
    pub fn replaces_value(&self) -> bool {
        match &self.rule.verb {
            Verb::Set(Set { value: Replacement::Value(formula), fallback: false, .. })
            | Verb::Rename(Rename { value: Some(Replacement::Value(formula)), .. }) => !formula.uses("old"),
            Verb::Put(Put { value, how: How::Overwrite, .. }) => !value.uses("old"),
            _ => false,
        }
    }

    pub fn dotted(&self) -> String {
        dotted(&self.path)
    }

    /// Whether it reports every block of the type, or imports it as another. Of their parts, only what blocks is then said.
    pub fn retires_type(&self) -> bool {
        let Rule { verb, when, before_upgrade, .. } = &*self.rule;
        matches!(verb, Verb::Report { .. } | Verb::Retype { import: Some(_), .. })
            && self.path.is_empty()
            && when.is_none()
            && !before_upgrade
    }

    /// The name that must be written or read for the step to do anything, if there is one.
    pub fn needed_name(&self) -> Option<&str> {
        let needs_none = matches!(
            self.rule.verb,
            Verb::Declare(_) | Verb::Set(_) | Verb::Put(_) | Verb::Unset(_) | Verb::Replace(_)
        );
        self.path.last().filter(|_| !needs_none).map(String::as_str)
    }

    /// Text that a definition must hold for the step to do anything, whatever reads it.
    pub fn written_word(&self) -> Option<&str> {
        match &self.rule.verb {
            Verb::Replace(substitution) => substitution.word(),
            _ => None,
        }
    }

    /// The step on the same path inside the local `name`.
    pub fn inside(&self, name: &str) -> Self {
        Self { path: [&[name.to_owned()], &self.path[..]].concat(), rule: self.rule.clone(), tally: self.tally.clone() }
    }

    /// Whether it is about the reads of a path that stays, with another meaning.
    pub fn follows_meaning(&self) -> bool {
        let is_about_reads = match self.rule.verb {
            Verb::Redirect { .. } | Verb::Report { only: Some(Only::Read), .. } => true,
            Verb::Report { only: None, .. } => self.rule.when.is_none(),
            _ => false,
        };
        self.rule.before_upgrade && is_about_reads
    }

    /// What `new`, the subject's type in the version being upgraded to, makes of the code that the step is about.
    pub fn impact(&self, new: Option<&Object>) -> Impact {
        let paths = match &self.rule.verb {
            Verb::Extract(extract) => extract.names.chunks(1).collect(),
            _ => vec![&self.path[..]],
        };
        let is_deprecated = |new: &Object| match &self.rule.verb {
            Verb::Retype { .. } => true,
            _ => self.retires_type() || paths.iter().all(|path| deprecates(new, path)),
        };
        self.rule.impact.unwrap_or(match new {
            _ if self.rule.before_upgrade => Impact::Changed,
            Some(new) if is_deprecated(new) => Impact::Deprecated,
            _ => Impact::Blocking,
        })
    }
}

/// A path as it is written.
pub fn dotted<S: AsRef<str>>(names: &[S]) -> String {
    let step = |name: &str| match is_identifier(name) || name == "*" {
        true => path::Step::Name(name.to_owned()),
        false => path::Step::Key(name.to_owned()),
    };
    names.iter().map(|name| step(name.as_ref())).collect::<AttrPath>().to_string()
}

/// Whether `object` still has `path`, and deprecates it or a block that holds it.
fn deprecates(object: &Object, path: &[String]) -> bool {
    let Some((name, rest)) = path.split_first() else { return false };
    object
        .fields
        .iter()
        .filter(|field| name == "*" || field.name == *name)
        .any(|field| field.deprecated || field.shape.object().is_some_and(|inner| deprecates(inner, rest)))
}
