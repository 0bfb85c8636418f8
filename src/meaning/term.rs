//! Terms, each stored once, so that comparing two is comparing two numbers.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use crate::eval::{self, Scope, Value};
use crate::model::Address;
use crate::model::state::Key;
use crate::syntax::{Access, AccessKind, Expr, ExprKind};
use crate::text::Span;

pub(super) const SPLAT: &str = "splat";
pub(super) const OBJECT_LOOP: &str = "for {}";
/// How the name for any element of a loop starts. No name in code has a blank.
pub(super) const ELEMENT: &str = "any element";

/// The default is `null`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Meaning(usize);

/// What a term is, apart from its parts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Head {
    Null,
    /// A number or a boolean, as Terraform prints it.
    Literal(String),
    Text(Rc<str>),
    Template,
    Tuple,
    /// Keys and values in turn, sorted if the keys are known.
    Object,
    /// An attribute or an element of the first part, by the second.
    Get,
    /// A function, an operator, or another of the language's forms.
    Form(String),
    /// Its part, converted to this type.
    As(String),
    /// What no wiring explains, such as a variable of the top module, or `terraform.workspace`.
    Name(String),
    /// All instances of a block. Its part is the instance of the call that it is in, or `null`.
    All(Address),
    /// One instance of a block. Its parts are the instance of the call that it is in and its key, or `null` for each.
    Instance(Address),
    /// What could not be read. It equals nothing else.
    Unread(usize),
}

pub struct Term {
    pub head: Head,
    pub parts: Vec<Meaning>,
    /// What the evaluator knows of it.
    pub value: Value,
}

pub struct Meanings {
    terms: RefCell<Vec<Rc<Term>>>,
    known: RefCell<HashMap<(Head, Vec<Meaning>), Meaning>>,
}

impl Default for Meanings {
    fn default() -> Self {
        let meanings = Self { terms: RefCell::default(), known: RefCell::default() };
        meanings.stored(Head::Null, Vec::new(), || Value::Null);
        meanings
    }
}

fn unknown() -> Value {
    Value::unknown("")
}

impl Meanings {
    pub fn term(&self, meaning: Meaning) -> Rc<Term> {
        self.terms.borrow()[meaning.0].clone()
    }

    pub fn value(&self, meaning: Meaning) -> Value {
        self.term(meaning).value.clone()
    }

    fn stored(&self, head: Head, parts: Vec<Meaning>, value: impl FnOnce() -> Value) -> Meaning {
        let key = (head, parts);
        if let Some(known) = self.known.borrow().get(&key) {
            return *known;
        }
        let value = value();
        let is_constant = matches!(key.0, Head::Null | Head::Literal(_) | Head::Text(_));
        // A collection keeps its term, since a value does not tell a list from a tuple.
        let meaning = self.scalar(&value, is_constant).unwrap_or_else(|| {
            let mut terms = self.terms.borrow_mut();
            terms.push(Rc::new(Term { head: key.0.clone(), parts: key.1.clone(), value }));
            Meaning(terms.len() - 1)
        });
        self.known.borrow_mut().insert(key, meaning);
        meaning
    }

    fn scalar(&self, value: &Value, is_constant: bool) -> Option<Meaning> {
        let head = match value {
            _ if is_constant => return None,
            Value::String(text) => Head::Text(text.clone()),
            Value::Number(_) | Value::Bool(_) => Head::Literal(value.as_text()?.to_string()),
            _ => return None,
        };
        Some(self.stored(head, Vec::new(), || value.clone()))
    }

    /// The term of a string, a number or a boolean.
    pub(super) fn constant(&self, value: &Value) -> Meaning {
        self.scalar(value, false).unwrap_or_else(|| self.unread())
    }

    pub fn text(&self, text: &str) -> Meaning {
        self.constant(&text.into())
    }

    pub(super) fn key(&self, key: &Key) -> Meaning {
        match key {
            Key::Index(index) => self.constant(&(*index).into()),
            Key::Name(name) => self.text(name),
        }
    }

    pub(super) fn as_key(&self, meaning: Meaning) -> Option<Key> {
        match &self.term(meaning).head {
            Head::Text(name) => Some(Key::Name(name.to_string())),
            Head::Literal(index) => index.parse().ok().map(Key::Index),
            _ => None,
        }
    }

    /// A term whose value is not known.
    pub(super) fn opaque(&self, head: Head, parts: Vec<Meaning>) -> Meaning {
        self.stored(head, parts, unknown)
    }

    pub(super) fn form(&self, name: &str, parts: Vec<Meaning>) -> Meaning {
        self.opaque(Head::Form(name.to_owned()), parts)
    }

    pub(super) fn name(&self, name: &str) -> Meaning {
        self.opaque(Head::Name(name.to_owned()), Vec::new())
    }

    /// A name that is taken to have `value`.
    pub(super) fn assumed(&self, name: &str, value: &Value) -> Meaning {
        let name = if value.is_known() { "" } else { name };
        match value {
            Value::Null => Meaning::default(),
            _ => self.stored(Head::Name(format!("{name} = {value:?}")), Vec::new(), || value.clone()),
        }
    }

    /// The collection and the name, if `meaning` takes one attribute of each element and keeps their keys.
    pub(super) fn projection(&self, meaning: Meaning) -> Option<[Meaning; 2]> {
        let term = self.term(meaning);
        let (collection, each) = match (&term.head, &term.parts[..]) {
            (Head::Form(form), &[collection, each]) if form == SPLAT => (collection, each),
            (Head::Form(form), &[collection, any, Meaning(0), key, each]) if form == OBJECT_LOOP && key == any => {
                (collection, each)
            }
            _ => return None,
        };
        let each = self.term(each);
        let is_element = |part| matches!(&self.term(part).head, Head::Name(name) if name.starts_with(ELEMENT));
        match (&each.head, &each.parts[..]) {
            (Head::Get, &[element, name]) if is_element(element) && self.as_key(name).is_some() => {
                Some([collection, name])
            }
            _ => None,
        }
    }

    /// One term for each read that, like `failed`, asks for an instance that is not there.
    pub(super) fn missing(&self, failed: Meaning) -> Meaning {
        self.stored(Head::Name("no instance".to_owned()), Vec::new(), || self.value(failed))
    }

    pub(super) fn unread(&self) -> Meaning {
        let next = self.terms.borrow().len();
        self.opaque(Head::Unread(next), Vec::new())
    }

    pub(super) fn converted(&self, meaning: Meaning, to: String, convert: impl FnOnce(&Value) -> Value) -> Meaning {
        self.stored(Head::As(to), vec![meaning], || convert(&self.value(meaning)))
    }

    /// A term whose value the evaluator works out, as that of the code which `written` makes of its parts.
    pub(super) fn evaluated(
        &self,
        head: Head,
        parts: Vec<Meaning>,
        written: impl FnOnce(Vec<Expr>) -> ExprKind,
    ) -> Meaning {
        let values: Vec<_> = parts.iter().map(|part| self.value(*part)).collect();
        self.stored(head, parts, || {
            let names = (0..values.len()).map(|index| expr(ExprKind::Name(index.to_string()))).collect();
            let bind = |scope: Scope, (index, value): (usize, Value)| scope.with(&index.to_string(), value);
            eval::in_scope(&expr(written(names)), &values.into_iter().enumerate().fold(Scope::default(), bind))
        })
    }

    pub(super) fn tuple(&self, elements: Vec<Meaning>) -> Meaning {
        let values: Vec<_> = elements.iter().map(|element| self.value(*element)).collect();
        self.stored(Head::Tuple, elements, || Value::list(values))
    }

    /// All that is in a collection at any depth, for where neither keys nor order matter.
    pub(super) fn flattened(&self, collection: Meaning) -> Meaning {
        let (mut all, mut pending) = (BTreeSet::new(), vec![collection]);
        while let Some(next) = pending.pop() {
            let term = self.term(next);
            match term.head {
                Head::Tuple => pending.extend(&term.parts),
                Head::Object => pending.extend(term.parts.chunks(2).map(|field| field[1])),
                _ => _ = all.insert(next),
            }
        }
        self.tuple(Vec::from_iter(all))
    }

    pub(super) fn object(&self, fields: Vec<[Meaning; 2]>) -> Meaning {
        let named = fields.iter().map(|&[key, value]| Some((self.value(key).as_text()?, value)));
        let Some(named) = named.collect::<Option<BTreeMap<_, _>>>() else {
            return self.form("object", fields.concat());
        };
        let parts = named.iter().flat_map(|(key, value)| [self.text(key), *value]).collect();
        self.stored(Head::Object, parts, || Value::object(named.into_iter().map(|(key, it)| (key, self.value(it)))))
    }

    pub(super) fn record<const N: usize>(&self, fields: [(&str, Meaning); N]) -> Meaning {
        self.object(fields.map(|(name, value)| [self.text(name), value]).into())
    }

    pub(super) fn template(&self, parts: Vec<Meaning>) -> Meaning {
        let flat = parts.into_iter().flat_map(|part| match &*self.term(part) {
            Term { head: Head::Template, parts, .. } => parts.clone(),
            _ => vec![part],
        });
        let (mut joined, mut text) = (Vec::new(), String::new());
        for part in flat {
            match self.value(part).as_text() {
                Some(known) => text += &known,
                None => {
                    joined.extend((!text.is_empty()).then(|| self.text(&std::mem::take(&mut text))));
                    joined.push(part);
                }
            }
        }
        if joined.is_empty() {
            return self.text(&text);
        }
        joined.extend((!text.is_empty()).then(|| self.text(&text)));
        self.opaque(Head::Template, joined)
    }

    pub(super) fn get(&self, whole: Meaning, key: Meaning) -> Meaning {
        let term = self.term(whole);
        let written = match (&term.head, self.value(key).as_text()) {
            (Head::Tuple, Some(index)) => index.parse().ok().and_then(|index: usize| term.parts.get(index).copied()),
            (Head::Object, _) => self.field(whole, key),
            (Head::All(address), _) => Some(self.opaque(Head::Instance(address.clone()), vec![term.parts[0], key])),
            _ => None,
        };
        written.or_else(|| self.get_through_keys(whole, key)).unwrap_or_else(|| {
            self.evaluated(Head::Get, vec![whole, key], |mut parts| {
                let step = Access { span: Span::new(0, 0), kind: AccessKind::Index(parts.remove(1)) };
                ExprKind::Traversal(Box::new(parts.remove(0)), vec![step])
            })
        })
    }

    /// What a term with the head of an object has at `key`, if that is known and is there.
    pub(super) fn field(&self, object: Meaning, key: Meaning) -> Option<Meaning> {
        let name = self.text(&self.value(key).as_text()?);
        self.term(object).parts.chunks(2).find(|field| field[0] == name).map(|field| field[1])
    }

    /// `object[keys[i]]` as an element of a tuple, and `tuple[index(keys, k)]` as one of an object, if `keys` are known.
    fn get_through_keys(&self, whole: Meaning, key: Meaning) -> Option<Meaning> {
        let (collection, lookup) = (self.term(whole), self.term(key));
        let &[keys, inner] = &lookup.parts[..] else { return None };
        let is_list = matches!(self.value(keys), Value::List(_));
        let names =
            || Some(self.value(keys).as_strings().filter(|_| is_list)?.into_iter().map(|name| self.text(&name)));
        match (&collection.head, &lookup.head) {
            (Head::Object, Head::Get) => {
                Some(self.get(self.tuple(names()?.map(|it| self.get(whole, it)).collect()), inner))
            }
            (Head::Tuple, Head::Form(form)) if form == "index()" => {
                let names = names().filter(|names| names.len() == collection.parts.len())?;
                Some(self.get(self.object(names.zip(&collection.parts).map(|(name, it)| [name, *it]).collect()), inner))
            }
            _ => None,
        }
    }

    /// Each key of a collection with its element, if it is known which there are.
    pub(super) fn entries(&self, collection: Meaning) -> Option<Vec<[Meaning; 2]>> {
        let entry = |key: Value| [self.constant(&key), self.get(collection, self.constant(&key))];
        match self.value(collection) {
            Value::List(elements) => Some((0..elements.len()).map(|index| entry(index.into())).collect()),
            Value::Map(fields) => Some(fields.keys().map(|key| entry(Value::String(key.clone()))).collect()),
            Value::Set(elements) => elements.iter().map(|element| Some([self.scalar(element, false)?; 2])).collect(),
            _ => None,
        }
    }
}

fn expr(kind: ExprKind) -> Expr {
    Expr { span: Span::new(0, 0), kind }
}
