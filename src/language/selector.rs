//! Which definitions a list of steps is for.

use std::sync::atomic::{AtomicBool, Ordering};

use globset::{GlobBuilder, GlobMatcher};

use super::step::Step;
use super::subject::Remark;
use crate::model::schema::bundled;
use crate::model::{Module, Resource, Version};

/// The kinds of block that a selector can choose.
pub const KINDS: [&str; 4] = ["resource", "data", "provider", "module"];

pub struct Selector {
    pub kind: &'static str,
    pub labels: Vec<Label>,
    pub steps: Vec<Step>,
    /// Its steps are one change.
    pub is_atomic: bool,
    /// What the included codemods that it came through require.
    pub requires: Vec<(String, Version)>,
    /// It comes with tfmod, and so may name types that a given repository does not use.
    pub is_shipped: bool,
}

/// A type, a provider's name or a module's source, in which `*` matches anything.
pub struct Label {
    pub text: String,
    glob: Option<GlobMatcher>,
    /// It has no bearing on findings, only on what is said after the run.
    has_matched: AtomicBool,
}

impl Label {
    pub fn new(text: &str) -> Result<Self, globset::Error> {
        let glob = text.split('*').map(globset::escape).collect::<Vec<_>>().join("*");
        let glob = text.contains('*').then(|| GlobBuilder::new(&glob).build()).transpose()?;
        Ok(Self { text: text.to_owned(), glob: glob.map(|glob| glob.compile_matcher()), has_matched: false.into() })
    }

    pub fn is_wildcard(&self) -> bool {
        self.glob.is_some()
    }

    pub fn has_matched(&self) -> bool {
        self.has_matched.load(Ordering::Relaxed)
    }

    fn matches(&self, name: &str) -> bool {
        let matches = self.glob.as_ref().map_or(self.text == name, |glob| glob.is_match(name));
        if matches && !self.has_matched() {
            self.has_matched.store(true, Ordering::Relaxed);
        }
        matches
    }
}

impl Selector {
    /// `type_name` is what `definition` is known by, unless it is a module call.
    pub fn matches(&self, definition: &Resource, type_name: &str) -> bool {
        // Every label is asked, so that each knows whether it has matched.
        let matches = |name: &str| self.labels.iter().filter(|label| label.matches(name)).count() > 0;
        match self.kind {
            kind if kind != definition.block.kind() => false,
            "module" => {
                definition.attribute("source").and_then(|source| source.string()).is_some_and(|source| matches(&source))
            }
            _ => matches(type_name),
        }
    }

    pub fn selects_types(&self) -> bool {
        matches!(self.kind, "resource" | "data")
    }

    /// For each label, text that whatever it matches must hold.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let longest = |label| str::split(label, '*').max_by_key(|part| part.len()).filter(|part| !part.is_empty());
        self.labels.iter().map(move |label| longest(&label.text).unwrap_or(self.kind))
    }

    /// A second label that is no type of any bundled schema, and whose provider `module` has no sign of.
    pub fn possible_name(&self, module: &Module, definition: &Resource) -> Option<&str> {
        let [first, second] = &self.labels[..] else { return None };
        let provider = second.text.split('_').next().unwrap_or_default();
        let is_doubtful = self.selects_types()
            && definition.type_name() == first.text
            && !second.is_wildcard()
            && !first.text.starts_with(&format!("{provider}_"))
            && bundled().iter().all(|bundle| bundle.provider != provider)
            && second.text != "terraform_data"
            && module.requirements().provider(provider).written.is_empty()
            && module.definitions_mentioning(self.kind, provider).iter().all(|other| other.provider_name() != provider);
        is_doubtful.then_some(&second.text)
    }

    /// A second label such as `read_replica` could be a type, and so loads. The module shows that it was meant as a name,
    /// if it has a definition of the first type with that name.
    pub fn mistaken_name(&self, module: &Module, definition: &Resource) -> Option<Remark> {
        let [first, name] = &self.labels[..] else { return None };
        let is_named = |other: &Resource| other.type_name() == first.text && other.name() == name.text;
        let provider = |label: &Label| label.text.split('_').next().map(str::to_owned);
        let is_mistaken = self.selects_types()
            && definition.type_name() == first.text
            && provider(first) != provider(name)
            && module.definitions_mentioning(self.kind, &name.text).iter().any(is_named);
        is_mistaken.then(|| Remark {
            at: definition.block.header(),
            message: format!("the selector's `{}` is a name here, not a type", name.text),
            advice: labels_are_types(self.kind, &first.text),
        })
    }
}

/// What to tell someone who selected by name.
pub fn labels_are_types(kind: &str, type_name: &str) -> String {
    format!(
        "a selector's labels are all types: write `{kind} \"{type_name}\" {{ ... }}`, which selects every one, and narrow a step with `when`"
    )
}
