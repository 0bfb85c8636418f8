//! One module tree, and what the names in each instance of its modules stand for.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use super::moves::{Moves, Way};
use super::term::{Head, Meaning, Meanings};
use crate::eval::Value;
use crate::limits;
use crate::model::{Address, Context, Kind, Module, Resource};
use crate::references::Scope;
use crate::text::seen_from;

/// Which end of the moves a reading is at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Before,
    After,
}

#[derive(Clone, Copy, Default)]
pub struct Manner<'a> {
    /// Instances and loops are read one element at a time, where the elements are known. That takes longer.
    pub unrolls: bool,
    /// Only which object a block stands for matters, and not what it would plan. So types, marks and line ends count for
    /// nothing, and a data source is known by its arguments.
    pub is_lenient: bool,
    /// The variables, each with its module's directory, whose types and marks are known to change nothing.
    pub transparent: &'a [(PathBuf, Address)],
    /// Expressions in the top module, each with the value that it is taken to have, in order.
    pub assumed: &'a [(String, Value)],
}

/// A block has the same term on both sides of a move.
pub struct Reading<'a> {
    pub meanings: &'a Meanings,
    pub(super) context: Context<'a>,
    pub(super) manner: Manner<'a>,
    pub(super) top: Rc<Frame<'a>>,
    pub(super) moves: &'a Moves,
    pub(super) side: Side,
    frames: RefCell<HashMap<Way, Rc<Frame<'a>>>>,
    /// What stands in place of each term that has an assumed value.
    assumptions: RefCell<HashMap<Meaning, Meaning>>,
    /// The blocks behind the terms for all instances, where an instance is more than its address, with the wanted output.
    wholes: RefCell<HashMap<Meaning, (Inside<'a>, Option<String>)>>,
    /// By their identities, where they are known by their arguments.
    data: RefCell<HashMap<Meaning, Meaning>>,
    depth: Cell<usize>,
    steps: Cell<usize>,
}

/// One instance of a module.
pub(super) struct Frame<'a> {
    pub module: &'a Module,
    pub way: Way,
    /// The inside of the call that loads it.
    pub caller: Option<Inside<'a>>,
    /// What its locals, variables and outputs mean.
    known: RefCell<HashMap<Address, Meaning>>,
}

/// One instance of a block.
#[derive(Clone)]
pub(super) struct Inside<'a> {
    pub frame: Rc<Frame<'a>>,
    pub definition: Resource<'a>,
    pub key: Meaning,
}

impl<'a> Reading<'a> {
    /// The tree of `top`, which is in the snapshot of `context`.
    pub fn new(
        meanings: &'a Meanings,
        (context, top): (Context<'a>, &'a Module),
        (moves, side): (&'a Moves, Side),
        manner: Manner<'a>,
    ) -> Self {
        let top = Rc::new(Frame { module: top, way: Vec::new(), caller: None, known: RefCell::default() });
        let (frames, assumptions, wholes, data, depth, steps) = Default::default();
        let reading =
            Self { meanings, context, manner, top, moves, side, frames, assumptions, wholes, data, depth, steps };
        for (code, value) in manner.assumed {
            let term = reading.written(code);
            let replacement = (!meanings.value(term).is_known()).then(|| (term, meanings.assumed(code, value)));
            reading.assumptions.borrow_mut().extend(replacement);
            reading.top.known.take();
            reading.frames.take();
            reading.wholes.take();
            reading.data.take();
        }
        reading
    }

    fn or_assumed(&self, meaning: Meaning) -> Meaning {
        self.assumptions.borrow().get(&meaning).copied().unwrap_or(meaning)
    }

    /// The attribute or element of `whole` at `key`.
    pub(super) fn get(&self, whole: Meaning, key: Meaning) -> Meaning {
        let whole = self.or_assumed(whole);
        let block = self.wholes.borrow().get(&whole).cloned();
        if let Some((inside, wanted)) = block {
            return self.instance(&Inside { key, ..inside }, wanted.as_deref());
        }
        let is_block = |it: &Meaning| {
            matches!(self.meanings.term(*it).head, Head::All(_)) || self.wholes.borrow().contains_key(it)
        };
        self.or_assumed(match self.meanings.projection(whole).filter(|[instances, _]| is_block(instances)) {
            Some([instances, name]) => self.get(self.get(instances, key), name),
            None => self.meanings.get(whole, key),
        })
    }

    pub fn is_within_limits(&self) -> bool {
        self.depth.get() < limits::EVALUATION_DEPTH && self.steps.get() < limits::EVALUATION_STEPS
    }

    /// What `work` gives, within the limits of evaluation.
    pub(super) fn step(&self, work: impl FnOnce() -> Meaning) -> Meaning {
        if !self.is_within_limits() {
            return self.meanings.unread();
        }
        let depth = self.depth.get();
        self.steps.set(self.steps.get() + 1);
        self.depth.set(depth + 1);
        let meaning = work();
        self.depth.set(depth);
        self.or_assumed(meaning)
    }

    fn remembered(&self, frame: &Frame, address: &Address, work: impl FnOnce() -> Option<Meaning>) -> Meaning {
        if let Some(known) = frame.known.borrow().get(address) {
            return *known;
        }
        // It stays so for whatever comes round to it again.
        let unread = self.meanings.unread();
        frame.known.borrow_mut().insert(address.clone(), unread);
        let meaning = work().unwrap_or(unread);
        frame.known.borrow_mut().insert(address.clone(), meaning);
        meaning
    }

    /// What `address` means in `frame`. Of a local module's outputs, only `wanted` is read, if it is given.
    pub(super) fn named(&self, frame: &Rc<Frame<'a>>, address: &Address, wanted: Option<&str>) -> Meaning {
        match address.kind() {
            // Terraform lets it pass in code that it never works out.
            Kind::Local if frame.module.declarations(address).is_empty() => {
                self.meanings.name(&format!("{address} of {}", frame.module.dir.display()))
            }
            Kind::Local => self.remembered(frame, address, || {
                let local = frame.module.declarations(address).last()?.local?;
                Some(self.attribute(frame, local, &mut Scope::default()))
            }),
            Kind::Output => self.remembered(frame, address, || {
                Some(self.attribute(
                    frame,
                    frame.module.definition(address)?.attribute("value")?,
                    &mut Scope::default(),
                ))
            }),
            Kind::Variable => self.remembered(frame, address, || self.variable(frame, address)),
            Kind::Other if &**address == "path.module" && frame.caller.is_some() => {
                let below = format!("/{}", seen_from(&self.top.module.dir, &frame.module.dir));
                self.meanings.template(vec![self.meanings.name(address), self.meanings.text(&below)])
            }
            Kind::Other => self.meanings.name(address),
            _ => match frame.module.definition(address) {
                Some(definition) => self.whole(frame, &definition, wanted),
                None => self.meanings.name(address),
            },
        }
    }

    /// A block's one instance, or all of them.
    fn whole(&self, frame: &Rc<Frame<'a>>, definition: &Resource<'a>, wanted: Option<&str>) -> Meaning {
        let at = |key| self.instance(&Inside { frame: frame.clone(), definition: definition.clone(), key }, wanted);
        let Some(repetition) = definition.repetition() else { return at(Meaning::default()) };
        match (self.known_keys(frame, definition), repetition.name()) {
            (Some(keys), "count") => self.meanings.tuple(keys.into_iter().map(at).collect()),
            (Some(keys), _) => self.meanings.object(keys.into_iter().map(|key| [key, at(key)]).collect()),
            (None, _) if self.callee(frame, definition).is_some() || self.is_known_by_arguments(definition) => {
                let key = self.any_key(frame, definition);
                let whole = self.meanings.form("instances", vec![self.repetition(frame, definition), at(key)]);
                let inside = Inside { frame: frame.clone(), definition: definition.clone(), key };
                self.wholes.borrow_mut().insert(whole, (inside, wanted.map(str::to_owned)));
                whole
            }
            (None, _) => {
                let mut way = self.moved_way(frame, definition, Meaning::default());
                let (block, _) = way.pop().expect("a way ends with its block");
                self.meanings.opaque(Head::All(block), vec![self.term_of(way)])
            }
        }
    }

    /// The value of one instance: for a local module, its outputs, or only the one that is `wanted`.
    pub(super) fn instance(&self, inside: &Inside<'a>, wanted: Option<&str>) -> Meaning {
        if self.is_known_by_arguments(&inside.definition) {
            return self.data_source(inside);
        }
        let Some(child) = self.child(inside) else { return self.identity(inside) };
        let names = match wanted {
            Some(name) => vec![name],
            None => child.module.definitions("output").iter().map(Resource::name).collect(),
        };
        let field = |name| [self.meanings.text(name), self.named(&child, &Address::new(Kind::Output, "", name), None)];
        self.meanings.object(names.into_iter().map(field).collect())
    }

    fn is_known_by_arguments(&self, definition: &Resource) -> bool {
        self.manner.is_lenient && definition.block.kind() == "data"
    }

    fn data_source(&self, inside: &Inside<'a>) -> Meaning {
        let identity = self.identity(inside);
        if let Some(known) = self.data.borrow().get(&identity) {
            return *known;
        }
        // It stays so for whatever comes round to it again.
        self.data.borrow_mut().insert(identity, identity);
        let arguments = self.object_of(self.arguments_inside(inside));
        let meaning = self.meanings.form(inside.definition.type_name(), vec![arguments]);
        self.data.borrow_mut().insert(identity, meaning);
        meaning
    }

    pub(super) fn identity(&self, inside: &Inside<'a>) -> Meaning {
        self.term_of(self.moved_way(&inside.frame, &inside.definition, inside.key))
    }

    fn moved_way(&self, frame: &Frame, definition: &Resource, key: Meaning) -> Way {
        let way = [&frame.way[..], &[(definition.address(), key)]].concat();
        if self.side == Side::Before { self.moves.follow(self.meanings, way) } else { way }
    }

    fn term_of(&self, way: Way) -> Meaning {
        let inside = |call, (block, key)| self.meanings.opaque(Head::Instance(block), vec![call, key]);
        way.into_iter().fold(Meaning::default(), inside)
    }

    /// The local module that `definition` loads, whatever the inputs, unless that is on the way to it.
    fn callee(&self, frame: &Frame<'a>, definition: &Resource) -> Option<&'a Module> {
        let (snapshot, address) = (self.context.snapshot, definition.address());
        let call = (address.kind() == Kind::Module).then(|| snapshot.certain_call(&frame.module.dir, &address))??;
        let mut above = std::iter::successors(Some(frame), |frame| Some(&frame.caller.as_ref()?.frame));
        let module = snapshot.module(&call.callee).ok().filter(|module| !module.files.is_empty())?;
        above.all(|frame| frame.module.dir != module.dir).then_some(module)
    }

    pub(super) fn child(&self, call: &Inside<'a>) -> Option<Rc<Frame<'a>>> {
        let module = self.callee(&call.frame, &call.definition)?;
        let way = [&call.frame.way[..], &[(call.definition.address(), call.key)]].concat();
        let mut frames = self.frames.borrow_mut();
        let new = || Rc::new(Frame { module, way: way.clone(), caller: Some(call.clone()), known: RefCell::default() });
        Some(frames.entry(way.clone()).or_insert_with(new).clone())
    }

    /// Its `count` or `for_each`, or `null`.
    pub(super) fn repetition(&self, frame: &Rc<Frame<'a>>, definition: &Resource<'a>) -> Meaning {
        let Some(argument) = definition.repetition() else { return Meaning::default() };
        self.remembered(frame, &definition.address(), || Some(self.attribute(frame, argument, &mut Scope::default())))
    }

    /// The keys of a repeated block, where its instances are read one at a time.
    pub(super) fn known_keys(&self, frame: &Rc<Frame<'a>>, definition: &Resource<'a>) -> Option<Vec<Meaning>> {
        definition.repetition()?;
        let moved = self.moves.keys(self.meanings, self.side as usize, &frame.way, &definition.address());
        let moved = (!moved.is_empty()).then(|| moved.iter().map(|key| self.meanings.key(key)).collect());
        // Moves that are still being looked for may not name every key.
        match self.manner.is_lenient {
            true => self.evaluated_keys(frame, definition).or(moved),
            false => moved.or_else(|| self.evaluated_keys(frame, definition)),
        }
    }

    /// Those that its `count` or `for_each` is known to give.
    pub(super) fn evaluated_keys(&self, frame: &Rc<Frame<'a>>, definition: &Resource<'a>) -> Option<Vec<Meaning>> {
        let (name, meanings) = (definition.repetition()?.name(), self.meanings);
        let repetition = self.manner.unrolls.then(|| self.repetition(frame, definition))?;
        match (name, meanings.value(repetition)) {
            ("count", Value::Number(count)) if count <= limits::EXPANSION as f64 => {
                Some((0..count as usize).map(|index| meanings.constant(&index.into())).collect())
            }
            ("count", _) => None,
            _ => Some(meanings.entries(repetition)?.into_iter().map(|[key, _]| key).collect()),
        }
    }

    /// What stands for the key of any instance of a repeated block.
    pub(super) fn any_key(&self, frame: &Rc<Frame<'a>>, definition: &Resource<'a>) -> Meaning {
        let repetition = self.repetition(frame, definition);
        let is_switch = |count: &Value| matches!(count, Value::Number(0.0 | 1.0)) || count.is_error();
        match self.meanings.value(repetition).alternatives().iter().all(is_switch) {
            true => self.meanings.constant(&0.into()),
            // A module and a block inside it may go over the same collection.
            false => self.meanings.form(&format!("key {}", self.loops_around(frame, repetition)), vec![repetition]),
        }
    }

    fn loops_around(&self, frame: &Frame<'a>, repetition: Meaning) -> usize {
        frame.way.iter().filter(|(_, key)| self.meanings.term(*key).parts == [repetition]).count()
    }

    /// What `work` gives with `count` or `each` bound as they are `inside`.
    pub(super) fn within<T>(&self, inside: &Inside<'a>, work: impl FnOnce(&mut Scope<Meaning>) -> T) -> T {
        let (Inside { frame, definition, key }, mut scope) = (inside, Scope::default());
        match definition.repetition().map(|argument| argument.name()) {
            None => work(&mut scope),
            Some("count") => scope.with("count", self.meanings.record([("index", *key)]), work),
            Some(_) => {
                let value = self.element(self.repetition(frame, definition), *key);
                scope.with("each", self.meanings.record([("key", *key), ("value", value)]), work)
            }
        }
    }

    /// An element of a set is its own key.
    fn element(&self, collection: Meaning, key: Meaning) -> Meaning {
        let term = self.meanings.term(collection);
        let is_set = match &term.head {
            Head::Form(name) => name == "toset()",
            Head::As(wanted) => wanted.starts_with("set("),
            _ => false,
        };
        if is_set || matches!(term.value, Value::Set(_)) { key } else { self.get(collection, key) }
    }
}
