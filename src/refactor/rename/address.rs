//! What can be renamed, and how it is written on the command line.

use std::fmt;

use crate::model::Module;
use crate::syntax::{Block, is_identifier};
use crate::text::Location;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Resource(String),
    Data(String),
    Ephemeral(String),
    Module,
    Local,
    Variable,
    Output,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub kind: Kind,
    pub name: String,
}

use crate::model::RESERVED_VARIABLES;

impl Address {
    pub fn parse(text: &str) -> Result<Self, String> {
        let words: Vec<_> = text.split('.').collect();
        let kind = match words[..] {
            _ if text.contains('[') => {
                return Err(format!(
                    "`{text}` names one instance; a rename takes the whole block, so drop the brackets"
                ));
            }
            ["module", call, _, ..] => {
                return Err(format!(
                    "`{text}` is inside `module.{call}`; drop that prefix and give the module's own directory as PATH"
                ));
            }
            ["var" | "variable", _] => Kind::Variable,
            ["local" | "locals", _] => Kind::Local,
            ["output", _] => Kind::Output,
            ["module", _] => Kind::Module,
            ["data", type_name, _] => Kind::Data(type_name.to_owned()),
            ["ephemeral", type_name, _] => Kind::Ephemeral(type_name.to_owned()),
            ["resource", type_name, _] | [type_name, _] if !["data", "ephemeral", "resource"].contains(&type_name) => {
                Kind::Resource(type_name.to_owned())
            }
            _ => {
                return Err(format!(
                    "`{text}` is not an address; expected TYPE.NAME, data.TYPE.NAME, module.NAME, local.NAME, var.NAME \
                     or output.NAME"
                ));
            }
        };
        Ok(Self { kind, name: words[words.len() - 1].to_owned() })
    }

    /// This address under the name that `text` gives, by itself or as a whole address.
    pub fn renamed(&self, text: &str) -> Result<Self, String> {
        let new = if text.contains('.') { Self::parse(text)? } else { Self { name: text.to_owned(), ..self.clone() } };
        if new.kind != self.kind {
            Err(format!("`{new}` is not the same kind of thing as `{self}`; a rename changes only the last name"))
        } else if !is_identifier(&new.name) {
            Err(format!("`{}` is not a valid name: use letters, digits, `_` and `-`, and no digit first", new.name))
        } else if new.kind == Kind::Variable && RESERVED_VARIABLES.contains(&new.name.as_str()) {
            Err(format!("Terraform reserves `{}`, so no variable can have that name", new.name))
        } else if new == *self {
            Err(format!("`{self}` has that name already"))
        } else {
            Ok(new)
        }
    }

    /// The names between the dots of a reference.
    pub fn words(&self) -> Vec<&str> {
        match &self.kind {
            Kind::Resource(type_name) => vec![type_name, &self.name],
            Kind::Data(type_name) => vec!["data", type_name, &self.name],
            Kind::Ephemeral(type_name) => vec!["ephemeral", type_name, &self.name],
            Kind::Module => vec!["module", &self.name],
            Kind::Local => vec!["local", &self.name],
            Kind::Variable => vec!["var", &self.name],
            Kind::Output => vec!["output", &self.name],
        }
    }

    /// Whether state records objects under this address, so that a new name needs a `moved` block.
    pub fn is_in_state(&self) -> bool {
        matches!(self.kind, Kind::Resource(_) | Kind::Module)
    }

    /// Each place that declares or overrides this address: the name, and the block that it is in.
    pub fn declarations<'m>(&self, module: &'m Module) -> Vec<(Location, &'m Block)> {
        let blocks = module.files_mentioning(&self.name).flat_map(|file| file.body().blocks());
        let declared = blocks.flat_map(|block| self.kind.declared_in(block));
        declared.filter(|(name, _)| name.text() == self.name).collect()
    }
}

impl Kind {
    /// The names of this kind that a top-level block declares.
    pub fn declared_in<'m>(&self, block: &'m Block) -> Vec<(Location, &'m Block)> {
        let label = match (self, block.kind()) {
            (Self::Local, "locals") => {
                return block.body.items.iter().map(|item| (item.name_location(), block)).collect();
            }
            (Self::Data(_), "check") => return block.body.blocks().flat_map(|inner| self.declared_in(inner)).collect(),
            (Self::Resource(type_name), "resource")
            | (Self::Data(type_name), "data")
            | (Self::Ephemeral(type_name), "ephemeral") => block.labels.get(1).filter(|_| block.label(0) == type_name),
            (Self::Module, "module") | (Self::Variable, "variable") | (Self::Output, "output") => block.labels.first(),
            _ => None,
        };
        label.map(|label| (Location::new(&block.file, label.inner(&block.file)), block)).into_iter().collect()
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.words().join("."))
    }
}
