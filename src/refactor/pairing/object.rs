//! The resources and calls of a tree, one instance at a time, and which of their arguments tell them apart.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::addresses::any_key;
use super::round::Tree;
use crate::meaning::{Meaning, Member, Reading};
use crate::model::Kind;
use crate::model::state::InstanceAddress;
use crate::text::Location;

/// They say how Terraform treats an object, and nothing of which one it is.
const HANDLING: [&str; 2] = ["lifecycle", "timeouts"];
pub const DECORATION: [&str; 3] = ["tags", "labels", "description"];
pub const REPETITION: [&str; 2] = ["count", "for_each"];

pub struct Object {
    /// For an old one, where the known moves take it.
    pub address: InstanceAddress,
    /// Where its own code has it.
    pub declared_at: InstanceAddress,
    /// Its block.
    pub location: Location,
    /// The directory of the local module that it calls, as that is named now.
    pub callee: Option<PathBuf>,
    /// Empty until they are [read](Self::read_arguments).
    pub arguments: BTreeMap<String, Meaning>,
    /// Its `count` or `for_each`, where that does not settle which instances there are.
    pub repetition: Option<Meaning>,
    /// A move that is only likely took it to its address.
    pub rests_on_a_guess: bool,
}

/// Equal for two objects in which nothing differs that could identify them.
pub type Fingerprint<'o> = (&'o str, Vec<(&'o String, &'o Meaning)>);

impl Object {
    /// What state records of the tree, each call before what is inside it.
    pub fn all_in<'a>(reading: &Reading<'a>, tree: Tree) -> Vec<(Self, Member<'a>)> {
        let (snapshot, mut calls, mut all) = (tree.context.snapshot, Vec::new(), Vec::new());
        for member in reading.members().into_iter().filter(|it| it.address.resource.kind().is_in_state()) {
            let (InstanceAddress { modules, resource, key }, definition) = (&member.address, member.definition());
            let key = key.clone().or_else(|| Some(any_key(definition.repetition()?.name())));
            calls.truncate(modules.len());
            let address = InstanceAddress { modules: calls.clone(), resource: resource.clone(), key: key.clone() };
            calls.push((resource.clone(), key));
            let call = member.is_local_call.then(|| snapshot.certain_call(&member.module().dir, resource)).flatten();
            let object = Self {
                declared_at: address.clone(),
                address,
                location: Location::new(&definition.block.file, definition.block.span()),
                callee: call.map(|call| tree.relocated.get(&call.callee).cloned().unwrap_or(call.callee)),
                arguments: BTreeMap::new(),
                repetition: reading.open_repetition(&member),
                rests_on_a_guess: false,
            };
            all.push((object, member));
        }
        all
    }

    /// Gives the terms as they were read, which hold what it refers to.
    pub fn read_arguments<'a>(&mut self, reading: &Reading<'a>, member: &Member<'a>) -> Vec<Meaning> {
        let (meanings, mut arguments) = (reading.meanings, reading.arguments(member));
        arguments.retain(|name, _| !HANDLING.contains(&&**name));
        let terms = arguments.values().copied().collect();
        arguments.retain(|name, _| !REPETITION.contains(&&**name));
        for meaning in arguments.values_mut() {
            let value = meanings.value(*meaning);
            // Equal collections may have been built in different ways.
            if value.is_known() && value.as_text().is_none() {
                *meaning = meanings.text(&format!("\0{value:?}"));
            }
        }
        arguments.extend(self.callee.iter().map(|dir| ("source".to_owned(), meanings.text(&dir.to_string_lossy()))));
        self.arguments = arguments;
        terms
    }

    pub fn is_call(&self) -> bool {
        self.address.resource.kind() == Kind::Module
    }

    /// Empty for a call.
    pub fn type_name(&self) -> &str {
        self.address.resource.type_name()
    }

    /// Whether `argument` gives the object its name, as `function_name` does in an `aws_lambda_function`.
    pub fn is_named_by(&self, argument: &str) -> bool {
        let is_own = |(noun, word)| ["name", "id", "identifier"].contains(&word) && self.type_name().ends_with(noun);
        ["name", "bucket", "identifier"].contains(&argument) || argument.rsplit_once('_').is_some_and(is_own)
    }

    pub fn has_name(&self) -> bool {
        self.arguments.keys().any(|argument| self.is_named_by(argument))
    }

    pub fn fingerprint(&self) -> Fingerprint<'_> {
        let has_name = self.has_name();
        let telling = self.arguments.iter().filter(|(name, _)| !has_name || !DECORATION.contains(&name.as_str()));
        (self.type_name(), telling.collect())
    }
}
