//! The verb `delete`. Whether one thing can go depends on what else does, so a module's deletions are judged together.

use std::collections::HashSet;

use super::declarative::highest;
use super::emit::Bindings;
use super::raise::Raise;
use super::selector::Selector;
use super::site::{self, applies};
use super::step::{Step, Verb};
use super::subject::{Pass, Remark, Subject};
use crate::finding::{Finding, Remedy};
use crate::model::{Declaration, Version};
use crate::refactor::removal::{self, Choice, Motive, forgetting, key};
use crate::rewrite::requirement::TERRAFORM;

/// What the `delete` steps of one codemod choose in one module.
pub struct Deletions<'a, 'm> {
    raise: &'a Raise<'a, 'm>,
    /// What the codemod requires.
    requires: &'a [(String, Version)],
    choices: Vec<Choice<'a>>,
    /// The keys of what a `when` ruled out.
    spared: HashSet<String>,
    undecided: Vec<Finding>,
}

impl<'a, 'm> Deletions<'a, 'm> {
    pub fn new(raise: &'a Raise<'a, 'm>, requires: &'a [(String, Version)]) -> Self {
        Self { raise, requires, choices: Vec::new(), spared: HashSet::new(), undecided: Vec::new() }
    }

    /// `selector` matches `subject`.
    pub fn choose(&mut self, subject: &Subject<'a, 'm>, selector: &Selector) {
        let (module, resource) = (subject.pass.module, subject.resource);
        let declarations: Vec<_> = match resource.block.kind() {
            "locals" | "terraform" => resource.layers().flat_map(Declaration::all_in).collect(),
            _ => Vec::from_iter(
                module
                    .file(&resource.block.file.path)
                    .and_then(|file| Declaration::at(file, resource.block.key.span.start)),
            ),
        };
        let is_named = |it: &&Declaration| {
            it.local.zip(selector.name.as_ref()).is_none_or(|(local, name)| name.matches(local.name()))
        };
        for step in &selector.steps {
            let Verb::Delete { forgets } = step.rule.verb else { continue };
            if step.rule.before_upgrade && !subject.pass.is_before_upgrade() {
                continue;
            }
            for declaration in declarations.iter().filter(is_named) {
                match holds(subject, step, declaration) {
                    Ok(true) => self.add(subject, selector, step, declaration, forgets),
                    Ok(false) => _ = self.spared.insert(key(declaration)),
                    Err(Remark { at, message, advice }) => {
                        self.undecided.push(Finding::new(&declaration.address, at, message, Remedy::Manual(advice)));
                    }
                }
            }
        }
    }

    fn add(
        &mut self,
        subject: &Subject,
        selector: &Selector,
        step: &Step,
        declaration: &Declaration<'a>,
        forgets: bool,
    ) {
        let (pass, forgets) = (subject.pass, forgets && declaration.address.kind().is_in_state());
        // A module that says nothing of its Terraform gains no constraint.
        let is_constrained = forgets && !pass.module.requirements().terraform_written.is_empty();
        let floor = is_constrained.then(|| (TERRAFORM.to_owned(), forgetting::since(pass.context, pass.module)));
        let requires = highest(&highest(self.requires, &selector.requires), floor.as_slice());
        let along = if requires.is_empty() { Vec::new() } else { self.raise.along(&requires, declaration.block) };
        self.choices.push(Choice { forgets, cost: step.rule.cost.clone(), along, ..declaration.clone().into() });
    }

    pub fn findings(mut self, pass: &Pass, codemod: &str) -> Vec<Finding> {
        let module = pass.module;
        for choice in self.choices.iter_mut().filter(|_| module.tools().len() > 1) {
            let has_twin = module.declarations(&choice.declaration.address).len() > 1;
            choice.obstacle = (has_twin && self.spared.contains(&key(&choice.declaration)))
                .then(|| "`when` holds for only one of its `.tf` and `.tofu` forms, so do it by hand".to_owned());
        }
        [removal::findings(module, pass.context, codemod, Motive::Asked, self.choices), self.undecided].concat()
    }
}

/// Whether the step's `when` holds. For a local, `old` is its value.
fn holds(subject: &Subject, step: &Step, declaration: &Declaration) -> Result<bool, Remark> {
    match declaration.local.filter(|_| step.rule.when.is_some()) {
        Some(local) => Ok(!site::written(subject, &step.inside(local.name()), |_| true)?.0.is_empty()),
        None => applies(step, &Bindings::new(subject), &declaration.block.header()),
    }
}
