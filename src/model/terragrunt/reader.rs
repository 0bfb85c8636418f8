//! Follows Terragrunt expressions through locals, includes and other files. The evaluator cannot do it: it asks the
//! graph for a module's callers, and it forgets where a key is written.

use std::cell::Cell;
use std::path::Path;
use std::sync::Arc;

use super::value::{Field, Frame, Part, Value, deciding};
use crate::model::Snapshot;
use crate::model::source::{MOST_FORMS, UNKNOWN, joined, normalise};
use crate::syntax::{Access, AccessKind, Attribute, Block, Expr, ExprKind, Item};
use crate::text::{Location, SourceFile, Span};

/// Past either of these, a value is lost. They end cycles too.
const MOST_STEPS: usize = 20_000;
const MOST_DEPTH: usize = 64;

pub struct Reader<'s> {
    pub(super) snapshot: &'s Snapshot,
    steps: Cell<usize>,
    depth: Cell<usize>,
}

pub(super) struct Include<'s> {
    pub block: &'s Block,
    /// `None` if it is not known which file this is, or if that cannot be read.
    pub frame: Option<Frame<'s>>,
}

/// A file whose settings count, or the place that names one that cannot be followed.
pub(super) type Layer<'s> = Result<Frame<'s>, Location>;

impl<'s> Reader<'s> {
    pub fn new(snapshot: &'s Snapshot) -> Self {
        Self { snapshot, steps: Cell::new(0), depth: Cell::new(0) }
    }

    /// `None` if the question that this is a part of has taken too long.
    pub fn within_limits<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        let depth = self.depth.get();
        self.steps.set(if depth == 0 { 0 } else { self.steps.get() + 1 });
        if depth > MOST_DEPTH || self.steps.get() > MOST_STEPS {
            return None;
        }
        self.depth.set(depth + 1);
        let result = work();
        self.depth.set(depth);
        Some(result)
    }

    /// Everything that `expr`, which is written in `file`, may give.
    pub fn values(&self, frame: Frame<'s>, file: &'s Arc<SourceFile>, expr: &'s Expr) -> Vec<Value<'s>> {
        let values = self.within_limits(|| self.evaluate(frame, file, expr.unwrapped()));
        values.filter(|values| values.len() <= MOST_FORMS).unwrap_or_else(|| vec![Value::Lost])
    }

    fn evaluate(&self, frame: Frame<'s>, file: &'s Arc<SourceFile>, expr: &'s Expr) -> Vec<Value<'s>> {
        vec![match &expr.kind {
            ExprKind::Null => Value::Null,
            ExprKind::String(text) => Value::Text(text.clone()),
            ExprKind::Template(parts) => {
                let pieces = parts.iter().map(|part| texts(&self.values(frame, file, part)));
                return joined(pieces).into_iter().map(Value::Text).collect();
            }
            ExprKind::Tuple(elements) => Value::Tuple(frame, file, elements),
            ExprKind::Object(fields) => Value::Object(Part::in_object(frame, file, fields)),
            ExprKind::Conditional(parts) => {
                return parts[1..].iter().flat_map(|arm| self.values(frame, file, arm)).collect();
            }
            ExprKind::Name(name) => self.root(frame, name),
            ExprKind::Traversal(base, steps) => {
                let start = self.values(frame, file, base);
                return steps
                    .iter()
                    .fold(start, |values, step| self.step(&values, self.key(frame, file, step).as_deref()));
            }
            ExprKind::Call { name, args, expand_last: false } => return self.call(frame, file, name, args),
            _ => Value::Unknown,
        }]
    }

    /// What the first name of a reference stands for.
    pub fn root(&self, frame: Frame<'s>, name: &str) -> Value<'s> {
        match name {
            "local" => locals(frame),
            "include" => Value::Includes(frame),
            "dependency" => Value::Dependencies(frame),
            _ => Value::Unknown,
        }
    }

    /// The name that `step` takes, if it is known.
    pub fn key(&self, frame: Frame<'s>, file: &'s Arc<SourceFile>, step: &'s Access) -> Option<String> {
        match &step.kind {
            AccessKind::Index(index) => one_text(&self.values(frame, file, index)),
            _ => step.name().map(str::to_owned),
        }
    }

    /// What `values` hold under `name`.
    pub fn step(&self, values: &[Value<'s>], name: Option<&str>) -> Vec<Value<'s>> {
        values.iter().flat_map(|value| self.member(value, name)).collect()
    }

    fn member(&self, value: &Value<'s>, name: Option<&str>) -> Vec<Value<'s>> {
        vec![match (value, name) {
            (Value::Data(_) | Value::Error | Value::Lost, _) => value.clone(),
            (Value::Object(parts), Some(name)) => {
                let (parts, is_given) = deciding(parts, name);
                let values = parts.iter().flat_map(|part| match part {
                    Part::Field(field) if field.name == name => self.field(field),
                    Part::Field(_) => Vec::new(),
                    Part::Open(_, value) => self.member(value, Some(name)),
                });
                return values.chain((!is_given).then_some(Value::Error)).collect();
            }
            (&Value::Config(frame), Some("locals")) => locals(frame),
            (&Value::Config(frame), Some("inputs")) => Value::Object(self.inputs(frame)),
            (&Value::Config(frame), Some("dependency")) => Value::Dependencies(frame),
            (&Value::Config(frame), Some("terraform")) => {
                let blocks = |layer: Frame<'s>| layer.blocks("terraform").flat_map(move |it| Part::in_block(layer, it));
                Value::Object(self.merged(frame, |layer| blocks(layer).collect()))
            }
            (&Value::Includes(frame), Some(name)) => {
                let includes = self.includes(frame);
                let config = |include: &Include<'s>| include.frame.map_or(Value::Lost, Value::Config);
                let labelled = |label| includes.iter().find(|include| include.block.label(0) == label).map(config);
                match (labelled(name), labelled("")) {
                    (Some(config), _) => config,
                    (_, Some(bare)) => return self.member(&bare, Some(name)),
                    _ => Value::Error,
                }
            }
            (&Value::Dependencies(frame), Some(label)) => Value::Dependency(self.dependency(frame, label)),
            (&Value::Dependency(unit), Some("outputs")) => Value::Outputs(unit),
            (&Value::Dependency(unit), Some("inputs")) => match unit.and_then(|path| self.open(path, None)) {
                Some(frame) => Value::Object(self.inputs(frame)),
                None => Value::Lost,
            },
            _ => Value::Unknown,
        }]
    }

    /// Whatever a step could take from `value`, a name at a time.
    pub fn members(&self, value: &Value<'s>) -> Vec<Value<'s>> {
        let names = match value {
            Value::Object(parts) => {
                let values = parts.iter().flat_map(|part| match part {
                    Part::Field(field) => self.field(field),
                    Part::Open(_, value) => vec![value.clone()],
                });
                return values.collect();
            }
            Value::Config(_) => vec!["locals", "inputs", "dependency"],
            Value::Dependency(_) => vec!["outputs"],
            &Value::Includes(frame) => frame.blocks("include").map(|block| block.label(0)).collect(),
            &Value::Dependencies(frame) => self.dependencies(frame).iter().map(|(_, block)| block.label(0)).collect(),
            _ => Vec::new(),
        };
        names.into_iter().flat_map(|name| self.member(value, Some(name))).collect()
    }

    pub fn field(&self, field: &Field<'s>) -> Vec<Value<'s>> {
        field.value.map_or_else(|| vec![Value::Lost], |value| self.values(field.frame, field.file, value))
    }

    pub(super) fn attribute(&self, frame: Frame<'s>, attribute: &'s Attribute) -> Vec<Value<'s>> {
        attribute.expr().map_or_else(|_| vec![Value::Lost], |expr| self.values(frame, &attribute.file, expr))
    }

    /// The keys of the object that `attribute` gives.
    pub fn parts(&self, frame: Frame<'s>, attribute: &'s Attribute) -> Vec<Part<'s>> {
        Part::of(self.attribute(frame, attribute), &Location::new(&attribute.file, attribute.value))
    }

    /// The file at `path`, read by itself for `unit`, or else as a unit.
    pub(super) fn open(&self, path: &Path, unit: Option<&'s Path>) -> Option<Frame<'s>> {
        let (path, file) = self.snapshot.named_file(path)?;
        Some(Frame { file, path, config: path, unit: unit.unwrap_or(path) })
    }

    /// The file at `path`, or that of the unit in the directory at `path`.
    pub(super) fn open_config(&self, path: &Path, unit: Option<&'s Path>) -> Option<Frame<'s>> {
        let paths = [path.join("terragrunt.hcl.json"), path.join("terragrunt.hcl"), path.to_owned()];
        paths.iter().find_map(|path| self.open(path, unit))
    }

    pub(super) fn includes(&self, frame: Frame<'s>) -> Vec<Include<'s>> {
        let included = |block: &'s Block| {
            // Terragrunt follows only one level.
            let path = block.body.attribute("path").filter(|_| !frame.is_included())?;
            let path = normalise(&frame.dir().join(one_text(&self.attribute(frame, path))?));
            let included = self.open(&path, Some(frame.unit)).filter(|it| it.file.problem().is_none())?;
            Some(Frame { config: frame.config, ..included }).filter(|it| it.is_included())
        };
        frame.blocks("include").map(|block| Include { block, frame: included(block) }).collect()
    }

    /// `frame` and the files that are merged with it. A later one overrides an earlier one.
    pub(super) fn layers(&self, frame: Frame<'s>) -> Vec<Layer<'s>> {
        let includes = self.includes(frame).into_iter().filter_map(|Include { block, frame }| {
            match block.body.attribute("merge_strategy").map(Attribute::string) {
                Some(Some(strategy)) if strategy == "no_merge" => None,
                Some(None) => Some(Err(block.header())),
                _ => Some(frame.ok_or_else(|| block.header())),
            }
        });
        // A Terragrunt stack writes this beside the units that it generates.
        let automatic = (frame.path == frame.unit)
            .then(|| self.open(&frame.dir().join("terragrunt.autoinclude.hcl"), Some(frame.unit)))
            .flatten()
            .map(|included| Frame { config: frame.config, ..included });
        let readable = |frame: Frame<'s>| match frame.file.problem() {
            Some(_) => Err(Location::new(&frame.file.source, Span::at(0))),
            None => Ok(frame),
        };
        includes.chain([frame].into_iter().chain(automatic).map(readable)).collect()
    }

    fn merged(&self, frame: Frame<'s>, parts: impl Fn(Frame<'s>) -> Vec<Part<'s>>) -> Vec<Part<'s>> {
        let each = |layer: Layer<'s>| layer.map_or_else(|at| vec![Part::Open(at, Value::Lost)], &parts);
        self.layers(frame).into_iter().flat_map(each).collect()
    }

    pub(super) fn inputs(&self, frame: Frame<'s>) -> Vec<Part<'s>> {
        self.merged(frame, |layer| match layer.file.body().named("inputs").next() {
            Some(Item::Attribute(inputs)) => self.parts(layer, inputs),
            // In JSON, an object at the top of the file reads as a block.
            Some(Item::Block(inputs)) => Part::in_block(layer, inputs).collect(),
            None => Vec::new(),
        })
    }

    /// The `dependency` blocks that `frame` sees. An included file sees those of the file that includes it.
    pub(super) fn dependencies(&self, frame: Frame<'s>) -> Vec<(Frame<'s>, &'s Block)> {
        let layers = self.open(frame.config, Some(frame.unit)).map(|config| self.layers(config)).unwrap_or_default();
        let mut frames: Vec<_> = layers.into_iter().flatten().collect();
        if !frames.iter().any(|layer| layer.is(frame)) {
            frames.insert(0, frame);
        }
        frames.into_iter().flat_map(|layer| layer.blocks("dependency").map(move |block| (layer, block))).collect()
    }

    /// The file of the unit that `dependency.LABEL` names.
    pub fn dependency(&self, frame: Frame<'s>, label: &str) -> Option<&'s Path> {
        let mut blocks = self.dependencies(frame).into_iter().rev().filter(|(_, block)| block.label(0) == label);
        let (layer, path) = blocks.find_map(|(layer, block)| Some((layer, block.body.attribute("config_path")?)))?;
        let path = normalise(&frame.dir().join(one_text(&self.attribute(layer, path))?));
        Some(self.open_config(&path, None)?.path)
    }
}

fn locals(frame: Frame) -> Value {
    Value::Object(frame.blocks("locals").flat_map(|block| Part::in_block(frame, block)).collect())
}

pub(super) fn texts(values: &[Value]) -> Vec<String> {
    let text = |value: &Value| match value {
        Value::Text(text) => text.clone(),
        _ => UNKNOWN.to_string(),
    };
    values.iter().map(text).collect()
}

/// The text, if there is only one and all of it is known.
pub(super) fn one_text(values: &[Value]) -> Option<String> {
    match values {
        [Value::Text(text)] if !text.contains(UNKNOWN) => Some(text.clone()),
        _ => None,
    }
}
