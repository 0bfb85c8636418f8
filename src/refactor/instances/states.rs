//! What states show of a block's instances.

use std::collections::{BTreeMap, BTreeSet};

use super::change::{Change, Way};
use super::environments::Environments;
use super::keys::{Form, Keys};
use super::layout::{Instances, count_where_on};
use crate::eval::Value;
use crate::model::state::{Instance, InstanceAddress, Key, Route, State};
use crate::model::{Address, Kind, Reach};
use crate::rewrite::code::Code;
use crate::syntax::Attribute;

/// Each state that may hold the module's objects, with the calls that lead to them, and whether a root has none.
fn states<'m>(environments: &Environments<'m>) -> (Vec<(&'m State, Vec<&'m str>)>, bool) {
    let Environments { module, context, .. } = *environments;
    let routes = Route::all_to(module, context.snapshot, Reach::Repository);
    let each = Vec::from_iter(routes.iter().map(|route| (route.states(context, &routes), route)));
    let is_partial = each.iter().any(|(states, _)| states.is_empty());
    (each.iter().flat_map(|(states, it)| states.iter().map(|state| (*state, it.calls.clone()))).collect(), is_partial)
}

/// The instances of a resource, for each instance of its module.
fn of_resource<'s>(state: &'s State, calls: &[&str], address: &Address) -> Vec<BTreeMap<Option<Key>, &'s Instance>> {
    let mut by_module: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
    for instance in state.instances(address) {
        if let Some(InstanceAddress { modules, key, .. }) = instance.address().filter(|it| it.calls() == calls) {
            by_module.entry(modules).or_default().insert(key, instance);
        }
    }
    by_module.into_values().collect()
}

/// The most that one instance of the module has of the resource or call at `address`.
pub fn most_instances(environments: &Environments, address: &Address) -> usize {
    let most = |(state, calls): (&State, Vec<&str>)| {
        if address.kind() != Kind::Module {
            return of_resource(state, &calls, address).iter().map(BTreeMap::len).max();
        }
        let (mut by_caller, way) = (BTreeMap::<_, BTreeSet<_>>::new(), [&calls[..], &[address.name()]].concat());
        for inside in state.all_instances().filter(|it| it.calls().starts_with(&way)) {
            by_caller
                .entry(inside.modules[..calls.len()].to_vec())
                .or_default()
                .insert(inside.modules[calls.len()].1.clone());
        }
        by_caller.values().map(BTreeSet::len).max()
    };
    states(environments).0.into_iter().filter_map(most).max().unwrap_or_default()
}

#[derive(Default)]
pub struct Stored {
    /// The keys by index, for each instance of the module.
    pub lists: Vec<Vec<String>>,
    /// A root that loads the module has no state in sight, or one that does not show the keys.
    pub is_partial: bool,
}

pub fn keys(environments: &Environments, change: &Change, keys: &Keys) -> Stored {
    let Some(argument) = keyed_argument(change, keys) else { return Stored::default() };
    let name = |(position, (key, instance)): (usize, (&Option<Key>, &&Instance))| {
        let stored = instance.attribute(argument);
        // An attribute of any type is stored with its type.
        let value = stored.get("type").and(stored.get("value")).unwrap_or(&stored);
        value.as_str().filter(|_| *key == Some(Key::Index(position))).map(str::to_owned)
    };
    let (states, is_partial) = states(environments);
    let modules = states.iter().flat_map(|(state, calls)| of_resource(state, calls, &change.address));
    let lists: Vec<Option<_>> = modules.map(|instances| instances.iter().enumerate().map(name).collect()).collect();
    Stored { is_partial: is_partial || lists.contains(&None), lists: lists.into_iter().flatten().collect() }
}

/// The argument that is written as the key of each instance, so that state has it.
fn keyed_argument<'m>(change: &Change<'m>, keys: &Keys) -> Option<&'m str> {
    (matches!(change.way, Way::Names(_)) && change.address.kind() == Kind::Resource).then_some(())?;
    let index = || Code::written("count.index");
    let elements = |list: &Code| [list.clone().index(index()), Code::call("element", [list.clone(), index()])];
    let forms: Vec<_> = match &keys.form {
        Form::Field(name) => elements(&keys.source).map(|element| Code::written(element.attribute(name).text())).into(),
        Form::Set | Form::List => keys.key_lists.iter().chain(&keys.value_lists).flat_map(elements).collect(),
        Form::Map | Form::Loop => keys.key_lists.iter().flat_map(elements).collect(),
    };
    let mut arguments =
        change.definition.block.body.attributes().filter_map(|it| change.definition.attribute(it.name()));
    let is_key = |argument: &&Attribute| forms.iter().any(|form| form.is_like(&Code::value_of(argument)));
    arguments.find(is_key).map(|argument| argument.name())
}

/// Whether a state would show the keys, and that `count` is their number.
pub fn can_tell(change: &Change, keys: &Keys) -> bool {
    let is_length = |count: Code| {
        [&keys.source, &keys.list].iter().any(|&list| count.is_like(&Code::call("length", [list.clone()])))
    };
    keyed_argument(change, keys).is_some()
        && keys.form != Form::Loop
        && change.count().and_then(|count| count_where_on(count, keys)).is_some_and(is_length)
}

/// The environment in which the keys are `names`, if a state [can tell](can_tell) that.
pub fn instances(change: &Change, keys: &Keys, names: &[String]) -> Option<Instances> {
    can_tell(change, keys).then_some(())?;
    let (source, open) = (&keys.source, || Value::unknown("only its key is in state"));
    let texts = || names.iter().map(|name| Value::from(name.as_str()));
    let mut assumed = Vec::from_iter(keys.switch.as_ref().map(|switch| (switch.text(), Value::Bool(true))));
    match &keys.form {
        Form::List => assumed.push((source.text(), Value::list(texts()))),
        Form::Set => {
            let set = Code::call("toset", [Code::tuple(Vec::from_iter(names.iter().map(|name| Code::string(name))))]);
            assumed.push((source.text(), crate::eval::constant(set.expr()?)));
        }
        Form::Map => assumed.push((source.text(), Value::object(names.iter().map(|name| (name.as_str(), open()))))),
        Form::Field(field) => {
            assumed.push((source.text(), Value::list(names.iter().map(|_| open()))));
            let at = |index| source.clone().index(Code::number(index)).attribute(field).text();
            assumed.extend(texts().enumerate().map(|(index, name)| (at(index), name)));
        }
        Form::Loop => return None,
    }
    Some(Instances { names: names.to_vec(), assumed })
}
