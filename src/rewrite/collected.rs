//! Nested blocks as one argument: written ones as a list, `dynamic` ones as `for`, and several kinds joined by `concat`.

use std::collections::HashSet;

use super::code::{Code, Place, fields_replaced, unused_name};
use super::{body, layout};
use crate::syntax::{Attribute, Block, Item, lexer};
use crate::text::{Edit, Span};

/// The edits that write `items`, which are the blocks of one name in `holder`, as the argument `name`. `objects` has the
/// paths from those blocks, the empty one included, that become one object and not a list. `Err` says why it cannot be done.
pub fn collect(holder: &Block, items: &[&Item], name: &str, objects: &[Vec<String>]) -> Result<Vec<Edit>, String> {
    let unit = layout::indent_unit(&holder.file);
    let writer = Writer { objects, unit, path: Vec::new(), iterators: Vec::new() };
    let (edits, gone) = writer.argument(holder, items, name)?;
    Ok([edits, body::remove(holder, gone)].concat())
}

#[derive(Clone)]
struct Writer<'a> {
    objects: &'a [Vec<String>],
    unit: &'a str,
    path: Vec<String>,
    /// Those of the `dynamic` blocks being rewritten, outermost first.
    iterators: Vec<Binding>,
}

/// What stands for the two fields of a `dynamic` block's iterator.
#[derive(Clone)]
struct Binding {
    name: String,
    key: Code,
    value: Code,
}

/// One block, as text with no indentation.
struct Element {
    /// The comments that go above it, each with its line end.
    above: String,
    object: String,
    /// The comment after its closing brace, with a blank before it.
    beside: String,
    repetition: Repetition,
}

enum Repetition {
    Once,
    Where(Code),
    /// `for ... in ... :`
    For(String),
}

impl Writer<'_> {
    /// The edits that put the argument in place of the first item, and the spans of the others, which must go.
    fn argument(&self, holder: &Block, items: &[&Item], name: &str) -> Result<(Vec<Edit>, Vec<Span>), String> {
        let blocks: Option<Vec<_>> = items.iter().map(|item| item.as_block()).collect();
        let blocks = blocks.ok_or_else(|| format!("`{name}` is written both with `=` and as a block"))?;
        let elements: Vec<_> = blocks.iter().map(|block| self.element(block)).collect::<Result<_, _>>()?;
        let is_object = self.objects.contains(&self.path);
        let is_written = |element: &&Element| matches!(element.repetition, Repetition::Once);
        let code = match &elements[..] {
            [only] => format!("{}{name} = {}{}", only.above, self.alone(only, is_object), only.beside),
            _ if is_object && elements.iter().filter(is_written).count() > 1 => {
                return Err(format!("`{}` is written more than once, and must be one object", items[0].name()));
            }
            _ if is_object => format!("{name} = one({})", self.joined(&elements)),
            _ => format!("{name} = {}", self.joined(&elements)),
        };
        let mut spans = items.iter().map(|item| body::carried_span(&holder.file, item.span()));
        let edits = spans.next().map(|first| body::replace(holder, first, &code)).unwrap_or_default();
        Ok((edits, spans.collect()))
    }

    fn alone(&self, element: &Element, is_object: bool) -> String {
        let object = &element.object;
        let list = || self.enclosed("[", &format!("{object},"), "]");
        match (&element.repetition, is_object) {
            (Repetition::Once, true) => object.clone(),
            (Repetition::Once, false) => list(),
            (Repetition::Where(condition), true) => format!("{} ? {object} : null", condition.at(Place::Choice)),
            (Repetition::Where(condition), false) => format!("{} ? {} : []", condition.at(Place::Choice), list()),
            (Repetition::For(_), true) => format!("one({})", self.alone(element, false)),
            (Repetition::For(head), false) => {
                // `terraform fmt` misplaces a line that closes one bracket and opens another.
                let gap = if head.contains('\n') { '\n' } else { ' ' };
                self.enclosed("[", &format!("{head}{gap}{object}"), "]")
            }
        }
    }

    /// One list of all of them, in order.
    fn joined(&self, elements: &[Element]) -> String {
        let is_written = |element: &Element| matches!(element.repetition, Repetition::Once);
        let line = |element: &Element, code: &str| format!("{}{code},{}", element.above, element.beside);
        let written = |run: &[Element]| {
            let lines: Vec<_> = run.iter().map(|element| line(element, &element.object)).collect();
            self.enclosed("[", &lines.join("\n"), "]")
        };
        if elements.iter().all(is_written) {
            return written(elements);
        }
        let runs = elements.chunk_by(|one, next| is_written(one) && is_written(next)).map(|run| match run {
            [only] if !is_written(only) => line(only, &self.alone(only, false)),
            _ => written(run) + ",",
        });
        self.enclosed("concat(", &runs.collect::<Vec<_>>().join("\n"), ")")
    }

    fn enclosed(&self, open: &str, lines: &str, close: &str) -> String {
        format!("{open}\n{}{}\n{close}", self.unit, layout::reindent(lines, "", self.unit))
    }

    fn element(&self, block: &Block) -> Result<Element, String> {
        let (file, whole) = (&block.file, body::carried_span(&block.file, block.span()));
        let for_each = block.body.attribute("for_each").filter(|_| block.is_dynamic());
        if block.labels.len() > usize::from(block.is_dynamic())
            || for_each.and(block.body.attribute("labels")).is_some()
        {
            return Err(format!("`{}` has labels", block.name()));
        }
        let content = block.content().filter(|_| for_each.is_some() == block.is_dynamic());
        let content = content.ok_or("a `dynamic` block lacks `for_each` or `content`")?;
        let (repetition, object) = match for_each {
            Some(for_each) => self.repeated(block, content, self.value(for_each)?)?,
            None => (Repetition::Once, self.object(content)?),
        };
        let is_copied = |comment: &Span| {
            content.braces.contains(*comment) || for_each.is_some_and(|it| it.value.contains(*comment))
        };
        let others = lexer::comments(file, whole).filter(|comment| !is_copied(comment));
        let (beside, above): (Vec<_>, Vec<_>) = others.partition(|comment| comment.start >= block.braces.end);
        let text = |comment: &Span| file.text(*comment).trim_end().replace("\r\n", "\n");
        Ok(Element {
            above: above.iter().map(|comment| text(comment) + "\n").collect(),
            object,
            beside: beside.iter().map(|comment| format!(" {}", text(comment))).collect(),
            repetition,
        })
    }

    /// `for` gives the same keys as `dynamic`: a list's indexes, a map's keys and a set's elements.
    fn repeated(&self, block: &Block, content: &Block, collection: Code) -> Result<(Repetition, String), String> {
        let name = block.iterator().into_owned();
        let object = |key: Code, value: Code| {
            let mut inner = self.clone();
            inner.iterators.push(Binding { name: name.clone(), key, value });
            inner.object(content)
        };
        let is_short = |code: &Code| !code.text().contains('\n');
        let is_plain = |code: &Code| code.is_literal() || code.expr().is_some_and(|it| it.as_reference().is_some());
        if let Some((condition, element)) = collection.as_switch().filter(|_| is_short(&collection))
            && is_plain(&element)
            && let Ok(object) = object(Code::number(0), element)
        {
            return Ok((Repetition::Where(condition), object));
        }
        let written = block.file.text(content.braces);
        let is_taken = |name: &str| {
            written.contains(name)
                || self.iterators.iter().any(|outer| outer.key.reads(name) || outer.value.reads(name))
        };
        let [key, value] = ["key", "value"].map(|field| unused_name(&format!("{name}_{field}"), is_taken));
        let object = object(Code::written(&key), Code::written(&value))?;
        let names = if object.contains(&key) { format!("{key}, {value}") } else { value };
        Ok((Repetition::For(format!("for {names} in {} :", collection.at(Place::Collection))), object))
    }

    /// The braces of `content` and all that is between them, as an object.
    fn object(&self, content: &Block) -> Result<String, String> {
        let (file, mut edits, mut gone) = (&content.file, Vec::new(), Vec::new());
        let mut names = HashSet::new();
        for item in content.body.items.iter().filter(|item| names.insert(item.name())) {
            // A bare `for` would start a `for` expression.
            let name = if item.name() == "for" { "\"for\"" } else { item.name() };
            match content.body.named(item.name()).collect::<Vec<_>>()[..] {
                [Item::Attribute(attribute)] => {
                    edits.push(Edit::replace(file, attribute.key.span, name));
                    edits.extend(self.unbound(attribute)?.into_iter().map(|(at, new)| Edit::replace(file, at, new)));
                }
                ref items => {
                    let inner = Self { path: [&self.path[..], &[item.name().to_owned()]].concat(), ..self.clone() };
                    let (written, others) = inner.argument(content, items, name)?;
                    edits.extend(written);
                    gone.extend(others);
                }
            }
        }
        gone.sort();
        edits.extend(body::remove(content, gone));
        Ok(layout::edited(file, content.braces, edits))
    }

    fn value(&self, attribute: &Attribute) -> Result<Code, String> {
        let edits = self.unbound(attribute)?.into_iter().map(|(at, new)| Edit::replace(&attribute.file, at, new));
        Ok(Code::written(layout::edited(&attribute.file, attribute.value, edits.collect())))
    }

    /// Each use of an iterator in the value, with what stands for it.
    fn unbound(&self, attribute: &Attribute) -> Result<Vec<(Span, String)>, String> {
        let (mut parts, mut seen) = (Vec::new(), HashSet::new());
        // An inner iterator hides an outer one of its name.
        let visible = self.iterators.iter().rev().filter(|iterator| seen.insert(&iterator.name));
        for Binding { name, key, value } in visible.filter(|it| attribute.value_text().contains(&it.name)) {
            let field = |field: &str| if field == "key" { key.clone() } else { value.clone() };
            let uses = attribute.expr().ok().and_then(|expr| fields_replaced(expr, name, field));
            parts.extend(uses.ok_or_else(|| {
                format!("{} uses the iterator `{name}` as more than `.key` and `.value`", attribute.location())
            })?);
        }
        Ok(parts)
    }
}
