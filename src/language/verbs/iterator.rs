//! Takes code out of the scope of a `dynamic` block's iterator.

use crate::rewrite::code::{Code, For, fields_replaced, spliced, unused_name};
use crate::syntax::{Block, lexer};
use crate::text::Span;

/// The key or the value of the one element of a switch.
fn switch_field(element: &Code, field: &str) -> Code {
    if field == "key" { Code::number(0) } else { element.clone() }
}

/// Code for each `ROOT.FIELD` of a name that goes out of scope, such as an iterator or `each`.
#[derive(Clone, Default)]
pub struct Rebinding(pub Vec<(String, [Code; 2])>);

impl Rebinding {
    fn field([key, value]: &[Code; 2], name: &str) -> Code {
        if name == "value" { value } else { key }.clone()
    }

    /// Each name is replaced in turn, so what replaces one may not read a later one.
    pub fn applied(&self, code: Code) -> Option<Code> {
        self.0.iter().try_fold(code, |code, (root, fields)| code.with_fields(root, |name| Self::field(fields, name)))
    }

    /// A `dynamic` block as a plain one. `whole` is the block with the comments around it.
    pub fn plain(&self, block: &Block, whole: Span) -> Option<String> {
        let (file, content) = (&block.file, block.content()?);
        if lexer::comments(file, block.braces).any(|comment| !content.braces.contains(comment)) {
            return None;
        }
        let (mut parts, mut holders) = (Vec::new(), vec![content]);
        while let Some(holder) = holders.pop() {
            for (root, fields) in &self.0 {
                for attribute in holder.body.attributes() {
                    parts.extend(fields_replaced(attribute.expr().ok()?, root, |name| Self::field(fields, name))?);
                }
                // An inner iterator could hide this name, or one in what replaces it.
                let inner = holder.iterator();
                if holder.is_dynamic() && (inner == *root || fields.iter().any(|code| code.reads(&inner))) {
                    return None;
                }
            }
            holders.extend(holder.body.blocks());
        }
        parts.sort();
        let plain = format!("{} {}", block.name(), spliced(file, content.braces, parts));
        Some(spliced(file, whole, [(block.span(), plain)]))
    }
}

/// A `dynamic` block over `condition ? [element] : []` as the plain block that it is where the condition holds.
pub fn switched_on(block: &Block, whole: Span) -> Option<String> {
    let (_, element) = Code::value_of(block.body.attribute("for_each").filter(|_| block.is_dynamic())?).as_switch()?;
    Rebinding(vec![(block.iterator().into_owned(), [Code::number(0), element])]).plain(block, whole)
}

/// What `value` is in a `dynamic` block of at most one over `collection`, or null where there is no block.
pub fn out_of_dynamic(value: &Code, iterator: &str, collection: Code) -> Option<Code> {
    if let Some((condition, element)) = collection.as_switch() {
        let value = value.with_fields(iterator, |field| switch_field(&element, field))?;
        return Some(Code::conditional(condition, value, Code::null()));
    }
    let (key_name, value_name, value) = with_variables(value, iterator)?;
    let key_name = Some(key_name).filter(|name| value.reads(name));
    Some(Code::call("one", [Code::for_each(For { key_name, ..For::new(&value_name, collection, value) })]))
}

/// The elements of `collection` for which `condition` holds: as an object with their keys, or else as a list.
pub fn filtered(collection: Code, iterator: &str, condition: &Code, keeps_keys: bool) -> Option<Code> {
    let (key_name, value_name, condition) = with_variables(condition, iterator)?;
    Some(Code::for_each(For {
        key: keeps_keys.then(|| Code::written(&key_name)),
        key_name: Some(key_name).filter(|name| keeps_keys || condition.reads(name)),
        condition: Some(condition),
        ..For::new(&value_name, collection, Code::written(&value_name))
    }))
}

/// Names for the key and the value of a `for`, and `code` with those in place of the iterator's.
fn with_variables(code: &Code, iterator: &str) -> Option<(String, String, Code)> {
    let variable = |field: &str| unused_name(&format!("{iterator}_{field}"), |name| code.reads(name));
    Some((variable("key"), variable("value"), code.with_fields(iterator, |field| Code::written(variable(field)))?))
}

/// Whether anything in `block` may read the iterator's key.
pub fn reads_key(block: &Block, iterator: &str) -> bool {
    let is_read_by = |attribute| {
        with_variables(&Code::value_of(attribute), iterator).is_none_or(|(key_name, _, code)| code.reads(&key_name))
    };
    block.body.attributes().any(is_read_by) || block.body.blocks().any(|nested| reads_key(nested, iterator))
}
