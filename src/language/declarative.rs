//! One codemod of a codemod file.

use std::path::PathBuf;
use std::sync::OnceLock;

use super::index::Index;
use super::module_step::{ModuleStep, Unmatched};
use super::selector::{ANY_KIND, Selector};
use super::step::Upgrade;
use crate::model::Version;

pub struct Declarative {
    pub(super) name: String,
    pub(super) description: String,
    pub(super) origin: PathBuf,
    /// The lowest version of each provider, or of Terraform, that the result works with.
    pub(super) requires: Vec<(String, Version)>,
    pub(super) upgrade: Option<Upgrade>,
    pub(super) selectors: Vec<Selector>,
    pub(super) module_steps: Vec<Box<dyn ModuleStep>>,
    /// Each input's name and description, and whether it still lacks a value.
    pub(super) params: Vec<(String, String, bool)>,
    pub(super) is_shipped: bool,
    pub(super) index: OnceLock<Index>,
}

impl Declarative {
    /// The names of its inputs.
    pub fn params(&self) -> impl Iterator<Item = &str> {
        self.params.iter().map(|(name, ..)| name.as_str())
    }

    /// The addresses, providers and sources that it names, and that the run has not met.
    pub fn missed(&self) -> Vec<Unmatched> {
        let idle = self.selectors.iter().filter(|selector| !selector.is_shipped && !selector.has_matched());
        let addresses = idle.filter(|selector| selector.kind != ANY_KIND).filter_map(|selector| {
            let address = selector.address.clone()?;
            Some(match &selector.labels[..] {
                [source] if selector.kind == "module" && !source.has_matched() && !source.is_any() => {
                    Unmatched::Other(format!("no module call has a source that matches `{}`", source.text))
                }
                _ => Unmatched::Address(address),
            })
        });
        let steps = self.selectors.iter().filter(|selector| !selector.is_shipped).flat_map(|selector| &selector.steps);
        let paths = steps.filter_map(|step| step.tally.only_miss().map(Unmatched::Other));
        addresses.chain(paths).chain(self.module_steps.iter().filter_map(|step| step.unmatched())).collect()
    }

    /// An input that has no default and was not given. Such a codemod can be explained, but not run.
    pub fn missing_param(&self) -> Option<&str> {
        self.params.iter().find(|(.., is_missing)| *is_missing).map(|(name, ..)| name.as_str())
    }
}

/// Each name in either list, with the higher of its versions.
pub(super) fn highest(some: &[(String, Version)], others: &[(String, Version)]) -> Vec<(String, Version)> {
    let mut floors = some.to_vec();
    for (name, floor) in others {
        match floors.iter_mut().find(|(known, _)| known == name) {
            Some((_, known)) => *known = (*known).max(*floor),
            None => floors.push((name.clone(), *floor)),
        }
    }
    floors
}
