//! One block's change, and what is known of its instances on both sides.

use std::collections::BTreeSet;

use super::block;
use super::conditions::Conditions;
use super::environments::Environments;
use super::keys::Keys;
use super::layout::Layout;
use crate::model::state::{InstanceAddress, Key};
use crate::model::{Address, Kind, Module, Move, Resource};
use crate::rewrite::body::{self, ItemKind};
use crate::rewrite::code::{Code, unused_name};
use crate::rewrite::repetition::Repetition;
use crate::rewrite::{layout, placement};
use crate::syntax::ExprKind;
use crate::text::Edit;

pub struct Change<'m> {
    pub definition: Resource<'m>,
    pub address: Address,
    pub old: Repetition,
    pub new: Repetition,
    pub way: Way,
    pub layout: Layout,
    /// The variables that decide which key an index has.
    pub variables: BTreeSet<Address>,
}

pub enum Way {
    /// Its one instance gets a key.
    Gains(Option<Keys>, Presence),
    /// Its one instance is left with no key.
    Loses(Option<Keys>),
    /// From `count` to `for_each`.
    Names(Keys),
    /// From `for_each` to `count`.
    Numbers(Keys),
}

/// Whether the instance that there was is still there, for any input.
pub enum Presence {
    Always,
    /// Only under `conditions`. If it `is_alone`, there is never another.
    Under {
        conditions: Conditions,
        is_alone: bool,
    },
}

/// What a change comes to.
#[derive(Default)]
pub struct Outcome {
    pub edits: Vec<Edit>,
    /// Why it cannot be made, and what to do.
    pub obstacles: Vec<String>,
    pub costs: Vec<String>,
    pub notes: Vec<String>,
    /// The positions of the changes that it counts on.
    pub links: Vec<usize>,
    /// How many references it edits.
    pub references: usize,
    /// How many `moved` blocks it adds.
    pub moves: usize,
}

impl<'m> Change<'m> {
    /// `outcome` gains the edits of the argument itself. `Err` says why not, and what to do.
    pub fn new(
        environments: &Environments<'m>,
        definition: &Resource<'m>,
        new: &Repetition,
        outcome: &mut Outcome,
    ) -> Result<Self, String> {
        block::check(environments, definition, outcome)?;
        let keys = |collection| Keys::of(environments, collection);
        let old = Repetition::of(definition);
        let mut local = None;
        let mut old_keys = |collection| {
            let mut keys = keys(collection);
            local = name_map(environments.module, definition, &mut keys);
            keys
        };
        let way = match (&old, new) {
            (Repetition::One, Repetition::Count(count)) => Way::Gains(None, Presence::of(environments, count)),
            (Repetition::One, Repetition::ForEach(collection)) => {
                let keys = keys(collection);
                let presence = match environments.certain(&keys.all).as_strings() {
                    Some(_) => Presence::Always,
                    None => Presence::Under {
                        conditions: Conditions::of_instances(environments.module, collection),
                        is_alone: false,
                    },
                };
                Way::Gains(Some(keys), presence)
            }
            (Repetition::Count(_), Repetition::One) => Way::Loses(None),
            (Repetition::ForEach(collection), Repetition::One) => Way::Loses(Some(old_keys(collection))),
            (Repetition::Count(_), Repetition::ForEach(collection)) => Way::Names(keys(collection)),
            (Repetition::ForEach(collection), Repetition::Count(_)) => Way::Numbers(old_keys(collection)),
            _ => return Err("it has `enabled`, which goes with neither `count` nor `for_each`".to_owned()),
        };
        let (definition, address, new) = (definition.clone(), definition.address(), new.clone());
        let (layout, variables) = Default::default();
        let mut change = Self { definition, address, old, new, way, layout, variables };
        if change.keys().is_some() {
            change.variables = environments.variables_of(change.repeaters());
        }
        change.layout = Layout::of(environments, &change, outcome)?;
        outcome.edits.extend(change.argument_edits(local.is_some()).into_iter().chain(local));
        Ok(change)
    }

    /// The values of its `count` and `for_each`, old and new.
    pub fn repeaters(&self) -> impl Iterator<Item = &Code> {
        [&self.old, &self.new].into_iter().filter_map(Repetition::value)
    }

    /// Its `count`, on whichever side has one.
    pub fn count(&self) -> Option<&Code> {
        [&self.old, &self.new].into_iter().find(|side| matches!(side, Repetition::Count(_)))?.value()
    }

    /// Those of its `for_each`, on whichever side has one.
    pub fn keys(&self) -> Option<&Keys> {
        match &self.way {
            Way::Gains(keys, _) | Way::Loses(keys) => keys.as_ref(),
            Way::Names(keys) | Way::Numbers(keys) => Some(keys),
        }
    }

    /// The key of the instance that has none on the other side, as a literal.
    pub fn only_key(&self) -> Key {
        self.layout.names.first().map_or(Key::Index(0), |name| Key::Name(name.clone()))
    }

    /// What takes each object to its new address, where `names` are the keys of the `for_each`.
    pub fn moves(&self, names: &[String]) -> Vec<Move> {
        let at = |key| InstanceAddress { key, ..self.address.clone().into() };
        let pairs =
            names.iter().enumerate().map(|(index, name)| [Some(Key::Index(index)), Some(Key::Name(name.clone()))]);
        let pairs = match self.way {
            Way::Gains(..) | Way::Loses(_) => vec![[None, Some(self.only_key())]],
            Way::Names(_) | Way::Numbers(_) => pairs.collect(),
        };
        let is_back = matches!(self.way, Way::Loses(_) | Way::Numbers(_));
        let ends = pairs.into_iter().map(|[one, other]| if is_back { [other, one] } else { [one, other] });
        ends.map(|[from, to]| Move { from: at(from), to: at(to) }).collect()
    }

    /// With `is_map_named`, a local has the comments of the old value.
    fn argument_edits(&self, is_map_named: bool) -> Vec<Edit> {
        let block = self.definition.block;
        let edits = match (self.definition.repetition(), self.new.name().zip(self.new.argument())) {
            (Some(old), Some((_, code))) if is_map_named => vec![Edit::replace(&old.file, old.span(), code)],
            (Some(old), Some((_, code))) => body::replace(block, old.span(), &code),
            (Some(old), None) => body::remove(block, [old.span()]),
            (None, Some((name, code))) => return placement::add(block, true, name, &code, ItemKind::Argument),
            (None, None) => Vec::new(),
        };
        edits.into_iter().map(Edit::discarding).collect()
    }
}

/// A map that is written out in the old `for_each` becomes a local, so that it is not copied to each `each.value`.
fn name_map(module: &Module, definition: &Resource, keys: &mut Keys) -> Option<Edit> {
    let (block, address) = (definition.block, definition.address());
    let is_written_out =
        matches!(keys.source.kind(), Some(ExprKind::Object(_))) && keys.collection.text().contains('{');
    (is_written_out && definition.layers().any(|it| it.file.text(it.span()).contains("each.value"))).then_some(())?;
    let local = |name: &str| Address::new(Kind::Local, "", name);
    let name = unused_name(&address.replace(['.', '-'], "_"), |name| !module.declarations(&local(name)).is_empty());
    let entry = layout::arguments(&[(name.clone(), keys.collection.text())]);
    (keys.collection, keys.value_lists) = (Code::written(local(&name)), Vec::new());
    Some(body::add_top_level(block, &layout::block("locals", &entry, layout::indent_unit(&block.file))))
}

impl Presence {
    fn of(environments: &Environments, count: &Code) -> Self {
        let counts = environments.possible_counts(count);
        let are_all = |is: fn(usize) -> bool| counts.as_ref().is_some_and(|all| all.iter().copied().all(is));
        match are_all(|count| count >= 1) {
            true => Self::Always,
            false => {
                let conditions = Conditions::of_instances(environments.module, count);
                Self::Under { conditions, is_alone: are_all(|count| count <= 1) }
            }
        }
    }
}
