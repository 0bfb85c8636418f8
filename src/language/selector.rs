//! Which definitions a list of steps is for.

use super::label::Label;
use super::step::{Breadth, Step};
use super::subject::Remark;
use crate::model::schema::bundled;
use crate::model::{Module, Resource, Version};

/// The kinds of block that a selector can choose.
pub const KINDS: [&str; 10] =
    ["resource", "data", "provider", "module", "variable", "output", "terraform", "locals", "moved", "import"];
/// Those that have no label.
pub const UNLABELLED: [&str; 4] = ["terraform", "locals", "moved", "import"];
/// The kind of a selector that chooses every top-level block.
pub const ANY_KIND: &str = "*";

pub struct Selector {
    pub kind: &'static str,
    /// For the first label of a block, or the source of a module call.
    pub labels: Vec<Label>,
    /// For the name of a resource, data source, module call or local, or the alias of a provider.
    pub name: Option<Label>,
    /// As it is written, where it selects by address.
    pub address: Option<String>,
    pub steps: Vec<Step>,
    /// Its steps are one change.
    pub is_atomic: bool,
    /// What the included codemods that it came through require.
    pub requires: Vec<(String, Version)>,
    /// It comes with tfmod, and so may name types that a given repository does not use.
    pub is_shipped: bool,
}

impl Selector {
    /// `type_name` is what `definition` is known by, unless it is a module call.
    pub fn matches(&self, definition: &Resource, type_name: &str) -> bool {
        // Every label is asked, so that each knows whether it has matched.
        let matches = |name: &str| self.labels.iter().filter(|label| label.matches(name)).count() > 0;
        let written = |name| definition.attribute(name).and_then(|argument| argument.string());
        let has_label = match self.kind {
            ANY_KIND => matches(type_name),
            kind if kind != definition.block.kind() => false,
            "module" => {
                written("source").or(self.address.as_ref().map(|_| String::new())).is_some_and(|it| matches(&it))
            }
            _ => matches(type_name),
        };
        has_label
            && self.name.as_ref().is_none_or(|name| match self.kind {
                "provider" => written("alias").is_some_and(|alias| name.matches(&alias)),
                "locals" => !self.chosen_locals(definition).is_empty(),
                _ => name.matches(definition.name()),
            })
    }

    /// The names in `locals` that a selector of `local.NAME` chooses.
    pub fn chosen_locals<'m>(&self, locals: &Resource<'m>) -> Vec<&'m str> {
        let Some(name) = self.name.as_ref().filter(|_| self.kind == "locals") else { return Vec::new() };
        let all = locals.layers().flat_map(|layer| layer.body.attributes()).map(|local| local.name());
        let mut chosen: Vec<_> = all.filter(|local| name.matches(local)).collect();
        chosen.sort();
        chosen.dedup();
        chosen
    }

    pub fn has_matched(&self) -> bool {
        self.name.as_ref().map_or_else(|| self.labels.iter().any(Label::has_matched), Label::has_matched)
    }

    pub fn breadth(&self) -> Breadth {
        let name = self.name.iter().filter(|_| self.kind == "module");
        match self.kind {
            "module" if self.labels.iter().chain(name.clone()).all(Label::is_any) => Breadth::All,
            "module" if name.chain(&self.labels).any(|label| !label.is_wildcard()) => Breadth::One,
            "resource" | "data" | "provider" | "module" if self.labels.iter().any(Label::is_wildcard) => Breadth::Some,
            _ => Breadth::One,
        }
    }

    pub fn selects_types(&self) -> bool {
        matches!(self.kind, "resource" | "data")
    }

    /// Words of which the file of whatever it has work for must hold one.
    pub fn words(&self) -> Vec<&str> {
        if self.kind == ANY_KIND {
            return self.steps.iter().map(|step| step.written_word().unwrap_or_default()).collect();
        }
        let name = self.name.as_ref().map_or("", |name| &name.word);
        let words = self.labels.iter().map(|label| if label.word.len() < name.len() { name } else { &label.word });
        words.map(|word| if word.is_empty() { self.kind } else { word }).collect()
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
            advice: labels_are_types(self.kind, &first.text, &name.text),
        })
    }
}

/// What to tell someone who selected by name.
pub fn labels_are_types(kind: &str, type_name: &str, name: &str) -> String {
    let prefix = if kind == "data" { "data." } else { "" };
    format!(
        "a selector's labels are all types; to select by name, write `select \"{prefix}{type_name}.{name}\" {{ ... }}`"
    )
}
