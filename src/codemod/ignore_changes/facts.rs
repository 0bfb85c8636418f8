//! What is known of one module. It is worked out on demand, and shared by all of the module's entries.

use super::values::Values;
use crate::eval::{Evaluator, Expander};
use crate::model::{Context, Module, Resource};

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

    /// Says that something of `resource` could be checked only with its provider's schema.
    pub fn leave_without_schema(&self, resource: &Resource) {
        let source = self.module.requirements().provider(&resource.provider_name()).source;
        self.context.leave_unchecked(format!(
            "`ignore_changes` entries that need the schema of the {source} provider in use; save the output of \
             `terraform providers schema -json`, and give it with `--schema FILE`, or try `--schema auto`"
        ));
    }
}
