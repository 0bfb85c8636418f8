//! Where a definition's value is inside another value, and what an index, a name or a splat makes of that.

use std::rc::Rc;
use std::sync::Arc;

use super::hop::{Form, Hop, Within};
use crate::syntax::{Access, AccessKind};
use crate::text::SourceFile;

/// A target, or a part of one, inside a value.
#[derive(Clone)]
pub struct Flow {
    pub address: Rc<str>,
    pub hops: Vec<Hop>,
    /// The collections around it, innermost first.
    pub layers: Vec<Layer>,
    pub is_shared: bool,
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

    pub fn follow(mut self, mut steps: &[Access], source: Source, start: usize) -> Option<Self> {
        while let [step, rest @ ..] = steps {
            let hop = Hop::new(source.file, step, start, source.within);
            let (reach, within) = match step.kind {
                AccessKind::Splat => (rest.len(), Within::Splat),
                AccessKind::LegacySplat => {
                    (rest.iter().take_while(|step| step.is_dotted()).count(), Within::LegacySplat)
                }
                _ => {
                    (self, steps) = (self.take(hop)?, rest);
                    continue;
                }
            };
            // A splat takes anything but a list as a list of one.
            let element = if matches!(self.layers.last(), None | Some(Layer::List)) { self.take(hop)? } else { self };
            self = element.follow(&rest[..reach], Source { within, ..source }, start)?.within(Layer::List);
            steps = &rest[reach..];
        }
        Some(self)
    }
}
