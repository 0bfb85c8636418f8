//! Moves what is written at one site of a `rename`: to another name, out of blocks, and into blocks.

use super::iterator::out_of_dynamic;
use super::widen::widen;
use crate::language::emit::{Bindings, Term, is_not_null};
use crate::language::objects::ObjectSite;
use crate::language::readers::Move;
use crate::language::sensitivity::new_mark;
use crate::language::site::{self, Site};
use crate::language::step::Replacement;
use crate::language::subject::Subject;
use crate::model::schema::Shape;
use crate::prose::excerpt;
use crate::rewrite::body::{self, ItemKind};
use crate::rewrite::code::Code;
use crate::rewrite::layout;
use crate::syntax::{Attribute, Block, Item, lexer};
use crate::text::{Edit, Span};

pub struct Relocated {
    pub edits: Vec<Edit>,
    pub summary: String,
    /// It is in a block that exists only where it is set.
    pub is_guarded: bool,
    pub cost: Option<String>,
}

impl Relocated {
    fn new(edits: Vec<Edit>, summary: String) -> Self {
        Self { edits, summary, is_guarded: false, cost: None }
    }

    fn dropped(holder: &Block, gone: impl IntoIterator<Item = Span>, why: &str) -> Self {
        Self::new(
            body::remove(holder, gone).into_iter().map(Edit::discarding).collect(),
            format!("remove it, as {why}"),
        )
    }
}

/// The summary of a change that writes `code`.
pub fn writing(code: &str) -> String {
    format!("write `{}`", excerpt(code))
}

/// What is written at the destination, with no indentation.
struct NewItem {
    code: String,
    kind: ItemKind,
    /// The value, if it is an argument.
    value: Option<Code>,
    /// The condition under which it sets anything. Otherwise the blocks made for it must not exist.
    is_set: Option<Code>,
}

pub const NEEDS_BLOCK: &str = "its value would come from a block, or from something that is not set";

/// `is_exclusive` says that the old and the new path cannot both have a value. `Err` says why not.
pub fn relocate(
    subject: &Subject,
    site: &Site,
    path: Move,
    value: Option<&Replacement>,
    is_exclusive: bool,
) -> Result<Relocated, String> {
    let (bindings, name, holder) = (site.bindings(subject), &path.to[path.to.len() - 1], site.holder());
    let writes_blocks = matches!(value, Some(Replacement::Blocks { .. }));
    let is_touched =
        |layer: &&Block| [&path.from[0], &path.to[0]].iter().any(|name| layer.body.named(name).next().is_some());
    if let Some(layer) = subject.resource.overrides.iter().copied().find(is_touched).filter(|_| !path.is_in_place()) {
        return Err(format!("it is overridden at {}", layer.header()));
    }
    if path.is_in_place() && !writes_blocks {
        return in_place(subject, site, name, value, is_exclusive);
    }
    let depth = path.shared_depth();
    let (source, gone) = emptied(site, depth)?;
    let new = new_item(subject, &bindings, site, path, value)?;
    // Comments that stood in what goes, and that the new item does not hold, stand by it.
    let spans: Vec<_> = gone.iter().map(|&span| body::carried_span(&holder.file, span)).collect();
    let mut comments: Vec<_> = spans.iter().flat_map(|&span| lexer::comments(&holder.file, span)).collect();
    comments.retain(|&span| !new.code.contains(holder.file.text(span).lines().next().unwrap_or_default().trim_end()));
    let parents: String = path.to[..path.to.len() - 1].iter().map(|parent| format!("{parent}.")).collect();
    let summary = writing(&(parents + &new.code));
    let is_never_set = new.is_set.as_ref().is_some_and(|is_set| is_set.text() == "false");
    if new.code.is_empty() || is_never_set {
        return Ok(Relocated::dropped(source, gone, "it holds nothing"));
    }

    let (mut edits, mut values) = (Vec::new(), Vec::new());
    let (mut target, mut missing) = (site.holder_at(depth), &path.to[depth..path.to.len() - 1]);
    let stays = |item: &&Item| !gone.contains(&item.span());
    while let [next, rest @ ..] = missing {
        let block = match target.body.named(next).filter(stays).collect::<Vec<_>>()[..] {
            [] => break,
            [Item::Block(block)] => block,
            _ => return Err(format!("`{next}` is not written as one block")),
        };
        let content = block.content().unwrap_or(block);
        if block.is_dynamic() {
            let widened = widen(&bindings, block, new.is_set.as_ref())
                .ok_or_else(|| format!("`{next}` is a `dynamic` block, which may make no block or several"))?;
            edits.push(widened.for_each);
            values.extend(widened.values.into_iter().map(|(attribute, value)| (content, attribute, value)));
        }
        (target, missing) = (content, rest);
    }
    let is_in_the_way = |taken: &&Item| missing.is_empty() && !(writes_blocks && taken.as_block().is_some());
    let taken = target.body.named(name).find(stays).filter(is_in_the_way);
    let guarded = values.extract_if(.., |(_, old, _)| taken.is_some_and(|taken| taken.span() == old.span())).last();
    edits.extend(values.iter().flat_map(|(holder, old, new)| body::replace_value(holder, old, &new.text())));
    if let Some(taken) = taken {
        let (Item::Attribute(other), Some(moved), true) = (taken, new.value, is_exclusive) else {
            return Err(format!("`{name}` is already set at {}", taken.name_location()));
        };
        let (value, cost) = either(subject, moved, guarded.map_or_else(|| Code::value_of(other), |(.., value)| value));
        edits.extend(merge(source, &spans, target, other, &value));
        return Ok(Relocated { edits, summary, is_guarded: false, cost });
    }
    // In a block that is made for it, those that followed it still can, with no other item to seem to be about.
    let end = site.items[site.items.len() - 1].span().end;
    let (below, above): (Vec<_>, Vec<_>) =
        comments.into_iter().partition(|span| !missing.is_empty() && span.start >= end);
    let text = |span| holder.file.text(span).into_owned();
    let lines = above.into_iter().map(text).chain([new.code.clone()]).chain(below.into_iter().map(text));
    let mut code = lines.collect::<Vec<_>>().join("\n");
    for (index, parent) in missing.iter().enumerate().rev() {
        code = match new.is_set.clone().filter(|_| index == 0) {
            Some(is_set) => bindings.guarded(parent, is_set, &code),
            None => layout::block(parent, &code, layout::indent_unit(&holder.file)),
        };
    }
    let kind = if missing.is_empty() { new.kind } else { ItemKind::Block };
    let is_guarded = new.is_set.is_some() && !(missing.is_empty() && edits.is_empty());
    edits.extend(body::transfer(source, &spans, target, &code, kind));
    Ok(Relocated { edits, summary, is_guarded, cost: None })
}

/// The path of the outermost block that `path` moves into, and that the code may not make.
pub fn absent_parent<'a>(subject: &Subject, path: Move<'a>) -> Option<&'a [String]> {
    let may_lack = |site: &Site| site.items.iter().filter_map(|item| item.as_block()).all(Block::is_dynamic);
    let mut parents = (path.shared_depth() + 1..path.to.len()).map(|length| &path.to[..length]);
    parents.find(|parent| site::of_path(subject.resource, parent).iter().any(may_lack))
}

/// [`relocate`] for a field of an object, which can only get another name and value where it is.
pub fn rename_field(
    subject: &Subject,
    site: &ObjectSite,
    path: Move,
    value: Option<&Replacement>,
) -> Result<Relocated, String> {
    let (from, to) = (&path.from[path.from.len() - 1], &path.to[path.to.len() - 1]);
    let new = match value {
        None if path.is_in_place() => None,
        Some(Replacement::Value(formula)) if path.is_in_place() => {
            Some(site.bindings(subject).converted(formula).ok_or(NEEDS_BLOCK)?)
        }
        _ => return Err("it is a field of a value that is written with `=`, and would have to leave that".to_owned()),
    };
    if let Some(taken) = site.value.key_location(to) {
        return Err(format!("`{to}` is already set at {taken}"));
    }
    let converted = new.iter().filter_map(|new| site.value.set(from, new)).flatten();
    let edits = converted.chain(site.value.rename(from, to)).collect();
    let written = new.or(site.old()).map_or(to.clone(), |value| format!("{to} = {}", value.text()));
    Ok(Relocated::new(edits, writing(&written)))
}

/// Takes `gone` out of `source`, and gives `value` and the comments from there to `other`, which is in `target`.
fn merge(source: &Block, gone: &[Span], target: &Block, other: &Attribute, value: &Code) -> Vec<Edit> {
    let code = format!("{} = {}", other.name(), value.text());
    let comments = gone.iter().flat_map(|&span| lexer::comments(&source.file, span)).map(|span| source.file.text(span));
    let above: String = comments.filter(|comment| !code.contains(&**comment)).map(|it| format!("{it}\n")).collect();
    [body::remove(source, gone.iter().copied()), body::replace(target, other.span(), &(above + &code))].concat()
}

/// Whichever of the two is not null, and what that costs.
fn either(subject: &Subject, moved: Code, other: Code) -> (Code, Option<String>) {
    if moved.is_literal() || other.is_null() {
        return (moved, None);
    }
    let cost = new_mark(subject, &moved, &other).or_else(|| new_mark(subject, &other, &moved));
    (Code::conditional(moved.clone().not_null(), moved, other), cost)
}

fn in_place(
    subject: &Subject,
    site: &Site,
    name: &str,
    value: Option<&Replacement>,
    is_exclusive: bool,
) -> Result<Relocated, String> {
    let (holder, bindings) = (site.holder(), site.bindings(subject));
    let new = match (value, Term::of(&site.items)) {
        (Some(Replacement::Value(code)), _) => Some(bindings.converted(code).ok_or(NEEDS_BLOCK)?),
        (_, Term::Code(old)) => Some(old),
        _ => None,
    };
    if let Some(taken) = holder.body.named(name).next() {
        let says_the_same =
            |new: &Code| new.is_null() || matches!(Term::of(&[taken]), Term::Code(set) if set.text() == new.text());
        if let (Item::Attribute(other), Some(moved)) =
            (taken, new.clone().filter(|new| is_exclusive && !says_the_same(new)))
        {
            let (value, cost) = either(subject, moved, Code::value_of(other));
            let gone: Vec<_> = site.items.iter().map(|item| body::carried_span(&holder.file, item.span())).collect();
            let summary = writing(&format!("{name} = {}", value.text()));
            return Ok(Relocated { cost, ..Relocated::new(merge(holder, &gone, holder, other, &value), summary) });
        }
        new.filter(says_the_same).ok_or_else(|| format!("`{name}` is already set at {}", taken.name_location()))?;
        return Ok(Relocated::dropped(holder, site.items.iter().map(|item| item.span()), &format!("`{name}` is set")));
    }
    let edits = match (&site.items[..], &new) {
        ([Item::Attribute(old)], Some(new)) if value.is_some() => {
            body::replace(holder, old.span(), &format!("{name} = {}", new.text()))
        }
        (_, Some(_)) if value.is_some() => return Err("it is written more than once, or as a block".to_owned()),
        (items, _) => items.iter().flat_map(|item| renamed(item, name)).collect(),
    };
    Ok(Relocated::new(edits, writing(&new.map_or(name.to_owned(), |new| format!("{name} = {}", new.text())))))
}

/// The edits that give `item` another name. A `dynamic` block keeps the name of its iterator.
fn renamed(item: &Item, name: &str) -> Vec<Edit> {
    let mut edits = vec![Edit::replace(item.file(), item.name_location().span, name)];
    if let Some(block) =
        item.as_block().filter(|block| block.is_dynamic() && block.body.attribute("iterator").is_none())
        && block.content().is_some_and(|content| block.file.text(content.braces).contains(item.name()))
    {
        edits.extend(body::add_attribute(block, &format!("iterator = {}", item.name())));
    }
    edits
}

/// What goes: the items, or the outermost block below `depth` that holds nothing else. With it, the block it is in.
fn emptied<'a>(site: &Site<'a>, depth: usize) -> Result<(&'a Block, Vec<Span>), String> {
    let mut gone = (site.holder(), site.items.iter().map(|item| item.span()).collect::<Vec<_>>());
    for level in (depth + 1..site.chain.len()).rev() {
        let (block, parent) = (site.chain[level], site.holder_at(level - 1));
        if parent.body.named(block.name()).count() > 1 {
            return Err(format!("`{}` is written more than once", block.name()));
        }
        if std::ptr::eq(gone.0, site.holder_at(level)) && gone.0.body.items.len() == gone.1.len() {
            gone = (parent, vec![block.span()]);
        }
    }
    Ok(gone)
}

fn new_item(
    subject: &Subject,
    bindings: &Bindings,
    site: &Site,
    path: Move,
    value: Option<&Replacement>,
) -> Result<NewItem, String> {
    let (depth, name) = (path.shared_depth(), &path.to[path.to.len() - 1]);
    let not_null = |value: &Code| match value.is_null() {
        true => Some(Code::bool(false)),
        false => subject.pass.may_be_null(value).then(|| is_not_null(value)),
    };
    // An empty collection set nothing, and a block that held only that would be new to the provider.
    let next_parent = path.to[depth..path.to.len() - 1].first();
    let has_parent = |name: &String| site.holder_at(depth).body.block(name).is_some();
    let needs_elements = next_parent.is_some_and(|parent| !has_parent(parent))
        && value.is_none()
        && site.old_field(subject).is_some_and(|old| old.shape.element().is_some());
    let left = match site.chain[depth + 1..].iter().filter(|block| block.is_dynamic()).collect::<Vec<_>>()[..] {
        [] => None,
        [block] => Some((*block, block.body.attribute("for_each").ok_or("a `dynamic` block lacks `for_each`")?)),
        _ => return Err("it is inside two `dynamic` blocks".to_owned()),
    };
    let file = &site.holder().file;
    let value = match (value, Term::of(&site.items)) {
        (Some(Replacement::Value(code)), _) => bindings.converted(code).ok_or(NEEDS_BLOCK)?,
        (None, Term::Code(old)) => old,
        (template, old) => {
            let one = |item: &&Item| block_code(subject, site, item, name, template, left);
            let blocks: Vec<_> = site.items.iter().map(one).collect::<Result<_, _>>()?;
            let is_set = if let Term::Code(old) = old { not_null(&old) } else { None };
            return Ok(NewItem { code: blocks.join("\n\n"), kind: ItemKind::Block, value: None, is_set });
        }
    };
    let value = match left {
        Some((block, for_each)) => out_of_dynamic(&value, &block.iterator(), Code::value_of(for_each))
            .ok_or("it is in a `dynamic` block, and cannot be read from outside it")?,
        None => value,
    };
    let end = site.items[0].span().end;
    let beside = layout::trailing_end(file, end)
        .map(|line_end| file.text(Span::new(layout::skip_comma(file, end), line_end)))
        .unwrap_or_default();
    let beside = if beside.trim().is_empty() { String::new() } else { format!(" {}", beside.trim()) };
    Ok(NewItem {
        code: format!("{name} = {}{beside}", value.text()),
        kind: ItemKind::Argument,
        is_set: if needs_elements { bindings.has_elements(&value) } else { not_null(&value) },
        value: Some(value),
    })
}

/// One item as a block called `name`: itself, or the template filled from it. `left` is a `dynamic` block that it leaves.
fn block_code(
    subject: &Subject,
    site: &Site,
    item: &Item,
    name: &str,
    template: Option<&Replacement>,
    left: Option<(&Block, &Attribute)>,
) -> Result<String, String> {
    let (file, block) = (item.file(), item.as_block());
    let content = block.and_then(Block::content);
    let bindings = site.bindings(subject);
    let bindings = content.map_or(bindings.clone(), |content| bindings.with("old", Term::Inside(content)));
    let own =
        block.filter(|block| block.is_dynamic()).and_then(|block| Some((block, block.body.attribute("for_each")?)));
    let is_repeated = matches!(template, Some(Replacement::Blocks { for_each: Some(_), .. }));
    // The argument made a list of a set that it was given, but in `for_each` the key of a set is its element.
    let is_numbered =
        matches!(template, Some(Replacement::Blocks { content, .. }) if is_repeated && content.reads_key());
    let old = item.as_attribute().map(Code::value_of).filter(|old| is_numbered && !subject.pass.is_list(old));
    let bindings = match old.filter(|_| site.old_field(subject).is_some_and(|old| matches!(old.shape, Shape::List(_))))
    {
        Some(old) => bindings.with("old", Term::Code(Code::call("tolist", [old]))),
        None => bindings,
    };
    let nullable = item.as_attribute().map(Code::value_of).filter(|old| !is_repeated && subject.pass.may_be_null(old));
    let items = || match (template, content) {
        (Some(Replacement::Blocks { content, .. }), _) => bindings.items(content).ok_or(NEEDS_BLOCK),
        (_, Some(content)) => Ok(items_of(content)),
        _ => Err("it cannot be made `dynamic`"),
    };
    match (left, own, nullable, template) {
        (None, None, Some(old), _) => Ok(bindings.guarded(name, is_not_null(&old), &items()?)),
        (None, None, None, Some(template)) => Ok(bindings.write(name, template).ok_or(NEEDS_BLOCK)?),
        (None, _, _, None) => Ok(layout::edited(file, body::carried_span(file, item.span()), renamed(item, name))),
        (Some((block, for_each)), None, None, _) | (None, Some((block, for_each)), ..) if !is_repeated => {
            let items = items()?;
            let iterator = Some(block.iterator().into_owned()).filter(|iterator| items.contains(iterator));
            let iterator = iterator.unwrap_or_else(|| bindings.unused_name(name));
            Ok(bindings.dynamic(name, &Code::value_of(for_each), &iterator, &items))
        }
        _ => Err("it would need one `dynamic` block inside another".to_owned()),
    }
}

/// What is between a block's braces, with no indentation.
pub fn items_of(block: &Block) -> String {
    let inside = layout::lift(&block.file, Span::new(block.braces.start + 1, block.braces.end - 1));
    layout::reindent(&inside, layout::indent_unit(&block.file), "").trim().to_owned()
}
