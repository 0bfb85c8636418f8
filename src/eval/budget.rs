//! What keeps cycles and runaway values from running for ever.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;

use super::Value;
use crate::limits;

/// Shared by a module's evaluator and those of its callers.
pub struct Budget {
    steps: Cell<usize>,
    depth: Cell<usize>,
    /// A sensitive variable or a variable file has been read, so keys may be secrets.
    pub saw_sensitive: Cell<bool>,
    /// The reasons of the values that are unknown because an input that is there cannot be read.
    pub unreadable: RefCell<HashSet<String>>,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            steps: limits::EVALUATION_STEPS.into(),
            depth: 0.into(),
            saw_sensitive: false.into(),
            unreadable: RefCell::default(),
        }
    }
}

impl Budget {
    /// Makes room for one more list or value, so that a module is not refused just for having many.
    pub fn top_up(&self) {
        self.steps.set(self.steps.get() + limits::EVALUATION_STEPS / 1000);
    }

    pub fn spend(&self, steps: usize) -> Result<(), Value> {
        self.steps.set(self.steps.get().saturating_sub(steps));
        match self.steps.get() {
            0 => Err(Value::unknown(format!(
                "working it out takes more than the limit of {} steps",
                limits::EVALUATION_STEPS
            ))),
            _ => Ok(()),
        }
    }

    /// Runs one step of evaluation, inside those that are under way.
    pub fn step(&self, work: impl FnOnce() -> Result<Value, Value>) -> Value {
        if self.depth.get() >= limits::EVALUATION_DEPTH {
            return Value::unknown(format!(
                "its expressions refer to one another past the limit of {} levels",
                limits::EVALUATION_DEPTH
            ));
        }
        self.depth.set(self.depth.get() + 1);
        let (Ok(value) | Err(value)) = self.spend(1).and_then(|()| work());
        self.depth.set(self.depth.get() - 1);
        let measure = value.measure();
        if measure.size > limits::VALUE_SIZE || measure.depth > limits::NESTING { too_large() } else { value }
    }
}

pub fn too_large() -> Value {
    Value::unknown(format!(
        "a value grows past the limit of {} elements or {} levels",
        limits::VALUE_SIZE,
        limits::NESTING
    ))
}

/// Refuses, before it is built, a value with this many elements.
pub fn check_size(elements: usize) -> Result<(), Value> {
    if elements > limits::VALUE_SIZE { Err(too_large()) } else { Ok(()) }
}
