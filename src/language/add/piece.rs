//! The code that an `add` holds, in the pieces that a module may have or lack.

use std::collections::BTreeMap;

use crate::language::pattern::params_filled;
use crate::model::{Address, Kind, Module, ProviderConfig, STATE_SETTINGS};
use crate::rewrite::{body, comments, layout};
use crate::syntax::{Attribute, Block, Item, lexer, outline};
use crate::text::{Edit, Problem, SourceFile, Span};

pub const REQUIRED_PROVIDERS: &str = "required_providers";

/// Where a piece goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Parent {
    File,
    Locals,
    Terraform,
    RequiredProviders,
}

pub struct Piece {
    pub parent: Parent,
    /// With its comments and inputs, and no indentation before its first line.
    pub code: String,
    /// The same, outlined.
    pub item: Item,
    /// The comments above the blocks that it is the first piece of, for when those are new too.
    pub headings: Vec<(Parent, String)>,
}

impl Piece {
    /// The pieces of the blocks in `holder`, which are those of `parent`.
    pub fn all_in(holder: &Block, parent: Parent, params: &BTreeMap<String, String>) -> Result<Vec<Self>, Problem> {
        let (file, mut pieces, mut end) = (&holder.file, Vec::new(), holder.braces.start + 1);
        for item in &holder.body.items {
            let own = body::carried_span(file, item.span());
            let mut above = lexer::comments(file, Span::new(end, item.span().start));
            let start = above.find(|it| file.starts_line(it.start)).map_or(item.span().start, |it| it.start);
            end = own.end;
            let inner = match (parent, item.as_block().map(Block::kind)) {
                // These are the step's own arguments.
                (Parent::File, None) => continue,
                (Parent::File, Some("locals")) => Some(Parent::Locals),
                (Parent::File, Some("terraform")) => Some(Parent::Terraform),
                (Parent::Terraform, Some(REQUIRED_PROVIDERS)) => Some(Parent::RequiredProviders),
                _ => None,
            };
            if let Some((block, inner)) = item.as_block().zip(inner) {
                let mut parts = Self::all_in(block, inner, params)?;
                let heading = layout::comment_lines(file, Span::new(start, item.span().start), "");
                parts.iter_mut().take(1).for_each(|first| first.headings.push((inner, heading.replace('\r', ""))));
                pieces.extend(parts);
                continue;
            }
            let code = layout::edited(file, Span::new(start, end), filled(item, params)?);
            let copy = outline(&SourceFile::new(&file.path, &*code))?.items.remove(0);
            pieces.push(Self { parent, code, item: copy, headings: Vec::new() });
        }
        Ok(pieces)
    }

    /// What to call it in a message.
    pub fn name(&self) -> String {
        match (self.parent, &self.item) {
            (Parent::File, Item::Block(block)) if let Some(config) = ProviderConfig::of(block) => {
                config.address().into()
            }
            (Parent::File, Item::Block(block)) => match (Address::of(block), key(block)) {
                (address, Some(key)) => format!("{address} {} {}", key.name(), key.value_text()),
                (address, None) => address.into(),
            },
            (Parent::Locals, item) => format!("local.{}", item.name()),
            (Parent::RequiredProviders, item) => format!("{REQUIRED_PROVIDERS}.{}", item.name()),
            (_, item) => item.name().to_owned(),
        }
    }

    /// Whether it is a `provider` block with no `alias`.
    pub fn is_default_provider(&self) -> bool {
        let block = self.item.as_block().filter(|_| matches!(self.parent, Parent::File));
        block.and_then(ProviderConfig::of).is_some_and(|config| config.alias.is_none())
    }

    /// Whether `module` has something in its place, whatever that says.
    pub fn is_in(&self, module: &Module) -> bool {
        let name = self.item.name();
        let mut settings = module.blocks("terraform").flat_map(|block| &block.body.items);
        match (self.parent, &self.item) {
            (Parent::File, Item::Block(block)) if Kind::of_block(block.kind()) != Kind::Other => {
                !module.declarations(&Address::of(block)).is_empty()
            }
            (Parent::File, Item::Block(block)) => {
                let key = |block| key(block).map(|key| comments::words(key.file.slice(key.value)));
                module.blocks(name).any(|other| other.label(0) == block.label(0) && key(other) == key(block))
            }
            (Parent::Locals, _) => module.locals().contains_key(name),
            (Parent::RequiredProviders, _) => lists(module).any(|list| list.body.attribute(name).is_some()),
            // A module has one place for its state.
            _ if STATE_SETTINGS.contains(&name) => module.has_own_state(),
            (_, item) => settings.any(|other| other.name() == name && label(other) == label(item)),
        }
    }
}

/// The `required_providers` blocks of `module`.
pub fn lists(module: &Module) -> impl Iterator<Item = &Block> {
    module.blocks("terraform").filter_map(|block| block.body.block(REQUIRED_PROVIDERS))
}

fn label(item: &Item) -> Option<&str> {
    Some(item.as_block()?.label(0))
}

/// The argument that tells a block from others with the same header.
fn key(block: &Block) -> Option<&Attribute> {
    block.body.attribute(match block.kind() {
        "provider" => "alias",
        "moved" | "removed" => "from",
        "import" => "to",
        _ => return None,
    })
}

/// The edits that fill in the inputs that `item` reads.
fn filled(item: &Item, params: &BTreeMap<String, String>) -> Result<Vec<Edit>, Problem> {
    match item {
        Item::Attribute(attribute) => {
            let parts = params_filled(&attribute.file, attribute.expr().map_err(Problem::clone)?, params)?;
            Ok(parts.into_iter().map(|(span, text)| Edit::replace(&attribute.file, span, text)).collect())
        }
        Item::Block(block) => {
            Ok(block.body.items.iter().map(|item| filled(item, params)).collect::<Result<Vec<_>, _>>()?.concat())
        }
    }
}
