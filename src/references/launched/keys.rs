//! What Terragrunt code does with some keys of its objects, or with one output of some units.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::model::terragrunt::{Frame, Part, Reader, Unit, Value, attributes_in, deciding, named};
use crate::model::{Reach, Snapshot};
use crate::references::hop::{Hop, Within};
use crate::syntax::{Attribute, Expr, ExprKind, Label};
use crate::text::{Location, SourceFile, Span};

pub type Place = (PathBuf, Span);

pub fn place(at: &Location) -> Place {
    (at.file.path.clone(), at.span)
}

pub struct Sought<'a> {
    /// The module whose name it is.
    pub dir: &'a Path,
    pub name: &'a str,
    pub keys: BTreeSet<Place>,
    /// The module's output of that name is sought too.
    pub is_output: bool,
}

impl Sought<'_> {
    /// The units that may come upon it.
    pub fn units<'s>(&self, snapshot: &'s Snapshot) -> Vec<Unit<'s>> {
        let files: Vec<_> = self.keys.iter().map(|(path, _)| path.as_path()).collect();
        let running = if self.is_output { snapshot.units_of(self.dir, Reach::Repository) } else { Vec::new() };
        snapshot.units_near(self.dir, &files, &running)
    }
}

/// A place where the name is read.
pub struct NamedRead {
    /// Without a dot or quotes.
    pub name: Location,
    /// It reads something else too, as in another unit that includes its file.
    pub is_shared: bool,
    /// Where there is no such name, it gives a default and does not fail.
    pub has_default: bool,
}

#[derive(Default)]
pub struct KeyUses {
    pub reads: Vec<NamedRead>,
    /// Where an object that holds what is sought goes whole, so that it cannot be followed.
    pub escapes: BTreeMap<Place, Location>,
    /// Where the name is read from something that is not known.
    pub unsure: BTreeMap<Place, Location>,
    /// The keys that are read or that escape.
    pub needed: BTreeSet<Place>,
}

impl KeyUses {
    pub fn find(snapshot: &Snapshot, sought: &Sought) -> Self {
        let reader = Reader::new(snapshot);
        let mut search = Search {
            snapshot,
            reader: &reader,
            sought,
            uses: Self::default(),
            reads: BTreeMap::new(),
            has_default: false,
        };
        let units = sought.units(snapshot);
        // Nothing reads one unit's own inputs but through a `dependency`.
        let is_shared = sought.is_output || sought.keys.iter().any(|(path, _)| snapshot.unit_at(path).is_none());
        for unit in &units {
            search.unit(*unit);
            // A unit that cannot be read is named by no span.
            let may_hide_a_read = |at: &Location| is_shared && (!at.span.is_empty() || at.file.mentions(sought.name));
            unit.unfollowed().filter(may_hide_a_read).for_each(|at| search.doubt(at));
        }
        // In another unit, the same code may read something else.
        let files: Vec<_> =
            search.reads.iter().filter(|(_, (_, is_hit))| *is_hit).map(|((path, _), _)| path.clone()).collect();
        let searched: BTreeSet<_> = units.iter().map(|unit| unit.path().as_os_str()).collect();
        let others = snapshot.units_near(sought.dir, &files.iter().map(PathBuf::as_path).collect::<Vec<_>>(), &[]);
        others
            .into_iter()
            .filter(|unit| !searched.contains(unit.path().as_os_str()))
            .for_each(|unit| search.unit(unit));
        let Search { uses, reads, .. } = search;
        Self { reads: reads.into_values().filter_map(|(read, is_hit)| is_hit.then_some(read)).collect(), ..uses }
    }
}

struct Search<'a, 's> {
    snapshot: &'s Snapshot,
    reader: &'a Reader<'s>,
    sought: &'a Sought<'a>,
    uses: KeyUses,
    /// Each read of the name, with whether it reads what is sought in any unit.
    reads: BTreeMap<Place, (NamedRead, bool)>,
    /// The expression that is being visited is inside `try`, `can` or `lookup`.
    has_default: bool,
}

impl<'s> Search<'_, 's> {
    fn unit(&mut self, unit: Unit<'s>) {
        unit.frames().into_iter().for_each(|frame| self.file(frame));
        // The module gets each input whole.
        for part in unit.inputs() {
            match part {
                Part::Field(field) => self.hand_on(&self.reader.field(&field), &field.key),
                Part::Open(at, value) => self.hand_on(&[value], &at),
            }
        }
    }

    fn file(&mut self, frame: Frame<'s>) {
        let body = frame.file.body();
        let mocks = frame.blocks("dependency").flat_map(|block| block.body.attribute("mock_outputs"));
        let locals = frame.blocks("locals").flat_map(|block| block.body.attributes());
        let followed: Vec<&Attribute> = locals.chain(mocks).chain(body.attribute("inputs")).collect();
        for attribute in attributes_in(body) {
            let is_followed = followed.iter().any(|known| std::ptr::eq(*known, attribute));
            match attribute.expr() {
                Ok(expr) => self.visit(frame, &attribute.file, expr, is_followed),
                Err(_) if attribute.value_text().contains(self.sought.name) => self.doubt(attribute.location()),
                Err(_) => {}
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
            self.hand_on(&reader.values(frame, file, expr), &at);
        }
        for child in expr.children() {
            self.visit(frame, file, child, passed_on.iter().any(|it| std::ptr::eq(*it, child)));
        }
        self.has_default = had_default;
    }

    /// The code `at` takes `key` from `values`. It is `written` out there, or else computed.
    fn take(&mut self, values: &[Value<'s>], key: Option<&str>, written: Option<Location>, at: &Location) {
        match (key, written) {
            (Some(key), _) if key != self.sought.name => {}
            (_, None) => self.hand_on(values, at),
            (_, Some(name)) => values.iter().for_each(|value| self.read(value, &name)),
        }
    }

    fn read(&mut self, value: &Value<'s>, name: &Location) {
        let is_hit = match value {
            Value::Object(parts) => {
                // A key that is overridden would show through if only the other one went.
                let keys: Vec<_> = named(parts, self.sought.name).map(|field| place(&field.key)).collect();
                for key in &keys {
                    let is_hit = self.sought.keys.contains(key);
                    self.uses.needed.extend(is_hit.then(|| key.clone()));
                    self.note(name, is_hit);
                }
                for part in deciding(parts, self.sought.name).0 {
                    if let Part::Open(_, value) = part {
                        self.read(value, name);
                    }
                }
                return;
            }
            Value::Error | Value::Null => return,
            _ => self.is_sought(value),
        };
        match is_hit {
            Some(is_hit) => self.note(name, is_hit),
            None => self.doubt(name.clone()),
        }
    }

    fn note(&mut self, name: &Location, is_hit: bool) {
        let new = || (NamedRead { name: name.clone(), is_shared: false, has_default: self.has_default }, false);
        let (read, was_hit) = self.reads.entry(place(name)).or_insert_with(new);
        *was_hit |= is_hit;
        read.is_shared |= !is_hit;
    }

    fn doubt(&mut self, at: Location) {
        self.uses.unsure.insert(place(&at), at);
    }

    /// Whether `value` is the outputs that are sought. `None` if it may be, or may be any file's.
    fn is_sought(&self, value: &Value) -> Option<bool> {
        match value {
            Value::Lost => None,
            Value::Outputs(path) if self.sought.is_output => runs(self.snapshot, *path, self.sought.dir),
            _ => Some(false),
        }
    }

    fn hand_on(&mut self, values: &[Value<'s>], at: &Location) {
        let reader = self.reader;
        for value in values {
            let parts = if let Value::Object(parts) = value { &parts[..] } else { &[] };
            let keys = named(parts, self.sought.name).map(|field| place(&field.key));
            let keys: Vec<_> = keys.filter(|key| self.sought.keys.contains(key)).collect();
            if !keys.is_empty() || matches!(value, Value::Outputs(_)) && self.is_sought(value) != Some(false) {
                self.uses.needed.extend(keys);
                self.uses.escapes.insert(place(at), at.clone());
            }
            if reader.within_limits(|| self.hand_on(&reader.members(value), at)).is_none() {
                return self.doubt(at.clone());
            }
        }
    }
}

/// Whether the unit at `path` runs the module in `dir`. `None` if it may.
pub fn runs(snapshot: &Snapshot, path: Option<&Path>, dir: &Path) -> Option<bool> {
    let unit = snapshot.unit_at(path?)?;
    if unit.may_run(dir) { unit.module().map(|_| true) } else { Some(false) }
}
