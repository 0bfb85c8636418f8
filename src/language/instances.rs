//! The steps that add, drop or swap `count` and `for_each`. What reads one block may be another that changes, so a
//! module's are judged together.

use super::emit::{Bindings, Term};
use super::selector::Selector;
use super::site::applies;
use super::step::{How, Put, Replacement, Set, Step, Unset, Verb};
use super::subject::{Remark, Subject};
use super::verbs;
use crate::refactor::instances::Choice;
use crate::rewrite::repetition::Repetition;

/// `count` or `for_each`, if that is what `step` is about. What comes with tfmod, and an `atomic` draft, are not followed.
pub fn argument<'s>(selector: &Selector, step: &'s Step) -> Option<&'s str> {
    let is_plain = matches!(
        step.rule.verb,
        Verb::Put(Put { how: How::IfAbsent | How::Overwrite, .. })
            | Verb::Set(Set { value: Replacement::Value(_), .. })
            | Verb::Unset(Unset { element: None, .. })
            | Verb::Remove { .. }
    );
    let is_followed = !selector.is_shipped && !selector.is_atomic && !step.rule.before_upgrade;
    let [name] = &step.path[..] else { return None };
    (is_plain && is_followed && matches!(&**name, "count" | "for_each")).then_some(name)
}

/// Whether `step` would change how `subject` is repeated, and not just the value that says so.
pub fn reshapes(subject: &Subject, selector: &Selector, step: &Step) -> bool {
    let removes = matches!(step.rule.verb, Verb::Unset(_) | Verb::Remove { .. });
    matches!(subject.resource.block.kind(), "resource" | "data" | "module")
        && argument(selector, step).is_some_and(|name| subject.resource.attribute(name).is_some() == removes)
}

/// What `step`, which [`reshapes`] the subject, asks for, unless its `when` rules that out.
pub fn choice<'a>(subject: &Subject<'a, '_>, step: &Step) -> Result<Option<Choice<'a>>, Remark> {
    let (definition, name) = (subject.resource, &step.path[0]);
    let bindings = Bindings::new(subject).with("old", Term::of(&definition.items(name)));
    let formula = match &step.rule.verb {
        Verb::Put(Put { value, .. }) | Verb::Set(Set { value: Replacement::Value(value), .. }) => Some(value),
        _ => None,
    };
    step.tally.fit();
    if formula.is_some_and(|it| it.uses("old")) || !applies(step, &bindings, &definition.block.header())? {
        return Ok(None);
    }
    let mut costs = Vec::from_iter(step.rule.cost.clone());
    let new = match formula {
        None => Repetition::One,
        Some(formula) => {
            let value = verbs::repeater(subject, step, bindings.value(formula), &mut costs)?;
            if name == "count" { Repetition::Count(value) } else { Repetition::ForEach(value) }
        }
    };
    Ok(Some(Choice { definition: definition.clone(), new, costs, along: Vec::new() }))
}
