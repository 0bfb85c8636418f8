//! What a name in a formula stands for.

use crate::model::Resource;
use crate::rewrite::code::Code;
use crate::syntax::{Block, ExprKind, Item};

#[derive(Clone)]
pub enum Term<'a> {
    Code(Code),
    /// An argument or block that is not written. As code it is `null`.
    Absent,
    Definition(&'a Resource<'a>),
    /// The content of a block that is being worked in, so its iterator is in scope.
    Inside(&'a Block),
    /// Blocks, seen from outside, with the iterators of the `dynamic` blocks that were looked into to reach them.
    Blocks {
        blocks: Vec<&'a Block>,
        out_of_scope: Vec<String>,
    },
    Fields(Vec<(&'static str, Code)>),
}

/// A value of which nothing is known.
fn unknown() -> Code {
    Code::written("unknown").placeholder()
}

impl<'a> Term<'a> {
    pub fn of(items: &[&'a Item]) -> Self {
        Self::seen_without(items, Vec::new())
    }

    fn seen_without(items: &[&'a Item], out_of_scope: Vec<String>) -> Self {
        match items {
            [] => Self::Absent,
            [Item::Attribute(attribute), ..] => {
                let value = Code::value_of(attribute);
                let is_cut_off = out_of_scope.iter().any(|iterator| value.expr().is_none() || value.reads(iterator));
                Self::Code(if is_cut_off { value.placeholder() } else { value })
            }
            _ => Self::Blocks { blocks: items.iter().filter_map(|item| item.as_block()).collect(), out_of_scope },
        }
    }

    /// `term.name`, or `None` if it is code that must be evaluated to tell.
    pub fn field(&self, name: &str) -> Option<Self> {
        let named = |block: &'a Block| block.content().into_iter().flat_map(|content| content.body.named(name));
        Some(match self {
            Self::Absent => Self::Absent,
            Self::Definition(resource) => Self::of(&resource.items(name)),
            Self::Inside(block) => Self::of(&block.body.named(name).collect::<Vec<_>>()),
            Self::Blocks { blocks, out_of_scope } => match blocks[..] {
                [block] => {
                    let own = block.is_dynamic().then(|| block.iterator().into_owned());
                    Self::seen_without(
                        &named(block).collect::<Vec<_>>(),
                        out_of_scope.iter().cloned().chain(own).collect(),
                    )
                }
                _ if blocks.iter().all(|block| named(block).next().is_none()) => Self::Absent,
                _ => Self::Code(unknown()),
            },
            Self::Fields(fields) => fields
                .iter()
                .find(|(field, _)| *field == name)
                .map_or(Self::Absent, |(_, value)| Self::Code(value.clone())),
            Self::Code(object) => {
                let ExprKind::Object(fields) = object.kind()? else { return None };
                // The last of two equal keys wins, and a computed one may be any.
                match fields.iter().rfind(|(key, _)| key.as_str().is_none_or(|key| key == name)) {
                    Some((key, value)) => key.as_str().map(|_| Self::Code(object.part(value)))?,
                    None => Self::Absent,
                }
            }
        })
    }

    /// Each of the blocks by itself, if it is known how many there are.
    pub fn each_block(&self) -> Option<Vec<Self>> {
        let Self::Blocks { blocks, out_of_scope } = self else { return None };
        let alone = |block: &&'a Block| Self::Blocks { blocks: vec![block], out_of_scope: out_of_scope.clone() };
        blocks.iter().map(|block| (!block.is_dynamic()).then(|| alone(block))).collect()
    }

    /// A block has no expression, so it gives a placeholder that tells a condition no more than is certain.
    pub fn into_code(self) -> Code {
        match (self.each_block(), self) {
            (_, Self::Code(code)) => code,
            (_, Self::Absent) => Code::null(),
            (Some(blocks), _) => Code::tuple(vec![unknown(); blocks.len()]),
            _ => unknown(),
        }
    }
}
