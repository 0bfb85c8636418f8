//! Guarantee 8: a user's edit keeps the provider's rules on which arguments need or exclude one another.
//!
//! The shipped codemods are not held to them: each is written for the versions that it crosses, and tried on those.

use std::collections::BTreeSet;

use super::difference::{Difference, Side, without_common};
use crate::engine::landed::{Breach, Landed};
use crate::language::may_be_null;
use crate::model::schema::{Bundled, Combination, Demand, combinations_of};
use crate::model::{Address, Kind, Resource};
use crate::prose::series;
use crate::references::Home;
use crate::rewrite::code::Code;
use crate::syntax::{Block, Item};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Presence {
    Unset,
    /// It may be null, or is a `dynamic` block.
    Maybe,
    Set,
}

/// One of the blocks that a rule is about.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Instance {
    /// Of the block itself.
    presence: Presence,
    /// For each of the rule's names.
    names: Vec<Presence>,
}

/// How an edit breaks a rule, by the positions of the rule's names.
enum Fault {
    Beside { new: usize, other: usize },
    NoneLeft { gone: usize },
    Alone,
    Bereft,
}

pub fn check(difference: &Difference) -> Vec<Breach> {
    let is_users = |fix: &&Landed| fix.codemod.origin().is_some() && fix.codemod.upgrades_to().is_none();
    let edits = difference.landed.iter().filter(is_users).flat_map(|fix| &fix.edits);
    let here = edits.filter(|(edit, _)| edit.file.path.parent() == Some(difference.dir()));
    let edited = here.filter_map(|(_, holder)| holder.as_ref());
    let edited: BTreeSet<_> = edited.filter(|address| matches!(address.kind(), Kind::Resource | Kind::Data)).collect();
    edited.into_iter().filter_map(|address| breach(difference, address)).collect()
}

/// The surest breach in one definition.
fn breach(difference: &Difference, address: &Address) -> Option<Breach> {
    let (old, new) = (difference.old.module.definition(address)?, difference.new.module.definition(address)?);
    let (rules, release, may_lag) = combinations_of(difference.new.module, &new)?;
    let job = difference.landed.first()?.job;
    let mut faults = Vec::new();
    for rule in rules.iter().filter(|rule| texts(&old, rule).ne(texts(&new, rule))) {
        let [before, after] = [(&difference.old, &old), (&difference.new, &new)].map(|(side, definition)| {
            let Side { snapshot, module, .. } = *side;
            instances(&Home::new(job.context(snapshot), module), definition, rule)
        });
        let (before, after) = without_common(before, after, Instance::clone);
        for (index, now) in after.iter().enumerate() {
            let found = fault(rule.demand, before.get(index).map(|was| &was.names[..]), &now.names);
            faults.extend(found.map(|(is_sure, fault)| (is_sure && now.presence == Presence::Set, rule, fault)));
        }
    }
    let (is_sure, rule, fault) = faults.into_iter().min_by_key(|(is_sure, ..)| !is_sure)?;
    let word = match fault {
        Fault::Beside { new: name, .. } | Fault::NoneLeft { gone: name } => rule.names[name],
        Fault::Alone => rule.names[0],
        Fault::Bereft => rule.names[1],
    };
    let (deed, advice) = describe(&fault, rule, address, release);
    Some(match is_sure && !may_lag {
        true => difference.breach(&[address], word, format!("{deed}; {advice}")),
        false => difference.breach(&[address], word, format!("it may {deed}; check that, or {advice}")).only_a_doubt(),
    })
}

/// The top-level items that a rule depends on. Most edits change none, and then no value has to be followed.
fn texts<'a>(definition: &'a Resource, rule: &'a Combination) -> impl Iterator<Item = (&'a str, &'a [u8])> {
    let names = if rule.parent.is_empty() { &rule.names[..] } else { &rule.parent[..1] };
    names.iter().flat_map(|name| definition.items(name)).map(|item| match item {
        Item::Attribute(attribute) => (item.name(), attribute.file.slice(attribute.value)),
        Item::Block(block) => (item.name(), block.file.slice(block.span())),
    })
}

fn instances(home: &Home, definition: &Resource, rule: &Combination) -> Vec<Instance> {
    fn items<'a>(definition: &Resource<'a>, holder: Option<&'a Block>, name: &'a str) -> Vec<&'a Item> {
        holder.map_or_else(|| definition.items(name), |block| block.body.named(name).collect())
    }
    let presence = |item: &Item| match item {
        Item::Block(block) if block.is_dynamic() => Presence::Maybe,
        Item::Block(_) => Presence::Set,
        Item::Attribute(attribute) => match Code::value_of(attribute) {
            value if value.is_null() => Presence::Unset,
            value if may_be_null(home, &value) => Presence::Maybe,
            _ => Presence::Set,
        },
    };
    let mut holders = vec![(None, Presence::Set)];
    for name in &rule.parent {
        let inner = holders.into_iter().flat_map(|(holder, outer): (_, Presence)| {
            let blocks = items(definition, holder, name).into_iter();
            blocks.filter_map(move |item| Some((Some(item.as_block()?.content()?), outer.min(presence(item)))))
        });
        holders = inner.collect();
    }
    let of_name = |holder, name| items(definition, holder, name).into_iter().map(presence).max();
    let instance = |(holder, presence)| Instance {
        presence,
        names: rule.names.iter().map(|name| of_name(holder, name).unwrap_or(Presence::Unset)).collect(),
    };
    holders.into_iter().map(instance).collect()
}

/// What is wrong `now` and was not before, and whether that is sure. `was` is `None` for a new block.
fn fault(demand: Demand, was: Option<&[Presence]>, now: &[Presence]) -> Option<(bool, Fault)> {
    use Presence::{Set, Unset};
    let before = |name: usize| was.map_or(Unset, |was| was[name]);
    let mut names = 0..now.len();
    match demand {
        Demand::AtMostOne => {
            let new = names.clone().filter(|&name| now[name] > before(name)).max_by_key(|&name| now[name])?;
            let other = names.filter(|&name| name != new && now[name] != Unset).max_by_key(|&name| now[name])?;
            Some((now[new] == Set && now[other] == Set, Fault::Beside { new, other }))
        }
        Demand::AtLeastOne => {
            let gone = names.find(|&name| was.is_none() || now[name] < before(name))?;
            let most = *now.iter().max()?;
            (most != Set).then_some((most == Unset, Fault::NoneLeft { gone }))
        }
        Demand::Needs if now[0] == Unset || now[1] == Set || (before(0), before(1)) == (Set, Unset) => None,
        Demand::Needs => {
            let fault = (now[0] > before(0)).then_some(Fault::Alone);
            Some((now == [Set, Unset], fault.or((now[1] < before(1)).then_some(Fault::Bereft))?))
        }
    }
}

/// What follows "it would", and what to do.
fn describe(fault: &Fault, rule: &Combination, address: &Address, release: &Bundled) -> (String, String) {
    let name = |index: usize| format!("`{}`", [&rule.parent[..], &[rule.names[index]]].concat().join("."));
    let (first, second) = (name(0), name(1));
    match *fault {
        Fault::Beside { new, other } => (
            format!("set {} beside {} in {address}, and {release} takes only one of them", name(new), name(other)),
            format!("take {} out too, in one codemod", name(other)),
        ),
        Fault::NoneLeft { .. } => (
            format!(
                "leave {address} with none of {}, and {release} needs one",
                series((0..rule.names.len()).map(name))
            ),
            "set one of them too, in one codemod".to_owned(),
        ),
        Fault::Alone => (
            format!("set {first} in {address} without {second}, which {release} needs with it"),
            format!("set {second} too, in one codemod"),
        ),
        Fault::Bereft => (
            format!("leave {first} in {address} without {second}, which {release} needs with it"),
            format!("take {first} out too, in one codemod"),
        ),
    }
}
