//! Where a definition's value is inside another value, and what an index, a name or a splat makes of that.

use std::sync::Arc;

use super::hop::{Form, Hop, Within};
use crate::model::{Address, Resource};
use crate::syntax::{Access, AccessKind};
use crate::text::SourceFile;

/// A target, or a part of one, inside a value.
#[derive(Clone)]
pub struct Flow {
    pub address: Address,
    pub hops: Vec<Hop>,
    /// The collections around it, innermost first.
    pub layers: Vec<Layer>,
    pub is_shared: bool,
    /// The same code may hold another definition of its type in its place.
    pub has_siblings: bool,
}

#[derive(Clone, PartialEq)]
pub enum Layer {
    List,
    Map,
    /// One field of an object.
    Field(String),
}

/// The attribute that is being read.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub file: &'a Arc<SourceFile>,
    pub within: Within,
}

impl Flow {
    /// One whole instance of `address`.
    pub fn new(address: Address) -> Self {
        Self { address, hops: Vec::new(), layers: Vec::new(), is_shared: false, has_siblings: false }
    }

    /// This flow in each instance of `block`.
    pub fn repeated_by(self, block: &Resource) -> Self {
        match block.repetition() {
            Some(argument) => self.within(if argument.name() == "count" { Layer::List } else { Layer::Map }),
            None => self,
        }
    }

    pub fn shared_if(self, is_shared: bool) -> Self {
        Self { is_shared: self.is_shared || is_shared, ..self }
    }

    /// The path that has been read so far.
    pub fn names(&self) -> Vec<String> {
        self.hops.iter().filter_map(|hop| hop.name.clone()).collect()
    }

    /// Whether the value is an instance itself, whose keys are the names of its attributes.
    pub fn is_instance(&self) -> bool {
        self.layers.is_empty() && self.hops.is_empty()
    }

    /// Whether each field that it is in is named in the type `wanted`.
    pub fn is_under(&self, wanted: &str) -> bool {
        self.layers.iter().all(|layer| !matches!(layer, Layer::Field(name) if !wanted.contains(name)))
    }

    pub fn within(mut self, layer: Layer) -> Self {
        self.layers.push(layer);
        self
    }

    /// What one element of the value holds. An object's other fields may be of any type.
    pub fn element(mut self) -> Self {
        self.is_shared |= matches!(self.layers.pop(), Some(Layer::Field(_)));
        self
    }

    pub fn take(mut self, hop: Hop) -> Option<Self> {
        match (self.layers.last(), &hop.name) {
            (Some(Layer::Field(field)), Some(name)) if field != name => return None,
            (Some(Layer::Field(_)), Some(_)) => _ = self.layers.pop(),
            // Terraform 0.11 let a name stand for the first instance's.
            (Some(Layer::List), Some(_)) if hop.form == Form::Dot => return self.element().take(hop),
            (Some(_), _) => return Some(self.element()),
            (None, None) if self.hops.is_empty() => {}
            (None, _) => self.hops.push(hop),
        }
        Some(self)
    }

    /// `picked` is told of an instance whose attribute a computed key chooses, which ends the flow.
    pub fn follow(
        mut self,
        mut steps: &[Access],
        source: Source,
        start: usize,
        picked: &mut impl FnMut(Self),
    ) -> Option<Self> {
        while let [step, rest @ ..] = steps {
            let hop = Hop::new(source.file, step, start, source.within);
            let (reach, within) = match step.kind {
                AccessKind::Splat => (rest.len(), Within::Splat),
                AccessKind::LegacySplat => {
                    (rest.iter().take_while(|step| step.is_dotted()).count(), Within::LegacySplat)
                }
                _ if hop.form == Form::Index && self.is_instance() => {
                    picked(self);
                    return None;
                }
                _ => {
                    (self, steps) = (self.take(hop)?, rest);
                    continue;
                }
            };
            // A splat takes anything but a list as a list of one.
            let element = if matches!(self.layers.last(), None | Some(Layer::List)) { self.take(hop)? } else { self };
            self = element.follow(&rest[..reach], Source { within, ..source }, start, picked)?.within(Layer::List);
            steps = &rest[reach..];
        }
        Some(self)
    }
}
