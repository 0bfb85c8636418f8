//! Runs a codemod's steps on one module, and turns what they observe into findings.

use std::collections::{HashMap, HashSet};

use super::declarative::{self, Declarative};
use super::deletions::Deletions;
use super::index::Index;
use super::raise::{self, Raise};
use super::selector::{ANY_KIND, Selector};
use super::step::{Rename, Step, Verb, official_type};
use super::subject::{Change, Observation, Pass, Remark, Subject};
use super::{instances, other_modules, sweep, targets, upgrade, verbs};
use crate::codemod::Codemod;
use crate::finding::{Finding, Fix, Impact, Remedy, Stage};
use crate::model::{Context, Module, Resource};
use crate::refactor::instances::{self as refactoring, Choice};
use crate::rewrite::requirement::TERRAFORM;

impl Declarative {
    pub(super) fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::of(&self.selectors, &self.module_steps, self.upgrade.as_ref()))
    }

    /// The selectors that match `definition`, in the order that they are written.
    fn selectors_of(&self, module: &Module, definition: &Resource) -> Vec<&Selector> {
        let Index { by_type, open, .. } = self.index();
        let official = official_type(module, definition);
        let by_name = [Some(definition.type_name()), official].into_iter().filter_map(|name| by_type.get(name?));
        let mut positions: Vec<_> = by_name.flatten().chain(open).collect();
        positions.sort();
        positions.dedup();
        let selectors = positions.into_iter().map(|&position| &self.selectors[position]);
        let is_for_hashicorp = |selector: &Selector| selector.is_shipped || self.upgrade.is_some();
        let matches = |selector: &&Selector| {
            official.is_some_and(|name| selector.matches(definition, name))
                || !is_for_hashicorp(selector) && selector.matches(definition, definition.type_name())
        };
        selectors.filter(matches).collect()
    }

    fn is_about(&self, module: &Module, definition: &Resource) -> bool {
        self.upgrade.as_ref().is_some_and(|upgrade| upgrade.covers(module, definition))
            || !self.selectors_of(module, definition).is_empty()
    }

    fn targets<'m>(&self, module: &'m Module) -> Vec<Resource<'m>> {
        let Index { triggers, kinds, .. } = self.index();
        // A `provider` block may have any name.
        let word = |kind| match (&triggers[..], kind) {
            ([only], _) if kind != "provider" => only.as_str(),
            (_, ANY_KIND) => "",
            _ => kind,
        };
        let mut targets: Vec<_> = kinds.iter().flat_map(|&kind| targets::of_kind(module, kind, word(kind))).collect();
        let mut seen = HashSet::new();
        targets
            .retain(|it| (kinds.len() == 1 || seen.insert(std::ptr::from_ref(it.block))) && self.is_about(module, it));
        targets
    }

    /// What `delete` finds. It looks at `.tf` and `.tofu` twins together, since a read in either keeps both.
    pub(super) fn find_deletions(&self, module: &Module, context: Context) -> Vec<Finding> {
        if !self.index().deletes {
            return Vec::new();
        }
        let targets = self.targets(module);
        let pass = Pass::new(module, context, &targets, self.upgrade.as_ref());
        let raise = Raise::new(&pass, self.crossing());
        let mut deletions = Deletions::new(&raise, &self.requires);
        for subject in targets.iter().map(|target| Subject::new(&pass, target)) {
            let selectors = self.selectors_of(module, subject.resource).into_iter();
            let is_meant = |selector: &&Selector| selector.mistaken_name(module, subject.resource).is_none();
            selectors.filter(is_meant).for_each(|selector| deletions.choose(&subject, selector));
        }
        deletions.findings(&pass, &self.name)
    }

    /// What the steps find that change how a block is repeated. Like `delete`, they look at twins together.
    pub(super) fn find_reshapings(&self, module: &Module, context: Context) -> Vec<Finding> {
        if !self.index().reshapes {
            return Vec::new();
        }
        let targets = self.targets(module);
        let pass = Pass::new(module, context, &targets, self.upgrade.as_ref());
        let (raise, mut choices, mut undecided) = (Raise::new(&pass, self.crossing()), Vec::new(), Vec::new());
        for subject in targets.iter().map(|target| Subject::new(&pass, target)) {
            let selectors = self.selectors_of(module, subject.resource).into_iter();
            let steps = selectors
                .filter(|selector| selector.mistaken_name(module, subject.resource).is_none())
                .flat_map(|selector| selector.steps.iter().map(move |step| (selector, step)))
                .filter(|(selector, step)| instances::reshapes(&subject, selector, step));
            let asked =
                steps.filter_map(|(selector, step)| Some((selector, instances::choice(&subject, step).transpose()?)));
            // To remove one argument and set the other is to swap them.
            match asked.min_by_key(|(_, asked)| asked.as_ref().map(|it| it.new.name().is_none()).ok()) {
                Some((selector, Ok(choice))) => {
                    let along =
                        raise.along(&declarative::highest(&self.requires, &selector.requires), choice.definition.block);
                    choices.push(Choice { along, ..choice });
                }
                Some((_, Err(Remark { at, message, advice }))) => {
                    undecided.push(Finding::new(&subject.address, at, message, Remedy::Manual(advice)));
                }
                None => {}
            }
        }
        [refactoring::findings(module, context, &self.name, choices), undecided].concat()
    }

    /// The findings in a module that Terraform and OpenTofu read alike.
    pub(super) fn find_in_module(&self, module: &Module, context: Context) -> Vec<Finding> {
        let targets = self.targets(module);
        let pass = Pass::new(module, context, &targets, self.upgrade.as_ref());
        let raise = Raise::new(&pass, self.crossing());
        let mut findings: Vec<_> =
            targets.iter().flat_map(|resource| self.find_in(&Subject::new(&pass, resource), &raise)).collect();
        findings.extend(
            self.module_steps.iter().flat_map(|step| step.find(&pass)).map(|it| raise.with(&self.requires, it)),
        );
        findings.extend(raise.finding());
        findings
    }

    fn find_in(&self, subject: &Subject, raise: &Raise) -> Vec<Finding> {
        let mut seen = Vec::new();
        let selectors = self.selectors_of(subject.pass.module, subject.resource);
        let may_apply = |step: &&Step| {
            if let Some(word) = step.written_word().and_then(|word| self.index().finders.get(word)) {
                return subject.mentions(word);
            }
            step.needed_name()
                .and_then(|name| self.index().finders.get(name))
                .is_none_or(|name| subject.mentions(name) || subject.may_be_read(name))
                || step.follows_meaning() && subject.may_be_referred_to()
        };
        for selector in &selectors {
            if let Some(remark) = selector.mistaken_name(subject.pass.module, subject.resource) {
                seen.push((Observation::Report(remark), Impact::Blocking));
                continue;
            }
            let known = seen.len();
            let impact = |step: &Step| {
                step.impact(subject.pass.upgrade.and_then(|upgrade| upgrade.to.load(&subject.type_key())).as_deref())
            };
            let locals = selector.chosen_locals(subject.resource);
            let in_locals: Vec<_> =
                locals.iter().flat_map(|name| selector.steps.iter().map(|step| step.inside(name))).collect();
            let steps = if locals.is_empty() { &selector.steps } else { &in_locals };
            let is_its_own = |step: &&Step| !instances::reshapes(subject, selector, step);
            match selector.is_atomic {
                true => seen.extend(sweep::atomically(subject, steps, verbs::run).map(|one| {
                    let worst = steps.iter().filter(may_apply).map(impact).max();
                    (one, worst.unwrap_or(Impact::Blocking))
                })),
                false => seen.extend(steps.iter().filter(may_apply).filter(is_its_own).flat_map(|step| {
                    self.observe(subject, &selectors, step).into_iter().map(move |one| (one, impact(step)))
                })),
            }
            let doubt =
                (seen.len() > known).then(|| selector.possible_name(subject.pass.module, subject.resource)).flatten();
            for (observation, _) in &mut seen[known..] {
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

        // A report is for what the steps before it leave, so it waits for a change that holds back as much.
        let place = |seen: &Observation| (seen.location().file.path.clone(), seen.location().span.start);
        let mut changed = HashMap::new();
        seen.retain(|(seen, impact)| match seen {
            Observation::Change(_) => {
                changed.entry(place(seen)).or_insert(*impact);
                true
            }
            Observation::Report(_) => changed.get(&place(seen)).is_none_or(|earlier| earlier < impact),
            Observation::Unhandled(_) => true,
        });
        // What no step handled gives way to whatever else is said of the same place.
        let mut spoken_for: HashSet<_> = seen
            .iter()
            .filter(|(seen, _)| !matches!(seen, Observation::Unhandled(_)))
            .map(|(seen, _)| place(seen))
            .collect();
        seen.retain(|(seen, _)| !matches!(seen, Observation::Unhandled(_)) || spoken_for.insert(place(seen)));
        let leftovers = upgrade::leftovers(subject, &selectors, &seen);
        seen.extend(leftovers);
        let apart = |(seen, impact)| other_modules::apart(subject.pass, seen).into_iter().map(move |it| (it, impact));
        let finding = |(seen, impact)| {
            let stage = if other_modules::is_only_theirs(subject.pass, &seen) { Stage::Reader } else { Stage::Any };
            Finding {
                impact: self.upgrade.is_some().then_some(impact),
                stage,
                ..self.finding(subject, seen, stage, raise)
            }
        };
        let mut findings: Vec<_> = seen.into_iter().flat_map(apart).map(finding).collect();
        // What is reported of a value may go away with a fix in the module that it comes from.
        let traced_to = subject.pass.traced_to.take();
        for finding in findings.iter_mut().filter(|finding| finding.holds_upgrade() && finding.fix().is_none()) {
            finding.partners.extend(traced_to.iter().cloned());
        }
        other_modules::share_claims(&subject.address, &mut findings);
        findings
    }

    /// Steps run until none has work, so what one renames to a path that an earlier one takes away would be taken too.
    fn observe(&self, subject: &Subject, selectors: &[&Selector], step: &Step) -> Vec<Observation> {
        let mut observed = verbs::run(subject, step);
        let Verb::Rename(Rename { to, .. }) = &step.rule.verb else { return observed };
        let mut earlier =
            selectors.iter().flat_map(|selector| &selector.steps).take_while(|other| !std::ptr::eq(*other, step));
        let takes_it = |other: &Step| {
            other.path == *to
                && *to != step.path
                && other.rule.when.as_ref().is_none_or(|when| when.text() == "true")
                && matches!(&other.rule.verb, Verb::Remove { .. } | Verb::Rename(Rename { .. }))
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

    fn finding(&self, subject: &Subject, seen: Observation, stage: Stage, raise: &Raise) -> Finding {
        let Change {
            at,
            message,
            summary,
            mut edits,
            safety,
            notes,
            terraform,
            roots,
            requires,
            retires,
            suits_legacy_syntax,
        } = match seen {
            Observation::Change(change) => change,
            Observation::Report(Remark { at, message, advice })
            | Observation::Unhandled(Remark { at, message, advice }) => {
                return Finding::new(subject.address_at(&at), at, message, Remedy::Manual(advice));
            }
        };
        let tool =
            Vec::from_iter(terraform.map(|floor| (TERRAFORM.to_owned(), raise::tool_floor(subject.pass, floor))));
        let requires = declarative::highest(&declarative::highest(&self.requires, &requires), &tool);
        // A constraint that is raised may be written in a form that 0.11 lacks.
        let suits_legacy_syntax = suits_legacy_syntax && requires.is_empty();
        if stage != Stage::Reader {
            edits.extend(raise.along(&requires, subject.resource.block));
        }
        edits.extend(raise::in_roots(subject.pass, &roots, subject.resource.block));
        // One change to a definition in each pass keeps the steps in order.
        let fix =
            Fix { claims: vec![subject.claim(&at)], retires, suits_legacy_syntax, ..Fix::new(summary, edits, safety) };
        Finding { notes, ..Finding::new(subject.address_at(&at), at, message, Remedy::Fix(fix)) }
    }
}
