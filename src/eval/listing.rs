//! What can be at each index of a list of blocks: source order, with each `dynamic` block expanded in place.

use super::value::{Kind, Nature, Value};
use super::{Evaluator, Scope};
use crate::model::Resource;
use crate::syntax::{Attribute, Block, Item};

/// One object in one instance of a resource.
#[derive(Clone)]
pub enum Node<'a> {
    Root(&'a Resource<'a>, Scope),
    Block(&'a Block, Scope),
    /// An element of a list that is written with `=`.
    Value(Value),
}

/// An object, and the first and last index that it can have.
pub struct Placed<'a> {
    pub node: Node<'a>,
    pub first: usize,
    pub last: usize,
}

/// The list of one name in one object.
#[derive(Default)]
pub struct Listing<'a> {
    pub elements: Vec<Placed<'a>>,
    fewest: usize,
    pub most: usize,
    /// Why the list may be longer than `most`.
    pub open: Option<String>,
    /// What gives elements, in order: a collection and its most, or `None` for a block that is written out.
    pub(super) parts: Vec<Option<(&'a Attribute, usize)>>,
    pub(super) scope: Scope,
}

impl<'a> Listing<'a> {
    pub fn of(evaluator: &Evaluator, parent: &Node<'a>, name: &str) -> Self {
        let (items, scope): (Vec<&Item>, _) = match parent {
            Node::Root(resource, scope) => (resource.items(name), scope),
            Node::Block(block, scope) => (block.body.named(name).collect(), scope),
            Node::Value(object) => {
                let mut listing = Self::default();
                let value = super::uncertain::for_all(&[object.clone(), name.into()], &mut |args| {
                    super::operators::index(&args[0], &args[1])
                });
                listing.add_value(&value);
                return listing;
            }
        };
        let mut listing = Self { scope: scope.clone(), ..Self::default() };
        for item in items {
            let (source, before) =
                (item.as_attribute().or_else(|| item.as_block()?.body.attribute("for_each")), listing.most);
            match (item, source) {
                (Item::Block(block), _) if !block.is_dynamic() => {
                    listing.place(Node::Block(block, scope.clone()), 0, 0);
                    (listing.fewest, listing.most) = (listing.fewest + 1, listing.most + 1);
                    listing.parts.push(None);
                    continue;
                }
                (Item::Block(block), Some(for_each)) if let Some(content) = block.content() => {
                    let node = |key, value| Node::Block(content, scope.with_entry(&block.iterator(), key, value));
                    listing.add_collection(&evaluator.attribute(for_each, scope), node);
                }
                (Item::Attribute(attribute), _) => listing.add_value(&evaluator.attribute(attribute, scope)),
                _ => listing.open = Some("a `dynamic` block lacks `for_each` or `content`".to_owned()),
            }
            listing.parts.extend(source.map(|source| Some((source, listing.most - before))));
        }
        listing
    }

    /// Adds an element that comes between `first` and `last` places after those so far.
    fn place(&mut self, node: Node<'a>, first: usize, last: usize) {
        let last = if self.open.is_some() { usize::MAX } else { self.most + last };
        self.elements.push(Placed { node, first: self.fewest + first, last });
    }

    /// An argument's value: a list, or one object, or nothing.
    fn add_value(&mut self, value: &Value) {
        let as_list = |value: &Value| match value {
            Value::Null | Value::Error(_) => Value::list([]),
            object if object.kind() == Some(Kind::Map) => Value::list([object.clone()]),
            other => other.clone(),
        };
        self.add_collection(&Value::either(value.alternatives().iter().map(as_list)), |_, element| {
            Node::Value(element)
        });
    }

    fn add_collection(&mut self, collection: &Value, node: impl Fn(Value, Value) -> Node<'a>) {
        let most = match collection.most_elements() {
            Ok(most) => most,
            Err(open) => {
                self.open.get_or_insert_with(|| open.why().to_string());
                let any = Value::unknown(open.why());
                return self.place(node(any.as_unknown(Nature::Scalar), any), 0, 0);
            }
        };
        let mut fewest = most;
        for entries in collection.alternatives().iter().filter_map(|alternative| alternative.entries().ok()) {
            let length = entries.pairs.len();
            fewest = fewest.min(if entries.is_exact { length } else { 0 });
            // Terraform does not promise an order for a set of objects.
            let is_ordered = entries.is_exact
                && (entries.kind != Kind::Set || entries.pairs.iter().all(|(key, _)| key.as_text().is_some()));
            for (index, (key, value)) in entries.pairs.into_iter().enumerate() {
                let (first, last) = if is_ordered { (index, index) } else { (0, length - 1) };
                self.place(node(key, value), first, last);
            }
        }
        (self.fewest, self.most) = (self.fewest + fewest, self.most + most);
    }
}
