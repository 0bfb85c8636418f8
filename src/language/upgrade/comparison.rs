//! A walk down one type in both schemas, and what it has to say.

use crate::finding::Impact;
use crate::language::selector::Selector;
use crate::language::step::{Rename, Step, Upgrade, Verb};
use crate::language::subject::{Observation, Remark, Subject};
use crate::model::schema::{Field, Object, Shape};
use crate::prose::words_in;
use crate::text::Location;

pub struct Comparison<'a, 'm> {
    pub subject: &'a Subject<'a, 'm>,
    pub upgrade: &'a Upgrade,
    /// The whole type in the new version.
    pub new: Option<&'a Object>,
    pub selectors: &'a [&'a Selector],
    /// What the steps had to say of the subject.
    pub said: &'a [(Observation, Impact)],
    /// The names that lead to the objects being compared.
    pub path: Vec<&'a str>,
    pub seen: Vec<(Observation, Impact)>,
}

impl Comparison<'_, '_> {
    pub fn dotted(&self, name: &str) -> String {
        [&self.path[..], &[name]].concat().join(".")
    }

    /// The start of a sentence about where to read more.
    pub fn guide(&self) -> String {
        format!("the provider's guide to version {} says", self.upgrade.to.version.0)
    }

    /// Inside what is deprecated, only what blocks is said.
    pub fn say(&mut self, at: Location, impact: Impact, message: String, advice: impl Into<String>) {
        let mut around = (1..=self.path.len()).filter_map(|depth| self.new?.field_at(&self.path[..depth]));
        if impact == Impact::Blocking || !around.any(|field| field.deprecated) {
            self.seen.push((Observation::Report(Remark { at, message, advice: advice.into() }), impact));
        }
    }

    /// Whether a change to `name` that may be harmless is worth a word. One that the codemod has a step for was
    /// looked into by its author, whether or not the step applies here.
    pub fn is_worth_knowing(&self, name: &str) -> bool {
        let is_it = |path: &[String]| {
            let names = self.path.iter().copied().chain([name]);
            path.len() == self.path.len() + 1 && path.iter().zip(names).all(|(one, name)| one == "*" || one == name)
        };
        let is_about_it =
            |step: &Step| is_it(&step.path) || matches!(&step.rule.verb, Verb::Rename(Rename { to, .. }) if is_it(to));
        self.subject.pass.is_before_upgrade()
            && !self.selectors.iter().flat_map(|selector| &selector.steps).any(is_about_it)
            && !self.is_spoken_of(name)
    }

    /// Whether a step writes `name` in the subject, or names it in a report.
    pub fn is_spoken_of(&self, name: &str) -> bool {
        let has_it = |text: &str| words_in(text).any(|word| word == name);
        self.said.iter().any(|(said, _)| match said {
            Observation::Change(change) => change.edits.iter().any(|edit| has_it(&edit.text)),
            Observation::Report(remark) | Observation::Unhandled(remark) => {
                has_it(&remark.message) || has_it(&remark.advice)
            }
        })
    }

    pub fn gone(&mut self, at: Location, name: &str) {
        let message = format!("`{}` is not in {}", self.dotted(name), self.upgrade.to);
        self.say(at, Impact::Blocking, message, format!("change it by hand; {} what replaces it", self.guide()));
    }

    fn deprecated(&mut self, at: Location, name: &str) {
        let (Upgrade { from, to, .. }, path) = (self.upgrade, self.dotted(name));
        if to.schema.is_some() {
            let advice =
                format!("change it by hand; `terraform validate` on version {} says what replaces it", to.version.0);
            self.say(at, Impact::Deprecated, format!("`{path}` is deprecated"), advice);
        } else {
            let advice = format!("{} whether it is gone; tfmod has no schema of that version", self.guide());
            self.say(at, Impact::Info, format!("`{path}` is deprecated in {from}"), advice);
        }
    }

    /// The message for a `name` whose type changed.
    pub fn retyped(&self, name: &str, old: &Shape, new: &Shape) -> String {
        format!("`{}` is {new} in {}, where it was {old}", self.dotted(name), self.upgrade.to)
    }

    /// Reports `name` if it is gone or deprecated, and gives it in each version unless it is gone.
    pub fn enter<'s>(
        &mut self,
        name: &str,
        at: impl Fn() -> Location,
        old: Option<&'s Object>,
        new: &'s Object,
    ) -> Option<(Option<&'s Field>, &'s Field)> {
        let (old, new) = (old.and_then(|old| old.field(name)), new.field(name));
        match (old, new) {
            (Some(_), None) => self.gone(at(), name),
            (_, Some(field)) if field.deprecated => self.deprecated(at(), name),
            _ => {}
        }
        Some((old, new?))
    }
}
