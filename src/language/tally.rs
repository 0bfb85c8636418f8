//! Whether a step has met, in a whole run, any definition that can have its path.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

/// It has no bearing on findings, only on what is said after the run.
#[derive(Default)]
pub struct Tally {
    has_fitted: AtomicBool,
    /// The most telling miss, with its order, so that the order of the work changes nothing.
    miss: Mutex<Option<(usize, String)>>,
}

impl Tally {
    pub fn has_fitted(&self) -> bool {
        self.has_fitted.load(Ordering::Relaxed)
    }

    pub fn fit(&self) {
        if !self.has_fitted() {
            self.has_fitted.store(true, Ordering::Relaxed);
        }
    }

    /// The miss with the lowest `order` is kept.
    pub fn miss(&self, order: usize, why: &str) {
        let mut known = self.miss.lock().unwrap_or_else(PoisonError::into_inner);
        if known.as_ref().is_none_or(|(best, said)| (order, why) < (*best, said)) {
            *known = Some((order, why.to_owned()));
        }
    }

    /// Why nothing fitted, if nothing did.
    pub fn only_miss(&self) -> Option<String> {
        let miss = self.miss.lock().unwrap_or_else(PoisonError::into_inner).clone();
        miss.filter(|_| !self.has_fitted()).map(|(_, why)| why)
    }
}
