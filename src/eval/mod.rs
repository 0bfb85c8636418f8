//! Static values, with Terraform's semantics. What cannot be known says why, and what can be bounded is.
//!
//! A value describes every result that a real plan could give, so a length taken from it is an upper bound.
//! Paths, files and large numbers are estimates. Only what [`exact`] gives may be written into a file.

mod budget;
mod evaluator;
mod evidence;
mod exact;
mod expand;
mod functions;
mod listing;
mod names;
mod operators;
mod reading;
mod types;
mod uncertain;
mod units;
mod value;
mod variables;

pub use evaluator::{Evaluator, Scope};
pub use exact::exact;
pub use expand::{Expander, NoBound};
pub use listing::{Listing, Node};
pub(crate) use types::Type;
pub(crate) use value::Kind;
pub use value::{Nature, Value};
pub use variables::Variables;

use std::sync::LazyLock;

use crate::model::{Context, Module};
use crate::syntax::Expr;

/// The value of an expression that stands alone. Any name in it is unknown.
pub fn constant(expr: &Expr) -> Value {
    in_scope(expr, &Scope::default())
}

/// The value of an expression that sees only the names in `scope`.
pub fn in_scope(expr: &Expr, scope: &Scope) -> Value {
    static NOTHING: LazyLock<Module> = LazyLock::new(|| Module::new("", Vec::new(), None));
    Evaluator::certain(&NOTHING, Context::empty()).eval(expr, scope)
}
