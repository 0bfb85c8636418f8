//! Guarantee 3: every expression that was written parses. The outline leaves them unread.

use std::collections::HashSet;

use super::difference::without_common;
use crate::syntax::{Attribute, File, Item};
use crate::text::Problem;

/// The attributes of `new` that `old` lacks and that do not parse. There are none if the text that they replace did
/// not parse either, as code for Terraform 0.11 may not.
pub fn unparsable<'f>(old: Option<&'f File>, new: &'f File) -> Vec<&'f Attribute> {
    let old_items = old.iter().flat_map(|old| &old.body().items).collect();
    let (removed, added) =
        without_common(old_items, new.body().items.iter().collect(), |item| item.file().slice(item.span()));
    let erased = attributes_in(removed);
    let known: HashSet<_> = erased.iter().map(|attribute| attribute.file.slice(attribute.value)).collect();
    let mut written = attributes_in(added);
    written.retain(|attribute| !known.contains(attribute.file.slice(attribute.value)) && attribute.expr().is_err());
    if !written.is_empty()
        && erased.iter().any(|attribute| attribute.expr().is_err() && !new.source.mentions(&attribute.value_text()))
    {
        written.clear();
    }
    written
}

/// For a text that a person has edited.
pub fn check_syntax(old: Option<&File>, new: &File) -> Result<(), Problem> {
    let in_expression = || unparsable(old, new).first()?.expr().err();
    new.problem().or_else(in_expression).cloned().map_or(Ok(()), Err)
}

fn attributes_in(mut pending: Vec<&Item>) -> Vec<&Attribute> {
    let mut attributes = Vec::new();
    while let Some(item) = pending.pop() {
        match item {
            Item::Attribute(attribute) => attributes.push(attribute),
            Item::Block(block) => pending.extend(&block.body.items),
        }
    }
    attributes
}
