//! The two names on the command line.

use crate::model::{Address, Kind, RESERVED_VARIABLES};
use crate::syntax::is_identifier;

pub fn old(text: &str) -> Result<Address, String> {
    match text.split('.').collect::<Vec<_>>()[..] {
        _ if text.contains('[') => {
            Err(format!("`{text}` names one instance; a rename takes the whole block, so drop the brackets"))
        }
        ["module", call, _, ..] => Err(format!(
            "`{text}` is inside `module.{call}`; drop that prefix and give the module's own directory as PATH"
        )),
        _ => text.parse(),
    }
}

/// `address` under the name that `text` gives, by itself or as a whole address.
pub fn new(address: &Address, text: &str) -> Result<Address, String> {
    let new = if text.contains('.') { old(text)? } else { address.with_name(text) };
    if new != address.with_name(new.name()) {
        Err(format!("`{new}` is not the same kind of thing as `{address}`; a rename changes only the last name"))
    } else if !is_identifier(new.name()) {
        Err(format!("`{}` is not a valid name: use letters, digits, `_` and `-`, and no digit first", new.name()))
    } else if new.kind() == Kind::Variable && RESERVED_VARIABLES.contains(&new.name()) {
        Err(format!("Terraform reserves `{}`, so no variable can have that name", new.name()))
    } else if new == *address {
        Err(format!("`{address}` has that name already"))
    } else {
        Ok(new)
    }
}
