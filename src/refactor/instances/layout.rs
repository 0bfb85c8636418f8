//! Which instances a block has in each environment, and whether one set of `moved` blocks suits them all.

use std::collections::HashMap;

use super::change::{Change, Outcome, Presence, Way};
use super::environments::{Assumed, Environment, Environments};
use super::keys::{Keys, unswitched};
use super::states;
use crate::eval::Value;
use crate::prose::{count, excerpt, series};
use crate::rewrite::code::Code;

#[derive(Default)]
pub struct Layout {
    /// The key of the `for_each` for each index that any environment has.
    pub names: Vec<String>,
    /// How many of them may be written as literals, since no environment has another key at their index.
    pub shared: usize,
    /// No environment switches the block on, and its keys are those that it then has for any input.
    pub is_dormant: bool,
    /// What states show, for an environment whose inputs are not known.
    pub from_states: Option<Instances>,
}

/// The keys in one environment.
#[derive(Clone)]
pub struct Instances {
    pub names: Vec<String>,
    /// What gives the code those keys, besides the environment's variables.
    pub assumed: Assumed,
}

/// No message has a key, which may be a secret.
impl Layout {
    pub fn of(environments: &Environments, change: &Change, outcome: &mut Outcome) -> Result<Self, String> {
        let variables = environments.variables_of(change.repeaters());
        let all = environments.over(&variables);
        let is_certain = matches!(change.way, Way::Gains(None, Presence::Always));
        if environments.are_too_many(&variables) && !is_certain {
            outcome.costs.push(format!("the inputs of `{}` have too many combinations to check", change.address));
        }
        let gains_count = matches!(change.way, Way::Gains(None, _));
        if !gains_count && !variables.is_empty() {
            let (variables, address) = (series(variables.iter().map(|it| format!("`{it}`"))), &change.address);
            let unseen = format!("may give {variables} values for which `{address}` has other instances");
            let seen = format!("the values of {variables} that are in sight");
            match environments.has_unseen_callers() {
                true => outcome.costs.push(format!("callers that are out of sight {unseen}")),
                false => outcome.notes.push(format!("this goes by {seen}; give any others with `--var-file`")),
            }
        }
        if matches!(change.way, Way::Loses(_)) && states::most_instances(environments, &change.address) > 1 {
            return Err(
                "a state has more than one instance of it; bring it down to one, and apply that first".to_owned()
            );
        }
        match (change.keys(), change.count()) {
            (Some(keys), _) => Self::of_keys(environments, &all, change, keys, outcome),
            (None, count) => {
                let counts = all.iter().map(|environment| environment.count(count?));
                judge_single(change, &Vec::from_iter(counts), outcome).map(|()| Self::default())
            }
        }
    }

    fn of_keys(
        environments: &Environments,
        all: &[Environment],
        change: &Change,
        keys: &Keys,
        outcome: &mut Outcome,
    ) -> Result<Self, String> {
        let known: Vec<_> = all.iter().map(|it| Instances::of(it, change, keys)).collect::<Result<_, _>>()?;
        let stored = states::keys(environments, change, keys);
        let longest = stored.lists.iter().max_by_key(|names| names.len());
        let from_states = longest.and_then(|names| states::instances(change, keys, names));
        let unknown = all.iter().zip(&known).find(|(_, known)| known.is_none());
        if let Some((environment, _)) = unknown {
            let why = environment.value(&keys.list).why();
            let or_state =
                if states::can_tell(change, keys) { ", or give each root's state with `--state`" } else { "" };
            let advice = match change.variables.is_empty() {
                true => format!("change it and write the `moved` blocks by hand{or_state}"),
                false => format!("give the inputs with `--var-file`{or_state}"),
            };
            from_states.as_ref().ok_or(format!("which key each instance has cannot be told ({why}); {advice}"))?;
            outcome.costs.extend(stored.is_partial.then(|| {
                format!("the keys of `{}` come from states, and a root that loads it has none in sight", change.address)
            }));
        }
        let mut lists = Vec::from_iter(known.iter().flatten().map(|it| &it.names));
        let in_code = agreed(&lists)?;
        if let Some(index) = stored.lists.iter().find_map(|names| first_difference(names, &in_code)) {
            return Err(format!(
                "the code and a state disagree on the key of the instance at index {index}; apply first"
            ));
        }
        lists.extend(&stored.lists);
        let is_dormant = lists.iter().all(|names| names.is_empty());
        let for_any_input = Instances::of(&environments.any(), change, keys).ok().flatten().map(|it| it.names);
        let names = agreed(&Vec::from_iter(lists.iter().copied().chain(for_any_input.iter().filter(|_| is_dormant))))?;
        if matches!(change.way, Way::Gains(..) | Way::Loses(_)) {
            if names.len() != 1 {
                let has = count(names.len(), "key");
                return Err(format!(
                    "its `for_each` has {has}, and the one instance needs exactly one; make that change separately"
                ));
            }
            // A switch that is assumed to be on says nothing of how many there are.
            let length = |environment: &Environment| Some(environment.value(&keys.all).as_strings()?.len());
            judge_single(change, &Vec::from_iter(all.iter().map(length)), outcome)?;
        }
        if names.is_empty() {
            return Err("it has no instance with the inputs in sight, so no key is known; give some with `--var-file`"
                .to_owned());
        }
        let is_sure = unknown.is_none() && all.iter().all(|it| it.value(&keys.all).is_known());
        let shared = match environments.certain(&keys.list).as_strings() {
            Some(_) => names.len(),
            None => lists.iter().map(|names| names.len()).min().filter(|_| is_sure).unwrap_or_default(),
        };
        Ok(Self { names, shared, is_dormant, from_states })
    }
}

impl Instances {
    /// `None` if they are not known, and `Err` if `count` and `for_each` disagree.
    pub fn of(environment: &Environment, change: &Change, keys: &Keys) -> Result<Option<Self>, String> {
        let mut assumed = vec![(keys.source.text(), environment.value(&keys.source))];
        let (mut list, mut number) = (&keys.all, change.count().cloned());
        // Where a switch is not known, what matters is the instances that there are when it is on.
        if let Some(switch) = keys.switch.as_ref().filter(|switch| !environment.value(switch).is_known()) {
            let Some(rest) = number.map_or(Some(None), |count| count_where_on(&count, keys).map(Some)) else {
                return Ok(None);
            };
            assumed.push((switch.text(), Value::Bool(true)));
            (list, number) = (&keys.list, rest);
        }
        assumed.retain(|(_, value)| matches!(value, Value::List(_) | Value::Set(_) | Value::Map(_) | Value::Bool(_)));
        let listed = environment.value(list);
        let Some(names) = listed.as_strings() else {
            return if listed.is_known() {
                Err("the keys of a `for_each` must be strings".to_owned())
            } else {
                Ok(None)
            };
        };
        match number.map(|number| environment.count(&number)) {
            Some(None) => Ok(None),
            Some(Some(number)) if number != names.len() => Err(format!(
                "with some inputs, `count` is {number} and `for_each` has {}; give both the same number, and change that separately",
                count(names.len(), "key")
            )),
            _ => Ok(Some(Self { names, assumed })),
        }
    }
}

/// What `count` is where it is switched on, if it has the same switch as `keys`.
pub fn count_where_on(count: &Code, keys: &Keys) -> Option<Code> {
    match (unswitched(count), &keys.switch) {
        ((Some(own), rest), Some(other)) if own.is_like(other) => Some(rest),
        ((None, rest), None) => Some(rest),
        _ => None,
    }
}

fn first_difference(one: &[String], other: &[String]) -> Option<usize> {
    one.iter().zip(other).position(|(one, other)| one != other)
}

/// The list that each of `lists` is the start of.
fn agreed(lists: &[&Vec<String>]) -> Result<Vec<String>, String> {
    const ADVICE: &str = "so no `moved` blocks suit them all; write them in each root";
    let longest = lists.iter().max_by_key(|list| list.len()).map_or(Vec::new(), |list| list.to_vec());
    for list in lists {
        if let Some(index) = first_difference(list, &longest) {
            return Err(format!("environments disagree on the key of the instance at index {index}, {ADVICE}"));
        }
    }
    let mut seen = HashMap::new();
    match longest.iter().enumerate().find_map(|(index, name)| Some((seen.insert(name, index)?, index))) {
        Some((one, other)) => {
            Err(format!("the instances at index {one} and {other} would have the same key; choose keys that differ"))
        }
        None => Ok(longest),
    }
}

/// For a block that has one instance with no key on one side, and `counts` of them on the other.
fn judge_single(change: &Change, counts: &[Option<usize>], outcome: &mut Outcome) -> Result<(), String> {
    let (address, is_off, is_unknown) = (&change.address, counts.contains(&Some(0)), counts.contains(&None));
    let value = excerpt(&change.repeaters().next().map(Code::text).unwrap_or_default());
    if matches!(change.way, Way::Gains(..)) && counts.iter().flatten().any(|&count| count > 1) {
        outcome
            .notes
            .push(format!("`{address}` becomes the first of several instances, and its readers take that one"));
    }
    match &change.way {
        Way::Gains(_, Presence::Always) => {}
        Way::Gains(..) if !address.kind().is_in_state() => {}
        Way::Gains(..) if is_off => outcome.costs.push(format!(
            "`{value}` makes no instance with some inputs in the repository, which destroys `{address}` there"
        )),
        Way::Gains(..) => {
            outcome.notes.push(format!("wherever `{value}` makes no instance, Terraform destroys what is there"))
        }
        _ if counts.iter().flatten().any(|&count| count > 1) => {
            return Err(
                "it has more than one instance with some inputs; bring it down to one, and apply that first".to_owned()
            );
        }
        _ if is_off => {
            outcome.costs.push(format!(
                "`{address}` has no instance with some inputs in the repository, and would get one there"
            ));
        }
        _ if is_unknown => outcome.costs.push(format!(
            "how many instances `{value}` makes cannot be told, and `{address}` would have exactly one everywhere"
        )),
        _ => {}
    }
    Ok(())
}
