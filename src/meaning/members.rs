//! The blocks of a tree that stand for something outside the code, and what their arguments mean.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::reading::{Frame, Inside, Reading};
use super::term::Meaning;
use crate::model::state::InstanceAddress;
use crate::model::{Address, Kind, Module, Resource};
use crate::syntax::Item;

/// The arguments that have a term of their own, or that only order the work.
const NOT_VALUES: [&str; 5] = ["count", "for_each", "provider", "providers", "depends_on"];

/// A resource, a data source or a call: one instance of it, or any.
pub struct Member<'a> {
    /// From the top module, with the keys that are known.
    pub address: InstanceAddress,
    /// The same on both sides of a move.
    pub identity: Meaning,
    /// It calls a local module, whose blocks are members too.
    pub is_local_call: bool,
    /// It stands for every instance of its block.
    pub is_any_instance: bool,
    inside: Inside<'a>,
}

impl<'a> Member<'a> {
    pub fn definition(&self) -> &Resource<'a> {
        &self.inside.definition
    }

    pub fn module(&self) -> &'a Module {
        self.inside.frame.module
    }
}

impl<'a> Reading<'a> {
    /// Each comes before those inside it.
    pub fn members(&self) -> Vec<Member<'a>> {
        let mut members = Vec::new();
        self.add_members(&self.top, &mut members);
        members
    }

    fn add_members(&self, frame: &Rc<Frame<'a>>, members: &mut Vec<Member<'a>>) {
        let declared: BTreeSet<_> = frame.module.all_declarations().map(|it| it.address).collect();
        let blocks = declared.iter().filter(|address| address.kind().is_typed() || address.kind() == Kind::Module);
        let modules: Vec<_> = frame.way.iter().map(|(call, key)| (call.clone(), self.meanings.as_key(*key))).collect();
        for definition in blocks.filter_map(|address| frame.module.definition(address)) {
            let keys = if self.manner.is_lenient { Self::evaluated_keys } else { Self::known_keys };
            let known = keys(self, frame, &definition);
            let is_any_instance = known.is_none() && definition.repetition().is_some();
            let any = || if is_any_instance { self.any_key(frame, &definition) } else { Meaning::default() };
            for key in known.unwrap_or_else(|| vec![any()]) {
                let inside = Inside { frame: frame.clone(), definition: definition.clone(), key };
                let (identity, key) = (self.step(|| self.identity(&inside)), self.meanings.as_key(key));
                let address = InstanceAddress { modules: modules.clone(), resource: definition.address(), key };
                let child = self.child(&inside).filter(|_| self.is_within_limits());
                members.push(Member { address, identity, is_local_call: child.is_some(), is_any_instance, inside });
                child.iter().for_each(|child| self.add_members(child, members));
            }
        }
    }

    /// By name, with its provider, and its `count` or `for_each` if it stands for every instance.
    pub fn arguments(&self, member: &Member<'a>) -> BTreeMap<String, Meaning> {
        let inside @ Inside { frame, definition, .. } = &member.inside;
        let mut arguments = self.arguments_inside(inside);
        if let Some(repetition) = definition.repetition().filter(|_| member.is_any_instance) {
            arguments.insert(repetition.name().to_owned(), self.repetition(frame, definition));
        }
        arguments
    }

    /// Its `count` or `for_each`, if it stands for every instance.
    pub fn open_repetition(&self, member: &Member<'a>) -> Option<Meaning> {
        member.is_any_instance.then(|| self.repetition(&member.inside.frame, &member.inside.definition))
    }

    pub(super) fn arguments_inside(&self, inside: &Inside<'a>) -> BTreeMap<String, Meaning> {
        let Inside { frame, definition, .. } = inside;
        let names: BTreeSet<_> = definition.layers().flat_map(|layer| &layer.body.items).map(Item::name).collect();
        let items = names.into_iter().filter(|name| !NOT_VALUES.contains(name)).flat_map(|name| definition.items(name));
        let mut arguments =
            self.within(inside, |scope| self.settings(frame, items, ["", definition.block.kind()], scope));
        arguments.insert("provider".to_owned(), self.providers(inside));
        arguments
    }

    /// Those of the top module.
    pub fn outputs(&self) -> BTreeMap<Address, Meaning> {
        let addresses = self.top.module.definitions("output").into_iter().map(|output| output.address());
        addresses.map(|address| (address.clone(), self.named(&self.top, &address, None))).collect()
    }
}
