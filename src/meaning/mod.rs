//! What code means, whatever wiring it goes through: locals, and the variables and outputs of local modules.
//!
//! A [`Reading`] turns the code of one module tree into terms. Two readings that share their [`Meanings`] give equal
//! terms only for code that gives equal values, for every input. Unequal terms may still have equal values.

mod comparison;
mod expression;
mod members;
mod moves;
mod providers;
mod reading;
mod term;
#[cfg(test)]
mod tests;
mod variables;

pub use comparison::{Comparison, Difference};
pub use members::Member;
pub use moves::Moves;
pub use reading::{Manner, Reading, Side};
pub use term::{Head, Meaning, Meanings};
