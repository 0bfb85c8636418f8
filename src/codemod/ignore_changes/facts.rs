//! What is known of one module. It is worked out on demand, and shared by all of the module's entries.

use super::values::Values;
use crate::eval::{Evaluator, Expander};
use crate::model::{Context, Module};

pub struct ModuleFacts<'m> {
    pub module: &'m Module,
    pub context: Context<'m>,
    pub expander: Expander<'m>,
    /// Gives only values that may be written into a file.
    pub constants: Evaluator<'m>,
    pub values: Values<'m>,
}

impl<'m> ModuleFacts<'m> {
    pub fn new(module: &'m Module, context: Context<'m>) -> Self {
        let (expander, constants) = (Expander::new(module, context), Evaluator::certain(module, context));
        Self { module, context, expander, constants, values: Values::new(module) }
    }
}
