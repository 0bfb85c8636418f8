//! `from`: which of the versions that a bump comes upon it changes.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::constraint::are_written_alike;
use super::git_ref;
use crate::language::module_step::Unmatched;
use crate::model::{Dialect, Release, Terms, Version};
use crate::prose::some_of;

#[derive(Default)]
pub struct FromFilter {
    named: Option<String>,
    has_matched: AtomicBool,
    /// What those that it left out are on.
    passed_over: Mutex<BTreeSet<String>>,
}

impl FromFilter {
    pub fn new(named: Option<String>) -> Self {
        Self { named, ..Self::default() }
    }

    pub fn is_given(&self) -> bool {
        self.named.is_some()
    }

    fn passed_over(&self) -> MutexGuard<'_, BTreeSet<String>> {
        self.passed_over.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether to change what is on the ref or the constraint `current`.
    pub fn picks(&self, current: Option<&str>, to: &str) -> bool {
        let is_on = |named: &str| current.is_some_and(|current| is_on(current, named));
        let is_picked = self.named.as_deref().is_none_or(is_on);
        // What is bumped already counts as a match, so that a second run is no error.
        if is_picked || is_on(to) {
            self.count_match();
        } else {
            self.passed_over().insert(current.map_or("no version".to_owned(), |current| format!("`{current}`")));
        }
        is_picked
    }

    pub fn count_match(&self) {
        self.has_matched.store(true, Ordering::Relaxed);
    }

    pub fn has_matched(&self) -> bool {
        self.has_matched.load(Ordering::Relaxed)
    }

    /// What follows the name of the thing to bump, in an instruction.
    pub fn clause(&self) -> String {
        self.named.as_ref().map(|named| format!(" from `{named}`")).unwrap_or_default()
    }

    /// The error if it left out every `thing`.
    pub fn unmatched(&self, thing: &str) -> Option<Unmatched> {
        let (named, others) = (self.named.as_ref()?, self.passed_over());
        let message = || format!("no {thing} is on `{named}`; they are on {}", some_of(others.iter().cloned()));
        (!self.has_matched() && !others.is_empty()).then(|| Unmatched::Other(message()))
    }
}

/// Whether the ref or the constraint `current` is on `named`. A range is on its lowest version.
pub fn is_on(current: &str, named: &str) -> bool {
    let lowest = Terms::parse(current, Dialect::Terraform).map(|terms| terms.constraint().lowest);
    let starts_at_it = Release::parse(current).is_none() && lowest.is_some() && lowest == Version::parse(named);
    are_written_alike(named, current) || git_ref::means(named, current) || starts_at_it
}
