//! Codemods that are written in HCL: the shipped packs, and users' own. `docs/language.md` describes the language.

mod declarative;
mod emit;
mod explain;
mod formula;
mod index;
mod load;
mod nullable;
mod objects;
mod origins;
mod raise;
mod readers;
mod selector;
mod sensitivity;
mod site;
mod step;
mod subject;
mod sweep;
mod twins;
mod unmatched;
mod upgrade;
mod verbs;

use std::collections::HashSet;
use std::path::Path;

pub use declarative::Declarative;
pub use load::{CodemodFile, Params, load};

use crate::codemod::Codemod;
use crate::finding::{Finding, Fix, Impact, Remedy, Stage};
use crate::model::schema::Target;
use crate::model::{Context, Module, Resource};
use crate::rewrite::requirement::{self, TERRAFORM};
use index::Index;
use selector::Selector;
use step::{Step, Verb};
use subject::{Change, Observation, Pass, Remark, Subject};

impl Declarative {
    fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::of(&self.selectors, self.upgrade.as_ref()))
    }

    /// The selectors that match `definition`, in the order that they are written.
    fn selectors_of(&self, definition: &Resource) -> Vec<&Selector> {
        let Index { by_type, open, .. } = self.index();
        let mut positions: Vec<_> = by_type.get(definition.type_name()).into_iter().flatten().chain(open).collect();
        positions.sort();
        positions.dedup();
        positions
            .into_iter()
            .map(|&position| &self.selectors[position])
            .filter(|selector| selector.matches(definition))
            .collect()
    }

    fn is_about(&self, definition: &Resource) -> bool {
        self.upgrade.as_ref().is_some_and(|upgrade| upgrade.covers(definition))
            || !self.selectors_of(definition).is_empty()
    }

    /// The findings in a module that Terraform and OpenTofu read alike.
    fn find_in_module(&self, module: &Module, context: Context) -> Vec<Finding> {
        let Index { triggers, kinds, .. } = self.index();
        let word = |kind| if let [only] = &triggers[..] { only.as_str() } else { kind };
        let mut targets: Vec<_> =
            kinds.iter().flat_map(|&kind| module.definitions_mentioning(kind, word(kind))).collect();
        targets.retain(|definition| self.is_about(definition));

        let pass = Pass::new(module, context, &targets, self.upgrade.as_ref());
        let mut findings: Vec<_> =
            targets.iter().flat_map(|resource| self.find_in(&Subject::new(&pass, resource))).collect();
        let upgrade = self.upgrade.as_ref().filter(|_| pass.is_before_upgrade());
        findings.extend(upgrade.and_then(|upgrade| raise::raise(module, upgrade, &self.requires)));
        findings
    }

    fn find_in(&self, subject: &Subject) -> Vec<Finding> {
        let mut seen = Vec::new();
        let selectors = self.selectors_of(subject.resource);
        let may_apply = |step: &&Step| {
            step.needed_name()
                .map(|name| &self.index().finders[name])
                .is_none_or(|name| subject.mentions(name) || subject.may_be_read(name))
        };
        for selector in &selectors {
            if let Some(remark) = selector.mistaken_name(subject.pass.module, subject.resource) {
                seen.push((Observation::Report(remark), Stage::Any, Impact::Blocking));
                continue;
            }
            let known = seen.len();
            let impact = |step: &Step| {
                step.impact(subject.pass.upgrade.and_then(|upgrade| upgrade.to.load(&subject.type_key())).as_deref())
            };
            match selector.is_atomic {
                true => seen.extend(sweep::atomically(subject, &selector.steps, verbs::run).map(|one| {
                    let worst = selector.steps.iter().filter(may_apply).map(impact).max();
                    (one, Stage::Any, worst.unwrap_or(Impact::Blocking))
                })),
                false => seen.extend(selector.steps.iter().filter(may_apply).flat_map(|step| {
                    self.observe(subject, &selectors, step)
                        .into_iter()
                        .map(move |one| (one, step.stage(), impact(step)))
                })),
            }
            let doubt =
                (seen.len() > known).then(|| selector.possible_name(subject.pass.module, subject.resource)).flatten();
            for (observation, ..) in &mut seen[known..] {
                let Observation::Change(change) = observation else { continue };
                change.requires.clone_from(&selector.requires);
                if let Some(label) = doubt {
                    let cost = format!(
                        "the selector takes `{label}` for a second type and not a name, so it picks every {}",
                        subject.resource.type_name()
                    );
                    change.safety = change.safety.clone().and_cost(cost);
                }
            }
        }
        if !selectors.iter().flat_map(|selector| &selector.steps).any(Step::retires_type) {
            seen.extend(
                upgrade::leftovers(subject)
                    .into_iter()
                    .map(|(remark, impact)| (Observation::Unhandled(remark), Stage::Any, impact)),
            );
        }

        // What no step handled gives way to whatever else is said of the same place.
        let place = |seen: &Observation| (seen.location().file.path.clone(), seen.location().span.start);
        let mut spoken_for: HashSet<_> = seen
            .iter()
            .filter(|(seen, ..)| !matches!(seen, Observation::Unhandled(_)))
            .map(|(seen, ..)| place(seen))
            .collect();
        seen.retain(|(seen, ..)| !matches!(seen, Observation::Unhandled(_)) || spoken_for.insert(place(seen)));
        let finding = |(seen, stage, impact)| Finding {
            stage,
            impact: self.upgrade.is_some().then_some(impact),
            ..self.finding(subject, seen)
        };
        seen.into_iter().map(finding).collect()
    }

    /// Steps run until none has work, so what one renames to a path that an earlier one takes away would be taken too.
    fn observe(&self, subject: &Subject, selectors: &[&Selector], step: &Step) -> Vec<Observation> {
        let mut observed = verbs::run(subject, step);
        let Verb::Rename { to, .. } = &step.rule.verb else { return observed };
        let mut earlier =
            selectors.iter().flat_map(|selector| &selector.steps).take_while(|other| !std::ptr::eq(*other, step));
        let takes_it = |other: &Step| {
            other.path == *to
                && *to != step.path
                && other.rule.when.as_ref().is_none_or(|when| when.text() == "true")
                && matches!(&other.rule.verb, Verb::Remove { .. } | Verb::Rename { .. })
        };
        if !observed.is_empty() && !selectors.iter().all(|selector| selector.is_shipped) && earlier.any(takes_it) {
            for observation in &mut observed {
                if let Observation::Change(change) = observation {
                    change.safety = change
                        .safety
                        .clone()
                        .and_cost(format!("an earlier step then takes `{}` away again", to.join(".")));
                }
            }
        }
        observed
    }

    fn finding(&self, subject: &Subject, seen: Observation) -> Finding {
        let Change { at, message, summary, mut edits, safety, notes, terraform, requires } = match seen {
            Observation::Change(change) => change,
            Observation::Report(Remark { at, message, advice })
            | Observation::Unhandled(Remark { at, message, advice }) => {
                return Finding::new(&subject.address, at, message, Remedy::Manual(advice));
            }
        };
        let requires = declarative::highest(&self.requires, &requires);
        let written = requires.iter().filter(|(name, _)| name == TERRAFORM).map(|(_, floor)| *floor);
        let terraform = written.chain(terraform).max().map(|floor| (TERRAFORM, floor));
        // An upgrade raises its own provider last, unless the module is on the new major version already.
        if let Some(upgrade) = self.upgrade.as_ref().filter(|_| !subject.pass.is_before_upgrade()) {
            edits.extend(raise::raised(subject.pass.module, upgrade, &self.requires).1);
        }
        let is_left =
            |name: &str| name == TERRAFORM || self.upgrade.as_ref().is_some_and(|upgrade| upgrade.provider() == name);
        let providers = requires.iter().filter(|(name, _)| !is_left(name)).map(|(name, floor)| (name.as_str(), *floor));
        let floors: Vec<_> = terraform.into_iter().chain(providers).collect();
        edits.extend(requirement::raise_all(subject.pass.module, &floors, subject.resource.block));
        // One change to a definition in each pass keeps the steps in order.
        let fix = Fix { claims: vec![subject.address.clone()], ..Fix::new(summary, edits, safety) };
        Finding { notes, ..Finding::new(&subject.address, at, message, Remedy::Fix(fix)) }
    }
}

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

    fn unmatched(&self) -> Vec<String> {
        unmatched::unmatched(&self.name, &self.selectors, self.upgrade.is_some())
    }

    fn triggers(&self) -> Vec<String> {
        self.index().triggers.clone()
    }

    fn find(&self, module: &Module, context: Context) -> Vec<Finding> {
        match module.readings() {
            Some(readings) => {
                twins::reconciled(&readings, readings.each_ref().map(|reading| self.find_in_module(reading, context)))
            }
            None => self.find_in_module(module, context),
        }
    }
}
