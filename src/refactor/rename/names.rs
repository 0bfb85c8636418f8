//! The two names on the command line.

use super::Rename;
use crate::model::state::Key;
use crate::model::{Address, Kind, RESERVED_VARIABLES};
use crate::syntax::{is_identifier, unquote};

pub fn read(old: &str, new: &str) -> Result<Rename, String> {
    let Some((block, key)) = instance(old) else {
        let old = address(old)?;
        return Ok(Rename { new: renamed(&old, new)?, old, keys: None });
    };
    let block = address(block)?;
    if !matches!(block.kind(), Kind::Resource | Kind::Data | Kind::Module) {
        return Err(format!("`{block}` is no resource, data source or module call, so drop the brackets"));
    }
    let new_key = match (instance(new), &key) {
        (Some((same, key)), _) if address(same)? == block => key,
        (Some(_), _) => return Err(format!("`{new}` is in another block; rename the block and the key one at a time")),
        (None, Key::Index(_)) => key_in(new),
        (None, Key::Name(_)) => Key::Name(unquote(new).unwrap_or_else(|| new.to_owned())),
    };
    if new_key == key {
        return Err(format!("`{old}` has that key already"));
    }
    Ok(Rename { old: block.clone(), new: block, keys: Some([key, new_key]) })
}

/// What stands before the brackets at the end of `text`, and the key in them.
fn instance(text: &str) -> Option<(&str, Key)> {
    let (block, key) = text.strip_suffix(']')?.split_once('[')?;
    (unquote(key).is_some() || !key.contains(['[', '"'])).then(|| (block, key_in(key)))
}

/// A shell may have taken the quotes.
fn key_in(text: &str) -> Key {
    text.parse().map_or_else(|_| Key::Name(unquote(text).unwrap_or_else(|| text.to_owned())), Key::Index)
}

fn address(text: &str) -> Result<Address, String> {
    match text.split('.').collect::<Vec<_>>()[..] {
        ["module", call, _, ..] => Err(format!(
            "`{text}` is inside `module.{call}`; drop that prefix and give the module's own directory as PATH"
        )),
        _ if text.contains('[') => {
            Err(format!("`{text}` is not an address; a key goes last, as in 'TYPE.NAME[\"key\"]'"))
        }
        ["provider", name, alias] => Ok(Address::new(Kind::Other, &format!("provider.{name}"), alias)),
        ["provider", _] => Err(format!("`{text}` has no alias to rename; expected provider.NAME.ALIAS")),
        _ => text.parse(),
    }
}

/// `old` under the name that `text` gives, by itself or as a whole address.
fn renamed(old: &Address, text: &str) -> Result<Address, String> {
    if instance(text).is_some() {
        return Err(format!("`{text}` names one instance; give the old key too, or drop the brackets"));
    }
    let new = if text.contains('.') { address(text)? } else { old.with_name(text) };
    if new != old.with_name(new.name()) {
        Err(format!("`{new}` is not the same kind of thing as `{old}`; a rename changes only the last name"))
    } else if !is_identifier(new.name()) {
        Err(format!("`{}` is not a valid name: use letters, digits, `_` and `-`, and no digit first", new.name()))
    } else if new.kind() == Kind::Variable && RESERVED_VARIABLES.contains(&new.name()) {
        Err(format!("Terraform reserves `{}`, so no variable can have that name", new.name()))
    } else if new == *old {
        Err(format!("`{old}` has that name already"))
    } else {
        Ok(new)
    }
}
