//! One codemod of a codemod file.

use std::path::PathBuf;
use std::sync::OnceLock;

use super::index::Index;
use super::selector::Selector;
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
    /// Each input's name and description, and whether it still lacks a value.
    pub(super) params: Vec<(String, String, bool)>,
    /// It comes with tfmod, and so names many types that a given repository does not use.
    pub(super) is_shipped: bool,
    pub(super) index: OnceLock<Index>,
}

impl Declarative {
    /// The names of its inputs.
    pub fn params(&self) -> impl Iterator<Item = &str> {
        self.params.iter().map(|(name, ..)| name.as_str())
    }

    /// An input that has no default and was not given. Such a codemod can be explained, but not run.
    pub fn missing_param(&self) -> Option<&str> {
        self.params.iter().find(|(.., is_missing)| *is_missing).map(|(name, ..)| name.as_str())
    }

    pub(crate) fn shipped(self) -> Self {
        Self { is_shipped: true, ..self }
    }
}
