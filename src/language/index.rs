//! What a codemod looks for, arranged so that a module or a definition is quickly matched against hundreds of selectors.

use std::collections::HashMap;

use memchr::memmem::Finder;

use super::instances;
use super::module_step::ModuleStep;
use super::selector::{ANY_KIND, KINDS, Selector};
use super::step::{Step, Upgrade, Verb};

pub struct Index {
    pub triggers: Vec<String>,
    /// The kinds of block that it is about.
    pub kinds: Vec<&'static str>,
    /// The positions of the selectors that name each type.
    pub by_type: HashMap<String, Vec<usize>>,
    /// The positions of those that may match any type: they have a `*`, or select modules.
    pub open: Vec<usize>,
    /// Whether a step is a `delete`.
    pub deletes: bool,
    /// Whether a step may change how a block is repeated.
    pub reshapes: bool,
    /// A search for each name that a step needs.
    pub finders: HashMap<String, Finder<'static>>,
}

impl Index {
    pub fn of(selectors: &[Selector], module_steps: &[Box<dyn ModuleStep>], upgrade: Option<&Upgrade>) -> Self {
        let provider = upgrade.map(Upgrade::provider);
        let words = selectors
            .iter()
            .flat_map(Selector::words)
            .filter(|word| provider.is_none_or(|name| !word.starts_with(name)));
        let is_wanted = |kind: &&str| {
            provider.is_some() && matches!(*kind, "resource" | "data" | "provider")
                || selectors.iter().any(|selector| selector.kind == *kind)
        };
        let needed = selectors
            .iter()
            .flat_map(|selector| &selector.steps)
            .filter_map(|step: &Step| step.written_word().or(step.needed_name()));
        let mut index = Self {
            triggers: words
                .chain(provider)
                .map(str::to_owned)
                .chain(module_steps.iter().flat_map(|step| step.words()))
                .collect(),
            kinds: KINDS.into_iter().chain([ANY_KIND]).filter(is_wanted).collect(),
            by_type: HashMap::new(),
            open: Vec::new(),
            deletes: selectors
                .iter()
                .flat_map(|it| &it.steps)
                .any(|step| matches!(step.rule.verb, Verb::Delete { .. })),
            reshapes: selectors.iter().any(|it| it.steps.iter().any(|step| instances::argument(it, step).is_some())),
            finders: needed.map(|name| (name.to_owned(), Finder::new(name).into_owned())).collect(),
        };
        for (position, selector) in selectors.iter().enumerate() {
            for label in &selector.labels {
                match label.is_wildcard() || selector.kind == "module" {
                    true => index.open.push(position),
                    false => index.by_type.entry(label.text.clone()).or_default().push(position),
                }
            }
        }
        index
    }
}
