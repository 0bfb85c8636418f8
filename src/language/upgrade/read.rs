//! What is read from a definition, held against both schemas.

use super::changes::inside;
use super::comparison::Comparison;
use crate::model::schema::{Object, Shape};
use crate::references::Read;

impl<'a> Comparison<'a, '_> {
    pub fn read(&mut self, read: &'a Read, old: Option<&Object>, new: &Object) {
        let (mut old, mut new) = (old, Some(new));
        for (index, hop) in read.hops.iter().enumerate() {
            let (Some(name), Some(object)) = (&hop.name, new) else { continue };
            let Some((before, after)) = self.enter(name, || hop.name_location(), old, object) else { break };
            if let Some(before) = before {
                self.read_retyped(read, index, before, &after.shape);
            }
            self.path.push(name);
            (old, new) = (before.and_then(inside), inside(after).filter(|_| !matches!(after.shape, Shape::Map(_))));
        }
        self.path.clear();
    }
}
