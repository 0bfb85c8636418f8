//! The arguments of one block in a codemod file, checked and typed.

use crate::eval;
use crate::prose::{did_you_mean, series};
use crate::syntax::{Attribute, Block, Expr, ExprKind, Item};
use crate::text::Problem;

pub struct Fields<'a>(&'a Block);

impl<'a> Fields<'a> {
    /// Checks that `block` has only these arguments, each once, and these kinds of block.
    pub fn of(block: &'a Block, arguments: &[&str], blocks: &[&str]) -> Result<Self, Problem> {
        for item in &block.body.items {
            let name = item.as_block().map_or(item.name(), Block::kind);
            let all = || arguments.iter().chain(blocks).copied();
            let mistake = match item {
                Item::Attribute(_) if blocks.contains(&name) => format!("`{name}` is a block; write it with no `=`"),
                Item::Block(_) if arguments.contains(&name) => format!("`{name}` is an argument; write `{name} = ...`"),
                _ if !all().any(|known| known == name) => {
                    let hint = Some(did_you_mean(name, all())).filter(|hint| !hint.is_empty());
                    format!(
                        "`{}` has no `{name}`{}",
                        block.kind(),
                        hint.unwrap_or_else(|| format!("; it takes {}", series(all())))
                    )
                }
                Item::Attribute(attribute)
                    if block.body.attribute(name).is_some_and(|first| first.value != attribute.value) =>
                {
                    format!("`{name}` is set twice")
                }
                _ => continue,
            };
            return Err(item.name_location().problem(mistake));
        }
        Ok(Self(block))
    }

    pub fn get(&self, key: &str) -> Option<&'a Attribute> {
        self.0.body.attribute(key)
    }

    pub fn missing(&self, key: &str) -> Problem {
        self.0.header().problem(format!("`{}` needs `{key}`", self.0.kind()))
    }

    pub fn required(&self, key: &str) -> Result<&'a Attribute, Problem> {
        self.get(key).ok_or_else(|| self.missing(key))
    }

    /// The value of `key`, if it is set, through `convert`, which gives nothing for a value that is not `wanted`.
    pub fn typed<T>(
        &self,
        key: &str,
        wanted: &str,
        convert: impl FnOnce(&'a Attribute) -> Option<T>,
    ) -> Result<Option<T>, Problem> {
        let converted = |attribute: &'a Attribute| {
            convert(attribute).ok_or_else(|| attribute.location().problem(format!("`{key}` must be {wanted}")))
        };
        self.get(key).map(converted).transpose()
    }

    pub fn string(&self, key: &str) -> Result<Option<String>, Problem> {
        self.typed(key, "a string", |value| {
            value.string().or_else(|| Some(value.expr().ok()?.as_str()?.trim().to_owned()))
        })
    }

    pub fn strings(&self, key: &str) -> Result<Vec<String>, Problem> {
        self.typed(key, "a list of strings", |value| eval::constant(value.expr().ok()?).as_strings())
            .map(Option::unwrap_or_default)
    }

    pub fn flag(&self, key: &str) -> Result<bool, Problem> {
        self.typed(key, "true or false", |value| value.value_text().parse().ok()).map(Option::unwrap_or_default)
    }

    pub fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<Option<T>, Problem> {
        let wanted = choices.iter().map(|(name, _)| format!("{name:?}")).collect::<Vec<_>>().join(" or ");
        self.typed(key, &wanted, |value| {
            value.string().and_then(|text| choices.iter().find(|(name, _)| *name == text)).map(|(_, choice)| *choice)
        })
    }

    pub fn object(&self, key: &str) -> Result<Vec<(String, &'a Expr)>, Problem> {
        let fields = |value: &'a Attribute| match &value.expr().ok()?.kind {
            ExprKind::Object(fields) => {
                fields.iter().map(|(name, value)| Some((name.as_str()?.to_owned(), value))).collect()
            }
            _ => None,
        };
        self.typed(key, "an object, `{ name = ... }`", fields).map(Option::unwrap_or_default)
    }
}
