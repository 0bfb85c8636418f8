//! The resources of an `extract` with `each`: one for each block or element, and the one that lists them all.

use std::collections::HashSet;
use std::iter::repeat;

use super::iterator::{Rebinding, switched_on};
use super::part::Part;
use super::plannable::{Need, is_known};
use super::presence::{is_set, presence};
use crate::language::emit::{Bindings, Term};
use crate::language::formula::Formula;
use crate::language::sensitivity::is_sensitive;
use crate::language::step::{Exclusive, Extract};
use crate::language::subject::Subject;
use crate::rewrite::code::{Code, For, Piece, unused_name};
use crate::rewrite::repetition::Repetition;
use crate::rewrite::{List, body, comments, layout};
use crate::syntax::{Access, Attribute, BinaryOperator, Block, Expr, ExprKind, Item};
use crate::text::Span;

const UNKNOWN_KEYS: &str = "which ones there are may not be known when Terraform plans, as `for_each` demands";
const AS_A_WHOLE: &str = "it reads an iterator, `each` or `count` as a whole, or has a comment outside `content`";

pub struct Members<'a, 'm> {
    pub subject: &'a Subject<'a, 'm>,
    pub extract: &'a Extract,
    pub each: &'a Formula,
}

/// A collection that is not written out, and the key that each element gets.
struct Looped {
    iterator: String,
    collection: Code,
    key: Code,
}

impl<'a> Members<'a, '_> {
    pub fn parts(&self, items: &[&'a Item]) -> Result<Vec<Part<'a>>, String> {
        let (mut parts, mut as_written) = (Vec::new(), None);
        for item in items {
            match (item, &self.extract.exclusive) {
                (Item::Block(block), _) => parts.extend(self.of_block(item, block)?),
                (Item::Attribute(attribute), exclusive) => match self.of_elements(attribute) {
                    Err(_) if exclusive.as_ref().is_some_and(|it| it.suffices) => {
                        as_written = Some(Code::value_of(attribute))
                    }
                    elements => parts.extend(elements?),
                },
            }
        }
        for index in 0..parts.len() {
            let type_name = &self.extract.target.type_name;
            let is_taken = |name: &str| {
                parts[..index].iter().any(|part| part.name == name)
                    || self.subject.pass.definition(&format!("{type_name}.{name}")).is_some()
            };
            parts[index].name = unused_name(&parts[index].name, is_taken);
        }
        if let Some(exclusive) = &self.extract.exclusive {
            let list = as_written.map_or_else(|| self.listed(&parts, exclusive), Ok)?;
            let part = Part::like_source(self.subject, &exclusive.target, presence(self.subject, items)?);
            parts.push(Part { arguments: vec![format!("{} = {}", exclusive.list, list.text())], ..part });
        }
        Ok(parts)
    }

    fn key(&self, old: Term) -> Option<Code> {
        Bindings::new(self.subject).with("old", old).value(self.each).filter(|key| !key.is_null())
    }

    /// One for each instance of the source, named after `key`.
    fn single(&self, key: &Code, condition: Option<Code>) -> Part<'a> {
        let part = Part::like_source(self.subject, &self.extract.target, condition);
        let suffix = key.expr().and_then(slug).filter(|slug| *slug != part.name);
        Part { name: suffix.map_or_else(|| part.name.clone(), |slug| format!("{}_{slug}", part.name)), ..part }
    }

    /// Nothing for an empty block, which only says that there are none.
    fn of_block(&self, item: &'a Item, block: &'a Block) -> Result<Option<Part<'a>>, String> {
        let Some(content) = block.content().filter(|content| !content.body.items.is_empty()) else { return Ok(None) };
        let key = self
            .key(Term::Inside(content))
            .ok_or_else(|| format!("one has no `{}`", self.each.text().replace("old.", "")))?;
        let carried = body::carried_span(&block.file, block.span());
        let (above, whole) = (Span::new(carried.start, block.span().start), Span::new(block.span().start, carried.end));
        let heading = layout::lift(&block.file, above).trim_end_matches([' ', '\t']).to_owned();
        let Some(for_each) = block.body.attribute("for_each").filter(|_| block.is_dynamic()) else {
            // The provider left out a block with an argument that was unset.
            let conditions = content.body.items.iter().map(|inner| presence(self.subject, &[inner]));
            let conditions = conditions.collect::<Result<Vec<_>, _>>()?.into_iter().flatten();
            let part = self.single(&key, conditions.reduce(|all, next| all.binary(BinaryOperator::And, next)));
            return Ok(Some(Part { heading, blocks: vec![layout::lift(&block.file, whole)], ..part }));
        };
        if let Some(plain) = switched_on(block, whole) {
            return Ok(Some(Part {
                heading,
                blocks: vec![plain],
                ..self.single(&key, presence(self.subject, &[item])?)
            }));
        }
        let looped = Looped { iterator: block.iterator().into_owned(), collection: Code::value_of(for_each), key };
        let part = self.looped(&looped, &block.file.text(content.braces))?;
        Ok(Some(Part { heading, blocks: vec![part.rebinding.plain(block, whole).ok_or(AS_A_WHOLE)?], ..part }))
    }

    fn of_elements(&self, attribute: &Attribute) -> Result<Vec<Part<'a>>, String> {
        let (list, pass) = (Code::value_of(attribute), self.subject.pass);
        let with = |part: Part<'a>, value: &Code| Part {
            arguments: vec![format!("{} = {}", attribute.name(), value.text())],
            ..part
        };
        let key = |element: &Code| self.key(Term::Code(element.clone())).ok_or("an element is null");
        match list.kind() {
            // In Terraform 0.11, `["${list}"]` was the list itself.
            Some(ExprKind::Tuple(elements)) if !pass.module.requirements().needs_legacy_syntax() => {
                let headings = headings(&List::new(self.subject.resource.block, attribute));
                let elements = elements.iter().map(|element| list.part(element));
                let mut elements: Vec<_> = elements.zip(headings.into_iter().chain(repeat(String::new()))).collect();
                let mut seen = HashSet::new();
                elements.retain(|(element, _)| seen.insert(element.text()));
                let part = |(element, heading): (Code, String)| match is_set(pass, element.clone()) {
                    Some(_) => Err("an element may be unset".to_owned()),
                    None => Ok(Part { heading, ..with(self.single(&key(&element)?, None), &element) }),
                };
                elements.into_iter().map(part).collect()
            }
            _ if pass.may_be_null(&list) => Err("it may be null".to_owned()),
            _ => {
                let is_a_set = matches!(list.kind(), Some(ExprKind::Call { name, .. }) if name == "toset");
                let collection = if is_a_set { list } else { Code::call("toset", [list]) };
                let element = Code::written("element.value");
                let looped = Looped { iterator: "element".to_owned(), collection, key: key(&element)? };
                let part = self.looped(&looped, &element.text())?;
                let value = part.rebinding.applied(element).ok_or(AS_A_WHOLE)?;
                Ok(vec![with(part, &value)])
            }
        }
    }

    /// One resource with an instance for each element, in each instance of the source. `content` is what it will hold.
    fn looped(&self, looped: &Looped, content: &str) -> Result<Part<'a>, String> {
        let (Looped { iterator, collection, key }, pass) = (looped, self.subject.pass);
        if !self.has_known_keys(looped) || is_sensitive(self.subject, collection) {
            return Err(UNKNOWN_KEYS.to_owned());
        }
        let source = Part::like_source(self.subject, &self.extract.target, None);
        let (written, each) = (|text: &str| Code::written(text), |field: &str| Code::written("each").attribute(field));
        let variable = |hint: &str| Bindings::new(self.subject).unused_name(hint);
        let [key_name, value_name, source_key, source_value] =
            ["key", "value", "source_key", "source_value"].map(variable);
        let inner = (iterator.clone(), [written(&key_name), written(&value_name)]);
        let switch = source.repetition.switch().filter(|_| !pass.may_be_null(collection));
        let (root, outer) = match (&source.repetition, &switch) {
            (Repetition::Enabled(_), _) => {
                return Err("a resource cannot have both `enabled` and `for_each`".to_owned());
            }
            (Repetition::One, _) | (_, Some(_)) => ("count", None),
            (Repetition::Count(count), _) => ("count", Some(Code::call("range", [count.clone()]))),
            (Repetition::ForEach(instances), _) => ("each", Some(instances.clone())),
        };
        let switch = switch.filter(|condition| condition.text() != "true");
        let zero = [Code::number(0), Code::number(0)];
        let in_loop = if outer.is_some() { [written(&source_key), written(&source_value)] } else { zero.clone() };
        let in_loop = Rebinding(vec![(root.to_owned(), in_loop), inner]);
        let [collection, key] = [collection, key].map(|code| in_loop.applied(code.clone()).ok_or(AS_A_WHOLE));
        let (collection, key) = (collection?, key?);
        let mut each_element =
            For { key_name: Some(key_name.clone()), ..For::new(&value_name, collection, written(&value_name)) };

        let (for_each, outer_fields, inner_fields) = match outer {
            None if key.text() == key_name || !content.contains(&format!("{iterator}.key")) => {
                let is_its_own_key = key.text() == value_name && each_element.collection.text().starts_with("toset(");
                let for_each = match switch {
                    None if is_its_own_key => each_element.collection,
                    condition => {
                        each_element.key_name.take_if(|name| !key.reads(name));
                        Code::for_each(For { key: Some(key), condition, ..each_element })
                    }
                };
                (for_each, zero, [each("key"), each("value")])
            }
            outer => {
                let reads_source_value =
                    root == "each" && (content.contains("each.value") || self.is_linked_by_value(&source)?);
                let fields = [
                    ("key", &key_name, content.contains(&format!("{iterator}.key"))),
                    ("value", &value_name, true),
                    ("source_key", &source_key, outer.is_some()),
                    ("source_value", &source_value, reads_source_value),
                ];
                let fields = fields.iter().filter(|(.., is_read)| *is_read);
                let fields: Vec<_> = fields.map(|(field, name, _)| format!("{field} = {name}")).collect();
                each_element.value = Code::written(format!("{{ {} }}", fields.join(", ")));
                let held = |names: [&str; 2]| names.map(|field| each("value").attribute(field));
                let (for_each, outer_fields) = match outer {
                    None => (Code::for_each(For { key: Some(key), condition: switch, ..each_element }), zero),
                    Some(instances) => {
                        let key = [Piece::Value(written(&source_key)), Piece::Text("/".to_owned()), Piece::Value(key)];
                        let map = Code::for_each(For { key: Some(Code::template(key)), ..each_element });
                        let maps = Code::for_each(For {
                            key_name: Some(source_key),
                            ..For::new(&source_value, instances, map)
                        });
                        (Code::written(format!("merge({}...)", maps.text())), held(["source_key", "source_value"]))
                    }
                };
                (for_each, outer_fields, held(["key", "value"]))
            }
        };
        let rebinding = Rebinding(vec![(root.to_owned(), outer_fields), (iterator.clone(), inner_fields)]);
        Ok(Part { repetition: Repetition::ForEach(for_each), rebinding, ..source })
    }

    /// Whether what `part` takes over from the source reads `each.value`.
    fn is_linked_by_value(&self, part: &Part) -> Result<bool, String> {
        Ok(part.draft(self.subject, &[])?.contains("each.value"))
    }

    fn has_known_keys(&self, Looped { iterator, collection, key }: &Looped) -> bool {
        let (Some(collection), Some(key)) = (collection.expr(), key.expr()) else { return false };
        let home = self.subject.home();
        let (own, others): (Vec<_>, Vec<_>) = key.free_references().into_iter().partition(|it| it.reads(iterator));
        let paths = own.iter().filter_map(|reference| reference.as_reference()).map(|(_, steps)| steps);
        let in_value = paths.filter(|steps| steps.first().and_then(Access::name) != Some("key"));
        let fields: Option<Vec<_>> = in_value.map(|steps| steps.get(1)?.name()).collect();
        is_known(&home, collection, fields.as_deref().map_or(Need::Everything, Need::Fields))
            && others.iter().all(|other| is_known(&home, other, Need::Everything))
    }

    /// What `parts` give for the current instance of the source. By reading them, it is applied after them.
    fn listed(&self, parts: &[Part], exclusive: &Exclusive) -> Result<Code, String> {
        let source = Repetition::of(self.subject.resource);
        let is_alone = source.key().is_none() || source.switch().is_some();
        let (mut singles, mut lists) = (Vec::new(), Vec::new());
        for part in parts {
            let (all, member) = (Code::written(part.address()), Code::written("member"));
            match (part.own_repetition()?, &part.links(self.subject)?[..]) {
                _ if part.condition.is_none() && part.rebinding.0.is_empty() => {
                    singles.push(source.instance(&part.address()).attribute(&exclusive.of))
                }
                (Repetition::Enabled(_), _) => {
                    lists.push(Code::written(format!("{}[*].{}", part.address(), exclusive.of)))
                }
                (_, links) => {
                    let is_own = |(name, value): &(&str, Code)| {
                        member.clone().attribute(name).binary(BinaryOperator::Eq, value.clone())
                    };
                    let condition = links.first().filter(|_| !is_alone).map(is_own);
                    lists.push(Code::for_each(For {
                        condition,
                        ..For::new("member", all, member.attribute(&exclusive.of))
                    }));
                }
            }
        }
        let singles = match &singles[..] {
            [] if !lists.is_empty() => None,
            [] | [_] => Some(Code::tuple(singles)),
            _ => {
                let unit = layout::indent_unit(&self.subject.resource.block.file);
                Some(Code::written(format!(
                    "[\n{}]",
                    singles.iter().map(|one| format!("{unit}{},\n", one.text())).collect::<String>()
                )))
            }
        };
        let mut all: Vec<_> = singles.into_iter().chain(lists).collect();
        Ok(if all.len() == 1 { all.remove(0) } else { Code::call("concat", all) })
    }
}

/// For each entry, the comments above and beside it, as lines.
fn headings(list: &List) -> Vec<String> {
    let (file, mut headings) = (list.file(), vec![String::new(); list.entries.len()]);
    for &comment in list.comments.iter().filter(|comment| !comments::is_directive(file, **comment)) {
        let next = list.entries.partition_point(|entry| entry.start < comment.start);
        let owner = if file.starts_line(comment.start) { Some(next) } else { next.checked_sub(1) };
        if let Some(heading) = owner.and_then(|index| headings.get_mut(index)) {
            *heading += &format!("{}\n", layout::lift(file, comment).trim_end());
        }
    }
    headings
}

/// A name from the last text in `key`, as `read_only_access` from an ARN, or from the resource that it reads.
fn slug(key: &Expr) -> Option<String> {
    let of_text = |text: &str| {
        let mut slug = String::new();
        let mut last = '_';
        for next in text.rsplit('/').next().unwrap_or(text).chars() {
            slug.extend(
                (next.is_ascii_uppercase() && (last.is_ascii_lowercase() || last.is_ascii_digit())).then_some('_'),
            );
            slug.push(if next.is_ascii_alphanumeric() { next.to_ascii_lowercase() } else { '_' });
            last = next;
        }
        Some(slug.split('_').filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_"))
            .filter(|slug| !slug.is_empty())
    };
    let key = key.unwrapped();
    match &key.kind {
        ExprKind::String(text) => of_text(text),
        ExprKind::Template(parts) => parts.iter().rev().filter_map(Expr::as_str).find_map(of_text),
        _ => key.free_references().iter().filter_map(|it| it.as_reference()).find_map(|(root, steps)| {
            let name = steps.get(usize::from(root == "data")).filter(|_| root == "data" || root.contains('_'));
            of_text(name?.name()?).filter(|name| !["key", "value"].contains(&name.as_str()))
        }),
    }
}
