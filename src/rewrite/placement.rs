//! Where in a block a person would put a new argument or nested block.

use super::body::{self, BlankLines, ItemKind};
use super::layout::is_blank_line;
use crate::syntax::{Block, Item};
use crate::text::Edit;

/// The parts of a block, from top to bottom. The number is a name's position within its part.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Leading(usize),
    Argument,
    Block,
    Closing(usize),
}

/// `top` is the kind of the block that holds the item, if that is a top-level one.
fn rank(top: Option<&str>, name: &str, kind: ItemKind) -> Rank {
    const CLOSING: &[&str] = &["tags", "depends_on", "lifecycle"];
    let (leading, closing): (&[&str], &[&str]) = match top.unwrap_or_default() {
        "resource" | "data" => (&["count", "for_each", "provider"], CLOSING),
        "module" => (&["source", "version", "count", "for_each", "providers"], CLOSING),
        "provider" => (&["alias", "for_each", "version"], &[]),
        "terraform" => (&["required_version"], &[]),
        "variable" => (&["description", "type", "default", "sensitive", "nullable", "ephemeral"], &[]),
        "output" => (&["description", "type", "value", "sensitive", "ephemeral"], CLOSING),
        _ => (&[], &[]),
    };
    let among = |names: &[&str]| names.iter().position(|known| *known == name);
    let plain = if kind == ItemKind::Block { Rank::Block } else { Rank::Argument };
    among(leading).map(Rank::Leading).or(among(closing).map(Rank::Closing)).unwrap_or(plain)
}

/// Whether custom puts the argument `name` at the top of a top-level block of this kind.
pub fn comes_first(top: &str, name: &str) -> bool {
    matches!(rank(Some(top), name, ItemKind::Argument), Rank::Leading(_))
}

/// Adds `code`, which sets `name`, to `block`.
pub(crate) fn add(block: &Block, is_top_level: bool, name: &str, code: &str, kind: ItemKind) -> Vec<Edit> {
    let (top, items) = (is_top_level.then(|| block.kind()), &block.body.items);
    let rank_of = |item: &Item| rank(top, item.name(), item.as_block().map_or(ItemKind::Argument, |_| ItemKind::Block));
    let is_long = |item: &Item| item.as_block().is_some() || !block.file.on_one_line(item.span());
    let (own, is_tall) = (rank(top, name, kind), code.contains('\n'));
    // A meta-argument that is written far down says nothing of where the arguments begin.
    let opening = || items.iter().take_while(|item| matches!(rank_of(item), Rank::Leading(_)));
    let anchor = match own {
        Rank::Leading(_) => items.iter().rfind(|item| rank_of(item) <= own),
        Rank::Argument => {
            let above_blocks = items.iter().take_while(|item| rank_of(item) != Rank::Block);
            let plain: Vec<_> = above_blocks.filter(|item| rank_of(item) == own).collect();
            let likeness = |item: &&Item| (!is_tall && !is_long(item), shared_words(item.name(), name));
            let nearest = if is_tall { plain.last().copied() } else { plain.into_iter().max_by_key(likeness) };
            nearest.or_else(|| opening().last())
        }
        _ => items.iter().rfind(|item| (Rank::Argument..=own).contains(&rank_of(item))).or_else(|| opening().last()),
    };
    let position = anchor.and_then(|anchor| items.iter().position(|item| std::ptr::eq(item, anchor)));
    let next = items.get(position.map_or(0, |position| position + 1));
    // Variables and outputs are written as one paragraph.
    let is_compact = matches!(top, Some("variable" | "output"));
    // So is a nested block, such as `lifecycle` or `required_providers`, unless it shows otherwise.
    let is_set_off = |item: &Item| is_blank_line(&block.file, block.file.next_line_start(item.span().end));
    let is_dense = !is_top_level && !items.iter().any(is_set_off);
    let is_apart = |other: &Item| match (own, rank_of(other)) {
        _ if kind == ItemKind::Block || other.as_block().is_some() => true,
        (Rank::Leading(_), Rank::Leading(_)) => is_tall && !is_compact,
        (Rank::Argument, Rank::Argument) if is_dense => false,
        (Rank::Argument, Rank::Argument) => {
            is_tall || is_long(other) && anchor.is_some_and(|it| std::ptr::eq(it, other))
        }
        (Rank::Closing(_), _) | (_, Rank::Closing(_)) => true,
        _ => !is_compact,
    };
    // What stood together stays together.
    let splits = |next: &Item| is_apart(next) && (is_tall || anchor.is_none_or(is_apart));
    body::insert(
        block,
        anchor,
        code,
        BlankLines { before: anchor.is_some_and(is_apart), after: next.is_some_and(splits) },
    )
}

/// How many words two names start with in common, as `backup_window` and `backup_retention_period` do.
fn shared_words(one: &str, other: &str) -> usize {
    one.split('_').zip(other.split('_')).take_while(|(one, other)| one == other).count()
}
