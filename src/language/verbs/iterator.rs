//! Takes code out of the scope of a `dynamic` block's iterator.

use crate::rewrite::code::{Code, For, fields_replaced, spliced, unused_name};
use crate::syntax::{Block, lexer};
use crate::text::Span;

/// The key or the value of the one element of a switch.
fn switch_field(element: &Code, field: &str) -> Code {
    if field == "key" { Code::number(0) } else { element.clone() }
}

/// A `dynamic` block over `condition ? [element] : []` as the plain block that it is where the condition holds.
/// `whole` is the block with the comments around it.
pub fn switched_on(block: &Block, whole: Span) -> Option<String> {
    let (file, iterator) = (&block.file, block.iterator());
    let (for_each, content) = (block.body.attribute("for_each").filter(|_| block.is_dynamic())?, block.content()?);
    let (_, element) = Code::value_of(for_each).as_switch()?;
    if lexer::comments(file, block.braces).any(|comment| !content.braces.contains(comment)) {
        return None;
    }
    let (mut parts, mut holders) = (Vec::new(), vec![content]);
    while let Some(holder) = holders.pop() {
        for attribute in holder.body.attributes() {
            parts.extend(fields_replaced(attribute.expr().ok()?, &iterator, |field| switch_field(&element, field))?);
        }
        holders.extend(holder.body.blocks());
        // An inner iterator could hide this one, or a name in the element.
        if holder.is_dynamic() && (holder.iterator() == iterator || element.reads(&holder.iterator())) {
            return None;
        }
    }
    parts.sort();
    let plain = format!("{} {}", block.name(), spliced(file, content.braces, parts));
    Some(spliced(file, whole, [(block.span(), plain)]))
}

/// What `value` is in a `dynamic` block of at most one over `collection`, or null where there is no block.
pub fn out_of_dynamic(value: &Code, iterator: &str, collection: Code) -> Option<Code> {
    if let Some((condition, element)) = collection.as_switch() {
        let value = value.with_fields(iterator, |field| switch_field(&element, field))?;
        return Some(Code::conditional(condition, value, Code::null()));
    }
    let variable = |field: &str| unused_name(&format!("{iterator}_{field}"), |name| value.reads(name));
    let value = value.with_fields(iterator, |field| Code::written(variable(field)))?;
    let key_name = Some(variable("key")).filter(|name| value.reads(name));
    Some(Code::call("one", [Code::for_each(For { key_name, ..For::new(&variable("value"), collection, value) })]))
}
