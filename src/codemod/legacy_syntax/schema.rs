//! What the provider's schemas say of one top-level block. They are loaded only when asked.

use std::cell::OnceCell;

use crate::finding::Safety;
use crate::model::schema::{Field, Shape, TypeSchema, bundled, type_key};
use crate::model::{Context, Module, Resource};

pub struct Schema<'m> {
    module: &'m Module,
    context: Context<'m>,
    resource: Resource<'m>,
    /// The likeliest schema, and how far it can be trusted.
    first: OnceCell<Option<(TypeSchema, Safety)>>,
}

impl<'m> Schema<'m> {
    pub fn new(module: &'m Module, context: Context<'m>, resource: Resource<'m>) -> Self {
        Self { module, context, resource, first: OnceCell::new() }
    }

    pub fn kind(&self) -> &'m str {
        self.resource.block.kind()
    }

    /// Some if the field at `path` passes `test` in every version that the module allows.
    pub fn is_sure(&self, path: &[&str], test: impl Fn(&Field) -> bool) -> Option<Safety> {
        let (first, safety) = self.first.get_or_init(|| self.likeliest()).as_ref()?;
        let agrees = |schema: TypeSchema| schema.root.field_at(path).is_none_or(&test);
        (first.root.field_at(path).is_some_and(&test) && self.candidates().all(agrees)).then(|| safety.clone())
    }

    pub fn lists_scalars(&self, path: &[&str]) -> Option<Safety> {
        self.is_sure(path, |field| matches!(&field.shape, Shape::List(each) | Shape::Set(each) if each.0.is_scalar()))
    }

    /// The shape at `path` in the likeliest version that has it. Old code uses fields that newer providers dropped.
    pub fn shape(&self, path: &[&str]) -> Option<Shape> {
        self.field(path, |field| field.shape.clone())
    }

    pub fn is_block(&self, path: &[&str]) -> bool {
        self.field(path, |field| field.is_block).unwrap_or_default()
    }

    /// Whether each allowed version that has the block around `path` lets the configuration set it.
    pub fn is_settable(&self, path: &[&str]) -> bool {
        let holds = |schema: TypeSchema| {
            schema.root.field_at(&path[..path.len() - 1]).is_none()
                || schema.root.field_at(path).is_some_and(|field| !field.read_only)
        };
        self.field(path, |field| !field.read_only).unwrap_or_default() && self.candidates().all(holds)
    }

    pub fn is_missing(&self) -> bool {
        self.first.get_or_init(|| self.likeliest()).is_none()
    }

    fn field<T>(&self, path: &[&str], read: impl Fn(&Field) -> T) -> Option<T> {
        let (first, _) = self.first.get_or_init(|| self.likeliest()).as_ref()?;
        let in_another = || self.candidates().find_map(|schema| schema.root.field_at(path).map(&read));
        first.root.field_at(path).map(&read).or_else(in_another)
    }

    fn candidates(&self) -> impl Iterator<Item = TypeSchema> {
        self.context.inputs.schemas.candidates(self.module, &self.resource)
    }

    fn likeliest(&self) -> Option<(TypeSchema, Safety)> {
        if !matches!(self.kind(), "resource" | "data" | "provider") {
            return None;
        }
        match self.candidates().next() {
            Some(schema) => (!schema.may_lag).then_some((schema, Safety::Safe)),
            None => self.oldest(),
        }
    }

    /// Code from 0.11 often asks for a provider from before every bundled one.
    fn oldest(&self) -> Option<(TypeSchema, Safety)> {
        let provider = self.module.requirements().provider(&self.resource.provider_name());
        let name = provider.source.strip_prefix("hashicorp/")?;
        let bundle = bundled().iter().find(|bundle| bundle.provider == name)?;
        if provider.in_use().allows_at_least(bundle.version) {
            return None;
        }
        let root = bundle.load(&type_key(self.kind(), self.resource.type_name()))?;
        let origin = format!("{name} {}", bundle.version);
        let cost =
            format!("this is what {origin} takes, and the module asks for an older provider; `--schema` gives its own");
        Some((TypeSchema { root, origin, may_lag: false }, Safety::Unsafe { cost }))
    }
}
