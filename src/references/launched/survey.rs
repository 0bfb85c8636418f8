//! What the code of one Terragrunt unit does with each name. It is gone through once, however many names are asked about.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use crate::model::terragrunt::{Frame, Part, Reader, Unit, Value, attributes_in, deciding, named};
use crate::references::hop::{Hop, Within};
use crate::syntax::{Attribute, Block, Expr, ExprKind, Label};
use crate::text::{Location, SourceFile, Span};

pub type Place = (PathBuf, Span);

pub fn place(at: &Location) -> Place {
    (at.file.path.clone(), at.span)
}

/// The units of one snapshot that have been gone through.
#[derive(Default)]
pub struct Surveys<'s>(RefCell<HashMap<&'s Path, Rc<Survey<'s>>>>);

impl<'s> Surveys<'s> {
    pub(super) fn of(&self, unit: Unit<'s>) -> Rc<Survey<'s>> {
        self.0.borrow_mut().entry(unit.path()).or_insert_with(|| Rc::new(Survey::of(unit))).clone()
    }
}

#[derive(Default)]
pub struct Survey<'s> {
    pub inputs: Keys<'s>,
    /// Each `dependency` block, with its `mock_outputs`.
    pub dependencies: Vec<(Frame<'s>, &'s Block, Keys<'s>)>,
    pub reads: HashMap<String, Vec<Read<'s>>>,
    pub wholes: Wholes<'s>,
    /// What a computed key is taken from, by the name that it works out to.
    pub computed: HashMap<String, Wholes<'s>>,
    pub unparsed: Vec<&'s Attribute>,
}

/// The parts of an object.
#[derive(Default)]
pub struct Keys<'s> {
    parts: Vec<Part<'s>>,
    /// Their positions by name, with the open ones under `None`.
    positions: HashMap<Option<&'s str>, Vec<usize>>,
}

impl<'s> Keys<'s> {
    fn new(parts: Vec<Part<'s>>) -> Self {
        let mut positions: HashMap<_, Vec<_>> = HashMap::new();
        for (position, part) in parts.iter().enumerate() {
            positions.entry(part.as_field().map(|field| field.name)).or_default().push(position);
        }
        Self { parts, positions }
    }

    /// The parts that may give `name`, in their order.
    pub fn giving(&self, name: &str) -> Vec<Part<'s>> {
        let mut positions =
            [Some(name), None].map(|key| self.positions.get(&key).map_or(&[][..], Vec::as_slice)).concat();
        positions.sort_unstable();
        positions.into_iter().map(|position| self.parts[position].clone()).collect()
    }
}

/// A name that is written out, with one thing that it may read.
pub struct Read<'s> {
    pub name: Location,
    pub origin: Origin<'s>,
    /// It is inside `try`, `can` or `lookup`.
    pub has_default: bool,
}

pub enum Origin<'s> {
    Key(Place),
    /// An output of the unit with this file, if that is known.
    Output(Option<&'s Path>),
    /// It may be in any Terragrunt file.
    Lost,
    Other,
}

/// Where objects go whole, so that they cannot be followed.
#[derive(Default)]
pub struct Wholes<'s> {
    /// For each key in them.
    pub keys: HashMap<Place, Vec<Location>>,
    /// The outputs of the unit with this file, if that is known.
    pub outputs: Vec<(Option<&'s Path>, Location)>,
    /// Those that are too large to look into.
    pub unsure: Vec<Location>,
}

impl<'s> Wholes<'s> {
    fn add(&mut self, reader: &Reader<'s>, values: &[Value<'s>], at: &Location) {
        for value in values {
            match value {
                Value::Object(parts) => {
                    for field in parts.iter().filter_map(Part::as_field) {
                        self.keys.entry(place(&field.key)).or_default().push(at.clone());
                    }
                }
                Value::Outputs(unit) => self.outputs.push((*unit, at.clone())),
                _ => {}
            }
            if reader.within_limits(|| self.add(reader, &reader.members(value), at)).is_none() {
                return self.unsure.push(at.clone());
            }
        }
    }
}

impl<'s> Survey<'s> {
    fn of(unit: Unit<'s>) -> Self {
        let reader = &unit.reader();
        let mut surveyor = Surveyor { reader, survey: Self::default(), has_default: false };
        let frames = unit.frames();
        frames.iter().for_each(|frame| surveyor.file(*frame));
        let mut survey = Self { inputs: Keys::new(unit.inputs()), ..surveyor.survey };
        // The module gets each input whole.
        for part in &survey.inputs.parts {
            match part {
                Part::Field(field) => survey.wholes.add(reader, &reader.field(field), &field.key),
                Part::Open(at, value) => survey.wholes.add(reader, std::slice::from_ref(value), at),
            }
        }
        for frame in frames {
            for block in frame.blocks("dependency") {
                let mocks = block.body.attribute("mock_outputs").map(|it| reader.parts(frame, it));
                survey.dependencies.push((frame, block, Keys::new(mocks.unwrap_or_default())));
            }
        }
        survey
    }
}

struct Surveyor<'a, 's> {
    reader: &'a Reader<'s>,
    survey: Survey<'s>,
    /// The expression that is being visited is inside `try`, `can` or `lookup`.
    has_default: bool,
}

impl<'s> Surveyor<'_, 's> {
    fn file(&mut self, frame: Frame<'s>) {
        let body = frame.file.body();
        let mocks = frame.blocks("dependency").flat_map(|block| block.body.attribute("mock_outputs"));
        let locals = frame.blocks("locals").flat_map(|block| block.body.attributes());
        let followed: Vec<&Attribute> = locals.chain(mocks).chain(body.attribute("inputs")).collect();
        for attribute in attributes_in(body) {
            let is_followed = followed.iter().any(|known| std::ptr::eq(*known, attribute));
            match attribute.expr() {
                Ok(expr) => self.visit(frame, &attribute.file, expr, is_followed),
                Err(_) => self.survey.unparsed.push(attribute),
            }
        }
    }

    /// `is_followed` if the reader knows where the value of `expr` goes.
    fn visit(&mut self, frame: Frame<'s>, file: &'s Arc<SourceFile>, expr: &'s Expr, is_followed: bool) {
        let (reader, expr) = (self.reader, expr.unwrapped());
        let at = Location::new(file, expr.span);
        let (mut passed_on, had_default): (Vec<&Expr>, _) = (Vec::new(), self.has_default);
        self.has_default |=
            matches!(&expr.kind, ExprKind::Call { name, .. } if ["try", "can", "lookup"].contains(&&**name));
        match &expr.kind {
            ExprKind::Traversal(base, steps) => {
                let mut values = reader.values(frame, file, base);
                for step in steps {
                    let key = reader.key(frame, file, step);
                    let written = step.name().map(|_| Hop::new(file, step, 0, Within::Expression).name_location());
                    self.take(&values, key.as_deref(), written, &at);
                    values = reader.step(&values, key.as_deref());
                }
                passed_on.push(base);
            }
            ExprKind::Call { name, args, expand_last: false } => match (name.as_str(), &args[..]) {
                ("merge" | "try", _) => passed_on.extend(args),
                ("read_terragrunt_config", [_, default]) => passed_on.push(default),
                ("lookup", [object, key, default @ ..]) => {
                    let written = key.as_str().map(|_| Location::new(file, Label { span: key.span }.inner(file)));
                    self.take(&reader.values(frame, file, object), key.as_str(), written, &at);
                    passed_on.extend([object].into_iter().chain(default));
                }
                _ => {}
            },
            ExprKind::Conditional(parts) => passed_on.extend(&parts[1..]),
            ExprKind::Object(fields) => {
                passed_on.extend(fields.iter().filter(|(key, _)| key.unwrapped().as_str().is_some()).map(|it| &it.1))
            }
            _ => {}
        }
        if !is_followed && !matches!(expr.kind, ExprKind::String(_) | ExprKind::Template(_)) {
            self.survey.wholes.add(reader, &reader.values(frame, file, expr), &at);
        }
        for child in expr.children() {
            self.visit(frame, file, child, passed_on.iter().any(|it| std::ptr::eq(*it, child)));
        }
        self.has_default = had_default;
    }

    /// The code `at` takes `key` from `values`. It is `written` out there, or else computed.
    fn take(&mut self, values: &[Value<'s>], key: Option<&str>, written: Option<Location>, at: &Location) {
        match (key, written) {
            (Some(key), Some(name)) => values.iter().for_each(|value| self.read(value, key, &name)),
            (Some(key), None) => self.survey.computed.entry(key.to_owned()).or_default().add(self.reader, values, at),
            (None, _) => self.survey.wholes.add(self.reader, values, at),
        }
    }

    fn read(&mut self, value: &Value<'s>, key: &str, name: &Location) {
        let origin = match value {
            Value::Object(parts) => {
                // A key that is overridden would show through if only the other one went.
                named(parts, key).for_each(|field| self.note(key, name, Origin::Key(place(&field.key))));
                for part in deciding(parts, key).0 {
                    if let Part::Open(_, value) = part {
                        self.read(value, key, name);
                    }
                }
                return;
            }
            Value::Error | Value::Null => return,
            Value::Outputs(unit) => Origin::Output(*unit),
            Value::Lost => Origin::Lost,
            _ => Origin::Other,
        };
        self.note(key, name, origin);
    }

    fn note(&mut self, key: &str, name: &Location, origin: Origin<'s>) {
        let read = Read { name: name.clone(), origin, has_default: self.has_default };
        self.survey.reads.entry(key.to_owned()).or_default().push(read);
    }
}
