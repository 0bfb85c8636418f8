//! Codemods that are written in HCL: the shipped packs, and users' own. `docs/language.md` describes the language.

mod add;
mod bump;
mod carriers;
mod declarative;
mod deletions;
mod dependants;
mod deployed;
mod emit;
mod explain;
mod findings;
mod fit;
mod formula;
mod holding;
mod imports;
mod index;
mod instances;
mod label;
mod load;
mod module_step;
mod move_step;
mod nullable;
mod objects;
mod origins;
mod other_modules;
mod pattern;
mod positions;
mod raise;
mod readers;
mod rename_everywhere;
mod selector;
mod sensitivity;
mod site;
mod spots;
mod step;
mod subject;
mod sweep;
mod tally;
mod targets;
mod text_origins;
mod trial;
mod triggers;
mod twins;
mod unmatched;
mod upgrade;
mod verbs;

use std::path::Path;

pub use declarative::Declarative;
pub use load::{CodemodFile, Params, load};
pub use module_step::Unmatched;
pub(crate) use nullable::may_be_null;
pub(crate) use sensitivity::{Sensitivity, sensitivity_in};

use crate::codemod::Codemod;
use crate::finding::Finding;
use crate::model::schema::Target;
use crate::model::{Context, Crossing, Module, Version};

impl Codemod for Declarative {
    fn name(&self) -> &str {
        &self.name
    }

    fn summary(&self) -> &str {
        &self.description
    }

    fn explanation(&self) -> String {
        explain::explain(self)
    }

    fn origin(&self) -> Option<&Path> {
        (!self.is_shipped).then_some(&self.origin)
    }

    fn upgrades_to(&self) -> Option<Target> {
        Some(self.upgrade.as_ref()?.to)
    }

    fn crossing(&self) -> Option<Crossing> {
        let upgrade = self.upgrade.as_ref()?;
        let (provider, from, to) = (upgrade.from.provider, upgrade.from.version.0, upgrade.to.version.0);
        let required = self.requires.iter().find(|(name, _)| name == provider).map(|(_, floor)| *floor);
        Some(Crossing { provider, from, to, floor: required.unwrap_or(Version(to, 0, 0)) })
    }

    fn unmatched(&self) -> Vec<String> {
        let missed = self.missed().into_iter().map(|missed| match missed {
            Unmatched::Address(address) => format!("`{address}` in `{}` matched nothing", self.name),
            Unmatched::Name { message: line, .. } | Unmatched::Other(line) => format!("{line}, for `{}`", self.name),
        });
        unmatched::unmatched(&self.name, &self.selectors, self.upgrade.is_some()).into_iter().chain(missed).collect()
    }

    fn ambiguity(&self) -> Option<String> {
        self.module_steps.iter().find_map(|step| step.ambiguity())
    }

    fn triggers_ignore_case(&self) -> bool {
        self.module_steps.iter().any(|step| step.ignores_case())
    }

    fn searches_terragrunt(&self) -> bool {
        self.module_steps.iter().any(|step| step.searches_terragrunt())
    }

    fn triggers(&self) -> Vec<String> {
        self.index().triggers.clone()
    }

    fn find(&self, module: &Module, context: Context) -> Vec<Finding> {
        let findings = match module.readings() {
            Some(readings) => {
                twins::reconciled(&readings, readings.each_ref().map(|reading| self.find_in_module(reading, context)))
            }
            None => self.find_in_module(module, context),
        };
        // These come first, so that a step which reads `count` or `each` waits for its block to have that.
        [self.find_reshapings(module, context), findings, self.find_deletions(module, context)].concat()
    }
}
