//! Expressions and bodies as terms.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::reading::{Frame, Inside, Reading};
use super::term::{ELEMENT, Head, Meaning, OBJECT_LOOP, SPLAT};
use crate::eval::Value;
use crate::model::Kind;
use crate::references::{Role, Scope, address_of, role_of};
use crate::syntax::{Access, AccessKind, Attribute, Block, Expr, ExprKind, For, Item, parse_expression};
use crate::text::SourceFile;

/// The most digits that a float is sure to keep.
const EXACT_DIGITS: usize = 15;

impl<'a> Reading<'a> {
    pub(super) fn attribute(
        &self,
        frame: &Rc<Frame<'a>>,
        attribute: &Attribute,
        scope: &mut Scope<Meaning>,
    ) -> Meaning {
        match attribute.expr() {
            Ok(expr) => Code { reading: self, frame, file: &attribute.file }.meaning(expr, scope),
            Err(_) => self.meanings.name(&format!("unparsed {}", attribute.value_text())),
        }
    }

    /// Of an expression that stands alone in the top module.
    pub(super) fn written(&self, code: &str) -> Meaning {
        let file = SourceFile::new("", code);
        let meaning =
            |expr| Code { reading: self, frame: &self.top, file: &file }.meaning(&expr, &mut Scope::default());
        parse_expression(&file, file.whole()).map_or_else(|_| self.meanings.unread(), meaning)
    }

    /// What `items` set, by name, less what is `null`. They are in a block of the kind `holder`, inside a `parent`.
    pub(super) fn settings<'i>(
        &self,
        frame: &Rc<Frame<'a>>,
        items: impl IntoIterator<Item = &'i Item>,
        [parent, holder]: [&str; 2],
        scope: &mut Scope<Meaning>,
    ) -> BTreeMap<String, Meaning> {
        let (mut settings, mut blocks) = (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
        for item in items {
            match item {
                Item::Attribute(attribute) => {
                    let meaning = match role_of(parent, holder, attribute.name()) {
                        Some(Role::Dependency) => self.meanings.flattened(self.attribute(frame, attribute, scope)),
                        Some(_) => self.attribute(frame, attribute, scope),
                        None => self.meanings.name(&String::from_iter(attribute.value_text().split_whitespace())),
                    };
                    settings.extend((meaning != Meaning::default()).then(|| (attribute.name().to_owned(), meaning)));
                }
                Item::Block(block) => {
                    blocks.entry(block.name()).or_default().extend(self.blocks(frame, block, holder, scope))
                }
            }
        }
        blocks.retain(|_, all| !all.is_empty());
        settings.extend(blocks.into_iter().map(|(name, all)| (name.to_owned(), self.meanings.tuple(all))));
        settings
    }

    pub(super) fn object_of(&self, settings: BTreeMap<String, Meaning>) -> Meaning {
        self.meanings.object(settings.into_iter().map(|(name, value)| [self.meanings.text(&name), value]).collect())
    }

    /// The nested blocks that `block` stands for.
    fn blocks(&self, frame: &Rc<Frame<'a>>, block: &Block, parent: &str, scope: &mut Scope<Meaning>) -> Vec<Meaning> {
        let content = |scope: &mut Scope<Meaning>| {
            let items = block.content().into_iter().flat_map(|content| &content.body.items);
            let mut settings = self.settings(frame, items, [parent, block.name()], scope);
            let labels = block.labels.iter().skip(usize::from(block.is_dynamic())).enumerate();
            settings.extend(labels.map(|(at, it)| (format!("label {at}"), self.meanings.text(it.text(&block.file)))));
            self.object_of(settings)
        };
        let Some(collection) = block.body.attribute("for_each").filter(|_| block.is_dynamic()) else {
            return vec![content(scope)];
        };
        let collection = self.attribute(frame, collection, scope);
        let any = self.any_entry(scope);
        let mut at = |[key, value]: [Meaning; 2]| {
            scope.with(&block.iterator(), self.meanings.record([("key", key), ("value", value)]), content)
        };
        match self.unrolled(collection) {
            Some(entries) => entries.into_iter().map(at).collect(),
            None => vec![self.meanings.form("dynamic", vec![collection, any[0], at(any)])],
        }
    }

    fn unrolled(&self, collection: Meaning) -> Option<Vec<[Meaning; 2]>> {
        self.manner.unrolls.then(|| self.meanings.entries(collection))?
    }

    /// What stands for any key and its element, in a loop that starts in `scope`.
    fn any_entry(&self, scope: &Scope<Meaning>) -> [Meaning; 2] {
        let depth = scope.bindings().filter(|(name, _)| !["count", "each"].contains(name)).count();
        ["any key", ELEMENT].map(|word| self.meanings.name(&format!("{word} {depth}")))
    }
}

/// Where an expression is written.
struct Code<'c, 'a> {
    reading: &'c Reading<'a>,
    frame: &'c Rc<Frame<'a>>,
    file: &'c SourceFile,
}

impl Code<'_, '_> {
    fn meaning(&self, expr: &Expr, scope: &mut Scope<Meaning>) -> Meaning {
        self.reading.step(|| self.of_kind(expr.unwrapped(), scope))
    }

    fn of_kind(&self, expr: &Expr, scope: &mut Scope<Meaning>) -> Meaning {
        let meanings = self.reading.meanings;
        let mut parts = || Vec::from_iter(expr.children().into_iter().map(|part| self.meaning(part, scope)));
        match &expr.kind {
            ExprKind::Null => Meaning::default(),
            ExprKind::Bool(value) => meanings.constant(&Value::Bool(*value)),
            ExprKind::Number(_) if expr.span.len() > EXACT_DIGITS => meanings.name(&self.file.text(expr.span)),
            ExprKind::Number(number) => meanings.constant(&Value::Number(*number)),
            ExprKind::String(text) if self.reading.manner.is_lenient => meanings.text(&text.replace("\r\n", "\n")),
            ExprKind::String(text) => meanings.text(text),
            ExprKind::Template(_) => meanings.template(parts()),
            ExprKind::Wrapped(_) | ExprKind::Parenthesised(_) => parts()[0],
            ExprKind::Tuple(_) => meanings.tuple(parts()),
            ExprKind::Object(_) => meanings.object(parts().as_chunks().0.to_vec()),
            ExprKind::Name(root) => scope.get(root).copied().unwrap_or_else(|| meanings.name(root)),
            ExprKind::Traversal(base, steps) => self.traversal(base, steps, scope),
            ExprKind::For(each) => self.comprehension(each, scope),
            ExprKind::Call { name, expand_last, .. } => {
                self.call(&self.reading.function(self.frame, name), parts(), *expand_last)
            }
            ExprKind::Conditional(_) => {
                let parts = parts();
                let chosen = meanings.value(parts[0]).boolean().ok().map(|holds| parts[if holds { 1 } else { 2 }]);
                let whole =
                    meanings.evaluated(Head::Form("?:".to_owned()), parts, |it| ExprKind::Conditional(boxed(it)));
                // Where its value is known, that has the type that both arms share.
                chosen.filter(|_| meanings.value(whole).as_text().is_none()).unwrap_or(whole)
            }
            ExprKind::Unary(operator, _) => {
                let written = |mut it: Vec<Expr>| ExprKind::Unary(*operator, Box::new(it.remove(0)));
                meanings.evaluated(Head::Form(operator.as_str().to_owned()), parts(), written)
            }
            ExprKind::Binary(operator, _) => {
                let written = |it| ExprKind::Binary(*operator, boxed(it));
                meanings.evaluated(Head::Form(operator.as_str().to_owned()), parts(), written)
            }
        }
    }

    fn call(&self, name: &str, args: Vec<Meaning>, expand_last: bool) -> Meaning {
        let (meanings, head) = (self.reading.meanings, format!("{name}({})", if expand_last { "..." } else { "" }));
        let first = args.first().map(|first| meanings.term(*first));
        let elements = first.as_ref().filter(|it| it.head == Head::Tuple && !expand_last).map(|it| &it.parts[..]);
        let index = || meanings.value(*args.get(1)?).as_text()?.parse::<usize>().ok();
        let is_object = |it: &Meaning| meanings.term(*it).head == Head::Object && !expand_last;
        let field = || meanings.field(*args.first().filter(|it| is_object(it))?, *args.get(1)?);
        match (name, elements) {
            ("lookup", _) if let Some(field) = field() => field,
            ("merge", _) if args.iter().all(is_object) => {
                meanings.object(args.iter().flat_map(|it| meanings.term(*it).parts.as_chunks().0.to_vec()).collect())
            }
            ("one", Some([only])) => *only,
            ("element", Some(all @ [_, ..])) if let Some(index) = index() => all[index % all.len()],
            ("values", _) if let Some(object) = first.as_ref().filter(|it| it.head == Head::Object && !expand_last) => {
                meanings.tuple(object.parts.chunks(2).map(|field| field[1]).collect())
            }
            ("values", _)
                if let [map] = args[..]
                    && matches!(meanings.value(map), Value::Map(_))
                    && let Some(entries) = meanings.entries(map) =>
            {
                meanings.tuple(entries.into_iter().map(|[_, element]| element).collect())
            }
            // The evaluator drops the mark.
            ("sensitive", _) => meanings.form(&head, args),
            _ => meanings.evaluated(Head::Form(head), args, |args| ExprKind::Call {
                name: name.to_owned(),
                args,
                expand_last,
            }),
        }
    }

    fn traversal(&self, base: &Expr, steps: &[Access], scope: &mut Scope<Meaning>) -> Meaning {
        let named = match &base.kind {
            ExprKind::Name(root) if scope.get(root).is_none() => address_of(root, steps.iter().map(Access::name)),
            _ => None,
        };
        let Some((address, used)) = named else {
            let base = self.meaning(base, scope);
            return self.past(base, steps, scope);
        };
        let is_block = address.kind().is_typed() || address.kind() == Kind::Module;
        let repeated = self.frame.module.definition(&address).filter(|it| is_block && it.repetition().is_some());
        let (reading, rest) = (self.reading, &steps[used..]);
        let wanted = rest.get(usize::from(repeated.is_some())).and_then(Access::name);
        match (repeated, rest) {
            (Some(definition), [step, rest @ ..]) if let Some(key) = self.key(step, scope) => {
                let known = reading.known_keys(self.frame, &definition);
                if known.is_some_and(|known| !known.contains(&key)) {
                    let one = reading.get(reading.named(self.frame, &address, wanted), key);
                    let one = if reading.meanings.value(one).is_error() { reading.meanings.missing(one) } else { one };
                    return self.past(one, rest, scope);
                }
                self.past(reading.instance(&Inside { frame: self.frame.clone(), definition, key }, wanted), rest, scope)
            }
            _ => self.past(reading.named(self.frame, &address, wanted), rest, scope),
        }
    }

    /// `None` for a splat.
    fn key(&self, step: &Access, scope: &mut Scope<Meaning>) -> Option<Meaning> {
        match &step.kind {
            AccessKind::Attribute(name) => Some(self.reading.meanings.text(name)),
            AccessKind::Index(index) => Some(self.meaning(index, scope)),
            AccessKind::LegacyIndex(index) => Some(self.reading.meanings.constant(&Value::Number(*index as f64))),
            AccessKind::Splat | AccessKind::LegacySplat => None,
        }
    }

    /// What `steps` lead to from `start`.
    fn past(&self, start: Meaning, steps: &[Access], scope: &mut Scope<Meaning>) -> Meaning {
        let (meanings, [step, rest @ ..]) = (self.reading.meanings, steps) else { return start };
        if let Some(key) = self.key(step, scope) {
            return self.reading.step(|| self.past(self.reading.get(start, key), rest, scope));
        }
        let is_reached = |next: &&Access| matches!(step.kind, AccessKind::Splat) || next.is_dotted();
        let (inner, outer) = rest.split_at(rest.iter().take_while(is_reached).count());
        // No code can name the element of a splat, so it is the same at any depth.
        let (term, any) = (meanings.term(start), meanings.name(ELEMENT));
        let elements = match term.head {
            Head::Tuple => Some(term.parts.clone()),
            Head::Object | Head::Instance(_) => Some(vec![start]),
            _ => None,
        };
        let all = match elements {
            Some(elements) => meanings.tuple(elements.into_iter().map(|it| self.past(it, inner, scope)).collect()),
            None => meanings.form(SPLAT, vec![start, self.past(any, inner, scope)]),
        };
        self.past(all, outer, scope)
    }

    fn comprehension(&self, each: &For, scope: &mut Scope<Meaning>) -> Meaning {
        let (meanings, collection) = (self.reading.meanings, self.meaning(&each.collection, scope));
        let any = self.reading.any_entry(scope);
        let mut at = |[key, element]: [Meaning; 2]| {
            let parts = |scope: &mut Scope<Meaning>| {
                [each.condition.as_ref(), each.key.as_ref(), Some(&each.value)].map(|it| Some(self.meaning(it?, scope)))
            };
            scope
                .with(each.key_name.as_deref().unwrap_or(""), key, |scope| scope.with(&each.value_name, element, parts))
        };
        let mut unrolled = || {
            let mut kept = Vec::new();
            for entry in self.reading.unrolled(collection).filter(|_| !each.grouped)? {
                let [condition, key, value] = at(entry);
                let holds = condition.map_or(Ok(true), |condition| meanings.value(condition).boolean()).ok()?;
                kept.extend(holds.then(|| [key, value].map(Option::unwrap_or_default)));
            }
            Some(match each.key {
                Some(_) => meanings.object(kept),
                None => meanings.tuple(kept.into_iter().map(|[_, value]| value).collect()),
            })
        };
        unrolled().unwrap_or_else(|| {
            let name = match each.key {
                None => "for []",
                Some(_) if each.grouped => "for {...}",
                Some(_) => OBJECT_LOOP,
            };
            meanings.form(name, [&[collection, any[0]][..], &at(any).map(Option::unwrap_or_default)].concat())
        })
    }
}

fn boxed<const N: usize>(parts: Vec<Expr>) -> Box<[Expr; N]> {
    parts.try_into().expect("a form has as many parts as its expression")
}
